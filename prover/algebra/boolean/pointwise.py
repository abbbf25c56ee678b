"""Expressions that are Boolean functions of their names: propositions, and sets seen at one point."""

from collections.abc import Sequence

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.kernel.circuit import Circuit
from prover.kernel.leaves.logic.denial import literal_of
from prover.terms.nodes import CONNECTIVES, SET_OPERATORS, Op, Term
from prover.terms.sorts import PROPOSITION, SET
from prover.terms.walk import free_variables, natural_order, subterms

_POINTWISE = CONNECTIVES | SET_OPERATORS | {Op.VAR, Op.TRUTH, Op.EMPTY, Op.UNIVERSE, Op.FORALL, Op.EXISTS}
SET_RELATIONS = (Op.EQ, Op.SUBSET, Op.PSUBSET, Op.DISJOINT)


def is_pointwise(*terms: Term) -> bool:
    return all(term.op in _POINTWISE and term.sort in (PROPOSITION, SET) for term in subterms(*terms))


def circuit_of(terms: Sequence[Term], budget: Budget) -> tuple[Circuit, list[int], list[Term]]:
    """A circuit, the literal of each term, and the names, which are its inputs in their natural order."""
    if not is_pointwise(*terms):
        if any(term.op in SET_RELATIONS and term.args[0].sort == SET for term in subterms(*terms)):
            raise InputError("a relation between sets speaks of all points at once", "give one side, or use `prove`")
        hint = "write one such as `p | q` or `A union B`; for `+` and `*`, end it with `over GF(2)`"
        raise InputError("this is not an expression of logic or of plain sets", hint)
    circuit, names = Circuit(), sorted(free_variables(*terms), key=lambda name: natural_order(name.data))
    known = {name: circuit.input(name) for name in names}
    return circuit, [literal_of(term, circuit, known, [], budget) for term in terms], names
