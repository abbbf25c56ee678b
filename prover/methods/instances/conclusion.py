"""From facts that Z3 finds to contradict the denial of a goal, to the lines of the core that prove it."""

from collections.abc import Sequence

from prover.backends.circuit_solver import CircuitSolver, Model
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.kernel.definedness import all_of, provided
from prover.methods.instances.arithmetic import clash_of, sides_of
from prover.methods.instances.citations import Citation, Witness
from prover.methods.instances.ground import Ground, Setting, reasons
from prover.methods.instances.shapes import closed
from prover.methods.instances.theorems import Use
from prover.methods.instances.unknowns import is_arithmetic, is_modular
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import Op, Term, in_domain, truth
from prover.terms.walk import free_in

_MOST_TRIMMED = 300


def conclude(writer: Writer, setting: Setting, goal: Term, citations: Sequence[Citation], reason: str = "") -> Fact:
    """Raises `GaveUp` if a step of arithmetic finds no proof."""
    budget = writer.budget
    ground = _grounded(setting, goal, _needed(_grounded(setting, goal, citations, budget)), budget)
    steps = [use for clash in _clashes(ground) for use in _proof(ground, clash)]
    used = dict.fromkeys([*ground.literals, *ground.skeleton.definitions, *steps])
    return writer.logic(goal, *(fact for citation in used for fact in citation.write(writer)), reason=reason)


def _proof(ground: Ground, clash: list[int]) -> list[Use]:
    premises, conclusion = sides_of(ground, clash)
    try:
        return clash_of(ground, premises, conclusion).proof(ground.budget)
    except GaveUp:
        ground.budget.check(0)
        if all(_wholeness(each) is truth(True) for each in (*premises, conclusion)):
            raise
    # The solver may have found a dividend whole only in the course of its argument.
    premises = [provided(_wholeness(premise), premise) for premise in premises]
    return clash_of(ground, premises, all_of([_wholeness(conclusion), conclusion])).proof(ground.budget)


def _wholeness(relation: Term) -> Term:
    """That its remainders and divisibilities have values."""
    dividends = (arg for term in closed(relation) if is_modular(term) for arg in term.args if arg.op is not Op.NUMERAL)
    return all_of(in_domain(dividend, "Z") for dividend in dividends)


def _grounded(setting: Setting, goal: Term, citations: Sequence[Citation], budget: Budget) -> Ground:
    ground = Ground(setting, goal, budget)
    for citation in citations:
        ground.cite(citation)
    return ground


def _needed(ground: Ground) -> list[Citation]:
    ground.solver.require(ground.denial)
    try:
        core = ground.solver.solve(ground.literals.values())
        if isinstance(core, Model):
            raise RuntimeError("the facts of a proof have a model")
        kept = set(ground.solver.needed(core) if len(core) <= _MOST_TRIMMED else core)
    except GaveUp:
        ground.budget.check(0)
        return list(ground.literals)
    needed, names = [], set[Term]()
    for citation, literal in reversed(ground.literals.items()):
        # The solver takes a whole witness for an integer without being told, but the kernel does not.
        if literal in kept or (isinstance(citation, Witness) and citation.is_whole and citation.value in names):
            needed.append(citation)
            names |= free_in(citation.formula)
    return needed[::-1]


def _clashes(ground: Ground) -> list[list[int]]:
    """Whenever logic alone allows a model, arithmetic forbids a few of its literals."""
    if not any(map(is_arithmetic, ground.atoms.values())):
        return []
    logic, roots = CircuitSolver(ground.circuit, ground.budget), [ground.denial, *ground.literals.values()]
    for root in roots:
        logic.require(root)
    bans: dict[int, list[int]] = {}
    while isinstance(model := logic.solve(bans), Model):
        wires = sorted(reasons(ground.circuit, model, roots, set()))
        numeric = [wire for wire in wires if is_arithmetic(ground.atoms[wire])]
        clash = ground.solver.solve([wire if model.holds(wire) else -wire for wire in numeric])
        if isinstance(clash, Model):
            raise RuntimeError("the facts of a proof have a model")
        clash = ground.solver.needed(clash)
        bans[-ground.circuit.conjunction(clash)] = clash
    return [bans[ban] for ban in logic.needed(model)]
