"""Counterexamples at which only a proof can tell: where the sides of a relation are equal, or a function has a pole.

The values that are tried are simple fractions, parts of a turn, and the solutions of equations that can be undone.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from prover.base.budget import SECOND, Budget, deadline
from prover.base.errors import GaveUp, NotApplicable
from prover.kernel.arithmetic import Undefined
from prover.kernel.core import failure_at
from prover.kernel.evaluate import World
from prover.kernel.format2 import evidence_of
from prover.kernel.leaves.numbers.polynomials import Atom
from prover.kernel.leaves.numbers.translation import Translation
from prover.kernel.proof import Example
from prover.methods.finding import Finding
from prover.methods.models.worlds import by_rank
from prover.methods.numbers import induction
from prover.methods.numbers.derivation.constants import nearly
from prover.methods.numbers.derivation.values import TooLarge, Values
from prover.methods.writing import Writer
from prover.render.values import undefined_note
from prover.terms.nodes import REAL_FUNCTIONS, Op, Term, joined, make, numeral
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import free_in

_MOST_POINTS, _MOST_ARGUMENTS = 1500, 3
_WORK_AN_ARGUMENT = SECOND
_HALF = Fraction(1, 2)
_SIMPLE: list[int | Fraction] = [0, 1, 2, -1, 3, _HALF, 4, -2, *range(5, 11), -3, Fraction(1, 3), 3 * _HALF, -_HALF]
_PARTS = sorted({Fraction(k, 12) for k in range(-12, 25) if k}, key=lambda part: (part.denominator, abs(part), -part))


def attempt(statement: Statement, budget: Budget) -> Finding:
    names = statement.variables
    is_beyond_rationals = any(term.op in REAL_FUNCTIONS or term.op is Op.SQRT for term in statement.terms)
    if statement.recurrences or any(name.sort != NUMBER for name in names):
        raise NotApplicable
    if not is_beyond_rationals and not any(_solutions(statement, name) for name in names):
        raise NotApplicable
    with deadline(budget):
        for example, has_a_value in islice(_likely(statement, budget), _MOST_ARGUMENTS):
            with suppress(GaveUp):
                finding = refutation_at(statement, example, budget.share(work=_WORK_AN_ARGUMENT))
                return finding._replace(notes=() if has_a_value else (undefined_note(None),))
            budget.check(0)
    raise NotApplicable


def refutation_at(statement: Statement, example: Example, budget: Budget) -> Finding:
    failure = Statement(failure_at(statement, example))
    if failure.subject != "numbers":
        raise NotApplicable
    evidence = induction.attempt(failure, budget).evidence
    writer = Writer(statement, budget)
    writer.logic(failure.claim, writer.proved(failure, evidence or {}))
    method = "a counterexample and a proof" if example.values else "a proof of the opposite"
    return Finding("refuted", method, evidence_of(writer.proof(example)))


def _likely(statement: Statement, budget: Budget) -> Iterator[tuple[Example, bool]]:
    """Points at which the statement fails to some fifteen digits, each with whether it has a value there."""
    translation, names = Translation(statement), statement.variables
    holds, has_a_value = translation.meaning(statement.goal)
    values, options = Values(translation), [list(_candidates(statement, name, budget).items()) for name in names]
    for chosen in islice(by_rank(options), _MOST_POINTS):
        point: dict[Atom, Fraction] = {
            translation.names[name].as_atom(): x for name, (_, x) in zip(names, chosen, strict=True)
        }
        with suppress(TooLarge):
            if not (is_defined := values.holds(has_a_value, point)) or not values.holds(holds, point):
                yield Example(tuple((name, term) for name, (term, _) in zip(names, chosen, strict=True))), is_defined


def _candidates(statement: Statement, name: Term, budget: Budget) -> dict[Term, Fraction]:
    """Each with its value, nearly."""
    domain, found = statement.domains[name.data], {}
    terms = [numeral(x) for x in _SIMPLE if domain in "QR" or (x.denominator == 1 and (x >= 0 or domain == "Z"))]
    if domain == "R":
        is_an_angle = any(term.op in (Op.SIN, Op.COS, Op.TAN) and name in free_in(term) for term in statement.terms)
        terms = [*_solutions(statement, name), terms[0], *map(_times_pi, _PARTS if is_an_angle else ()), *terms]
    for term in terms:
        with suppress(Undefined, GaveUp):
            found[term] = nearly(World({}, budget).value(term))
    budget.check(0)
    return found


def _times_pi(part: Fraction) -> Term:
    size = joined(Op.MUL, [*[numeral(abs(part.numerator))] * (abs(part.numerator) > 1), make(Op.PI)])
    size = size if part.denominator == 1 else make(Op.DIV, size, numeral(part.denominator))
    return size if part > 0 else make(Op.NEG, size)


def _solutions(statement: Statement, name: Term) -> list[Term]:
    """Of the equations in this one name."""
    equations = (term.args for term in statement.terms if term.op is Op.EQ and free_in(term) == {name})
    sides = (pair for each in equations for pair in (each, each[::-1]) if not free_in(pair[1]))
    return [found for side, value in sides for found in _undone(side, value) if statement.domains[name.data] == "R"]


def _undone(side: Term, value: Term) -> list[Term]:
    """Where the one name of the side may be, for the side to have this value."""
    if side.op is Op.VAR:
        return [value]
    places = [place for place, arg in enumerate(side.args) if free_in(arg)]
    if len(places) != 1:
        return []
    inner, others = side.args[places[0]], [arg for arg in side.args if not free_in(arg)]
    options = []
    match side.op, places[0], others:
        case Op.NEG, _, _:
            options = [make(Op.NEG, value)]
        case Op.ADD, _, _:
            options = [make(Op.ADD, value, *(make(Op.NEG, other) for other in others))]
        case Op.MUL, _, _:
            options = [make(Op.DIV, value, joined(Op.MUL, others))]
        case Op.DIV, place, [other]:
            options = [make(Op.DIV, other, value) if place else make(Op.MUL, value, other)]
        case Op.POW | Op.REAL_POWER, 0, [exponent]:
            options = [make(Op.ROOT, value, exponent), make(Op.NEG, make(Op.ROOT, value, exponent))]
        case Op.REAL_POWER, 1, [base]:
            options = [make(Op.LOG, value, base)]
        case Op.LOG, 0, [base]:
            options = [make(Op.REAL_POWER, base, value)]
        case Op.ROOT, 0, [index]:
            options = [make(Op.REAL_POWER, value, index)]
        case Op.SQRT, _, _:
            options = [make(Op.POW, value, numeral(2))]
        case Op.EXP | Op.LN, _, _:
            options = [make(Op.LN if side.op is Op.EXP else Op.EXP, value)]
    return [found for option in options for found in _undone(inner, option)]
