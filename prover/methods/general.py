"""Families, members, products, power sets and sizes: several searches take turns, until one of them decides."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.kernel import verify
from prover.kernel.evidence import Evidence
from prover.kernel.format1 import MOST_BASE_CASES, goals
from prover.methods.finding import Finding
from prover.methods.instances.certificate import case_of, needed_facts
from prover.methods.instances.search import contradiction
from prover.methods.models import small_universes
from prover.methods.models.search import countermodel
from prover.methods.models.worlds import frames, refutation
from prover.methods.turns import Entrant, race
from prover.terms.nodes import BIG_OPERATORS, QUANTIFIERS, Op, Term, make
from prover.terms.sorts import NUMBER, SET
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, free_variables

Search = Generator[None, None, Finding]

_HEAD_START = SECOND / 10  # work that a search may do before the next, less natural one begins
_WITHOUT_MEMBERS = "The empty universe is the only counterexample: the statement holds whenever U != {}."


def attempt(statement: Statement, budget: Budget) -> Finding:
    numbers = [name for name in statement.variables if name.sort == NUMBER]
    world = small_universes.counterexample(statement, islice(frames(statement.opened, numbers, True), 20), budget)
    if world is None:
        return _decide(statement, budget)
    empty = refutation(statement, world, small_universes.METHOD, budget)
    inhabited = make(Op.NOT, make(Op.EQ, make(Op.UNIVERSE), make(Op.EMPTY, sort=SET)))
    mended = replace(statement, conditions=(inhabited, *statement.conditions))
    with suppress(GaveUp):
        finding = _decide(mended, budget.sparing(0.8).share(work=5 * SECOND))
        if finding.verdict == "refuted":
            return finding
        if finding.evidence:
            verify(mended, "proved", finding.evidence, budget)
            return empty._replace(notes=(_WITHOUT_MEMBERS,))
    return empty


def _decide(statement: Statement, budget: Budget) -> Finding:
    searches = [_proof(statement, *plan, budget) for plan in _plans(statement)]
    searches.insert(min(2, len(searches)), countermodel(statement, budget))
    return race((Entrant(search, place * _HEAD_START) for place, search in enumerate(searches)), budget)


def _plans(statement: Statement) -> Iterator[tuple[Evidence, bool]]:
    """The outline of a proof, and whether it chases indices. For an identity, plain induction comes first."""
    ranges = [term for term in statement.terms if term.op in BIG_OPERATORS and len(term.args) == 4]
    ends = free_variables(*(term.args[2] for term in ranges), *(term.args[1] for term in ranges))
    names = [name for name in ends if name in statement.variables and statement.domains[name.data] == "N"][:3]
    inductions = [{"induction": [name.data, _start(statement, name)]} for name in names]
    is_identity = statement.claim.op in (Op.EQ, Op.IFF) and not any(t.op in QUANTIFIERS for t in statement.terms)
    counts = any(term.op in (Op.SUM, Op.PRODUCT, Op.BIG_XOR) for term in ranges)
    if is_identity or counts:
        yield from ((outline, False) for outline in inductions[:2])
    yield {}, True
    yield from ((outline, True) for outline in inductions)
    for name, start in (outline["induction"] for outline in inductions[:1]):
        yield {"induction": [name, start + 1, 1]}, True


def _start(statement: Statement, name: Term) -> int:
    """The least value that the conditions allow."""
    premises = statement.claim.args[:1] if statement.claim.op is Op.IMPLIES else ()
    start = 0
    for condition in (part for whole in (*statement.conditions, *premises) for part in conjuncts(whole)):
        if condition.op in (Op.GE, Op.GT, Op.LE, Op.LT):
            larger, smaller = condition.args[:: 1 if condition.op in (Op.GE, Op.GT) else -1]
            if larger is name and smaller.op is Op.NUMERAL:
                start = max(start, int(smaller.data) + (condition.op in (Op.GT, Op.LT)))
    return min(start, MOST_BASE_CASES - 2)


def _proof(statement: Statement, outline: Evidence, chases_numbers: bool, budget: Budget) -> Search:
    cases, found = goals(statement, outline), {}
    for goal in reversed(cases):  # the step of an induction is the likeliest to fail
        found[goal] = yield from contradiction(statement, goal, chases_numbers, budget)
    method = f"induction on {outline['induction'][0]}" if outline else _method(statement)
    try:
        proofs = [
            case_of(statement, goal, needed_facts(statement, goal, found[goal], budget), budget) for goal in cases
        ]
    except GaveUp as reason:
        return Finding("proved", method, None, "Z3", (f"There is no certificate: {reason}.",))
    return Finding("proved", method, {"rule": "sets", **outline, "cases": proofs}, "Z3")


def _method(statement: Statement) -> str:
    operators = {term.op for term in statement.terms}
    if Op.CARD in operators:
        return "counting"
    return "chasing elements" if any(term.sort.is_set for term in statement.terms) else "chasing indices"
