"""Writes the clauses of a quantifier's head, such as `a, b in Z, a < b`, as the grammar wants them."""

from copy import copy
from dataclasses import dataclass, field

from prover.syntax.logical import check_bounds_no_name
from prover.syntax.tree import Token
from prover.syntax.wider.phrases import Description
from prover.syntax.wider.stream import bracketed, made
from prover.terms.nodes import DOMAINS

Clause = list[Token]


@dataclass
class _Group:
    """Names that share their restriction, such as `in Z`, and the conditions that follow."""

    names: list[Token] = field(default_factory=list)
    restriction: Clause = field(default_factory=list)
    conditions: list[Clause] = field(default_factory=list)


def names_in(tokens: list[Token]) -> set[str]:
    """`a_k` uses `k` too."""
    return {part for token in tokens if token.type == "NAME" for part in (token.value, *token.value.split("_")[1:])}


def is_binder(clause: Clause) -> bool:
    """A name, perhaps with a relation after it, or between two bounds."""
    return _bound_name(clause) is not None


def _bound_name(clause: Clause) -> Token | None:
    bounds = [at for at, token in enumerate(clause) if token.type == "RELATION" and token.value in ("<", "<=")]
    if len(bounds) == 2 and bounds[1] == bounds[0] + 2 and clause[bounds[0] + 1].type == "NAME":
        if all(token.type != "OPEN" for token in clause[: bounds[0]]):
            return clause[bounds[0] + 1]
    if clause and clause[0].type == "NAME" and (len(clause) == 1 or clause[1].type == "RELATION"):
        return clause[0]
    return None


def binders(opening: list[Token], kind: Token | None, clauses: list[Clause], ending: Token) -> list[Token]:
    """One quantifier for each group of names."""
    groups, quantifier = (
        _groups(clauses, kind),
        next(token for token in reversed(opening) if token.type == "QUANTIFIER"),
    )
    if len(groups) > 1 and opening[-1] is not quantifier:
        raise quantifier.until(groups[1].names[0]).error("a count takes one name", "count each name in turn")
    if kind:
        _describe(groups[0], kind)
    tokens: list[Token] = []
    for group in groups:
        tokens += [made("QUANTIFIER", quantifier.value.removeprefix("n"), quantifier)] if tokens else opening
        tokens += _joined([[name] for name in group.names], "_COMMA") + group.restriction
        if group.conditions:
            tokens += [made("_COLON", "_WHERE", ending), *bracketed(_joined(group.conditions, "AND"))]
        tokens.append(copy(ending))
    return tokens


def conditions_of(kind: Token, clauses: list[Clause]) -> list[Token]:
    """The conditions for `integers a and b`, at the end of a claim."""
    groups, conditions = _groups(clauses, kind), list[Clause]()
    _describe(groups[0], kind)
    for group in groups:
        if group.restriction or not group.conditions:
            conditions += [[name, *map(copy, group.restriction)] for name in group.names]
        conditions += group.conditions
    return _joined(conditions, "_COMMA")


def _groups(clauses: list[Clause], kind: Token | None) -> list[_Group]:
    groups, bound = [_Group()], set[str]()
    for clause in clauses:
        name = _bound_name(clause)
        if name is None or name.value in bound:
            groups[-1].conditions.append(clause)
            continue
        bound.add(name.value)
        if groups[-1].restriction or groups[-1].conditions:
            groups.append(_Group())
        groups[-1].names.append(copy(name))
        if name is clause[0]:
            groups[-1].restriction = clause[1:]
        else:
            groups[-1].conditions.append(clause)
    for group in groups[1:]:
        is_alike = not kind and [t.text for t in group.restriction] == [t.text for t in groups[0].restriction] != []
        if not is_alike and not (group.restriction and group.restriction[0].value == "in"):
            name = group.names[0]
            hint = f"give it a set, as in `{name.text} in R`, or a quantifier of its own; join conditions with `and`"
            raise name.error(f"it is not clear whether the quantifier also speaks of {name.quoted}", hint)
    return groups


def _describe(group: _Group, kind: Token) -> None:
    """The domain of `positive integers` becomes the restriction, unless the names have a set of their own."""
    words, first = list(kind.value.words), list[Clause]()
    check_bounds_no_name(group.names, names_in(group.restriction))
    stated = [token.value for token in group.restriction]
    if words and words[0] in DOMAINS and group.names[1:] and stated in (["in", own] for own in DOMAINS):
        if stated[1] != words[0]:  # integers n and x in R
            hint = "give each name its own set, as in `for all n in Z, x in R, ...`"
            raise group.names[-1].error(f"it is not clear which names {kind.quoted} speaks of", hint)
    if words and words[0] in DOMAINS and not (group.restriction and group.restriction[0].value == "in"):
        if group.restriction:
            first = [[copy(name), *map(copy, group.restriction)] for name in group.names]
        group.restriction = [made("RELATION", "in", kind), made("NAME", words.pop(0), kind)]
    if words:
        first += [[copy(name), made("PROPERTY", Description(tuple(words)), name)] for name in group.names]
    group.conditions[:0] = first


def _joined(clauses: list[Clause], kind: str) -> list[Token]:
    tokens = list(clauses[0])
    for clause in clauses[1:]:
        tokens += [made(kind, "and" if kind == "AND" else ",", clause[0]), *clause]
    return tokens
