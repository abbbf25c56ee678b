"""Searches for a refutation of first-order assumptions that `kernel.instances` accepts, or for a finite model."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from prover.base.budget import Budget
from prover.kernel.leaves.geometry.firstorder import Shape
from prover.kernel.leaves.geometry.structures import numbered
from prover.methods.geometry.instantiation.tableau import Style, Tableau
from prover.methods.learning import Clause
from prover.terms.codec import Json
from prover.terms.nodes import Op, Term
from prover.terms.sorts import LINE, POINT
from prover.terms.statement import Structure

STYLES = (Style(True, False, False), Style(False, True, False), Style(True, True, True))
_TURN = 50_000


class Proof(NamedTuple):
    hints: Json


def search(assumptions: Sequence[Term], budget: Budget) -> Generator[None, None, Proof | Structure]:
    """Give each style a short turn, round and round."""
    tableaux = [Tableau(assumptions, style, budget) for style in STYLES]
    while not (tableau := min(tableaux, key=lambda each: each.work)).run(_TURN):
        yield
    return _model(tableau) if tableau.refutation is None else Proof(_hints(tableau, tableau.refutation))


def _model(tableau: Tableau) -> Structure:
    lines: list[list[int]] = [[] for _ in range(tableau.size[LINE])]
    for literal in tableau.trail:
        shape, names = tableau.ground.atoms[abs(literal)]
        if literal > 0 and isinstance(shape, Shape) and shape.op is Op.ON:
            if tableau.true.issuperset(tableau.needs[literal]):
                lines[names[1]].append(names[0])
    return numbered("", tableau.size[POINT], lines)


def _hints(tableau: Tableau, refutation: Clause) -> Json:
    """Only the steps that the refutation rests on, each after its premises."""
    ground = tableau.ground
    places: dict[int, int] = {}

    def literal(old: int) -> int:
        return places.setdefault(abs(old), len(places) + 1) * (1 if old > 0 else -1)

    numbers: dict[int, int] = {}
    steps: list[Json] = []
    stack = [refutation]
    while stack:
        tableau.budget.check()
        clause = stack[-1]
        if missing := [premise for premise in clause.premises if id(premise) not in numbers]:
            stack += reversed(missing)
            continue
        stack.pop()
        rule, *arguments = clause.step
        if rule in ("truth", "assumptions"):
            numbers[id(clause)] = int(rule == "assumptions")
        elif id(clause) not in numbers:
            arguments[:1] = map(literal, arguments[:1])
            if rule in ("lemma", "witness"):
                arguments[:0] = [list(map(literal, clause)), [numbers[id(premise)] for premise in clause.premises]]
            numbers[id(clause)] = len(steps) + 2
            steps.append([rule, *arguments])
    atoms = [ground.atoms[atom] for atom in places]
    return {
        "atoms": [[head.number if isinstance(head, Shape) else head.kind, *names] for head, names in atoms],
        "steps": steps,
    }
