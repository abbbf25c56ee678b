"""Z3 finds the fewest choices that keep play away from some positions. This runs in the child process."""

from collections.abc import Sequence

import z3

from prover.backends.z3_budget import Metered
from prover.base.budget import Budget
from prover.base.errors import GaveUp

_COUNTS_A_UNIT = 30


def fewest_choices(
    defaults: Sequence[Sequence[int]], options: Sequence[Sequence[int]], lost: Sequence[int], budget: Budget
) -> list[tuple[int, int]] | None:
    """Pairs of a position and the option to choose there, or None if no choices will do.

    Play starts at position 0. Where no choice is made, it may go on to any of that position's defaults.
    """
    context = z3.Context()
    optimizer = z3.Optimize(ctx=context)
    reached = [z3.Bool(f"r{place}", context) for place in range(len(defaults))]
    optimizer.add(reached[0], *(z3.Not(reached[place]) for place in lost))
    choices: dict[tuple[int, int], z3.BoolRef] = {}
    for place, (following, possible) in enumerate(zip(defaults, options, strict=True)):
        budget.check()
        own = {(place, option): z3.Bool(f"c{place}_{option}", context) for option in possible}
        choices |= own
        for (_, option), chosen in own.items():
            optimizer.add(z3.Implies(chosen, reached[option]))
            optimizer.add_soft(z3.Not(chosen))
        optimizer.add(*(z3.Or(z3.Not(reached[place]), reached[child], *own.values()) for child in following))
    answer = Metered(optimizer, _COUNTS_A_UNIT).check(budget)
    if answer == z3.unknown:
        raise GaveUp(optimizer.reason_unknown())
    if answer == z3.unsat:
        return None
    model = optimizer.model()
    return [pair for pair, chosen in choices.items() if z3.is_true(model.eval(chosen))]
