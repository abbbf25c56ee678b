"""What the solver does not know of powers, quotients, sums and sequences. It is asked of a leaf, as a last resort."""

from collections.abc import Iterable

from prover.base.budget import SECOND
from prover.base.errors import GaveUp
from prover.kernel.definedness import conditions
from prover.kernel.evaluate import World
from prover.methods.instances.arithmetic import Clash
from prover.methods.instances.scene import Scene
from prover.methods.instances.shapes import closed, replaced
from prover.methods.instances.theory.examiner import NumberTheory
from prover.methods.instances.unknowns import (
    is_arithmetic,
    is_beyond_arithmetic,
    is_beyond_leaves,
    is_modular,
    is_nonlinear,
)
from prover.terms.nodes import BINDERS, Op, Term, negated, numeral, truth
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in

_MOST_RELATIONS = 12
_SOON, _LATE = 2, 5  # the depth of the facts that come first; in number theory, for all but the goal's own relations
_WORK = SECOND / 2


class Functions:
    def __init__(self) -> None:
        self._tried: set[Term] = set()
        self._theory: NumberTheory | None = None

    def examine(self, scene: Scene) -> None:
        """Cite one relation that the model denies, although the other relations imply it."""
        if scene.ground.is_number_theory:
            self._theory = self._theory or NumberTheory(scene.ground)
            self._theory.examine(scene)
        is_due = not scene.withheld or scene.history.limit >= (_LATE if self._theory else _SOON)
        if not scene.cited and self._theory and not any(map(is_beyond_arithmetic, scene.history.stated)):
            self._ask(scene, [atom for atom in scene.atoms if atom in scene.history.stated])
        if not scene.cited and is_due:
            self._ask(scene, scene.atoms)

    def _ask(self, scene: Scene, atoms: Iterable[Term]) -> None:
        relations = {atom: scene.atoms[atom] for atom in atoms if _is_worth_asking(scene, atom)}
        unknown = [atom for atom in relations if _is_unknown(scene, atom)]
        if not unknown:
            return
        denied = sorted((atom for atom, holds in relations.items() if not holds), key=lambda atom: atom not in unknown)
        for conclusion in [*denied[:_MOST_RELATIONS], truth(False)]:
            others = [atom for atom in relations if atom is not conclusion and _is_premise(scene, atom)]
            others = sorted(_linked(conclusion, others), key=unknown.__contains__)
            for claim in dict.fromkeys([conclusion, replaced(conclusion, _solved_sizes(scene, others))]):
                if self._cite(scene, others, claim):
                    return

    def _cite(self, scene: Scene, others: list[Term], conclusion: Term) -> bool:
        """The fewer premises, the more the lemma says, and the more freely it can be proved by induction."""
        whole = _clash(scene, others, conclusion)
        if whole.statement.claim in self._tried:
            return False
        self._tried.add(whole.statement.claim)
        budget = scene.ground.budget
        if not whole.seems_true(scene):
            return False
        for atom in reversed(others):
            fewer = [other for other in others if other is not atom]
            others = fewer if _clash(scene, fewer, conclusion).seems_true(scene) else others
        least = _clash(scene, others, conclusion)
        for clash in {each.statement.claim: each for each in (least, whole)}.values():
            try:
                uses = clash.proof(budget.share(work=_WORK))
            except GaveUp:
                budget.check(0)
                continue
            for use in uses:
                scene.need(0, use)
            return True
        return False


def _linked(conclusion: Term, relations: list[Term]) -> list[Term]:
    """Those that share a name with the conclusion, or with one that does. Any may bear on one without names."""
    names, before = free_in(conclusion), None
    while names != before:
        before, names = names, names.union(*(free_in(each) for each in relations if names & free_in(each)))
    return [each for each in relations if not names or free_in(each) <= names]


def _is_worth_asking(scene: Scene, atom: Term) -> bool:
    """Number theory brings in many cases, and of those that fail in the model a leaf can seldom make use."""
    if not (is_arithmetic(atom) and scene.ground.is_number_theory):
        return is_arithmetic(atom)
    is_idle = atom in scene.ground.from_library and not scene.atoms[atom] and atom.op is not Op.DIVIDES
    return not is_idle and (atom.op is Op.HAS_VALUE or all(_holds(scene, each) for each in conditions(atom)))


def _clash(scene: Scene, others: list[Term], conclusion: Term) -> Clash:
    """A term that has a value in the model stays, behind its guards. One that has none becomes a variable."""
    numbers = [term for atom in (*others, conclusion) for term in closed(atom) if term.sort == NUMBER]
    partial = [term for term in numbers if term.op not in (Op.CALL, *BINDERS) and not is_beyond_leaves(term)]
    needs = {term: [each for each in conditions(term) if not _is_plain(scene, each)] for term in partial}
    undefined = {term for term in partial if not all(_holds(scene, each) for each in needs[term])}
    guards = [each for term in partial if term not in undefined for each in needs[term]]
    if scene.ground.is_number_theory:
        relations = [atom for atom in (*others, conclusion) if atom.op in (Op.DIVIDES, Op.CONGRUENT)]
        guards += [each for atom in relations for each in conditions(atom) if not _is_plain(scene, each)]
    premises = [*guards, *(atom if scene.atoms[atom] else negated(atom) for atom in others)]
    premises = [premise for premise in dict.fromkeys(premises) if premise is not conclusion]
    if scene.ground.is_number_theory:  # its equation says enough of a whole root or quotient
        whole = {atom.args[0] for atom in others if atom.op is Op.IN}
        undefined |= {term for term in whole if term.op in (Op.SQRT, Op.DIV)}
    return Clash(scene.ground, premises, conclusion, lambda term: term in undefined or is_beyond_leaves(term))


def _solved_sizes(scene: Scene, relations: list[Term]) -> dict[Term, Term]:
    """For each size or other foreign number that the model equates with a formula, that formula."""
    equations = [atom.args for atom in relations if atom.op is Op.EQ and scene.atoms[atom]]
    return {
        size: formula
        for sides in equations
        for size, formula in (sides, sides[::-1])
        if is_beyond_leaves(size) and not is_beyond_leaves(formula) and not scene.ground.domains.is_computed(formula)
    }


def _is_plain(scene: Scene, condition: Term) -> bool:
    """Whether the domains of the variables alone make the condition true."""
    domains = scene.ground.domains
    if condition.op in (Op.OR, Op.AND):
        return (any if condition.op is Op.OR else all)(_is_plain(scene, part) for part in condition.args)
    if condition.op is Op.IN:
        return domains.is_whole(condition.args[0])
    return condition is truth(True) or (condition.op is Op.GE and domains.of(condition.args[0]) == "N")


def _is_unknown(scene: Scene, atom: Term) -> bool:
    """Whether a leaf knows more of the relation than the solver does."""
    domains = scene.ground.domains
    if not (atom.op is Op.IN or domains.is_computed(atom) or is_modular(atom)):
        return True
    numbers = (term for term in closed(atom) if term.sort == NUMBER and (term.args or term.op is Op.PI))
    if scene.ground.is_number_theory and any(map(is_nonlinear, closed(atom))):
        return True
    return any(not (domains.is_computed(term) or is_modular(term) or is_beyond_leaves(term)) for term in numbers)


def _is_premise(scene: Scene, atom: Term) -> bool:
    """A leaf learns of domains from its variables, and cannot be told that a sequence has a value."""
    if atom.op is Op.IN:
        return scene.atoms[atom] and not scene.ground.domains.is_whole(atom.args[0])
    return atom.op is not Op.HAS_VALUE


def _holds(scene: Scene, condition: Term) -> bool:
    """Whether a condition for having a value holds in the model. If the scene has it, that settles it."""
    if condition.op is Op.NOT:
        return not _holds(scene, condition.args[0])
    if condition.op in (Op.OR, Op.AND):
        return (any if condition.op is Op.OR else all)(_holds(scene, part) for part in condition.args)
    if condition in scene.atoms:
        return scene.atoms[condition]
    values = {arg: numeral(scene.number(arg)) for arg in condition.args if arg.sort == NUMBER}
    return bool(World({}, scene.ground.budget).value(replaced(condition, values)))
