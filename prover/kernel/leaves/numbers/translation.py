"""From a statement to the formula that must be proved: it is defined wherever it is evaluated, and it is true."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, count
from typing import Any, NamedTuple

from prover.base.budget import current_budget
from prover.base.errors import GaveUp
from prover.kernel.leaves.numbers import functions
from prover.kernel.leaves.numbers.formulas import (
    FALSE,
    TRUE,
    Formula,
    at_least,
    between,
    both,
    either,
    equal,
    for_all,
    literal,
    negation,
    replaced,
    whole,
)
from prover.kernel.leaves.numbers.functions import (
    Label,
    Signature,
    fib,
    floor,
    fresh,
    inverse,
    member,
    power,
    remainder,
    variable,
)
from prover.kernel.leaves.numbers.polynomials import ANY_SIGN, NONNEGATIVE, ONE, Atom, Poly, atom, multiplied, total
from prover.terms.nodes import BINDERS, Op, Term, make
from prover.terms.sorts import NUMBER
from prover.terms.statement import Recurrence, Statement, is_of_a_family
from prover.terms.walk import Recursion, subterms, unwound

Meaning = tuple[Any, Formula]  # a Poly or a Formula, and when it is defined


class Sequence(NamedTuple):
    """`first[i]` where that is listed, and else `rule` at the index `start + step`. Below `first` it is 0."""

    signature: Signature
    first: Mapping[int, Poly]
    start: int
    step: Poly  # a natural variable
    rule: Poly
    first_defined: Formula
    rule_defined: Formula

    def rule_applies(self, index: Poly) -> Formula:
        unlisted = [literal("!=", index - listed) for listed in self.first if listed > self.start]
        return both(at_least(index, self.start), *unlisted)


class Translation:
    """The meaning of one statement's terms. With `whole_powers`, the exponent of a real power too must be whole."""

    def __init__(self, statement: Statement, whole_powers: bool = False) -> None:
        self.laws, self._whole_powers = dict(statement.laws), whole_powers
        self.names = {
            name: variable(name.data, {"N": "N", "Z": "Z"}.get(statement.domains[name.data], "R"))
            for name in statement.variables
            if name.sort == NUMBER
        }
        used = {name for recurrence in statement.recurrences.values() for name in recurrence.parameters}
        self.parameters = [self.names[name] for name in self.names if name in used]
        self.words = [Label(place, word) for place, word in enumerate(statement.own_words)]
        self._branches: Iterator[bool] | None = None  # while a word is unfolded
        self.sequences: dict[str, Sequence] = {}
        self._defining: tuple[Signature, int, Poly] | None = None  # the sequence, its least index, and the current one
        pending = dict(statement.recurrences)
        while pending:
            ready = [name for name, recurrence in pending.items() if not _calls(recurrence) & (pending.keys() - {name})]
            if not ready:
                raise GaveUp("sequences that are defined by each other are beyond the kernel")
            self._define(pending.pop(ready[0]))

    def meaning(self, term: Term, scope: Mapping[Term, Poly] | None = None) -> Meaning:
        return unwound(self._visit(term, {**self.names, **(scope or {})}, {}))

    def obligation(self, goal: Term) -> Formula:
        holds, defined = self.meaning(goal)
        return both(holds, defined)

    def unfolding(self, call: Atom, branches: Iterable[bool]) -> Meaning:
        """The body of a word, and when it has this value. Each `ite` in turn takes the given branch, or its last."""
        word, self._branches = call.data.word, iter(branches)
        try:
            return self.meaning(word.body, dict(zip(word.parameters, call.args, strict=True)))
        finally:
            self._branches = None

    def _define(self, recurrence: Recurrence) -> None:
        least = min(recurrence.first)
        start = next(index for index in count(least) if index not in recurrence.first)
        step = variable(f"#{recurrence.name}", "N")
        # What is evident of the first values, and is handed on by the rule, holds of all values by induction.
        signature = Signature(recurrence.name, True, NONNEGATIVE)
        while True:
            first = {}
            for index, term in recurrence.first.items():
                self._defining = signature, least, Poly.of(index)
                first[index] = self.meaning(term)
            self._defining = signature, least, step + start
            rule, rule_defined = self.meaning(recurrence.rule, {recurrence.parameter: step + start - recurrence.offset})
            values = [rule, *(value for value, _ in first.values())]
            is_whole = signature.whole and all(value.whole for value in values)
            sign = signature.sign if all(value.sign for value in values) else ANY_SIGN
            if signature == (recurrence.name, is_whole, sign):
                break
            signature = Signature(recurrence.name, is_whole, sign)
        self._defining = None
        listed = {index: value for index, (value, _) in first.items()}
        first_defined = both(*(defined for _, defined in first.values()))
        self.sequences[recurrence.name] = Sequence(signature, listed, start, step, rule, first_defined, rule_defined)

    def _visit(self, term: Term, scope: dict[Term, Poly], known: dict[Term, Meaning]) -> Recursion[Meaning]:
        if term in known:
            return known[term]
        current_budget().check()
        if term.op in BINDERS and term.sort != NUMBER:
            raise GaveUp("a quantifier is beyond the rules for numbers")
        if term.op is Op.CASES and self._branches is not None:
            test, test_defined = yield self._visit(term.args[0], scope, known)
            holds = next(self._branches, False)
            value, defined = yield self._visit(term.args[1 if holds else 2], scope, known)
            return value, both(test_defined, test if holds else negation(test), defined)
        if is_of_a_family(term):
            index, defined = yield self._visit(term.args[1], scope, known)
            return atom(Op.APPLY, index, data=term.args[0].data), defined
        parts = []
        for arg in term.args[1:-1] if term.op in BINDERS else term.args:
            parts.append((yield self._visit(arg, scope, known)))
        values = [value for value, _ in parts]
        if term.op is Op.VAR:
            # A proposition is as free as the sign of a number of its own.
            known[term] = scope[term] if term.sort == NUMBER else at_least(variable(f"?{term.data}", "R")), TRUE
        elif term.op in (Op.AND, Op.OR, Op.IMPLIES, Op.ITE):
            known[term] = _guarded(term.op, parts)
        else:
            if term.op in BINDERS:
                index = fresh("N" if values[0].sign else "Z", {name for x in scope.values() for name in x.free})
                body, defined = yield self._visit(term.args[-1], scope | {term.args[0]: index}, {})
                value = functions.FUNCTIONS[term.op](index, *values, body)
                defined = both(whole(*values), for_all([index], between(values[0], index, values[1]), defined))
            elif term.op is Op.CALL:
                value, defined = self._member(term.data, values[0])
            elif term.op is Op.WORD and (labels := [label for label in self.words if label.word == term.data]):
                value, defined = atom(Op.WORD, *values, data=labels[0]), has_value(labels[0], *values)
            elif term.op is Op.PROVIDED and term.sort == NUMBER:
                value, defined = values
            elif term.op is Op.DIV:
                factors = [(known[factor][0], times) for factor, times in _factors(term.args[1])]
                value = values[0] * multiplied(inverse(factor) ** times for factor, times in factors)
                defined = both(*(literal("!=", factor) for factor, _ in factors))
            else:
                is_whole_power = term.op is Op.REAL_POWER and self._whole_powers
                value, defined = _applied(make(Op.POW, *term.args) if is_whole_power else term, values)
            known[term] = value, both(*(condition for _, condition in parts), defined)
        return known[term]

    def _member(self, name: str, index: Poly) -> Meaning:
        if self._defining and self._defining[0].name == name:
            signature, least, current = self._defining
            earlier = between(Poly.of(least), index, current - 1)
            return member(signature, index, *self.parameters), both(whole(index), earlier)
        sequence = self.sequences[name]
        step = fresh("N", index.free | sequence.rule.free | sequence.step.free, stem=f"#{name}")
        reached = both(sequence.rule_applies(step + sequence.start), at_least(index, step + sequence.start))
        rule_defined = replaced(sequence.rule_defined, {sequence.step.as_atom(): step})
        defined = [whole(index), at_least(index, min(sequence.first)), sequence.first_defined]
        return member(sequence.signature, index, *self.parameters), both(
            *defined, for_all([step], reached, rule_defined)
        )


def has_value(label: Label, *args: Poly) -> Formula:
    return literal(">", atom(Op.HAS_VALUE, *args, data=label))


def _calls(recurrence: Recurrence) -> set[str]:
    return {term.data for term in subterms(recurrence.rule, *recurrence.first.values()) if term.op is Op.CALL}


def _factors(divisor: Term) -> list[tuple[Term, int]]:
    """The factors of a divisor as it was written, with their powers. Multiplied out, they would be hard to find."""
    factors = []
    for factor in divisor.args if divisor.op is Op.MUL else (divisor,):
        base, exponent = factor.args if factor.op is Op.POW else (factor, factor)
        is_power = (
            factor.op is Op.POW and exponent.op is Op.NUMERAL and type(exponent.data) is int and exponent.data > 0
        )
        factors.append((base, exponent.data) if is_power else (factor, 1))
    return factors


def _guarded(op: Op, parts: list[Meaning]) -> Meaning:
    """`&`, `|` and `->` guard what stands to their right, and `ite` its branches."""
    values = [value for value, _ in parts]
    if op is Op.ITE:
        (test, test_defined), (yes, yes_defined), (no, no_defined) = parts
        defined = both(test_defined, either(negation(test), yes_defined), either(test, no_defined))
        return both(either(negation(test), yes), either(test, no)), defined
    if op is Op.IMPLIES:
        values[0] = negation(values[0])
    stops = [negation(value) for value in values] if op is Op.AND else values
    defined = both(*(either(*stops[:i], needed) for i, (_, needed) in enumerate(parts) if needed != TRUE))
    return both(*values) if op is Op.AND else either(*values), defined


def _applied(term: Term, values: list[Any]) -> Meaning:
    match term.op, values:
        case Op.NUMERAL, []:
            return Poly.of(term.data), TRUE
        case Op.TRUTH, []:
            return TRUE if term.data else FALSE, TRUE
        case Op.NOT, [p]:
            return negation(p), TRUE
        case Op.IFF | Op.XOR, [p, *others]:
            for q in others:
                same = both(either(negation(p), q), either(negation(q), p))
                p = same if term.op is Op.IFF else negation(same)
            return p, TRUE
        case Op.NUMBERS, []:
            return term.data, TRUE
        case Op.IN, [x, "N" | "Z" as domain]:
            return both(whole(x), at_least(x) if domain == "N" else TRUE), TRUE
        case Op.EQ, [x, y]:
            return equal(x, y), TRUE
        case Op.DISTINCT, _:
            return both(*(literal("!=", x - y) for x, y in combinations(values, 2))), TRUE
        case (Op.GE | Op.GT, [x, y]) | (Op.LE | Op.LT, [y, x]):
            return literal(">=" if term.op in (Op.GE, Op.LE) else ">", x - y), TRUE
        case Op.DIVIDES, [d, x]:
            return literal("=", remainder(x, d)), whole(d, x)
        case Op.CONGRUENT, [x, y, m]:
            return literal("=", remainder(x - y, m)), both(whole(x, y, m), literal(">", m))
        case Op.MOD, [x, m]:
            return remainder(x, m), both(whole(x, m), literal(">", m))
        case Op.ADD, _:
            return total(values), TRUE
        case Op.MUL, _:
            return multiplied(values), TRUE
        case Op.NEG, [x]:
            return -x, TRUE
        case Op.POW, [x, exponent] if not exponent.atoms and exponent.whole and exponent.constant >= 0:
            return power(x, exponent), TRUE
        case Op.POW, [x, exponent]:
            return power(x, exponent), both(whole(exponent), either(literal("!=", x), at_least(exponent)))
        case Op.BINOMIAL, [top, bottom]:
            return functions.binomial(top, bottom), whole(bottom)
        case Op.FACTORIAL | Op.FIB, [n]:
            return functions.FUNCTIONS[term.op](n), both(whole(n), at_least(n))
        case Op.LUCAS, [n]:
            return fib(n + 1) * 2 - fib(n), both(whole(n), at_least(n))
        case Op.HARMONIC, [n]:
            index = fresh("N", ())
            return functions.summation(index, ONE, n, inverse(index)), both(whole(n), at_least(n))
        case Op.FLOOR | Op.ABS, [x]:
            return functions.FUNCTIONS[term.op](x), TRUE
        case Op.CEIL, [x]:
            return -floor(-x), TRUE
        case Op.SQRT, [x]:
            return functions.root(x), at_least(x)
        case Op.REAL_POWER, [x, exponent]:
            return functions.real_power(x, exponent), _has_a_power(x, exponent)
        case Op.ROOT, [x, index]:
            is_odd_root = both(literal("!=", x), whole((index + 1) * inverse(Poly.of(2))))
            defined = both(literal("!=", index), either(_has_a_power(x, inverse(index)), is_odd_root))
            return functions.FUNCTIONS[Op.ROOT](x, index), defined
        case Op.EXP | Op.SIN | Op.COS | Op.PI, _:
            return functions.FUNCTIONS[term.op](*values), TRUE
        case Op.LN, [x]:
            return functions.FUNCTIONS[Op.LN](x), literal(">", x)
        case Op.LOG, [x, base]:
            above, below = map(functions.FUNCTIONS[Op.LN], values)
            return above * inverse(below), both(literal(">", x), literal(">", base), literal("!=", base - 1))
        case Op.TAN, [angle]:
            above, below = functions.FUNCTIONS[Op.SIN](angle), functions.FUNCTIONS[Op.COS](angle)
            return above * inverse(below), literal("!=", below)
    raise GaveUp(f"`{term.op.value}` is beyond the rules for numbers")


def _has_a_power(x: Poly, exponent: Poly) -> Formula:
    at_zero = both(literal("=", x), at_least(exponent))
    return either(literal(">", x), at_zero, both(literal("!=", x), whole(exponent)))
