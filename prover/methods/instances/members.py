"""Guesses where the members of a set of numbers lie, by asking the solver and by trying numbers. Nothing is proved."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import count

from prover.backends.circuit_solver import Model
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.methods.instances.citations import Witness
from prover.methods.instances.ground import Ground, Setting
from prover.methods.instances.quantifiers import new_name
from prover.methods.instances.theorems import unfolding
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import CONNECTIVES, Op, Term, equal, implies, in_domain, joined, make, numeral, truth, with_args
from prover.terms.walk import Recursion, free_variables, names_in, reduced, substitute, subterms, unwound

_FAR = 10**9  # a set that reaches beyond this is taken for endless
_NEAR, _FURTHEST_TRIED = 200, 1000  # so far out, numbers are tried one by one
_MOST_LISTED = 40


class Members:
    """Of a set of numbers, or of tuples of them, that has no free names."""

    def __init__(self, collection: Term, budget: Budget) -> None:
        self._budget, self._world = budget, World({}, budget)
        taken = names_in(collection)
        self._point = new_name(collection.sort.parts[0], taken)
        self._coordinates = free_variables(self._point)
        self._condition = unwound(_spelled_out(make(Op.IN, self._point, collection)))
        self._is_whole = any(term.op is Op.RANGE or _is_integers(term) for term in subterms(collection))
        whole = [in_domain(coordinate, "Z") for coordinate in self._coordinates if self._is_whole]
        denial = implies(joined(Op.AND, [*whole, self._condition]), truth(False))
        self._ground = Ground(Setting(taken), denial, budget)
        self._ground.solver.require(self._ground.denial)
        named: set[Term] = set()
        while new := [atom for atom in self._ground.atoms.values() if atom.op is Op.EXISTS and atom not in named]:
            named.update(new)
            for atom in new:
                self._require(Witness(atom, new_name(atom.args[0].sort, taken)))

    def finite_form(self) -> Term | None:
        """A set that the evaluator can go through, and that seems to be the same."""
        if self._some() is None:
            return make(Op.EMPTY, sort=make(Op.LISTED, self._point).sort)
        if self._is_whole:
            box = self._box(self._point)
            if box is None:
                return None
            if self._holds(self._some() or {}) is not None:
                return self._within(box)
        return self._listed()

    def end(self, sign: int) -> Term | None:
        """The greatest member for the sign 1, and the least for -1, among integers."""
        bound = self._bound(self._point, sign) if self._is_whole else None
        if bound is None:
            return None
        inwards = (numeral(bound - sign * step) for step in count())
        return next(value for value in inwards if self._holds({self._point: value}) is not False)

    def _box(self, point: Term) -> Term | None:
        if point.op is Op.PAIR:
            first, second = map(self._box, point.args)
            return first and second and make(Op.CROSS, first, second)
        high = self._bound(point, 1)
        low = None if high is None else self._bound(point, -1)
        return None if low is None or high is None else make(Op.RANGE, numeral(low), numeral(high))

    def _within(self, box: Term) -> Term:
        (member,) = free_variables(self._point)[:1]
        member = make(Op.VAR, data=member.data, sort=self._point.sort)
        condition = substitute(self._condition, dict(_places(self._point, member)))
        return make(Op.SET_OF, member, make(Op.AND, make(Op.IN, member, box), condition))

    def _bound(self, coordinate: Term, sign: int) -> int | None:
        def beyond(limit: int) -> dict[Term, Term] | None:
            return self._some(make(Op.GT if sign > 0 else Op.LT, coordinate, numeral(limit)))

        if far := beyond(sign * _FAR):
            return None if self._holds(far) or coordinate is not self._point else self._bound_by_trial(sign)
        if (first := self._some()) is None:
            return None
        reached, step = int(first[coordinate].data), 1
        while step:
            if further := beyond(reached + sign * (step - 1)):
                reached, step = int(further[coordinate].data), 2 * step
            else:
                step //= 2
        return reached

    def _bound_by_trial(self, sign: int) -> int | None:
        """For a condition that the solver does not understand, such as `2^n < 100`. A long gap looks like the end."""
        if all(self._holds({self._point: numeral(n)}) is None for n in range(5, 9)):
            return None
        last = None
        for n in range(-_NEAR, _FURTHEST_TRIED):
            if self._holds({self._point: numeral(sign * n)}):
                last = n
            elif n >= max(_NEAR, 2 * (last or 0)):
                return None if last is None else sign * last
        return None

    def _listed(self) -> Term | None:
        found: list[Term] = []
        for _ in range(_MOST_LISTED):
            if (values := self._some()) is None:
                found.sort(key=lambda member: [part.data for part in subterms(member) if not part.args])
                return as_a_set(found)
            if self._holds(values) is False:
                return None
            found.append(substitute(self._point, values))
            self._require(_Supposed(make(Op.NOT, equal(self._point, found[-1]))))
        return None

    def _some(self, condition: Term | None = None) -> dict[Term, Term] | None:
        """The coordinates of a point that the solver takes for a member, and that meets the condition."""
        ground, supposed = self._ground, _Supposed(condition or truth(True))
        ground.cite(supposed)
        model = ground.solver.solve([ground.literals[supposed]])
        if not isinstance(model, Model):
            return None
        return {coordinate: numeral(ground.value(model, coordinate, {})) for coordinate in self._coordinates}

    def _holds(self, values: dict[Term, Term]) -> bool | None:
        """None if evaluation cannot tell."""
        try:
            return bool(self._world.value(substitute(self._condition, values)))
        except (GaveUp, Undefined):
            self._budget.check(0)
            return None

    def _require(self, fact: "Witness | _Supposed") -> None:
        self._ground.cite(fact)
        self._ground.solver.require(self._ground.literals[fact])


@dataclass(frozen=True)
class _Supposed:
    formula: Term

    def write(self, writer: Writer) -> list[Fact]:
        raise TypeError("a question to the solver is no line of a proof")


def as_a_set(members: list[Term]) -> Term:
    return reduce(lambda a, b: make(Op.UNION, a, b), [make(Op.LISTED, member) for member in members])


def _is_integers(term: Term) -> bool:
    return term.op is Op.NUMBERS and term.data in "NZ"


def _places(point: Term, whole: Term) -> Iterator[tuple[Term, Term]]:
    """Each coordinate of the point, with that component of the whole."""
    if point.op is Op.VAR:
        yield point, whole
    for part, op in zip(point.args, (Op.FIRST, Op.SECOND), strict=False):
        yield from _places(part, make(op, whole))


def _spelled_out(formula: Term) -> Recursion[Term]:
    """With the definitions of the set operators in the place of membership."""
    formula = reduced(formula)
    if formula.op in CONNECTIVES:
        args = []
        for arg in formula.args:
            args.append((yield _spelled_out(arg)))
        return with_args(formula, args)
    if formula.op is Op.IN and (nearer := unfolding(formula)):
        formula = yield _spelled_out(nearer)
    return formula
