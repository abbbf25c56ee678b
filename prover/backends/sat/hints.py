"""Turns a solver's log of learned clauses into lemmas with hints, keeping only those that the refutation needs.

A short log goes through `hint_loop` as plain Python. A long one moves to compiled code as soon as that is ready. Both
take the very same steps.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from prover.backends.sat import hint_loop
from prover.backends.sat.hint_loop import Work
from prover.backends.sat.lrat import Line
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.base.lazy import lazily

Step = tuple[bool, Sequence[int]]  # whether a clause was learned or forgotten, and that clause

_compiler = lazily("games.native.compiler")

_STEPS_A_UNIT = 1000
_PLAIN_SLICE, _COMPILED_SLICE = 30_000, 2_000_000  # some 20 ms of steps
_PLAIN_STEPS = 700_000  # they take about as long as loading Numba
_STEPS_A_LEMMA = 150  # at the least, in a long proof
_SPARE_ROOM = 1 << 16


def with_hints(clauses: Sequence[Sequence[int]], variables: int, steps: Iterable[Step], budget: Budget) -> list[Line]:
    """The clauses are numbered from 1. The numbers of the lemmas lie above theirs, in no order.

    >>> lines = with_hints([[1, 2], [1, -2], [-1, 2], [-1, -2]], 2, [(True, [1]), (True, [1, 2])], Budget())
    >>> [(number, clause, list(hints)) for number, clause, hints in lines]
    [(5, [1], [1, 2]), (10, [1], [5]), (12, [2], [10, 3]), (7, [], [10, 12, 4])]
    """
    work = _prepared(clauses, variables, steps, budget)
    loop: Any = None
    views: Any = None
    lines: list[Line] = []
    taken = _PLAIN_STEPS if (len(work.active) - len(clauses)) * _STEPS_A_LEMMA > _PLAIN_STEPS else 0
    while work.state[hint_loop.EVENTS]:
        if not loop and taken >= _PLAIN_STEPS:
            views = views or Work(*map(_compiler.view, work))
            loop = _compiler.compiled(hint_loop.find_hints, (views, _COMPILED_SLICE))
        done = loop(views, _COMPILED_SLICE) if loop else hint_loop.find_hints(work, _PLAIN_SLICE)
        if done < 0:
            raise GaveUp("a learned clause does not follow by unit propagation")
        taken += done
        budget.check(done / _STEPS_A_UNIT)
        lines += _found(work)
    if views and not loop:
        _compiler.let_finish(hint_loop.find_hints)
    return lines[::-1]


def load_compiled_code() -> None:
    """For a caller with time to spare. Without it in the cache, this only starts the compiler."""
    specimen = Work(*map(_compiler.view, _prepared([[1]], 1, [], Budget())))
    _compiler.compiled(hint_loop.find_hints, (specimen, _COMPILED_SLICE))


def _prepared(clauses: Sequence[Sequence[int]], variables: int, steps: Iterable[Step], budget: Budget) -> Work:
    code = {sign * variable: 2 * variable + (sign < 0) for variable in range(1, variables + 1) for sign in (1, -1)}
    literals, starts, events = array("i"), array("i", [0, 0]), array("i")

    def add(clause: Iterable[int]) -> None:
        events.append(len(starts) - 1)
        literals.extend(map(code.__getitem__, clause))
        starts.append(len(literals))

    for clause in budget.paced(clauses):
        add(dict.fromkeys(clause))
    alive: dict[frozenset[int], list[int]] = {}
    for is_learned, clause in budget.paced(steps):
        key = frozenset(clause)
        if is_learned and key:
            add(key)
            alive.setdefault(key, []).append(events[-1])
        elif len(key) > 2 and key in alive:
            events.append(-alive[key].pop())
            if not alive[key]:
                del alive[key]
    add(())

    def zeros(size: int) -> "array[int]":
        return array("i", bytes(4 * size))

    count, codes, state = len(starts) - 1, 2 * variables + 2, zeros(hint_loop.STATE)
    state[hint_loop.EVENTS], state[hint_loop.GIVEN] = len(events), len(clauses)
    rings = array("i", range(2 * count + 2 * codes))
    return Work(
        state,
        literals,
        starts,
        events,
        active=zeros(count),
        before=zeros(count),
        needed=zeros(count + codes),
        following=rings,
        preceding=rings[:],
        blocker=zeros(2 * count),
        true=zeros(codes),
        reason=zeros(codes),
        position=zeros(codes),
        seen=zeros(codes),
        trail=zeros(codes),
        stack=zeros(2 * codes),
        found=zeros(codes + _SPARE_ROOM),
    )


def _found(work: Work) -> Iterator[Line]:
    at = 0
    while at < work.state[hint_loop.FOUND]:
        number, size = work.found[at : at + 2]
        codes: Sequence[int] = [number - len(work.active)]
        if number < len(work.active):
            codes = work.literals[work.starts[number] : work.starts[number + 1]]
        yield number, [-(code >> 1) if code & 1 else code >> 1 for code in codes], work.found[at + 2 : at + 2 + size]
        at += 2 + size
