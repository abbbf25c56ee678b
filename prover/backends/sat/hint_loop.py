"""Backward checking of a clausal proof, with the clauses already known to be needed tried first (Heule, Hunt and
Wetzler, Trimming while checking clausal proofs, 2013).

It is written in the part of Python that Numba compiles, as `games.native` is. A literal is twice its variable, plus 1
if it is negated. Clause c watches its first two literals, through the nodes 2c and 2c + 1. Each literal has two rings
of nodes: one for the clauses that are needed, and one for the others.
"""

from typing import Any, NamedTuple

# The places of the state. Clauses are numbered from 1, so 0 is no clause.
EVENTS, GIVEN, FOUND, TRAIL, IS_STARTED, IS_SETTLED, CONFLICT, STEPS, STATE = range(9)
_REVIVED = 2


class Work(NamedTuple):
    state: Any
    literals: Any  # of all clauses, end to end
    starts: Any
    events: Any  # a clause that is learned, or minus one that is forgotten; the last is the empty clause
    units: Any  # the clauses with fewer than two literals
    active: Any
    needed: Any
    following: Any  # by node; the heads of the rings come after those of the clauses
    preceding: Any
    blocker: Any  # another literal of the node's clause
    true: Any
    reason: Any  # by true literal
    seen: Any  # by false literal: the last lemma whose hints have reached it
    trail: Any
    stack: Any
    found: Any  # for each lemma its number, how many hints it has, and those


def find_hints(work: Work, most: int) -> int:
    """Undoes events for about so many steps. Returns how many it took, or -1 if a lemma does not follow."""
    state = work.state
    state[FOUND] = state[STEPS] = 0
    if not state[IS_STARTED]:
        state[IS_STARTED] = work.needed[len(work.needed) - 1] = 1
        for clause in range(1, len(work.active)):
            if work.active[clause]:
                _attach(work, clause)
    while state[EVENTS] and state[STEPS] < most and state[FOUND] + len(work.true) + 2 < len(work.found):
        state[EVENTS] -= 1
        state[STEPS] += 1
        event = int(work.events[state[EVENTS]])
        if event < 0:
            if not work.active[-event]:
                _attach(work, -event)
            continue
        _detach(work, event)
        if work.needed[event] and not _justify(work, event):
            return -1
    return int(state[STEPS])


def _justify(work: Work, lemma: int) -> bool:
    """A solver may go on using a clause that its log says it has forgotten, so those get a second try."""
    first = work.state[GIVEN] + 1
    for has_revived in range(2):
        if _add_hints(work, lemma):
            for clause in range(first, lemma if has_revived else 0):
                if work.active[clause] == _REVIVED and not work.needed[clause]:
                    _detach(work, clause)
            return True
        work.state[STEPS] += lemma
        for clause in range(first, lemma):
            if not work.active[clause]:
                _attach(work, clause)
                work.active[clause] = _REVIVED
    return False


def _add_hints(work: Work, lemma: int) -> bool:
    state, true = work.state, work.true
    if not state[IS_SETTLED]:
        state[IS_SETTLED], state[CONFLICT] = 1, _settle(work)
    settled, conflict = state[TRAIL], state[CONFLICT]
    for at in range(work.starts[lemma], work.starts[lemma + 1]):
        literal = work.literals[at]
        work.seen[literal] = lemma
        if true[literal]:
            conflict = conflict or work.reason[literal]
        elif not true[literal ^ 1]:
            _assign(work, literal ^ 1, 0)
    conflict = conflict or _propagate(work, settled)
    if conflict:
        _explain(work, conflict, lemma)
    _undo(work, settled)
    return bool(conflict)


def _explain(work: Work, conflict: int, lemma: int) -> None:
    """Lists the reasons for the conflict, each after its own. The stack holds clauses, each with a place in it."""
    stack, starts, found = work.stack, work.starts, work.found
    start = work.state[FOUND]
    end, top = start + 2, 2
    stack[0], stack[1] = conflict, starts[conflict]
    while top:
        clause, at = stack[top - 2], stack[top - 1]
        if at == starts[clause + 1]:
            found[end] = clause
            end, top = end + 1, top - 2
            continue
        stack[top - 1], literal = at + 1, work.literals[at]
        if work.seen[literal] != lemma and not work.true[literal]:
            work.seen[literal], reason = lemma, work.reason[literal ^ 1]
            stack[top], stack[top + 1] = reason, starts[reason]
            top += 2
    found[start], found[start + 1], work.state[FOUND] = lemma, end - start - 2, end
    for at in range(start + 2, end):
        clause = found[at]
        if not work.needed[clause]:
            work.needed[clause] = 1
            for node in range(2 * clause, 2 * clause + _count_watches(work, clause)):
                _unlink(work, node)
                _link(work, node)


def _settle(work: Work) -> int:
    """Assigns all that the units force. Returns a clause that became false, or 0."""
    work.state[STEPS] += len(work.units)
    for clause in work.units:
        if work.active[clause]:
            first = work.starts[clause]
            if first == work.starts[clause + 1] or work.true[work.literals[first] ^ 1]:
                return int(clause)
            if not work.true[work.literals[first]]:
                _assign(work, work.literals[first], clause)
    return _propagate(work, 0)


def _propagate(work: Work, start: int) -> int:
    """From this place of the trail on. Returns a clause that became false, or 0."""
    state, literals, starts, true, blocker = work.state, work.literals, work.starts, work.true, work.blocker
    following, among_needed, among_others = work.following, start, start
    steps = conflict = 0
    while among_others < state[TRAIL] and not conflict:
        is_needed = among_needed < state[TRAIL]
        false = work.trail[among_needed if is_needed else among_others] ^ 1
        among_needed, among_others = among_needed + is_needed, among_others + (not is_needed)
        head = len(blocker) + 2 * false + is_needed
        later = following[head]
        while later != head and not conflict:
            node, later, steps = later, following[later], steps + 1
            if true[blocker[node]]:
                continue
            clause = node >> 1
            first = starts[clause]
            other = blocker[node] = literals[first + (~node & 1)]
            if true[other]:
                continue
            for at in range(first + 2, starts[clause + 1]):
                if not true[literals[at] ^ 1]:
                    literals[first + (node & 1)], literals[at] = literals[at], false
                    _unlink(work, node)
                    _link(work, node)
                    break
            else:
                if true[other ^ 1]:
                    conflict = clause
                else:
                    _assign(work, other, clause)
    state[STEPS] += steps
    return conflict


def _attach(work: Work, clause: int) -> None:
    """The first two literals become ones that are not false, as far as there are any."""
    literals, first = work.literals, work.starts[clause]
    work.active[clause], open_end = 1, first
    for at in range(first, work.starts[clause + 1]):
        if not work.true[literals[at] ^ 1]:
            literals[open_end], literals[at] = literals[at], literals[open_end]
            open_end += 1
    if open_end == first or (open_end == first + 1 and not work.true[literals[first]]):
        _unsettle(work)
    for slot in range(_count_watches(work, clause)):
        work.blocker[2 * clause + slot] = literals[first + 1 - slot]
        _link(work, 2 * clause + slot)


def _detach(work: Work, clause: int) -> None:
    work.active[clause] = 0
    for node in range(2 * clause, 2 * clause + _count_watches(work, clause)):
        _unlink(work, node)
    for at in range(work.starts[clause], work.starts[clause + 1]):
        if work.true[work.literals[at]] and work.reason[work.literals[at]] == clause:
            _unsettle(work)
    if work.state[CONFLICT] == clause:
        _unsettle(work)


def _count_watches(work: Work, clause: int) -> int:
    return 2 if work.starts[clause + 1] - work.starts[clause] > 1 else 0


def _link(work: Work, node: int) -> None:
    clause = node >> 1
    head = len(work.blocker) + 2 * work.literals[work.starts[clause] + (node & 1)] + work.needed[clause]
    last = work.preceding[head]
    work.following[last], work.following[node] = node, head
    work.preceding[head], work.preceding[node] = node, last


def _unlink(work: Work, node: int) -> None:
    before, after = work.preceding[node], work.following[node]
    work.following[before], work.preceding[after] = after, before


def _assign(work: Work, literal: int, reason: int) -> None:
    work.true[literal], work.reason[literal], work.trail[work.state[TRAIL]] = 1, reason, literal
    work.state[TRAIL] += 1


def _unsettle(work: Work) -> None:
    _undo(work, 0)
    work.state[IS_SETTLED] = work.state[CONFLICT] = 0


def _undo(work: Work, length: int) -> None:
    for at in range(length, work.state[TRAIL]):
        work.true[work.trail[at]] = 0
    work.state[TRAIL] = length
