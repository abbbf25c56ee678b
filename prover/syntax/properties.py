"""Drafts what is said of a function or a relation, as `injective(f)` is: finds the sets that the word speaks of."""

from collections.abc import Sequence

from prover.syntax.functions import FunctionDrafter
from prover.syntax.inference import Draft
from prover.syntax.relations import DECLARE_IT
from prover.syntax.scope import Scope
from prover.syntax.tree import Node
from prover.syntax.words import Borrowed
from prover.terms.nodes import Op
from prover.terms.sorts import PROPOSITION
from prover.terms.walk import Recursion

_OF_FUNCTIONS = ("injective", "surjective", "bijective")
_OF_RELATIONS = {"reflexive", "irreflexive", "symmetric", "antisymmetric", "asymmetric", "transitive"}
_OF_RELATIONS |= {"equivalence", "partial_order", "total_order"}
_WORDS = (*_OF_FUNCTIONS, *_OF_RELATIONS, "domain", "range", "identity")


class PropertyDrafter(FunctionDrafter):
    def is_defined(self, call: Node, scope: Scope) -> bool:
        return super().is_defined(call, scope) or call.value in _WORDS

    def call(self, node: Node, arguments: Sequence[Draft], scope: Scope) -> Recursion[Draft]:
        if node.value in _WORDS and node.value not in self.definitions.functions and not isinstance(node, Borrowed):
            return self._said_of(node, arguments)
        return super().call(node, arguments, scope)

    def _said_of(self, node: Node, arguments: Sequence[Draft]) -> Recursion[Draft]:
        name, (subject, *sets) = node.value, arguments
        if len(sets) > (2 if name in _OF_FUNCTIONS else 1 if name in _OF_RELATIONS else 0):
            raise node.error(f"{node.quoted} has too many arguments", "leave out the last")
        sets = [self.as_set(each, place) for each, place in zip(sets, node.args[1:], strict=True)]
        if name == "identity":
            return self.identity(self.as_set(subject, node.args[0]), node)
        if name in _OF_FUNCTIONS:
            meaning = yield self._said_of_a_function(node, subject, sets)
        elif name in _OF_RELATIONS:
            subject = self._relation(subject, node)
            meaning = yield self.unfold(name, [subject, *(sets or [self._field(subject, node)])], node, [node] * 2)
        elif (function := self._functions.get(subject)) is None:
            ends = yield self._ends_of(subject, node.args[0])
            meaning = yield self.unfold(name, [subject, *ends], node, [node] * 3)
        elif function.source is None:
            raise node.error("a defined function has no domain", "name one, as in `{f(x): x in Z}`")
        elif name == "domain":
            meaning = function.source
        else:
            meaning = yield self.unfold("values", [subject, function.source], node, [node] * 2)
        return self.spelled(name, [subject, *sets], meaning, node)

    def _said_of_a_function(self, node: Node, subject: Draft, named: Sequence[Draft]) -> Recursion[Draft]:
        name, function, written = node.value, self._functions.get(subject), node.args[0]
        if function is None:
            raise written.error(f"{written.quoted} is no function", DECLARE_IT)
        count = 1 if name == "injective" else 2
        sets = list(named) or [each for each in (function.source, function.target)[:count] if each]
        if len(sets) < count:
            example = f"{name}({written.text}, {', '.join('ZN'[:count])})"
            needed = "its domain" if count == 1 else "its domain and its codomain"
            raise node.error(f"{node.quoted} must name {needed}", f"write it as in `{example}`")
        places = [written, *node.args[1:], node, node]
        meaning: Draft = yield self.unfold(name, [subject, *sets[:count]], node, places[: count + 1])
        if len(named) < 2:
            return meaning
        maps = yield self.unfold("maps", [subject, *named], node, node.args)
        return self.new(Op.AND, [maps, meaning], PROPOSITION, node)

    def _relation(self, subject: Draft, node: Node) -> Draft:
        if self._has_no_domain(subject):
            return subject
        relation = self.as_set(subject, node.args[0])
        self._members_of_pairs(relation, node.args[0])
        return relation

    def _field(self, relation: Draft, node: Node) -> Draft:
        ends = self._ends.get(relation)
        if ends is None or not self._are_alike(ends[:1], ends[1:]):
            hint = f"name the set, as in `{node.value}({node.args[0].text}, A)`"
            raise node.error(f"nothing says on which set {node.args[0].quoted} is a relation", hint)
        return ends[0]
