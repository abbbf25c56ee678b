"""What the form of a general fact about one number allows."""

from functools import cached_property

from prover.methods.instances.citations import guards
from prover.methods.instances.numbers.guesses import Landmarks, landmarks
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.patterns import Patterns
from prover.methods.instances.numbers.questions import atoms_of, bound_in, is_linear, question_of
from prover.methods.instances.scene import Scene
from prover.methods.instances.shapes import replaced
from prover.methods.instances.unknowns import is_arithmetic, is_beyond_leaves, is_rationality
from prover.terms.nodes import Op, Term, in_domain, negated, truth
from prover.terms.sorts import NUMBER
from prover.terms.walk import confinement, free_in, subterms


class Fact:
    """It `is_computable` if numbers alone decide what depends on the bound names, with no function and no free set."""

    def __init__(self, quantified: Term, letters: Letters) -> None:
        self._letters, self.question = letters, question_of(quantified, letters.domains)
        self.patterns = Patterns(self.question, letters)
        self.is_hypothesis = quantified.op is Op.FORALL
        self.is_whole = letters.domains.is_whole(self.question.args[0])
        atoms = atoms_of(self.question)
        self._switches = [each for each in atoms if not bound_in(each) and not _is_linear_relation(each)]
        atoms = [letters.hiding(atom, is_parameter) for atom in atoms if atom not in self._switches]
        numbers = [term for term in subterms(*atoms) if term.sort == NUMBER]
        self.is_computable = all(name.sort == NUMBER for atom in atoms for name in free_in(atom))
        self.is_linear = all(map(_is_linear_relation, atoms)) and all(map(is_linear, filter(bound_in, numbers)))
        self._has_linear_parameters = all(map(is_linear, numbers))
        self.home = confinement(quantified)  # the set that it runs through
        name = quantified.args[0]
        sides = [side for each in guards(quantified) if each.op is Op.LE and name in each.args for side in each.args]
        self.ends = [side for side in sides if name not in free_in(side)]

    @cached_property
    def landmarks(self) -> Landmarks:
        return landmarks(self.question, self._letters)

    def is_exact(self, scene: Scene) -> bool:
        """Whether projection is all that it needs. A rational between two reals has no linear term."""
        if not (self.is_linear and self._has_linear_parameters):
            return False
        of = self._letters.domains.of
        reals = [name for name in free_in(self.question) if name.sort == NUMBER and of(name) == "R"]
        return of(self.question.args[0]) != "Q" or all(scene.atoms.get(in_domain(name, "Q")) for name in reals)

    def question_in(self, scene: Scene) -> Term:
        """The atoms that do not vary are as the scene has them. A component just chosen may be rational or not."""
        values = {atom: truth(scene.atoms.get(atom, False)) for atom in self._switches}
        for atom in [atom for atom in self._switches if is_rationality(atom) and atom not in scene.atoms]:
            values[atom] = values[negated(atom)] = truth(True)
        return replaced(self.question, values)


def is_parameter(number: Term) -> bool:
    """Whether only the model can say what this part of a question is."""
    return not bound_in(number) and is_beyond_leaves(number)


def _is_linear_relation(atom: Term) -> bool:
    return is_arithmetic(atom) and is_linear(atom)
