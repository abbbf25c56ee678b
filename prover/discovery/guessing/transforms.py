"""Invertible transforms: the sequence a may come from a simpler sequence b (after Bernstein and Sloane).

In each, a(n) = weight*b(n) + rest, where the weight and the rest depend only on earlier terms. So one function serves
to find b from a, to continue a from b, and to make the inverse transform.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from prover.base.budget import Budget
from prover.discovery.guessing.divisor_sums import divisors, in_logarithm, over_proper_divisors, totient
from prover.discovery.guessing.prime_powers import factorised
from prover.discovery.guessing.rules import Rule, plus
from prover.discovery.guessing.series import NoValue, Number, Series, quotient
from prover.kernel.arithmetic import bits
from prover.render.steps import Inline

Step = Callable[[Series, Series, int], tuple[Number, Number]]  # from a, b and n to the weight and the rest

_NAMES = "abcuw"
_SEARCH_BITS = 5.0
_SHIFT_BITS = 2.0


class Transform(NamedTuple):
    kind: str
    step: Step
    text: str  # a(n), in the language
    words: str = ""  # what a is, where that is clearer than the text
    first: int | None = 1  # the index at which b starts; None if that is where a starts
    given: int = 0  # first terms of a that the text does not give, besides those before b starts
    lag: int = 0  # b starts so much later
    is_whole: bool = True  # it keeps whole numbers whole
    is_linear: bool = False  # b has a linear recurrence only if a has one
    helpers: tuple[str, ...] = ()  # the equations of functions in the text

    def undone(self, a: Series, budget: Budget) -> Series | None:
        """The sequence b, unless there is none, or it is too much larger than a to be simpler."""
        if self.first is not None and a.start not in (0, 1):
            return None
        b, room = Series(a.start + self.lag if self.first is None else self.first, ()), 2 * size(a) + 6 * len(a)
        try:
            for n in range(b.start, a.end):
                budget.check(2 + len(b) / 10)
                weight, rest = self.step(a, b, n)
                b.append(quotient(a(n) - rest, weight))
                if (room := room - bits(b(n))) < 0:
                    return None
        except NoValue:
            return None
        return None if self.is_whole and a.is_whole and not b.is_whole else b


def size(series: Series) -> int:
    return sum(map(bits, series.terms))


def _inverse(step: Step) -> Step:
    def inverse(a: Series, b: Series, n: int) -> tuple[Number, Number]:
        weight, rest = step(b, a, n)
        return quotient(1, weight), quotient(-rest, weight)

    return inverse


def _sums(a: Series, b: Series, n: int) -> tuple[Number, Number]:
    return 1, a(n - 1) if n > a.start else 0


def _products(a: Series, b: Series, n: int) -> tuple[Number, Number]:
    return a(n - 1), 0


def _divisor_sums(weight: Callable[[int, int], Number]) -> Step:
    return lambda a, b, n: (weight(n, n), sum(weight(n, d) * b(d) for d in divisors(n)[:-1]))


def _divisor_products(a: Series, b: Series, n: int) -> tuple[Number, Number]:
    return math.prod(map(b, divisors(n)[:-1])), 0


def _euler(a: Series, b: Series, n: int) -> tuple[Number, Number]:
    convolution = sum(b.derived(in_logarithm, 0, 1, k) * a(n - k) for k in range(1, n))
    return 1, quotient(convolution + sum(d * b(d) for d in divisors(n)[:-1]), n)


def _prime_count(n: int) -> int:
    return sum(k for _, k in factorised(n))


def _factorisations(a: Series, b: Series, n: int) -> tuple[Number, Number]:
    """The Euler transform of Dirichlet series. The count of prime factors stands in for the logarithm."""
    powers = [(d, d**k) for d in divisors(n)[1:-1] for k in range(1, n.bit_length()) if n % d**k == 0]
    rest = sum(_prime_count(d) * b(d) * a(n // power) for d, power in powers)
    return 1, quotient(rest, _prime_count(n))


def _convolution(weight: Callable[[int, int], int]) -> Step:
    return lambda a, b, n: (1, sum(weight(n, k) * b(k) * a(n - k) for k in range(1, n)))


def _scaling(kind: str, text: str, factor: Callable[[int], Number]) -> Transform:
    def step(a: Series, b: Series, n: int) -> tuple[Number, Number]:
        if not 0 <= a.start <= 2:
            raise NoValue("the factor is not defined, or too large")
        return factor(n), 0

    return Transform(kind, step, f"{text}*{{b}}(n)", first=None, is_whole=False)


def _with_inverse(kind: str, name: str, step: Step, rest: str) -> list[Transform]:
    """For a(n) = b(n) + rest, where a(0) is taken to be 1."""
    exchanged = rest.format(a="{b}", b="{a}")
    return [
        Transform(kind, step, f"{{b}}(n) + {rest}", f"the {name} transform of {{b}}", given=1),
        Transform(kind, _inverse(step), f"{{b}}(n) - {exchanged}", f"the inverse {name} transform of {{b}}", given=1),
    ]


_ALL_DIVISORS = _divisor_sums(lambda n, d: 1)
_EULER_REST = (
    "(sum(sum(ite(d divides k, d*{b}(d), 0), d=1..k)*{a}(n - k), k=1..n - 1) + "
    + over_proper_divisors("d*{b}(d)")
    + ")/n"
)
_FACTORISATIONS_TEXT = (
    "{b}(n) + sum(ite(d divides n, omega(d)*{b}(d)*sum(ite(n/k in {{d^j: j in {{1..n}}}}, {a}(k), 0),"
    " k=1..n - 1), 0), d=2..n - 1)/omega(n)"
)

FACTORIAL_SCALINGS = [
    _scaling("exponential", "n!", math.factorial),
    _scaling("exponential", "(2n)!", lambda n: math.factorial(2 * n)),
    _scaling("exponential", "(2n + 1)!", lambda n: math.factorial(2 * n + 1)),
]
TRANSFORMS = [
    Transform("transformed", _sums, "{a}(n - 1) + {b}(n)", first=None, given=1, is_linear=True),
    Transform("transformed", _inverse(_sums), "{b}(n) - {b}(n - 1)", first=None, given=1, is_linear=True),
    Transform("transformed", _products, "{a}(n - 1)*{b}(n)", first=None, lag=1, is_whole=False),
    _scaling("transformed", "n^n", lambda n: int(n**n)),
    Transform("divisor-sum", _ALL_DIVISORS, "sum({b}(d), d in divisors(n))"),
    Transform(
        "divisor-sum",
        _inverse(_ALL_DIVISORS),
        f"{{b}}(n) - {over_proper_divisors('{a}(d)')}",
        "the Möbius transform of {b}",
        given=1,
    ),
    Transform("divisor-sum", _divisor_sums(lambda n, d: n // d), "sum(n/d*{b}(d), d in divisors(n))"),
    Transform(
        "divisor-sum",
        _divisor_sums(lambda n, d: quotient(totient(n // d), n)),
        "sum(totient(n/d)*{b}(d), d in divisors(n))/n",
    ),
    Transform(
        "divisor-sum",
        _inverse(_divisor_sums(lambda n, d: d)),
        f"({{b}}(n) - {over_proper_divisors('d*{a}(d)')})/n",
        "the Möbius transform of {b}, divided by n",
        given=1,
    ),
    Transform("transformed", _divisor_products, "prod({b}(d), d in divisors(n))"),
    Transform(
        "transformed",
        _inverse(_divisor_products),
        "{b}(n)/prod(ite(d divides n, {a}(d), 1), d=1..n - 1)",
        given=1,
    ),
    Transform(
        "euler-transform",
        _factorisations,
        _FACTORISATIONS_TEXT,
        "the Euler transform of {b} as a Dirichlet series",
        first=2,
        helpers=("omega(n) = sum(card({k in {1..n}: p^k divides n}), p in {q in divisors(n): prime(q)})",),
    ),
    *_with_inverse("euler-transform", "Euler", _euler, _EULER_REST),
    *_with_inverse(
        "exponential",
        "exponential",
        _convolution(lambda n, k: math.comb(n - 1, k - 1)),
        "sum(binomial(n - 1, k - 1)*{b}(k)*{a}(n - k), k=1..n - 1)",
    ),
    *_with_inverse("convolution", "INVERT", _convolution(lambda n, k: 1), "sum({b}(k)*{a}(n - k), k=1..n - 1)"),
    *_with_inverse(
        "exponential", "binomial INVERT", _convolution(math.comb), "sum(binomial(n, k)*{b}(k)*{a}(n - k), k=1..n - 1)"
    ),
]


def _next_name(name: str) -> str:
    return _NAMES[_NAMES.index(name) + 1]


class Transformed(Rule):
    """The inner rule must be confirmed by its own terms too, however surprising the outer ones are."""

    def __init__(self, data: Series, transform: Transform, inner: Rule, budget: Budget) -> None:
        before = range(data.start, inner.data.start)
        evidence = inner.evidence._replace(
            fixing=inner.evidence.fixing.union(before),
            search_bits=inner.evidence.search_bits + _SEARCH_BITS,
            ceiling=inner.bits(budget) - 1,
        )
        super().__init__(transform.kind, data, len(before) + transform.given, evidence)
        self._transform, self._inner = transform, inner

    def following(self, n: int, budget: Budget) -> Number:
        term = self._inner.term(n, budget)
        weight, rest = self._transform.step(self.known, self._inner.known, n)
        return quotient(weight * term + rest, 1)

    def description(self, name: str, budget: Budget) -> list[Inline]:
        inner, words = _next_name(name), self._transform.words
        if words:
            before = self._inner.data.start - self.data.start
            own = [f"{name} is {words.format(b=inner)}", *self.with_first_values(name, before)]
        else:
            own = [self._equation(name), *self.with_first_values(name)]
        return [*own, ", where ", *self._inner.description(inner, budget)]

    def equations(self, name: str, budget: Budget) -> list[str]:
        inner = self._inner.equations(_next_name(name), budget)
        helpers = [helper for helper in self._transform.helpers if helper not in inner]
        return [*inner, *helpers, *self.first_equations(name), self._equation(name)]

    def _equation(self, name: str) -> str:
        return f"{name}(n) = {self._transform.text.format(a=name, b=_next_name(name))}"


class Renumbered(Rule):
    """The inner rule is for the same terms, or all but the first, counted from another index."""

    def __init__(self, data: Series, inner: Rule) -> None:
        dropped, self._shift, self._inner = len(data) - len(inner.data), inner.data.end - data.end, inner
        evidence = inner.evidence.moved(-self._shift)
        evidence = evidence._replace(
            fixing=evidence.fixing.union(data.indices[:dropped]),
            search_bits=evidence.search_bits + _SHIFT_BITS,
            ceiling=evidence.ceiling - _SHIFT_BITS,
        )
        super().__init__(inner.kind, data, dropped, evidence)

    def following(self, n: int, budget: Budget) -> Number:
        return self._inner.term(n + self._shift, budget)

    def description(self, name: str, budget: Budget) -> list[Inline]:
        inner = self._inner.description(_next_name(name), budget)
        return [self._equation(name), *self.with_first_values(name), ", where ", *inner]

    def equations(self, name: str, budget: Budget) -> list[str]:
        return [*self._inner.equations(_next_name(name), budget), *self.first_equations(name), self._equation(name)]

    def _equation(self, name: str) -> str:
        return f"{name}(n) = {_next_name(name)}({plus('n', self._shift)})"
