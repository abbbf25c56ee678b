"""A bar after an operand is `or` or `divides`, unless it pairs up with a later one, as in `2|x| + 1`."""

from collections.abc import Iterable, Iterator

from prover.syntax.tree import ENDS_CLAUSE, INFIX, Token

COMPARISONS = frozenset({"=", "not =", "<", "<=", ">", ">="})
_REACH = 200  # tokens, so that deep brackets are not searched again and again


def is_infix_bar(token: Token) -> bool:
    return (token.type in INFIX or token.type == "TURNSTILE") and token.text.startswith(("|", "｜", r"\vert"))


def earlier_bar(tokens: list[Token], position: int) -> int | None:
    """The place of the infix bar before this one, if no relation or connective stands between them."""
    at = _boundary(tokens, reversed(range(max(position - _REACH, 0), position)), "CLOSE")
    return at if at is not None and tokens[at].type in INFIX and is_infix_bar(tokens[at]) else None


def possible_pairs(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    """Two infix bars beside a comparison that could enclose a number instead, and the token that follows them."""
    if not any(token.type in INFIX and token.value in COMPARISONS for token in tokens):
        return
    for position, second in enumerate(tokens[:-1]):
        if not is_infix_bar(second) or second.value == "divides" or (at := earlier_bar(tokens, position)) is None:
            continue
        following = tokens[position + 1]
        is_binary_sign = following.type == "SIGN" and (following.value == "+" or following.is_spaced_after)
        if second.is_spaced_before and not is_binary_sign:
            continue
        before = _boundary(tokens, reversed(range(max(at - _REACH, 0), at)), "CLOSE")
        after = _boundary(tokens, range(position + 1, min(position + _REACH, len(tokens))), "OPEN")
        if any(side is not None and tokens[side].value in COMPARISONS for side in (before, after)):
            yield tokens[at], second, following


def _boundary(tokens: list[Token], places: Iterable[int], entering: str) -> int | None:
    """The first of the places that holds a relation, a connective or the like, outside brackets."""
    depth = 0
    for at in places:
        kind = "OPEN" if tokens[at].type == "MODULUS" else tokens[at].type
        if kind in ("OPEN", "CLOSE"):
            depth += 1 if kind == entering else -1
        if depth < 0:
            return None
        if depth == 0 and kind in ENDS_CLAUSE:
            return at
    return None
