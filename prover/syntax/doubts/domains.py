"""Doubts about the domains that numbers are given when the text states none."""

from collections.abc import Iterator, Mapping

from prover.kernel.leaves.finite import MIRRORED
from prover.syntax.domains import needed_domains
from prover.syntax.inference import Draft
from prover.syntax.printer import show
from prover.syntax.scope import Names
from prover.terms.nodes import Op, Term, numeral
from prover.terms.statement import Domain, Statement
from prover.terms.walk import conjuncts

_WORDS = {"N": "a natural number", "Z": "an integer", "R": "a real number"}
_DIVISIBILITY = (Op.DIVIDES, Op.MOD, Op.CONGRUENT)


def doubts(drafter: Names, statement: Statement, stated: Mapping[Draft, Domain]) -> Iterator[str]:
    told = {draft.value for draft in stated}
    unstated = {name: domain for name, domain in statement.domains.items() if name not in told}
    if not unstated:
        return
    ops = {term.op for term in statement.terms}
    other: dict[str, tuple[Domain, str]] = {}  # a name's other domain, and what speaks for it
    if ops & {Op.FLOOR, Op.CEIL, Op.ABS}:
        for text, needed in needed_domains(drafter).items():
            if text in unstated and "NZR".index(needed) > "NZR".index(unstated[text]):
                other[text] = needed, ", because of where it stands"
    for name, sign in _expected_to_be_negative(statement):
        if unstated.get(name.data) == "N":
            other.setdefault(name.data, ("Z", f", although `{show(sign, most=60)}` allows for negative values"))
    if ops.intersection(_DIVISIBILITY):
        for name in _beside_whole_numbers(statement):
            if unstated.get(name.data) == "R":
                other.setdefault(name.data, ("Z", ", although the names beside it are whole"))
    for text, (domain, why) in other.items():
        yield f"`{text}` is read as {_WORDS[unstated[text]]}{why}. For {_WORDS[domain]}, add `for {text} in {domain}`."


def _expected_to_be_negative(statement: Statement) -> Iterator[tuple[Term, Term]]:
    """Each name with a term that says nothing of a natural number, unless a hypothesis makes the name one anyway."""
    claim, hypotheses = statement.claim, list(statement.conditions)
    while claim.op is Op.IMPLIES:
        hypotheses.append(claim.args[0])
        claim = claim.args[1]
    bounds = [bound for hypothesis in hypotheses for part in conjuncts(hypothesis) for bound in _bounds(part)]
    natural = {name for name, op, limit in bounds if op in (Op.GE, Op.GT) and not _is_negative(limit)}
    natural |= {
        name for name, op, limit in bounds if op is Op.GT and limit.op is Op.NEG and limit.args[0] is numeral(1)
    }
    for term in statement.terms:
        names = [term.args[0]] if term.op is Op.ABS and term.args[0].op is Op.VAR else []
        for name, op, limit in _bounds(term):
            if _is_negative(limit) or (limit is numeral(0) and op in (Op.GE, Op.LT)):
                names.append(name)
        yield from ((name, term) for name in names if name not in natural)


def _bounds(term: Term) -> Iterator[tuple[Term, Op, Term]]:
    """The comparison, once for each side that is a name, with that name first."""
    if term.op in MIRRORED:
        left, right = term.args
        yield from (each for each in ((left, term.op, right), (right, MIRRORED[term.op], left)) if each[0].op is Op.VAR)


def _is_negative(limit: Term) -> bool:
    return limit.op is Op.NEG


def _beside_whole_numbers(statement: Statement) -> Iterator[Term]:
    """The names in a polynomial comparison with a name that is divided elsewhere."""
    inside: dict[Term, set[Term]] = {}
    for term in statement.terms:
        parts = term.args[:1] if term.op is Op.POW else term.args if term.op in (Op.ADD, Op.NEG, Op.MUL) else ()
        inside[term] = {term} if term.op is Op.VAR else set().union(*(inside[part] for part in parts))

    def names_of(term: Term) -> set[Term]:
        return set().union(*(inside[arg] for arg in term.args))

    divided = set().union(*(names_of(term) for term in statement.terms if term.op in _DIVISIBILITY))
    beside = set().union(*(names_of(t) for t in statement.terms if t.op in MIRRORED and names_of(t) & divided))
    return (name for name in statement.variables if name in beside)
