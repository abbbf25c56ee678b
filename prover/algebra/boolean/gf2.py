"""Polynomials over GF(2) in which x*x = x: the algebraic normal form of a proposition or a set."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import compress
from typing import Any

from prover.algebra.boolean import moebius
from prover.algebra.boolean.elimination import packed
from prover.algebra.boolean.pointwise import circuit_of
from prover.base.budget import DEFAULT_SECONDS, SECOND, Budget
from prover.base.errors import GaveUp, InputError
from prover.base.lazy import lazily
from prover.kernel.leaves.logic.gf2 import polynomials, product
from prover.kernel.leaves.logic.tables import column
from prover.syntax.reader import read_expression
from prover.terms.nodes import Op, Term, make, truth, var
from prover.terms.sorts import PROPOSITION
from prover.terms.walk import natural_order

_AS_DIGITS = bytes.maketrans(b"\0\1", b"01")
_AS_BITS = bytes.maketrans(b"01", b"\0\1")
_html = lazily("prover.render.html")
_steps = lazily("prover.render.steps")


class Polynomial:
    """A Boolean function as its one polynomial. `+` is exclusive or, and `*` is and.

    >>> either = Polynomial("p | q")
    >>> either, either.degree, either.evaluate({"p": 1, "q": 0})
    (Polynomial('p + q + p*q over GF(2)'), 2, 1)
    >>> either + 1 == Polynomial("~p") * Polynomial("~q")
    True
    """

    _names: Sequence[str]  # in natural order; bit i of a mask stands for the i-th
    _content: int | frozenset[int]  # the masks of the monomials, or one bit for each mask

    def __init__(self, expression: str | int = 0, *, timeout: float | None = DEFAULT_SECONDS) -> None:
        """Compile a logic or set expression, or 0 or 1. Raises `InputError`, also if the polynomial is too large."""
        if isinstance(expression, int):
            self._names, self._content = (), expression % 2
            return
        budget = Budget(timeout)
        try:
            vars(self).update(vars(polynomial_of(read_expression(expression, budget).claim, budget)))
        except GaveUp as reason:
            raise InputError(str(reason), "use fewer variables, or a longer `timeout`") from None

    @staticmethod
    def from_table(values: Iterable[int] | int, variables: Sequence[str]) -> "Polynomial":
        """The polynomial with these values, or with the bits of one integer as its values.

        The i-th variable is 1 in the rows whose number has bit i set.

        >>> print(Polynomial.from_table([0, 1, 1, 1], ["p", "q"]))
        p + q + p*q
        """
        count = len(variables)
        if count > moebius.DENSE_VARIABLES or len(set(variables)) < count:
            raise InputError(f"a table has up to {moebius.DENSE_VARIABLES} different variables", "name each once")
        table = values if isinstance(values, int) else _packed_values(values, 1 << count)
        if table < 0 or table.bit_length() > 1 << count:
            raise InputError(f"this table needs {1 << count:,} values, each 0 or 1", "give one value for each row")
        polynomial = _made(variables, moebius.transform(table, count))
        names = sorted(variables, key=natural_order)
        return polynomial if names == list(variables) else _made(names, polynomial._over(names))

    @cached_property
    def monomials(self) -> tuple[tuple[str, ...], ...]:
        """The names in each monomial, lowest degree first. The constant 1 has none."""
        return tuple(map(tuple, _monomials(self, Budget())))

    @cached_property
    def variables(self) -> tuple[str, ...]:
        """The names on which the value depends."""
        used = 0
        for mask in self._masks:
            used |= mask
        return tuple(self._names[position] for position in moebius.set_bits(used))

    @property
    def degree(self) -> int:
        """The most names in one monomial. The zero polynomial has degree -1."""
        return max(map(int.bit_count, self._masks), default=-1)

    def evaluate(self, values: Mapping[str, int]) -> int:
        """The value, 0 or 1, where each variable is 0 or 1."""
        for name in self.variables:
            if values.get(name) not in (0, 1):
                raise InputError(f"`{name}` needs a value, 0 or 1", f"give one for each of {', '.join(self.variables)}")
        false = ~packed([position for position, name in enumerate(self._names) if values.get(name)])
        return sum(not mask & false for mask in self._masks) % 2

    def __add__(self, other: "Polynomial | int") -> "Polynomial":
        if not isinstance(other, Polynomial | int):
            return NotImplemented
        names, left, right = self._aligned(other)
        return _made(names, left ^ right)

    def __mul__(self, other: "Polynomial | int") -> "Polynomial":
        if not isinstance(other, Polynomial | int):
            return NotImplemented
        names, left, right = self._aligned(other)
        if len(names) <= moebius.DENSE_VARIABLES and 500 * len(left) * len(right) > 1 << len(names):
            first, second = (moebius.transform(packed(masks), len(names)) for masks in (left, right))
            return _made(names, moebius.transform(first & second, len(names)))
        try:
            return _made(names, frozenset(product(left, right, Budget())))
        except GaveUp as reason:
            raise InputError(str(reason), "use fewer variables") from None

    __radd__ = __sub__ = __rsub__ = __add__
    __rmul__ = __mul__

    def __pow__(self, exponent: int) -> "Polynomial":
        if not isinstance(exponent, int) or exponent < 0:
            return NotImplemented
        return self if exponent else Polynomial(1)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Polynomial) and not (isinstance(other, int) and other in (0, 1)):
            return NotImplemented
        _, left, right = self._aligned(other)
        return left == right

    def __hash__(self) -> int:
        return hash(self.monomials) if self.variables else len(self._masks)

    def __bool__(self) -> bool:
        return bool(self._content)

    def __str__(self) -> str:
        return text_of(self, Budget())

    def __repr__(self) -> str:
        return f"Polynomial({f'{self} over GF(2)'!r})"

    def _repr_html_(self) -> str:
        shown = term_of(self) if self.variables and len(self._masks) <= 500 else str(self)[:10_000]
        return str(_html.fragment([_steps.Chain(shown)]))

    @cached_property
    def _masks(self) -> frozenset[int]:
        return frozenset(moebius.set_bits(self._content)) if isinstance(self._content, int) else self._content

    def _aligned(self, other: "Polynomial | int") -> tuple[list[str], frozenset[int], frozenset[int]]:
        other = Polynomial(other) if isinstance(other, int) else other
        names = sorted({*self._names, *other._names}, key=natural_order)
        return names, self._over(names), other._over(names)

    def _over(self, names: Sequence[str]) -> frozenset[int]:
        if list(names) == list(self._names):
            return self._masks
        place = {name: position for position, name in enumerate(names)}
        moved = [1 << place[name] for name in self._names]
        return frozenset(sum(moved[position] for position in moebius.set_bits(mask)) for mask in self._masks)


def polynomial_of(term: Term, budget: Budget | None = None) -> Polynomial:
    """The polynomial of a proposition, or of membership in a set."""
    budget = budget or Budget()
    circuit, (literal,), variables = circuit_of([term], budget)
    names, is_narrow = [variable.data for variable in variables], len(variables) <= moebius.DENSE_VARIABLES
    if len(variables) > 16:
        with suppress(*([GaveUp] if is_narrow else [])):
            (masks,) = polynomials(circuit, [literal], budget.share(0.3, work=SECOND / 5) if is_narrow else budget)
            return _made(names, frozenset(masks))
    return _made(names, moebius.transform(column(circuit, literal, list(circuit.inputs.values()), budget), len(names)))


def count_monomials(polynomial: Polynomial) -> int:
    content = polynomial._content
    return content.bit_count() if isinstance(content, int) else len(content)


def text_of(polynomial: Polynomial, budget: Budget) -> str:
    return " + ".join("*".join(names) or "1" for names in _monomials(polynomial, budget)) or "0"


def _monomials(polynomial: Polynomial, budget: Budget) -> Iterator[Iterator[str]]:
    by_degree: defaultdict[int, list[str]] = defaultdict(list)
    for mask in budget.paced(polynomial._masks):
        by_degree[mask.bit_count()].append(f"{mask:b}"[::-1])  # a digit for each name, in their order
    for degree in sorted(by_degree):
        for digits in budget.paced(sorted(by_degree[degree], reverse=True)):
            yield compress(polynomial._names, digits.encode().translate(_AS_BITS))


def term_of(polynomial: Polynomial) -> Term:
    """A proposition that prints as the polynomial does."""
    products = [spelled(Op.AND, [var(name, PROPOSITION) for name in names]) for names in polynomial.monomials]
    return spelled(Op.XOR, products)


def spelled(op: Op, operands: Sequence[Term]) -> Term:
    """A sum (XOR) or a product (AND) over GF(2)."""
    return make(op, *operands, data="gf2") if len(operands) > 1 else operands[0] if operands else truth(op is Op.AND)


def _made(names: Sequence[str], content: int | frozenset[int]) -> Polynomial:
    polynomial = Polynomial()
    polynomial._names, polynomial._content = tuple(names), content
    return polynomial


def _packed_values(values: Any, rows: int) -> int:
    """The values as one integer, or -1 if they are not so many zeros and ones."""
    try:
        data = bytes(
            values.astype(bool) if hasattr(values, "astype") and ((values == 0) | (values == 1)).all() else values
        )
    except (TypeError, ValueError):
        return -1
    return int(data.translate(_AS_DIGITS)[::-1], 2) if len(data) == rows and not data.translate(None, b"\0\1") else -1
