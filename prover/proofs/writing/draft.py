"""A proof in the making, and its text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from prover.proofs.spelling import Spelling
from prover.proofs.steps.workshop import Given
from prover.syntax.printer import show
from prover.terms.nodes import QUANTIFIERS, Op, Term, joined, make, truth
from prover.terms.walk import conjuncts, free_in

SIGNS = {Op.EQ: "=", Op.LT: "<", Op.LE: "<=", Op.GT: ">", Op.GE: ">=", Op.IFF: "<->"}
_RUNNING_ON = ("assume", "fix", "take")
_IN_WORDS = {"&": "and", "|": "or"}
_LONGEST_FORMULA = 1500


class Link(NamedTuple):
    sign: str
    term: Term
    reason: str = ""


class Node(NamedTuple):
    """`kind` is a step's first word, or "chain". What follows `assume`, `fix` or `take` in its list is in its scope."""

    kind: str
    formula: Term | None = None
    reason: str = ""
    names: Sequence[Term] = ()
    inner: Sequence["Node"] = ()
    links: Sequence[Link] = ()


class Piece(NamedTuple):
    """Lines after which a claim can be collected, and the lines above that they use."""

    nodes: tuple[Node, ...] = ()
    used: frozenset[Given] = frozenset()
    is_absurd: bool = False  # they end in a contradiction instead

    def then(self, other: "Piece") -> "Piece":
        return Piece((*self.enclosed, *other.nodes), self.used | other.used, self.is_absurd or other.is_absurd)

    @property
    def enclosed(self) -> tuple[Node, ...]:
        """So that what follows is in the scope of none of its assumptions or names."""
        is_open = any(node.kind in _RUNNING_ON for node in self.nodes)
        return (Node("part", inner=self.nodes),) if is_open else self.nodes

    @property
    def length(self) -> int:
        return sum(max(len(node.links), 1) + Piece(tuple(node.inner)).length for node in self.nodes)


def so(formula: Term, reason: str = "", used: Iterable[Given] = ()) -> Piece:
    return Piece((Node("so", formula, reason),), frozenset(used))


def chain(first: Term, links: Sequence[Link], used: Iterable[Given] = ()) -> Piece:
    """A link that changes nothing is left out."""
    kept: list[Link] = []
    for link in links:
        if show(link.term) != show(kept[-1].term if kept else first) or link.sign not in ("=", "<->", "==="):
            kept.append(link)
    return Piece((Node("chain", first, links=kept),) if kept else (), frozenset(used))


class Typist:
    def __init__(self, spelling: Spelling, over_gf2: bool = False) -> None:
        self._spelling, self._bits = spelling, {"true": "1", "false": "0"} if over_gf2 else {}

    def lines(self, nodes: Sequence[Node], indent: str = "  ") -> Iterator[str]:
        for place, node in enumerate(nodes):
            if node.kind == "chain" and node.formula:
                first, *others = node.links
                start = f"{self._side(node.formula, first.sign)} {first.sign} {self._side(first.term, first.sign)}"
                yield _with_reason(indent + start, first.reason)
                yield from (_with_reason(f"{indent}  {sign} {self._text(term)}", why) for sign, term, why in others)
            else:
                is_first = place == 0 and indent == "  "
                yield _with_reason(indent + self._line(node).removeprefix("so " * is_first), node.reason)
                yield from self.lines(node.inner, indent + "  ")

    def _line(self, node: Node) -> str:
        if node.kind in ("fix", "take") and node.formula:
            return self._introduction(node, node.formula)
        return f"{node.kind} {self._text(node.formula)}" if node.formula else node.kind

    def _introduction(self, node: Node, formula: Term) -> str:
        parts, heads = [part for part in conjuncts(formula) if part is not truth(True)], []
        for name in node.names:
            places = (part for part in parts if part.op is Op.IN and part.args[0] is name)
            place = next((part for part in places if free_in(part.args[1]).isdisjoint(node.names)), None)
            parts = [part for part in parts if part is not place]
            heads.append(self._text(place or name))
        if node.kind == "fix":
            return f"fix {' and '.join([*heads, *map(self._text, parts)])}"
        return f"take {', '.join(heads)}" + (f" with {self._text(joined(Op.AND, parts))}" if parts else "")

    def _side(self, term: Term, sign: str) -> str:
        is_loose = term.op in (Op.IFF, *QUANTIFIERS) or (term.op is Op.IMPLIES and sign == "->")
        return f"({self._text(term)})" if is_loose else self._text(term)

    def _text(self, term: Term) -> str:
        """Between sentences, `and` and `or` read better than the signs of logic."""
        if term.op is Op.IMPLIES and term.data:
            term = make(Op.IMPLIES, *term.args)
        is_logic = any(name.sort.kind == "proposition" for name in free_in(term))
        return show(self._spelling.written(term), self._bits if is_logic else _IN_WORDS, _LONGEST_FORMULA)


def _with_reason(line: str, reason: str) -> str:
    return f"{line}    by {reason}" if reason else line
