"""What follows from the products that the solver takes for unknowns. Z3 is asked apart, where it may fail."""

from contextlib import suppress

from prover.backends.circuit_solver import CircuitSolver, Model
from prover.base.budget import SECOND
from prover.base.errors import GaveUp
from prover.methods.instances.arithmetic import sides_of
from prover.methods.instances.ground import Ground
from prover.methods.instances.relations import Relations
from prover.methods.instances.theory.equations import Equations
from prover.methods.instances.unknowns import is_arithmetic, is_nonlinear
from prover.terms.nodes import Term

_WORK = SECOND / 10  # on one question


class Products:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._solver = CircuitSolver(ground.circuit, ground.budget, _WORK)
        self._relations = Relations(self._solver, ground.domains, ground.skeleton.number, ground.budget)
        self._told: set[Term] = set()
        self._asked: set[frozenset[int]] = set()

    def examine(self, equations: Equations) -> None:
        ground, scene = self._ground, equations.scene
        atoms = [atom for atom in scene.atoms if is_arithmetic(atom)]
        wires = [ground.skeleton.literal(atom) for atom in atoms]
        literals = [wire if scene.model.holds(wire) else -wire for wire in wires]
        if frozenset(literals) in self._asked or not any(map(is_nonlinear, scene.terms)):
            return
        self._asked.add(frozenset(literals))
        for atom, wire in zip(atoms, wires, strict=True):
            if atom not in self._told:
                self._told.add(atom)
                self._relations.tell(wire, atom)
        core = None
        with suppress(GaveUp):
            if not isinstance(answer := self._solver.solve(literals), Model):
                core = self._solver.needed(answer)
        ground.budget.check(0)
        if core:
            equations.cite(*sides_of(ground, core))
