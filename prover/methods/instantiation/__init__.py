"""Searches for a refutation of first-order assumptions that `kernel.instances` accepts, or for a finite model."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prover.kernel.firstorder import Shape, parameter
from prover.methods.instantiation.learning import Clause
from prover.methods.instantiation.tableau import Style, Tableau
from prover.terms.budget import Budget
from prover.terms.codec import Json
from prover.terms.nodes import Op, Term
from prover.terms.sorts import Sort
from prover.terms.walk import substitute

STYLES = (Style(True, False, False), Style(False, True, False), Style(True, True, True))
_TURN = 50_000


class Proof(NamedTuple):
    hints: Json


class FiniteModel(NamedTuple):
    """The things of a sort are numbered from 0. In the facts, which are all the true atoms, thing i is named `#i`."""

    sizes: dict[Sort, int]
    values: dict[Term, int]
    facts: list[Term]


def search(assumptions: Sequence[Term], budget: Budget) -> Proof | FiniteModel:
    return next(filter(None, turns(assumptions, budget)))


def turns(assumptions: Sequence[Term], budget: Budget) -> Iterator[Proof | FiniteModel | None]:
    """Give each style a short turn, round and round. Yields None after a turn without a result."""
    tableaux = [Tableau(assumptions, style, budget) for style in STYLES]
    while not (tableau := min(tableaux, key=lambda each: each.work)).run(_TURN):
        yield None
    yield _model(tableau) if tableau.refutation is None else Proof(_hints(tableau, tableau.refutation))


def _model(tableau: Tableau) -> FiniteModel:
    ground, true = tableau.ground, tableau.true
    facts = []
    for atom in tableau.trail:
        shape, names = ground.atoms[abs(atom)]
        if atom > 0 and isinstance(shape, Shape) and shape.atom and true.issuperset(tableau.needs[atom]):
            things = enumerate(zip(names, shape.sorts, strict=True))
            facts.append(
                substitute(shape.atom, {parameter(at, sort): parameter(name, sort) for at, (name, sort) in things})
            )
    return FiniteModel(dict(tableau.size), {}, facts)


def _hints(tableau: Tableau, refutation: Clause) -> Json:
    """Only the steps that the refutation rests on, each after its premises."""
    ground = tableau.ground
    places: dict[int, int] = {}

    def literal(old: int) -> int:
        return places.setdefault(abs(old), len(places) + 1) * (1 if old > 0 else -1)

    numbers: dict[int, int] = {}
    steps: list[Json] = []
    stack = [refutation]
    while stack:
        tableau.budget.check()
        clause = stack[-1]
        if missing := [premise for premise in clause.premises if id(premise) not in numbers]:
            stack += reversed(missing)
            continue
        stack.pop()
        rule, *arguments = clause.step
        if rule in ("truth", "assumptions"):
            numbers[id(clause)] = int(rule == "assumptions")
        elif id(clause) not in numbers:
            arguments[:1] = map(literal, arguments[:1])
            if rule in ("lemma", "witness"):
                arguments[:0] = [list(map(literal, clause)), [numbers[id(premise)] for premise in clause.premises]]
            numbers[id(clause)] = len(steps) + 2
            steps.append([rule, *arguments])
    quantified = {shape.over: -shape.number for shape in ground.shapes if shape.op is Op.COUNT}
    atoms = [ground.atoms[atom] for atom in places]
    return {
        "atoms": [[head.number if isinstance(head, Shape) else quantified[head], *names] for head, names in atoms],
        "steps": steps,
    }
