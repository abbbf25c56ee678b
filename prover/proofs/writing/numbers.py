"""Goals about numbers, each handed to the kind of argument that suits it."""

from prover.methods.instances.shapes import closed
from prover.methods.instances.unknowns import is_rationality
from prover.proofs.steps.arithmetic import is_comparison
from prover.proofs.steps.shapes import atom_of, is_literal
from prover.proofs.writing import calculation, fractions, multiples
from prover.proofs.writing.desk import Desk
from prover.proofs.writing.draft import Piece
from prover.terms.nodes import OPPOSITE_ORDER, Op, Term, make, negated, numeral, truth
from prover.terms.sorts import NUMBER
from prover.terms.walk import subterms


def occur_in(*formulas: Term) -> bool:
    return any(term.sort == NUMBER for term in subterms(*formulas))


def reached(desk: Desk, goal: Term, effort: int) -> Piece | None:
    if not occur_in(goal, *desk.facts):
        return None
    if goal is truth(False):
        return multiples.absurdity(desk, effort) or fractions.absurdity(desk)
    if not (is_literal(goal) or goal.op is Op.OR) or not desk.may_hold(goal):
        return None
    if is_rationality(goal):
        return fractions.rational(desk, goal)
    if multiples.is_about_division(goal):
        return multiples.reached(desk, goal, effort)
    if goal.op is Op.EQ and any(map(desk.leaves_open, _tests(goal))):
        return None  # its cases say more than "by definition"
    if is_literal(goal) and is_comparison(goal):
        return calculation.reached(desk, goal) or multiples.by_divisors(desk, goal)
    return desk.step(goal) if occur_in(goal) else None


def is_easier_backwards(premise: Term, conclusion: Term) -> bool:
    """`even(n^2) -> even(n)` goes by its contrapositive, since the conclusion is the one that speaks of n itself."""
    atoms = atom_of(premise), atom_of(conclusion)
    if not all(atom.op is Op.DIVIDES and atom.args[0] is numeral(2) for atom in atoms):
        return False
    return atoms[1].args[1].op is Op.VAR and atoms[0].args[1].op is not Op.VAR


def questions(desk: Desk, goal: Term) -> list[Term]:
    return list(filter(desk.leaves_open, _tests(goal, *desk.facts)))


def _tests(*formulas: Term) -> list[Term]:
    """The signs and tests on which absolute values and definitions by cases depend, the simplest first."""
    terms = dict.fromkeys(term for each in formulas for term in closed(each) if term.op in (Op.ABS, Op.CASES))
    tests = (make(Op.GE, term.args[0], numeral(0)) if term.op is Op.ABS else term.args[0] for term in terms)
    return sorted(tests, key=lambda test: len(subterms(test)))


def otherwise(question: Term) -> Term:
    return make(OPPOSITE_ORDER[question.op], *question.args) if question.op in OPPOSITE_ORDER else negated(question)
