"""Doubts about text that is read with elements, predicates and functions."""

from collections import Counter
from collections.abc import Iterator
from typing import cast

from prover.syntax.inference import Draft, final
from prover.syntax.scope import Names, below
from prover.syntax.spellings import NATURAL_LETTERS
from prover.syntax.tree import Node
from prover.syntax.unknown_words import USUAL_FUNCTIONS, has_usual_meaning
from prover.terms.nodes import CONNECTIVES, Op
from prover.terms.sorts import ELEMENT, PROPOSITION

_ARITHMETIC_WORDS = {"add", "plus", "sub", "minus", "mul", "mult", "times", "div", "neg", "inv", "succ", "pred"}
_ARITHMETIC_WORDS |= {"less", "greater", "square", "double", "half"}


def doubts(drafter: Names) -> Iterator[str]:
    applications = [draft for draft in drafter.drafts if draft.kind == "application"]
    first_uses = {draft.args[0]: draft for draft in reversed(applications)}
    for symbol, application in reversed(first_uses.items()):
        if symbol not in drafter.of_axioms:
            yield from _symbol(application, drafter)
    if drafter.mode == "algebra":
        yield from _constants_meant_for_all(drafter)
        yield from _products_without_a_star(drafter)
    elif applications:
        yield from _equation_between_halves(drafter)
    elif drafter.taken_for_elements:
        yield (
            f"`{drafter.taken_for_elements[0].value}` is read as an element of any universe, not as a number. A "
            "number has a name of one letter, and is left free, which means for all."
        )


def _symbol(application: Draft, drafter: Names) -> Iterator[str]:
    symbol, *arguments = application.args
    name, is_predicate = symbol.value, final(application.sort) == PROPOSITION
    read_as = f"`{name}` is read as any {'predicate' if is_predicate else 'function'}"
    if has_usual_meaning(name) or name in _ARITHMETIC_WORDS:
        yield f"{read_as}, and its name means nothing. State what you need of it, or define it with `let`."
    elif name in ("+", "*"):
        yield f"{read_as}, since no axiom mentions it. If it is one of their operations, write it as they do."
    elif is_predicate:
        return
    elif name in ("P", "Q", "R"):
        yield f"{read_as}. For a predicate, compare with `<->` instead of `=`."
    elif name in USUAL_FUNCTIONS:
        yield f"{read_as}. For the usual one, write `{USUAL_FUNCTIONS[name]}`."
    elif drafter.mode != "algebra" and any(arg.kind is Op.VAR and arg.value in NATURAL_LETTERS for arg in arguments):
        yield f"{read_as} of elements, not of numbers. For a sequence, write `let {name}(n) = ...` first."


def _equation_between_halves(drafter: Names) -> Iterator[str]:
    """`P(a) & q = q & P(a)`, and `A(x) & B(x) = B(x) & A(x)`"""
    equations = [draft for draft in drafter.drafts if draft.kind == "="]
    if len(equations) == 1 and any(draft.kind in CONNECTIVES for draft in drafter.drafts):
        written = cast(Node, equations[0].place)
        free = set(drafter.free.values()).intersection(drafter.taken_for_elements)
        sides = equations[0].args
        are_capitals = all(side.kind == "application" and side.args[0].value[0].isupper() for side in sides)
        is_doubtful = free.intersection(sides) or (are_capitals and not drafter.bound and _has_predicate(drafter))
        if is_doubtful and not written.in_brackets and written.value.value == "=":
            whole_sides = written.value.write("===")
            yield f"{written.quoted} is read as an equation of elements. To compare the whole sides, {whole_sides}."


def _has_predicate(drafter: Names) -> bool:
    return any(draft.kind == "application" and final(draft.sort) == PROPOSITION for draft in drafter.drafts)


def _constants_meant_for_all(drafter: Names) -> Iterator[str]:
    """A free `x`, a free name that other axioms bind, or the letters of an axiom such as `a*b = b*a`."""
    constants = {draft for draft in drafter.free.values() if final(draft.sort) == ELEMENT}
    usual = {"x", "y", "z", *(draft.value for draft in drafter.bound if draft in drafter.of_axioms)}
    parts = {label: list(below([axiom])) for label, axiom in drafter.axioms.items()}
    general = {label for label in parts if any(part.kind == "quantifier" for part in parts[label])}
    in_general_axioms = {part for label in general for part in parts[label]}
    for label in parts:
        uses = Counter(arg for part in parts[label] for arg in part.args if arg in constants)
        repeated = [name for name, count in uses.items() if count > 1 and len(name.value) == 1]
        suspects = {name.value for name in uses if name.value.rstrip("0123456789_") in usual}
        suspects |= {name.value for name in repeated if name not in in_general_axioms}
        if suspects:
            names = ", ".join(sorted(suspects))
            yield (
                f"In the axiom `{label}`, a free name is one constant of the whole system. If it holds for all "
                f"elements, start it with `forall {names}:`."
            )


def _products_without_a_star(drafter: Names) -> Iterator[str]:
    """`ex = x` and `ab = e`. A constant such as `id` has no bound letter, and stands in the axioms."""
    bound = {draft.value for draft in drafter.bound if draft in drafter.of_axioms}
    for name, draft in drafter.free.items():
        if len(name) == 2 and name.isalpha() and final(draft.sort) == ELEMENT:
            if draft not in drafter.of_axioms or bound.intersection(name):
                yield f"`{name}` is read as one name. For a product, {draft.place.write_renamed('*'.join(name))}."
