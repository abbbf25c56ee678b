"""Lists the structures of a given size that satisfy some formulas, with Z3. This module is for the child process.

Rows and columns of the incidence matrix are both kept in lexicographic order. Every structure can be numbered so
(Flener et al., 2002), though often in several ways, so the caller still meets isomorphic copies.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from prover.backends.clause_solver import ClauseSolver
from prover.backends.constraints import Clause, at_least, not_before
from prover.base.budget import Budget
from prover.kernel.circuit import FALSE, TRUE, Circuit
from prover.kernel.leaves.geometry.firstorder import Formula, Part, Shape
from prover.kernel.leaves.geometry.incidence import Evaluator
from prover.kernel.leaves.geometry.structures import numbered
from prover.terms.nodes import Op
from prover.terms.sorts import LINE, POINT
from prover.terms.statement import Structure
from prover.terms.walk import Recursion, unwound

_MOST_INSTANCES = 150_000  # of one formula. A larger one is tested on each structure that the others allow.


def structures(formulas: Sequence[Formula], points: int, lines: int, budget: Budget) -> Iterator[Structure | None]:
    """The models with so many points, and at most so many lines. Yields None now and then while it finds none."""
    matrix = _Matrix(points, lines, budget)
    large = [formula for formula in formulas if matrix.instances(formula.shape) > _MOST_INSTANCES]
    asserted = [matrix.literal(formula) for formula in formulas if formula not in large]
    if FALSE in asserted:
        return
    cells, solver = list(matrix.circuit.inputs.values()), ClauseSolver(budget)
    solver.add([*matrix.circuit.clauses(asserted), *matrix.ordering()])
    for true in solver.models(cells):
        if true is None:
            yield None
            continue
        rows = [row for row, present in zip(matrix.on, matrix.present, strict=True) if present in true]
        found = numbered("model", points, [[at for at, cell in enumerate(row) if cell in true] for row in rows])
        evaluator = Evaluator(found, budget)
        yield found if all(evaluator.holds(formula, {}) for formula in large) else None


class _Matrix:
    """An unknown structure as a circuit. A row stands for a line, or is absent and empty."""

    def __init__(self, points: int, lines: int, budget: Budget) -> None:
        self.circuit, self._budget = Circuit(), budget
        self.present = [self.circuit.input(line) for line in range(lines)]
        self.on = [[self.circuit.input((line, point)) for point in range(points)] for line in range(lines)]
        self._presence = {POINT: [TRUE] * points, LINE: self.present}
        self._known: dict[tuple[Shape, tuple[int, ...]], int] = {}

    def instances(self, shape: Shape) -> int:
        """How many pairs of a subformula and its arguments there are."""
        total, seen, pending = 0, {shape}, [shape]
        for each in pending:
            total += len(self._presence[POINT]) ** each.sorts.count(POINT) * len(self.present) ** each.sorts.count(LINE)
            pending += {part.shape for part in each.parts} - seen
            seen.update(part.shape for part in each.parts)
        return total

    def literal(self, formula: Formula) -> int:
        return unwound(self._visit(Part(formula.positive, formula.shape, ()), ()))

    def ordering(self) -> Iterator[Clause]:
        rows = [[present, *row] for present, row in zip(self.present, self.on, strict=True)]
        yield from ((present, -cell) for present, *cells in rows for cell in cells)
        for first, second in [*pairwise(rows), *pairwise(zip(*self.on, strict=True))]:
            yield from not_before(self.circuit, first, second, self._budget)

    def _visit(self, part: Part, values: tuple[int, ...]) -> Recursion[int]:
        shape, arguments = part.shape, tuple([values[place] for place in part.places])
        key = (shape, tuple(sorted(arguments)) if shape.symmetric else arguments)
        if shape.op is Op.EQ:
            literal = TRUE if arguments[0] == arguments[1] else FALSE
        elif shape.op is Op.ON:
            literal = self.on[arguments[1]][arguments[0]]
        elif key in self._known:
            literal = self._known[key]
        else:
            self._budget.check()
            build = self._conjunction if shape.op is Op.AND else self._count
            literal = self._known[key] = yield build(shape, arguments)
        return literal if part.positive else -literal

    def _conjunction(self, shape: Shape, arguments: tuple[int, ...]) -> Recursion[int]:
        conjuncts: list[int] = []
        for part in shape.parts:
            conjuncts.append((yield from self._visit(part, arguments)))
            if conjuncts[-1] == FALSE:
                break
        return self.circuit.conjunction(conjuncts)

    def _count(self, shape: Shape, arguments: tuple[int, ...]) -> Recursion[int]:
        if shape.least > len(self._presence[shape.over]):
            return FALSE
        witnesses = []
        for thing, present in enumerate(self._presence[shape.over]):
            holds = yield from self._visit(shape.parts[0], (*arguments, thing))
            witnesses.append(self.circuit.conjunction([present, holds]))
        return at_least(self.circuit, shape.least, witnesses, self._budget)
