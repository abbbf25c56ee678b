"""`simplify`: a smallest equivalent expression or a normal form, proved equivalent before it is shown."""

from dataclasses import replace
from typing import Any

from prover.algebra.boolean import minimize
from prover.algebra.boolean.covers import shortest_cover
from prover.algebra.boolean.moebius import set_bits
from prover.algebra.boolean.pointwise import circuit_of, is_pointwise
from prover.base.budget import DEFAULT_SECONDS, Budget
from prover.base.errors import GaveUp, InputError, LimitReached
from prover.deciding.pipeline import decide
from prover.deciding.result import Result
from prover.interchange.given import read_given
from prover.kernel.leaves.logic.tables import column
from prover.render.answer import Answer
from prover.render.reading import reading_steps
from prover.render.steps import Field, Step
from prover.syntax.printer import Notation, reading, show
from prover.syntax.style import notation_of
from prover.terms.nodes import CONNECTIVES, Op, Term, make, with_args
from prover.terms.sorts import PROPOSITION, SET
from prover.terms.statement import Statement
from prover.terms.walk import Recursion, fold, free_variables, unwound

FORMS = ("smallest", "cnf", "dnf")
NORMAL_FORM_VARIABLES = 20


class Simplified(Answer):
    """`expression` is equivalent to what was given. `smallest` is true if none of its form has fewer names."""

    def __init__(self, statement: Statement, term: Term, smallest: bool, proof: Result, notation: Notation) -> None:
        self.expression = show(term, notation) + (" over GF(2)" if statement.over_gf2 else "")
        self.smallest, self.proof, self.warnings = smallest, proof, list(statement.warnings)
        self._statement = statement

    def as_dict(self) -> dict[str, Any]:
        own = {"expression": self.expression, "smallest": self.smallest, "reading": reading(self._statement)}
        return own | {"verdict": self.proof.verdict, "checked": self.proof.checked, "warnings": self.warnings}

    def _steps(self, explain: bool) -> list[Step]:
        doubt = [] if self.smallest else [Field("note", ["The search was not exhaustive: a smaller form may exist."])]
        return [
            *reading_steps(self._statement, reading(self._statement), explain),
            Field("simplified", [self.expression]),
            Field("equivalence", [f"proved {self.proof._remark()}"]),
            *doubt,
            *(Field("note", [note]) for note in self.proof.notes),
            *(self.proof._reasoning() if explain else []),
        ]


def simplify(expression: str | Any, *, form: str = "smallest", timeout: float | None = DEFAULT_SECONDS) -> Simplified:
    """Simplify a logic or set expression in its own notation, or a SymPy one.

    `form` is "smallest", "cnf" or "dnf".

    >>> simplify("(p ∧ q) ∨ (p ∧ ¬q) ∨ r").expression
    'p ∨ r'
    """
    if form not in FORMS:
        raise InputError(f"there is no form `{form}`", f"choose one of {', '.join(FORMS)}")
    budget = Budget(timeout)
    statement = read_given(expression, budget, is_claim=False)[0]
    given = statement.goal
    if statement.subject != "logic":
        circuit_of([given], budget)  # raises the error that says what is wanted
    if form == "smallest":
        term, smallest = _smallest(given, statement.over_gf2, budget.sparing(0.7))
    else:
        term, smallest = _normal_form(given, form == "cnf", budget.sparing(0.7))
    claim = make(Op.EQ, given, term) if given.sort == SET else make(Op.IFF, given, term, data="===")
    proof = decide(replace(statement, claim=claim, conditions=(), source=""), budget, strict=True)
    if proof.verdict != "proved":
        why = " ".join(proof.notes) if budget.remaining() else "The time limit was reached."
        raise GaveUp(f"the simpler form could not be proved equivalent. {why}")
    notation = {"true": "1", "false": "0"} if statement.over_gf2 else notation_of(statement.source, budget)
    return Simplified(statement, term, smallest, proof, notation)


def _smallest(root: Term, over_gf2: bool, budget: Budget) -> tuple[Term, bool]:
    """Minimise the whole if it has few enough names, and otherwise its largest parts that do."""
    done: dict[Term, tuple[Term, bool]] = {}

    def visit(term: Term) -> Recursion[tuple[Term, bool]]:
        if term.args and term not in done:
            budget.check()
            if len(free_variables(term)) <= minimize.MOST_VARIABLES and is_pointwise(term):
                done[term] = _minimized(term, over_gf2, budget)
            else:
                args = []
                for arg in term.args:
                    args.append((yield visit(arg))[0])
                done[term] = with_args(term, args), False
        return done.get(term, (term, True))

    return unwound(visit(root))


def _minimized(term: Term, over_gf2: bool, budget: Budget) -> tuple[Term, bool]:
    circuit, (literal,), names = circuit_of([term], budget)
    operators = minimize.SETS if term.sort == SET else (Op.AND, Op.XOR) if over_gf2 else minimize.LOGIC
    found, exact = minimize.minimized(column(circuit, literal, list(circuit.inputs.values())), names, operators, budget)
    if over_gf2:
        found = fold(found, lambda part, args: make(part.op, *args, data="gf2") if part.op in CONNECTIVES else part)
    return (term, False) if not exact and _count_names(term) <= _count_names(found) else (found, exact)


def _count_names(term: Term) -> int:
    return fold(term, lambda part, counts: sum(counts) + (part.op is Op.VAR))


def _normal_form(term: Term, conjunctive: bool, budget: Budget) -> tuple[Term, bool]:
    circuit, (literal,), names = circuit_of([term], budget)
    if len(names) > NORMAL_FORM_VARIABLES:
        raise LimitReached(f"{len(names)} variables are beyond a normal form's limit of {NORMAL_FORM_VARIABLES}")
    rows = column(circuit, -literal if conjunctive else literal, list(circuit.inputs.values()), budget)
    cubes, exact = shortest_cover(rows, len(names), budget)
    as_sets = term.sort != PROPOSITION
    negation, both, either = (Op.COMPLEMENT, Op.INTERSECT, Op.UNION) if as_sets else (Op.NOT, Op.AND, Op.OR)

    def join(op: Op, operands: list[Term]) -> Term:
        return (
            make(op, *operands) if operands[1:] else operands[0] if operands else minimize.constant(op is both, as_sets)
        )

    inner, outer = (either, both) if conjunctive else (both, either)
    groups = [
        [make(negation, names[at]) if (true >> at & 1) == conjunctive else names[at] for at in set_bits(fixed)]
        for fixed, true in budget.paced(cubes)
    ]
    return join(outer, [join(inner, group) for group in budget.paced(groups)]), exact
