"""A proof under construction."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from prover import library
from prover.base.budget import SECOND, current_budget, deadline
from prover.base.errors import BudgetSpent, LimitReached
from prover.kernel.leaves.numbers.formulas import (
    ForAll,
    Formula,
    Junction,
    Literal,
    for_all,
    free_in,
    junction,
    literal,
)
from prover.kernel.leaves.numbers.functions import fresh, substitute
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Poly, total
from prover.kernel.leaves.numbers.rules import RULES, Goal, Product
from prover.methods.numbers.derivation.values import Values
from prover.terms.walk import opened

# Shares of shares would leave a deep step next to nothing, so one that has little keeps nearly all of it.
_FAIR_WORK, _NEARLY_ALL = 0.8 * SECOND, 0.95

Tactic: TypeAlias = Callable[["Proof"], object]


class Done(Exception):
    """The goal of the innermost proof is met, so its tactic need not go on."""


class Stuck(Exception):
    """A tactic does not apply."""


class Step(NamedTuple):
    rule: str
    hints: list[Any]
    proofs: list[list["Step"]]
    heading: Any


@dataclass
class Search:
    """What all the proofs for one statement share. Tactics reach the strategies through it, which they are part of."""

    values: Values
    easy: Tactic  # for side conditions
    direct: Tactic  # anything but induction on the goal itself
    solve: Tactic
    absurd: Tactic  # for facts that plainly contradict each other
    algebra: Tactic  # without induction: by ideals, sums of squares and the laws of real functions
    sympy: bool  # whether this process may load it
    wishes: list[Formula] = field(default_factory=list)  # conditions for want of which a tactic failed
    barred: Collection[str] = ()  # entries of the library, while it is being proved
    clauses: dict[Atom, list[Any]] = field(default_factory=dict)  # of the calls of words
    easy_proofs: dict[Any, list[Step] | None] = field(default_factory=dict)


class Proof:
    """A goal, and the steps that led to it. `depth` is how many more lemmas may stand on one another."""

    def __init__(self, search: Search, goal: Goal, depth: int) -> None:
        self.search, self.goal, self.depth = search, goal, depth
        self.steps: list[Step] = []
        self.watched: tuple[Poly, ...] = ()  # these are rewritten along with the goal

    @property
    def claim(self) -> Literal:
        if not isinstance(self.goal.claim, Literal):
            raise Stuck
        return self.goal.claim

    @property
    def variables(self) -> frozenset[Atom]:
        return free_in(self.goal.claim, *self.goal.facts).union(*(x.free for x in self.watched))

    @property
    def general_facts(self) -> list[ForAll]:
        return [fact for fact in self.goal.facts if isinstance(fact, ForAll)]

    @property
    def latest_general_fact(self) -> ForAll:
        """Such as the hypothesis of an induction. A rewrite may rename its variables, so look it up afresh."""
        return self.general_facts[-1]

    def facts(self, *relations: str) -> list[Literal]:
        return [fact for fact in self.goal.facts if isinstance(fact, Literal) and fact.relation in relations]

    def new_variable(self, kind: str) -> Poly:
        return fresh(kind, self.variables, stem="~")

    def steps_for(self, goal: Goal, tactic: Tactic, depth: int | None = None) -> list[Step]:
        """A whole proof of another goal."""
        other = Proof(self.search, goal, self.depth if depth is None else depth)
        try:
            if goal.is_met:
                return []
            tactic(other)
        except Done:
            return other.steps
        raise Stuck

    def apply(self, rule: str, *hints: Any, by: Tactic | None = None, heading: Any = None) -> None:
        """Take a step. Its side goals are proved `by` the tactic, or as easy ones."""
        current_budget().check(12)
        references = [self._reference(hint) for hint in hints]
        as_read = [_as_read(hint) if hint is stored else hint for hint, stored in zip(hints, references, strict=True)]
        *sides, goal = RULES[rule][0](self.goal, *as_read)
        proofs = [self._easy_steps(side) if by is None else self.steps_for(side, by) for side in sides]
        self.steps.append(Step(rule, references, proofs, heading))
        self.goal = goal
        if goal.is_met:
            raise Done

    def attempt(self, tactic: Tactic, share: float = 1.0, work: float = math.inf) -> None:
        """Meet the goal by the tactic, within a share of the work that is left, or else change nothing."""
        saved, budget = (self.goal, len(self.steps), self.depth, self.watched), current_budget()
        try:
            share = max(share, min(_NEARLY_ALL, _FAIR_WORK / (budget.allowance or 1)))
            with deadline(budget.share(share, work=work)):
                tactic(self)
        except BudgetSpent:
            budget.check()
        except (Stuck, LimitReached):
            pass
        self.goal, count, self.depth, self.watched = saved
        del self.steps[count:]

    def succeeds(self, tactic: Tactic) -> bool:
        """Make progress by a tactic that changes nothing when it is stuck."""
        try:
            tactic(self)
        except Stuck:
            return False
        return True

    def can(self, formula: Formula) -> bool:
        """Is it an easy consequence of the facts?"""
        return self.succeeds(lambda _: self._easy_steps(self.goal.showing(formula)))

    def needs(self, formula: Formula) -> bool:
        """As `can`. If not, a strategy may later split into cases on it."""
        if not (known := self.can(formula)):
            self.search.wishes.append(formula)
        return known

    def sign_of(self, x: Poly, relation: str = ">") -> int:
        """1 or -1 if that multiple is easily seen to stand in the relation to 0, and else 0."""
        return next((sign for sign in (1, -1) if self.can(literal(relation, x * sign))), 0)

    def have(self, formula: Formula, by: Tactic | None = None, heading: Any = None) -> None:
        if not self.goal.showing(formula).is_met:
            self.apply("have", formula, by=by, heading=heading)

    def use(self, lemma: str, *terms: Poly, by: Tactic | None = None, heading: Any = None) -> None:
        self.apply("use", lemma, *terms, by=by, heading=heading)

    def knows(self, law: str) -> bool:
        return law not in self.search.barred

    def cite(self, law: str, by: Tactic | None = None, **values: Poly) -> None:
        """Use an entry of the library, with a value for each of its names."""
        if not self.knows(law):
            raise Stuck
        formula = self.goal.translation.laws[law] = library.formula(law)
        self.apply("law", law, *(values[name.data] for name in opened(formula)[0]), by=by, heading="law")

    def forget(self, facts: Iterable[Formula]) -> None:
        if present := [fact for fact in facts if fact in self.goal.facts]:
            self.apply("forget", *present)

    def rewrite(self, old: Atom, new: Poly, by: Tactic | None = None, heading: Any = None) -> None:
        before = self.watched
        self.apply("rewrite", Poly.of(old), new, by=by, heading=heading)
        self.watched = tuple(substitute(x, {old: new}) for x in before)

    def rewrite_by(self, old: Atom, new: Poly, lemma: str, *terms: Poly) -> None:
        """Rewrite by a lemma whose conclusion is this very equation."""
        self.rewrite(old, new, by=lambda side: side.use(lemma, *terms))

    def reparametrize(self, old: Atom, kind: str, offset: Poly, sign: int = 1, heading: Any = None) -> Poly:
        """Write the atom as `offset + sign * new`, with a new variable of this kind."""
        new = self.new_variable(kind)
        self.apply("name", new, (Poly.of(old) - offset) * sign, heading=heading)
        self.rewrite(old, offset + new * sign)
        return new

    def conclude(self, products: Sequence[Product], scale: Poly = ONE, heading: Any = None) -> None:
        """The claim's polynomial, times the scale, is the sum of these products, whose signs are known."""
        claim = self.claim
        if claim.relation == ">=":  # a factor that is not strictly positive makes the conclusion a weak one
            products = [[*factors, (">=", ONE)] for factors in [*products, [(">=", ZERO)]]]
        self.apply("combine", *map(list, products), heading=heading)
        self.use(f"cancel {claim.relation}", scale, claim.poly)

    def reduce(self, zeros: Sequence[tuple[Poly, Poly]], by: Tactic, scale: Poly = ONE, heading: Any = None) -> None:
        """Subtract multiples of polynomials that are 0 from the scaled claim, and prove what is left by the tactic."""
        claim = self.claim
        rest = claim.poly * scale - total(factor * zero for factor, zero in zeros)
        if claim.relation == "!=" or literal(claim.relation, rest) == claim:
            raise Stuck
        self.have(literal(claim.relation, rest), by=by, heading=heading)
        self.conclude([[(claim.relation, rest)], *([("any", factor), ("=", zero)] for factor, zero in zeros)], scale)

    def seems(self, formula: Formula) -> bool:
        """Does it hold at the sample points that meet the facts?"""
        return self.search.values.plausible(self.goal.showing(formula))

    def _easy_steps(self, goal: Goal) -> list[Step]:
        if goal.is_met:
            return []
        known, key = self.search.easy_proofs, (goal.facts, goal.claim)
        if key not in known:
            known[key] = None  # this also stops a circular search
            try:
                known[key] = self.steps_for(goal, self.search.easy, 0)
            except Stuck:
                pass
            except BudgetSpent:
                del known[key]
                raise
        if (steps := known[key]) is None:
            raise Stuck
        return steps

    def _reference(self, hint: Any) -> Any:
        """A formula that the goal already holds need not be stored."""
        if isinstance(hint, Poly | str | list):
            return hint
        if hint == self.goal.claim:
            return None
        return {"fact": self.goal.facts.index(hint)} if hint in self.goal.facts else hint


def _as_read(hint: Any) -> Any:
    """What the kernel makes of a stored hint. Rounding `2^n x + 1/2 >= 0` leaves a factor for it to divide out."""
    match hint:
        case Literal(relation, x) if not x.constant and any(base.is_exponential for base in x.atoms):
            return literal(relation, x)
        case Junction(word, parts):
            return junction(word, [*map(_as_read, parts)])
        case ForAll(variables, guard, body):
            return for_all([*map(Poly.of, variables)], _as_read(guard), _as_read(body))
    return hint


def in_turn(*tactics: Tactic) -> Tactic:
    return lambda p: [tactic(p) for tactic in tactics]


def without(facts: Sequence[Formula], tactic: Tactic) -> Tactic:
    return in_turn(lambda p: p.forget(facts), tactic)


def lemma_without(*facts: Formula, inducts: bool = True) -> Tactic:
    """Solve the goal as a lemma, one level down, and without facts that have served their purpose."""

    def tactic(p: Proof) -> None:
        p.forget(facts)
        p.depth -= 1
        if p.depth < 0 or not p.seems(p.goal.claim):
            raise Stuck
        (p.search.solve if inducts else p.search.direct)(p)

    return tactic
