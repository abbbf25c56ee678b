"""Real functions and limits, as books and programs write them."""

import pytest

import prover
from prover.render.mathml import mathml
from prover.syntax import read_statement
from prover.syntax.printer import reading


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (r"\sqrt[4]{x} >= 0", "root(x, 4) >= 0"),
        ("∛x = 2", "root(x, 3) = 2"),
        (r"\sin^2 x + \cos^2 x = 1", "sin(x)^2 + cos(x)^2 = 1"),
        ("sin 2x = 2 sin x cos x", "sin(2x) = 2*sin(x)*cos(x)"),
        (r"\log_2 8 = 3", "log(8, 2) = 3"),
        (r"\log_{b}(x) = \frac{\ln x}{\ln b}", "log(x, b) = ln(x)/ln(b)"),
        (r"\tan(\pi/4) = 1", "tan(pi/4) = 1"),
        (r"\lim_{n \to \infty} \frac{1}{n} = 0", "limit(1/n, n -> oo) = 0"),
        (r"\sum_{i=0}^{\infty} \frac{1}{2^i} = 2", "sum(1/2^i, i=0..oo) = 2"),
        ("2^x >= 1", "2^x >= 1 for x in R"),
    ],
)
def test_a_spelling_reads_as_the_plain_one(text, plain):
    statement = read_statement(text)
    assert reading(statement) == reading(read_statement(plain))
    assert read_statement(reading(statement)).goal is statement.goal
    assert mathml(statement.claim).startswith("<m")


@pytest.mark.parametrize(
    ("text", "cause", "way_out"),
    [
        ("log(100) = 2", "needs its base", "log(100, 10)"),
        ("limit(sin(x)/x, x -> 0) = 1", "only limits of sequences", "n -> oo"),
        ("sum(1/i, i=1..oo) = oo", "`oo` is no number", "~converges"),
        ("converges(1/n)", "only a limit", "converges(limit("),
        ("p ^ q = q ^ p", "a power, or stands between propositions", "in R"),
    ],
)
def test_an_error_has_its_cause_and_a_way_out(text, cause, way_out):
    with pytest.raises(prover.InputError) as raised:
        read_statement(text)
    assert cause in raised.value.message and way_out in raised.value.hint


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("e^x >= 1 + x", "exp(1)"),
        ("sum(1/k!, k=0..oo) = e", "exp(1)"),
        ("sin(30) = 1/2", "sin(30*pi/180)"),
        ("limit(sin(pi*x), x -> oo) = 0", "through the natural numbers"),
        ("cos(20) > 0.9", "cos(20*pi/180)"),
        ("sin(x - 90) = -cos(x)", "sin(90*pi/180)"),
        ("limit(x mod 1, x -> oo) = 0", "through the natural numbers"),
        ("limit((-1)^(2x), x -> oo) = 1", "through the natural numbers"),
        ("limit((1 - 1/x)^x, x -> oo) = exp(-1)", None),
        ("sin(x + 1) <= 1", None),
        ("e^x > 0 for e > 0", None),
        ("sin(1) < 1", None),
        ("limit(1/x, x -> oo) = 0", None),
        ("limit(sin(n)/n, n -> oo) = 0", None),
    ],
)
def test_only_a_doubtful_reading_has_a_warning(text, advice):
    assert [advice in warning for warning in read_statement(text).warnings] == [True] * bool(advice)
