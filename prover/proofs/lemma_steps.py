"""The main steps of a proof that applies lemmas one after another: one about limits, or a calculation."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from prover.algebra.linear_forms import tidied
from prover.kernel.proof import Block, Line, Logic, Proof
from prover.methods.bench import STEP
from prover.proofs.cited_facts import Evident, plainly
from prover.render.steps import Chain, Section, Step, say
from prover.terms.nodes import Op, Term, make
from prover.terms.walk import conjuncts

_MOST_IN_A_ROW = 6
_ENTRIES = {
    # Limits
    "closed form": "By induction or by telescoping:",
    "series_of_exp": "By the exponential series:",
    "series_of_ln": "By the logarithmic series:",
    "vanishing_by_ratio": "Each term is in the end a fixed fraction of the one before, or less:",
    "vanishing_power, vanishing_logarithm": "A power of the index grows without bound, and outgrows its logarithm:",
    "slope_of_exp, slope_of_ln, slope_of_sin": "Near 0, `exp(t) - 1`, `ln(1 + t)` and `sin(t)` behave as t does:",
    "has_a_limit": "By the laws for sums, products and continuous functions of limits:",
    "p_series": "The terms are small beside those of a series `1/n^p` with p > 1, so the series converges:",
    "leibniz": "The terms alternate and shrink to 0, so by Leibniz's test the series converges:",
    "tail": "What comes after the first terms is bounded:",
    "term_test": "The terms do not tend to 0, so the series diverges:",
    "slower_series": "The sum grows at least as a logarithm does, so the series diverges:",
    "unbounded": "The sequence grows without bound:",
    "two_limits": "The even and the odd terms have different limits:",
    # Calculations
    "value": "By computation:",
    "logarithms": "A sum of logarithms is the logarithm of a product:",
    "longer_sum": "No term is negative, so the sum only grows:",
    "period": "An induction shows that the values repeat. Divide the index by the period:",
    "far value": "So, as at the remainder:",
    "end": "A search finds the member, and none lies beyond it:",
    "members": "By algebra, member by member:",
    "instance": "By the hypotheses, at some values:",
    "induction": "The first values suggest a rule. By induction:",
    "ratio": "By algebra:",
    "same_denominator": "A fraction has only one form in lowest terms:",
    "small_primes": "A prime has no proper divisor:",
    "bounds": "By algebra, only these points are left, and each is checked:",
    "termwise, termwise_strictly, equal_terms": "Term by term:",
    "triangle": "By the triangle inequality:",
    "cauchy_schwarz": "By the Cauchy-Schwarz inequality:",
    "am_gm": "By the inequality of the arithmetic and the geometric mean:",
}
_WORDS = {STEP + name: words for names, words in _ENTRIES.items() for name in names.split(", ")}


def main_steps(proof: Proof) -> list[Step]:
    """There are none if the proof is of another kind."""
    steps: list[Step] = []
    for words, lines in groupby(_told(proof.lines), key=lambda line: _WORDS[line.reason]):
        shown = list(dict.fromkeys(part for line in lines for part in _parts(line.formula)))
        steps += [say(words), *map(_displayed, shown[:_MOST_IN_A_ROW])] if shown else []
        steps += [say(f"There are {len(shown) - _MOST_IN_A_ROW} more of these.")] * (len(shown) > _MOST_IN_A_ROW)
    ending = "So the statement fails." if proof.counterexample else "The claim follows by arithmetic."
    return [Section("The main steps", [*steps, say(ending)])] if steps else []


def _told(lines: Sequence[Line]) -> Iterator[Logic]:
    """What stands in the cases of an induction is left out."""
    inductions = [place for place, line in enumerate(lines) if line.reason == STEP + "induction"]
    for place, line in enumerate(lines):
        if isinstance(line, Block) and not any(place < end <= place + 4 for end in inductions):
            yield from _told(line.lines)
        elif isinstance(line, Logic) and line.reason in _WORDS:
            yield line


def _parts(formula: Term) -> list[Term]:
    """Without what goes without saying, or is said by another part."""
    parts = conjuncts(tidied(plainly(formula, Evident((), has_numbers_as_indices=False))))
    return [part for part in parts if part.op not in (Op.TRUTH, Op.IN) and (part.op is not Op.TENDS or not parts[1:])]


def _displayed(formula: Term) -> Step:
    sequence = formula.args[0] if formula.op is Op.NOT else formula
    if sequence.op is not Op.TENDS:
        return Chain(formula)
    index, value, term = sequence.args
    limit = make(Op.LIMIT, index, term)
    if value.op is not Op.LIMIT:
        return Chain(make(Op.EQ, limit, value))
    return Chain(make(Op.CONVERGES, limit) if sequence is formula else make(Op.NOT, make(Op.CONVERGES, limit)))
