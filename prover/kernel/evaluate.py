"""The meaning of terms: exact evaluation in one finite world.

Elements and indices are the integers from 1, sets are frozensets, pairs are tuples, and a predicate or a function is a
dictionary with a value for every argument. A set of numbers has a value here only if it is plainly finite.
"""

import math
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from itertools import combinations, product
from typing import Any

from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import GaveUp, LimitReached
from prover.base.lazy import lazily
from prover.kernel import arithmetic
from prover.kernel.arithmetic import Undefined
from prover.terms.nodes import BINDERS, JOIN, POWERS, Op, Term, truth
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, PROPOSITION, Sort, bases
from prover.terms.statement import Recurrence
from prover.terms.walk import Recursion, confinement, conjuncts, free_in, subterms, unwound

_definedness = lazily("prover.kernel.definedness")

Value = Any
Family = Mapping[tuple[Value, ...], Value]  # a member that is not listed is false, or empty

RANGE_TERMS = 100_000_000
SEQUENCE_BITS = 2_000_000_000  # in all the members of sequences that one world keeps

_JOINS = JOIN | {Op.FORALL: Op.AND, Op.EXISTS: Op.OR, Op.COUNT: Op.ADD}
_MODULUS = {Op.MOD: 1, Op.DIVIDES: 0, Op.CONGRUENT: 2}  # its position among the arguments
_SHORTCUTS = {*_MODULUS, Op.FLOOR}
_GUARDS = {Op.AND, Op.OR, Op.IMPLIES, Op.ITE, Op.CASES, Op.PROVIDED}
_TESTED = {Op.NUMBERS, Op.RANGE, Op.CROSS, Op.UNION, Op.INTERSECT, Op.DIFFERENCE}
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
        self._members: dict[tuple[Any, ...], Value] = {}
        self._partial: dict[Term, bool] = {}
        self._member_bits = self._pending_members = 0

    def value(self, term: Term) -> Value:
        self._pending_members = 0
        return unwound(self._visit(term, self.values, self._known))

    def holds(self, proposition: Term) -> bool:
        """Whether it has a value, and that is true."""
        try:
            return bool(self.value(proposition))
        except Undefined:
            return False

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
        if term.op is Op.CONVERGES:  # its argument need not have a value
            raise GaveUp("whether a limit has a value takes a proof")
        if term.op in _GUARDS:
            known[term] = yield from self._guarded(term, scope, known)
            return known[term]
        if term.op is Op.IN and _is_tested(term.args[1]):
            member = yield self._visit(term.args[0], scope, known)
            known[term] = yield self._contains(term.args[1], member, scope, known)
            return known[term]
        if term.op is Op.SUBSET and _is_tested(term.args[1]) and not self._may_lack_a_value(term.args[1]):
            answers = []
            for member in (yield self._visit(term.args[0], scope, known)):
                answers.append((yield self._contains(term.args[1], member, scope, known)))
            return all(answers)
        values = []
        for arg in term.args[1:-1] if term.op in BINDERS else term.args:
            values.append((yield self._visit(arg, scope, known)))
        if term.op in BINDERS:
            candidates = yield from self._candidates(term, values, scope, known)
            if term.op is Op.SUM or term.op is Op.PRODUCT:
                known[term] = yield self._accumulate(term, candidates, scope)
            elif term.op is Op.SET_OF or _definedness.seeks_a_witness(term):
                known[term] = yield self._select(term, candidates, scope)
            else:
                known[term] = yield self._bind(term, candidates, scope)
        elif term.op is Op.WORD:
            known[term] = yield self._run(term, values)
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
        if term.op is Op.PROVIDED:
            if not (yield self._visit(term.args[1], scope, known)):
                raise _undefined("a function outside its domain", term)
            return (yield self._visit(term.args[0], scope, known))
        if term.op in (Op.ITE, Op.CASES):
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
                elif part.op in POWERS:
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

    def _contains(
        self, collection: Term, member: Value, scope: dict[Term, Value], known: dict[Term, Value]
    ) -> Recursion[bool]:
        """Every operand is looked at, since each must have a value."""
        self.budget.check()
        if collection.op is Op.NUMBERS:
            return lies_in(member, collection.data)
        if not _is_tested(collection):
            members: frozenset[Value] = yield self._visit(collection, scope, known)
            return _collected([member]) <= members
        answers = []
        for place, operand in enumerate(collection.args):
            if collection.op is Op.RANGE:
                answers.append((yield self._visit(operand, scope, known)))
            else:
                part = member[place] if collection.op is Op.CROSS else member
                answers.append((yield self._contains(operand, part, scope, known)))
        if collection.op is Op.RANGE:
            return arithmetic.is_whole(member) and answers[0] <= member <= answers[1]
        if collection.op is Op.DIFFERENCE:
            return bool(answers[0] and not answers[1])
        return any(answers) if collection.op is Op.UNION else all(answers)

    def _candidates(
        self, binder: Term, limits: list[Value], scope: dict[Term, Value], known: dict[Term, Value]
    ) -> Recursion[Iterable[Value]]:
        """The values of the variable that can matter. Among numbers, the body must start by confining it to a set."""
        variable = binder.args[0]
        if binder.op in (Op.LAMBDA, Op.LIMIT, Op.TENDS):
            raise GaveUp("a map or a limit cannot be evaluated")
        if len(limits) == 2:
            low, high = (arithmetic.whole(end, "the end of a range") for end in limits)
            if binder.op in (Op.SUM, Op.PRODUCT) and high - low >= RANGE_TERMS:
                raise LimitReached(f"a range is beyond the limit of {RANGE_TERMS:,} terms")
            return range(low, high + 1)
        if not limits and NUMBER not in bases(variable.sort):
            return self.everything(variable.sort)
        if not limits:
            collection = confinement(binder)
            if collection is None:
                raise GaveUp("all numbers cannot be tried one by one")
            divisors: Iterable[Value] | None = yield self._divisors_among(collection, binder, scope, known)
            if divisors is not None:
                return divisors
            limits = [(yield self._visit(collection, scope, known))]
        members: Iterable[Value] = limits[0]
        return members

    def _divisors_among(
        self, collection: Term, binder: Term, scope: dict[Term, Value], known: dict[Term, Value]
    ) -> Recursion[list[int] | None]:
        """For `{d in {a..b}: d divides n & ...}` with n other than 0, the divisors of n. Otherwise None."""
        variable, tests = binder.args[0], conjuncts(binder.args[1])[1:]
        if binder.op is not Op.SET_OF or collection.op is not Op.RANGE or not tests or tests[0].op is not Op.DIVIDES:
            return None
        divisor, multiple = tests[0].args
        if divisor is not variable or variable in free_in(multiple):
            return None
        low = yield self._visit(collection.args[0], scope, known)
        high = yield self._visit(collection.args[1], scope, known)
        n = (yield self._visit(multiple, scope, known)) if math.ceil(low) <= high else 0
        if type(n) is not int or n == 0 or math.isqrt(abs(n)) > high - low:
            return None
        return [d for d in arithmetic.divisors(n, self.budget) if low <= d <= high]

    def _accumulate(self, term: Term, candidates: Iterable[Value], scope: dict[Term, Value]) -> Recursion[Value]:
        join, values = Op.ADD if term.op is Op.SUM else Op.MUL, []
        for index in candidates:
            self.budget.check()
            values.append((yield self._visit(term.args[-1], scope | {term.args[0]: index}, {})))
            if len(values) == 256:
                values = [arithmetic.total(join, values, self.budget)]
        return arithmetic.total(join, values, self.budget)

    def _select(self, term: Term, candidates: Iterable[Value], scope: dict[Term, Value]) -> Recursion[Value]:
        """The set of the candidates at which the body holds, or whether there are enough of them."""
        (variable, body), chosen = term.args, []
        for value in candidates:
            self.budget.check()
            if term.op is Op.SET_OF:
                holds = yield self._visit(body, scope | {variable: value}, {})
            else:
                holds = self._is_witness(body, scope | {variable: value})
            if holds and term.op is Op.EXISTS and not self._may_lack_a_value(term):
                return True
            if holds:
                chosen.append(value)
        if term.op is Op.SET_OF:
            return frozenset(chosen)
        return _is_as_many(len(chosen), *term.data) if term.op is Op.COUNT else bool(chosen)

    def _is_witness(self, body: Term, scope: dict[Term, Value]) -> bool:
        pending = self._pending_members
        try:
            return bool(unwound(self._visit(body, scope, {})))
        except Undefined:
            # What was not reached may be a term on which the language is silent.
            if _definedness.reading(body).settled is not truth(True):
                raise GaveUp("it is not clear whether a candidate has a value") from None
            self._pending_members = pending
            return False

    def _bind(self, term: Term, candidates: Iterable[Value], scope: dict[Term, Value]) -> Recursion[Value]:
        variable, join = term.args[0], _JOINS[term.op]
        # Candidates in no order guard nothing, so a later one may still be without a value.
        may_stop = len(term.args) == 4 or variable.sort == PROPOSITION or not self._may_lack_a_value(term)
        values = []
        for value in candidates:
            self.budget.check()
            values.append((yield self._visit(term.args[-1], scope | {variable: value}, {})))
            if may_stop and ((join is Op.AND and not values[-1]) or (join is Op.OR and values[-1])):
                break
            if len(values) == 256:
                values = [self._apply(join, values, term)]
        total = self._apply(join, values, term)
        return _is_as_many(total, *term.data) if term.op is Op.COUNT else total

    def _may_lack_a_value(self, term: Term) -> bool:
        if term not in self._partial:
            self._partial[term] = not all(map(_definedness.is_total, subterms(term)))
        return self._partial[term]

    def _run(self, call: Term, arguments: list[Value]) -> Recursion[Value]:
        word = call.data
        key = (word, *map(_hashed, arguments))
        if key not in self._members:
            if word.domain and not all(lies_in(argument, word.domain) for argument in arguments):
                raise _undefined(f"`{word}` of a number outside {word.domain}", call)
            yield from self._remember(key, word.body, dict(zip(word.parameters, arguments, strict=True)))
        return self._members[key]

    def _remember(self, key: tuple[Any, ...], body: Term, scope: dict[Term, Value]) -> Recursion[None]:
        self._pending_members += 1
        if self._pending_members > limits.NESTING or self._member_bits > SEQUENCE_BITS:
            raise LimitReached(
                f"`{key[0]}` is beyond the limit of {limits.NESTING:,} steps and {SEQUENCE_BITS:,} bits in all"
            )
        self._members[key] = yield self._visit(body, scope, {})
        self._pending_members -= 1
        self._member_bits += arithmetic.bits(self._members[key])

    def _member(self, call: Term, index: Value) -> Recursion[Value]:
        recurrence = self.recurrences[call.data]
        n = arithmetic.whole(index, "the index of a sequence")
        if n < min(recurrence.first):
            raise _undefined(f"`{call.data}` before its first value", call)
        if (call.data, n) not in self._members:
            listed = n in recurrence.first
            scope = self.values if listed else self.values | {recurrence.parameter: n - recurrence.offset}
            yield from self._remember((call.data, n), recurrence.first.get(n, recurrence.rule), scope)
        return self._members[call.data, n]

    def _apply(self, op: Op, values: list[Value], term: Term) -> Value:
        if op in _ARITHMETIC:
            return arithmetic.apply(op, values, self.budget)
        match op:
            case Op.APPLY:
                table, argument = values
                return table[_hashed(argument)]
            case Op.PAIR:
                return tuple(values)
            case Op.FIRST:
                return values[0][0]
            case Op.SECOND:
                return values[0][1]
            case Op.LISTED:
                return _collected(values)
            case Op.RANGE:
                low, high = math.ceil(values[0]), math.floor(values[1])
                _reserve(high - low + 1)
                return frozenset(range(low, high + 1))
            case Op.LEAST | Op.GREATEST:
                if not values[0]:
                    raise Undefined(f"the {op.value} member of the empty set")
                return min(values[0]) if op is Op.LEAST else max(values[0])
            case Op.FINITE:
                return True
            case Op.NUMBERS:
                raise GaveUp("an infinite set cannot be evaluated")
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
                return reduce(frozenset.intersection, values or [frozenset(self.everything(term.sort.parts[0]))])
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
                return _collected(values[:1]) <= values[1]
        return arithmetic.apply(op, values, self.budget)


def lies_in(number: Value, domain: str) -> bool:
    """Whether the number is in N, Z, Q or R."""
    if domain == "R":
        return True
    if domain == "Q":
        if not arithmetic.is_rational(number):
            raise GaveUp("whether a root or the like is rational takes a proof")
        return True
    return arithmetic.is_whole(number) and (domain == "Z" or number >= 0)


def _is_tested(collection: Term) -> bool:
    """Whether it can be asked for a member without being listed, which it may be too large for."""
    return collection.op in _TESTED and NUMBER in bases(collection.sort)


def _is_as_many(count: int, how: str, wanted: int) -> bool:
    return {"exactly": count == wanted, "at least": count >= wanted, "at most": count <= wanted}[how]


def _undefined(what: str, term: Term) -> Undefined:
    undefined = Undefined(what)
    undefined.term = term
    return undefined


def _collected(members: Iterable[Value]) -> frozenset[Value]:
    return frozenset(map(_hashed, members))


def _hashed(value: Value) -> Value:
    """Sets and tables find a value by its hash. Two sums of roots may be equal although they look different."""
    if not isinstance(value, int | Fraction | tuple | frozenset):
        raise GaveUp("an irrational number cannot be looked up in a set or a table")
    return tuple(map(_hashed, value)) if isinstance(value, tuple) else value


def _pairs(left: Collection[Value], right: Collection[Value]) -> frozenset[Value]:
    _reserve(len(left) * len(right))
    return frozenset(product(left, right))


def _subsets(members: Collection[Value]) -> frozenset[Value]:
    _reserve(2 ** len(members))
    return frozenset(frozenset(some) for size in range(len(members) + 1) for some in combinations(members, size))


def _reserve(size: int) -> None:
    if size > limits.SET_MEMBERS:
        raise LimitReached(f"a set would be beyond the limit of {limits.SET_MEMBERS:,} members")
