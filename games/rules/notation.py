"""Reads the name of a built-in game, and the moves made so far."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from games.game import GameError
from games.rules.board import Board
from games.rules.connect_four import connect
from games.rules.cube import qubic
from games.rules.grids import mnk, tictactoe
from games.rules.heaps import Nim, nim
from games.rules.rings import polar
from games.rules.subtraction import Subtraction, subtraction

BuiltIn = Board | Nim | Subtraction
MAX_OPENING = 1000

# name: (the rules, how many numbers they take, how to write them)
GAMES: dict[str, tuple[Callable[..., BuiltIn], int | None, str]] = {
    "tictactoe": (tictactoe, 0, "tictactoe"),
    "mnk": (mnk, 3, "mnk(rows, columns, k)"),
    "qubic": (qubic, 0, "qubic"),
    "polar": (polar, 1, "polar(spokes)"),
    "connect": (connect, 3, "connect(rows, columns, k)"),
    "nim": (nim, None, "nim(3, 4, 5)"),
    "subtraction": (subtraction, None, "subtraction(1, 3, 4, heap=20)"),
}
_HEAD = re.compile(r"\s*(?P<name>[\w-]*)\s*(?:\((?P<sizes>[^()]*)\))?\s*(?P<after>after\b)?", re.IGNORECASE)
_HEAP = re.compile(r"heap\s*=\s*", re.IGNORECASE)


def parse_game(text: str, *, every_heap: bool = False) -> BuiltIn:
    """The rules that the text names, with `start()` at the position after its moves. Raises `GameError`.

    With `every_heap`, a subtraction game may leave out the size of its heap.

    >>> parse_game("Nim(3, 4, 5) after 1:2").start()
    ((1, 4, 5), 1)
    """
    head = _HEAD.match(text)
    name = head["name"].lower() if head else ""
    if head is None or name not in GAMES:
        close = get_close_matches(name[:30], GAMES, n=1)
        usages = [usage for _, _, usage in GAMES.values()]
        hint = f"did you mean `{GAMES[close[0]][2]}`?" if close else f"the games are {', '.join(usages)}"
        message = f"there is no game `{name[:30]}`" if name else "the name of a game is missing"
        raise GameError(message, hint, head.span("name") if head else None)
    make, count, usage = GAMES[name]
    place = (head.start("name"), max(head.end("name"), head.end("sizes") + 1))
    sizes = [size.strip() for size in head["sizes"].split(",")] if (head["sizes"] or "").strip() else []
    heap = _HEAP.match(sizes[-1]) if sizes and make is subtraction else None
    if heap:
        sizes[-1] = sizes[-1][heap.end() :]
    if count not in (None, len(sizes)) or not all(re.fullmatch("[0-9]+", size) for size in sizes):
        wanted = {None: "whole numbers", 0: "no numbers", 1: "one whole number"}.get(count, f"{count} whole numbers")
        raise GameError(f"{name} takes {wanted}", f"write `{usage}`", place)
    if any(len(size) > 18 for size in sizes):
        raise GameError(f"this size is far beyond the limit for {name}", "choose a smaller game", place)
    try:
        numbers = [*map(int, sizes)]
        game = make(*numbers[:-1], heap=numbers[-1]) if heap else make(*numbers)
        if head["after"] or not every_heap:
            game.start()
    except GameError as error:
        raise GameError(error.message, error.hint, place) from None
    if head["after"]:
        return game.opened(read_moves(game, text, head.end()))
    if text[head.end() :].strip():
        raise GameError(
            "only `after` and moves can follow a game", f"write `{game} after MOVES`", (head.end(), len(text))
        )
    return game


def read_moves(game: Any, text: str, offset: int = 0) -> list[Any]:
    """The moves that stand in the text from `offset` on, between commas, played from the start of a built-in game."""
    position, moves = game.start(), list[Any]()
    for part in text[offset:].split(","):
        word = part.strip()
        begin = offset + part.index(word)
        place, offset = (begin, begin + max(1, len(word))), offset + len(part) + 1
        if not word:
            raise GameError("a move is missing", "list the moves with commas between them", place)
        if len(moves) == MAX_OPENING:
            raise GameError(f"the moves are beyond the limit of {MAX_OPENING:,}", "start from smaller heaps", place)
        if is_finished(game, position):
            raise GameError(f"the game is over before the move {word[:20]}", "leave out the moves from here on", place)
        try:
            moves.append(game.read_move(position, word))
        except GameError as error:
            hint = "put commas between the moves" if re.search(r"\d\s+\d", word) else error.hint
            raise GameError(error.message, hint, place) from None
        position = game.after(position, moves[-1])
    return moves


def is_finished(game: BuiltIn, position: Any) -> bool:
    """The terminal test, without listing the moves of large heaps."""
    return not any(position[0]) if isinstance(game, Nim) else not game.moves(position)
