"""Says for which n a pattern is true, with as few bounds and residues as a greedy search finds.

In a pattern, None stands where it does not matter, since a hypothesis rules that n out.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from prover.base.budget import Budget
from prover.methods.numbers.patterns import Pattern
from prover.syntax import show
from prover.terms.nodes import Op, Term, equal, joined, make, negated, numeral, truth

Truths = Pattern[bool | None]

_MOST_HOLES = 6
_WIDEST_STEP = 60
_SHORTEST_PROGRESSION = 5  # fewer numbers read better as a list
_WORDS = {Op.AND: " and ", Op.OR: " or "}

ALWAYS, NEVER = truth(True), truth(False)


class _Piece(NamedTuple):
    """A part of a condition, with the numbers or the residues that it covers."""

    covered: frozenset[int]
    term: Term


def condition_of(truths: Truths, name: Term, budget: Budget, changes: Sequence[int] = ()) -> Term:
    """`changes` are further numbers, beyond a pattern that ends in a constant, at each of which the truth flips.

    >>> from prover.terms.nodes import var
    >>> condition_text(condition_of(Pattern((True, True, False), (True, False)), var("n"), Budget()))
    'n = 0 or n mod 2 = 1'
    """
    rule, meets = _residue_rule(truths.by_residue(), name, budget)
    predicted = [meets[n % truths.period] for n in range(truths.start)]
    failures = [n for n, is_predicted in enumerate(predicted) if is_predicted and truths.at(n) is False]
    stretches, candidates = list(_stretches(truths, name, budget)), []
    for count in range(min(len(failures), _MOST_HOLES) + 1):
        # The rule is stated from some point on, but for the last few numbers at which it fails.
        passed, holes = failures[: len(failures) - count], failures[len(failures) - count :]
        start = passed[-1] + 1 if passed else 0
        bounds = [make(Op.GE, name, numeral(start))] if start else []
        tail = _both(*bounds, rule, *(negated(equal(name, numeral(hole))) for hole in holes))
        missed = {n for n in range(truths.start) if truths.at(n) and (n < start or not predicted[n])}
        candidates.append(_either(*(piece.term for piece in _chosen(missed, stretches, budget)), tail))
    condition, holds = min(candidates, key=_size), meets[0]
    for change in changes:
        holds = not holds
        if holds:
            condition = _either(condition, make(Op.GE, name, numeral(change)))
        else:
            condition = _both(condition, make(Op.LE, name, numeral(change - 1)))
    return condition


def condition_text(condition: Term) -> str:
    if condition.op not in _WORDS:
        return show(condition)
    parts = (f"({condition_text(part)})" if part.op in _WORDS else show(part) for part in condition.args)
    return _WORDS[condition.op].join(parts)


def _residue_rule(cycle: list[bool | None], name: Term, budget: Budget) -> tuple[Term, list[bool]]:
    """The shorter of a list of the residues that are in and one of those that are out, and where it holds."""
    residues = range(len(cycle))
    inside, outside = ({r for r in residues if cycle[r] is wanted} for wanted in (True, False))
    if not inside or not outside:
        return truth(bool(inside)), [bool(inside)] * len(cycle)
    included = _chosen(inside, list(_classes(outside, len(cycle), name, budget)), budget)
    excluded = _chosen(outside, list(_classes(inside, len(cycle), name, budget)), budget)
    by_inclusion = _either(*(piece.term for piece in included))
    by_exclusion = _both(*(_opposite(piece.term) for piece in excluded))
    is_inclusion = 2 * _size(by_inclusion) <= 3 * _size(by_exclusion)  # a list of what is in is easier to read
    covered = frozenset[int]().union(*(piece.covered for piece in (included if is_inclusion else excluded)))
    return by_inclusion if is_inclusion else by_exclusion, [(r in covered) == is_inclusion for r in residues]


def _classes(avoided: set[int], period: int, name: Term, budget: Budget) -> Iterator[_Piece]:
    """Residues and runs of them, modulo each divisor of the period, that miss the avoided ones."""
    for modulus in (divisor for divisor in range(2, period + 1) if period % divisor == 0):
        budget.check(period)
        residue, taken = make(Op.MOD, name, numeral(modulus)), {r % modulus for r in avoided}
        free = [r for r in range(modulus) if r not in taken]
        choices = [([r], equal(residue, numeral(r))) for r in free]
        if len(taken) == 1 and modulus > 2:
            choices.append((free, negated(equal(residue, numeral(min(taken))))))
        for run in _runs(range(modulus), set(free)):
            bounds = _between(residue, run[0] or None, run[-1] if run[-1] < modulus - 1 else None)
            if len(run) > _size(bounds) + 1:
                choices.append((run, bounds))
        for members, term in choices:
            yield _Piece(frozenset(n for r in members for n in range(r, period, modulus)), term)


def _stretches(truths: Truths, name: Term, budget: Budget) -> Iterator[_Piece]:
    """Numbers, intervals and progressions in the lead-in, on which the pattern is nowhere false."""
    yield from (_Piece(frozenset([n]), equal(name, numeral(n))) for n in range(truths.start) if truths.at(n))
    allowed = {n for n in range(truths.start) if truths.at(n) is not False}
    for step in range(1, min(_WIDEST_STEP, truths.start) + 1):
        budget.check(truths.start / 10)
        for first in range(step):
            numbers = range(first, truths.start, step)
            for run in _runs(numbers, allowed):
                members = [n for n in run if truths.at(n)]
                if len(members) >= (2 if step == 1 else _SHORTEST_PROGRESSION):
                    later = range(run[-1], truths.start + step * (truths.period + 1), step)
                    is_endless = all(truths.at(n) is not False for n in later)
                    bounds = _between(
                        name, None if run[0] == first else members[0], None if is_endless else members[-1]
                    )
                    residue = equal(make(Op.MOD, name, numeral(step)), numeral(first)) if step > 1 else ALWAYS
                    yield _Piece(frozenset(members), _both(bounds, residue))


def _runs(numbers: range, allowed: set[int]) -> list[list[int]]:
    return [list(run) for is_allowed, run in groupby(numbers, allowed.__contains__) if is_allowed]


def _chosen(wanted: set[int], pieces: list[_Piece], budget: Budget) -> list[_Piece]:
    """First those that cover the most for their size. Of equals, the earlier piece is the plainer."""
    left, chosen = set(wanted), []
    for piece in sorted(pieces, key=lambda piece: -len(piece.covered & wanted) / max(1, _size(piece.term))):
        if len(piece.covered & left) >= max(1, _size(piece.term)):
            chosen.append(piece)
            left -= piece.covered
    for piece in list(chosen):
        budget.check(len(chosen) / 50)
        chosen.remove(piece)
        own = (piece.covered & wanted).difference(*(other.covered for other in chosen))
        if own:
            chosen.append(piece if len(own) > 1 else next(plainest for plainest in pieces if own <= plainest.covered))
    return sorted(chosen, key=lambda piece: min(piece.covered))


def _between(value: Term, low: int | None, high: int | None) -> Term:
    above = ALWAYS if low is None else make(Op.GE, value, numeral(low))
    return _both(above, ALWAYS if high is None else make(Op.LE, value, numeral(high)))


def _opposite(term: Term) -> Term:
    if term.op is Op.NOT:
        return term.args[0]
    if term.op is Op.AND:
        return _either(*map(_opposite, term.args))
    residue, bound = term.args
    if term.op is not Op.EQ:
        return _between(residue, bound.data + 1, None) if term.op is Op.LE else _between(residue, None, bound.data - 1)
    return equal(residue, numeral(1 - bound.data)) if residue.args[1].data == 2 else negated(term)


def _size(condition: Term) -> int:
    if condition.op in (Op.AND, Op.OR):
        return sum(map(_size, condition.args))
    return int(condition.op is not Op.TRUTH)


def _both(*parts: Term) -> Term:
    return NEVER if NEVER in parts else _flat(Op.AND, [part for part in parts if part is not ALWAYS])


def _either(*parts: Term) -> Term:
    return ALWAYS if ALWAYS in parts else _flat(Op.OR, [part for part in parts if part is not NEVER])


def _flat(op: Op, parts: list[Term]) -> Term:
    return joined(op, [inner for part in parts for inner in (part.args if part.op is op else (part,))])
