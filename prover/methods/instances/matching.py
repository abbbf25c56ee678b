"""Finds values for the variables of a general fact, at which a part of it becomes a given term."""

from collections.abc import Collection

from prover.algebra.linear_forms import solved
from prover.terms.nodes import BINDERS, Op, Term, make
from prover.terms.sorts import NUMBER, OPEN_SORTS, Sort
from prover.terms.walk import free_in, substitute


class Match:
    """Values for some of the `variables`, and the sorts that stand for the open ones."""

    def __init__(self, variables: Collection[Term]) -> None:
        self.variables = variables
        self.values: dict[Term, Term] = {}
        self.sorts: dict[Sort, Sort] = {}

    def extended(self, pattern: Term, term: Term, solving: bool = False) -> "Match | None":
        """With `solving`, a linear pattern such as `n + 1` fits any number."""
        match = Match(self.variables)
        match.values, match.sorts = dict(self.values), dict(self.sorts)
        pending: list[tuple[Term, Term, dict[Term, Term]]] = [(pattern, term, {})]  # with the bound variables, paired
        while pending:
            part, target, bound = pending.pop()
            if not match._fits(part.sort, target.sort):
                return None
            if part in bound:
                fits = bound[part] is target
            elif part in self.variables:
                fits = match._assign(part, target, bound)
            elif part.op is Op.APPLY and part.args[0] in self.variables and part.args[1] in bound:
                index = bound[part.args[1]]
                fits = match._assign(part.args[0], make(Op.LAMBDA, index, target), bound)
            elif (part.op, part.data, len(part.args)) == (target.op, target.data, len(target.args)) and not (
                solving and match._is_linear(part)
            ):
                fits = part.op not in BINDERS or match._fits(part.args[0].sort, target.args[0].sort)
                pending += reversed(_pairs(part, target, bound))
            else:
                fits = solving and match._solve(part, target, bound)
            if not fits:
                return None
        return match

    def _assign(self, variable: Term, value: Term, bound: dict[Term, Term]) -> bool:
        if bound and not free_in(value).isdisjoint(bound.values()):
            return False
        return self.values.setdefault(variable, value) is value

    def _unknowns(self, part: Term) -> list[Term]:
        return [name for name in free_in(part) if name in self.variables and name not in self.values]

    def _is_linear(self, part: Term) -> bool:
        """Whether it is a sum of one open variable and numerals."""
        names = [arg for arg in part.args if arg.op is not Op.NUMERAL]
        return part.op is Op.ADD and len(names) == 1 and names == self._unknowns(part)

    def _solve(self, part: Term, target: Term, bound: dict[Term, Term]) -> bool:
        if part.sort != NUMBER or len(free_in(part)) != 1 or len(unknowns := self._unknowns(part)) != 1:
            return False
        value = solved(part, unknowns[0], target)
        return value is not None and self._assign(unknowns[0], value, bound)

    def _fits(self, pattern: Sort, sort: Sort) -> bool:
        if pattern in OPEN_SORTS:
            return self.sorts.setdefault(pattern, sort) == sort
        return pattern.kind == sort.kind and all(map(self._fits, pattern.parts, sort.parts))


def _pairs(part: Term, target: Term, bound: dict[Term, Term]) -> list[tuple[Term, Term, dict[Term, Term]]]:
    if part.op not in BINDERS:
        return [(one, other, bound) for one, other in zip(part.args, target.args, strict=True)]
    limits = [(one, other, bound) for one, other in zip(part.args[1:-1], target.args[1:-1], strict=True)]
    return [*limits, (part.args[-1], target.args[-1], bound | {part.args[0]: target.args[0]})]


def at(binder: Term, value: Term) -> Term:
    """The body of a binder at a value of its variable."""
    return substitute(binder.args[-1], {binder.args[0]: value})
