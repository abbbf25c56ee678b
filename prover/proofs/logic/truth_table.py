"""Truth tables as a textbook prints them: all true first, and a column for each part."""

from collections.abc import Sequence
from typing import Any

from prover.algebra.boolean.pointwise import SET_RELATIONS, circuit_of
from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.kernel.leaves.logic.tables import column
from prover.render.answer import Answer
from prover.render.reading import reading_steps
from prover.render.steps import Inline, Step, Table, say
from prover.syntax.printer import reading, show
from prover.terms.nodes import BINDERS, Op, Term
from prover.terms.sorts import SET
from prover.terms.statement import Statement
from prover.terms.walk import subterms

PRINTED_VARIABLES = 16
_WIDEST = 110


class TruthTable(Answer):
    """The table of an expression. For sets it is the membership table, and a relation gets a column for each side."""

    def __init__(self, statement: Statement, budget: Budget) -> None:
        self._statement, goal = statement, statement.goal
        self._results = list(goal.args) if goal.op in SET_RELATIONS and goal.args[0].sort == SET else [goal]
        parts = _parts(self._results, statement)
        circuit, literals, self._names = circuit_of(parts, budget)
        if len(self._names) > PRINTED_VARIABLES:
            message = f"{len(self._names)} variables are beyond the limit of {PRINTED_VARIABLES} for a printed table"
            raise InputError(message, "use `prover prove`, which prints only a row that fails")
        inputs = list(circuit.inputs.values())
        self._terms = [*self._names, *parts]
        columns = [column(circuit, literal, inputs[::-1], budget) for literal in (*inputs, *literals)]
        self._digits = [f"{values:0{1 << len(inputs)}b}" for values in columns]

    def as_dict(self) -> dict[str, Any]:
        return {
            "reading": reading(self._statement),
            "variables": [name.data for name in self._names],
            "columns": [show(term, most=1000) for term in self._terms],
            "rows": [[digit == "1" for digit in row] for row in zip(*self._digits, strict=True)],
            "warnings": list(self._statement.warnings),
        }

    def table(self) -> Table:
        as_bits = self._statement.over_gf2 or self._terms[-1].sort == SET
        marks = {"1": "1", "0": "0"} if as_bits else {"1": "T", "0": "F"}
        names = self._statement.names
        header: list[Inline] = [
            names.get(term) or (term if _length(term) < _WIDEST else "value") for term in self._terms
        ]
        return Table(header, [[marks[digit] for digit in row] for row in zip(*self._digits, strict=True)])

    def _steps(self, explain: bool) -> list[Step]:
        last, rows = self._digits[-1], len(self._digits[-1])
        if len(self._results) == 2:
            differing = sum(a != b for a, b in zip(self._digits[-2], last, strict=True))
            summary = f"The two sides differ in {differing:,} of {rows:,} rows."
        elif self._terms[-1].sort == SET:
            summary = f"1 marks membership. The set covers {last.count('1'):,} of {rows:,} Venn regions."
        else:
            kind = "a tautology" if "0" not in last else "a contradiction" if "1" not in last else "contingent"
            summary = f"True in {last.count('1'):,} of {rows:,} rows: it is {kind}."
        return [*reading_steps(self._statement, reading(self._statement), explain), self.table(), say(summary)]


def _parts(results: Sequence[Term], statement: Statement) -> list[Term]:
    """The columns after the names: every part if they fit a page, or else the two sides, or else the result alone."""
    terms = subterms(*results)
    if len(terms) < 40 and not any(term.op in BINDERS for term in terms):
        inner = [term for term in terms if term.args and term.data != "," and term not in results]
        sides = [term for term in inner if any(term in result.args for result in results)]
        for chosen in (inner, sides):
            if sum(2 + _length(term) for term in (*chosen, *results)) + 3 * len(statement.variables) <= _WIDEST:
                return [*chosen, *results]
    return list(results)


def _length(term: Term) -> int:
    return 1 if term.op is Op.VAR else len(show(term, most=_WIDEST))
