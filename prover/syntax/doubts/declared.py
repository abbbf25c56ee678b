"""Doubts about names that range beyond the domain of a declared function or relation."""

from collections.abc import Iterator, Mapping

from prover.terms.nodes import DOMAINS, Op, Term
from prover.terms.statement import Domain, Statement

_PLAIN_ARITHMETIC = (Op.ADD, Op.NEG, Op.MUL)


def doubts(statement: Statement, unstated: Mapping[str, Domain]) -> tuple[str, ...]:
    """`unstated` are the names, free or bound, whose domains the text does not give."""
    found: dict[str, str] = {}
    for symbol, argument, letter in (each for term in statement.terms for each in _arguments(term, statement)):
        for name in _names_in_a_polynomial(argument):
            if DOMAINS.index(domain := unstated.get(name, "N")) > DOMAINS.index(letter):
                doubt = f"`{name}` ranges over {domain}, although `{symbol}` is declared on {letter}."
                found.setdefault(name, f"{doubt} To keep it there, state `{name} in {letter}` as its domain.")
    return tuple(found.values())


def _arguments(term: Term, statement: Statement) -> Iterator[tuple[str, Term, str]]:
    """The declared name that is applied here, with each argument that must lie in N, Z, Q or R, and that set."""
    if term.op is Op.APPLY and (symbol := term.args[0]) in statement.declarations:
        pending = [(term.args[1], statement.declarations[symbol].source)]
    elif term.op is Op.IN and term.args[0].op is Op.PAIR and (symbol := term.args[1]) in statement.declarations:
        pending = list(zip(term.args[0].args, statement.declarations[symbol], strict=True))
    else:
        return
    for argument, collection in pending:
        if collection.op is Op.NUMBERS:
            yield symbol.data, argument, collection.data
        elif (argument.op, collection.op) == (Op.PAIR, Op.CROSS):
            pending += zip(argument.args, collection.args, strict=True)


def _names_in_a_polynomial(root: Term) -> Iterator[str]:
    pending, seen = [root], {root}
    for term in pending:
        if term.op is Op.VAR:
            yield term.data
        elif term.op in _PLAIN_ARITHMETIC:
            pending += [arg for arg in term.args if arg not in seen]
            seen.update(term.args)
