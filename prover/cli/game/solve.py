"""Find who wins with best play, and have the kernel replay the strategy."""

import argparse

from prover.api.games.solve import solve_game
from prover.cli.common import add_explain, present
from prover.cli.game.common import add_game, game_of, searching

EXAMPLES = """\
prover game solve tictactoe --explain
prover game solve "tictactoe after 5" --all
prover game solve "polar(8)" --json"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument("--all", action="store_true", help="give the value of each move, and all the best ones")
    add_explain(parser)


def run(args: argparse.Namespace) -> int:
    game = game_of(args)
    with searching("solving") as heard:
        solved = solve_game(game, all_moves=args.all, timeout=args.timeout, progress=heard)
    return present(solved, args)
