"""The named rules of inference. Each adds what it yields from the facts as they stand, in one round."""

from collections.abc import Callable, Iterator
from itertools import combinations, permutations

from prover.proofs.steps.applications import narrowed
from prover.proofs.steps.facts import AnyFacts, Entry, Facts, Tool
from prover.proofs.steps.routine import Routine, first_shown
from prover.proofs.steps.shapes import operands, opposite
from prover.proofs.steps.workshop import Trail
from prover.terms.nodes import Op, Term, implies, joined, negated


class Rule(Tool):
    def __init__(self, name: str, yields: Callable[[Facts], Iterator[Entry]]) -> None:
        self.name = self.reason = name
        self._yields = yields

    def prepared(self, facts: AnyFacts, goal: Term) -> AnyFacts:
        for entry in list(self._yields(facts)):
            facts = facts.given(*entry)
        return facts


def _with_operator(facts: Facts, op: Op) -> list[Entry]:
    return [entry for entry in facts if entry.formula.op is op]


def _modus_ponens(facts: Facts) -> Iterator[Entry]:
    for formula, trail in _with_operator(facts, Op.IMPLIES):
        if (met := facts.show(formula.args[0])) is not None:
            yield Entry(formula.args[1], (*trail, *met))


def _modus_tollens(facts: Facts) -> Iterator[Entry]:
    for formula, trail in _with_operator(facts, Op.IMPLIES):
        if (denied := facts.show(negated(formula.args[1]))) is not None:
            yield Entry(negated(formula.args[0]), (*trail, *denied))


def _disjunctive_syllogism(facts: Facts) -> Iterator[Entry]:
    for entry in _with_operator(facts, Op.OR):
        yield from narrowed(facts, entry)


def _follows(facts: Facts, premise: Term, conclusion: Term) -> Trail | None:
    return facts.only(lambda _: False).given(premise).show(conclusion)


def _hypothetical_syllogism(facts: Facts) -> Iterator[Entry]:
    for first, second in permutations(_with_operator(facts, Op.IMPLIES), 2):
        if (link := _follows(facts, first.formula.args[1], second.formula.args[0])) is not None:
            yield Entry(implies(first.formula.args[0], second.formula.args[1]), (*first.trail, *link, *second.trail))


def _dilemma(facts: Facts) -> Iterator[Entry]:
    """Constructive or destructive."""
    conditionals = [(formula.args[0], formula.args[1], trail) for formula, trail in _with_operator(facts, Op.IMPLIES)]
    conditionals += [(negated(conclusion), negated(premise), trail) for premise, conclusion, trail in conditionals]
    for formula, trail in _with_operator(facts, Op.OR):
        outcomes = []
        for case in operands(Op.OR, formula):
            for premise, conclusion, conditional in conditionals:
                if (link := _follows(facts, case, premise)) is not None:
                    outcomes.append(conclusion)
                    trail += (*link, *conditional)
                    break
            else:
                outcomes.append(case)
        yield Entry(joined(Op.OR, list(dict.fromkeys(outcomes))), trail)


def _resolution(facts: Facts) -> Iterator[Entry]:
    for first, second in combinations(_with_operator(facts, Op.OR), 2):
        ones, others = operands(Op.OR, first.formula), operands(Op.OR, second.formula)
        for clash in (part for part in ones if opposite(part) in others):
            rest = [*(part for part in ones if part is not clash), *(p for p in others if p is not opposite(clash))]
            yield Entry(joined(Op.OR, list(dict.fromkeys(rest))), (*first.trail, *second.trail))


class _Transitivity(Tool):
    """Of inclusions. That of equations and inequalities is routine."""

    name = reason = "transitivity"

    def settled(self, facts: Facts, goal: Term) -> Trail | None:
        assert isinstance(facts, Routine)
        if goal.op is not Op.SUBSET:
            return None
        links = [entry for entry in facts if entry.formula.op in (Op.SUBSET, Op.PSUBSET)]
        pairs = (
            (first, second)
            for first, second in permutations(links, 2)
            if (*first.formula.args, *second.formula.args) == (goal.args[0], *[first.formula.args[1]] * 2, goal.args[1])
        )
        return first_shown(facts.by_search(goal, pair) for pair in pairs)


MODUS_PONENS = Rule("modus ponens", _modus_ponens)
RULES = (
    MODUS_PONENS,
    Rule("modus tollens", _modus_tollens),
    Rule("disjunctive syllogism", _disjunctive_syllogism),
    Rule("hypothetical syllogism", _hypothetical_syllogism),
    Rule("constructive dilemma", _dilemma),
    Rule("resolution", _resolution),
    _Transitivity(),
)
