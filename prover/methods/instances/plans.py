"""The plans for a proof by instances: directly, or by one induction or another."""

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import permutations

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.kernel.format2 import evidence_of
from prover.kernel.leaves.finite import guards
from prover.kernel.meaning import meaning
from prover.methods.finding import Finding
from prover.methods.instances.attempts import Attempt, Plan
from prover.methods.instances.conjectures import conjectures, for_all_subsets, for_any_natural, own_words
from prover.methods.instances.ground import Setting
from prover.methods.instances.theorems import Theorem, proved
from prover.methods.numbers import induction, small_values
from prover.methods.turns import Entrant, in_turns
from prover.methods.writing import Writer
from prover.terms.nodes import BIG_OPERATORS, QUANTIFIERS, Op, Term, make
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import free_variables, names_in, opened, subterms
from prover.terms.words import Word

Search = Generator[None, None, Finding]

_WORK_A_CONJECTURE, _WORK_ON_SUBSETS, _HEAD_START = SECOND, 4 * SECOND, SECOND / 20
_LATEST_START = 98  # of an induction, which has a base case for each number up to it
_GROWING = (Op.POW, Op.FACTORIAL, Op.FIB, Op.LUCAS, Op.HARMONIC, Op.CALL)  # with their last argument


def proofs(statement: Statement, budget: Budget) -> Iterator[Search]:
    """One search for each plan, the most natural first."""
    lemmas = [proved(lemma.name, lemma.statement, lemma.evidence) for lemma in statement.lemmas if lemma.evidence]
    if own_words(statement.goal):
        yield _with_conjectures(statement, lemmas, budget)
        return
    searches = _searches(statement, lemmas, budget)
    yield next(searches)
    if general := for_any_natural(statement):
        yield _by_way_of(general, _first_proof(general, lemmas, budget), statement, budget)
    if general := for_all_subsets(statement):
        yield _by_way_of(general, small_values.exhaust(general, budget.share(work=_WORK_ON_SUBSETS)), statement, budget)
    yield from searches


def _by_way_of(general: Statement, search: Search, statement: Statement, budget: Budget) -> Search:
    """The search is for a proof of the general statement, of which the other is an instance."""
    finding = yield from search
    if finding.verdict != "proved" or finding.evidence is None:
        raise GaveUp("no proof was found")
    lemma = proved("general form", general, finding.evidence)
    return (yield from _first_proof(statement, [lemma], budget))._replace(method=finding.method)


def _searches(statement: Statement, lemmas: list[Theorem], budget: Budget) -> Iterator[Search]:
    formula = meaning(statement)
    setting = Setting(names_in(formula), lemmas, statement.all_recurrences)
    for plan in _plans(statement, opened(formula)[0]):
        yield _proof(statement, Attempt(formula, plan, setting), _method(statement, plan), budget)


def _with_conjectures(statement: Statement, lemmas: list[Theorem], budget: Budget) -> Search:
    """First the plain facts about the words, such as where their recursions end."""
    for alternatives in conjectures(statement, budget):
        for conjecture in alternatives:
            with suppress(GaveUp):
                finding = yield from _first_proof(conjecture, lemmas, budget.share(work=_WORK_A_CONJECTURE))
                if finding.evidence:
                    lemmas = [*lemmas, proved("recursion", conjecture, finding.evidence)]
                    break
            budget.check(0)
    return (yield from _first_proof(statement, lemmas, budget))


def _first_proof(statement: Statement, lemmas: list[Theorem], budget: Budget) -> Search:
    searches = enumerate(_searches(statement, lemmas, budget))
    return in_turns((Entrant(search, delay=place * _HEAD_START) for place, search in searches), budget)


def _proof(statement: Statement, attempt: Attempt, method: str, budget: Budget) -> Search:
    yield from attempt.search(budget)
    writer = Writer(statement, budget)
    try:
        attempt.write(writer)
    except GaveUp as reason:
        return Finding("proved", method, None, "Z3", (f"There is no certificate: {reason}.",))
    if statement.subject == "numbers" and not any(writer.has_cited(lemma.statement) for lemma in statement.lemmas):
        with suppress(GaveUp):  # no lemma was needed, and a leaf's own proof reads better
            return induction.attempt(replace(statement, lemmas=()), budget.share(work=SECOND))
    return Finding("proved", method, evidence_of(writer.proof()), "Z3")


def _plans(statement: Statement, general: list[Term]) -> Iterator[Plan]:
    """For an identity, plain induction comes first."""
    ranges = [term for term in statement.terms if term.op in BIG_OPERATORS and len(term.args) == 4]
    ends = [*(term.args[2] for term in ranges), *(term.args[1] for term in ranges)]
    ends += [term.args[1] for term in statement.terms if term.op is Op.RANGE or _is_member_of_a_sequence(term)]
    has_words = any(term.op in (Op.WORD, Op.CASES, Op.PROVIDED) for term in statement.terms)
    if statement.lemmas or has_words:  # otherwise the leaves do such inductions themselves
        ends += [term.args[-1] for term in statement.terms if term.op in _GROWING]
    names = [name for name in free_variables(*ends) if name in general and statement.domains.get(name.data) == "N"]
    inductions = [Plan(True, name, _start(statement, name)) for name in names[:3]]
    is_identity = statement.claim.op in (Op.EQ, Op.IFF) and not any(t.op in QUANTIFIERS for t in statement.terms)
    counts = any(term.op in (Op.SUM, Op.PRODUCT, Op.BIG_XOR) for term in ranges)
    descents = list(_by_descent(statement, general))
    if own_words(statement.goal):
        yield from (plan._replace(unfoldings=times) for times in (1, 2) for plan in descents[:4] or [Plan()])
    yield from descents
    if (is_identity or counts) and not statement.lemmas and not statement.is_first_order:
        yield from (plan._replace(chases_numbers=False) for plan in inductions[:2])
    yield Plan()
    yield from inductions
    yield from (plan._replace(start=plan.start + 1, is_double=True) for plan in inductions[:1])


def _is_member_of_a_sequence(term: Term) -> bool:
    return term.op is Op.APPLY and term.args[1].sort == NUMBER


def _by_descent(statement: Statement, general: list[Term]) -> Iterator[Plan]:
    """Strong inductions on the names that stand where the recursions of the user's words change their arguments."""
    calls = [term for term in statement.terms if term.op is Op.WORD and not term.data.domain]
    changing = (call.args[place] for call in calls for place in _changing_places(call.data))
    names = [name for name in free_variables(*changing) if name in general and name.sort == NUMBER]
    names = [name for name in names if statement.domains[name.data] in ("N", "Z")][:3]
    yield from (Plan(induction=name, is_strong=True) for name in names)
    for first, second in permutations(names[:2], 2):
        yield Plan(induction=first, inner=second, is_strong=True)
    for first, second in permutations(names[:2], 2):
        yield Plan(induction=make(Op.ADD, second, make(Op.NEG, first)), is_strong=True)
    if len(names) > 1:
        yield Plan(induction=make(Op.ADD, *names), is_strong=True)


def _changing_places(word: Word) -> list[int]:
    """Those that more of its own calls change come first."""
    calls = [term for term in subterms(word.body) if term.op is Op.WORD and term.data.equations is word.equations]
    places = (
        place
        for call in calls
        for place, pair in enumerate(zip(call.args, word.parameters, strict=False))
        if pair[0] is not pair[1]
    )
    return [place for place, _ in Counter(places).most_common()]


def _start(statement: Statement, name: Term) -> int:
    """The least value that the conditions allow."""
    start = 0
    for condition in guards(statement):
        if condition.op in (Op.GE, Op.GT, Op.LE, Op.LT):
            larger, smaller = condition.args if condition.op in (Op.GE, Op.GT) else reversed(condition.args)
            if larger is name and smaller.op is Op.NUMERAL:
                start = max(start, int(smaller.data) + (1 if condition.op in (Op.GT, Op.LT) else 0))
    return min(start, _LATEST_START)


def _method(statement: Statement, plan: Plan) -> str:
    if plan.induction:
        names = " and ".join(name.data for name in free_variables(plan.induction, plan.inner or plan.induction))
        return f"{'strong ' if plan.is_strong else ''}induction on {names}"
    if any(term.op is Op.CARD for term in statement.terms):
        return "counting"
    if statement.subject == "numbers":
        return "instances of the lemmas"
    has_indices = any(term.sort == NUMBER or term.op is Op.AT for term in statement.terms)
    has_sets = any(term.sort.is_set for term in statement.terms)
    return "chasing indices" if has_indices and not has_sets else "chasing elements"
