"""Terms that may answer a question beyond linear arithmetic, the likeliest first."""

from collections.abc import Iterator
from itertools import combinations, permutations, product
from typing import NamedTuple

from prover.kernel.leaves.numbers.functions import substitute
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Poly
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.questions import atoms_of, bound_in
from prover.methods.instances.numbers.roots import numerators, roots, turning_points
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain
from prover.terms.walk import free_in, free_variables, subterms

_ORDERS = (Op.LT, Op.LE, Op.GT, Op.GE)
_MOST_COMBINED = 4  # names, or bounds


class Landmarks(NamedTuple):
    """Where the atoms under a quantifier may change their truth. These terms have only its own free names."""

    solutions: list[Term]  # of equations
    bounds: list[Term]


def landmarks(quantified: Term, letters: Letters) -> Landmarks:
    name, outside = letters.atom(quantified.args[0]), free_in(quantified)
    solutions, bounds = list[Poly](), list[Poly]()
    for atom in atoms_of(quantified):
        for x in differences(atom, letters):
            terms = {base: letters.standing_for(base) for base in sorted(x.free - {name})}
            inner = [base for base, term in terms.items() if not bound_in(term) <= outside]
            if any(terms[base].op is not Op.VAR for base in inner):
                continue
            if name not in x.free:  # a threshold for an inner name lies where the atoms about that name change
                bounds += roots(x, inner[0]) if len(inner) == 1 else []
                continue
            for special in dict.fromkeys(substitute(x, dict.fromkeys(inner, value)) for value in (ZERO, ONE)):
                (bounds if atom.op in _ORDERS or inner else solutions).extend(roots(special, name))
                bounds += turning_points(special, name)
            if atom.op is Op.EQ and len(inner) == 1:  # `a*x = b*y` holds at x = b, y = a
                slopes = [part.powers_of(inner[0]).get(1, ZERO) for part in numerators(x, name)]
                solutions += [slope * sign for slope in slopes if slope and name not in slope.free for sign in (1, -1)]
    return Landmarks(*([letters.term(x, outside) for x in dict.fromkeys(found)] for found in (solutions, bounds)))


def differences(atom: Term, letters: Letters) -> list[Poly]:
    """Numbers whose signs bear on the atom."""
    if atom.op not in (Op.EQ, Op.DIVIDES, Op.CONGRUENT, *_ORDERS) or atom.args[0].sort != NUMBER:
        return []
    left, right = map(letters.normal, atom.args[:2])
    return [left - right, right] if atom.op is Op.DIVIDES else [left - right]


def guesses(question: Term, marks: Landmarks, letters: Letters, reach: int) -> Iterator[Term]:
    """Each once. Small constants are tried as far as `reach`."""
    seen, domains = set[Term](), letters.domains
    for guess in _guesses(question, marks, reach, domains.of(question.args[0])):
        forms = [guess]
        if domains.is_whole(question.args[0]) and not domains.is_whole(guess):
            forms = [make(Op.FLOOR, guess), _plus(make(Op.FLOOR, guess), 1)]
        yield from (form for form in forms if form not in seen)
        seen.update(forms)


def _guesses(question: Term, marks: Landmarks, reach: int, domain: Domain) -> Iterator[Term]:
    names, is_whole = free_variables(question)[:_MOST_COMBINED], domain in ("N", "Z")
    plain = [bound for bound in marks.bounds if not _has_a_root(bound)]
    constants = [term.data for term in subterms(question) if term.op is Op.NUMERAL and term.data > 1]
    factors = sorted({2, 10, 100, *constants})
    yield from (solution for solution in marks.solutions if not (is_whole and _has_a_root(solution)))
    yield from map(numeral, (0, 1, -1, 2))
    yield from (_plus(term, step) for term in (*plain, *names) for step in (0, 1, -1))
    yield from (make(Op.ABS, bound) for bound in plain if free_in(bound))
    yield from (_over(make(Op.ADD, *ends), 2) for ends in combinations(plain[:_MOST_COMBINED], 2))
    if domain == "Q":
        yield from (_fraction_between(*ends) for ends in permutations(plain[:_MOST_COMBINED], 2))
    yield from (numeral(size * sign) for size in range(2, reach) for sign in (1, -1))
    for name in names:
        beyond = _plus(make(Op.ABS, name), 1)
        yield from (make(Op.NEG, name), beyond, make(Op.NEG, beyond), _plus(make(Op.MUL, name, name), 1))
        yield from (_plus(make(Op.MUL, numeral(2), term), step) for term in (name, beyond) for step in (0, 1))
        yield from (_over(name, factor) for factor in factors)
    for one, other in combinations(names, 2):
        yield from (make(Op.ADD, one, other), make(Op.MUL, one, other), _over(make(Op.ADD, one, other), 2))
        yield from (make(Op.ADD, one, make(Op.NEG, other)), make(Op.ADD, other, make(Op.NEG, one)))
        yield _plus(make(Op.ADD, make(Op.ABS, one), make(Op.ABS, other)), 1)
    yield from (_plus(mark, step) for mark in (*marks.bounds, *marks.solutions) for step in (0, 1, -1))
    yield from (_over(make(Op.ADD, *ends), 2) for ends in combinations(marks.bounds[:_MOST_COMBINED], 2))
    for name, factor in product(names, factors):
        yield from (_plus(name, factor), _plus(make(Op.ABS, name), factor), make(Op.DIV, numeral(factor), name))
        yield from (_plus(make(Op.MUL, numeral(factor), name), step) for step in (0, 1))
        yield make(Op.NEG, _plus(make(Op.ABS, name), factor))
        yield make(Op.MUL, numeral(factor), _plus(make(Op.ABS, name), 1))
    for name in names if is_whole else ():
        yield from (_plus(make(Op.FACTORIAL, _plus(name, ahead)), step) for ahead in (0, 1) for step in (0, 1, 2))
    if not is_whole:
        yield from _small(names, factors)
    yield from (_plus(bound, step * sign) for step in range(2, reach) for bound in plain for sign in (1, -1))
    if not names:  # else it would pass for a bound on all their samples
        yield from (numeral(2**power * sign) for power in range(4, 4 + min(reach, 30)) for sign in (1, -1))


def _small(names: list[Term], factors: list[int]) -> Iterator[Term]:
    """The choices of a delta for an epsilon; and the simplest fractions, and an irrational number."""
    root = make(Op.SQRT, numeral(2))
    yield from (_over(numeral(sign), factor) for factor in factors for sign in (1, -1))
    yield from (root, make(Op.NEG, root), *(make(Op.ADD, name, root) for name in names))
    yield from (make(Op.DIV, one, _plus(make(Op.ABS, other), 1)) for one, other in permutations(names, 2))
    parts = [_over(name, factor) for name in names for factor in factors]
    for one, other in permutations(names, 2):
        parts.append(make(Op.DIV, one, _plus(make(Op.MUL, numeral(2), make(Op.ABS, other)), 1)))
    for cap, part in product((numeral(1), _over(numeral(1), 2)), parts):
        yield make(Op.CASES, make(Op.LE, cap, part), cap, part)


def _fraction_between(low: Term, high: Term) -> Term:
    """The first above `low`, with a denominator so large that the step is less than the gap."""
    below = _plus(make(Op.FLOOR, make(Op.DIV, numeral(1), make(Op.ADD, high, make(Op.NEG, low)))), 1)
    return make(Op.DIV, _plus(make(Op.FLOOR, make(Op.MUL, below, low)), 1), below)


def _has_a_root(term: Term) -> bool:
    return any(part.op is Op.SQRT for part in subterms(term))


def _plus(term: Term, step: int) -> Term:
    if term.op is Op.NUMERAL:
        return numeral(term.data + step)
    size = numeral(abs(step))
    return make(Op.ADD, term, size if step > 0 else make(Op.NEG, size)) if step else term


def _over(term: Term, divisor: int) -> Term:
    return make(Op.DIV, term, numeral(divisor))
