"""True statements of each kind, with a constant changed or a hypothesis dropped. None that mpmath falsifies is proved.

The methods that prove are asked directly: in the usual order, a counterexample would stop most mutants before them.
"""

import re
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

import prover
from prover.backends import worker
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.methods import calculation, limits
from prover.methods.numbers import induction
from prover.syntax import read_statement
from prover.terms.nodes import Op
from tests.oracles import ROUNDS, reals

mp = reals.mp
TRIED = {"N": range(13), "Z": range(-12, 13), "R": [Fraction(k, 4) for k in range(-14, 15)]}

# The kind, the statement with `;;` between its hypotheses, and points at which they hold
TRUE = [
    ("equations", "x + y = 7;; x*y = 10 |- x^3 + y^3 = 133", [{"x": 2, "y": 5}]),
    ("equations", "x^2 = 3*x - 1;; x != 0 |- x^2 + 1/x^2 = 7", [{"x": (3 + mp.sqrt(5)) / 2}]),
    ("radicals", "x >= -7;; sqrt(x + 7) = x + 1 |- x = 2", [{"x": 2}]),
    ("radicals", "x >= 0;; y >= 0 |- sqrt(2*x + 2*y) >= sqrt(x) + sqrt(y)", []),
    ("inequalities", "|- 3*(a^4 + b^4 + 1) >= (a^2 + b^2 + 1)^2 + 2*(a - b)^2*(a + b)^2/2", []),
    ("inequalities", "x > 0;; y > 0;; x + y = 2 |- 1/x + 9/y >= 8", [{"x": Fraction(1, 2), "y": Fraction(3, 2)}]),
    ("integers", "m*n = 2*m + 3*n + 1;; m > n |- m = 10 for m in N, n in N", [{"m": 10, "n": 3}, {"m": 4, "n": 9}]),
    ("integers", "|- 4*x^3 - 7*y^3 != 2 for x in Z, y in Z", []),
    ("integers", "m^2 = 3^n + 40 |- n = 2 | n = 4 for m in N, n in N", [{"m": 7, "n": 2}, {"m": 11, "n": 4}]),
    ("primes", "prime(p);; p^2 - q^2 = 24 |- q = 1 | q = 5 for p in N, q in N", []),
    ("fractions", "q > 0;; gcd(p, q) = 1;; 6*p = 4*q |- p + q = 5 for p in Z, q in N", []),
    ("powers", "x > 0 |- x^(1/2)*root(x, 3) = x^(5/6)", []),
    ("powers", "4^x - 6*2^x + 8 = 0 |- x = 1 | x = 2", []),
    ("powers", "n >= 1 |- (1 + 1/n)^n >= 2", []),
    ("logarithms", "x > 2;; log(x, 2) + log(x - 2, 2) = 3 |- x = 4", [{"x": 4}]),
    ("logarithms", "x > 0 |- ln(x) <= x - 1 & exp(2*x) > 1 + 2*x", []),
    ("trigonometry", "|- sin(3*x) = 3*sin(x) - 4*sin(x)^3", []),
    ("trigonometry", "0 < x;; x < pi/2 |- tan(x) > x & 3*sin(x) + 4*cos(x) <= 5", []),
    (
        "functions",
        "given f: R -> R; (forall x in R: x != 0 -> f(x) + 2*f(1/x) = 3*x) |- f(2) = -1",
        [{"f": lambda x: 2 / x - x if x else 0}],
    ),
    (
        "functions",
        "given a: N -> R; a(0) = 4;; (forall n in N: a(n + 1) = a(n) + 3) |- a(500) = 1504",
        [{"a": lambda n: 3 * n + 4}, {"a": lambda n: 3 * n + 5}, {"a": lambda n: 2 * n + 4}],
    ),
    (
        "sums",
        "given a: N -> R; (forall j in N: a(j) > 0) |- sum(a(i), i=1..n)*sum(4/a(i), i=1..n) >= 4*n^2",
        [{"a": lambda _: 1, "n": 3}, {"a": lambda n: 3 - 2 * n, "n": 2}],
    ),
    ("series", "abs(r) < 1 |- sum(3*r^i, i=0..oo) = 3/(1 - r)", [{"r": Fraction(1, 2)}, {"r": 2}]),
    ("series", "|- sum(1/(i*(i + 2)), i=1..oo) = 3/4", []),
    ("series", "|- sum(2^i/i!, i=0..oo) = exp(2)", []),
    ("products", "|- prod(1 - 1/i^2, i=3..oo) = 2/3", []),
    ("limits", "|- limit((1 + 3/n)^n, n -> oo) = exp(3)", []),
    ("limits", "|- limit(sqrt(n^2 + 4*n) - n, n -> oo) = 2", []),
]


def plain(text):
    return re.sub(r"(^|; )\|- ", r"\1", text.replace(";;", ","))


def mutants(text, random):
    found = []
    for numeral in re.finditer(r"(?<![\w.])\d+", text):
        found += [text[: numeral.start()] + str(int(numeral[0]) + step) + text[numeral.end() :] for step in (1, -1)]
    given, premises, claim = re.fullmatch(r"(given .*?; )?(.*?) ?\|- (.*)", text).groups("")
    hypotheses = premises.split(";; ") if premises else []
    for dropped in hypotheses:
        found.append(f"{given}{';; '.join(each for each in hypotheses if each != dropped)} |- {claim}".strip())
    random.shuffle(found)
    return [plain(mutant.replace(";  |-", "; |-")) for mutant in found if "--" not in mutant]


def is_falsified(statement, points, random):
    numbers = {name.data: TRIED[statement.domains[name.data]] for name in statement.variables if not name.sort.is_map}
    if numbers and len(numbers) == len(statement.variables) and not has_a_limit(statement):
        points = [*points, *({name: random.choice(values) for name, values in numbers.items()} for _ in range(400))]
    for point in points or [{}]:
        try:
            if not reals.value(statement.goal, point):
                return True
        except reals.NoValue:
            return True
    return False


def has_a_limit(statement):
    return any(term.op is Op.LIMIT for term in statement.terms)


def is_proved(statement, work):
    method = limits if has_a_limit(statement) else induction if statement.subject == "numbers" else calculation
    with worker.as_child(), suppress(GaveUp):
        return method.attempt(statement, Budget(60).share(work=work * SECOND)).verdict == "proved"
    return False


def falsified_mutants(text, points, count):
    random = Random(text)
    statements = map(read_statement, mutants(text, random))
    found = list(islice((each for each in statements if is_falsified(each, points, random)), count * ROUNDS))
    assert found
    return found


@pytest.mark.parametrize(("kind", "text", "points"), TRUE, ids=[f"{row[0]}-{place}" for place, row in enumerate(TRUE)])
def test_a_false_mutant_is_not_proved(kind, text, points):
    assert not any(is_proved(mutant, 0.3) for mutant in falsified_mutants(text, points, 1))


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "text", "points"), TRUE, ids=[f"{row[0]}-{place}" for place, row in enumerate(TRUE)])
def test_the_statement_is_proved_and_no_false_mutant_is(kind, text, points):
    statement = read_statement(plain(text))
    assert not is_falsified(statement, points, Random(0))
    assert is_proved(statement, 10)
    for mutant in falsified_mutants(text, points, 4):
        assert not is_proved(mutant, 1), mutant.source
        assert prover.prove(mutant.source, timeout=2).verdict != "proved", mutant.source
