"""Decides a statement in one structure, and finds the symmetries that make the kernel's search short."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, cast

from prover.base.budget import SECOND, Budget
from prover.base.errors import OutOfTime, OutOfWork
from prover.kernel.leaves.geometry.firstorder import Formula, Normalizer
from prover.kernel.leaves.geometry.incidence import Evaluator, Things, members
from prover.kernel.leaves.geometry.rules import closure, named_variables
from prover.methods.finding import Finding
from prover.methods.geometry.isomorphisms import Permutation, incidence_graph
from prover.methods.geometry.stabilizers import SAMPLE, Stabilizers
from prover.render.incidence import as_json, thing_name
from prover.terms.nodes import Term
from prover.terms.sorts import POINT
from prover.terms.statement import Statement, Structure

Values = Mapping[Term, int]
_MOST_PATHS = 400
_MOST_NUMBERS = 2_000_000  # in the symmetries of one certificate


class Searcher(Evaluator):
    """The kernel's evaluator. Once it has worked for as long as symmetries take to find, it adds those that help."""

    def __init__(self, structure: Structure, budget: Budget) -> None:
        super().__init__(structure, budget)
        self.normalizer = Normalizer(budget)
        self._incidences = sum(map(len, structure.lines))
        self._group: Stabilizers | None = None

    def is_true(self, claim: Term, values: Values | None = None) -> bool:
        return self.holds(self.normalizer.formula(claim), values or {})

    def examples(self, variables: Sequence[Term], body: Formula, given: Values) -> Iterator[Values]:
        """The given values, extended in each way that makes the body hold."""
        order = self.normalizer.binding_order(variables, body)
        bodies = [body]
        for variable in reversed(order):
            bodies.append(self.normalizer.at_least(1, variable, bodies[-1]))
        pending = [iter([given] if self.holds(bodies.pop(), given) else [])]
        while pending:
            values = next(pending[-1], None)
            if values is None:
                pending.pop()
            elif len(pending) > len(order):
                yield values
            else:
                pending.append(self._extended(values, order[len(pending) - 1], bodies[-len(pending)]))

    def _extended(self, values: Values, variable: Term, body: Formula) -> Iterator[Values]:
        fixed = tuple(values[other] for other in body.variables if other is not variable)
        candidates = self.domain[variable.sort]
        while candidates:
            thing = next(members(candidates))
            if self.holds(body, extended := {**values, variable: thing}):
                yield extended
                candidates ^= 1 << thing
            else:
                candidates &= ~self.orbit(thing, fixed)

    def orbit(self, thing: int, fixed: Things) -> int:
        if self._group is None and self.steps > 20_000 + 5 * self._incidences:
            random = Random(0)
            self._group = Stabilizers(self._generators(random), random, self.budget)
        orbit = super().orbit(thing, fixed)
        if self._group is not None and len(self.symmetries) * len(self.incident) < _MOST_NUMBERS:
            for image in self._group.fixing(fixed):
                if any(not orbit >> image[each] & 1 for each in members(orbit)):
                    self.add_symmetry(image)
                    orbit = super().orbit(thing, fixed)
        return orbit

    def _generators(self, random: Random) -> list[Permutation]:
        found: list[Permutation] = []
        with suppress(OutOfWork):
            paths = incidence_graph(self.structure, self.budget.share(0.5, work=15 * SECOND)).random_symmetries(random)
            for image in filter(None, islice(paths, _MOST_PATHS)):
                found.append(image)
                if len(found) == (SAMPLE if self._incidences < 5_000 else 3):
                    break
        return found


def attempt(statement: Statement, budget: Budget) -> Finding:
    searcher = Searcher(cast(Structure, statement.structure), budget)
    try:
        holds = searcher.is_true(closure(statement.goal))
    except OutOfTime:
        raise OutOfTime(f"the time limit was reached after {searcher.steps:,} tests, with no counterexample") from None
    if not holds:
        return refutation(statement, searcher, "exhaustive search")
    method = "exhaustive search, up to symmetry" if searcher.symmetries else "exhaustive search"
    return Finding("proved", method, {"rule": "structure", "symmetries": searcher.symmetries})


def refutation(statement: Statement, searcher: Searcher, method: str) -> Finding:
    """The finding for a statement that is false in the searcher's structure."""
    structure, variables = searcher.structure, named_variables(statement)
    denial = ~searcher.normalizer.formula(closure(statement.opened.goal, *variables))
    values = next(searcher.examples(variables, denial, {}))
    points = len(structure.points)
    numbers = {name.data: values[name] - (0 if name.sort == POINT else points) for name in variables}
    evidence: dict[str, Any] = {"rule": "countermodel", "values": numbers, "symmetries": searcher.symmetries}
    shown: dict[str, Any] = {name.data: thing_name(structure, values[name]) for name in variables}
    if statement.structure is None:
        evidence |= {"points": points, "lines": [list(line) for line in structure.lines]}
        shown = as_json(structure) | {"values": shown}
    return Finding("refuted", method, evidence, counterexample=shown)
