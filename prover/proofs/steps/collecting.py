"""Collecting: showing a claim from blocks that have ended, in the ways that a textbook allows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from prover.base.budget import current_budget
from prover.methods.instances.citations import Instance, Witness
from prover.proofs.steps import definitions
from prover.proofs.steps.facts import by_definition
from prover.proofs.steps.routine import Routine, all_shown, distinct, first_shown
from prover.proofs.steps.shapes import (
    at_value,
    atom_of,
    inward,
    is_a_domain,
    is_existential,
    is_literal,
    is_of_sets,
    is_universal,
    operands,
    variable_of,
)
from prover.proofs.steps.witnesses import shown_values
from prover.proofs.steps.workshop import Given, Role, Trail
from prover.terms.nodes import QUANTIFIERS, Op, Term, implies, joined, negated, truth
from prover.terms.walk import substitute, subterms

_DEEPEST, _MOST_WITNESSES = 24, 4
_ENTERED_BY_A_BLOCK = (Op.COMPLEMENT, Op.BIG_INTERSECT, Op.POWERSET)  # membership of these is a denial, or general


@dataclass(frozen=True, eq=False)
class Ended:
    """What stands of a block: `forall x: ...`, `P -> ...` or `exists k: ...`. A disjunction says that cases cover.

    `inner` are the blocks among its facts.
    """

    formula: Term
    inner: tuple["Ended", ...] = ()
    trail: Trail = ()
    values: tuple[Term, ...] = ()  # that the blocks round it have been given, and that no other name gets too

    def at(self, values: Mapping[Term, Term]) -> "Ended":
        names = {self.formula.args[0]} if self.formula.op in (Op.FORALL, Op.EXISTS) else set()
        inside = {name: value for name, value in values.items() if name not in names}
        inner = tuple(each.at(inside) for each in self.inner)
        return Ended(substitute(self.formula, values), inner, self.trail, (*self.values, *values.values()))


@dataclass(frozen=True)
class _State:
    """The goal's own hypotheses are only `supposed`: they open blocks, and what they yield must be written there."""

    facts: Routine
    blocks: tuple[Ended, ...]
    supposed: tuple[Term, ...] = ()
    values: tuple[Term, ...] = ()  # at which the goal's quantifiers were opened
    tried: frozenset[tuple[Ended, Term]] = frozenset()
    witnesses: Trail = ()
    denial: Term | None = None  # of the goal, which opens a block that assumes it
    is_in_order: bool = True  # the blocks fix their names in the order of the goal's quantifiers

    def supposing(self, formula: Term) -> "_State":
        """Where a name lies needs no block."""
        facts = self.facts
        for part in operands(Op.AND, formula):
            if facts.shop.goes_without_saying(part) or is_a_domain(part):
                facts = facts.given(part)
        return replace(self, facts=facts, supposed=(*self.supposed, formula))

    def entering(self, block: Ended, body: Term, trail: Trail, values: Mapping[Term, Term]) -> "_State":
        inner = tuple(replace(each.at(values), trail=trail) for each in block.inner)
        return replace(self, facts=self.facts.given(body, trail), blocks=(*self.blocks, *inner))

    def without(self, block: Ended) -> "_State":
        return replace(self, blocks=tuple(each for each in self.blocks if each is not block))


def collected(facts: Routine, blocks: Sequence[Ended], goal: Term) -> Trail | None:
    conditionals = [Ended(entry.formula, (), entry.trail) for entry in facts if _is_own_conditional(*entry)]
    formulas = {block.formula for block in blocks}
    own = [each for each in conditionals if each.formula not in formulas] if _has_hypotheses(goal) else []
    state = _State(facts.for_collecting(), (*blocks, *own))
    trail = _collected(state, goal, 0)
    if trail is None and any(map(_fixes_a_name, blocks)):
        return _collected(replace(state, is_in_order=False), goal, 0)
    return trail


def _fixes_a_name(block: Ended) -> bool:
    return block.formula.op is Op.FORALL or any(map(_fixes_a_name, block.inner))


def _is_own_conditional(formula: Term, trail: Trail) -> bool:
    return formula.op is Op.IMPLIES and any(isinstance(line, Given) and line.role is Role.LINE for line in trail)


def _has_hypotheses(goal: Term) -> bool:
    return any(term.op in (Op.IMPLIES, Op.IFF, Op.SUBSET) or term.sort.is_set for term in subterms(goal))


def _collected(state: _State, goal: Term, depth: int) -> Trail | None:
    current_budget().check(10)
    if depth > _DEEPEST:
        return None
    goal = inward(goal)
    trail = state.facts.stands(goal) if _is_left_to_blocks(state, goal) else _reached(state, goal)
    if trail is None:
        state = _opened(state, goal)
        trail = first_shown(_ways(state, goal, depth + 1))
    return None if trail is None else (*state.witnesses, *trail)


def _is_left_to_blocks(state: _State, goal: Term) -> bool:
    """Routine work on a general claim is costly, so the blocks that fix its names go first."""
    return any(term.op is Op.FORALL for term in subterms(goal)) and any(map(_fixes_a_name, state.blocks))


def _ways(state: _State, goal: Term, depth: int) -> Iterator[Trail | None]:
    ways = [partial(_reached, state, goal), partial(_by_its_shape, state, goal, depth)]
    yield from (way() for way in (ways[::-1] if _is_left_to_blocks(state, goal) else ways))
    denying = _opened(replace(state, denial=negated(goal)), goal)
    if denying.facts is not state.facts:
        yield all_shown([denying.witnesses, _reached(denying, goal)])
    for each in state, denying:
        if cover := next((block for block in reversed(each.blocks) if block.formula.op is Op.OR), None):
            cases = (_in_case(each.without(cover), case, goal, depth) for case in cover.formula.args)
            yield all_shown([each.witnesses, cover.trail, all_shown(cases)])
            yield _collected(each.without(cover), goal, depth)
            return


def _in_case(state: _State, case: Term, goal: Term, depth: int) -> Trail | None:
    """A case with a new name, such as `n = 3k`, opens its block at a witness."""
    if case.op is not Op.EXISTS or any(case in block.formula.args[:1] for block in state.blocks):
        return _collected(state.supposing(case), goal, depth)
    witness = Witness(case, state.facts.shop.new(case.args[0].sort))
    named = replace(state, values=(*state.values, witness.value))
    return all_shown([(witness,), _in_case(named, at_value(case, witness.value), goal, depth)])


def _reached(state: _State, goal: Term) -> Trail | None:
    """The goal stands, or a contradiction, or the opposite of something that was supposed."""
    facts = state.facts
    if (trail := facts.stands(truth(False))) is not None or (trail := facts.show(goal)) is not None:
        return trail
    if is_literal(goal) and (trail := _by_its_definition(facts, goal)) is not None:
        return trail
    return first_shown(_is_denied(state, each) for each in state.supposed)


def _is_denied(state: _State, supposed: Term) -> Trail | None:
    """The opposite of a quantifier is costly to seek, and only a contrapositive reaches it in other words."""
    is_costly = not state.denial and any(term.op in QUANTIFIERS for term in subterms(supposed))
    return state.facts.stands(negated(supposed)) if is_costly else state.facts.show(negated(supposed))


def _by_its_definition(facts: Routine, goal: Term) -> Trail | None:
    for tool in (definitions.DIVISIBILITY, definitions.RATIONALS, *definitions.OF_SETS):
        if tool.is_about(atom_of(goal), facts):
            meaning = tool.meaning(facts, goal)
            return all_shown([meaning.trail, facts.show(meaning.formula)]) if meaning else tool.settled(facts, goal)
    return None


def _by_its_shape(state: _State, goal: Term, depth: int) -> Trail | None:
    if goal.op is Op.AND:
        return all_shown(_collected(state, part, depth) for part in goal.args)
    if goal.op is Op.IFF:
        return all_shown(_collected(state, implies(*sides), depth) for sides in (goal.args, goal.args[::-1]))
    if goal.op is Op.IMPLIES:
        return _collected(state.supposing(goal.args[0]), goal.args[1], depth)
    if goal.op is Op.OR:
        parts = operands(Op.OR, goal)
        others = {part: negated(joined(Op.OR, [each for each in parts if each is not part])) for part in parts}
        wanted = [part for part in reversed(parts) if part is parts[-1] or not is_literal(part)]
        return first_shown(_collected(state.supposing(others[part]), part, depth) for part in wanted)
    if is_universal(goal):
        witness = Witness(atom_of(goal), state.facts.shop.new(variable_of(goal).sort))
        values = (*state.values, *subterms(witness.value))
        return all_shown([(witness,), _collected(replace(state, values=values), at_value(goal, witness.value), depth)])
    if is_existential(goal) and any(block.formula.op is not Op.EXISTS for block in state.blocks):
        for value in islice(distinct(shown_values(state.facts, goal)), _MOST_WITNESSES):
            if (trail := _collected(state, at_value(goal, value), depth)) is not None:
                return (*trail, Instance(atom_of(goal), value))
    takes_a_block = goal.op is Op.IN and definitions.operator_of(goal.args[1], state.facts) in _ENTERED_BY_A_BLOCK
    if (takes_a_block or is_of_sets(goal)) and (meaning := by_definition(goal)):
        return all_shown([meaning.trail, _collected(state, meaning.formula, depth)])
    return None


def _opened(state: _State, goal: Term) -> _State:
    """With the facts of every block whose assumption is met."""
    while (wider := next(_openings(state, goal), None)) is not None:
        state = wider
    return state


def _openings(state: _State, goal: Term) -> Iterator[_State]:
    for block in state.blocks:
        formula = block.formula
        if formula.op is Op.EXISTS:
            witness = Witness(formula, state.facts.shop.new(formula.args[0].sort))
            facts = state.facts.without(formula)  # or it would get a second witness
            rest = replace(state.without(block), facts=facts, witnesses=(*state.witnesses, witness))
            named = {formula.args[0]: witness.value}
            yield rest.entering(block, at_value(formula, witness.value), (*block.trail, witness), named)
        elif formula.op is Op.FORALL:
            values = [each for each in state.values if each.sort == formula.args[0].sort and each not in block.values]
            for value in values[:1] if state.is_in_order else values:
                if (block, value) not in state.tried:
                    rest = replace(state, tried=state.tried | {(block, value)})
                    trail = (*block.trail, Instance(formula, value))
                    entered = rest.entering(block, at_value(formula, value), trail, {formula.args[0]: value})
                    yield _with_own_conditionals(state, entered)
        elif formula.op is Op.IMPLIES and (met := _is_met(state, formula.args[0], goal)) is not None:
            trail = (*block.trail, *met)
            rest = state.without(block).entering(block, formula.args[1], trail, {})
            rest = replace(rest, facts=rest.facts.given(formula.args[0], met))
            yield _with_own_conditionals(state, rest)


def _with_own_conditionals(before: _State, after: _State) -> _State:
    """A line `P -> Q` or `P <-> Q` inside a block serves as a block does."""
    known = {*(entry.formula for entry in before.facts), *(block.formula for block in after.blocks)}
    new = [entry for entry in after.facts if entry.formula.op is Op.IMPLIES and entry.formula not in known]
    return replace(after, blocks=(*after.blocks, *(Ended(entry.formula, (), entry.trail) for entry in new)))


def _is_met(state: _State, assumption: Term, goal: Term) -> Trail | None:
    """One that assumes the very goal stays shut, even where that happens to follow."""
    facts = state.facts
    for each in state.supposed:
        facts = facts.given(each)
    if facts.stands(goal) is None and facts.shop.number(goal) in map(facts.shop.number, operands(Op.AND, assumption)):
        return None
    if (trail := facts.show(assumption)) is not None:
        return trail
    if state.denial and (trail := facts.given(state.denial).show(assumption)) is not None:
        assuming = facts.given(assumption)
        is_whole = inward(state.denial.args[0]).op is Op.IMPLIES  # its hypothesis alone is no denial
        if (all if is_whole else any)(assuming.show(part) is not None for part in operands(Op.AND, state.denial)):
            return trail
    if not state.supposed:
        return None
    alone = Routine(facts.shop).given(
        joined(Op.AND, [*(each.formula for each in facts if not each.trail), *state.supposed])
    )
    tools = definitions.in_play(definitions.OF_SETS, alone, assumption)
    return first_shown(alone.using(tool).show(assumption) for tool in tools)
