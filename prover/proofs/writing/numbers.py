"""Goals about numbers, each handed to the kind of argument that suits it."""

from collections.abc import Callable, Iterator

from prover.methods.instances.shapes import closed
from prover.methods.instances.unknowns import is_rationality
from prover.proofs.steps.arithmetic import is_comparison
from prover.proofs.steps.shapes import atom_of, is_literal
from prover.proofs.writing import calculation, fractions, multiples
from prover.proofs.writing.desk import Desk
from prover.proofs.writing.draft import Piece
from prover.proofs.writing.multiples import quotients as quotients
from prover.terms.nodes import Op, Term, make, negated, numeral, truth
from prover.terms.sorts import NUMBER
from prover.terms.walk import subterms

State = Callable[[Desk, Term, int], Piece | None]

_OPPOSITE = {Op.GE: Op.LT, Op.LE: Op.GT, Op.GT: Op.LE, Op.LT: Op.GE}


def reached(desk: Desk, goal: Term, effort: int, state: State) -> Piece | None:
    formulas = [goal, *(known.formula for known in desk.known)]
    if not any(term.sort == NUMBER for term in subterms(*formulas)):
        return None
    if goal is truth(False):
        return multiples.absurdity(desk, effort) or fractions.absurdity(desk)
    if goal.op is Op.OR and desk.may_hold(goal):
        return desk.step(goal)
    if not is_literal(goal) or not desk.may_hold(goal):
        return None
    if is_rationality(goal):
        return fractions.rational(desk, goal)
    if multiples.is_about_division(goal):
        return multiples.reached(desk, goal, effort)
    if is_comparison(goal):
        return calculation.reached(desk, goal) or multiples.by_divisors(desk, goal)
    return desk.step(goal) if any(term.sort == NUMBER for term in subterms(goal)) else None


def is_easier_backwards(premise: Term, conclusion: Term) -> bool:
    """`even(n^2) -> even(n)` goes by its contrapositive, since the conclusion is the one that speaks of n itself."""
    atoms = atom_of(premise), atom_of(conclusion)
    if not all(atom.op is Op.DIVIDES and atom.args[0] is numeral(2) for atom in atoms):
        return False
    return atoms[1].args[1].op is Op.VAR and atoms[0].args[1].op is not Op.VAR


def questions(desk: Desk, goal: Term) -> Iterator[Term]:
    """The signs and tests on which absolute values and definitions by cases depend."""
    for term in dict.fromkeys(
        part for each in (goal, *(known.formula for known in desk.known)) for part in closed(each)
    ):
        test = (
            make(Op.GE, term.args[0], numeral(0))
            if term.op is Op.ABS
            else term.args[0]
            if term.op is Op.CASES
            else None
        )
        if test and desk.follows(test) is None and desk.follows(negated(test)) is None:
            yield test


def otherwise(question: Term) -> Term:
    return make(_OPPOSITE[question.op], *question.args) if question.op in _OPPOSITE else negated(question)
