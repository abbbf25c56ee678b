"""Looks for facts that contradict the denial of a goal.

Z3 gives a model of the facts so far, in which quantifiers and sizes are just variables. Each principle that the model
neglects is cited, and so on until no model is left (after Ge and de Moura, 2009). The depth of invented terms is
limited, and the limit rises whenever nothing else is left to do.
"""

from collections.abc import Generator

from prover.backends.circuit_solver import Model
from prover.base.budget import Budget
from prover.base.errors import GaveUp, LimitReached
from prover.methods.instances.equalities import Equalities
from prover.methods.instances.ground import Citation, Ground
from prover.methods.instances.invention import invent
from prover.methods.instances.quantifiers import Quantifiers
from prover.methods.instances.ranges import unfold
from prover.methods.instances.scene import History, Scene
from prover.methods.instances.sizes import Sizes
from prover.terms.nodes import Term
from prover.terms.statement import Statement

MOST_FACTS = 6000
_DEEPEST, _DEEPEST_WITHOUT_CHASING = 12, 3


def contradiction(
    statement: Statement, goal: Term, chases_numbers: bool, budget: Budget
) -> Generator[None, None, list[Citation]]:
    """Yields after each model. Without `chases_numbers`, ranges are only ever split."""
    ground = Ground(statement, goal, budget)
    ground.solver.require(ground.denial)
    history = History(ground)
    quantifiers, equalities, sizes = Quantifiers(history, chases_numbers), Equalities(chases_numbers), Sizes(history)
    while isinstance(model := ground.solver.solve(), Model):
        while True:
            scene, known = Scene(history, model), None
            while known != (known := (len(scene.atoms), len(scene.terms))):
                budget.check()
                unfolded = unfold(scene, chases_numbers)
                over_sets = [atom for atom in quantifiers.examine(scene) if atom.args[0].sort.is_set]
                sizes.examine(scene, unfolded)
                equalities.examine(scene)
                is_settled = not scene.cited and known == (len(scene.atoms), len(scene.terms))
                if over_sets and is_settled and scene.allows(3):
                    invent(scene, over_sets)
            budget.check(50 * (2 + scene.cited + scene.effort // 20))
            yield
            if scene.cited:
                break
            if not scene.withheld or history.limit == (_DEEPEST if chases_numbers else _DEEPEST_WITHOUT_CHASING):
                raise GaveUp("no proof was found")
            history.limit += 1
        if len(ground.literals) > MOST_FACTS:
            raise LimitReached(f"no proof was found within the limit of {MOST_FACTS:,} facts")
    return list(ground.literals)
