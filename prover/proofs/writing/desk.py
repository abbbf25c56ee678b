"""What the writer of a proof has in scope, and the questions that it can put to the marker."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, islice, product
from typing import NamedTuple

from prover.base.budget import Budget, current_budget, deadline
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.proofs.steps.arithmetic import normal_form
from prover.proofs.steps.judging import Judge, Standing
from prover.proofs.steps.shapes import at_value, inward, is_universal, operands, variable_of
from prover.proofs.steps.workshop import Given, Role, Trail, Workshop
from prover.proofs.writing.draft import Node, Piece, so
from prover.terms.nodes import QUANTIFIERS, Op, Term, in_domain, make, truth, var
from prover.terms.sorts import NUMBER, PROPOSITION, Sort
from prover.terms.statement import Domain
from prover.terms.walk import conjuncts, free_in, free_variables, subterms

_SAMPLES, _MOST_POINTS = (2, 3, 0, 1, -1, 5, -3), 40

Used = frozenset[Given]


class Known(NamedTuple):
    """One part of a line, with `not` moved inwards."""

    formula: Term
    line: Given


@dataclass(frozen=True)
class Desk:
    standing: Standing
    names: frozenset[str]  # that are taken
    known: tuple[Known, ...] = ()
    domains: Mapping[str, Domain] = field(default_factory=dict)
    things: tuple[Term, ...] = ()  # the variables in scope
    done: frozenset[object] = frozenset()  # the moves that have been made
    lemma_for: Callable[["Desk", Term], str | None] = lambda desk, claim: None  # proves one first, and names it

    @property
    def shop(self) -> Workshop:
        return self.standing.facts.shop

    def given(self, stated: Term, role: Role = Role.LINE) -> tuple["Desk", Given]:
        standing, line = self.standing, Given(self.shop.core(stated), role)
        standing = standing.with_line(line, stated).with_line(Given(self.shop.has_a_value(stated), Role.EVIDENT))
        parts = operands(Op.AND, stated)
        old = {each.formula for each in self.known}
        known = (Known(part, line) for part in parts if part not in old and part is not truth(True))
        domains = dict(self.domains)
        for part in (part for part in parts if part.op is Op.IN and part.args[0].op is Op.VAR):
            if part.args[1].op is Op.NUMBERS and domains.get(part.args[0].data) != "N":
                domains[part.args[0].data] = part.args[1].data
        return replace(self, standing=standing, known=(*self.known, *known), domains=domains), line

    def with_names(self, names: Iterable[Term]) -> "Desk":
        names, standing = list(names), self.standing
        for name in names:
            standing = standing.with_line(Given(self.shop.translation.within(name), Role.EVIDENT))
        taken = self.names | {name.data for name in names}
        self.shop.taken.update(taken)
        return replace(self, standing=standing, names=taken, things=(*self.things, *names))

    def having_done(self, move: object) -> "Desk":
        return replace(self, done=self.done | {move})

    def new(self, sort: Sort, wish: str = "", taken: Sequence[Term] = ()) -> Term:
        """A letter that a book would choose. A pair is two."""
        if sort.kind == "pair":
            first = self.new(sort.parts[0], "", taken)
            return make(Op.PAIR, first, self.new(sort.parts[1], "", [*taken, *free_in(first)]))
        letters = "XYWV" if sort.is_set else "pqrs" if sort == PROPOSITION else "xyzwuvabc"
        letters = letters if sort == NUMBER or sort.parts or sort.kind != "index" else "ijk"
        wishes = [each for each in wish if each.isalpha() and each.isupper() == sort.is_set]
        candidates = (*wishes, *letters, *(f"{letters[0]}{number}" for number in range(1, 100)))
        avoided = self.names | {name.data for name in taken}
        return var(next(name for name in candidates if name not in avoided), sort)

    def whole_number(self, letters: str = "kjlmqrst", taken: Sequence[Term] = ()) -> Term:
        avoided = self.names | {name.data for name in taken}
        names: Iterator[str] = (f"k{number}" for number in count(1))
        return var(
            next((name for name in letters if name not in avoided), None) or next(n for n in names if n not in avoided)
        )

    # Questions

    def follows(self, stated: Term) -> Used | None:
        """By routine work, as at the end of a block."""
        return used_in(self.standing.facts.for_collecting().show(self.shop.core(stated)))

    def step(self, stated: Term) -> Piece | None:
        """As one line, if it is a small step."""
        way = Judge(self.standing, stated).way() if self.may_hold(stated) else None
        return way and so(stated, way.reason, used_in(way.trail) or ())

    def by(self, stated: Term, reason: str) -> Piece | None:
        used = used_in(Judge(self.standing, stated).way_by(reason))
        return None if used is None else so(stated, reason, used)

    def contradiction(self) -> Piece | None:
        used = used_in(self.standing.facts.absurdity())
        if used is None and any(term.op is Op.CASES for term in subterms(*(each.formula for each in self.known))):
            used = used_in(Judge(self.standing, truth(False)).way_by("definition of the function"))
        return None if used is None else Piece((Node("contradiction"),), used, True)

    def may_hold(self, goal: Term) -> bool:
        """False if it fails at some small values that meet the facts. This spares most attempts that must fail."""
        goal = inward(goal)
        while is_universal(goal) and variable_of(goal).sort == NUMBER:
            goal = inward(at_value(goal, self.shop.new(NUMBER)))
        facts = [known.formula for known in self.known]
        names = free_variables(
            goal, *facts, *(name for each in self.shop.recurrences.values() for name in each.parameters)
        )
        if any(name.sort != NUMBER for name in names) or any(t.op in QUANTIFIERS for t in subterms(goal, *facts)):
            return True
        axes = [[value for value in _SAMPLES if value >= 0 or self.domains.get(name.data) != "N"] for name in names]
        for point in islice(sorted(islice(product(*axes), 1000), key=lambda each: -len(set(each))), _MOST_POINTS):
            with suppress(GaveUp, Undefined):
                world = World(dict(zip(names, point, strict=True)), Budget().share(work=300), self.shop.recurrences)
                if all(map(world.value, facts)) and not world.value(goal):
                    return False
        return True

    def value_of(self, number: Term) -> Poly | None:
        """Its normal form."""
        names = {*free_in(number), *(name for each in self.shop.recurrences.values() for name in each.parameters)}
        return normal_form(self.shop, number, {name.data: self.domains.get(name.data, "R") for name in names})

    def is_whole(self, number: Term) -> bool:
        return self.follows(in_domain(number, "Z")) is not None


def within(work: float, write: Callable[[], Piece | None]) -> Piece | None:
    """An attempt that may use up its work without ending the others."""
    budget = current_budget()
    try:
        with deadline(budget.share(work=work)):
            return write()
    except GaveUp:
        budget.check(0)
        return None


def used_in(trail: Trail | None) -> Used | None:
    return None if trail is None else frozenset(line for line in trail if isinstance(line, Given))


class Move(NamedTuple):
    """Lines that add a fact, which may turn out to be needless."""

    piece: Piece
    line: Given
    names: Sequence[Term] = ()


def after(moves: Sequence[Move], piece: Piece) -> Piece:
    """The piece, after those of the moves that it needs."""
    nodes, used = piece.nodes, piece.used
    for move in reversed(moves):
        if move.line in used or not _names_in(nodes).isdisjoint(move.names):
            own = move.piece.nodes if move.names else move.piece.enclosed
            nodes, used = (*own, *nodes), used | move.piece.used
    return Piece(nodes, used, piece.is_absurd)


def _names_in(nodes: Sequence[Node]) -> set[Term]:
    terms = (term for node in nodes for term in (node.formula, *(link.term for link in node.links)) if term)
    return set[Term]().union(*map(free_in, terms), *(_names_in(node.inner) for node in nodes))


def is_stated(piece: Piece, formula: Term) -> bool:
    """Whether its last line says just this."""
    last = piece.nodes[-1] if piece.nodes else None
    if last is None or last.kind not in ("so", "chain", "take") or last.formula is None:
        return False
    if last.links:
        return (last.formula, last.links[-1].term) == formula.args
    return last.formula is formula or (last.kind == "take" and formula in conjuncts(last.formula))
