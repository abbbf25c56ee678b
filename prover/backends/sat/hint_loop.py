"""Backward checking of a clausal proof, with the clauses already known to be needed tried first (Heule, Hunt and
Wetzler, Trimming while checking clausal proofs, 2013).

A pass forwards puts on the trail all that holds without any assumption, until there is a conflict. The pass backwards
takes it off again, and finds the hints of each lemma that is needed. A literal of that trail gets a lemma of its own,
so that its reasons are listed only once.

It is written in the part of Python that Numba compiles, as `games.native` is. A literal is twice its variable, plus 1
if it is negated. Clause c watches its first two literals, through the nodes 2c and 2c + 1. Each literal has two rings
of nodes: one for the clauses that are needed, and one for the others.
"""

from typing import Any, NamedTuple

# The places of the state. Clauses are numbered from 1, so 0 is no clause.
PASSED, EVENTS, GIVEN, FOUND, TRAIL, CONFLICT, STEPS, STATE = range(8)
_REVIVED = 2


class Work(NamedTuple):
    state: Any
    literals: Any  # of all clauses, end to end
    starts: Any
    events: Any  # a clause that is given or learned, or minus one that is forgotten; the last is the empty clause
    active: Any
    before: Any  # by clause: how long the trail was when it came
    needed: Any  # by clause, and after the clauses by literal of the trail
    following: Any  # by node; the heads of the rings come after those of the clauses
    preceding: Any
    blocker: Any  # another literal of the node's clause
    true: Any
    reason: Any  # this and the next are by true literal
    position: Any
    seen: Any  # by false literal: the last lemma whose hints have reached it
    trail: Any
    stack: Any
    found: Any  # for each lemma its number, how many hints it has, and those


def find_hints(work: Work, most: int) -> int:
    """Goes on for about so many steps. Returns how many it took, or -1 if a lemma does not follow."""
    state = work.state
    state[FOUND] = state[STEPS] = 0
    while state[EVENTS] and state[STEPS] < most and state[FOUND] + len(work.true) + 2 < len(work.found):
        state[STEPS] += 1
        event = int(work.events[state[EVENTS] - 1])
        if state[PASSED] < state[EVENTS]:
            _pass_an_event(work)
        elif event > 0 and state[TRAIL] > work.before[event]:
            _take_off_a_literal(work)
        else:
            state[EVENTS] -= 1
            _detach(work, abs(event))
            if event < 0:
                _attach(work, -event)
            elif event > state[GIVEN] and work.needed[event] and not _justify(work, event):
                return -1
    return int(state[STEPS])


def _pass_an_event(work: Work) -> None:
    state, empty = work.state, len(work.active) - 1
    event, length = int(work.events[state[PASSED]]), state[TRAIL]
    state[PASSED] += 1
    if event == empty or state[CONFLICT]:
        state[EVENTS], work.events[state[PASSED] - 1] = state[PASSED], empty
        work.before[empty], work.needed[empty] = length, 1
    elif event > 0:
        work.before[event] = length
        state[CONFLICT] = _attach(work, event) or _propagate(work, length)
    else:
        for at in range(work.starts[-event], work.starts[1 - event]):
            if work.true[work.literals[at]] and work.reason[work.literals[at]] == -event:
                return
        _detach(work, -event)


def _take_off_a_literal(work: Work) -> None:
    length = work.state[TRAIL] - 1
    literal = work.trail[length]
    _undo(work, length)
    if work.needed[len(work.active) + literal]:
        work.seen[literal] = len(work.active) + literal
        _explain(work, work.reason[literal], len(work.active) + literal, length)


def _justify(work: Work, lemma: int) -> bool:
    """A solver may go on using a clause that its log says it has forgotten, so those get a second try."""
    settled, conflict = work.state[TRAIL], work.state[CONFLICT]
    work.state[CONFLICT], first = 0, work.state[GIVEN] + 1
    for attempt in range(2):
        for clause in range(first, lemma if attempt else first):
            if work.active[clause] != 1:
                _detach(work, clause)
                conflict = _attach(work, clause) or conflict
                work.active[clause] = _REVIVED
        conflict = _deny(work, lemma) or conflict or _propagate(work, settled)
        if conflict:
            _explain(work, conflict, lemma, settled)
        _undo(work, settled)
        for clause in range(first, lemma if attempt else first):
            if work.active[clause] == _REVIVED and not work.needed[clause]:
                _detach(work, clause)
        if conflict:
            return True
        work.state[STEPS] += lemma
    return False


def _deny(work: Work, lemma: int) -> int:
    """Returns the reason of a literal of the lemma that is true already, or 0."""
    for at in range(work.starts[lemma], work.starts[lemma + 1]):
        work.seen[work.literals[at]] = lemma
    for at in range(work.starts[lemma], work.starts[lemma + 1]):
        literal = work.literals[at]
        if work.true[literal]:
            return int(work.reason[literal])
        if not work.true[literal ^ 1]:
            _assign(work, literal ^ 1, 0)
    return 0


def _explain(work: Work, conflict: int, lemma: int, settled: int) -> None:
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
            if work.position[literal ^ 1] < settled:
                found[end] = len(work.active) + (literal ^ 1)
                end += 1
            else:
                stack[top], stack[top + 1] = reason, starts[reason]
                top += 2
    found[start], found[start + 1], work.state[FOUND] = lemma, end - start - 2, end
    for at in range(start + 2, end):
        hint = found[at]
        if not work.needed[hint]:
            work.needed[hint] = 1
            for node in range(2 * hint, 2 * hint + (_count_watches(work, hint) if hint < len(work.active) else 0)):
                _unlink(work, node)
                _link(work, node)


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


def _attach(work: Work, clause: int) -> int:
    """Watches literals that are not false, or else those that became so last. Returns the clause if it is false."""
    literals, first, end = work.literals, work.starts[clause], work.starts[clause + 1]
    work.active[clause] = 1
    for slot in range(first, min(first + 2, end)):
        for at in range(slot + 1, end):
            if work.true[literals[slot] ^ 1] and (
                not work.true[literals[at] ^ 1] or work.position[literals[at] ^ 1] > work.position[literals[slot] ^ 1]
            ):
                literals[slot], literals[at] = literals[at], literals[slot]
    for slot in range(_count_watches(work, clause)):
        work.blocker[2 * clause + slot] = literals[first + 1 - slot]
        _link(work, 2 * clause + slot)
    if first == end or work.true[literals[first] ^ 1]:
        return clause
    if not work.true[literals[first]] and (first + 1 == end or work.true[literals[first + 1] ^ 1]):
        _assign(work, literals[first], clause)
    return 0


def _detach(work: Work, clause: int) -> None:
    for node in range(2 * clause, 2 * clause + (_count_watches(work, clause) if work.active[clause] else 0)):
        _unlink(work, node)
    work.active[clause] = 0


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
    length = work.state[TRAIL]
    work.true[literal], work.reason[literal], work.position[literal] = 1, reason, length
    work.trail[length], work.state[TRAIL] = literal, length + 1


def _undo(work: Work, length: int) -> None:
    for at in range(length, work.state[TRAIL]):
        work.true[work.trail[at]] = 0
    work.state[TRAIL] = length
