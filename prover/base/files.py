"""Reading files as people save them."""

import codecs
import os
import sys

from prover.base import limits
from prover.base.errors import InputError

FileName = str | os.PathLike[str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive or a word processor's document",
    b"\xd0\xcf\x11\xe0": "a word processor's document",
    b"{\\rtf": "a rich text document",
    b"%PDF-": "a PDF document",
    b"\x1f\x8b": "compressed with gzip",
}
_SAVE_AS_TEXT = "save it as plain text, in UTF-8"


def read_text(path: FileName) -> str:
    """The text of a file, or of standard input for `-`, with every line break as `\\n`."""
    name = "standard input" if path == "-" else f"`{os.fspath(path)}`"
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {name}: {cause_of(error)}", "check the file's name and permissions") from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{name} is beyond the limit of {limits.FILE_BYTES:,} bytes", "split it into several files")
    return decoded(data, name)


def decoded(data: bytes, name: str) -> str:
    """
    >>> decoded("p ∨ q\\r\\n".encode("utf-16"), "the file")
    'p ∨ q\\n'
    """
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(f"{name} is {kind}", _SAVE_AS_TEXT)
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and len(data) % 2 == 0 and 8 * data[:400].count(0) > len(data[:400]):
        encoding = "utf-16-le" if data[1:400:2].count(0) > data[:400:2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        # Guessing an older encoding could turn one symbol into another, and so change a statement.
        before = data[: error.start].decode(encoding, "replace").split("\n")
        message = f"{name} is not {encoding.upper()} text: line {len(before)} holds the byte {data[error.start]:#x}"
        raise InputError(message, _SAVE_AS_TEXT, line=len(before), column=len(before[-1]) + 1) from None
    if (place := text.find("\x1b[")) >= 0:
        line = text.count("\n", 0, place) + 1
        raise InputError(f"{name} holds a terminal's colour codes, on line {line}", _SAVE_AS_TEXT, line=line)
    # Editors from DOS end a file with Ctrl-Z, and a crash can pad one with zeros.
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
