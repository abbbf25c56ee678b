"""Splits a script into commands, and points at places in them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from prover.base import limits
from prover.base.errors import InputError
from prover.base.lazy import pattern
from prover.syntax.spellings import COMMANDS, INVISIBLE

QUOTED = r'"[^"\n]*"|“[^”\n]*”'
GAP = rf"(?:[\s{INVISIBLE}]|#[^\n]*)"
LABEL = rf"{QUOTED}|\w[\w.'’-]*+"
MARKS = rf"\(\s*(\d{{1,6}}(?:\.\d{{1,3}})?)\s*(?:marks?|points?|pts?)\s*\){GAP}*+"
# Anywhere else, these words are names.
THEOREM = rf"theorem\b(?={GAP}*+(?:{LABEL}){GAP}*+(?:{MARKS})?:(?!=))"
LEMMA = rf"lemma\b(?={GAP}*+(?:{LABEL}){GAP}*+:(?!=))|{THEOREM}"
GIVEN = rf"given(?={GAP}++\w+(?:{GAP}*+,{GAP}*+\w+)*+{GAP}*+(?::(?!=)|\\colon))"
_LINE_BREAK = pattern(f"(?:\r\n|[\r\n\x0b\x0c\x85\u2028\u2029]|^)[{INVISIBLE}]*")
_PIECE = pattern(rf'(?:{QUOTED}|\\[;#]|[^;#\n"“\\]+|[^;#\n])+|;|#[^\n]*|\n')
_SPLITTING = pattern(rf"(?<=\S)[{INVISIBLE}](?=\S)")
_BLANK = pattern(rf"[\s{INVISIBLE}]*")
_INDENT = pattern(r"^[^\S\n]*(?=[^\s#])", re.MULTILINE)
_COMMAND_WORD = pattern(rf"(?:{'|'.join(COMMANDS)})\s|{LEMMA}|{GIVEN}", re.IGNORECASE)
_THEOREM = pattern(THEOREM, re.IGNORECASE)
_PROOF = pattern(r"proof(?:\s*[.:,]?\s*|\W+(?:by|using)\s.*)", re.IGNORECASE)
_QED = pattern(r"^[^\S\n]*(?:q\.?e\.?d\.?|[∎□■])[^\S\n]*(?=#|$)", re.IGNORECASE | re.MULTILINE)
_NEXT_CLAIM = pattern(rf"^[^\S\n]*(?:{LEMMA})|\Z", re.IGNORECASE | re.MULTILINE)
_MENDED_WIDTH = 120


class Passage(NamedTuple):
    """One command: `script[start:end]`, which begins on line `line`. It may have a written `proof`."""

    script: str
    start: int
    end: int
    line: int = 1
    comment: str = ""
    proof: "Passage | None" = None

    @property
    def is_theorem(self) -> bool:
        return bool(_THEOREM.match(self.script, self.start, self.end))

    @property
    def text(self) -> str:
        return self.script[self.start : self.end]

    def error(self, start: int, end: int, message: str, hint: str) -> InputError:
        line_start = self.script.rfind("\n", 0, start) + 1
        line_end = self.script.find("\n", start)
        if hidden := _SPLITTING.search(self.script, max(self.start, start - 20), min(self.end, end + 1)):
            hint = f"an invisible character, U+{ord(hidden[0]):04X}, acts as a space here: remove it. Or else {hint}"
        return InputError(
            message,
            hint,
            text=self.script[line_start : None if line_end < 0 else line_end] or " ",
            line=self.line + self.script.count("\n", self.start, start),
            column=start - line_start + 1,
            width=end - start,
        )

    def mended(self, start: int, end: int, replacement: str) -> str:
        """The command with one part replaced, in backquotes. Of a long command, only that part."""
        whole = self.script[self.start : start] + replacement + self.script[end : self.end]
        fits = len(whole) <= _MENDED_WIDTH and "\n" not in whole
        return f"`{whole if fits else ' '.join(replacement.split())[: 2 * _MENDED_WIDTH]}`"

    def check_size(self) -> None:
        if self.end - self.start > limits.COMMAND_CHARACTERS:
            message = f"this command is beyond the limit of {limits.COMMAND_CHARACTERS:,} characters"
            raise self.error(self.start, self.start + 1, message, "name its parts with `let`, one a line")


def passages(script: str) -> Iterator[Passage]:
    r"""A command ends at `;` or at a line break, unless the next line is indented. A proof ends at its `qed`.

    >>> [passage.text for passage in passages("let a = 1; a +  # why\n  a = 2\np")]
    ['let a = 1', 'a +  # why\n  a = 2', 'p']
    """
    script = with_plain_breaks(script)
    margin = _margin(script)
    line, line_start = 1, 0
    current: list[int] = []  # start, end, line
    own: list[str] = []
    above: list[str] = []  # comments that wait for the next command
    last_line, closed = 0, False
    proof: Passage | None = None

    def finished() -> Passage:
        return Passage(script, current[0], current[1], current[2], "\n".join(own), proof)

    for piece in _PIECE.finditer(script):
        first = script[piece.start()]
        if first == "\n":
            if piece.start() == line_start:
                above = []
            line, line_start = line + 1, piece.end()
        elif proof and piece.start() < proof.end:
            above, last_line = [], -line  # its comments belong to no command
        elif first == "#" and last_line == -line:
            continue
        elif first == "#":
            (own if line == last_line else above).append(piece.group()[1:].strip())
        elif first == ";":
            closed = True
        elif (start := _BLANK.match(script, *piece.span()).end()) < piece.end():  # type: ignore[union-attr]
            if current and not proof and _PROOF.fullmatch(script, start, piece.end()):
                if proof := _proof_of(finished(), start, line):
                    closed, above, last_line = True, [], -line
                    continue
            if not current or closed or start - line_start <= margin:
                if current:
                    yield finished()
                current, own, proof = [start, start, line], [], None
            current[1] = piece.start() + len(piece.group().rstrip())
            own += above
            above, last_line, closed = [], line, False
    if current:
        yield finished()


def with_plain_breaks(script: str) -> str:
    return _LINE_BREAK.sub(lambda found: "\n" if found.group().strip(INVISIBLE) else "", script)


def _proof_of(claim: Passage, start: int, line: int) -> Passage | None:
    """Without a `qed`, `proof` is a name like any other, except below a theorem."""
    script = claim.script
    end = _NEXT_CLAIM.search(script, start).start()  # type: ignore[union-attr]
    if last := _QED.search(script, start, end):
        return Passage(script, start, last.end(), line)
    return Passage(script, start, start + len(script[start:end].rstrip()), line) if claim.is_theorem else None


def _margin(script: str) -> int:
    """The indentation that all lines share, as in a triple-quoted Python string that starts with a command word."""
    first = _INDENT.search(script)
    if first is None or not first.group() or not _COMMAND_WORD.match(script, first.end()):
        return 0
    return min(len(indent.group()) for indent in _INDENT.finditer(script))
