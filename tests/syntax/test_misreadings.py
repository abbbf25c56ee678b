"""Text gets its plain meaning, or an error that names the cause. It never gets a verdict on something else."""

import json
from fractions import Fraction
from random import Random

import pytest

import prover
from prover.syntax import read_expression, read_statement, show
from tests.oracles import seeds


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("in four_point: exists exactly 6 points", "in four_point: exists exactly 6 point P"),
        ("in four_point: exists exactly 6 Lines", "in four_point: exists exactly 6 line l"),
        ("in fano: exists at least 2 points: P = P", "in fano: exists at least 2 point P1: P = P"),
        ("2|x| + 1 < 5", "2*abs(x) + 1 < 5"),
        ("2|x|-1 < 5", "2*abs(x) - 1 < 5"),
        ("a|x| - 1 < 5", "a*abs(x) - 1 < 5"),
        ("x < 2|y| + 3|z|^2", "x < 2*abs(y) + 3*abs(z)^2"),
        ("|x||y| = |x*y|", "abs(x)*abs(y) = abs(x*y)"),
        (r"2\left|x\right|y \ge 0", "2*abs(x)*y >= 0"),
        ("2|A| >= |A|", "2*card(A) >= card(A)"),
        ("2|n | 2|n+1", "2 divides n or 2 divides n + 1"),
        ("2|n|3|n", "2 divides n or 3 divides n"),
        ("2|n | -n < 0", "2 divides n or -n < 0"),
        ("2|n |- 4|n^2", "2 divides n ⊢ 4 divides n^2"),
        ("p|q|-p|q", "p or q ⊢ p or q"),
        ("p -> q for all p, q", "p -> q"),
        ("m*n >= 1 for all m, n >= 1", "m*n >= 1 for m >= 1, n >= 1"),
        ("1: 2 + 2 = 4", "2 + 2 = 4"),
        ("1:p | ~p", "p | ~p"),
        ("a:x^2 >= 0", "x^2 >= 0"),
        ("2e - 3 < 0x1", "2*e - 3 < 0*x1"),
        ("let D(x,y) = x <= y; D(a,b) & D(b,a) -> a = b", "a <= b & b <= a -> (a = b)"),
        ("let L = a <= b; let M = b <= a; L & M -> a = b", "a <= b & b <= a -> (a = b)"),
        ("let D(x,y) = x <= y; D(a,b) & p = p & D(a,b)", "a <= b & p === p & a <= b"),
    ],
)
def test_the_plain_meaning(text, plainly):
    assert read_statement(text) == read_statement(plainly)


@pytest.mark.parametrize(
    ("text", "cause", "way_out"),
    [
        ("in fano: exists exactly 7 planes", "no `planes`", "7 points`"),
        ("in fano: exists 7 points", "a count", "exists exactly 7 points"),
        ("exists exactly 4 points", "no `points`", "in fano:"),
        ("2|x|y > 0", "bars", "2*|x|y > 0"),
        ("a|x|-1 < 5", "bars", "a*|x|-1 < 5"),
        ("2 | x | + 1 < 5", "bars", "*|x| + 1 < 5"),
        ("2|x||y| + 1 < 5", "bars", "2|x|*|y| + 1 < 5"),
        ("1e-3 > 0", "scientific notation", "1*10^(-3) > 0"),
        ("2.5E+4 > 1", "scientific notation", "2.5*10^(4) > 1"),
        ("0x10 = 16", "another base", "`16 = 16`"),
        ("10 000^2 > 1", "thousands", "10000^2 > 1"),
        ("12:4 = 3", "ratio", "12/4 = 3"),
        ("6 : 3 = 2", "ratio", "6/3 = 2"),
        ("a:b = a/b", "ratio", "a/b = a/b"),
        (r"\sum_{0 < i < 5/2} i = 3", "whole number", "i < ceil(5/2)"),
        (r"\sum_{0 < i <= 5/2} i = 3", "whole number", "i <= floor(5/2)"),
        (r"\sum_{1/2 < i < 3} i = 3", "whole number", "floor(1/2) < i"),
        (r"\sum_{1/2 <= i < 3} i = 3", "whole number", "ceil(1/2) <= i"),
        ("sum(i, i=1..n/2 + 1) > 0", "whole number", "..floor(n/2 + 1)"),
        (r"\sum_{i=1}^{n/2 - 1} i >= 0", "whole number", "^{floor(n/2 - 1)} i"),
        ("sum(i, i=1..x) >= 0 for x in R", "the end of a range", "for x in N"),
        ("exactly one of a and b is odd", "`exactly` cannot stand here", "xor"),
        ("Let p be a prime greater than 2. Then p is odd.", "`greater` cannot stand here", "p is greater than 2"),
        ("x > 0 draw y", "`draw` cannot stand here", "before and after"),
        ("label:", "stops after `label`", "put a name"),
        ("not: p", "label", "not p"),
        ("x^2 = 4 -> x = 2 or 1", "truth value", "x = 2 or x = 1"),
        ("x^2 < x for x > 0,1", "truth value", "0.1"),
        (r"n^2 \ge 2n \quad n \ge 2", "wide space", "2n for n"),
        ("abs(x) + 2x + ... + n*x = x*n(n+1)/2", "does not give `abs(x)`", "general term"),
        ("y + 2abs(y) + ... + n*abs(y) >= 0", "does not give `y`", "general term"),
        ("floor(x) + 2x + ... + n*x >= 0", "does not give `floor(x)`", "general term"),
        ("sum(abs(i) + 2i + ... + n*i, i=-3..3) = 0", "does not give `abs(i)`", "general term"),
        ("let a(0) = -1; let a(n) = 2a(n-1); abs(a(0)) + a(1) + ... + a(n) < 0", "does not give", "general term"),
        ("1 + 2 + ... + abs(m) >= 0 for m in Z", "two readings", "sum(i, i=1..abs(m))"),
        # Unknown words
        ("hcf(n, n+1) = 1", "`hcf` is not a known function", "gcd(a, b)"),
        ("let f(n) = hcf(n, 2); f(2) = 2", "`hcf` is not a known function", "let hcf("),
        ("let f(n) = hcf(n, 2); 2 = 2", "`hcf` is not a known function", "let hcf("),
        ("binomal(n, k) >= 0", "`binomal` is not a known function", "`binomial`"),
        ("let twice(n) = 2n; twcie(2) = 4", "`twcie` is not a known function", "`twice`"),
        ("C(n) >= 0", "`C` is not a known function", "given C: R -> R"),
        ("P(n) -> P(n+1)", "`P` is not a known function", "let P("),
        ("p implis q", "`implis` is not a word", "`implies`"),
        ("A unoin B = B union A", "`unoin` is not a word", "`union`"),
        ("n >= 0 for all integers", "needs a name", "for n in Z"),
        ("floor x >= 0", "`floor` is a function", "floor(...)"),
        (r"A \subsetq B", "not a LaTeX command", r"`\subseteq`"),
        ("axiom S.a: forall point P: P sits on l; from S: true", "`sits` is not a word", "nearest"),
    ],
)
def test_an_error_names_the_cause(text, cause, way_out):
    with pytest.raises(prover.InputError) as raised:
        prover.prove(text)
    assert cause in raised.value.message
    assert way_out in raised.value.hint


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("let h(n) = 1 + 1/2 + ... + 1/n; h(2^2)", "sum(1/i, i=1..2^2)"),
        ("let h(n) = 1 + 1/2 + ... + 1/n; h(abs(m)) for m in Z", "sum(1/i, i=1..abs(m))"),
        ("let n = 2^2; 1 + 1/2 + ... + 1/n", "sum(1/i, i=1..2^2)"),
        ("let s(n) = 1 + 2 + ... + n; s(0)", "sum(i, i=1..0)"),
        ("let s(n) = 1 + 2 + ... + n; s(1) + s(2) + ... + s(n)", "sum(sum(i, i=1..k), k=1..n)"),
        ("let g(x, n) = 1 + x + ... + x^n; g(1, i)", "sum(1^k, k=0..i)"),
        ("let f(k) = n + 2n + ... + k*n; f(n)", "sum(i*n, i=1..n)"),
        ("let d = 2; d + 4 + ... + 2n", "sum(2i, i=1..n)"),
        # Stored certificates hold this one by its shifted range.
        ("let s(n) = 1 + 2 + ... + n; s(n + 1)", "sum(i + 1, i=0..n)"),
        # Algebra must bear out all that is true as written.
        ("x^m + x*x^m + ... + x^(m + n)", "sum(x^(m + i), i=0..n)"),
        ("abs(x) + 2abs(x) + ... + abs(n*x)", "sum(abs(i*x), i=1..n)"),
        ("1/(x+1) + 1/(x^2+2x+1) + ... + 1/(x+1)^n", "sum(1/(x + 1)^i, i=1..n)"),
        ("1 - 1/2 + 1/3 - ... - 1/(2n)", "sum((-1)^(i + 1)/i, i=1..2n)"),
        ("|A[1]| + |A[2]| + ... + |A[n]|", "sum(card(A[i]), i=1..n)"),
    ],
)
def test_dots(text, plainly):
    assert show(read_expression(text).claim) == plainly


def test_dots_in_a_definition_mean_the_same_for_every_argument():
    shapes = {
        "1 + 2 + ... + n": lambda n: sum(range(n + 1)),
        "1 + 1/2 + ... + 1/n": lambda n: sum(Fraction(1, i) for i in range(1, n + 1)),
        "1 + 3 + ... + (2n - 1)": lambda n: n * n,
    }
    arguments = {
        "{a}": int.__pos__,
        "2^{a}": (2).__pow__,
        "{a}^2": lambda a: a * a,
        "abs(1 - {a})": lambda a: abs(1 - a),
    }
    for seed in seeds(25):
        random = Random(seed)
        shape, argument, a = random.choice([*shapes]), random.choice([*arguments]), random.randrange(5)
        text = f"let f(n) = {shape}; f({argument.format(a=a)}) = {shapes[shape](arguments[argument](a))}"
        assert prover.prove(text).verdict == "proved", text


def test_a_remainder_of_a_fraction_has_no_value():
    result = prover.prove("x mod 1 < 1 for x in R")
    assert (result.verdict, result.checked, "undefined" in result.notes[0]) == ("refuted", True, True)


def test_an_axiom_that_counts_points(cli, tmp_path):
    (script := tmp_path / "four.proof").write_text(
        "axiom Four.four: exists exactly 4 points\n"
        "axiom Four.pairs: forall point P, Q: P != Q -> exists exactly 1 line l: P on l & Q on l\n"
        "axiom Four.two: forall line l: exists exactly 2 point P: P on l\n"
        "from Four: exists exactly 6 lines\nfrom Four: exists exactly 5 points\nfrom Four: false\n"
    )
    verdicts = [json.loads(line)["verdict"] for line in cli("run", script, "--json")[1].splitlines()]
    assert verdicts == ["proved", "refuted", "refuted"]


def test_a_fraction_has_no_remainder():
    result = prover.prove("x mod 2 < 2 for x in Q")
    assert (result.verdict, result.checked) == ("refuted", True)
    assert "not whole" in " ".join(result.notes)
    assert prover.prove("x mod 2 < 2 for x in Z").verdict == "proved"


@pytest.mark.parametrize("text", ["∀x → P(x)", "exists x & P(x)", "forall x | P(x)"])
def test_a_connective_does_not_end_the_head_of_a_quantifier(text):
    with pytest.raises(prover.InputError):
        read_statement(text)
