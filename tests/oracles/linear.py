"""Random sentences of linear arithmetic, as text and as formulas for Z3's quantifier elimination to judge."""

import operator

import z3

RELATIONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne, ">": operator.gt}
CONNECTIVES = {"&": z3.And, "|": z3.Or, "->": z3.Implies, "<->": operator.eq}


def sentence(random, domains):
    return _formula(random, domains, [], random.choice([2, 3, 3]), random.choice([0, 1, 1, 2]))


def verdict(formula):
    """None if Z3 cannot tell."""
    solver = z3.Solver()
    solver.set(rlimit=300_000)
    solver.add(formula)
    return {"sat": "proved", "unsat": "refuted"}.get(str(solver.check()))


def _formula(random, domains, names, quantifiers, size):
    if quantifiers and (not names or random.random() < 0.7):
        domain, letter = random.choice(domains), "xyz"[len(names)]
        new = z3.Int if domain in "NZ" else z3.Real
        name, other = new(letter), new(letter + "'")
        text, body = _formula(random, domains, [*names, name], quantifiers - 1, size)
        inside = name >= 0 if domain == "N" else z3.BoolVal(True)
        word = random.choice(["forall", "exists"] * 5 + ["exists unique"])
        if word == "forall":
            return f"(forall {letter} in {domain}: {text})", z3.ForAll(name, z3.Implies(inside, body))
        body = z3.And(inside, body)
        if word == "exists unique":
            body = z3.And(body, z3.ForAll(other, z3.Implies(z3.substitute(body, (name, other)), other == name)))
        return f"({word} {letter} in {domain}: {text})", z3.Exists(name, body)
    if size or quantifiers:
        symbol, smaller = random.choice(list(CONNECTIVES)), max(0, size - 1)
        left, one = _formula(random, domains, names, 0, random.randint(0, smaller))
        right, other = _formula(random, domains, names, quantifiers, smaller)
        return f"({left} {symbol} {right})", CONNECTIVES[symbol](one, other)
    return _relation(random, names)


def _relation(random, names):
    if (whole := list(filter(z3.is_int, names))) and random.random() < 0.2:
        divisor, (text, number) = random.randint(2, 4), _number(random, whole)
        return f"({divisor} divides {text})", number % divisor == 0
    symbol, factor, (text, number) = random.choice(list(RELATIONS)), random.randint(1, 3), _number(random, names)
    return f"({text} {symbol} {factor}*{names[-1]})", RELATIONS[symbol](number, factor * names[-1])


def _number(random, names):
    summands = [(random.choice([1, 1, 2, 3, -1, -2]), name) for name in random.sample(names, min(len(names), 2))]
    constant, kind = random.randint(-4, 4), random.random()
    text = "(" + " + ".join([*(f"({factor})*{name}" for factor, name in summands), f"({constant})"]) + ")"
    number = sum(factor * name for factor, name in summands) + constant
    if kind < 0.08:
        return f"abs{text}", z3.Abs(number)
    if kind < 0.16:
        return f"floor({text}/2)", number / 2 if z3.is_int(number) else z3.ToInt(number / 2)
    if kind < 0.24:
        return f"ite({names[0]} > 1, {text}, 2)", z3.If(names[0] > 1, number, 2)
    return text, number
