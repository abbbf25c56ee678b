"""Train an agent by playing, and save it for `match` and `play`. Ctrl-C saves what was learned."""

import argparse
import os
import sys
from importlib.util import find_spec

from games.agents import Learner
from games.agents.learner import METHODS, OPPONENTS
from games.clock import Stopped
from games.game import PLAYERS
from prover.base.errors import InputError
from prover.base.outputs import check_writable, write_text
from prover.cli.common import present, progress
from prover.cli.game.common import Report, add_game, add_player, game_of, learner_in
from prover.render import curves
from prover.render.steps import Field, Step

EXAMPLES = """\
prover game train "polar(8)" --games 100000 --seed 1 --out polar8.agent --plot curve.png
prover game train "polar(8)" --games 50000 --out polar8.agent --resume
prover game train "polar(4)" --method table --no-base --no-symmetry --against self --curve curve.csv"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument("--games", type=int, default=10_000, metavar="N", help="how many games (default 10,000)")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="for the random choices (default 0)")
    parser.add_argument("--out", metavar="FILE", help="save the agent here")
    parser.add_argument("--resume", nargs="?", const="", metavar="FILE", help="go on from this agent, or from --out")
    parser.add_argument(
        "--method", choices=METHODS, help="temporal differences (the default), or a table of win ratios"
    )
    parser.add_argument("--no-base", action="store_true", help="do not win and block by rule, but learn that too")
    parser.add_argument("--no-symmetry", action="store_true", help="keep symmetric positions apart in the table")
    parser.add_argument("--against", choices=OPPONENTS, default="win-block", help="the trainer (default win-block)")
    add_player(parser, "X", "the learner's side")
    parser.add_argument("--curve", metavar="FILE.csv", help="write the learning curve")
    parser.add_argument("--plot", metavar="FILE", help="draw the learning curve, as .png, .svg or .pdf")


def run(args: argparse.Namespace) -> int:
    learner, notes = _learner(args), []
    try:
        with progress("training", args.games) as advance:
            told = 0

            def heard(games: int) -> None:
                nonlocal told
                advance(games - told)
                told = games

            options = {"seed": args.seed, "against": args.against, "player": PLAYERS.index(args.player)}
            learner.train(args.games, **options, timeout=args.timeout, progress=heard)
    except Stopped as reason:
        notes.append(f"Training stopped early: {reason}. A longer --timeout allows more, and --resume goes on.")
    except KeyboardInterrupt:
        _save(learner, args)
        print(f"saved {args.out} after {learner.games:,} games" if args.out else "no --out was named", file=sys.stderr)
        raise
    _save(learner, args)
    shares = {part: getattr(learner.recent, part, 0.0) for part in ("win", "draw", "loss")}
    steps: list[Step] = [Field("games", [f"{learner.games:,} in all"])]
    steps.append(Field("the last tenth", [", ".join(f"{part} {share:.1%}" for part, share in shares.items())]))
    steps += [Field("note", [note]) for note in notes]
    return present(Report(shares | {"games": learner.games, "notes": notes}, steps, 3 if notes else 0), args)


def _learner(args: argparse.Namespace) -> Learner:
    """Whatever can be refused is refused here, before the work starts."""
    game = game_of(args)
    check_writable([args.out, args.curve, args.plot], [args.resume] if args.resume != args.out else [])
    if args.plot and os.path.splitext(args.plot)[1].lower() not in curves.SUFFIXES:
        raise InputError(f"cannot draw `{args.plot}`", f"end its name in one of {', '.join(curves.SUFFIXES)}")
    if args.plot and find_spec("matplotlib") is None:
        raise InputError("a plot needs Matplotlib", 'run `pip install ".[plot]"` in the project, or use --curve')
    if args.resume is None:
        return Learner(game, args.method or METHODS[0], base=not args.no_base, symmetry=not args.no_symmetry)
    if not (file := args.resume or args.out):
        raise InputError("there is no agent to go on from", "write `--resume FILE`, or `--out FILE --resume`")
    learner = learner_in(file, game)
    if args.method not in (None, learner.method) or args.no_base & learner.base or args.no_symmetry & learner.symmetry:
        raise InputError(f"`{file}` learns in another way", "leave out --method, --no-base and --no-symmetry")
    args.out = args.out or file
    return learner


def _save(learner: Learner, args: argparse.Namespace) -> None:
    if args.out:
        write_text(args.out, learner.to_json())
    if args.curve:
        write_text(args.curve, curves.as_csv(learner.curve))
    if args.plot:
        curves.plot(
            learner.curve, f"{learner.game}: {learner.method} as {args.player} against {args.against}", args.plot
        )
