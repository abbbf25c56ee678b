"""Doubts about free names that a quantifier may have been meant to cover."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import cast

from prover.syntax.domains import hypotheses_of
from prover.syntax.inference import Draft, final
from prover.syntax.scope import Names, below
from prover.syntax.spellings import NATURAL_LETTERS
from prover.syntax.tree import Node
from prover.terms.nodes import Op
from prover.terms.sorts import PROPOSITION

_RUNNING_LETTERS = NATURAL_LETTERS | set("xyz")  # `a` and `c` are the letters of constants


def doubts(drafter: Names, whole: Draft, conditions: Sequence[Draft]) -> Iterator[str]:
    if drafter.mode != "algebra":
        yield from _names_used_later(drafter)
        yield from _laws_without_a_quantifier(drafter, whole, conditions)


def _names_used_later(drafter: Names) -> Iterator[str]:
    """`(exists k in Z: n = 2k) -> n^2 = 4k^2`, and `∀x (x > 0) ∨ (x ≤ 0)`"""
    for draft in drafter.drafts:
        if draft.kind == "quantifier" and (draft.value.word == "exists" or not cast(Node, draft.place).in_brackets):
            bound, free = draft.args[0], drafter.free.get(draft.args[0].value)
            is_written = bound.place.text == bound.value
            if (
                free
                and is_written
                and free.place.passage is bound.place.passage
                and free.place.start > bound.place.start
            ):
                yield (
                    f"The later `{free.value}` lies outside {draft.place.quoted}, so it is read as any value. For "
                    "the same one, put it inside the brackets of the quantifier, or leave the quantifier out."
                )


def _laws_without_a_quantifier(drafter: Names, whole: Draft, conditions: Sequence[Draft]) -> Iterator[str]:
    """`f(x + y) = f(x) + f(y) |- f(0) = 0`, where no other part speaks of x."""
    letters = {draft for name, draft in drafter.free.items() if name in _RUNNING_LETTERS}
    applications = [draft for draft in drafter.drafts if draft.kind == "application" or draft.kind is Op.AT]
    if not (letters and applications):
        return
    hypotheses = [*conditions, *hypotheses_of(whole)]
    hypotheses = [part for each in hypotheses for part in (each.args if each.kind is Op.AND else [each])]
    conclusion = whole
    while conclusion.kind in (Op.IMPLIES, "|-"):
        conclusion = conclusion.args[-1]
    names = {part: letters.intersection(below([part])) for part in drafter.budget.paced([*hypotheses, conclusion])}
    uses = Counter(name for each in names.values() for name in each)
    arguments, bound = set(below(applications)), {draft.value for draft in drafter.bound}
    for hypothesis in hypotheses:
        times = Counter(
            arg for part in below([hypothesis]) for arg in part.args if part.kind not in (Op.IN, Op.PROVIDED)
        )
        own = [name for name in names[hypothesis] if uses[name] == 1 and name in arguments]
        is_an_example = hypothesis.kind == "application" and final(hypothesis.sort) == PROPOSITION
        if not is_an_example and any(times[name] > 1 or name.value in bound & NATURAL_LETTERS for name in own):
            listed = ", ".join(sorted(name.value for name in own))
            yield (
                f"{hypothesis.place.quoted} is assumed for one value of `{listed}`. If it holds for all, write "
                f"`(forall {listed}: ...)` round it."
            )
