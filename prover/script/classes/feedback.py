"""What goes back to the students: their own texts with the marks beside them, and a page for each."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from prover.api.mark import listing
from prover.base.outputs import MARKED_TEXT, make_folder, write_text
from prover.render.entry import Entry, visible
from prover.render.html import page
from prover.render.steps import Field, Section, Step, Table, say
from prover.render.text import text_of
from prover.script.classes.scoring import Graded, MarkedFile, Score
from prover.script.classes.students import Student
from prover.script.classes.tables import fault_of, marks_text


class Feedback:
    """One student's, for these of the files."""

    def __init__(self, graded: Graded, files: Sequence[MarkedFile]) -> None:
        self._graded, self._files = graded, files

    def text(self) -> str:
        return f"{MARKED_TEXT}\n\n{text_of(self._steps(explain=True))}\n"

    def _steps(self, explain: bool) -> list[Step]:
        graded = self._graded
        blanks = sum(score.earned is None for score in graded.scores)
        total = f"{marks_text(graded.total)} of {marks_text(graded.worth)}"
        return [
            Field("student", [visible(graded.student.name)]),
            Field("total", [f"{total}, with {blanks} left blank for the teacher" if blanks else total]),
            Table(["problem", "marks", "first fault"], [_row(score) for score in graded.scores]),
            *(Section(visible(file.name), _marked(file)) for file in self._files),
        ]


def _row(score: Score) -> list[str]:
    """A fault that has a place is spelt out there."""
    marks = "blank" if score.earned is None else f"{marks_text(score.earned)} of {marks_text(score.worth)}"
    return [score.problem, marks, visible(score.place) or fault_of(score)]


def _marked(file: MarkedFile) -> list[Step]:
    if file.text is None:
        return [say(visible(mark.message)) for mark in file.marks]
    return [listing(file.text, file.marks)]


class Returns:
    """The folder of `--feedback`."""

    def __init__(self, folder: str, students: Sequence[Student], title: str) -> None:
        self._folder, self._title = Path(folder), title
        self._pages: dict[str, Path] = {}
        taken = {student.entry.casefold() for student in students}
        for student in students:
            name = f"{student.name}.html"
            while name.casefold() in taken:  # a student's own file may have that ending
                name += ".html"
            taken.add(name.casefold())
            self._pages[student.entry] = self._folder / name

    def paths(self, student: Student) -> Iterator[Path]:
        yield self._pages[student.entry]
        yield from (self._folder / name for name in student.files)

    def write(self, graded: Graded) -> None:
        """A file that is no text is only reported, since its name would belie a text."""
        for file in graded.files:
            if file.text is not None:
                make_folder((self._folder / file.name).parent)
                write_text(self._folder / file.name, Feedback(graded, [file]).text())
        entry = Entry("", "", "", Feedback(graded, graded.files))
        write_text(self._pages[graded.student.entry], page([entry], self._title))
