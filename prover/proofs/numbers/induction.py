"""An induction as a teacher writes it: base case, hypothesis, and the step as one calculation."""

from contextlib import suppress
from dataclasses import replace

from prover.algebra.linear_forms import ONE, gap, linear, shifted
from prover.algebra.linear_forms import written as linear_term
from prover.algebra.normal_forms import degree, divide, is_polynomial
from prover.algebra.normal_terms import written
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.kernel import verify
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.kernel.leaves.finite import MIRRORED
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.numbers import induction
from prover.proofs.numbers.derivation_outline import Induction
from prover.render.steps import Chain, Inline, Link, Section, Step, say
from prover.render.values import value_text
from prover.terms.nodes import Op, Term, joined, make, numeral, with_args
from prover.terms.statement import Statement
from prover.terms.walk import exchanged, fold, free_variables, substitute

_SYMBOLS = {Op.EQ: "=", Op.LT: "<", Op.LE: "<=", Op.GT: ">", Op.GE: ">="}
_MOST_BASES_SHOWN, _HIGHEST_EXPANDED = 4, 12


def at(term: Term, name: Term, value: Term) -> Term:
    """Substitute, and collect linear parts: `2(n + 1) + 1` becomes `2n + 3`."""

    def collect(part: Term, args: list[Term]) -> Term:
        part = with_args(part, args)
        is_linear = part.op in (Op.ADD, Op.MUL) and all(x is ONE or x.op is Op.VAR for x in linear(part))
        return linear_term(linear(part)) if is_linear and part.op is Op.ADD else part

    return term if value is name else fold(substitute(term, {name: value}), collect)


def story(statement: Statement, found: Induction, is_main: bool, budget: Budget) -> Section:
    """Unless it `is_main`, the induction proves a lemma, whose wording is not the statement's."""
    n, claim = found.name, statement.claim
    last = found.first + found.bases - 1
    values = f"{found.first}" if found.bases == 1 else f"{found.first} to {last}"
    steps: list[Step] = [say("Base cases: " if found.bases > 1 else "Base case: ", n, f" = {values}.")]
    reach = "for every value up to " if not found.distances else "for "
    earlier = [shifted(n, 1 - distance) for distance in sorted(found.distances or [1], reverse=True)]
    assumed: list[Inline] = [part for value in earlier for part in (" and ", value)][1:]
    calculation: list[Step] = []
    if is_main and n.op is Op.VAR:
        shown = range(found.first, last + 1)[:_MOST_BASES_SHOWN]
        steps = [step for value in shown for step in _base_case(statement, n, value, budget)]
        if found.bases > _MOST_BASES_SHOWN:
            steps.append(say(f"The base cases up to {last} are checked in the same way."))
        with suppress(GaveUp):
            calculation = _step(statement, n, last, earlier, budget) if found.distances else []
    steps.append(say("Step: let ", make(Op.GE, n, numeral(last)), f", and assume the claim {reach}", *assumed, "."))
    if is_main and n.op is Op.VAR and not calculation:
        steps += [say("To show:"), Chain(at(claim, n, shifted(n, 1)))]
    rest = [story(statement, s, False, budget) if isinstance(s, Induction) else s for s in found.steps]
    steps += calculation or rest or [say("The kernel has checked this step.")]
    steps.append(
        say(
            "So the claim holds for ",
            shifted(n, 1),
            ", and by induction for every ",
            make(Op.GE, n, numeral(found.first)),
            ".",
        )
    )
    return Section("By induction" if is_main else "A lemma, by induction", steps)


def _base_case(statement: Statement, n: Term, value: int, budget: Budget) -> list[Step]:
    claim = statement.claim
    if statement.variables == [n] and claim.op in (*_SYMBOLS, Op.DIVIDES):
        with suppress(Undefined, GaveUp):
            left, right = (
                value_text(World({n: value}, budget, statement.recurrences).value(side)) for side in claim.args
            )
            outcome = (
                f"both sides are {left}"
                if claim.op is Op.EQ
                else f"it says {left} {_SYMBOLS.get(claim.op, 'divides')} {right}, which is true"
            )
            return [say("Base case: at ", make(Op.EQ, n, numeral(value)), f" {outcome}.")]
    return [say("Base case: at ", make(Op.EQ, n, numeral(value)), " it says"), Chain(at(claim, n, numeral(value)))]


def _step(statement: Statement, n: Term, last: int, earlier: list[Term], budget: Budget) -> list[Step]:
    claim = statement.claim
    if claim.op is Op.DIVIDES:
        return _multiple(statement, n) if len(earlier) == 1 and earlier[0] is n else []
    for op, (side, other) in (
        ((claim.op, claim.args), (MIRRORED[claim.op], claim.args[::-1])) if claim.op in _SYMBOLS else ()
    ):
        if (peeled := _peeled(statement, side, n)) is None:
            continue
        known = {at(side, n, value): at(other, n, value) for value in earlier}
        assumed = exchanged(peeled[0], known)
        wanted = at(other, n, shifted(n, 1))
        if assumed is peeled[0]:
            continue
        links = [Link("=", *peeled), Link(_SYMBOLS[op], assumed, "induction hypothesis")]
        if op is Op.EQ:
            x = Translation(statement).meaning(assumed)[0]
            if is_polynomial(x) and 1 < degree(x) <= _HIGHEST_EXPANDED and written(x, False) is not wanted:
                links.append(Link("=", written(x, False), "multiply out"))
            return [Chain(at(side, n, shifted(n, 1)), [*links, Link("=", wanted, "algebra")])]
        weak = {Op.LT: Op.LE, Op.GT: Op.GE}.get(op, op)
        conditions = (*statement.conditions, make(Op.GE, n, numeral(last)))
        both = make(Op.AND, make(op, peeled[0], assumed), make(weak, assumed, wanted))
        if _holds(replace(statement, claim=both, conditions=conditions, source=""), budget):
            reason = f"as {n.data} >= {last}" if last else "algebra"
            return [Chain(at(side, n, shifted(n, 1)), [*links, Link(_SYMBOLS[weak], wanted, reason)])]
    return []


def _holds(statement: Statement, budget: Budget) -> bool:
    try:
        verify(statement, "proved", induction.attempt(statement, budget.share(0.4)).evidence or {}, budget)
    except GaveUp:
        return False
    return True


def _peeled(statement: Statement, side: Term, n: Term) -> tuple[Term, str] | None:
    """The side at n + 1, written by its earlier values, and the reason."""
    if not side.args:
        return None
    now, then = at(side, n, n), at(side, n, shifted(n, 1))
    place = 2 if side.op in (Op.SUM, Op.PRODUCT) else len(side.args) - 1
    end, growth = now.args[place], gap(then.args[place], now.args[place])
    if growth not in (1, 2, 3) or n in free_variables(*side.args[:place], *side.args[place + 1 :]):
        return None
    new = [shifted(end, step) for step in range(1, (growth or 0) + 1)]
    if side.op in (Op.SUM, Op.PRODUCT):
        parts = [now, *(at(side.args[3], side.args[0], index) for index in new)]
        return make(Op.ADD if side.op is Op.SUM else Op.MUL, *parts), "split off the end"
    match side.op, growth:
        case Op.CALL, 1:
            recurrence = statement.recurrences[side.data]
            return at(recurrence.rule, recurrence.parameter, shifted(new[0], -recurrence.offset)), "definition"
        case Op.POW, _:
            return joined(Op.MUL, [*[side.args[0]] * len(new), now]), "definition"
        case Op.FACTORIAL, _:
            return joined(Op.MUL, [*reversed(new), now]), "definition"
        case Op.HARMONIC, _:
            return make(Op.ADD, now, *(make(Op.DIV, ONE, index) for index in new)), "definition"
        case Op.FIB | Op.LUCAS, 1:
            return make(Op.ADD, now, make(side.op, shifted(end, -1))), "definition"
    return None


def _multiple(statement: Statement, n: Term) -> list[Step]:
    """`f(n + 1) = c*f(n) + d*q`, with a whole c and q."""
    divisor, number = statement.claim.args
    translation, following = Translation(statement), at(number, n, shifted(n, 1))
    d, old, new = (translation.meaning(term)[0] for term in (divisor, number, following))
    ratios = [divide(new, Poly({monomial: c}))[0] for monomial, c in old.terms.items() if monomial]
    for factor in (
        (*sorted(ratios, key=lambda x: x.constant**2), Poly.of(1)) if d and n not in free_variables(divisor) else ()
    ):
        quotient, rest = divide(new - factor * old, d)
        if not rest and quotient.whole and factor.whole:
            kept = number if factor == Poly.of(1) else make(Op.MUL, written(factor), number)
            added = [make(Op.MUL, divisor, written(quotient))] if quotient else []
            ending = say(
                "The first part is a multiple of ",
                divisor,
                " by the hypothesis",
                ", and so is the second." if added else ".",
            )
            return [Chain(following, [Link("=", joined(Op.ADD, [kept, *added]), "algebra")]), ending]
    return []
