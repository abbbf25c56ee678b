"""The search for a finite counterexample, frame by frame."""

from collections.abc import Generator, Sequence
from itertools import islice

from prover.base.budget import Budget
from prover.base.errors import BudgetSpent, GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.kernel.leaves.counterexample import is_counterexample
from prover.methods.finding import Finding
from prover.methods.models.countermodels import Encoding, fixed_numbers
from prover.methods.models.worlds import frames, refutation
from prover.terms.nodes import Op
from prover.terms.statement import Statement

_MOST_FRAMES = 400


def countermodel(statement: Statement, budget: Budget) -> Generator[None, None, Finding]:
    counts = any(term.op is Op.CARD for term in statement.terms)
    too_large: list[Sequence[int]] = []
    for frame in islice(frames(statement.opened, fixed_numbers(statement)), _MOST_FRAMES):
        extent = [frame.universe, frame.indices, *(abs(int(value)) for value in frame.numbers.values())]
        if any(all(a >= b for a, b in zip(extent, other, strict=True)) for other in too_large):
            continue
        for weighted in (False, True)[: 1 + counts]:
            encoding = Encoding(statement, frame, weighted, budget)
            world: World | None = None
            try:
                world = encoding.candidate()
                if world and is_counterexample(statement, world):
                    return refutation(statement, world, "a search for a finite model", budget)
            except BudgetSpent:
                raise
            except Undefined:
                pass
            except GaveUp:
                too_large += [extent] * (not weighted)
            budget.check(500)
            yield
    raise GaveUp("no small counterexample was found")
