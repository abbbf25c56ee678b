"""The usual slips that lie behind a wrong line. Each is recognised by its form, or at the counterexample."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.proofs.spelling import Spelling
from prover.proofs.steps.arithmetic import is_comparison
from prover.proofs.steps.judging import Standing
from prover.terms.nodes import Op, Term, implies, make, negated
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, free_in, subterms

_RECENT_LINES, _MOST_FACTORS = 6, 30


@dataclass(frozen=True)
class Slips:
    standing: Standing
    obligation: Statement
    world: World
    spelling: Spelling

    def found(self) -> Iterator[str]:
        claim = self.obligation.claim
        steps = [(stated, claim) for stated, _ in reversed(self.standing.lines[-_RECENT_LINES:])]
        if claim.op in (Op.IFF, Op.IMPLIES):
            steps.insert(0, (claim.args[0], claim.args[1]))
        for before, after in steps:
            if self._has_values_for(before):
                yield from self._bad_factors(before, after)
        yield from self._changed_solutions(claim)
        yield from self._ended_assumptions(claim)
        yield from self._backwards(claim)

    def _has_values_for(self, line: Term) -> bool:
        """The counterexample leaves out the names and the sequences on which the claim does not depend."""
        sequences = {term.data for term in subterms(line) if term.op in (Op.CALL, Op.AT)}
        known = {*self.obligation.recurrences, *self.obligation.families}
        return sequences <= known and free_in(line) <= self.world.values.keys()

    def _bad_factors(self, before: Term, after: Term) -> Iterator[str]:
        """Both sides were divided or multiplied by something in the text that is 0, or negative."""
        old, new = _difference(before), _difference(after)
        if old is None or new is None or (before.op is Op.EQ) != (after.op is Op.EQ):
            return
        parts = [term for term in subterms(before, after) if term.sort == NUMBER][:_MOST_FACTORS]
        for factor in [*parts, *(make(Op.NEG, part) for part in parts if part.op is Op.NUMERAL)]:
            value = self.world.value(factor) if free_in(factor) <= self.world.values.keys() else 1
            if value > 0 or (value < 0 and after.op is Op.EQ):
                continue
            for (multiple, part), verb in zip(permutations([old, new]), ("divides", "multiplies"), strict=True):
                if self._are_alike(multiple, make(Op.MUL, factor, part), turned=after.op is Op.EQ):
                    yield f"The step {verb} by {self.spelling.quoted(factor)}, which {_effect(factor, value == 0)}."

    def _are_alike(self, one: Term, other: Term, turned: bool) -> bool:
        """By their values at a few points, which is enough for a piece of advice."""
        names = [name for name in self.obligation.variables if name.sort == NUMBER]
        pairs = []
        for start in 7, 12, 19:
            values = {name: Fraction(start + 3 * place**2) for place, name in enumerate(names)}
            world = World(self.world.values | values, self.world.budget, self.world.recurrences, self.world.families)
            with suppress(Undefined):
                pairs.append((world.value(one), world.value(other)))
        signs = (1, -1) if turned else (1,)
        return any(x for x, _ in pairs) and any(all(x == sign * y for x, y in pairs) for sign in signs)

    def _changed_solutions(self, claim: Term) -> Iterator[str]:
        if claim.op in (Op.IFF, Op.IMPLIES) and self.obligation.subject == "numbers":
            if self.world.value(claim.args[0]):
                yield "So the step loses a solution."
            else:
                yield "So the step lets in a solution that was none before."

    def _ended_assumptions(self, claim: Term) -> Iterator[str]:
        core = self.standing.facts.shop.core(claim)
        for block in reversed(self.standing.blocks):
            if block.formula.op is Op.IMPLIES and core in conjuncts(block.formula.args[1]):
                assumption = self.spelling.quoted(block.formula.args[0])
                yield f"It was reached under the assumption {assumption}, whose block has ended."

    def _backwards(self, claim: Term) -> Iterator[str]:
        quoted = self.spelling.quoted
        lines = [part for stated, _ in reversed(self.standing.lines) for part in conjuncts(stated)]
        for line in lines:
            if line.op is Op.IMPLIES:
                premise, conclusion = line.args
            elif line.op is Op.SUBSET and (atom := claim.args[0] if claim.op is Op.NOT else claim).op is Op.IN:
                if atom.args[1].sort != line.args[0].sort:
                    continue
                premise, conclusion = (make(Op.IN, atom.args[0], each) for each in line.args)
            else:
                continue
            if claim is implies(conclusion, premise) or (claim is premise and conclusion in lines):
                yield f"{quoted(line)} leads from {quoted(premise)} to {quoted(conclusion)}, and not back."
            elif claim is negated(conclusion) and negated(premise) in lines:
                yield f"{quoted(line)} says nothing where {quoted(premise)} is false."


def _difference(relation: Term) -> Term | None:
    """The larger side less the smaller."""
    if not is_comparison(relation) or relation.op is Op.NOT:
        return None
    larger, smaller = relation.args[::-1] if relation.op in (Op.LT, Op.LE) else relation.args
    return make(Op.ADD, larger, make(Op.NEG, smaller))


def _effect(factor: Term, is_zero: bool) -> str:
    place = " there" if free_in(factor) else ""
    return f"is 0{place}" if is_zero else f"is negative{place} and turns the sign"
