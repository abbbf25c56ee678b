"""Finds a closed form from exact values, and proves it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from prover.algebra.linear_forms import shifted
from prover.base.budget import Budget
from prover.base.errors import BudgetSpent, GaveUp, InputError, LimitReached
from prover.deciding.pipeline import decide
from prover.discovery.conditions import counterexample, mending_conditions
from prover.discovery.found import Theorem
from prover.discovery.read_back import as_read_back
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import Value
from prover.kernel.surds import Surd, square_root
from prover.methods.closed_forms import Conjecture, conjectures, main_index
from prover.methods.closed_forms.book_form import length
from prover.methods.closed_forms.linear_rules import lowest_rule
from prover.methods.closed_forms.own_names import in_own_names
from prover.methods.closed_forms.samples import Samples
from prover.methods.instances.unknowns import sequences_in
from prover.methods.numbers.points import holds_at, narrowed
from prover.methods.numbers.sampling import Sampler
from prover.render.values import listed, value_text
from prover.syntax import show
from prover.terms.nodes import Op, Term, make, numeral, var, with_args
from prover.terms.statement import Recurrence, Statement
from prover.terms.walk import fresh_name, names_in, substitute, subterms

_MOST_CONJECTURES = 3
_WALKED_BACK = 2000
_OPEN = (Op.SUM, Op.PRODUCT, Op.CALL)


class FormulaSearch:
    """Hands conjectures about one expression to the pipeline."""

    def __init__(self, statement: Statement, budget: Budget, others: Mapping[str, Recurrence] | None = None) -> None:
        """`others` are sequences that the user has defined, and that the expression does not mention."""
        self.statement, self.budget = replace(statement, source=""), budget
        self._sequences = dict(statement.recurrences) | dict(others or {})
        self.notes: list[str] = []
        self.unproved: Statement | None = None  # the first equation that was neither proved nor refuted
        self.samples: Samples | None = None

    def formula(self) -> Theorem | None:
        if not self.statement.variables:
            if formula := _as_term(value := self._constant()):
                return self._proved(Conjecture(formula))
            self.notes.append(f"Its value is {value_text(value)}.")
            return None
        self.samples = Samples(self.statement, main_index(self.statement), self.budget.share(0.85))
        for conjecture in islice(self._conjectures(self.samples), _MOST_CONJECTURES):
            if theorem := self._proved(conjecture):
                return theorem
        if not self.samples.points(1):
            self.notes.append(_why_no_values(self.samples))
        return None

    def recurrence(self, samples: Samples) -> Theorem | None:
        """A linear recurrence for a sum or a product. That of a sequence is its definition, and no news."""
        samples.sampler.budget = self.budget
        if samples.parameters or not any(term.op in (Op.SUM, Op.PRODUCT) for term in self.statement.terms):
            return None
        index, claim = samples.index, self.statement.claim

        def member(back: int) -> Term:
            return substitute(claim, {index: shifted(index, -back)})

        if rule := lowest_rule(samples.run(100), samples.first, self.budget):
            equation, start = self._conditioned(rule.equation(index, member, self.budget), rule.order)
            name = fresh_name("s", names_in(claim))
            short = rule.equation(index, lambda back: make(Op.CALL, shifted(index, -back), data=name), self.budget)
            if (result := decide(equation, self.budget)).verdict == "proved":
                return Theorem(short, start, result)
            self.notes.append(f"With {name}({index.data}) for the expression, {show(short)} fits, but is not proved.")
            self.notes += result.notes
        return None

    def _conjectures(self, samples: Samples) -> Iterator[Conjecture]:
        named = None
        if self._sequences:
            known = replace(self.statement, recurrences=self._sequences)
            named = in_own_names(Samples(known, samples.index, samples.budget))
        for conjecture in conjectures(samples):
            if named and (length(named.formula) < length(conjecture.formula) or _has_roots(conjecture.formula)):
                yield named
                named = None
            yield conjecture
        if named:
            yield named
        if not any(term.op in _OPEN for term in self.statement.terms):
            yield Conjecture(self.statement.claim)

    def _proved(self, conjecture: Conjecture) -> Theorem | None:
        equation, start = self._conditioned(make(Op.EQ, self.statement.claim, conjecture.formula))
        if any(term.op in (Op.MOD, Op.FLOOR) for term in equation.terms):  # a long period takes a proof of the core
            equation = as_read_back(equation, self.budget)
        result = decide(equation, self.budget.share(0.6 if conjecture.shapes else 1.0))
        if result.verdict == "proved":
            return Theorem(conjecture.formula, start, result, conjecture.shapes)
        if result.verdict == "unknown" and self.unproved is None:
            self.unproved = equation
            self.notes += result.notes
        elif result.verdict == "refuted" and result._world is not None and not self.notes:
            where = listed({name.data: value for name, value in result._world.values.items()})
            self.notes += [f"{show(conjecture.formula, most=200)} fits many values, but fails at {where}."]
            self.notes += result.notes
        return None

    def _conditioned(self, claim: Term, reach: int = 0) -> tuple[Statement, int]:
        """The claim under the conditions that it seems to need, and the least index at which it then holds."""
        sequences = dict(self.statement.recurrences) | sequences_in(claim, self._sequences)
        equation, samples = replace(self.statement, claim=claim, recurrences=sequences), self.samples
        if samples is None or self.statement.domains[samples.index.data] not in "NZ":
            failure = counterexample(equation, self.budget) if samples else None
            return narrowed(equation, *self._mending(equation, failure)), 0
        index, start = samples.index, samples.lowest
        if samples.parameters:
            if equation.domains[index.data] == "Z":
                equation = narrowed(equation, make(Op.GE, index, numeral(0)))
            added = self._mending(equation, counterexample(equation, self.budget))
            bounds = [c.args[1].data for c in added if c.op is Op.GE and c.args[0] is index]
            return narrowed(equation, *added), max([start, *(bound for bound in bounds if type(bound) is int)])
        sampler = Sampler(equation.recurrences, self.budget)
        earlier = range(samples.first + reach - 1, start - 1, -1)[:_WALKED_BACK]
        start = next((n + 1 for n in earlier if not holds_at(equation, sampler, {index: n})), earlier.stop + 1)
        is_implied = start == samples.lowest and (start > 0 or equation.domains[index.data] == "N")
        return equation if is_implied else narrowed(equation, make(Op.GE, index, numeral(start))), start

    def _mending(self, equation: Statement, failure: dict[Term, Value] | None) -> tuple[Term, ...]:
        return () if failure is None else next(mending_conditions(equation, failure, self.budget, most=3), ())

    def _constant(self) -> Value:
        """The value of an expression without names. A range that is too long to go through gets a formula first."""
        claim = self.statement.claim
        try:
            return Sampler(self.statement.recurrences, self.budget, 200_000).value(claim, {})
        except Undefined as undefined:
            raise InputError(f"the expression has no value: {undefined}", "change the part that is undefined") from None
        except BudgetSpent:
            raise
        except LimitReached:
            sampler = Sampler(self.statement.recurrences, self.budget, float("inf"))
            if claim.op in (Op.SUM, Op.PRODUCT):
                index = var(fresh_name("n", names_in(claim)))
                opened = with_args(claim, [*claim.args[:2], index, claim.args[3]])
                general = replace(self.statement, claim=opened, domains={index.data: "N"})
                for conjecture in islice(conjectures(Samples(general, index, self.budget)), 1):
                    claim = substitute(conjecture.formula, {index: claim.args[2]})
            try:
                return sampler.value(claim, {})
            except Undefined as undefined:
                raise GaveUp(f"the expression seems to have no value: {undefined}") from None


def _has_roots(formula: Term) -> bool:
    return any(term.op is Op.SQRT for term in subterms(formula))


def _as_term(value: Value) -> Term | None:
    """For an interval, a simple fraction in it, or the root of one."""
    if isinstance(value, int | Fraction | Surd):
        return value.as_term() if isinstance(value, Surd) else numeral(value)
    square = Fraction(value.low) ** 2
    if abs(square - (simple := square.limit_denominator(10_000))) > Fraction(1, 10**40):
        return None
    return _as_term(square_root(simple) * (1 if value.low > 0 else -1))


def _why_no_values(samples: Samples) -> str:
    point = dict.fromkeys(samples.statement.variables, samples.first)
    try:
        samples.sampler.value(samples.statement.claim, point)
    except (Undefined, GaveUp) as reason:
        return f"No value was found at {listed({name.data: samples.first for name in point})}: {reason}."
    return "Too few values could be computed under these conditions and limits."
