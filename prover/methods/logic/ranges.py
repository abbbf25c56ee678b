"""Decides a statement about families of propositions over fixed ranges, by writing it out as clauses."""

from prover.base.budget import Budget
from prover.base.errors import NotApplicable
from prover.kernel.evaluate import World
from prover.kernel.leaves.counterexample import evidence_of
from prover.kernel.leaves.logic.ranges import written_out
from prover.methods.finding import Finding
from prover.methods.logic import sat, structure
from prover.terms.statement import Statement


def attempt(statement: Statement, budget: Budget) -> Finding:
    circuit, root = written_out(statement, budget)
    try:
        found = structure.search(circuit, root, budget, knows_the_circuit=False)
        name = structure.NAMES[found["rule"]] if isinstance(found, dict) else structure.NAME
    except NotApplicable:
        found, name = sat.search(circuit, root, budget), sat.NAME
    if isinstance(found, dict):
        return Finding("proved", name, {"rule": "ranges", "refutation": found})
    families: dict[str, dict[tuple[int, ...], bool]] = {}
    for key, wire in circuit.inputs.items():
        if isinstance(key, tuple) and wire in found:
            families.setdefault(key[0], {})[key[1]] = True
    values = {name: circuit.inputs.get(name) in found for name in statement.variables}
    return Finding("refuted", name, evidence_of(World(values, budget, families=families)))
