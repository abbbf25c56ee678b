"""Denies the claim, and follows a solution of the linear facts through the cases until there is none.

Each monomial is an unknown. Where the solution breaks a fact with alternatives, or a law from `laws`, the search
goes into those cases. This decides linear arithmetic over the integers and the reals, with floors and absolute values.
The steps are taken afterwards, and only those that a contradiction needs.
"""

from functools import partial
from typing import NamedTuple

from prover.algebra.ancestry import ancestry
from prover.algebra.normal_forms import atoms_in, degree, divide, term
from prover.algebra.omega import Cases, Refutation, Row, System
from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.formulas import (
    FALSE,
    TRUE,
    Formula,
    Junction,
    Literal,
    equal,
    literal,
    negation,
    operands,
)
from prover.kernel.leaves.numbers.functions import floor
from prover.kernel.leaves.numbers.polynomials import ZERO, Monomial, Poly
from prover.kernel.leaves.numbers.rules import is_general
from prover.methods.numbers.derivation.laws import Law, Laws, Model, literals_in
from prover.methods.numbers.derivation.linear import evident_bounds
from prover.methods.numbers.derivation.proof import Proof, Stuck, Tactic
from prover.methods.numbers.derivation.signs import clear_denominators
from prover.terms.nodes import Op

_DEEPEST = 80

Facts = tuple[Formula, ...]


class _Closed(NamedTuple):
    """A tactic that finds a contradiction wherever these facts are known."""

    tactic: Tactic
    needed: frozenset[Formula]


def is_decidable(*formulas: Formula) -> bool:
    """Are they linear, also inside their floors and absolute values?"""
    atoms = atoms_in(*formulas)
    if any(map(is_general, formulas)) or any(base.op not in (Op.VAR, Op.FLOOR, Op.ABS) for base in atoms):
        return False
    polynomials = [*(part.poly for part in literals_in(*formulas)), *(arg for base in atoms for arg in base.args)]
    return all(degree(x) <= 1 for x in polynomials)


def refute(p: Proof, heading: str | None = "denial") -> None:
    if is_general(p.goal.claim):
        raise Stuck
    p.apply("cases", p.goal.claim, heading=heading)
    for base in atoms_in(*p.goal.facts):
        if base.op is Op.FLOOR:
            p.use("floor", base.args[0])
    facts = tuple(fact for fact in p.goal.facts if not is_general(fact))
    _Search(Laws(facts, p.search.sympy)).close(facts, 0).tactic(p)


def by_bounds(p: Proof) -> None:
    """For a side condition, of which an explanation should say nothing."""
    refute(p, heading=None)


def reduce_quotients(p: Proof) -> None:
    """Divide as far as polynomials allow: `floor((a*m + b)/m)` becomes `a + floor(b/m)`."""
    for base in (base for base in atoms_in(p.goal.claim, *p.goal.facts) if base.op is Op.FLOOR):
        x = base.args[0]
        for reciprocal in (inner for inner in x.atoms if inner.op is Op.DIV):
            divisor = reciprocal.args[0]
            quotient = divide(x.powers_of(reciprocal).get(1, ZERO), divisor)[0]
            if quotient and p.can(literal("!=", divisor)):
                reduced = x + quotient - quotient * divisor * Poly.of(reciprocal)
                p.have(equal(x, reduced), by=clear_denominators)
                p.rewrite(base, floor(reduced), by=partial(_equal_floors, x=x, y=reduced))
                reduce_quotients(p)
                return


def _equal_floors(p: Proof, x: Poly, y: Poly) -> None:
    p.use("floor", x)
    p.use("floor", y)
    p.use("antisymmetry", p.claim.poly)


class _Search:
    def __init__(self, laws: Laws) -> None:
        self._laws = laws
        self._system = System()
        self._rows: dict[Literal, Row] = {}
        self._signs: dict[Monomial, list[Row]] = {}

    def close(self, facts: Facts, depth: int) -> _Closed:
        if FALSE in facts:
            return _Closed(lambda _: None, frozenset([FALSE]))
        current_budget().check(len(facts))
        linear = {self._row(fact): fact for fact in facts if isinstance(fact, Literal) and fact.relation != "!="}
        monomials = dict.fromkeys(monomial for fact in linear.values() for monomial in fact.poly.terms if monomial)
        outcome = self._system.solve([*linear, *(row for monomial in monomials for row in self._sign(monomial))])
        if not isinstance(outcome, dict):
            needed = frozenset(linear[row] for row in outcome.assumptions if row in linear)
            return _Closed(partial(self._replay, refutation=outcome), needed)
        if depth > _DEEPEST:
            raise Stuck
        model = Model({monomial: outcome.get(self._system.unknowns[monomial], 0) for monomial in monomials})
        known = set(facts)
        if broken := [fact for fact in facts if not (fact in self._rows or model.holds(fact))]:
            fact = min(broken, key=lambda fact: _open_cases(fact, known))
            if isinstance(fact, Junction):
                return self._by_alternatives(fact, facts, depth + 1)
            assert isinstance(fact, Literal)
            x = fact.poly
            law = Law((fact, literal(">=", x)), literal(">", x), lambda p: p.use("strictly", x))
            return self._by_law(law, facts, depth + 1)
        for law in self._laws.to_try(model, facts):
            if all(map(model.holds, law.conditions)) and not model.holds(law.conclusion):
                return self._by_law(law, facts, depth + 1)
        raise Stuck

    def _row(self, fact: Literal) -> Row:
        if fact not in self._rows:
            self._rows[fact] = self._system.row(fact.relation, fact.poly)
        return self._rows[fact]

    def _sign(self, monomial: Monomial) -> list[Row]:
        if monomial not in self._signs:
            self._signs[monomial] = [self._system.row(*bound) for bound in evident_bounds(term(monomial))]
        return self._signs[monomial]

    def _by_alternatives(self, fact: Junction, facts: Facts, depth: int) -> _Closed:
        others = tuple(other for other in facts if other != fact)
        cases: list[tuple[set[Formula], Tactic]] = []
        needed: set[Formula] = {fact}
        for alternative in fact.parts:
            new = _new(alternative, others)
            closed = self.close((*others, *new), depth)
            if closed.needed.isdisjoint(new):
                return closed
            cases.append((set(new), closed.tactic))
            needed |= closed.needed.difference(new)

        def settle(case: Proof) -> None:
            next(tactic for new, tactic in cases if new.issubset(case.goal.facts))(case)

        def branch(p: Proof) -> None:
            p.apply("branch", fact, by=settle, heading="branch")
            settle(p)

        return _Closed(branch, frozenset(needed))

    def _by_law(self, law: Law, facts: Facts, depth: int) -> _Closed:
        """The conditions all hold, and so does the conclusion; or else there is a first condition that fails."""
        conditions = [c for c in dict.fromkeys(law.conditions) if c != TRUE and c not in facts]
        new = _new(law.conclusion, (*facts, *conditions))
        closed = self.close((*facts, *conditions, *new), depth)
        if not closed.needed.isdisjoint(new):
            needed = closed.needed.difference(new) | {c for c in law.conditions if c != TRUE}
            closed = _Closed(partial(_apply, law=law, then=closed.tactic), needed)
        while conditions:
            if (condition := conditions.pop()) in closed.needed:
                denial = negation(condition)
                other = self.close((*facts, *conditions, denial), depth)
                if denial in other.needed:
                    tactic = partial(_split, question=denial, yes=other.tactic, no=closed.tactic)
                    other = _Closed(tactic, (closed.needed - {condition}) | (other.needed - {denial}))
                closed = other
        return closed

    def _replay(self, p: Proof, refutation: Refutation) -> None:
        meaning = self._system.meaning
        while isinstance(refutation, Cases):
            p.apply(
                "cases", literal(">=", meaning(refutation.row)), by=partial(self._replay, refutation=refutation.yes)
            )
            refutation = refutation.no
        for row in ancestry(refutation):
            if row.relation == "=" and row.parents[0][1].relation != "=":
                p.use("antisymmetry", meaning(row))
            elif len(row.parents) > 1:
                products = [
                    [("any" if parent.relation == "=" else ">", Poly.of(weight)), (parent.relation, meaning(parent))]
                    for weight, parent in row.parents
                ]
                p.apply("combine", *products)


def _new(formula: Formula, facts: Facts) -> Facts:
    return tuple(part for part in operands("and", formula) if part not in facts)


def _open_cases(fact: Formula, known: set[Formula]) -> float:
    if not isinstance(fact, Junction):
        return 2.5
    parts = [operands("and", alternative) for alternative in fact.parts]
    return sum(not any(isinstance(one, Literal) and negation(one) in known for one in part) for part in parts)


def _apply(p: Proof, law: Law, then: Tactic) -> None:
    law.proof(p)
    then(p)


def _split(p: Proof, question: Formula, yes: Tactic, no: Tactic) -> None:
    p.apply("cases", question, by=yes, heading="cases")
    no(p)
