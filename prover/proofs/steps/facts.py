"""The facts in scope, taken apart as far as routine work goes."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import NamedTuple, Self, TypeVar

from prover.methods.instances.citations import Instance
from prover.methods.instances.theorems import definition
from prover.proofs.steps.shapes import atom_of, inward, is_existential, is_literal, operands, opposite
from prover.proofs.steps.workshop import Given, Trail, Workshop
from prover.terms.nodes import Op, Term, implies, joined, negated, truth
from prover.terms.walk import subterms

_ALWAYS_UNFOLDED = (Op.EMPTY, Op.CROSS, Op.NUMBERS)

AnyFacts = TypeVar("AnyFacts", bound="Facts")


class Entry(NamedTuple):
    formula: Term
    trail: Trail


class Tool:
    """A definition, a law or a general line. This one is none: it leaves a step to routine work."""

    name = ""  # as in "it follows by ..."
    reason = ""  # what a line would give after `by`

    def prepared(self, facts: AnyFacts, goal: Term) -> AnyFacts:
        """With what it adds to them."""
        return facts

    def meaning(self, facts: "Facts", literal: Term) -> Entry | None:
        """An equivalent of a literal."""
        return None

    def consequence(self, facts: "Facts", literal: Term) -> Entry | None:
        return self.meaning(facts, literal)

    def settled(self, facts: "Facts", goal: Term) -> Trail | None:
        """A literal or a disjunction that routine work has left."""
        return None


ROUTINE = Tool()


class Facts:
    """Never changed once it is made. `routine.py` adds what follows from them."""

    def __init__(self, shop: Workshop) -> None:
        self.shop, self.tool = shop, ROUTINE
        self.entries: dict[int, Entry] = {}
        self.answers: dict[object, Trail | None] = {}

    def show(self, goal: Term) -> Trail | None:
        raise NotImplementedError

    def __iter__(self) -> Iterator[Entry]:
        """The latest first."""
        return reversed(list(self.entries.values()))

    def given(self, formula: Term, trail: Trail = ()) -> Self:
        """Without a trail, it is supposed."""
        facts = self._copy()
        facts._add(formula, trail)
        return facts

    def with_line(self, line: Given) -> Self:
        return self.given(line.formula, (line,))

    def using(self, tool: Tool) -> Self:
        facts = self._copy()
        facts.tool = tool
        for entry in self.entries.values():
            if is_literal(entry.formula):
                facts._unfold(entry)
        return facts

    def only(self, keeps: Callable[[Given], bool]) -> Self:
        """Those that rest on such lines alone."""
        facts = self._copy()
        facts.entries = {
            key: entry
            for key, entry in self.entries.items()
            if all(keeps(line) for line in entry.trail if isinstance(line, Given))
        }
        return facts

    def without(self, formula: Term) -> Self:
        facts = self._copy()
        facts.entries.pop(self.shop.number(inward(formula)), None)
        return facts

    def stands(self, formula: Term) -> Trail | None:
        entry = self.entries.get(self.shop.number(inward(formula)))
        return entry and entry.trail

    def terms(self) -> list[Term]:
        """The latest first."""
        return subterms(*(entry.formula for entry in self))

    def unfolded(self, literal: Term) -> Entry | None:
        """What goes without a definition: the members of `{}`, of a product and of R, and equal pairs."""
        atom = atom_of(literal)
        is_plain = atom.op is Op.IN and atom.args[1].op in _ALWAYS_UNFOLDED
        if not (is_plain or (atom.op is Op.EQ and atom.args[0].sort.kind == "pair")):
            return None
        return by_definition(literal)

    def _copy(self) -> Self:
        facts = copy(self)
        facts.entries, facts.answers = dict(self.entries), {}
        return facts

    def _add(self, formula: Term, trail: Trail) -> None:
        for part in operands(Op.AND, formula):
            key = self.shop.number(part)
            if part is truth(True) or key in self.entries:
                continue
            entry = self.entries[key] = Entry(part, trail)
            self.answers = {}
            if part.op is Op.OR:
                self._narrow(entry)
            elif part.op is Op.IFF:
                self._add(joined(Op.AND, [implies(*part.args), implies(*part.args[::-1])]), trail)
            elif is_literal(part):
                self._locate(entry)
                self._unfold(entry)

    def _unfold(self, entry: Entry) -> None:
        if meaning := self.unfolded(entry.formula) or self.tool.consequence(self, entry.formula):
            self._add(meaning.formula, (*entry.trail, *meaning.trail))

    def _narrow(self, entry: Entry) -> None:
        """Without the alternatives that would put something outside its universe or its domain."""
        kept, trail = [], entry.trail
        alternatives = operands(Op.OR, entry.formula)
        for part in alternatives:
            atom = opposite(part)
            is_domain = atom.op is Op.IN and (atom.args[1].op is Op.NUMBERS or atom.args[1] in self.shop.sources)
            is_idle = part is truth(False) or (part.op is Op.NOT and (is_domain or self.shop.goes_without_saying(atom)))
            shown = self.show(inward(negated(part))) if is_idle else None
            if shown is None:
                kept.append(part)
            else:
                trail += shown
        if len(kept) < len(alternatives):
            self._add(joined(Op.OR, kept), trail)

    def _locate(self, entry: Entry) -> None:
        """A pair of a declared relation has its components in the relation's sets."""
        atom = entry.formula
        inclusion = self.shop.declared.get(atom.args[1]) if atom.op is Op.IN else None
        if inclusion and (trail := self.stands(inclusion)) is not None and (general := by_definition(inclusion)):
            instance = Instance(general.formula, atom.args[0])
            self._add(instance.formula.args[1].args[1], (*entry.trail, *trail, *general.trail, instance))


def by_definition(literal: Term) -> Entry | None:
    """One step nearer to the members, by an axiom of the foundation."""
    use = definition(atom_of(literal))
    if use is None:
        return None
    meaning = use.formula.args[1]
    return Entry(negated(meaning) if literal.op is Op.NOT else meaning, (use,))


def existentials(facts: Facts) -> list[Entry]:
    return [entry for entry in facts if is_existential(entry.formula)]
