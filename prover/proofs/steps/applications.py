"""Applying a general line or a lemma, at values that the text shows."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from prover.base.budget import current_budget
from prover.base.errors import Rejected
from prover.kernel.core import at_sorts
from prover.methods.instances.citations import Instance
from prover.methods.instances.theorems import known
from prover.methods.writing import Fact, Writer
from prover.proofs.steps.facts import AnyFacts, Entry, Facts, Tool, by_definition
from prover.proofs.steps.shapes import (
    at_value,
    atom_of,
    inward,
    is_existential,
    is_of_sets,
    is_universal,
    operands,
    opposite,
    variable_of,
)
from prover.proofs.steps.witnesses import ground_terms, matched_values
from prover.proofs.steps.workshop import Given, Role, Trail, Workshop
from prover.terms.nodes import Op, Term, joined, negated, var
from prover.terms.sorts import ELEMENT, NUMBER, SET, Sort
from prover.terms.walk import subterms

_VALUES_TRIED = (1, 6)  # for each variable: first the likeliest alone
_MOST_INSTANCES = 150
_UNIVERSE = var("U", SET)  # the first name in the meaning of a statement about sets


class Citable(Protocol):
    """A closed formula that has been proved, or is granted."""

    @property
    def formula(self) -> Term: ...
    def cite(self, writer: Writer, sorts: Mapping[Sort, Sort]) -> Fact: ...


@dataclass(frozen=True)
class Cited:
    theorem: Citable
    members: Sort = ELEMENT  # the sort that stands for its elements

    @property
    def formula(self) -> Term:
        return at_sorts(self.theorem.formula, self._sorts)

    def write(self, writer: Writer) -> list[Fact]:
        return [self.theorem.cite(writer, self._sorts)]

    @property
    def _sorts(self) -> dict[Sort, Sort]:
        return {} if self.members == ELEMENT else {ELEMENT: self.members}


class Application(Tool):
    def __init__(self, generals: Sequence[Entry], name: str, reason: str, line: Term | None = None) -> None:
        """`line` is the fact in scope that it applies, if it is no lemma."""
        self._generals, self.name, self.reason, self.line = generals, name, reason, line

    def prepared(self, facts: AnyFacts, goal: Term) -> AnyFacts:
        """In one round: what an instance yields meets the conditions of no other."""
        for most in _VALUES_TRIED:
            wider = facts
            for entry in [found for general in self._generals for found in _Instances(facts, goal, most).of(*general)]:
                wider = wider.given(*entry)
            if (wider.show if is_existential(goal) else wider.stands)(goal) is not None:
                break
        return wider


def of_lemma(name: str, theorem: Citable, shop: Workshop, goal: Term) -> Application:
    """One about any sets holds of sets of numbers, of pairs and of sets too, in their universe."""
    generals = [Entry(theorem.formula, (Cited(theorem),))]
    if theorem.formula.op is Op.FORALL and variable_of(theorem.formula) is _UNIVERSE:
        sorts = dict.fromkeys(term.sort.parts[0] for term in subterms(goal) if term.sort.is_set and term.args)
        for sort in (sort for sort in sorts if sort != ELEMENT):
            cited, universe = Cited(theorem, sort), shop.translation.universe(sort)
            with suppress(Rejected):  # it has an element and a thing of that sort under one name
                general = cited.formula
                generals.append(Entry(at_value(general, universe), (cited, Instance(general, universe))))
    return Application(generals, f"`{name}`", name)


def of_library(name: str, lemmas: Sequence[str]) -> Application:
    return Application([Entry(known(lemma).formula, (Cited(known(lemma)),)) for lemma in lemmas], name, name)


def general_lines(facts: Facts) -> Iterator[Application]:
    for entry in facts:
        if generals := list(general_forms(facts, entry)):
            roles = {line.role for line in entry.trail if isinstance(line, Given)}
            is_assumed = bool(roles & {Role.HYPOTHESIS, Role.INDUCTION})
            name = "universal instantiation" if is_universal(entry.formula) else "a relation between sets above"
            reason = "hypothesis" if is_assumed else ""
            if labels := facts.shop.axioms_in(entry.trail):
                name, reason = f"the axiom `{labels[0]}`", labels[0]
            yield Application(generals, name, reason, entry.formula)


def general_forms(facts: Facts, entry: Entry) -> Iterator[Entry]:
    """`A subset B`, `A = B` and `disjoint(A, B)` speak of all members."""
    formula = entry.formula
    if is_universal(formula):
        if formula not in facts.shop.declared.values():
            yield entry
    elif is_of_sets(formula):
        if not facts.shop.goes_without_saying(formula) and (meaning := by_definition(formula)):
            for part in operands(Op.AND, meaning.formula):
                yield from general_forms(facts, Entry(part, (*entry.trail, *meaning.trail)))


class _Instances:
    def __init__(self, facts: Facts, goal: Term, most_values: int) -> None:
        self._facts, self._left, self._most_values = facts, _MOST_INSTANCES, most_values
        self._in_goal = ground_terms(goal)
        self._terms = ground_terms(goal, *(entry.formula for entry in facts))

    def of(self, formula: Term, trail: Trail) -> Iterator[Entry]:
        facts = self._facts
        for part in operands(Op.AND, formula):
            current_budget().check(4)
            yield Entry(part, trail)
            if is_universal(part):
                for value in self._values(part):
                    self._left -= 1
                    if self._left >= 0:
                        yield from self.of(at_value(part, value), (*trail, Instance(atom_of(part), value)))
            elif part.op is Op.IMPLIES:
                yield from self._of_conditional(part.args[0], part.args[1], trail)
            elif part.op is Op.IFF:
                for premise, conclusion in part.args, part.args[::-1]:
                    yield from self._of_conditional(premise, conclusion, trail)
            elif part.op is Op.OR:
                yield from narrowed(facts, Entry(part, trail))

    def _of_conditional(self, premise: Term, conclusion: Term, trail: Trail) -> Iterator[Entry]:
        if (met := self._facts.show(premise)) is not None:
            yield from self.of(conclusion, (*trail, *met))
        may_deny = met is None or self._facts.shop.goes_without_saying(premise) or premise in self._in_goal
        if (
            may_deny
            and not is_universal(inward(conclusion))
            and (denied := self._facts.show(negated(conclusion))) is not None
        ):
            yield from narrowed(self._facts, Entry(negated(premise), (*trail, *denied)), always=True)

    def _values(self, general: Term) -> list[Term]:
        variable = variable_of(general)
        if variable in self._facts.shop.translation.universes.values():
            return [variable]
        quantified = atom_of(general)
        values = [*matched_values(quantified, self._in_goal), *matched_values(quantified, self._terms)]
        if variable.sort == NUMBER:
            values += matched_values(quantified, self._terms, solving=True)
        if len(values := list(dict.fromkeys(values))) < 2:
            values += [term for term in self._in_goal if term.sort == variable.sort][::-1]
        return list(dict.fromkeys(values))[: self._most_values]


def narrowed(facts: Facts, entry: Entry, always: bool = False) -> Iterator[Entry]:
    """A disjunction without the alternatives that the facts deny. One stays, since only `contradiction` is false."""
    alternatives, trail = operands(Op.OR, entry.formula), entry.trail
    denials = {part: facts.show(opposite(part)) for part in alternatives} if alternatives[1:] else {}
    kept = [part for part in alternatives if denials.get(part) is None]
    for rest in [kept] if kept else [[part] for part in alternatives]:
        if always or len(rest) < len(alternatives):
            shown = (step for part, denial in denials.items() if part not in rest for step in denial or ())
            yield Entry(joined(Op.OR, rest), (*trail, *shown))
