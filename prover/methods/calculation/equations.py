"""Functional equations, and their instances that speak of a given call."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from prover.algebra.normal_forms import atoms_in
from prover.kernel.definedness import all_of
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.patterns import arguments
from prover.methods.instances.numbers.roots import roots
from prover.methods.writing import Fact
from prover.terms.nodes import Op, Term, applied, var, with_args
from prover.terms.sorts import NUMBER
from prover.terms.walk import conjuncts, free_in, fresh_name, names_in, substitute, subterms

_END = var("#end")


def is_a_call(term: Term) -> bool:
    """A sum of calls counts as a function of its upper end."""
    if term.op is Op.SUM and len(term.args) == 4:
        return any(part.op is Op.APPLY and term.args[0] in free_in(part) for part in subterms(term.args[3]))
    return term.op is Op.APPLY and all(part.sort == NUMBER for part in (term, *arguments(term)))


def calls_in(*formulas: Term) -> list[Term]:
    """The inner ones first."""
    names = frozenset().union(*map(free_in, formulas))
    return [term for term in subterms(*formulas) if is_a_call(term) and free_in(term) <= names]


def function_of(call: Term) -> Term:
    return call.args[0] if call.op is Op.APPLY else called_at(call, [_END])


def places_of(call: Term) -> list[Term]:
    return arguments(call) if call.op is Op.APPLY else [call.args[2]]


def called_at(call: Term, places: Sequence[Term]) -> Term:
    """Sums that differ only in the name of the index become one."""
    if call.op is Op.APPLY:
        return applied(call.args[0], *places)
    old, low, _, body = call.args
    index = var(fresh_name("i", names_in(substitute(body, {old: low}))))
    return with_args(call, [index, low, *places, substitute(body, {old: index})])


class Equation:
    """A general fact, taken apart."""

    def __init__(self, fact: Fact) -> None:
        self.fact, self.names, guards, body = fact, list[Term](), list[Term](), fact.formula
        while body.op in (Op.FORALL, Op.IMPLIES):
            (self.names if body.op is Op.FORALL else guards).append(body.args[0])
            body = body.args[1]
        self.guard, self.body = all_of(guards), body
        self.calls = [call for call in calls_in(body) if free_in(call) & set(self.names)]

    @property
    def is_one(self) -> bool:
        is_over_numbers = all(name.sort == NUMBER for name in self.names) and len(set(self.names)) == len(self.names)
        return is_over_numbers and any(part.op is Op.EQ for part in conjuncts(self.body))

    def instances(self, call: Term, partners: Sequence[Term], letters: Letters) -> Iterator["Instance"]:
        """One name is solved for. The others are equal to it, or are among the partners."""
        for pattern in self.calls:
            if function_of(pattern) is function_of(call) and not calls_in(*places_of(pattern)):
                pairs = list(zip(places_of(pattern), places_of(call), strict=True))
                for values in self._solutions(pairs, partners, letters):
                    yield Instance(self, tuple(values[name] for name in self.names))

    def _solutions(
        self, pairs: list[tuple[Term, Term]], partners: Sequence[Term], letters: Letters
    ) -> Iterator[dict[Term, Term]]:
        values: dict[Term, Term] = {}
        for pattern, place in pairs:
            pattern = substitute(pattern, values)
            if len(names := [name for name in self.names if name in free_in(pattern)]) > 1:
                yield from self._with_several_names(names, pattern, place, partners, letters) if len(pairs) == 1 else ()
                return
            if not (found := _solved(pattern, place, names[0], letters) if names else [pattern] * (pattern is place)):
                return
            values |= dict(zip(names, found, strict=False))
        yield from self._completed(values, partners)

    def _with_several_names(
        self, names: list[Term], pattern: Term, place: Term, partners: Sequence[Term], letters: Letters
    ) -> Iterator[dict[Term, Term]]:
        for name in names:
            others = [other for other in names if other is not name]
            for chosen in product([*partners, name], repeat=len(others)):
                values = dict(zip(others, chosen, strict=True))
                for value in _solved(substitute(pattern, values), place, name, letters):
                    solved = {other: value if each is name else each for other, each in values.items()}
                    yield from self._completed(solved | {name: value}, partners)

    def _completed(self, values: dict[Term, Term], partners: Sequence[Term]) -> Iterator[dict[Term, Term]]:
        others = [name for name in self.names if name not in values]
        for chosen in product(partners, repeat=len(others)):
            yield values | dict(zip(others, chosen, strict=True))


class Instance(NamedTuple):
    equation: Equation
    values: tuple[Term, ...]

    def of(self, term: Term) -> Term:
        return substitute(term, dict(zip(self.equation.names, self.values, strict=True)))


def _solved(pattern: Term, place: Term, name: Term, letters: Letters) -> list[Term]:
    """The name may be free in the place too, so it gives way to another."""
    if pattern is name:
        return [place]
    gap = letters.normal(substitute(pattern, {name: _END})) - letters.normal(place)
    known = {base for base in atoms_in(gap) if base.op is Op.SQRT}  # a new root would lead nowhere
    values = roots(gap, letters.atom(_END))
    return [letters.term(x) for x in values if all(base in known for base in atoms_in(x) if base.op is Op.SQRT)]
