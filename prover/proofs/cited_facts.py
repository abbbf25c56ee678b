"""Reads off a proof by instances which facts it cites, and says them in words."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from prover.algebra.linear_forms import tidied
from prover.base.errors import GaveUp
from prover.kernel import core
from prover.kernel.definedness import defined
from prover.kernel.proof import Block, Instance, Line, Logic, Proof, Take
from prover.library import FOUNDATION, LEMMAS
from prover.methods.refutation.examples import BREAKS
from prover.proofs.lemma_words import WORDS
from prover.proofs.quantifier_moves import Move, joined_in_rows, only_for_definedness, witness_in
from prover.render.steps import Chain, Inline, Step, say
from prover.terms.nodes import Op, Term, implies, joined, make, truth, var, with_args
from prover.terms.sorts import INDEX_SET, NUMBER, SET, bases
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, fold, free_in, fresh_name, opened, substitute

_MOST_FACTS = 12
_TRUE = truth(True)
# The reasons that the searches give to lines of their own
_HEADINGS = {
    "regions": "A set is the disjoint union of its Venn regions:",
    "definition": "By the definition:",
    "hypothesis": "By the induction hypothesis:",
    "recursion": "By an induction of its own:",
}


class Evident(NamedTuple):
    """What goes without saying."""

    universes: Collection[Term]
    has_numbers_as_indices: bool  # only; so they are whole, and the sets that are counted are finite


class Cited(NamedTuple):
    reason: str
    formula: Term
    move: Move | None  # if it opens a quantifier
    evident: Evident


def speaks_of_kinds_of_numbers(statement: Statement) -> bool:
    """Whether it can matter that a number is whole, or a set finite."""
    return bool(statement.declarations) or any(
        term.op in (Op.WORD, Op.CASES, Op.FINITE, Op.LISTED, Op.SET_OF)
        or (term.sort.is_set and NUMBER in bases(term.sort))
        for term in statement.terms
    )


def facts_in(statement: Statement, lines: Sequence[Line], renamed: dict[Term, Term] | None = None) -> list[Cited]:
    """Those of the inner blocks too."""
    taken = {name.data for name in statement.variables}
    universes = (var(fresh_name("U", taken), SET), var(fresh_name("Indices", taken), INDEX_SET))
    evident = Evident(universes, not speaks_of_kinds_of_numbers(statement))
    facts, renamed = [], renamed or {}
    for line in _all_of(lines):
        if formula := _formula(line):
            formula, move = substitute(formula, renamed), None
            if isinstance(line, Instance) and line.reason == "instance":
                sides = formula.args if line.quantified.op is Op.FORALL else formula.args[::-1]
                move = Move(sides[0], sides[1], tuple(substitute(value, renamed) for value in line.terms), False)
            facts.append(
                Cited(line.reason, formula, witness_in(formula) if line.reason == "witness" else move, evident)
            )
    facts = list(dict.fromkeys(facts))
    aside = only_for_definedness(statement, [fact.move for fact in facts if fact.move])
    names = {name for move in aside if move.is_witness for name in move.values}
    return [fact for fact in facts if fact.move not in aside and names.isdisjoint(free_in(fact.formula))]


def _formula(line: Line) -> Term | None:
    """Of a line that has something to tell."""
    match line:
        case Instance(reason="instance"):
            return core.instance(line)
        case Instance(reason="hypothesis"):
            return core.instance(line).args[1]
        case Instance(reason=reason) if reason not in ("", "at", "table", BREAKS):
            return _without_definedness(line)
        case Take(reason="witness"):
            return core.take(line, set())
        case Logic(reason="witness" | "regions"):
            return line.formula
    return None


def _all_of(lines: Sequence[Line]) -> Iterator[Line]:
    for line in lines:
        yield from _all_of(line.lines) if isinstance(line, Block) else [line]


def block_in(lines: Sequence[Line], reason: str) -> Block | None:
    return next((line for line in lines if isinstance(line, Block) and line.reason == reason), None)


def induction_in(statement: Statement, proof: Proof) -> tuple[Term, int, list[Cited]] | None:
    """The name, the last base case, and the facts of the step."""
    whole = proof.lines[-1]
    if not isinstance(whole, Block) or not (step := block_in(whole.lines, "step")):
        return None
    (name,) = next(line.terms for line in whole.lines if isinstance(line, Instance) and line.reason == "at")
    bases = [line for line in whole.lines if line.reason == "base"]
    return name, len(bases) - 1, facts_in(statement, step.lines, {step.names[0]: name})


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
    heading, rows = "", joined_in_rows([fact.move for fact in facts if fact.move])
    for fact in facts:
        reason, formula = fact.reason, plainly(fact.formula, fact.evident)
        if formula is _TRUE:
            continue
        if reason == "arithmetic":
            conclusions += _conclusion(formula)
        elif reason == "general form":
            steps.append(say("That is an instance of the general form of the statement, which is proved first."))
        elif fact.move:
            steps += _moved(rows[fact.move], fact.evident) if fact.move in rows else []
            heading = ""
        elif reason in WORDS or (reason not in FOUNDATION and reason not in LEMMAS):
            earlier, heading = heading, WORDS.get(reason) or _HEADINGS.get(reason) or f"By {reason}:"
            steps += [Chain(formula)] if heading == earlier else [say(heading), Chain(formula)]
    if len(steps) > _MOST_FACTS:
        steps[_MOST_FACTS:] = [say("Further steps of the same kinds follow.")]
    shown = [claim] if claim and claim in conclusions else list(dict.fromkeys(conclusions))[-2:]
    return steps + [say("By arithmetic, ", conclusion, " follows.") for conclusion in shown]


def _moved(move: Move, evident: Evident) -> list[Step]:
    quantified, body = plainly(move.quantified, evident), plainly(move.body, evident)
    if quantified is _TRUE or not move.values:
        return []
    values: list[Inline] = [part for value in move.values for part in (", ", tidied(value))][1:]
    is_general = move.quantified.op is Op.FORALL
    if not move.is_witness:
        return [
            say("Apply ", quantified, " at ", *values, ".")
            if is_general
            else say("For ", quantified, ", try ", *values, ".")
        ]
    verb, noun = "fails" if is_general else "holds", "witnesses" if move.values[1:] else "a witness"
    return [say("If ", quantified, f" {verb}, let ", *values, f" be {noun}: ", body, f" {verb}.")]


def _conclusion(lemma: Term) -> list[Term]:
    """That a number is whole is a side condition."""
    while lemma.op is Op.IMPLIES:
        lemma = lemma.args[1]
    return [] if lemma.op is Op.TRUTH or (lemma.op is Op.IN and lemma.args[1].data in ("N", "Z")) else [lemma]


def plainly(root: Term, evident: Evident) -> Term:
    """Without what goes without saying."""

    def is_universe(collection: Term) -> bool:
        if collection.op in (Op.CROSS, Op.POWERSET):
            return all(map(is_universe, collection.args))
        if collection.op is Op.NUMBERS:
            return evident.has_numbers_as_indices or collection.data == "R"
        return collection in evident.universes

    def combine(term: Term, args: list[Term]) -> Term:
        match term.op, args:
            case Op.IN | Op.SUBSET, [_, collection] if is_universe(collection):
                return _TRUE
            case Op.FINITE | Op.HAS_VALUE, _ if evident.has_numbers_as_indices:
                return _TRUE
            case Op.AND, _:
                return joined(Op.AND, [part for part in conjuncts(make(Op.AND, *args)) if part is not _TRUE])
            case Op.IMPLIES, [premise, conclusion] if conclusion in conjuncts(premise):
                return _TRUE
            case Op.IMPLIES | Op.FORALL, [first, last] if _TRUE in (first, last):
                return last
            case Op.ADD, _:
                parts = [part for arg in args for part in (arg.args if arg.op is Op.ADD else [arg])]
                return joined(Op.ADD, [part for part in parts if part.op is not Op.NUMERAL or part.data])
        return with_args(term, args)

    return fold(root, combine)
