"""How many bits each term of a sequence holds for someone who knows no rule.

A rule earns nothing by predicting what a rough look predicts too: that the terms are small, that they rise by 1 or 2,
or that they grow smoothly. So the terms are coded in several such ways, and the shorter codes count. This is the
principle of minimum description length (after Rissanen).
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from prover.base.budget import Budget
from prover.discovery.guessing.series import Number, differences

_REPEAT_BITS = 2.0  # for each term of a pattern that never varies
_EXTRAPOLATED_BITS = 5000  # longer numbers take too long to divide


def surprises(terms: Sequence[Number], budget: Budget) -> list[float]:
    """
    >>> round(sum(surprises([1, 3, 4, 6, 8, 9, 11, 12, 14, 16], Budget())))
    10
    >>> sum(surprises([137, 582, 867, 821, 782, 64, 261, 120, 507, 779], Budget())) > 100
    True
    """
    above = _of_integers([term.numerator for term in terms], budget)
    if all(term.denominator == 1 for term in terms):
        return above
    below = _of_integers([term.denominator for term in terms], budget)
    return [first + second for first, second in zip(above, below, strict=True)]


def _of_integers(terms: list[int], budget: Budget) -> list[float]:
    streams = list(_errors_of_rough_predictions(terms, budget))
    # A prediction that stops erring is a rule itself, and no measure of chance.
    settled = min(10, max(3, len(terms) // 4), len(terms) // 2)
    erring = [stream for stream in streams if len(set(stream[settled:])) > 1]
    lengths = _mixed([_code_lengths(stream, budget) for stream in erring]) if erring else [0.0] * len(terms)
    if len(erring) < len(streams):
        return [max(length, _REPEAT_BITS) for length in lengths]
    if _is_balanced(terms, budget) or _is_balanced(differences(terms), budget):
        # Such terms trace a straight line, and there are only some n^3 ways to do that (Mignosi).
        return [min(sum(lengths), 3 * math.log2(len(terms))) / len(terms)] * len(terms)
    return lengths


def _mixed(codes: list[list[float]]) -> list[float]:
    """The code that trusts each of these by how well it has done so far."""
    totals = [0.0]
    for so_far in zip(*map(accumulate, codes), strict=True):
        least = min(so_far)
        totals.append(least - math.log2(sum(2 ** (least - total) for total in so_far) / len(codes)))
    return differences(totals)


def _errors_of_rough_predictions(terms: list[int], budget: Budget) -> Iterator[list[int]]:
    row = terms
    for _ in range(4):
        yield row
        budget.check(len(terms) / 20)
        row = differences([0, *row])
    yield differences([0, 0, *terms], 2)
    if max(map(abs, terms)).bit_length() > _EXTRAPOLATED_BITS:
        return
    steady, bending = [], []  # the ratio of terms stays as it is, or changes as it last did
    for term, last, second, third in zip(terms, [0, *terms], [0, 0, *terms], [0, 0, 0, *terms], strict=False):
        budget.check()
        steady.append(term - (last**2 // second if second else last))
        bending.append(term - last**3 * third // second**3 if second and third else steady[-1])
    yield steady
    yield bending


def _code_lengths(numbers: list[int], budget: Budget) -> list[float]:
    """A number is cheap if it has often been seen. A new one pays for its digits, and for a change in their count."""
    unit = math.gcd(*numbers[1:]) if max(map(abs, numbers)).bit_length() <= _EXTRAPOLATED_BITS else 1
    sign = int(min(numbers) < 0 < max(numbers))
    seen: Counter[int] = Counter()
    lengths, last_digits = [], 1
    for place, number in enumerate(numbers):
        budget.check(0.2)
        digits = (number // (unit or 1)).bit_length()
        as_new = 1 + 2 * math.log2(1 + abs(digits - last_digits)) + (digits - 1 + sign if digits else 0)
        novelty = max(1, len(seen))  # the more kinds there have been, the likelier is another
        weight = math.log2(seen[number] + novelty * 2**-as_new) if number in seen else math.log2(novelty) - as_new
        lengths.append(math.log2(place + novelty) - weight)
        seen[number] += 1
        last_digits = digits
    return lengths


def _is_balanced(numbers: list[int], budget: Budget) -> bool:
    """Whether there are two values, and windows of one width never differ by more than one in their counts."""
    if len(set(numbers)) != 2:
        return False
    counts = [0, *accumulate(number == numbers[0] for number in numbers)]
    for width in range(2, len(numbers)):
        budget.check(len(numbers) / 100)
        windows = differences(counts, width)
        if max(windows) - min(windows) > 1:
            return False
    return True
