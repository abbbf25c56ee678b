"""The search behind the leaf `arithmetic`, on whole numbers and on inductions that need a stronger claim."""

import operator
from random import Random

import pytest
import z3

from prover.backends import worker
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.kernel import verify
from prover.methods.numbers import induction
from prover.syntax import read_statement
from tests.oracles import seeds

# Each is true with the first filling, and false with the second.
LINEAR = [
    ("4a + 6b = x -> {} divides x for a in Z, b in Z, x in Z", 2, 4),
    ("7 divides {}k -> 7 divides k", 9, 14),
    ("x = 3*floor((x + 1)/3) + r -> {} <= r <= 1 for x in Z, r in Z", -1, 0),
    ("~(27 <= 11x + 13y <= 45 & -10 <= 7x - 9y <= {}) for x in Z, y in Z", 4, 5),
    ("floor(x) + floor(x + {}) = floor(2x) for x in R", "1/2", "1/3"),
    ("5a + 7b != {} for a in N, b in N", 23, 24),
]
DIVISIBILITY = [
    ("(a*m + b) mod m = {} for m >= 1, a in Z, b in Z", "b mod m", "b"),
    ("(m - 1)^2 mod m = 1 for m >= {}", 2, 1),
    ("(a*b) mod m = ((a mod m){}(b mod m)) mod m for m >= 1, a in Z, b in Z", "*", "+"),
    ("k divides a & k divides a + 2 -> k divides {} for k in Z, a in Z", 2, 1),
    ("a*x + d*y = {} & d divides a*b -> d divides b for a in Z, b in Z, d in Z, x in Z, y in Z", 1, 2),
    ("a*c divides b*c & c != {} -> a divides b for a in Z, b in Z, c in Z", 0, 1),
    ("a divides b & b divides a -> {} for a in Z, b in Z", "abs(a) = abs(b)", "a = b"),
    ("d divides n & n {} 0 -> d <= n for d in Z, n in Z", ">", ">="),
    ("m*q + r = m*p + s & r < m & s {} m -> q = p for m in N, p in Z, q in Z, r in N, s in N", "<", "<="),
    ("{} <= k <= n -> ~(k divides n! + 1) for k in N", 2, 1),
    ("m <= n{} -> m! divides n!", "", " + 1"),
    ("e > 0 & n {} floor(1/e) & n > 0 -> 1/n < e for e in R, n in N", ">", ">="),
]
EQUATIONS = [
    ("a^2 - 4b != {} for a in Z, b in Z", 2, 1),
    ("x^2 + y^2 + z^2 != 8w + {} for w in Z, x in Z, y in Z, z in Z", 7, 6),
    ("x^2 - y^2 = {} -> y = 0 for x in Z, y in Z", 1, 3),
    ("m*n = m + n -> m = 0 or m = {} for m in Z, n in Z", 2, 1),
    ("n^2 + n + 1 != m^2 for m in Z, n >= {}", 1, 0),
    ("x^{0} = y^{0} -> x = y for x in R, y in R", 3, 2),
    ("x != 2 & y != 2 & (5x {0})/(x - 2) = (5y {0})/(y - 2) -> x = y for x in R, y in R", "+ 1", "- 10"),
    ("2^a*(2b + {0}) = 2^c*(2d + {0}) -> a = c for a in N, b in N, c in N, d in N", 1, 2),
    ("x != 1 & y != 1 & ((x + 1)/(x - 1))^{0} = ((y + 1)/(y - 1))^{0} -> x = y", 3, 2),
    ("a^2 <= {} & b^2 <= 2 & sqrt(2) <= a & sqrt(2) <= b -> a = b for a in R, b in R", 2, 3),
    ("a^3 + {}*a*b^2 + b^3 = 0 -> 2 divides a for a in Z, b in Z", 1, 0),
    ("y^n <= x^n -> y <= x for x > 0, y >= 0, n >= {}", 1, 0),
    ("2^a != 3^b for a in N, b in N, a >= {}", 1, 0),
]
INDUCTIONS = [
    ("let s(0) = 2; let s(1) = 3; let s(n) = 2*s(n-1) + 3*s(n-2); s(m) mod 5 = 2 or s(m) mod 5 = {}", 3, 4),
    ("2 divides fib(n) <-> {} divides n", 3, 6),
    ("let b(0) = {}; let b(n) = b(n-1)^2 - 2; b(n) mod 2 = 1", 3, 4),
    ("n^2 < 2^n <-> n = 1 or n >= {} for n >= 1", 5, 4),
    ("n! > 3^n <-> n >= {}", 7, 8),
    ("sum(1/i!, i=0..n) < {}", 3, 2.7),
    ("let a(0) = 0; let a(n) = 2*a(n-1) + n; a(n) < 2^(n{})", "+1", ""),
    ("let a(1) = 1; let a(n) = 3 - 1/a(n-1); a(n) < {} for n >= 1", 3, 2.6),
    ("let a(0) = 1; let a(1) = {}; let a(n) = 3*a(n-1) - 2*a(n-2); a(n) > 0", 3, 0.9),
]


@pytest.fixture(autouse=True)
def _in_this_process(monkeypatch):
    monkeypatch.setattr(worker, "_calls_run_here", True)


def is_proved(text, work):
    statement = read_statement(text)
    try:
        finding = induction.attempt(statement, Budget().share(work=work))
    except GaveUp:
        return False
    verify(statement, "proved", finding.evidence, Budget())
    return True


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [*LINEAR, *(pytest.param(*row, marks=pytest.mark.slow) for row in DIVISIBILITY + EQUATIONS + INDUCTIONS)],
)
def test_a_theorem_is_proved_and_its_false_neighbour_is_not(text, right, wrong):
    assert is_proved(text.format(right), 3 * SECOND)
    assert not is_proved(text.format(wrong), SECOND / 10)


class RandomFormulas:
    """Linear ones, as text and for Z3. The names a and b are whole, and x is real."""

    def __init__(self, seed):
        self.random = Random(seed)

    def number(self, depth, whole):
        parts = [(self.random.choice([1, -1, 2, -3, 4, 6]), *self.atom(depth, whole)) for _ in range(2)]
        constant = self.random.randrange(6)
        text = " + ".join(f"({c})*{part}" for c, part, _ in parts)
        return f"({text} + {constant})", sum(c * value for c, _, value in parts) + constant

    def atom(self, depth, whole):
        kind = self.random.choice(["name", "name", "name", "floor", "mod", "abs"]) if depth else "name"
        if kind == "name":
            name = self.random.choice("ab" if whole else "abx")
            return name, z3.Real(name) if name == "x" else z3.Int(name)
        (text, x), m = self.number(depth - 1, kind == "mod" or (whole and kind == "abs")), self.random.randint(2, 6)
        if kind == "floor":
            return f"floor({text}/{m})", z3.ToInt((z3.ToReal(x) if x.is_int() else x) / m)
        return (f"({text} mod {m})", x % m) if kind == "mod" else (f"abs{text}", z3.If(x >= 0, x, -x))

    def relation(self):
        symbol = self.random.choice(["=", "<", "<=", "divides"])
        text, x = self.number(1, whole=symbol == "divides")
        if symbol == "divides":
            return f"(4 divides {text})", x % 4 == 0
        return f"({text} {symbol} 0)", {"=": operator.eq, "<": operator.lt, "<=": operator.le}[symbol](x, 0)

    def proposition(self):
        (p, yes), (q, no) = self.relation(), self.relation()
        return self.random.choice(
            [(p, yes), (p, yes), (f"({p} or ~{q})", z3.Or(yes, z3.Not(no))), (f"({p} <-> {q})", yes == no)]
        )


@pytest.mark.slow
def test_linear_premises_are_refuted_whenever_z3_refutes_them():
    refuted = 0
    for seed in seeds(30):
        formulas, solver, texts = RandomFormulas(seed), z3.Solver(), ["a = a & b = b & x = x"]
        solver.set("rlimit", 50_000)
        while (answer := solver.check()) == z3.sat:
            text, formula = formulas.proposition()
            texts.append(text)
            solver.add(formula)
        if answer == z3.unsat:
            refuted += 1
            assert is_proved(f"~({' & '.join(texts)}) for a in Z, b in Z, x in R", 5 * SECOND), seed
    assert refuted > 15
