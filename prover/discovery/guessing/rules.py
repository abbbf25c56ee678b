"""What every conjectured rule can do, and how the evidence for it is weighed."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from prover.base.budget import Budget
from prover.discovery.guessing.series import Number, Series
from prover.discovery.guessing.surprise import surprises
from prover.render.steps import Inline
from prover.syntax import show
from prover.terms.nodes import Op, Term, make, numeral

NEEDED_BITS = 3.0
NEEDED_SPARE = 2
_WEIGHED_TERMS = 1000


class Part(NamedTuple):
    """A piece of a rule that these terms must confirm by themselves."""

    confirming: frozenset[int]
    search_bits: float


class Evidence(NamedTuple):
    fixing: frozenset[int]  # the indices of the terms that are given, or were used up in finding the coefficients
    coefficient_bits: float
    search_bits: float  # to pick the rule's shape among those that are tried
    parts: tuple[Part, ...] = ()
    ceiling: float = math.inf  # a rule is no surer than the rule that it builds on
    needed_bits: float = NEEDED_BITS

    def moved(self, shift: int) -> "Evidence":
        """For the same terms, with this much added to their indices."""
        parts = tuple(Part(frozenset(n + shift for n in confirming), spent) for confirming, spent in self.parts)
        return self._replace(fixing=frozenset(n + shift for n in self.fixing), parts=parts)

    def bits(self, series: Series, budget: Budget) -> float:
        """The information in the terms, less what the rule and the search spent.

        The rule spends the terms that fix it, or the length of its coefficients if that is more.
        """
        information = series.derived(information_in, budget)
        fixing = sum(information.get(n, 0) for n in self.fixing)
        if any(sum(information.get(n, 0) for n in part.confirming) < part.search_bits for part in self.parts):
            return -math.inf
        spent = max(fixing, self.coefficient_bits) + self.search_bits
        return min(self.ceiling, round(sum(information.values()) - spent, 6))


def information_in(series: Series, budget: Budget) -> dict[int, float]:
    """The bits of each term, by its index."""
    return dict(zip(series.indices, surprises(series.terms[:_WEIGHED_TERMS], budget), strict=False))


def bits_to_write(numbers: Iterable[int]) -> float:
    """Each takes its sign, its digits, and a little for their count."""
    digits = [math.log2(abs(number)) if number else None for number in numbers]
    return sum(1 if count is None else 1.5 + count + math.log2(1 + count) for count in digits)


class Rule(ABC):
    """A rule that gives all the terms of `data`, but for the first `given`. It keeps the later ones that it finds."""

    def __init__(self, kind: str, data: Series, given: int, evidence: Evidence) -> None:
        self.kind, self.data, self.given, self.evidence = kind, data, given, evidence
        self.known = Series(data.start, data.terms)

    @property
    def spare(self) -> int:
        return len(self.data) - len(self.evidence.fixing)

    def bits(self, budget: Budget) -> float:
        return self.evidence.bits(self.data, budget)

    def is_confirmed(self, budget: Budget) -> bool:
        return self.spare >= NEEDED_SPARE and self.bits(budget) >= self.evidence.needed_bits

    def term(self, n: int, budget: Budget) -> Number:
        """Raises `NoValue` if the rule ends before n."""
        while self.known.end <= n:
            budget.check()
            self.known.append(self.following(self.known.end, budget))
        return self.known(n)

    @abstractmethod
    def following(self, n: int, budget: Budget) -> Number:
        """The term after those that are `known`."""

    @abstractmethod
    def description(self, name: str, budget: Budget) -> list[Inline]:
        """The rule for a reader."""

    @abstractmethod
    def equations(self, name: str, budget: Budget) -> list[str]:
        """The rule in the language: the text after each `let`."""

    def formula(self, budget: Budget) -> Term | None:
        """One short formula in n for all the terms."""
        return None

    def first_equations(self, name: str) -> list[str]:
        return [show(equation) for equation in self._first_values(name, self.given)]

    def with_first_values(self, name: str, count: int | None = None) -> list[Inline]:
        """What a description ends in."""
        parts: list[Inline] = []
        for equation in self._first_values(name, self.given if count is None else count):
            parts += [", " if parts else ", with ", equation]
        return parts

    def _first_values(self, name: str, count: int) -> list[Term]:
        return [
            make(Op.EQ, make(Op.CALL, numeral(n), data=name), numeral(self.data(n))) for n in self.data.indices[:count]
        ]


def as_text(parts: Sequence[Inline]) -> str:
    return "".join(part if isinstance(part, str) else show(part) for part in parts)


def plus(text: str, number: int) -> str:
    """
    >>> plus("n", -2), plus("n", 0)
    ('n - 2', 'n')
    """
    return f"{text} {'-' if number < 0 else '+'} {abs(number)}" if number else text
