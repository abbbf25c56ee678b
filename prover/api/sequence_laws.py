"""`laws FILE`: the identities between the sequences that a script defines."""

from collections.abc import Sequence
from typing import Any

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp, InputError
from prover.deciding.pipeline import decide, sentence
from prover.discovery.sequence_laws.forms import Law
from prover.discovery.sequence_laws.script import NATURAL_LETTERS, Script
from prover.discovery.sequence_laws.search import LawSearch
from prover.render.answer import Answer
from prover.render.steps import Field, Inline, Section, Step, Table, Verdict
from prover.syntax import show
from prover.syntax.passage import passages

_WORK_OF_A_LAW = 3 * SECOND
_WORK_OF_A_LONG_SHOT = SECOND / 2  # for recursions that the rules for numbers do not unfold


class SequenceLaws(Answer):
    """Statements to put after the definitions. `complete` is false if a limit cut the search short."""

    def __init__(self, proved: Sequence[Law], unproved: Sequence[Law], notes: Sequence[str]) -> None:
        self._found = {"Laws": proved, "Conjectures": unproved}
        self.laws, self.conjectures = [*map(_text_of, proved)], [*map(_text_of, unproved)]
        self.notes, self.complete = list(notes), not notes

    def as_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("laws", "conjectures", "complete", "notes")}

    def _exit_status(self) -> int:
        return 0 if self.complete else 3

    def _steps(self, explain: bool) -> list[Step]:
        steps: list[Step] = []
        for title, part in self._found.items():
            rows: list[list[Inline]] = [[law.claim, _conditions(law)] for law in part]
            steps += [Section(f"{title} ({len(part)})", [Table([], rows)])] if part else []
        remarks = ["the kernel has checked every law above" if self.laws else "no law was found and proved"]
        remarks += ["the conjectures hold at the values that were tried, and are not proved"] * bool(self.conjectures)
        verdict = Verdict("proved" if self.laws and self.complete else "unknown", "; ".join(remarks))
        return [*steps, verdict, *(Field("note", [note]) for note in self.notes)]


def sequence_laws(definitions: str, budget: Budget) -> SequenceLaws:
    if not isinstance(definitions, str):
        raise InputError(f"definitions are text, not {type(definitions).__name__}", "pass the script as a string")
    try:
        script = Script(passages(definitions), budget)
    except GaveUp as reason:
        return SequenceLaws([], [], [sentence(f"the definitions were not read: {reason}")])
    if not script.sequences:
        hint = "define one, as in `let p(0) = 0; let p(1) = 1; let p(n) = 2*p(n-1) + p(n-2)`"
        raise InputError("the script defines no sequence of numbers", hint)
    search, notes = LawSearch(script, budget.sparing(0.6)), []
    try:
        search.run()
    except GaveUp as reason:
        notes.append(sentence(f"the search stopped early: {reason}"))
    for name in search.left_out:
        notes.append(f"`{name}` was left out: too few of its terms are rational numbers that can be computed.")
    found: dict[str, list[Law]] = {"proved": [], "unknown": [], "refuted": []}
    for law in sorted(search.laws, key=lambda law: law.cost):
        found[_verdict(script, law, budget)].append(law)
    if found["unknown"] and not budget.remaining():
        notes.append("The time limit was reached. With more time, some of the conjectures may be proved.")
    return SequenceLaws(found["proved"], found["unknown"], notes)


def _verdict(script: Script, law: Law, budget: Budget) -> str:
    """The statement is proved as it will be printed."""
    try:
        statement = script.statement(_text_of(law))
    except GaveUp:
        return "unknown"
    work = _WORK_OF_A_LAW if statement.subject == "numbers" else _WORK_OF_A_LONG_SHOT
    return decide(statement, budget.share(work=work), strict=True).verdict


def _conditions(law: Law) -> str:
    parts = [f"{name} in N" for name in law.bounds if name not in NATURAL_LETTERS]
    parts += [f"{name} >= {bound}" for name, bound in law.bounds.items() if bound]
    return f"for {', '.join(parts)}" if parts else ""


def _text_of(law: Law) -> str:
    return f"{show(law.claim)} {_conditions(law)}".strip()
