"""Drafts functions, declared or defined.

A function has no term of its own, unless it is declared. The reader only knows how to apply it, and the words of
`library/words.proof` say the rest.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from prover.base.budget import Budget
from prover.syntax.definitions import Declared, Definitions
from prover.syntax.inference import (
    Draft,
    Open,
    Unknown,
    current,
    expect,
    is_open,
    is_set,
    member_of,
    some_map,
    some_pair,
    some_set,
)
from prover.syntax.relations import RelationDrafter, is_element
from prover.syntax.scope import Mode, Scope
from prover.syntax.tree import Node
from prover.syntax.words import Borrowed
from prover.terms.nodes import DOMAINS, Op
from prover.terms.sorts import NUMBER, PROPOSITION, Sort
from prover.terms.walk import Recursion, unwound


class Function(NamedTuple):
    """A defined function has neither a source nor a target."""

    at: Callable[[Sequence[Draft], Node], Recursion[Draft]]
    source: Draft | None = None
    target: Draft | None = None


class FunctionDrafter(RelationDrafter):
    def __init__(self, definitions: Definitions, mode: Mode, budget: Budget) -> None:
        super().__init__(definitions, mode, budget)
        self._functions: dict[Draft, Function] = {}
        self._takes_numbers: dict[str, bool] = {}

    def visit(self, node: Node, scope: Scope) -> Recursion[Draft]:
        if node.kind in ("compose", "inverse", "apply"):
            return self._of_maps(node, scope)
        return super().visit(node, scope)

    def finish(self) -> None:
        super().finish()
        for draft in self.drafts:
            for arg in draft.args if draft.kind not in (Op.SPELLED, "application") else ():
                if arg in self._functions:
                    message = f"a function has no place in {draft.place.quoted}"
                    raise draft.place.error(message, "apply it, as in `f(x)`")

    # Names

    def name(self, node: Node, scope: Scope) -> Recursion[Draft]:
        name = node.value
        if name in self.definitions.functions and name not in scope and (name, ()) not in self.expansions:
            declared = self.definitions.named[name].declared
            draft = (yield self._declared(name, declared, node)) if declared else self._defined(name, node)
            self.expansions[name, ()] = draft
        found: Draft = yield super().name(node, scope)
        return found

    def _declared(self, name: str, declared: Declared, place: Node) -> Recursion[Draft]:
        scope = {letter: self.numbers(letter, place) for letter in DOMAINS}
        source = yield self.set_at(declared.source, scope)
        target = source if declared.target is declared.source else (yield self.set_at(declared.target, scope))
        members = member_of(source.sort), member_of(target.sort)
        is_relation = declared.kind == "relation"
        symbol = self.new(Op.VAR, (), some_set(some_pair(*members)) if is_relation else some_map(*members), place, name)
        self.declarations[symbol] = source, target

        def at(arguments: Sequence[Draft], node: Node) -> Recursion[Draft]:
            argument = self.paired(arguments, node)
            return self._inside(source, argument, self.new("application", [symbol, argument], members[1], node), node)

        if is_relation:
            self._ends[symbol] = source, target
        else:
            self._functions[symbol] = Function(at, source, target)
        return symbol

    def identity(self, collection: Draft, place: Node) -> Draft:
        def at(arguments: Sequence[Draft], node: Node) -> Recursion[Draft]:
            argument = self.paired(arguments, node)
            return self._inside(collection, argument, argument, node)

        expect(collection, some_set(), place.args[0])
        return self._function("identity", [collection], Function(at, collection, collection), place)

    def _inside(self, source: Draft, argument: Draft, value: Draft, node: Node) -> Recursion[Draft]:
        """The value, which a function has only inside its domain."""
        yield from ()  # it calls nothing, but other functions do
        expect(argument, member_of(source.sort), node.args[0] if len(node.args) == 1 else node)
        self.arguments.append((argument, source))
        is_inside = self.new(Op.IN, [argument, source], PROPOSITION, node)
        return self.new(Op.PROVIDED, [value, is_inside], value.sort, node)

    def _defined(self, name: str, place: Node) -> Draft:
        symbol = self.new(Op.VAR, (), PROPOSITION, place, name)
        count = self.definitions.named[name].arity

        def at(arguments: Sequence[Draft], node: Node) -> Recursion[Draft]:
            arguments = self._spread(arguments, count, node)
            call = Node("call", [node] * len(arguments), node, node, name)
            value: Draft = yield self.expand(call, arguments)
            yield self._show_definition(symbol, arguments, call)
            return value

        return self._function("name", [symbol], Function(at), place)

    def _has_no_domain(self, draft: Draft) -> bool:
        """Whether it is a defined function or relation."""
        return draft in self._functions and self._functions[draft].source is None

    def _spread(self, arguments: Sequence[Draft], count: int, place: Node) -> Sequence[Draft]:
        """Pairs give their components, where a definition has that many parameters."""
        share, rest = divmod(count, len(arguments))
        return arguments if rest else [part for each in arguments for part in self.components(each, share, place)]

    def _show_definition(self, symbol: Draft, arguments: Sequence[Draft], call: Node) -> Recursion[None]:
        """A function that stays a name in the reading needs its `let` there. That of a recursion is shown anyway."""
        definition = self.definitions.named[call.value]
        if call.value not in self.shown and not self.definitions.is_recursive(call.value):
            self.shown[call.value] = None
            names = zip(definition.parameters, arguments, strict=True)
            parameters = [self.unnamed(name, call, argument.sort) for name, argument in names]
            if not any(argument in self._functions for argument in arguments):
                body = yield self.expand(call, parameters)
                self.shown[call.value] = self.spelled("let", [symbol, *parameters], body, call)
                for parameter in parameters:
                    self.close_binder(parameter, body, *parameters)

    def _function(self, word: str, parts: Sequence[Draft], function: Function, place: Node) -> Draft:
        draft = self.new(Op.SPELLED, [*parts, self.placeholder(place)], some_map(NUMBER, NUMBER), place, word)
        self._functions[draft] = function
        return draft

    # Applications

    def call(self, node: Node, arguments: Sequence[Draft], scope: Scope) -> Recursion[Draft]:
        name, definition = node.value, self.definitions.named.get(node.value)
        is_any_map = isinstance(node, Borrowed) or (definition and definition.declared)
        if name in scope and (is_any_map or scope[name] in self._functions or is_set(scope[name].sort)):
            return self._applied_to(scope[name], arguments, node)
        if isinstance(node, Borrowed):
            return super().call(node, arguments, scope)
        if definition and (definition.declared or self._is_image_of_numbers(node, arguments)):
            return self._call_by_name(node, arguments)
        if definition and definition.arity > len(arguments) and all(each.kind is Op.PAIR for each in arguments):
            arguments = self._spread(arguments, definition.arity, node)
            return self.expand(Node("call", [node] * len(arguments), node, node, name), arguments)
        return super().call(node, arguments, scope)

    def _call_by_name(self, node: Node, arguments: Sequence[Draft]) -> Recursion[Draft]:
        symbol = yield self.name(Node("name", (), node, node, node.value), {})
        if symbol in self.declarations:
            draft: Draft = yield self._applied_to(symbol, arguments, node)
            return draft
        collection = self.as_set(arguments[0], node.args[0])
        values = yield self.unfold("values", [symbol, collection], node, [node, *node.args])
        return self.spelled("apply", [symbol, collection], values, node)

    def _is_image_of_numbers(self, node: Node, arguments: Sequence[Draft]) -> bool:
        """Whether a defined function of one number is given a set. A trial apart from the statement shows its sorts."""
        name, argument = node.value, arguments[0]
        is_letter = argument in map(self.free.get, DOMAINS) and is_open(argument.sort)
        is_a_set = is_set(argument.sort) or argument.kind is Op.PAIR or is_letter
        if not is_a_set or not len(arguments) == self.definitions.named[name].arity == 1:
            return False
        if name not in self._takes_numbers:
            self._takes_numbers[name] = False
            trial = type(self)(self.definitions, self.mode, self.budget)
            trial._takes_numbers = self._takes_numbers
            parameter = trial.unnamed("x", node, Unknown())
            value = unwound(trial.expand(node, [parameter]))
            self._takes_numbers[name] = current(parameter.sort) == NUMBER and current(value.sort) != PROPOSITION
        return self._takes_numbers[name]

    def _applied_to(self, head: Draft, arguments: Sequence[Draft], node: Node) -> Recursion[Draft]:
        function, place = self._functions.get(head), node.args[-1]
        meaning: Draft
        if function is None:
            meaning = yield self._relation_at(head, arguments, node)
        elif function.source and self._is_image(function.source, arguments) and not isinstance(node, Borrowed):
            collection = self.as_set(arguments[0], place)
            expect(collection, function.source.sort, place)
            arguments = [collection]
            meaning = yield self.unfold("image", [head, function.source, collection], node, [node, node, place])
        else:
            meaning = yield function.at(arguments, node)
        is_plain = head in self.declarations and meaning.kind is Op.PROVIDED
        return meaning if is_plain else self.spelled("apply", [head, *arguments], meaning, node)

    def _is_image(self, source: Draft, arguments: Sequence[Draft]) -> bool:
        """Whether `f(S)` is about a set of arguments. If the sorts do not tell yet, a capital does."""
        argument, member = arguments[0], member_of(source.sort)
        if len(arguments) > 1 or current(argument.sort) is member:
            return False
        if argument.kind is Op.PAIR:
            return member == NUMBER
        if is_open(argument.sort) and not is_set(member):
            is_in_numbers = any(draft.args[0] is argument for draft in self._in_letters)
            while argument.kind in ("-", "×", "^"):
                argument = argument.args[0]
            return argument.kind in (Op.VAR, Op.AT) and argument.value[0].isupper() and not is_in_numbers
        return _depth(argument.sort) > _depth(member)

    # Composites and inverses

    def _of_maps(self, node: Node, scope: Scope) -> Recursion[Draft]:
        is_inverse = node.kind == "apply" and node.args[0].kind == "inverse"
        args = []
        for arg in (node.args[0].args[0], *node.args[1:]) if is_inverse else node.args:
            args.append((yield self.visit(arg, scope)))
        draft: Draft = args[0]
        others = args[1:]
        if node.kind == "compose":
            for inner, place in zip(others, node.args[1:], strict=True):
                draft = yield self._composite(draft, inner, node, place)
        elif node.kind == "inverse":
            draft = yield self._converse(draft, node)
        elif is_inverse and draft in self._functions:
            draft = yield self._preimage(draft, others, node)
        else:
            draft = (yield self._converse(draft, node.args[0])) if is_inverse else draft
            draft = yield self._applied_to(draft, others, node)
        return draft

    def _composite(self, outer: Draft, inner: Draft, node: Node, place: Node) -> Recursion[Draft]:
        if outer in self._functions and inner in self._functions:
            second, first = self._functions[outer], self._functions[inner]
            if first.target and second.source:
                expect(first.target, second.source.sort, place)

            def at(arguments: Sequence[Draft], call: Node) -> Recursion[Draft]:
                value: Draft = yield second.at([(yield first.at(arguments, call))], call)
                return value

            return self._function("compose", [outer, inner], Function(at, first.source, second.target), node)
        relation: Draft = yield self._composite_relation(outer, inner, node, place)
        return relation

    def _preimage(self, head: Draft, arguments: Sequence[Draft], node: Node) -> Recursion[Draft]:
        source, place = self._functions[head].source, node.args[-1]
        if source is None:
            raise node.error("a defined function has no domain", "name one, as in `{x in Z: f(x) in T}`")
        collection = self.as_set(arguments[0], place)
        if arguments[1:] or is_element(collection) or not (is_open(collection.sort) or is_set(collection.sort)):
            raise place.error(f"{node.args[0].quoted} takes one set", place.write(f"{{{place.text}}}"))
        meaning = yield self.unfold("preimage", [head, source, collection], node, [node, node, place])
        inverse = self.spelled("inverse", [head], self.placeholder(node), node)
        return self.spelled("apply", [inverse, collection], meaning, node)

    # Among sets

    def as_set(self, draft: Draft, place: Node) -> Draft:
        """Where a set must stand, a function is the set of its pairs."""
        if draft not in self._functions:
            return super().as_set(draft, place)
        _, source, target = self._functions[draft]
        if source is None or target is None:
            hint = "name its sets, as in `{(x, y) in Z cross Z: D(x, y)}` or `{(x, f(x)): x in Z}`"
            raise place.error(f"{place.quoted} is defined on no particular set, so it is no set of pairs", hint)
        pairs = unwound(self.unfold("graph", [draft, source, target], place, [place] * 3))
        word, parts = (draft.value, draft.args[:-1]) if draft.kind is Op.SPELLED else ("name", [draft])
        graph = self.spelled(word, parts, pairs, place)
        self._ends[graph] = source, target
        return graph

    def _operator(self, node: Node, args: list[Draft]) -> Draft:
        if node.kind == "=" and all(arg in self._functions for arg in args):
            return self.spelled("equal", args, unwound(self._equal(node, *args)), node)
        if node.kind == "in" and args[0].kind is Op.PAIR and self._has_no_domain(args[1]):
            holds = unwound(self._functions[args[1]].at(args[0].args, node))
            expect(holds, PROPOSITION, node)
            return holds
        if node.kind in ("-", "bars") and args[0] in self._functions and self._functions[args[0]].source:
            args = [self.as_set(args[0], node.args[0]), *args[1:]]
        return super()._operator(node, args)

    def _equal(self, node: Node, left: Draft, right: Draft) -> Recursion[Draft]:
        """A defined function is taken on the domain of the other."""
        sources = [source for side in (left, right) if (source := self._functions[side].source)]
        if not sources:
            raise node.error("defined functions have no domain", "name one, as in `forall x in Z: f(x) = g(x)`")
        if self._are_alike(sources[:1], sources[-1:]):
            return self.unfold("agree", [left, right, sources[0]], node, [node] * 3)
        return self.unfold("equal", [left, right, *sources], node, [node, node, *node.args])


def _depth(sort: Open) -> int:
    """How many times over it is a set."""
    depth = 0
    while isinstance(sort := current(sort), Sort) and sort.is_set:
        sort, depth = sort.parts[0], depth + 1
    return depth
