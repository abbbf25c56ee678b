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
        return sum((score.earned for score in self.scores if score.earned), Decimal())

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
        self._unmatched: list[str] = []  # the places of theorems that have no problem's name
        self._scores: dict[str, Score] = {}
        self._proved: dict[str, tuple[Attempt | None, Evidence]] = {
            name: (None, evidence) for name, evidence in assignment.lemmas.items()
        }

    def graded(self) -> Graded:
        for name, path in self._student.files.items():
            self._take_in(name, path)
        for handed, problem in _in_turn(self._handed, list(self._assignment.problems)):
            score = self._score(handed, problem)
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
            attempts, marks, unmatched = self._call("prover.marking.answers:survey", limit, text)
            if len(self._handed) + len(attempts) > MOST_PROOFS:
                raise InputError(f"there are more than {MOST_PROOFS} proofs", "hand in one for each problem")
        except Exception as problem:
            self._unread.append(_stopped(1, problem))
            self._files.append(MarkedFile(name, text, self._unread[-1:]))
            return
        self._files.append(MarkedFile(name, text, [Mark(*fields) for fields in marks]))
        self._handed += [_Handed(Attempt(*fields), self._files[-1]) for fields in attempts]
        self._unmatched += [_place(name, line) for line in unmatched]

    def _score(self, handed: _Handed, problem: str | None) -> Score:
        attempt, file = handed
        worth = self._assignment.problems.get(attempt.name, Decimal())
        marks, evidence, is_stopped = self._marks(attempt, problem)
        if evidence:
            file.marks.extend(marks)
            self._proved[attempt.name] = None if attempt.name == problem else attempt, evidence
            return Score(attempt.name, worth, worth)
        faults = sorted((mark for mark in marks if mark.status != "ok"), key=lambda mark: mark.line)
        first, lacking = faults[0], self._lacking(attempt, problem)
        if lacking and first.status != "error":
            first = first._replace(message=f"{first.message} `{lacking[0]}` is not proved, so it cannot be used.")
        file.marks.extend(first if mark is faults[0] else mark for mark in marks)
        is_stopped |= any(OUT_OF_TIME in mark.message for mark in faults)
        is_stopped |= any(name in self._scores and self._scores[name].earned is None for name in lacking)
        # More time could close a gap, but it would mend no mistake.
        is_blank = is_stopped and all(mark.status in ("gap", "reason") for mark in faults)
        earned = None if is_blank else Decimal()
        return Score(attempt.name, worth, earned, _place(file.name, first.line), f"{first.status}: {first.message}")

    def _marks(self, attempt: Attempt, problem: str | None) -> tuple[list[Mark], Evidence | None, bool]:
        """Also tells whether the marking was cut short."""
        hidden = {attempt.name, *self._onwards_from(problem)}
        known = [[name, *proof] for name, proof in self._proved.items() if name not in hidden]
        try:
            marks, evidence = self._call("prover.marking.attempts:mark_attempt", self._timeout, attempt, known)
        except Exception as cause:
            return [_stopped(attempt.line, cause)], None, True
        return [Mark(*fields) for fields in marks], evidence, False

    def _onwards_from(self, problem: str | None) -> list[str]:
        """The problem and all that is below it on the sheet, where a lemma may give its answer away."""
        order = self._assignment.order
        return order[order.index(problem) :] if problem else []

    def _call(self, function: str, timeout: float | None, *args: Json) -> Json:
        return self._children.call(function, self._assignment.text, *args, timeout, budget=with_spare_time(timeout))

    def _lacking(self, attempt: Attempt, problem: str | None) -> list[str]:
        """The lemmas and the earlier problems that it names, and that are not proved."""
        ruled_out = {attempt.name, *self._proved, *self._onwards_from(problem)}
        names = [*self._scores, *self._assignment.problems]
        return [name for name in names if name not in ruled_out and has_name(attempt.reasons, name)]

    def _missing(self, name: str) -> Score:
        """The fault tells the teacher where an answer may be hiding."""
        problems = self._assignment.problems
        earned: Decimal | None = Decimal()
        if self._unread:
            cause = max(self._unread, key=lambda mark: mark.status == "gap")
            fault = f"no answer read: {cause.message}"
            if cause.status == "gap":  # it was stopped, and may be in order
                earned = None
        elif close := get_close_matches(name, self._scores.keys() - problems.keys(), n=1, cutoff=0.75):
            fault = f"no answer, but one to `{close[0]}`"
        elif self._unmatched:
            fault = f"no answer, but a proof without a problem's name: {self._unmatched[0]}"
        else:
            fault = "no answer"
        return Score(name, problems[name], earned, "", fault)


def _place(file: str, line: int) -> str:
    """
    >>> _place("ann.proof", 3), _place("bo/week3/a.txt", 3)
    ('line 3', 'week3/a.txt, line 3')
    """
    inside = file.partition("/")[2]
    return f"{inside}, line {line}" if inside else f"line {line}"


def _stopped(line: int, problem: Exception) -> Mark:
    if isinstance(problem, InputError):
        return of_error(line, problem)
    if isinstance(problem, OutOfTime):
        return Mark(line, "gap", OUT_OF_TIME)
    return Mark(
        line, "gap", f"The marking stopped: {problem}." if isinstance(problem, GaveUp) else describe_fault(problem)
    )


def _in_turn(handed: Sequence[_Handed], problems: Sequence[str]) -> Iterator[tuple[_Handed, str | None]]:
    """The attempts in the sheet's order, each with the problem that it serves.

    A student's lemma comes just before the first proof that names it. One that none names serves the next answer below
    it, and with no answer below it comes last.
    """
    attempts = [each.attempt for each in handed]
    answers = [at for at, attempt in enumerate(attempts) if attempt.name in problems]
    waiting = [at for at, attempt in enumerate(attempts) if attempt.name not in problems]
    needs: dict[int, list[int]] = {at: [] for at in range(len(attempts))}
    for lemma in waiting:
        users = [at for at in needs if at != lemma and has_name(attempts[at].reasons, attempts[lemma].name)]
        for user in users or [at for at in answers if at > lemma][:1]:
            needs[user].append(lemma)

    def after_its_lemmas(at: int, problem: str | None) -> Iterator[tuple[_Handed, str | None]]:
        for lemma in needs[at]:
            if lemma in waiting:
                waiting.remove(lemma)
                yield from after_its_lemmas(lemma, problem)
        yield handed[at], problem

    for at in sorted(answers, key=lambda at: problems.index(attempts[at].name)):
        yield from after_its_lemmas(at, attempts[at].name)
    while waiting:
        yield from after_its_lemmas(waiting.pop(0), None)
