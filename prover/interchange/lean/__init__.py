"""Proved statements as a Lean 4 file that needs no Mathlib. Lean's kernel then checks them afresh."""

from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

from prover.base.errors import GaveUp
from prover.deciding.result import Result
from prover.interchange.lean import geometry, logic, numbers, sets
from prover.interchange.lean.theorem import Theorem, Unsupported
from prover.kernel.arithmetic import Undefined
from prover.render.entry import Entry, shortened
from prover.terms.nodes import QUANTIFIERS, Op
from prover.terms.sorts import NUMBER, bases
from prover.terms.statement import Statement

# Each part of the prelude may use those before it.
_PRELUDE = ("xor", "table", "witnesses", "sets", "counting", "numbers", "algebra", "induction")
_OPTIONS = ("maxRecDepth 100000", "maxHeartbeats 2000000", "linter.all false", "exponentiation.threshold 100000000")
_WRITERS = {"logic": logic.theorem, "general": sets.theorem, "numbers": numbers.theorem, "structure": geometry.theorem}


class Export(NamedTuple):
    text: str
    omissions: list[str]  # what was left out, and why


def export(entries: Sequence[Entry]) -> Export:
    parts, names, omissions, needs = [], [], [], {"xor"}
    for number, entry in enumerate(entries, 1):
        warnings = [f"Warning: {warning}" for warning in getattr(entry.answer, "warnings", ())]
        texts = (entry.label, entry.comment, shortened(entry.source), *warnings)
        heading = "\n".join(_comment(text) for text in texts if text)
        try:
            found = _theorem(_proved(entry))
        except Unsupported as reason:
            omissions.append(f"{entry.label or shortened(' '.join(entry.source.split()), 60)}: {reason}")
            parts.append(f"{heading}\n{_comment(f'Not exported: {reason}.')}")
            continue
        names.append(f"Statement{number}.holds")
        needs |= set(found.needs)
        parts.append(f"{heading}\nnamespace Statement{number}\n{found.text()}\nend Statement{number}")
    prelude = [
        files(__name__).joinpath(f"prelude/{name}.lean").read_text("utf-8") for name in _PRELUDE if name in needs
    ]
    opening = "-- Written by prover. Check it with `lean FILE`. The statements follow the definitions."
    options = "\n".join(f"set_option {option}" for option in _OPTIONS)
    checks = "\n".join(f"#print axioms Prover.{name}" for name in names)
    body = [opening, options, "namespace Prover", *map(str.strip, prelude), "/-! The statements. -/", *parts]
    return Export("\n\n".join([*body, "end Prover", checks]).rstrip() + "\n", omissions)


def _proved(entry: Entry) -> Result:
    result = entry.answer if isinstance(entry.answer, Result) else getattr(entry.answer, "_result", None)
    if result is None:
        raise Unsupported("it is not a proved statement")
    if result.verdict != "proved":
        raise Unsupported(f"its verdict is {result.verdict}")
    return result


def _theorem(result: Result) -> Theorem:
    statement: Statement = result._statement
    if statement.is_first_order:
        raise Unsupported("statements with predicates, functions or axioms of their own have no translation")
    if statement.subject == "general" and (beyond := _beyond_sets(statement)):
        raise Unsupported(f"{beyond} have no translation")
    if statement.subject not in _WRITERS:
        raise Unsupported(f"proofs {'from axioms' if statement.system else 'about games'} have no translation")
    try:
        return _WRITERS[statement.subject](statement, result._time_to_write())
    except (GaveUp, Undefined, RecursionError):
        raise Unsupported("it is too large or too intricate") from None


def _beyond_sets(statement: Statement) -> str:
    """Beside sets, Lean's numbers are integers, which only an index or a free name is sure to be."""
    terms = statement.terms
    found = {
        "declared functions and relations": bool(statement.declarations),
        "quantifiers over numbers": any(t.op in QUANTIFIERS and NUMBER in bases(t.args[0].sort) for t in terms),
        "`gcd`, `prime` and recursions": any(term.op in (Op.WORD, Op.CALL) for term in terms),
        "sets of numbers": any(term.sort.is_set and NUMBER in bases(term.sort) for term in terms),
        "sets by their members": any(term.op in (Op.LISTED, Op.SET_OF) for term in terms),
        "definitions by cases": any(term.op is Op.CASES for term in terms),
    }
    return next((name for name, is_there in found.items() if is_there), "")


def _comment(text: str) -> str:
    """A line comment ends with its line and at nothing else, so `-/` stays text."""
    lines = ("".join(c if c.isprintable() else " " for c in line) for line in text.splitlines())
    return "\n".join(f"-- {line}".rstrip() for line in lines)
