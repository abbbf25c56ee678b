"""Reduction orders on terms (Baader and Nipkow, Term Rewriting and All That, section 5.4)."""

from collections.abc import Callable

from prover.methods.superposition.nodes import VARIABLE, Node, has_variables_of

Order = Callable[[Node, Node], bool]  # whether the first is greater than the second in every instance


def knuth_bendix(first: Node, second: Node) -> bool:
    """The Knuth-Bendix order in which every symbol weighs 1: by size, then by precedence, then by the arguments."""
    while first is not second and has_variables_of(first, second):
        if first.size != second.size:
            return first.size > second.size
        if first.symbol is not second.symbol:
            return first.symbol.rank > second.symbol.rank
        for left, right in zip(first.args, second.args, strict=True):
            if left is not right:
                first, second = left, right
                break
    return False


def lexicographic_path(first: Node, second: Node) -> bool:
    """The lexicographic path order, in Löchner's polynomial form. It multiplies out and unfolds definitions."""
    if first is second or first.symbol is VARIABLE:
        return False
    if second.symbol is VARIABLE:
        return has_variables_of(first, second)
    if first.symbol is second.symbol:
        place = 0
        while first.args[place] is second.args[place]:
            place += 1
        if lexicographic_path(first.args[place], second.args[place]):
            return _is_above_all(first, second.args[place + 1 :])
        return _some_reaches(first.args[place + 1 :], second)
    if first.symbol.rank > second.symbol.rank:
        return _is_above_all(first, second.args)
    return _some_reaches(first.args, second)


def _is_above_all(term: Node, others: tuple[Node, ...]) -> bool:
    return all(lexicographic_path(term, other) for other in others)


def _some_reaches(terms: tuple[Node, ...], other: Node) -> bool:
    return any(term is other or lexicographic_path(term, other) for term in terms)
