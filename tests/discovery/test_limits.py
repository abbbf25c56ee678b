"""`discover` on limits, and on sums and products without an end."""

import pytest
import sympy

import prover


@pytest.mark.slow
@pytest.mark.parametrize(
    ("expression", "value", "conditions"),
    [
        ("sum(1/2^i, i=0..oo)", sympy.Integer(2), []),
        ("sum(r^i, i=0..oo)", 1 / (1 - sympy.Symbol("r")), ["abs(r) < 1"]),
        ("sum(1/(i*3^i), i=1..oo)", sympy.log(sympy.Rational(3, 2)), []),
        ("prod(1 - 1/i^2, i=2..oo)", sympy.Rational(1, 2), []),
        ("limit((1 + 2/n)^n, n -> oo)", sympy.exp(2), []),
        ("sin(pi/3)", sympy.sqrt(3) / 2, []),
    ],
)
def test_a_value_is_found_and_proved(expression, value, conditions):
    found = prover.discover(expression, timeout=120)
    assert (found.verdict, found.checked, found.conditions) == ("proved", True, conditions)
    assert sympy.simplify(found.to_sympy() - value) == 0
    assert prover.check(found.certificate)
    assert found.formula in found.explain()


@pytest.mark.parametrize("expression", ["sum((-1)^i, i=0..oo)", "sum(2^i, i=0..oo)", "sum(1/i, i=1..oo)"])
def test_a_divergent_series_gets_no_value(expression):
    found = prover.discover(expression, timeout=120)
    assert (found.verdict, found.formula) == ("unknown", None)
    assert "does not converge" in found.notes[0]


def test_a_constant_without_a_simpler_form_gets_its_digits():
    assert prover.discover("exp(2)").notes == ["Its value is about 7.38905609893."]
