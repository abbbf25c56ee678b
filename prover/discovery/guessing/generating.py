"""Equations for the generating function, as recurrences with convolutions.

They are fitted to B(x) = a(1)x + a(2)x^2 + ... It has no constant term, so a(n) is absent from the coefficient of x^n
in each higher power, and an equation can be solved for it.
"""

from collections.abc import Iterator
from functools import partial

from prover.algebra.multivariate import polynomial_in, term_of
from prover.algebra.normal_forms import coefficients
from prover.base.budget import Budget
from prover.discovery.guessing.divisor_sums import divisors, in_logarithm, over_proper_divisors
from prover.discovery.guessing.nonlinear import product
from prover.discovery.guessing.rules import Evidence, Rule, plus
from prover.discovery.guessing.series import Number, Series
from prover.discovery.guessing.template_rules import FittedRule, recurrences
from prover.discovery.guessing.templates import ONE, Case, Feature, Fit
from prover.kernel.leaves.numbers.polynomials import Poly, total
from prover.render.steps import Inline
from prover.terms.nodes import Op, make, numeral, var

_SEARCH_BITS = 10.0
_X, _A = var("x"), var("A")


def _in_power(a: Series, power: int, n: int) -> Number:
    """The coefficient of x^n in B^power."""
    if power == 1:
        return a(n)
    lower = (a(n - k) if power == 2 else a.derived(_in_power, power - 1, n - k) for k in range(1, n - power + 2))
    return sum(a(k) * other for k, other in enumerate(lower, 1))


def _power_text(power: int, index: str, letters: str = "kji") -> str:
    if power == 1:
        return f"{{a}}({index})"
    k = letters[0]
    return f"sum({{a}}({k})*{_power_text(power - 1, f'{index} - {k}', letters[1:])}, {k}=1..{index} - 1)"


def _power(power: int, shift: int) -> Feature:
    """x^shift * B^power"""
    text = _power_text(power, plus("n", -shift)).replace(f"n - {shift} - 1)", f"n - {shift + 1})")
    return Feature(text, lambda a, n: a.derived(_in_power, power, n - shift) if power > 1 else a(n - shift))


def _in_second_moment(a: Series, n: int) -> Number:
    return sum(k * k * a(k) * a(n - k) for k in range(1, n))


def _second_moment(shift: int) -> Feature:
    """With n^2 times B^2, this spans the products of two derivatives of B whose orders add up to 2."""
    text = f"sum(k^2*{{a}}(k)*{{a}}({plus('n', -shift)} - k), k=1..n - {shift + 1})"
    return Feature(text, lambda a, n: a.derived(_in_second_moment, n - shift))


class AlgebraicRule(FittedRule):
    """`monomials` has the powers of B and of x in each feature."""

    def __init__(
        self,
        monomials: dict[Feature, tuple[int, int]],
        kind: str,
        data: Series,
        given: int,
        evidence: Evidence,
        fit: Fit,
    ) -> None:
        super().__init__(kind, data, given, evidence, fit)
        self._monomials = monomials

    def description(self, name: str, budget: Budget) -> list[Inline]:
        constant = self.data(0) if self.data.start == 0 else 0
        reach = self.data.start + self.given + max(shift for _, shift in self._monomials.values()) + 1
        truncated = polynomial_in(_X, [0, *(self.term(n, budget) for n in range(1, reach))])
        remainder = polynomial_in(_X, coefficients(self._left_side(truncated))[:reach])
        equation = self._left_side(polynomial_in(_A, [-constant, 1])) - remainder
        vanishes = make(Op.EQ, term_of(equation), numeral(0))
        return [f"the generating function A of {name} has ", vanishes, *self.with_first_values(name, 1)]

    def _left_side(self, b: Poly) -> Poly:
        formula, x = self.fit.formulas[0], polynomial_in(_X, [0, 1])
        monomials = [(weight, *self._monomials[feature]) for weight, feature in formula.features]
        return total(b**power * x**shift * weight for weight, power, shift in monomials) - b * formula.leads[0][0]


def _algebraic(degree: int, shifts: int) -> dict[Feature, tuple[int, int]]:
    monomials = [(power, shift) for power in range(1, degree + 1) for shift in range(shifts + 1)]
    return {_power(*monomial): monomial for monomial in monomials[1:]}


def _differential(order: int, shifts: int, *, is_cubic: bool = False) -> Case:
    """A factor n stands for x times the derivative."""
    of_n = ["n" * degree for degree in range(order + 1)]
    features = []
    for shift in range(shifts + 1):
        features += _power(1, shift).times(*of_n) if shift else []
        features += _power(2, shift).times(*of_n)
        features += [_second_moment(shift)] if order == 2 else []
        features += _power(3, shift).times(*of_n) if is_cubic else []
    return Case(features, ONE.times(*of_n))


def _spread(step: int, shift: int) -> Feature:
    """x^shift * B(x^step)"""
    index = f"(n - {shift})" if shift else "n"
    text = f"ite({step} divides {plus('n', -shift)}, {{a}}({index}/{step}), 0)"
    return Feature(text, lambda a, n: 0 if (n - shift) % step else a((n - shift) // step))


def _times_spread(shift: int) -> Feature:
    """x^shift * B(x) * B(x^2)"""
    text = f"sum({{a}}(k)*{{a}}({plus('n', -shift)} - 2k), k=1..floor((n - {shift + 1})/2))"
    return Feature(text, lambda a, n: sum(a(k) * a(n - shift - 2 * k) for k in range(1, (n - shift + 1) // 2)))


def _symmetric() -> Case:
    """By Pólya's theorem, unordered pairs and triples of parts bring in B(x^2) and B(x^3)."""
    features = [product(1), product(2)]
    for shift in 0, 1:
        features += [_power(2, shift), _spread(2, shift), _power(3, shift), _times_spread(shift), _spread(3, shift)]
    return Case(features)


def _own_euler_transform(lag: int, sign: int) -> Feature:
    """Its product with the generating function. Without a lag, the part with a(0) is left out, as that has a(n)."""

    def value(a: Series, n: int) -> Number:
        return sum(a.derived(in_logarithm, lag, sign, k) * a(n - k) for k in range(1, n + 1 if lag else n))

    signed, last = "(-1)^(k/d + 1)*" if sign < 0 else "", "n" if lag else "n - 1"
    inner = f"sum(ite(d divides k, {signed}d*{{a}}({plus('d', -lag)}), 0), d={max(1, lag)}..k)"
    return Feature(f"sum({inner}*{{a}}(n - k), k=1..{last})", value)


def _forests() -> list[Case]:
    """The terms count multisets of what they count themselves: of smaller trees below a root, or of subnetworks."""
    partial_sum = Feature("sum({a}(k), k=1..n - 1)", lambda a, n: sum(map(a, range(1, n))))
    rooted = [_own_euler_transform(lag, sign) for sign in (1, -1) for lag in (1, 2)]
    unrooted = [
        _own_euler_transform(0, 1),
        Feature(over_proper_divisors("d*{a}(d)"), lambda a, n: sum(d * a(d) for d in divisors(n)[:-1])),
        Feature("sum(ite(d divides n - 1, d*{a}(d), 0), d=1..n - 1)", lambda a, n: in_logarithm(a, 0, 1, n - 1)),
    ]
    return [Case([*features, partial_sum, ONE], ONE.times("n")) for features in (rooted, unrooted)]


_ALGEBRAIC = [
    (shifts, _algebraic(degree, shifts)) for degree, shifts in ((2, 1), (2, 2), (3, 2), (2, 4), (4, 2), (3, 4))
]
_DIFFERENTIAL = [
    (1, _differential(1, 1)),
    (1, _differential(2, 1)),
    (1, _differential(1, 1, is_cubic=True)),
    (2, _differential(1, 2)),
    (2, _differential(2, 2)),
]
_SYMMETRIC, _FORESTS = _symmetric(), _forests()


def algebraic_rules(data: Series, budget: Budget) -> Iterator[Rule]:
    for shifts, monomials in _ALGEBRAIC if data.start in (0, 1) else ():
        case, make = Case(list(monomials)), partial(AlgebraicRule, monomials)
        yield from recurrences(
            "algebraic",
            data,
            case,
            budget,
            first=shifts + 2,
            search_bits=_SEARCH_BITS,
            least_given=2 - data.start,
            make=make,
        )


def differential_rules(data: Series, budget: Budget) -> Iterator[Rule]:
    for shifts, case in _DIFFERENTIAL if data.start in (0, 1) else ():
        yield from recurrences("convolution", data, case, budget, first=shifts + 2, search_bits=_SEARCH_BITS)


def tree_rules(data: Series, budget: Budget) -> Iterator[Rule]:
    if data.start in (0, 1):
        for case in _FORESTS:
            yield from recurrences("euler-transform", data, case, budget, first=3, search_bits=_SEARCH_BITS)
        yield from recurrences("convolution", data, _SYMMETRIC, budget, first=4, search_bits=_SEARCH_BITS)
