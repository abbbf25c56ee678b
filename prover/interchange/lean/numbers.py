"""Equations between sums. Polynomial sums telescope, and the others go by induction."""

from prover.algebra.linear_forms import ONE, gap, linear, shifted
from prover.algebra.normal_forms import RANGES, is_polynomial
from prover.algebra.normal_terms import written as term_of
from prover.algebra.power_sums import antidifference
from prover.base.budget import Budget, current_budget, deadline
from prover.base.errors import GaveUp
from prover.interchange.lean.arithmetic import WHOLE, Arithmetic
from prover.interchange.lean.notation import bare, written
from prover.interchange.lean.theorem import Theorem, Unsupported, binders, bullet, identifier, indented
from prover.kernel.leaves.numbers.functions import variable
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.numbers import induction
from prover.terms.nodes import Op, Term, make, numeral, with_args
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, free_variables, substitute, subterms

_HIGHEST_DEGREE = 40
_FIELD = ["{K : Type}", "[Field K]", "[IsCharP K 0]"]


def theorem(statement: Statement, budget: Budget) -> Theorem:
    claim = statement.claim
    if claim.op is not Op.EQ or statement.recurrences:
        raise Unsupported("of the statements about numbers, only equations between sums and formulas are translated")
    whole = [name for name in statement.variables if statement.domains[name.data] in "NZ"]
    conditions = [part for condition in statement.conditions for part in conjuncts(condition)]
    apart = [c.args[0].args for c in conditions if c.op is Op.NOT and c.args[0].op is Op.EQ]
    arithmetic = Arithmetic(set(whole), [(a, b) for a, b in apart])
    assumed = [f"0 ≤ {identifier(name.data)}" for name in whole if statement.domains[name.data] == "N"]
    assumed += [_condition(condition, arithmetic) for condition in conditions]
    typed = binders((name.data, "Int" if name in whole else "K") for name in statement.variables)
    hypotheses = [f"(given{number} : {text})" for number, text in enumerate(assumed)]
    stated = " = ".join(arithmetic.field(side) for side in claim.args)
    with deadline(budget):
        writer = _Writer(statement, arithmetic)
        try:
            proof = writer.by_telescoping(claim)
        except Unsupported:
            proof = writer.by_induction(claim, conditions)
    return Theorem([*_FIELD, *typed, *hypotheses], stated, proof, ["numbers", "algebra", "induction"])


def _at(term: Term, name: Term, value: int) -> Term:
    """A bare numeral would turn a whole exponent into a natural one, which Lean tells apart."""
    return substitute(term, {name: make(Op.ADD, numeral(value), numeral(0))})


def _condition(condition: Term, arithmetic: Arithmetic) -> str:
    relation = condition.args[0] if condition.op is Op.NOT else condition
    if relation.op in (Op.EQ, Op.LT, Op.LE, Op.GT, Op.GE) and all(map(arithmetic.is_whole, relation.args)):
        return bare(written(condition))
    if relation.op is not Op.EQ:
        raise Unsupported("a condition is neither an equation nor an inequality between whole numbers")
    return (" ≠ " if condition.op is Op.NOT else " = ").join(map(arithmetic.field, relation.args))


class _Writer:
    def __init__(self, statement: Statement, arithmetic: Arithmetic) -> None:
        self._statement, self._numbers, self._count = statement, arithmetic, 0
        self._translation = Translation(statement)

    def by_telescoping(self, claim: Term) -> list[str]:
        lines: list[str] = []
        left, right = (self._without_sums(side, lines, self._statement.conditions) for side in claim.args)
        return [*lines, *self._numbers.equation(left, right)]

    def _without_sums(self, term: Term, lines: list[str], known: tuple[Term, ...]) -> Term:
        """The term with formulas for its sums. Their proofs are added to the lines."""
        if term.op not in RANGES:
            return with_args(term, [self._without_sums(arg, lines, known) for arg in term.args])
        index, low, high, body = term.args
        inner: list[str] = []
        self._require(make(Op.GE, high, shifted(low, -1)), known)
        body = self._without_sums(body, inner, (*known, make(Op.LE, low, index), make(Op.LE, index, high)))
        scope = {name: variable(name.data, "Z") for name in (*self._numbers.whole, index)}
        x, k = self._translation.meaning(body, scope)[0], scope[index].as_atom()
        if term.op is Op.PRODUCT or not is_polynomial(x) or max(x.powers_of(k), default=0) > _HIGHEST_DEGREE:
            raise Unsupported("a term of a sum is no polynomial of low degree")
        up_to = term_of(x + antidifference(x, k), False)
        value = make(
            Op.ADD, substitute(up_to, {index: high}), make(Op.NEG, substitute(up_to, {index: shifted(low, -1)}))
        )
        name, field = identifier(index.data), self._numbers.field
        step = [f"intro {name} _ _", *inner, *self._numbers.equation(body, body)]
        proof = [f"refine (sum_telescopes (fun {name} => {field(up_to)}) {WHOLE} ?_).trans ?_", *bullet(step)]
        proof += bullet(["push_casts", "all_goals grind"])
        self._count += 1
        lines += [f"have sum{self._count} : {field(term)} = {field(value)} := by", *indented(proof)]
        lines.append(f"try simp only [sum{self._count}]")
        return value

    def _require(self, claim: Term, known: tuple[Term, ...]) -> None:
        domains = dict.fromkeys((name.data for name in self._numbers.whole), "Z") | dict(self._statement.domains)
        try:
            induction.attempt(Statement(claim, known, domains), current_budget().share(0.2))  # type: ignore[arg-type]
        except GaveUp:
            raise Unsupported("a range may end before it starts") from None

    def by_induction(self, claim: Term, conditions: list[Term]) -> list[str]:
        """For one sum or product on one side, which only grows at its end."""
        ranges = [term for term in subterms(claim) if term.op in RANGES]
        if len(ranges) != 1 or ranges[0] not in claim.args or len(free_variables(ranges[0].args[2])) != 1:
            raise Unsupported("it is neither about polynomial sums, nor one sum or product beside a formula")
        big, formula = claim.args if claim.args[0] is ranges[0] else claim.args[::-1]
        index, low, high, body = big.args
        (n,) = free_variables(high)
        start, offset = self._start(n, conditions), gap(high, n)
        if (
            offset is None
            or low.op is not Op.NUMERAL
            or n in free_variables(body)
            or not 0 <= start + offset - low.data + 1 <= 9
        ):
            raise Unsupported("its sum or product does not grow by one term at a time")
        word, join = ("sum", Op.ADD) if big.op is Op.SUM else ("prod", Op.MUL)
        name, integer, field = identifier(n.data), self._numbers.integer, self._numbers.field

        def last_term(before: Term) -> str:
            return f"{word}_last {integer(before)} (by omega) (by omega)"

        first_terms = range(low.data, start + offset + 1)
        unfolding = [*(last_term(numeral(i - 1)) for i in reversed(first_terms)), f"{word}_empty (by omega)"]
        at_start = make(
            join,
            numeral(int(join is Op.MUL)),
            numeral(int(join is Op.MUL)),
            *(_at(body, index, i) for i in first_terms),
        )
        base = [f"rw [{', '.join(unfolding)}]", *self._numbers.equation(at_start, _at(formula, n, start))]
        following = make(Op.ADD, n, ONE)
        grown = make(join, formula, substitute(body, {index: substitute(high, {n: following})}))
        step = [f"intro {name} _ known", f"rw [{last_term(high)}, known]", "clear known"]
        step += self._numbers.equation(grown, substitute(formula, {n: following}))
        general = f"have general : ∀ {name} : Int, {start} ≤ {name} → {field(big)} = {field(formula)} := by"
        proof = ["apply induction_from", *bullet(base), *bullet(step)]
        ending = f"general {name} (by omega)"
        return [general, *indented(proof), f"exact {ending}" if big is claim.args[0] else f"exact ({ending}).symm"]

    def _start(self, n: Term, conditions: list[Term]) -> int:
        starts = [0] if self._statement.domains[n.data] == "N" else []
        for condition in (condition for condition in conditions if n in free_variables(condition)):
            if (
                condition.op not in (Op.GE, Op.GT)
                or condition.args[0] is not n
                or linear(condition.args[1]).keys() - {ONE}
            ):
                raise Unsupported("a condition on the variable of induction is no lower bound")
            starts.append(linear(condition.args[1]).get(ONE, 0) + (condition.op is Op.GT))
        if not starts:
            raise Unsupported("the variable of induction has no least value")
        return max(starts)
