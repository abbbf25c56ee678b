"""Refuses names that would be any element, predicate or function, although their writer means something by them."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import cast

from prover.syntax.domains import check_subscript
from prover.syntax.inference import Draft, final
from prover.syntax.scope import Names
from prover.syntax.spellings import FUNCTIONS
from prover.syntax.tree import Node
from prover.syntax.unknown_words import has_usual_meaning, is_word_of_books, unknown_function, unknown_name
from prover.terms.nodes import DOMAINS, Op
from prover.terms.sorts import ELEMENT, INDEX_SET, PROPOSITION, SET

_LONGEST_PRODUCT = 6  # in letters; a longer name is a word


def check_names(drafter: Names) -> None:
    applications = [
        draft for draft in drafter.drafts if draft.kind == "application" and draft.args[0] not in drafter.declarations
    ]
    arities = {draft.args[0].value: len(draft.args) - 1 for draft in applications}
    elements = {draft.value for draft in [*drafter.free.values(), *drafter.bound] if final(draft.sort) == ELEMENT}
    for application in applications:
        _check_powerset(application, drafter)
    for name, draft in drafter.budget.paced(list(drafter.free.items())):
        sort = final(draft.sort)
        if sort.is_map and draft not in drafter.of_axioms:
            _check_symbol(draft, drafter)
            _check_product(draft, {*elements, *arities}, arities)
        elif sort == ELEMENT:
            _check_element(draft, drafter, elements, stands_bare=not applications)
        elif sort == PROPOSITION and arities.get(name[0]) == len(name) - 1 and name[1:].islower():
            hint = draft.place.write_renamed(f"{name[0]}({', '.join(name[1:])})")
            raise draft.place.error(f"`{name}` is one name, and `{name[0]}` is not applied in it", hint)
        elif sort in (SET, INDEX_SET) and name in DOMAINS:
            hint = f"predicates and functions apply to elements; for any set, {draft.place.write_renamed(name + '1')}"
            raise draft.place.error(f"`{name}` cannot stand for numbers here", hint)
    if drafter.mode == "algebra":
        _check_signs_and_numerals(drafter)
    elif not applications:
        _check_idle_names(drafter)


def _check_powerset(application: Draft, drafter: Names) -> None:
    symbol, argument = application.args[:2]
    if symbol.value == "P" and final(application.sort) == ELEMENT and symbol not in drafter.of_axioms:
        if argument.kind is Op.VAR and argument.value[0].isupper():
            raise unknown_function(cast(Node, symbol.place), drafter.definitions.functions)


def _check_symbol(symbol: Draft, drafter: Names) -> None:
    """`gcd(a, b)` and `fibb(n)` are not just any functions. With a capital, `Even(x)` is a predicate of logic books."""
    name, defined = symbol.value, drafter.definitions.spellings
    if name[0].isupper() and final(symbol.sort).parts[1] == PROPOSITION:
        return
    if len(name) == 2 and name[0].islower() and name[1] in defined:  # `xf(y)`
        raise _run_together(symbol)
    is_misspelt = len(name) > 2 and get_close_matches(name.lower(), {*FUNCTIONS, *defined}, n=1, cutoff=0.8)
    if has_usual_meaning(name) or is_misspelt:
        raise unknown_function(cast(Node, symbol.place), defined)


def _check_element(element: Draft, drafter: Names, elements: Collection[str], stands_bare: bool) -> None:
    name, place = element.value, element.place
    if name[0].isupper():
        raise place.error(f"`{name}` has a capital, so it is no element", place.write_renamed(name.lower()))
    if is_word_of_books(name) and element not in drafter.of_axioms:
        raise unknown_name(cast(Node, place), drafter.definitions)
    check_subscript(element, drafter)
    _check_product(element, elements, elements)
    if name.isalpha() or re.fullmatch(r"(?:[^\W\d_][0-9]+){2,}", name):
        is_short = len(name) <= 3 and stands_bare and drafter.mode != "algebra"
        is_reordered = len(name) <= _LONGEST_PRODUCT and any(
            other != name and sorted(other) == sorted(name) for other in elements
        )
        if len(name) > 1 and (is_short or is_reordered):
            raise _run_together(element)


def _check_product(draft: Draft, firsts: Collection[str], lasts: Collection[str]) -> None:
    """`ab` beside `a` and `b`, or `xinv(x)` beside `x` and `inv(x)`."""
    name = draft.value
    if 1 < len(name) <= _LONGEST_PRODUCT and name[0].islower():
        ends = [0]
        for end in range(1, len(name)):
            if any(name[start:end] in firsts for start in ends):
                ends.append(end)
        if any(name[start:] in lasts for start in ends[1:]):
            raise _run_together(draft)


def _run_together(draft: Draft) -> Exception:
    hint = "write a product with `*`, as in `a*b`, and an application with brackets, as in `f(g(x))`; or rename it"
    return draft.place.error(f"`{draft.value}` is one name, but looks like several run together", hint)


def _check_idle_names(drafter: Names) -> None:
    """The `q` of `exists p, q: p` is as likely a proposition, and an element need not exist."""
    if any(draft.kind is Op.VAR and final(draft.sort) == PROPOSITION for draft in drafter.drafts):
        used = {arg for draft in drafter.drafts if draft.kind != "quantifier" for arg in draft.args}
        for name in drafter.taken_for_elements:
            if name not in used:
                raise name.place.error(f"nothing says what `{name.value}` stands for", "leave it out")


def _check_signs_and_numerals(drafter: Names) -> None:
    """A claim cannot mean just any element by `1`, or any function by `-`."""
    symbols = [draft for draft in drafter.drafts if draft.kind == "numeral" and final(draft.sort) == ELEMENT]
    symbols += [drafter.free["-"]] if "-" in drafter.free else []
    given = {symbol.value for symbol in symbols if symbol in drafter.of_axioms}
    for symbol in symbols:
        if symbol.value not in given:
            raise symbol.place.error(f"the axioms have no `{symbol.value}`", "use the name that they have for it")
