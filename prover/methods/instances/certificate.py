"""From facts that Z3 finds contradictory to one case of the kernel's evidence."""

from collections.abc import Sequence

from prover.backends import sat
from prover.backends.circuit_solver import CircuitSolver, Model
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.kernel.format1 import about_numbers
from prover.kernel.format1.argument import Argument
from prover.methods.instances.ground import Citation, Ground, is_arithmetic, reasons
from prover.methods.numbers import induction
from prover.terms.codec import Json, encode_term
from prover.terms.nodes import Op, Term, implies, joined, negated, truth
from prover.terms.statement import Statement

_MOST_TRIMMED = 300


def needed_facts(statement: Statement, goal: Term, citations: Sequence[Citation], budget: Budget) -> list[Citation]:
    ground = _grounded(statement, goal, citations, budget)
    ground.solver.require(ground.denial)
    try:
        core = ground.solver.solve(ground.literals.values())
        if isinstance(core, Model):
            raise RuntimeError("the facts of a proof have a model")
        kept = set(ground.solver.needed(core) if len(core) <= _MOST_TRIMMED else core)
    except GaveUp:
        budget.check()
        return list(citations)
    return [citation for citation in citations if ground.literals[citation] in kept]


def case_of(statement: Statement, goal: Term, citations: Sequence[Citation], budget: Budget) -> Json:
    """Raises `GaveUp` if a lemma of arithmetic finds no proof."""
    argument = Argument(statement, goal, budget)
    for citation in citations:
        argument.cite(*citation)
    arithmetic = []
    for lemma in _lemmas(_grounded(statement, goal, citations, budget), budget):
        finding = induction.attempt(about_numbers(lemma, argument.vocabulary), budget)
        if finding.verdict != "proved" or finding.evidence is None:
            raise GaveUp("a lemma of arithmetic has no checked proof")
        arithmetic.append([encode_term(lemma), finding.evidence])
        argument.assume(lemma, [lemma])
    refutation = sat.solve(argument.circuit.clauses(argument.asserted), budget)
    if not isinstance(refutation, sat.Refutation):
        raise RuntimeError("the facts and lemmas of a proof have a model")
    facts = [[principle, *map(encode_term, terms)] for principle, terms in citations]
    return {"facts": facts, "arithmetic": arithmetic, "lemmas": refutation.lemmas}


def _grounded(statement: Statement, goal: Term, citations: Sequence[Citation], budget: Budget) -> Ground:
    ground = Ground(statement, goal, budget)
    for citation in citations:
        ground.cite(citation)
    return ground


def _lemmas(ground: Ground, budget: Budget) -> list[Term]:
    """Whenever logic alone allows a model, arithmetic forbids a few of its literals. Each such ban is a lemma."""
    if not any(map(is_arithmetic, ground.atoms.values())):
        return []
    logic, roots = CircuitSolver(ground.circuit, budget), [ground.denial, *ground.literals.values()]
    for root in roots:
        logic.require(root)
    bans: dict[int, list[int]] = {}
    while isinstance(model := logic.solve(bans), Model):
        wires = sorted(reasons(ground.circuit, model, roots, set()))
        numeric = [wire for wire in wires if wire in ground.atoms and is_arithmetic(ground.atoms[wire])]
        clash = ground.solver.solve([wire if model.holds(wire) else -wire for wire in numeric])
        if isinstance(clash, Model):
            raise RuntimeError("the facts of a proof have a model")
        clash = ground.solver.needed(clash)
        bans[-ground.circuit.conjunction(clash)] = clash
    return [_lemma(bans[ban], ground) for ban in logic.needed(model)]


def _lemma(clash: list[int], ground: Ground) -> Term:
    """The true literals imply that one of the others holds after all."""
    premises = [ground.atoms[literal] for literal in clash if literal > 0]
    denied = [ground.atoms[-literal] for literal in clash if literal < 0]
    conclusion = denied.pop(0) if denied else truth(False)
    premises += map(negated, denied)
    return implies(joined(Op.AND, premises), conclusion) if premises else conclusion
