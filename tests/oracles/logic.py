"""Propositions, and statements about sets. A generator returns the text and a function of the values."""

import operator
from functools import reduce
from itertools import combinations, product

CONNECTIVES = {
    ("&", "∧", "and", r"\land"): operator.and_,
    ("|", "∨", "or", r"\lor"): operator.or_,
    ("xor", "⊕"): operator.xor,
    ("->", "→", r"\to"): lambda a, b: not a or b,
    ("<->", "↔", "iff"): operator.eq,
}
SET_OPERATORS = {
    ("union", "∪"): operator.or_,
    ("intersect", "∩"): operator.and_,
    ("\\", r"\setminus"): operator.sub,
    ("symdiff", "△"): operator.xor,
}
RELATIONS = {
    ("=",): operator.eq,
    ("!=", "≠"): operator.ne,
    ("subset", "⊆"): operator.le,
    ("superset",): operator.ge,
    ("psubset",): operator.lt,
}


def binary(random, table, left, right):
    spellings, function = random.choice(list(table.items()))
    return f"({left[0]} {random.choice(spellings)} {right[0]})", lambda v: function(left[1](v), right[1](v))


def named(name):
    return name, lambda v: v[name]


def connected(random, depth, atom):
    if depth == 0 or random.random() < 0.1:
        return atom()
    parts = [connected(random, depth - 1, atom) for _ in range(2)]
    if random.random() < 0.2:
        return f"({random.choice(['~', '¬', 'not '])}{parts[0][0]})", lambda v: not parts[0][1](v)
    return binary(random, CONNECTIVES, *parts)


def proposition(random, names, depth):
    return connected(random, depth, lambda: named(random.choice(names)))


def rows(names):
    return [dict(zip(names, row, strict=True)) for row in product([False, True], repeat=len(names))]


def collection(random, depth, leaf):
    if depth == 0 or random.random() < 0.2:
        return random.choices([leaf(), ("{}", lambda v: frozenset()), named("U")], [14, 1, 1])[0]
    parts = [collection(random, depth - 1, leaf) for _ in range(2)]
    if random.random() < 0.25:
        return f"{parts[0][0]}'", lambda v: v["U"] - parts[0][1](v)
    return binary(random, SET_OPERATORS, *parts)


def relation(random, leaf, depth=2):
    return binary(random, RELATIONS, collection(random, depth, leaf), collection(random, depth, leaf))


def subsets(members):
    return [frozenset(chosen) for size in range(len(members) + 1) for chosen in combinations(members, size)]


def worlds(names, most):
    for size in range(most + 1):
        for sets in product(subsets(range(size)), repeat=len(names)):
            yield {"U": frozenset(range(size)), **dict(zip(names, sets, strict=True))}


def family_statement(random):
    """About a family A, a set B, and either a length n or an index set I."""
    over, indices = random.choice([("i=1..n", lambda v: range(1, v["n"] + 1)), ("i in I", lambda v: v["I"])])

    def member():
        return random.choice([("A[i]", lambda v: v["A"][v["i"]])] * 2 + [named("B")])

    def big():
        text, value = collection(random, 1, member)
        word, join, unit = random.choice([("Union", operator.or_, "none"), ("Intersection", operator.and_, "U")])

        def whole(v):
            return reduce(join, (value(v | {"i": i}) for i in indices(v)), v.get(unit, frozenset()))

        return random.choice([(f"{word}({text}, {over})", whole)] * 4 + [named("B")])

    return connected(random, random.choice([0, 0, 1]), lambda: relation(random, big, 1))


def family_worlds():
    for size, count in product(range(3), range(4)):
        for b, *members in product(subsets(range(size)), repeat=count + 1):
            family = dict(enumerate(members, 1))
            yield {"U": frozenset(range(size)), "B": b, "A": family, "n": count, "I": list(family)}


def size_statement(random):
    def size():
        text, value = collection(random, 1, lambda: named(random.choice("AB")))
        return f"card({text})", lambda v: len(value(v))

    def amount():
        return random.choice([size(), binary(random, {("+",): operator.add, ("-",): operator.sub}, size(), size())])

    comparisons = {("=",): operator.eq, ("<=",): operator.le, (">=",): operator.ge, ("<",): operator.lt}
    return connected(random, random.choice([0, 1]), lambda: binary(random, comparisons, amount(), amount()))
