"""Divisibility, with its witnesses: name each quotient, and show the one that is wanted."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from prover.algebra.normal_forms import degree, is_polynomial
from prover.algebra.normal_terms import written
from prover.algebra.residues import obstruction
from prover.kernel.leaves.numbers.functions import substitute as substitute_atoms
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.instances.shapes import closed, replaced
from prover.methods.instances.unknowns import is_word
from prover.proofs.steps.reasons import HYPOTHESIS
from prover.proofs.steps.shapes import atom_of, operands, opposite
from prover.proofs.steps.workshop import Given, Role
from prover.proofs.writing.calculation import hypotheses, in_terms_of
from prover.proofs.writing.desk import Desk, Known, Move, after, taking
from prover.proofs.writing.draft import Link, Node, Piece, chain, contradiction, minus, so
from prover.proofs.writing.quotients import equations_in, quotient_of
from prover.proofs.writing.unfolding import stages
from prover.terms.nodes import Op, Term, equal, in_domain, joined, make, negated, numeral, truth
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, free_variables

_ZERO, _ONE, _TWO = map(numeral, range(3))
_MOST_REMAINDERS, _LARGEST_REMAINDER, _HIGHEST_DEGREE = 7, 30, 16


class _Division(NamedTuple):
    divisor: Term
    dividend: Term
    remainder: Term

    def with_quotient(self, quotient: Term) -> Term:
        product = make(Op.MUL, self.divisor, quotient)
        return product if self.remainder is _ZERO else make(Op.ADD, product, self.remainder)

    @property
    def size(self) -> int:
        """Of the divisor, or 0 if that is no whole numeral."""
        return self.divisor.data if self.divisor.op is Op.NUMERAL and type(self.divisor.data) is int else 0


def _division(atom: Term) -> _Division | None:
    if atom.op is Op.DIVIDES:
        return _Division(atom.args[0], atom.args[1], _ZERO)
    if atom.op is Op.CONGRUENT:
        return _Division(atom.args[2], atom.args[0], atom.args[1])
    if atom.op is Op.EQ and atom.args[0].op is Op.MOD:
        return _Division(atom.args[0].args[1], atom.args[0].args[0], atom.args[1])
    return None


def is_about_division(formula: Term) -> bool:
    """Whether it is a claim about a remainder, or offers a choice of such claims."""
    return all(_division(atom_of(part)) for part in operands(Op.OR, formula))


def reached(desk: Desk, goal: Term, effort: int) -> Piece | None:
    if goal.op is Op.DIVIDES and is_word(goal.args[1], "gcd"):
        both = [make(Op.DIVIDES, goal.args[0], number) for number in goal.args[1].args]
        return _from_divisions(desk, both, goal, "definition of gcd")
    desk, moves = _with_common_divisors(desk, goal)
    if (used := desk.follows(goal)) is not None:
        return after(moves, Piece((), used))
    desk, more = with_quotients(desk)
    piece = next(filter(None, (_shown(desk, part) for part in operands(Op.OR, goal))), None)
    piece = piece and piece.saying(goal)
    if piece is None and effort >= 0:
        piece = _by_remainders(desk, goal, effort) or (_by_newton(desk, goal) if effort > 0 else None)
    return piece and after([*moves, *more], piece)


def absurdity(desk: Desk, effort: int) -> Piece | None:
    if not equations_in(desk) and not any(map(is_about_division, desk.facts)):
        return None
    desk, moves = with_quotients(desk)
    piece = _contradicted(desk) or (_by_remainders(desk, truth(False), effort) if effort >= 0 else None)
    return piece and after(moves, piece)


def by_divisors(desk: Desk, goal: Term) -> Piece | None:
    """The value of a gcd, since each divides the other; or a relation that follows once the quotients have names."""
    if goal.op is Op.EQ and is_word(goal.args[0], "gcd"):
        is_one = goal.args[1] is _ONE
        claims = [make(Op.DIVIDES, *sides) for sides in ([goal.args] if is_one else [goal.args, goal.args[::-1]])]
        return _from_divisions(desk, claims, goal, "the bound on a divisor" if is_one else "mutual divisibility")
    desk, moves = with_quotients(desk)
    piece = desk.step(goal) if moves else None
    return piece and after(moves, piece)


def _from_divisions(desk: Desk, claims: Sequence[Term], goal: Term, reason: str) -> Piece | None:
    whole = Piece()
    for claim in claims:
        if (piece := reached(desk, claim, -1)) is None:
            return None
        whole = whole.then(piece)
    last = desk.given(joined(Op.AND, claims))[0].by(goal, reason)
    return last and whole.then(last)


# The witnesses that the facts give


def with_quotients(desk: Desk) -> tuple[Desk, list[Move]]:
    """A `take` for each fact about a remainder."""
    moves = []
    for known in desk.known:
        division = _division(atom_of(known.formula))
        if division and known.formula.op is Op.NOT:
            is_odd = division.divisor is _TWO and division.remainder is _ZERO
            division = division._replace(remainder=_ONE) if is_odd else None
        if division and ("quotient", known.formula) not in desk.done:
            name = desk.whole_number()
            equation = equal(division.dividend, division.with_quotient(name))
            desk, move = _taken(desk.having_done(("quotient", known.formula)), [name], equation, known)
            moves.append(move)
    return desk, moves


def _taken(desk: Desk, names: list[Term], equation: Term, source: Known, reason: str = "") -> tuple[Desk, Move]:
    formula = make(Op.AND, *(in_domain(name, "Z") for name in names), equation)
    reason = reason or (HYPOTHESIS if source.line.role is Role.INDUCTION else "")
    is_worth_recalling = not reason and sum(map(is_about_division, desk.facts)) > 1
    return taking(desk, names, formula, source, reason, source.formula if is_worth_recalling else None)


def _with_common_divisors(desk: Desk, goal: Term) -> tuple[Desk, list[Move]]:
    """A gcd divides both numbers. One that has a known value is a combination of them."""
    moves = []
    values = {known.formula.args[0]: known for known in equations_in(desk)}
    for gcd in dict.fromkeys(term for each in (goal, *desk.facts) for term in closed(each) if is_word(term, "gcd")):
        if gcd not in values:
            formula = make(Op.AND, *(make(Op.DIVIDES, gcd, number) for number in gcd.args))
            desk, line = desk.given(formula)
            moves.append(Move(so(formula, "definition of gcd"), line))
        elif ("bezout", gcd) not in desk.done:
            x = desk.whole_number("xus")
            y = desk.whole_number("yvt", [x])
            combination = make(Op.ADD, make(Op.MUL, gcd.args[0], x), make(Op.MUL, gcd.args[1], y))
            equation = equal(combination, values[gcd].formula.args[1])
            desk, move = _taken(desk.having_done(("bezout", gcd)), [x, y], equation, values[gcd], "Bézout's identity")
            moves.append(move)
    return desk, moves


# The witness that is wanted


def _shown(desk: Desk, goal: Term) -> Piece | None:
    """The dividend as a multiple, with the remainder if there is one."""
    if (wanted := _division(atom_of(goal))) is None:
        return None
    if atom_of(goal).op is Op.CONGRUENT and (free_in(wanted.remainder) or goal.op is Op.NOT):
        wanted = _Division(wanted.divisor, minus(wanted.dividend, wanted.remainder), _ZERO)
    options = [wanted.remainder]
    if goal.op is Op.NOT:
        options = [numeral(each) for each in range(min(wanted.size, _LARGEST_REMAINDER))]
        options = [each for each in options if each is not wanted.remainder]
    for start, lines in _starts(desk, wanted):
        number = start[-1].term if start else wanted.dividend
        for remainder in options:
            if quotient := quotient_of(desk, minus(number, remainder), wanted.divisor):
                multiple = wanted._replace(remainder=remainder).with_quotient(quotient.term)
                links = [*start, Link("=", _substituted(number, quotient.equations)), Link("=", multiple)]
                return chain(wanted.dividend, links, [*lines, *(line for _, line in quotient.equations)]).then(so(goal))
    return None


def _starts(desk: Desk, wanted: _Division) -> Iterator[tuple[list[Link], list[Given]]]:
    """In an induction, the dividend is first written by the one of the hypothesis, whose quotient is then put in."""
    for known in equations_in(desk)[-1:] if hypotheses(desk) else ():
        form = in_terms_of(desk, wanted.dividend, known.formula.args[0], desk.value_of(wanted.divisor))
        if form and (step := desk.step(equal(wanted.dividend, form))):
            yield [Link("=", form, step.nodes[0].reason), Link("=", _substituted(form, [known]))], [known.line]
    opened = [Link("=", *stage) for stage in stages(desk, wanted.dividend, desk.facts)] if hypotheses(desk) else []
    yield from [(opened, [])] if opened else ()
    yield [], []


def _substituted(number: Term, equations: Sequence[Known]) -> Term:
    """One equation may bring in the left side of another, so each has two turns."""
    for left, right in (known.formula.args for known in (*equations, *equations)):
        if left not in closed(right):
            number = replaced(number, {left: right})
    return number


def _contradicted(desk: Desk) -> Piece | None:
    if piece := desk.contradiction():
        return piece
    for fact, line in desk.known:
        if piece := _shown(desk, opposite(fact)):
            return piece.then(contradiction([line]))
    return None


def _by_newton(desk: Desk, goal: Term) -> Piece | None:
    """A polynomial is a combination of binomial coefficients, and those are whole."""
    division = _division(goal) if goal.op is Op.DIVIDES else None
    x = desk.value_of(division.dividend) if division and division.size else None
    if not division or x is None or len(x.atoms) != 1 or not is_polynomial(x) or degree(x) > _HIGHEST_DEGREE:
        return None
    values = [substitute_atoms(x, {x.atoms[0]: Poly.of(point)}).constant for point in range(degree(x) + 1)]
    name, parts = written(Poly.of(x.atoms[0])), []
    for order in range(degree(x) + 1):
        weight, rest = divmod(values[0], division.size)
        if rest:
            return None
        if weight:
            size, binomial = numeral(abs(weight)), make(Op.BINOMIAL, name, numeral(order))
            part = size if not order else binomial if size is _ONE else make(Op.MUL, size, binomial)
            parts.append(part if weight > 0 else make(Op.NEG, part))
        values = [b - a for a, b in pairwise(values)]
    link = Link("=", division.with_quotient(joined(Op.ADD, parts)), "definition of binomial")
    return chain(division.dividend, [link]).then(so(goal))


# Cases


def _by_remainders(desk: Desk, goal: Term, effort: int) -> Piece | None:
    if any(term.op is Op.POW and free_in(term.args[1]) for term in closed(goal)):
        return None
    equations = [known.formula for known in equations_in(desk)]
    named = {equation.args[0] for equation in equations}
    names = [name for name in free_variables(goal, *equations) if name.sort == NUMBER and name not in named]
    names = list(filter(desk.is_whole, names))
    for name in names[:2]:
        for modulus in _moduli(desk, goal):
            may_go_on = modulus == 2 and len(names) > 1
            if modulus == 2 and goal in remainders(name, modulus):  # a contradiction says that better
                continue
            if piece := _each_remainder(desk, goal, effort - 1 if may_go_on else -1, name, modulus):
                return piece
    return None


def _moduli(desk: Desk, goal: Term) -> list[int]:
    """The small divisors of those in the goal, or else of those in the facts, or that rule out an equation."""
    claims = desk.facts if goal is truth(False) else operands(Op.OR, goal)
    sizes = [division.size for claim in claims if (division := _division(atom_of(claim)))]
    for known in equations_in(desk) if goal is truth(False) else ():
        if (x := desk.difference(*known.formula.args)) and (found := obstruction(x)):
            sizes.append(found[0])
    return small_divisors(sizes)


def remainders(name: Term, modulus: int) -> list[Term]:
    even = make(Op.DIVIDES, _TWO, name)
    cases = [equal(make(Op.MOD, name, numeral(modulus)), numeral(remainder)) for remainder in range(modulus)]
    return [even, negated(even)] if modulus == 2 else cases


def small_divisors(numbers: Iterable[int]) -> list[int]:
    """Those by whose remainders one can go."""
    return sorted(
        {each for number in numbers for each in range(2, _MOST_REMAINDERS + 1) if number and number % each == 0}
    )


def _each_remainder(desk: Desk, goal: Term, effort: int, name: Term, modulus: int) -> Piece | None:
    whole = Piece(is_absurd=True)
    for case in remainders(name, modulus):
        inner, moves = with_quotients(desk.given(case, Role.HYPOTHESIS)[0])
        piece = (
            absurdity(inner, effort) if goal is truth(False) else reached(inner, goal, effort) or _contradicted(inner)
        )
        if piece is None:
            return None
        piece = after(moves, piece._replace(used=piece.used | {move.line for move in moves}))
        node = Node("case", case, inner=piece.nodes)
        whole = Piece((*whole.nodes, node), whole.used | piece.used, whole.is_absurd and piece.is_absurd)
    return whole
