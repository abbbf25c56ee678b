"""Ask Z3. A rational counterexample goes to the kernel; anything else that it says stays unchecked.

A function that Z3 lacks becomes an unknown, of which only the sign and the sort are given: what follows for every such
unknown follows for the function.
"""

from prover.backends.smt_terms import Value, applied, lies_in
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.base.lazy import lazily
from prover.kernel.definedness import defined
from prover.methods.finding import Finding
from prover.methods.numbers.points import holds_at
from prover.methods.numbers.sampling import Point, Sampler
from prover.methods.numbers.small_values import refutation
from prover.terms.codec import decode_number
from prover.terms.nodes import REAL_FUNCTIONS, Op, Term, make
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import Recursion, unwound

_solver = lazily("prover.backends.arithmetic")

_LARGEST_EXPONENT = 64
_COUNTING = (Op.FACTORIAL, Op.FIB, Op.LUCAS, Op.HARMONIC)
_RANGES = (Op.SUM, Op.PRODUCT, Op.BIG_AND)
_UNKNOWN_TO_Z3 = (*_COUNTING, Op.BINOMIAL, Op.SUM, Op.PRODUCT, Op.CALL, *REAL_FUNCTIONS)


def attempt(statement: Statement, budget: Budget) -> Finding:
    statement = statement.opened
    problem = _Problem(statement, budget)
    model = _solver.solve(problem.text(), [name.text for name in problem.names.values()], budget)
    if model is None:
        return Finding("proved", "Z3", None, solver="Z3")
    values = dict(zip(problem.names, model, strict=True))
    if all(exact is not None for exact, _ in model):
        point: Point = {name: e if isinstance(e, bool) else decode_number(e) for name, (e, _) in values.items()}
        if holds_at(statement, Sampler(statement.recurrences, budget), point, patient=False) is False:
            return refutation(point, "a model from Z3", budget)
    elif problem.is_exact and all(statement.domains[n.data] == "R" for n, (e, _) in values.items() if e is None):
        shown = {name.data: text for name, (_, text) in values.items()}
        listed = ", ".join(
            f"{name} = {str(value).replace('True', 'true').replace('False', 'false')}" for name, value in shown.items()
        )
        note = f"It fails at {listed}. The kernel checks rational counterexamples only."
        return Finding("refuted", "a model from Z3", None, solver="Z3", notes=(note,), counterexample=shown)
    raise GaveUp("it found neither a proof nor a true counterexample")


def is_algebraic(statement: Statement) -> bool:
    """Whether Z3 knows every function in the statement."""
    return not any(t.op in _UNKNOWN_TO_Z3 or (t.op is Op.POW and _exponent(t) is None) for t in statement.terms)


def _exponent(power: Term) -> int | None:
    exponent = power.args[1]
    sign, size = (-1, exponent.args[0].data) if exponent.op is Op.NEG else (1, exponent.data)
    return sign * size if type(size) is int and abs(size) <= _LARGEST_EXPONENT else None


class _Problem:
    """SMT-LIB text that is satisfiable if the statement fails anywhere. No name of the user's is in it."""

    def __init__(self, statement: Statement, budget: Budget) -> None:
        self._statement, self._budget = statement, budget
        self._lines: list[str] = []
        self.is_exact = is_algebraic(statement)  # and then only if
        self.names: dict[Term, Value] = {}
        for name in statement.variables:
            domain = statement.domains[name.data] if name.sort == NUMBER else ""
            self.names[name] = self._unknown({"": "Bool", "N": "Int", "Z": "Int"}.get(domain, "Real"))
            if domain == "N":
                self._lines.append(f"(assert (>= {self.names[name].text} 0))")

    def text(self) -> str:
        goal = self._statement.goal
        holds = unwound(self._visit(make(Op.AND, defined(goal), goal), self.names, {}))
        return "\n".join([*self._lines, f"(assert (not {holds.text}))"])

    def _unknown(self, sort: str) -> Value:
        self._lines.append(f"(declare-const v{len(self._lines)} {sort})")
        return Value(f"v{len(self._lines) - 1}", sort)

    def _named(self, text: str, sort: str) -> str:
        self._lines.append(f"(define-fun v{len(self._lines)} () {sort} {text})")
        return f"v{len(self._lines) - 1}"

    def _visit(self, term: Term, scope: dict[Term, Value], known: dict[Term, Value]) -> Recursion[Value]:
        if term.op is Op.VAR:
            return scope[term]
        if term not in known:
            self._budget.check()
            value = yield self._translated(term, scope, known)
            known[term] = Value(self._named(value.text, value.sort), value.sort)
        return known[term]

    def _translated(self, term: Term, scope: dict[Term, Value], known: dict[Term, Value]) -> Recursion[Value]:
        if term.op in (Op.CALL, Op.FORALL, Op.EXISTS, Op.COUNT):
            raise GaveUp("it does not take sequences or quantifiers")
        if term.op is Op.IN and term.args[1].data in ("N", "Z"):
            return lies_in((yield self._visit(term.args[0], scope, known)), term.args[1].data)
        args = []
        for arg in term.args[1:3] if term.op in _RANGES else term.args:
            args.append((yield self._visit(arg, scope, known)))
        if term.op not in _RANGES:
            found = applied(term, args) if args or term.op is not Op.NUMBERS else None
            return found if found and term.op is not Op.POW else self._beyond_smtlib(term, args)
        index = self._unknown("Int")
        body = yield self._visit(term.args[3], scope | {term.args[0]: index}, {})
        if term.op is not Op.BIG_AND:
            return self._unknown(body.sort)
        # It says that the terms of a sum are defined. That is only ever denied, so one arbitrary index stands for all.
        return Value(f"(=> (<= {args[0].real} {index.real} {args[1].real}) {body.text})")

    def _beyond_smtlib(self, term: Term, args: list[Value]) -> Value:
        match term.op, args:
            case Op.SQRT, [a]:
                root = self._unknown("Real")
                square = f"(= (* {root.text} {root.text}) {a.real})"
                self._lines.append(f"(assert (and (>= {root.text} 0.0) (or (< {a.real} 0.0) {square})))")
                return root
            case Op.POW, [base, _]:
                return self._power(_exponent(term), base)
            case Op.BINOMIAL, [top, _]:
                return self._unknown(top.sort)
            case op, [_] if op in _COUNTING:
                value = self._unknown("Real" if op is Op.HARMONIC else "Int")
                self._lines.append(f"(assert (>= {value.real} {'1.0' if op in (Op.FACTORIAL, Op.LUCAS) else '0.0'}))")
                return value
        raise GaveUp(f"it does not take `{term.op.value}`")

    def _power(self, count: int | None, base: Value) -> Value:
        if count is None:
            value = self._unknown("Real")
            self._lines.append(f"(assert (=> (> {base.real} 0.0) (> {value.text} 0.0)))")
            return value
        if count < 0:
            return Value(f"(/ 1.0 (* 1.0 {' '.join([base.real] * -count)}))", "Real")
        one = "1" if base.sort == "Int" else "1.0"
        return Value(f"(* {one} {one} {' '.join([base.text] * count)})", base.sort)
