"""That the terms of a line have values. A student need not show this, so it may take any means."""

from collections.abc import Iterator, Sequence

from prover.methods.instances.citations import Witness
from prover.proofs.steps import algebra
from prover.proofs.steps.applications import general_lines
from prover.proofs.steps.arithmetic import by_evaluation, is_comparison
from prover.proofs.steps.collecting import Ended, collected
from prover.proofs.steps.definitions import OF_SETS, in_play
from prover.proofs.steps.routine import Routine, all_shown, first_shown
from prover.proofs.steps.shapes import at_value, atom_of, inward, is_universal, operands, variable_of
from prover.proofs.steps.workshop import Trail
from prover.terms.nodes import Op, Term
from prover.terms.walk import free_in


def by_any_means(facts: Routine, goal: Term, blocks: Sequence[Ended] = ()) -> Trail | None:
    goal = inward(goal)
    if (trail := facts.stands(goal)) is not None:
        return trail
    if goal.op is Op.AND:
        return all_shown(by_any_means(facts, part, blocks) for part in goal.args)
    return first_shown(_ways(facts, goal, blocks))


def _ways(facts: Routine, goal: Term, blocks: Sequence[Ended]) -> Iterator[Trail | None]:
    if goal.op is Op.IMPLIES:
        yield by_any_means(facts.given(goal.args[0]), goal.args[1])
        yield collected(facts, blocks, goal) if blocks else None
        return
    if is_universal(goal):
        witness = Witness(atom_of(goal), facts.shop.new(variable_of(goal).sort))
        yield all_shown([(witness,), by_any_means(facts, at_value(goal, witness.value))])
        yield collected(facts, blocks, goal) if blocks else None
        return
    yield facts.show(goal)
    if all(map(_is_of_numbers, operands(Op.OR, goal))):
        yield facts.from_premises([], goal, algebra.in_full)
        yield facts.by_arithmetic(goal, algebra.in_full)
    yield (use,) if (use := by_evaluation(facts.shop, goal)) else None
    for tool in (*in_play(OF_SETS, facts, goal), *general_lines(facts)):
        yield tool.prepared(facts.using(tool), goal).show(goal)
    yield collected(facts, blocks, goal) if blocks else None
    yield facts.absurdity()
    yield facts.by_search(goal, [entry for entry in facts if free_in(entry.formula)])


def _is_of_numbers(literal: Term) -> bool:
    atom = atom_of(literal)
    is_whole = atom.op is Op.IN and atom.args[1].op is Op.NUMBERS and atom.args[1].data in ("N", "Z")
    return is_comparison(literal) or is_whole or (atom.op is Op.HAS_VALUE and isinstance(atom.data, str))
