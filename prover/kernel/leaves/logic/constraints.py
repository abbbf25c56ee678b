"""The rules "parity" and "counting": constraints that the clauses spell out add up to a contradiction.

Resolution needs exponentially many steps for such sums (Haken, 1985; Urquhart, 1987).
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.kernel.clauses import Clause, with_lemmas
from prover.kernel.evidence import Evidence


class Known:
    """Clauses that hold, to be looked up in any order of their literals."""

    def __init__(self, clauses: Sequence[Clause], evidence: Evidence, budget: Budget) -> None:
        self.clauses = set(map(frozenset, budget.paced(with_lemmas(clauses, evidence["lemmas"], budget))))
        self._budget = budget

    def require(self, clauses: Iterable[Clause]) -> None:
        for clause in self._budget.paced(clauses):
            if frozenset(clause) not in self.clauses:
                raise Rejected("clauses: a constraint or a gate needs a clause that is not there")


def at_least(count: int, literals: Sequence[int]) -> Iterator[Clause]:
    """The clauses which say that so many of the literals are true.

    >>> list(at_least(2, [1, 2, -3]))
    [(1, 2), (1, -3), (2, -3)]
    """
    if type(count) is not int:  # a float would make the sums of the rules inexact
        raise Rejected("clauses: a count must be an integer")
    return combinations(literals, len(literals) - max(count, 0) + 1)


def exactly(count: int, literals: Sequence[int]) -> Iterator[Clause]:
    yield from at_least(count, literals)
    yield from at_least(len(literals) - count, [-literal for literal in literals])


def odd(literals: Sequence[int]) -> Iterator[Clause]:
    """The clauses which say that an odd number of the literals are true. Each rules out one even choice.

    >>> list(odd([1, 2]))
    [[1, 2], [-1, -2]]
    """
    for signs in product((1, -1), repeat=len(literals)):
        if signs.count(-1) % 2 == 0:
            yield [sign * literal for sign, literal in zip(signs, literals, strict=True)]


def check_parity(clauses: Sequence[Clause], evidence: Evidence, budget: Budget) -> None:
    """Each equation says that its literals add up to 1, or to an exact count, modulo 2."""
    known = Known(clauses, evidence, budget)
    variables, total = Counter[int](), 0
    for count, literals in evidence["equations"]:
        known.require(odd(literals) if count == "odd" else exactly(count, literals))
        variables.update(map(abs, literals))
        total += (1 if count == "odd" else count) + sum(literal < 0 for literal in literals)
    if total % 2 == 0 or any(times % 2 for times in variables.values()):
        raise Rejected("parity: the sum of the equations is not 0 = 1")


def check_counting(clauses: Sequence[Clause], evidence: Evidence, budget: Budget) -> None:
    """Each inequality has a weight, and says that at least a count of its literals are true."""
    known = Known(clauses, evidence, budget)
    for weight, count, literals in evidence["inequalities"]:
        if type(weight) is not int or weight < 0:
            raise Rejected("counting: a weight must be a natural number")
        known.require(at_least(count, literals))
    if shortfall(evidence["inequalities"]) <= 0:
        raise Rejected("counting: the sum of the inequalities can hold")


def shortfall(inequalities: Iterable[tuple[int, int, Sequence[int]]]) -> int:
    """By how much their weighted sum fails, at the best values of the variables. A negated variable is 1 - x."""
    coefficients, bound = Counter[int](), 0
    for weight, count, literals in inequalities:
        bound += weight * (count - sum(literal < 0 for literal in literals))
        for literal in literals:
            coefficients[abs(literal)] += -weight if literal < 0 else weight
    return bound - sum(coefficient for coefficient in coefficients.values() if coefficient > 0)
