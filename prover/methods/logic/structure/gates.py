"""Finds the gates among clauses, and the circuit that they make, whatever their order and numbering."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from prover.base.budget import Budget
from prover.kernel.circuit import TRUE
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.gates import Gate, Wiring, clauses_of, rows
from prover.methods.logic.circuits import Search
from prover.methods.logic.structure.formula import Clause, Formula
from prover.methods.logic.structure.parity import by_variables, odd_sums, peeled
from prover.terms.nodes import Op

_MOST_PAIRS = 12  # of clauses at one variable, among which gates of three operands are sought


class _Candidate(NamedTuple):
    """Clauses that define one of their variables by the others. For an exclusive or, that may be any of them."""

    clauses: list[Clause]
    variables: frozenset[int]
    gates: dict[int, Gate]  # by the variable that it defines


class Netlist:
    """Gates, each after those of its operands, and the clauses that are no part of any."""

    def __init__(self, formula: Formula, clauses: Sequence[Clause], budget: Budget) -> None:
        self._formula = formula
        chosen = dict(_oriented(_candidates(formula, clauses, budget), budget))
        self._gates = {variable: chosen[variable].gates[variable] for variable in reversed(chosen)}
        explained = {clause for candidate in chosen.values() for clause in candidate.clauses}
        self._constraints = [sorted(clause) for clause in clauses if clause not in explained]
        self.share = len(explained) / max(1, len(clauses))  # of the clauses that the gates account for
        self.inputs = len(set(map(abs, chain.from_iterable(clauses)))) - len(chosen)

    def wire(self, budget: Budget) -> Wiring:
        """Puts the gates in the order of a walk from the shallowest outputs, which keeps related inputs together."""
        depth: defaultdict[int, int] = defaultdict(int)
        for variable, (_, _, operands) in budget.paced(self._gates.items()):
            depth[variable] = 1 + max((depth[abs(operand)] for operand in operands), default=0)
        ordered: dict[int, Gate] = {}
        pending = sorted(self._gates, key=depth.__getitem__, reverse=True)
        outputs = set(map(abs, chain.from_iterable(self._constraints)))
        pending.sort(key=outputs.__contains__)
        while pending:
            budget.check(0.3)
            gate = self._gates[pending[-1]]
            if missing := [x for x in map(abs, gate[2]) if x in self._gates and x not in ordered]:
                pending += sorted(missing, key=depth.__getitem__, reverse=True)
            else:
                ordered.setdefault(pending.pop(), gate)
        self._gates = ordered
        return Wiring(list(ordered.values()), self._constraints, budget)

    def decide(self, wiring: Wiring, search: Search, budget: Budget) -> set[int] | Evidence:
        """By one of the methods for circuits, on what `wire` gave."""
        found = search(wiring.circuit, wiring.root, budget)
        if isinstance(found, set):
            true = _true_wires(wiring, found)
            return self._formula.with_units({x for x, wire in wiring.wires.items() if x > 0 and wire in true})
        gates = list(self._gates.values())
        lemmas = self._formula.lemmas(chain(self._constraints, *map(clauses_of, gates)))
        fields = {"lemmas": lemmas, "gates": list(map(list, gates)), "constraints": self._constraints}
        return {"rule": "gates", **fields, "circuit": found}


def _true_wires(wiring: Wiring, inputs: set[int]) -> set[int]:
    """The literals of the circuit that are true where just these inputs are."""
    true = {TRUE}
    for wire, (op, operands) in wiring.circuit.gates.items():
        count = sum(operand in true for operand in operands)
        value = wire in inputs if op is Op.VAR else count == (len(operands) if op is Op.AND else 1)
        true.add(wire if value else -wire)
    return true


def _oriented(candidates: Sequence[_Candidate], budget: Budget) -> Iterator[tuple[int, _Candidate]]:
    """From the outputs back: a variable that only one candidate still has is the one that this candidate defines."""
    variables, outputs = [each.variables for each in candidates], [each.gates for each in candidates]
    return ((variable, candidates[at]) for variable, at in peeled(variables, outputs, budget))


def _candidates(formula: Formula, clauses: Sequence[Clause], budget: Budget) -> list[_Candidate]:
    groups = by_variables(clauses, budget)
    found = [*map(_exclusive_or, odd_sums(groups, budget)), *_conjunctions(clauses, budget)]
    taken = {clause for candidate in found for clause in candidate.clauses}
    pairs = [group for variables, group in groups.items() if len(variables) == 3 and len(group) == 2]
    return found + list(_of_three_operands(formula, [pair for pair in pairs if taken.isdisjoint(pair)], budget))


def _exclusive_or(clauses: list[Clause]) -> _Candidate:
    literals = clauses[0]
    gates: dict[int, Gate] = {abs(x): ("xor", -x, sorted(literals - {x})) for x in literals}
    return _Candidate(clauses, frozenset(gates), gates)


def _conjunctions(clauses: Sequence[Clause], budget: Budget) -> Iterator[_Candidate]:
    excluded: defaultdict[int, set[int]] = defaultdict(set)  # the literals that cannot be true beside this one
    for clause in budget.paced(clauses):
        if len(clause) == 2:
            first, second = clause
            excluded[-first].add(-second)
            excluded[-second].add(-first)
    for clause in budget.paced(clauses):
        outputs = [x for x in clause if len(excluded[x] & clause) == len(clause) - 1] if len(clause) > 2 else []
        if len(outputs) == 1:  # with more, the clauses count the true literals
            gate = "and", outputs[0], sorted(-x for x in clause if x != outputs[0])
            yield _Candidate(list(map(frozenset, clauses_of(gate))), frozenset(map(abs, clause)), {abs(gate[1]): gate})


def _of_three_operands(formula: Formula, pairs: Sequence[list[Clause]], budget: Budget) -> Iterator[_Candidate]:
    """Multiplexers and majorities. Their clauses come in pairs, with the same variables and opposite outputs."""
    around: defaultdict[int, list[list[Clause]]] = defaultdict(list)
    for first, second in pairs:
        for literal in first:
            if -literal in second:
                around[abs(literal)].append([first, second])
    seen = set()
    for output, near in around.items():
        for one, other in combinations(near[:_MOST_PAIRS], 2):
            budget.check(0.3)
            variables = frozenset(map(abs, one[0] | other[0]))
            if len(variables) == 4 and variables not in seen:
                clauses = [clause for pair in near for clause in pair if variables.issuperset(map(abs, clause))]
                if gate := _table_gate(formula, clauses, output, sorted(variables - {output})):
                    seen.add(variables)
                    yield _Candidate(clauses, variables, {output: gate})


def _table_gate(formula: Formula, clauses: Sequence[Clause], output: int, operands: list[int]) -> Gate | None:
    """If the clauses force the output one way in each row."""
    column = []
    for row in rows(operands):
        false = frozenset(-literal for literal in row)
        forced = {
            min(left): clause for clause in clauses if len(left := clause - false) == 1 and left < {output, -output}
        }
        if len(forced) != 1:
            return None
        ((literal, clause),) = forced.items()
        formula.derive(false | {literal}, [clause])
        column.append(int(literal > 0))
    return column, output, operands
