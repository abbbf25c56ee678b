"""Finds the parity constraints among clauses, and eliminates over GF(2)."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain

from prover.algebra.boolean.elimination import packed, solved
from prover.algebra.boolean.moebius import set_bits
from prover.base.budget import Budget
from prover.base.errors import NotApplicable
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.constraints import exactly, odd
from prover.methods.logic.structure.formula import Clause, Formula

Equation = tuple[int | str, list[int]]  # how many of the literals are true, or "odd"

_MOST_EQUATIONS = 30_000  # the memory grows with the square


def by_variables(clauses: Sequence[Clause], budget: Budget) -> dict[frozenset[int], list[Clause]]:
    groups = defaultdict(list)
    for clause in budget.paced(clauses):
        groups[frozenset(map(abs, clause))].append(clause)
    return groups


def odd_sums(groups: dict[frozenset[int], list[Clause]], budget: Budget) -> Iterator[list[Clause]]:
    """The clauses of each parity constraint. An odd number of the literals of any one of them are true."""
    for variables, clauses in budget.paced(groups.items()):
        if 1 < len(variables) <= len(clauses).bit_length():
            for negations in (0, 1):
                alike = [clause for clause in clauses if sum(literal < 0 for literal in clause) % 2 == negations]
                if len(alike) == 1 << len(variables) - 1:
                    yield alike


def search(formula: Formula, counts: Sequence[Equation], budget: Budget) -> set[int] | Evidence:
    """`counts` are exact ones that hold. Where the clauses say nothing but parities, this decides them."""
    sums = list(odd_sums(by_variables(formula.simplified, budget), budget))
    is_all = sum(map(len, sums)) == len(formula.simplified)
    equations: list[Equation] = [*(("odd", sorted(clauses[0])) for clauses in sums), *counts]
    if not is_all or len(equations) > _MOST_EQUATIONS:
        equations, is_all = _tangled(equations, budget), False
    if len(equations) > _MOST_EQUATIONS or not (equations or is_all):
        raise NotApplicable("no parity constraints clash")
    variables = [0, *dict.fromkeys(abs(literal) for _, literals in equations for literal in literals)]
    bit = {variable: place for place, variable in enumerate(variables)}
    rows = (packed([bit[abs(x)] for x in literals]) | _constant(count, literals) for count, literals in equations)
    contradiction, point = solved(rows, len(variables), budget)
    if contradiction is not None:
        used = [equations[at] for at in contradiction]
        needed = chain.from_iterable(odd(row) if isinstance(n, str) else exactly(n, row) for n, row in used)
        return {"rule": "parity", "lemmas": formula.lemmas(needed), "equations": list(map(list, used))}
    if not is_all:
        raise NotApplicable("no parity constraints clash")
    return formula.with_units({variables[place] for place in set_bits(point)})


def _constant(count: int | str, literals: Sequence[int]) -> int:
    """What the variables add up to, modulo 2."""
    return ((1 if isinstance(count, str) else count) + sum(literal < 0 for literal in literals)) % 2


def _tangled(equations: Sequence[Equation], budget: Budget) -> list[Equation]:
    """An equation with a variable that no other has is no part of a contradiction. Gates all go this way."""
    rows = [frozenset(map(abs, literals)) for _, literals in equations]
    gone = {at for _, at in peeled(rows, rows, budget)}
    return [equation for at, equation in enumerate(equations) if at not in gone]


def peeled(
    rows: Sequence[Iterable[int]], handles: Sequence[Container[int]], budget: Budget
) -> Iterator[tuple[int, int]]:
    """Takes rows of variables away, each by a handle that no other row still has. Yields it, and the row's place."""
    places: defaultdict[int, set[int]] = defaultdict(set)
    for at, row in enumerate(budget.paced(rows)):
        for variable in row:
            places[variable].add(at)
    pending = list(places)
    for variable in budget.paced(pending):
        if len(places[variable]) == 1 and variable in handles[at := min(places[variable])]:
            yield variable, at
            for other in rows[at]:
                places[other].remove(at)
                pending.append(other)
