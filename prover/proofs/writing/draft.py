"""A proof in the making."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from prover.proofs.steps.workshop import Given
from prover.syntax.printer import show
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.walk import conjuncts, free_in

SIGNS = {Op.EQ: "=", Op.LT: "<", Op.LE: "<=", Op.GT: ">", Op.GE: ">=", Op.IFF: "<->"}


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
    ground: Term | None = None  # the earlier fact that it applies


class Piece(NamedTuple):
    """Lines after which a claim can be collected, and the lines above that they use."""

    nodes: tuple[Node, ...] = ()
    used: frozenset[Given] = frozenset()
    is_absurd: bool = False  # they end in a contradiction instead
    is_strong: bool = False  # they are a strong induction

    def then(self, other: "Piece") -> "Piece":
        """What follows is in the scope of none of its assumptions, and may use its letters again."""
        clashes = not _introduced(self.nodes).isdisjoint(_introduced(other.nodes))
        own = self.enclosed if self.assumes or clashes else self.nodes
        return Piece((*own, *other.nodes), self.used | other.used, self.is_absurd or other.is_absurd)

    @property
    def assumes(self) -> bool:
        return any(node.kind in ("assume", "fix") for node in self.nodes)

    @property
    def enclosed(self) -> tuple[Node, ...]:
        is_open = self.assumes or any(node.kind == "take" for node in self.nodes)
        return (Node("part", inner=self.nodes),) if is_open else self.nodes

    @property
    def last_kind(self) -> str:
        return self.nodes[-1].kind if self.nodes else ""

    @property
    def length(self) -> int:
        return sum(max(len(node.links), 1) + Piece(tuple(node.inner)).length for node in self.nodes)

    def says(self, formula: Term) -> bool:
        """Whether its last line says just this."""
        last = self.nodes[-1] if self.last_kind in ("so", "chain", "take") else None
        if last is None or last.formula is None:
            return False
        if last.links:
            return (last.formula, last.links[-1].term) == formula.args
        return last.formula is formula or (last.kind == "take" and formula in conjuncts(last.formula))

    def saying(self, formula: Term) -> "Piece":
        """It ends in this claim, or in a contradiction."""
        return self if self.is_absurd or self.says(formula) else self.then(so(formula))


def so(formula: Term, reason: str = "", used: Iterable[Given] = (), ground: Term | None = None) -> Piece:
    return Piece((Node("so", formula, reason, ground=ground),), frozenset(used))


def contradiction(used: Iterable[Given]) -> Piece:
    return Piece((Node("contradiction"),), frozenset(used), is_absurd=True)


def chain(first: Term, links: Sequence[Link], used: Iterable[Given] = ()) -> Piece:
    """A link that changes nothing is left out."""
    kept: list[Link] = []
    for link in links:
        if show(link.term) != show(kept[-1].term if kept else first) or link.sign not in ("=", "<->", "==="):
            kept.append(link)
    return Piece((Node("chain", first, links=kept),) if kept else (), frozenset(used))


def without_repeats(nodes: Sequence[Node], said: frozenset[Term | None] = frozenset()) -> list[Node]:
    """A claim is left out where it has been made already, in its own block or one around it."""
    kept = []
    for node in nodes:
        if node.kind != "so" or node.formula not in said:
            kept.append(node._replace(inner=without_repeats(node.inner, said)))
        said |= {node.formula} if node.kind == "so" else set()
    return kept or list(nodes)


def minus(one: Term, other: Term) -> Term:
    """As a book writes it."""
    if other is numeral(0):
        return one
    return make(Op.ADD, *(one.args if one.op is Op.ADD else [one]), negative(other))


def negative(term: Term) -> Term:
    return term.args[0] if term.op is Op.NEG else make(Op.NEG, term)


def mentioned(nodes: Sequence[Node]) -> set[Term]:
    """The names in these lines."""
    terms = (term for node in nodes for term in (node.formula, *(link.term for link in node.links)) if term)
    return set[Term]().union(*map(free_in, terms), *(mentioned(node.inner) for node in nodes))


def _introduced(nodes: Sequence[Node]) -> set[str]:
    own = {name.data for node in nodes for name in node.names}
    return own.union(*(_introduced(node.inner) for node in nodes))
