"""The values of terms without free names: exact ones, enclosures, and those that a period gives."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from prover.base.budget import SECOND
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.definedness import all_of, defined
from prover.kernel.evaluate import Value, World
from prover.kernel.leaves.finite import speaks_of_numbers
from prover.kernel.meaning import of_library
from prover.kernel.surds import Surd
from prover.methods.bench import Bench
from prover.methods.calculation import sets
from prover.methods.instances.equalities import rewriting
from prover.methods.instances.shapes import closed, replaced
from prover.methods.instances.theorems import known
from prover.methods.instances.unknowns import is_foreign, is_modular, outermost, sequences_in
from prover.methods.numbers.derivation.constants import decimal_bounds
from prover.methods.plain_values import value_or_none
from prover.terms.nodes import Op, Term, equal, for_all, implies, in_domain, joined, make, numeral, var
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, free_in, opened, substitute, subterms

RECURSIONS = (Op.CALL, Op.FIB, Op.LUCAS)

_ENDS = (Op.LEAST, Op.GREATEST)
_WORK_ON_A_PERIOD = SECOND / 2
_DIGITS = 12
_FURTHEST = 10_000  # index of a member that is computed
_LONGEST_CYCLE = 500  # with what comes before it


def add_values(bench: Bench, formula: Term) -> list[str]:
    methods = []
    for term in outermost(formula, partial(_is_laborious, bench)):
        if far := [part for part in closed(term) if part.op in RECURSIONS and _index(bench, part) > _FURTHEST]:
            for member in (member for member in far if member not in bench.leaves.hidden):
                methods += _by_a_period(bench, member, formula)
            continue
        with suppress(GaveUp):
            if term.op in _ENDS and _value(bench, term) is None:
                sets.add_end(bench, term, formula)
            else:
                _add_value(bench, term)
            methods.append("evaluation and algebra")
        bench.writer.budget.check(0)
    return methods


def _add_value(bench: Bench, term: Term) -> None:
    """A set in it may have to be put into a finite form first."""
    endless = [part for part in closed(term) if part.op is Op.SET_OF and _value(bench, part) is None]
    forms = {part: sets.in_a_finite_form(bench, part) for part in endless if part.args[0].sort == NUMBER}
    finite, writer = {part: form for part, (form, _) in forms.items()}, bench.writer
    if (value := _value(bench, replaced(term, finite))) is None:
        if not forms:
            raise GaveUp("a term cannot be evaluated")
        for collection, (form, same) in forms.items():
            sets.add_member_by_member(bench, term, collection, form, same)
        return
    if not isinstance(value, int | Fraction | Surd):
        for part in closed(term):
            if part.op is Op.SUM and len(part.args) == 4 and part.args[3].op is Op.LOG:
                _add_one_logarithm(bench, part)
    claim = _statement_of(term, value)
    needs = conjuncts(of_library(defined(claim)))
    has_it = all_of([*(need for need in needs if not forms or not forms.keys().isdisjoint(subterms(need))), claim])
    facts = [bench.computed(replaced(claim, finite)), *rewriting(has_it, finite).write(writer)]
    bench.add(writer.logic(has_it, *facts, *(same for _, same in forms.values())), is_premise=False)
    bench.add(bench.remark("value", bench.show(claim)))
    bench.leaves.hidden.add(term)


def _add_one_logarithm(bench: Bench, total: Term) -> None:
    """An interval cannot show that a sum of logarithms is whole, but the product of their arguments may."""
    index, low, high, (x, base) = *total.args[:3], total.args[3].args
    use = known("sum_of_logarithms").at(a=low, b=high, c=base, f=make(Op.LAMBDA, index, x))
    if index not in free_in(base):  # the sum has a value, so the arguments are positive
        bench.add(bench.computed(make(Op.BIG_AND, index, low, high, make(Op.GT, x, numeral(0)))), is_premise=False)
        is_positive, equation = bench.apply(use, is_premise=False).formula.args
        _add_value(bench, is_positive.args[0])
        bench.leaves.hidden.update([equation.args[0], total])
        bench.add(bench.remark("logarithms", bench.show(equation)))


def _index(bench: Bench, member: Term) -> int:
    index = _value(bench, member.args[0])
    return index if type(index) is int else 0


def _is_laborious(bench: Bench, number: Term) -> bool:
    """Whether it is a constant that a leaf could not read, or would take apart term by term. An end stands alone."""
    about_it = Statement(equal(number, number), (), {}, sequences_in(number, bench.recurrences))
    if about_it.variables or not speaks_of_numbers(about_it):
        return False
    *inner, _ = parts = subterms(number)
    if number.op not in _ENDS and any(part.op in _ENDS and _value(bench, part) is None for part in inner):
        return False
    return any(part.op in (*RECURSIONS, Op.SUM, Op.PRODUCT) or is_foreign(part) for part in parts)


def _value(bench: Bench, term: Term) -> Value:
    return value_or_none(term, bench.writer.budget, bench.recurrences)


def _statement_of(term: Term, value: Value) -> Term:
    if isinstance(value, int | Fraction | Surd):
        return equal(term, value.as_term() if isinstance(value, Surd) else numeral(value))
    low, high = map(numeral, decimal_bounds(value, _DIGITS))
    return make(Op.AND, make(Op.LT, low, term), make(Op.LT, term, high))


def _by_a_period(bench: Bench, member: Term, formula: Term) -> list[str]:
    """The member lies too far out to be computed, but the sequence repeats, or its remainders do."""
    for modulus in [*_moduli(member, formula), None]:
        with suppress(GaveUp, Undefined):
            start, cycle = _cycle(bench, member, modulus)
            turns, rest = divmod(_index(bench, member) - start, len(cycle))
            rule = _rule(bench, member, modulus, start + rest, cycle[rest:] + cycle[:rest])
            _add_instance(bench, rule, {"n": member.args[0], "k": numeral(turns)})
            bench.leaves.hidden.add(member)
            return ["the period of a sequence"]
        bench.writer.budget.check(0)
    return []


def _add_instance(bench: Bench, rule: Term, values: dict[str, Term]) -> None:
    writer, general = bench.writer, bench.leaves.general(rule)
    instance = writer.instance(general.formula, *(values[name.data] for name in opened(general.formula)[0]))
    guard, claims = substitute(opened(rule)[1], {var(name): value for name, value in values.items()}).args
    claim = all_of(part for part in conjuncts(claims) if values["n"] in _indices_in(part))
    facts = [general, instance, bench.remark("period", bench.computed(guard))]
    bench.add(bench.remark("far value", writer.logic(claim, *facts)))
    bench.add(writer.logic(defined(claim), *facts), is_premise=False)


def _indices_in(claim: Term) -> list[Term]:
    return [part.args[0] for part in subterms(claim) if part.op in RECURSIONS]


def _moduli(member: Term, formula: Term) -> Iterator[Term]:
    for term in closed(formula):
        if is_modular(term) and member in subterms(term):
            yield term.args[0 if term.op is Op.DIVIDES else -1]


def _at(member: Term, index: Term, modulus: Term | None) -> Term:
    other = make(member.op, index, data=member.data)
    return make(Op.MOD, other, modulus) if modulus else other


def _order(bench: Bench, member: Term) -> int:
    return len(bench.recurrences[member.data].first) if member.op is Op.CALL else 2


def _cycle(bench: Bench, member: Term, modulus: Term | None) -> tuple[int, list[Value]]:
    """Where as many neighbours as the rule needs come back for the first time, and the values until then."""
    world = World({}, bench.writer.budget.share(work=_WORK_ON_A_PERIOD), bench.recurrences)
    first = min(bench.recurrences[member.data].first) if member.op is Op.CALL else 0
    values, seen, order = list[Value](), dict[tuple[Value, ...], int](), _order(bench, member)
    for index in range(first, first + _LONGEST_CYCLE):
        values.append(world.value(_at(member, numeral(index), modulus)))
        if not isinstance(values[-1], int | Fraction):
            break
        if (earlier := seen.setdefault(tuple(values[-order:]), len(values))) < len(values):
            return first + earlier - order, values[earlier - order : -order]
    raise GaveUp("no period was found")


def _rule(bench: Bench, member: Term, modulus: Term | None, start: int, cycle: Sequence[Value]) -> Term:
    """The values of some neighbours, a whole number of periods after the start."""
    n, k, claims = var("n"), var("k"), []
    for step in range(_order(bench, member)):
        index = make(Op.ADD, n, numeral(step)) if step else n
        claims += [in_domain(_at(member, index, None), "Z")] if modulus and not step else []
        claims.append(equal(_at(member, index, modulus), numeral(cycle[step % len(cycle)])))
    place = equal(n, make(Op.ADD, make(Op.MUL, numeral(len(cycle)), k), numeral(start)))
    return for_all([n, k], implies(make(Op.AND, in_domain(k, "N"), place), joined(Op.AND, claims)))
