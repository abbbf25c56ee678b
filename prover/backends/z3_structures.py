"""Lists the structures of a given size that satisfy some formulas, with Z3. This module is for the child process.

Rows and columns of the incidence matrix are both kept in lexicographic order. Every structure can be numbered so
(Flener et al., 2002), though often in several ways, so the caller still meets isomorphic copies.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import z3

from prover.backends.z3_budget import Metered
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.kernel.circuit import FALSE, TRUE, Circuit
from prover.kernel.leaves.geometry.firstorder import Formula, Part, Shape
from prover.kernel.leaves.geometry.incidence import Evaluator
from prover.kernel.leaves.geometry.structures import numbered
from prover.terms.nodes import Op
from prover.terms.sorts import LINE, POINT
from prover.terms.statement import Structure
from prover.terms.walk import Recursion, unwound

_MOST_INSTANCES = 150_000  # of one formula. A larger one is tested on each structure that the others allow.
_COUNTS_A_UNIT = 30
_TURN = SECOND / 4


def structures(formulas: Sequence[Formula], points: int, lines: int, budget: Budget) -> Iterator[Structure | None]:
    """The models with so many points, and at most so many lines. Yields None now and then while it finds none."""
    matrix = _Matrix(points, lines, budget)
    large = [formula for formula in formulas if matrix.instances(formula.shape) > _MOST_INSTANCES]
    asserted = [matrix.literal(formula) for formula in formulas if formula not in large]
    if FALSE in asserted:
        return
    solver = _Solver(matrix.circuit.clauses([*asserted, *matrix.ordering()]), len(matrix.circuit.gates))
    cells = list(matrix.circuit.inputs.values())
    while (answer := solver.check(budget)) != z3.unsat:
        if answer == z3.unknown:
            yield None
            continue
        true = solver.take_model(cells)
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

    def ordering(self) -> list[int]:
        rows = [[present, *row] for present, row in zip(self.present, self.on, strict=True)]
        pairs = [*pairwise(rows), *pairwise(zip(*self.on, strict=True))]
        empty_if_absent = [self.circuit.disjunction([row[0], -cell]) for row in rows for cell in row[1:]]
        return [*empty_if_absent, *(self._not_before(*pair) for pair in pairs)]

    def _not_before(self, first: Sequence[int], second: Sequence[int]) -> int:
        self._budget.check()
        both, either, rest = self.circuit.conjunction, self.circuit.disjunction, TRUE
        for own, other in reversed(list(zip(first, second, strict=True))):
            rest = both([either([own, -other]), either([own, rest]), either([-other, rest])])
        return rest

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
        both, either = self.circuit.conjunction, self.circuit.disjunction
        if shape.least > len(self._presence[shape.over]):
            return FALSE
        witnesses = []
        for thing, present in enumerate(self._presence[shape.over]):
            witnesses.append(both([present, (yield from self._visit(shape.parts[0], (*arguments, thing)))]))
        if shape.least == 1:
            return either(witnesses)
        at_least = [TRUE, *[FALSE] * shape.least]
        for witness in witnesses:
            at_least[1:] = [either([enough, both([fewer, witness])]) for fewer, enough in pairwise(at_least)]
        return at_least[-1]


class _Solver:
    """Calls Z3's C interface for each literal: its Python objects would cost more than the solving."""

    def __init__(self, clauses: Sequence[Sequence[int]], wires: int) -> None:
        self._context = z3.Context()
        self._solver = z3.SolverFor("QF_FD", ctx=self._context)
        self._metered = Metered(self._solver, _COUNTS_A_UNIT)
        rows = [f"p cnf {wires} {len(clauses)}", *(" ".join(map(str, [*clause, 0])) for clause in clauses)]
        self._solver.from_string("\n".join(rows) + "\n")
        self._literals: dict[int, z3.BoolRef] = {}

    def check(self, budget: Budget) -> z3.CheckSatResult:
        answer = self._metered.check(budget, work=_TURN)
        if answer == z3.unknown and "memory" in self._solver.reason_unknown():
            raise GaveUp("Z3 ran out of memory")
        return answer

    def take_model(self, wires: Sequence[int]) -> set[int]:
        """Which of the wires are true. These values are ruled out from now on."""
        context, model = self._context.ref(), self._solver.model()
        true = set()
        for wire in wires:
            value = z3.Z3_model_get_const_interp(context, model.model, z3.Z3_get_app_decl(context, self._ast(wire)))
            if value and z3.Z3_get_bool_value(context, value) == z3.Z3_L_TRUE:
                true.add(wire)
        changes = (z3.Ast * len(wires))(*(self._ast(-wire if wire in true else wire) for wire in wires))
        self._solver.add(z3.BoolRef(z3.Z3_mk_or(context, len(wires), changes), self._context) if wires else False)
        return true

    def _ast(self, literal: int) -> z3.Ast:
        if literal not in self._literals:
            wire = z3.Bool(abs(literal), self._context)
            self._literals[literal] = wire if literal > 0 else z3.Not(wire)
        return self._literals[literal].as_ast()
