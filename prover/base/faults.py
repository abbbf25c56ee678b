"""Faults of the program. Each costs only the part of the work in which it arose."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from prover.base.errors import GaveUp


def reraise_if_debugging(problem: Exception) -> None:
    if os.environ.get("PROVER_DEBUG"):
        raise problem


def reraise_if_interrupted(problem: Exception) -> None:
    """Python 3.11 turns Ctrl-C into a `RuntimeError` if it comes while a class is made, as in any lazy import."""
    if isinstance(problem.__cause__, KeyboardInterrupt):
        raise problem.__cause__ from None


def describe_fault(fault: Exception, part: str = "prover") -> str:
    reraise_if_interrupted(fault)
    reraise_if_debugging(fault)
    cause = str(fault).strip().rpartition("\n")[2][:300]
    return (
        f"{part} has a fault ({type(fault).__name__}: {cause}). Please report it with your input; "
        "PROVER_DEBUG=1 shows where it lies."
    )


@contextmanager
def dispensable(part: str, notes: list[str]) -> Iterator[None]:
    """For work that an answer can do without. It may give up in silence, and a fault in it becomes a note."""
    try:
        yield
    except (GaveUp, MemoryError):
        pass
    except Exception as fault:
        notes.append(describe_fault(fault, part))
