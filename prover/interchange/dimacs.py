"""Between statements and DIMACS CNF."""

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.kernel.leaves.logic.denial import Denial
from prover.syntax import reading
from prover.syntax.dimacs import read
from prover.terms.statement import Statement


def source_of(text: str, budget: Budget) -> str:
    r"""The statement that the clauses cannot all hold. A counterexample to it is a model of them.

    >>> source_of("p cnf 2 2\n1 -2 0\n2 0", Budget())
    '~((x1 | ~x2) & (x2))'
    """
    written = []
    for clause in read(text, budget).clauses:
        budget.check()
        written.append(" | ".join(f"x{literal}" if literal > 0 else f"~x{-literal}" for literal in clause))
    return "~(" + (" & ".join(f"({clause or 'false'})" for clause in written) or "true") + ")"


def written(statement: Statement, budget: Budget) -> str:
    """Clauses that are unsatisfiable exactly when the statement holds."""
    if statement.subject != "logic":
        message = "DIMACS holds only propositional logic and relations between plain sets"
        raise InputError(message, "write `--to smtlib`")
    denial = Denial(statement, budget)
    clauses = denial.circuit.clauses([denial.root])
    meanings = {wire: name.data for name, wire in denial.propositions.items()}
    for place, point in enumerate(denial.points, 1):
        fixed = [name.data for name, wire in point.literals.items() if wire == 1]
        meanings[point.present] = f"point {place} exists" + (f", and lies in {', '.join(fixed)}" if fixed else "")
        meanings |= {wire: f"point {place} lies in {name.data}" for name, wire in point.literals.items() if wire > 1}
    wires = dict.fromkeys([*meanings, *(abs(literal) for clause in clauses for literal in clause)])
    number = {sign * wire: sign * place for place, wire in enumerate(wires, 1) for sign in (1, -1)}
    return "\n".join(
        [
            f"c {reading(statement)[:1000]}",
            "c These clauses are unsatisfiable exactly when that statement holds. A model is a counterexample.",
            *(f"c variable {number[wire]}: {meaning}" for wire, meaning in meanings.items()),
            f"p cnf {len(wires)} {len(clauses)}",
            *(" ".join(str(number[literal]) for literal in clause) + " 0" for clause in clauses),
            "",
        ]
    )
