"""Reads off a proof by instances which facts it cites, and says them in words."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from prover.algebra.linear_forms import tidied
from prover.base.errors import GaveUp
from prover.kernel import core
from prover.kernel.definedness import defined
from prover.kernel.proof import Block, Instance, Line, Logic, Proof, Take
from prover.library import FOUNDATION, LEMMAS
from prover.render.steps import Chain, Inline, Step, say
from prover.terms.nodes import Op, Term, implies, joined, make, truth, with_args
from prover.terms.walk import conjuncts, fold, free_in, free_variables, opened, substitute

_MOST_FACTS = 12
_TRUE = truth(True)
# The other entries of the library only keep the books.
_WORTH_TELLING = {
    "regions": "A set is the disjoint union of its Venn regions:",
    "size_is_positive": "A size is positive exactly when there is a member:",
    "one_member_less": "Taking a member out lowers the size by 1:",
    "size_of_product": "The size of a product is known:",
    "size_of_powerset": "The size of a power set is known:",
    "powers_of_two": "Powers of 2 compare as their exponents do:",
}


class Cited(NamedTuple):
    reason: str
    formula: Term
    values: tuple[Term, ...]  # of an instance
    universes: Collection[Term]


def facts_in(proof: Proof) -> list[Cited]:
    whole = _whole(proof)
    return _facts(whole.lines, _universes(whole), {})


def induction_in(proof: Proof) -> tuple[Term, int, list[Cited]] | None:
    """The name, the last base case, and the facts of the step."""
    whole = _whole(proof)
    for step in whole.lines:
        if isinstance(step, Block) and step.reason == "step":
            (name,) = next(line.terms for line in whole.lines if isinstance(line, Instance) and line.reason == "at")
            bases = [line for line in whole.lines if line.reason == "base"]
            return name, len(bases) - 1, _facts(step.lines, _universes(whole), {step.names[0]: name})
    return None


def _whole(proof: Proof) -> Block:
    block = proof.lines[-1]
    assert isinstance(block, Block)
    return block


def _universes(whole: Block) -> list[Term]:
    """The meaning of a statement binds these first, and no name of the statement is called so."""
    return [name for name in whole.names if name.data in ("U", "Indices") and name.sort.is_set]


def _facts(lines: Sequence[Line], universes: Collection[Term], renamed: dict[Term, Term]) -> list[Cited]:
    facts = []
    for line in lines:
        values: tuple[Term, ...] = ()
        match line:
            case Instance(reason="instance"):
                formula, values = core.instance(line), line.terms
            case Instance(reason=reason) if reason and reason != "at":
                formula = _without_definedness(line)
            case Take(reason="witness"):
                formula = core.take(line, set())
            case Logic(reason="witness" | "regions"):
                formula = line.formula
            case _:
                continue
        values = tuple(substitute(value, renamed) for value in values)
        facts.append(Cited(line.reason, substitute(formula, renamed), values, universes))
    return facts


def _without_definedness(use: Instance) -> Term:
    """A theorem at some values. Its meaning also says that it is defined, which goes without saying."""
    variables, body = opened(use.quantified)
    if body.op is Op.IMPLIES and body.args[1].op is Op.AND and len(body.args[1].args) == 2:
        given, (first, claim) = body.args[0], body.args[1].args
        with suppress(GaveUp):
            body = implies(given, claim) if defined(claim) is first else body
    return substitute(body, dict(zip(variables, use.terms, strict=False)))


def told(facts: Sequence[Cited], claim: Term | None = None) -> list[Step]:
    """Where arithmetic yields the claim itself, its other steps only meet side conditions."""
    steps: list[Step] = []
    conclusions: list[Term] = []
    heading = ""
    for fact in facts:
        reason, formula = fact.reason, plainly(fact.formula, fact.universes)
        if formula is _TRUE:
            continue
        if reason == "arithmetic":
            conclusions += _conclusion(formula)
        elif reason == "witness":
            steps += _witness(fact)
        elif reason == "instance":
            is_general = (
                fact.formula.args[0].op is Op.FORALL and fact.formula.args[0].args[0].sort == fact.values[0].sort
            )
            quantified = plainly(fact.formula.args[0 if is_general else 1], fact.universes)
            steps.append(say("Apply " if is_general else "Test ", quantified, " at ", tidied(fact.values[0]), "."))
        elif reason in _WORTH_TELLING or (reason not in FOUNDATION and reason not in LEMMAS):
            if reason != heading:
                steps.append(say(_WORTH_TELLING.get(reason) or f"By {reason}:"))
            steps.append(Chain(formula))
            heading = reason
    if len(steps) > _MOST_FACTS:
        steps[_MOST_FACTS:] = [say("Further steps of the same kinds follow.")]
    shown = [claim] if claim and claim in conclusions else list(dict.fromkeys(conclusions))[-2:]
    return steps + [say("By arithmetic, ", conclusion, " follows.") for conclusion in shown]


def _witness(fact: Cited) -> list[Step]:
    shown = fact.formula if fact.formula.op is Op.IMPLIES else fact.formula.args[1]
    holds = not free_in(shown.args[1]) <= free_in(shown.args[0])
    quantified, body = shown.args if holds else reversed(shown.args)
    names = [name for name in free_variables(body) if name not in free_in(quantified)]
    quantified, body, verb = (
        plainly(quantified, fact.universes),
        plainly(body, fact.universes),
        "holds" if holds else "fails",
    )
    if quantified is _TRUE or not names:
        return []
    listed: list[Inline] = [part for name in names for part in (", ", name)][1:]
    return [say("If ", quantified, f" {verb}, let ", *listed, " be a witness: ", body, f" {verb}.")]


def _conclusion(lemma: Term) -> list[Term]:
    while lemma.op is Op.IMPLIES:
        lemma = lemma.args[1]
    return [] if lemma.op is Op.TRUTH else [lemma]


def plainly(root: Term, universes: Collection[Term]) -> Term:
    """Without what goes without saying: that things lie in their universes, sets are finite, and indices are whole."""

    def is_universe(collection: Term) -> bool:
        if collection.op in (Op.CROSS, Op.POWERSET):
            return all(map(is_universe, collection.args))
        return collection in universes or collection.op is Op.NUMBERS

    def combine(term: Term, args: list[Term]) -> Term:
        match term.op, args:
            case Op.IN | Op.SUBSET, [_, collection] if is_universe(collection):
                return _TRUE
            case Op.FINITE | Op.HAS_VALUE, _:
                return _TRUE
            case Op.AND, _:
                return joined(Op.AND, [part for part in conjuncts(make(Op.AND, *args)) if part is not _TRUE])
            case Op.IMPLIES | Op.FORALL, [first, last] if _TRUE in (first, last):
                return last
            case Op.ADD, _:
                parts = [part for arg in args for part in (arg.args if arg.op is Op.ADD else [arg])]
                return joined(Op.ADD, [part for part in parts if part.op is not Op.NUMERAL or part.data])
        return with_args(term, args)

    return fold(root, combine)
