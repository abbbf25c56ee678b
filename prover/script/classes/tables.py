"""The marks as data: a spreadsheet's rows, JSON, and Gradescope's results."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from prover.render.entry import shortened, visible
from prover.script.classes.scoring import Graded, Score

_LONGEST_FAULT = 500


def marks_text(marks: Decimal | None) -> str:
    return "" if marks is None else f"{marks.normalize():f}"


def fault_of(score: Score) -> str:
    """On one line."""
    fault = f"{score.place}, {score.fault}" if score.place else score.fault
    return visible(shortened(" ".join(fault.split()), _LONGEST_FAULT))


def csv_header(problems: Iterable[str]) -> str:
    return _csv_line(["student", *(cell for name in problems for cell in (name, f"{name} fault")), "total"])


def csv_row(graded: Graded) -> str:
    cells = (cell for score in graded.scores for cell in (marks_text(score.earned), fault_of(score)))
    return _csv_line([graded.student.name, *cells, marks_text(graded.total)])


def _csv_line(cells: Sequence[str]) -> str:
    """A spreadsheet would run a cell that starts like a formula.

    >>> _csv_line(["=1+1", "a, b", "2"])
    '\\'=1+1,"a, b",2\\n'
    """
    line, texts = io.StringIO(), map(visible, cells)
    guarded = (f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text for text in texts)
    csv.writer(line, lineterminator="\n").writerow(guarded)
    return line.getvalue()


def as_dict(graded: Graded) -> dict[str, Any]:
    problems = {
        score.problem: {"marks": _number(score.earned), "out_of": _number(score.worth), "fault": fault_of(score)}
        for score in graded.scores
    }
    totals = {"total": _number(graded.total), "out_of": _number(graded.worth)}
    return {"student": graded.student.name, "problems": problems, **totals}


def for_gradescope(graded: Graded, marked_text: str) -> dict[str, Any]:
    """A problem that is left blank has no score."""
    tests = [
        {
            "name": score.problem,
            **({} if score.earned is None else {"score": _number(score.earned)}),
            "max_score": _number(score.worth),
            "status": "failed" if score.fault else "passed",
            "output": fault_of(score),
            "output_format": "text",
        }
        for score in graded.scores
    ]
    return {"score": _number(graded.total), "output": marked_text, "output_format": "text", "tests": tests}


def _number(marks: Decimal | None) -> int | float | None:
    return None if marks is None else int(marks) if marks == int(marks) else float(marks)
