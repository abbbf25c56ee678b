"""The denial of a goal and the facts cited so far, as one circuit, with a solver that also knows arithmetic."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from prover.backends.circuit_solver import CircuitSolver, Model
from prover.base.budget import Budget
from prover.kernel import arithmetic
from prover.kernel.atoms import Numbering, Skeleton
from prover.kernel.circuit import TRUE, Circuit
from prover.methods.instances.citations import Citation, Witness
from prover.methods.instances.relations import Relations
from prover.methods.instances.theorems import Theorem, Use, definition
from prover.methods.instances.unknowns import Domains, assumed_domains, is_arithmetic, is_number_theory
from prover.terms.nodes import CONNECTIVES, Op, Term
from prover.terms.statement import Recurrence
from prover.terms.walk import Recursion, conjuncts, unwound


class Setting(NamedTuple):
    """What all the goals of one proof share."""

    names: set[str]  # that are taken; it grows
    lemmas: Sequence[Theorem] = ()  # to be tried wherever they match
    recurrences: Mapping[str, Recurrence] = {}
    barred: frozenset[str] = frozenset()  # entries of the library, while it is being proved
    uses: Sequence[Use] = ()  # to be cited in any case
    values: Sequence[Term] = ()  # at which to use every general fact


class _Unfolding(Skeleton):
    """An atom that has a definition gets the literal of that."""

    def __init__(self) -> None:
        super().__init__(Numbering())
        self.definitions: list[Use] = []
        self.new_atoms: list[tuple[int, Term]] = []

    def visit(self, formula: Term) -> Recursion[int]:
        if formula in self.literals or formula.op in CONNECTIVES:
            return (yield from super().visit(formula))
        wires = len(self.circuit.gates)
        literal = yield from super().visit(formula)
        if abs(literal) != TRUE and (use := definition(formula)):
            self.definitions.append(use)
            literal = self.literals[formula] = yield self.visit(use.formula.args[1])
        elif literal > wires:
            self.new_atoms.append((literal, formula))
        return literal


class Ground:
    """`literals` has the circuit's literal for each citation, and `atoms` the proposition at each of its inputs."""

    def __init__(self, setting: Setting, goal: Term, budget: Budget) -> None:
        self.setting, self.goal, self.budget = setting, goal, budget
        self.skeleton = _Unfolding()
        self.circuit = self.skeleton.circuit
        self.solver = CircuitSolver(self.circuit, budget)
        self.domains = Domains(assumed_domains(premises_of(goal)))
        self.is_number_theory = is_number_theory(goal)  # where products would stall the solver
        self.denial = -self.skeleton.literal(goal)
        self.literals: dict[Citation, int] = {}
        self.atoms: dict[int, Term] = {}
        self.standing: dict[Citation, None] = dict.fromkeys(setting.uses)  # facts that matter in every model
        self.from_library: dict[Term, None] = {}  # the atoms and the witnesses that its lemmas brought in
        self._relations = Relations(self.solver, self.domains, self.skeleton.number, budget, self.is_number_theory)
        self._meet_atoms()

    def cite(self, citation: Citation) -> list[int]:
        """Add the fact to the circuit, and return the wires of the atoms that are new."""
        if isinstance(citation, Witness) and citation.is_whole:
            self.domains.known[citation.value] = citation.domain
        self.literals[citation] = self.skeleton.literal(citation.formula)
        wires = self._meet_atoms()
        is_opening = isinstance(citation, Witness) and citation.quantified in self.from_library
        if is_opening or (isinstance(citation, Use) and _lists_cases(citation)):
            self.from_library.update(dict.fromkeys(self.atoms[wire] for wire in wires))
        if isinstance(citation, Witness) and is_opening:
            self.from_library[citation.value] = None
        return wires

    def value(self, model: Model, root: Term, known: dict[Term, int | Fraction]) -> int | Fraction:
        """A number's value in the model. An unknown that the solver has not met is 0."""

        def visit(term: Term) -> Recursion[int | Fraction]:
            if term not in known:
                if not self._relations.is_unknown(term):
                    values = []
                    for arg in term.args:
                        values.append((yield visit(arg)))
                    known[term] = arithmetic.apply(term.op, values, self.budget) if values else term.data
                else:
                    known[term] = self._relations.value(model, term)
            return known[term]

        return known[root] if root in known else unwound(visit(root))

    def _meet_atoms(self) -> list[int]:
        new, self.skeleton.new_atoms = self.skeleton.new_atoms, []
        for wire, atom in new:
            self.atoms[wire] = atom
            if is_arithmetic(atom):
                self._relations.tell(wire, atom)
        return [wire for wire, _ in new]


def _lists_cases(use: Use) -> bool:
    """Whether it is of the library, and does more than put an atom in other words."""
    claim = use.formula.args[1] if use.formula.op is Op.IMPLIES else use.formula
    return use.theorem.proof is None and claim.op is not Op.IFF


def premises_of(goal: Term) -> Iterator[Term]:
    while goal.op is Op.IMPLIES:
        premise, goal = goal.args
        yield from conjuncts(premise)


def reasons(circuit: Circuit, model: Model, roots: Iterable[int], seen: set[int]) -> Iterator[int]:
    """The inputs, not yet seen, whose values in the model give the roots theirs. Of a false AND, one operand does."""
    pending = list(map(abs, roots))
    while pending:
        if (wire := pending.pop()) in seen:
            continue
        seen.add(wire)
        op, operands = circuit.gates[wire]
        if op is Op.VAR:
            yield wire
        elif op is Op.XOR or wire in model.true_wires:
            pending += sorted(map(abs, operands), reverse=True)
        else:
            false = [abs(operand) for operand in operands if not model.holds(operand)]
            if seen.isdisjoint(false):
                pending += sorted(false)[:1]
