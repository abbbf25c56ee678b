"""Runs the LALR(1) tables that Lark makes of the grammar.

Loading Lark would add a third to a one-shot proof, and its parser climbs through each level of precedence for each
name. So its tables are kept as JSON, and this loop remembers where each such climb ends.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple, cast
from zlib import crc32

from prover.base.errors import InputError
from prover.base.lazy import lazily
from prover.base.outputs import write_text
from prover.syntax.tree import Token

_by_lark = lazily("prover.syntax.by_lark")

_FORMAT = 1  # of the tables


class Unexpected(Exception):
    def __init__(self, position: int, expected: set[str]) -> None:
        self.position, self.expected = position, expected


class Rule(NamedTuple):
    name: str
    size: int
    kept: list[int]  # the places of the parts that the builder gets; tokens such as _COMMA are left out
    method: str  # of the builder; a rule such as `_items` has none, and its parts join those of the rule above
    gives_way: bool  # to its only part, if it has just one


class _Parts(list[Any]):
    """What a rule without a method leaves."""


class Parser:
    """Calls a method of the builder as it reduces by each rule, so nothing recurses."""

    def __init__(self, tables: dict[str, Any], builder: object) -> None:
        self._actions: list[dict[str, int]] = tables["actions"]  # the next state, or ~n to reduce by rule n
        self._rules = list(map(Rule._make, tables["rules"]))
        self._hands_up = [rule.gives_way and rule.size == len(rule.kept) == 1 for rule in self._rules]
        self._start, self._end = tables["start"], tables["end"]
        self._builder = builder
        self._climbs: dict[tuple[int, int, str], int] = {}

    def parse(self, tokens: Iterable[Token]) -> Any:
        """The last token has the type $END."""
        actions, rules, hands_up, climbs = self._actions, self._rules, self._hands_up, self._climbs
        states = [self._start]
        values: list[Any] = []
        for position, token in enumerate(tokens):
            kind = token.type
            while (action := actions[states[-1]].get(kind)) is not None and action < 0:
                if hands_up[~action] and type(values[-1]) is not _Parts:
                    key = states[-2], states[-1], kind
                    states[-1] = climbs.get(key) or climbs.setdefault(key, self._climb(*key))
                    continue
                name, size, kept, method, gives_way = rules[~action]
                first, parts = len(values) - size, _Parts()
                for place in kept:
                    if type(value := values[first + place]) is not _Parts:
                        parts.append(value)
                    elif parts:
                        parts += value
                    else:
                        parts = value  # a long list grows in place
                if gives_way and len(parts) == 1:
                    values[first:] = parts
                else:
                    values[first:] = [getattr(self._builder, method)(list(parts)) if method else parts]
                states[first + 1 :] = [actions[states[first]][name]]
            if action is None:
                if kind == "$END" and states[-1] == self._end:
                    break
                raise Unexpected(position, {symbol for symbol in actions[states[-1]] if symbol.isupper()})
            states.append(action)
            values.append(token)
        return values[-1]

    def _climb(self, below: int, state: int, kind: str) -> int:
        """The state after all the rules that only hand one value up."""
        while (action := self._actions[state].get(kind, 0)) < 0 and self._hands_up[~action]:
            state = self._actions[below][self._rules[~action].name]
        return state


def grammar(name: str = "statement") -> str:
    """An installed package holds the grammar; a checkout keeps it in `grammar/`."""
    path = os.path.join(os.path.dirname(__file__), f"{name}.lark")
    if not os.path.exists(path):
        path = os.path.join(os.path.dirname(__file__), "..", "..", "grammar", f"{name}.lark")
    with open(path, encoding="utf-8") as file:
        return file.read()


def cache_file(name: str) -> str | None:
    """Lark's own cache lies in the shared temporary folder, where another user could plant one. Ours is the user's."""
    folder = os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "prover")
    with suppress(OSError):
        if os.path.isabs(folder):
            os.makedirs(folder, mode=0o700, exist_ok=True)
            return os.path.join(folder, name)
    return None


def stored_tables() -> dict[str, Any]:
    """The file begins with a checksum of the grammar and the tables, so one that is damaged or stale is rebuilt."""
    text = grammar()
    file = cache_file(f"statement-{_FORMAT}-{crc32(text.encode()):08x}")
    with suppress(OSError, ValueError), open(file or os.devnull, encoding="ascii") as opened:
        checksum, stored = opened.read().split("\n")
        if checksum == _checksum(text, stored):
            return cast(dict[str, Any], json.loads(stored))
    tables: dict[str, Any] = _by_lark.tables_of(text)
    if file:
        stored = json.dumps(tables, separators=(",", ":"))
        with suppress(InputError):
            write_text(file, f"{_checksum(text, stored)}\n{stored}")
    return tables


def _checksum(text: str, stored: str) -> str:
    return f"{crc32((text + stored).encode()):08x}"
