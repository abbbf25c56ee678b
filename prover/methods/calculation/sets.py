"""Sets of numbers without free names: their least and greatest members, and an equal set that can be gone through."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from prover.base.budget import SECOND
from prover.base.errors import GaveUp
from prover.kernel.definedness import all_of, conditions, reading
from prover.kernel.leaves.numbers.functions import substitute as put_in
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.kernel.meaning import of_library
from prover.methods.bench import Bench
from prover.methods.calculation import boxes
from prover.methods.instances.equalities import rewriting
from prover.methods.instances.matching import at
from prover.methods.instances.members import Members, as_a_set
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.roots import numerators, roots
from prover.methods.instances.shapes import closed, listed, singleton
from prover.methods.instances.theorems import known
from prover.methods.instances.unknowns import Domains
from prover.methods.models.worlds import by_rank
from prover.methods.numbers.derivation.systems.ideal import factors_of
from prover.methods.plain_values import plain_value, value_or_none
from prover.methods.writing import Fact
from prover.terms.nodes import BINDERS, Op, Term, equal, make, numeral, truth, var, with_args
from prover.terms.sorts import NUMBER
from prover.terms.walk import conjuncts, free_in, substitute, subterms

_WORK_OF_A_GUESS = SECOND
_FURTHEST_FLOOR, _MOST_WITNESSES = 20, 1500
_TRIED = [numeral(Fraction(k, 2)) for k in range(-40, 41)]


def add_end(bench: Bench, end: Term, claim: Term) -> None:
    """The claim or a search suggests the member. None lies beyond it, as a search within bounds or a leaf shows."""
    (collection,), writer = end.args, bench.writer
    sides = (side for term in subterms(claim) if term.op is Op.EQ and end in term.args for side in term.args)
    member = next((side for side in sides if side is not end and not free_in(side)), None)
    budget = writer.budget.share(work=_WORK_OF_A_GUESS)
    if (member := member or Members(collection, budget).end(1 if end.op is Op.GREATEST else -1)) is None:
        raise GaveUp("no end of a set was found")
    use = known(end.op.value).at(A=collection, m=member)
    is_member, is_the_end = use.formula.args[0].args

    def finish(goal: Term) -> Fact:
        if type(member.data) is int and _by_higher_powers(bench, member):
            bench.forget(lambda premise: premise.op is Op.DIVIDES)
        return boxes.search(bench, goal) or bench.conclude(goal)

    facts = [_by_trial(bench, is_member), bench.opening(is_the_end, finish)]
    has_one = of_library(*conditions(end))
    bench.add(writer.logic(has_one, *facts, writer.instance(has_one, member)), is_premise=False)
    bench.add(bench.remark("end", writer.logic(equal(end, member), *facts, *use.write(writer))))


def _by_trial(bench: Bench, formula: Term) -> Fact:
    """Evaluation confirms it, with simple numbers for the witnesses of its `exists`."""
    names = [term.args[0] for term in subterms(formula) if term.op is Op.EXISTS and term.args[0].sort == NUMBER]
    options = [list(map(numeral, [*range(200), *range(-1, -20, -1)])) for _ in names]
    for chosen in islice(by_rank(options), _MOST_WITNESSES):
        steps: list[tuple[Term, Term]] = []
        plain = _at_witnesses(formula, dict(zip(names, chosen, strict=True)), steps)
        if plain_value(plain, bench.writer.budget) is truth(True):
            return bench.writer.logic(formula, bench.computed(plain), *(bench.writer.instance(*step) for step in steps))
    raise GaveUp("the end of a set is not seen to be a member")


def _at_witnesses(formula: Term, values: dict[Term, Term], steps: list[tuple[Term, Term]]) -> Term:
    if formula.op is Op.EXISTS and formula.args[0] in values:
        steps.append((formula, values[formula.args[0]]))
        return _at_witnesses(at(*steps[-1]), values, steps)
    if formula.op is Op.AND:
        return with_args(formula, [_at_witnesses(part, values, steps) for part in formula.args])
    return formula


def _by_higher_powers(bench: Bench, last: Term) -> bool:
    """If the next power does not divide a number, no later one does. True if that bounds an exponent."""
    for fact in bench.facts:
        if fact.formula.op is Op.DIVIDES and (power := fact.formula.args[0]).op is Op.POW:
            values = {"a": power.args[0], "n": power.args[1], "d": fact.formula.args[1], "m": numeral(last.data + 1)}
            use = known("higher_powers").at(**values)
            constant = all_of(part for part in conjuncts(use.formula.args[0]) if not free_in(part))
            if free_in(fact.formula) == {power.args[1]} and plain_value(constant, bench.writer.budget) is truth(True):
                bench.add(bench.computed(constant), is_premise=False)
                bench.apply(use)
                return True
    return False


def in_a_finite_form(bench: Bench, collection: Term) -> tuple[Term, Fact]:
    """An equal set, and the fact that it is equal."""
    solutions, budget = list(dict.fromkeys(_solutions(bench, collection))), bench.writer.budget
    form = as_a_set(solutions) if solutions else Members(collection, budget.share(work=_WORK_OF_A_GUESS)).finite_form()
    if form is None:
        raise GaveUp("no finite form of a set was found")
    form = of_library(reading(form).value)
    return form, by_both_inclusions(bench, equal(collection, form))


def by_both_inclusions(bench: Bench, claim: Term) -> Fact:
    """That two sets are equal, or that one lies in the other."""
    one, other = claim.args
    pairs = [(one, other), (other, one)] if claim.op is Op.EQ else [(one, other)]
    uses = [known("subset").at(A=part, B=whole) for part, whole in pairs]
    facts = [bench.show(use.formula.args[1]) for use in uses]
    uses += [known("extensionality").at(A=one, B=other)] * (claim.op is Op.EQ)
    facts += [fact for use in uses for fact in use.write(bench.writer)]
    return bench.remark("members", bench.writer.logic(claim, *facts))


def add_member_by_member(bench: Bench, whole: Term, collection: Term, form: Term, same: Fact) -> None:
    """The size of a list, and the sums and products over it. Evaluation does not put irrational numbers into sets."""
    if not listed(form):
        raise GaveUp("a set cannot be evaluated")
    writer, (first, *others) = bench.writer, listed(form)
    bench.add(same, is_premise=False)
    for term in (part for part in closed(whole) if collection in part.args):
        f = make(Op.LAMBDA, term.args[0], term.args[-1]) if term.op in BINDERS else make(Op.LAMBDA, var("i"), first)
        so_far = singleton(first)
        bench.apply(known("list_of_one").at(x=first, f=f))
        for member in others:
            bench.apply(known("longer_list").at(A=so_far, x=member, f=f))
            so_far = make(Op.UNION, so_far, singleton(member))
        for part in term, make(Op.FINITE, collection):
            change = rewriting(part, {collection: form})
            facts = [*change.write(writer), same]
            is_finite = [bench.show(make(Op.FINITE, form))]
            bench.add(writer.logic(change.formula.args[1] if part is term else part, *facts, *is_finite))


def _solutions(bench: Bench, collection: Term) -> Iterator[Term]:
    """Of an equation that every member meets: by the quadratic formula, or else by trial."""
    x, condition = collection.args
    letters = Letters(Domains({}))
    for equation in (part for part in conjuncts(condition) if part.op is Op.EQ and part.args[0].sort == x.sort):
        left, right = map(letters.normal, equation.args)
        gaps = [left - right]
        for floor in [base for base in gaps[0].atoms if base.op is Op.FLOOR][:1]:
            gaps = [put_in(gaps[0], {floor: Poly.of(k)}) for k in range(-_FURTHEST_FLOOR, _FURTHEST_FLOOR + 1)]
        parts = (part for gap in gaps for part in numerators(gap, letters.atom(x)))
        factors = (factor for part in parts for factor in factors_of(part)[1])
        candidates = [letters.term(value) for factor in factors for value in roots(factor, letters.atom(x))]
        for value in candidates or _TRIED:
            if value_or_none(substitute(condition, {x: value}), bench.writer.budget):
                yield value
        return
