"""The value of a formula of the core in a small model. It shares only the class of terms with prover.

Each open sort has the members 1, 2, 3. Quantifiers over numbers see a window of them, which holds every range that the
tests use. Outside its domain a function has a value drawn at random, so nothing can rest on it.
"""

import math
import operator
from fractions import Fraction
from functools import reduce
from itertools import combinations, product

from tests.oracles import numbers

MEMBERS = (1, 2, 3)
WINDOW = (*range(-2, 7), Fraction(1, 2))


class Map(dict):
    def __init__(self, value_at):
        self.value_at = value_at

    def __missing__(self, argument):
        return self.setdefault(argument, self.value_at(argument))


def everything(sort):
    if sort.kind == "set":
        members = everything(sort.parts[0])
        return [frozenset(some) for size in range(len(members) + 1) for some in combinations(members, size)]
    if sort.kind == "pair":
        return list(product(*map(everything, sort.parts)))
    return {"number": WINDOW, "proposition": (False, True)}.get(sort.kind, MEMBERS)


def drawn(sort, random):
    if sort.kind == "map":
        return Map(lambda _: drawn(sort.parts[1], random))
    if sort.kind == "set":
        density = random.choice((0.2, 0.5, 0.9))
        return frozenset(member for member in everything(sort.parts[0]) if random.random() < density)
    return random.choice(range(-1, 5) if sort.kind == "number" else everything(sort))


def whole(*values):
    return all(value == int(value) for value in values)


def partial(has_value, function):
    return lambda random, *values: function(*values) if has_value(*values) else random.randrange(-3, 4)


PARTIAL = {
    "div": partial(lambda a, b: b != 0, lambda a, b: Fraction(a) / b),
    "pow": partial(lambda a, b: whole(b) and (a or b >= 0), lambda a, b: Fraction(a) ** int(b)),
    "mod": partial(lambda a, m: whole(a, m) and m > 0, operator.mod),
    "sqrt": partial(lambda x: x >= 0, math.sqrt),
    "divides": partial(whole, lambda d, n: n % d == 0 if d else n == 0),
    "congruent": partial(lambda a, b, m: whole(a, b, m) and m > 0, lambda a, b, m: (a - b) % m == 0),
    "binomial": partial(lambda _, k: whole(k), numbers.binomial),
    "least": partial(bool, min),
    "greatest": partial(bool, max),
    "factorial": partial(lambda n: whole(n) and n >= 0, lambda n: math.factorial(int(n))),
    "fib": partial(lambda n: whole(n) and n >= 0, numbers.fib),
    "lucas": partial(lambda n: whole(n) and n >= 0, lambda n: 2 * numbers.fib(n + 1) - numbers.fib(n)),
    "harmonic": partial(lambda n: whole(n) and n >= 0, lambda n: sum(Fraction(1, i + 1) for i in range(int(n)))),
}
WORDS = {
    "gcd": partial(whole, lambda a, b: math.gcd(int(a), int(b))),
    "prime": partial(whole, lambda n: n > 1 and all(n % d for d in range(2, int(n)))),
}
TOTAL = {
    "not": operator.not_,
    "and": lambda *parts: all(parts),
    "or": lambda *parts: any(parts),
    "xor": lambda *parts: sum(map(bool, parts)) % 2 == 1,
    "implies": lambda a, b: not a or bool(b),
    "iff": lambda a, b: bool(a) == bool(b),
    "ite": lambda c, a, b: a if c else b,
    "add": lambda *parts: sum(parts),
    "mul": lambda *parts: math.prod(parts),
    "pair": lambda *parts: parts,
    "cross": lambda a, b: frozenset(product(a, b)),
    "powerset": lambda a: frozenset(frozenset(some) for size in range(len(a) + 1) for some in combinations(a, size)),
    "in": lambda member, collection: collection(member) if callable(collection) else member in collection,
    "finite": lambda _: True,
    "listed": lambda *members: frozenset(members),
    "integers between": lambda low, high: frozenset(range(math.ceil(low), math.floor(high) + 1)),
    "cases": lambda c, a, b: a if c else b,
    **{"first": operator.itemgetter(0), "second": operator.itemgetter(1)},
    "disjoint": frozenset.isdisjoint,
    "empty": frozenset,
    **{"union": operator.or_, "intersect": operator.and_, "difference": operator.sub, "symdiff": operator.xor},
    **{"subset": operator.le, "psubset": operator.lt, "card": len, "apply": operator.getitem, "neg": operator.neg},
    **{"eq": operator.eq, "lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge},
    **{"abs": abs, "floor": math.floor, "ceil": math.ceil},
}


def value(term, values, random):
    op = term.op.value
    if op in ("var", "truth", "numeral"):
        return values[term] if op == "var" else term.data
    if op == "numbers":
        return lambda x: term.data in "QR" or (whole(x) and (term.data == "Z" or x >= 0))
    if op == "word":
        return WORDS[term.data.name](random, *(value(arg, values, random) for arg in term.args))
    if op in TOTAL or op in PARTIAL:
        parts = [value(arg, values, random) for arg in term.args]
        return TOTAL[op](*parts) if op in TOTAL else PARTIAL[op](random, *parts)
    variable, *limits, body = term.args
    ends = [value(limit, values, random) for limit in limits]
    if len(ends) == 2:
        candidates = range(math.ceil(ends[0]), math.floor(ends[1]) + 1)
    else:
        candidates = ends[0] if ends else everything(variable.sort)
    if op == "set of":
        return frozenset(each for each in candidates if value(body, values | {variable: each}, random))
    parts = (value(body, values | {variable: each}, random) for each in candidates)
    if op == "Intersection":
        return reduce(operator.and_, parts, frozenset(everything(term.sort.parts[0])))
    joins = {"forall": all, "exists": any, "sum": sum, "prod": math.prod, "Xor": lambda parts: sum(parts) % 2 == 1}
    return frozenset().union(*parts) if op == "Union" else joins[op](parts)
