"""The plans for a proof by instances: directly, or by one induction or another."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.kernel.format2 import evidence_of
from prover.kernel.leaves.finite import guards
from prover.kernel.meaning import meaning
from prover.methods.finding import Finding
from prover.methods.instances.attempts import Attempt, Plan
from prover.methods.instances.ground import Setting
from prover.methods.instances.theorems import proved
from prover.methods.numbers import induction
from prover.methods.writing import Writer
from prover.terms.nodes import BIG_OPERATORS, QUANTIFIERS, Op, Term
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import free_variables, names_in, opened

_LATEST_START = 98  # of an induction, which has a base case for each number up to it
_GROWING = (Op.POW, Op.FACTORIAL, Op.FIB, Op.LUCAS, Op.HARMONIC, Op.CALL)  # with their last argument


def proofs(statement: Statement, budget: Budget) -> Iterator[Generator[None, None, Finding]]:
    """One search for each plan, the most natural first."""
    formula = meaning(statement)
    lemmas = [proved(lemma.name, lemma.statement, lemma.evidence) for lemma in statement.lemmas if lemma.evidence]
    setting = Setting(names_in(formula), lemmas, statement.all_recurrences)
    for plan in _plans(statement, opened(formula)[0]):
        yield _proof(statement, Attempt(formula, plan, setting), _method(statement, plan), budget)


def _proof(statement: Statement, attempt: Attempt, method: str, budget: Budget) -> Generator[None, None, Finding]:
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
    if statement.lemmas:  # without any, the leaves do such inductions themselves
        ends += [term.args[-1] for term in statement.terms if term.op in _GROWING]
    names = [name for name in free_variables(*ends) if name in general and statement.domains.get(name.data) == "N"]
    inductions = [Plan(True, name, _start(statement, name)) for name in names[:3]]
    is_identity = statement.claim.op in (Op.EQ, Op.IFF) and not any(t.op in QUANTIFIERS for t in statement.terms)
    counts = any(term.op in (Op.SUM, Op.PRODUCT, Op.BIG_XOR) for term in ranges)
    if (is_identity or counts) and not statement.lemmas and not statement.is_first_order:
        yield from (plan._replace(chases_numbers=False) for plan in inductions[:2])
    yield Plan()
    yield from inductions
    yield from (plan._replace(start=plan.start + 1, is_double=True) for plan in inductions[:1])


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
        return f"induction on {plan.induction.data}"
    if any(term.op is Op.CARD for term in statement.terms):
        return "counting"
    if statement.subject == "numbers":
        return "instances of the lemmas"
    has_indices = any(term.sort == NUMBER or term.op is Op.AT for term in statement.terms)
    has_sets = any(term.sort.is_set for term in statement.terms)
    return "chasing indices" if has_indices and not has_sets else "chasing elements"
