"""Finds the counting constraints among clauses, and a sum of them that cannot hold.

At most k of some literals are true if each k + 1 of them have a clause against them. For k = 1, such a clause may be
a chain of implications, as in the sequential, ladder, commander, product and binary encodings. Both ways to find them
follow Biere, Le Berre, Lonca and Manthey, Detecting cardinality constraints in CNF, 2014.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from prover.backends import worker
from prover.base.budget import Budget
from prover.base.errors import NotApplicable
from prover.kernel.clauses import holds
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.constraints import at_least, shortfall
from prover.methods.logic.structure.formula import Clause, Formula
from prover.methods.logic.structure.parity import Equation

_WIDEST = 8  # of the clauses that spell out a count
_PRECISIONS = (1, 12, 2520, 2**24, 2**48)  # the heaviest weight, as it is tried in turn


class Bound(NamedTuple):
    least: int  # so many of the literals are true
    literals: Clause


def bounds_of(clauses: Sequence[Clause], budget: Budget) -> list[Bound]:
    """Together they say the same as the clauses. Each is grown greedily from a clause that none covers yet."""
    completions: defaultdict[tuple[int, ...], set[int]] = defaultdict(set)  # what makes a clause of these literals
    for clause in clauses:
        if 1 < len(clause) <= _WIDEST:
            budget.check(len(clause) / 10)
            row = tuple(sorted(clause))
            for at, literal in enumerate(row):
                completions[row[:at] + row[at + 1 :]].add(literal)
    bounds, covered = [], set[Clause]()
    for clause in clauses:
        if clause not in covered:
            literals = _grown(clause, completions, budget) if 1 < len(clause) <= _WIDEST else clause
            bounds.append(Bound(len(literals) - len(clause) + 1, literals))
            if len(literals) > len(clause):
                covered.update(budget.paced(map(frozenset, combinations(literals, len(clause)))))
    return bounds


def _grown(clause: Clause, completions: dict[tuple[int, ...], set[int]], budget: Budget) -> Clause:
    members = sorted(clause)
    candidates = set.intersection(
        *sorted((completions[part] for part in combinations(members, len(clause) - 1)), key=len)
    )
    budget.check(0.2 + len(candidates) ** 2 / 300)

    def beside(part: Sequence[int], newcomer: int) -> set[int]:
        return completions.get(tuple(sorted((*part, newcomer))), set())

    for newcomer in sorted(candidates, key=lambda other: (-len(candidates & beside(members[2:], other)), other)):
        if newcomer in candidates:
            for part in combinations(members, len(clause) - 2):
                budget.check(0.2)
                candidates &= beside(part, newcomer)
            members.append(newcomer)
    return frozenset(members)


def exclusions(formula: Formula, budget: Budget) -> Iterator[Clause]:
    """The pairs of literals of wide clauses that cannot both be true, by a chain of clauses with two literals."""
    wide = {literal for clause in formula.simplified if len(clause) > 2 for literal in clause}
    implied: defaultdict[int, list[tuple[int, Clause]]] = defaultdict(list)
    for clause in budget.paced(formula.simplified):
        if len(clause) == 2:
            first, second = clause
            implied[-first].append((second, clause))
            implied[-second].append((first, clause))
    for start in sorted(wide):
        reached = dict(implied[start])
        for literal in (queue := list(reached)):
            budget.check(0.3 + len(implied[literal]) / 100)
            for further, link in implied[literal]:
                if further not in reached and abs(further) != abs(start):
                    reached[further] = formula.derive(frozenset((-start, further)), (reached[literal], link))
                    queue.append(further)
        yield from (clause for literal, clause in reached.items() if -literal in wide)


def exact_counts(bounds: Sequence[Bound]) -> list[Equation]:
    """Where a lower bound meets an upper one."""
    known = set(bounds)
    return [
        (least, sorted(literals))
        for least, literals in bounds
        if len(literals) > 2
        and min(literals, key=abs) > 0  # of the two, one is enough
        and (len(literals) - least, frozenset(-literal for literal in literals)) in known
    ]


def may_clash(bounds: Sequence[Bound]) -> bool:
    """Otherwise the value 1/2 for every variable meets them all."""
    return any(2 * least > len(literals) for least, literals in bounds)


def search(formula: Formula, bounds: Sequence[Bound], budget: Budget) -> set[int] | Evidence:
    """Where the bounds can hold, the corner that is found may be a model. For pigeons it always is."""
    rows = [(least, sorted(literals)) for least, literals in bounds]
    rounded, weights = worker.call("prover.backends.linear_programs:relaxed", rows, budget=budget)
    true = set(rounded)
    if all(holds(clause, true) for clause in budget.paced(formula.simplified)):
        return formula.with_units(true)
    for heaviest in _PRECISIONS if weights else ():
        scale = heaviest / max(weights)
        used = [(whole, *row) for weight, row in zip(weights, rows, strict=True) if (whole := round(weight * scale))]
        if shortfall(used) > 0:
            needed = chain.from_iterable(at_least(least, literals) for _, least, literals in used)
            return {"rule": "counting", "lemmas": formula.lemmas(needed), "inequalities": list(map(list, used))}
    raise NotApplicable("no counting constraints clash")
