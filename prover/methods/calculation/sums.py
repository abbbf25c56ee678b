"""Estimates of sums of any numbers: term by term, by the triangle inequality, by Cauchy-Schwarz and by AM-GM."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations_with_replacement, permutations
from random import Random

from prover.algebra.normal_terms import written
from prover.base.errors import GaveUp
from prover.kernel.leaves.numbers.functions import root
from prover.methods.bench import Bench
from prover.methods.calculation.equations import Equation, calls_in
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.shapes import closed, replaced
from prover.methods.instances.theorems import Use, known
from prover.methods.instances.unknowns import Domains, is_beyond_leaves, is_nonlinear
from prover.methods.numbers.derivation.systems.exponentials import cancelled
from prover.methods.plain_values import plain_value
from prover.methods.writing import Fact
from prover.terms.nodes import Op, Term, equal, make, numeral, truth
from prover.terms.sorts import NUMBER
from prover.terms.walk import conjuncts, free_in, substitute, subterms

_ORDERS = (Op.LT, Op.LE, Op.GT, Op.GE)
_METHODS = {"cauchy_schwarz": "the Cauchy-Schwarz inequality", "am_gm": "the AM-GM inequality"}
_SAMPLES, _MOST_TRIED, _LONGEST_SUM = 40, 12, 5000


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
            bench.leaves.hidden.add(term)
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
    for f, g in combinations_with_replacement([*sums, numeral(1)], 2):
        means = [h for h in [*sums, *_constant_mean(f, g)] if h is not f and h is not g]
        yield from (use("cauchy_schwarz", f=f, g=g, h=h) for h in means)
    yield from (use("triangle", f=f, g=g) for f, g in permutations(sums, 2))
    for f, g in permutations([*sums, *_bounds(bench)], 2):
        if f in sums or g in sums:
            yield from (use(name, f=f, g=g) for name in ("termwise_strictly", "termwise"))


def _constant_mean(f: Term, g: Term) -> list[Term]:
    """The root of their product, if that is a positive number."""
    square = cancelled(Letters(Domains({})).normal(make(Op.MUL, f, g)))
    return [written(root(square))] if not square.atoms and square.constant > 0 else []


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


def add_monotony(bench: Bench, goal: Term) -> list[str]:
    """A sum up to a name that is said to equal a number: the sums one term shorter and longer lie on each side."""
    for premise in bench.premises:
        total, target = premise.args if premise.op is Op.EQ else (premise, premise)
        if _runs_up_to_a_name(total) and target.op is Op.NUMERAL:
            with suppress(GaveUp):
                _add_neighbours(bench, total, target.data)
                return ["the growth of a sum"]
            bench.writer.budget.check(0)
    return []


def _runs_up_to_a_name(total: Term) -> bool:
    return total.op is Op.SUM and type(total.args[1].data) is int and free_in(total) == {total.args[2]}


def _add_neighbours(bench: Bench, total: Term, target: int | Fraction) -> None:
    index, low, name, body = total.args
    first, so_far, sums = int(low.data), Fraction(0), dict[int, Fraction]()
    while so_far <= target:
        value = plain_value(substitute(body, {index: numeral(first + len(sums))}), bench.writer.budget)
        if value is None or value.data < 0 or len(sums) > _LONGEST_SUM:
            raise GaveUp("the sum does not plainly grow")
        sums[first + len(sums)] = so_far = so_far + value.data
    before = [end for end in sums if sums[end] < target][-1:]
    for end, ends in [(max(sums), (numeral(max(sums)), name)), *((end, (name, numeral(end))) for end in before)]:
        use = known("longer_sum").at(a=low, b=ends[0], c=ends[1], f=make(Op.LAMBDA, index, body))
        bench.leaves.hidden.update([total, *use.formula.args[1].args[1].args])
        bench.apply(use)
        own = use.formula.args[1].args[1].args[ends[0] is name]
        bench.add(bench.computed(equal(own, numeral(sums[end]))), is_premise=False)
        bench.add(bench.show(equal(own, numeral(sums[end]))))
