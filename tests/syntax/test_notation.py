"""Text as books and programs write it reads as its plain spelling, or is refused with the cause."""

import ast
import operator
import random
import re
from itertools import product
from pathlib import Path

import pytest

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.kernel.evaluate import World
from prover.syntax.printer import reading
from prover.syntax.reader import read_statement
from tests.oracles import seeds

PAGE = Path(__file__).parents[2] / "docs" / "notation.md"
ROWS = [
    [[text.replace("\\|", "|") for text in re.findall("`([^`]+)`", cell)] for cell in line.split(" | ")]
    for line in PAGE.read_text("utf-8").splitlines()
    if line.startswith("| `")
]
OF_THE_MANUAL = [(text, plain) for texts, (plain,) in ROWS for text in texts]
TABLE = set(product([False, True], repeat=3))
OPERATIONS = {ast.Mod: operator.mod, ast.FloorDiv: operator.floordiv, ast.Mult: operator.mul}
OPERATIONS |= {ast.Add: operator.add, ast.Sub: operator.sub}
ALIKE = [
    ("If n is an odd integer, then 8 | n^2 - 1.", "n in Z & odd(n) -> 8 divides n^2 - 1"),
    ("a, b, and c are even", "even(a) & even(b) & even(c)"),
    ("if a, b, and c in Z then a > 0", "a in Z & b in Z & c in Z -> a > 0"),
    ("n is even iff n = 2k for some k in Z", "even(n) <-> (exists k in Z: n = 2k)"),
    ("a = 2c for some c and b = 2d for some d", "(exists c: a = 2c) & (exists d: b = 2d)"),
    ("a > 0 and a = 2c and b = 3c for some c", "a > 0 & (exists c: a = 2c & b = 3c)"),
    ("if x^2 >= a for all x in R then a <= 0", "(forall x in R: x^2 >= a) -> a <= 0"),
    ("there do not exist integers a and b such that 2a = 4b + 1", "~(exists a in Z: exists b in Z: 2a = 4b + 1)"),
    ("∀a>0, b>0, a + b > 0", "forall a > 0: forall b > 0: a + b > 0"),
    ("if x > 0 then if y > 0 then x*y > 0", "x > 0 -> (y > 0 -> x*y > 0)"),
    ("there are exactly two real numbers x such that x^2 = 1", "exists exactly 2 x in R: x^2 = 1"),
    ("a + b >= 2 for all integers a, b >= 1", "a + b >= 2 for a in Z, b in Z, a >= 1, b >= 1"),
    ("m*n > 5 for sufficiently large n", "exists m1 in N: forall n >= m1: m*n > 5"),
    ("∀x∈ℝ ∃y∈ℝ (y > x) -> p", "(forall x in R: exists y in R: y > x) -> p"),
    ("∀x∈ℝ ∃y∈ℝ: y > x -> p", "forall x in R: exists y in R: (y > x -> p)"),
    ("for all x in A, x in B, y in A |- y in B", "(forall x in A: x in B), y in A |- y in B"),
    ("∀x∈{n∈ℤ | ∃k∈ℤ, n = 2k}, x is even", "forall x in {n in Z: exists k in Z: n = 2k}: even(x)"),
    ("exists k in 1..n, k > 1", "exists k in {1..n}: k > 1"),
    (r"\{x \in \mathbb{Z} \mid 6 \mid x\} \subseteq \{2k : k \in \mathbb{Z}\}", "{x in Z: 6|x} subset {2k: k in Z}"),
    (r"A\{x} subset A", r"A \ {x} subset A"),
    (r"given f: ℕ \to ℤ; f^{-1}(\{0\}) = f⁻¹({1})", "given f: N -> Z; f^-1({0}) = f^-1({1})"),
    (r"\operatorname{gcd}{\left(a,b \right)} \nmid \left|{a}\right|", "~(gcd(a, b) divides abs(a))"),
    (r"\displaystyle \sum_{i=1}^{n} {a}_{i} \ge 0", "sum(a[i], i=1..n) >= 0"),
    ("Piecewise((1, x > 0), (0, True)) <= Max(x, 1)", "ite(x > 0, 1, 0) <= max(x, 1)"),
    ("RisingFactorial(x, 2) = x*Mod(a, 3)", "binomial(x + 2 - 1, 2)*2! = x*(a mod 3)"),
    ("even(n) | odd(n)", "even(n) or odd(n)"),
    ("x = 0 | x is positive", "x = 0 or x > 0"),
    ("x in A & (p | q) -> if p then q", "x in A & (p or q) -> (p -> q)"),
    ("a | b & b | c -> a | c for a, b, c in Z", "a divides b & b divides c -> a divides c"),
    ("let D(a, b) = a | b; transitive(D, Z)", "let D(a, b) = a divides b; transitive(D, Z)"),
    ("let g(a, b) = ~a | b; g(x, y) nor x", "nor(~x or y, x)"),
    ("xy = 0 -> x = 0 or y = 0", "x*y = 0 -> x = 0 or y = 0"),
    ("let c = 2; let f(x) = cx + x; f(1) = 3", "2*1 + 1 = 3"),
    ("idx <= x + idx for idx in Z", "idx <= x + idx for idx in Z, x in R"),
    ("let a_1 = 1; let a_{n+1} = 3a_n; a_2 = 3", "let a(1) = 1; let a(n+1) = 3a(n); a(2) = 3"),
    ("let a_n = 2n + 1; a_{n+1} = 3", "2(n + 1) + 1 = 3"),
    ("{x} subset Union(F_i, i in I)", "{x} subset Union(F[i], i in I)"),
    ("x ⊕ y = ~x + y over Bool", "x xor y === ~x or y"),
    ("let f = ab + c; f = c over Bool", "let f = (a & b) or c; f === c"),
    ("If a | b and b | c, then a | c.", "a divides b & b divides c -> a divides c"),
    ("Let a, b, and c be odd. Suppose a > b. Then a > c.", "odd(a) & odd(b) & odd(c) -> (a > b -> a > c)"),
    ("Let A and B be sets. Show that A ∩ B is empty.", "A ∩ B = {}"),
    ("Assume that ∀x. P(x). Then P(a) iff q.", "(forall x: P(x)) -> (P(a) <-> q)"),
    ("Prove that for all n if n is even then n is zero", "even(n) -> n = 0"),
    ("0 < x^2 < 1 whenever 0 < x < 1", "0 < x < 1 -> 0 < x^2 < 1"),
    ("both a and b are positive and even", "(a > 0 & even(a)) & (b > 0 & even(b))"),
    ("n + k is a perfect square", "exists k1 in Z: n + k = k1^2"),
    ("A and B are disjoint", "disjoint(A, B)"),
    ("7 = 2q + r for some integers q, r with r > 0", "exists q in Z: exists r in Z: r > 0 & 7 = 2q + r"),
    ("there is an integer b with b != 0 such that x = 1/b", "exists b in Z: b != 0 & x = 1/b"),
    ("Let $n$ be odd. Then $n > 0$.", "odd(n) -> n > 0"),
    ("∀x∈ℝ ∃y∈ℝ x + y = 0", "forall x in R: exists y in R: x + y = 0"),
    ("(∃n∈ℕ)(∀m∈ℕ) n ≤ m + 1", "exists n in N: forall m in N: n <= m + 1"),
    ("∀x∈ℝ (∃y∈ℝ: y > x) -> p", "(forall x in R: exists y in R: y > x) -> p"),
    ("k <= n for k = 1, 2, ..., n, n > 0", "k <= n for k in {1..n}, n > 0"),
    ("exists k = 1..n: k > 1", "exists k in {1..n}: k > 1"),
    ("let B(a) = a < x for all x in [0, 1]; B(-1)", "forall x in [0, 1]: -1 < x"),
    ("in fano: there is a line l such that P lies on l", "in fano: exists line l: P on l"),
    ("axiom S.a: forall point P: P lies on l; from S: P is on l", "axiom S.a: P on l; from S: P on l"),
    ("{kn: k in Z} subset Z", "{k*n: k in Z} subset Z"),
    ("let f(x, y) = xy; f(2, 3) = 6", "2*3 = 6"),
    ("let a = 2; let b = 3; ab = 6", "2*3 = 6"),
    (r"\sum_{i=1}^na_i = 0", "sum(a[i], i=1..n) = 0"),
    ("if a | b then a | bc", "a divides b -> a divides b*c"),
    ("if a, b in Z, a | b then b = a", "a in Z & b in Z & a divides b -> (b = a)"),
    ("if p | q then q | p", "p or q -> q or p"),
    ("if a | b & c then b | a", "a or b & c -> b or a"),
    ("∀x, P(x) → Q(x)", "forall x: (P(x) -> Q(x))"),
    ("forall x, f(x) = x", "forall x: f(x) = x"),
    ("∀x,y(R(x, y))", "forall x, y: R(x, y)"),
    ("x^2 >= a for all x > 0 -> a <= 0", "(forall x > 0: x^2 >= a) -> a <= 0"),
    ("P(x) for all x -> P(a)", "(forall x: P(x)) -> P(a)"),
    ("if x > 1 then if y > 1 then x > y", "x > 1 -> (y > 1 -> x > y)"),
    ("let a_n = 2n + 1; a_3 = 7", "2*3 + 1 = 7"),
    ("let a[0] = 1; let a[n] = na[n-1]; a[2] = 2", "let a(0) = 1; let a(n) = n*a(n-1); a(2) = 2"),
    ("let a_0 = 1; let a_n = na_{n-1}; a_ma_n > 0", "let a(0) = 1; let a(n) = n*a(n-1); a(m)*a(n) > 0"),
    (r"\sum_{i=1}^n ca_i = c", "sum(c*a[i], i=1..n) = c"),
    (r"\sum_{i=1}^n a_ib_i = 0", "sum(a[i]*b[i], i=1..n) = 0"),
    (r"\sum_{i=1}^n iF_i = F_nF_{n+1}", "sum(i*fib(i), i=1..n) = fib(n)*fib(n + 1)"),
    (r"\sum_{i=0}^n a_ix^i = 0", "sum(a[i]*x^i, i=0..n) = 0"),
    ("given f: R -> R; xf(y) = yf(x)", "given f: R -> R; x*f(y) = y*f(x)"),
]


@pytest.mark.parametrize(("text", "plain"), OF_THE_MANUAL + ALIKE)
def test_it_reads_as_its_plain_spelling(text, plain):
    found, wanted = read_statement(text), read_statement(plain)
    assert (found.claim, found.conditions, found.domains) == (wanted.claim, wanted.conditions, wanted.domains)
    assert found.recurrences == wanted.recurrences
    assert not found.warnings


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("even & is -> given & compose", "even & is -> given & compose"),
        ("let prime(n) = n > 1; prime(4)", "4 > 1"),
        ("a | b & b | c -> a | c", "a | (b & b) | c -> a | c"),
        ("C(x, y) = C(y, x)", "C(x, y) = C(y, x)"),
        ("{x + 1} = 2", "x + 1 = 2"),
        ("[x, y] in A", "(x, y) in A"),
        ("x < y for all x, x > 0 -> y > 0", "x < y for x in R, y in R, (x > 0 -> y > 0)"),
        ("{ab: ab in A} = B & a in A", "{ab: ab in A} = B"),
        ("first((a, b)) = a", "a = a"),
        ("sum(dp[i], i=1..d) = d", "given dp: N -> R"),
        ("gcd(x_min, x) = x", "gcd(x_min, x) = x"),
    ],
)
def test_text_with_a_plain_reading_keeps_it(text, read_as):
    assert reading(read_statement(text)).startswith(read_as)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p nand q -> r", "two ways"),
        ("p nor q nor r", "two ways"),
        ("if p then q iff r", "how far `then` reaches"),
        ("if p then q and if q then p", "how far `then` reaches"),
        ("there is a k such that n = 2k iff n is even", "how far `there is` reaches"),
        ("there is an m in Z such that m > n for all n in Z", "also covers `there is`"),
        ("a is negative iff x^2 > a for all x in R", "also covers `iff`"),
        ("not n = 2k for some k", "how far back"),
        ("n = 2k -> k > 0 for some k", "how far back"),
        ("for all x, P(x), for all x, Q(x) |- Q(a)", "the hypothesis before it"),
        ("a + b > 0 for all integers a > 0, b > 0", "also speaks of `b`"),
        ("{x in Z: ∀y∈ℕ, x < y, x > -5} = {}", "also speaks of `x`"),
        ("if n = 2k for any k then n is even", "all to some, and one to others"),
        ("n > 0 and n = 2k or n = 3k for some k", "how far back"),
        ("x % ab = a", "how far `%` reaches"),
        ("x^-ab = a", "how far `^` reaches"),
        ("there are exactly 2 primes p", "needs a name"),
        ("for all x such that x > 1", "nothing is claimed"),
        ("n is not even or odd", "stands alone"),
        ("x > 0 and y > 0 if x > 1", "how far `if` reaches"),
        ("a <= b if a < b + e for all e > 0", "also covers `if`"),
        ("there is an x such that x > 0 if x < 0", "covers this"),
        ("Let x be a real with x > 1 or x < -1. Then x != 0.", "how far `with` reaches"),
        ("Suppose x > 1. Then x > 0. Then x > 2.", "full stop"),
        ("Let U be a set. Then A subset U.", "not a word"),
        ("if a, b and c are coprime then a = 1", "and no more"),
        ("let x in R; x^2 >= 0", "declares nothing"),
        ("n is divisible by a and b", "stands alone"),
        ("a or b is even", "stands alone"),
        ("for all x in A, x in B implies A subset B", "how far `for all` reaches"),
        ("{1..3, 5} = {1}", "a set of its own"),
        ("a are even", "two subjects"),
        ("if 0 < a, b < 1 then a < 1", "cannot stand here"),
        ("p | q -> p + q >= 1", "between propositions, or between numbers"),
        ("if a | b then b | a", "between propositions, or between numbers"),
        ("if n = 2k for some k then n^2 = 4k^2", "only inside the hypothesis"),
        ("forall n, m > n: m < n", "its own bound"),
        ("for all integers m, n > m, n < m", "its own bound"),
        ("for all integers n and x in R, x > n", "which names"),
        ("given S: relation on A; xSy -> [x] = [y]", "names its relation"),
        ("let a_0 = 1; let a_n = 2a_{n-1}; a_2n = 1", "how far the subscript"),
        ("sum(ax_i + 1, i=1..n) = 0", "one name, or a product"),
        ("sum(sum(a_{ij}, i=1..n), j=1..n) = 0", "is no index"),
        ("2^n > n for n > 7, ...", "dots alone"),
        ("let Q = {1}; for all rationals x, x = 1", "which is taken"),
        ("∀x∈ℝ x > 0 -> x > 1", "cannot stand here"),
        ("axiom G.i: exists y: x*y = e for all x; from G: true", "also covers"),
        ("if not (a | b) then not (b | a)", "between propositions, or between numbers"),
        ("F_{n+1} = F_{}", "is empty"),
        ("1/na_{n+1} = n", "how far `/` reaches"),
        ("1/ab = a", "how far `/` reaches"),
        ("a % 2b = 0", "denominator"),
        ("exists m in Z: m", "is a member of a set"),
        ("erf(n) > 0", "not a known function"),
        ("{n in Z: n = 2k, k in Z} = Z", "introduces a name"),
        ("{1, 3, ..., 9} subset Z", "these dots"),
        ("{2k: k > 0} subset Z", "nothing says what the names"),
        ("(x + 1] = 2", "does not match"),
        ("x - y = 0 over Bool", "no meaning in Boolean algebra"),
        ("F = A + B over Bool", "a constant to some"),
        ("exists z in C: z^2 = -1", "no complex numbers"),
        ("z^2 >= 0 for z in ℂ", "no complex numbers"),
        ("d/dx x^2 = 2x", "no derivatives"),
        ("given f: R -> R; f'(x) = 1", "no derivatives"),
        (r"\int_0^1 x dx = 1/2", "no derivatives or integrals"),
        ("exists f: f(0) = 1", "no quantifiers over functions"),
        ("exists f: N -> N, 1 = 1", "no quantifiers over functions"),
        ("there is a bijection g such that 1 = 1", "no quantifiers over functions"),
    ],
)
def test_it_refuses(text, cause):
    with pytest.raises(InputError) as raised:
        read_statement(text)
    assert cause in raised.value.message


@pytest.mark.parametrize(
    ("text", "way_out"),
    [
        ("even(a) <-> exists k: a = 2k", "`k in Z`"),
        ("even(a) <-> exists b: a = 2b", "`b in Z`"),
        ("f(n + 1) = f*n + f", "`given f: R -> R`"),
    ],
)
def test_a_warning_gives_the_other_reading(text, way_out):
    (warning,) = read_statement(text).warnings
    assert way_out in warning


@pytest.mark.parametrize(
    "text",
    ["even(n) -> exists k: n = 2k", "forall x in R: exists n: n > x", "∀x∈ℝ: x² ≥ 0", "17 = 2 % 5", "n(n+1) >= n"],
)
def test_ordinary_text_has_no_warning(text):
    assert not read_statement(text).warnings


def holds(statement, **values):
    return World({name: values[name.data] for name in statement.variables}, Budget()).value(statement.claim)


def in_python(node, a):
    match node:
        case ast.BinOp(left, op, right):
            return OPERATIONS[type(op)](in_python(left, a), in_python(right, a))
        case ast.UnaryOp(_, operand):
            return -in_python(operand, a)
    return a if isinstance(node, ast.Name) else node.value


def test_remainders_and_quotients_bind_as_in_python():
    for seed, a in product(seeds(15), (-11, 4)):
        choose = random.Random(seed).choice
        steps = (f" {choose(['%', '//', '*', '+', '-'])} {choose('2357')}" for _ in range(5))
        text = choose(["a", "-a"]) + "".join(steps)
        assert holds(read_statement(f"{text} = {in_python(ast.parse(text, mode='eval').body, a)} for a in Z"), a=a)


def boolean_sum(chance, depth):
    """A sum of products, and the rows in which it is 1."""
    products = [[boolean_factor(chance, depth) for _ in range(chance.randint(1, 3))] for _ in range(2)]
    text = " + ".join("".join(factor for factor, _ in each) for each in products)
    return text, set.union(*(set.intersection(*(rows for _, rows in each)) for each in products))


def boolean_factor(chance, depth):
    text = chance.choice("uvx")
    rows = {row for row in TABLE if row["uvx".index(text)]}
    if depth and chance.random() < 0.3:
        inner, rows = boolean_sum(chance, depth - 1)
        text = f"({inner})"
    return (f"{text}'", TABLE - rows) if chance.random() < 0.4 else (text, rows)


def test_boolean_algebra_has_its_truth_table():
    for seed in seeds(8):
        text, rows = boolean_sum(random.Random(seed), 2)
        statement = read_statement(f"{text} = 1 over Bool")
        assert {row for row in TABLE if holds(statement, **dict(zip("uvx", row, strict=True)))} == rows
