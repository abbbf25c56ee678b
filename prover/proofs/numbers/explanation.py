"""The main steps of a proof about numbers, for a statement that has no written proof."""

from prover.algebra.linear_forms import shifted
from prover.algebra.normal_terms import written
from prover.base.budget import Budget, deadline
from prover.kernel.leaves.numbers import Replay
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.finding import Finding
from prover.proofs.numbers.derivation_outline import Induction, Outline
from prover.proofs.writing.indices import at
from prover.render.steps import Chain, Section, Step, say
from prover.render.wording import listed
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.statement import Statement

_NOT_SHOWN = "The proof is a chain of small steps, which the kernel has checked. Its certificate lists them."


def explain(statement: Statement, finding: Finding, budget: Budget) -> list[Step]:
    if finding.evidence is None:
        return [say(f"{finding.solver} gave this answer without a proof that can be shown.")]
    if finding.verdict == "refuted":
        return [
            say("The statement claims to hold for all values. Exact arithmetic shows that it fails at those above.")
        ]
    if finding.evidence["rule"] == "finite":
        every = "at each of its finitely many points" if statement.variables else "as it stands"
        return [say(f"The statement was evaluated exactly {every}, and it is true.")]
    with deadline(budget):
        replay = Replay(statement, finding.evidence)
        outline = Outline(replay).of(replay.goal, finding.evidence["proof"], {})
        if not outline:
            return _by_normal_forms(statement.claim, replay.goal.translation) or [say(_NOT_SHOWN)]
        *others, last = outline
        if isinstance(last, Induction):
            return [
                *map(_with_inductions, others),
                _induction(last, None if others and not statement.own_words else statement),
            ]
        return [Section("The main steps", [*map(_with_inductions, outline), say("The kernel has checked the rest.")])]


def _by_normal_forms(claim: Term, translation: Translation) -> list[Step]:
    left, right = (translation.meaning(side)[0] for side in claim.args) if claim.op is Op.EQ else (None, None)
    if left is None or left != right:
        return []
    return [Section("By algebra", [say("Both sides simplify to"), Chain(written(left, factor=False))])]


def _with_inductions(step: Step) -> Step:
    if isinstance(step, Induction):
        return _induction(step, None)
    return Section(step.title, [*map(_with_inductions, step.steps)]) if isinstance(step, Section) else step


def _induction(found: Induction, statement: Statement | None) -> Section:
    """Without a statement it proves a lemma, whose wording is not the user's."""
    n, last = found.name, found.first + found.bases - 1
    values = f"{found.first}" if found.bases == 1 else f"{found.first} to {last}"
    earlier = listed([[shifted(n, 1 - distance)] for distance in sorted(found.distances or [1], reverse=True)], "and")
    reach = "for " if found.distances else "for every value up to "
    earlier += [part for other in found.others for part in (" and every ", other)]
    steps: list[Step] = [
        say("Base cases: " if found.bases > 1 else "Base case: ", n, f" = {values}, which the kernel has checked."),
        say("Inductive step: let ", make(Op.GE, n, numeral(last)), f", and assume the claim {reach}", *earlier, "."),
    ]
    if statement and n.op is Op.VAR:
        steps += [say("To show:"), Chain(at(statement.claim, n, shifted(n, 1)))]
    steps += map(_with_inductions, found.steps or [say("The kernel has checked this step.")])
    steps.append(say("By induction, the claim holds for every ", make(Op.GE, n, numeral(found.first)), "."))
    return Section("By induction" if statement else "A lemma, by induction", steps)
