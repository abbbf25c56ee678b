"""Whether a claim is one small step from the lines in scope, and whether it uses the reason that it gives."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from prover.algebra.boolean.gf2 import polynomial_of
from prover.algebra.boolean.pointwise import is_pointwise
from prover.methods.instances.citations import Witness
from prover.proofs.steps import definitions, laws, reasons
from prover.proofs.steps.applications import Citable, general_lines, of_lemma, of_library
from prover.proofs.steps.arithmetic import is_comparison
from prover.proofs.steps.collecting import Ended, collected
from prover.proofs.steps.definitions import Definition
from prover.proofs.steps.equality import equality
from prover.proofs.steps.facts import ROUTINE, Entry, Tool
from prover.proofs.steps.inference import RULES
from prover.proofs.steps.reasons import ALGEBRA, DEFINITION, HYPOTHESIS, INSTANTIATION, LOGIC, Reason
from prover.proofs.steps.routine import Routine, all_shown, first_shown, is_plain
from prover.proofs.steps.shapes import at_value, atom_of, inward, is_existential, is_universal, variable_of
from prover.proofs.steps.workshop import Given, Role, Trail
from prover.terms.nodes import CONNECTIVES, Op, Term, implies, joined, truth
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, free_in, subterms

_DEFINITIONS = (
    *definitions.OF_SETS,
    definitions.DIVISIBILITY,
    definitions.RATIONALS,
    *definitions.OF_NUMBERS,
    definitions.INCLUSION,
    definitions.EQUALITY,
    *definitions.OF_THE_LIBRARY,
)
_LAWS_OF_ARITHMETIC = (laws.ORDER, laws.GROUPING, "distributive law", "identity law", "simplification", "addition")
_ALSO_DEFINITIONS = ("conditional law", "biconditional law", "difference law")
_RECENT_LINES = 12


class Way(NamedTuple):
    """How a step is small. `name` follows "it is by", and `reason` is what the line could give."""

    trail: Trail
    name: str
    reason: str


@dataclass(frozen=True)
class Standing:
    """All that is in scope at one line."""

    facts: Routine
    blocks: tuple[Ended, ...] = ()
    lines: tuple[tuple[Term, Given], ...] = ()  # as they were stated, for the laws to rewrite
    lemmas: tuple[tuple[str, Citable], ...] = ()

    def with_line(self, line: Given, stated: Term | None = None) -> "Standing":
        lines = (*self.lines, (stated, line)) if stated else self.lines
        return replace(self, facts=self.facts.with_line(line), lines=lines)

    def only(self, keeps: Callable[[Given], bool]) -> "Standing":
        blocks = (block for block in self.blocks if all(keeps(g) for g in block.trail if isinstance(g, Given)))
        lines = (each for each in self.lines if keeps(each[1]))
        return Standing(self.facts.only(keeps), tuple(blocks), tuple(lines), self.lemmas)


class Judge:
    """Of one claim. `stated` is its term in the statement's language, and `goal` that in the core."""

    def __init__(self, standing: Standing, stated: Term, has_definitions: bool = True, goal: Term | None = None):
        """`has_definitions` tells whether the text uses words that the reader has unfolded already."""
        self._standing, self._facts, self.stated = standing, standing.facts, stated
        self.goal = goal or standing.facts.shop.core(stated)
        self._has_definitions = has_definitions
        self._rewriter = laws.Rewriter()
        self._trails: dict[Tool, Trail | None] = {}

    def way(self) -> Way | None:
        return next(self._ways(), None)

    def rests_on_own_lines(self) -> bool:
        """Whether it stands already, or collects what the proof has shown."""
        trail = first_shown([self._facts.stands(self.goal), self._collected])
        return any(isinstance(line, Given) and line.role is Role.LINE for line in trail or ())

    def _ways(self) -> Iterator[Way]:
        if self._is_law_chain:
            yield from self._by_laws()
        if (trail := self._by(ROUTINE)) is not None:
            yield self._routine_way(trail)
        if (trail := self._collected) is not None:
            yield Way(trail, "collecting the blocks above", "")
        for tool in self._unnamed_tools():
            if (trail := self._by(tool)) is not None:
                yield Way(trail, tool.name, tool.reason)
        if not self._is_law_chain:
            yield from self._by_laws()

    def _routine_way(self, trail: Trail) -> Way:
        if self._needs(Role.INDUCTION):
            return Way(trail, "the induction hypothesis", HYPOTHESIS)
        if is_comparison(self.goal):
            return Way(trail, "algebra", ALGEBRA)
        law = next(self._by_laws(), None)
        return Way(trail, law.name, law.reason) if law else Way(trail, "routine work", "")

    def _unnamed_tools(self) -> Iterator[Tool]:
        yield from definitions.in_play(_DEFINITIONS, self._facts, self.goal)
        yield from RULES
        yield from definitions.in_play([definitions.REMAINDERS], self._facts.only(lambda _: False), self.goal)
        yield from self._general_lines
        yield from self._lemmas.values()
        yield from definitions.in_play(definitions.LAWS_OF_NUMBERS, self._facts.only(lambda _: False), self.goal)

    @cached_property
    def _general_lines(self) -> list[Tool]:
        return list(general_lines(self._facts))

    @cached_property
    def _lemmas(self) -> Mapping[str, Tool]:
        lemmas = reversed(self._standing.lemmas)
        return {name: of_lemma(name, theorem, self._facts.shop, self.goal) for name, theorem in lemmas}

    @cached_property
    def _collected(self) -> Trail | None:
        return collected(self._facts, self._standing.blocks, self.goal) if self._standing.blocks else None

    @cached_property
    def _is_law_chain(self) -> bool:
        """Between `===` or equal sets, only order and grouping are routine."""
        if self.stated.op is Op.EQ:
            return self.stated.args[0].sort.is_set
        is_equivalence = self.stated.op is Op.IFF and self.stated.data == "==="
        return is_equivalence and Statement(self.stated).subject == "logic"

    # Tools

    def _by(self, tool: Tool) -> Trail | None:
        if tool not in self._trails:
            self._trails[tool] = self._with(tool, self._facts, self.goal)
        return self._trails[tool]

    def _with(self, tool: Tool, facts: Routine, goal: Term) -> Trail | None:
        if goal is truth(False):
            ready = facts if tool is ROUTINE else tool.prepared(facts.using(tool), goal)
            return ready.absurdity()
        if tool is ROUTINE and self.stated.data == "gf2" and self.stated.op is Op.IFF:
            is_identity = is_pointwise(self.stated) and polynomial_of(self.stated) == 1
            return () if is_identity else self._replacing(facts)
        if tool is ROUTINE:
            return self._replacing(facts) if self._is_law_chain and goal.op is Op.IFF else facts.show(goal)
        ready = tool.prepared(facts.using(tool), goal)
        if self._is_law_chain and tool in self._lemmas.values():
            trail = self._replacing(ready) if goal.op is Op.IFF else ready.show(goal)
            return first_shown(self._regrouping(ready)) if trail is None else trail
        if self._is_law_chain and goal.op is Op.IFF:
            return None
        if (trail := ready.show(goal)) is not None:
            return trail
        return self._inside(tool, facts, inward(goal))

    def _replacing(self, facts: Routine) -> Trail | None:
        return first_shown([facts.stands(self.goal), equality(facts, self.goal.args[0], self.goal.args[1])])

    def _regrouping(self, ready: Routine) -> Iterator[Trail | None]:
        """An instance of a lemma fits the link once its operands are ordered and grouped anew."""
        key, sides = self._rewriter.key, self.goal.args
        for entry in ready:
            if entry.formula.op is self.goal.op and self._facts.stands(entry.formula) is None:
                old, new = entry.formula.args
                ways = (sides, sides[::-1])
                if any(key(self._rewriter.exchanged(one, old, new)) == key(other) for one, other in ways):
                    yield ready.by_search(self.goal, [entry])

    def _inside(self, tool: Tool, facts: Routine, goal: Term) -> Trail | None:
        """The tool may also work on what the claim itself assumes."""
        if goal.op is Op.IMPLIES:
            return self._with(tool, facts.given(goal.args[0]), goal.args[1])
        if goal.op is Op.IFF:
            return all_shown(self._with(tool, facts, implies(*sides)) for sides in (goal.args, goal.args[::-1]))
        if is_universal(goal):
            witness = Witness(atom_of(goal), facts.shop.new(variable_of(goal).sort))
            body = at_value(goal, witness.value)
            return all_shown([(witness,), self._with(tool, facts, body)]) if is_plain(body, witness.value) else None
        return None

    # Laws

    def _by_laws(self, named: str = "") -> Iterator[Way]:
        for source, one, other in self._rewritings():
            for law in self._rewriter.laws_between(one, other):
                if law == named or (not named and law != laws.NEGATED_CONDITIONAL):
                    if (trail := self._valid(source)) is not None:
                        yield Way(trail, laws.with_its_article(law), law)
            is_identical = self._is_law_chain and self._rewriter.key(one, False) == self._rewriter.key(other, False)
            if not named and is_identical and source is None and (trail := self._valid(source)) is not None:
                yield Way(trail, "routine work", "")

    def _rewritings(self) -> Iterator[tuple[Given | None, Term, Term]]:
        """The two sides of the claim; the claim and `true`; or a line in scope and the claim."""
        stated = self.stated
        if stated.op in (Op.IFF, Op.IMPLIES) or (stated.op in (Op.EQ, Op.SUBSET) and stated.args[0].sort.is_set):
            yield None, stated.args[0], stated.args[1]
        if stated.op is Op.OR:
            yield None, stated, truth(True)
        for text, line in () if self._is_law_chain else reversed(self._standing.lines[-_RECENT_LINES:]):
            for part in dict.fromkeys([text, *conjuncts(text)]):
                is_compound = part.op in CONNECTIVES or any(arg.sort.is_set and arg.args for arg in part.args)
                if is_compound and (free_in(part) <= free_in(stated) or free_in(stated) <= free_in(part)):
                    yield line, part, stated

    def _valid(self, source: Given | None) -> Trail | None:
        """A law between propositions needs no more than the kernel's logic."""
        lines = (source,) if source else ()
        terms = subterms(self.goal, *(line.formula for line in lines))
        if not any(term.op in (Op.FORALL, Op.EXISTS) or (term.sort.is_set and term.args) for term in terms):
            if self.goal.op is not Op.EQ and self.goal.op is not Op.SUBSET:
                return lines
        evident = self._facts.evident_of(joined(Op.AND, [self.goal, *(line.formula for line in lines)]))
        return self._facts.by_search(self.goal, [*evident, *(Entry(line.formula, (line,)) for line in lines)])

    # Reasons

    def way_by(self, text: str) -> Trail | None:
        """A trail that uses one of the reasons in the text, each of which must be known."""
        named = reasons.reasons_in(text, [*self._lemmas, *self._facts.shop.axioms])
        return first_shown(map(self._by_reason, named)) if all(each.name for each in named) else None

    def _by_reason(self, reason: Reason) -> Trail | None:
        name = reason.name
        if name in self._lemmas:
            return self._making_use(self._lemmas[name])
        if name in self._facts.shop.axioms:
            return self._by_axiom(name)
        if name == definitions.REMAINDERS.name and (trail := self._by(definitions.REMAINDERS)) is not None:
            return trail
        if name in reasons.THEOREMS:
            return self._making_use(of_library(name, reasons.THEOREMS[name][1].split()))
        if name == DEFINITION:
            return self._by_definition(reason.words)
        if name == HYPOTHESIS:
            return self._by_hypothesis()
        if name == ALGEBRA:
            return self._by_algebra()
        if name == reasons.PROPERTY:
            return first_shown(map(self._by, self._general_lines))
        if name == LOGIC:
            way = self.way()
            return way.trail if way and way.reason not in (DEFINITION, *self._lemmas) else None
        return first_shown(self._by_named_rule(name))

    def _by_axiom(self, label: str) -> Trail | None:
        """One without a quantifier serves as any line does."""
        trails = map(self._by, [tool for tool in self._general_lines if tool.reason == label] or [ROUTINE])
        return next((trail for trail in trails if trail and label in self._facts.shop.axioms_in(trail)), None)

    def _making_use(self, tool: Tool) -> Trail | None:
        """A lemma may well state what is routine anyway."""
        trail = self._by(tool)
        is_related = trail is not None and (self._by(ROUTINE) is None or self._touches(tool))
        return trail if is_related else None

    def _touches(self, tool: Tool) -> bool:
        nothing = self._standing.only(lambda line: line.role is Role.EVIDENT).facts
        added = tool.prepared(nothing if self._needs() is False else self._facts, self.goal)
        wanted = {term for term in subterms(self.goal) if term.args}
        new = [entry.formula for entry in added if self._facts.stands(entry.formula) is None]
        return not wanted.isdisjoint(subterms(*new)) or added.stands(self.goal) is not None

    def _by_definition(self, words: Sequence[str]) -> Trail | None:
        in_play = list(definitions.in_play(_DEFINITIONS, self._facts, self.goal))
        named = [each for each in _DEFINITIONS if set(each.words) & set(words)]
        fitting = [each for each in in_play if not named or each in named]
        routine = self._by(ROUTINE)
        if routine is not None:
            if is_comparison(self.goal) and self._needs(Role.INDUCTION):
                return None
            is_defined = any(each.is_about(term, self._facts) for each in fitting for term in subterms(self.goal))
            return routine if is_defined or self._has_definitions or self._is_evident_definition else None
        if (trail := first_shown(map(self._by, fitting))) is not None:
            return trail
        ways = (way for way in self._by_laws() if way.reason in _ALSO_DEFINITIONS or "definition" in way.reason)
        if way := next(ways, None):
            return way.trail
        if self._collected is not None:
            return self._collected
        return (
            first_shown(map(self._by, self._general_lines)) if self._has_definitions or self._has_inclusions else None
        )

    @property
    def _is_evident_definition(self) -> bool:
        """Powers, floors, roots, pairs and sets by a condition are unfolded as a matter of routine."""
        lines = [text for text, _ in self._standing.lines[-_RECENT_LINES:]]
        unfolded = (Op.FLOOR, Op.CEIL, Op.SQRT, Op.PAIR, Op.SET_OF, Op.EMPTY, Op.UNIVERSE, Op.XOR, Op.IFF, Op.COUNT)
        is_power = any(term.op is Op.POW and term.args[1].op is not Op.NUMERAL for term in subterms(self.stated))
        return is_power or any(term.op in unfolded for term in subterms(self.stated, *lines))

    @property
    def _has_inclusions(self) -> bool:
        return any(text.op in (Op.SUBSET, Op.PSUBSET, Op.DISJOINT) for text, _ in self._standing.lines)

    def _needs(self, *roles: Role) -> bool:
        """Whether it is no small step without the lines of these roles; by default, all that are not evident."""
        roles = roles or (Role.HYPOTHESIS, Role.INDUCTION, Role.LINE)
        if not any(line.role in roles for _, line in self._standing.lines):
            return False
        judge = Judge(self._standing.only(lambda line: line.role not in roles), self.stated, goal=self.goal)
        return judge._by(ROUTINE) is None if self._by(ROUTINE) is not None else judge.way() is None

    def _by_hypothesis(self) -> Trail | None:
        if (trail := self._facts.stands(self.goal)) is not None:
            return trail
        way = self.way()
        return way.trail if way and self._needs() else None

    def _by_algebra(self) -> Trail | None:
        lines = [text for text, _ in self._standing.lines]
        is_of_numbers = any(term.sort == NUMBER or term.data == "gf2" for term in subterms(self.stated, *lines))
        tools = [
            each for each in (*definitions.OF_NUMBERS, *definitions.LAWS_OF_NUMBERS) if "recursion" not in each.words
        ]
        fitting = definitions.in_play([*tools, definitions.DIVISIBILITY], self._facts.only(lambda _: False), self.goal)
        trail = first_shown(map(self._by, (ROUTINE, *fitting))) if is_of_numbers else None
        return None if trail is None or self._needs(Role.INDUCTION) else trail

    def _by_named_rule(self, name: str) -> Iterator[Trail | None]:
        for synonym in dict.fromkeys([name, name.replace("negation", "complement")]):
            yield from (way.trail for way in self._by_laws(synonym))
        for tool in (*RULES, *definitions.LAWS_OF_NUMBERS):
            if tool.name == name or (name, tool.name) == ("transitivity", "hypothetical syllogism"):
                yield self._by(tool) if self._by(ROUTINE) is None or self._yields_it(tool) else None
        if name in (INSTANTIATION, "modus ponens", "modus tollens", "transitivity", laws.ORDER):
            if name == INSTANTIATION or self._by(ROUTINE) is None:
                yield from map(self._making_use, self._general_lines)
        if name == "transitivity" and self._by(ROUTINE) is not None and self._needs():
            yield self._by(ROUTINE)
        if name in _LAWS_OF_ARITHMETIC and is_comparison(self.goal):
            yield self._by_algebra()
        if not self._is_law_chain or name == "substitution":
            if self._has_the_shape_of(name):
                yield first_shown([self._by(ROUTINE), self._collected])

    def _yields_it(self, tool: Tool) -> bool:
        """Whether a rule gives the very claim, which also stands or follows by routine work."""
        others = self._facts.without(self.goal)
        return isinstance(tool, Definition) or tool.prepared(others, self.goal).stands(self.goal) is not None

    def _has_the_shape_of(self, name: str) -> bool:
        """The rules that routine work covers."""
        goal = inward(self.goal)
        lines = [inward(line.formula) for _, line in self._standing.lines]
        match name:
            case "simplification":
                return any(line.op is Op.AND for line in lines) and self._facts.stands(conjuncts(goal)[0]) is not None
            case "addition":
                return goal.op is Op.OR
            case "conjunction":
                return goal.op is Op.AND
            case "substitution":
                return any(entry.formula.op in (Op.EQ, Op.IFF) for entry in self._facts)
            case "existential generalization":
                return is_existential(goal)
            case "existential instantiation":
                return is_existential(goal) and any(is_existential(entry.formula) for entry in self._facts)
            case "universal generalization":
                return is_universal(goal)
            case laws.DE_MORGAN:
                return any(_denies_a_compound(text) for text in (self.stated, *(t for t, _ in self._standing.lines)))
            case laws.ORDER:
                return goal.op is Op.EQ and self._facts.stands(goal) is not None
        return False


def _denies_a_compound(formula: Term) -> bool:
    compound = (Op.AND, Op.OR, Op.FORALL, Op.EXISTS)
    return any(term.op is Op.NOT and term.args[0].op in compound for term in subterms(formula))
