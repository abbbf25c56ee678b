"""The values worth trying for a quantifier."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product

from prover.algebra.normal_forms import divide, solved_for
from prover.algebra.normal_terms import written
from prover.kernel.leaves.numbers.functions import substitute
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.instances.shapes import closed
from prover.proofs.steps.arithmetic import COMPARISONS
from prover.proofs.steps.shapes import at_value, atom_of, operands, variable_of
from prover.proofs.steps.witnesses import ground_terms, matched_values
from prover.proofs.writing.desk import Desk
from prover.proofs.writing.draft import minus
from prover.proofs.writing.quotients import as_witnesses
from prover.proofs.writing.squares import as_a_fraction
from prover.terms.nodes import QUANTIFIERS, Op, Term, make, numeral, truth, unpaired
from prover.terms.sorts import NUMBER, PROPOSITION, Sort, pair_of
from prover.terms.walk import conjuncts, free_in, subterms

_SMALL = (numeral(0), numeral(1), numeral(2), make(Op.NEG, numeral(1)), numeral(3))
_MOST_THINGS, _MOST_COMPONENTS, _MOST_APPLICATIONS = 8, 5, 3
_ZERO = Poly.of(0)
_WHOLE = [0, *(sign * size for size in range(1, 100) for sign in (1, -1))]
_FRACTIONS = [Fraction(top, below) for below in (2, 3) for top in (1, -1, 5, -5)]
_TRIED: list[int | Fraction] = [*_WHOLE[:21], *_FRACTIONS, *_WHOLE[21:]]
_MOST_TRIALS = 900


def things(desk: Desk, sort: Sort, goal: Term) -> list[Term]:
    """The names of this sort, and what the facts and the goal make of them."""
    if sort == PROPOSITION:
        return [*(name for name in desk.things if name.sort == sort), truth(True), truth(False)]
    terms = list(dict.fromkeys(term for formula in (goal, *desk.facts) for term in closed(formula)))
    members = [term.args[0] for term in terms if term.op is Op.IN]
    inside = {term.args[0] for term in terms if term.op is Op.PROVIDED}
    applied = [term for term in terms if term.op in (Op.PROVIDED, Op.APPLY) and term not in inside]
    found = [each for each in (*desk.things, *members, *applied, *(terms if sort.is_set else ())) if each.sort == sort]
    if sort.kind == "pair":
        components = (things(desk, part, goal)[:_MOST_COMPONENTS] for part in sort.parts)
        return list(dict.fromkeys([*found, *(make(Op.PAIR, *pair) for pair in product(*components))]))
    shallow = (each for each in found if sum(part.op is Op.APPLY for part in subterms(each)) <= _MOST_APPLICATIONS)
    return list(dict.fromkeys(shallow))[:_MOST_THINGS]


def values_to_try(desk: Desk, quantified: Term, goal: Term) -> list[Term]:
    """For numbers: those that the facts suggest, the solutions of its relations, and a few small ones."""
    quantified, sort = atom_of(quantified), variable_of(quantified).sort
    if sort != NUMBER:
        return things(desk, sort, goal)
    targets = [term for term in ground_terms(goal, *desk.facts) if term.op not in COMPARISONS]
    matched = [value for value in matched_values(quantified, targets, solving=True) if value.sort == NUMBER]
    solved = _solutions(desk, quantified)
    found = dict.fromkeys([*matched, *solved, *things(desk, sort, goal), *_SMALL])
    return [value for value in found if all(name in desk.things or name.sort.is_map for name in free_in(value))]


def witnesses_for(desk: Desk, existence: Term) -> list[Term]:
    variable = variable_of(existence)
    values = values_to_try(desk, existence, existence)
    if variable.sort == NUMBER:
        values = [*as_witnesses(desk, existence), *_by_trial(desk, existence), *_tolerances(existence), *values]
    elif variable.sort == pair_of(NUMBER, NUMBER):
        values = [*_solved_pair(desk, existence), *values]
    elif variable.sort == PROPOSITION:
        values += [term for term in closed(atom_of(existence))[:-1] if term.sort == PROPOSITION]
    return list(dict.fromkeys(values))


def _solved_pair(desk: Desk, existence: Term) -> list[Term]:
    """By eliminating one component after the other from its linear equations. One that is left free is 0."""
    pair = desk.new(variable_of(existence).sort)
    equations = [part for part in operands(Op.AND, at_value(existence, pair)) if part.op is Op.EQ]
    sides = [each for equation in equations for each in zip(*map(unpaired, equation.args), strict=False)]
    forms = [desk.value_of(term) for term in (*pair.args, *(minus(*each) for each in sides if each[0].sort == NUMBER))]
    if any(form is None for form in forms):
        return []
    polys = [form for form in forms if form is not None]
    unknowns = [x.atoms[0] for x in polys[:2]]
    for place in range(2, len(polys)):
        solutions = [(atom, found[1]) for atom in unknowns if (found := solved_for(polys[place], atom))]
        if solutions:
            atom, value = min(solutions, key=lambda each: each[1].content.denominator)
            polys = [substitute(x, {atom: value}) for x in polys]
    values = (substitute(x, dict.fromkeys(unknowns, _ZERO)) for x in polys[:2])
    return [make(Op.PAIR, *map(_term, values))]


def _tolerances(existence: Term) -> list[Term]:
    """For a delta: the epsilon, divided by a factor that occurs."""
    bounds = [term for term in subterms(existence) if term.op in (Op.LT, Op.LE) and term.args[0].op is Op.ABS]
    epsilons = [bound.args[1] for bound in bounds if free_in(bound.args[1]) <= free_in(existence)]
    factors = [term.args[0] for term in subterms(*bounds) if term.op is Op.MUL and term.args[0].op is Op.NUMERAL]
    return [make(Op.DIV, epsilon, factor) for epsilon in epsilons for factor in factors]


def _by_trial(desk: Desk, existence: Term) -> list[Term]:
    """For a claim without free names: the first value of a small solution."""
    names, parts = list[Term](), [existence]
    while parts[-1].op is Op.EXISTS and parts[-1].args[0].sort == NUMBER:
        names.append(parts[-1].args[0])
        parts[-1:] = conjuncts(parts[-1].args[1])
    if free_in(existence) or not names or any(term.op in QUANTIFIERS for term in subterms(*parts)):
        return []
    axis = _TRIED[: int(_MOST_TRIALS ** (1 / len(names)))]
    for point in sorted(product(axis, repeat=len(names)), key=lambda each: max(map(axis.index, each))):
        if desk.are_all_true(parts, dict(zip(names, point, strict=True))):
            return [_term(Poly.of(point[0]))]
    return []


def _solutions(desk: Desk, quantified: Term) -> Iterator[Term]:
    """Of its relations; the points between their ends, and beside them."""
    variable, body = quantified.args
    name, ends = desk.value_of(variable), list[Poly]()
    for relation in (term for term in subterms(body) if term.op in COMPARISONS and term.args[0].sort == NUMBER):
        x = desk.difference(*relation.args)
        if x is None or name is None or name.atoms[0] not in x.free:
            continue
        if found := solved_for(x, name.atoms[0]):
            ends += [] if relation.op is Op.EQ else [found[1]]
            yield from [_term(found[1])] if relation.op in (Op.EQ, Op.LE, Op.GE) else ()
        else:
            yield from _turning_points(as_a_fraction(x)[0].powers_of(name.atoms[0]))
    yield from (make(Op.DIV, _term(low + high), numeral(2)) for low, high in combinations(ends, 2))
    yield from (_term(end + step) for end in ends for step in (1, -1))


def _turning_points(coefficients: dict[int, Poly]) -> Iterator[Term]:
    """The root of a linear polynomial; or the vertex of a quadratic one, and points that outgrow its last term."""
    constant, slope = coefficients.get(0, _ZERO), coefficients.get(1, _ZERO)
    if max(coefficients) == 1:
        quotient, rest = divide(-constant, slope)
        sign = 1 if slope.leading > 0 else -1
        yield make(Op.DIV, _term(-constant * sign), _term(slope * sign)) if rest else _term(quotient)
    elif max(coefficients) == 2 and not coefficients[2].atoms:
        yield _term(slope * Fraction(-1, 2 * Fraction(coefficients[2].constant)))
        yield from (_term(constant * sign + 1) for sign in (1, -1) if constant.atoms)


def _term(x: Poly) -> Term:
    return written(x, factor=False)
