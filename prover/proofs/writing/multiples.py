"""Divisibility, with its witnesses: name each quotient, and show the one that is wanted."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from prover.algebra.ideals import is_integral
from prover.algebra.normal_forms import degree, divide, is_polynomial
from prover.algebra.normal_terms import written
from prover.algebra.residues import obstruction
from prover.kernel.leaves.numbers.functions import substitute as substitute_atoms
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.instances.shapes import closed, replaced
from prover.methods.instances.unknowns import is_word
from prover.methods.numbers.derivation.divisibility import as_combination
from prover.proofs.steps.arithmetic import is_comparison
from prover.proofs.steps.shapes import atom_of, operands
from prover.proofs.steps.witnesses import Forms, has_whole_coefficients
from prover.proofs.steps.workshop import Role
from prover.proofs.writing.calculation import hypotheses, in_terms_of
from prover.proofs.writing.desk import Desk, Known, Move, after
from prover.proofs.writing.draft import Link, Node, Piece, chain, so
from prover.terms.nodes import Op, Term, equal, in_domain, joined, make, negated, numeral, truth
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, free_variables, substitute

_MOST_REMAINDERS, _LARGEST_REMAINDER, _HIGHEST_DEGREE = 7, 30, 16


def is_about_division(literal: Term) -> bool:
    return _division(atom_of(literal)) is not None


def _division(atom: Term) -> tuple[Term, Term, Term] | None:
    """The divisor, the dividend and the remainder."""
    if atom.op is Op.DIVIDES:
        return atom.args[0], atom.args[1], numeral(0)
    if atom.op is Op.CONGRUENT:
        return atom.args[2], atom.args[0], atom.args[1]
    if atom.op is Op.EQ and atom.args[0].op is Op.MOD:
        return atom.args[0].args[1], atom.args[0].args[0], atom.args[1]
    return None


def _multiple(divisor: Term, quotient: Term, remainder: Term) -> Term:
    product = make(Op.MUL, divisor, quotient)
    return product if remainder is numeral(0) else make(Op.ADD, product, remainder)


def with_quotients(desk: Desk) -> tuple[Desk, list[Move]]:
    """A `take` for each fact of divisibility."""
    moves = []
    for known in desk.known:
        atom = atom_of(known.formula)
        division = _division(atom)
        is_odd = atom is not known.formula and atom.op is Op.DIVIDES and atom.args[0] is numeral(2)
        if division and (atom is known.formula or is_odd) and ("quotient", known.formula) not in desk.done:
            divisor, dividend, remainder = division
            name = desk.whole_number()
            formula = make(
                Op.AND,
                in_domain(name, "Z"),
                equal(dividend, _multiple(divisor, name, numeral(1) if is_odd else remainder)),
            )
            desk, line = (
                desk.having_done(("quotient", known.formula)).with_names([name]).given(formula, Role.HYPOTHESIS)
            )
            reason = "hypothesis" if known.line.role is Role.INDUCTION else ""
            moves.append(Move(Piece((Node("take", formula, reason, [name]),), frozenset([known.line])), line, [name]))
    return desk, moves


def _with_common_divisors(desk: Desk, goal: Term) -> tuple[Desk, list[Move]]:
    """A gcd divides both numbers. One that has a known value is a combination of them."""
    moves = []
    for gcd in dict.fromkeys(
        t for each in (goal, *(k.formula for k in desk.known)) for t in closed(each) if is_word(t, "gcd")
    ):
        a, b = gcd.args
        value = next((k for k in desk.known if k.formula.op is Op.EQ and k.formula.args[0] is gcd), None)
        if value and ("bezout", gcd) not in desk.done:
            x = desk.whole_number("xus")
            y = desk.whole_number("yvt", [x])
            combination = make(Op.ADD, make(Op.MUL, a, x), make(Op.MUL, b, y))
            formula = make(Op.AND, in_domain(x, "Z"), in_domain(y, "Z"), equal(combination, value.formula.args[1]))
            desk, line = desk.having_done(("bezout", gcd)).with_names([x, y]).given(formula, Role.HYPOTHESIS)
            piece = Piece((Node("take", formula, "Bézout's identity", [x, y]),), frozenset([value.line]))
            moves.append(Move(piece, line, [x, y]))
        elif not value:
            formula = make(Op.AND, make(Op.DIVIDES, gcd, a), make(Op.DIVIDES, gcd, b))
            desk, line = desk.given(formula)
            moves.append(Move(so(formula, "definition of gcd"), line))
    return desk, moves


def reached(desk: Desk, goal: Term, effort: int) -> Piece | None:
    desk, moves = _with_common_divisors(desk, goal)
    desk, more = with_quotients(desk)
    piece = _shown(desk, goal)
    if piece is None and effort >= 0:
        piece = _by_remainders(desk, goal, effort) or (_by_newton(desk, goal) if effort > 0 else None)
    return piece and after([*moves, *more], piece)


def _equations(desk: Desk) -> list[Known]:
    return [
        k for k in desk.known if k.formula.op is Op.EQ and is_comparison(k.formula) and not is_about_division(k.formula)
    ]


def _shown(desk: Desk, goal: Term) -> Piece | None:
    """The dividend as a multiple, with the remainder if there is one."""
    divisor, dividend, wanted = _division(atom_of(goal)) or (goal, goal, goal)
    is_congruence = atom_of(goal).op is Op.CONGRUENT and (free_in(wanted) or goal.op is Op.NOT)
    if is_congruence:
        dividend, wanted = make(Op.ADD, dividend, make(Op.NEG, wanted)), numeral(0)
    remainders = [wanted]
    if goal.op is Op.NOT:
        size = divisor.data if divisor.op is Op.NUMERAL and type(divisor.data) is int else 0
        remainders = [numeral(each) for each in range(min(size, _LARGEST_REMAINDER)) if numeral(each) is not wanted]
    for start in _starts(desk, dividend, divisor):
        number = start[-1].term if start else dividend
        for remainder in remainders:
            if (found := quotient_of(desk, make(Op.ADD, number, make(Op.NEG, remainder)), divisor)) is not None:
                quotient, used = found
                links = [*start, *_substituted(desk, number, used), Link("=", _multiple(divisor, quotient, remainder))]
                return chain(dividend, links, (known.line for known in used)).then(so(goal))
    return None


def _starts(desk: Desk, dividend: Term, divisor: Term) -> Iterator[list[Link]]:
    """In an induction, the dividend is first written by the one of the hypothesis."""
    for known in hypotheses(desk)[-1:]:
        division = _division(known.formula)
        form = division and in_terms_of(desk, dividend, division[1], desk.value_of(divisor))
        if form and (step := desk.step(equal(dividend, form))):
            yield [Link("=", form, step.nodes[0].reason)]
    yield []


def quotient_of(desk: Desk, number: Term, divisor: Term) -> tuple[Term, list[Known]] | None:
    """A whole quotient, and the equations that it takes."""
    equations = _equations(desk)
    everything = make(Op.AND, equal(number, divisor), *(known.formula for known in equations), truth(True))
    forms = Forms(desk.standing.facts, everything)
    x, d = forms.of(number), forms.of(divisor)
    sides = [forms.of(make(Op.ADD, k.formula.args[0], make(Op.NEG, k.formula.args[1]))) for k in equations]
    if x is None or not d:
        return None
    quotient, rest = divide(x, d)
    if not rest and has_whole_coefficients(quotient):
        return forms.term(quotient), []
    zeros = {known: zero for known, zero in zip(equations, sides, strict=True) if zero}
    used = []
    for known in (each for each in equations if each.formula.args[0].op is Op.VAR):
        name, zero = forms.of(known.formula.args[0]), zeros.get(known)
        if name and zero and name.atoms[0] in x.free and name.atoms[0] not in (name - zero).free | d.free:
            values = {name.atoms[0]: name - zero}
            x, used = substitute_atoms(x, values), [*used, known]
            zeros = {each: substitute_atoms(other, values) for each, other in zeros.items() if each is not known}
    found = _combined(x, d, {known: zero for known, zero in zeros.items() if zero})
    return found and (forms.term(found[0]), [*used, *found[1]])


def _combined(x: Poly, divisor: Poly, zeros: Mapping[Known, Poly]) -> tuple[Poly, list[Known]] | None:
    """As it stands, less a multiple of one equation, or of several."""
    options: list[tuple[Poly, list[Known]]] = [(x, [])]
    for known, zero in zeros.items():
        factors = (divide(x, Poly({monomial: c}))[0] for monomial, c in zero.terms.items() if monomial)
        options += [(x - factor * zero, [known]) for factor in factors if has_whole_coefficients(factor)]
    for reduced, used in options:
        quotient, rest = divide(reduced, divisor)
        if not rest and has_whole_coefficients(quotient):
            return quotient, used
    whole = {known: zero for known, zero in zeros.items() if is_integral(zero)}
    found = as_combination(x, divisor, list(whole.values())) if whole else None
    return found and (
        found[0],
        [known for known, zero in whole.items() if any(zero == each[1][1] for each in found[1])],
    )


def _substituted(desk: Desk, number: Term, used: Sequence[Known]) -> list[Link]:
    """The number, with what the equations say of its parts put in."""
    term = number
    for known in (*used, *used):
        term = (
            replaced(term, {known.formula.args[0]: known.formula.args[1]})
            if known.formula.args[0] not in closed(known.formula.args[1])
            else term
        )
    return [Link("=", term)] if term is not number else []


def quotients(desk: Desk, existence: Term) -> Iterator[Term]:
    """Witnesses for `exists k in Z: x = d*k + r`."""
    variable, body = atom_of(existence).args
    for equation in (part for part in operands(Op.AND, body) if part.op is Op.EQ and part.args[0].sort == NUMBER):
        difference = make(Op.ADD, equation.args[0], make(Op.NEG, equation.args[1]))
        at_zero, at_one = (desk.value_of(substitute(difference, {variable: numeral(value)})) for value in (0, 1))
        if at_zero is not None and at_one is not None and at_zero != at_one:
            if found := quotient_of(desk, written(at_zero, factor=False), written(at_zero - at_one, factor=False)):
                yield found[0]


def _by_remainders(desk: Desk, goal: Term, effort: int, moduli: Sequence[int] = ()) -> Piece | None:
    division = _division(atom_of(goal))
    if division and division[0].op is Op.NUMERAL:
        moduli = [each for each in range(2, _MOST_REMAINDERS + 1) if division[0].data % each == 0]
    defined = {known.formula.args[0] for known in _equations(desk)}
    formulas = [
        goal,
        *(known.formula.args[1 if known.formula.args[0].op is Op.VAR else 0] for known in _equations(desk)),
    ]
    names = [
        name
        for name in free_variables(*formulas)
        if name.sort == NUMBER and name not in defined and desk.is_whole(name)
    ]
    if any(term.op is Op.POW and free_in(term.args[1]) for term in closed(goal)):
        return None
    for name in names[:2]:
        for modulus in moduli:
            if piece := _each_remainder(desk, goal, effort - 1 if modulus == 2 and names[1:] else -1, name, modulus):
                return piece
    return None


def _each_remainder(desk: Desk, goal: Term, effort: int, name: Term, modulus: int) -> Piece | None:
    nodes, used, is_absurd = [], frozenset[object](), True
    for remainder in range(modulus):
        even = make(Op.DIVIDES, numeral(2), name)
        case = equal(make(Op.MOD, name, numeral(modulus)), numeral(remainder))
        case = case if modulus > 2 else negated(even) if remainder else even
        inner, moves = with_quotients(desk.given(case, Role.HYPOTHESIS)[0])
        piece = None if goal is truth(False) else reached(inner, goal, effort)
        if (piece := piece or inner.contradiction() or _against_a_fact(inner)) is None:
            return None
        piece = after(moves, piece._replace(used=piece.used | {move.line for move in moves}))
        nodes.append(Node("case", case, inner=piece.nodes))
        used, is_absurd = used | piece.used, is_absurd and piece.is_absurd
    return Piece(tuple(nodes), used, is_absurd)  # type: ignore[arg-type]


def _against_a_fact(desk: Desk) -> Piece | None:
    for known in desk.known:
        formula = known.formula
        if is_about_division(formula) and (
            piece := _shown(desk, formula.args[0] if formula.op is Op.NOT else negated(formula))
        ):
            return piece.then(Piece((Node("contradiction"),), frozenset([known.line]), True))
    return None


def absurdity(desk: Desk, effort: int) -> Piece | None:
    if not any(is_about_division(known.formula) or known in _equations(desk) for known in desk.known):
        return None
    desk, moves = with_quotients(desk)
    piece = desk.contradiction() or _against_a_fact(desk)
    if piece is None and effort >= 0:
        divisors = [d[0].data for k in desk.known if (d := _division(atom_of(k.formula))) and d[0].op is Op.NUMERAL]
        sides = (
            desk.value_of(make(Op.ADD, k.formula.args[0], make(Op.NEG, k.formula.args[1]))) for k in _equations(desk)
        )
        divisors += [found[0] for x in sides if x and (found := obstruction(x))]
        moduli = [m for m in range(2, _MOST_REMAINDERS + 1) if any(each % m == 0 for each in divisors)]
        piece = _by_remainders(desk, truth(False), effort, moduli)
    return piece and after(moves, piece)


def _by_newton(desk: Desk, goal: Term) -> Piece | None:
    """A polynomial is a combination of binomial coefficients, and those are whole."""
    if goal.op is not Op.DIVIDES or goal.args[0].op is not Op.NUMERAL:
        return None
    divisor, x = goal.args[0].data, desk.value_of(goal.args[1])
    if x is None or len(x.atoms) != 1 or not is_polynomial(x) or degree(x) > _HIGHEST_DEGREE:
        return None
    values = [substitute_atoms(x, {x.atoms[0]: Poly.of(point)}).constant for point in range(degree(x) + 1)]
    name, parts = written(Poly.of(x.atoms[0])), []
    for order in range(degree(x) + 1):
        if values[0] % divisor:
            return None
        if weight := values[0] // divisor:
            factors = [numeral(abs(weight))] * (abs(weight) != 1 or not order) + [
                make(Op.BINOMIAL, name, numeral(order))
            ] * bool(order)
            parts.append(joined(Op.MUL, factors) if weight > 0 else make(Op.NEG, joined(Op.MUL, factors)))
        values = [b - a for a, b in pairwise(values)]
    link = Link("=", make(Op.MUL, goal.args[0], joined(Op.ADD, parts)), "definition of binomial")
    return chain(goal.args[1], [link]).then(so(goal))


def by_divisors(desk: Desk, goal: Term) -> Piece | None:
    """`gcd(a, b) = 1`, since it divides 1; or a relation that follows once the quotients have names."""
    if goal.op is Op.EQ and is_word(goal.args[0], "gcd") and goal.args[1] is numeral(1):
        divides = make(Op.DIVIDES, *goal.args)
        piece = reached(desk, divides, -1)
        last = piece and desk.given(divides)[0].by(goal, "the bound on a divisor")
        return piece._replace(nodes=(*piece.nodes, *last.nodes)) if piece and last else None
    desk, moves = with_quotients(desk)
    piece = desk.step(goal) if moves else None
    return piece and after(moves, piece)
