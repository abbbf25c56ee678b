"""The text of a draft."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prover.proofs.spelling import Spelling
from prover.proofs.writing.draft import Link, Node
from prover.syntax.printer import show
from prover.terms.nodes import QUANTIFIERS, Op, Term, joined, make, truth
from prover.terms.sorts import PROPOSITION
from prover.terms.walk import conjuncts, free_in

_INDENT = "  "
_IN_WORDS = {"&": "and", "|": "or"}
_LONGEST_FORMULA = 1500


class Row(NamedTuple):
    text: str
    reason: str = ""
    ground: Term | None = None

    def __str__(self) -> str:
        return f"{self.text}    by {self.reason}" if self.reason else self.text


class Typist:
    def __init__(self, spelling: Spelling, over_gf2: bool = False) -> None:
        self._spelling, self._bits = spelling, {"true": "1", "false": "0"} if over_gf2 else {}

    def rows(self, nodes: Sequence[Node], indent: str = _INDENT) -> Iterator[Row]:
        nodes = _with_joint_fixes(nodes)
        for place, node in enumerate(nodes):
            if place and self._only_respells(nodes[place - 1], node):
                continue
            if node.kind == "chain" and node.formula:
                yield from self._chain(node.formula, node.links, indent)
                continue
            opens_the_proof = place == 0 and indent == _INDENT
            text = self._line(node).removeprefix("so " if opens_the_proof else "")
            yield Row(indent + text, node.reason, node.ground)
            yield from self.rows(node.inner, indent + _INDENT)

    def _only_respells(self, before: Node, node: Node) -> bool:
        """A line that unfolds a word such as `compose` would be printed with that word again."""
        is_unfolding = node.kind == "so" and node.reason == "definition" and before.kind != "case"
        return is_unfolding and len({self._text(each.formula or truth(True)) for each in (before, node)}) == 1

    def _chain(self, start: Term, links: Sequence[Link], indent: str) -> Iterator[Row]:
        sign, term, reason = links[0]
        yield Row(f"{indent}{self._side(start, sign)} {sign} {self._side(term, sign)}", reason)
        for sign, term, reason in links[1:]:
            yield Row(f"{indent}{_INDENT}{sign} {self._text(term)}", reason)

    def _line(self, node: Node) -> str:
        if node.kind in ("fix", "take") and node.formula:
            return self._introduction(node, node.formula)
        return f"{node.kind} {self._text(node.formula)}" if node.formula else node.kind

    def _introduction(self, node: Node, formula: Term) -> str:
        places = {name: _place_of(name, node) for name in node.names}
        rest = [part for part in conjuncts(formula) if part is not truth(True) and part not in places.values()]
        if node.kind == "fix":
            *others, last = node.names
            head = ", ".join([*map(self._text, others), self._text(places[last] or last)])
            return f"fix {' and '.join([head, *map(self._text, rest)])}"
        head = ", ".join(self._text(place or name) for name, place in places.items())
        return f"take {head} with {self._text(joined(Op.AND, rest))}" if rest else f"take {head}"

    def _side(self, term: Term, sign: str) -> str:
        is_loose = term.op in (Op.IFF, *QUANTIFIERS) or (term.op is Op.IMPLIES and sign == "->")
        return f"({self._text(term)})" if is_loose else self._text(term)

    def _text(self, term: Term) -> str:
        """Between sentences, `and` and `or` read better than the signs of logic."""
        if term.op is Op.IMPLIES and term.data:
            term = make(Op.IMPLIES, *term.args)
        is_logic = term.op is Op.TRUTH or any(name.sort == PROPOSITION for name in free_in(term))
        return show(self._spelling.written(term), self._bits if is_logic else _IN_WORDS, _LONGEST_FORMULA)


def _place_of(name: Term, node: Node) -> Term | None:
    """The condition `x in A`, where A has none of the line's new names."""
    for part in conjuncts(node.formula or truth(True)):
        if part.op is Op.IN and part.args[0] is name and free_in(part.args[1]).isdisjoint(node.names):
            return part
    return None


def _with_joint_fixes(nodes: Sequence[Node]) -> list[Node]:
    """`fix x in A` and `fix y in A` become `fix x, y in A`."""
    result: list[Node] = []
    for node in nodes:
        earlier = result[-1] if result else node
        if earlier is not node and _range_of(node) and _range_of(node) is _range_of(earlier):
            formula = joined(Op.AND, [*conjuncts(earlier.formula or truth(True)), node.formula or truth(True)])
            result[-1] = Node("fix", formula, names=[*earlier.names, *node.names])
        else:
            result.append(node)
    return result


def _range_of(node: Node) -> Term | None:
    """Of a `fix` of plain names: their set, or `true` if it says nothing of them."""
    if node.kind != "fix" or node.formula is None or node.names[-1].op is not Op.VAR:
        return None
    last = conjuncts(node.formula)[-1]
    if last is truth(True):
        return last
    return last.args[1] if last is _place_of(node.names[-1], node) else None
