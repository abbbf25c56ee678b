"""From formulas to clauses, after Nonnengart and Weidenbach, Computing Small Clause Normal Forms (2001).

A witness depends only on the variables that its own quantifier mentions. A subformula gets a name where multiplying
out would make too many clauses. Subformulas that differ only in their variables share their names and witnesses.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from prover.base.budget import Budget
from prover.base.errors import LimitReached, NotApplicable
from prover.methods.superposition.clauses import Assumed, Clause, Literal, Opened, Reading, Witness, Witnessed, tidied
from prover.methods.superposition.nodes import MOST_VARIABLES, TRUE, VARIABLES, Node, Symbol
from prover.methods.superposition.vocabulary import Vocabulary
from prover.terms.nodes import CONNECTIVES, Op, Term, joined, make, var, with_args
from prover.terms.sorts import ELEMENT
from prover.terms.walk import fold, free_variables, substitute, subterms

_MOST_COPIES = 8  # the clauses that one disjunction may be multiplied out to
_QUANTIFIERS = (Op.FORALL, Op.EXISTS)

Signed = tuple[bool, Term]  # a formula, or with False its negation


class _Name(NamedTuple):
    symbol: Symbol
    arguments: tuple[Term, ...]


class _Draft(NamedTuple):
    """A clause whose atoms are still the core's."""

    atoms: tuple[tuple[bool, Term | _Name], ...]
    grounds: tuple[Assumed | Opened | Witnessed, ...] = ()


class Clausifier:
    def __init__(self, vocabulary: Vocabulary, budget: Budget) -> None:
        self.vocabulary, self.budget = vocabulary, budget
        self._variables: set[Term] = set()
        self._names: dict[Term, Symbol] = {}
        self._witnesses: dict[Term, Witness] = {}
        self._defined: set[tuple[bool, Symbol]] = set()
        self._undefined: list[tuple[bool, Term, _Name]] = []
        self._counts: dict[Signed, int] = {}

    def clauses(self, formulas: Sequence[Term]) -> Iterator[Clause]:
        for place, formula in enumerate(formulas):
            yield from self._finished(_Draft((), (Assumed(place),)), True, formula, "clause form")
        while self._undefined:
            positive, formula, name = self._undefined.pop()
            yield from self._finished(_Draft(((not positive, name),)), positive, formula, "logic")

    def _finished(self, start: _Draft, positive: bool, formula: Term, rule: str) -> Iterator[Clause]:
        parameters = self._parameters(formula)
        for draft in self._drafts(positive, formula):
            grounds = (*start.grounds, *draft.grounds)
            atoms = (*start.atoms, *draft.atoms)
            names = [*parameters, *(ground.variable for ground in grounds if isinstance(ground, Opened))]
            if len(names) > MOST_VARIABLES:
                raise LimitReached(f"superposition takes clauses of at most {MOST_VARIABLES} variables")
            variables = dict(zip(names, VARIABLES, strict=False))
            literals = tidied(self._literal(sign, atom, variables) for sign, atom in atoms)
            if literals is not None:
                yield Clause(literals, rule, (Reading(variables, grounds),))

    def _literal(self, positive: bool, atom: Term | _Name, variables: dict[Term, Node]) -> Literal:
        if isinstance(atom, _Name):
            return positive, atom.symbol.at(tuple(variables[name] for name in atom.arguments)), TRUE
        return self.vocabulary.literal(positive, atom, variables)

    def _drafts(self, positive: bool, formula: Term) -> list[_Draft]:
        self.budget.check(5)
        if formula.op in _QUANTIFIERS:
            ground, value = self._opening(positive, formula)
            body = substitute(formula.args[1], {formula.args[0]: value})
            return [_Draft(atoms, (ground, *grounds)) for atoms, grounds in self._drafts(positive, body)]
        if formula.op not in CONNECTIVES and formula.op is not Op.TRUTH:
            return [_Draft(((positive, formula),))]
        drafts = []
        for disjunction in _conjunctive_form(positive, formula):
            named = self._to_name(formula, disjunction)
            factors = [[self._named(*part)] if part in named else self._drafts(*part) for part in disjunction]
            for choice in self.budget.paced(product(*factors)):
                atoms = tuple(atom for draft in choice for atom in draft.atoms)
                drafts.append(_Draft(atoms, tuple(ground for draft in choice for ground in draft.grounds)))
        return drafts

    def _opening(self, positive: bool, quantified: Term) -> tuple[Opened | Witnessed, Term]:
        if quantified.args[0].sort != ELEMENT:
            raise NotApplicable("superposition takes only quantifiers over elements")
        if positive == (quantified.op is Op.FORALL):
            variable = var(f"variable {len(self._variables)}", ELEMENT)
            self._variables.add(variable)
            return Opened(quantified, variable), variable
        parameters = self._parameters(quantified)
        shape = _shape(quantified, parameters)
        if shape not in self._witnesses:
            self._witnesses[shape] = self.vocabulary.witness(quantified, parameters)
        return Witnessed(self._witnesses[shape], parameters), self._witnesses[shape].at(parameters)

    def _to_name(self, whole: Term, disjunction: list[Signed]) -> list[Signed]:
        """The parts to name: the large operands of `<->` and its kin, which occur twice, and else the costliest."""
        if whole.op in (Op.IFF, Op.XOR, Op.ITE):
            return [(positive, part) for positive, part in disjunction if self._is_large(part)]
        counts = {part: self._count(*part) for part in disjunction}
        named, copies = [], 1
        for part in sorted(disjunction, key=counts.__getitem__):
            if copies > 1 and copies * counts[part] > _MOST_COPIES:
                named.append(part)
            else:
                copies *= counts[part]
        return named

    def _is_large(self, formula: Term) -> bool:
        if self._count(True, formula) * self._count(False, formula) > _MOST_COPIES:
            return True
        return any(term.op in _QUANTIFIERS for term in subterms(formula))

    def _count(self, positive: bool, formula: Term) -> int:
        """How many clauses the formula makes without names, up to a bound that is large enough to tell."""
        if (positive, formula) not in self._counts:
            count = 1
            if formula.op in _QUANTIFIERS:
                count = self._count(positive, formula.args[1])
            elif formula.op in CONNECTIVES:
                form = _conjunctive_form(positive, formula)
                count = sum(prod(self._count(*part) for part in disjunction) for disjunction in form)
            self._counts[positive, formula] = min(count, _MOST_COPIES + 1)
        return self._counts[positive, formula]

    def _named(self, positive: bool, formula: Term) -> _Draft:
        parameters = self._parameters(formula)
        shape = _shape(formula, parameters)
        if shape not in self._names:
            self._names[shape] = self.vocabulary.abbreviation(parameters, formula)
        name = _Name(self._names[shape], parameters)
        if (positive, name.symbol) not in self._defined:
            self._defined.add((positive, name.symbol))
            self._undefined.append((positive, formula, name))
        return _Draft(((positive, name),))

    def _parameters(self, formula: Term) -> tuple[Term, ...]:
        return tuple(name for name in free_variables(formula) if name in self._variables)


def _conjunctive_form(positive: bool, formula: Term) -> list[list[Signed]]:
    """A connective or a truth value, as a conjunction of disjunctions of its operands."""
    args = formula.args
    match formula.op:
        case Op.TRUTH:
            return [] if formula.data == positive else [[]]
        case Op.NOT:
            return [[(not positive, args[0])]]
        case Op.ITE:
            return [[(False, args[0]), (positive, args[1])], [(True, args[0]), (positive, args[2])]]
        case Op.IFF | Op.XOR:
            first, second = joined(Op.XOR, args[:-1]), args[-1]
            agree = positive == (formula.op is Op.IFF)
            return [[(False, first), (agree, second)], [(True, first), (not agree, second)]]
        case Op.IMPLIES:
            parts = [(not positive, args[0]), (positive, args[1])]
        case _:
            parts = [(positive, arg) for arg in args]
    is_conjunction = positive == (formula.op is Op.AND)
    return [[part] for part in parts] if is_conjunction else [parts]


def _shape(formula: Term, parameters: Sequence[Term]) -> Term:
    """The formula with standard names for its parameters, and for each bound variable the height of its quantifier."""

    def renamed(term: Term, parts: list[tuple[Term, int]]) -> tuple[Term, int]:
        height = max((height for _, height in parts), default=0)
        if term.op not in _QUANTIFIERS:
            return with_args(term, [part for part, _ in parts]), height
        bound = var(f"bound {height}", term.args[0].sort)
        return make(term.op, bound, substitute(parts[1][0], {term.args[0]: bound})), height + 1

    standard = {name: var(f"parameter {place}", ELEMENT) for place, name in enumerate(parameters)}
    return fold(substitute(formula, standard), renamed)[0]
