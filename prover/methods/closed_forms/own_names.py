"""Formulas in the user's own sequences, such as `p(n)*p(n + 1)/2` for the sum of the squares of Pell's numbers."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, takewhile

from prover.algebra.linear_forms import shifted
from prover.methods.closed_forms import Conjecture
from prover.methods.closed_forms.book_form import Shape, length
from prover.methods.closed_forms.samples import Samples
from prover.methods.closed_forms.shapes import exponential, products, shape_of, suggested_shapes
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.statement import Statement
from prover.terms.walk import subterms

_ROWS = 44
_OFFSETS = (0, 1, 2)
_MOST_SEQUENCES, _HIGHEST_ORDER, _LARGEST_MULTIPLE = 3, 6, 4

Window = list[tuple[str, int]]  # sequences with shifts, whose terms may span all the others


def in_own_names(samples: Samples) -> Conjecture | None:
    """The shortest that fits. It must say more than the expression does."""
    claim, index = samples.statement.claim, samples.index
    plain = list(dict.fromkeys([*suggested_shapes(samples.statement, index), exponential(-1, index)]))
    found: list[tuple[Term, list[Shape]] | None] = []
    for window in _windows(samples.statement):
        single, *multiples = ([*_terms(window, index, times)] for times in range(1, _LARGEST_MULTIPLE + 1))
        linear = [*map(shape_of, single)]
        quadratic = [shape_of(*pair) for pair in combinations_with_replacement(single, 2)]
        scaled = list(dict.fromkeys([*linear, *products(linear, plain)]))
        richer = [[*linear, *quadratic], *([*map(shape_of, terms), *scaled] for terms in multiples)]
        for shapes in [scaled] if samples.fit([*plain, *scaled], _ROWS, divide=False) else richer:
            # Where the shapes depend on each other, as by Cassini's identity, the earlier ones are used.
            orders: list[list[Shape]] = [[*plain, *shapes], [*shapes, *plain], [*plain, *reversed(shapes)]]
            found += takewhile(bool, (samples.fit(order, _ROWS, divide=False) for order in orders))
    named = [Conjecture(*fit) for fit in found if fit and any(term.op is Op.CALL for term in subterms(fit[0]))]
    best = min(named, key=lambda conjecture: length(conjecture.formula), default=None)
    is_open = claim.op is Op.CALL or any(term.op in (Op.SUM, Op.PRODUCT) for term in subterms(claim))
    return best if best and (is_open or length(best.formula) < length(claim)) else None


def _terms(window: Window, index: Term, times: int) -> Iterator[Term]:
    start = make(Op.MUL, numeral(times), index) if times > 1 else index
    return (make(Op.CALL, shifted(start, shift), data=name) for name, shift in window)


def _windows(statement: Statement) -> Iterator[Window]:
    sequences = statement.recurrences
    names = list(sequences)
    if statement.claim.op is Op.CALL:  # a closed form for a sequence may only use those that define it
        calls = [term.data for term in subterms(sequences[statement.claim.data].rule) if term.op is Op.CALL]
        names = [name for name in dict.fromkeys(calls) if name != statement.claim.data]
    names = [name for name in names if len(sequences[name].first) <= _HIGHEST_ORDER][:_MOST_SEQUENCES]
    for offset in _OFFSETS:
        yield from ([(name, offset + step) for step in range(len(sequences[name].first))] for name in names)
        yield from ([(name, offset) for name in pair] for pair in combinations(names, 2))
