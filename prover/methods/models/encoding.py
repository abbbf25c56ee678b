"""Terms within one frame, as values in a circuit.

A set says which literal puts each possible member in it, and an element or a pair says which literal makes it each
possible value. A predicate or a function is a table of such values. With `weighted`, a point stands for any number of
like points, so that large sizes cost nothing. Sets and tables of numbers draw on the few numbers that are in stock.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import Any

from prover.backends.circuit_solver import CircuitSolver, Number
from prover.backends.constraints import Clause, at_least, at_most_one
from prover.base.budget import Budget
from prover.base.errors import GaveUp, LimitReached
from prover.kernel import arithmetic
from prover.kernel.circuit import FALSE, TRUE, Circuit
from prover.kernel.evaluate import Value, lies_in
from prover.methods.models.tables import Applications, Chart, arity
from prover.methods.models.worlds import Frame, Stock
from prover.terms.nodes import BINDERS, CONNECTIVES, JOIN, SET_OPERATORS, Op, Term, unpaired
from prover.terms.sorts import ELEMENT, NUMBER, PROPOSITION, Sort, bases
from prover.terms.statement import Statement
from prover.terms.walk import Recursion, confinement

_MOST_STEPS = 300_000
_MOST_STEPS_WITHOUT_NUMBERS = 700_000
_CLAUSES_A_STEP = 8
_LARGEST_ARGUMENT = 16  # of a power or a factorial whose argument the solver chooses
_TABULATED = (Op.POW, Op.BINOMIAL, Op.FACTORIAL, Op.FIB, Op.LUCAS, Op.HARMONIC)
_JOINS = JOIN | {Op.FORALL: Op.AND, Op.EXISTS: Op.OR}


class Encoding:
    def __init__(self, statement: Statement, frame: Frame, weighted: bool, budget: Budget) -> None:
        self._statement, self._frame, self._budget = statement.opened, frame, budget
        # Plain clauses are much quicker than the solver with arithmetic, and can be solved a little at a time.
        self._is_clausal = statement.is_first_order and all(NUMBER not in bases(term.sort) for term in statement.terms)
        self._steps = 0
        self._circuit = Circuit()
        self._applications = Applications(self._circuit, self._require_all)
        self._world = Stock(statement, frame, budget)
        self._extra = [self._solver.unknown("N") for _ in range(frame.universe)] if weighted else []
        self._cells: list[int] = []  # the inputs that a world is read from
        self._required: list[int] = []
        self._clauses: list[Clause] = []
        self._members: dict[tuple[str, tuple[Value, ...]], Any] = {}
        self._values: dict[Term, Any] = {}

    @cached_property
    def _solver(self) -> CircuitSolver:
        return CircuitSolver(self._circuit, self._budget)

    def _require(self, literal: int) -> None:
        if self._is_clausal:
            self._required.append(literal)
        else:
            self._solver.require(literal)

    def _require_all(self, clauses: Sequence[Clause]) -> None:
        """Their literals are inputs of the circuit."""
        self._spend(1 + len(clauses) // _CLAUSES_A_STEP)
        if self._is_clausal:
            self._clauses += clauses
        else:
            for clause in clauses:
                self._solver.require(self._circuit.disjunction(clause))

    def _value_of(self, name: Term) -> Any:
        if name in self._frame.numbers:
            return self._frame.numbers[name]
        if name.sort == NUMBER:
            return self._solver.unknown(self._statement.domains[name.data])
        if not name.sort.is_map:
            return self._unknown(name, name.sort)
        if name in self._statement.declarations:
            argument, result = name.sort.parts
            return {at: self._unknown((name, at), result) for at in self._all(argument)}
        if not (places := arity(name.sort)):
            raise GaveUp(f"`{name.data}` is no predicate or function of elements")
        self._spend(self._frame.universe**places)
        arguments = product(self._all(ELEMENT), repeat=places)
        return {at: self._unknown((name, at), name.sort.parts[1]) for at in arguments}

    def _unknown(self, key: object, sort: Sort) -> Any:
        if sort == PROPOSITION:
            self._cells.append(self._circuit.input(key))
            return self._cells[-1]
        if sort == NUMBER:
            number = self._solver.unknown("R")
            self._require(self._circuit.disjunction(self._among(number, self._all(NUMBER)).values()))
            return number
        options = self._all(sort.parts[0] if sort.is_set else sort)
        chart = {value: self._circuit.input((key, value)) for value in options}
        self._cells += chart.values()
        if not sort.is_set:
            self._require_all([list(chart.values()), *at_most_one(chart.values())])
        return chart

    def _all(self, sort: Sort) -> list[Value]:
        values = list(self._world.everything(sort))
        self._spend(len(values))
        return values

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > (_MOST_STEPS_WITHOUT_NUMBERS if self._is_clausal else _MOST_STEPS):
            raise LimitReached("the frame is too large")
        self._budget.check(steps)

    def _visit(self, term: Term, scope: dict[Term, Any], known: dict[Term, Any]) -> Recursion[Any]:
        if term.sort.is_map:
            raise GaveUp(f"the search for a finite model does not know such a {term.sort.describe()}")
        if term.op is Op.VAR:
            return scope[term]
        if term in known:
            return known[term]
        if term.op is Op.APPLY and term.args[0] in self._statement.declarations:
            table, argument = scope[term.args[0]], (yield self._visit(term.args[1], scope, known))
            chart = self._as_member(term.args[1], argument)
            self._spend(len(chart))
            known[term] = self._chosen([(guard, table[at]) for at, guard in chart.items() if at in table], term.sort)
            return known[term]
        if term.op is Op.APPLY:
            known[term] = yield from self._application(term, scope, known)
            return known[term]
        values = []
        for arg in _limits(term) if term.op in BINDERS else term.args:
            values.append((yield self._visit(arg, scope, known)))
        self._spend(1 + sum(len(value) for value in values if isinstance(value, dict)))
        if term.op in BINDERS:
            cases = []
            variable, candidates = term.args[0], self._range(term.args[0].sort, values)
            for value, guard in candidates.items():
                self._spend(1)
                inner = scope | {variable: _fixed(value, variable.sort)}
                cases.append((guard, (yield self._visit(term.args[-1], inner, {}))))
            is_a_set = term.op is Op.SET_OF
            known[term] = (
                dict(zip(candidates, (body for _, body in cases), strict=True))
                if is_a_set
                else self._joined(term, cases)
            )
        else:
            known[term] = self._apply(term, values)
        return known[term]

    def _application(
        self, term: Term, scope: dict[Term, Any], known: dict[Term, Any], equal_to: Chart | None = None
    ) -> Recursion[Any]:
        function, arguments = term.args[0], unpaired(term.args[1])
        if function.op is not Op.VAR or any(argument.sort != ELEMENT for argument in arguments):
            raise GaveUp("the search for a finite model applies only named symbols to elements")
        charts = []
        for argument in arguments:
            charts.append(scope[argument] if argument.op is Op.VAR else (yield self._visit(argument, scope, known)))
        self._spend(1)
        return self._applications.value(scope[function], charts, equal_to)

    def _range(self, sort: Sort, ends: list[Any]) -> Chart:
        if len(ends) == 2:
            if not all(type(end) is int for end in ends):
                raise GaveUp("a range has no fixed ends")
            if ends[1] - ends[0] > _MOST_STEPS:
                raise LimitReached("the frame is too large")
            return dict.fromkeys(range(ends[0], ends[1] + 1), TRUE)
        chart: Chart = (
            ends[0] if ends else dict.fromkeys((False, True) if sort == PROPOSITION else self._all(sort), TRUE)
        )
        return chart

    def _joined(self, term: Term, cases: list[tuple[int, Any]]) -> Any:
        circuit = self._circuit

        def joined(op: Op, pairs: Iterable[tuple[int, int]]) -> int:
            guard = Op.IMPLIES if op in (Op.AND, Op.INTERSECT) else Op.AND
            return circuit.connective(op, [circuit.connective(guard, pair) for pair in pairs])

        if term.op is Op.COUNT and self._is_clausal:
            (how, wanted), bodies = term.data, [body for _, body in cases]
            enough, too_many = (at_least(circuit, least, bodies, self._budget) for least in (wanted, wanted + 1))
            return {"exactly": circuit.conjunction([enough, -too_many]), "at least": enough, "at most": -too_many}[how]
        if term.op is Op.COUNT:
            op = {"exactly": Op.EQ, "at least": Op.GE, "at most": Op.LE}[term.data[0]]
            return self._compared(op, [self._counted((body, 1) for _, body in cases), term.data[1]])
        if term.sort == NUMBER:
            neutral = int(term.op is Op.PRODUCT)
            terms = (body if guard == TRUE else self._solver.chosen(guard, body, neutral) for guard, body in cases)
            return self._applied(_JOINS[term.op], [neutral, *terms])
        if term.sort == PROPOSITION:
            return joined(_JOINS[term.op], cases)
        members = list(dict.fromkeys([*self._all(term.sort.parts[0]), *(x for _, body in cases for x in body)]))
        self._spend(len(members) * len(cases))
        return {x: joined(_JOINS[term.op], ((guard, body.get(x, FALSE)) for guard, body in cases)) for x in members}

    def _apply(self, term: Term, values: list[Any]) -> Any:
        circuit, op = self._circuit, term.op
        match op, values:
            case Op.TRUTH, _:
                return TRUE if term.data else FALSE
            case Op.NUMERAL, _:
                return term.data
            case _ if op in CONNECTIVES:
                return circuit.connective(op, values)
            case Op.EMPTY | Op.UNIVERSE, _:
                return dict.fromkeys(self._all(ELEMENT), TRUE) if op is Op.UNIVERSE else {}
            case _ if op in SET_OPERATORS:
                members = self._all(ELEMENT) if op is Op.COMPLEMENT else dict.fromkeys(x for v in values for x in v)
                return {x: circuit.connective(op, [value.get(x, FALSE) for value in values]) for x in members}
            case Op.CROSS | Op.PAIR, _:
                charts = values if op is Op.CROSS else list(map(self._as_member, term.args, values))
                self._spend(len(charts[0]) * len(charts[1]))
                return {(x, y): circuit.conjunction([charts[0][x], charts[1][y]]) for x, y in product(*charts)}
            case Op.FIRST | Op.SECOND, [chart]:
                place = int(op is Op.SECOND)
                return self._chosen(
                    [(guard, _fixed(pair[place], term.sort)) for pair, guard in chart.items()], term.sort
                )
            case Op.CASES, [test, then, otherwise]:
                return self._chosen([(test, then), (-test, otherwise)], term.sort)
            case Op.LISTED, _:
                return self._chosen(
                    [(TRUE, self._as_member(*each)) for each in zip(term.args, values, strict=True)], term.sort
                )
            case Op.RANGE, _:
                return self._range(NUMBER, values)
            case Op.NUMBERS, _:
                return {number: TRUE for number in self._all(NUMBER) if lies_in(number, term.data)}
            case Op.FINITE, _:
                return TRUE
            case Op.LEAST | Op.GREATEST, [chart]:
                least: Number = 0
                for number in sorted(chart, reverse=op is Op.LEAST):
                    least = self._solver.chosen(chart[number], number, least)
                return least
            case Op.POWERSET, [whole]:
                subsets = self._all(term.args[0].sort)
                return {some: circuit.conjunction(whole.get(x, FALSE) for x in some) for some in subsets}
            case Op.AT, _:
                return self._member(term, values)
            case Op.CARD, [chart]:
                return self._size(chart, term.args[0].sort.parts[0])
            case Op.IN, [number, _] if term.args[1].op is Op.NUMBERS:
                return self._lies_in(number, term.args[1].data)
            case Op.IN, [number, chart] if term.args[0].sort == NUMBER:
                return self._somewhere(Op.AND, self._among(number, chart), chart)
            case Op.IN, [member, chart]:
                return self._somewhere(Op.AND, self._as_member(term.args[0], member), chart)
            case Op.DISJOINT | Op.SUBSET, [left, right]:
                return -self._somewhere(Op.AND if op is Op.DISJOINT else Op.DIFFERENCE, left, right)
            case Op.PSUBSET, [left, right]:
                extra, missing = (
                    self._somewhere(Op.DIFFERENCE, left, right),
                    self._somewhere(Op.DIFFERENCE, right, left),
                )
                return circuit.conjunction([-extra, missing])
            case Op.EQ, [left, right] if term.args[0].sort == ELEMENT and self._statement.is_first_order:
                return self._same_element(left, right)
            case Op.EQ | Op.DISTINCT, [dict(), *_]:
                apart = circuit.conjunction(self._somewhere(Op.XOR, *pair) for pair in combinations(values, 2))
                return apart if op is Op.DISTINCT else -apart
        if term.sort == PROPOSITION:
            return self._compared(op, values)
        chosen = values[1:] if op is Op.POW else values
        if op in _TABULATED and any(isinstance(value, str) for value in chosen):
            return self._tabulated(op, values)
        return self._applied(op, values)

    def _same_element(self, left: Chart, right: Chart) -> int:
        for fixed, other in (left, right), (right, left):
            if len(fixed) == 1:
                (element,) = fixed
                return other.get(element, FALSE)
        return -self._somewhere(Op.XOR, left, right)

    def _somewhere(self, op: Op, left: Chart, right: Chart) -> int:
        pairs = ([left.get(x, FALSE), right.get(x, FALSE)] for x in left | right)
        return self._circuit.disjunction([self._circuit.connective(op, pair) for pair in pairs])

    def _among(self, number: Number, options: Iterable[Value]) -> Chart:
        if not isinstance(number, str):
            return {number: TRUE}
        return {option: self._compared(Op.EQ, [number, option]) for option in options}

    def _lies_in(self, number: Number, domain: str) -> int:
        if domain not in ("N", "Z"):
            return TRUE
        is_whole = self._compared(Op.EQ, [number, self._applied(Op.FLOOR, [number])])
        return self._circuit.conjunction([is_whole, self._compared(Op.GE, [number, 0]) if domain == "N" else TRUE])

    def _as_member(self, term: Term, value: Any) -> Chart:
        if term.sort == NUMBER:
            return self._among(value, self._all(NUMBER))
        chart: Chart = value
        if not term.sort.is_set:
            return chart
        if set(chart.values()) <= {TRUE}:
            return {frozenset(chart): TRUE}
        subsets = self._all(term.sort)
        self._spend(len(subsets) * len(chart))
        return {some: -self._somewhere(Op.XOR, chart, dict.fromkeys(some, TRUE)) for some in subsets}

    def _member(self, term: Term, indices: list[Any]) -> Any:
        if any(isinstance(index, str) for index in indices):
            raise GaveUp("an index has no fixed value")
        cases = []
        for choice in product(*(index.items() if isinstance(index, dict) else [(index, TRUE)] for index in indices)):
            key = term.data, tuple(value for value, _ in choice)
            if key not in self._members:
                self._members[key] = self._unknown(key, term.sort)
            cases.append((self._circuit.conjunction(guard for _, guard in choice), self._members[key]))
        return self._chosen(cases, term.sort)

    def _chosen(self, cases: Sequence[tuple[int, Any]], sort: Sort) -> Any:
        """The value whose guard holds. Of several sets, it is their union."""
        if sort == NUMBER:
            return cases[0][1] if len(cases) == 1 and cases[0][0] == TRUE else self._counted(cases)
        if sort == PROPOSITION:
            return self._circuit.disjunction(map(self._circuit.conjunction, cases))
        options = defaultdict(list)
        for guard, chart in cases:
            for x, literal in chart.items():
                options[x].append(self._circuit.conjunction([guard, literal]))
        return {x: self._circuit.disjunction(literals) for x, literals in options.items()}

    def _size(self, chart: Chart, sort: Sort) -> Number:
        def weight(value: Value, sort: Sort) -> Number:
            if sort.kind == "pair":
                return self._applied(Op.MUL, list(map(weight, value, sort.parts)))  # type: ignore[no-any-return]
            return self._applied(Op.ADD, [1, self._extra[value - 1]]) if self._extra and sort == ELEMENT else 1

        return self._counted((literal, weight(value, sort)) for value, literal in chart.items())

    def _counted(self, things: Iterable[tuple[int, Number]]) -> Number:
        counts = [each if literal == TRUE else self._solver.chosen(literal, each) for literal, each in things]
        return self._applied(Op.ADD, [0, *counts])  # type: ignore[no-any-return]

    def _applied(self, op: Op, values: list[Number]) -> Any:
        if any(isinstance(value, str) for value in values) or op is Op.CALL:
            return self._solver.applied(op, values)
        return arithmetic.apply(op, values, self._budget)

    def _compared(self, op: Op, values: list[Number]) -> int:
        if not any(isinstance(value, str) for value in values):
            holds = len(set(values)) == (1 if op is Op.EQ else len(values)) if op in (Op.EQ, Op.DISTINCT) else None
            return TRUE if (self._applied(op, values) if holds is None else holds) else FALSE
        relation = self._solver.applied(op, values)
        if relation not in self._circuit.inputs:
            self._solver.define(self._circuit.input(relation), relation)
        return self._circuit.input(relation)

    def _tabulated(self, op: Op, values: list[Number]) -> Number:
        """A function that the solver lacks, as a table of its values at small natural numbers."""
        options = [range(_LARGEST_ARGUMENT + 1) if isinstance(value, str) else [value] for value in values]
        rows = []
        for arguments in product(*options):
            tests = (self._compared(Op.EQ, list(pair)) for pair in zip(values, arguments, strict=True))
            rows.append((self._circuit.conjunction(tests), self._applied(op, list(arguments))))
        self._solver.require(self._circuit.disjunction(test for test, _ in rows))
        return self._counted(rows)


def _limits(binder: Term) -> Sequence[Term]:
    """Its range, or the set that its variable runs through."""
    if len(binder.args) > 2 or NUMBER not in bases(binder.args[0].sort):
        return binder.args[1:-1]
    if (collection := confinement(binder)) is None or collection.op is Op.NUMBERS:
        raise GaveUp("all numbers cannot be tried one by one")
    return [collection]


def _fixed(value: Value, sort: Sort) -> Any:
    """The encoding of a value that is known."""
    if sort == PROPOSITION:
        return TRUE if value else FALSE
    return value if sort == NUMBER else dict.fromkeys(value if sort.is_set else [value], TRUE)
