"""`models`: the models of some axioms within bounds, up to isomorphism."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from prover.api.structure import Geometry
from prover.backends import worker
from prover.base.budget import DEFAULT_SECONDS, Budget
from prover.base.errors import GaveUp, InputError
from prover.base.lazy import lazily
from prover.kernel.evaluate import World
from prover.kernel.leaves.counterexample import evidence_of, world_of
from prover.kernel.leaves.geometry.firstorder import Normalizer
from prover.kernel.leaves.geometry.incidence import Evaluator
from prover.kernel.leaves.geometry.structures import numbered
from prover.methods.geometry.isomorphisms import Representatives, incidence_graph
from prover.proofs.geometry.structures import kind_of, portrait
from prover.render.answer import Answer
from prover.render.incidence import as_json, counted, lines_text
from prover.render.steps import Field, Section, Step, Table, Verdict
from prover.render.tables import tables
from prover.render.values import assignments, listed, value_json
from prover.syntax import read_system
from prover.terms.codec import Json, decode_term, encode_term
from prover.terms.nodes import truth
from prover.terms.statement import Statement, Structure, System

MOST_POINTS, MOST_LINES, MOST_ELEMENTS = 40, 100, 40
_MOST_LISTED = 100
_MOST_PORTRAYED = 12

T = TypeVar("T")

_listing = lazily("prover.methods.models.listing")
_z3_structures = lazily("prover.backends.z3_structures")


class Models(Answer):
    """The kernel has checked each of `models`. That there are no others rests on Z3.

    A model of points and lines is a `Geometry`, and any other is a dictionary like `Result.counterexample`.
    `count` is None if a limit cut the search short; `models` then holds those found so far.
    """

    def __init__(self, models: list[Any], name: str, bounds: str, stopped: str) -> None:
        self.models = models
        self.count = None if stopped else len(models)
        self._headline = f"{counted(len(models), 'model')} of {name} up to isomorphism, with at most {bounds}"
        self._stopped = stopped

    def as_dict(self) -> dict[str, Any]:
        return {"count": self.count, "models": self._as_json(), "notes": [self._note()]}

    def _note(self) -> str:
        if self._stopped:
            return f"The search stopped early, so there may be more: {self._stopped}."
        return "The kernel has checked each model. That there are no others rests on the word of Z3."

    def _exit_status(self) -> int:
        return 3 if self._stopped else 0

    def _steps(self, explain: bool) -> list[Step]:
        found = Verdict("unknown", f"so far {self._headline}") if self._stopped else Field("found", [self._headline])
        return [found, Field("note", [self._note()]), *(self._shown(explain) if self.models else [])]

    def _cut(self, most: int) -> list[Step]:
        return [Field("note", [f"The first {most} are listed; --json has all."])] if len(self.models) > most else []

    def _as_json(self) -> list[Json]:
        raise NotImplementedError

    def _shown(self, explain: bool) -> list[Step]:
        raise NotImplementedError


class _Geometries(Models):
    def __init__(self, system: System, points: int, lines: int, budget: Budget) -> None:
        self._found, stopped = _until_a_limit(_checked_geometries(system, points, lines, budget))
        named = [Geometry(structure._replace(name=f"Model {n}")) for n, structure in enumerate(self._found, 1)]
        super().__init__(named, system.name, f"{points} points and {lines} lines", stopped)

    def _as_json(self) -> list[Json]:
        return [as_json(structure) for structure in self._found]

    def _shown(self, explain: bool) -> list[Step]:
        rows = [[str(len(s.points)), str(len(s.lines)), lines_text(s), kind_of(s)] for s in self._found[:_MOST_LISTED]]
        steps = [*self._cut(_MOST_LISTED), Table(["points", "lines", "the lines", "kind"], rows)]
        for n, structure in enumerate(self._found[:_MOST_PORTRAYED] if explain else [], 1):
            steps.append(Section(f"Model {n}", portrait(structure._replace(name="It"))))
        return steps


class _Algebras(Models):
    def __init__(self, system: System, elements: int, budget: Budget) -> None:
        self._found, stopped = _until_a_limit(_checked_algebras(system, elements, budget))
        statement = _contradiction(system)
        self._values = [assignments(statement, world) for world in self._found]
        plain = [{name: value_json(value) for name, value in values.items()} for values in self._values]
        super().__init__(plain, system.name, counted(elements, "element"), stopped)

    def _as_json(self) -> list[Json]:
        return list(self.models)

    def _shown(self, explain: bool) -> list[Step]:
        most, sizes = _MOST_LISTED if explain else _MOST_PORTRAYED, [world.universe for world in self._found]
        columns = range(1, sizes[-1] + 1)
        counts = Table(["elements", *map(str, columns)], [["models", *(str(sizes.count(size)) for size in columns)]])
        steps = [*self._cut(most), counts]
        for n, (values, world) in enumerate(zip(self._values[:most], self._found, strict=False), 1):
            steps.append(Section(f"Model {n}: {listed(values)}", tables(world)))
        return steps


def models(
    script: str,
    system: str,
    *,
    points: int | None = None,
    lines: int | None = None,
    elements: int | None = None,
    timeout: float | None = DEFAULT_SECONDS,
) -> Models:
    """List the models of a script's system that have at most so many points and lines, or so many elements."""
    budget = Budget(timeout)
    axioms = read_system(script, system, budget, of_elements=elements is not None)
    return models_of(axioms, budget, points=points, lines=lines, elements=elements)


def models_of(
    system: System, budget: Budget, *, points: int | None = None, lines: int | None = None, elements: int | None = None
) -> Models:
    name = system.name
    if system.is_geometry:
        if points is None or lines is None or elements is not None:
            message = f"the models of {name} have points and lines, and need a bound on each and no other"
            raise InputError(message, f"write `--points 5 --lines 7`, or `models {name} up to 5 points, 7 lines`")
        if not (type(points) is type(lines) is int and 0 <= points <= MOST_POINTS and 0 <= lines <= MOST_LINES):
            message = f"models have from 0 to {MOST_POINTS} points, and from 0 to {MOST_LINES} lines"
            raise InputError(message, "give bounds in these ranges")
        return _Geometries(system, points, lines, budget)
    if elements is None or points is not None or lines is not None:
        message = f"the models of {name} have elements, and need a bound on those and no other"
        raise InputError(message, f"write `--elements 6`, or `models {name} up to 6 elements`")
    if not (type(elements) is int and 1 <= elements <= MOST_ELEMENTS):
        raise InputError(f"models have from 1 to {MOST_ELEMENTS} elements", "give a bound in this range")
    return _Algebras(system, elements, budget)


def _until_a_limit(things: Iterable[T]) -> tuple[list[T], str]:
    """The things, and the reason why there may be more, if any."""
    found: list[T] = []
    try:
        for thing in things:
            found.append(thing)
    except GaveUp as reason:
        return found, str(reason)
    return found, ""


def _checked_geometries(system: System, points: int, lines: int, budget: Budget) -> Iterator[Structure]:
    encoded, normalizer = [encode_term(axiom) for axiom in system.axioms.values()], Normalizer(budget)
    for size in range(points + 1):
        found, stopped = worker.call(
            f"{__name__}:geometries_of_size", encoded, size, lines, budget=budget.sparing(0.97)
        )
        for structure in (numbered("model", size, its_lines) for its_lines in sorted(found, key=len)):
            evaluator = Evaluator(structure, budget)
            if not all(evaluator.holds(normalizer.formula(axiom), {}) for axiom in system.axioms.values()):
                raise RuntimeError("the kernel rejects a model that Z3 found")
            yield structure
        if stopped:
            raise GaveUp(f"{stopped} at {counted(size, 'point')}")


def _checked_algebras(system: System, elements: int, budget: Budget) -> Iterator[World]:
    encoded, statement = [encode_term(axiom) for axiom in system.axioms.values()], _contradiction(system)
    for size in range(1, elements + 1):
        found, stopped = worker.call(f"{__name__}:algebras_of_size", encoded, size, budget=budget.sparing(0.9))
        for world in (world_of(statement, evidence, budget) for evidence in found):
            if not all(map(world.value, system.axioms.values())):
                raise RuntimeError("the kernel rejects a model that Z3 found")
            yield world
        if stopped:
            raise GaveUp(f"{stopped} at {counted(size, 'element')}")


def _contradiction(system: System) -> Statement:
    return Statement(truth(False), system=system)


def geometries_of_size(axioms: Json, points: int, lines: int, budget: Budget) -> tuple[list[Json], str]:
    """The child process's side: the lines of one model of each class."""
    normalizer, seen = Normalizer(budget), Representatives()
    formulas = [normalizer.formula(decode_term(axiom)) for axiom in axioms]
    structures = filter(None, _z3_structures.structures(formulas, points, lines, budget))
    return _until_a_limit(each.lines for each in structures if seen.add(incidence_graph(each, budget)))


def algebras_of_size(axioms: Json, size: int, budget: Budget) -> tuple[list[Json], str]:
    """The child process's side: the values of one model of each class."""
    system = System("", {str(place): decode_term(axiom) for place, axiom in enumerate(axioms)}, is_geometry=False)
    return _until_a_limit(map(evidence_of, _listing.different_models(_contradiction(system), size, budget)))
