"""Looks for facts that contradict the denial of a goal.

Z3 gives a model of the facts so far, in which quantifiers, sizes and functions are just variables. Each fact that the
model neglects is cited, and so on until no model is left (after Ge and de Moura, 2009). The depth of invented terms is
limited, and the limit rises whenever nothing else is left to do.
"""

from collections.abc import Generator, Sequence
from functools import partial

from prover.backends.circuit_solver import Model
from prover.base.budget import Budget
from prover.base.errors import GaveUp, LimitReached
from prover.methods.instances.citations import Citation
from prover.methods.instances.equalities import Equalities
from prover.methods.instances.evaluation import Evaluation
from prover.methods.instances.extremes import Extremes
from prover.methods.instances.functions import Functions
from prover.methods.instances.ground import Ground, Setting
from prover.methods.instances.invention import invent
from prover.methods.instances.quantifiers import Quantifiers
from prover.methods.instances.ranges import Ranges
from prover.methods.instances.recursions import Hypothesis, Recursions
from prover.methods.instances.scene import History, Scene
from prover.methods.instances.sizes import Sizes
from prover.methods.instances.sums import take_sums_apart
from prover.methods.instances.triggers import Lemmas
from prover.methods.turns import Entrant, race
from prover.terms.nodes import Op, Term
from prover.terms.walk import subterms

MOST_FACTS = 6000
_DEEPEST, _DEEPEST_WITHOUT_CHASING = 12, 3


def contradiction(
    setting: Setting, goal: Term, chases_numbers: bool, budget: Budget, hypotheses: Sequence[Hypothesis] = ()
) -> Generator[None, None, list[Citation]]:
    """Yields after each model. Without `chases_numbers`, ranges are only ever split."""
    ground = Ground(setting, goal, budget)
    ground.solver.require(ground.denial)
    history = History(ground)
    for hypothesis in hypotheses:  # each instance would bring sizes, and each size a diagram, so matching comes first
        if any(term.op is Op.FINITE for term in subterms(hypothesis.formula)):
            history.depth[hypothesis.formula] = _DEEPEST // 2
    examiner = _Examiner(history, chases_numbers, hypotheses)
    while isinstance(model := ground.solver.solve(), Model):
        while not (scene := examiner.examined(Scene(history, model))).cited:
            if not scene.withheld or history.limit == (_DEEPEST if chases_numbers else _DEEPEST_WITHOUT_CHASING):
                raise GaveUp("no proof was found")
            history.limit += 1
            yield
        if len(ground.literals) > MOST_FACTS:
            raise LimitReached(f"no proof was found within the limit of {MOST_FACTS:,} facts")
        yield
    return list(ground.literals)


def _side_goal(setting: Setting, goal: Term, budget: Budget) -> list[Citation]:
    return race([Entrant(contradiction(setting, goal, True, budget))], budget)


class _Examiner:
    def __init__(self, history: History, chases_numbers: bool, hypotheses: Sequence[Hypothesis]) -> None:
        self._recursions, self._extremes = Recursions(hypotheses), Extremes(history)
        self._evaluation = Evaluation(history, partial(_side_goal, history.ground.setting))
        self._ranges, self._equalities = Ranges(chases_numbers), Equalities(chases_numbers)
        self._quantifiers = Quantifiers(history, chases_numbers)
        self._sizes, self._functions = Sizes(history, self._quantifiers), Functions()
        self._lemmas = Lemmas(history.ground.setting)

    def examined(self, scene: Scene) -> Scene:
        """Following a fact that the model meets brings more into play, so this goes on until nothing does."""
        extent = None
        while extent != (extent := (len(scene.atoms), len(scene.terms))):
            scene.ground.budget.check(sum(extent))
            if self._evaluation.examine(scene):  # values may settle the goal; then nothing else belongs in its proof
                return scene
            self._lemmas.examine(scene)
            self._recursions.examine(scene)
            unfolded = self._ranges.examine(scene)
            over_sets = [atom for atom in self._quantifiers.examine(scene) if atom.args[0].sort.is_set]
            self._sizes.examine(scene, unfolded)
            self._extremes.examine(scene)
            take_sums_apart(scene)
            self._equalities.examine(scene)
            is_settled = not scene.cited and extent == (len(scene.atoms), len(scene.terms))
            if over_sets and is_settled and scene.allows(3):
                invent(scene, over_sets)
        if not scene.cited:
            self._functions.examine(scene)
        return scene
