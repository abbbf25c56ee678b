"""What a statement means, as one formula of the core:

    forall names: the names lie in their domains -> the goal is defined & the goal

No sort of the core is empty, so a universe is a set that the formula binds, and all that is built from it stays inside
it. Only beside predicates and functions is the universe of elements the whole sort.
"""

from functools import partial, reduce
from itertools import combinations
from typing import NamedTuple

from prover.base.budget import current_budget
from prover.base.errors import GaveUp, LimitReached
from prover.kernel.definedness import all_of, provided, reading
from prover.terms.nodes import (
    CONNECTIVES,
    Op,
    Term,
    applied,
    equal,
    for_all,
    has_value,
    implies,
    in_domain,
    joined,
    make,
    negated,
    paired,
    truth,
    var,
    with_args,
)
from prover.terms.sorts import ELEMENT, INDEX, LINE, NUMBER, POINT, PROPOSITION, Sort, bases, map_of, set_of
from prover.terms.statement import Statement
from prover.terms.walk import fold, free_variables, fresh_name, names_in, reduced, substitute, subterms
from prover.terms.words import Word

MOST_COUNTED = 100
_UNIVERSES = {ELEMENT: "U", INDEX: "Indices", POINT: "Points", LINE: "Lines"}


class Parts(NamedTuple):
    """The statement says that the claim holds at all values of the names that meet what is given."""

    names: list[Term]  # the universes first
    given: Term
    claim: Term
    settled: Term  # where a false claim shows that the statement is false: see `definedness.Reading`


def meaning(statement: Statement) -> Term:
    names, given, claim, _ = parts_of(statement)
    return for_all(names, implies(given, claim))


def failure(statement: Statement) -> Term:
    """That the values of the free names of this formula are a counterexample."""
    _, given, claim, settled = parts_of(statement)
    return all_of([given, settled, negated(claim)])


def parts_of(statement: Statement) -> Parts:
    sequences = statement.recurrences.values()
    if statement.structure or statement.game or not all(sequence.is_arithmetic for sequence in sequences):
        raise GaveUp("the core has no meaning for games, single structures, or sequences that speak of sets")
    goal = statement.goal
    if statement.subject == "axioms" and statement.system:
        goal = implies(all_of(statement.system.axioms.values()), for_all(free_variables(goal), goal))
    translation = Translation(names_in(goal) | set(statement.domains), statement.is_first_order)
    total = reading(goal)
    claim = translation.of(all_of([total.defined, total.value]))
    parameters = [name for sequence in sequences for name in sequence.parameters]
    others = {*parameters, *translation.universes.values()}
    names = [name for name in free_variables(claim) if name not in others]

    given = [translation.within(name) for name in names if name not in statement.declarations]
    numbers = [name for name in (*names, *parameters) if name.sort == NUMBER]
    given += [in_domain(name, domain) for name in numbers if (domain := statement.domains[name.data]) != "R"]
    counted = {base for term in subterms(goal) if term.op is Op.CARD for base in bases(term.args[0].sort)}
    given += [make(Op.FINITE, translation.universe(base)) for base in sorted(counted - {NUMBER})]
    settled = translation.of(total.settled)
    if statement.is_first_order and ELEMENT in translation.universes:
        element = var("x", ELEMENT)
        given.append(for_all([element], make(Op.IN, element, translation.universe(ELEMENT))))
    return Parts([*translation.universes.values(), *names], all_of(given), claim, settled)


class Translation:
    """From the terms of statements to those of the core, which has fewer operators and records no spellings."""

    def __init__(self, taken: set[str], has_all_elements: bool) -> None:
        self.universes: dict[Sort, Term] = {}
        self._taken = taken
        self._unconfined = {NUMBER, PROPOSITION, ELEMENT} if has_all_elements else {NUMBER, PROPOSITION}

    def of(self, root: Term) -> Term:
        return fold(root, self._rebuilt)

    def universe(self, sort: Sort) -> Term:
        """The set of all the things of this sort that the statement speaks of."""
        if sort == NUMBER:
            return make(Op.NUMBERS, data="R")
        if sort.parts:
            return make(Op.POWERSET if sort.is_set else Op.CROSS, *map(self.universe, sort.parts))
        return self.universes.setdefault(sort, var(fresh_name(_UNIVERSES[sort], self._taken), set_of(sort)))

    def within(self, thing: Term) -> Term:
        sort = thing.sort
        if sort.is_map:
            index = var("i", sort.parts[0])
            inside = self.within(applied(thing, index))
            return inside if inside is truth(True) else for_all([index], inside)
        if bases(sort) <= self._unconfined:
            return truth(True)
        if sort.is_set:
            return make(Op.SUBSET, thing, self.universe(sort.parts[0]))
        return make(Op.IN, thing, self.universe(sort))

    def intersection(self, over_all: Term) -> Term:
        """Of no sets, it is the universe."""
        return make(Op.INTERSECT, self.universe(over_all.sort.parts[0]), over_all)

    def _rebuilt(self, term: Term, args: list[Term]) -> Term:
        current_budget().check()
        match term.op, args:
            case Op.UNIVERSE, _:
                return self.universe(ELEMENT)
            case Op.COMPLEMENT, [collection]:
                return make(Op.DIFFERENCE, self.universe(ELEMENT), collection)
            case Op.BIG_INTERSECT, _:
                return self.intersection(with_args(term, args))
            case Op.UNION | Op.INTERSECT | Op.SYMDIFF, _:
                return reduce(partial(make, term.op), args)
            case Op.LISTED, _:
                return reduce(partial(make, Op.UNION), (make(Op.LISTED, member) for member in args))
            case Op.SET_OF, [variable, body]:
                return make(Op.SET_OF, variable, all_of([self.within(variable), body]))
            case Op.FORALL | Op.EXISTS, [variable, body]:
                return _quantified(term.op, variable, self.within(variable), body)
            case Op.BIG_AND | Op.BIG_OR, [variable, *limits, body]:
                if variable.data in names_in(*limits):  # they lie outside its scope
                    renamed = var(fresh_name(variable.data, names_in(*args)), variable.sort)
                    variable, body = renamed, substitute(body, {variable: renamed})
                quantifier = Op.FORALL if term.op is Op.BIG_AND else Op.EXISTS
                return _quantified(quantifier, variable, _in_range(variable, limits), body)
            case Op.COUNT, [variable, body]:
                how, number = term.data
                enough = truth(True) if how == "at most" else self._at_least(number, variable, body)
                few = truth(True) if how == "at least" else negated(self._at_least(number + 1, variable, body))
                return all_of([enough, few])
            case Op.DISTINCT, _:
                return joined(Op.AND, [negated(equal(*pair)) for pair in combinations(args, 2)])
            case Op.AT, _:
                return applied(var(term.data, map_of(paired(args).sort, term.sort)), *args)
            case Op.ON, _:
                return applied(var(fresh_name("on", self._taken), map_of(paired(args).sort, PROPOSITION)), *args)
            case Op.PARALLEL | Op.COLLINEAR | Op.CONCURRENT, _:
                return self.of(_by_incidence(term))
            case op, _ if op in CONNECTIVES or op in (Op.SUBSET, Op.PSUBSET):
                return make(op, *args)
        return reduced(with_args(term, args))

    def _at_least(self, number: int, variable: Term, body: Term) -> Term:
        if number > MOST_COUNTED:
            raise LimitReached(f"things are counted one by one only up to {MOST_COUNTED}")
        taken, things = names_in(body) | self._taken, []
        for _ in range(number):
            things.append(var(fresh_name(variable.data, taken), variable.sort))
            taken.add(things[-1].data)
        claim = truth(True)
        while things:
            thing = things.pop()
            apart = [negated(equal(thing, other)) for other in things]
            claim = all_of([self.within(thing), substitute(body, {variable: thing}), *apart, claim])
            claim = make(Op.EXISTS, thing, claim)
        return claim


class _Unconfined(Translation):
    def within(self, thing: Term) -> Term:
        return truth(True)

    def intersection(self, over_all: Term) -> Term:
        return over_all


def of_library(formula: Term) -> Term:
    """The library speaks of whole sorts and total functions, so its formulas are only closed and translated."""
    body = _Unconfined(set(), has_all_elements=True).of(formula)
    return for_all(free_variables(body), body)


def unfolding(word: Word) -> Term:
    """Wherever its body has a value, the word has that value."""
    body, call = reading(word.body), word(*word.parameters)
    holds = implies(body.defined, make(Op.AND, has_value(call), equal(call, body.value)))
    return for_all(word.parameters, Translation(set(), has_all_elements=False).of(holds))


def definition(word: Word) -> Term:
    """The axiom for a word of the foundation, whose domain is trusted to say where it has a value."""
    call = word(*word.parameters)
    holds = implies(reading(call).defined, equal(call, reading(word.body).value))
    return for_all(word.parameters, Translation(set(), has_all_elements=False).of(holds))


def _by_incidence(relation: Term) -> Term:
    """`parallel`, `collinear` or `concurrent`, in terms of `on`."""
    if relation.op is Op.PARALLEL:
        apart = negated(_by_incidence(make(Op.CONCURRENT, *relation.args)))
        return make(Op.AND, negated(equal(*relation.args)), apart)
    common = var(fresh_name("w", names_in(relation)), LINE if relation.op is Op.COLLINEAR else POINT)
    pairs = [(each, common) if common.sort == LINE else (common, each) for each in relation.args]
    return make(Op.EXISTS, common, make(Op.AND, *(make(Op.ON, *pair) for pair in pairs)))


def _quantified(quantifier: Op, variable: Term, guard: Term, body: Term) -> Term:
    return make(quantifier, variable, provided(guard, body) if quantifier is Op.FORALL else all_of([guard, body]))


def _in_range(variable: Term, limits: list[Term]) -> Term:
    if len(limits) == 1:
        return reduced(make(Op.IN, variable, limits[0]))
    return make(Op.AND, in_domain(variable, "Z"), make(Op.LE, limits[0], variable), make(Op.LE, variable, limits[1]))
