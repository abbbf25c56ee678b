"""Statements as SMT-LIB 2.6 scripts, which are unsatisfiable exactly when the statement holds.

A script denies the statement's meaning, in which no sort is empty and every function is total, as in SMT-LIB. A set
becomes a predicate.
"""

from dataclasses import replace

from prover.backends.smt_terms import Value, applied, lies_in
from prover.base.budget import Budget, deadline
from prover.base.errors import InputError
from prover.kernel.meaning import meaning
from prover.methods.instances.theorems import unfolding
from prover.syntax import reading, show
from prover.terms.nodes import CONNECTIVES, Op, Term, unpaired
from prover.terms.sorts import ELEMENT, INDEX, LINE, NUMBER, POINT, PROPOSITION, Sort, bases
from prover.terms.statement import Statement, Structure, System
from prover.terms.walk import Recursion, free_in, opened, unwound

_SORTS = {PROPOSITION: "Bool", NUMBER: "Int", ELEMENT: "Element", INDEX: "Index", POINT: "Point", LINE: "Line"}
_LONGEST_INLINE = 200  # a longer expression gets a name, so that sharing survives
_OTHER_WAY = "`prover prove` decides it, and `--lean` may export it"


def written(statement: Statement, budget: Budget) -> str:
    if statement.game or statement.recurrences:
        raise InputError("games and recursive sequences have no counterpart in SMT-LIB", _OTHER_WAY)
    writer = _Writer(statement, budget)
    with deadline(budget):
        in_general = replace(statement, structure=None, system=System("", {})) if statement.structure else statement
        names, body = opened(meaning(in_general))
        for name in names:
            writer.declare(name)
        if statement.structure:
            writer.describe(statement.structure, names)
        holds = unwound(writer.visit(body))
    return "\n".join(
        [
            f"; {reading(statement)[:1000]}",
            "; This is unsatisfiable exactly when that statement holds. A model is a counterexample.",
            "(set-logic ALL)",
            *writer.sorts,
            *writer.lines,
            f"(assert (not {holds.text}))",
            "(check-sat)\n",
        ]
    )


def _symbol(variable: Term) -> str:
    """Words could be SMT-LIB's own, so they get a mark. Its other symbols all hold a dot or a hyphen."""
    name: str = variable.data
    if variable.sort.is_map and not bases(variable.sort.parts[0]).isdisjoint((NUMBER, INDEX)):
        name += ".at"  # a family may have the name of a set
    if not name.isascii():
        return f"|{name}|"
    if not name[0].isalpha():
        return f"symbol.{name}"
    return f"{name}$" if name[1:2].isalpha() else name


class _Writer:
    def __init__(self, statement: Statement, budget: Budget) -> None:
        self._statement, self._budget = statement, budget
        self._known: dict[tuple[Term, tuple[Term, ...]], Value] = {}
        self.sorts: dict[str, None] = {}
        self.lines: list[str] = []

    def declare(self, name: Term) -> None:
        if name.sort == NUMBER and self._statement.domains[name.data] == "Q":
            raise InputError("SMT-LIB has no sort of rational numbers", f"write `for {name.data} in R`")
        if not (name.sort.is_set or name.sort.is_map):
            self.lines.append(f"(declare-const {_symbol(name)} {self._variable(name, ()).sort})")
            return
        arguments, value = ([], name.sort) if name.sort.is_set else (_factors(name.sort.parts[0]), name.sort.parts[1])
        if value.is_set:
            arguments, value = [*arguments, value.parts[0]], PROPOSITION
        self.lines.append(f"(declare-fun {_symbol(name)} ({' '.join(map(self._sort, arguments))}) {self._sort(value)})")

    def describe(self, structure: Structure, names: list[Term]) -> None:
        """`names` hold the sets of points and of lines, and their incidence, as far as the statement has them."""
        things = {}
        for sort, size in ((POINT, len(structure.points)), (LINE, len(structure.lines))):
            kind, things[sort] = self._sort(sort), [f"{sort.kind}-{place}" for place in range(size)]
            self.lines += [f"(declare-const {thing} {kind})" for thing in things[sort]]
            if size > 1:
                self.lines.append(f"(assert (distinct {' '.join(things[sort])}))")
            listed = " ".join(["false", "false", *(f"(= x {thing})" for thing in things[sort])])
            for universe in (name for name in names if name.sort.is_set and name.sort.parts[0] == sort):
                self.lines.append(f"(assert (forall ((x {kind})) (= ({_symbol(universe)} x) (or {listed}))))")
        for on in (_symbol(name) for name in names if name.sort.is_map):
            for line, members in zip(things[LINE], structure.lines, strict=True):
                self._budget.check(len(things[POINT]))
                for place, point in enumerate(things[POINT]):
                    self.lines.append(f"(assert (= ({on} {point} {line}) {str(place in members).lower()}))")

    def visit(self, term: Term, bound: tuple[Term, ...] = ()) -> Recursion[Value]:
        self._budget.check()
        bound = tuple(variable for variable in bound if variable in free_in(term))
        if (term, bound) not in self._known:
            value: Value = yield self._translated(term, bound)
            if not bound and len(value.text) > _LONGEST_INLINE:
                self.lines.append(f"(define-fun part-{len(self.lines)} () {value.sort} {value.text})")
                value = Value(f"part-{len(self.lines) - 1}", value.sort)
            elif len(value.text) > 10_000_000:
                raise InputError("this statement is too large to write out", "move its definitions out of quantifiers")
            self._known[term, bound] = value
        return self._known[term, bound]

    def _translated(self, term: Term, bound: tuple[Term, ...]) -> Recursion[Value]:
        op, args = term.op, term.args
        if op is Op.VAR:
            return self._variable(term, bound)
        if simpler := unfolding(term):
            value: Value = yield self.visit(simpler, bound)
            return value
        if op in (Op.FORALL, Op.EXISTS):
            binding, body = self._variable(args[0], args[:1]), (yield self.visit(args[1], (*bound, args[0])))
            return Value(f"({op.value} (({binding.text} {binding.sort})) {body.text})")
        if op is Op.IN and args[1].op is Op.NUMBERS:
            return lies_in((yield self.visit(args[0], bound)), args[1].data)
        if op in (Op.APPLY, Op.IN):
            return (yield from self._application(term, bound))
        if not (op in CONNECTIVES or op in (Op.EQ, Op.TRUTH) or all(arg.sort == NUMBER for arg in args)):
            raise _unsupported(term)
        parts: list[Value] = []
        for arg in args:
            parts.append((yield self.visit(arg, bound)))
        if op is Op.EQ and args[0].sort != NUMBER:
            return Value(f"(= {parts[0].text} {parts[1].text})")
        if (found := applied(term, parts)) is None:
            raise _unsupported(term)
        return found

    def _application(self, term: Term, bound: tuple[Term, ...]) -> Recursion[Value]:
        """`f(x, y)`, `x in A` or `x in A[i]`."""
        head, arguments = (term.args[1], [term.args[0]]) if term.op is Op.IN else (term, [])
        if head.op is Op.APPLY:
            head, arguments = head.args[0], [*unpaired(head.args[1]), *arguments]
        parts: list[Value] = []
        for argument in arguments:
            parts.append((yield self.visit(argument, bound)))
        if head.op is not Op.VAR or any(part.sort == "Real" for part in parts):
            raise _unsupported(term)
        return Value(f"({_symbol(head)} {' '.join(part.text for part in parts)})", self._sort(term.sort))

    def _variable(self, variable: Term, bound: tuple[Term, ...]) -> Value:
        """A bound number is an index, and so whole."""
        is_real = variable.sort == NUMBER and variable not in bound and self._statement.domains[variable.data] == "R"
        return Value(_symbol(variable), "Real" if is_real else self._sort(variable.sort))

    def _sort(self, sort: Sort) -> str:
        if sort not in _SORTS:
            raise InputError(f"{sort.describe(plural=True)} are not exported as members", _OTHER_WAY)
        if sort not in (PROPOSITION, NUMBER):
            self.sorts[f"(declare-sort {_SORTS[sort]} 0)"] = None
        return _SORTS[sort]


def _factors(sort: Sort) -> list[Sort]:
    return [*_factors(sort.parts[0]), sort.parts[1]] if sort.kind == "pair" else [sort]


def _unsupported(term: Term) -> InputError:
    return InputError(f"`{show(term, most=60)}` has no counterpart in SMT-LIB", _OTHER_WAY)
