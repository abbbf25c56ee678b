"""Formulas of the core as a reader sees them, with `not` moved inwards as far as the next operand."""

from prover.algebra.boolean.pointwise import SET_RELATIONS
from prover.kernel.definedness import all_of, provided
from prover.methods.instances.matching import at
from prover.terms.nodes import CONNECTIVES, Op, Term, implies, joined, make, negated, truth
from prover.terms.walk import conjuncts

_ORDERS = (Op.LT, Op.LE, Op.GT, Op.GE)


def inward(formula: Term) -> Term:
    """An equivalent whose operator is AND, OR, IMPLIES, IFF or TRUTH; or a quantifier or an atom, perhaps negated."""
    is_denied = False
    while formula.op is Op.NOT:
        formula, is_denied = formula.args[0], not is_denied
    op, args = formula.op, formula.args
    if op is Op.TRUTH:
        return truth(formula.data != is_denied)
    if op is Op.ITE:
        then, otherwise = (negated(each) if is_denied else each for each in args[1:])
        return make(Op.AND, implies(args[0], then), implies(negated(args[0]), otherwise))
    if op in (Op.XOR, Op.IFF):
        one, other = joined(op, args[:-1]), args[-1]
        if is_denied == (op is Op.XOR):
            return make(Op.IFF, one, other)
        return make(Op.OR, make(Op.AND, one, negated(other)), make(Op.AND, negated(one), other))
    if not is_denied:
        return formula
    if op is Op.IMPLIES:
        return make(Op.AND, args[0], opposite(args[1]))
    if op in (Op.AND, Op.OR):
        return make(Op.OR if op is Op.AND else Op.AND, *map(opposite, args))
    return negated(formula)


def opposite(formula: Term) -> Term:
    return formula.args[0] if formula.op is Op.NOT else negated(formula)


def operands(op: Op, formula: Term) -> list[Term]:
    """Those of a conjunction or a disjunction, however it is bracketed and negated."""
    formula = inward(formula)
    return [part for arg in formula.args for part in operands(op, arg)] if formula.op is op else [formula]


def atom_of(literal: Term) -> Term:
    return literal.args[0] if literal.op is Op.NOT else literal


def is_literal(formula: Term) -> bool:
    return atom_of(formula).op not in (*CONNECTIVES, Op.FORALL, Op.EXISTS, Op.TRUTH)


def is_of_sets(formula: Term) -> bool:
    return formula.op in SET_RELATIONS and formula.args[0].sort.is_set


def is_a_domain(condition: Term) -> bool:
    """As `k in Z` is."""
    return condition.op is Op.IN and condition.args[1].op is Op.NUMBERS


def is_universal(formula: Term) -> bool:
    return atom_of(formula).op is (Op.EXISTS if formula.op is Op.NOT else Op.FORALL)


def is_existential(formula: Term) -> bool:
    return atom_of(formula).op is (Op.FORALL if formula.op is Op.NOT else Op.EXISTS)


def variable_of(quantified: Term) -> Term:
    return atom_of(quantified).args[0]


def at_value(quantified: Term, value: Term) -> Term:
    """What it says of one value. `not exists x in A: p` says `x in A -> not p`."""
    body = at(atom_of(quantified), value)
    if quantified.op is not Op.NOT:
        return body
    if is_existential(quantified):
        return negated(body)
    parts = conjuncts(body)
    guards = [part for part in parts[:-1] if part.op is Op.IN and part.args[0] is value]
    return provided(all_of(guards), negated(joined(Op.AND, [part for part in parts if part not in guards])))


def is_guard(condition: Term, name: Term) -> bool:
    """Whether it only says where the name lies."""
    return all(part.op in (Op.IN, *_ORDERS) and name in part.args for part in conjuncts(condition))
