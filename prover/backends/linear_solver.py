"""Z3 on the kernel's linear formulas, with floors and absolute values. Use it in the child process only."""

from prover.backends.circuit_solver import CircuitSolver, Model
from prover.backends.floors import Floors, Summand
from prover.base.budget import SECOND, Budget
from prover.kernel.circuit import Circuit
from prover.kernel.leaves.numbers.formulas import Formula, Junction, Literal, both, either
from prover.kernel.leaves.numbers.polynomials import Atom, Number, Poly
from prover.terms.nodes import Op

_WORK_A_QUESTION = 20 * SECOND  # it is decidable, so Z3 is not given up on early
_RELATIONS = {"=": Op.EQ, ">=": Op.GE, ">": Op.GT}


class LinearSolver:
    """With `is_mixed`, for formulas of both reals and integers, each real is an integer plus a fraction."""

    def __init__(self, is_mixed: bool, budget: Budget) -> None:
        self._is_mixed, self._circuit = is_mixed, Circuit()
        self._solver = CircuitSolver(self._circuit, budget, _WORK_A_QUESTION)
        self._wires: dict[Formula, int] = {}
        self._unknowns: dict[Atom, list[str]] = {}  # whose sum it is; the second is a fraction
        self._floors = Floors(self._solver)

    def forbid(self, formula: Formula) -> None:
        self._solver.require(-self._wire(formula))

    def point(self, formulas: list[Formula], names: list[Atom]) -> dict[Atom, Number] | None:
        """Values at which the formulas hold, and none that is forbidden."""
        unknowns = {name: self._parts(name) for name in names}
        model = self._solver.solve([self._wire(formula) for formula in formulas])
        if not isinstance(model, Model):
            return None
        return {name: sum(self._solver.value(model, part) for part in parts) for name, parts in unknowns.items()}

    def _wire(self, formula: Formula) -> int:
        if formula not in self._wires:
            match formula:
                case Junction(word, parts):
                    join = self._circuit.conjunction if word == "and" else self._circuit.disjunction
                    self._wires[formula] = join([self._wire(part) for part in parts])
                case Literal("!=", x):
                    self._wires[formula] = -self._wire(Literal("=", x))
                case Literal(relation, x):
                    text = self._relation(relation, x * (1 / x.content))
                    self._wires[formula] = self._circuit.input(formula)
                    self._solver.define(self._wires[formula], text)
        return self._wires[formula]

    def _relation(self, relation: str, x: Poly) -> str:
        summands = [Summand(c, *self._parts(monomial[0][0])) for monomial, c in x.terms.items() if monomial]
        if self._is_mixed:
            return self._floors.sign(_RELATIONS[relation], [Summand(x.constant, 1), *summands])
        products = [self._solver.applied(Op.MUL, [c, unknown]) for c, unknown, _ in summands]
        return self._solver.applied(_RELATIONS[relation], [self._solver.applied(Op.ADD, [x.constant, *products]), 0])

    def _parts(self, base: Atom) -> list[str]:
        solver = self._solver
        if base not in self._unknowns:
            self._unknowns[base] = [solver.unknown("Z" if base.whole or self._is_mixed else "R")]
            if self._is_mixed and not base.whole:
                self._unknowns[base].append(fraction := solver.unknown("R"))
                solver.assume(solver.applied(Op.LE, [0, fraction]))
                solver.assume(solver.applied(Op.LT, [fraction, 1]))
            if base.args:
                solver.require(self._wire(_definition(base)))
        return self._unknowns[base]


def _definition(base: Atom) -> Formula:
    """Of a floor or an absolute value. `literal` would take parts of it for evident."""
    value, (argument,) = Poly.of(base), base.args
    if base.op is Op.FLOOR:
        return both(Literal(">=", argument - value), Literal(">", value + 1 - argument))
    return both(Literal(">=", value), either(Literal("=", value - argument), Literal("=", value + argument)))
