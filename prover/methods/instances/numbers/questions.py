"""A general fact as a question, `exists x: ...`, whose answers are the values that break the fact.

A question has `&`, `|`, and quantifiers over numbers, round atoms and their denials. Each bound name shows its domain
and its depth, so no name of a statement is among them.
"""

from typing import cast

from prover.algebra.multivariate import polynomial_of
from prover.base.budget import current_budget
from prover.methods.instances.citations import guards
from prover.methods.instances.matching import at
from prover.methods.instances.shapes import closed, replaced
from prover.methods.instances.theorems import definition
from prover.methods.instances.unknowns import Domains, is_arithmetic
from prover.terms.nodes import DOMAINS, Op, Term, implies, joined, make, negated, numeral, truth, var
from prover.terms.sorts import NUMBER, is_numbers
from prover.terms.statement import Domain
from prover.terms.walk import Recursion, conjuncts, free_in, unwound

JUNCTIONS = (Op.AND, Op.OR)
_BOUND = "?"
_DUAL = {Op.AND: Op.OR, Op.OR: Op.AND, Op.FORALL: Op.EXISTS, Op.EXISTS: Op.FORALL}
_LINEAR = {Op.VAR, Op.NUMERAL, Op.ADD, Op.NEG, Op.FLOOR, Op.CEIL, Op.ABS, Op.EQ, Op.LT, Op.LE, Op.GT, Op.GE, Op.IN}


def question_of(fact: Term, domains: Domains) -> Term:
    """The fact is a `forall` that holds or an `exists` that fails. The domains learn of the bound names."""
    done: dict[tuple[Term, bool, int], Term] = {}

    def visit(formula: Term, holds: bool, depth: int) -> Recursion[Term]:
        key = formula, holds, depth
        if key in done:
            return done[key]
        current_budget().check()
        op = formula.op if holds else _DUAL.get(formula.op, formula.op)
        if op is Op.NOT:
            done[key] = yield visit(formula.args[0], not holds, depth)
        elif op in JUNCTIONS:
            parts = []
            for part in formula.args:
                parts.append((yield visit(part, holds, depth)))
            done[key] = _junction(op, parts)
        elif is_over_numbers(formula) and formula.args[0].sort == NUMBER:
            domain = _domain(formula)
            name = var(f"{_BOUND}{domain}{depth}")
            domains.known[name] = "Z" if domain == "N" else domain  # its sign stays in the question
            body = yield visit(at(formula, name), holds, depth + 1)
            done[key] = _narrowed(op, name, body) if depth else make(op, name, body)
        elif simpler := _simpler(formula, domains):
            done[key] = yield visit(simpler, holds, depth)
        else:
            done[key] = formula if holds else truth(not formula.data) if formula.op is Op.TRUTH else negated(formula)
        return done[key]

    return unwound(visit(fact, fact.op is Op.EXISTS, 0))


def _junction(op: Op, parts: list[Term]) -> Term:
    flat = dict.fromkeys(each for part in parts for each in (part.args if part.op is op else (part,)))
    decisive = truth(op is Op.OR)
    return decisive if decisive in flat else joined(op, [part for part in flat if part.op is not Op.TRUTH])


def _narrowed(quantifier: Op, name: Term, body: Term) -> Term:
    """The quantifier, with what does not depend on its name taken out."""
    if body.op not in JUNCTIONS:
        return make(quantifier, name, body) if name in free_in(body) else body
    outside = [part for part in body.args if name not in free_in(part)]
    inside = [part for part in body.args if name in free_in(part)]
    return _junction(body.op, [*outside, make(quantifier, name, joined(body.op, inside))]) if inside else body


def _domain(quantified: Term) -> Domain:
    """The narrowest one to which the guards confine the variable, alone or as a component."""
    variable, innermost = quantified.args[0], quantified
    while innermost.args[1].op is quantified.op and innermost.args[1].args[0] is not variable:
        innermost = innermost.args[1]
    found, pending = ["R"], guards(innermost)
    while pending:
        guard = pending.pop()
        if guard.op is Op.IN and (guard.args[0] is variable or guard.args[0].op is Op.PAIR):
            found += [guard.args[1].data] if guard.args[1].op is Op.NUMBERS else []
            pending += conjuncts(use.formula.args[1]) if (use := definition(guard)) else []
    return cast(Domain, min(found, key=DOMAINS.index))


def _simpler(formula: Term, domains: Domains) -> Term | None:
    match formula.op, formula.args:
        case Op.IMPLIES, (premise, conclusion):
            return make(Op.OR, negated(premise), conclusion)
        case Op.ITE, (test, then, otherwise):
            return make(Op.AND, implies(test, then), make(Op.OR, test, otherwise))
        case Op.IFF, (left, right):
            return make(Op.ITE, left, right, negated(right))
        case Op.XOR, (first, *others):
            return make(Op.IFF, negated(first), joined(Op.XOR, others))
        case Op.FORALL | Op.EXISTS, _:
            return by_components(formula) if is_over_numbers(formula) else None
    if choice := next((term for term in closed(formula) if term.op is Op.CASES), None):
        return make(Op.ITE, choice.args[0], *(replaced(formula, {choice: branch}) for branch in choice.args[1:]))
    if formula.op is Op.IN and formula.args[1].op is Op.NUMBERS:
        number, domain = formula.args[0], formula.args[1].data
        if DOMAINS.index(domains.of(number)) <= DOMAINS.index(domain):
            return truth(True)
        return make(Op.GE, number, numeral(0)) if domains.is_whole(number) else None
    use = definition(formula)
    return use.formula.args[1] if use else None


def is_over_numbers(formula: Term) -> bool:
    """Whether it is a quantifier over numbers, or over pairs or longer tuples of them."""
    return formula.op in (Op.FORALL, Op.EXISTS) and is_numbers(formula.args[0].sort)


def by_components(quantified: Term) -> Term:
    """A quantifier over pairs as two quantifiers."""
    pair = quantified.args[0]
    first, second = (var(f"{pair.data}.{place}", sort) for place, sort in enumerate(pair.sort.parts))
    return make(quantified.op, first, make(quantified.op, second, at(quantified, make(Op.PAIR, first, second))))


def atoms_of(question: Term) -> list[Term]:
    found, pending = dict[Term, None](), [question]
    while pending:
        if (formula := pending.pop()) not in found:
            found[formula] = None
            if _is_frame(formula):
                pending += formula.args[1:] if is_over_numbers(formula) else reversed(formula.args)
    return [formula for formula in found if not _is_frame(formula)]


def _is_frame(formula: Term) -> bool:
    return formula.op in (*JUNCTIONS, Op.NOT, Op.TRUTH) or is_over_numbers(formula)


def bound_in(term: Term) -> set[Term]:
    """The names in a part of a question that the question binds."""
    return {name for name in free_in(term) if name.data.startswith(_BOUND)}


def is_relation(atom: Term) -> bool:
    """Whether the values of its numbers settle the atom."""
    if atom.op is Op.IN:
        return atom.args[1].op is Op.NUMBERS
    return is_arithmetic(atom) or atom.op in (Op.WORD, Op.HAS_VALUE)


def is_linear(term: Term) -> bool:
    """Of the outermost operator of a number, or of a relation between numbers."""
    match term.op, term.args:
        case Op.MUL, factors:
            return sum(not _constant(factor) for factor in factors) <= 1
        case (Op.DIV | Op.MOD | Op.CONGRUENT, (*_, divisor)) | (Op.DIVIDES, (divisor, _)):
            return _constant(divisor)
        case Op.POW, _:
            return _constant(term)
        case Op.IN, (_, numbers):
            return numbers.data in ("N", "Z")
    return term.op in _LINEAR


def _constant(term: Term) -> bool:
    return not free_in(term) and polynomial_of(term) is not None
