"""Lets several searches take turns. Turns are measured in work, so the same search wins on any machine."""

from collections.abc import Generator, Iterable
from typing import Generic, NamedTuple, TypeVar

from prover.base.budget import Budget
from prover.base.errors import BudgetSpent, GaveUp

T = TypeVar("T")


class Entrant(NamedTuple, Generic[T]):
    search: Generator[None, None, T]  # yields often, and returns its result or raises `GaveUp`
    delay: float = 0  # the work that each of the others may do before this one starts
    price: float = 1  # at a price of 5, it does a fifth of the work that one at 1 does


def race(entrants: Iterable[Entrant[T]], budget: Budget) -> T:
    """The first result. The searches count their work on this budget, and whichever has paid least goes next."""
    return to_the_end(in_turns(entrants, budget))


def to_the_end(search: Generator[None, None, T]) -> T:
    """The result of a search that has every turn."""
    try:
        while True:
            next(search)
    except StopIteration as finished:
        result: T = finished.value
        return result


def within(work: float, search: Generator[None, None, T], budget: Budget) -> Generator[None, None, T]:
    """Allows a search so much work in its own turns. A share of the budget would count that of its rivals too."""
    while work > 0:
        before = budget.spent
        try:
            next(search)
        except StopIteration as finished:
            result: T = finished.value
            return result
        work -= budget.spent - before
        yield
    raise GaveUp("the limit on its work was reached")


def in_turns(entrants: Iterable[Entrant[T]], budget: Budget) -> Generator[None, None, T]:
    """A race that yields after each turn, so that it can be an entrant itself."""
    paid = {entrant: entrant.delay for entrant in entrants}
    reasons: dict[str, None] = {}
    while True:
        try:
            budget.check()
        except BudgetSpent as spent:
            raise type(spent)("; ".join(reasons | {str(spent): None})) from None
        if not paid:
            raise GaveUp("; ".join(reasons))
        entrant, before = min(paid, key=paid.__getitem__), budget.spent
        try:
            next(entrant.search)
            paid[entrant] += entrant.price * (1 + budget.spent - before)  # no turn is free, so all get theirs
        except StopIteration as finished:
            result: T = finished.value
            return result
        except GaveUp as reason:
            reasons[str(reason)] = None
            del paid[entrant]
        yield
