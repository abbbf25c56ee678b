"""The values at which a general fact speaks of what is already in play: `f(x + 3)` is `f(c)` at x = c - 3."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from prover.algebra.linear_forms import solved
from prover.kernel.leaves.numbers.functions import substitute
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.methods.instances.numbers.guesses import differences
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.questions import atoms_of, bound_in, is_linear
from prover.methods.instances.numbers.roots import roots
from prover.terms.nodes import Op, Term, make, unpaired, var
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, subterms


def head(term: Term) -> Hashable:
    """What two terms must share to be matched. None for those that arithmetic knows well enough."""
    if term.op is Op.APPLY:
        return term.args[0]
    if term.op is Op.IN and term.args[1].op is not Op.NUMBERS:
        return term.args[1]
    if term.op in (Op.WORD, Op.CALL) or (term.op is Op.DIVIDES and not is_linear(term)):
        return term.op, term.data
    return None


def arguments(term: Term) -> list[Term]:
    if term.op in (Op.APPLY, Op.IN):
        return _components(term.args[1] if term.op is Op.APPLY else term.args[0])
    return list(term.args)


def _components(whole: Term) -> list[Term]:
    return [whole] if whole.op is not Op.PAIR else [each for part in unpaired(whole) for each in _components(part)]


class Patterns:
    """Those of one question."""

    def __init__(self, question: Term, letters: Letters) -> None:
        self._question, self._name, self._letters = question, question.args[0], letters
        self._by_head: dict[Hashable, list[Term]] = {}
        for term in subterms(question.args[1]):
            if self._name in free_in(term) and head(term):
                self._by_head.setdefault(head(term), []).append(term)
        self._matches: dict[Term, list[Term]] = {}

    def matches(self, target: Term) -> list[Term]:
        if target not in self._matches:
            outside, values = free_in(self._question) | free_in(target), []
            for pattern in self._by_head.get(head(target), ()):
                for part, wanted in zip(arguments(pattern), arguments(target), strict=False):
                    if part.sort == wanted.sort == NUMBER and self._name in free_in(part):
                        values += [value for value in self._solved(part, wanted) if free_in(value) <= outside]
            self._matches[target] = list(dict.fromkeys(values))
        return self._matches[target]

    @cached_property
    def wishes(self) -> list[tuple[Hashable, Term]]:
        """The values of functions that would break the fact: `f(x) + 1 != b` wishes that f took the value b - 1."""
        return [
            (head(call), self._letters.term(value + step))
            for x, base, call, is_equation in self._relations_of_calls
            for value in roots(x, base)
            for step in ((0,) if is_equation else (1, -1))
            if not bound_in(self._letters.term(value))
        ]

    def granting(self, function: Hashable, wish: Term) -> list[Term]:
        """The values at which the fact may give the function this value, as `exists x: f(x) = y` does."""
        return [
            value
            for x, base, call, _ in self._relations_of_calls
            if head(call) == function and self._name not in free_in(call)
            for value in self._roots(substitute(x, {base: self._letters.normal(wish)}))
            if not bound_in(value)
        ]

    @cached_property
    def _relations_of_calls(self) -> list[tuple[Poly, Atom, Term, bool]]:
        return list(self._calls())

    def _calls(self) -> Iterator[tuple[Poly, Atom, Term, bool]]:
        for atom in atoms_of(self._question):
            for x in differences(atom, self._letters) if atom.op is not Op.DIVIDES else ():
                for base in sorted(x.free):
                    call = self._letters.shown(var(base.data[0]))
                    if call.op is Op.APPLY and bound_in(call):
                        yield x, base, call, atom.op is Op.EQ

    def _solved(self, part: Term, wanted: Term) -> list[Term]:
        if part is self._name:
            return [wanted]
        if self._letters.domains.is_whole(self._name) and (value := solved(part, self._name, wanted)):
            return [value]
        return self._roots(self._letters.normal(part) - self._letters.normal(wanted))

    def _roots(self, x: Poly) -> list[Term]:
        is_whole = self._letters.domains.is_whole
        values = map(self._letters.term, roots(x, self._letters.normal(self._name).as_atom()))
        return [make(Op.FLOOR, value) if is_whole(self._name) and not is_whole(value) else value for value in values]
