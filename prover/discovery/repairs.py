"""After a refutation: where an induction would break, and the nearest statement that can be proved."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from prover.algebra.multivariate import polynomial_of, term_of
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.deciding.pipeline import decide
from prover.deciding.result import Result
from prover.discovery.bounds_and_residues import NEVER, condition_text
from prover.discovery.conditions import counterexample, mending_conditions
from prover.discovery.formulas import FormulaSearch
from prover.discovery.read_back import as_read_back
from prover.discovery.truth_sets import Candidate, ConditionSearch, Status
from prover.discovery.which_n import in_words
from prover.kernel.evaluate import Value
from prover.kernel.leaves.finite import MIRRORED, guards
from prover.methods.closed_forms import main_index
from prover.methods.numbers import periodic
from prover.methods.numbers.points import Axis, holds_at, narrowed, points
from prover.methods.numbers.sampling import Point, Sampler
from prover.render.values import value_text
from prover.syntax import show
from prover.terms.nodes import CONNECTIVES, Op, Term, joined, make, numeral
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import free_variables, subterms

_WORK = 5 * SECOND  # the verdict is in, so advice must not keep the user waiting
_MOST_TERMS = 500
_LONGEST = 300
_OPEN = (Op.SUM, Op.PRODUCT, Op.CALL)
_PLAIN = {*MIRRORED, *CONNECTIVES, Op.VAR, Op.NUMERAL, Op.NEG, Op.MOD, Op.DIVIDES}
# The arguments in which a step from n to n + 1 has something to work on.
_GROWING = {Op.SUM: slice(1, 3), Op.PRODUCT: slice(1, 3), Op.POW: slice(1, 2)}
_GROWING |= dict.fromkeys((Op.FACTORIAL, Op.BINOMIAL, Op.FIB, Op.LUCAS, Op.HARMONIC, Op.CALL), slice(2))
_WEAKER = {Op.LT: Op.LE, Op.GT: Op.GE}


def advise(statement: Statement, result: Result, budget: Budget) -> list[str]:
    """Notes for a refuted statement about numbers. Whatever they call proved has been checked by the kernel."""
    statement = replace(statement.opened, source="")
    if result._world is None or not 0 < len(statement.variables) <= 6 or len(statement.terms) > _MOST_TERMS:
        return []
    notes: list[str] = []
    if all(name.sort == NUMBER for name in statement.variables):
        with suppress(GaveUp):
            for note in _Advice(statement, dict(result._world.values), budget.share(work=_WORK)).notes():
                notes.append(note)  # one at a time, to keep those that came before the budget ran out
    return notes


class _Advice:
    def __init__(self, statement: Statement, point: Point, budget: Budget) -> None:
        self.statement, self.point, self.budget = statement, point, budget
        self.sampler = Sampler(statement.recurrences, budget, steps=20_000)
        self.axis = Axis(statement, main_index(statement), self.sampler)

    def notes(self) -> Iterator[str]:
        statement = self.statement
        is_false = self.sampler.value_or_none(statement.goal, self.point) is False
        counts = self.axis.whole and self.axis.low > -math.inf
        if counts and is_false and self.invites_induction():
            yield from self.base_or_step()
        exact = self.exact_condition()
        if exact:
            yield f"It holds {in_words(exact, self.axis.name)} (proved)."
        weaker = statement.claim.op in _WEAKER and make(_WEAKER[statement.claim.op], *statement.claim.args)
        if weaker and self.holds(replace(statement, claim=weaker)):
            yield f"This is true instead (proved): {show(weaker, most=_LONGEST)}."
            return
        if exact and Status.HOLDS in exact.pattern.cycle:
            return
        for conditions in islice(mending_conditions(statement, self.point, self.budget, most=2), 2):
            if not self.only_restate(conditions) and self.holds(narrowed(statement, *conditions)):
                yield f"It holds for {', '.join(map(show, conditions))} (proved)."
                return
        if is_false and (note := self.other_side() or self.other_claim()):
            yield note
        elif counts and not exact and len(statement.variables) == 1 and self.point[self.axis.name] > self.axis.low + 9:
            bound = make(Op.LT, self.axis.name, numeral(self.point[self.axis.name]))
            if bound.args[1].data < self.axis.low + 20_000 and not self.only_restate([bound]):
                if self.holds(narrowed(statement, bound)):
                    yield f"It holds for {show(bound)} (proved)."

    def exact_condition(self) -> Candidate | None:
        """For one natural number, unless the claim is as plain as any condition, or never holds."""
        statement = self.statement
        if [*statement.domains.values()] != ["N"] or all(term.op in _PLAIN for term in subterms(statement.claim)):
            return None
        with suppress(GaveUp):
            search = ConditionSearch(statement, self.budget.share(0.25))
            found = search.run([periodic.METHOD._replace(once=True)])
            if found and found.is_proved and found.condition is not NEVER:
                return found if len(condition_text(found.condition)) <= _LONGEST else None
        return None

    def invites_induction(self) -> bool:
        """Whether the statement has one whole variable, on which a book would use induction."""
        statement, name = self.statement, self.axis.name
        if any(other is not name and statement.domains[other.data] in "NZ" for other in statement.variables):
            return False
        places = [part for term in statement.terms if term.op in _GROWING for part in term.args[_GROWING[term.op]]]
        is_divided = statement.claim.op in (Op.DIVIDES, Op.CONGRUENT) and name not in statement.claim.args
        return is_divided or name in free_variables(*places)

    def only_restate(self, conditions: Sequence[Term]) -> bool:
        """Whether the conclusion is as plain as a condition, and follows from these alone: `x > 0` holds for x > 0."""
        conclusion = self.statement.claim
        while conclusion.op is Op.IMPLIES:
            conclusion = conclusion.args[1]
        if any(term.op not in _PLAIN for term in subterms(conclusion)):
            return False
        return (
            counterexample(replace(self.statement, claim=conclusion, conditions=tuple(conditions)), self.budget) is None
        )

    def holds(self, statement: Statement) -> bool:
        if counterexample(statement, self.budget) is not None:
            return False
        return decide(as_read_back(statement, self.budget), self.budget.share(0.7), strict=True).verdict == "proved"

    def base_or_step(self) -> Iterator[str]:
        statement, name, low = self.statement, self.axis.name, self.axis.low
        n, condition = self.point[name], joined(Op.AND, guards(statement))
        listed = {index for recurrence in statement.recurrences.values() for index in recurrence.first}

        def holds_for(value: int) -> bool:
            point = self.point | {name: value}
            return bool(self.sampler.value_or_none(condition, point) and holds_at(statement, self.sampler, point))

        if n == low or n in listed:
            yield f"The base case {name.data} = {value_text(n)} fails."
            if statement.claim.op is Op.EQ and (gap := self.constant_gap()) is not None:
                sides = statement.claim.args
                if self.holds(replace(statement, claim=make(Op.EQ, sides[0], make(Op.ADD, sides[1], numeral(gap))))):
                    step = f"The step from {name.data} to {name.data} + 1 holds"
                    yield f"{step}: the sides always differ by {value_text(abs(gap))} (proved)."
        elif holds_for(low) and holds_for(n - 1):
            step = f"the step from {name.data} = {value_text(n - 1)} to {name.data} = {value_text(n)}"
            yield f"The base case {name.data} = {value_text(low)} holds, but {step} fails."

    def constant_gap(self) -> Value:
        left, right = self.statement.claim.args
        gaps = set(self.values(make(Op.ADD, left, make(Op.NEG, right)), 12))
        return gaps.pop() if len(gaps) == 1 and all(hasattr(gap, "denominator") for gap in gaps) else None

    def values(self, term: Term, count: int) -> list[Value]:
        """At the first points that meet the conditions."""
        axes = [Axis(self.statement, name, self.sampler) for name in self.statement.variables]
        condition = joined(Op.AND, self.statement.conditions)
        inside = (point for point in islice(points(axes), 20 * count) if self.sampler.value_or_none(condition, point))
        return [self.sampler.value_or_none(term, point) for point in islice(inside, count)]

    def other_side(self) -> str | None:
        """A formula for the side of an equation that has the sum, or else for the left side."""
        claim = self.statement.claim
        if claim.op is not Op.EQ:
            return None
        is_open = [any(term.op in _OPEN for term in subterms(side)) for side in claim.args]
        left, right = claim.args
        side, word = (right, "left") if is_open == [False, True] else (left, "right")
        expression = replace(self.statement, claim=side)
        if not free_variables(side) or set(expression.variables) != set(self.statement.variables):
            return None
        if (polynomial := polynomial_of(side)) is not None:
            formula, added = term_of(polynomial), []
            is_proved = self.holds(replace(self.statement, claim=make(Op.EQ, side, formula)))
        elif theorem := FormulaSearch(expression, self.budget.share(0.8)).formula():
            formula, is_proved = theorem.term, theorem.result.checked
            added = list(theorem.result._statement.conditions[len(expression.conditions) :])
        else:
            return None
        if not is_proved or show(formula) == show(side) or len(show(formula)) > _LONGEST:
            return None
        where = f" for {', '.join(map(show, added))}" if added else ""
        return f"The {word} side should be {show(formula)}{where} (proved)."

    def other_claim(self) -> str | None:
        """The inequality the other way round, or the greatest constant divisor."""
        claim, claims = self.statement.claim, []
        if claim.op in MIRRORED and claim.op is not Op.EQ:
            reverse = MIRRORED[claim.op]
            claims = [make(op, *claim.args) for op in dict.fromkeys([reverse, _WEAKER.get(reverse, reverse)])]
        elif claim.op in (Op.DIVIDES, Op.CONGRUENT):
            args = claim.args
            values = self.values(
                args[1] if claim.op is Op.DIVIDES else make(Op.ADD, args[0], make(Op.NEG, args[1])), 40
            )
            if all(type(value) is int for value in values) and 1 < (divisor := math.gcd(*values)) < 10**30:
                new = (numeral(divisor), args[1]) if claim.op is Op.DIVIDES else (*args[:2], numeral(divisor))
                claims = [make(claim.op, *new)]
        true = next((new for new in claims if self.holds(replace(self.statement, claim=new))), None)
        return f"This is true instead (proved): {show(true, most=_LONGEST)}." if true else None
