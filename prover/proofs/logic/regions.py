"""Proves an implication between set relations by the Venn regions that each of them says are empty."""

from prover.algebra.boolean.moebius import set_bits
from prover.algebra.boolean.pointwise import circuit_of
from prover.base.budget import Budget
from prover.kernel.leaves.logic.tables import column
from prover.render.steps import Inline, Section, Step, Table, say
from prover.terms.nodes import Op, Term, joined, make
from prover.terms.sorts import SET
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts

_BREACHES = {Op.EQ: Op.SYMDIFF, Op.SUBSET: Op.DIFFERENCE, Op.DISJOINT: Op.INTERSECT}
_MOST_SETS = 5


def region_argument(statement: Statement, budget: Budget) -> list[Step]:
    """No steps unless the statement leads from equations and inclusions to others, in one direction or in both."""
    if len(statement.variables) > _MOST_SETS:
        return []
    directions: list[tuple[Term, ...]] = []
    for part in conjuncts(statement.goal):
        directions += [part.args, part.args[::-1]] if part.op is Op.IFF else [_premises_and_conclusion(part)]
    arguments = [_direction(given, wanted, budget) for given, wanted in directions]
    if not all(arguments):
        return []
    if len(arguments) == 1:
        return [Section("By Venn regions", arguments[0])]
    return [Section(f"Direction {number}", argument) for number, argument in enumerate(arguments, 1)]


def _premises_and_conclusion(term: Term) -> tuple[Term, Term]:
    premises = []
    while term.op is Op.IMPLIES:
        premises.append(term.args[0])
        term = term.args[1]
    return joined(Op.AND, premises) if premises else term, term


def _direction(given: Term, wanted: Term, budget: Budget) -> list[Step]:
    premises, conclusions = conjuncts(given), conjuncts(wanted)
    relations = [*premises, *conclusions]
    if given is wanted or not all(term.op in _BREACHES and term.args[0].sort == SET for term in relations):
        return []
    circuit, literals, names = circuit_of([make(_BREACHES[term.op], *term.args) for term in relations], budget)
    empty = [column(circuit, literal, list(circuit.inputs.values()), budget) for literal in literals]
    steps: list[Step] = [say("Assume ", given, ".")]
    for conclusion, regions in zip(conclusions, empty[len(premises) :], strict=True):
        rows = []
        for region in set_bits(regions):
            breached = [premise for premise, ruled_out in zip(premises, empty, strict=False) if ruled_out >> region & 1]
            if not breached:
                return []
            marks: list[Inline] = ["yes" if region >> at & 1 else "no" for at in range(len(names))]
            rows.append([*marks, breached[0]])
        if not rows:
            steps.append(say(conclusion, " holds for all sets: no element can break it."))
            continue
        cases = f"one of {len(rows)} places, and each" if rows[1:] else "this place, which"
        steps.append(say("If ", conclusion, f" failed, some element x would lie in {cases} contradicts an assumption:"))
        steps.append(Table([*(f"x in {name.data}" for name in names), "contradicts"], rows))
    return [*steps, say("So ", wanted, ".")]
