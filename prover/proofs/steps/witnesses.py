"""The values for a quantifier that the text shows."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from prover.algebra.normal_forms import divide
from prover.algebra.normal_terms import written
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.instances.matching import Match
from prover.methods.instances.shapes import closed, replaced
from prover.methods.instances.unknowns import is_beyond_leaves, outermost
from prover.proofs.steps.arithmetic import is_comparison, normal_form
from prover.proofs.steps.numbers import NumberFacts
from prover.proofs.steps.shapes import atom_of
from prover.terms.nodes import BINDERS, CONNECTIVES, Op, Term, in_domain, joined, make, var
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, free_in, substitute, subterms

_MOST_TARGETS = 400


def matched_values(quantified: Term, targets: Sequence[Term], solving: bool = False) -> list[Term]:
    """Those at which a part of the body becomes one of the targets. The larger the part, the earlier they come."""
    variable, body = quantified.args
    parts = subterms(body)
    open_names = {variable, *(part.args[0] for part in parts if part.op in BINDERS)}
    patterns = [part for part in parts if part.args and variable in free_in(part)]
    patterns += [make(Op.EQ, *part.args[::-1]) for part in patterns if part.op is Op.EQ]
    patterns.sort(key=lambda part: (_is_bare_guard(part), -len(subterms(part))))
    found: dict[Term, None] = {}
    for pattern in patterns:
        if found and _is_bare_guard(pattern):
            break
        for target in targets[:_MOST_TARGETS]:
            match = Match(open_names).extended(pattern, target, solving) if target.op is pattern.op else None
            value = match and match.values.get(variable)
            if value and value.sort == variable.sort:
                found[value] = None
    return list(found)


def _is_bare_guard(part: Term) -> bool:
    is_membership = part.op in (Op.IN, Op.SUBSET) and part.args[0].op is Op.VAR
    return is_membership and (part.args[1].op is Op.NUMBERS or part.args[1].data == "U")


def ground_terms(*formulas: Term) -> list[Term]:
    return list(dict.fromkeys(term for formula in formulas for term in reversed(closed(formula))))


def shown_values(facts: NumberFacts, existence: Term) -> Iterator[Term]:
    """Candidates for a witness, the likeliest first. The claim itself shows one only as in `exists k: k = n + 1`."""
    quantified = atom_of(existence)
    variable, body = quantified.args
    terms = ground_terms(*(entry.formula for entry in facts))
    yield from matched_values(quantified, terms)
    equations = [part for part in conjuncts(body) if part.op is Op.EQ]
    sides = [pair for part in equations for pair in (part.args, part.args[::-1])]
    yield from (value for name, value in sides if name is variable and free_in(value) <= free_in(quantified))
    if variable.sort == NUMBER and any(in_domain(variable, domain) in conjuncts(body) for domain in "NZ"):
        for equation in filter(is_comparison, equations):
            yield from _quotients(facts, equation, variable)
    alike = [term for term in terms if term.sort == variable.sort and term.op not in CONNECTIVES]
    yield from sorted(alike, key=lambda term: term.op is not Op.VAR)


def _quotients(facts: NumberFacts, equation: Term, variable: Term) -> Iterator[Term]:
    """The k of `x = d*k + r`, if x is evidently of that form, as it stands or as an equation in scope gives it."""
    if not free_in(equation) - {variable} <= free_in(joined(Op.AND, [entry.formula for entry in facts])):
        return
    forms = Forms(facts, equation)
    name, difference = forms.of(variable), forms.of(make(Op.ADD, equation.args[0], make(Op.NEG, equation.args[1])))
    parts = difference.powers_of(name.atoms[0]) if difference and name else {}
    if max(parts, default=0) == 1 and (parts[1].atoms or not -1 <= parts[1].constant <= 1):
        for x in forms.equal_to(parts.get(0, Poly.of(0))):
            quotient, rest = divide(x, -parts[1])
            if not rest and has_whole_coefficients(quotient):
                yield forms.term(quotient)


def has_whole_coefficients(x: Poly) -> bool:
    return all(Fraction(c).denominator == 1 for c in x.terms.values())


class Forms:
    """Numbers in normal form, with a letter for each unknown."""

    def __init__(self, facts: NumberFacts, goal: Term) -> None:
        self._facts = facts
        self._equations = [entry.formula for entry in facts.premises_for(goal) if entry.formula.op is Op.EQ]
        whole = joined(Op.AND, [goal, *self._equations])
        unknowns = outermost(whole, lambda term: is_beyond_leaves(term) or term.op in (Op.MOD, Op.BINOMIAL))
        self._letters = {term: var(f"unknown{place}") for place, term in enumerate(unknowns)}
        names = Statement(replaced(whole, self._letters), recurrences=facts.shop.recurrences).variables
        values = {letter: term for term, letter in self._letters.items()}
        self._domains = {name.data: facts.domain_of(values.get(name, name))[0] for name in names if name.sort == NUMBER}

    def of(self, number: Term) -> Poly | None:
        return normal_form(self._facts.shop, replaced(number, self._letters), self._domains)

    def term(self, x: Poly) -> Term:
        return substitute(written(x, factor=False), {letter: term for term, letter in self._letters.items()})

    def equal_to(self, x: Poly) -> Iterator[Poly]:
        """It, and what one equation makes of it."""
        yield x
        for equation in reversed(self._equations):
            left, right = map(self.of, equation.args)
            if left is not None and right is not None and left != right:
                yield from (x - left + right, x + left - right)
