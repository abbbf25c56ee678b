"""The values at which a general fact speaks of what is already in play: `f(x + 3)` is `f(c)` at x = c - 3."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import islice, product

from prover.algebra.linear_forms import solved
from prover.kernel.leaves.numbers.functions import substitute
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.methods.instances.numbers.guesses import differences
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.questions import atoms_of, bound_in, is_linear
from prover.methods.instances.numbers.roots import roots
from prover.terms.nodes import Op, Term, make, unpaired
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, subterms

Wishes = dict[Hashable, dict[Term, int]]  # for each function, some values with their depths

_MOST_GRANTED = 30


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
        self._granted: dict[Hashable, list[Term]] = {}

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
        """The values of functions at which the fact breaks, or nearly: `f(x) + 1 != b` wishes for b - 1."""
        found = [
            (head(call), self._letters.term(value + step))
            for x, calls, is_equation in self._relations
            for base, call in calls.items()
            for value in roots(x, base)
            for step in ((0,) if is_equation else (0, 1, -1))
        ]
        return [(function, value) for function, value in found if not bound_in(value)]

    def granting(self, wishes: Wishes) -> Iterator[tuple[Term, int]]:
        """The values at which a relation is tight if the functions are as wished: y = b - 1 in `exists x: f(x) = y`."""
        for x, calls, _ in self._relations:
            if not any(self._name in free_in(call) for call in calls.values()):
                for chosen in islice(product(*(wishes[head(call)].items() for call in calls.values())), _MOST_GRANTED):
                    if (task := (x, *chosen)) not in self._granted:
                        values = [self._letters.normal(wish) for wish, _ in chosen]
                        self._granted[task] = self._roots(substitute(x, dict(zip(calls, values, strict=True))))
                    depth = max(depth for _, depth in chosen)
                    yield from ((value, depth) for value in self._granted[task] if not bound_in(value))

    def rounded(self, value: Term) -> Term:
        """For a whole name, the floor of a quotient."""
        has_fraction = any(part.op in (Op.DIV, Op.SQRT) for part in subterms(value))
        is_whole = self._letters.domains.is_whole
        return make(Op.FLOOR, value) if has_fraction and is_whole(self._name) and not is_whole(value) else value

    @cached_property
    def _relations(self) -> list[tuple[Poly, dict[Atom, Term], bool]]:
        """The differences of those that call functions at bound names, the calls, and whether they are equations."""
        found = []
        for atom in atoms_of(self._question):
            for x in differences(atom, self._letters) if atom.op is not Op.DIVIDES else ():
                terms = {base: self._letters.standing_for(base) for base in sorted(x.free)}
                if calls := {base: term for base, term in terms.items() if term.op is Op.APPLY and bound_in(term)}:
                    found.append((x, calls, atom.op is Op.EQ))
        return found

    def _solved(self, part: Term, wanted: Term) -> list[Term]:
        if part is self._name:
            return [wanted]
        if self._letters.domains.is_whole(self._name) and (value := solved(part, self._name, wanted)):
            return [value]
        return self._roots(self._letters.normal(part) - self._letters.normal(wanted))

    def _roots(self, x: Poly) -> list[Term]:
        return [self.rounded(self._letters.term(value)) for value in roots(x, self._letters.atom(self._name))]
