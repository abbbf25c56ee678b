"""What one branch of the search remembers from round to round."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import NoReturn

from prover.algebra.normal_forms import atoms_in
from prover.base.budget import SECOND, current_budget, deadline
from prover.base.errors import BudgetSpent, LimitReached
from prover.kernel.leaves.numbers.formulas import Formula, Literal, literal, negation
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.methods.numbers.derivation.cases import decompose
from prover.methods.numbers.derivation.proof import Proof, Stuck, without
from prover.methods.numbers.derivation.signs import clear_denominators, easy

_WORK_OF_A_CONDITION = SECOND


class Round:
    def __init__(self, play: Callable[[Proof, "Round"], None], depth: int = 0, done: frozenset[Hashable] = frozenset()):
        self._play, self.depth, self._done = play, depth, set(done)

    def following(self) -> "Round":
        return Round(self._play, self.depth + 1, frozenset(self._done))

    def is_new(self, *step: Hashable) -> bool:
        """True only the first time that this branch asks about the step."""
        was_done = step in self._done
        self._done.add(step)
        return not was_done

    def has_done(self, *step: Hashable) -> bool:
        return step in self._done

    def again(self, p: Proof) -> None:
        self._play(p, self)

    def go_on(self, p: Proof) -> NoReturn:
        self.again(p)
        raise Stuck

    def split(self, p: Proof, question: Formula) -> NoReturn:
        p.apply("cases", question, by=self.again, heading="cases")
        self.go_on(p)

    def assume(self, p: Proof, condition: Formula) -> None:
        """Add it to the facts, once the case in which it fails is closed."""
        if not p.succeeds(partial(Proof.have, formula=condition)):
            p.apply("cases", negation(condition), by=self.again, heading="cases")

    def assume_positive(self, p: Proof, x: Poly) -> None:
        """The same for `x > 0`, where 0 is a case of its own."""
        if not p.can(literal(">", x)):
            self.assume(p, literal("!=", x))
        self.assume(p, literal(">", x))


def shown(p: Proof, condition: Formula, for_atom: Atom) -> bool:
    """Add a condition for a law of this atom to the facts, if those without the atom imply it."""
    if p.succeeds(partial(Proof.have, formula=condition)):
        return True
    later = [fact for fact in p.goal.facts if for_atom in atoms_in(fact)]
    earlier = p.goal.without(*later).showing(condition)
    if (key := ("by algebra", earlier.facts, condition)) in p.search.easy_proofs:
        return False
    budget = current_budget()
    with suppress(Stuck, LimitReached, BudgetSpent), deadline(budget.share(0.5, work=_WORK_OF_A_CONDITION)):
        if p.search.values.plausible(earlier):
            p.have(condition, by=without(later, p.search.algebra))
            return True
    budget.check(0)
    p.search.easy_proofs[key] = None
    return False


def sign_shown(p: Proof, x: Poly, for_atom: Atom, relation: str = ">") -> int:
    """1 or -1 if that multiple is shown to stand in the relation to 0, and else 0."""
    signs = [sign] if (sign := p.sign_of(x, relation)) else [1, -1]
    return next((sign for sign in signs if shown(p, literal(relation, x * sign), for_atom)), 0)


def by_clearing(p: Proof) -> None:
    """For the guard of a law: its equations hold once their denominators are gone."""
    decompose(p, by_clearing)
    if isinstance(p.goal.claim, Literal) and p.claim.relation == "=":
        clear_denominators(p, wishes=False)
    easy(p)
