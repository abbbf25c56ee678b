"""Random first-order formulas, and their truth in small universes by brute force. Shares no code with `prover`.

A term is a name or `(function, *terms)`. A formula is `(predicate, *terms)`, `("=", s, t)`, `("~", p)`,
`(connective, p, q)` or `(quantifier, variable, p)`. A model maps each symbol to a table from tuples of arguments to
values; a constant's table has the one key `()`. The universe of size n is 1 to n.
"""

from itertools import product

PREDICATES = {"P": 1, "Q": 1, "S": 2}
FUNCTIONS = {"a": 0, "b": 0, "f": 1, "g": 1, "op": 2}
ARITIES = PREDICATES | FUNCTIONS
VARIABLES = ("x", "y", "z")

CONNECTIVES = {
    "&": lambda p, q: p and q,
    "|": lambda p, q: p or q,
    "->": lambda p, q: q or not p,
    "<->": lambda p, q: p == q,
}
QUANTIFIERS = {
    "forall": all,
    "exists": any,
    "exists unique": lambda truths: sum(truths) == 1,
    "exists at least 2": lambda truths: sum(truths) >= 2,
    "exists at most 1": lambda truths: sum(truths) <= 1,
}
# Each has a few thousand models of three elements at most.
VOCABULARIES = [("P", "Q", "a", "b"), ("S", "a"), ("P", "f", "a"), ("f", "g", "a"), ("P", "Q", "f"), ("P", "S")]


def random_formula(random, symbols=None, depth=4, counting=True):
    """A closed formula that applies a predicate or a function. Without `counting`, it has only forall and exists."""
    symbols = symbols or random.choice(VOCABULARIES)
    predicates = [name for name in symbols if name in PREDICATES]
    constants = [name for name in symbols if FUNCTIONS.get(name) == 0]
    functions = [name for name in symbols if FUNCTIONS.get(name)]
    quantifiers = ["forall", "exists"] * 4 + (list(QUANTIFIERS) if counting else [])

    def term(bound, depth):
        if functions and depth and random.random() < 0.4:
            name = random.choice(functions)
            return name, *(term(bound, depth - 1) for _ in range(ARITIES[name]))
        return random.choice([*bound, *bound, *constants])

    def formula(bound, depth):
        roll = random.random()
        if not (bound or constants) or (depth > 0 and roll < 0.4 and len(bound) < len(VARIABLES)):
            variable = VARIABLES[len(bound)]
            return random.choice(quantifiers), variable, formula([*bound, variable], depth - 1)
        if depth > 0 and roll < 0.85:
            return random.choice(list(CONNECTIVES)), formula(bound, depth - 1), formula(bound, depth - 1)
        if depth > 0:
            return "~", formula(bound, depth - 1)
        if predicates and roll < 0.75:
            name = random.choice(predicates)
            return name, *(term(bound, 2) for _ in range(ARITIES[name]))
        return "=", term(bound, 2), term(bound, 2)

    while True:
        drawn = formula([], depth)
        if any(ARITIES[name] for name in symbols_of(drawn)):
            return drawn


def text(tree):
    """The formula or term in the language of `prover`, with every bracket."""
    if isinstance(tree, str):
        return tree
    head, *parts = tree
    if head in QUANTIFIERS:
        return f"({head} {parts[0]}: {text(parts[1])})"
    if head in CONNECTIVES or head == "=":
        return f"({text(parts[0])} {head} {text(parts[1])})"
    return f"{head}({', '.join(map(text, parts))})"


def symbols_of(tree):
    if isinstance(tree, str):
        return {tree} & ARITIES.keys()
    return set().union(*map(symbols_of, tree))


def value(tree, size, model, bound=None):
    bound = bound or {}
    if isinstance(tree, str):
        return bound[tree] if tree in bound else model[tree][()]
    head, *parts = tree
    if head in QUANTIFIERS:
        variable, body = parts
        return QUANTIFIERS[head](value(body, size, model, bound | {variable: each}) for each in range(1, size + 1))
    values = tuple([value(part, size, model, bound) for part in parts])
    if head in CONNECTIVES:
        return CONNECTIVES[head](*values)
    if head == "=":
        return values[0] == values[1]
    return not values[0] if head == "~" else model[head][values]


def all_models(symbols, size):
    universe, names = range(1, size + 1), sorted(symbols)

    def tables(name):
        places = list(product(universe, repeat=ARITIES[name]))
        columns = product((False, True) if name in PREDICATES else universe, repeat=len(places))
        return [dict(zip(places, column, strict=True)) for column in columns]

    return (dict(zip(names, choice, strict=True)) for choice in product(*map(tables, names)))


def smallest_counterexample(formula, most=3):
    """The size of the smallest universe in which the formula can fail, or None if there is none up to `most`."""
    for size in range(1, most + 1):
        if not all(value(formula, size, model) for model in all_models(symbols_of(formula), size)):
            return size
    return None
