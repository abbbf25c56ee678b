"""Finds values at which a statement seems to fail, and proves that it does."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from itertools import islice

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp, NotApplicable
from prover.kernel.arithmetic import Undefined
from prover.kernel.core import failure_at
from prover.kernel.meaning import failure
from prover.kernel.proof import Example
from prover.methods.finding import Finding
from prover.methods.models.worlds import by_rank
from prover.methods.refutation import examples, solving
from prover.methods.refutation.argument import Argument
from prover.methods.refutation.window import Window
from prover.terms.nodes import Op, Term, var
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, bases, with_sorts
from prover.terms.statement import Statement
from prover.terms.walk import free_in, free_variables, substitute

Search = Generator[None, None, Finding]
Values = Mapping[Term, Term]

_NONE_FOUND = "no counterexample could be proved"
_MOST_EXAMPLES, _MOST_ARGUMENTS = 20_000, 12
_REACHES = (1, 4)
_WORK_OF_GUESSES = 8 * SECOND
_WORK_A_GUESS = SECOND / 2
_WORK_AN_ARGUMENT = 2 * SECOND
_WORK_A_QUESTION = (SECOND / 25, SECOND / 2)  # to Z3, in each round


class Refuter:
    def __init__(self, statement: Statement, budget: Budget) -> None:
        if any(sequence.parameters for sequence in statement.all_recurrences.values()):
            raise NotApplicable(_NONE_FOUND)
        self._statement, self._budget = statement, budget
        self._names = free_variables(failure(statement))
        used = set().union(*(bases(term.sort) for term in statement.terms))
        self._sorts = {sort: NUMBER for sort in (ELEMENT, INDEX) if sort in used}
        self._failure = failure_at(statement, self._example({}))
        self._window = Window(budget, statement.recurrences)
        self._guesses: dict[tuple[Term, ...], bool] = {}

    def from_stock(self) -> Search:
        return self._first_proved(self._stocked())

    def from_solver(self) -> Search:
        rounds = (solving.solutions(self._failure, self._statement, work, self._budget) for work in _WORK_A_QUESTION)
        return self._first_proved(values for each in rounds for values in each)

    def without_names(self) -> Search:
        """A window may mislead, and a statement without names has just one example."""
        return Argument(self._statement, self._example({}), self._budget).unguided()

    def _stocked(self) -> Iterator[Values | None]:
        sorts = [with_sorts(name.sort, self._sorts) for name in self._names]
        names = [var(name.data, sort) for name, sort in zip(self._names, sorts, strict=True)]
        options = [examples.for_name(*each, self._statement) for each in zip(self._names, sorts, strict=True)]
        work = 0.0
        for reach in _REACHES:
            self._window, self._guesses = Window(self._budget, self._statement.recurrences, reach), {}
            for chosen in islice(by_rank(options), _MOST_EXAMPLES):
                before, values = self._budget.spent, dict(zip(names, chosen, strict=True))
                seems_to_fail = self._seems_to_fail(values)
                work += self._budget.spent - before
                yield values if seems_to_fail else None
                if work > _WORK_OF_GUESSES:
                    return

    def _first_proved(self, candidates: Iterable[Values | None]) -> Search:
        tried: list[tuple[Values, Window]] = []
        for values in candidates:
            if values is not None and (values, self._window) not in tried and len(tried) < _MOST_ARGUMENTS:
                tried.append((values, self._window))
                try:
                    return (yield from self._argued(values))
                except (GaveUp, Undefined):
                    self._budget.check(0)
            yield
        raise GaveUp(_NONE_FOUND)

    def _argued(self, values: Values) -> Search:
        """The searches of a race share one meter, so this counts the work of its own turns."""
        argument = Argument(self._statement, self._example(values), self._budget)
        is_guided = self._seems_to_fail(values)
        self._window.budget = self._budget.share(work=_WORK_AN_ARGUMENT)
        search, work = argument.guided(self._window) if is_guided else argument.unguided(), 0.0
        while work < _WORK_AN_ARGUMENT:
            before = self._budget.spent
            try:
                next(search)
            except StopIteration as finished:
                finding: Finding = finished.value
                return finding
            work += self._budget.spent - before
            yield
        raise GaveUp(_NONE_FOUND)

    def _seems_to_fail(self, values: Values) -> bool:
        self._window.budget = self._budget.share(work=_WORK_A_GUESS)
        try:
            return self._seems_true(self._failure, values)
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
