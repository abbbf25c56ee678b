"""Finds the students and their files, which are untrusted."""

import os
import re
import stat
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from prover.base.errors import InputError
from prover.base.files import cause_of, read_text
from prover.terms.walk import natural_order

MOST_BYTES = 200_000  # of one file
MOST_FILES = 100  # of one student
_DEEPEST = 20
_CLUTTER = re.compile(
    r"(?:\.|~\$).*|#.*#|.*(?:~|\.(?:bak|orig|swp|tmp))|__MACOSX|Thumbs\.db|desktop\.ini|Icon\r",
    re.IGNORECASE | re.DOTALL,
)


class Student(NamedTuple):
    name: str
    entry: str  # the name of the file or the subfolder
    files: dict[str, Path]  # by their names from the entry down; at most one more than `MOST_FILES`


def students_in(paths: Sequence[str], sheet: str, is_one: bool = False) -> list[Student]:
    """Each entry of a folder is a student, unless the folder `is_one` student's. Links inside it are not followed."""
    entries: dict[str, Path] = {}
    for given in paths:
        try:
            path = Path(os.path.realpath(given, strict=True))
            found = _entries(path, sheet) if path.is_dir() and not is_one else [path]
        except (OSError, ValueError) as error:
            raise InputError(f"cannot read `{given}`: {cause_of(error)}", "name the folder of the answers") from None
        for entry in found:
            if entries.setdefault(entry.name, entry) != entry:
                raise InputError(f"two students are called `{entry.name}`", "rename one, or mark one folder at a time")
    if not entries:
        raise InputError(f"there are no answers in `{paths[0]}`", "put a file or a subfolder in it for each student")
    names = _names(list(entries.values()))
    return [
        Student(names[name], name, dict(islice(_files(entry, name, sheet), MOST_FILES + 1)))
        for name, entry in entries.items()
    ]


def text_in(path: Path) -> str:
    """A link could show one of the teacher's files to the student, and a pipe could keep us waiting."""
    try:
        status = path.lstat()
    except OSError as error:
        raise InputError(f"cannot read `{path.name}`: {cause_of(error)}", "check its permissions") from None
    if stat.S_ISDIR(status.st_mode):
        raise InputError(f"the folder `{path.name}` cannot be read, or lies too deep", "hand in the files themselves")
    if not stat.S_ISREG(status.st_mode):
        kind = "a link" if stat.S_ISLNK(status.st_mode) else "not an ordinary file"
        raise InputError(f"`{path.name}` is {kind}", "hand in the text itself")
    if status.st_size > MOST_BYTES:
        raise InputError(
            f"`{path.name}` is beyond the limit of {MOST_BYTES:,} bytes", "hand in the proofs as plain text"
        )
    try:
        return read_text(path)
    except InputError as error:
        # The student reads this, and has no need of the teacher's folders.
        raise InputError(error.message.replace(str(path), path.name), error.hint) from None


def _names(entries: Sequence[Path]) -> dict[str, str]:
    """A file keeps its ending where the name without it would be another student's too."""
    short = {entry.name: entry.name if _is_folder(entry) else entry.stem for entry in entries}
    uses = Counter(name for whole, stem in short.items() for name in {whole, stem})
    return {whole: stem if uses[stem] == 1 else whole for whole, stem in short.items()}


def _entries(folder: Path, sheet: str) -> list[Path]:
    of_the_sheet = Path(os.path.realpath(sheet))
    kept = (entry for entry in folder.iterdir() if not _CLUTTER.fullmatch(entry.name) and entry != of_the_sheet)
    return sorted(kept, key=lambda entry: (natural_order(entry.stem), entry.name))


def _files(path: Path, name: str, sheet: str) -> Iterator[tuple[str, Path]]:
    """A folder that cannot be listed stands for itself, so that it is reported."""
    try:
        inside = _entries(path, sheet) if _is_folder(path) and name.count("/") < _DEEPEST else None
    except OSError:
        inside = None
    if inside is None:
        yield name, path
    for entry in inside or ():
        yield from _files(entry, f"{name}/{entry.name}", sheet)


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)
