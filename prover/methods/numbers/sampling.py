"""Quick exact values of one term at many points, for searching. The kernel's evaluator has the last word.

A term becomes nested closures. A sum remembers its last value, so a scan along its upper end adds one term a step,
and a sequence keeps its members for as long as the names in its definition keep their values.
"""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import BudgetSpent, GaveUp, LimitReached, OutOfWork
from prover.kernel import arithmetic
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import RANGE_TERMS, SEQUENCE_BITS, Value, World
from prover.terms.nodes import CONNECTIVES, QUANTIFIERS, Op, Term, truth
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.statement import Recurrence, Statement
from prover.terms.walk import fold, free_variables, subterms

Point = dict[Term, Value]
Function = Callable[[Point], Value]

_DEPTH = 40  # closures recurse, so deeper terms go to the kernel's evaluator
_SIZE = 3000  # so do those that sharing makes large when written out
_NESTED_CALLS = 3
_BITS_A_STEP = 10_000  # adding to a number of so many bits takes as long as a step
_WORK_A_POINT = 10  # besides its steps
_TOO_MANY_STEPS = "the values take too many steps to compute"
_LEFT_TO_THE_KERNEL = QUANTIFIERS | {Op.DISTINCT, Op.BIG_AND, Op.BIG_OR, Op.BIG_XOR, Op.WORD, Op.CASES, Op.PROVIDED}
_LEFT_TO_THE_KERNEL |= {Op.LIMIT, Op.CONVERGES}
_BINARY = {
    Op.EQ: operator.eq,
    Op.IFF: operator.eq,
    Op.LT: operator.lt,
    Op.LE: operator.le,
    Op.GT: operator.gt,
    Op.GE: operator.ge,
}


class _Missing(Exception):
    """A member of a sequence is needed first. It is computed from a list of tasks, which keeps the stack shallow."""


class Sampler:
    """Evaluates terms of the number language. Each point may take so many `steps`: terms of sums, for the most part."""

    def __init__(self, recurrences: Mapping[str, Recurrence], budget: Budget, steps: float = 100_000) -> None:
        self.recurrences, self.budget, self.steps = recurrences, budget, steps
        self._effort = budget  # the share of the point in hand
        self.spent = 0.0  # steps, over all points so far
        self._functions: dict[Term, Function] = {}
        self._roots: dict[Term, Function] = {}
        definitions = [term for r in recurrences.values() for term in (r.rule, *r.first.values())]
        self._parameters = Statement(truth(True), recurrences=recurrences).variables
        self._plain_definitions = all(map(_is_plain, definitions))
        self._outer: Point = {}
        self._members: dict[tuple[str, int], Value] = {}
        self._member_bits = self._nested_calls = 0
        self._epoch = 0

    def value(self, term: Term, point: Point) -> Value:
        """Raises `Undefined` and `GaveUp` as the kernel's evaluator does."""
        if term not in self._roots:
            plain = self._plain_definitions and _is_plain(term)
            self._roots[term] = self._compiled(term) if plain else lambda at: self._world(at).value(term)
        if self._parameters and any(point[name] != self._outer.get(name) for name in self._parameters):
            self._outer, self._members, self._member_bits = {name: point[name] for name in self._parameters}, {}, 0
            self._epoch += 1
        self.budget.check(_WORK_A_POINT)
        self._effort, before = self.budget.share(work=self.steps), self.budget.spent
        tasks: list[tuple[str, int]] = []
        try:
            while True:
                self._effort.check()
                self._nested_calls = 0
                try:
                    if not tasks:
                        return self._roots[term](point)
                    self._member(*tasks[-1])
                    tasks.pop()
                except _Missing as missing:
                    if len(tasks) > limits.NESTING:
                        raise LimitReached(f"a sequence is beyond the limit of {limits.NESTING:,} steps") from None
                    tasks.append(missing.args)
        except OutOfWork:
            self.budget.check(0)
            raise LimitReached(_TOO_MANY_STEPS) from None
        finally:
            self.spent += self.budget.spent - before

    def value_or_none(self, term: Term, point: Point) -> Value:
        """None where the term is undefined, or beyond a limit other than the budget."""
        try:
            return self.value(term, point)
        except BudgetSpent:
            raise
        except (Undefined, GaveUp):
            return None

    def _world(self, point: Point) -> World:
        return World(point, self._effort, self.recurrences)

    def _compiled(self, root: Term) -> Function:
        if root not in self._functions:
            for term in subterms(root):
                if term not in self._functions:
                    self._functions[term] = self._closure(term, [self._functions[arg] for arg in term.args])
        return self._functions[root]

    def _closure(self, term: Term, parts: list[Function]) -> Function:
        op, apply = term.op, arithmetic.apply
        match op, parts:
            case Op.VAR, _:
                return operator.itemgetter(term)
            case Op.NUMERAL | Op.TRUTH, _:
                return lambda _: term.data
            case Op.SUM | Op.PRODUCT, [_, low, high, body]:
                return self._running(term, low, high, body)
            case Op.CALL, [index]:
                return lambda at: self._member(term.data, arithmetic.whole(index(at), "the index of a sequence"))
            case Op.HARMONIC, [index]:
                return self._harmonic(index)
            case Op.NEG, [a]:
                return lambda at: -a(at)
            case Op.ADD | Op.MUL, [a, *others]:
                join = arithmetic.add if op is Op.ADD else arithmetic.multiply

                def joined(at: Point) -> Value:
                    value = a(at)
                    for other in others:
                        value = join(value, other(at))
                    return value

                return joined
            case _, [a, b] if op in _BINARY:
                compare = _BINARY[op]
                return lambda at: compare(a(at), b(at))
            case Op.POW, [a, b]:

                def power(at: Point) -> Value:
                    base, exponent = a(at), b(at)
                    if type(base) is int and type(exponent) is int and 0 <= exponent * base.bit_length() < 10_000:
                        return base**exponent if base else apply(op, [base, exponent], self._effort)
                    return self._charged(apply(op, [base, exponent], self._effort))

                return power
            case Op.MOD | Op.DIVIDES | Op.CONGRUENT, _ if any(part.op is Op.POW for part in subterms(term)):
                return self._modular(term, parts)
            case Op.FLOOR, [whole] if term.args[0].op is Op.DIV:
                a, b = (self._functions[arg] for arg in term.args[0].args)

                def quotient(at: Point) -> Value:
                    above, below = a(at), b(at)
                    if type(above) is int and type(below) is int and below:
                        return arithmetic.divide(above, below)[0]
                    return apply(op, [whole(at)], self._effort)

                return quotient
            case _ if op in CONNECTIVES:
                return _connective(op, parts)
        return lambda at: self._charged(apply(op, [part(at) for part in parts], self._effort))

    def _charged(self, value: Value) -> Value:
        """A long number costs as much as many short ones."""
        self._effort.charge((arithmetic.bits(value) >> 11) ** 2 >> 2)
        return value

    def _harmonic(self, index: Function) -> Function:
        last: list[Any] = [0, 0]

        def harmonic(at: Point) -> Value:
            n = index(at)
            if type(n) is int and n >= 0 and abs(n - last[0]) <= max(8, n // 4) and n <= arithmetic.DIVISION_BITS:
                between = range(min(n, last[0]) + 1, max(n, last[0]) + 1)
                change = arithmetic.total(Op.ADD, (Fraction(1, i) for i in between), self._effort)
                last[:] = n, arithmetic.add(last[1], change if n > last[0] else -change)
            else:
                last[:] = n, arithmetic.apply(Op.HARMONIC, [n], self._effort)
            return last[1]

        return harmonic

    def _modular(self, term: Term, parts: list[Function]) -> Function:
        """Powers under a modulus, which the kernel reduces as it goes, once they are too long to write out."""
        exponents = [self._functions[part.args[1]] for part in subterms(term) if part.op is Op.POW]
        simple = not any(part.op in (Op.SUM, Op.PRODUCT, Op.CALL) for part in subterms(term))

        def modular(at: Point) -> Value:
            if simple and any(exponent(at) > 1500 for exponent in exponents):
                return self._world(at).value(term)
            return arithmetic.apply(term.op, [part(at) for part in parts], self._effort)

        return modular

    def _running(self, term: Term, low: Function, high: Function, body: Function) -> Function:
        index, join = term.args[0], arithmetic.add if term.op is Op.SUM else arithmetic.multiply
        others = [name for name in free_variables(term.args[-1]) if name is not index]
        last: list[Any] = [None, 0, 0]  # what else the value depends on, the upper end, and the value

        def running(at: Point) -> Value:
            first, final = (arithmetic.whole(end(at), "the end of a range") for end in (low, high))
            key = [first, self._epoch, *[at[name] for name in others]]
            done, value = last[1:] if last[0] == key and last[1] <= final else (first - 1, int(term.op is Op.PRODUCT))
            if final - first >= RANGE_TERMS:
                raise LimitReached(f"a range is beyond the limit of {RANGE_TERMS:,} terms")
            if final - done > self.steps:
                raise LimitReached(_TOO_MANY_STEPS)
            inner = dict(at)
            for position in range(done + 1, final + 1):
                self._effort.check()
                inner[index] = position
                value = join(value, body(inner))
            self._effort.charge(max(0, final - done) * (arithmetic.bits(value) // _BITS_A_STEP))
            last[:] = key, max(done, final), value
            return value

        return running

    def _member(self, name: str, n: int) -> Value:
        if (name, n) not in self._members:
            recurrence = self.recurrences[name]
            if n < min(recurrence.first):
                raise Undefined(f"`{name}` before its first value")
            if self._nested_calls >= _NESTED_CALLS:
                raise _Missing(name, n)
            if self._member_bits > SEQUENCE_BITS:
                raise LimitReached(f"`{name}` is beyond the limit of {SEQUENCE_BITS:,} bits in all")
            self._effort.check()
            self._nested_calls += 1
            scope = self._outer | ({} if n in recurrence.first else {recurrence.parameter: n - recurrence.offset})
            value = self._compiled(recurrence.first.get(n, recurrence.rule))(scope)
            self._nested_calls -= 1
            self._members[name, n] = self._charged(value)
            self._member_bits += arithmetic.bits(value)
        return self._members[name, n]


def _connective(op: Op, parts: list[Function]) -> Function:
    if op is Op.NOT:
        return lambda at: not parts[0](at)
    if op is Op.IMPLIES:
        return lambda at: not parts[0](at) or parts[1](at)
    if op is Op.ITE:
        return lambda at: parts[1](at) if parts[0](at) else parts[2](at)
    if op is Op.XOR:
        return lambda at: sum(part(at) for part in parts) % 2 == 1
    join = all if op is Op.AND else any
    return lambda at: join(part(at) for part in parts)


def _is_plain(root: Term) -> bool:
    def measure(term: Term, parts: list[tuple[int, int]]) -> tuple[int, int]:
        is_compiled = term.sort in (NUMBER, PROPOSITION) and term.op not in _LEFT_TO_THE_KERNEL
        size = 1 + sum(size for _, size in parts) if is_compiled else _SIZE
        return 1 + max((depth for depth, _ in parts), default=0), min(size, _SIZE)

    depth, size = fold(root, measure)
    return depth <= _DEPTH and size < _SIZE
