"""Doubts about how far an operator reaches, and about what belongs together."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, takewhile
from typing import cast

from prover.syntax.inference import ORDERS, Draft, final
from prover.syntax.parser import follows_latex
from prover.syntax.scope import Names, below
from prover.syntax.tree import Node
from prover.terms.nodes import BIG_OPERATORS, CONNECTIVES, Op
from prover.terms.sorts import NUMBER, PROPOSITION

_ARROWS = (Op.IMPLIES, Op.IFF)


def doubts(drafter: Names, conditions: Sequence[Draft]) -> Iterator[str]:
    yield from _both_between(conditions)
    if conditions and _node(conditions[0]).kind == "implies" and not _node(conditions[0]).in_brackets:
        yield (
            f"All of {conditions[0].place.quoted} is read as one condition. If the claim before it is a hypothesis, "
            "write it as in `(forall x in A: p) -> q`."
        )
    inner_links: set[Draft] = set()
    for draft in reversed(drafter.drafts):
        if draft.kind in _ARROWS and draft not in inner_links:
            yield from _chain_of_arrows(draft, inner_links)
        elif draft.kind == "|-":
            yield from _both_between(draft.args[:-1])
        elif draft.kind == "=":
            yield from _congruence(draft)
        elif draft.kind == "===":
            yield from _equivalence(draft, drafter)
        elif draft.kind in BIG_OPERATORS:
            yield from _big_operator(draft)
        elif draft.kind == "bars" and final(draft.args[0].sort) == NUMBER:
            yield from _braces(draft.args[0])
        if draft.args and _node(draft).in_brackets and final(draft.sort).is_set:
            yield from _braces(draft)


def _node(draft: Draft) -> Node:
    return cast(Node, draft.place)


def _is_bare(parent: Draft, position: int, *kinds: str) -> bool:
    """Whether this operand is written in place, without brackets. A definition would have its own."""
    written = _node(parent).args
    return len(written) == len(parent.args) and written[position].kind in kinds and not written[position].in_brackets


def _chain_of_arrows(whole: Draft, inner_links: set[Draft]) -> Iterator[str]:
    steps: list[tuple[Draft, Node]] = []
    pending = [(whole, _node(whole), True)]
    while pending:
        draft, node, is_link = pending.pop()
        if is_link and node.value is None:  # `if p then q` shows how it is grouped
            inner_links.add(draft)
            pending += [(draft.args[at], node.args[at], _is_bare(draft, at, "implies")) for at in (1, 0)]
        else:
            steps.append((draft, node))
    if len(steps) > 2 and all(_is_about_relations(draft) for draft, _ in steps):
        links = [
            f"({a.text} {whole.place.passage.script[a.end : b.start].strip()} {b.text})"
            for (_, a), (_, b) in pairwise(steps[:8])
        ]
        if len(steps) > 8:
            links.append("...")
        text = " ".join(" & ".join(links).split())
        yield (
            "A chain of arrows is grouped to the right, so all but its last part are assumed. If each step follows "
            f"from the one before, write `{text}`."
        )


def _is_about_relations(draft: Draft) -> bool:
    while draft.kind in CONNECTIVES:
        draft = draft.args[0]
    if draft.kind in ("application", "quantifier") and any(part.kind == "application" for part in below([draft])):
        return False
    return bool(draft.args) and draft.kind is not Op.AT and final(draft.args[0].sort) != PROPOSITION


def _congruence(equation: Draft) -> Iterator[str]:
    left, right = equation.args
    if _is_bare(equation, 1, "mod") and left.kind is not Op.MOD and len(right.args) == 2:
        modulus = right.args[1]
        if not isinstance(_node(right).value, list) or _node(right).value[0].value != "mod":
            return  # `%` and `Mod` are always remainders
        if left.kind == modulus.kind == "numeral" and left.value < modulus.value:
            return  # a remainder, so both readings say the same
        written = _node(right)
        meant = written.write(f"{written.args[0].text} (mod {written.args[1].text})")
        yield f"{written.quoted} is read as a remainder. For a congruence, {meant}."


def _equivalence(whole: Draft, drafter: Names) -> Iterator[str]:
    """`let P(x) = x > 0; P(a) -> b = c`"""
    equals, last = _node(whole).value, _node(whole).args[0]
    while last.kind in ("and", "or", "xor", "implies", "iff") and not last.in_brackets:
        last = last.args[-1]
    if equals.text == "=" and last.kind == "name" and not _node(whole).args[1].args:
        if any(final(arg.sort) != PROPOSITION for _, args in drafter.expansions for arg in args):
            equation = last.until(whole.place)
            yield f"`=` is read as `===`. For an equation, {equation.bracketed(equation)}."


def _both_between(listed: Sequence[Draft]) -> Iterator[str]:
    """`0 < a, b < 1`, unless the bounds that it may mean stand in the list too."""
    bounds = [draft for draft in listed if draft.kind in ORDERS]
    for at, first in enumerate(listed[:-1] if 1 < len(bounds) < 50 else ()):
        if not _bounds_name_by_number(first):
            continue
        run = list(takewhile(partial(_goes_on, first), listed[at + 1 :]))
        run = [other for other in run if _node(other).args[1] is _node(run[0]).args[1]]
        names = [first.args[1], *(other.args[0] for other in run)]
        if run and not all(sum(name in bound.args for bound in bounds) > 1 for name in names):
            low, high = _node(first), _node(run[0])
            meant = (
                f"{low.args[0].text} {low.value.text} {name.value} {high.value.text} {high.args[1].text}"
                for name in names
            )
            whole = low.until(run[-1].place)
            yield f"{whole.quoted} is read as one bound for each name. If all lie between, write `{', '.join(meant)}`."


def _bounds_name_by_number(draft: Draft) -> bool:
    return draft.kind in ORDERS and draft.args[0].kind in ("numeral", Op.NEG) and draft.args[1].kind is Op.VAR


def _goes_on(first: Draft, other: Draft) -> bool:
    rises = first.kind in (Op.LT, Op.LE)
    if other.kind not in ORDERS or (other.kind in (Op.LT, Op.LE)) != rises:
        return False
    is_listed = other.place.passage is first.place.passage and other.place.start > first.place.end
    return is_listed and other.args[0].kind is Op.VAR and first.args[1] not in other.args


def _big_operator(big: Draft) -> Iterator[str]:
    index, body, node = big.args[0], big.args[-1], _node(big)
    if node.kind == "big" and body.args[1:] and body.kind in (Op.MUL, Op.DIV) and not node.args[1].in_brackets:
        inner = body.args[-1]
        if _is_bare(body, -1, "big") and index not in below([inner]):
            first = node.until(_node(body).args[-2])
            meant = first.bracketed(first)
            yield f"{inner.place.quoted} is read as part of the big operator before it. For two of them, {meant}."
    elif node.kind == "call" and big.kind in (Op.BIG_AND, Op.BIG_OR) and len(big.args) == 3:
        if not any(draft.kind is Op.AT for draft in below([body])):
            word = "and" if big.kind is Op.BIG_AND else "or"
            meant = node.write(f"({node.args[0].text} {word} {node.args[1].text})")
            yield f"{node.args[1].quoted} is read as the range of an index. For a second operand, {meant}."


def _braces(draft: Draft) -> Iterator[str]:
    place = draft.place
    is_raised = place.passage.script.startswith(("^", "'"), place.end)
    if place.text[0] == "{" and draft.args and not follows_latex(place) and not is_raised:
        one_member = rf"\{{{place.text[1:-1]}\}}"
        yield (f"The braces of {place.quoted} only group. For a set with this one member, {place.write(one_member)}.")
