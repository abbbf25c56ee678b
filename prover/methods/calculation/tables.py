"""The values of functions that instances of their equations give, by elimination. Nothing is proved here."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from prover.algebra.normal_forms import solved_for
from prover.base.budget import Budget
from prover.kernel.leaves.numbers.functions import substitute
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.methods.calculation.equations import Equation, Instance, called_at, calls_in, is_a_call, places_of
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.unknowns import Domains
from prover.methods.plain_values import plain_value
from prover.terms.nodes import BINDERS, Op, Term, numeral, truth, with_args
from prover.terms.sorts import NUMBER
from prover.terms.walk import Recursion, conjuncts, free_in, subterms, unwound

_LONGEST_VALUE, _MOST_BITS, _DEEPEST = 30, 3000, 3


class Known(NamedTuple):
    value: Poly
    sources: frozenset[Instance]


class Table:
    def __init__(self, equations: Sequence[Equation], budget: Budget) -> None:
        self._equations, self._budget = equations, budget
        self.letters = Letters(Domains({}))
        self.instances: dict[Instance, None] = {}  # all that were tried, in order
        self._values: dict[Atom, Known] = {}
        self._ages: dict[Atom, int] = {}  # of the calls
        self._unsolved: list[Known] = []  # each is 0
        self._waiting: list[tuple[Term, Term, frozenset[Instance]]] = []  # for their guards, or for inner calls
        self._turns = count()
        self._has_news = False  # a new numeral for them
        self._queue: list[tuple[int, int, int, Term]] = []  # calls, by how often they lay further out, and how far

    def know(self, premise: Term) -> None:
        guard, body = premise.args if premise.op is Op.IMPLIES else (truth(True), premise)
        self._tell(guard, body, frozenset())

    def look_at(self, call: Term, partners: Sequence[Term], ascents: int = 0) -> None:
        """Take in the instances that speak of it."""
        for equation in self._equations:
            for instance in equation.instances(call, partners, self.letters):
                if instance not in self.instances:
                    self.instances[instance], before = None, len(self._ages)
                    self._tell(instance.of(equation.guard), instance.of(equation.body), frozenset([instance]))
                    self._catch_up()
                    for new in list(self._ages)[before:]:
                        self.plan(term := self.letters.standing_for(new), ascents + (_height(term) > _height(call)))

    def plan(self, call: Term, ascents: int = 0) -> None:
        heappush(self._queue, (ascents, _height(call), next(self._turns), call))

    def go_on(self, partners: Sequence[Term]) -> bool:
        """Look at the next call, the descents first. False if none is left."""
        if is_left := bool(self._queue):
            ascents, *_, call = heappop(self._queue)
            self.look_at(call, partners, ascents)
        return is_left

    def value(self, number: Term) -> Known:
        sources: set[Instance] = set()
        return self._reduced(self.letters.normal(self.simplified(number, sources)), sources)

    def calls(self, x: Poly) -> set[Atom]:
        return {name for name in x.free if name in self._ages}

    def relations(self, calls: set[Atom]) -> set[Instance]:
        """The sources of the equations that could not be solved, and that have no other calls."""
        return {source for x, sources in self._unsolved if self.calls(x) <= calls for source in sources}

    def place(self, call: Term, sources: set[Instance]) -> Term:
        """The same call, with its arguments in their normal forms."""
        values = [self.value(place) for place in places_of(call)]
        sources.update(*(value.sources for value in values))
        return called_at(call, [self.letters.term(value.value) for value in values])

    def simplified(self, root: Term, sources: set[Instance]) -> Term:
        """With the numerals that are known in the place of calls. The sources of those are added."""

        def visit(term: Term) -> Recursion[Term]:
            if is_a_call(term):
                return self._of_a_call(self.place(term, sources), sources)
            args = []
            for arg in term.args:
                args.append(arg if term.op in BINDERS else (yield visit(arg)))
            if term.op in (Op.ITE, Op.CASES) and args[0].op is Op.TRUTH:
                return args[1 if args[0].data else 2]
            return (plain_value(term := with_args(term, args), self._budget) if args else None) or term

        return unwound(visit(root))

    def _of_a_call(self, call: Term, sources: set[Instance]) -> Term:
        self._ages.setdefault(name := self.letters.normal(call).as_atom(), len(self._ages))
        if (known := self._values.get(name)) and not known.value.atoms:
            sources.update(known.sources)
            return numeral(known.value.constant)
        return call

    def _tell(self, guard: Term, body: Term, given: frozenset[Instance]) -> None:
        self._budget.check(200)
        sources = set(given)
        guards = {self.simplified(part, sources) for part in conjuncts(guard) if not _is_about_all_reals(part)}
        if truth(False) in guards or any(free_in(each) and not calls_in(each) for each in guards):
            return
        parts = [self.simplified(part, sources) for part in conjuncts(body) if part.op is Op.EQ]
        if guards - {truth(True)} or any(calls_in(*places_of(call)) for call in calls_in(*parts)):
            self._waiting.append((guard, body, given))
            return
        for part in parts:
            if part.op is Op.EQ and part.args[0].sort == NUMBER:
                left, right = map(self.letters.normal, part.args)
                self._solve(self._reduced(left - right, sources))

    def _catch_up(self) -> None:
        while self._waiting and self._has_news:
            self._has_news, waiting, self._waiting = False, self._waiting, []
            for each in waiting:
                self._tell(*each)

    def _reduced(self, x: Poly, sources: Iterable[Instance]) -> Known:
        known = {name: self._values[name] for name in x.free if name in self._values}
        x = substitute(x, {name: each.value for name, each in known.items()})
        return Known(x, frozenset(sources).union(*(each.sources for each in known.values())))

    def _solve(self, zero: Known) -> None:
        """For the latest call that it gives, or else for a name."""
        x = zero.value
        if not x or len(x.terms) > _LONGEST_VALUE or Fraction(x.leading).numerator.bit_length() > _MOST_BITS:
            return
        would_nest = any(base.args and (self.calls(Poly.of(base)) or base.depth > _DEEPEST) for base in x.atoms)
        for name in () if would_nest else sorted(self.calls(x) or x.free, key=lambda x: (-self._ages.get(x, 0), x)):
            if (found := solved_for(x, name)) and name not in found[1].free:
                self._values[name] = Known(found[1], zero.sources)
                self._has_news |= not found[1].atoms
                for other, known in self._values.items():
                    if name in known.value.free:
                        self._values[other] = self._reduced(*known)
                        self._has_news |= not self._values[other].value.atoms
                touched = [each for each in self._unsolved if name in each.value.free]
                self._unsolved = [each for each in self._unsolved if name not in each.value.free]
                for each in touched:
                    self._solve(self._reduced(*each))
                return
        self._unsolved.append(zero)


def _is_about_all_reals(guard: Term) -> bool:
    return guard.op is Op.IN and guard.args[1].op is Op.NUMBERS and guard.args[1].data == "R"


def _height(call: Term) -> int:
    """How far out its arguments lie, and how involved they are."""
    parts = subterms(*places_of(call))
    sizes = (abs(part.data.numerator) + part.data.denominator for part in parts if part.op is Op.NUMERAL)
    return int(sum(sizes)) + 100 * sum(bool(part.args or free_in(part)) for part in parts)
