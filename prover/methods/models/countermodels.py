"""Asks Z3 for counterexamples within one frame. What comes out is only a candidate: the caller evaluates it."""

from collections.abc import Generator, Iterable, Iterator
from itertools import count, product
from typing import Any

from prover.backends.circuit_solver import Model
from prover.backends.clause_solver import ClauseSolver
from prover.backends.constraints import Clause
from prover.base import limits
from prover.base.errors import LimitReached
from prover.kernel.circuit import FALSE, TRUE
from prover.kernel.definedness import all_of, reading
from prover.kernel.evaluate import Value, World
from prover.methods.models.encoding import Encoding
from prover.methods.models.laws import Instance, Law, requirements
from prover.methods.models.tables import Table, arity, least_numbering
from prover.terms.nodes import BIG_OPERATORS, Op, Term
from prover.terms.sorts import ELEMENT, NUMBER, PROPOSITION, SET, Sort
from prover.terms.statement import Statement
from prover.terms.walk import Recursion, free_variables

_MOST_INSTANCES_AT_ONCE = 110  # of a law
_STEPS_A_TURN = 5_000


def fixed_numbers(statement: Statement) -> list[Term]:
    """The free numbers that a frame must fix, because they say which members of a family or a range are meant."""
    places = [arg for term in statement.terms if term.op is Op.AT for arg in term.args]
    places += [end for term in statement.terms if term.op in BIG_OPERATORS for end in term.args[1:-1]]
    places += [end for term in statement.terms if term.op is Op.RANGE for end in term.args]
    places += [declaration.source for declaration in statement.declarations.values()]
    inside = set(free_variables(*places))
    return [name for name in statement.variables if name.sort == NUMBER and name in inside]


class Countermodels(Encoding):
    def candidates(self) -> Iterator[World | None]:
        """Yields None between pieces of work.

        For a first-order statement without numbers, every counterexample is isomorphic to a candidate. Otherwise there
        is one candidate at most.
        """
        for name in self._statement.variables:
            self._values[name] = self._value_of(name)
        if self._is_clausal:
            yield from self._by_clauses()
            return
        denial = -(yield from self._in_turns(self._visit(self._goal, self._values, {})))
        self._require(denial)
        if self._statement.is_first_order:
            yield from self._break_symmetry()
        if denial != FALSE and (model := self._model_with_fewest_points()):
            yield self._decoded(model)

    @property
    def _goal(self) -> Term:
        """A declared function has no value outside its domain, and a claim without a value fails."""
        if all(term.op is not Op.PROVIDED for term in self._statement.terms):
            return self._statement.goal
        total = reading(self._statement.goal)
        return all_of([total.defined, total.value])

    def _by_clauses(self) -> Iterator[World | None]:
        solver, deferred = ClauseSolver(self._budget, simplifies=False), []
        for proposition in requirements(self._goal):
            law = Law(proposition, self._frame.universe)
            if law.count > _MOST_INSTANCES_AT_ONCE:
                self._spend(law.count)
                deferred.append(law)
            else:
                yield from self._encode(law, law.take_all())
        yield from self._break_symmetry()
        solver.add(self._new_clauses())
        for true in solver.models(self._cells):
            if true is None:
                yield None
                continue
            world, broken = self._decoded(Model(true, None)), 0
            for law in deferred:
                broken += yield from self._encode(law, law.take_broken(world))
            if not broken:
                yield world
                while deferred:  # whoever asks for a second wants them all, and testing each would cost more
                    law = deferred.pop()
                    yield from self._encode(law, law.take_all())
            solver.add(self._new_clauses())

    def _encode(self, law: Law, instances: Iterable[Instance | None]) -> Generator[None, None, int]:
        """Require the instances, and count them."""
        encoded = 0
        for instance in instances:
            if instance is not None:
                scope = self._values | {variable: {element: TRUE} for variable, element in instance.items()}
                self._require((yield from self._in_turns(self._asserted(law.body, scope))))
                encoded += 1
            yield None
        return encoded

    def _asserted(self, term: Term, scope: dict[Term, Any]) -> Recursion[int]:
        """The literal of a proposition that will be required. The sides of an equation can then share one chart."""
        known: dict[Term, Any] = {}
        is_equation = term.op is Op.EQ and term.args[1].op is Op.APPLY and term.args[1].sort == ELEMENT
        if not is_equation or term.args[1].args[0] in self._statement.declarations:
            return (yield self._visit(term, scope, known))  # type: ignore[no-any-return]
        left = yield self._visit(term.args[0], scope, known)
        right = yield self._application(term.args[1], scope, known, equal_to=left)
        return TRUE if left is right else self._same_element(left, right)

    def _new_clauses(self) -> list[Clause]:
        clauses = [*self._circuit.clauses(self._required), *self._clauses]
        self._required, self._clauses = [], []
        return clauses

    def _in_turns(self, call: Recursion[int]) -> Generator[None, None, int]:
        """Like `unwound`, with a pause now and then."""
        stack, pause = [call], self._steps + _STEPS_A_TURN
        value: Any = None
        while stack:
            try:
                stack.append(stack[-1].send(value))
                value = None
            except StopIteration as finished:
                stack.pop()
                value = finished.value
            if self._steps > pause:
                pause = self._steps + _STEPS_A_TURN
                yield None
        return int(value)

    def _model_with_fewest_points(self) -> Model | None:
        model = self._solver.solve()
        if not isinstance(model, Model):
            return None
        low, high = 0, sum(self._copies(model)) - self._frame.universe
        while low < high:
            middle = (low + high) // 2
            smaller = self._solver.solve([self._compared(Op.LE, [self._applied(Op.ADD, [*self._extra]), middle])])
            if isinstance(smaller, Model):
                model, high = smaller, middle
            else:
                low = middle + 1
        return model

    def _break_symmetry(self) -> Iterator[None]:
        """The constants of the premises come first, and so get the small numbers."""
        tables: list[Table] = []
        for name in dict.fromkeys([*free_variables(*self._statement.premises), *self._values]):
            if name in self._statement.declarations:
                continue
            if name.sort.is_map:
                tables.append(self._values[name])
            elif name.sort == ELEMENT:
                tables.append({(): self._values[name]})
            elif name.sort == SET:
                tables.append({(element,): literal for element, literal in self._values[name].items()})
        for clauses in least_numbering(self._circuit, tables, self._frame.universe, self._budget):
            self._require_all(clauses)
            yield None

    def _copies(self, model: Model) -> list[int]:
        return [1 + int(self._solver.value(model, extra)) for extra in self._extra] or [1] * self._frame.universe

    def _decoded(self, model: Model) -> World:
        if sum(self._copies(model)) > limits.SET_MEMBERS:
            raise LimitReached(f"a counterexample would be beyond the limit of {limits.SET_MEMBERS:,} members")
        numbers = count(1)
        points = [[next(numbers) for _ in range(copies)] for copies in self._copies(model)]

        def copies(value: Value, sort: Sort) -> Iterable[Value]:
            if sort.is_set:
                return [frozenset(copy for member in value for copy in copies(member, sort.parts[0]))]
            if sort.parts:
                return product(*map(copies, value, sort.parts))
            return points[value - 1] if sort == ELEMENT else [value]

        def decoded(value: Any, sort: Sort) -> Value:
            if sort == NUMBER:
                return self._solver.value(model, value) if isinstance(value, str) else value
            if sort == PROPOSITION:
                return model.holds(value)
            if sort.is_map:
                if sum(map(len, points)) ** arity(sort) > limits.SET_MEMBERS:
                    raise LimitReached(f"a table would be beyond the limit of {limits.SET_MEMBERS:,} rows")
                rows = ((at, decoded(cell, sort.parts[1])) for at, cell in value.items())
                return {_nested(copy): entry for at, entry in rows for copy in product(*(points[x - 1] for x in at))}
            true = [each for each, literal in value.items() if model.holds(literal)]
            return next(iter(copies(true if sort.is_set else true[0], sort)))

        families: dict[str, dict[tuple[Value, ...], Value]] = {name: {} for name in self._statement.families}
        for (name, index), member in self._members.items():
            families[name][index] = decoded(member, self._statement.families[name].sort)
        values = {
            name: {at: decoded(cell, name.sort.parts[1]) for at, cell in value.items()}
            if name.sort.is_map and name in self._statement.declarations
            else decoded(value, name.sort)
            for name, value in self._values.items()
        }
        sizes = sum(map(len, points)), self._frame.indices
        return World(values, self._budget, self._statement.recurrences, families, *sizes)


def _nested(arguments: tuple[int, ...]) -> Value:
    """Several arguments as the evaluator has them: `((x, y), z)`."""
    nested: Value = arguments[0]
    for argument in arguments[1:]:
        nested = (nested, argument)
    return nested
