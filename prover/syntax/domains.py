"""Works out what each free number ranges over, from the places where it stands."""

import re
from collections.abc import Mapping
from itertools import product
from typing import cast

from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.syntax.drafting import Drafter
from prover.syntax.inference import Draft, final
from prover.syntax.scope import Names
from prover.syntax.spellings import NATURAL_LETTERS
from prover.syntax.tree import Node
from prover.syntax.unknown_words import is_word_of_books, unknown_name
from prover.terms.nodes import BIG_OPERATORS, Op, Term
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain
from prover.terms.walk import free_variables, subterms

_COUNTS, _IS_DIVIDED, _MUST_BE_WHOLE = 1, 2, 4
_ROLES: dict[Op | str, tuple[int, ...]] = {
    **dict.fromkeys((Op.CALL, Op.FIB, Op.LUCAS, Op.HARMONIC), (_COUNTS,)),
    **dict.fromkeys(("^", Op.BINOMIAL), (0, _MUST_BE_WHOLE)),
    Op.FACTORIAL: (_MUST_BE_WHOLE,),
}
_NUMBER_NAME = re.compile(r"\w(?:[0-9]*|_\w+)")


def domains_of(
    drafter: Drafter, terms: Mapping[Draft, Term], free: list[Draft], stated: Mapping[Draft, Domain]
) -> dict[str, Domain]:
    numbers = [name for name in free if final(name.sort) == NUMBER]
    if not numbers:
        return {}
    roles, counting_in_dots = _roles(drafter), set()
    for draft in filter(_has_dots, drafter.drafts):
        ends = [end for term in subterms(terms[draft]) if term.op in BIG_OPERATORS for end in term.args[1:3]]
        counting_in_dots.update(free_variables(*ends))
    domains: dict[str, Domain] = {}
    for name in numbers:
        _check_spelling(name, drafter)
        its_roles = roles[name] | _COUNTS if terms[name] in counting_in_dots else roles[name]
        domain = stated.get(name) or _domain(name, its_roles)
        if domain in "QR" and roles[name] & _MUST_BE_WHOLE:
            passage = name.place.passage
            hint = f"add `for {name.value} in N` at the end"
            if re.search(r"[^\W\d]\)?\s*\^\s*[(~¬!]?[^\W\d]", passage.text):
                hint += "; between propositions, write `&` or `xor` instead of `^`"
            message = f"`{name.value}` need not be whole, so it cannot stand in an exponent, a factorial or a binomial"
            raise name.place.error(message, hint)
        domains[name.value] = domain
    return domains


def needed_domains(drafter: Names) -> dict[str, Domain]:
    """The domains that would do, since `floor` and `ceil` make any number whole, and `abs` makes an integer natural."""
    roles = _roles(drafter, only_needed=True)
    return {text: _domain(name, roles[name]) for text, name in drafter.free.items()}


def _domain(name: Draft, role: int) -> Domain:
    return "N" if name.value in NATURAL_LETTERS or role & _COUNTS else "Z" if role & _IS_DIVIDED else "R"


def _roles(drafter: Names, only_needed: bool = False) -> dict[Draft, int]:
    roles = dict.fromkeys(drafter.drafts, 0)
    for draft in reversed(drafter.drafts):
        inherited = roles[draft]
        if draft.kind in (Op.FLOOR, Op.CEIL):
            inherited = 0 if only_needed else inherited & ~_MUST_BE_WHOLE
        elif only_needed and _has_dots(draft):
            inherited |= _COUNTS
        elif only_needed and draft.kind in (Op.ABS, "bars") and inherited:
            inherited = _IS_DIVIDED
        for arg, role in zip(draft.args, _roles_of_arguments(draft), strict=True):
            roles[arg] |= inherited | role
    return roles


def _has_dots(draft: Draft) -> bool:
    return any(arg.kind == "dots" for arg in draft.args)


def _roles_of_arguments(draft: Draft) -> tuple[int, ...]:
    if draft.kind in BIG_OPERATORS and len(draft.args) == 4:
        return (0, _COUNTS | _MUST_BE_WHOLE, _COUNTS | _MUST_BE_WHOLE, 0)
    role = _COUNTS if draft.kind is Op.AT else _IS_DIVIDED if draft.kind in (Op.DIVIDES, Op.MOD, Op.CONGRUENT) else 0
    return _ROLES.get(draft.kind) or (role,) * len(draft.args)


def _check_spelling(name: Draft, drafter: Drafter) -> None:
    text = name.value
    if is_word_of_books(text):
        raise unknown_name(cast(Node, name.place), drafter.definitions)
    if not _NUMBER_NAME.fullmatch(text):
        factors = "*".join(re.findall(r"[^\W\d_][0-9]*", text))
        coefficient = name.place.passage.script[name.place.start - 1 : name.place.start].isdigit()
        hint = f"for a product, {name.place.write('*' * coefficient + factors)}; or define it with `let`"
        raise name.place.error(f"`{text}` is not defined, and a free number's name is one letter", hint)
    check_subscript(name, drafter)


def check_subscript(name: Draft, drafter: Names) -> None:
    text = name.value
    stem, _, subscript = text.partition("_")
    if subscript in drafter.free:
        hint = (
            f"define the sequence, as in `let {stem}(0) = 1; let {stem}({subscript}) = ...`, or use `fib({subscript})`"
        )
        raise name.place.error(f"`{text}` looks as if it depends on `{subscript}`, but it is not defined", hint)


def check_ranges_are_whole(drafter: Drafter, terms: Mapping[Draft, Term]) -> None:
    """`i=1..n/2` ends at floor(n/2) to some, and is undefined for odd n to others."""
    for draft in drafter.drafts:
        for end in draft.args[1:3] if draft.kind in BIG_OPERATORS and len(draft.args) == 4 else ():
            ops = {term.op for term in subterms(terms[end])}
            if ops & {Op.DIV, Op.SQRT} and not ops & {Op.CALL, Op.CARD} and not _seems_whole(terms[end], drafter):
                hint = end.place.write(f"floor({end.place.text})")
                raise end.place.error("the end of a range must be a whole number", hint)


def _seems_whole(end: Term, drafter: Drafter) -> bool:
    names = free_variables(end)
    for values in product(range(1, 5), repeat=min(len(names), 3)):
        try:
            value = World(dict(zip(names, values * len(names), strict=False)), drafter.budget).value(end)
        except (Undefined, GaveUp):
            continue
        if getattr(value, "denominator", 0) != 1:
            return False
    return True
