"""Statements as SMT-LIB 2.6 scripts, which are unsatisfiable exactly when the statement holds.

SMT-LIB's sorts are never empty and its functions are total. So each sort gets a predicate that says which things exist,
and each term comes with the condition under which it is defined.
"""

from typing import cast

from prover.backends.smt_terms import Value, all_of, applied, provided
from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.kernel.format1.meaning import definition
from prover.syntax import reading, show
from prover.terms.nodes import CONNECTIVES, Op, Term, joined, make, var
from prover.terms.sorts import ELEMENT, INDEX, LINE, NUMBER, POINT, PROPOSITION, Sort
from prover.terms.statement import Statement, Structure
from prover.terms.walk import Recursion, free_variables, fresh_name, names_in, unwound

_THINGS = {ELEMENT: "Element", INDEX: "Index", POINT: "Point", LINE: "Line"}
_LONGEST_INLINE = 200  # a longer expression gets a name, so that sharing survives


def written(statement: Statement, budget: Budget) -> str:
    writer = _Writer(statement, budget)
    for variable in statement.variables:
        writer.declare(variable)
    if statement.structure:
        writer.describe(statement.structure)
    for name, axiom in statement.system.axioms.items() if statement.system else ():
        writer.lines.append(f"(assert {unwound(writer.visit(axiom)).text}) ; the axiom {name!a}")
    goal = unwound(writer.visit(statement.goal))
    return "\n".join(
        [
            f"; {reading(statement)[:1000]}",
            "; This is unsatisfiable exactly when that statement holds. A model is a counterexample.",
            "(set-logic ALL)",
            *writer.declarations,
            *writer.lines,
            f"(assert (not {all_of([goal.defined, goal.text])}))",
            "(check-sat)\n",
        ]
    )


def _symbol(name: str) -> str:
    """Words could be SMT-LIB's own, so they get a mark. Its other symbols all hold a dot or a hyphen."""
    if not name.isascii():
        return f"|{name}|"
    return name if not name[1:2].isalpha() else f"{name}$"


class _Writer:
    def __init__(self, statement: Statement, budget: Budget) -> None:
        self._statement, self._budget = statement, budget
        self._free = set(statement.variables)
        self._known: dict[tuple[Term, bool], Value] = {}
        self.declarations: dict[str, None] = {}
        self.lines: list[str] = []

    def declare(self, variable: Term) -> None:
        name, sort = _symbol(variable.data), variable.sort
        if sort.is_set:
            self.lines.append(f"(declare-fun {name} ({self._sort(sort.parts[0])}) Bool)")
            return
        domain = self._statement.domains.get(variable.data) if sort == NUMBER else None
        if domain == "Q":
            raise InputError("SMT-LIB has no sort of rational numbers", f"write `for {variable.data} in R`")
        self.lines.append(f"(declare-const {name} {self._variable(variable).sort})")
        if domain == "N" or sort in _THINGS:
            self.lines.append(f"(assert (>= {name} 0))" if domain else f"(assert {self._exists(variable)})")

    def describe(self, structure: Structure) -> None:
        names = {}
        for sort, size in ((POINT, len(structure.points)), (LINE, len(structure.lines))):
            kind = self._sort(sort)
            things = names[sort] = [f"{sort.kind}-{place}" for place in range(size)]
            self.lines += [f"(declare-const {thing} {kind})" for thing in things]
            self.lines += [f"(assert (distinct {' '.join(things)}))"] * (size > 1)
            listed = " ".join(["false"] * (2 - size) + [*(f"(= x {thing})" for thing in things)])
            self.lines.append(f"(assert (forall ((x {kind})) (= (is-{sort.kind} x) (or {listed}))))")
        self.declarations["(declare-fun lies-on (Point Line) Bool)"] = None
        for line, members in zip(names[LINE], structure.lines, strict=True):
            self._budget.check()
            on = (f"(= (lies-on {point} {line}) {str(at in members).lower()})" for at, point in enumerate(names[POINT]))
            self.lines.append(f"(assert {all_of(on)})")

    def visit(self, term: Term, scope: tuple[Term, ...] = ()) -> Recursion[Value]:
        """`scope` holds the bound variables."""
        self._budget.check()
        closed = not scope or not set(scope).intersection(free_variables(term))
        if (term, closed) not in self._known:
            value: Value = yield self._translated(term, () if closed else scope)
            if closed:
                value = Value(self._named(value.text, value.sort), value.sort, self._named(value.defined, "Bool"))
            elif len(value.text) > 10_000_000:
                raise InputError("this statement is too large to write out", "move its definitions out of quantifiers")
            self._known[term, closed] = value
        return self._known[term, closed]

    def _named(self, text: str, sort: str) -> str:
        if len(text) <= _LONGEST_INLINE:
            return text
        self.lines.append(f"(define-fun part-{len(self.lines)} () {sort} {text})")
        return f"part-{len(self.lines) - 1}"

    def _translated(self, term: Term, scope: tuple[Term, ...]) -> Recursion[Value]:
        op, args = term.op, term.args
        if op is Op.VAR:
            return self._variable(term)
        if (simpler := _unfolded(term)) is not None:
            return cast(Value, (yield self.visit(simpler, scope)))
        if op in (Op.FORALL, Op.EXISTS, Op.BIG_AND, Op.BIG_OR):
            return cast(Value, (yield self._quantified(term, scope)))
        if op is Op.IN and args[1].op is Op.VAR and args[1] not in scope:
            return Value(f"({_symbol(args[1].data)} {(yield self.visit(args[0], scope)).text})")
        if op is Op.AT or (op is Op.IN and args[1].op is Op.AT):
            return cast(
                Value, (yield self._member(term if op is Op.AT else args[1], args[:1] if op is Op.IN else (), scope))
            )
        if not (
            op in CONNECTIVES
            or op in (Op.EQ, Op.ON, Op.TRUTH, Op.NUMERAL)
            or (args and all(arg.sort == NUMBER for arg in args))
        ):
            raise _unsupported(term)
        parts: list[Value] = []
        for arg in args:
            parts.append((yield self.visit(arg, scope)))
        if op in CONNECTIVES or op in (Op.TRUTH, Op.NUMERAL) or args[0].sort == NUMBER:
            if (value := applied(term, parts)) is None:
                raise _unsupported(term)
            return value
        texts = " ".join(part.text for part in parts)
        if op is Op.ON:
            self.declarations["(declare-fun lies-on (Point Line) Bool)"] = None
        return Value(f"({'lies-on' if op is Op.ON else '='} {texts})")

    def _quantified(self, term: Term, scope: tuple[Term, ...]) -> Recursion[Value]:
        variable, *ends, body = term.args
        if variable.data in names_in(*ends) or (variable.sort == NUMBER and variable in self._free):
            raise InputError(f"`{variable.data}` is both bound and free", "give the index another name")
        inner = (*scope, variable)
        guards = [make(Op.IN, variable, *ends)] if len(ends) == 1 else []
        guards += [make(Op.LE, ends[0], variable), make(Op.LE, variable, ends[1])] if len(ends) == 2 else []
        guard = yield self.visit(joined(Op.AND, guards), inner)
        value = yield self.visit(body, inner)
        if guard.defined != "true" or value.defined != "true":
            raise InputError("under a quantifier, only what is always defined is exported", "move the division outside")
        within, binding = all_of([self._exists(variable), guard.text]), self._variable(variable)
        if term.op in (Op.FORALL, Op.BIG_AND):
            return Value(f"(forall (({binding.text} {binding.sort})) {provided(within, value.text)})")
        return Value(f"(exists (({binding.text} {binding.sort})) {all_of([within, value.text])})")

    def _member(self, member: Term, elements: tuple[Term, ...], scope: tuple[Term, ...]) -> Recursion[Value]:
        parts: list[Value] = []
        for arg in (*member.args, *elements):
            parts.append((yield self.visit(arg, scope)))
        if any(part.sort == "Real" or part.defined != "true" for part in parts):
            raise _unsupported(member)
        name = _symbol(f"{member.data}.at")
        self.declarations[f"(declare-fun {name} ({' '.join(part.sort for part in parts)}) Bool)"] = None
        return Value(f"({name} {' '.join(part.text for part in parts)})")

    def _variable(self, variable: Term) -> Value:
        if variable.sort != NUMBER:
            return Value(_symbol(variable.data), self._sort(variable.sort))
        return Value(_symbol(variable.data), "Real" if self._statement.domains.get(variable.data) == "R" else "Int")

    def _exists(self, variable: Term) -> str:
        return f"(is-{variable.sort.kind} {_symbol(variable.data)})" if variable.sort in _THINGS else "true"

    def _sort(self, sort: Sort) -> str:
        if sort == PROPOSITION:
            return "Bool"
        if sort not in _THINGS:
            raise InputError(f"{sort.describe(plural=True)} are not exported as members", _OTHER_WAY)
        self.declarations[f"(declare-sort {_THINGS[sort]} 0)"] = None
        self.declarations[f"(declare-fun is-{sort.kind} ({_THINGS[sort]}) Bool)"] = None
        return _THINGS[sort]


_OTHER_WAY = "`prover prove` decides it, and `--lean` may export it"


def _unsupported(term: Term) -> InputError:
    return InputError(f"`{show(term, most=60)}` has no counterpart in SMT-LIB", _OTHER_WAY)


def _unfolded(term: Term) -> Term | None:
    """A relation of sets or of geometry, one step nearer to membership and incidence."""
    if term.op is Op.PARALLEL:
        return make(Op.AND, make(Op.DISTINCT, *term.args), make(Op.NOT, make(Op.CONCURRENT, *term.args)))
    if term.op in (Op.COLLINEAR, Op.CONCURRENT):
        common = var(fresh_name("w", names_in(term)), LINE if term.op is Op.COLLINEAR else POINT)
        pairs = [(each, common) if common.sort == LINE else (common, each) for each in term.args]
        return make(Op.EXISTS, common, make(Op.AND, *(make(Op.ON, *pair) for pair in pairs)))
    return None if term.op is Op.EQ and term.args[0].sort == NUMBER else definition(term)
