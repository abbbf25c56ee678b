"""Doubts about the domains that numbers are given when the text states none."""

from collections.abc import Collection, Container, Iterator, Mapping

from prover.kernel.leaves.finite import MIRRORED
from prover.syntax.domains import needed_domains
from prover.syntax.inference import Draft
from prover.syntax.printer import show
from prover.syntax.scope import Names
from prover.terms.nodes import Op, Term, numeral
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain, Statement
from prover.terms.walk import conjuncts

_WORDS = {"N": "a natural number", "Z": "an integer", "Q": "a rational number", "R": "a real number"}
_DIVISIBILITY = (Op.DIVIDES, Op.MOD, Op.CONGRUENT)
_BESIDE_WHOLE_NAMES = ", although the names beside it are whole"
_OF_WHOLE_WITNESSES = frozenset("abcdpqrst")  # as in `exists a, b: n = 3a + 5b`

Others = dict[str, tuple[Domain, str]]  # each name's other domain, and what speaks for it


def doubts(drafter: Names, statement: Statement, stated: Mapping[Draft, Domain]) -> Iterator[str]:
    yield from _free_names(drafter, statement, stated)
    if drafter.is_wider:
        yield from _bound_names(drafter, statement, stated)


def _bound_names(drafter: Names, statement: Statement, stated: Mapping[Draft, Domain]) -> Iterator[str]:
    """The `k` of `even(a) <-> exists k: a = 2k` is natural, and a `c` in its place would be real."""
    binders = [draft for draft in drafter.drafts if draft.kind in ("quantifier", Op.SET_OF)]
    unstated = {binder.args[0].value for binder in binders if binder.args[0] not in stated} - statement.domains.keys()
    if not unstated:
        return
    domains = {**statement.domains, **dict(_domains_of_binders(statement))}
    other: Others = {}
    is_about_divisibility = any(term.op in _DIVISIBILITY for term in statement.terms)
    for comparison, names in _names_compared(statement):
        texts = {name.data for name in names} if comparison.op is Op.EQ else set()
        for text in sorted(texts & unstated):
            own, others = domains.get(text, "R"), {domains.get(other, "R") for other in texts - {text}}
            known = {domains.get(other, "R") for other in texts - unstated}
            is_a_witness = text in _OF_WHOLE_WITNESSES and _are_whole(known)
            if own == "N" and (others - {"N"} or any(map(_is_a_negative_number, comparison.args))):
                other.setdefault(text, ("Z", _allows(comparison)))
            elif own == "R" and (is_a_witness or (is_about_divisibility and _are_whole(others))):
                other.setdefault(text, ("Z", _BESIDE_WHOLE_NAMES))
    for text, doubt in _not_just_natural(drafter, statement, stated):
        if text in unstated and domains.get(text) == "N":
            other.setdefault(text, doubt)
    for text, (domain, why) in other.items():
        read_as = f"`{text}` is read as {_WORDS[domains.get(text, 'R')]}{why}"
        yield f"{read_as}. For {_WORDS[domain]}, write `{text} in {domain}` where it is bound."


def _are_whole(domains: Collection[Domain]) -> bool:
    return bool(domains) and all(domain in ("N", "Z") for domain in domains)


def _allows(term: Term) -> str:
    return f", although `{show(term, most=60)}` allows for negative values"


def _not_just_natural(
    drafter: Names, statement: Statement, stated: Container[Draft]
) -> Iterator[tuple[str, tuple[Domain, str]]]:
    """Each name of which the text expects other values than natural ones, with their domain and what shows it."""
    yield from ((name.data, ("Z", _allows(sign))) for name, sign in _expected_to_be_negative(statement))
    for term in statement.terms:
        if term.op is Op.IN and term.args[0].op is Op.VAR and _has_a_negative_member(term.args[1]):
            yield term.args[0].data, ("Z", _allows(term))
    for draft in drafter.drafts if drafter.is_wider else ():
        is_tested = draft.kind == "domain" and draft.value != "R"
        is_tested |= draft.kind is Op.SPELLED and draft.value in ("rational", "irrational")
        if is_tested and draft.args[0].kind is Op.VAR and draft.args[0] not in stated:
            yield draft.args[0].value, ("R", f", although {draft.place.quoted} asks what kind of number it is")
    for argument, collection in drafter.arguments:
        is_whole = collection.kind is Op.NUMBERS and collection.value == "Z"
        is_any = collection.kind is Op.NUMBERS and collection.value != "N" and argument in drafter.bound
        if argument.kind is Op.VAR and argument not in stated and (is_whole or is_any):
            yield argument.value, (collection.value, f", although the declaration takes all of {collection.value}")


def _is_a_negative_number(term: Term) -> bool:
    return term.op is Op.NEG and term.args[0].op is Op.NUMERAL


def _has_a_negative_member(collection: Term) -> bool:
    if collection.op is Op.SET_OF:
        name, condition = collection.args
        bounds = (bound for part in conjuncts(condition) for bound in _bounds(part))
        return any(each is name and _allows_negatives(op, limit) for each, op, limit in bounds)
    return collection.op in (Op.LISTED, Op.RANGE) and any(map(_is_negative, collection.args))


def _allows_negatives(op: Op, limit: Term) -> bool:
    return _is_negative(limit) or (limit is numeral(0) and op in (Op.GE, Op.LT))


def _domains_of_binders(statement: Statement) -> Iterator[tuple[str, Domain]]:
    for term in statement.terms:
        if term.op in (Op.FORALL, Op.EXISTS, Op.COUNT, Op.SET_OF):
            name, guard = term.args
            while guard.op in (Op.IMPLIES, Op.AND):
                guard = guard.args[0]
            if guard.op is Op.IN and guard.args[0] is name and guard.args[1].op in (Op.NUMBERS, Op.RANGE):
                yield name.data, guard.args[1].data or "Z"


def _free_names(drafter: Names, statement: Statement, stated: Mapping[Draft, Domain]) -> Iterator[str]:
    told = {draft.value for draft in stated}
    unstated = {name: domain for name, domain in statement.domains.items() if name not in told}
    if not unstated:
        return
    ops = {term.op for term in statement.terms}
    other: Others = {}
    if ops & {Op.FLOOR, Op.CEIL, Op.ABS}:
        for text, needed in needed_domains(drafter).items():
            if text in unstated and "NZR".index(needed) > "NZR".index(unstated[text]):
                other[text] = needed, ", because of where it stands"
    for text, doubt in _not_just_natural(drafter, statement, stated):
        if unstated.get(text) == "N":
            other.setdefault(text, doubt)
    if ops.intersection(_DIVISIBILITY):
        for name in _beside_whole_numbers(statement):
            if unstated.get(name.data) == "R":
                other.setdefault(name.data, ("Z", _BESIDE_WHOLE_NAMES))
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
            if _allows_negatives(op, limit):
                names.append(name)
        yield from ((name, term) for name in names if name not in natural)


def _bounds(term: Term) -> Iterator[tuple[Term, Op, Term]]:
    """The comparison, once for each side that is a name, with that name first."""
    if term.op in MIRRORED:
        left, right = term.args
        yield from (each for each in ((left, term.op, right), (right, MIRRORED[term.op], left)) if each[0].op is Op.VAR)


def _is_negative(limit: Term) -> bool:
    return limit.op is Op.NEG


def _names_compared(statement: Statement) -> Iterator[tuple[Term, set[Term]]]:
    """Each comparison, remainder or the like, with the names of the polynomials that it takes."""
    inside: dict[Term, set[Term]] = {}
    for term in statement.terms:
        parts = term.args[:1] if term.op is Op.POW else term.args if term.op in (Op.ADD, Op.NEG, Op.MUL) else ()
        inside[term] = {term} if term.op is Op.VAR else set().union(*(inside[part] for part in parts))
        if (term.op in MIRRORED or term.op in _DIVISIBILITY) and term.args[0].sort == NUMBER:
            yield term, set().union(*(inside[arg] for arg in term.args))


def _beside_whole_numbers(statement: Statement) -> Iterator[Term]:
    """The names in a polynomial comparison with a name that is divided elsewhere."""
    compared = list(_names_compared(statement))
    divided = set().union(*(names for term, names in compared if term.op in _DIVISIBILITY))
    beside = set().union(*(names for term, names in compared if term.op in MIRRORED and names & divided))
    return (name for name in statement.variables if name in beside)
