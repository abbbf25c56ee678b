"""Writing files without losing anything: neither a user's own file, nor half of an earlier output."""

import errno
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from prover.base.errors import InputError
from prover.base.files import FileName, cause_of
from prover.base.lazy import pattern

# How the outputs begin. No script begins so, and any other text may be one, even if it has mistakes.
_OUTPUT = pattern(
    rb"""(?:\xef\xbb\xbf)?\s*(?:
        \Z
        | \{\s*"                                          # a certificate or an agent
        | <[!?A-Za-z]                                     # HTML, SVG or JUnit
        | (?:%.*\n)*\\documentclass
        | --\ Written\ by\ prover                         # Lean
        | [c;]\ .*\n[c;]\ Th\w+\ .*unsatisfiable\ exactly # an export
        | games,win,draw,loss | \x89PNG | %PDF-           # a learning curve
        | student,.+\ fault"?,                            # the marks of a class
        | Marked\ by\ prover\n                            # see MARKED_TEXT
    )""",
    re.VERBOSE,
)
MARKED_TEXT = "Marked by prover"  # the first line of what goes back to a student
_OPENING_BYTES = 8192
_ANOTHER_FILE = "name another file, in a folder that you can write"


def check_writable(outputs: Iterable[FileName | None], inputs: Iterable[FileName | None] = ()) -> None:
    """Refuse, before the work starts, an output that cannot be written or would replace a file of the user's own."""
    taken = {os.path.realpath(path) for path in inputs if path}
    for path in filter(None, outputs):
        target = os.path.realpath(path)
        if os.path.isdir(target) or not os.path.isdir(os.path.dirname(target)):
            raise _cannot_write(path, "it is a folder" if os.path.isdir(target) else "there is no such folder")
        if target in taken:
            raise _cannot_write(path, "this command already reads or writes it")
        if os.path.isfile(target) and not _is_replaceable(path):
            hint = "name the file to write straight after its option; to replace this one, remove it first"
            raise _cannot_write(path, "that would overwrite a script, or another file that is no earlier output", hint)
        taken.add(target)


def make_folder(path: FileName) -> None:
    try:
        os.makedirs(path, exist_ok=True)
    except OSError as error:
        raise _cannot_write(path, cause_of(error), "name another folder") from None


def write_text(path: FileName, text: str | Iterable[str]) -> None:
    with replacing(path) as draft, open(draft, "w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        file.writelines([text] if isinstance(text, str) else text)


@contextmanager
def replacing(path: FileName) -> Iterator[str]:
    """A draft that takes the file's place in one step, so that a failure leaves the old one whole."""
    folder, name = os.path.split(target := os.path.realpath(path))
    is_device = os.path.exists(path) and not os.path.isfile(path)
    draft = os.fspath(path) if is_device else os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}.part")
    try:
        old = os.stat(target) if os.path.isfile(target) else None
        if old:
            os.close(os.open(draft, os.O_CREAT | os.O_WRONLY, 0o600))  # the old file may be private
        yield draft
        if old:
            with suppress(OSError, AttributeError):  # only some users may give a file away, and none on Windows
                os.chown(draft, old.st_uid, old.st_gid)
            os.chmod(draft, stat.S_IMODE(old.st_mode))
        if not is_device:
            os.replace(draft, target)
    except OSError as error:
        hint = "make room on that disk, or name a file on another" if is_full_disk(error) else _ANOTHER_FILE
        raise _cannot_write(path, cause_of(error), hint) from None
    finally:
        if not is_device:
            with suppress(OSError):
                os.unlink(draft)


def is_full_disk(error: BaseException) -> bool:
    """`tempfile` tries a folder by writing to it, so it finds none on a full disk."""
    if not isinstance(error, OSError):
        return False
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or "No usable temporary directory" in str(error)


def _is_replaceable(path: FileName) -> bool:
    try:
        with open(path, "rb") as file:
            opening = file.read(_OPENING_BYTES)
    except OSError as error:
        raise _cannot_write(path, cause_of(error)) from None
    return bool(_OUTPUT.match(opening)) and (bool(opening.strip()) or len(opening) < _OPENING_BYTES)


def _cannot_write(path: FileName, cause: str, hint: str = _ANOTHER_FILE) -> InputError:
    return InputError(f"cannot write `{os.fspath(path)}`: {cause}", hint)
