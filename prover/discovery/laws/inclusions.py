"""Finds the strict inclusions between smallest terms, and keeps those that do not follow from earlier ones.

Every inclusion follows from `p & q -> p` once terms may grow without bound. So "follows" is meant in one step,
among smallest terms: as an instance, by transitivity, by monotony, or by taking a union or an intersection apart.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from prover.base.budget import Budget
from prover.discovery.laws.equations import Equation, Theory
from prover.discovery.laws.law_terms import Tree, in_order, letters_of

# For each operand, whether the operator keeps (1) or reverses (-1) inclusions there.
_MONOTONY = {
    "not": (-1,),
    "and": (1, 1),
    "or": (1, 1),
    "difference": (1, -1),
    "implies": (-1, 1),
    "nand": (-1, -1),
    "nor": (-1, -1),
}


def inclusions(theory: Theory, budget: Budget) -> Iterator[Equation]:
    """Those with at most as many operators on both sides together as the theory has on one."""
    costing = defaultdict(list)
    for table, cost in theory.cost.items():
        if table not in (0, theory.everywhere):
            costing[cost].append(table)
    kept: list[Equation] = []
    above: defaultdict[int, set[int]] = defaultdict(set)
    for total in range(1, theory.size + 1):
        pairs = []
        for cost in range(total + 1):
            for low in costing[cost]:
                budget.check()
                pairs += [(low, high) for high in costing[total - cost] if low != high and not low & ~high]
        # Narrow gaps first: the wide ones then follow by transitivity.
        for low, high in sorted(pairs, key=lambda pair: (-_letters(theory, *pair), (pair[0] ^ pair[1]).bit_count())):
            budget.check()
            follows = any(high in above[middle] for middle in above[low]) or _splits(theory, low, high)
            if not follows and not any(_is_instance(theory, law, low, high) for law in kept):
                kept.append(in_order(theory.smallest[low], theory.smallest[high]))
                yield kept[-1]
            above[low].add(high)


def _letters(theory: Theory, *tables: int) -> int:
    return len({letter for table in tables for letter in letters_of(theory.smallest[table])})


def _splits(theory: Theory, low: int, high: int) -> bool:
    """Whether the inclusion follows from inclusions between operands, which are smaller and so came earlier."""
    lows, highs = theory.spellings[low], theory.spellings[high]
    if any(node[0] == "or" for node in lows) or any(node[0] == "and" for node in highs):
        return True
    if theory.cost[low] + theory.cost[high] > 1 and (
        any(node[0] == "and" and not part & ~high for node in lows for part in node[1:])
        or any(node[0] == "or" and not low & ~part for node in highs for part in node[1:])
    ):
        return True
    return any(
        one[0] == other[0]
        and one[0] in _MONOTONY
        and not any(
            a & ~b if way > 0 else b & ~a for way, a, b in zip(_MONOTONY[one[0]], one[1:], other[1:], strict=True)
        )
        for one, other in product(lows, highs)
    )


def _is_instance(theory: Theory, law: Equation, low: int, high: int) -> bool:
    return any(True for bound in _matches(theory, law[0], low, {}) for _ in _matches(theory, law[1], high, bound))


def _matches(theory: Theory, pattern: Tree, table: int, bound: dict[str, int]) -> Iterator[dict[str, int]]:
    if isinstance(pattern, str):
        if bound.get(pattern, table) == table:
            yield {**bound, pattern: table}
        return
    for node in theory.spellings[table]:
        if node[0] == pattern[0]:
            found = [bound]
            for part, operand in zip(pattern[1:], node[1:], strict=True):
                found = [more for partial in found for more in _matches(theory, part, operand, partial)]
            yield from found
