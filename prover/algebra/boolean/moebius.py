"""Between truth tables and polynomials over GF(2), both packed into integers.

The fast Möbius transform (Carlet, Boolean Functions for Cryptography and Coding Theory, chapter 2) takes n passes over
2^n bits, and is its own inverse. Bit m of the result is the coefficient of the monomial with mask m.
"""

from functools import cache

from prover.kernel.leaves.logic.tables import BLOCK_INPUTS, patterns

DENSE_VARIABLES = 26


def transform(column: int, count: int) -> int:
    """
    >>> bin(transform(0b1110, 2))  # p | q is p + q + p*q
    '0b1110'
    >>> bin(transform(0b0001, 2))  # ~p & ~q is 1 + p + q + p*q
    '0b1111'
    """
    if count > BLOCK_INPUTS:
        half = 1 << (count - 1)
        high = column >> half
        low = column ^ high << half
        return transform(low, count - 1) | transform(low ^ high, count - 1) << half
    for position, pattern in enumerate(patterns(count)):
        column ^= column << (1 << position) & pattern
    return column


def set_bits(packed: int) -> list[int]:
    """
    >>> set_bits(0b10110)
    [1, 2, 4]
    """
    digits, found = bin(packed)[:1:-1], [-1]
    while (position := digits.find("1", found[-1] + 1)) >= 0:
        found.append(position)
    return found[1:]


@cache
def rows_of_weight(count: int, weight: int) -> int:
    """The column that is true where exactly `weight` of `count` inputs are."""
    if count == 0 or not 0 <= weight <= count:
        return int(weight == 0)
    return rows_of_weight(count - 1, weight) | rows_of_weight(count - 1, weight - 1) << (1 << (count - 1))
