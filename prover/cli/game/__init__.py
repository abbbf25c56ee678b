"""Solve, count, play and learn games.

A GAME is tictactoe, mnk(rows, columns, k), qubic, polar(spokes), connect(rows, columns, k), nim(3, 4, 5) or
subtraction(1, 3, 4, heap=20). It may end in `after MOVES`.
"""

import argparse
from importlib import import_module
from types import ModuleType

from prover.syntax.game_rules import file_in_the_way

ACTIONS = ("solve", "count", "expect", "match", "audit", "book", "train", "play", "monty-hall")
EXAMPLES = """\
prover game solve tictactoe --explain
prover game count tictactoe
prover game play "polar(6)"
prover game train --help"""


def configure(parser: argparse.ArgumentParser) -> None:
    if obstacle := file_in_the_way():
        parser.error(f"{obstacle.message}; {obstacle.hint}")
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name in ACTIONS:
        module = _module(name)
        description = module.__doc__ or ""
        epilog = "examples:\n" + "\n".join(f"  {line}" for line in module.EXAMPLES.splitlines())
        own = actions.add_parser(
            name,
            help=description.partition("\n")[0],
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.configure(own)


def run(args: argparse.Namespace) -> int:
    with import_module("prover.api.games.solve").own_errors():
        return int(_module(args.action).run(args))


def _module(action: str) -> ModuleType:
    return import_module(f"{__name__}.{action.replace('-', '_')}")
