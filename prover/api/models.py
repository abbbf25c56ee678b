"""`models`: the models of some axioms within bounds, up to isomorphism."""

from collections import defaultdict
from typing import Any

from prover.api.structure import Geometry
from prover.backends import worker
from prover.base.budget import DEFAULT_SECONDS, Budget
from prover.base.errors import GaveUp, InputError, OutOfTime
from prover.base.lazy import lazily
from prover.kernel.leaves.geometry.firstorder import Normalizer
from prover.kernel.leaves.geometry.incidence import Evaluator
from prover.kernel.leaves.geometry.structures import numbered
from prover.methods.geometry.isomorphisms import Graph
from prover.proofs.geometry.structures import kind_of, portrait
from prover.render.answer import Answer
from prover.render.incidence import as_json, counted, lines_text
from prover.render.steps import Field, Section, Step, Table, Verdict
from prover.syntax import read_system
from prover.terms.codec import Json, decode_term, encode_term
from prover.terms.statement import Structure, System

MOST_POINTS, MOST_LINES = 40, 100
_MOST_LISTED = 100
_z3_structures = lazily("prover.backends.z3_structures")


class Models(Answer):
    """The kernel has checked each of `models`. That there are no others rests on Z3.

    `count` is None if a limit cut the search short; `models` then holds those found so far.
    """

    def __init__(self, system: System, bounds: tuple[int, int], found: list[Structure], stopped: str) -> None:
        self._system, self._bounds, self._found, self._stopped = system, bounds, found, stopped
        self.models = [Geometry(structure._replace(name=f"Model {n}")) for n, structure in enumerate(found, 1)]
        self.count = None if stopped else len(found)

    def as_dict(self) -> dict[str, Any]:
        return {"count": self.count, "models": [as_json(model) for model in self._found], "notes": self._notes()}

    def _notes(self) -> list[str]:
        if self._stopped:
            return [f"The search stopped early, so there may be more: {self._stopped}."]
        return ["The kernel has checked each model. That there are no others rests on the word of Z3."]

    def _exit_status(self) -> int:
        return 3 if self._stopped else 0

    def _steps(self, explain: bool) -> list[Step]:
        within = "up to isomorphism, with at most {} points and {} lines".format(*self._bounds)
        headline = f"{counted(len(self._found), 'model')} of {self._system.name} {within}"
        shown = self._found[:_MOST_LISTED]
        rows = [[str(len(s.points)), str(len(s.lines)), lines_text(s), kind_of(s)] for s in shown]
        steps: list[Step] = [Verdict("unknown", f"so far {headline}") if self._stopped else Field("found", [headline])]
        steps += [Field("note", [note]) for note in self._notes()]
        steps += [Field("note", [f"The first {len(shown)} are listed; --json has all."])] * (shown != self._found)
        steps += [Table(["points", "lines", "the lines", "kind"], rows)] if rows else []
        pictures = [Section(f"Model {n}", portrait(s._replace(name="It"))) for n, s in enumerate(shown[:12], 1)]
        return [*steps, *(pictures if explain else [])]


def models(script: str, system: str, *, points: int, lines: int, timeout: float | None = DEFAULT_SECONDS) -> Models:
    """List the models of a script's system that have at most so many points and lines."""
    budget = Budget(timeout)
    return models_of(read_system(script, system, budget), points, lines, budget)


def models_of(system: System, points: int, lines: int, budget: Budget) -> Models:
    if not (type(points) is type(lines) is int and 0 <= points <= MOST_POINTS and 0 <= lines <= MOST_LINES):
        message = f"models have from 0 to {MOST_POINTS} points, and from 0 to {MOST_LINES} lines"
        raise InputError(message, "give bounds in these ranges")
    axioms, found = list(system.axioms.values()), []
    encoded, stopped = [encode_term(axiom) for axiom in axioms], ""
    try:
        for size in range(points + 1):
            listed, complete = worker.call(f"{__name__}:of_size", encoded, size, lines, budget=budget.sparing(0.97))
            normalizer = Normalizer(budget)
            for structure in (numbered("model", size, its_lines) for its_lines in listed):
                evaluator = Evaluator(structure, budget)
                if not all(evaluator.holds(normalizer.formula(axiom), {}) for axiom in axioms):
                    raise RuntimeError("the kernel rejects a model that Z3 found")
                found.append(structure)
            if not complete:
                raise OutOfTime(f"the time limit was reached at {counted(size, 'point')}")
    except GaveUp as reason:
        stopped = str(reason)
    return Models(system, (points, lines), found, stopped)


def of_size(axioms: Json, points: int, lines: int, budget: Budget) -> tuple[list[Json], bool]:
    """The child process's side: the lines of one model of each class, and whether these are all."""
    classes: defaultdict[int, list[Graph]] = defaultdict(list)
    found = []
    try:
        normalizer = Normalizer(budget)
        formulas = [normalizer.formula(decode_term(axiom)) for axiom in axioms]
        for structure in filter(None, _z3_structures.structures(formulas, points, lines, budget)):
            graph = Graph(structure, budget)
            if not any(map(graph.is_isomorphic, classes[graph.invariant])):
                classes[graph.invariant].append(graph)
                found.append(structure.lines)
    except OutOfTime:
        return found, False
    return sorted(found, key=len), True
