"""Proposes closed forms for an expression, from its exact values. Nothing here proves anything.

A closed form is a sum of shapes, such as 1, `2^n` or `n!`, with rational functions as coefficients. The expression and
the recurrence of its values suggest the shapes, and linear algebra finds the coefficients.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice, takewhile
from typing import NamedTuple

from prover.algebra.lagrange import through_consecutive
from prover.algebra.linear_forms import shifted
from prover.base.errors import LimitReached
from prover.kernel.surds import Surd
from prover.methods.closed_forms import parity, polynomials
from prover.methods.closed_forms.book_form import ONE, Shape, length
from prover.methods.closed_forms.linear_rules import lowest_rule
from prover.methods.closed_forms.samples import Samples, free_ranges
from prover.methods.closed_forms.shapes import (
    exponential,
    products,
    respellings,
    shape_of,
    suggested_atoms,
    suggested_period,
    suggested_shapes,
    times,
)
from prover.methods.closed_forms.solutions import hypergeometric_shapes, root_shapes
from prover.terms.nodes import Op, Term, joined, make, numeral
from prover.terms.statement import Statement
from prover.terms.walk import free_variables, substitute

DEGREE = 3000
_SLOW_DEGREE = 100  # to interpolate
_ROWS = (24, 56, 110)
_ROWS_WITH_PARAMETERS = (40, 130, 330)
_LONGEST_PERIOD = 30


class Conjecture(NamedTuple):
    formula: Term
    shapes: Sequence[Shape] = ()  # those that the fit used; none for plain interpolation


def main_index(statement: Statement) -> Term:
    """The name in which to seek a formula: the one at the upper end of the outermost range, for choice."""
    places = [term.args[2] for term in reversed(free_ranges(statement))]
    places += [term.args[0] for term in statement.terms if term.op is Op.CALL]
    counting = [name for name in free_variables(*places) if name in statement.variables]
    return min(
        counting or statement.variables, key=lambda name: (statement.domains[name.data] not in "NZ", name.data != "n")
    )


def conjectures(samples: Samples) -> Iterator[Conjecture]:
    """Distinct formulas that agree with the expression at many points, the likeliest first."""
    seen = set()
    for conjecture in _Search(samples).run():
        if conjecture.formula not in seen:
            seen.add(conjecture.formula)
            yield conjecture


class _Search:
    def __init__(self, samples: Samples, is_a_case: bool = False) -> None:
        self.is_a_case = is_a_case  # of a split by parity, which gets a short search
        self.samples, self.statement, self.index = samples, samples.statement, samples.index
        self.budget = samples.budget
        self.shapes = suggested_shapes(self.statement, self.index)

    def run(self) -> Iterator[Conjecture]:
        yield from self.interpolated()
        yield from self.periodic(suggested_period(self.statement))
        yield from self.powers()
        for rows in _ROWS_WITH_PARAMETERS if self.samples.parameters else _ROWS:
            yield from self.fitted(self.shapes, rows)
            shapes = list(self.shapes)
            if rule := lowest_rule(self.samples.run(min(rows, _ROWS[-1])), self.samples.first, self.budget):
                roots, period = root_shapes(rule.characteristic(), self.index, self.budget)
                shapes = list(dict.fromkeys([ONE, *roots, *shapes]))
                yield from self.fitted(shapes, rows)
                yield from self.periodic(period, shapes, rows)
            yield from self.hypergeometric(shapes, rows)
            yield from self.harmonic(shapes, rows)
            atoms = suggested_atoms(self.statement, self.index)[:3]
            for size in range(1, len(atoms) + 1):
                yield from self.fitted([ONE], rows, atoms[:size])
            if self.is_a_case or len(self.samples.points(rows + 1)) <= rows:
                return
            if rows == _ROWS[0]:
                yield from self.by_parity()

    def interpolated(self) -> Iterator[Conjecture]:
        """The polynomial through the first values, as soon as it predicts the next ones."""
        if self.samples.parameters:
            return
        bound, first = polynomials.degree_bound(self.statement.claim), self.samples.first
        if DEGREE < bound < math.inf:
            raise LimitReached(f"the degree is beyond the limit of {DEGREE:,}")
        if _SLOW_DEGREE < bound < math.inf and (direct := polynomials.summed(self.statement, self.budget)):
            yield Conjecture(polynomials.factored(direct, self.index, self.budget))
        values = (self.samples.value({self.index: n}) for n in count(first))
        rational = takewhile(lambda value: value is not None and not isinstance(value, Surd), values)
        # With a bound, every value up to it counts: binomial(n, 9) begins with nine zeros.
        spare, most = (8, 20) if bound == math.inf else (1, int(bound) + 2)
        taken = list(islice(rational, most))
        if bound < math.inf and len(taken) == most:
            found = through_consecutive(first, taken, self.budget)
            yield Conjecture(polynomials.factored(found, self.index, self.budget))
        elif (settled := polynomials.settled_polynomial(taken, first, spare, self.budget)) is not None:
            if suggested_period(self.statement) == 1:
                yield Conjecture(polynomials.factored(settled, self.index, self.budget))

    def fitted(self, shapes: Sequence[Shape], rows: int, atoms: Sequence[Term] = ()) -> Iterator[Conjecture]:
        fit = self.samples.fit
        several = bool(self.samples.parameters or atoms)
        found = (fit(shapes, rows, atoms, divide=False) if several else None) or fit(shapes, rows, atoms)
        if found is None:
            return
        best = Conjecture(*found)
        for new in respellings(found[1]):
            respelled = [times(frozenset((new.get(atom, atom), power) for atom, power in shape)) for shape in shapes]
            if (other := fit(respelled, rows, atoms)) and length(other[0]) < length(best.formula):
                best = Conjecture(*other)
        yield best
        yield Conjecture(*found)

    def periodic(self, period: int, shapes: Sequence[Shape] = (), rows: int = _ROWS[-1]) -> Iterator[Conjecture]:
        """Formulas that go by the residue of the index."""
        if not 1 < period <= _LONGEST_PERIOD:
            return
        samples, index, found = self.samples, self.index, []
        if not samples.parameters:
            cases = polynomials.by_residue(samples.run(9 * period), samples.first, period, 3, self.budget)
            if cases and (formula := polynomials.rounded(cases, index, self.budget)):
                found.append(Conjecture(formula, [shape_of(formula)]))
        shapes, rows = list(shapes or self.shapes), max(rows, 8 * period)
        quotients = [make(Op.FLOOR, make(Op.DIV, shifted(index, s), numeral(period))) for s in range(period)]
        fits = [samples.fit(shapes, rows, [quotient], divide=False) for quotient in quotients[:3]]
        fits.append(samples.fit([*shapes, *map(shape_of, quotients[:-1])], rows, divide=False))
        residues = [make(Op.MOD, shifted(index, s), numeral(period)) for s in range(period - 1)]
        fits.append(samples.fit([*shapes, *map(shape_of, residues)], rows, divide=False))
        if period == 2:
            fits.append(samples.fit(products([ONE, exponential(-1, index)], shapes), rows))
        elif period % 2 == 0:
            halves = [make(Op.DIV, shifted(index, s), numeral(period // 2)) for s in range(period // 2)]
            signs = [exponential(-1, make(Op.FLOOR, half)) for half in halves]
            fits.append(samples.fit([*shapes, *signs], rows, divide=False))
        found += [Conjecture(fit[0], [*fit[1], shape_of(quotients[0])]) for fit in fits if fit]
        yield from sorted(found, key=lambda conjecture: length(conjecture.formula))

    def hypergeometric(self, shapes: Sequence[Shape], rows: int) -> Iterator[Conjecture]:
        """One more shape, from a recurrence of the first order whose forcing term has the known shapes."""
        for forcing in [], shapes:
            weights = self.samples.relation([0, 1], forcing, rows, {})
            if weights and weights[0] and weights[1]:
                for shape in hypergeometric_shapes(-weights[0], weights[1], self.index, self.budget):
                    others = products([shape], self.shapes) if self.samples.parameters else []
                    yield from self.fitted(list(dict.fromkeys([shape, *forcing, *others])), rows)
                return

    def harmonic(self, shapes: Sequence[Shape], rows: int) -> Iterator[Conjecture]:
        """Harmonic numbers come out of sums that do not mention them: 1/(2k - 1), or (-1)^k*binomial(n, k)/k."""
        index = self.index
        double, half = make(Op.MUL, numeral(2), index), make(Op.FLOOR, make(Op.DIV, index, numeral(2)))
        single = [ONE, shape_of(make(Op.HARMONIC, index))]
        for other in double, half:
            yield from self.fitted([*shapes, single[1], shape_of(make(Op.HARMONIC, other))], rows)
        central = shape_of(make(Op.BINOMIAL, double, index))
        plain = [shape for shape in shapes if all(atom.op is not Op.HARMONIC for atom, _ in shape)]
        for factors in plain, [shape_of(make(Op.FACTORIAL, index))], [central]:
            yield from self.fitted(products([*single, shape_of(make(Op.HARMONIC, double))], factors), rows)

    def by_parity(self) -> Iterator[Conjecture]:
        """A sum may have one formula at even numbers, and another at odd ones."""
        if not any(term.op is Op.SUM for term in self.statement.terms) or self.statement.conditions:
            return
        formulas = []
        for residue in 0, 1:
            index = shifted(make(Op.MUL, numeral(2), self.index), residue)
            case = replace(self.statement, claim=substitute(self.statement.claim, {self.index: index}))
            found = next(_Search(Samples(case, self.index, self.budget), is_a_case=True).run(), None)
            if found is None:
                return
            formulas.append(found.formula)
        formula = parity.joined_cases(formulas[0], formulas[1], self.index)
        yield Conjecture(formula, [shape_of(formula)])

    def powers(self) -> Iterator[Conjecture]:
        """A product of powers of one base is a power of it, with a sum as its exponent."""
        claim = self.statement.claim
        if claim.op is not Op.PRODUCT:
            return
        name, low, high, body = claim.args
        factors = body.args if body.op is Op.MUL else (body,)
        powers = [f for f in factors if f.op is Op.POW and name not in free_variables(f.args[0])]
        if not powers or self.index not in free_variables(high):
            return
        parts = [make(Op.SUM, name, low, high, power.args[1]) for power in powers]
        others = [factor for factor in factors if factor not in powers]
        if others:
            parts.append(make(Op.PRODUCT, name, low, high, joined(Op.MUL, others)))
        with suppress(StopIteration):
            pieces = [replace(self.statement, claim=part) for part in parts]
            closed = [next(conjectures(Samples(piece, self.index, self.budget))) for piece in pieces]
            raised = [make(Op.POW, p.args[0], c.formula) for p, c in zip(powers, closed, strict=False)]
            formula = joined(Op.MUL, raised + [conjecture.formula for conjecture in closed[len(powers) :]])
            yield Conjecture(formula, [shape_of(*raised)])
