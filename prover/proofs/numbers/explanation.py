"""Explains verdicts about numbers."""

from itertools import pairwise

from prover.algebra.normal_forms import degree, is_polynomial
from prover.algebra.normal_terms import written
from prover.base.budget import Budget, deadline
from prover.kernel.leaves.finite import MIRRORED
from prover.kernel.leaves.numbers import Replay
from prover.kernel.leaves.numbers.formulas import TRUE
from prover.kernel.leaves.numbers.functions import substitute
from prover.kernel.leaves.numbers.polynomials import NONNEGATIVE, POSITIVE, Poly
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.finding import Finding
from prover.proofs.numbers.derivation_outline import Induction, Outline
from prover.proofs.numbers.induction import story
from prover.render.steps import Chain, Link, Section, Step, Table, say
from prover.terms.nodes import Op, Term, joined, make, numeral
from prover.terms.statement import Statement

_LARGEST_TABLE, _HIGHEST_DEGREE = 12, 20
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
            evident = _evident(statement.claim, replay.goal.translation)
            return [Section("By algebra", evident)] if evident else [say(_NOT_SHOWN)]
        *others, last = outline
        steps = [story(statement, step, False, budget) if isinstance(step, Induction) else step for step in others]
        if isinstance(last, Induction):
            return [*steps, story(statement, last, not others, budget)]
        return [Section("The main steps", [*steps, last, say("The kernel has checked the rest.")])]


def _evident(claim: Term, translation: Translation) -> list[Step]:
    """Why the claim's normal form is `true`, in which case the proof needed no other reason. Otherwise nothing."""
    if claim.op not in (*MIRRORED, Op.DIVIDES, Op.CONGRUENT) or translation.meaning(claim)[0] != TRUE:
        return []
    left, right, *others = (translation.meaning(side)[0] for side in claim.args)
    if claim.op in (Op.DIVIDES, Op.CONGRUENT):
        modulus, x = (left, right) if claim.op is Op.DIVIDES else (others[0], left - right)
        return _by_remainders(x, modulus) if modulus else []
    if left == right:
        return [say("Both sides simplify to"), Chain(written(left, factor=False))]
    larger, smaller = claim.args if claim.op in (Op.GE, Op.GT) else claim.args[::-1]
    difference = left - right if larger is claim.args[0] else right - left
    is_strict = claim.op in (Op.LT, Op.GT)
    if difference.sign < (POSITIVE if is_strict else NONNEGATIVE):
        return []
    link = Link("=", written(difference, factor=False), "simplify")
    signs = "No term of this is negative, and one is positive" if is_strict else "No term of this is negative"
    return [Chain(make(Op.ADD, larger, make(Op.NEG, smaller)), [link]), say(f"{signs}.")]


def _by_remainders(x: Poly, modulus: Poly) -> list[Step]:
    if modulus.atoms or len(x.atoms) != 1 or not is_polynomial(x) or degree(x) > _HIGHEST_DEGREE:
        return [say("Divided by ", written(modulus), ", the number leaves a whole quotient at all whole values.")]
    n, m = written(Poly.of(x.atoms[0])), abs(int(modulus.constant))
    values = [
        substitute(x, {x.atoms[0]: Poly.of(point)}).constant
        for point in range(max(degree(x) + 1, min(m, _LARGEST_TABLE)))
    ]
    if m <= _LARGEST_TABLE and x.content.denominator == 1:
        rows = [[str(point), str(value)] for point, value in enumerate(values[:m])]
        opening = say(f"Modulo {m}, the value depends only on the remainder of ", n, f". Each is a multiple of {m}:")
        return [opening, Table([n, written(x, factor=False)], rows)]
    parts = []
    for order in range(degree(x) + 1):
        if values[0]:
            part = make(Op.MUL, numeral(max(values[0], -values[0])), make(Op.BINOMIAL, n, numeral(order)))
            parts.append(part if values[0] > 0 else make(Op.NEG, part))
        values = [b - a for a, b in pairwise(values)]
    ending = say(f"Binomial coefficients are whole, and each factor in front of one is a multiple of {m}.")
    return [Chain(written(x, factor=False), [Link("=", joined(Op.ADD, parts), "Newton's series")]), ending]
