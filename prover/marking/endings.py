"""Tells a beginner why a proof, a base or a step has not reached its claim, though its lines may all be in order."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from prover.proofs.spelling import Spelling
from prover.proofs.steps.collecting import collected
from prover.proofs.steps.judging import Standing
from prover.proofs.steps.workshop import Role
from prover.proofs.walk.chains import is_link, joined_link
from prover.proofs.walk.records import Failure
from prover.syntax.written.outline import Step, all_steps
from prover.terms.nodes import Op, Term, implies, joined, make, negated, truth
from prover.terms.walk import conjuncts, free_in


def what_is_left(failure: Failure, spelling: Spelling) -> str:
    assert failure.standing is not None
    ending = _Ending(failure.stated, failure.standing, failure.steps, spelling)
    missed = f"The lines above do not reach {spelling.quoted(failure.stated)}."
    if failure.topic != "qed":
        missed = f"The lines of this {failure.topic} do not reach {spelling.quoted(failure.stated)}."
    return next(ending.faults(), None) or " ".join([missed, *[*ending.causes()][:1]])


class _Ending:
    def __init__(self, claim: Term, standing: Standing, steps: Sequence[Step], spelling: Spelling) -> None:
        self._claim, self._standing, self._quoted = claim, standing, spelling.quoted
        self._core = standing.facts.shop.core
        self._steps = list(all_steps(steps))
        self._hypotheses, self._conclusion = list[Term](), claim
        while self._conclusion.op in (Op.IMPLIES, Op.FORALL):
            self._hypotheses += conjuncts(self._conclusion.args[0]) if self._conclusion.op is Op.IMPLIES else []
            self._conclusion = self._conclusion.args[1]

    def faults(self) -> Iterator[str]:
        """Those that say all there is to say."""
        yield from self._wrong_way()
        halves = _halves(self._claim)
        left = [half for half in halves if not self._is_shown(half)]
        if left and len(left) < len(halves):
            yield f"Only a part is shown: {self._quoted(left[0])} is missing."
        cases = self._formulas("case")
        unfinished = [case for case in cases if not self._is_shown(implies(case, self._claim))]
        if unfinished and len(unfinished) < len(cases):
            yield f"The case {self._quoted(unfinished[0])} does not reach {self._quoted(self._conclusion)}."

    def causes(self) -> Iterator[str]:
        links = [step.formula if step.kind == "link" else None for step in self._steps]
        for step, (first, second) in zip(self._steps[1:], pairwise(links), strict=True):
            if first and second and is_link(first) and is_link(second) and not step.opens_a_chain:
                if joined_link(first, second) is None:
                    yield f"A chain has to run one way, and this one turns round on line {step.line}."
        given = self._standing.only(lambda line: line.role is not Role.LINE).facts
        given = given.given(self._core(joined(Op.AND, self._hypotheses)))
        for step in self._steps:
            if step.kind == "assume" and step.formula and not step.names:
                if self._says_the_same(step.formula, negated(self._conclusion)):
                    yield f"They assume {self._quoted(step.formula)}, but come to no `contradiction`."
                elif free_in(step.formula) <= free_in(self._claim) and given.show(self._core(step.formula)) is None:
                    yield f"What they show holds only under the assumption {self._quoted(step.formula)}."
        stated = self._formulas("claim", "link")
        if stated and free_in(self._conclusion) and not any(map(free_in, stated)) and self._claim.op is not Op.EXISTS:
            yield "Examples do not show it for all values."

    def _wrong_way(self) -> Iterator[str]:
        conclusion, links = self._conclusion, self._formulas("link")
        starts = [link.args[0] for link in links if link.op is Op.IMPLIES][:1]
        assumed = [part for each in self._formulas("assume") for part in conjuncts(each)]
        for start in [*assumed, *starts]:
            is_given = any(self._says_the_same(start, each) for each in self._hypotheses)
            if not is_given and self._says_the_same(start, conclusion):
                opening = f"The proof {'assumes' if start in assumed else 'starts from'} {self._quoted(start)}"
                yield f"{opening}, which is what it has to show. It runs the wrong way{self._converse()}."

    def _converse(self) -> str:
        hypothesis = joined(Op.AND, self._hypotheses)
        is_shown = self._hypotheses and self._is_shown(implies(self._conclusion, hypothesis))
        return ", and shows the converse" if is_shown else ""

    def _formulas(self, *kinds: str) -> list[Term]:
        return [step.formula for step in self._steps if step.kind in kinds and step.formula]

    def _is_shown(self, formula: Term) -> bool:
        return collected(self._standing.facts, self._standing.blocks, self._core(formula)) is not None

    def _says_the_same(self, one: Term, other: Term) -> bool:
        """Up to routine work."""
        evident = self._standing.only(lambda line: line.role is Role.EVIDENT).facts
        one, other = self._core(one), self._core(other)
        if evident.given(one).stands(other) is not None:
            return True
        if any(each is truth(False) or evident.show(each) is not None for each in (one, other)):
            return False
        return evident.given(one).show(other) is not None and evident.given(other).show(one) is not None


def _halves(claim: Term) -> list[Term]:
    if claim.op is Op.IFF and len(claim.args) == 2:
        return [implies(*claim.args), implies(*claim.args[::-1])]
    if claim.op is Op.EQ and claim.args[0].sort.is_set:
        return [make(Op.SUBSET, *claim.args), make(Op.SUBSET, *claim.args[::-1])]
    return conjuncts(claim)
