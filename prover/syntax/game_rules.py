"""Hands the text inside `value(...)` to the `games` package."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from prover.base.errors import InputError
from prover.syntax.spellings import INVISIBLE
from prover.syntax.tree import Span, Token, placed


def read_game(place: Span) -> Any:
    if obstacle := file_in_the_way():
        raise place.error(obstacle.message, obstacle.hint)
    try:
        return import_module("games.rules").parse_game(place.text.translate(dict.fromkeys(map(ord, INVISIBLE), " ")))
    except ValueError as error:
        start, end = getattr(error, "span", None) or (0, place.end - place.start)
        raise placed(error, Token("", None, place.passage, place.start + start, place.start + end)) from None


def file_in_the_way() -> InputError | None:
    """The error to give when a user's own `games` module hides ours."""
    found = find_spec("games")
    origin = Path(found.origin).resolve() if found and found.origin else None
    if origin is None or origin.parent == Path(__file__).resolve().parents[2] / "games":
        return None
    return InputError(f"{origin} hides the `games` package that game statements need", "rename it, or work elsewhere")
