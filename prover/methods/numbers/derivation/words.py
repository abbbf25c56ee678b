"""A user's recursions in several arguments, such as Stirling's numbers, whose calls lie at fixed distances.

Some facts are proved of each before the goal: where it has a value, where it is 0, and its constant edges.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import permutations, product
from typing import NamedTuple

from prover.algebra.normal_forms import atoms_in, solved_for, varying
from prover.kernel.leaves.numbers.formulas import (
    FALSE,
    TRUE,
    ForAll,
    Formula,
    Literal,
    at_least,
    both,
    for_all,
    literal,
    of_kind,
    operands,
    replaced,
)
from prover.kernel.leaves.numbers.functions import Label, substitute, variable
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Poly, atom, total
from prover.kernel.leaves.numbers.translation import has_value
from prover.methods.numbers.derivation.margins import is_mostly_natural
from prover.methods.numbers.derivation.proof import Proof, Stuck
from prover.methods.numbers.derivation.refutation import by_bounds
from prover.methods.numbers.derivation.values import TooLarge
from prover.terms.nodes import Op
from prover.terms.walk import subterms

_MOST_BRANCHINGS = 5
_LARGEST_CONSTANT = 40


class Clause(NamedTuple):
    """Under the conditions, and if the inner calls have values, a call has this value."""

    branches: list[Poly]
    conditions: Formula
    calls: list[Atom]
    value: Poly


def clauses_of(p: Proof, call: Atom) -> list[Clause]:
    if call not in p.search.clauses:
        branchings = sum(term.op is Op.CASES for term in subterms(call.data.word.body))
        if branchings > _MOST_BRANCHINGS:
            raise Stuck
        found: dict[Formula, Clause] = {}
        for branches in product((0, 1), repeat=branchings):
            value, defined = p.goal.translation.unfolding(call, map(bool, branches))
            needs = {part: _call_in(part) for part in operands("and", defined)}
            conditions = both(*(part for part, inner in needs.items() if inner is None))
            if conditions != FALSE:
                clause = Clause([*map(Poly.of, branches)], conditions, [*filter(None, needs.values())], value)
                found.setdefault(defined, clause)
        p.search.clauses[call] = list(found.values())
    return p.search.clauses[call]


def _call_in(formula: Formula) -> Atom | None:
    """If the formula says that a call has a value."""
    for base in formula.poly.atoms if isinstance(formula, Literal) else ():
        if base.op is Op.HAS_VALUE and formula == has_value(base.data, *base.args):
            return atom(Op.WORD, *base.args, data=base.data).as_atom()
    return None


def add_facts(p: Proof) -> None:
    """It is stuck unless each word has values all over a simple domain."""
    for label in reversed(p.goal.translation.words):
        call = _general_call(p, label)
        counting = [x for x in call.args if x.whole]
        triangles = [at_least(a, b) for a, b in permutations(counting, 2)]
        if not any(_establish(p, call, guard, has_value(label, *call.args)) for guard in (TRUE, *triangles)):
            raise Stuck
        for a, b in permutations(counting, 2):
            _establish(p, call, at_least(a, b + 1), literal("=", Poly.of(call)))
        if len(counting) == 2 and any(base.op is Op.SUM for base in atoms_in(p.goal.claim)):
            _add_edges(p, call, *counting)


def _add_edges(p: Proof, call: Atom, row: Poly, column: Poly) -> None:
    """A sum may run along the first columns or the diagonal, where a rule that goes row by row says little."""
    for place in (row + 1, ZERO), (row + 1, ONE), (row, row):
        edge = substitute(Poly.of(call), {row.as_atom(): place[0], column.as_atom(): place[1]})
        with suppress(TooLarge, Stuck):
            value = p.search.values.of(edge, dict.fromkeys(edge.free, 1))
            claim = literal("=", edge - value)
            if p.search.values.plausible(p.goal.without(*p.goal.facts).showing(claim)):
                names = [x for x in call.args if x != column]
                p.have(for_all(names, TRUE, claim), by=lambda q: q.attempt(q.search.solve, 0.3), heading="of a word")


def is_of_words(fact: Formula) -> bool:
    """Is it one of those that `add_facts` proves?"""
    return isinstance(fact, ForAll) and fact.variables[0].data[0].startswith("~word")


def _general_call(p: Proof, label: Label) -> Atom:
    """An argument that no call changes may be any number, and the others are natural."""
    names = [f"~word{place}" for place in range(len(label.word.parameters))]
    call = atom(Op.WORD, *(variable(name, "N") for name in names), data=label).as_atom()
    gaps = _gaps(p, call)
    if not gaps or any(gap.atoms for row in gaps for gap in row):
        raise Stuck
    kinds = ["N" if any(column) else "R" for column in zip(*gaps, strict=True)]
    return atom(Op.WORD, *map(variable, names, kinds), data=label).as_atom()


def _gaps(p: Proof, call: Atom) -> list[list[Poly]]:
    """How far below it each of its own calls lies."""
    inner = [other for clause in clauses_of(p, call) for other in clause.calls if other.data == call.data]
    return [[a - b for a, b in zip(call.args, other.args, strict=True)] for other in inner]


def level(p: Proof, call: Atom) -> Poly:
    """What gets smaller in each call: one argument, or else the sum of them."""
    columns = list(zip(*_gaps(p, _general_call(p, call.data)), strict=True))
    falling = [x for x, column in zip(call.args, columns, strict=True) if all(gap.constant > 0 for gap in column)]
    return falling[0] if falling else total(x for x, column in zip(call.args, columns, strict=True) if any(column))


def _establish(p: Proof, call: Atom, guard: Formula, claim: Formula) -> bool:
    def by_induction(q: Proof) -> None:
        names = [variable(f"~now{place}", x.as_atom().data[1]) for place, x in enumerate(call.args)]
        q.apply("induct", level(q, call), *names)
        current = atom(Op.WORD, *names, data=call.data).as_atom()
        hypothesis = q.latest_general_fact
        for clause in clauses_of(q, current):
            q.apply("cases", clause.conditions, by=partial(by_clause, current=current, clause=clause, by=hypothesis))
        by_bounds(q)

    def by_clause(q: Proof, current: Atom, clause: Clause, by: ForAll) -> None:
        for inner in (inner for inner in clause.calls if inner.data == call.data):
            q.apply("instance", by, *inner.args, by=by_bounds)
        _apply(q, current, clause)
        for inner in clause.calls:
            if literal("=", Poly.of(inner)) in q.goal.facts:
                q.rewrite(inner, ZERO)
        by_bounds(q)

    if not p.search.values.plausible(p.goal.without(*p.goal.facts).given(guard).showing(claim)):
        return False
    return p.succeeds(lambda _: p.have(for_all(call.args, guard, claim), by=by_induction, heading="of a word"))


def _facts_about(p: Proof, call: Atom, op: Op) -> Iterator[tuple[ForAll, dict[Atom, Poly]]]:
    """Those on its having a value, or on the value, with what their variables must be to speak of this call."""
    for fact in p.general_facts:
        if is_of_words(fact):
            (pattern,) = (base for base in atoms_in(fact.body) if base.op in (Op.WORD, Op.HAS_VALUE))
            if (pattern.op, pattern.data) == (op, call.data):
                pairs = zip(pattern.args, call.args, strict=True)
                values = {own.atoms[0]: x - own.constant for own, x in pairs if own.atoms}
                if [substitute(own, values) for own in pattern.args] == list(call.args):
                    yield fact, {name: values[name] for name in fact.variables}


def _add_that_it_has_a_value(p: Proof, call: Atom) -> None:
    for fact, values in _facts_about(p, call, Op.HAS_VALUE):
        p.apply("instance", fact, *values.values(), by=by_bounds)


def _put_in_its_value(p: Proof, call: Atom) -> bool:
    for fact, values in _facts_about(p, call, Op.WORD):
        if p.can(both(*(of_kind(*pair) for pair in values.items()), replaced(fact.guard, values))):
            known = replaced(fact.body, values)
            if isinstance(known, Literal) and (found := solved_for(known.poly, call)):
                p.apply("instance", fact, *values.values())
                p.rewrite(call, found[1])
                return True
    return False


def prove_it_has_a_value(p: Proof) -> None:
    if call := _call_in(p.goal.claim):
        _add_that_it_has_a_value(p, call)


def _apply(p: Proof, call: Atom, clause: Clause) -> None:
    def is_defined(q: Proof) -> None:
        for inner in clause.calls:
            if has_value(inner.data, *inner.args) not in q.goal.facts:
                _add_that_it_has_a_value(q, inner)
        q.have(clause.conditions, by=by_bounds)

    p.apply("unfold", Poly.of(call), *clause.branches, by=is_defined)


def usual_clause(p: Proof, call: Atom) -> tuple[Clause, list[Poly]] | None:
    """The one that holds away from the edges, and the bounds that say how far away."""
    for clause in clauses_of(p, call):
        bounds = [_bound_for(part) for part in operands("and", clause.conditions)]
        if None not in bounds:
            return clause, [*filter(None, bounds), *(x for inner in clause.calls for x in counting_arguments(p, inner))]
    return None


def _bound_for(condition: Formula) -> Poly | None:
    for part in operands("or", condition):
        if isinstance(part, Literal) and part.relation != "=":
            x = -part.poly if part.relation == "!=" and is_mostly_natural(-part.poly) else part.poly
            if not is_mostly_natural(-x):
                return x if part.relation == ">=" else x - 1
    return None


def counting_arguments(p: Proof, call: Atom) -> Iterator[Poly]:
    return (x for x, general in zip(call.args, _general_call(p, call.data).args, strict=True) if general.whole)


def is_above_its_kin(p: Proof, call: Atom, atoms: Sequence[Atom]) -> bool:
    kin = [other for other in atoms if other.op is Op.WORD and other.data == call.data]
    kin = [other for other in kin if [*map(varying, other.args)] == [*map(varying, call.args)]]
    return any((level(p, call) - level(p, other)).constant > 0 for other in kin)


def unfold_one(p: Proof, atoms: list[Atom]) -> bool:
    """Unfold a call at constants, or at the edge of the recursion, or above another that is about."""
    calls = [base for base in atoms if base.op is Op.WORD]
    for call in sorted(calls, key=lambda call: -level(p, call).constant):
        if _put_in_its_value(p, call):
            return True
        height = level(p, call)
        goes_down = is_above_its_kin(p, call, calls) or (not height.atoms and height.constant <= _LARGEST_CONSTANT)
        for clause in clauses_of(p, call):
            ends = not any(base.op is Op.WORD for base in clause.value.atoms)
            if (goes_down or ends) and _holds(p, clause):
                p.rewrite(call, clause.value, by=partial(_apply, call=call, clause=clause))
                return True
        if goes_down and (usual := usual_clause(p, call)):
            p.needs(both(*map(at_least, usual[1])))
    return False


def _holds(p: Proof, clause: Clause) -> bool:
    natural = [at_least(x) for inner in clause.calls for x in counting_arguments(p, inner)]
    return p.can(both(clause.conditions, *natural))
