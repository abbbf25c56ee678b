"""The table of an expression whose values repeat, such as `fib(n) mod 4`, with its proof."""

from dataclasses import replace
from fractions import Fraction

from prover.algebra.linear_forms import shifted
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.deciding.pipeline import decide
from prover.discovery.found import Theorem
from prover.discovery.read_back import as_read_back
from prover.kernel.evaluate import Value
from prover.methods.numbers import periodic
from prover.methods.numbers.patterns import Pattern, shortest_pattern
from prover.methods.numbers.points import narrowed
from prover.methods.numbers.sampling import Sampler
from prover.terms.nodes import Op, Term, equal, implies, joined, make, numeral
from prover.terms.statement import Statement
from prover.terms.walk import substitute

_LONGEST = 400


def with_table(expression: Statement, formula: Theorem | None, budget: Budget) -> Theorem | None:
    """One theorem for the table and the formula. If the search found no formula, the table gives one."""
    (name,) = expression.variables
    try:
        table = _table(expression, budget) if expression.domains[name.data] == "N" else None
    except GaveUp:
        return None
    if table is None:
        return None
    term, start = (formula.term, formula.valid_from) if formula else (_by_floors(table, name), table.start)
    if lowest := table.lead_in.count(None):
        expression = narrowed(replace(expression, conditions=()), make(Op.GE, name, numeral(lowest)))
    claims = [*_entries(table, name, expression.claim), _from(start, name, equal(expression.claim, term))]
    theorem = as_read_back(replace(expression, claim=joined(Op.AND, claims)), budget)
    result = decide(theorem, budget, methods=[periodic.METHOD._replace(work=budget.allowance)])
    return Theorem(term, max(start, lowest), result, table=table) if result.checked else None


def _table(expression: Statement, budget: Budget) -> Pattern[Value] | None:
    (name,) = expression.variables
    claim, premise = expression.claim, joined(Op.AND, expression.conditions)
    # Compared with a rational number, a whole one might be evidently unequal, and so seem not to vary.
    start, period, repeats = periodic.horizon_of(equal(claim, make(Op.PI)), expression, budget)
    if not repeats or period == 1 or start + period > _LONGEST:
        return None
    sampler = Sampler(expression.recurrences, budget)
    points = ({name: n} for n in range(2 * (start + period) + _LONGEST))
    values = [sampler.value_or_none(claim, at) if sampler.value_or_none(premise, at) else None for at in points]
    table = shortest_pattern(values)
    known = values[table.lead_in.count(None) :]
    return table if table.period > 1 and all(isinstance(value, int | Fraction) for value in known) else None


def _entries(table: Pattern[Value], name: Term, expression: Term) -> list[Term]:
    """The values up to the end of the first period, and that they repeat."""
    listed = [(numeral(n), table.at(n)) for n in range(table.length) if table.at(n) is not None]
    values = [equal(substitute(expression, {name: n}), numeral(value)) for n, value in listed]
    later = substitute(expression, {name: shifted(name, table.period)})
    return [*values, _from(table.start, name, equal(later, expression))]


def _from(start: int, name: Term, claim: Term) -> Term:
    return implies(make(Op.GE, name, numeral(start)), claim) if start else claim


def _by_floors(table: Pattern[Value], name: Term) -> Term:
    """Each floor rises by 1 at one residue, and is weighted with the step that the values take there."""
    values, period = table.by_residue(), table.period
    parts = [numeral(values[0])] if values[0] else []
    for shift in range(period):
        if step := values[-shift] - values[-shift - 1]:
            rises = make(Op.FLOOR, make(Op.DIV, shifted(name, shift), numeral(period)))
            part = rises if abs(step) == 1 else make(Op.MUL, numeral(abs(step)), rises)
            parts.append(part if step > 0 else make(Op.NEG, part))
    return joined(Op.ADD, parts)
