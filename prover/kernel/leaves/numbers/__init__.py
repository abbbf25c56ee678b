"""The rule "arithmetic": a proof about numbers, replayed step by step.

The evidence has a `table` of polynomials and formulas, each built from earlier rows, and a `proof`. A proof is a list
of steps `[rule, hints, proofs]`. A step turns the goal into several; `proofs` meet all of them but the last, with
which the list goes on. A step may have a fourth item, a heading for explanations, which has no bearing on the check.

Evidence without the key `real powers` shows that every exponent is whole, as the first release had it.
"""

from typing import Any

from prover.base.budget import Budget, deadline
from prover.base.errors import Rejected
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.numbers.formulas import Formula, for_all, junction, literal
from prover.kernel.leaves.numbers.functions import FUNCTIONS, member, power, variable
from prover.kernel.leaves.numbers.polynomials import Poly, atom, multiplied, total
from prover.kernel.leaves.numbers.rules import RULES, Goal
from prover.kernel.leaves.numbers.translation import Translation
from prover.terms.codec import Json, decode_number
from prover.terms.nodes import REAL_FUNCTIONS, Op
from prover.terms.statement import Statement
from prover.terms.symbols import SIGNATURES

__all__ = ["Replay", "check_arithmetic"]

_ARGUMENTS = {op: len(SIGNATURES[op][0]) for op in REAL_FUNCTIONS}


def check_arithmetic(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    if not statement.is_nearly_arithmetic:
        raise Rejected("arithmetic: the statement speaks of more than numbers, their families and recursions")
    with deadline(budget):
        replay = Replay(statement, evidence)
        pending = [(replay.goal, evidence["proof"])]
        while pending:
            goal, steps = pending.pop()
            for rule, data, proofs, *_ in steps:
                budget.check()
                *sides, goal = replay.step(goal, rule, data)[1]
                pending += zip(sides, proofs, strict=True)
            if not goal.is_met:
                raise Rejected("arithmetic: a proof ends before its goal is met")


class Replay:
    """The goal that the statement sets, and the table that the hints refer to."""

    def __init__(self, statement: Statement, evidence: Evidence) -> None:
        translation = Translation(statement, whole_powers="real powers" not in evidence)
        self.goal = Goal(translation, (), translation.obligation(statement.undeclared.goal))
        self._table: list[Any] = []
        for row in evidence["table"]:
            self._table.append(_built(row, self._table, translation))

    def step(self, goal: Goal, rule: str, data: Json) -> tuple[list[Any], list[Goal]]:
        """The hints of a step, and the goals that it leaves."""
        function, types = RULES[rule]
        hints = [_hint(item, self._table, goal, types[min(i, len(types) - 1)]) for i, item in enumerate(data)]
        return hints, function(goal, *hints)


def _built(row: Json, table: list[Any], translation: Translation) -> Poly | Formula:
    """Every row goes through the constructors, so the evidence cannot say what is evident of an atom."""

    def numbers(*positions: int) -> list[Poly]:
        return [_typed(table[position], Poly) for position in positions]

    def formulas(*positions: int) -> list[Formula]:
        return [_typed(table[position], Formula) for position in positions]

    def term(coefficient: Json, *factors: Json) -> Poly:
        powers = [power(numbers(base)[0], Poly.of(_typed(exponent, int))) for base, exponent in factors]
        return multiplied(powers) * decode_number(coefficient)

    match row:
        case ["var", str(name), str(kind)]:
            return variable(name, kind)
        case ["call", str(name), index, *parameters] if len(parameters) == len(translation.parameters):
            return member(translation.sequences[name].signature, *numbers(index, *parameters))
        case [Op.WORD.value | Op.HAS_VALUE.value as op, int(place), *args]:
            return atom(Op(op), *numbers(*args), data=translation.words[place])
        case [Op.APPLY.value, str(family), *args]:
            return atom(Op.APPLY, *numbers(*args), data=family)
        case ["add", *terms]:
            return total(term(*parts) for parts in terms)
        case ["=" | "!=" | ">=" | ">" as relation, position]:
            return literal(relation, *numbers(position))
        case ["and" | "or" as word, *parts]:
            return junction(word, formulas(*parts))
        case ["forall", guard, body, *names]:
            return for_all(numbers(*names), *formulas(guard, body))
        case [function, *args] if len(args) == _ARGUMENTS.get(Op(function), len(args)):
            return FUNCTIONS[Op(function)](*numbers(*args))
    raise Rejected("arithmetic: a row of the table is malformed")


def _hint(data: Json, table: list[Any], goal: Goal, wanted: Any) -> Any:
    """A row of the table, a word, or a product. `{"fact": i}` and `null` stand for a fact and for the claim."""
    if wanted is list:
        return [(_typed(relation, str), _typed(table[position], Poly)) for relation, position in data]
    if isinstance(data, dict):
        return _typed(goal.facts[data["fact"]], wanted)
    return _typed(goal.claim if data is None else data if isinstance(data, str) else table[data], wanted)


def _typed(value: Any, wanted: Any) -> Any:
    if not isinstance(value, wanted) or isinstance(value, bool):
        raise Rejected("arithmetic: a hint is of the wrong type")
    return value
