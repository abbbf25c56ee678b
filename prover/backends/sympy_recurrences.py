"""Recurrences as SymPy has them, sorted into the clauses of `let`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sympy
from sympy.core.function import AppliedUndef
from sympy.series.sequences import RecursiveSeq

from prover.base.errors import InputError

_HINT = "write it as in `[Eq(a(0), 1), Eq(a(n + 1), 2*a(n)), Eq(a(n), 2**n)]`, with the claim last"
_HIGHEST_ORDER = 50


class Clause(NamedTuple):
    head: Any  # such as a(0) or a(n + 1)
    body: Any


class Script(NamedTuple):
    clauses: list[Clause]
    last: Any  # the claim or the expression
    constants: dict[Any, Any]  # a new symbol for each first value that is not given, with the call that it stands for

    @property
    def whole(self) -> Any:
        return sympy.Tuple(*(side for clause in self.clauses for side in clause), self.last)


def script_of(value: Any, is_claim: bool) -> Script:
    """A list has definitions, and then a claim or an expression. Without that, the last sequence is the expression."""
    parts = list(value) if isinstance(value, list | tuple) else [value]
    if not is_claim and isinstance(value, sympy.And) and all(map(_is_definition, value.args)):
        parts = list(value.args)
    last = parts.pop() if is_claim or not _is_definition(parts[-1]) else None
    clauses = [clause for part in parts for clause in _clauses(part)]
    rules = [clause for clause in clauses if clause.head.free_symbols]
    constants = {sympy.Dummy(f"c{rank}"): call for rank, call in enumerate(_missing(rules, clauses))}
    clauses += [Clause(call, constant) for constant, call in constants.items()]
    if last is None:
        if not rules:
            raise InputError("these first values have no rule", _HINT)
        head = rules[-1].head
        last = head.func(*(argument.as_coeff_Add()[1] for argument in head.args))
    return Script(sorted(clauses, key=lambda clause: len(clause.head.free_symbols)), last, constants)


def _is_definition(value: Any) -> bool:
    return isinstance(value, RecursiveSeq) or (isinstance(value, sympy.Eq) and bool(value.atoms(AppliedUndef)))


def _clauses(definition: Any) -> list[Clause]:
    if not _is_definition(definition):
        raise InputError(f"`{definition}` does not define a sequence", _HINT)
    if isinstance(definition, RecursiveSeq):
        first = enumerate(definition.initial, definition.start)
        return [*(Clause(definition.y(at), value) for at, value in first), Clause(*definition.recurrence.args)]
    left, right = definition.args
    shifts = _shifts(definition)
    if isinstance(left, AppliedUndef) and (left not in shifts or shifts[left] == max(shifts.values())):
        return [Clause(left, right)]
    if shifts and len({call.func for call in shifts}) == 1:
        latest = max(shifts, key=shifts.__getitem__)
        factor = (left - right).diff(latest)
        if factor != 0 and not factor.has(latest):
            return [Clause(latest, (right - left).subs(latest, 0) / factor)]
    raise InputError(f"`{definition}` cannot be solved for the latest member of a sequence", _HINT)


def _shifts(value: Any) -> dict[Any, int]:
    """The c of each call `a(n + c)`."""
    shifts = {}
    for call in sympy.ordered(value.atoms(AppliedUndef)):
        constant, rest = call.args[0].as_coeff_Add()
        if len(call.args) == 1 and constant.is_Integer and rest.is_Symbol:
            shifts[call] = int(constant)
    return shifts


def _missing(rules: Sequence[Clause], clauses: Sequence[Clause]) -> list[Any]:
    """The first values that the rules need and that are not given. Without any, a sequence starts at 0."""
    missing = []
    for head, body in rules:
        own = [shift for call, shift in _shifts(sympy.Tuple(head, body)).items() if call.func == head.func]
        order = max(own, default=0) - min(own, default=0)
        if order > _HIGHEST_ORDER:
            raise InputError(f"the rule for `{head}` reaches back more than {_HIGHEST_ORDER} members", _HINT)
        given = [int(call.args[0]) for call, _ in clauses if call.func == head.func and call.args[0].is_Integer]
        start = min(given, default=0)
        missing += [head.func(index) for index in range(start, start + order) if index not in given]
    return missing
