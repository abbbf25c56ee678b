"""`guess`: conjecture the rule of a sequence from its first terms."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any, Literal, NoReturn

from prover.algebra.linear_forms import shifted
from prover.algebra.multivariate import polynomial_in
from prover.algebra.normal_forms import coefficients
from prover.base import limits
from prover.base.budget import DEFAULT_SECONDS, SECOND, Budget
from prover.base.errors import GaveUp, InputError
from prover.discovery.sequence_rules import KINDS, Candidate, Terms, best_candidates, needed_spare
from prover.interchange.term_lists import read_terms
from prover.kernel.arithmetic import bits
from prover.methods.closed_forms import conjectures, polynomials
from prover.methods.closed_forms.book_form import ONE, book_form
from prover.methods.closed_forms.samples import Samples
from prover.render.answer import EXIT_STATUS, Answer
from prover.render.steps import Field, Inline, Step, Verdict
from prover.render.values import value_text
from prover.syntax import show
from prover.syntax.typed_numbers import exact
from prover.terms.codec import number_text
from prover.terms.nodes import Op, Term, make, numeral, var
from prover.terms.statement import Recurrence, Statement

TERMS = 100_000  # given, or asked for
_USUALLY_SHOWN = 3
_LARGEST_START = 10**18
_N = var("n")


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
    values: list[int | Fraction] = []
    remarks: list[str] = []
    try:
        listed_start, values, remarks = _read(terms, budget)
        start = (1 if listed_start is None else listed_start) if start is None else start
        confirmed, weak = best_candidates(values, start, budget)
        return Guess(values, start, confirmed, [*remarks, *_notes(values, start, confirmed, weak, budget)], budget)
    except GaveUp as reason:
        notes = [*remarks, f"The {'search' if values else 'reading of the terms'} stopped early: {reason}."]
        return Guess(values, 1 if start is None else start, None, notes, budget)


class Guess(Answer):
    """A conjectured `rule`, or None. It has a `kind`, perhaps a closed `formula`, and predicted `spare` terms."""

    def __init__(
        self, terms: Terms, start: int, candidate: Candidate | None, notes: Sequence[str], budget: Budget
    ) -> None:
        """Guesses come from `guess`."""
        self._terms, self._candidate = terms, candidate
        self._rule = _rule_parts(candidate, terms, start, budget) if candidate else []
        self._formula = (
            _closed_form(candidate, terms, start, budget.sparing(0.9).share(work=5 * SECOND)) if candidate else None
        )
        self.verdict: Literal["conjecture", "unknown"] = "conjecture" if candidate else "unknown"
        self.rule = _text(self._rule) or None
        self.kind = candidate.kind if candidate else None
        self.formula = show(self._formula) if self._formula else None
        self.spare = candidate.spare if candidate else 0
        self.start, self.notes = start, list(notes)
        self._shown: list[str] | None = None  # the next terms, as text

    def next(self, count: int = 1) -> list[Fraction]:
        """The terms that the rule gives after the last one. Without a rule there are none."""
        if type(count) is not int or not 0 <= count <= TERMS:
            raise InputError(f"the number of next terms must be a whole number from 0 to {TERMS:,}", "ask for 3, say")
        return list(self._following(count))

    def _show_next(self, count: int, budget: Budget) -> None:
        self._shown = []
        for term in self._following(count):
            if len(self._shown) >= _USUALLY_SHOWN and not budget.remaining():
                self.notes.append(f"The time limit was reached after {len(self._shown):,} of the next terms.")
                return
            self._shown.append(number_text(term))

    def _next_texts(self) -> list[str]:
        return [*map(number_text, self.next(_USUALLY_SHOWN))] if self._shown is None else self._shown

    def _following(self, count: int) -> Iterator[Fraction]:
        room = 25 * limits.NUMBER_BITS
        continued = self._candidate.continued(self._terms, self.start) if self._candidate else ()
        for given, term in enumerate(islice(continued, count)):
            room -= bits(term)
            if room < 0:
                message = f"the next terms are beyond the limit of {25 * limits.NUMBER_BITS:,} bits in all"
                raise InputError(message, f"ask for at most {given:,}")
            yield Fraction(term)

    def as_dict(self) -> dict[str, Any]:
        keys = ("verdict", "rule", "kind", "formula", "spare", "start", "notes")
        return {key: getattr(self, key) for key in keys} | {"next": self._next_texts()}

    def __bool__(self) -> NoReturn:
        raise TypeError("a search may find nothing; look at its `rule`")

    def __repr__(self) -> str:
        return f"<{self.verdict}: {(self.rule or 'no rule')[:100]}>"

    def _exit_status(self) -> int:
        return 0 if self.rule else EXIT_STATUS["unknown"]

    def _steps(self, explain: bool) -> list[Step]:
        terms, last = self._terms, self.start + len(self._terms) - 1
        listed = [*map(value_text, terms[:8]), *map(value_text, terms[8:][-2:])]
        if len(terms) > 10:
            listed.insert(8, "...")
        steps: list[Step] = (
            [Field("reading", [f"{', '.join(listed)} as a({self.start}) to a({last})"])] if terms else []
        )
        if self._candidate is None:
            steps.append(Verdict("unknown", "no rule was found"))
        else:
            steps.append(Field("rule", self._rule))
            if self._formula and show(self._formula) not in str(self.rule):
                steps.append(Field("formula", [make(Op.EQ, _member(0), self._formula)]))
            steps += [Field("next", [", ".join(following)])] if (following := self._next_texts()) else []
            evidence = f"{len(terms) - self.spare:,} of the terms fix it, and {self.spare:,} spare terms confirm it"
            steps.append(Verdict("conjecture", f"a {self.kind} rule; {evidence}"))
        return steps + [Field("note", [note]) for note in self.notes]


def _read(terms: Iterable[Any] | str, budget: Budget) -> tuple[int | None, list[int | Fraction], list[str]]:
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


def _notes(terms: Terms, start: int, confirmed: Candidate | None, weak: Candidate | None, budget: Budget) -> list[str]:
    if confirmed:
        return []
    if weak:
        missing = needed_spare(weak, terms) - weak.spare
        rule = _text(_rule_parts(weak, terms, start, budget))
        return [f"Too few spare terms confirm {rule}. Give {missing} more."]
    return [f"The kinds tried were {', '.join(KINDS[:-1])} and {KINDS[-1]}. More terms allow larger rules."]


def _member(back: int) -> Term:
    return make(Op.CALL, shifted(_N, -back), data="a")


def _text(parts: Sequence[Inline]) -> str:
    return "".join(part if isinstance(part, str) else show(part) for part in parts)


def _rule_parts(candidate: Candidate, terms: Terms, start: int, budget: Budget) -> list[Inline]:
    rule, given = candidate.rule, candidate.given
    parts: list[Inline]
    if candidate.period > 1:
        given -= rule.order
        parts = _cases(candidate, terms, start, given, budget)
    elif rule.order:
        parts = [rule.equation(_N, _member, budget)]
    else:
        parts = [make(Op.EQ, _member(0), _right_side(candidate, budget))]
    for place, term in enumerate(terms[:given]):
        first = make(Op.EQ, make(Op.CALL, numeral(start + place), data="a"), numeral(term))
        parts += [", " if place else ", with ", first]
    return parts


def _cases(candidate: Candidate, terms: Terms, start: int, skipped: int, budget: Budget) -> list[Inline]:
    period, length = candidate.period, candidate.rule.order
    values = [*terms[skipped:], *islice(candidate.continued(terms, start), 2 * length + 40 * period)]
    cases = polynomials.by_residue(values, start + skipped, period, length // period + 13, budget) or []
    if formula := polynomials.rounded(cases, _N, budget):
        return [make(Op.EQ, _member(0), formula)]
    formulas = [polynomials.factored(coefficients(case), _N, budget) for case in cases]
    listed = [part for formula in formulas for part in (", ", formula)][1:]
    residues = ", ".join(map(str, range(period))) if period < 6 else f"0, 1, ..., {period - 1}"
    return [_member(0), " = ", *listed, " where ", make(Op.MOD, _N, numeral(period)), f" is {residues}"]


def _right_side(candidate: Candidate, budget: Budget) -> Term:
    """The rule, solved for a(n)."""
    lead, *others = (polynomial_in(_N, weight) for weight in candidate.rule.weights)
    right = {frozenset([(_member(back), 1)]): weight for back, weight in enumerate(others, 1)}
    return book_form(right | {ONE: polynomial_in(_N, candidate.rule.forcing)}, lead, budget, in_order=True)


def _closed_form(candidate: Candidate, terms: Terms, start: int, budget: Budget) -> Term | None:
    """One formula for all the terms, if the rule has one that is short enough to read."""
    with suppress(GaveUp):
        if not candidate.given:
            return _right_side(candidate, budget)
        if candidate.rule.order > 12 or abs(start) > 1000:
            return None
        first = {start + place: numeral(term) for place, term in enumerate(terms[: candidate.given])}
        recurrence = Recurrence("a", first, _N, 0, _right_side(candidate, budget))
        samples = Samples(Statement(_member(0), domains={"n": "N"}, recurrences={"a": recurrence}), _N, budget)
        for formula, _ in islice(conjectures(samples), 2):
            values = (samples.sampler.value_or_none(formula, {_N: n}) for n in range(start, start + len(terms)))
            if len(show(formula)) < 70 and all(a == b for a, b in zip(terms[:200], values, strict=False)):
                return formula
    return None
