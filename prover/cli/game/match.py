"""Play two agents against each other. The same seed gives the same games, unless an agent goes by the time."""

import argparse
from collections import Counter
from contextlib import suppress

from games.agents.contest import Tally, play_games
from games.clock import Clock, Stopped
from games.game import Outcome
from prover.cli.common import present, progress
from prover.cli.game.common import AGENTS, Report, add_game, agent_of, game_of
from prover.render.steps import Field, Step

EXAMPLES = """\
prover game match tictactoe --x rules --o random --games 1000 --seed 1
prover game match "connect(4, 5, 4)" --x mcts:200 --o depth:3 --games 10"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument("--x", required=True, metavar="AGENT", help=AGENTS)
    parser.add_argument("--o", required=True, metavar="AGENT", help="the second player")
    parser.add_argument("--games", type=int, default=100, metavar="N", help="how many games (default 100)")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="for the random choices (default 0)")


def run(args: argparse.Namespace) -> int:
    game, outcomes = game_of(args), Counter[Outcome]()
    x, o = (agent_of(name, game, 2 * args.seed + side, args.timeout) for side, name in enumerate((args.x, args.o)))
    with progress("playing", args.games) as advance, suppress(Stopped):
        for outcome in play_games(game, (x, o), args.games, args.seed, Clock(args.timeout or None)):
            outcomes[outcome] += 1
            advance()
    tally, played = Tally.of(outcomes), outcomes.total()
    labels = f"X wins ({args.x})", f"O wins ({args.o})", "draws"
    steps: list[Step] = [
        Field(label, [f"{n:,} ({n / (played or 1):.1%})"]) for label, n in zip(labels, tally, strict=True)
    ]
    notes = []
    if played < args.games:
        notes.append(f"A limit was reached after {played:,} games. A longer --timeout allows more.")
    steps += [Field("note", [note]) for note in notes]
    return present(Report(tally._asdict() | {"notes": notes}, steps, 3 if notes else 0), args)
