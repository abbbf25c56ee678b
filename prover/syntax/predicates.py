"""Drafts text about the elements of a universe, in which an undefined name with a bracket after it is applied.

This reading is tried only where the plain one is an error, so it refuses whatever looks like a slip in a plain text.
"""

import re
from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import pairwise

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.syntax.definitions import Definitions
from prover.syntax.drafting import Drafter
from prover.syntax.inference import Draft, Unknown, current, expect, final, some_map, unify
from prover.syntax.scope import APPLIED_KINDS, Mode, Scope
from prover.syntax.spellings import SYMBOLS
from prover.syntax.tree import Node, Span
from prover.syntax.unknown_words import unknown_function
from prover.terms.nodes import Op
from prover.terms.sorts import ELEMENT, NUMBER, PROPOSITION, Sort, pair_of
from prover.terms.walk import Recursion

_STARS = [spelling for spelling, meaning in SYMBOLS.items() if meaning == ("TIMES", "*")]
_MOST_ARGUMENTS = 16
# What to write for the operators that a system of axioms has not.
_WAYS_OUT = {
    "^": "write a power out, as in `x*x`, and name an inverse, as in `inv(x)`",
    "/": "name the inverse, as in `x*inv(y)`",
    "×": "write `*`, or `cross` between sets",
    "positive": "leave the sign out",
    "complement": "name the function, as in `inv(x)`",
    "-": "write `x + (-y)`, or `\\` between sets",
    **dict.fromkeys(("<", "<=", ">", ">="), "name the order as a predicate, as in `Le(x, y)`"),
}


class PredicateDrafter(Drafter):
    def __init__(self, definitions: Definitions, mode: Mode, budget: Budget) -> None:
        super().__init__(definitions, mode, budget)
        self._arities: dict[str, int] = {}

    def visit(self, node: Node, scope: Scope) -> Recursion[Draft]:
        if node.kind == "*":
            factors = _with_applications(node.args)
            return self._product(node, factors, scope) if len(factors) > 1 else self.visit(factors[0], scope)
        if node.kind == "application":
            return self._application(node, scope)
        return super().visit(node, scope)

    def plain_name(self, node: Node, scope: Scope) -> Draft | None:
        if node.value in self._arities and node.value not in scope:
            raise _applied_and_alone(node)
        return super().plain_name(node, scope)

    def finish(self) -> None:
        self.deferred.settle()
        for name in self._arities:
            symbol = self.free[name]
            if isinstance(value := current(_value_sort(symbol)), Unknown):
                unify(value, ELEMENT)
            elif value not in (ELEMENT, PROPOSITION):
                raise self._not_of_elements(symbol.place)
        super().finish()

    def by_convention(self, name: Draft, sort: Unknown) -> Sort:
        if name.kind is Op.VAR and not self.has_arithmetic:
            if not name.value[0].isupper() or self._has_capital_elements:
                self.taken_for_elements.append(name)
                return ELEMENT
        return super().by_convention(name, sort)

    @cached_property
    def _has_capital_elements(self) -> bool:
        return any(name.value[0].isupper() and current(name.sort) == ELEMENT for name in self.bound)

    def _product(self, node: Node, factors: list[Node], scope: Scope) -> Recursion[Draft]:
        return super().visit(Node("*", factors, node, node), scope)

    def _application(self, node: Node, scope: Scope) -> Recursion[Draft]:
        name, bracket = node.args
        if name.value in scope or name.value in self.definitions.named:
            how = "bound" if name.value in scope else "defined without parameters"
            hint = f"a predicate or function is a free name; for a product, {name.write(name.text + '*')}"
            raise name.error(f"{name.quoted} is {how}, so it cannot be applied", hint)
        if name.value in ("first", "second") and bracket.kind == "tuple" and bracket.text.startswith("(("):
            raise self._not_of_elements(name)  # the wider notation has the usual ones
        arguments = []
        for place in bracket.args if bracket.kind == "tuple" else [bracket]:
            arguments.append((yield self.visit(place, scope)))
            self._expect_argument(arguments[-1], place, name)
        is_word_apart = name.is_spaced_after and len(name.value) > 1 and name.value.islower()  # `so (x, y) in A`
        if is_word_apart or not bracket.in_brackets:  # `f(x)^2`
            raise self._not_of_elements(name)
        return self._apply(name.value, name, arguments, node)

    def _expect_argument(self, argument: Draft, place: Node, name: Node) -> None:
        if not unify(argument.sort, ELEMENT):
            raise self._not_of_elements(name)

    def _apply(self, name: str, place: Span, arguments: Sequence[Draft], whole: Node) -> Draft:
        count = len(arguments)
        if count > _MOST_ARGUMENTS:
            raise whole.error(f"this is beyond the limit of {_MOST_ARGUMENTS} arguments", "give it fewer")
        if name not in self._arities:
            if name in self.free or (name == "U" and any(draft.kind is Op.UNIVERSE for draft in self.drafts)):
                raise _applied_and_alone(place)
            sort = some_map(reduce(pair_of, [ELEMENT] * count), Unknown())
            if (known := self.sort_in_context(name)) and known.is_map and known.parts[0] == sort.parts[0]:
                sort = known
            self.free[name], self._arities[name] = self.variable(name, place, sort), count
        if (earlier := self._arities[name]) != count:
            message = f"`{name}` has {earlier} {'argument' if earlier == 1 else 'arguments'} elsewhere"
            raise whole.error(message, "give it as many here, or use another name")
        symbol = self.free[name]
        return self.new("application", [symbol, *arguments], _value_sort(symbol), whole)

    def _not_of_elements(self, name: Span) -> InputError:
        return unknown_function(Node("name", (), name, name, name.bare_text), self.definitions.spellings)


class AlgebraDrafter(PredicateDrafter):
    """For a system of axioms, where `*`, `+`, a sign `-`, `0` and `1` are symbols like any other."""

    _has_capital_elements = True

    def visit(self, node: Node, scope: Scope) -> Recursion[Draft]:
        if node.kind in ("+", "negative"):
            _check_signs(node)
            return self._operation("+" if node.kind == "+" else "-", node, node.args, scope)
        if node.kind in _WAYS_OUT:
            _check_is_of_sets(node)
        return super().visit(node, scope)

    def finish(self) -> None:
        self.deferred.settle()
        for numeral in self._numerals:
            if isinstance(current(numeral.sort), Unknown):
                unify(numeral.sort, ELEMENT)
        super().finish()
        for draft in self.drafts:
            if final(draft.sort) == NUMBER and (self.has_arithmetic or draft.kind is Op.VAR):
                raise _number_in_a_system(draft.place)

    def _product(self, node: Node, factors: list[Node], scope: Scope) -> Recursion[Draft]:
        for left, right in pairwise(factors):
            gap = re.sub("#.*", "", left.passage.script[left.end : right.start])
            if not any(star in gap for star in _STARS):
                both = left.until(right)
                raise both.error(
                    "in a system of axioms, a product has its `*`", both.write(f"{left.text}*{right.text}")
                )
        return self._operation("*", node, factors, scope)

    def _operation(self, symbol: str, node: Node, operands: Sequence[Node], scope: Scope) -> Recursion[Draft]:
        drafts = []
        for operand in operands:
            drafts.append((yield self.visit(operand, scope)))
            self._expect_argument(drafts[-1], operand, node)
        whole = self._apply(symbol, node, drafts[:2], node)
        expect(whole, ELEMENT, node)
        for draft in drafts[2:]:
            whole = self._apply(symbol, node, [whole, draft], node)
        return whole

    def _expect_argument(self, argument: Draft, place: Node, name: Node) -> None:
        if current(argument.sort) == NUMBER:
            raise _number_in_a_system(place)
        expect(argument, ELEMENT, place)


def _check_is_of_sets(node: Node) -> None:
    """In a system of axioms, these operators keep their meaning for sets, which have capitals, and for their sizes."""
    first = node.args[0]
    if first.kind in ("*", "+", "negative", "application") or (first.kind == "name" and not first.value[0].isupper()):
        raise node.error(f"{node.quoted} has no meaning in a system of axioms", _WAYS_OUT[node.kind])


def _with_applications(factors: Sequence[Node]) -> list[Node]:
    """The parser leaves `f(x)` as two factors."""
    joined: list[Node] = []
    for factor in factors:
        if joined and (application := _applied_to(joined[-1], factor)):
            joined[-1] = application
        else:
            joined.append(factor)
    return joined


def _applied_to(left: Node, bracket: Node) -> Node | None:
    """Any signs before the name go before the whole application."""
    signs = []
    while left.kind == "negative" and not left.in_brackets:
        signs.append(left)
        left = left.args[0]
    if left.kind not in APPLIED_KINDS:
        return None
    whole = Node("application", [left, bracket], left, bracket)
    for sign in reversed(signs):
        whole = Node("negative", [whole], sign, whole)
    return whole


def _check_signs(node: Node) -> None:
    if node.kind == "+":
        for operator in node.value:
            if operator.value == "-":
                raise operator.error("a system of axioms has `-` only as a sign", _WAYS_OUT["-"])
    elif (product := node.args[0]).kind == "*" and not product.in_brackets:
        first, *others = _with_applications(product.args)
        if others:  # that the two are equal may be the very claim
            raise node.error("it is not clear how far this sign reaches", node.bracketed(node.until(first), product))


def _value_sort(symbol: Draft) -> Sort:
    assert isinstance(symbol.sort, Sort)
    return symbol.sort.parts[1]


def _applied_and_alone(name: Span) -> InputError:
    hint = f"rename one of its uses; for a product, write `{name.bare_text}*(...)`"
    return name.error(f"`{name.bare_text}` is applied in one place, and stands alone in another", hint)


def _number_in_a_system(place: Span) -> InputError:
    hint = "its constants are `0`, `1` and names such as `e`; count with `exists exactly`"
    return place.error(f"{place.quoted} is a number, and a system of axioms speaks of elements", hint)
