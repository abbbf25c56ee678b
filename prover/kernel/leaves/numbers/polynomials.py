"""The normal form of numbers: polynomials with rational coefficients, over atoms such as `n`, `n!` and `1/(n + 1)`.

Each atom knows whether it is whole and what its sign is, from its form alone. What follows for a polynomial from
that is called evident.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import accumulate, product, repeat
from operator import mul
from typing import Any, Generic, TypeVar

from prover.base import limits
from prover.base.budget import current_budget
from prover.base.errors import LimitReached, Rejected
from prover.terms.nodes import Op

Number = int | Fraction
T = TypeVar("T")

ANY_SIGN, NONNEGATIVE, POSITIVE = 0, 1, 2
DEPTH = 40  # of functions inside functions, which bounds the recursion of every walk in this package
_ATOM_CHARACTERS = 2_000_000
_GRID_POINTS = 5_000


class Atom(str):
    """A variable, or a function of polynomials. It is its own text, so atoms compare and sort as quickly as strings.

    Only `functions` makes atoms. A sum or product has the arguments (variable, low, high, body).
    """

    op: Op
    data: Any
    args: tuple["Poly", ...]
    whole: bool
    sign: int
    square: int  # the value of its square, where that is a known integer, and else 0
    free: frozenset["Atom"]
    depth: int

    @property
    def is_exponential(self) -> bool:
        """A positive constant to a whole power. Only such atoms have negative exponents in a monomial."""
        return self.op is Op.POW and self.sign == POSITIVE and not self.args[0].atoms


def atom(op: Op, *args: "Poly", data: Any = None, whole: bool = False, sign: int = ANY_SIGN, square: int = 0) -> "Poly":
    current_budget().check(6)
    new = Atom(f"{op.value}{'' if data is None else ascii(data)}({','.join(arg.text for arg in args)})")
    new.op, new.data, new.args, new.whole, new.sign, new.square = op, data, args, whole, sign, square
    new.depth = 1 + max((inner.depth for arg in args for inner in arg.atoms), default=0)
    if new.depth > DEPTH or len(new) > _ATOM_CHARACTERS:
        raise LimitReached(f"a term is too large, or has functions nested more than {DEPTH} deep")
    scopes = [arg.free for arg in args]
    if op is Op.SUM or op is Op.PRODUCT:
        scopes = [scopes[1], scopes[2], scopes[3] - scopes[0]]
    new.free = frozenset([new] if op is Op.VAR else ()).union(*scopes)
    return Poly.of(new)


Monomial = tuple[tuple[Atom, int], ...]  # sorted, with no exponent 0


class _kept(Generic[T]):
    """As `functools.cached_property`, whose lock in Python 3.11 costs more than most of the properties below."""

    def __init__(self, compute: Callable[["Poly"], T]) -> None:
        self._compute = compute

    def __get__(self, x: "Poly", _: type) -> T:
        value = x.__dict__[self._compute.__name__] = self._compute(x)
        return value


class Poly:
    """A polynomial. Never change `terms`."""

    def __init__(self, terms: Mapping[Monomial, Number]) -> None:
        self.terms: dict[Monomial, Number] = {
            monomial: c if type(c) is int or c.denominator != 1 else c.numerator for monomial, c in terms.items() if c
        }

    @staticmethod
    def of(value: "Poly | Atom | Number") -> "Poly":
        if isinstance(value, Poly):
            return value
        return Poly({((value, 1),): 1} if isinstance(value, Atom) else {(): value})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        return self._hash

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __repr__(self) -> str:
        return self.text

    def __add__(self, other: "Poly | Number") -> "Poly":
        return total((self, Poly.of(other))) if other else self

    def __sub__(self, other: "Poly | Number") -> "Poly":
        return self + -other

    def __neg__(self) -> "Poly":
        return self * -1

    def __mul__(self, other: "Poly | Number") -> "Poly":
        if not isinstance(other, Poly):
            scale = other.numerator if other.denominator == 1 else other
            return self if scale == 1 else Poly({monomial: c * scale for monomial, c in self.terms.items()})
        if self.terms == ONE.terms or other.terms == ONE.terms:
            return other if self.terms == ONE.terms else self
        terms: dict[Monomial, Number] = {}
        budget = current_budget()
        for left, a in self.terms.items():
            budget.check(1 + len(other.terms))
            _check_size(len(terms), a)
            for right, b in other.terms.items():
                monomial, c = _times(left, right, a * b) if left and right else (left or right, a * b)
                terms[monomial] = terms.get(monomial, 0) + c
        return Poly(terms)

    def __pow__(self, exponent: int) -> "Poly":
        if exponent == 1:
            return self
        if exponent > 0 and len(self.terms) == 1 and self.leading == 1 and not any(x.square for x in self.atoms):
            return Poly({tuple((base, times * exponent) for base, times in max(self.terms)): 1})
        if exponent > 2 and len(self.terms) == 2:
            return _by_binomial_theorem(self, exponent)
        result = ONE
        for bit in f"{exponent:b}":
            result = result * result * self if int(bit) else result * result
        return result

    @_kept
    def _hash(self) -> int:
        return hash(frozenset(self.terms.items()))

    @_kept
    def text(self) -> str:
        """Different polynomials have different texts. Numbers are hexadecimal, which Python writes at any length."""
        return "+".join(
            f"{c.numerator:x}/{c.denominator:x}" + "".join(f"*{base}^{exponent:x}" for base, exponent in monomial)
            for monomial, c in sorted(self.terms.items())
        )

    @_kept
    def atoms(self) -> tuple[Atom, ...]:
        return tuple(sorted({base for monomial in self.terms for base, _ in monomial}))

    @_kept
    def free(self) -> frozenset[Atom]:
        return frozenset[Atom]().union(*(base.free for base in self.atoms))

    @property
    def constant(self) -> Number:
        """The term without atoms."""
        return self.terms.get((), 0)

    @property
    def leading(self) -> Number:
        return self.terms[max(self.terms)]

    def as_atom(self, op: Op | None = None) -> Atom:
        if not self.atoms or self != Poly.of(self.atoms[0]) or op not in (None, self.atoms[0].op):
            raise Rejected(f"arithmetic: a hint is not a single {'variable' if op is Op.VAR else 'atom'}")
        return self.atoms[0]

    @_kept
    def content(self) -> Fraction:
        """The positive number that leaves coprime integer coefficients when it is divided out."""
        numbers = self.terms.values()
        return Fraction(math.gcd(*(c.numerator for c in numbers)) or 1, math.lcm(*(c.denominator for c in numbers)))

    @_kept
    def sign(self) -> int:
        """ANY_SIGN, NONNEGATIVE or POSITIVE: what the signs of the coefficients and the atoms show."""
        best = NONNEGATIVE
        for monomial, c in self.terms.items():
            sign = min((base.sign or 1 - exponent % 2 for base, exponent in monomial), default=POSITIVE)
            if c < 0 or sign == ANY_SIGN:
                return ANY_SIGN
            best = max(best, sign)
        return best

    @_kept
    def whole(self) -> bool:
        """Is it an integer whenever its atoms are? By Newton's series, the points 0..degree in each atom decide."""
        if all(type(c) is int and is_whole(monomial) for monomial, c in self.terms.items()):
            return True
        rest = self.split_whole()[1]
        if not all(map(is_whole, rest.terms)):
            return False
        ranges = [range(1 + max(rest.powers_of(base))) for base in rest.atoms]
        if math.prod(axis.stop for axis in ranges) > _GRID_POINTS:
            return False
        modulus = rest.content.denominator
        terms = (rest * modulus).terms.items()
        for point in product(*ranges):
            current_budget().check(4 + len(terms))
            at = dict(zip(rest.atoms, point, strict=True))
            if sum(c * math.prod(pow(at[x], e, modulus) for x, e in monomial) for monomial, c in terms) % modulus:
                return False
        return True

    def split_whole(self) -> tuple["Poly", "Poly"]:
        """An evident integer, and the rest, in which each whole monomial has a coefficient between 0 and 1."""
        part = Poly({monomial: math.floor(c) for monomial, c in self.terms.items() if is_whole(monomial)})
        return part, self - part

    def powers_of(self, base: Atom) -> dict[int, "Poly"]:
        """The coefficient of each power of the atom. Occurrences inside other atoms do not count."""
        groups: dict[int, dict[Monomial, Number]] = {}
        for monomial, c in self.terms.items():
            others = dict(monomial)
            exponent = others.pop(base, 0)
            groups.setdefault(exponent, {})[tuple(others.items()) if exponent else monomial] = c
        return {exponent: Poly(terms) for exponent, terms in groups.items()}

    def common_exponents(self) -> dict[Atom, int]:
        """The least exponent of each atom over all the terms."""
        rows = [dict(monomial) for monomial in self.terms]
        return {base: min(row.get(base, 0) for row in rows) for base in self.atoms}

    def divided(self, exponents: Mapping[Atom, int]) -> "Poly":
        """The quotient by a monomial whose exponents come from `common_exponents`."""
        divisor = tuple((base, -exponent) for base, exponent in sorted(exponents.items()) if exponent)
        return Poly(dict(_times(monomial, divisor, c) for monomial, c in self.terms.items())) if divisor else self


ZERO, ONE = Poly({}), Poly({(): 1})


def total(summands: Iterable[Poly]) -> Poly:
    first, *others = [*summands] or [ZERO]
    if not others:
        return first
    terms = dict(first.terms)
    for summand in others:
        for monomial, c in summand.terms.items():
            terms[monomial] = terms[monomial] + c if monomial in terms else c
    return Poly(terms)


def multiplied(factors: Iterable[Poly]) -> Poly:
    first, *others = [*factors] or [ONE]
    return math.prod(others, start=first)


def _by_binomial_theorem(base: Poly, exponent: int) -> Poly:
    _check_size(exponent, 1)
    first, second = (Poly({monomial: c}) for monomial, c in base.terms.items())
    firsts = list(accumulate(repeat(first, exponent), mul, initial=ONE))
    summands, ways, later = [], 1, ONE
    for taken, earlier in enumerate(reversed(firsts)):
        current_budget().check(ways.bit_length() / 1000)
        summands.append(earlier * later * ways)
        ways, later = ways * (exponent - taken) // (taken + 1), later * second
    return total(summands)


def _check_size(terms: int, c: Number) -> None:
    if terms > limits.MONOMIALS or max(c.numerator, -c.numerator, c.denominator) >> limits.NUMBER_BITS:
        raise LimitReached("a polynomial is beyond the limit on its terms or its coefficients")


def is_whole(monomial: Monomial) -> bool:
    return all(base.whole and exponent > 0 for base, exponent in monomial)


def _times(left: Monomial, right: Monomial, coefficient: Number) -> tuple[Monomial, Number]:
    exponents = dict(left)
    for base, exponent in right:
        exponent += exponents.pop(base, 0)
        if exponent == 2 and base.square:
            coefficient *= base.square
        elif exponent:
            exponents[base] = exponent
    return tuple(sorted(exponents.items())), coefficient
