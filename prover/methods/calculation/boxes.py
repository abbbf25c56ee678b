"""Proves that a counterexample would lie within bounds, and goes through the points there."""

import math
from collections.abc import Iterator
from fractions import Fraction

from prover.algebra.normal_forms import coefficients, primitive, solved_for
from prover.algebra.univariate import near_roots
from prover.base.budget import current_budget
from prover.base.errors import GaveUp
from prover.kernel.definedness import all_of, provided
from prover.kernel.evaluate import lies_in
from prover.kernel.leaves.numbers.functions import substitute
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.bench import Bench
from prover.methods.calculation.relaxation import Relaxation
from prover.methods.general_facts import statement_of
from prover.methods.instances.theorems import known
from prover.methods.instances.unknowns import is_word
from prover.methods.leaf_steps import is_for_a_leaf
from prover.methods.numbers import small_values
from prover.methods.turns import to_the_end
from prover.methods.writing import Fact
from prover.terms.nodes import Op, Term, equal, for_all, joined, make, negated, numeral
from prover.terms.sorts import NUMBER
from prover.terms.walk import conjuncts, free_in, free_variables, opened, subterms

METHOD = "bounds and a search"

_MOST_POINTS, _MOST_SOLUTIONS, _FURTHEST_TRIED = 60_000, 80, 10_000


def search(bench: Bench, goal: Term) -> Fact | None:
    """None if no such bounds are in sight."""
    hypotheses = [fact for fact in bench.facts if _is_about_numbers(fact.formula) and free_in(fact.formula)]
    if not _is_about_numbers(goal):
        return None
    _add_sizes_of_words(bench, [goal, *(fact.formula for fact in hypotheses)])
    denial = [negated(goal)] if is_for_a_leaf(goal) else []
    relaxation = Relaxation([*bench.premises, *denial], bench.writer.budget)
    names = free_variables(goal, *(fact.formula for fact in hypotheses))
    if not names:
        return None
    if box := _box(relaxation, names):
        cases = [all_of(box)]
        facts = [bench.conclude(provided(all_of(denial), cases[0]))]
    elif points := _solutions(relaxation, names) if _has_words(bench) else {}:
        cases, facts = [], [bench.conclude(joined(Op.OR, list(points)))]
        for first, seconds in points.items():
            cases += [make(Op.AND, first, second) for second in seconds]
            facts.append(bench.conclude(provided(first, joined(Op.OR, seconds))))
    else:
        return None
    bench.remark("bounds", facts[0])
    for case in cases:
        claim = for_all(names, provided(all_of([*conjuncts(case), *(fact.formula for fact in hypotheses)]), goal))
        statement = statement_of(claim, bench.recurrences)
        if to_the_end(small_values.exhaust(statement, bench.writer.budget)).verdict != "proved":
            raise GaveUp("a point within the bounds is a counterexample")
        facts.append(general := bench.writer.proved(statement, {"rule": "finite"}))
        facts.append(bench.writer.instance(general.formula, *opened(general.formula)[0]))
    return bench.writer.logic(goal, *facts, *hypotheses)


def _has_words(bench: Bench) -> bool:
    return any(part.op is Op.WORD for fact in bench.facts for part in subterms(fact.formula))


def _solutions(relaxation: Relaxation, names: list[Term]) -> dict[Term, list[Term]]:
    """The values of one whole name at which an equation gives the other whole values, if those seem to be few."""
    atoms = list(map(relaxation.letters.atom, names))
    equations = [x for relation, x in relaxation.relations if relation == "=" and set(x.atoms) == set(atoms)]
    if len(names) != 2 or not all(name in relaxation.domains for name in names) or not equations:
        return {}
    reach = min(2 + int(sum(abs(Fraction(c)) for c in primitive(equations[0])[1].terms.values())), _FURTHEST_TRIED)
    points: dict[Term, list[Term]] = {}
    for a in range(0 if relaxation.domains[names[0]] == "N" else -reach, reach + 1):
        x = substitute(equations[0], {atoms[0]: Poly.of(a)})
        for b in near_roots(coefficients(x), current_budget()) if x.atoms else ():
            if not substitute(x, {atoms[1]: Poly.of(b)}) and lies_in(b, relaxation.domains[names[1]]):
                points.setdefault(equal(names[0], numeral(a)), []).append(equal(names[1], numeral(b)))
        if len(points) > _MOST_SOLUTIONS:
            return {}
    return points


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


def _box(relaxation: Relaxation, names: list[Term]) -> list[Term]:
    """The whole names have bounds, unless an equation gives them by the earlier ones; the others need one."""
    ranges = {name: _range(relaxation, name) for name in names if name in relaxation.domains}
    box, fixed, points = list[Term](), set[Term](), 1
    for premise in relaxation.premises:  # the leaf `finite` goes through the divisors of a constant
        if premise.op is Op.DIVIDES and premise.args[0] in ranges and not free_in(premise.args[1]) and not box:
            box, fixed = [premise], {premise.args[0]}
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
            return []
    return box if points <= _MOST_POINTS else []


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
