"""Statements in one small structure, which Lean's kernel evaluates."""

from typing import cast

from prover.base.budget import Budget
from prover.interchange.lean.notation import bare, written
from prover.interchange.lean.theorem import Theorem, Unsupported
from prover.kernel.leaves.geometry.rules import closure
from prover.terms.nodes import QUANTIFIERS, Op, Term
from prover.terms.sorts import LINE, POINT
from prover.terms.statement import Statement, Structure
from prover.terms.walk import fold

MOST_CASES = 150_000


def theorem(statement: Statement, budget: Budget) -> Theorem:
    structure, claim = cast(Structure, statement.structure), closure(statement.goal)
    sizes = {POINT: len(structure.points), LINE: len(structure.lines)}

    def cases(term: Term, parts: list[int]) -> int:
        if term.op in QUANTIFIERS:
            if term.args[0].sort not in sizes:
                raise Unsupported("it quantifies over propositions")
            return sizes[term.args[0].sort] * parts[1]
        hidden = {Op.PARALLEL: 2 * sizes[POINT], Op.CONCURRENT: 2 * sizes[POINT], Op.COLLINEAR: 2 * sizes[LINE]}
        return sum(parts) + hidden.get(term.op, term.op in (Op.ON, Op.EQ, Op.DISTINCT))

    if fold(claim, cases) > MOST_CASES:
        raise Unsupported(f"Lean would have to go through more than {MOST_CASES:,} cases")
    lines = ", ".join(str(list(line)) for line in structure.lines)
    definitions = [
        f"abbrev Point := Fin {sizes[POINT]}",
        f"abbrev Line := Fin {sizes[LINE]}",
        f"def lines : List (List Nat) := [{lines}]  -- points count from 0",
        "abbrev on (P : Point) (l : Line) : Prop := (lines.getD l []).contains P.val = true",
        "abbrev parallel (l m : Line) : Prop := l ≠ m ∧ ∀ P, ¬(on P l ∧ on P m)",
    ]
    options = ["set_option synthInstance.maxSize 100000 in", "set_option synthInstance.maxHeartbeats 2000000 in"]
    return Theorem([], bare(written(claim)), ["decide +kernel"], ["counting"], [*definitions, *options])
