"""The value of a term about real numbers, by mpmath at 100 digits. It shares only the class of terms with prover.

Numbers that agree to 40 digits count as equal. Quantifiers see a window of numbers, and limits are extrapolated.
"""

import math
import operator
from fractions import Fraction
from itertools import pairwise

from mpmath import MPContext

mp = MPContext()
mp.dps = 100
TINY = mp.mpf(10) ** -40
WINDOW = (*range(-4, 13), Fraction(1, 2), Fraction(-7, 3), Fraction(1, 1000))


class NoValue(Exception):
    pass


def number(x):
    return mp.mpf(x.numerator) / x.denominator if isinstance(x, int | Fraction) else x


def same(a, b):
    return abs(a - b) <= TINY * min(1 + abs(a), 1 / mp.sqrt(TINY))


def is_whole(x):
    return same(x, mp.nint(x))


def whole(x):
    return int(mp.nint(only_if(is_whole(x), x)))


def only_if(condition, x):
    if not condition:
        raise NoValue
    return x


def positive(x):
    return only_if(x > 0 and not same(x, 0), x)


def quotient(a, b):
    return a / only_if(abs(b) > TINY**2, b)


def power(x, y):
    if same(x, 0):
        return mp.mpf(same(y, 0)) if y > -TINY else only_if(False, x)
    return x ** whole(y) if is_whole(y) else positive(x) ** y


def root(x, k):
    return -root(-x, k) if x < -TINY and is_whole(k) and whole(k) % 2 else power(x, quotient(1, k))


def floor(x):
    return mp.nint(x) if is_whole(x) else mp.floor(x)


def divides(d, n):
    return whole(n) % whole(d) == 0 if whole(d) else whole(n) == 0


FUNCTIONS = {
    **{"add": lambda *parts: mp.fsum(parts), "mul": lambda *parts: mp.fprod(parts), "neg": operator.neg, "abs": abs},
    **{"div": quotient, "pow": power, "real_power": power, "root": root, "sqrt": lambda x: root(x, mp.mpf(2))},
    **{"floor": floor, "ceil": lambda x: -floor(-x), "mod": lambda a, m: mp.mpf(whole(a) % whole(positive(m)))},
    **{"exp": mp.exp, "ln": lambda x: mp.ln(positive(x)), "pi": lambda: +mp.pi, "sin": mp.sin, "cos": mp.cos},
    "log": lambda x, base: quotient(mp.ln(positive(x)), mp.ln(positive(base))),
    "tan": lambda x: quotient(mp.sin(x), mp.cos(x)),
    "factorial": lambda n: mp.factorial(whole(positive(n + 1)) - 1),
    **{"eq": same, "lt": lambda a, b: a < b and not same(a, b), "gt": lambda a, b: a > b and not same(a, b)},
    **{"le": lambda a, b: a < b or same(a, b), "ge": lambda a, b: a > b or same(a, b)},
    **{"not": operator.not_, "divides": divides, "apply": lambda f, x: number(f(x)), "in": lambda x, has: has(x)},
    "provided": lambda x, condition: only_if(condition, x),
}
WORDS = {
    "gcd": lambda a, b: mp.mpf(math.gcd(whole(a), whole(b))),
    "prime": lambda n: whole(n) > 1 and all(whole(n) % d for d in range(2, whole(n))),
}


def value(term, point):
    """Raises `NoValue` where the language gives none. A function is a Python function in the point."""
    op, args = term.op.value, term.args
    if op in ("var", "truth", "numeral"):
        return term.data if op == "truth" else number(point[term.data] if op == "var" else term.data)
    if op == "numbers":
        return lambda x: term.data in "QR" or (is_whole(x) and (term.data == "Z" or x > -TINY))
    if op in ("and", "or"):
        return (all if op == "and" else any)(value(arg, point) for arg in args)
    if op == "implies":
        return not value(args[0], point) or value(args[1], point)
    if op in FUNCTIONS or op == "word":
        return (WORDS[term.data.name] if op == "word" else FUNCTIONS[op])(*(value(arg, point) for arg in args))

    def body(x):
        return value(args[-1], point | {args[0].data: x})

    if op in ("forall", "exists"):
        return (all if op == "forall" else any)(map(body, point.get(("window", args[0].data), WINDOW)))
    if op in ("sum", "prod"):
        low, high = (whole(value(end, point)) for end in args[1:3])
        return (mp.fsum if op == "sum" else mp.fprod)(map(body, range(low, high + 1)))
    limit = extrapolated(partial_results(args[-1], point) if is_a_series(term) else body)
    return (
        only_if(limit is not None, limit) if op == "limit" else limit is not None and same(limit, value(args[1], point))
    )


def is_a_series(limit):
    index, body = limit.args[0], limit.args[-1]
    return body.op.value in ("sum", "prod") and body.args[2] is index


def partial_results(series, point):
    index, low, _, body = series.args
    first, is_a_sum = whole(value(low, point)), series.op.value == "sum"
    results = [mp.mpf(not is_a_sum)]

    def up_to(n):
        while len(results) <= n - first + 1:
            term = value(body, point | {index.data: first + len(results) - 1})
            results.append(results[-1] + term if is_a_sum else results[-1] * term)
        return results[n - first + 1]

    return up_to


def extrapolated(term_at):
    """The limit of a sequence that settles geometrically, or like a series in 1/n for the even and the odd terms."""
    if same(last := term_at(401), term_at(400)) and same(last, term_at(350)):
        return last
    guesses = [at_infinity(term_at, range(start, start + 800, 20)) for start in (400, 401, 450)]
    return guesses[0] if all(same(a, b) for a, b in pairwise(guesses)) else None


def at_infinity(term_at, places):
    """By the polynomial in 1/n through these terms."""
    return mp.fsum(term_at(n) * number(math.prod(Fraction(n, n - k) for k in places if k != n)) for n in places)
