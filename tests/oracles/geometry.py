"""Statements about points and lines, evaluated by plain loops. A world has `points`, and `lines` as lists of points."""

import operator

from tests.oracles.logic import CONNECTIVES, binary

COUNTS = {"exactly": operator.eq, "at least": operator.ge, "at most": operator.le}


def atom(random, points, lines):
    forms = []
    if points:
        p, q, r = random.choices(points, k=3)
        forms += [
            (f"{p} = {q}", lambda v: v[p] == v[q]),
            (f"distinct({p}, {q}, {r})", lambda v: len({v[p], v[q], v[r]}) == 3),
        ]
        forms += [(f"collinear({p}, {q}, {r})", lambda v: any({v[p], v[q], v[r]} <= set(line) for line in v["lines"]))]
    if lines:
        a, b = random.choices(lines, k=2)

        def meet(v):
            return bool(set(v["lines"][v[a]]) & set(v["lines"][v[b]]))

        forms += [(f"{a} != {b}", lambda v: v[a] != v[b]), (f"concurrent({a}, {b})", meet)]
        forms += [(f"parallel({a}, {b})", lambda v: v[a] != v[b] and not meet(v))]
    if points and lines:
        forms += [(f"{p} on {a}", lambda v: v[p] in v["lines"][v[a]])] * 5
    text, holds = random.choice(forms)
    return f"({text})", holds


def sentence(random, depth, points=(), lines=()):
    bound = len(points) + len(lines)
    if depth == 0:
        return atom(random, points, lines)
    if bound >= 4 or (bound and random.random() < 0.35):
        return binary(
            random, CONNECTIVES, *(sentence(random, random.randrange(depth), points, lines) for _ in range(2))
        )
    is_point = random.random() < 0.5
    name = f"P{bound}" if is_point else f"l{bound}"
    text, holds = sentence(random, depth - 1, (*points, *[name] * is_point), (*lines, *[name] * (not is_point)))
    words, number = random.choice(list(COUNTS)), random.randrange(4)
    counted = f"exists {words} {number}", lambda values: COUNTS[words](sum(values), number)
    quantifier, judge = random.choice([("forall", all), ("exists", any), counted])

    def whole(v):
        return judge([holds(v | {name: thing}) for thing in (v["points"] if is_point else range(len(v["lines"])))])

    return f"({quantifier} {'point' if is_point else 'line'} {name}: {text})", whole
