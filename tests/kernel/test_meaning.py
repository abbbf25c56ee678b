"""The meaning of a statement, as a formula of the core, against the evaluator, on random statements and values."""

from collections import Counter
from random import Random

import pytest

from prover.base.budget import Budget
from prover.base.errors import GaveUp, InputError
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.kernel.meaning import meaning
from prover.syntax import read_statement
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, bases
from prover.terms.walk import opened
from tests.oracles import core, logic, seeds


def number(random, depth):
    if depth == 0:
        return random.choice(["n", "k", "x", "0", "1", "2", "card(A)"])
    a, b, index = number(random, depth - 1), number(random, depth - 1), random.choice(["n", "(n - 2)", "(k - n)"])
    forms = [f"({a} + {b})", f"({a} - {b})", f"({a})/({b})", f"({a})^{index}", f"({index} mod ({index}))", f"{index}!"]
    return random.choice([*forms, f"fib({index})", f"sum(({a})/(i - k), i=0..n)", f"binomial({a}, {index})"])


def partial_claim(random, depth):
    """Its terms are often undefined, and its connectives and ranges guard them."""
    if depth == 0:
        return f"({number(random, random.randrange(3))} {random.choice(['<', '=', '!=', '>='])} {number(random, 1)})"
    a, b = partial_claim(random, depth - 1), partial_claim(random, depth - 1)
    forms = [f"({a} {connective} {b})" for connective in ("&", "|", "->", "<->", "xor")]
    forms += [f"~{a}", f"ite({a}, {b}, {partial_claim(random, 0)})", f"(exists q: (q -> {a}) & (q | {b}))"]
    forms += [f"{big}(1/(j - k) > 0 <-> {a}, j=0..n)" for big in ("And", "Or")]
    return random.choice([*forms, f"(forall q: (q -> {a}) & (q | {b}))"])


def claim_of_members(random, depth):
    atoms = ["y in A'", "y = z", "(y, z) in A cross U", "A in powerset(B')", "B subset A", "distinct(y, z)", "U = {}"]
    atoms += ["y in Intersection(C[i], i in I)", "card(U) = 2", "B in S", "(y, z) in T"]
    if depth == 0:
        return f"({random.choice(atoms)})"
    a, b = claim_of_members(random, depth - 1), claim_of_members(random, depth - 1)
    quantifier = random.choice(["forall", "exists", "exists exactly 1", "exists at least 2", "exists at most 1"])
    return random.choice([f"({a} & {b})", f"({a} -> {b})", f"({quantifier} {random.choice('yzB')}: {a})"])


def first_order(random):
    extra = random.choice(["P(y)", "f(y) = z", "P(f(z)) & card(A') = 1"])
    return f"{claim_of_members(random, 2)} <-> (exists z: {extra} & z in U)"


def set_of_numbers(random, depth):
    """Its members stay within the oracle's window."""
    if depth == 0:
        return random.choice(["{0..3}", "{1, k}", "{-1..n}", "{n..2}", "{0, 1/2}", "{0..2/k}"])
    a, b = set_of_numbers(random, depth - 1), set_of_numbers(random, 0)
    forms = [f"({a} {join} {b})" for join in ("union", "intersect", "\\")]
    return random.choice([*forms, f"{{t in {a}: {about_t(random)}}}", f"{{floor(2/abs(t - 5/4))mod 3: t in {a}}}"])


def about_t(random):
    return random.choice(["1/t > 0", "t != 0 & 1/t < 1", "even(t)", "t < k", "prime(t)", "2^t = 2", "gcd(t, n) = 1"])


def claim_of_number_sets(random):
    a, b, condition = set_of_numbers(random, random.randrange(3)), set_of_numbers(random, 1), about_t(random)
    forms = [f"{quantifier} t in {a}: {condition}" for quantifier in ("forall", "exists", "exists unique")]
    forms += [f"exists s in {b}: ~(forall t in {a}: t != s | {condition})", f"{a} subset {b}", f"k in {a}"]
    forms += [f"{measure}({a}) > k" for measure in ("min", "max", "card")]
    forms += [f"sum(ite({condition}, 1/t, 0), t in {a}) > 0"]
    return f"{random.choice(['', '~'])}({random.choice(forms)})"


GENERATORS = {
    "sets of numbers": claim_of_number_sets,
    "undefined terms": lambda random: partial_claim(random, random.choice([1, 1, 2])),
    "families": lambda random: logic.family_statement(random)[0],
    "sizes": lambda random: logic.size_statement(random)[0],
    "members": lambda random: claim_of_members(random, 3),
    "predicates": first_order,
}


def inside(value, sort, sizes):
    """The value, cut down to the first so many members of each universe. None if nothing is left of it."""
    if sort.is_map:
        return core.Map(lambda argument: inside(value[argument], sort.parts[1], sizes))
    if sort.is_set:
        return frozenset(each for each in value if inside(each, sort.parts[0], sizes) == each)
    if sort.parts:
        parts = tuple(inside(*part, sizes) for part in zip(value, sort.parts, strict=True))
        return None if None in parts else parts
    return None if sort in sizes and value > sizes[sort] else value


class Family:
    def __init__(self, members):
        self.members = members

    def get(self, index, _):
        return self.members[index if index[1:] else index[0]]


def verdicts(statement, random):
    """Those of the meaning and of the evaluator at one choice of values, or None if that choice is impossible."""
    names, body = opened(meaning(statement))
    sizes = {ELEMENT: 3 if statement.is_first_order else random.randrange(4), INDEX: random.randrange(3)}
    values = {name: inside(core.drawn(name.sort, random), name.sort, sizes) for name in names}
    for name in names:
        if name.data in ("U", "Indices"):
            (base,) = bases(name.sort)
            values[name] = frozenset(range(1, sizes[base] + 1))
        elif name.sort == NUMBER:
            values[name] = abs(values[name]) if statement.domains[name.data] == "N" else values[name]
    if None in values.values():
        return None
    families = {name.data: Family(values[name]) for name in names if name.data in statement.families}
    world = World(values, Budget(), None, families, sizes[ELEMENT], sizes[INDEX])
    assert core.value(body.args[0], values, random), "these values lie in their domains"
    try:
        evaluated = bool(world.value(statement.goal))
    except Undefined:
        evaluated = "undefined"
    return bool(core.value(body, values, random)), evaluated


@pytest.mark.parametrize("kind", GENERATORS)
def test_the_meaning_agrees_with_the_evaluator(kind):
    seen = Counter()
    for seed in seeds(30):
        random = Random(seed)
        text = GENERATORS[kind](random)
        try:
            statement = read_statement(text)
            for meant, evaluated in filter(None, (verdicts(statement, random) for _ in range(6))):
                assert meant == (evaluated is True), text
                seen[evaluated] += 1
        except (InputError, GaveUp):
            continue
    assert min(seen[True], seen[False]) > 5, seen
    assert kind not in ("undefined terms", "sets of numbers") or seen["undefined"] > 5
