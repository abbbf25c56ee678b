"""What the game commands share."""

import argparse
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from games.agents import Agent, Learner, agent
from games.agents.roster import LISTING, NAMES
from games.game import PLAYERS
from prover.api.games.solve import game_named, own_errors
from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.base.files import read_text
from prover.cli.common import add_common, progress
from prover.render.answer import Answer
from prover.render.steps import Step
from prover.syntax.typed_numbers import exact

AGENTS = f"a trained file, or one of {LISTING}"


class Report(Answer):
    """An answer that is ready-made."""

    def __init__(self, fields: dict[str, Any], steps: list[Step], status: int = 0) -> None:
        self._fields, self._shown, self._status = fields, steps, status

    def as_dict(self) -> dict[str, Any]:
        return self._fields

    def _steps(self, explain: bool) -> list[Step]:
        return self._shown

    def _exit_status(self) -> int:
        return self._status


def add_game(parser: argparse.ArgumentParser, default: str = "") -> None:
    described = "the game, perhaps with `after MOVES`" + (f" (default {default})" if default else "")
    parser.add_argument("game", nargs="*" if default else "+", default=[default], metavar="GAME", help=described)
    add_common(parser)


def add_player(parser: argparse.ArgumentParser, default: str, role: str) -> None:
    parser.add_argument(
        "--player", type=str.upper, choices=PLAYERS, default=default, help=f"{role} (default {default})"
    )


def game_of(args: argparse.Namespace) -> Any:
    Budget(args.timeout)  # refuses a bad limit
    return game_named(" ".join(args.game))


def agent_of(name: str, game: Any, seed: int, timeout: float | None) -> Agent:
    if name.lower().partition(":")[0] in NAMES or not (os.path.exists(name) or "." in name or os.sep in name):
        return agent(name, game, seed=seed, timeout=timeout)
    return learner_in(name, game)


def learner_in(file: str, game: Any) -> Learner:
    text = read_text(file)
    try:
        with own_errors():
            return Learner.from_json(text, game)
    except InputError as error:
        raise InputError(f"`{file}`: {error.message}", error.hint) from None


def probability(text: str) -> Fraction:
    return exact(text[:-1]) / 100 if text.endswith("%") else exact(text)


@contextmanager
def searching(task: str) -> Iterator[Callable[[int], None]]:
    with progress(task) as advance:
        yield lambda positions: advance(0, f"{task}: {positions:,} positions")
