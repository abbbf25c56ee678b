"""What the writer of a proof has in scope, and the questions that it can put to the marker."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import Any, NamedTuple, TypeVar

from prover.base.budget import Budget, current_budget, deadline
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.proofs.steps.arithmetic import normal_form
from prover.proofs.steps.judging import Judge, Standing
from prover.proofs.steps.reasons import DEFINITION
from prover.proofs.steps.shapes import at_value, inward, is_a_domain, is_universal, operands, variable_of
from prover.proofs.steps.workshop import Given, Role, Trail, Workshop
from prover.proofs.writing.draft import Node, Piece, contradiction, mentioned, minus, so
from prover.terms.nodes import QUANTIFIERS, Op, Term, in_domain, make, negated, truth, var
from prover.terms.sorts import NUMBER, Sort
from prover.terms.statement import Domain
from prover.terms.walk import free_in, free_variables, fresh_name, subterms

_SAMPLES, _MOST_POINTS = (2, 3, 0, 1, -1, 5, -3), 40
_WORK_OF_A_QUESTION = 10
_LETTERS = {"set": "XYWV", "proposition": "pqrs", "index": "ijk"}

T = TypeVar("T")
Used = frozenset[Given]


class Known(NamedTuple):
    """One part of a line, with `not` moved inwards."""

    formula: Term
    line: Given


@dataclass(frozen=True)
class Desk:
    standing: Standing
    names: frozenset[str]  # that are taken
    lemma_for: Callable[["Desk", Term, tuple[Term, ...]], str | None]  # proves a claim under conditions, and names it
    known: tuple[Known, ...] = ()
    domains: Mapping[str, Domain] = field(default_factory=dict)
    things: tuple[Term, ...] = ()  # the variables in scope
    bound: tuple[Term, ...] = ()  # by the theorem, so that a quotient had better have another name
    done: frozenset[object] = frozenset()  # the moves that have been made

    @property
    def shop(self) -> Workshop:
        return self.standing.facts.shop

    def given(self, stated: Term, role: Role = Role.LINE) -> tuple["Desk", Given]:
        line, parts, domains = Given(self.shop.core(stated), role), operands(Op.AND, stated), dict(self.domains)
        for part in parts:
            if is_a_domain(part) and part.args[0].op is Op.VAR and domains.get(part.args[0].data) != "N":
                domains[part.args[0].data] = part.args[1].data
        known = (*self.known, *(Known(part, line) for part in parts if not self.knows(part)))
        standing = self.with_evident(self.shop.has_a_value(stated)).standing.with_line(line, stated)
        return replace(self, standing=standing, known=known, domains=domains), line

    def with_evident(self, formula: Term) -> "Desk":
        """The formula is in the core."""
        return replace(self, standing=self.standing.with_line(Given(formula, Role.EVIDENT)))

    def without(self, line: Given) -> "Desk":
        known = tuple(each for each in self.known if each.line is not line)
        return replace(self, standing=self.standing.only(lambda each: each is not line), known=known)

    def with_names(self, names: Iterable[Term]) -> "Desk":
        desk = self
        for name in names:
            self.shop.taken.add(name.data)
            desk = replace(desk, names=desk.names | {name.data}, things=(*desk.things, name))
            desk = desk.with_evident(self.shop.translation.within(name))
        return desk

    def having_done(self, move: object) -> "Desk":
        return replace(self, done=self.done | {move})

    def new(self, sort: Sort, wish: str = "", taken: Sequence[Term] = ()) -> Term:
        """A letter that a book would choose. A pair is two."""
        if sort.kind == "pair":
            first = self.new(sort.parts[0], "", taken)
            return make(Op.PAIR, first, self.new(sort.parts[1], "", [*taken, *free_in(first)]))
        letters = _LETTERS.get(sort.kind, "xyzwuvabc")
        wishes = [each for each in wish if each.isalpha() and each.isupper() == sort.is_set]
        avoided = self.names | {name.data for name in taken}
        free = (name for name in (*wishes, *letters) if name not in avoided)
        return var(next(free, None) or fresh_name(letters[0], avoided), sort)

    def whole_number(self, letters: str = "kjlmqrst", taken: Sequence[Term] = ()) -> Term:
        return self.new(NUMBER, letters, [*taken, *self.bound])

    # Questions

    @property
    def facts(self) -> list[Term]:
        return [known.formula for known in self.known]

    def knows(self, part: Term) -> bool:
        return part is truth(True) or self.shop.number(part) in map(self.shop.number, self.facts)

    def follows(self, stated: Term) -> Used | None:
        """By routine work, as at the end of a block."""
        current_budget().check(_WORK_OF_A_QUESTION)
        return used_in(self.standing.facts.for_collecting().show(self.shop.core(stated)))

    def leaves_open(self, stated: Term) -> bool:
        return self.follows(stated) is None and self.follows(negated(stated)) is None

    def step(self, stated: Term) -> Piece | None:
        """As one line, if it is a small step."""
        way = Judge(self.standing, stated).way() if self.may_hold(stated) else None
        return way and so(stated, way.reason, used_in(way.trail) or ())

    def by(self, stated: Term, reason: str) -> Piece | None:
        used = used_in(Judge(self.standing, stated).way_by(reason))
        return None if used is None else so(stated, reason, used)

    def contradiction(self) -> Piece | None:
        used = used_in(self.standing.facts.absurdity())
        if used is None and any(term.op in (Op.CASES, Op.WORD) for term in subterms(*self.facts)):
            used = used_in(Judge(self.standing, truth(False)).way_by(DEFINITION))
        return None if used is None else contradiction(used)

    def may_hold(self, goal: Term) -> bool:
        """False if it fails at some small values that meet the facts. This spares most attempts that must fail."""
        goal = inward(goal)
        while is_universal(goal) and variable_of(goal).sort == NUMBER:
            goal = inward(at_value(goal, self.shop.new(NUMBER)))
        facts = self.facts
        names = free_variables(goal, *facts, *self._parameters)
        if any(name.sort != NUMBER for name in names) or any(t.op in QUANTIFIERS for t in subterms(goal, *facts)):
            return True
        axes = [[value for value in _SAMPLES if value >= 0 or self.domains.get(name.data) != "N"] for name in names]
        for point in islice(sorted(islice(product(*axes), 1000), key=lambda each: -len(set(each))), _MOST_POINTS):
            if self.are_all_true([*facts, negated(goal)], dict(zip(names, point, strict=True))):
                return False
        return True

    def are_all_true(self, formulas: Sequence[Term], values: dict[Term, Any]) -> bool:
        """False also where one has no value, or is costly."""
        with suppress(GaveUp, Undefined):
            return all(map(World(values, Budget().share(work=300), self.shop.recurrences).value, formulas))
        return False

    def value_of(self, number: Term) -> Poly | None:
        """Its normal form."""
        names = {*free_in(number), *self._parameters}
        return normal_form(self.shop, number, {name.data: self.domains.get(name.data, "R") for name in names})

    def difference(self, one: Term, other: Term) -> Poly | None:
        return self.value_of(minus(one, other))

    @property
    def _parameters(self) -> list[Term]:
        return [name for sequence in self.shop.recurrences.values() for name in sequence.parameters]

    def is_whole(self, number: Term) -> bool:
        return self.follows(in_domain(number, "Z")) is not None


def within(work: float, write: Callable[[], T | None]) -> T | None:
    """An attempt that may use up its work without ending the others."""
    budget = current_budget()
    try:
        with deadline(budget.share(work=work)):
            return write()
    except (GaveUp, RecursionError):
        budget.check(0)
        return None


def used_in(trail: Trail | None) -> Used | None:
    return None if trail is None else frozenset(line for line in trail if isinstance(line, Given))


class Move(NamedTuple):
    """Lines that add a fact, which may turn out to be needless."""

    piece: Piece
    line: Given
    names: Sequence[Term] = ()


def taking(
    desk: Desk, names: Sequence[Term], formula: Term, source: Known, reason: str = "", ground: Term | None = None
) -> tuple[Desk, Move]:
    """Names what the source says to exist."""
    desk, line = desk.with_names(names).given(formula, Role.HYPOTHESIS)
    node = Node("take", formula, reason, names, ground=ground)
    return desk, Move(Piece((node,), frozenset([source.line])), line, names)


def after(moves: Sequence[Move], piece: Piece) -> Piece:
    """The piece, after those of the moves that it needs."""
    for move in reversed(moves):
        if move.line in piece.used or not mentioned(piece.nodes).isdisjoint(move.names):
            piece = move.piece.then(piece)
    return piece
