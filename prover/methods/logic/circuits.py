"""What the methods for logic share: from a search over a circuit to a proof or a smallest counterexample."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from prover.algebra.boolean.moebius import set_bits
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.kernel.circuit import TRUE, Circuit
from prover.kernel.evaluate import Value, World
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.counterexample import evidence_of
from prover.kernel.leaves.logic.denial import Denial
from prover.kernel.leaves.logic.tables import Table, patterns
from prover.methods.finding import Finding
from prover.render.values import assignments, listed
from prover.terms.sorts import SET
from prover.terms.statement import Statement

# The input wires that are true where the literal is, or else the evidence that it is never true.
Search = Callable[[Circuit, int, Budget], set[int] | Evidence]

_EXACT_INPUTS = 18
_SHRINKING_WORK = 3 * SECOND


def conclude(statement: Statement, budget: Budget, method: str, search: Search) -> Finding:
    denial = Denial(statement, budget)
    found = search(denial.circuit, denial.root, budget)
    if isinstance(found, dict):
        return Finding("proved", method, found)
    return refutation(statement, denial, found, budget, method, search)


def refutation(
    statement: Statement, denial: Denial, true: set[int], budget: Budget, method: str, search: Search
) -> Finding:
    """Shrink a counterexample for as long as the budget allows: first its universe, then what is true in it."""
    world, notes = _world(statement, denial, true), []
    budget = budget.sparing(0.8).share(work=_SHRINKING_WORK)
    with suppress(GaveUp):
        world = _world(statement, denial, _lightest(denial, denial.root, true, budget))
        for size in range(world.universe if len(denial.circuit.inputs) > _EXACT_INPUTS else 0):
            if smaller := _within(statement, size, False, search, budget):
                world = smaller
                break
        if world.universe == 0 and any(term.sort == SET for term in statement.terms):
            other = _within(statement, max(1, len(denial.points)), True, search, budget)
            notes.append(
                f"It also fails where the universe is not empty: {listed(assignments(statement, other))}."
                if other
                else "The empty universe is the only counterexample: the statement holds whenever U != {}."
            )
    return Finding("refuted", method, evidence_of(world), notes=tuple(notes))


def _within(statement: Statement, size: int, inhabited: bool, search: Search, budget: Budget) -> World | None:
    denial = Denial(statement, budget, size)
    circuit, root = denial.circuit, denial.root
    if inhabited:
        root = circuit.conjunction([root, denial.points[0].present])
    table = Table(circuit, root)
    if len(table.inputs) <= _EXACT_INPUTS:
        row = table.first_true(budget)
        found = None if row is None else true_inputs(table.inputs, row)
    else:
        found = answer if isinstance(answer := search(circuit, root, budget), set) else None
    return None if found is None else _world(statement, denial, _lightest(denial, root, found, budget))


def true_inputs(inputs: Sequence[int], row: int) -> set[int]:
    return {inputs[position] for position in set_bits(row)}


def _lightest(denial: Denial, root: int, true: set[int], budget: Budget) -> set[int]:
    """Fewest points, then fewest true inputs: exactly in a small table, and elsewhere by dropping one at a time."""
    table = Table(denial.circuit, root)
    if len(table.inputs) <= _EXACT_INPUTS:
        present = {point.present for point in denial.points}
        columns, ones = patterns(len(table.inputs)), (1 << (1 << len(table.inputs))) - 1
        rows = table.evaluate(columns, ones)
        for points in (True, False):
            rows = fewest(
                rows, [c for wire, c in zip(table.inputs, columns, strict=True) if (wire in present) == points]
            )
        return true_inputs(table.inputs, (rows & -rows).bit_length() - 1)
    kept = sorted(true.intersection(table.inputs))
    while kept and budget.allowance and budget.remaining():
        budget.charge(len(table.gates) / 2)
        # Row r drops the r-th input alone. Then row r drops the first r + 1 of those that could go alone.
        alone = [kept[row] for row in set_bits(_without(table, kept, kept, cumulative=False))]
        if not alone:
            break
        dropped = set(alone[: _without(table, kept, alone, cumulative=True).bit_length()])
        kept = [wire for wire in kept if wire not in dropped]
    return set(kept)


def _without(table: Table, true: Sequence[int], dropped: Sequence[int], cumulative: bool) -> int:
    ones = (1 << len(dropped)) - 1
    columns = dict.fromkeys(true, ones)
    columns |= {wire: (1 << row) - 1 if cumulative else ones ^ 1 << row for row, wire in enumerate(dropped)}
    return table.evaluate([columns.get(wire, 0) for wire in table.inputs], ones)


def fewest(rows: int, columns: Sequence[int]) -> int:
    """Those of the rows in which the fewest of the columns are true."""
    by_count = [rows]
    for column in columns:
        by_count = [same & ~column | fewer & column for same, fewer in zip([*by_count, 0], [0, *by_count], strict=True)]
    return next(filter(None, by_count))


def _world(statement: Statement, denial: Denial, true: set[int]) -> World:
    true = true | {TRUE}
    sets = [name for name in statement.opened.variables if name.sort == SET]
    regions = {tuple(point.literals[name] in true for name in sets) for point in denial.points if point.present in true}
    points = sorted(regions, reverse=True)
    values: dict[Value, Value] = {name: wire in true for name, wire in denial.propositions.items()}
    for position, name in enumerate(sets):
        values[name] = frozenset(number for number, point in enumerate(points, 1) if point[position])
    return World(values, Budget(), universe=len(points))
