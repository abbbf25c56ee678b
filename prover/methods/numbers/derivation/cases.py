"""Taking a goal apart: its connectives, what its facts say of the variables, and case distinctions."""

import math
from typing import Any

from prover.algebra.normal_forms import atoms_in, is_linear, is_polynomial, solved_for
from prover.kernel.leaves.numbers.formulas import ForAll, Formula, Junction, at_least, either, equal, literal
from prover.kernel.leaves.numbers.functions import floor, fresh, inverse
from prover.kernel.leaves.numbers.polynomials import POSITIVE, Atom, Poly
from prover.kernel.leaves.numbers.rules import is_general
from prover.methods.numbers.derivation.proof import Proof, Stuck, Tactic, without
from prover.terms.nodes import Op

_FEW_CASES, MOST_CASES = 16, 400


def decompose(p: Proof, by: Tactic, together: Tactic | None = None) -> None:
    """Leave a claim that is a single relation, or false. The parts of a conjunction are proved `by` the tactic,
    unless they can be proved `together`.
    """
    while True:
        match p.goal.claim:
            case ForAll(variables):
                names: list[Poly] = []
                for name in variables:
                    names.append(fresh(name.data[1], p.variables.union(*(new.free for new in names)), "~"))
                p.apply("fix", *names)
            case Junction("and", parts):
                if together:
                    p.attempt(together, 0.5)
                earlier = [part for part in parts if part not in p.goal.facts]
                for part in reversed(parts):  # definedness comes last, and is the quickest to fail
                    p.have(part, by=without(earlier, by))
                raise Stuck
            case Junction("or", parts) if parts:
                p.apply("choose", next(filter(is_general, reversed(parts)), parts[-1]))
            case _:
                return


def tidy(p: Proof) -> None:
    """Use up the facts about single variables: `n >= 5` makes `n` into `5 + m`, so that signs become evident."""
    while substitute_variable(p) or _substitute_whole_value(p) or _tighten(p) or _shift(p):
        pass


def substitute_variable(p: Proof) -> bool:
    for fact in p.facts("="):
        for name in sorted(fact.poly.atoms, key=lambda name: name.sign) if is_polynomial(fact.poly) else ():
            if (found := solved_for(fact.poly, name)) and (found[1].whole or not name.whole):
                if name.sign > found[1].sign:
                    p.have(literal(">" if name.sign == POSITIVE else ">=", found[1]))
                p.rewrite(name, found[1])
                return True
    return False


def _substitute_whole_value(p: Proof) -> bool:
    """A real variable that equals a power or the like is then plainly whole."""
    for fact in p.facts("="):
        for name in (base for base in fact.poly.atoms if base.op is Op.VAR and not base.whole and not base.sign):
            if (found := solved_for(fact.poly, name)) and found[1].whole and name not in found[1].free:
                p.rewrite(name, found[1])
                return True
    return False


def _tighten(p: Proof) -> bool:
    for fact in p.facts("!=", ">="):
        x = fact.poly
        if fact.relation == "!=" and (x.sign or (-x).sign) and is_linear(x):
            p.use("strictly", x if x.sign else -x)
        elif fact.relation == ">=" and ((-x).sign or literal(">=", -x) in p.goal.facts):
            p.use("antisymmetry", x)
        else:
            continue
        p.forget([fact])
        return True
    return False


def _shift(p: Proof) -> bool:
    options = []
    for fact in p.facts(">=", ">"):
        for name in fact.poly.atoms if is_linear(fact.poly) else ():
            slope, bound = solved_for(fact.poly, name) or (0, fact.poly)
            strict = fact.relation == ">"
            keeps_sign = slope > 0 and bound.sign and (name.sign != POSITIVE or strict or bound.sign == POSITIVE)
            if (keeps_sign or not name.sign) and (not name.whole or (bound.whole and not strict)):
                kind = "N" if name.whole else "R>0" if strict else "R>=0"
                options.append(((slope < 0, name.sign, len(bound.atoms)), (name, kind, bound, 1 if slope > 0 else -1)))
    if options:
        p.reparametrize(*min(options, key=lambda option: option[0])[1])
    return bool(options)


def on_both_sides(p: Proof, formula: Formula, by: Tactic) -> None:
    p.apply("cases", formula, by=by, heading="cases")
    by(p)


def each_value(p: Proof, x: Poly, count: int, by: Tactic, heading: Any = None) -> None:
    """The whole number x lies in `0..count - 1`: prove the goal for each value."""

    def settle(case: Proof) -> None:
        while substitute_variable(case):
            pass
        by(case)

    p.use("one of", x, Poly.of(count))
    cases = either(*(equal(x, Poly.of(value)) for value in range(count)))
    if isinstance(cases, Junction):
        p.apply("branch", cases, by=settle, heading=heading)
    settle(p)


def split_off(p: Proof, name: Atom, count: int, by: Tactic) -> Poly:
    """Prove the goal for the first values of a natural variable, and write it as `count + new`."""
    x = Poly.of(name)
    p.apply("cases", at_least(Poly.of(count - 1), x), by=lambda side: each_value(side, x, count, by), heading="first")
    return p.reparametrize(name, "N", Poly.of(count))


def by_residue(p: Proof, name: Atom, modulus: int, by: Tactic) -> None:
    """Prove the goal for `modulus*q`, `modulus*q + 1` and so on."""
    ratio, quotient = Poly.of(name) * inverse(Poly.of(modulus)), p.new_variable("N" if name.sign else "Z")
    p.use("floor", ratio)
    p.apply("name", quotient, floor(ratio))
    p.rewrite(floor(ratio).as_atom(Op.FLOOR), quotient)
    each_value(p, Poly.of(name) - quotient * modulus, modulus, by, heading=["residues", modulus])


def residues_for(p: Proof) -> tuple[Atom, int] | None:
    """A variable whose remainder settles a floor or a sign, and the modulus. Before a square, its root is tried."""
    found, of_facts = _first_modulus(p.goal.claim, *p.goal.facts), _first_modulus(*p.goal.facts)
    return of_facts if found and of_facts and found[1] % of_facts[1] ** 2 == 0 and found[1] > _FEW_CASES else found


def _first_modulus(*formulas: Formula) -> tuple[Atom, int] | None:
    moduli: dict[Atom, int] = {}
    for base in atoms_in(*formulas):
        if base.op is Op.FLOOR and is_polynomial(base.args[0]) and all(name.whole for name in base.free):
            for monomial, c in base.args[0].terms.items():
                for name, _ in monomial:
                    moduli[name] = math.lcm(moduli.get(name, 1), c.denominator)
        elif base.op is Op.POW and base.square and is_polynomial(base.args[1]):
            for name in base.free:
                moduli[name] = math.lcm(moduli.get(name, 1), 2 * base.args[1].content.denominator)
    return next(((name, modulus) for name, modulus in sorted(moduli.items()) if 1 < modulus <= MOST_CASES), None)
