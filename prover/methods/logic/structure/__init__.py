"""Structure that resolution cannot use: parities, counts and gates, as clauses spell them out."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from prover.base import limits
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp, NotApplicable
from prover.kernel.circuit import Circuit
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.tables import Table
from prover.methods.finding import Finding
from prover.methods.logic import diagram, gf2, table
from prover.methods.logic.circuits import conclude
from prover.methods.logic.costs import glances, is_quick
from prover.methods.logic.structure import counting, parity
from prover.methods.logic.structure.formula import Formula
from prover.methods.logic.structure.gates import Netlist
from prover.terms.statement import Statement

NAME = "the structure of its clauses"
# How the user reads each rule.
NAMES = {
    "clauses": "unit propagation",
    "parity": "elimination over GF(2)",
    "counting": "counting",
    "gates": "a circuit of its gates",
}

_WORK_A_CLAUSE = 20
_WORK_TO_LOAD_HIGHS = SECOND / 4
_AMPLE_WORK = 100 * SECOND  # for a short table; a long one has no limit, and comes last
_MOSTLY = 0.8


class Attempt(NamedTuple):
    name: str
    search: Callable[[Budget], set[int] | Evidence]  # the true variables of a model, or a refutation; or it gives up
    work: float
    head_start: float = 0  # the work that is better spent on a solver first, since most clauses are easy for one


def attempt(statement: Statement, budget: Budget) -> Finding:
    finding = conclude(statement, budget, NAME, search)
    return finding._replace(method=NAMES.get((finding.evidence or {})["rule"], finding.method))


def search(circuit: Circuit, root: int, budget: Budget, knows_the_circuit: bool = True) -> set[int] | Evidence:
    """If the caller `knows_the_circuit`, and tries it by itself, only gates that leave far fewer inputs are news."""
    most_inputs = len(Table(circuit, root).inputs) // 2 if knows_the_circuit else math.inf
    for step in attempts(circuit.clauses([root]), budget, most_inputs):
        if step.work < math.inf:
            with suppress(GaveUp):
                found = step.search(budget.share(work=step.work))
                return found.intersection(circuit.inputs.values()) if isinstance(found, set) else found
    budget.check(0)
    raise NotApplicable("its clauses have no structure that decides it")


def attempts(clauses: Sequence[Sequence[int]], budget: Budget, most_inputs: float = math.inf) -> Iterator[Attempt]:
    """The cheapest first. Each kind of structure is sought only when the attempts before it have failed."""
    formula, work = Formula(clauses, budget), 2 * SECOND + _WORK_A_CLAUSE * len(clauses)
    if not all(formula.simplified):
        yield Attempt(NAMES["clauses"], lambda _: {"rule": "clauses", "lemmas": formula.refutation()}, work)
        return
    yield Attempt(NAMES["parity"], partial(parity.search, formula, []), work)
    versions = [formula.simplified] + [formula.given] * bool(formula.units)
    netlist = min((Netlist(formula, version, budget) for version in versions), key=lambda netlist: netlist.inputs)
    is_a_circuit = netlist.share >= _MOSTLY and netlist.inputs <= most_inputs
    for_circuit = list(_for_circuit(netlist, budget)) if is_a_circuit else []
    yield from (step for step in for_circuit if step.work < math.inf)
    with suppress(GaveUp):
        yield from _by_counting(formula, budget.share(work=work), work)
    yield from (step for step in for_circuit if step.work == math.inf)


def _for_circuit(netlist: Netlist, budget: Budget) -> Iterator[Attempt]:
    wiring = netlist.wire(budget)
    rows = Table(wiring.circuit, wiring.root)
    cost = table.predicted_work(rows)
    for name, work in () if is_quick(rows) else glances(rows).items():
        search = partial(netlist.decide, wiring, {"gf2": gf2.search, "diagram": diagram.search}[name])
        yield Attempt(NAMES["gates"], search, work, work / 8 if work > SECOND else 0)
    by_table = partial(netlist.decide, wiring, table.search)
    if cost < SECOND:
        yield Attempt(NAMES["gates"], by_table, _AMPLE_WORK)
    elif len(rows.inputs) <= limits.TABLE_VARIABLES:
        yield Attempt(NAMES["gates"], by_table, math.inf, cost / 3)


def _by_counting(formula: Formula, budget: Budget, work: float) -> Iterator[Attempt]:
    def with_bounds(bounds: Sequence[counting.Bound]) -> Iterator[Attempt]:
        if counts := counting.exact_counts(bounds):
            yield Attempt(NAMES["parity"], partial(parity.search, formula, counts), work)
        if counting.may_clash(bounds):
            yield Attempt(NAMES["counting"], partial(counting.search, formula, bounds), work, _WORK_TO_LOAD_HIGHS)

    plain = counting.bounds_of(formula.simplified, budget)
    yield from with_bounds(plain)
    pairs = list(dict.fromkeys(counting.exclusions(formula, budget)))
    if not set(formula.simplified).issuperset(pairs):
        yield from with_bounds(list(dict.fromkeys(plain + counting.bounds_of(pairs, budget))))
