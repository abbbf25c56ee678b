"""Settles a goal at finitely many values of its variable at one stroke, by a law that the leaf `finite` proves."""

from prover.algebra.normal_terms import proposition, written
from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.formulas import Formula, free_in
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.numbers.derivation.constants import use_computed
from prover.methods.numbers.derivation.proof import Proof, Stuck
from prover.methods.numbers.sampling import Sampler
from prover.terms.nodes import Op, for_all, implies, in_domain, make, numeral, var
from prover.terms.statement import Recurrence
from prover.terms.walk import substitute


class Evaluation:
    """A formula in at most one variable as the evaluator sees it, for a statement in one name."""

    def __init__(self, formula: Formula, translation: Translation) -> None:
        (self.name,) = translation.names
        self._formula, self._translation = formula, translation
        (own,) = free_in(formula) or translation.names[self.name].free
        self._scope = {self.name: Poly.of(own)}
        self.term = substitute(proposition(formula), {var(own.data[0]): self.name})
        self._sampler = Sampler(recurrences_of(translation), current_budget())

    @property
    def reads_back(self) -> bool:
        """Whether the kernel makes the very same formula of the term."""
        return bool(self._translation.meaning(self.term, self._scope)[0] == self._formula)

    def at(self, n: int) -> bool | None:
        """None where it is undefined, or beyond a limit."""
        truth: bool | None = self._sampler.value_or_none(self.term, {self.name: n})
        return truth


def by_evaluation(p: Proof, name: Atom | None = None, count: int = 1) -> None:
    """For a claim without variables, or with one that is known to lie below the count."""
    claim = Evaluation(p.goal.claim, p.goal.translation)
    if not (claim.reads_back and all(map(claim.at, range(count)))):
        raise Stuck
    if name is None:
        use_computed(p, claim.term)
    else:
        bounded = make(Op.AND, in_domain(claim.name, "N"), make(Op.LT, claim.name, numeral(count)))
        use_computed(p, for_all([claim.name], implies(bounded, claim.term)), Poly.of(name))


def recurrences_of(translation: Translation) -> dict[str, Recurrence]:
    recurrences = {}
    for name, sequence in translation.sequences.items():
        first = {index: written(value, factor=False) for index, value in sequence.first.items()}
        step = written(sequence.step, factor=False)
        recurrences[name] = Recurrence(name, first, step, sequence.start, written(sequence.rule, factor=False))
    return recurrences
