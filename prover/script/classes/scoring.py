"""Marks one student. Each file is taken apart in a child process, and each proof is marked in one."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from prover.base.errors import GaveUp, InputError, OutOfTime
from prover.base.faults import describe_fault
from prover.kernel.evidence import Evidence
from prover.marking.answers import Attempt, has_name
from prover.marking.marks import OUT_OF_TIME, Mark, of_error
from prover.script.classes.setting import Assignment
from prover.script.classes.students import MOST_FILES, Student, text_in
from prover.script.jobs import Supervisors, with_spare_time
from prover.terms.codec import Json

MOST_PROOFS = 200  # of one student, since each has the whole time limit
_LEAST_SECONDS_TO_READ = 10


class MarkedFile(NamedTuple):
    name: str
    text: str | None  # None if it could not be read
    marks: list[Mark]


class Score(NamedTuple):
    problem: str
    worth: Decimal
    earned: Decimal | None  # None if it is left blank
    place: str = ""  # of the first fault
    fault: str = ""


class Graded(NamedTuple):
    student: Student
    scores: list[Score]
    files: list[MarkedFile]

    @property
    def total(self) -> Decimal:
        return sum((score.earned or 0 for score in self.scores), Decimal())

    @property
    def worth(self) -> Decimal:
        return sum((score.worth for score in self.scores), Decimal())


class _Handed(NamedTuple):
    attempt: Attempt
    file: MarkedFile


def graded(assignment: Assignment, timeout: float | None, children: Supervisors, student: Student) -> Graded:
    return _Grader(assignment, timeout, children, student).graded()


class _Grader:
    def __init__(self, assignment: Assignment, timeout: float | None, children: Supervisors, student: Student) -> None:
        self._assignment, self._timeout, self._children, self._student = assignment, timeout, children, student
        self._files: list[MarkedFile] = []
        self._handed: list[_Handed] = []
        self._unread: list[Mark] = []  # one for each file that may hold a missing answer
        self._scores: dict[str, Score] = {}
        self._proved: dict[str, tuple[Attempt | None, Evidence]] = {
            name: (None, evidence) for name, evidence in assignment.lemmas.items()
        }

    def graded(self) -> Graded:
        for name, path in self._student.files.items():
            self._take_in(name, path)
        for handed in _in_turn(self._handed, list(self._assignment.problems)):
            score = self._score(handed)
            # Of several answers the best counts, and one that is blank may be better than none.
            earlier = self._scores.get(score.problem, score)
            self._scores[score.problem] = max(earlier, score, key=lambda each: (not each.fault, each.earned is None))
        scores = [self._scores.get(name) or self._missing(name) for name in self._assignment.problems]
        return Graded(self._student, scores, self._files)

    def _take_in(self, name: str, path: Path) -> None:
        text, limit = None, self._timeout and max(self._timeout, _LEAST_SECONDS_TO_READ)
        try:
            if len(self._files) == MOST_FILES:
                raise InputError(f"there are more than {MOST_FILES} files", "hand in only the proofs")
            text = text_in(path)
            attempts, marks = self._call("prover.marking.answers:survey", limit, text)
            if len(self._handed) + len(attempts) > MOST_PROOFS:
                raise InputError(f"there are more than {MOST_PROOFS} proofs", "hand in one for each problem")
        except Exception as problem:
            self._unread.append(_stopped(1, problem))
            self._files.append(MarkedFile(name, text, self._unread[-1:]))
            return
        self._files.append(MarkedFile(name, text, [Mark(*fields) for fields in marks]))
        self._handed += [_Handed(Attempt(*fields), self._files[-1]) for fields in attempts]

    def _score(self, handed: _Handed) -> Score:
        attempt, file = handed
        is_problem = attempt.name in self._assignment.problems
        worth = self._assignment.problems.get(attempt.name, Decimal())
        marks, evidence, is_stopped = self._marks(attempt)
        if evidence:
            file.marks.extend(marks)
            self._proved[attempt.name] = None if is_problem else attempt, evidence
            return Score(attempt.name, worth, worth)
        faults = sorted((mark for mark in marks if mark.status != "ok"), key=lambda mark: mark.line)
        first, lacking = faults[0], self._lacking(attempt)
        if lacking and first.status != "error":
            first = first._replace(message=f"{first.message} `{lacking[0]}` is not proved, so it cannot be used.")
        file.marks.extend(first if mark is faults[0] else mark for mark in marks)
        is_stopped |= any(OUT_OF_TIME in mark.message for mark in faults)
        is_stopped |= any(name in self._scores and self._scores[name].earned is None for name in lacking)
        is_blank = is_stopped and all(mark.status in ("gap", "reason") for mark in faults)
        place = f"{file.name.partition('/')[2]}, line {first.line}".removeprefix(", ")
        return Score(attempt.name, worth, None if is_blank else Decimal(), place, f"{first.status}: {first.message}")

    def _marks(self, attempt: Attempt) -> tuple[list[Mark], Evidence | None, bool]:
        """Also tells whether the marking was cut short."""
        known = [[name, *proof] for name, proof in self._proved.items() if name != attempt.name]
        try:
            marks, evidence = self._call("prover.marking.attempts:mark_attempt", self._timeout, attempt, known)
        except Exception as problem:
            return [_stopped(attempt.line, problem)], None, True
        return [Mark(*fields) for fields in marks], evidence, False

    def _call(self, function: str, timeout: float | None, *args: Json) -> Json:
        return self._children.call(function, self._assignment.text, *args, timeout, budget=with_spare_time(timeout))

    def _lacking(self, attempt: Attempt) -> list[str]:
        """The lemmas and the earlier problems that it names, and that are not proved."""
        problems = list(self._assignment.problems)
        earlier = problems[: problems.index(attempt.name)] if attempt.name in problems else []
        names = (name for name in [*self._scores, *earlier] if name not in self._proved and name != attempt.name)
        return [name for name in names if has_name(attempt.reasons, name)]

    def _missing(self, name: str) -> Score:
        worth = self._assignment.problems[name]
        if self._unread:
            cause = max(self._unread, key=lambda mark: mark.status == "gap")
            return Score(
                name, worth, None if cause.status == "gap" else Decimal(), "", f"no answer read: {cause.message}"
            )
        close = get_close_matches(name, self._scores.keys() - self._assignment.problems.keys(), n=1, cutoff=0.75)
        return Score(name, worth, Decimal(), "", f"no answer, but one to `{close[0]}`" if close else "no answer")


def _stopped(line: int, problem: Exception) -> Mark:
    if isinstance(problem, InputError):
        return of_error(line, problem)
    if isinstance(problem, OutOfTime):
        return Mark(line, "gap", OUT_OF_TIME)
    return Mark(
        line, "gap", f"The marking stopped: {problem}." if isinstance(problem, GaveUp) else describe_fault(problem)
    )


def _in_turn(handed: Sequence[_Handed], problems: Sequence[str]) -> Iterator[_Handed]:
    """The sheet's order. A student's lemma follows the problems above it, unless an earlier proof names it."""
    ranks, highest = [], -1
    for attempt, _ in handed:
        if attempt.name in problems:
            highest = max(highest, problems.index(attempt.name))
            ranks.append((problems.index(attempt.name), False))
        else:
            ranks.append((highest, True))
    waiting = sorted(range(len(handed)), key=ranks.__getitem__)

    def with_its_lemmas(place: int) -> Iterator[_Handed]:
        waiting.remove(place)
        for other in list(waiting):
            name = handed[other].attempt.name
            if name not in problems and other in waiting and has_name(handed[place].attempt.reasons, name):
                yield from with_its_lemmas(other)
        yield handed[place]

    while waiting:
        yield from with_its_lemmas(waiting[0])
