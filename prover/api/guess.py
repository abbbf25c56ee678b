"""`guess`: conjecture the rule of a sequence from its first terms."""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any, Literal, NoReturn

from prover.base import limits
from prover.base.budget import DEFAULT_SECONDS, SECOND, Budget
from prover.base.errors import GaveUp, InputError, OutOfTime
from prover.discovery.guessing.rules import NEEDED_SPARE, Rule, as_text
from prover.discovery.guessing.search import Outcome, best_rule
from prover.discovery.guessing.series import NoValue, Number, Series
from prover.interchange.term_lists import read_terms
from prover.kernel.arithmetic import bits
from prover.render.answer import EXIT_STATUS, Answer
from prover.render.steps import Field, Step, Verdict
from prover.render.values import value_text
from prover.syntax import show
from prover.syntax.typed_numbers import exact
from prover.terms.codec import number_text
from prover.terms.nodes import Op, make, var

TERMS = 100_000  # given, or asked for
_USUALLY_SHOWN = 3
_LARGEST_START = 10**18


def guess(terms: Iterable[Any] | str, *, start: int | None = None, timeout: float | None = DEFAULT_SECONDS) -> "Guess":
    """Conjecture a rule for a(start), a(start + 1), ... The first index is 1 unless `start` or the text gives another.

    The terms are ints, Fractions or strings; or one text: a list, an OEIS b-file, or a spreadsheet's CSV.

    >>> guessed = guess([1, 5, 14, 30, 55, 91])
    >>> guessed.rule, guessed.spare, [int(term) for term in guessed.next(2)]
    ('a(n) = n(n + 1)(2n + 1)/6', 2, [140, 204])
    """
    budget = Budget(timeout)
    if start is not None and (type(start) is not int or abs(start) > _LARGEST_START):
        raise InputError("the first index must be a whole number of at most 18 digits", "give one such as 0 or 1")
    values: list[Number] = []
    remarks: list[str] = []
    try:
        listed_start, values, remarks = _read(terms, budget)
        start = (1 if listed_start is None else listed_start) if start is None else start
        data = Series(start, values)
        outcome = best_rule(data, budget)
        return Guess(data, outcome.rule, [*remarks, *_notes(outcome, budget)], budget)
    except GaveUp as reason:
        notes = [*remarks, f"The {'search' if values else 'reading of the terms'} stopped early: {reason}."]
        return Guess(Series(1 if start is None else start, values), None, notes, budget)


class Guess(Answer):
    """A conjectured `rule`, or None. It has a `kind`, a `definition` for `prove`, and perhaps a closed `formula`.

    It predicted `spare` terms, which hold so many `bits` more than the rule and the search for it spent.
    """

    def __init__(self, data: Series, rule: Rule | None, notes: Sequence[str], budget: Budget) -> None:
        """Guesses come from `guess`."""
        self._data, self._rule, self._seconds = data, rule, budget.limit
        self._description = rule.description("a", budget) if rule else []
        self.verdict: Literal["conjecture", "unknown"] = "conjecture" if rule else "unknown"
        self.rule = as_text(self._description) or None
        self.kind = rule.kind if rule else None
        self.definition = "; ".join(f"let {text}" for text in rule.equations("a", budget)) if rule else None
        self.spare = rule.spare if rule else 0
        self.bits = math.floor(rule.bits(budget)) if rule else 0
        self._formula = rule.formula(budget.sparing(0.9).share(work=5 * SECOND)) if rule else None
        self.formula = show(self._formula) if self._formula else None
        self.start, self.notes = data.start, list(notes)
        self._shown: list[str] | None = None  # the next terms, as text

    def next(self, count: int = 1) -> list[Fraction]:
        """The terms that the rule gives after the last one. Without a rule there are none."""
        if type(count) is not int or not 0 <= count <= TERMS:
            raise InputError(f"the number of next terms must be a whole number from 0 to {TERMS:,}", "ask for 3, say")
        terms: list[Fraction] = []
        try:
            terms.extend(self._following(count, Budget(self._seconds)))
        except OutOfTime:
            raise InputError(
                "the next terms take longer than the time limit", f"ask for at most {len(terms):,}"
            ) from None
        return terms

    def _show_next(self, count: int, budget: Budget) -> None:
        self._shown = []
        try:
            for term in self._following(count, budget):
                if len(self._shown) >= _USUALLY_SHOWN:
                    budget.check()
                self._shown.append(number_text(term))
        except OutOfTime:
            self.notes.append(f"The time limit was reached after {len(self._shown):,} of the next terms.")

    def _next_texts(self) -> list[str]:
        return [*map(number_text, self.next(_USUALLY_SHOWN))] if self._shown is None else self._shown

    def _following(self, count: int, budget: Budget) -> Iterator[Fraction]:
        if self._rule is None:
            return
        room = 25 * limits.NUMBER_BITS
        for given in range(count):
            try:
                term = self._rule.term(self._data.end + given, budget)
            except NoValue as reason:
                raise InputError(f"the rule stops, since {reason}", f"ask for at most {given:,}") from None
            room -= bits(term)
            if room < 0:
                message = f"the next terms are beyond the limit of {25 * limits.NUMBER_BITS:,} bits in all"
                raise InputError(message, f"ask for at most {given:,}")
            yield Fraction(term)

    def as_dict(self) -> dict[str, Any]:
        keys = ("verdict", "rule", "kind", "formula", "definition", "spare", "bits", "start", "notes")
        return {key: getattr(self, key) for key in keys} | {"next": self._next_texts()}

    def __bool__(self) -> NoReturn:
        raise TypeError("a search may find nothing; look at its `rule`")

    def __repr__(self) -> str:
        return f"<{self.verdict}: {(self.rule or 'no rule')[:100]}>"

    def _exit_status(self) -> int:
        return 0 if self.rule else EXIT_STATUS["unknown"]

    def _steps(self, explain: bool) -> list[Step]:
        terms, last = self._data.terms, self._data.end - 1
        listed = [*map(value_text, terms[:8]), *map(value_text, terms[8:][-2:])]
        if len(terms) > 10:
            listed.insert(8, "...")
        steps: list[Step] = (
            [Field("reading", [f"{', '.join(listed)} as a({self.start}) to a({last})"])] if terms else []
        )
        if self._rule is None:
            steps.append(Verdict("unknown", "no rule was found"))
        else:
            steps.append(Field("rule", self._description))
            if self._formula and show(self._formula) not in str(self.rule):
                steps.append(Field("formula", [make(Op.EQ, make(Op.CALL, var("n"), data="a"), self._formula)]))
            steps.append(Field("definition", [str(self.definition)]))
            steps += [Field("next", [", ".join(following)])] if (following := self._next_texts()) else []
            evidence = f"{len(terms) - self.spare:,} of the terms fix it, and {self.spare:,} spare terms confirm it"
            name = self._rule.kind.replace("beatty", "Beatty")
            kind = f"{'an' if name[0] in 'aeiou' else 'a'} {name} rule"
            steps.append(Verdict("conjecture", f"{kind}; {evidence}, with {self.bits:,} bits of evidence"))
        return steps + [Field("note", [note]) for note in self.notes]


def _read(terms: Iterable[Any] | str, budget: Budget) -> tuple[int | None, list[Number], list[str]]:
    if isinstance(terms, str):
        start, values, notes = read_terms(terms, budget)
    elif isinstance(terms, Iterable) and not isinstance(terms, bytes | set | frozenset | dict):
        start, values, notes = None, [], []
        for term in islice(terms, TERMS + 1):
            budget.check()
            values.append(exact(term))
    else:
        raise InputError(
            f"the terms must come in order, not as {type(terms).__name__}", "pass a list: [1, 4, 9, 16, 25]"
        )
    if not values:
        raise InputError("there are no terms", "give the first terms, as in `1, 4, 9, 16, 25`")
    if len(values) > TERMS:
        raise InputError(f"the terms are beyond the limit of {TERMS:,}", "give the earlier terms only")
    return start, [value.numerator if value.denominator == 1 else value for value in values], notes


def _notes(outcome: Outcome, budget: Budget) -> list[str]:
    if outcome.rule:
        return []
    texts = [as_text(rule.description("a", budget)) for rule in outcome.doubtful]
    match outcome.doubtful:
        case [rule] if rule.spare < NEEDED_SPARE:
            return [f"Too few spare terms confirm {texts[0]}. Give {NEEDED_SPARE - rule.spare} more."]
        case [rule]:
            evidence = (
                f"{max(0, math.floor(rule.bits(budget)))} of the {rule.evidence.needed_bits:g} bits of evidence needed"
            )
            return [f"There are only {evidence} for {texts[0]}. Give more terms."]
        case [_, _]:
            return [
                f"Two rules fit about as well, and go on differently. One is {texts[0]}.",
                f"The other is {texts[1]}.",
            ]
    return [
        "Linear, nonlinear and other recurrences were tried, also behind transforms. More terms allow larger rules."
    ]
