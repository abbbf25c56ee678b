"""Solves a subtraction game for every heap at once, as a statement about a sequence that the kernel checks."""

from typing import Any

from games.rules.subtraction import Subtraction
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.deciding.pipeline import sentence
from prover.discovery.truth_sets import Candidate, ConditionSearch, Status
from prover.discovery.which_n import written_out
from prover.methods.numbers import periodic
from prover.proofs.subtraction import MOST_ROWS, PRINCIPLE, verdict_and_reason
from prover.render.answer import Answer
from prover.render.steps import Field, Section, Step, Table, Verdict, say
from prover.syntax.reader import read_statement
from prover.terms.nodes import var


class SolvedHeaps(Answer):
    """The player to move at a heap of n loses exactly under `condition`, which is None at a limit.

    A condition is always `checked`, and has a `certificate`. One whose check did not finish is only a `conjecture`.
    """

    def __init__(self, game: Subtraction, found: Candidate | None, notes: list[str]) -> None:
        self._game, self._found, self.notes = game, found, notes
        self.checked = bool(found and found.is_proved)
        text = written_out(found.condition, var("n")) if found else None
        self.condition = text if self.checked else None
        self.conjecture = None if self.checked else text

    @property
    def certificate(self) -> dict[str, Any] | None:
        """What `prover.check` verifies."""
        certificate = self._found.result.certificate if self._found else None
        heading = f"# {self._game}: wins(n) is 1 if the player to move at a heap of n wins, and 0 if they lose.\n"
        return certificate and certificate | {"source": heading + certificate["source"]}

    def as_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("condition", "checked", "conjecture", "notes")}

    def _exit_status(self) -> int:
        return 0 if self.checked else 3

    def _steps(self, explain: bool) -> list[Step]:
        steps: list[Step] = [Field("game", [f"{self._game}, on a heap of n"])]
        if self._found and self.condition:
            steps.append(Field("the player to move loses", [f"exactly when {self.condition}"]))
            steps.append(Verdict("proved", self._found.result._remark()))
        else:
            steps.append(Verdict("unknown", "no rule was proved"))
        if self.conjecture:
            steps.append(Field("conjecture", [f"the player to move loses exactly when {self.conjecture} (not proved)"]))
        steps += [Field("note", [note]) for note in self.notes]
        return [*steps, self._reasoning(self._found)] if explain and self._found and self.checked else steps

    def _reasoning(self, found: Candidate) -> Section:
        pattern, game = found.pattern, self._game
        period, regular = pattern.period, pattern.start + max(game.amounts)

        def table(label: str, heaps: range, modulus: int | None = None) -> list[Step]:
            def named(heap: int) -> str:
                return str(heap % modulus if modulus else heap)

            shown = heaps[:MOST_ROWS]
            reasons = (verdict_and_reason(game, n, lambda n: pattern.at(n) is Status.HOLDS, named) for n in shown)
            rows = [[named(n), *reason] for n, reason in zip(shown, reasons, strict=True)]
            rest = [say(f"The other {len(heaps) - len(shown):,} go alike.")] if len(heaps) > len(shown) else []
            return [Table([label, "the mover", "because"], rows), *rest]

        multiple = -(-regular // period) * period
        steps = [say(PRINCIPLE, " For the first heaps:"), *table("n", range(regular))]
        steps.append(
            say(f"From n = {regular} on every move is possible, and only the residue of what it leaves matters.")
        )
        steps += table(f"n mod {period}", range(multiple, multiple + period), period)
        steps.append(
            say("So the rule holds of a heap if it holds of all smaller ones, and by induction of every heap.")
        )
        return Section("Why", steps)


def solve_every_heap(game: Subtraction, budget: Budget) -> SolvedHeaps:
    try:
        search = ConditionSearch(read_statement(_as_a_sequence(game), budget), budget)
        found = search.run([periodic.METHOD._replace(work=budget.allowance)])
    except GaveUp as reason:
        return SolvedHeaps(game, None, [sentence(f"the search stopped early: {reason}")])
    if found is None or not (found.is_proved or found.is_plausible):
        return SolvedHeaps(game, None, ["The losing heaps were not seen to repeat within the limits."])
    return SolvedHeaps(game, found, found.result.notes)


def _as_a_sequence(game: Subtraction) -> str:
    """That the mover loses. A heap wins unless all its moves leave heaps that win. The verdict trusts this text."""

    def unless_all_win(heaps: list[str]) -> str:
        return "1 - " + "*".join(f"wins({heap})" for heap in heaps) if heaps else "0"

    lines = []
    for heap in range(max(game.amounts)):
        left = [game.after(((heap,), 0), move)[0][0] for move in game.moves(((heap,), 0))]
        lines.append(f"let wins({heap}) = {unless_all_win([*map(str, left)])}")
    lines.append(f"let wins(n) = {unless_all_win([f'n - {amount}' for amount in game.amounts])}")
    return "\n".join([*lines, "wins(n) = 0"])
