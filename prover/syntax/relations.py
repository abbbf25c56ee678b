"""Drafts relations, which are sets of pairs, and keeps track of the sets that they go from and to."""

from collections.abc import Sequence

from prover.base.budget import Budget
from prover.syntax.definitions import Definitions
from prover.syntax.inference import Draft, Open, Unknown, current, expect, is_open, is_set, some_pair, some_set
from prover.syntax.scope import Mode
from prover.syntax.tree import Node
from prover.syntax.words import WordDrafter
from prover.terms.nodes import DOMAINS, Op
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.walk import Recursion

DECLARE_IT = "declare it, as in `given f: A -> B` or `given S: relation on A`; there are no quantifiers over functions"


class RelationDrafter(WordDrafter):
    def __init__(self, definitions: Definitions, mode: Mode, budget: Budget) -> None:
        super().__init__(definitions, mode, budget)
        self._ends: dict[Draft, Sequence[Draft]] = {}  # the sets that a relation is known to go from and to

    def _relation_at(self, relation: Draft, arguments: Sequence[Draft], node: Node) -> Recursion[Draft]:
        members = self._members_of_pairs(relation, node)
        if len(arguments) == 2:
            for argument, member, place in zip(arguments, members, node.args[-2:], strict=True):
                expect(argument, member, place)
            self.arguments += zip(arguments, self._ends.get(relation, ()), strict=False)
            return self.new(Op.IN, [self.paired(arguments, node), relation], PROPOSITION, node)
        collection, place = self.as_set(arguments[0], node.args[-1]), node.args[-1]
        if len(arguments) > 2 or is_element(collection) or current(collection.sort) == NUMBER:
            hint = "write `S(x, y)` for a related pair, or `S({x})` for all that is related to x"
            raise node.error("a relation takes two members, or one set", hint)
        expect(collection, some_set(members[0]), place)
        _, target = yield self._ends_of(relation, node)
        image: Draft = yield self.unfold("related", [relation, collection, target], node, [node, place, node])
        return image

    def _composite_relation(self, outer: Draft, inner: Draft, node: Node, place: Node) -> Recursion[Draft]:
        outer, inner = self.as_set(outer, node.args[0]), self.as_set(inner, place)
        (source, middle), (_, target) = (yield self._ends_of(inner, place)), (yield self._ends_of(outer, node.args[0]))
        meaning = yield self.unfold("composite", [outer, inner, source, middle, target], node, [node] * 5)
        draft = self.spelled("compose", [outer, inner], meaning, node)
        if inner in self._ends and outer in self._ends:
            self._ends[draft] = source, target
        return draft

    def _converse(self, relation: Draft, node: Node) -> Recursion[Draft]:
        relation = self.as_set(relation, node.args[0])
        ends = yield self._ends_of(relation, node.args[0])
        meaning = yield self.unfold("converse", [relation, *ends], node, [node] * 3)
        draft = self.spelled("inverse", [relation], meaning, node)
        if relation in self._ends:
            self._ends[draft] = ends[::-1]
        return draft

    def _members_of_pairs(self, relation: Draft, place: Node) -> Sequence[Open]:
        members = Unknown(is_member=True), Unknown(is_member=True)
        if is_element(relation) or not (is_set(relation.sort) or is_open(relation.sort)):
            raise place.error(f"{relation.place.quoted} is no function and no relation", DECLARE_IT)
        expect(relation, some_set(some_pair(*members)), place)
        return members

    def _ends_of(self, relation: Draft, place: Node) -> Recursion[Sequence[Draft]]:
        """Sets that hold the first components of its pairs, and the second ones."""
        self._members_of_pairs(relation, place)
        if relation in self._ends:
            return self._ends[relation]
        firsts = yield self.unfold("firsts", [relation], place, [place])
        return firsts, (yield self.unfold("seconds", [relation], place, [place]))

    def _operator(self, node: Node, args: list[Draft]) -> Draft:
        draft = super()._operator(node, args)
        ends = [self._ends.get(arg) for arg in draft.args]
        if node.kind in ("cross", "×") and len(args) == 2:
            self._ends[draft] = draft.args
        elif node.kind in ("\\", "-") and ends[0]:
            self._ends[draft] = ends[0]
        elif node.kind in ("union", "symdiff", "intersect") and (known := [each for each in ends if each]):
            if (node.kind == "intersect" or all(ends)) and all(self._are_alike(known[0], other) for other in known):
                self._ends[draft] = known[0]
        return draft

    def _are_alike(self, these: Sequence[Draft], those: Sequence[Draft]) -> bool:
        """Whether they are written alike, with the very same names."""
        pairs = list(zip(these, those, strict=True))
        for this, that in pairs:
            self.budget.check()
            if this is not that:
                if self._outline(this) != self._outline(that):
                    return False
                pairs += zip(this.args, that.args, strict=True)
        return True

    def _outline(self, draft: Draft) -> object:
        if draft.kind is Op.NUMBERS or draft in map(self.free.get, DOMAINS):  # beside the numbers, Z means them
            return draft.value
        signs = draft.place.text if draft.kind in ("+", "-") else ""
        return draft if draft.kind is Op.VAR else (draft.kind, draft.value, len(draft.args), signs)


def is_element(draft: Draft) -> bool:
    """Whether it is a name in lower case, which nothing has made a set."""
    return is_open(draft.sort) and draft.kind is Op.VAR and not draft.value[0].isupper()
