"""The agents by name."""

import re
from functools import partial
from random import Random
from typing import Any

from games.agents.contest import Agent
from games.agents.scripted import BaseStrategies, win_or_block
from games.agents.searching import Perfect, look_ahead, monte_carlo
from games.clock import Clock
from games.game import Game, GameError
from games.rules.board import Board
from games.search.horizon import MAX_DEPTH

MAX_PLAYOUTS = 1_000_000

# name: (what the number after a colon means, its default, its greatest value)
_NUMBERED = {
    "search": ("seconds", 0.1, 3600),
    "depth": ("moves", 4, MAX_DEPTH),
    "mcts": ("playouts", 1000, MAX_PLAYOUTS),
}
NAMES = ("random", "win-block", "rules", "perfect", *_NUMBERED)
LISTING = "random, win-block, rules, perfect, search:SECONDS, depth:MOVES, mcts:PLAYOUTS"


def agent(name: str, game: Game[Any, Any], *, seed: int = 0, timeout: float | None = None) -> Agent:
    """One of random, win-block, rules, perfect, search:SECONDS, depth:MOVES and mcts:PLAYOUTS.

    An agent that is still thinking `timeout` seconds from now raises `Stopped`.

    >>> from games import parse_game
    >>> game = parse_game("tictactoe after 1")
    >>> agent("perfect", game)(game.start())
    [5]
    """
    clock = Clock(timeout or None)
    kind, _, number = name.lower().partition(":")
    if kind not in NAMES or (number and kind not in _NUMBERED):
        raise GameError(f"there is no agent `{name[:40]}`", f"the agents are {LISTING}")
    match kind:
        case "random":
            return game.moves
        case "win-block":
            return partial(win_or_block, game)
        case "rules":
            if not isinstance(game, Board):
                raise GameError(f"the agent `rules` needs a board with lines, and {game} has none", "try `win-block`")
            return BaseStrategies(game)
        case "perfect":
            return Perfect(game, clock)
        case "search":
            return partial(look_ahead, game, clock=clock, seconds=_number(kind, number))
        case "depth":
            return partial(look_ahead, game, clock=clock, depth=int(_number(kind, number)))
    return partial(monte_carlo, game, clock=clock, playouts=int(_number(kind, number)), random=Random(f"mcts:{seed}"))


def _number(kind: str, text: str) -> float:
    unit, default, most = _NUMBERED[kind]
    if not text:
        return default
    if not re.fullmatch(r"[0-9]*\.?[0-9]+" if unit == "seconds" else "[0-9]+", text) or not 0 < float(text) <= most:
        hint = f"give a number of {unit} above 0 and up to {most:,}, as in `{kind}:{default}`"
        raise GameError(f"the agent `{kind}` cannot take `{text[:20]}`", hint)
    return float(text)
