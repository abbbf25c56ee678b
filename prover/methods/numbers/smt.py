"""Ask Z3. A rational counterexample goes to the kernel; anything else that it says stays unchecked.

A function that Z3 lacks becomes an unknown, of which only the sign and the sort are given: what follows for every such
unknown follows for the function.
"""

from prover.backends.smt_terms import Value, all_of, applied
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.base.lazy import lazily
from prover.methods.finding import Finding
from prover.methods.numbers.points import holds_at
from prover.methods.numbers.sampling import Point, Sampler
from prover.methods.numbers.small_values import refutation
from prover.terms.codec import decode_number
from prover.terms.nodes import Op, Term
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import Recursion, unwound

_solver = lazily("prover.backends.arithmetic")

_LARGEST_EXPONENT = 64
_COUNTING = (Op.FACTORIAL, Op.FIB, Op.LUCAS, Op.HARMONIC)
_UNKNOWN_TO_Z3 = (*_COUNTING, Op.BINOMIAL, Op.SUM, Op.PRODUCT, Op.CALL)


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
            self._lines += [f"(assert (>= {self.names[name].text} 0))"] * (domain == "N")

    def text(self) -> str:
        goal = unwound(self._visit(self._statement.goal, self.names, {}))
        return "\n".join([*self._lines, f"(assert (not (and {goal.defined} {goal.text})))"])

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
            if term.op in (Op.CALL, Op.FORALL, Op.EXISTS, Op.COUNT):
                raise GaveUp("it does not take sequences or quantifiers")
            args = []
            for arg in term.args[1:3] if term.op in (Op.SUM, Op.PRODUCT) else term.args:
                args.append((yield self._visit(arg, scope, known)))
            if term.op in (Op.SUM, Op.PRODUCT):
                # Definedness is only ever claimed, never assumed, so one arbitrary index stands for them all.
                index = self._unknown("Int")
                body = yield self._visit(term.args[3], scope | {term.args[0]: index}, {})
                inside = f"(<= {args[0].real} {index.real} {args[1].real})"
                needs = f"(and {args[0].is_whole} {args[1].is_whole} (=> {inside} {body.defined}))"
                value = self._unknown(body.sort)._replace(defined=all_of([needs, *(arg.defined for arg in args)]))
            elif term.op is Op.POW or (found := applied(term, args)) is None:
                value = self._beyond_smtlib(term, args)
                value = value._replace(defined=all_of([value.defined, *(arg.defined for arg in args)]))
            else:
                value = found
            known[term] = Value(self._named(value.text, value.sort), value.sort, self._named(value.defined, "Bool"))
        return known[term]

    def _beyond_smtlib(self, term: Term, args: list[Value]) -> Value:
        """The value, and what the operator needs of its arguments."""
        match term.op, args:
            case Op.SQRT, [a]:
                root = self._unknown("Real").text
                self._lines.append(
                    f"(assert (and (>= {root} 0.0) (or (< {a.real} 0.0) (= (* {root} {root}) {a.real}))))"
                )
                return Value(root, "Real", f"(>= {a.real} 0.0)")
            case Op.POW, [base, exponent]:
                return self._power(_exponent(term), base, exponent)
            case Op.BINOMIAL, [top, bottom]:
                return self._unknown(top.sort)._replace(defined=bottom.is_whole)
            case op, [index] if op in _COUNTING:
                value = self._unknown("Real" if op is Op.HARMONIC else "Int")
                self._lines.append(f"(assert (>= {value.real} {'1.0' if op in (Op.FACTORIAL, Op.LUCAS) else '0.0'}))")
                return value._replace(defined=f"(and {index.is_whole} (>= {index.real} 0.0))")
        raise GaveUp(f"it does not take `{term.op.value}`")

    def _power(self, count: int | None, base: Value, exponent: Value) -> Value:
        nonzero = f"(not (= {base.real} 0.0))"
        if count is None:
            value = self._unknown("Real")
            self._lines.append(f"(assert (=> (> {base.real} 0.0) (> {value.text} 0.0)))")
            return value._replace(defined=f"(and {exponent.is_whole} (or {nonzero} (>= {exponent.real} 0.0)))")
        if count < 0:
            return Value(f"(/ 1.0 (* 1.0 {' '.join([base.real] * -count)}))", "Real", nonzero)
        one = "1" if base.sort == "Int" else "1.0"
        return Value(f"(* {one} {one} {' '.join([base.text] * count)})", base.sort)
