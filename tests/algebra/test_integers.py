"""Linear systems, ideals and remainders of whole numbers, against brute force."""

from itertools import product
from random import Random

from prover.algebra.ideals import cofactors, least_constant
from prover.algebra.multivariate import value_of
from prover.algebra.normal_forms import primitive
from prover.algebra.omega import System
from prover.algebra.residues import obstruction
from prover.kernel.leaves.numbers.formulas import Literal, literal
from prover.kernel.leaves.numbers.functions import variable
from prover.kernel.leaves.numbers.polynomials import ONE, total
from tests.oracles import seeds

X, Y, Z = NAMES = [variable(name, "Z") for name in "xyz"]
BOX = range(-3, 4)
POINTS = [{name.as_atom(): value for name, value in zip(NAMES, row, strict=True)} for row in product(BOX, repeat=3)]


def combination(random, parts, size):
    return total(part * random.randint(-size, size) for part in parts)


def holds(fact, point):
    value = value_of(fact.poly, point)
    return value == 0 if fact.relation == "=" else value >= 0


def test_a_system_in_a_box_is_solved_exactly_when_a_point_meets_it():
    outcomes = set()
    for seed in seeds(60):
        random, system = Random(seed), System()
        facts = [literal(">=", name * sign + 3) for name in NAMES for sign in (1, -1)]
        for _ in range(3):
            x = combination(random, [*NAMES, ONE], 9)
            facts += [literal("=", x)] if random.random() < 0.2 else [literal(">=", x), literal(">=", -x + 3)]
        facts = [fact for fact in facts if isinstance(fact, Literal)]
        solution = system.solve([system.row(fact.relation, fact.poly) for fact in facts])
        outcomes.add(is_solved := isinstance(solution, dict))
        assert is_solved == any(all(holds(fact, point) for fact in facts) for point in POINTS), seed
        if is_solved:
            point = {monomial[0][0]: solution.get(unknown, 0) for monomial, unknown in system.unknowns.items()}
            assert point in POINTS and all(holds(fact, point) for fact in facts), seed
    assert outcomes == {True, False}


def test_a_combination_of_polynomials_is_recognised():
    for seed in seeds(15):
        random = Random(seed)
        generators = [combination(random, [X * Y, X, ONE], 3), combination(random, [Y, Z, ONE], 3)]
        target = total(combination(random, [X, Z, ONE], 2) * x for x in generators)
        factors = cofactors(target, generators)
        assert total(factor * x for factor, x in zip(factors, generators, strict=True)) == target
        assert all(factor.content.denominator == 1 for factor in factors)


def test_a_fraction_of_a_combination_is_none():
    assert cofactors(X * Y, [X * 2, Y * 4]) is None
    assert least_constant([X + 1, X * X + 1]) == 2
    assert least_constant([X, Y]) == 0


def test_a_polynomial_with_an_obstruction_has_no_root_under_that_modulus():
    obstructed = 0
    for seed in seeds(60):
        x = primitive(combination(Random(seed), [X * X, X * Y * 3, Y * Y * Y * 3, ONE], 6) + X * X * 7)[1]
        if found := obstruction(x):
            obstructed += 1
            for a, b in product(range(found[0]), repeat=2):
                assert value_of(x, {X.as_atom(): a, Y.as_atom(): b}) % found[0], seed
    assert obstructed > 5
