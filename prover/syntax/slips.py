"""Refuses text that the grammar would take, but in a sense that no writer means."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from prover.base.lazy import pattern
from prover.syntax.bars import possible_pairs
from prover.syntax.inference import ORDERS, Draft, final
from prover.syntax.scope import Names
from prover.syntax.tree import ENDS_OPERAND, STARTS_OPERAND, Node, Span, Token
from prover.terms.nodes import Op
from prover.terms.sorts import NUMBER

_SCIENTIFIC = pattern(r"[eE]([-−–+]?[0-9]+)")
_OTHER_BASE = pattern(r"x[0-9][0-9A-Fa-f]+|b[01]{2,}|o[0-7]{2,}")
_ARITHMETIC_LABEL = pattern(r"(?:[0-9.]*[^\W\d]?-?)*+")
_OPERATOR_AS_LABEL = pattern(r"not|(?:forall|exists)\w?", re.IGNORECASE)


def check_tokens(tokens: list[Token]) -> None:
    for position, (token, following) in enumerate(pairwise(tokens)):
        if token.type == "NUMERAL":
            _check_numeral(token, following, tokens[position - 1].type if position else "")
        elif token.type == "UNARY_COMMAND" and token.value == "sqrt" and following.text == "[":
            _check_root(tokens, position)
        if token.type in ENDS_OPERAND and following.type in STARTS_OPERAND:
            _check_gap(token, following, is_limit=position > 0 and tokens[position - 1].type == "UPPER")


def check_bars(tokens: list[Token]) -> None:
    """It must be known by now whether `=` is a comparison."""
    for first, second, following in possible_pairs(tokens):
        if first.value == "divides" or second.type == "TURNSTILE" or following.type == "SIGN":
            pair, inside = first.until(second), first.passage.script[first.end : second.start].strip()
            other = "⊢" if second.type == "TURNSTILE" else "or"
            before = "|" if first.text == "||" else ""
            enclosed = pair.write(f"{before}*|{inside}{second.text}")
            hint = f"for an absolute value, {enclosed}; otherwise {second.write(f' {other} ')}"
            raise pair.error("these bars enclose a number, or each stands between two things", hint)


def _check_numeral(numeral: Token, following: Token, before: str) -> None:
    both, script = numeral.until(following), numeral.passage.script
    if following.type == "NAME" and following.start == numeral.end:
        if (found := _SCIENTIFIC.match(script, following.start, numeral.passage.end)) and before != "UPPER":
            whole = Token("", None, numeral.passage, numeral.start, found.end())
            readings = [f"{numeral.text}*10^({found[1].lstrip('+')})", f"{numeral.text}*{found[0]}"]
            raise whole.error(f"{whole.quoted} is scientific notation, or a product with `e`", whole.write(*readings))
        if numeral.text == "0" and _OTHER_BASE.fullmatch(following.text) and before not in ("CARET", "UPPER"):
            hint = both.write(str(int(both.text[:200], 0)), f"0*{following.text}")
            raise both.error(f"{both.quoted} is a number in another base, or a product with 0", hint)
    elif following.type == "NUMERAL" and re.fullmatch("[0-9]{3}", following.text):
        if following.text[0] == "0" or before not in ("CARET", "UPPER", "UNARY_COMMAND", "NUMERAL"):
            hint = both.write(numeral.text + following.text, f"{numeral.text}*{following.text}")
            raise both.error("this is one number with a space between its thousands, or a product", hint)


def _check_root(tokens: list[Token], position: int) -> None:
    closing, depth = position + 1, 1
    while depth:
        closing += 1
        depth += (tokens[closing].type in ("OPEN", "MODULUS")) - (tokens[closing].type == "CLOSE")
    is_numeral = closing == position + 3 and tokens[closing - 1].type == "NUMERAL"
    if is_numeral or any(token.type in STARTS_OPERAND for token in tokens[closing + 1 : closing + 2]):
        root = tokens[position].until(tokens[closing])
        raise root.error(f"{root.quoted} is a root with an index", "write it as in `root(x, 3)`")


def _check_gap(left: Token, right: Token, is_limit: bool) -> None:
    r"""`2^n > n \quad n > 0` has a condition after the space, not a factor."""
    gap = left.passage.script[left.end : right.start]
    if "quad" in gap and "#" not in gap and "DOTS" not in (left.type, right.type) and not is_limit:
        space = Token("", None, left.passage, left.end, right.start)
        raise space.error("a wide space stands between these two, but no operator", space.write(" for ", "*"))


def check_drafts(names: Names, claim: Node, conditions: Sequence[Draft], label: Token | None) -> None:
    if label is not None:
        _check_label(label, claim, names)
    lists = [conditions, *(draft.args[:-1] for draft in names.drafts if draft.kind == "|-")]
    junctions = [draft.args for draft in names.drafts if draft.kind in (Op.AND, Op.OR)]
    for groups, relations in (lists, ("=", *ORDERS)), (junctions, ("=",)):
        for before, draft in (pair for group in groups for pair in pairwise(group)):
            if draft.kind == "numeral":
                _check_second_value(before, draft.place, relations)


def _check_second_value(before: Draft, numeral: Span, relations: Sequence[Op | str]) -> None:
    """The 1 of `x = 0 or 1`, and of `for x > 0,1`, would be `true`."""
    comparison = before.args[0] if before.kind is Op.NOT else before
    if comparison.kind in relations and final(comparison.args[0].sort) == NUMBER and before.place.text[0] != "(":
        written = cast(Node, comparison.place)
        again = f"{written.text} or {written.until(written.value).text} {numeral.text}"
        hint = f"repeat the comparison, as in `{again}`; a decimal has a point, as in `0.1`"
        raise numeral.error(f"{numeral.quoted} stands alone here, where it would be a truth value", hint)


def _check_label(label: Token, claim: Node, names: Names) -> None:
    """`12:4 = 3` is about a ratio, but `1: 2 + 2 = 4` has a label."""
    head = Token("", None, label.passage, label.start, claim.start)
    if _OPERATOR_AS_LABEL.fullmatch(label.text):
        hint = f'for the operator, write it as in `not p` or `forall x: ...`; for a label, write `"{label.text}":`'
        raise label.error(f"{label.quoted} would be a label here", hint)
    is_spaced_as_label = head.text.startswith(label.text + ":") and head.text[len(label.text) + 1 :][:1].isspace()
    if is_spaced_as_label or not _ARITHMETIC_LABEL.fullmatch(label.text):
        return
    if not set(re.findall(r"[^\W\d]", label.text)) <= names.free.keys():
        return
    if any(draft.place.start == claim.start and final(draft.sort) == NUMBER for draft in names.drafts):
        hint = f"for a ratio, {head.write(label.text + '/')}; for a label, {head.write(label.text + ': ')}"
        raise head.error(f"{head.quoted} is a label, or the start of a ratio", hint)
