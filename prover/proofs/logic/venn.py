"""Venn diagrams of a set, and of the two sides of a relation."""

from collections.abc import Sequence

from prover.algebra.boolean.moebius import set_bits
from prover.algebra.boolean.pointwise import SET_RELATIONS, circuit_of, is_pointwise
from prover.base.budget import Budget
from prover.kernel.leaves.logic.tables import column
from prover.render.steps import Figure, Step
from prover.render.venn_layout import MOST_SETS, drawn
from prover.syntax import show
from prover.terms.nodes import Op, Term
from prover.terms.sorts import SET
from prover.terms.statement import Statement

_SYMBOLS = {"union": "∪", "intersect": "∩", "symdiff": "△", "{}": "∅"}


def tables_of(sides: Sequence[Term], budget: Budget) -> tuple[list[Term], list[int]]:
    """The names, and for each side its regions as bits. Region r lies in name i when bit i of r is set."""
    circuit, literals, names = circuit_of(sides, budget)
    return names, [column(circuit, literal, list(circuit.inputs.values()), budget) for literal in literals]


def breaches(op: Op, left: int, right: int) -> list[int]:
    """The regions in which an element would break the relation."""
    return list(
        set_bits(left & right if op is Op.DISJOINT else left ^ right if op in (Op.EQ, Op.IFF) else left & ~right)
    )


def figure(names: Sequence[str], sides: Sequence[Term], tables: Sequence[int], marked: Sequence[int]) -> Figure:
    panels = [(show(side, _SYMBOLS, most=80), table) for side, table in zip(sides, tables, strict=True)]
    caption = "An element in a marked region breaks the statement." if marked else ""
    return Figure(drawn(names, panels, marked), caption=caption)


def diagrams(statement: Statement) -> list[Step]:
    """Both sides of a relation between a few sets, for outputs that show pictures."""
    claim = statement.goal
    if claim.op not in SET_RELATIONS or claim.args[0].sort != SET or not is_pointwise(*claim.args):
        return []
    if not 0 < len(statement.variables) <= MOST_SETS:
        return []
    names, tables = tables_of(claim.args, Budget())
    return [figure([name.data for name in names], claim.args, tables, breaches(claim.op, *tables))]
