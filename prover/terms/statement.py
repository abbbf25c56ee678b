"""A statement: a claim, with everything that its meaning depends on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from prover.terms.nodes import (
    BINDERS,
    CONNECTIVES,
    QUANTIFIERS,
    SET_OPERATORS,
    Op,
    Term,
    applied,
    for_all,
    implies,
    joined,
    make,
    numeral,
    var,
)
from prover.terms.sorts import NUMBER, PROPOSITION, SET, map_of
from prover.terms.walk import free_variables, fresh_name, names_in, substitute, subterms
from prover.terms.words import Word

Domain = Literal["N", "Z", "Q", "R"]
Subject = Literal["logic", "numbers", "general", "structure", "axioms", "game"]
GEOMETRY_AND_GAMES = ("structure", "axioms", "game")

_SET_RELATIONS = {Op.EQ, Op.SUBSET, Op.PSUBSET, Op.DISJOINT}
_BEYOND_ARITHMETIC = {Op.AT, Op.BIG_AND, Op.BIG_OR, Op.BIG_XOR, Op.HAS_VALUE, Op.WORD, Op.CASES, Op.PROVIDED}
_BEYOND_ARITHMETIC |= {Op.LIMIT, Op.CONVERGES, Op.TENDS}
_BOOLEAN = CONNECTIVES | SET_OPERATORS | _SET_RELATIONS | {Op.VAR, Op.TRUTH, Op.EMPTY, Op.UNIVERSE}


class Recurrence(NamedTuple):
    """A sequence: `name(i)` is `first[i]` where that is listed, and else `name(parameter + offset) = rule`.

    It is undefined below its least listed index, and at anything but an integer. The reader has made sure that the
    rule calls the sequence at smaller indices only. No binder of the statement shadows a free name of the rule.
    """

    name: str
    first: Mapping[int, Term]
    parameter: Term
    offset: int
    rule: Term

    @property
    def parameters(self) -> list[Term]:
        """The free names on which its values depend."""
        of_rule = [name for name in free_variables(self.rule) if name is not self.parameter]
        return [*free_variables(*self.first.values()), *of_rule]

    @property
    def is_arithmetic(self) -> bool:
        return all(_is_arithmetic(term) for term in subterms(self.rule, *self.first.values()))

    def unfold(self, index: Term) -> Term:
        """What the rule says at `index`. It applies only where `first` does not."""
        shifted = make(Op.ADD, index, numeral(-self.offset)) if self.offset else index
        return substitute(self.rule, {self.parameter: shifted})


class Structure(NamedTuple):
    """A finite incidence structure. A line lists the positions of its points; two lines may list the same."""

    name: str
    points: tuple[str, ...]
    lines: tuple[tuple[int, ...], ...]


class System(NamedTuple):
    """Named axioms. In a geometry they have no free names; otherwise those are the constants of the whole system."""

    name: str
    axioms: Mapping[str, Term]
    is_geometry: bool = True


class Declaration(NamedTuple):
    """What `given` says of a name. A function is a map, and a relation is a set of pairs.

    The reader writes `f(x)` as `PROVIDED(APPLY(f, x), x in source)`, so that it has no value elsewhere.
    """

    source: Term
    target: Term

    def of(self, name: Term) -> Term:
        """That the name is such a function or relation."""
        if name.sort.is_set:
            return make(Op.SUBSET, name, make(Op.CROSS, self.source, self.target))
        argument = var(fresh_name("x", names_in(name, *self)), name.sort.parts[0])
        inside = make(Op.IN, applied(name, argument), self.target)
        return for_all([argument], implies(make(Op.IN, argument, self.source), inside))


class Lemma(NamedTuple):
    """An earlier statement of the script. `evidence` is None until it has been proved and checked."""

    name: str
    statement: "Statement"
    evidence: Any = None
    is_named: bool = False  # after `using`


@dataclass(frozen=True)
class Statement:
    """For all values of the free names, in their domains, that meet the conditions, the claim is defined and true.

    The conditions guard each other from left to right. An expression is a statement whose claim has another sort.
    """

    claim: Term
    conditions: tuple[Term, ...] = ()
    domains: Mapping[str, Domain] = field(default_factory=dict)  # of every free number
    recurrences: Mapping[str, Recurrence] = field(default_factory=dict)
    declarations: Mapping[Term, Declaration] = field(default_factory=dict)
    structure: Structure | None = None  # `in fano:`
    system: System | None = None  # `from Four:`
    game: Any = None  # the rules of the one VALUE term, with `start()` at the position after its moves

    # These say how it was written, and have no bearing on what it means.
    source: str = field(default="", compare=False)  # a script that reads as this statement
    over_gf2: bool = field(default=False, compare=False)
    over_bool: bool = field(default=False, compare=False)
    names: Mapping[Term, str] = field(default_factory=dict, compare=False)  # from `let`
    written: Mapping[Term, Term] = field(default_factory=dict, compare=False)  # the claim and conditions, abbreviated
    notes: tuple[str, ...] = field(default=(), compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)  # readings that the writer may not mean
    lemmas: tuple[Lemma, ...] = field(default=(), compare=False)  # that a proof may use
    laws: Mapping[str, Term] = field(default_factory=dict, compare=False)  # truths that the core hands to a leaf
    proof: tuple[str, int] | None = field(default=None, compare=False)  # the text below it, and where that starts

    @property
    def premises(self) -> tuple[Term, ...]:
        """The conditions, after the declarations and the axioms of a system that is no geometry."""
        axioms = () if self.system is None or self.system.is_geometry else self.system.axioms.values()
        return (*(declaration.of(name) for name, declaration in self.declarations.items()), *axioms, *self.conditions)

    @property
    def goal(self) -> Term:
        """The claim under its premises, as one proposition. An expression stands alone."""
        if not self.premises or self.claim.sort != PROPOSITION:
            return self.claim
        return make(Op.IMPLIES, joined(Op.AND, self.premises), self.claim)

    @cached_property
    def all_recurrences(self) -> dict[str, Recurrence]:
        """Its own, and those of its lemmas. They come from one script, so a name has one definition."""
        earlier = {name: each for lemma in self.lemmas for name, each in lemma.statement.all_recurrences.items()}
        return earlier | dict(self.recurrences)

    @cached_property
    def is_first_order(self) -> bool:
        """Whether it has undeclared predicates or functions, or axioms of elements. Then its universe is not empty."""
        is_algebra = self.system is not None and not self.system.is_geometry
        return is_algebra or any(term.op is Op.APPLY and term.args[0] not in self.declarations for term in self.terms)

    @cached_property
    def variables(self) -> list[Term]:
        """The free variables, those of the recurrences included. Families are not variables: see `families`."""
        binds = any(term.op in BINDERS for term in self.terms)
        found = free_variables(self.claim, *self.premises) if binds else [t for t in self.terms if t.op is Op.VAR]
        for recurrence in self.recurrences.values():
            found += recurrence.parameters
        return list(dict.fromkeys(found))

    @cached_property
    def terms(self) -> list[Term]:
        """The subterms of the claim and the premises, children first."""
        return subterms(self.claim, *self.premises)

    @property
    def families(self) -> dict[str, Term]:
        """One member of each family, which shows the family's sort and those of its indices."""
        return {term.data: term for term in self.terms if term.op is Op.AT}

    @cached_property
    def subject(self) -> Subject:
        """Which methods apply. "logic" has propositions, and relations between plain subsets of the universe.

        "general" is whatever fits no leaf of the kernel.
        """
        if self.game is not None:
            return "game"
        if self.structure is not None:
            return "structure"
        if self.system is not None:
            return "axioms" if self.system.is_geometry else "general"
        if all(_is_boolean(term) for term in self.terms):
            return "logic"
        is_arithmetic = all(map(_is_arithmetic, self.terms))
        return "numbers" if is_arithmetic and all(r.is_arithmetic for r in self.recurrences.values()) else "general"

    @cached_property
    def own_words(self) -> list[Word]:
        """The user's recursions with numbers as values: those in the statement, and those that they call."""
        found = list(dict.fromkeys(term.data for term in self.terms if _is_own_number(term)))
        for word in found:
            calls = dict.fromkeys(term.data for term in subterms(word.body) if _is_own_number(term))
            found += [other for other in calls if other not in found]
        return found

    @cached_property
    def is_nearly_arithmetic(self) -> bool:
        """Whether all is arithmetic but for its own words, and for families of numbers such as `a[k]`."""
        bodies = subterms(*(word.body for word in self.own_words))
        if any(term.op is Op.CALL for term in bodies):  # it would bring parameters that the word does not show
            return False
        ends = [end for declaration in self.declarations.values() for end in declaration]
        if self.subject not in ("numbers", "general") or any(end.op is not Op.NUMBERS for end in ends):
            return False
        terms = [*self.undeclared.terms, *(term for term in bodies if term.op is not Op.CASES)]
        return all(map(_is_nearly_arithmetic, terms)) and all(r.is_arithmetic for r in self.recurrences.values())

    @property
    def undeclared(self) -> "Statement":
        """Without the premises that its declarations add. Their conditions on arguments stay in the terms."""
        return replace(self, declarations={}) if self.declarations else self

    @property
    def opened(self) -> "Statement":
        """The same statement with its leading `forall`s dropped, so that a counterexample can name their values."""
        return self._opened if self.claim.op is Op.FORALL else self

    @cached_property
    def _opened(self) -> "Statement":
        claim, taken = self.claim, {variable.data for variable in self.variables} | set(self.families)
        domains = dict(self.domains)
        while claim.op is Op.FORALL and claim.args[0].data not in taken and _is_used(claim):
            name, claim = claim.args
            taken.add(name.data)
            if name.sort == NUMBER:
                domains[name.data] = "R"
        return replace(self, claim=claim, domains=domains)


def _is_arithmetic(term: Term) -> bool:
    if term.op in QUANTIFIERS:
        return term.args[0].sort == PROPOSITION
    if term.op in _BEYOND_ARITHMETIC:
        return False
    if any(arg.op is Op.NUMBERS for arg in term.args):
        return term.op is Op.IN and term.args[1].data in ("N", "Z")
    return term.sort in (NUMBER, PROPOSITION) or term.op is Op.NUMBERS


def is_of_a_family(term: Term) -> bool:
    """Is it a number such as `a[k]`: a name for a function, at one number?"""
    return term.op is Op.APPLY and term.args[0].op is Op.VAR and term.args[0].sort == map_of(NUMBER, NUMBER)


def _is_nearly_arithmetic(term: Term) -> bool:
    if is_of_a_family(term) or (term.op is Op.VAR and term.sort == map_of(NUMBER, NUMBER)):
        return True
    is_extra = _is_own_number(term) or (term.op is Op.PROVIDED and term.sort == NUMBER)
    return (is_extra or _is_arithmetic(term)) and not any(arg.sort.is_map for arg in term.args)


def _is_own_number(term: Term) -> bool:
    return term.op is Op.WORD and term.data.domain is None and term.sort == NUMBER


def _is_boolean(term: Term) -> bool:
    if term.op in (Op.FORALL, Op.EXISTS):
        return term.args[0].sort == PROPOSITION
    return term.op in _BOOLEAN and term.sort in (PROPOSITION, SET)


def _is_used(quantifier: Term) -> bool:
    # `forall x: false` holds in the empty universe, and `false` does not.
    return quantifier.args[0] in free_variables(quantifier.args[1])
