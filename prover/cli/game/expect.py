"""Give the exact chances of best play against an opponent who plays at random, or errs now and then."""

import argparse
from fractions import Fraction

from games.game import PLAYERS
from games.search import Expectation, expect
from prover.base.budget import Budget
from prover.cli.common import present
from prover.cli.game.common import Report, add_game, add_player, game_of, probability, searching
from prover.render.steps import Field, Step, Table, say
from prover.terms.codec import number_text

EXAMPLES = """\
prover game expect tictactoe
prover game expect "tictactoe after 5" --error 1/10
prover game expect tictactoe --approach"""
_PARTS = ("win", "draw", "loss", "score")
_SHRINKING = [Fraction(1, denominator) for denominator in (1, 2, 4, 10, 100, 1000)] + [Fraction(0)]


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    add_player(parser, "X", "who plays for the best score")
    parser.add_argument("--error", default="1", metavar="P", help="how often the opponent moves at random (default 1)")
    parser.add_argument("--approach", action="store_true", help="show the chances as the error shrinks to 0")


def run(args: argparse.Namespace) -> int:
    game, budget = game_of(args), Budget(args.timeout)
    with searching("weighing") as heard:

        def chances(error: Fraction) -> Expectation:
            seconds = budget.as_timeout()
            return expect(game, error=error, player=PLAYERS.index(args.player), timeout=seconds, progress=heard)

        found = chances(probability(args.error))
        approach = {error: chances(error) for error in _SHRINKING if args.approach}
    steps: list[Step] = [Field(part, [_both_ways(getattr(found, part))]) for part in _PARTS]
    steps.append(say(f"These are {args.player}'s chances. The score counts a win as 1, and a draw as 1/2."))
    moves = {str(move): _exact(after) for move, after in found.moves.items()}
    if approach:
        rows = [
            [str(error), *(f"{float(getattr(one, part)):.6f}" for part in _PARTS)] for error, one in approach.items()
        ]
        steps.append(Table(["error", *_PARTS], rows))
    elif moves:
        steps.append(Table(["move", *_PARTS], [[move, *parts.values()] for move, parts in moves.items()]))
    extra = {"approach": {str(error): _exact(one) for error, one in approach.items()}} if approach else {}
    return present(Report(_exact(found) | {"moves": moves} | extra, steps), args)


def _exact(chances: Expectation) -> dict[str, str]:
    return {part: number_text(getattr(chances, part)) for part in _PARTS}


def _both_ways(value: Fraction) -> str:
    return number_text(value) if value.denominator == 1 else f"{number_text(value)} ({float(value):.4f})"
