"""Drafts the words of `library/words.proof`. They are unfolded as a `let` is, and a user's own names hide them."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import cast

from prover.base.budget import Budget
from prover.syntax import wider
from prover.syntax.analysis import AnalysisDrafter
from prover.syntax.building import Builder
from prover.syntax.definitions import Definitions
from prover.syntax.inference import Draft, Open, Unknown, expect, some_map
from prover.syntax.parser import Form
from prover.syntax.passage import Passage, passages
from prover.syntax.scope import Scope
from prover.syntax.tree import Node, Span
from prover.terms.nodes import DOMAINS, Op, applied, equal
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.walk import Recursion
from prover.terms.words import Word

_FILE = Path(__file__).parents[1] / "library" / "words.proof"
_WORDS_OF_INTEGERS = {"gcd": NUMBER, "prime": PROPOSITION}  # these are not unfolded
_OF_ONE_NUMBER = ("even", "odd", "prime", "rational", "irrational", "divisors", "totient")
_OF_SEVERAL_NUMBERS = ("gcd", "lcm", "min", "max")
_APPLIED_IN_THE_FILE = ("f", "g", "S", "T", "provided")


class Borrowed(Node):
    """A node of the file. It has the place of the user's text that needs it, so that errors point there."""

    __slots__ = ()


class WordDrafter(AnalysisDrafter):
    def variable(self, name: str, place: Span, sort: Open | None = None) -> Draft:
        if isinstance(place, Borrowed):
            return self.unnamed(name, place, sort or Unknown())
        return super().variable(name, place, sort)

    def plain_name(self, node: Node, scope: Scope) -> Draft | None:
        if isinstance(node, Borrowed) and node.value in DOMAINS:
            return self.numbers(node.value, node)
        return super().plain_name(node, scope)

    def is_defined(self, call: Node, scope: Scope) -> bool:
        if isinstance(call, Borrowed):
            return call.value in scope or call.value in _passages()
        return super().is_defined(call, scope) or call.value in (*_OF_ONE_NUMBER, *_OF_SEVERAL_NUMBERS)

    def call(self, node: Node, arguments: Sequence[Draft], scope: Scope) -> Recursion[Draft]:
        name = node.value
        if isinstance(node, Borrowed):
            if name in scope:  # a word of integers, in its own equation
                draft = self.new("application", [scope[name], *arguments], _WORDS_OF_INTEGERS[name], node)
            else:
                draft = yield self.unfold(name, arguments, node, node.args)
        elif name in self.definitions.functions:
            draft = yield super().call(node, arguments, scope)
        else:
            draft = yield self._of_numbers(node, arguments)
        return draft

    def unfold(self, name: str, arguments: Sequence[Draft], whole: Node, places: Sequence[Node]) -> Recursion[Draft]:
        """The word at these arguments, each of which stands at its place in the text."""
        if name in _WORDS_OF_INTEGERS:
            return self.new(Op.WORD, arguments, _WORDS_OF_INTEGERS[name], whole, word(name))
        parameters, body = _definition(name)
        borrowed = _borrowed(body, whole, dict(zip(parameters, places, strict=True)))
        draft: Draft = yield self.visit(borrowed, dict(zip(parameters, arguments, strict=True)))
        return draft

    def _of_numbers(self, node: Node, arguments: Sequence[Draft]) -> Recursion[Draft]:
        name, first = node.value, arguments[0]
        if name in ("min", "max") and len(arguments) == 1:
            collection = self.as_set(first, node.args[0])
            return self._with_signature(Op.LEAST if name == "min" else Op.GREATEST, node, [collection])
        if (name in _OF_ONE_NUMBER) != (len(arguments) == 1):
            hint = f"give it {1 if name in _OF_ONE_NUMBER else '2 or more'}"
            raise node.error(f"{node.quoted} has the wrong number of arguments", hint)
        self._expect_all(arguments, NUMBER, node)
        for position in range(1, max(len(arguments), 2)):
            parts = [first, *arguments[position : position + 1]]
            first = yield self.unfold(name, parts, node, [node] * len(parts))
            first = first if name in _WORDS_OF_INTEGERS else self.spelled(name, parts, first, node)
        return first

    def _operator(self, node: Node, args: list[Draft]) -> Draft:
        if isinstance(node, Borrowed) and node.kind == "call" and node.value == "provided":
            expect(args[1], PROPOSITION, node)
            return self.new(Op.PROVIDED, args, args[0].sort, node)
        return super()._operator(node, args)


@cache
def word(name: str) -> Word:
    """`gcd` or `prime`, with its equation."""
    parameters, body = _definition(name)
    drafter = WordDrafter(Definitions(), "library", Budget())
    scope = {parameter: drafter.variable(parameter, body, NUMBER) for parameter in parameters}
    arguments = drafter.paired(list(scope.values()), body)
    scope[name] = drafter.variable(name, body, some_map(arguments.sort, _WORDS_OF_INTEGERS[name]))
    rule = drafter.draft(_borrowed(body, body, {}), scope)
    drafter.finish()
    terms = Builder(drafter, rule).terms
    return Word(name, equal(applied(terms[scope[name]], terms[arguments]), terms[rule]), "Z")


@cache
def _passages() -> dict[str, Passage]:
    return {re.split(r"\W", passage.text)[1]: passage for passage in passages(_FILE.read_text("utf-8"))}


@cache
def _definition(name: str) -> tuple[list[str], Node]:
    known = Definitions()
    known.functions.update(_passages(), _APPLIED_IN_THE_FILE)
    head, body = cast(Form, wider.read(_passages()[name], known, Budget())[1]).parts
    return [parameter.value for parameter in head.args], body


def _borrowed(node: Node, whole: Node, places: dict[str, Node]) -> Node:
    place = places.get(node.value, whole) if node.kind == "name" else whole
    copy = Borrowed(node.kind, [_borrowed(arg, whole, places) for arg in node.args], place, place, node.value)
    copy.in_brackets = node.in_brackets
    return copy
