"""Reads DIMACS CNF, the format of SAT solvers, as it is found."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, NoReturn

from prover.base.budget import Budget
from prover.base.errors import InputError

MOST_VARIABLES = 10_000_000
_SHOWN = 12  # clauses of a description, and literals of each

_OPENING = re.compile(r"\s*+(?:[cC#%][^\n]*+\s++)*+[pP][ \t]+(?i:w?cnf)\b")
_HEADER = re.compile(r"p\s+cnf(?:\s+([0-9]{1,18})\s+([0-9]{1,18})(?:\s+0)?)?\s*", re.IGNORECASE)
_LINE = re.compile(r".*\n?")
_STRETCH = re.compile(r"\S.{0,50000}\S*")
_LITERAL = re.compile(r"[-+]?[0-9]{1,18}")
_PLAIN_LINE = re.compile(rf"(?:{_LITERAL.pattern}(?:\s+|$))*+")
_COMMENT = re.compile(r"(?:^[cC]|\s[cC](?!\S)|#).*")
_DIALECTS = {
    "a": "quantifiers (QDIMACS)",
    "e": "quantifiers (QDIMACS)",
    "x": "exclusive-or clauses",
    "h": "weighted clauses (WCNF)",
}


class Cnf(NamedTuple):
    variables: int
    clauses: list[list[int]]
    notes: list[str]
    text: str = ""  # as it was read


def is_dimacs(text: str) -> bool:
    """Whether the first line that is not a comment is a header."""
    return bool(_OPENING.match(text))


def read(text: str, budget: Budget) -> Cnf:
    r"""
    >>> read("c an example\np cnf 3 2\n1 -2\n0 3 0\n%\n0\n", Budget())[:3]
    (3, [[1, -2], [3]], [])
    """
    header: _Line | None = None
    ending: _Line | None = None  # the first `%` line
    clauses: list[list[int]] = [[]]
    for number, found in enumerate(_LINE.finditer(text), 1):
        budget.check()
        line = _Line(number, found[0].rstrip("\n"), _without_comment(found[0]))
        if line.content.startswith("%"):
            ending = ending or line
        elif is_dimacs(line.content) if ending else line.content.startswith(("p", "P")):
            if header or clauses != [[]]:
                raise line.error("a header must come once, before the clauses", "keep one formula in a file")
            header, ending = line, None  # above the header, `%` can only start a remark
            header.counts()
        elif ending is None:
            for literal in line.literals(budget):
                if literal:
                    clauses[-1].append(literal)
                else:
                    clauses.append([])
        elif re.match(r"(?:0\s+)*+[-+]?0*+[1-9]", line.content):  # SATLIB's files end in `%` and a stray 0
            message = f"clauses follow the `%` on line {ending.number}, which may end the file or be a remark"
            raise line.error(message, "start a remark with `c`, or remove what follows the `%`")
    is_closed = not clauses[-1]
    clauses = clauses[:-1] if is_closed else clauses
    used = max(map(abs, chain.from_iterable(clauses)), default=0)
    if header and (counts := header.counts()):
        cnf = _agreed(header, *counts, used, clauses)
    elif (header or clauses) and is_closed and all(clauses):
        cnf = Cnf(used, clauses, ["The header has no counts." if header else "The file has no header."])
    elif header:
        message = "without counts, an empty or unfinished clause may be a slip"
        raise header.error(message, f"end each clause with one 0, or write `p cnf {used} {len(clauses)}`")
    else:
        raise InputError(
            "this has no DIMACS header", "begin with `p cnf VARIABLES CLAUSES`, and end each clause with 0"
        )
    if cnf.variables > MOST_VARIABLES:
        raise InputError(
            f"this is beyond the limit of {MOST_VARIABLES:,} variables", "number them from 1, without gaps"
        )
    return cnf._replace(text=text)


def described(cnf: Cnf) -> str:
    """
    >>> described(Cnf(3, [[1, -2], [3]], []))
    'p cnf 3 2; 1 -2 0; 3 0'
    """
    shown = [" ".join(map(str, [*clause[:_SHOWN], "..." if clause[_SHOWN:] else 0])) for clause in cnf.clauses[:_SHOWN]]
    more = ["..."] * (len(cnf.clauses) > _SHOWN)
    return "; ".join([f"p cnf {cnf.variables} {len(cnf.clauses)}", *shown, *more])


class _Line(NamedTuple):
    number: int
    text: str
    content: str  # without its comment

    def error(self, message: str, hint: str, word: str = "") -> InputError:
        found = re.search(rf"(?<!\S){re.escape(word)}(?!\S)", self.text) if word else None
        column, width = (found.start() + 1, len(word)) if found else (1, len(self.text))
        return InputError(message, hint, text=self.text, line=self.number, column=column, width=width)

    def counts(self) -> tuple[int, int] | None:
        if not (found := _HEADER.fullmatch(self.content)):
            raise self.error("this is not the header of a plain CNF file", "write `p cnf VARIABLES CLAUSES`")
        return (int(found[1]), int(found[2])) if found[1] else None

    def literals(self, budget: Budget) -> Iterator[int]:
        for stretch in _STRETCH.finditer(self.content):  # a whole formula may stand on one line
            budget.check()
            if not _PLAIN_LINE.fullmatch(stretch[0]):
                self._refuse(stretch[0].split())
            yield from map(int, stretch[0].split())

    def _refuse(self, words: list[str]) -> NoReturn:
        if dialect := _DIALECTS.get(words[0].rstrip("-0123456789")):
            raise self.error(f"{dialect} are not read", "convert the file to plain CNF", words[0])
        word = next(word for word in words if not _LITERAL.fullmatch(word))
        hint = "a clause is whole numbers with spaces between them, and ends with 0; a comment starts with `c`"
        raise self.error(f"`{word[:40]}` is not a literal", hint, word)


def _without_comment(line: str) -> str:
    content = line.strip().replace("\N{MINUS SIGN}", "-")
    return _COMMENT.sub("", content) if any(mark in content for mark in "cC#") else content


def _agreed(header: _Line, variables: int, promised: int, used: int, clauses: list[list[int]]) -> Cnf:
    """A header that is out of date is harmless. One that hints at lost clauses, or at a stray 0, is not."""
    notes = []
    if len(clauses) == promised + 1 and not clauses[-1]:
        clauses = clauses[:-1]
        notes.append("The 0 after the last clause was passed over.")
    mismatch = f"the header's count of clauses is {promised:,}, but the file holds {len(clauses):,}"
    mended = f"write `p cnf {max(variables, used)} {len(clauses)}`"
    if len(clauses) < promised:
        raise header.error(mismatch, f"it may be cut short, or lack the 0 that ends each clause; if not, {mended}")
    if len(clauses) > promised and not all(clauses):
        hint = f"remove the extra 0; if it is meant as an empty clause, {mended}"
        raise header.error(f"{mismatch}, and clause {clauses.index([]) + 1:,} is empty", hint)
    if len(clauses) > promised:
        notes.append(f"{mismatch.capitalize()}. All were read.")
    if used > variables:
        notes.append(f"The header's count of variables is {variables:,}, but the clauses use variable {used:,}.")
    return Cnf(max(variables, used), clauses, notes)
