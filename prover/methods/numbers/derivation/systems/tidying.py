"""Brings the facts nearer to polynomial ones, in as few variables as can be."""

from functools import partial

from prover.algebra.normal_forms import atoms_in, solved_for, term
from prover.kernel.leaves.numbers.formulas import Literal, at_least, literal
from prover.kernel.leaves.numbers.functions import inverse
from prover.kernel.leaves.numbers.polynomials import POSITIVE, ZERO, Atom, Poly
from prover.methods.numbers.derivation import constants
from prover.methods.numbers.derivation.alignment import align, substitute_known
from prover.methods.numbers.derivation.proof import Proof
from prover.methods.numbers.derivation.systems.rounds import Round, by_clearing, shown, sign_shown
from prover.terms.nodes import Op

_LONGEST_VALUE = 12  # terms


def tidy(p: Proof, this: Round) -> bool:
    """Take one step, if there is one."""
    before = p.goal.facts
    align(p)
    substitute_known(p)
    if p.goal.facts != before or constants.put_in_values(p) or _use_a_sign(p) or _substitute(p):
        return True
    atoms = atoms_in(*p.goal.facts)
    if any(_clear(p, base, this) for base in reversed(atoms)) or _cancel(p):
        return True
    return any(_open(p, base, this) for base in atoms)


def _cancel(p: Proof) -> bool:
    """If a product is not 0, neither is a factor. Logarithms that cancel so need not be taken apart."""
    for fact in p.facts("!="):
        common = {base: times for base, times in fact.poly.common_exponents().items() if times and base.op is Op.LN}
        if common and len(fact.poly.terms) > 1:
            rest, factor = fact.poly.divided(common), term(tuple(sorted(common.items())))
            p.apply("cases", literal("=", rest), by=partial(_vanishes, zero=rest, factor=factor))
            p.forget([fact])
            return True
    return False


def _vanishes(p: Proof, zero: Poly, factor: Poly) -> None:
    p.apply("combine", [("any", factor), ("=", zero)])
    p.search.absurd(p)


def _use_a_sign(p: Proof) -> bool:
    """With `x > 0` among the facts, x becomes a variable that is plainly positive."""
    for fact in p.facts("!=", ">=", ">"):
        x = fact.poly
        if fact.relation == "!=" and (x.sign or (-x).sign):
            p.use("strictly", x if x.sign else -x)
        elif fact.relation == ">=" and ((-x).sign or literal(">=", -x) in p.goal.facts):
            p.use("antisymmetry", x)
        elif fact.relation != "!=" and len(x.atoms) == 1 and x.atoms[0].op is Op.VAR and _shift(p, fact):
            return True
        else:
            continue
        p.forget([fact])
        return True
    return False


def _shift(p: Proof, fact: Literal) -> bool:
    name = fact.poly.atoms[0]
    slope, bound = solved_for(fact.poly, name) or (0, ZERO)
    in_exponents = (base for base in atoms_in(*p.goal.facts) if base.op in (Op.POW, Op.FACTORIAL))
    if slope > 0 and name.whole and bound.constant > 0 and any(name in base.args[-1].free for base in in_exponents):
        p.reparametrize(name, "N", bound)
        return True
    is_strict = fact.relation == ">" or bound.constant * slope > 0
    if not slope or bound.constant * slope < 0 or name.sign >= (POSITIVE if is_strict and not name.whole else 1):
        return False
    p.reparametrize(name, "N" if name.whole else "R>0" if is_strict else "R>=0", ZERO, 1 if slope > 0 else -1)
    return True


def _substitute(p: Proof) -> bool:
    """A variable that an equation gives. The shortest value goes first."""
    options = []
    for fact in p.facts("="):
        for name in (base for base in fact.poly.atoms if base.op is Op.VAR):
            parts = fact.poly.powers_of(name)
            rest, slope = parts.get(0, ZERO), parts.get(1, ZERO)
            if not parts.keys() <= {0, 1} or slope.free or name in rest.free or len(rest.terms) > _LONGEST_VALUE:
                continue
            value = -rest * inverse(slope)
            if (value.whole or not name.whole) and (not slope.atoms or p.can(literal("!=", slope))):
                options.append((len(value.terms), name.sign > value.sign, name, value, slope))
    if not options:
        return False
    *_, name, value, slope = min(options, key=lambda option: option[:3])
    if slope.atoms and not any(base.op is Op.DIV for base in value.atoms):
        p.use("cancel =", slope, Poly.of(name) - value)
    if name.sign > value.sign:
        p.have(literal("=", Poly.of(name) - value), by=by_clearing)
        p.have(literal(">" if name.sign == POSITIVE else ">=", value))
    p.rewrite(name, value, by=by_clearing)
    return True


def _clear(p: Proof, base: Atom, this: Round) -> bool:
    """Multiply the facts by a denominator. If its sign matters and is open, there are two cases."""
    facts = [fact for fact in p.facts("=", "!=", ">=", ">") if base in fact.poly.atoms] if base.op is Op.DIV else []
    if not facts or not shown(p, literal("!=", divisor := base.args[0]), base):
        return False
    sign = 1
    if any(fact.relation in (">=", ">") and max(fact.poly.powers_of(base)) % 2 for fact in facts):
        if not (sign := sign_shown(p, divisor, base)):
            if this.is_new("sign", base):
                this.split(p, literal(">", divisor))
            return False
    for fact in facts:
        if fact in p.goal.facts:
            p.apply("clear", fact, Poly.of(base), Poly.of(sign))
    return True


def _open(p: Proof, base: Atom, this: Round) -> bool:
    """Add what characterises a root or a floor. A square root with variables becomes a variable."""
    if base.square or base.op not in (Op.SQRT, Op.FLOOR) or this.has_done("opened", base):
        return False
    x = base.args[0]
    if base.op is Op.FLOOR:
        p.use("floor", x)
    elif shown(p, at_least(x), base):
        p.use("root", x)
        if is_positive := p.can(literal(">", x)):
            p.use("positive root", x)
        if base.free:
            p.reparametrize(base, "R>0" if is_positive else "R>=0", ZERO, heading="root")
            return True
    else:
        return False
    return this.is_new("opened", base)
