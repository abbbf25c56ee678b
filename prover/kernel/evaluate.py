"""The meaning of terms: exact evaluation in one finite world.

Elements and indices are the integers from 1, sets are frozensets, pairs are tuples, and a predicate or a function is a
dictionary with a value for every argument.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import reduce
from itertools import combinations, product
from math import isqrt
from typing import Any

from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import GaveUp, LimitReached
from prover.kernel import arithmetic
from prover.kernel.arithmetic import Undefined
from prover.kernel.surds import Surd
from prover.terms.nodes import BINDERS, JOIN, Op, Term
from prover.terms.sorts import ELEMENT, INDEX, PROPOSITION, Sort
from prover.terms.statement import Recurrence
from prover.terms.walk import Recursion, unwound

Value = Any
Family = Mapping[tuple[Value, ...], Value]  # a member that is not listed is false, or empty

RANGE_TERMS = 100_000_000
SEQUENCE_BITS = 2_000_000_000  # in all the members of sequences that one world keeps

_JOINS = JOIN | {Op.FORALL: Op.AND, Op.EXISTS: Op.OR, Op.COUNT: Op.ADD}
_MODULUS = {Op.MOD: 1, Op.DIVIDES: 0, Op.CONGRUENT: 2}  # its position among the arguments
_SHORTCUTS = {*_MODULUS, Op.FLOOR}
_GUARDS = {Op.AND, Op.OR, Op.IMPLIES, Op.ITE}
_ARITHMETIC = {Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW}  # the commonest, which skip the other cases


class World:
    """Values for the free names.

    `value` raises `Undefined` at an undefined point, and `GaveUp` at a limit or at anything that it does not know.
    """

    def __init__(
        self,
        values: Mapping[Term, Value],
        budget: Budget,
        recurrences: Mapping[str, Recurrence] | None = None,
        families: Mapping[str, Family] | None = None,
        universe: int = 0,
        indices: int = 0,
    ) -> None:
        self.values, self.budget = dict(values), budget
        self.recurrences, self.families = recurrences or {}, families or {}
        self.universe, self.indices = universe, indices
        self._known: dict[Term, Value] = {}
        self._members: dict[tuple[str, int], Value] = {}
        self._member_bits = self._pending_members = 0

    def value(self, term: Term) -> Value:
        self._pending_members = 0
        return unwound(self._visit(term, self.values, self._known))

    def everything(self, sort: Sort) -> Collection[Value]:
        """All the values of a sort that has finitely many."""
        if sort == PROPOSITION:
            return (False, True)
        if sort == ELEMENT:
            return range(1, self.universe + 1)
        if sort == INDEX:
            return range(1, self.indices + 1)
        if sort.is_set:
            return _subsets(self.everything(sort.parts[0]))
        if sort.kind == "pair":
            return _pairs(*map(self.everything, sort.parts))
        raise GaveUp(f"all {sort.describe(plural=True)} cannot be tried one by one")

    def _visit(self, term: Term, scope: dict[Term, Value], known: dict[Term, Value]) -> Recursion[Value]:
        if term.op is Op.VAR:
            return scope[term]
        if term.op is Op.NUMERAL or term.op is Op.TRUTH:
            return term.data
        if term in known:
            return known[term]
        self.budget.check()
        if term.op in _SHORTCUTS:
            shortcut = self._quotient if term.op is Op.FLOOR else self._by_residues
            if (value := (yield shortcut(term, scope, known))) is not None:
                known[term] = value
                return value
        if term.op in _GUARDS:
            known[term] = yield from self._guarded(term, scope, known)
            return known[term]
        if term.op is Op.IN and term.args[1].op is Op.NUMBERS:
            known[term] = lies_in((yield self._visit(term.args[0], scope, known)), term.args[1].data)
            return known[term]
        values = []
        for arg in term.args[1:-1] if term.op in BINDERS else term.args:
            values.append((yield self._visit(arg, scope, known)))
        if term.op is Op.SUM or term.op is Op.PRODUCT:
            known[term] = yield self._accumulate(term, values, scope)
        elif term.op in _JOINS:
            known[term] = yield self._bind(term, values, scope)
        elif term.op is Op.CALL:
            known[term] = yield self._member(term, values[0])
        else:
            try:
                known[term] = self._apply(term.op, values, term)
            except Undefined as undefined:
                undefined.term = term
                raise
        return known[term]

    def _guarded(self, term: Term, scope: dict[Term, Value], known: dict[Term, Value]) -> Recursion[Value]:
        """`&`, `|` and `->` guard what stands to their right, and `ite` its branches: the rest may be undefined."""
        if term.op is Op.ITE:
            test, then, otherwise = term.args
            branch = then if (yield self._visit(test, scope, known)) else otherwise
            return (yield self._visit(branch, scope, known))
        if term.op is Op.IMPLIES:
            premise, conclusion = term.args
            return not (yield self._visit(premise, scope, known)) or (yield self._visit(conclusion, scope, known))
        decisive = term.op is Op.OR  # one operand with this value settles the whole
        for operand in term.args:
            if (yield self._visit(operand, scope, known)) == decisive:
                return decisive
        return not decisive

    def _quotient(self, floor: Term, scope: dict[Term, Value], known: dict[Term, Value]) -> Recursion[int | None]:
        """`floor(a/b)` for whole numbers, without a long fraction on the way. Otherwise None."""
        (fraction,) = floor.args
        if fraction.op is not Op.DIV:
            return None
        a = yield self._visit(fraction.args[0], scope, known)
        b = yield self._visit(fraction.args[1], scope, known)
        return arithmetic.divide(a, b)[0] if type(a) is int and type(b) is int and b != 0 else None

    def _by_residues(self, term: Term, scope: dict[Term, Value], known: dict[Term, Value]) -> Recursion[Value]:
        """`mod`, `divides` or a congruence of whole numbers, without a long power on the way. Otherwise None."""
        others = list(term.args)
        modulus = yield self._visit(others.pop(_MODULUS[term.op]), scope, known)
        if type(modulus) is not int or modulus <= 0:
            return None
        residues: dict[Term, int | None] = {}

        def residue(part: Term) -> Recursion[int | None]:
            if part not in residues:
                self.budget.check()
                value: Value = None
                if part.op in (Op.ADD, Op.MUL, Op.NEG):
                    values = []
                    for arg in part.args:
                        values.append((yield residue(arg)))
                    value = None if None in values else arithmetic.apply(part.op, values, self.budget)
                elif part.op is Op.POW:
                    base, power = (yield residue(part.args[0])), (yield self._visit(part.args[1], scope, known))
                    if base is not None and type(power) is int and power >= 0:
                        value = arithmetic.modular_power(base, power, modulus, self.budget)
                else:
                    value = yield self._visit(part, scope, known)
                residues[part] = arithmetic.divide(value, modulus)[1] if type(value) is int else None
            return residues[part]

        first = yield residue(others[0])
        second = (yield residue(others[1])) if term.op is Op.CONGRUENT else 0
        if first is None or second is None:
            return None
        return first if term.op is Op.MOD else first == second

    def _accumulate(self, term: Term, ends: list[Value], scope: dict[Term, Value]) -> Recursion[Value]:
        low, high = (arithmetic.whole(end, "the end of a range") for end in ends)
        if high - low >= RANGE_TERMS:
            raise LimitReached(f"a range is beyond the limit of {RANGE_TERMS:,} terms")
        join, values = Op.ADD if term.op is Op.SUM else Op.MUL, []
        for index in range(low, high + 1):
            self.budget.check()
            values.append((yield self._visit(term.args[-1], scope | {term.args[0]: index}, {})))
            if len(values) == 256:
                values = [arithmetic.total(join, values, self.budget)]
        return arithmetic.total(join, values, self.budget)

    def _bind(self, term: Term, ends: list[Value], scope: dict[Term, Value]) -> Recursion[Value]:
        variable, join = term.args[0], _JOINS[term.op]
        if len(ends) == 2:
            low, high = (arithmetic.whole(end, "the end of a range") for end in ends)
            domain: Iterable[Value] = range(low, high + 1)
        else:
            domain = ends[0] if ends else self.everything(variable.sort)
        total = self._apply(join, [], term)
        for value in domain:
            self.budget.check()
            total = self._apply(join, [total, (yield self._visit(term.args[-1], scope | {variable: value}, {}))], term)
            if (join is Op.AND and not total) or (join is Op.OR and total):
                break
        if term.op is Op.COUNT:
            how, wanted = term.data
            return {"exactly": total == wanted, "at least": total >= wanted, "at most": total <= wanted}[how]
        return total

    def _member(self, call: Term, index: Value) -> Recursion[Value]:
        recurrence = self.recurrences[call.data]
        n = arithmetic.whole(index, "the index of a sequence")
        if n < min(recurrence.first):
            undefined = Undefined(f"`{call.data}` before its first value")
            undefined.term = call
            raise undefined
        if (call.data, n) not in self._members:
            listed = n in recurrence.first
            scope = self.values if listed else self.values | {recurrence.parameter: n - recurrence.offset}
            self._pending_members += 1
            if self._pending_members > limits.NESTING or self._member_bits > SEQUENCE_BITS:
                raise LimitReached(
                    f"`{call.data}` is beyond the limit of {limits.NESTING:,} steps and {SEQUENCE_BITS:,} bits in all"
                )
            self._members[call.data, n] = yield self._visit(recurrence.first.get(n, recurrence.rule), scope, {})
            self._pending_members -= 1
            self._member_bits += arithmetic.bits(self._members[call.data, n])
        return self._members[call.data, n]

    def _apply(self, op: Op, values: list[Value], term: Term) -> Value:
        if op in _ARITHMETIC:
            return arithmetic.apply(op, values, self.budget)
        match op:
            case Op.APPLY:
                table, argument = values
                return table[argument]
            case Op.PAIR:
                return tuple(values)
            case Op.IFF | Op.EQ:
                return values[0] == values[1]
            case Op.NOT:
                return not values[0]
            case Op.AND:
                return all(values)
            case Op.OR:
                return any(values)
            case Op.XOR:
                return sum(values) % 2 == 1
            case Op.DISTINCT:
                return all(a != b for a, b in combinations(values, 2))
            case Op.AT:
                return self.families.get(term.data, {}).get(tuple(values), frozenset() if term.sort.is_set else False)
            case Op.EMPTY | Op.UNION:
                return frozenset().union(*values)
            case Op.UNIVERSE | Op.COMPLEMENT:
                return frozenset(self.everything(ELEMENT)).difference(*values)
            case Op.INTERSECT:
                return reduce(frozenset.intersection, values or [frozenset(self.everything(ELEMENT))])
            case Op.SYMDIFF:
                return reduce(frozenset.symmetric_difference, values)
            case Op.DIFFERENCE:
                return values[0] - values[1]
            case Op.CROSS:
                return _pairs(*values)
            case Op.POWERSET:
                return _subsets(*values)
            case Op.CARD:
                return len(values[0])
            case Op.SUBSET:
                return values[0] <= values[1]
            case Op.PSUBSET:
                return values[0] < values[1]
            case Op.DISJOINT:
                return values[0].isdisjoint(values[1])
            case Op.IN:
                return values[0] in values[1]
        return arithmetic.apply(op, values, self.budget)


def lies_in(number: arithmetic.Number, domain: str) -> bool:
    """Whether the number is in N, Z, Q or R."""
    if domain == "R":
        return True
    if isinstance(number, Surd):
        # Roots may cancel unseen, as in sqrt(1009^2 * 1013) - 1009*sqrt(1013). One that is no rational multiple of 1
        # or of another cannot: such roots are linearly independent over Q (Besicovitch, 1940).
        largest = max(number.parts)
        others = ({1} | number.parts.keys()) - {largest}
        if any(isqrt(largest * other) ** 2 == largest * other for other in others):
            raise GaveUp("it is not clear whether a sum of square roots is rational")
        return False
    if domain == "N":
        return number.denominator == 1 and number >= 0
    if domain == "Z":
        return number.denominator == 1
    return True


def _pairs(left: Collection[Value], right: Collection[Value]) -> frozenset[Value]:
    _reserve(len(left) * len(right))
    return frozenset(product(left, right))


def _subsets(members: Collection[Value]) -> frozenset[Value]:
    _reserve(2 ** len(members))
    return frozenset(frozenset(some) for size in range(len(members) + 1) for some in combinations(members, size))


def _reserve(size: int) -> None:
    if size > limits.SET_MEMBERS:
        raise LimitReached(f"a set would be beyond the limit of {limits.SET_MEMBERS:,} members")
