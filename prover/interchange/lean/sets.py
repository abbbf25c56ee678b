"""Members, families, products and power sets. Lean unfolds the definitions and searches for the rest."""

from prover.base.budget import Budget
from prover.interchange.lean.notation import bare, type_of, written
from prover.interchange.lean.theorem import Theorem, Unsupported, binders, identifier
from prover.terms.nodes import BIG_OPERATORS, BINDERS, QUANTIFIERS, Op, Term
from prover.terms.sorts import INDEX_SET, NUMBER, SET, SIMPLE_SORTS
from prover.terms.statement import Statement
from prover.terms.walk import free_variables, subterms

_NEEDING_INVENTION = (Op.CROSS, Op.POWERSET, Op.UNIVERSE)
_PLAIN = (*SIMPLE_SORTS, SET, INDEX_SET)


def theorem(statement: Statement, budget: Budget) -> Theorem:
    claim = bare(written(statement.goal))
    _refuse_hard_ones(statement)
    families = [
        (name, " → ".join(type_of(part.sort) for part in (*member.args, member)))
        for name, member in statement.families.items()
    ]
    typed = binders([*families, *((name.data, type_of(name.sort)) for name in statement.variables)])
    natural = [f"(_ : 0 ≤ {identifier(name)})" for name, domain in statement.domains.items() if domain == "N"]
    needs = ["witnesses", "sets"]
    return Theorem(
        ["{α ι : Type}", *typed, *natural],
        claim,
        ["unfold_sets", "all_goals grind (splits := 60) (gen := 30) (ematch := 30)"],
        needs,
    )


def _refuse_hard_ones(statement: Statement) -> None:
    """Lean's search is dependable only where each index and member that it needs is in sight."""
    terms = statement.terms
    if any(domain not in "NZ" for domain in statement.domains.values()):
        raise Unsupported("its numbers are not all whole")
    bound = {term.args[0] for term in terms if term.op in BIG_OPERATORS}
    places = [arg for term in terms if term.op is Op.AT for arg in term.args]
    ends = [end for term in terms if term.op in BIG_OPERATORS for end in term.args[1:-1]]
    if any(arg.args for arg in places) or bound & set(free_variables(*ends)) or any(_moves(end) for end in ends):
        raise Unsupported("its proof reasons about the order of indices")
    goal = statement.goal
    while goal.op is Op.IMPLIES:
        goal = goal.args[1]
    # What the conclusion alone says of all members is easy to use: they are the ones in sight.
    assumed = subterms(*(arg for term in terms if term.op is Op.IMPLIES for arg in term.args[:1]))
    assumed += [] if goal.op in (Op.EQ, Op.SUBSET) else subterms(goal)
    is_nested = any(
        term.op in QUANTIFIERS and any(t.op in QUANTIFIERS for t in subterms(term.args[1])) for term in terms
    )
    bigs = [term for term in terms if term.op in BIG_OPERATORS]
    is_nested |= goal.op is not Op.SUBSET and any(part in bigs for big in bigs for part in subterms(big.args[-1]))
    if (
        is_nested
        or any(term.op in _NEEDING_INVENTION for term in assumed)
        or any(_has_no_anchor(term) for term in terms)
    ):
        raise Unsupported("Lean's search would have to invent a member or a set")


def _has_no_anchor(term: Term) -> bool:
    is_bare = term.op is Op.EQ and {side.op for side in term.args} == {Op.UNIVERSE, Op.EMPTY}
    binds_a_set = term.op in BINDERS and term.args[0].sort.is_set
    return is_bare or binds_a_set or (term.op is Op.VAR and term.sort not in _PLAIN)


def _moves(end: Term) -> bool:
    return end.sort == NUMBER and any(part.args for part in subterms(end))
