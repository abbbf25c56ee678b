"""The part of `prover mark` that has a sheet."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from prover.base.errors import InputError
from prover.base.files import read_text
from prover.base.outputs import check_writable, make_folder, write_text
from prover.cli.common import progress
from prover.cli.signals import undisturbed
from prover.render.answer import EXIT_STATUS
from prover.render.comments import title_of
from prover.render.entry import visible
from prover.render.questions import opening_comment
from prover.render.steps import Table
from prover.render.text import text_of
from prover.script.classes import tables
from prover.script.classes.feedback import Feedback, Returns
from prover.script.classes.scoring import Graded, graded
from prover.script.classes.setting import assignment_of
from prover.script.classes.students import Student, students_in
from prover.script.jobs import in_order, local_pool


def run(args: argparse.Namespace) -> int:
    """The exit status speaks of the marking, and not of how well the class did."""
    if args.gradescope and len(args.files) > 1:
        raise InputError("--gradescope is for one student", "name one file, or the folder with that student's files")
    sheet = read_text(args.sheet)
    students = students_in(args.files, args.sheet, is_one=bool(args.gradescope))
    _check_apart(args.files, [args.csv, args.gradescope, args.feedback])
    assignment = assignment_of(sheet, args.timeout)
    for note in assignment.notes:
        print(f"note: {note}", file=sys.stderr)
    outputs = _Outputs(args, students, list(assignment.problems), _title(sheet, args.sheet))
    work = partial(graded, assignment, args.timeout)
    with local_pool(args.jobs, work, have_children=False) as pool, progress("marking", len(students)) as advance:
        for each in in_order(pool, students):
            outputs.add(each)
            advance()
    return outputs.finish()


def _title(sheet: str, file: str) -> str:
    heading, _ = title_of(opening_comment(sheet))
    return f"Marks: {heading or Path(file).stem}"


def _check_apart(answers: Sequence[str], outputs: Sequence[str | Path | None]) -> None:
    """Among the answers an output could replace a student's file, and the next run would take it for one."""
    roots = {Path(os.path.realpath(path)) for path in answers}
    for output in filter(None, outputs):
        target = Path(os.path.realpath(output))
        if not roots.isdisjoint([target, *target.parents]):
            raise InputError(f"cannot write `{output}`: it lies among the answers", "name a place outside their folder")


class _Outputs:
    """Feedback is written as it comes. The table waits for the end, so that a stopped run leaves the old one whole."""

    def __init__(
        self, args: argparse.Namespace, students: Sequence[Student], problems: Sequence[str], title: str
    ) -> None:
        self._args, self._problems = args, problems
        self._returns = Returns(args.feedback, students, title) if args.feedback else None
        self._csv = [tables.csv_header(problems)]
        self._shown: list[list[str]] = []
        self._count, self._blanks, self._has_failed = 0, 0, False
        returned = [path for student in students for path in self._returns.paths(student)] if self._returns else []
        _check_apart(args.files, returned)
        if args.feedback:
            make_folder(args.feedback)
        # A folder that has yet to be made holds nothing to lose.
        returned = [path for path in returned if os.path.isdir(path.parent) and not os.path.isdir(path)]
        check_writable([args.csv, args.gradescope, *returned], [args.sheet])

    def add(self, student: Graded) -> None:
        args = self._args
        self._count += 1
        self._blanks += sum(score.earned is None for score in student.scores)
        if args.csv:
            self._csv.append(tables.csv_row(student))
        if args.json:
            print(json.dumps(tables.as_dict(student)), flush=True)
        elif not args.csv:
            marks = [tables.marks_text(score.earned) or "?" for score in student.scores]
            self._shown.append([visible(student.student.name), *marks, tables.marks_text(student.total)])
        if args.gradescope:
            results = tables.for_gradescope(student, Feedback(student, student.files).text())
            write_text(args.gradescope, json.dumps(results) + "\n")
        if self._returns:
            try:
                self._returns.write(student)
            except InputError as error:  # a name may be too long for its page, which costs no one else theirs
                print(f"error: {visible(error.message)}\nhint: {error.hint}", file=sys.stderr)
                self._has_failed = True

    def finish(self) -> int:
        if self._args.csv:
            with undisturbed():
                write_text(self._args.csv, self._csv)
        if self._shown:
            print(text_of([Table(["student", *self._problems, "total"], self._shown)]), end="\n\n")
        summary = f"marked {self._count:,} {'student' if self._count == 1 else 'students'}"
        if self._blanks:
            summary += f", and left {self._blanks:,} of the answers blank: mark those by hand, or raise --timeout"
        print(summary, file=sys.stderr if self._args.json else sys.stdout)
        return EXIT_STATUS["error"] if self._has_failed else EXIT_STATUS["unknown"] if self._blanks else 0
