"""A projection's term must keep the facts true, which plain fractions tell."""

import math
from fractions import Fraction
from random import Random

from prover.algebra.projection import implicant, tidied, value_at, witness
from prover.kernel.leaves.numbers import functions
from prover.kernel.leaves.numbers.formulas import both, literal
from prover.kernel.leaves.numbers.polynomials import Poly
from tests.oracles import seeds

HOLDS = {"=": lambda x: x == 0, "!=": lambda x: x != 0, ">=": lambda x: x >= 0, ">": lambda x: x > 0}


def number(seed, values, floor, size):
    """The same random expression, in polynomials or in fractions."""
    random = Random(seed)

    def of_depth(depth):
        x = sum((value * random.randint(-3, 3) for value in values[1:]), values[0] * random.randint(-3, 3))
        if depth and random.random() < 0.6:
            inner = of_depth(depth - 1) * Fraction(1, random.randint(1, 4))
            x += random.choice([floor, floor, size])(inner) * random.randint(-3, 3)
        return x + random.randint(-5, 5)

    return of_depth(2)


def test_a_witness_keeps_the_facts_true():
    for seed in seeds(60):
        random = Random(seed)
        names = [functions.variable(letter, random.choice("ZR")) for letter in "xab"]
        values = [Fraction(random.randint(-9, 9), 1 if name.whole else random.randint(1, 4)) for name in names]
        point = {name.as_atom(): value for name, value in zip(names, values, strict=True)}
        facts = []
        for shape in random.sample(range(10**6), 3):
            relation = random.choice(list(HOLDS))
            slack = 0 if relation == "=" else random.randint(relation != ">=", 2)
            facts.append((relation, shape, slack - number(shape, values, math.floor, abs)))
        polys = [
            (relation, number(shape, names, functions.floor, functions.absolute) + c) for relation, shape, c in facts
        ]
        name = names[0].as_atom()
        term = witness(name, implicant(both(*(literal(*each) for each in polys)), point), point)
        assert name not in term.free and (term.whole or not name.whole), seed
        at = [value_at(tidied(term), point), *values[1:]]
        assert all(HOLDS[relation](number(shape, at, math.floor, abs) + c) for relation, shape, c in facts), seed


def test_a_congruence_is_solved_without_cases():
    x, a = (functions.variable(letter, "Z") for letter in "xa")
    fact = literal("=", functions.remainder(x * 7 - a, Poly.of(100)))
    terms = {witness(x.as_atom(), fact, {x.as_atom(): n, a.as_atom(): 7 * n % 100}) for n in range(100)}
    assert terms == {a * 43}
