"""The laws that a solution of the linear facts may break, since it takes each monomial as an unknown of its own."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations, product
from typing import Any, NamedTuple

from prover.algebra.ideals import is_integral, least_constant
from prover.algebra.normal_forms import atoms_in, degree, divide, factored, primitive, term, varying
from prover.algebra.quadratics import centred, squares_in
from prover.algebra.residues import obstruction
from prover.base.budget import current_budget
from prover.kernel.leaves.numbers.formulas import (
    TRUE,
    Formula,
    Junction,
    Literal,
    at_least,
    both,
    either,
    equal,
    literal,
)
from prover.kernel.leaves.numbers.functions import remainder, variable
from prover.kernel.leaves.numbers.polynomials import (
    POSITIVE,
    Atom,
    Monomial,
    Number,
    Poly,
    multiplied,
    total,
)
from prover.methods.numbers.derivation.cases import by_residue
from prover.methods.numbers.derivation.divisibility import as_combination, fraction_in, glance
from prover.methods.numbers.derivation.proof import Proof, Tactic, in_turn, lemma_without
from prover.terms.nodes import Op

_HIGHEST_BOUND = 16  # on a factor, so that the search does not count upwards for ever


class Law(NamedTuple):
    conditions: tuple[Formula, ...]  # literals
    conclusion: Formula
    proof: Tactic  # adds the conclusion to facts that include the conditions


class Model:
    """Values of monomials. One that is not listed is the product of its atoms."""

    def __init__(self, values: Mapping[Monomial, Number]) -> None:
        self._values = {(): 1, **values}

    def of(self, x: Poly) -> Number:
        current_budget().check(len(x.terms) / 8)
        return sum(c * self._monomial(monomial) for monomial, c in x.terms.items())

    def holds(self, formula: Formula) -> bool:
        if isinstance(formula, Literal):
            value = self.of(formula.poly)
            return {"=": value == 0, "!=": value != 0, ">=": value >= 0, ">": value > 0}[formula.relation]
        assert isinstance(formula, Junction)
        return (all if formula.word == "and" else any)(map(self.holds, formula.parts))

    def _monomial(self, monomial: Monomial) -> Number:
        if monomial not in self._values:
            factors = [(self._values.get(((base, 1),), int(base.sign == POSITIVE)), e) for base, e in monomial]
            self._values[monomial] = math.prod(Fraction(x) ** e if e < 0 else x**e for x, e in factors)
        return self._values[monomial]


def literals_in(*formulas: Formula) -> Iterator[Literal]:
    for formula in formulas:
        if isinstance(formula, Literal):
            yield formula
        elif isinstance(formula, Junction):
            yield from literals_in(*formula.parts)


class Laws:
    """Those that bear on the facts with which a search starts."""

    def __init__(self, facts: Sequence[Formula], sympy: bool) -> None:
        atoms = atoms_in(*facts)
        self._sympy = sympy
        self._polynomials = list(dict.fromkeys(part.poly for part in literals_in(*facts)))
        self._absolute = [base for base in atoms if base.op is Op.ABS]
        self._roots = [base for base in atoms if base.op is Op.SQRT]
        self._fractions = {base: fraction_in(base.args[0]) for base in atoms if base.op is Op.FLOOR}
        self._divisors = list(dict.fromkeys(divisor for _, divisor in self._fractions.values() if divisor.atoms))
        self._by_equations: dict[tuple[Literal, ...], list[Law]] = {}
        self._products: dict[tuple[Poly, Poly], tuple[Poly, int]] = {}  # each with its rank
        self._is_linear = all(
            degree(x) <= 1 and not any(base.op in (Op.DIV, Op.SQRT) or base.is_exponential for base in x.atoms)
            for x in self._polynomials
        )
        self._has_products = False

    def to_try(self, model: Model, facts: Sequence[Formula]) -> Iterator[Law]:
        """Laws that the model may break, the most useful first."""
        for base in self._absolute:
            for x in base.args[0], -base.args[0]:
                yield Law((at_least(x),), equal(Poly.of(base), x), partial(_use, lemma="absolute value", x=x))
        for base in self._roots:
            x = base.args[0]
            yield Law((at_least(x),), equal(Poly.of(base) ** 2, x), partial(_use, lemma="root", x=x))
        literals = [fact for fact in facts if isinstance(fact, Literal)]
        yield from (_without_denominators(fact, model) for fact in literals if _reciprocals(fact.poly))
        if self._is_linear:
            return
        given = tuple(fact for fact in literals if fact.relation == "=" and fact.poly in self._polynomials)
        if given not in self._by_equations:
            self._by_equations[given] = [*self._multiples(given), *_residues(given)]
        yield from self._by_equations[given]
        if not self._has_products:
            self._has_products = True
            for f, g, rank in self._factors():
                self._add_product(f, g, rank)
        yield from self._bounds_on_products(model)

    def _multiples(self, equations: Sequence[Literal]) -> Iterator[Law]:
        """Remainders, the sides of relations and constants that the equations make multiples of a divisor."""
        zeros = [fact.poly for fact in equations if is_integral(fact.poly)]
        for divisor in filter(is_integral, self._divisors if zeros else ()):
            floors = {base: x for base, (x, other) in self._fractions.items() if other == divisor}
            targets = [x - divisor * Poly.of(base) for base, x in floors.items()]
            targets += [x for x in self._polynomials if len(floors.keys() & x.atoms) > 1]
            targets.append(Poly.of(glance(partial(least_constant, [divisor, *zeros])) or 0))
            for x in dict.fromkeys(targets):
                if found := x and x not in zeros and -x not in zeros and as_combination(x, divisor, zeros):
                    quotient, products = found
                    self._add_product(divisor, quotient, 0)
                    conditions = tuple(literal("=", product[1][1]) for product in products)
                    yield Law(conditions, equal(x, divisor * quotient), partial(_combine, products=products))

    def _factors(self) -> Iterator[tuple[Poly, Poly, int]]:
        """Pairs whose products make up much of some relation, and their ranks. The lowest are the most promising."""
        remainders = [x - divisor * Poly.of(base) for base, (x, divisor) in self._fractions.items()]
        relations = [fraction_in(x)[0] for x in self._polynomials]
        curved = [x for x in dict.fromkeys([*relations, *remainders]) if degree(x) > 1]
        for divisor in self._divisors:
            quotients = {x: quotient for x in curved if (quotient := divide(x, divisor)[0]).atoms}
            yield from ((divisor, quotient, 2 * (x not in self._polynomials)) for x, quotient in quotients.items())
            plain = [quotients[x] for x in remainders if x in quotients]
            plain += [primitive(varying(x))[1] for x in quotients.values()]
            for a, b in combinations(list(dict.fromkeys(plain))[:3], 2):
                yield from ((divisor, a + b * sign, 2) for sign in (1, -1))
            yield from ((divisor, x, 2 if degree(x) == 1 else 4) for x in relations)
        for x, base in product(relations, self._roots):
            if (parts := x.powers_of(base)).keys() == {0, 1}:
                yield x, parts[0] * 2 - x, 1  # its conjugate
        for x in curved:
            for shifted in dict.fromkeys([x, x - x.constant, centred(x)]):
                factors = list(factored(shifted, self._sympy)[1].elements())
                yield from ((f, multiplied(factors[:i] + factors[i + 1 :]), 1) for i, f in enumerate(factors))
            yield from ((root, root, 2) for root in squares_in(x))
            yield from ((Poly.of(base), divide(x, Poly.of(base))[0], 2 + (len(x.atoms) > 5)) for base in x.atoms)
        for monomial in (monomial for x in curved for monomial in x.terms):
            while degree(x := term(monomial)) > 1 and monomial[0][1] > 0:
                rest = x.divided({monomial[0][0]: 1})
                yield Poly.of(monomial[0][0]), rest, 4
                (monomial,) = rest.terms

    def _add_product(self, f: Poly, g: Poly, rank: int) -> None:
        if f.atoms and g.atoms:
            f, g = primitive(f)[1], primitive(g)[1]
            if (f, g) not in self._products or rank < self._products[f, g][1]:
                self._products[f, g] = f * g, rank
                self._products.setdefault((g, f), (f * g, rank + (len(g.terms) > len(f.terms))))

    def _bounds_on_products(self, model: Model) -> Iterator[Law]:
        """The rule of signs, for one factor and the distance of the other from a small integer."""
        options: list[tuple[int, tuple[str, Poly], tuple[str, Poly]]] = []
        for (f, g), (x, rank) in self._products.items():
            a, b, c = model.of(f), model.of(g), model.of(x)
            if a * b == c:
                continue
            if a == 0:
                options.append((rank, ("=", f), ("any", g)))
                continue
            f, ratio = f if a > 0 else -f, Fraction(c) / a
            if b < ratio:
                g, b, ratio = -g, -b, -ratio
            # The model has f > 0 and g > ratio. So f (g - bound) >= 0 fails for each bound between the ratio and g.
            if ratio <= 0 < b and not is_integral(g):
                options.append((rank, (">", f), (">", g)))
            elif (bound := min(max(0, math.floor(ratio) + 1), math.floor(b))) > ratio:
                if abs(bound) <= (_HIGHEST_BOUND if is_integral(g) else 1):
                    options.append((rank + abs(bound), (">=", f), (">=", g - bound)))
        for _, *factors in sorted(options, key=lambda option: option[0]):
            conditions = tuple(literal(relation, x) for relation, x in factors if relation != "any")
            (relation, f), (_, g) = factors
            yield Law(conditions, literal(relation, f * g), partial(_combine, products=[factors]))


def _reciprocals(x: Poly) -> list[Atom]:
    return [base for base in x.atoms if base.op is Op.DIV]


def _without_denominators(fact: Literal, model: Model) -> Law:
    """Each has the sign that the model gives it. One that then divides the whole relation is cancelled."""
    conditions: list[Formula] = [fact]
    steps: list[tuple[Any, ...]] = []
    cleared: Formula = fact
    while isinstance(cleared, Literal) and (reciprocals := _reciprocals(cleared.poly)):
        base = max(reciprocals, key=lambda base: base.depth)
        sign = -1 if model.of(base.args[0]) < 0 else 1
        divisor, parts = base.args[0] * sign, cleared.poly.powers_of(base)
        x = total(part * sign**exponent * divisor ** (max(parts) - exponent) for exponent, part in parts.items())
        conditions.append(literal(">", divisor))
        steps.append(("clear", cleared, Poly.of(base), Poly.of(sign)))
        quotient, rest = divide(x, divisor)
        if not rest and cleared.relation != "!=":
            steps.append(("use", f"cancel {cleared.relation}", divisor, x := quotient))
        cleared = literal(cleared.relation, x)

    def clear(p: Proof) -> None:  # as a side goal, since the rule would take the fact away
        for step in steps:
            p.apply(*step)

    return Law(tuple(conditions), cleared, partial(Proof.have, formula=cleared, by=clear))


def _residues(equations: Sequence[Literal]) -> Iterator[Law]:
    """The few remainders that each part of an equation leaves, for a modulus under which they do not add up."""
    for fact in equations:
        if found := obstruction(fact.poly):
            modulus, parts = found
            laws = [_remainders(x, modulus, values, place) for place, (x, values) in enumerate(parts)]
            yield Law((), both(*(law.conclusion for law in laws)), in_turn(*(law.proof for law in laws)))
            return


def _remainders(x: Poly, modulus: int, values: list[int], place: int) -> Law:
    claim = either(*(equal(remainder(x, Poly.of(modulus)), Poly.of(value)) for value in values))
    if claim != TRUE:
        return Law(
            (), claim, partial(Proof.have, formula=claim, by=partial(_by_residues, names=x.atoms, modulus=modulus))
        )
    # That `(a^2 + a)/2` is whole is evident, but is a linear fact only once it has a name.
    name, quotient = variable(f"~quotient{place}", "Z"), (x - values[0]) * Fraction(1, modulus)
    return Law((), equal(name, quotient), lambda p: p.apply("name", name, quotient))


def _by_residues(p: Proof, names: Sequence[Atom], modulus: int) -> None:
    p.forget(p.goal.facts)
    if names[0].op is Op.VAR:
        by_residue(p, names[0], modulus, partial(_by_residues, names=names[1:], modulus=modulus))
    else:
        lemma_without()(p)


def _use(p: Proof, lemma: str, x: Poly) -> None:
    p.use(lemma, x)


def _combine(p: Proof, products: Sequence[Sequence[tuple[str, Poly]]]) -> None:
    p.apply("combine", *map(list, products))
