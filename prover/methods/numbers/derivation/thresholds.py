"""A goal about one natural variable, in which some relation is settled from a threshold on: `n^2 < 2^n` from 5."""

from collections.abc import Iterator
from functools import partial

from prover.algebra.normal_forms import atoms_in
from prover.kernel.leaves.numbers.formulas import Formula, Literal, literal, negation, replaced
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.kernel.leaves.numbers.rules import is_general
from prover.methods.numbers.derivation.cases import split_off
from prover.methods.numbers.derivation.proof import Proof, Stuck, Tactic, lemma_without
from prover.methods.numbers.derivation.refutation import refute
from prover.terms.nodes import Op


def from_a_threshold(p: Proof, by: Tactic) -> None:
    """The values below the threshold are proved `by` the tactic."""
    if len(p.variables) != 1 or not p.goal.facts or any(map(is_general, p.goal.facts)):
        raise Stuck
    (name,) = p.variables
    bare = p.goal.without(*p.goal.facts)
    for bound in _decisive_bounds(p) if name.whole and name.sign else ():
        start = p.search.values.threshold(bare.showing(bound), name)
        if start or (start == 0 and bound != p.goal.claim):
            p.attempt(partial(_beyond, name=name, start=start, bound=bound, by=by), 0.7)
    raise Stuck


def _decisive_bounds(p: Proof) -> Iterator[Formula]:
    """Inequalities that give the claim, or contradict a fact."""
    for wanted in p.goal.claim, *map(negation, p.facts("=", ">=", ">")):
        if isinstance(wanted, Literal) and not any(base.op is Op.FLOOR for base in atoms_in(wanted)):
            if wanted.relation == "!=":
                yield from (literal(">", wanted.poly * sign) for sign in (1, -1))
            elif wanted.relation != "=":
                yield wanted


def _beyond(p: Proof, name: Atom, start: int, bound: Formula, by: Tactic) -> None:
    rest = split_off(p, name, start, by) if start else Poly.of(name)
    p.have(
        replaced(bound, {name: rest + start}),
        by=lemma_without(*p.goal.facts),
        heading="threshold" if start else "lemma",
    )
    refute(p)
