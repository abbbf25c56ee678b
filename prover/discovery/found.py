"""What `discover` returns, and the story of how it was found."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any, Literal, NamedTuple, NoReturn

from prover.algebra import normal_forms
from prover.algebra.lagrange import through_consecutive
from prover.algebra.multivariate import polynomial_in, polynomial_of, term_of
from prover.algebra.univariate import value_at
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp, InputError
from prover.base.lazy import lazily
from prover.deciding.result import Result
from prover.kernel.evaluate import Value
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.closed_forms.book_form import Shape, book_form
from prover.methods.closed_forms.samples import Samples
from prover.methods.numbers.patterns import Pattern
from prover.methods.numbers.sampling import Sampler
from prover.render.answer import EXIT_STATUS, Answer
from prover.render.reading import reading_steps
from prover.render.steps import Chain, Field, Inline, Section, Step, Table, Verdict, say
from prover.render.values import value_text
from prover.syntax.printer import reading, show
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.statement import Recurrence, Statement

_sympy = lazily("prover.backends.to_sympy")

_MOST_FITS = 8
_COLUMNS = 15
_STORY_WORK = 20 * SECOND


class Theorem(NamedTuple):
    """A closed form or a recurrence, with the result that proves it."""

    term: Term
    valid_from: int
    result: Result
    shapes: Sequence[Shape] = ()
    table: Pattern[Value] | None = None  # of the values, if they repeat; None stands where there is no value


class Discovery(Answer):
    """A proved `formula`, which holds from the index `valid_from` on, under `conditions`.

    Without one the verdict is unknown. There may then be a proved `recurrence`, or an unproved `conjecture`.
    An expression that repeats also has a proved `table`. For a statement, `condition` takes the place of the formula.
    """

    def __init__(
        self,
        statement: Statement | None,
        samples: Samples | None = None,
        formula: Theorem | None = None,
        recurrence: Theorem | None = None,
        unproved: Statement | None = None,
        notes: Sequence[str] = (),
    ) -> None:
        """Discoveries come from `discover`."""
        self._expression, self._samples, self._unproved = statement, samples, unproved
        self._formula, self._theorem = formula, formula or recurrence
        self._result = self._theorem.result if self._theorem else None
        self._table = formula.table if formula else None
        self._symbols: dict[str, Any] = {}
        self.reading = reading(statement) if statement else ""
        self.verdict: Literal["proved", "unknown"] = "proved" if formula else "unknown"
        self.checked = bool(formula and formula.result.checked)
        self.formula = show(formula.term) if formula else None
        self.condition: str | None = None
        self.table = _table_json(self._table) if self._table else None
        self.recurrence = show(recurrence.term) if recurrence else None
        self.conjecture = show(unproved.claim.args[1]) if unproved else None
        self.variable: str | None = samples.index.data if samples else None
        self.valid_from = self._theorem.valid_from if self._theorem else 0
        self.conditions = [show(c) for c in self._theorem.result._statement.conditions] if self._theorem else []
        if self._table and self.valid_from:  # the table, and so its theorem, may start before the formula
            self.conditions = [f"{self.variable} >= {self.valid_from}"]
        self.notes = list(dict.fromkeys([*(statement.notes if statement else ()), *notes]))
        self.warnings = list(statement.warnings if statement else ())

    @property
    def certificate(self) -> dict[str, Any] | None:
        """What `prover.check` verifies: the proof of the formula, or else of the recurrence."""
        return None if self._result is None else self._result.certificate

    def to_sympy(self) -> Any:
        """The formula as a SymPy expression, in plain Symbols unless the input had its own.

        A sequence in it is a function that takes its values at whole numbers.
        """
        if self._formula is None:
            raise InputError("no formula was found", "look at `formula` first: it is None here")
        sequences = self._formula.result._statement.recurrences
        functions = {name: _sympy.sequence_function(name, partial(_member, name, sequences)) for name in sequences}
        return _sympy.to_sympy(self._formula.term, functions | self._symbols)

    def as_dict(self) -> dict[str, Any]:
        keys = "formula condition table valid_from verdict checked variable conditions recurrence conjecture"
        keys += " reading notes warnings"
        return {key: getattr(self, key) for key in keys.split()}

    def __bool__(self) -> NoReturn:
        raise TypeError("a search may find nothing; look at its `formula`")

    def __repr__(self) -> str:
        return f"<{self.verdict}{', checked' if self.checked else ''}: {(self.formula or 'no formula')[:100]}>"

    def _exit_status(self) -> int:
        return EXIT_STATUS[self.verdict]

    def _steps(self, explain: bool) -> list[Step]:
        steps = reading_steps(self._expression, self.reading, explain) if self._expression else []
        if self._formula and self._table:
            steps += _table_steps(self._table, str(self.variable))
            steps.append(Verdict("proved", self._formula.result._remark()))
        elif self._formula:
            whole: Inline = self._formula.term if len(self.formula or "") < 2000 else str(self.formula)
            steps.append(Field("formula", [whole, *conditions_of(self._formula.result._statement)]))
            steps.append(Verdict("proved", self._formula.result._remark()))
        else:
            steps.append(Verdict("unknown", f"no closed form was {'proved' if self._unproved else 'found'}"))
        if self._unproved:
            steps.append(
                Field("conjecture", [self._unproved.claim.args[1], *conditions_of(self._unproved), " (not proved)"])
            )
        if self._theorem and not self._formula:
            result = self._theorem.result
            steps.append(Field("recurrence", [self._theorem.term, *conditions_of(result._statement)]))
            steps.append(Field("note", [f"The expression satisfies this recurrence: proved {result._remark()}."]))
        steps += [Field("note", [note]) for note in self.notes]
        if explain and self._table:
            return [*steps, why_remainders_repeat()]
        if explain and self._samples and not self._samples.parameters:
            with suppress(GaveUp):
                steps += _search_story(self._samples, self.valid_from, self._formula)
        elif explain and self._formula and self._formula.shapes:
            steps.append(Section("The search", _shapes_story(self._formula)))
        if explain and self._result is not None:
            claim = self._result._statement
            steps.append(Section("The proof", [say("Claim: ", claim.claim, *conditions_of(claim), ".")]))
            steps += self._result._reasoning()
        return steps


def _member(name: str, sequences: Mapping[str, Recurrence], index: int) -> Term | None:
    if any(sequence.parameters for sequence in sequences.values()):
        return None
    value = Sampler(sequences, Budget(), math.inf).value_or_none(make(Op.CALL, numeral(index), data=name), {})
    return numeral(value) if isinstance(value, int | Fraction) else None


def conditions_of(statement: Statement) -> list[Inline]:
    return [part for at, condition in enumerate(statement.conditions) for part in (", " if at else " for ", condition)]


def _table_json(table: Pattern[Value]) -> dict[str, Any]:
    first = [None if value is None else value_text(value) for value in table.lead_in]
    return {"first": first, "period": table.period, "by_residue": [*map(value_text, table.by_residue())]}


def _table_steps(table: Pattern[Value], name: str) -> list[Step]:
    first = [(n, value) for n, value in enumerate(table.lead_in) if value is not None]
    onwards = f", from {name} = {table.start} on" if table.start else ""
    steps: list[Step] = [Field("period", [f"{table.period}{onwards}"])]
    for label, cells in (name, first), (f"{name} mod {table.period}", list(enumerate(table.by_residue()))):
        for at in range(0, len(cells), _COLUMNS):
            places, values = zip(*cells[at : at + _COLUMNS], strict=True)
            steps.append(Table([label, *map(str, places)], [["value", *map(value_text, values)]]))
    return steps


def why_remainders_repeat(has_other_relations: bool = False) -> Section:
    """The reasoning of `methods.numbers.periodic`."""
    remainders = (
        "What repeats is fixed by a few numbers, such as the remainders of two neighbouring terms of a sequence, and"
        " these fix their own next values. They come back to values that they once had. By induction they repeat"
        " from there on."
    )
    relations = "Each other relation is proved to hold for good, or to fail for good, from some point on."
    rest = "That leaves finitely many cases: the first values, and one period. The kernel has checked each."
    return Section("The proof", [say(remainders), *([say(relations)] if has_other_relations else []), say(rest)])


def _search_story(samples: Samples, start: int, formula: Theorem | None) -> list[Step]:
    """The first values, and the polynomials through one, two, three ... of them."""
    budget, index = Budget(samples.budget.limit).share(work=_STORY_WORK), samples.index
    start = start if formula else samples.lowest
    polynomial = polynomial_of(formula.term) if formula and not formula.shapes else None
    degree = normal_forms.degree(polynomial) if polynomial is not None else None
    sampler, values = Sampler(samples.statement.recurrences, budget), []
    for n in range(start, start + (6 if degree is None else min(degree, _MOST_FITS) + 2)):
        if not isinstance(value := sampler.value_or_none(samples.statement.claim, {index: n}), int | Fraction):
            break
        values.append(value)
    rows: list[list[Inline]] = []
    for used in range(1, len(values) if degree is not None else min(len(values), 5)):
        fit = through_consecutive(start, values[:used], budget)
        predicted, actual = value_at(fit, start + used), values[used]
        outcome = f"{value_text(predicted)} at {index.data} = {start + used}"
        outcome += ": right" if predicted == actual else f", not {value_text(actual)}"
        rows.append([str(used), term_of(polynomial_in(index, fit)), outcome])
    steps: list[Step] = []
    if rows:
        steps.append(Table([index, "value"], [[str(n), value_text(v)] for n, v in enumerate(values, start)]))
        steps.append(say("Lagrange interpolation gives one polynomial through the first points, however many."))
        steps.append(Table(["points", "polynomial", "it predicts"], rows))
    if formula and formula.shapes:
        steps += _shapes_story(formula)
    elif formula:
        points = "enough points" if degree is None else f"{degree + 1} points" if degree else "1 point"
        steps += [say(f"The polynomial through {points} predicts the next values too. Factored:"), Chain(formula.term)]
    return [Section("The search", steps)] if steps else []


def _shapes_story(formula: Theorem) -> list[Step]:
    one = Poly.of(1)
    shapes = [book_form({shape: one}, one, Budget()) for shape in formula.shapes]
    listed = [part for shape in shapes for part in (", ", shape)][1:]
    if not any(formula.shapes):
        return [say("A rational function fits all the values that were computed:"), Chain(formula.term)]
    return [say("The values suggest a formula built from ", *listed, ". This one fits them all:"), Chain(formula.term)]
