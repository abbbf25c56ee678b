"""Universal premises whose instances are encoded only when a candidate breaks them. Most never are."""

from collections.abc import Iterator
from itertools import product

from prover.kernel.evaluate import World
from prover.terms.nodes import Op, Term, negated
from prover.terms.sorts import ELEMENT

Instance = dict[Term, int]


def requirements(goal: Term) -> Iterator[Term]:
    """Propositions that hold together exactly when the goal fails."""
    pending, seen = [(goal, False)], set()
    while pending:
        if (demand := pending.pop()) in seen:
            continue
        seen.add(demand)
        match demand:
            case term, holds if term.op is Op.NOT:
                pending.append((term.args[0], not holds))
            case term, holds if term.op is (Op.AND if holds else Op.OR):
                pending += [(part, holds) for part in reversed(term.args)]
            case term, False if term.op is Op.IMPLIES:
                pending += [(term.args[1], False), (term.args[0], True)]
            case term, holds:
                yield term if holds else negated(term)


class Law:
    """A proposition, as a body that must hold for all elements in place of some variables."""

    def __init__(self, proposition: Term, size: int) -> None:
        self._variables: list[Term] = []
        self._size, self.body = size, proposition
        while self.body.op is Op.FORALL and self.body.args[0].sort == ELEMENT:
            variable, self.body = self.body.args
            self._variables.append(variable)
        self.count: int = size ** len(self._variables)
        self._taken: set[tuple[int, ...]] = set()

    def take_all(self) -> Iterator[Instance]:
        for elements in self._untaken():
            self._taken.add(elements)
            yield self._instance(elements)

    def take_broken(self, world: World) -> Iterator[Instance | None]:
        """Some instances that fail in the world, if any do, and None for each that is tried and holds.

        Those at the first elements come first: constants take these, so they bear most on the claim.
        """
        wanted = max(2 * self._size, len(self._taken) // 2)
        for elements in sorted(self._untaken(), key=lambda elements: max(elements, default=0)):
            instance = self._instance(elements)
            there = World(world.values | instance, world.budget, None, world.families, world.universe, world.indices)
            if there.value(self.body):
                yield None
                continue
            self._taken.add(elements)
            yield instance
            wanted -= 1
            if wanted == 0:
                return

    def _untaken(self) -> Iterator[tuple[int, ...]]:
        everything = product(range(1, self._size + 1), repeat=len(self._variables))
        return (elements for elements in everything if elements not in self._taken)

    def _instance(self, elements: tuple[int, ...]) -> Instance:
        return dict(zip(self._variables, elements, strict=True))
