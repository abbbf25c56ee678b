"""Asks a leaf to prove that a guess is an answer. The solver knows too little of quotients, roots and powers."""

from collections.abc import Iterator

from prover.base.budget import SECOND
from prover.base.errors import GaveUp
from prover.kernel.definedness import is_total
from prover.methods.instances.arithmetic import Clash
from prover.methods.instances.matching import at
from prover.methods.instances.numbers.context import context
from prover.methods.instances.numbers.questions import atoms_of
from prover.methods.instances.scene import Scene
from prover.methods.instances.shapes import replaced
from prover.methods.instances.unknowns import Domains, is_arithmetic, is_beyond_leaves
from prover.terms.nodes import QUANTIFIERS, Op, Term, equal, make, negated, numeral, truth
from prover.terms.walk import subterms

_WORK = SECOND / 3


def vouch(scene: Scene, question: Term, guess: Term, case: Term) -> None:
    """Cite that the guess answers the question in this case, given the scene, if a leaf can prove it."""
    claim, atoms = at(question, guess), atoms_of(question)
    if not all(map(is_arithmetic, atoms)) or any(part.op in (*QUANTIFIERS, Op.CASES) for part in subterms(claim)):
        return
    claim = replaced(claim, {atom: truth(True) for atom in atoms_of(claim) if atom.op is Op.HAS_VALUE})
    premises = [*([] if case is truth(True) else [case]), *_premises(scene, question)]
    clash, budget = Clash(scene.ground, premises, claim, is_beyond_leaves), scene.ground.budget
    try:
        for use in clash.proof(budget.share(work=_WORK)):
            scene.need(0, use)
    except GaveUp:
        budget.check(0)


def cases(names: list[Term], domains: Domains) -> Iterator[Term]:
    """Those in which a guess may serve, the widest first."""
    yield truth(True)
    for name in names:
        yield negated(equal(name, numeral(0)))
        yield from (make(op, name, numeral(end)) for end in (0, 1, -1) for op in (Op.GE, Op.LE, Op.GT, Op.LT))
        for modulus in (2, 3, 4) if domains.is_whole(name) else ():
            yield from (make(Op.CONGRUENT, name, numeral(rest), numeral(modulus)) for rest in range(modulus))
    yield from (equal(name, numeral(value)) for name in names for value in (0, 1, -1))


def _premises(scene: Scene, question: Term) -> list[Term]:
    """Those that a leaf can be told. The ones that always have a value go first, to guard the others."""
    premises = [
        atom if holds else negated(atom)
        for atom, holds in context(scene, question).items()
        if is_arithmetic(atom) and atom.op is not Op.HAS_VALUE and (holds or atom.op is not Op.IN)
    ]
    return sorted(premises, key=lambda premise: not all(map(is_total, subterms(premise))))
