"""Logic from its meaning: by cases on the truth values of the letters, or by polynomials over GF(2)."""

from prover.algebra.boolean.gf2 import polynomial_of, term_of
from prover.algebra.boolean.named_laws import law_named
from prover.base.budget import current_budget
from prover.kernel.evaluate import World
from prover.proofs.steps.shapes import opposite
from prover.proofs.writing.draft import Link, Node, Piece, chain, contradiction, so
from prover.terms.nodes import CONNECTIVES, Op, Term, joined, negated, truth, with_args
from prover.terms.sorts import PROPOSITION
from prover.terms.walk import conjuncts, fold, free_variables, subterms

_TRUE, _FALSE = truth(True), truth(False)
_MOST_LETTERS = 4

Values = dict[Term, Term]


def over_gf2(claim: Term) -> Piece | None:
    if claim.op is not Op.IFF or claim.data != "gf2":
        return None
    polynomial = polynomial_of(claim.args[0])
    middle = term_of(polynomial) if polynomial.variables else truth(polynomial == 1)
    return chain(claim.args[0], [Link("=", middle, "algebra"), Link("=", claim.args[1], "algebra")])


def begs_the_question(claim: Term, piece: Piece) -> bool:
    """Whether the claim is itself a law or a rule of logic, which the piece can only restate."""
    if not _is_propositional(claim) or claim.data == "gf2":
        return False
    if claim.op is Op.IFF and len(claim.args) == 2:
        return law_named(*claim.args) is not None
    lines = [node for node in piece.nodes if node.kind != "assume"]
    return len(lines) == 1 and lines[0].kind == "so" and (bool(lines[0].reason) or lines[0].formula is claim)


def proof_of(goal: Term) -> Piece | None:
    """A truth table, in which a row leaves out the letters that it does not need."""
    if not _is_propositional(goal) or not 0 < len(free_variables(goal)) <= _MOST_LETTERS:
        return None
    cases = []
    for values in _rows(goal, {}):
        literals = [letter if value is _TRUE else negated(letter) for letter, value in values.items()]
        cases.append(Node("case", joined(Op.AND, literals), inner=_row(goal, values).nodes))
    return Piece(tuple(cases))


def _is_propositional(claim: Term) -> bool:
    return all(term.op in (*CONNECTIVES, Op.VAR, Op.TRUTH) and term.sort == PROPOSITION for term in subterms(claim))


def _rows(goal: Term, values: Values) -> list[Values]:
    if _value(goal, values).op is Op.TRUTH:
        return [values]
    letters = [letter for letter in free_variables(goal) if letter not in values]
    tables = ([row for value in (_TRUE, _FALSE) for row in _rows(goal, values | {letter: value})] for letter in letters)
    return min(tables, key=len)


def _row(goal: Term, values: Values) -> Piece:
    """What makes the goal true at these values."""
    if goal.op is Op.IFF:
        sides = (side if _value(side, values) is _TRUE else opposite(side) for side in goal.args)
        return Piece(tuple(Node("so", side) for side in dict.fromkeys(sides)))
    if goal.op is not Op.IMPLIES:
        return so(goal)
    if _value(goal.args[1], values) is _TRUE:
        return so(goal.args[1])
    denial = so(opposite(next(part for part in conjuncts(goal.args[0]) if _value(part, values) is _FALSE)))
    return denial.then(contradiction(())) if goal.data == "|-" else denial


def _value(formula: Term, values: Values) -> Term:
    """`true` or `false`, if these values settle it operator by operator, and otherwise some other term."""
    return fold(formula, lambda term, args: values.get(term) or _of_operands(term, args))


def _of_operands(term: Term, args: list[Term]) -> Term:
    if args and all(arg.op is Op.TRUTH for arg in args):
        return truth(World({}, current_budget()).value(with_args(term, args)))
    if term.op is Op.ITE and args[0].op is Op.TRUTH:
        return args[1] if args[0] is _TRUE else args[2]
    if (term.op is Op.OR and _TRUE in args) or (term.op is Op.IMPLIES and (args[0] is _FALSE or args[1] is _TRUE)):
        return _TRUE
    return _FALSE if term.op is Op.AND and _FALSE in args else term
