"""Asks Z3, with its quantifiers, for values at which a formula holds. A function is a pattern with unknown numbers."""

from collections.abc import Generator, Iterator, Mapping, Sequence

from prover.backends import arithmetic as solver
from prover.backends.smt_terms import Value, applied, lies_in
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.methods.instances.numbers.questions import is_linear
from prover.methods.instances.theorems import definition
from prover.methods.refutation.examples import X
from prover.terms.codec import decode_number
from prover.terms.nodes import BINDERS, Op, Term, equal, joined, make, numeral, truth, var
from prover.terms.sorts import NUMBER, PROPOSITION, map_of
from prover.terms.statement import Statement
from prover.terms.walk import Recursion, confinement, free_variables, substitute, subterms, unwound

_BY_MODULUS = (Op.MOD, Op.DIVIDES, Op.CONGRUENT)
_FUNCTION = map_of(NUMBER, NUMBER)
_SHAPES = ((0, 0), (1, 0), (0, 1), (0, 2), (1, 1), (2, 0), (0, 4))  # a degree, and a number of exceptions


def solutions(failure: Term, statement: Statement, work: float, budget: Budget) -> Iterator[dict[Term, Term] | None]:
    """Values for the free names, with None between questions. Each question to Z3 may take so much work."""
    names = free_variables(failure)
    if not all(name.sort in (NUMBER, PROPOSITION, _FUNCTION) for name in names):
        return
    functions = [name for name in names if name.sort == _FUNCTION]
    for degree, exceptions in _SHAPES if functions else _SHAPES[:1]:
        patterns = {name: _Pattern(name, degree, exceptions) for name in functions}
        whole = {name for name in names if statement.domains.get(name.data) in ("N", "Z")}
        for name, pattern in patterns.items():
            source, target = (side.data in ("N", "Z") for side in statement.declarations[name])
            whole.update(pattern.places if source else (), [*pattern.coefficients, *pattern.values] if target else ())
        formula = substitute(failure, {name: pattern.at({}) for name, pattern in patterns.items()})
        if (found := (yield from _solved(formula, whole, work, budget))) is not None:
            unknowns = (unknown for pattern in patterns.values() for unknown in pattern.unknowns)
            found = dict.fromkeys(unknowns, numeral(0)) | found
            yield {name: patterns[name].at(found) if name in patterns else found[name] for name in names}


class _Pattern:
    """A polynomial, except at a few places."""

    def __init__(self, name: Term, degree: int, exceptions: int) -> None:
        self.unknowns = [var(f"{name.data}.{place}") for place in range(degree + 1 + 2 * exceptions)]
        self.coefficients, rest = self.unknowns[: degree + 1], self.unknowns[degree + 1 :]
        self.places, self.values = rest[:exceptions], rest[exceptions:]

    def at(self, known: Mapping[Term, Term]) -> Term:
        def values(unknowns: Sequence[Term]) -> list[Term]:
            return [known.get(unknown, unknown) for unknown in unknowns]

        monomials = [_monomial(factor, power) for power, factor in enumerate(values(self.coefficients))]
        body = polynomial = joined(Op.ADD, [monomial for monomial in reversed(monomials) if monomial is not None])
        for place, value in dict(zip(values(self.places)[::-1], values(self.values)[::-1], strict=True)).items():
            body = body if value is polynomial else make(Op.CASES, equal(X, place), value, body)
        return make(Op.LAMBDA, X, body)


def _monomial(factor: Term, power: int) -> Term | None:
    if factor.op is Op.NUMERAL and factor.data <= 0:
        opposite = _monomial(numeral(-factor.data), power) if factor.data else None
        return opposite and make(Op.NEG, opposite)
    powers = [] if power == 0 else [X] if power == 1 else [make(Op.POW, X, numeral(power))]
    return joined(Op.MUL, powers if factor is numeral(1) else [factor, *powers])


def _solved(
    formula: Term, whole: set[Term], work: float, budget: Budget
) -> Generator[None, None, dict[Term, Term] | None]:
    names = {name: _named(name, place, name in whole) for place, name in enumerate(free_variables(formula))}
    declarations = "".join(f"(declare-const {value.text} {value.sort})" for value in names.values())
    text = f"{declarations}(assert {unwound(_translated(formula, names, len(names), budget)).text})"
    for procedure in _procedures(formula, is_real=" Int)" not in text):
        yield
        try:
            model = solver.solve(text, [name.text for name in names.values()], budget.share(work=work), procedure)
        except GaveUp:
            budget.check(0)
            continue
        if model is None or any(exact is None for exact, _ in model):
            return None
        values = (truth(exact) if isinstance(exact, bool) else numeral(decode_number(exact)) for exact, _ in model)
        return dict(zip(names, values, strict=True))
    return None


def _procedures(formula: Term, is_real: bool) -> list[str]:
    """Outside its class, a decision procedure may run on without counting its work."""
    arithmetic = (term for term in subterms(formula) if term.op in (Op.MUL, Op.DIV, Op.POW, *_BY_MODULUS))
    if all(map(is_linear, arithmetic)):
        return ["qsat", "smt"]
    return ["nlqsat", "smt"] if is_real else ["smt"]


def _named(name: Term, place: int, is_whole: bool) -> Value:
    """No name of the user's reaches the solver."""
    if name.sort not in (NUMBER, PROPOSITION):
        raise GaveUp(f"Z3 is not asked about {name.sort.describe(plural=True)}")
    return Value(f"v{place}", "Bool" if name.sort == PROPOSITION else "Int" if is_whole else "Real")


def _translated(term: Term, scope: dict[Term, Value], depth: int, budget: Budget) -> Recursion[Value]:
    """Z3 cannot tell Q from R, and in linear arithmetic it need not."""
    budget.check()
    if term.op is Op.VAR:
        return scope[term]
    if term.op in (Op.FORALL, Op.EXISTS):
        (variable, body), collection = term.args, confinement(term)
        is_whole = collection is not None and (collection.op is Op.RANGE or collection.data in ("N", "Z"))
        bound = _named(variable, depth, is_whole)
        inside = yield _translated(body, scope | {variable: bound}, depth + 1, budget)
        return Value(f"({term.op.value} (({bound.text} {bound.sort})) {inside.text})")
    if term.op is Op.IN and (domain := term.args[1].data):
        number = yield _translated(term.args[0], scope, depth, budget)
        return lies_in(number, domain) if domain in "NZ" else Value("true")
    if term.sort == PROPOSITION and (use := definition(term)):
        return (yield _translated(use.formula.args[1], scope, depth, budget))  # type: ignore[no-any-return]
    if term.sort not in (NUMBER, PROPOSITION) or term.op in BINDERS:
        raise GaveUp(f"Z3 is not asked about `{term.op.value}`")
    parts = []
    for arg in term.args:
        parts.append((yield _translated(arg, scope, depth, budget)))
    if (value := applied(term, parts)) is None:
        raise GaveUp(f"Z3 is not asked about `{term.op.value}`")
    return value
