"""Find who wins with best play, and have the kernel replay the strategy.

For a subtraction game without a heap, find every heap size at which the player to move loses.
"""

import argparse

from prover.api.games.solve import solve_game
from prover.base.outputs import check_writable
from prover.cli.common import add_explain, present
from prover.cli.game.common import add_game, searching
from prover.cli.reports import write_certificate

EXAMPLES = """\
prover game solve tictactoe --explain
prover game solve "tictactoe after 5" --all
prover game solve "subtraction(1, 3, 4)" --explain
prover game solve "polar(8)" --json"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument("--all", action="store_true", help="give the value of each move, and all the best ones")
    parser.add_argument("--certificate", metavar="FILE", help="save the proof, for `prover check`")
    add_explain(parser)


def run(args: argparse.Namespace) -> int:
    check_writable([args.certificate], [])
    with searching("solving") as heard:
        solved = solve_game(" ".join(args.game), all_moves=args.all, timeout=args.timeout, progress=heard)
    write_certificate(args.certificate and solved.certificate, args)
    return present(solved, args)
