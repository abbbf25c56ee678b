"""Count the games that can be played, and the positions in them."""

import argparse

from games.search import count
from prover.cli.common import present
from prover.cli.game.common import Report, add_game, game_of, searching
from prover.render.steps import Field

EXAMPLES = "prover game count tictactoe"
_LABELS = {"x_wins": "games that X wins", "o_wins": "games that O wins", "draws": "drawn games", "nodes": "tree nodes"}


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)


def run(args: argparse.Namespace) -> int:
    game = game_of(args)
    with searching("counting") as heard:
        counts = count(game, timeout=args.timeout, progress=heard)._asdict()
    steps = [Field(_LABELS.get(key, key.replace("_", " ")), [f"{number:,}"]) for key, number in counts.items()]
    return present(Report(counts, [*steps]), args)
