"""Rational numbers: each gets a numerator and a denominator, and the goal is written as one fraction."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from prover.algebra.normal_terms import written
from prover.kernel.leaves.numbers.polynomials import ONE, Poly
from prover.methods.instances.shapes import replaced
from prover.methods.instances.unknowns import is_rationality
from prover.proofs.steps.reasons import ALGEBRA
from prover.proofs.writing.desk import Desk, Known, Move, after, taking
from prover.proofs.writing.draft import Link, Node, Piece, chain, mentioned, minus, negative, so
from prover.syntax.words import word
from prover.terms.nodes import Op, Term, equal, in_domain, joined, make, negated, numeral
from prover.terms.walk import free_in, subterms

_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
_HIGHEST_POWER, _HIGHEST_ROOT = 8, 5
_EUCLID = "Euclid's lemma"


def rational(desk: Desk, goal: Term) -> Piece | None:
    desk, moves, fractions = _with_fractions(desk)
    number = goal.args[0]
    value = desk.value_of(number)
    for form in (*_forms(number, list(fractions)), *([written(value)] if value is not None and value.whole else [])):
        fraction = _as_a_fraction(desk, form, fractions)
        step = fraction and desk.step(equal(number, form))
        if fraction and step:
            whole = make(Op.DIV, *(written(part, factor=False) for part in fraction))
            links = [Link("=", form), Link("=", replaced(form, fractions)), Link("=", whole, ALGEBRA)]
            used = step.used | {move.line for move in moves if not free_in(whole).isdisjoint(move.names)}
            divisors = (move.names[0] for move in moves if move.names[0] in free_in(whole.args[1]))
            nonzero = tuple(Node("so", negated(equal(name, numeral(0)))) for name in divisors)
            return after(moves, Piece(nonzero).then(chain(number, links, used)).then(so(goal, "definition")))
    return None


def _with_fractions(desk: Desk) -> tuple[Desk, list[Move], dict[Term, Term]]:
    moves, fractions = [], {}
    for known in _rationals(desk):
        above = desk.whole_number("acpruw")
        below = desk.whole_number("bdqsvz", [above])
        number, fraction = known.formula.args[0], make(Op.DIV, above, below)
        formula = make(
            Op.AND,
            in_domain(above, "Z"),
            in_domain(below, "Z"),
            negated(equal(below, numeral(0))),
            equal(number, fraction),
        )
        desk, move = taking(desk, [above, below], formula, known, ground=known.formula)
        moves.append(move)
        fractions[number] = fraction
    return desk, moves, fractions


def _rationals(desk: Desk) -> list[Known]:
    return [known for known in desk.known if is_rationality(known.formula)][-3:]


def _forms(number: Term, rationals: Sequence[Term]) -> Iterator[Term]:
    """The number itself, and what simple operations make of those that are known to be rational."""
    yield number
    two = numeral(2)
    for one in rationals:
        yield from (make(Op.POW, one, two), make(Op.NEG, one), make(Op.DIV, numeral(1), one))
        yield from _undone(number, one, one)
    for one, other in permutations(rationals, 2):
        yield from (make(Op.ADD, one, other), minus(one, other), make(Op.DIV, make(Op.ADD, one, other), two))
        yield from (make(Op.DIV, one, other), make(Op.MUL, one, other))


def _undone(wanted: Term, term: Term, value: Term) -> Iterator[Term]:
    """Solves `term = value` for a part that occurs once, by undoing each operation around it."""
    places = [place for place, arg in enumerate(term.args) if wanted in subterms(arg)]
    if term is wanted:
        yield value
    elif len(places) == 1 and term.op in (Op.ADD, Op.MUL, Op.DIV, Op.NEG):
        part, others = term.args[places[0]], [arg for place, arg in enumerate(term.args) if place != places[0]]
        if term.op is Op.NEG:
            yield from _undone(wanted, part, make(Op.NEG, value))
        elif term.op is Op.DIV:
            yield from _undone(
                wanted, part, make(Op.DIV, *others, value) if places[0] else make(Op.MUL, value, *others)
            )
        elif term.op is Op.ADD:
            yield from _undone(wanted, part, make(Op.ADD, value, *map(negative, others)))
        else:
            yield from _undone(wanted, part, make(Op.DIV, value, joined(Op.MUL, others)))


def _as_a_fraction(desk: Desk, term: Term, fractions: dict[Term, Term]) -> tuple[Poly, Poly] | None:
    term = fractions.get(term, term)
    if term.op is Op.POW and term.args[1].op is Op.NUMERAL and type(times := term.args[1].data) is int and times > 1:
        term = make(Op.MUL, *[term.args[0]] * times) if times <= _HIGHEST_POWER else term
    if term.op not in (Op.ADD, Op.MUL, Op.DIV, Op.NEG):
        value = desk.value_of(term)
        return (value, ONE) if value is not None and value.whole else None
    parts = [_as_a_fraction(desk, arg, fractions) for arg in term.args]
    if not parts[0] or not all(parts):
        return None
    above, below = parts[0]
    for top, bottom in filter(None, parts[1:]):
        if term.op is Op.ADD:
            above, below = above * bottom + top * below, below * bottom
        else:
            above, below = (above * top, below * bottom) if term.op is Op.MUL else (above * bottom, below * top)
    return -above if term.op is Op.NEG else above, below


def absurdity(desk: Desk) -> Piece | None:
    """A root is no fraction in lowest terms, if a prime divides the radicand just once: it would divide both terms."""
    for known in _rationals(desk):
        number = known.formula.args[0]
        if piece := _as_no_fraction(desk, number):
            return piece
        for root in (term for term in subterms(number) if term.op is Op.SQRT and not free_in(term)):
            lines = rational(desk, in_domain(root, "Q"))
            if lines and (piece := _as_no_fraction(desk.with_names(mentioned(lines.nodes)), root)):
                return lines.then(piece)
    return None


def _as_no_fraction(desk: Desk, number: Term) -> Piece | None:
    radicands = [
        term.data for term in subterms(number, *desk.facts) if term.op is Op.NUMERAL and type(term.data) is int
    ]
    for radicand, times in product(radicands, range(2, _HIGHEST_ROOT + 1)):
        primes = [each for each in _SMALL_PRIMES if radicand % each == 0 and radicand % each**2]
        if primes and desk.follows(equal(make(Op.POW, number, numeral(times)), numeral(radicand))) is not None:
            nodes = _in_lowest_terms(desk, number, times, radicand, primes[0])
            return Piece(tuple(nodes), frozenset(each.line for each in desk.known), is_absurd=True)
    return None


def _in_lowest_terms(desk: Desk, number: Term, times: int, radicand: int, prime: int) -> Iterator[Node]:
    above = desk.whole_number("acp")
    below, part = desk.whole_number("bdq", [above]), desk.whole_number("kjl")
    top, bottom, rest = (make(Op.POW, each, numeral(times)) for each in (above, below, part))
    gcd, one = word("gcd")(above, below), numeral(1)
    remaining = bottom if radicand == prime else make(Op.MUL, numeral(radicand // prime), bottom)

    def divides(multiple: Term, reason: str = "") -> Node:
        return Node("so", make(Op.DIVIDES, numeral(prime), multiple), reason)

    conditions = make(Op.GE, below, one), equal(number, make(Op.DIV, above, below)), equal(gcd, one)
    lowest = make(Op.AND, in_domain(above, "Z"), in_domain(below, "Z"), *conditions)
    yield Node("take", lowest, "lowest terms", [above, below])
    yield Node("so", equal(top, make(Op.MUL, numeral(radicand), bottom)), ALGEBRA)
    yield from (divides(top), divides(above, _EUCLID))
    yield Node("take", make(Op.AND, in_domain(part, "Z"), equal(above, make(Op.MUL, numeral(prime), part))), "", [part])
    yield Node("so", equal(remaining, make(Op.MUL, numeral(prime ** (times - 1)), rest)), ALGEBRA)
    yield divides(remaining)
    if remaining is not bottom:
        choice = make(Op.OR, *(make(Op.DIVIDES, numeral(prime), factor) for factor in remaining.args))
        yield from (Node("so", choice, _EUCLID), divides(bottom))
    yield from (divides(below, _EUCLID), divides(gcd, "definition of gcd"), Node("contradiction"))
