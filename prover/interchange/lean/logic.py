"""Propositions, identities over GF(2), and relations between plain sets."""

from functools import reduce

from prover.algebra.boolean.pointwise import SET_RELATIONS
from prover.base.budget import Budget
from prover.interchange.lean.notation import bare, type_of, written
from prover.interchange.lean.theorem import Theorem, Unsupported, binders, bullet, identifier
from prover.methods.instances.theorems import unfolding
from prover.terms.nodes import Op, Term, make, var, with_args
from prover.terms.sorts import ELEMENT, SET
from prover.terms.statement import Statement
from prover.terms.walk import fold, subterms

TABLE_VARIABLES, _CASE_VARIABLES, _MOST_RELATIONS = 22, 8, 12
_CONSTRUCTORS = {Op.NOT: "not", Op.AND: "and", Op.OR: "or", Op.XOR: "xor", Op.IMPLIES: "implies", Op.IFF: "iff"}
_FIELD = {Op.AND: " * ", Op.XOR: " + "}


def theorem(statement: Statement, budget: Budget) -> Theorem:
    goal, names = statement.goal, statement.variables
    typed = binders((name.data, type_of(name.sort)) for name in names)
    is_quantified = any(term.op in (Op.FORALL, Op.EXISTS) for term in statement.terms)
    if any(term.sort == SET for term in statement.terms):
        if is_quantified:
            raise Unsupported("it mixes sets with quantified propositions")
        return Theorem(["{α : Type}", *typed], bare(written(goal)), _by_witnesses(goal), ["witnesses", "sets"])
    if is_quantified:
        _at_most(len(names), _CASE_VARIABLES)
        cases = [f"rcases Classical.propComplete {identifier(name.data)} with rfl | rfl" for name in names]
        simplified = "simp [forall_truth_values, exists_truth_value, Xor, IfThenElse]"
        return Theorem(typed, bare(written(goal)), [" <;> ".join([*cases, simplified])], ["witnesses"])
    if statement.over_gf2 and len(names) <= _CASE_VARIABLES:
        bound = "".join(f"∀ {identifier(name.data)} : Fin 2, " for name in names)
        return Theorem([], bound + bare(_over_gf2(goal)), ["decide +kernel"], [])
    _at_most(len(names), TABLE_VARIABLES)
    claim, atoms = bare(written(goal)), ", ".join(identifier(name.data) for name in names)
    proof = f"exact by_table [{atoms}] {len(names)} {_formula(goal, names)} rfl (by decide +kernel)"
    return Theorem(typed, claim, [proof], ["table"])


def _at_most(count: int, most: int, noun: str = "variables") -> None:
    if count > most:
        raise Unsupported(f"{count} {noun} are beyond the limit of {most} for Lean")


def _formula(goal: Term, names: list[Term]) -> str:
    def combine(term: Term, args: list[str]) -> str:
        if not args:
            return f"(.atom {names.index(term)})" if term.op is Op.VAR else f".{str(term.data).lower()}"
        if term.op in (Op.NOT, Op.ITE):
            return f"(.{term.op.value} {' '.join(args)})"
        return reduce(lambda right, left: f"(.{_CONSTRUCTORS[term.op]} {left} {right})", reversed(args))

    return fold(goal, combine)


def _over_gf2(goal: Term) -> str:
    values: dict[Term, str] = {}

    def special(term: Term, args: list[str]) -> str | None:
        operands = [values.get(arg, "") for arg in term.args]
        if term.op is Op.IFF and all(operands):
            return f"({bare(operands[0])} = {bare(operands[1])})"
        if not args:
            values[term] = identifier(term.data) if term.op is Op.VAR else f"({int(term.data)} : Fin 2)"
        elif term.data == "gf2" and all(operands):
            values[term] = f"({_FIELD[term.op].join(operands) if term.op in _FIELD else f'{operands[0]} + 1'})"
        return f"({values[term]} = 1)" if term in values else None

    return written(goal, special)


def _by_witnesses(goal: Term) -> list[str]:
    """A relation fails, if anywhere, at one point. With such a point for each, the rest is propositional."""
    relations = list(dict.fromkeys(part for term in subterms(goal) for part in _plain_relations(term)))
    _at_most(len(relations), _MOST_RELATIONS, "relations")
    meanings, inhabited, empty = [], [], []
    for number, relation in enumerate(relations):
        reason = "Set.same_members _ _" if relation.op is Op.EQ else "Iff.rfl"
        meanings.append(f"have means{number} : {written(relation)} ↔ ∀ point : α, {_at_a_point(relation)} := {reason}")
        inhabited.append(
            f"obtain ⟨point{number}, hardest{number}⟩ := hardest_case (fun point => {_at_a_point(relation)}) some"
        )
        empty.append(f"have := means{number}.mpr fun point => absurd ⟨point⟩ inhabited")
    for number in range(len(relations)):
        inhabited.append(f"have := fun holds => means{number}.mpr (hardest{number} holds)")
        inhabited += [f"have := fun holds => means{number}.mp holds point{other}" for other in range(len(relations))]
    used = " ".join(f"means{number}" for number in range(len(relations)))
    hardest = used.replace("means", "hardest")
    finish = ["try simp only [Set.properSubset, Xor, IfThenElse] at *", "all_goals grind (splits := 60)"]
    return [
        *meanings,
        "by_cases inhabited : Nonempty α",
        *bullet(["obtain ⟨some⟩ := inhabited", *inhabited, f"clear {used} {hardest}", *finish]),
        *bullet([*empty, f"clear {used}", *finish]),
    ]


def _plain_relations(term: Term) -> list[Term]:
    if term.op is Op.PSUBSET:
        return [make(Op.SUBSET, *term.args), make(Op.SUBSET, *term.args[::-1])]
    return [make(term.op, *term.args)] if term.op in SET_RELATIONS else []


def _at_a_point(relation: Term) -> str:
    point = var("#", ELEMENT)

    def unfolded(term: Term) -> Term:
        if term.op is Op.IN:
            meaning = unfolding(term)
            return unfolded(meaning) if meaning else term
        # Lean groups a chain of set operators to the left, and one of connectives to the right.
        parts = [unfolded(arg) for arg in term.args]
        return reduce(lambda left, right: make(term.op, left, right), parts) if parts[2:] else with_args(term, parts)

    left, right = (unfolded(make(Op.IN, point, side)) for side in relation.args)
    right = make(Op.NOT, right) if relation.op is Op.DISJOINT else right
    claim = make(Op.IFF if relation.op is Op.EQ else Op.IMPLIES, left, right)
    return written(claim, lambda term, args: "point" if term is point else None)
