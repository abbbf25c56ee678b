"""Proves that a counterexample would lie within bounds, and goes through the points there."""

import math
from collections.abc import Iterator

from prover.algebra.normal_forms import solved_for
from prover.base.errors import GaveUp
from prover.kernel.definedness import all_of, provided
from prover.methods.bench import Bench, is_for_a_leaf
from prover.methods.calculation.relaxation import Relaxation
from prover.methods.general_facts import statement_of
from prover.methods.instances.theorems import known
from prover.methods.instances.unknowns import is_word
from prover.methods.numbers import small_values
from prover.methods.turns import to_the_end
from prover.methods.writing import Fact
from prover.terms.nodes import Op, Term, equal, for_all, make, negated, numeral
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, free_variables, opened, subterms

METHOD = "bounds and a search"

_MOST_POINTS = 60_000


def search(bench: Bench, goal: Term) -> Fact | None:
    """None if no such bounds are in sight."""
    hypotheses = [fact for fact in bench.facts if _is_about_numbers(fact.formula) and free_in(fact.formula)]
    if not _is_about_numbers(goal):
        return None
    _add_sizes_of_words(bench, [goal, *(fact.formula for fact in hypotheses)])
    denial = [negated(goal)] if is_for_a_leaf(goal) else []
    relaxation = Relaxation([*bench.premises, *denial], bench.writer.budget)
    names = free_variables(goal, *(fact.formula for fact in hypotheses))
    if not names or (box := _box(relaxation, names)) is None:
        return None
    claim = for_all(names, provided(all_of([*box, *(fact.formula for fact in hypotheses)]), goal))
    statement = statement_of(claim, bench.recurrences)
    if not small_values.is_finite(statement, bench.writer.budget):
        return None
    inside = bench.conclude(provided(all_of(denial), all_of(box)))
    if to_the_end(small_values.exhaust(statement, bench.writer.budget)).verdict != "proved":
        raise GaveUp("a point within the bounds is a counterexample")
    general = bench.writer.proved(statement, {"rule": "finite"})
    instance = bench.writer.instance(general.formula, *opened(general.formula)[0])
    return bench.writer.logic(goal, inside, general, instance, *hypotheses, reason="search")


def _is_about_numbers(formula: Term) -> bool:
    """Whether numbers for its names settle it."""
    has_no_end = any(part.op in (Op.FORALL, Op.EXISTS, Op.LIMIT) for part in subterms(formula))
    return not has_no_end and all(name.sort == NUMBER for name in free_in(formula))


def _add_sizes_of_words(bench: Bench, formulas: list[Term]) -> None:
    for term in subterms(*formulas):
        if is_word(term, "lcm") and free_in(term) <= frozenset().union(*map(free_in, formulas)):
            use = known("size_of_lcm").at(a=term.args[0], b=term.args[1])
            if bench.can(use.formula.args[0]):
                bench.apply(use)


def _box(relaxation: Relaxation, names: list[Term]) -> list[Term] | None:
    """The whole names have bounds, unless an equation gives them by the earlier ones; the others need one."""
    ranges = {name: _range(relaxation, name) for name in names if name in relaxation.domains}
    box, fixed, points = [], set[Term](), 1
    while pending := [name for name in names if name not in fixed]:
        if found := next(_given(relaxation, pending, fixed), None):
            box.append(equal(*found))
            fixed.add(found[0])
        elif bounded := {name: values for name in pending if (values := ranges.get(name)) is not None}:
            name = min(bounded, key=lambda name: len(bounded[name]))
            box += [make(Op.LE, numeral(bounded[name].start), name), make(Op.LE, name, numeral(bounded[name].stop - 1))]
            points *= len(bounded[name])
            fixed.add(name)
        else:
            return None
    return box if points <= _MOST_POINTS else None


def _given(relaxation: Relaxation, names: list[Term], fixed: set[Term]) -> Iterator[tuple[Term, Term]]:
    letters = relaxation.letters
    for name, x in ((name, x) for name in names for relation, x in relaxation.relations if relation == "="):
        if (found := solved_for(x, letters.atom(name))) and found[1].free <= set(map(letters.atom, fixed)):
            if all(not base.args for base in found[1].atoms):
                yield name, letters.term(found[1])


def _range(relaxation: Relaxation, name: Term) -> range | None:
    high = _furthest(relaxation, name, 1)
    low = None if high is None else _furthest(relaxation, name, -1)
    return None if low is None or high is None else range(-low, high + 1)


def _furthest(relaxation: Relaxation, name: Term, sign: int) -> int | None:
    """The greatest whole number that this multiple of the name reaches."""
    x = relaxation.letters.normal(name) * sign
    first = relaxation.values([name])
    if first is None or relaxation.values([], (">=", x - math.floor(first[0] * sign) - _MOST_POINTS)) is not None:
        return None
    reached, step = math.floor(first[0] * sign), 1
    while step:
        if further := relaxation.values([name], (">=", x - reached - step)):
            reached, step = max(reached + step, math.floor(further[0] * sign)), 2 * step
        else:
            step //= 2
    return reached
