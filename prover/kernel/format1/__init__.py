"""The rule "sets": members, families, products, power sets and sizes.

A goal is denied. The certificate cites principles of set theory at terms of its choice, names witnesses, and adds
lemmas of arithmetic, which the rule "arithmetic" checks. Unit propagation then reaches a contradiction. The goals are
the statement itself, or the cases of an induction on one of its natural numbers.
"""

from collections.abc import Callable

from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.kernel.clauses import check_refutation
from prover.kernel.evidence import Evidence
from prover.kernel.format1.argument import Argument
from prover.kernel.format1.vocabulary import Vocabulary
from prover.terms.codec import decode_term
from prover.terms.nodes import BINDERS, Op, Term, implies, make, numeral, var, with_args
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.statement import Domain, Statement
from prover.terms.walk import fold, fresh_name, names_in, substitute, subterms

MOST_BASE_CASES = 100


def check_sets(statement: Statement, evidence: Evidence, budget: Budget, verify: Callable[..., None]) -> None:
    for goal, case in zip(goals(statement, evidence), evidence["cases"], strict=True):
        argument = Argument(statement, goal, budget)
        for principle, *encoded in case["facts"]:
            argument.cite(principle, [decode_term(term) for term in encoded])
        for encoded, proof in case["arithmetic"]:
            lemma = decode_term(encoded)
            verify(about_numbers(lemma, argument.vocabulary), "proved", proof, budget)
            argument.assume(lemma, [lemma])
        check_refutation(argument.circuit.clauses(argument.asserted), case["lemmas"], budget)


def goals(statement: Statement, evidence: Evidence) -> list[Term]:
    """The statement; or, with `"induction": [n, start, b...]`, its cases from 0 to the start, and the step to n + 1.

    The step assumes the statement at n, and at n - b for each b that is listed.
    """
    Vocabulary(statement).domains(statement.goal)
    goal, taken = statement.goal, names_in(statement.goal)
    pending = list(statement.variables)
    for variable in pending:
        if variable.sort.kind == "pair":  # every pair has two components
            parts = []
            for sort in variable.sort.parts:
                parts.append(var(fresh_name(variable.data, taken), sort))
                taken.add(parts[-1].data)
            goal = substitute(goal, {variable: make(Op.PAIR, *parts)})
            pending += parts
    if "induction" not in evidence:
        return [goal]
    name, start, *_ = induction = evidence["induction"]
    if statement.domains.get(name) != "N" or not all(type(each) is int for each in induction[1:]):
        raise Rejected("sets: induction is on a natural number")
    if not 0 <= min(induction[1:]) <= max(induction[1:]) == start < MOST_BASE_CASES:
        raise Rejected(f"sets: induction starts below {MOST_BASE_CASES}, and reaches back no further than its start")
    n = var(name)
    later, *earlier = (substitute(goal, {n: make(Op.ADD, n, numeral(-back))}) for back in (-1, *induction[2:]))
    step = implies(make(Op.AND, make(Op.GE, n, numeral(start)), goal, *earlier), later)
    return [*(substitute(goal, {n: numeral(value)}) for value in range(start + 1)), step]


def about_numbers(lemma: Term, vocabulary: Vocabulary) -> Statement:
    """The lemma with a variable for each unknown, so that it says more and speaks of numbers alone."""
    known = vocabulary.domains(lemma)
    domains: dict[str, Domain] = {}

    def abstract(term: Term, args: list[Term]) -> Term:
        if not is_unknown(term):
            return with_args(term, args)
        name = f"x{len(domains)}"
        domains[name] = known[term]
        return var(name)

    claim = fold(lemma, abstract)
    terms = subterms(claim)
    # Under a binder, one variable could not stand for all the values of a term.
    if any(term.op in BINDERS or term.op is Op.AT or term.sort not in (NUMBER, PROPOSITION) for term in terms):
        raise Rejected("sets: a lemma of arithmetic speaks of something other than numbers")
    return Statement(claim, domains={term.data: domains[term.data] for term in terms if term.op is Op.VAR})


def is_unknown(term: Term) -> bool:
    """Whether lemmas of arithmetic treat the term as a variable, whatever is inside it."""
    if term.op in (Op.POW, Op.BINOMIAL, Op.FACTORIAL, Op.FIB, Op.LUCAS, Op.HARMONIC):
        inside = term.args[1:] if term.op is Op.POW else term.args
        return any(part.op in (Op.VAR, Op.CARD) for part in subterms(*inside))
    return term.sort == NUMBER and (term.op in (Op.VAR, Op.CARD) or term.op in BINDERS)
