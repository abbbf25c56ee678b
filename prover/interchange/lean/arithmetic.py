"""Numbers in Lean: terms of a field K of characteristic 0, and proofs of equations between them without sums."""

from fractions import Fraction

from prover.algebra.linear_forms import ONE, linear
from prover.algebra.linear_forms import written as linear_term
from prover.base.budget import Budget
from prover.interchange.lean.notation import bare, written
from prover.interchange.lean.theorem import Unsupported, identifier, indented
from prover.kernel.evaluate import World
from prover.syntax import show
from prover.terms.nodes import Op, Term, make, numeral, var, with_args
from prover.terms.symbols import OPERATORS
from prover.terms.walk import fold, free_variables, subterms

_RING = {Op.VAR, Op.NUMERAL, Op.ADD, Op.NEG, Op.MUL}
WHOLE = "(by first | omega | grind)"


def is_constant_power(term: Term) -> bool:
    return (
        term.op is Op.POW
        and term.args[1].op is Op.NUMERAL
        and type(term.args[1].data) is int
        and term.args[1].data >= 0
    )


class Arithmetic:
    """`whole` are the variables of type Int. It grows by the index of each sum that is met."""

    def __init__(self, whole: set[Term], nonzero: list[tuple[Term, Term]]) -> None:
        self.whole, self._nonzero = whole, nonzero

    def is_whole(self, root: Term) -> bool:
        return all(
            (term in self.whole if term.op is Op.VAR else not isinstance(term.data, Fraction))
            and (term.op in _RING or is_constant_power(term))
            for term in subterms(root)
        )

    def integer(self, term: Term) -> str:
        if not self.is_whole(term):
            raise Unsupported("an index or an exponent is no polynomial with whole coefficients")
        return written(term)

    def field(self, root: Term) -> str:
        self.whole |= {term.args[0] for term in subterms(root) if term.op in (Op.SUM, Op.PRODUCT)}
        return f"({bare(written(root, self._special))} : K)"

    def _special(self, term: Term, args: list[str]) -> str | None:
        match term.op:
            case Op.VAR if term in self.whole:
                return f"↑{identifier(term.data)}"
            case Op.NUMERAL if isinstance(term.data, Fraction):
                return f"({term.data.numerator} / {term.data.denominator})"
            case Op.DIV:
                return f"({args[0]} / {args[1]})"
            case Op.POW:
                exponent = args[1] if is_constant_power(term) else f"({bare(self.integer(term.args[1]))} : Int)"
                return f"(({bare(args[0])} : K) ^ {exponent})"
            case Op.SUM | Op.PRODUCT:
                index, low, high = (bare(self.integer(part)) for part in term.args[:3])
                return f"({OPERATORS[term.op].lean} {index} ∈ [{low}, {high}], ({bare(args[3])} : K))"
            case Op.BINOMIAL if term.args[1].op is Op.NUMERAL:
                return f"(binomial ({bare(args[0])} : K) {self.integer(term.args[1])})"
        return None

    def equation(self, left: Term, right: Term) -> list[str]:
        """Tactics for a goal that says, up to casts, that the two are equal."""
        terms = subterms(left, right)
        _require_plain_algebra(left, right)
        lines = [line for term in terms if term.op is Op.BINOMIAL for line in self._binomial(term)]
        lines += [
            line for term in terms if term.op is Op.POW and not is_constant_power(term) for line in self._power(term)
        ]
        divisors = dict.fromkeys(
            term.args[1] for term in terms if term.op is Op.DIV and term.args[1].op is not Op.NUMERAL
        )
        if not divisors:
            return [*lines, "push_casts", "all_goals grind"]
        cleared = f"Ratio.equal {self._ratio(left)} {self._ratio(right)} (by grind)"
        return [
            *lines,
            f"have cleared : {self.field(left)} = {self.field(right)} :=",
            f"  {cleared}",
            "push_casts",
            "all_goals first | exact cleared | grind",
        ]

    def _binomial(self, term: Term) -> list[str]:
        top, count = term.args[0], term.args[1].data
        if type(count) is not int or not 0 <= count <= 20:
            raise Unsupported("it has a binomial coefficient of high degree")
        factors = " * ".join(f"(({self.field(top)} - {step}) / {step + 1})" for step in range(count)) or "1"
        proof = ["simp [binomial, prod, fold]", "all_goals push_casts", "all_goals grind"]
        return [f"have : {self.field(term)} = {factors} := by", *indented(proof)]

    def _power(self, term: Term) -> list[str]:
        """x^(n + 2) is x^n * x^2, which makes x^n the only power that is left."""
        base, exponent = term.args
        form = linear(exponent)
        shift = form.pop(ONE, 0)
        x, e, rest = self.field(base), self.integer(exponent), linear_term(form)
        if not form and shift >= 0:
            return [f"have := power_literal (x := {x}) (e := {e}) {shift} (by omega)"]
        if not linear(base):
            return [f"try have := power_of_zero (K := K) (e := {e}) (by omega)"]
        if linear(base) == {ONE: 1}:
            return [f"have := power_of_one (K := K) (e := {e})"]
        if rest is exponent:
            return []
        if shift < 0:
            lines, e, rest, shift = [], self.integer(rest), exponent, -shift
        guard = f"(Or.inl {self._is_not_zero(base)})" if base.op in (Op.NUMERAL, Op.NEG) else f"(Or.inr {WHOLE})"
        lines = [f"have := power_literal (x := {x}) (e := {shift}) {shift} (by omega)"]
        return [*lines, f"have := power_of_sum (x := {x}) (e := {e}) {self.integer(rest)} {shift} {guard} (by omega)"]

    def _ratio(self, term: Term) -> str:
        """A proof that the term is some fraction, whose parts Lean works out."""
        if not any(part.op is Op.DIV for part in subterms(term)) or (term.op is Op.POW and not is_constant_power(term)):
            return f"(Ratio.plain (x := {self.field(term)}))"
        first, *others = term.args
        proof = self._ratio(first)
        if term.op is Op.NEG:
            return f"(Ratio.neg {proof})"
        if term.op is Op.POW:
            return f"(Ratio.pow (n := {others[0].data}) {proof})"
        if term.op is Op.DIV:
            return f"(Ratio.div {proof} {self._ratio(others[0])} {self._is_not_zero(others[0])})"
        if term.op not in (Op.ADD, Op.MUL):
            raise Unsupported(f"it divides inside `{term.op.value}`")
        for part in others:
            subtracts = term.op is Op.ADD and part.op is Op.NEG
            rule, operand = ("sub", part.args[0]) if subtracts else (term.op.value, part)
            proof = f"(Ratio.{rule} {proof} {self._ratio(operand)})"
        return proof

    def _is_not_zero(self, term: Term) -> str:
        claim = f"{self.field(term)} ≠ 0"
        if term.op is Op.MUL:
            proof = self._is_not_zero(term.args[0])
            for factor in term.args[1:]:
                proof = f"(Nonzero.mul {proof} {self._is_not_zero(factor)})"
            return proof
        if term.op is Op.POW:
            rule = "pow" if is_constant_power(term) else "zpow"
            return f"(show {claim} from Nonzero.{rule} {self._is_not_zero(term.args[0])})"
        if self.is_whole(term) and all(part.op is Op.VAR or part is ONE for part in linear(term)):
            casts = "push_casts <;> grind"
            same = f"(show (({bare(self.integer(term))} : Int) : K) = {self.field(term)} by {casts})"
            return f"(show {claim} from fun zero => Nonzero.whole (K := K) (by omega) ({same}.trans zero))"
        difference = {
            linear_term(linear(make(Op.ADD, a, make(Op.NEG, b))))
            for pair in self._nonzero
            for a, b in (pair, pair[::-1])
        }
        forms = [linear(known) for known in difference]
        if term.op is Op.NUMERAL or linear(term) in forms:
            return f"(show {claim} by grind)"
        raise Unsupported("Lean would need an inequality to see that a denominator is not 0")


def _require_plain_algebra(left: Term, right: Term) -> None:
    """Lean is told that x^(n + c) is x^n * x^c, and no other law of powers. Test at one point that this is enough."""

    def opaque(term: Term, args: list[Term]) -> Term:
        if term.op is not Op.POW or is_constant_power(term):
            return with_args(term, args)
        form, base = linear(term.args[1]), linear_term(linear(term.args[0]))
        shift = numeral(form.pop(ONE, 0))
        if base.op is Op.NUMERAL and base.data in (0, 1) and form:
            return base
        symbol = var(f"{show(base)}^{show(linear_term(form))}") if form else ONE
        return make(Op.MUL, symbol, make(Op.POW, args[0], shift))

    claim = fold(make(Op.EQ, left, right), opaque)
    point = {name: 1000 + 37 * place**2 for place, name in enumerate(free_variables(claim))}
    if not World(point, Budget(5)).value(claim):
        raise Unsupported("it needs a condition or a law of powers that is not translated")
