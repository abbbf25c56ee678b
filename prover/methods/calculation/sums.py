"""Estimates of sums of any numbers: term by term, by the triangle inequality, by Cauchy-Schwarz and by AM-GM."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations_with_replacement, permutations, product
from random import Random

from prover.base.errors import GaveUp
from prover.methods.bench import Bench
from prover.methods.calculation.equations import Equation, calls_in
from prover.methods.instances.shapes import closed, replaced
from prover.methods.instances.theorems import Use, known
from prover.methods.instances.unknowns import is_beyond_leaves, is_nonlinear
from prover.methods.plain_values import plain_value
from prover.methods.writing import Fact
from prover.terms.nodes import Op, Term, make, numeral, truth
from prover.terms.sorts import NUMBER
from prover.terms.walk import conjuncts, free_in, substitute, subterms

_ORDERS = (Op.LT, Op.LE, Op.GT, Op.GE)
_METHODS = {"cauchy_schwarz": "the Cauchy-Schwarz inequality", "am_gm": "the AM-GM inequality"}
_SAMPLES, _MOST_TRIED = 40, 12


def add_estimates(bench: Bench, goal: Term) -> list[str]:
    terms = dict.fromkeys(term for formula in (goal, *bench.premises) for term in closed(formula))
    ranges = [term for term in terms if term.op in (Op.SUM, Op.PRODUCT) and len(term.args) == 4]
    if not any(map(is_beyond_leaves, ranges)) or not any(part.op in _ORDERS for part in subterms(goal)):
        return []
    names, likely = [], []
    is_linear = not any(map(is_nonlinear, subterms(goal, *bench.premises)))
    for low, high in dict.fromkeys(term.args[1:3] for term in ranges):
        own = [term for term in ranges if term.args[1:3] == (low, high)]
        likely += [use for use in _uses(bench, own, low, high) if _seems_to_apply(bench, use)]
    for use in [use for use in likely if not is_linear or use.theorem.name != "cauchy_schwarz"][:_MOST_TRIED]:
        with suppress(GaveUp):
            _add_constant_sums(bench, bench.apply(use).formula)
            names.append(use.theorem.name)
        bench.writer.budget.check(0)
    return [_METHODS.get(name, "estimates of the terms") for name in sorted(names, key=_METHODS.__contains__)]


def _add_constant_sums(bench: Bench, formula: Term) -> None:
    for term in closed(formula):
        if term.op is Op.SUM and term.args[0] not in free_in(term.args[3]):
            bench.hidden.add(term)
            bench.apply(known("constant_terms").at(a=term.args[1], b=term.args[2], c=term.args[3]))


def _uses(bench: Bench, ranges: list[Term], low: Term, high: Term) -> Iterator[Use]:
    index = bench.writer.new("i", NUMBER)

    def use(name: str, **bodies: Term) -> Use:
        return known(name).at(a=low, b=high, **{key: make(Op.LAMBDA, index, body) for key, body in bodies.items()})

    sums, products = (
        [substitute(term.args[3], {term.args[0]: index}) for term in ranges if term.op is op]
        for op in (Op.SUM, Op.PRODUCT)
    )
    yield from (use("am_gm", f=body) for body in products if body in sums)
    for h, (f, g) in product([*sums, numeral(1)], combinations_with_replacement([*sums, numeral(1)], 2)):
        if h is not f and h is not g:
            yield use("cauchy_schwarz", f=f, g=g, h=h)
    yield from (use("triangle", f=f, g=g) for f, g in permutations(sums, 2))
    for f, g in permutations([*sums, *_bounds(bench)], 2):
        if f in sums or g in sums:
            yield from (use(name, f=f, g=g) for name in ("termwise_strictly", "termwise"))


def _bounds(bench: Bench) -> list[Term]:
    """0, and what the general facts compare the values with."""
    found = [numeral(0)]
    for fact in map(Equation, bench.general_facts):
        sides = (side for part in conjuncts(fact.body) if part.op in _ORDERS for side in part.args)
        found += [side for side in sides if free_in(side).isdisjoint(fact.names)]
    return list(dict.fromkeys(found))


def _seems_to_apply(bench: Bench, use: Use) -> bool:
    """Whether its premise on the terms holds at some random values that the general facts allow."""
    general = Equation(Fact(conjuncts(use.formula.args[0])[-1], 0))
    (index,), chance = general.names, Random(0)
    facts = [
        each for each in map(Equation, bench.general_facts) if len(each.names) == 1 and each.names[0].sort == NUMBER
    ]
    allowed = [substitute(each.body, {each.names[0]: index}) for each in facts]
    calls = calls_in(general.body, *allowed)
    for _ in range(_SAMPLES):
        values = {call: numeral(Fraction(chance.randint(-6, 12), chance.choice((1, 1, 4, 12)))) for call in calls}
        values |= {name: numeral(chance.randint(1, 6)) for name in free_in(general.body) if name.sort == NUMBER}
        claim, *conditions = (
            plain_value(replaced(each, values), bench.writer.budget) for each in (general.body, *allowed)
        )
        if claim is truth(False) and truth(False) not in conditions:
            return False
    return True
