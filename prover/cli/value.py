"""The value of an expression without free names, which the repl gives."""

from fractions import Fraction
from typing import Any

from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.render.answer import Answer
from prover.render.reading import reading_steps
from prover.render.steps import Field, Step
from prover.render.values import value_text
from prover.syntax.printer import reading, show
from prover.terms.codec import number_text
from prover.terms.sorts import NUMBER, PROPOSITION, bases
from prover.terms.statement import Statement

_MOST_BITS = 10_000  # of a number that is written out in full


def is_computable(expression: Statement) -> bool:
    is_of_numbers = all(bases(term.sort) <= {NUMBER, PROPOSITION} for term in expression.terms)
    is_closed = not (expression.variables or expression.families or expression.conditions)
    return is_of_numbers and is_closed and expression.claim.sort != PROPOSITION


class Computed(Answer):
    def __init__(self, expression: Statement, budget: Budget) -> None:
        self._expression, self._value, self._notes = expression, None, []
        try:
            self._value = World({}, budget, expression.recurrences).value(expression.claim)
        except Undefined as undefined:
            self._notes.append(f"{show(undefined.term or expression.claim, most=200)} has no value ({undefined}).")
        except GaveUp as reason:
            raise GaveUp(f"the value cannot be computed: {reason}") from None

    def as_dict(self) -> dict[str, Any]:
        return {
            "reading": reading(self._expression),
            "value": None if self._value is None else self._written(),
            "notes": self._notes,
            "warnings": list(self._expression.warnings),
        }

    def _steps(self, explain: bool) -> list[Step]:
        shown = Field("value", ["none" if self._value is None else self._written()])
        notes = (Field("note", [note]) for note in self._notes)
        return [*reading_steps(self._expression, reading(self._expression), explain), shown, *notes]

    def _written(self) -> str:
        value = self._value
        if isinstance(value, int | Fraction) and (value.numerator * value.denominator).bit_length() <= _MOST_BITS:
            return number_text(value)
        return value_text(value)
