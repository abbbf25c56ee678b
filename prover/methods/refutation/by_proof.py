"""Finds values at which a statement seems to fail, and proves that it does."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.core import failure_at
from prover.kernel.meaning import failure
from prover.kernel.proof import Example
from prover.methods.finding import Finding
from prover.methods.models.worlds import by_rank
from prover.methods.refutation import examples
from prover.methods.refutation.argument import Argument
from prover.methods.refutation.solving import solutions
from prover.methods.refutation.window import Window
from prover.methods.turns import within
from prover.terms.nodes import Op, Term, var
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, bases, with_sorts
from prover.terms.statement import Statement
from prover.terms.walk import free_in, free_variables, substitute

Search = Generator[None, None, Finding]
Values = Mapping[Term, Term]

_MOST_EXAMPLES, _MOST_ARGUMENTS = 20_000, 12
_WORK_IN_STOCK = 10 * SECOND
_WORK_A_GUESS = SECOND / 2
_WORK_AN_ARGUMENT = 2 * SECOND
_WORK_A_QUESTION = (SECOND / 25, SECOND / 2)  # to Z3, in each round


def from_stock(statement: Statement, reach: int, budget: Budget) -> Search:
    """Where the statement speaks of elements, natural numbers stand for them."""
    refuter = _Refuter(statement, reach, budget)
    return within(_WORK_IN_STOCK, refuter.first_proved(refuter.likely_in_stock(), refuter.guided), budget)


def from_solver(statement: Statement, budget: Budget) -> Search:
    """This does not trust the window, and so refutes every false statement of linear arithmetic."""
    refuter = _Refuter(statement, 1, budget)
    if not free_in(refuter.failure):
        return Argument(statement, Example(), budget).unguided()
    rounds = (solutions(refuter.failure, statement, work, budget) for work in _WORK_A_QUESTION)
    return refuter.first_proved(chain.from_iterable(rounds), refuter.by_all_means)


class _Refuter:
    def __init__(self, statement: Statement, reach: int, budget: Budget) -> None:
        self._statement, self._budget = statement, budget
        used = set().union(*(bases(term.sort) for term in statement.terms))
        self._sorts = {sort: NUMBER for sort in (ELEMENT, INDEX) if sort in used}
        self.failure = failure_at(statement, self._example({}))
        self._window = Window(budget, statement.recurrences, reach)
        self._guesses: dict[tuple[Term, ...], bool] = {}

    def likely_in_stock(self) -> Iterator[Values | None]:
        """None for each example at which the statement seems to hold."""
        options = {}
        for name in free_variables(failure(self._statement)):
            sort = with_sorts(name.sort, self._sorts)
            options[var(name.data, sort)] = examples.for_name(name, sort, self._statement)
        for chosen in islice(by_rank(list(options.values())), _MOST_EXAMPLES):
            values = dict(zip(options, chosen, strict=True))
            yield values if self._seems_to_fail(values) else None

    def first_proved(self, candidates: Iterable[Values | None], argue: Callable[[Values], Search]) -> Search:
        tried: list[Values] = []
        for values in candidates:
            if values is not None and values not in tried:
                tried.append(values)
                try:
                    return (yield from argue(values))
                except (GaveUp, Undefined):
                    self._budget.check(0)
                if len(tried) == _MOST_ARGUMENTS:
                    break
            yield
        raise GaveUp("no counterexample could be proved")

    def guided(self, values: Values) -> Search:
        self._window.budget = self._budget.share(work=_WORK_AN_ARGUMENT)
        argument = Argument(self._statement, self._example(values), self._budget)
        return within(_WORK_AN_ARGUMENT, argument.guided(self._window), self._budget)

    def by_all_means(self, values: Values) -> Search:
        """The window comes first, since it shows where the claim fails."""
        if self._seems_to_fail(values):
            with suppress(GaveUp, Undefined):
                return (yield from self.guided(values))
        return (yield from Argument(self._statement, self._example(values), self._budget).unguided())

    def _seems_to_fail(self, values: Values) -> bool:
        self._window.budget = self._budget.share(work=_WORK_A_GUESS)
        try:
            return self._seems_true(self.failure, values)
        except (GaveUp, Undefined):
            self._budget.check(0)
            return False

    def _seems_true(self, formula: Term, values: Values) -> bool:
        """A part is guessed once for each choice of its own names, so most examples are dismissed at a glance."""
        self._budget.check()
        match formula.op, formula.args:
            case Op.NOT, (part,):
                return not self._seems_true(part, values)
            case Op.AND | Op.OR, parts:
                return (all if formula.op is Op.AND else any)(self._seems_true(part, values) for part in parts)
            case Op.IMPLIES, (premise, conclusion):
                return not self._seems_true(premise, values) or self._seems_true(conclusion, values)
        key = (formula, *(values[name] for name in free_in(formula)))
        if key not in self._guesses:
            self._guesses[key] = self._window.value(substitute(formula, values))
        return self._guesses[key]

    def _example(self, values: Values) -> Example:
        return Example(tuple(values.items()), tuple(self._sorts.items()))
