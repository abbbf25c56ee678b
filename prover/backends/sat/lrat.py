"""Proofs in the text form of LRAT (Cruz-Filipe et al., 2017): on each line a number, a clause, 0, its hints and 0."""

import mmap
from array import array
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from prover.backends.sat.answers import Refutation
from prover.base.budget import Budget
from prover.base.errors import GaveUp

Line = tuple[int, Sequence[int], Sequence[int]]


def write(file: Path, lines: Iterable[Line]) -> None:
    with file.open("w", encoding="ascii") as out:
        for number, clause, hints in lines:
            out.write(f"{number} {' '.join(map(str, [*clause, 0, *hints]))} 0\n")


def read(file: Path, given: int, budget: Budget) -> Refutation:
    """The lemmas that the empty clause needs. In the file, the given clauses are numbered from 1."""
    try:
        with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as text:
            lines = list(_needed(text, budget))[::-1]
        position = {number: number - 1 for number in range(1, given + 1)}
        lemmas: list[tuple[Sequence[int], Sequence[int]]] = []
        for number, clause, hints in budget.paced(lines):
            hints[:] = array("i", map(position.__getitem__, hints))
            position[number] = given + len(lemmas)
            lemmas.append((clause, hints))
    except (OSError, ValueError, LookupError, OverflowError):
        raise GaveUp("the solver's proof is missing, or is not LRAT by unit propagation alone") from None
    return Refutation(lemmas)


def _needed(text: mmap.mmap, budget: Budget) -> Iterator[tuple[int, "array[int]", "array[int]"]]:
    """From the last line to the first, so that the others need not be read."""
    needed: set[int] = set()
    end = len(text)
    while end > 0:
        start = text.rfind(b"\n", 0, end - 1) + 1
        line, end = text[start:end], start
        number, _, rest = line.partition(b" ")
        if rest.startswith(b"d") or not rest:
            continue
        if int(number) in needed or (not needed and rest.startswith(b"0")):
            budget.check(0.5)
            numbers = list(map(int, rest.split()))
            zero = numbers.index(0)
            hints = numbers[zero + 1 : -1]
            needed.update(hints)
            yield int(number), array("i", numbers[:zero]), array("i", hints)
