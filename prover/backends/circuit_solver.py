"""Z3 on a growing circuit, some of whose inputs are relations between numbers. Use it in the child process only."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import z3

from prover.backends.z3_budget import Metered
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.kernel.circuit import TRUE, Circuit
from prover.terms.codec import number_text
from prover.terms.nodes import Op
from prover.terms.statement import Domain
from prover.terms.symbols import OPERATORS

Number = int | Fraction | str  # a value, or the solver's name for one

_COUNTS_A_UNIT = 12
_WORK_A_QUESTION, _WORK_TO_DROP = 2.5 * SECOND, SECOND / 10
_MOST_FACTORS = 16
_TRUE_WIRE = re.compile(r"w(\d+) \(\) Bool\s+true")


class Model(NamedTuple):
    true_wires: set[int]
    numbers: Any  # Z3's own model

    def holds(self, literal: int) -> bool:
        return (abs(literal) in self.true_wires) == (literal > 0)


class CircuitSolver:
    """Every name in the solver's input is made here, so none of the user's text reaches it."""

    def __init__(self, circuit: Circuit, budget: Budget, work: float = _WORK_A_QUESTION) -> None:
        self._circuit, self._budget, self._work = circuit, budget, work
        self._solver = z3.SimpleSolver(ctx=z3.Context())
        self._metered = Metered(self._solver, _COUNTS_A_UNIT)
        self._unsent = ["(declare-const w1 Bool)(assert w1)"]
        self._wires = {TRUE}
        self._numbers: dict[str, Any] = {}
        self._assumptions: dict[int, Any] = {}

    def unknown(self, domain: Domain) -> str:
        name = f"n{len(self._numbers)}"
        self._numbers[name] = (z3.Int if domain in "NZ" else z3.Real)(name, self._solver.ctx)
        self._unsent.append(f"(declare-const {name} {'Int' if domain in 'NZ' else 'Real'})")
        if domain == "N":
            self._unsent.append(f"(assert (>= {name} 0))")
        return name

    def applied(self, op: Op, operands: Sequence[Number]) -> str:
        """The text of an arithmetic operation or relation."""
        texts = [_text(operand) for operand in operands]
        match op, operands:
            case Op.POW, [_, int(exponent)] if abs(exponent) <= _MOST_FACTORS:
                product = f"(let ((b {texts[0]})) (* 1{' b' * abs(exponent)}))"
                return product if exponent >= 0 else f"(/ 1 {product})"
            case Op.CEIL, _:
                return f"(- (to_int (- {texts[0]})))"
            case Op.DIVIDES, _:
                return f"(ite (= {texts[0]} 0) (= {texts[1]} 0) (= (mod {texts[1]} {texts[0]}) 0))"
            case Op.CONGRUENT, _:
                return f"(= (mod (- {texts[0]} {texts[1]}) {texts[2]}) 0)"
        if not OPERATORS[op].smt:
            raise GaveUp(f"the solver has no such `{op.value}`")
        return f"({OPERATORS[op].smt} {' '.join(texts)})"

    def chosen(self, literal: int, then: Number, otherwise: Number = 0) -> str:
        return f"(ite {self.name(literal)} {_text(then)} {_text(otherwise)})"

    def floor(self, number: Number, near: Number = 0) -> str:
        """The unknown is the distance from an integer nearby, since Z3 soon runs through a bounded one."""
        floor = f"(+ {_text(near)} {self.unknown('Z')})"
        self.assume(f"(and (<= {floor} {_text(number)}) (< {_text(number)} (+ {floor} 1)))")
        return floor

    def assume(self, relation: str, conditions: Sequence[str] = ()) -> None:
        self._unsent.append(
            f"(assert (=> {' '.join(conditions)} {relation}))" if conditions else f"(assert {relation})"
        )

    def define(self, literal: int, relation: str, conditions: Sequence[str] = ()) -> None:
        self.assume(f"(= {self.name(literal)} {relation})", conditions)

    def require(self, literal: int) -> None:
        self._unsent.append(f"(assert {self.name(literal)})")

    def solve(self, assumed: Iterable[int] = (), work: float | None = None) -> Model | list[int]:
        """A model, or some of the assumed literals that cannot all hold. Raises `GaveUp` if Z3 finds neither."""
        assumptions = {literal: self._assumption(literal) for literal in assumed}
        self._budget.check(len(self._unsent) + len(self._wires) / 4)
        self._solver.from_string("".join(self._unsent))
        self._unsent.clear()
        answer = self._metered.check(self._budget, *assumptions.values(), work=work or self._work)
        if answer == z3.unsat:
            core = {member.get_id() for member in self._solver.unsat_core()}
            return [literal for literal, assumption in assumptions.items() if assumption.get_id() in core]
        if answer != z3.sat:
            raise GaveUp("the arithmetic is too hard for the solver")
        model = self._solver.model()
        return Model(set(map(int, _TRUE_WIRE.findall(model.sexpr()))), model)

    def needed(self, core: list[int]) -> list[int]:
        """A part of the contradictory literals from which none is easily dropped. The last ones are dropped first."""
        for literal in reversed(core):
            if literal in core:
                try:
                    smaller = self.solve([other for other in core if other != literal], _WORK_TO_DROP)
                    core = core if isinstance(smaller, Model) else smaller
                except GaveUp:
                    self._budget.check(0)
        return core

    def value(self, model: Model, name: str) -> int | Fraction:
        value = model.numbers.eval(self._numbers[name], model_completion=True)
        fraction = Fraction((value.approx(20) if z3.is_algebraic_value(value) else value).as_string())
        return fraction.numerator if fraction.denominator == 1 else fraction

    def _assumption(self, literal: int) -> Any:
        if literal not in self._assumptions:
            self.name(literal)
            wire = z3.Bool(f"w{abs(literal)}", self._solver.ctx)
            self._assumptions[literal] = wire if literal > 0 else z3.Not(wire)
        return self._assumptions[literal]

    def name(self, literal: int) -> str:
        new, pending = [], [abs(literal)]
        while pending:
            if (wire := pending.pop()) not in self._wires:
                self._wires.add(wire)
                new.append(wire)
                pending += map(abs, self._circuit.gates[wire][1])
        for wire in sorted(new):
            op, operands = self._circuit.gates[wire]
            self._unsent.append(f"(declare-const w{wire} Bool)")
            if operands:
                self._unsent.append(f"(assert (= w{wire} ({op.value} {' '.join(map(_signed, operands))})))")
        return _signed(literal)


def _signed(literal: int) -> str:
    return f"w{literal}" if literal > 0 else f"(not w{-literal})"


def _text(number: Number) -> str:
    if isinstance(number, str):
        return number
    if number < 0:
        return f"(- {_text(-number)})"
    return number_text(number) if number.denominator == 1 else f"(/ {number_text(number).replace('/', ' ')})"
