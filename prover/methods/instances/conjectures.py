"""Claims about a user's words that an induction may need before its own: guessed from values, and yet to be proved."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import islice, permutations, product

from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.kernel.evaluate import World
from prover.kernel.leaves.counterexample import is_counterexample
from prover.kernel.leaves.finite import speaks_of_numbers
from prover.methods.instances.matching import at
from prover.methods.instances.recursions import is_own_word
from prover.terms.nodes import Op, Term, equal, for_all, implies, in_domain, joined, make, numeral, var
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain, Statement
from prover.terms.walk import confinement, conjuncts, free_in, fresh_name, names_in, subterms
from prover.terms.words import Word

_SAMPLES: dict[Domain, Sequence[int | Fraction]] = {
    "N": (0, 1, 2, 3, 4, 5),
    "Z": (0, 1, -1, 2, -3, 3),
    "Q": (0, 1, Fraction(1, 2), 2, Fraction(-5, 3)),
    "R": (0, 1, Fraction(1, 2), 2, Fraction(-5, 3)),
}
_WIDER: tuple[Domain, ...] = ("Z", "R")
_MOST_POINTS, _WORK_A_POINT = 150, 400
_ZERO, _ONE = numeral(0), numeral(1)


def own_words(*roots: Term) -> list[Word]:
    """The user's words in these terms and in their definitions, each after those that it rests on."""
    words = list(dict.fromkeys(term.data for term in subterms(*roots) if is_own_word(term)))
    for word in words:
        calls = (term.data for term in subterms(word.body) if term.op is Op.WORD)
        words += [other for other in dict.fromkeys(calls) if other not in words and not other.domain]
    return sorted(words, key=lambda word: _height(word.equations))


def conjectures(statement: Statement, budget: Budget) -> Iterator[list[Statement]]:
    """Each list holds alternatives, the strongest first. A later list may need the earlier ones."""
    groups: dict[tuple[Term, int], list[Word]] = {}
    for word in own_words(statement.goal):
        groups.setdefault((word.equations, len(word.parameters)), []).append(word)
    for words in groups.values():
        yield from _simple_facts(words, statement, budget)
    yield list(islice((each for each in _generalisations(statement) if _seems_true(each, budget)), 1))


def for_any_natural(statement: Statement) -> Statement | None:
    """`p |- forall n in N: q` as `p |- q`, for which there are inductions on n, if q speaks of a sequence at n."""
    premises, claim = [], statement.claim
    while claim.op is Op.IMPLIES:
        premises.append(claim.args[0])
        claim = claim.args[1]
    if claim.op is not Op.FORALL or confinement(claim) is not make(Op.NUMBERS, data="N"):
        return None
    name = var(fresh_name(claim.args[0].data, {each.data for each in statement.variables}))
    claim = at(claim, name)
    if not any(term.op is Op.APPLY and name in free_in(term) for term in subterms(claim)):
        return None
    bounds = tuple(conjuncts(claim.args[0])[1:])
    claim = reduce(lambda conclusion, premise: implies(premise, conclusion), reversed(premises), claim.args[1])
    domains: dict[str, Domain] = {**statement.domains, name.data: "N"}
    return replace(statement, claim=claim, conditions=(*statement.conditions, *bounds), domains=domains, lemmas=())


def for_all_subsets(statement: Statement) -> Statement | None:
    """`A subset S & p -> q` as a claim about all of the power set of S, which can be evaluated if A is its one name."""
    goal, names = statement.goal, statement.variables
    if goal.op is not Op.IMPLIES or len(names) != 1 or statement.declarations or not speaks_of_numbers(statement):
        return None
    first = conjuncts(goal.args[0])[0]
    if first.op is not Op.SUBSET or first.args[0] is not names[0] or free_in(first.args[1]):
        return None
    is_subset = make(Op.IN, names[0], make(Op.POWERSET, first.args[1]))
    return Statement(for_all(names, implies(is_subset, goal)), recurrences=statement.recurrences)


def _height(equations: Term) -> int:
    return 1 + max((_height(term.data.equations) for term in subterms(equations) if term.op is Op.WORD), default=0)


def _simple_facts(words: list[Word], statement: Statement, budget: Budget) -> Iterator[list[Statement]]:
    """Where words that call each other have values, of what kind those are, and where they vanish."""
    names = [var(f"v{place}") for place in range(len(words[0].parameters))]
    calls = [word(*names) for word in words]
    natural: dict[str, Domain] = {name.data: "N" for name in names}
    have_values = Statement(joined(Op.AND, [equal(call, call) for call in calls]), (), natural, statement.recurrences)
    if any(sequence.parameters for sequence in statement.recurrences.values()):
        return
    regions = (replace(have_values, conditions=conditions) for conditions in _regions(names))
    region = next((each for each in regions if _seems_true(each, budget)), None)
    if region is None:
        return
    widest = region
    for name, domain in product(names, _WIDER):
        wider = replace(widest, domains={**widest.domains, name.data: domain})
        widest = wider if _seems_true(wider, budget) else widest
    numbers = [call for call in calls if call.sort == NUMBER]
    if _are_kinds_needed(statement):
        is_whole = all(domain != "R" for domain in widest.domains.values())
        where = widest if is_whole else region
        claims = [joined(Op.AND, kinds) for kinds in zip(*map(_kinds, numbers), strict=True)]
        likely = [each for each in (replace(where, claim=claim) for claim in claims) if _seems_true(each, budget)]
        yield likely[:2]
    yield [widest]
    for (low, high), call in product(permutations(names, 2), numbers):
        vanishes = replace(region, claim=equal(call, _ZERO), conditions=(*region.conditions, make(Op.LT, low, high)))
        if _seems_true(vanishes, budget):
            yield [vanishes]


def _are_kinds_needed(statement: Statement) -> bool:
    """Whether it may matter that a value is whole, or what sign it has: it is not only added, multiplied or equated."""
    parts = subterms(statement.goal, *(word.body for word in own_words(statement.goal)))
    varying: set[Term] = set()
    for part in parts:
        if is_own_word(part) and varying.isdisjoint(part.args):
            varying.add(part)
        elif not varying.isdisjoint(part.args):
            if part.op not in (Op.ADD, Op.NEG, Op.MUL, Op.EQ, Op.CASES, Op.PROVIDED):
                return True
            varying.update([part] if part.sort == NUMBER else [])
    return False


def _regions(names: list[Term]) -> Iterator[tuple[Term, ...]]:
    for lows in sorted(product(range(3), repeat=min(len(names), 3)), key=sum):
        bounds = tuple(make(Op.GE, name, numeral(low)) for name, low in zip(names, lows, strict=False) if low)
        yield bounds
        yield from ((*bounds, make(Op.LE, *pair)) for pair in permutations(names[:3], 2))


def _kinds(number: Term) -> list[Term]:
    is_natural, is_positive = in_domain(number, "N"), make(Op.GT, number, _ZERO)
    signs = [is_positive, make(Op.GE, number, _ZERO)]
    return [make(Op.AND, is_natural, is_positive), is_natural, in_domain(number, "Z"), *signs]


def _generalisations(statement: Statement) -> Iterator[Statement]:
    """An equation that starts an accumulator at a numeral, with any start instead. Its value is linear in the start."""
    if statement.claim.op is not Op.EQ:
        return
    start = var(fresh_name("s", names_in(statement.goal)))
    domains = {**statement.domains, start.data: "R"}
    for call, value in permutations(statement.claim.args):
        for place, argument in enumerate(call.args if call.op is Op.WORD else ()):
            if argument.op is Op.NUMERAL:
                general = call.data(*call.args[:place], start, *call.args[place + 1 :])
                change = make(Op.ADD, start, numeral(-argument.data))
                for slope in _slopes(call, value, argument):
                    claim = equal(general, make(Op.ADD, value, make(Op.MUL, change, slope)))
                    yield replace(statement, claim=claim, domains=domains, lemmas=())


def _slopes(call: Term, value: Term, start: Term) -> Iterator[Term]:
    yield _ONE
    if start.data:
        yield make(Op.DIV, value, start)
    yield from (
        part for part in subterms(value) if part.sort == NUMBER and part.args and free_in(part) <= free_in(value)
    )
    for steps, ratio in product(call.args, (2, 3, 10, -1)):
        yield make(Op.POW, numeral(ratio), steps)


def _seems_true(conjecture: Statement, budget: Budget) -> bool:
    """At all the small points that are quick to evaluate, of which some meet the conditions."""
    names = conjecture.variables
    if any(name.sort != NUMBER for name in names):
        return False
    points = sorted(product(*(_SAMPLES[conjecture.domains[name.data]] for name in names[:4])), key=_size)
    confirmed = 0
    for point in points[:_MOST_POINTS]:
        values = dict.fromkeys(names, 2) | dict(zip(names, point, strict=False))
        world = World(values, budget.share(work=_WORK_A_POINT), conjecture.recurrences)
        with suppress(GaveUp):
            if is_counterexample(conjecture, world):
                return False
            confirmed += all(map(world.value, conjecture.conditions))
        budget.check(0)
    return confirmed >= 3


def _size(point: Sequence[int | Fraction]) -> int | Fraction:
    return sum(max(value, -value) for value in point)
