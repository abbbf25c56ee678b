"""Statements with limits, and with sums and products that have no end.

Each limit is settled under the hypotheses that stand before it. What is then left of the statement is arithmetic.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from prover.algebra.normal_terms import written
from prover.base.budget import SECOND, Budget, deadline
from prover.base.errors import GaveUp, NotApplicable
from prover.kernel.core import failure_at
from prover.kernel.evaluate import World, lies_in
from prover.kernel.format2 import evidence_of
from prover.kernel.leaves.numbers.polynomials import ONE, Poly, multiplied
from prover.kernel.leaves.numbers.translation import Translation
from prover.kernel.meaning import meaning, parts_of
from prover.kernel.proof import Example
from prover.methods.finding import Finding
from prover.methods.instances.shapes import replaced
from prover.methods.limits.argument import Argument, hypotheses_of
from prover.methods.models.worlds import by_rank
from prover.methods.numbers.derivation.systems.exponentials import powers_in
from prover.methods.writing import Writer
from prover.render.values import undefined_note
from prover.syntax.printer import show
from prover.syntax.reader import read_statement
from prover.terms.codec import Json, encode_term
from prover.terms.nodes import Op, Term, equal, implies, make, numeral, truth
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import subterms

METHOD = "the laws of limits"
_TRIED = (0, 1, -1, 2, Fraction(1, 2), -2, 3, Fraction(-1, 2))
_MOST_EXAMPLES = 12


def attempt(statement: Statement, budget: Budget) -> Finding:
    with deadline(budget):
        if statement.declarations or any(name.sort != NUMBER for name in statement.variables):
            raise NotApplicable
        if not statement.variables:
            return _decided(statement, budget)
        try:
            return _proved(statement, budget.share(0.6))
        except GaveUp:
            budget.check(0)
            for example in _examples(statement, budget):
                with suppress(GaveUp):
                    return _decided(statement, budget.share(0.5, work=2 * SECOND), example)
                budget.check(0)
            raise


def _proved(statement: Statement, budget: Budget) -> Finding:
    names, given, claim, _ = parts_of(statement)
    writer = Writer(statement, budget)
    with writer.block(names):
        argument = Argument(statement, writer, claim, given)
        writer.logic(implies(given, claim), *argument.facts_for(implies(given, claim)))
    return Finding("proved", METHOD, evidence_of(writer.proof()))


def _decided(statement: Statement, budget: Budget, example: Example | None = None) -> Finding:
    """A statement without names, or a refutation at the example. Its limits are settled once for both verdicts."""
    writer, failure = Writer(statement, budget), failure_at(statement, example or Example())
    argument = Argument(statement, writer, failure, truth(True), dict(example.values) if example else {})
    if example is None:
        with suppress(GaveUp):
            writer.logic(meaning(statement), *argument.facts_for(meaning(statement)))
            return Finding("proved", METHOD, evidence_of(writer.proof()))
    writer.logic(failure, *argument.facts_for(failure))
    lacking = [limit for limit, outcome in argument.outcomes.items() if not outcome.converges]
    notes = (undefined_note(lacking[0], "it does not converge"),) if lacking and argument.needs_values else ()
    return Finding("refuted", METHOD, evidence_of(writer.proof(example or Example())), notes=notes)


def _examples(statement: Statement, budget: Budget) -> Iterator[Example]:
    """Simple values that meet the hypotheses."""
    if any(sequence.parameters for sequence in statement.recurrences.values()):
        return
    options = [[x for x in _TRIED if lies_in(x, statement.domains[name.data])] for name in statement.variables]
    points = (dict(zip(statement.variables, values, strict=True)) for values in islice(by_rank(options), 200))
    hypotheses = hypotheses_of(statement)
    met = (point for point in points if World(point, budget, statement.recurrences).holds(hypotheses))
    for point in islice(met, _MOST_EXAMPLES):
        yield Example(tuple((name, numeral(value)) for name, value in point.items()))


def values_in(source: str, budget: Budget) -> Json:
    """For the child process: the left side of an equation, encoded, with the values of its limits put in.

    It is None if a limit has none, or if its value is not found.
    """
    statement = read_statement(source, budget)
    with deadline(budget):
        _, given, claim, _ = parts_of(statement)
        outcomes = Argument(statement, Writer(statement, budget), claim, given).outcomes
        values = {limit: outcome.value for limit, outcome in outcomes.items() if outcome.value}
        formula = replaced(statement.claim.args[0], values)
        if any(term.op is Op.LIMIT for term in subterms(formula)):
            return None
        plain = replace(statement, claim=equal(formula, formula), conditions=())
        return encode_term(_tidied(Translation(plain).meaning(formula)[0]))


def _tidied(x: Poly) -> Term:
    """As one fraction in lowest terms, if that is shorter."""
    constant, factors = powers_in(x)
    above, below = (multiplied(y ** (sign * e) for y, e in factors.items() if sign * e > 0) for sign in (1, -1))
    sign = -1 if constant * above.leading < 0 else 1
    above, below = above * constant.numerator * sign, below * constant.denominator * sign
    top, bottom = (_shortest(written(part), written(part, factor=False)) for part in (above, below))
    return _shortest(written(x), top if below == ONE else make(Op.DIV, top, bottom))


def _shortest(*forms: Term) -> Term:
    return min(forms, key=lambda form: len(show(form)))
