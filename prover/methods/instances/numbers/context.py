"""What the scene says of the names of a question."""

from prover.kernel.leaves.numbers.polynomials import ZERO
from prover.methods.instances.numbers.facts import is_parameter
from prover.methods.instances.numbers.guesses import differences
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.questions import is_relation
from prover.methods.instances.numbers.roots import quotient
from prover.methods.instances.scene import Scene
from prover.terms.nodes import Op, Term
from prover.terms.walk import free_in, free_variables, substitute

Context = dict[Term, bool]  # relations, and whether they hold


def context(scene: Scene, question: Term) -> Context:
    """The relations that are linked to its names. Deeper ones come of other guesses, so only equations count there."""
    depth, names, found = scene.history.depth, set(free_in(question)), Context()
    deepest = max((depth.get(name, 0) for name in names), default=0)
    others = [
        atom
        for atom, holds in scene.atoms.items()
        if is_relation(atom) and (depth[atom] <= deepest or (holds and atom.op is Op.EQ))
    ]
    while linked := [atom for atom in others if atom not in found and not names.isdisjoint(free_in(atom))]:
        scene.ground.budget.check(len(others))
        found |= {atom: scene.atoms[atom] for atom in linked}
        names.update(*map(free_in, linked))
    return found


def with_equations(question: Term, relations: Context, letters: Letters, fixed: list[Term]) -> tuple[Term, Context]:
    """Both, with the equations put in: if n is 2k, then half of n^2 is 2k^2. The `fixed` names stay."""
    question = letters.hiding(question, is_parameter)
    relations = {letters.hiding(atom, is_parameter): holds for atom, holds in relations.items()}
    for _ in range(len(relations)):
        names = [name for name in free_variables(question) if name not in fixed]
        equations = [atom for atom, holds in relations.items() if holds and atom.op is Op.EQ]
        solutions = ((atom, solution) for atom in equations if (solution := _solved(atom, names, letters)))
        if not (found := next(solutions, None)):
            break
        used, solution = found
        question = substitute(question, solution)
        relations = {substitute(atom, solution): holds for atom, holds in relations.items() if atom is not used}
    return question, relations


def _solved(equation: Term, names: list[Term], letters: Letters) -> dict[Term, Term]:
    """For one of the names, if it is linear in that. A name that is a whole side goes first."""
    (x,) = differences(equation, letters)
    for name in sorted((name for name in names if name in free_in(equation)), key=lambda it: it not in equation.args):
        parts = x.powers_of(letters.atom(name))
        if max(parts, default=0) == 1:
            value = letters.term(quotient(-parts.get(0, ZERO), parts[1]), keeping=free_in(equation))
            if name not in free_in(value) and letters.domains.is_whole(value) >= letters.domains.is_whole(name):
                return {name: value}
    return {}
