"""What the solver does not know of powers, quotients, sums and sequences. It is asked of a leaf, as a last resort."""

from prover.base.budget import SECOND
from prover.base.errors import GaveUp
from prover.kernel.definedness import conditions
from prover.kernel.evaluate import World
from prover.methods.instances.arithmetic import Clash, is_beyond_leaves
from prover.methods.instances.scene import Scene
from prover.methods.instances.shapes import closed, replaced
from prover.methods.instances.unknowns import is_arithmetic
from prover.terms.nodes import BINDERS, Op, Term, negated, numeral, truth
from prover.terms.sorts import NUMBER

_MOST_RELATIONS = 12
_WORK = SECOND / 2


class Functions:
    def __init__(self) -> None:
        self._tried: set[Term] = set()

    def examine(self, scene: Scene) -> None:
        """Cite one relation that the model denies, although the other relations imply it."""
        relations = {atom: holds for atom, holds in scene.atoms.items() if is_arithmetic(atom)}
        unknown = [atom for atom in relations if _is_unknown(scene, atom)]
        if not unknown:
            return
        denied = sorted((atom for atom, holds in relations.items() if not holds), key=lambda atom: atom not in unknown)
        for conclusion in [*denied[:_MOST_RELATIONS], truth(False)]:
            others = [atom for atom in relations if atom is not conclusion and _is_premise(scene, atom)]
            if self._cite(scene, sorted(others, key=unknown.__contains__), conclusion):
                return

    def _cite(self, scene: Scene, others: list[Term], conclusion: Term) -> bool:
        numbers = [term for atom in (*others, conclusion) for term in closed(atom) if term.sort == NUMBER]
        partial = [term for term in numbers if term.op not in (Op.CALL, *BINDERS) and not is_beyond_leaves(term)]
        needs = {term: [each for each in conditions(term) if each is not truth(True)] for term in partial}
        undefined = {term for term in partial if not all(_holds(scene, each) for each in needs[term])}
        guards = [each for term in partial if term not in undefined for each in needs[term]]
        premises = [*guards, *(atom if scene.atoms[atom] else negated(atom) for atom in others)]
        premises = [premise for premise in dict.fromkeys(premises) if premise is not conclusion]
        clash = Clash(scene.ground, premises, conclusion, lambda term: term in undefined or is_beyond_leaves(term))
        if clash.statement.claim in self._tried:
            return False
        self._tried.add(clash.statement.claim)
        try:
            uses = clash.proof(scene.ground.budget.share(work=_WORK))
        except GaveUp:
            scene.ground.budget.check(0)
            return False
        for use in uses:
            scene.need(0, use)
        return True


def _is_unknown(scene: Scene, atom: Term) -> bool:
    """Whether a leaf knows more of the relation than the solver does."""
    domains = scene.ground.domains
    if atom.op is Op.IN:
        if not domains.is_whole(atom.args[0]):
            return True
    elif not domains.is_computed(atom):
        return True
    numbers = (term for term in closed(atom) if term.sort == NUMBER and term.args)
    return any(not domains.is_computed(term) and not is_beyond_leaves(term) for term in numbers)


def _is_premise(scene: Scene, atom: Term) -> bool:
    """A leaf learns of domains from its variables, and cannot be told that a sequence has a value."""
    if atom.op is Op.IN:
        return scene.atoms[atom] and atom.args[1].data in ("N", "Z") and not scene.ground.domains.is_whole(atom.args[0])
    return atom.op is not Op.HAS_VALUE


def _holds(scene: Scene, condition: Term) -> bool:
    """Whether a condition for having a value holds in the model. If the scene has it, that settles it."""
    if condition.op is Op.NOT:
        return not _holds(scene, condition.args[0])
    if condition.op is Op.OR:
        return any(_holds(scene, part) for part in condition.args)
    if condition in scene.atoms:
        return scene.atoms[condition]
    values = {arg: numeral(scene.number(arg)) for arg in condition.args if arg.sort == NUMBER}
    return bool(World({}, scene.ground.budget).value(replaced(condition, values)))
