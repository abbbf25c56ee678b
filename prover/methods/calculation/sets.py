"""Sets of numbers without free names: their least and greatest members, and an equal set that can be gone through."""

from collections.abc import Iterator
from fractions import Fraction

from prover.base.budget import SECOND
from prover.base.errors import GaveUp
from prover.kernel.definedness import all_of, conditions, reading
from prover.kernel.meaning import of_library
from prover.methods.bench import Bench
from prover.methods.calculation import boxes
from prover.methods.instances.equalities import rewriting
from prover.methods.instances.members import Members, as_a_set
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.numbers.roots import numerators, roots
from prover.methods.instances.shapes import closed, listed, singleton
from prover.methods.instances.theorems import known
from prover.methods.instances.unknowns import Domains
from prover.methods.numbers.derivation.systems.ideal import factors_of
from prover.methods.plain_values import plain_value, value_or_none
from prover.methods.writing import Fact
from prover.terms.nodes import BINDERS, Op, Term, equal, make, numeral, truth, var
from prover.terms.walk import conjuncts, free_in, substitute

_WORK_OF_A_GUESS = SECOND
_TRIED = [numeral(Fraction(k, 2)) for k in range(-40, 41)]


def add_end(bench: Bench, end: Term) -> None:
    """A search finds the member. No other lies beyond it, as a search within bounds or a leaf shows."""
    (collection,), writer = end.args, bench.writer
    member = Members(collection, writer.budget.share(work=_WORK_OF_A_GUESS)).end(1 if end.op is Op.GREATEST else -1)
    if member is None:
        raise GaveUp("no end of a set was found")
    use = known(end.op.value).at(A=collection, m=member)
    is_member, is_the_end = use.formula.args[0].args

    def finish(goal: Term) -> Fact:
        if _by_higher_powers(bench, member):
            bench.forget(lambda premise: premise.op is Op.DIVIDES)
        return boxes.search(bench, goal) or bench.conclude(goal)

    if plain_value(is_member, writer.budget) is not truth(True):
        raise GaveUp("the end of a set cannot be evaluated")
    facts = [bench.computed(is_member), bench.opening(is_the_end, finish)]
    has_one = of_library(*conditions(end))
    bench.add(writer.logic(has_one, *facts, writer.instance(has_one, member)), is_premise=False)
    bench.add(bench.remark("end", writer.logic(equal(end, member), *facts, *use.write(writer))))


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
    writer, (first, *others) = bench.writer, listed(form) or [None]
    if first is None:
        raise GaveUp("a set cannot be evaluated")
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
        factors = (factor for part in numerators(left - right, letters.atom(x)) for factor in factors_of(part)[1])
        candidates = [letters.term(value) for factor in factors for value in roots(factor, letters.atom(x))]
        for value in candidates or _TRIED:
            if value_or_none(substitute(condition, {x: value}), bench.writer.budget):
                yield value
        return
