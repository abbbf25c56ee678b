"""Drafts the sets and quantifiers of the wider notation, in which members may be numbers."""

from collections.abc import Sequence
from functools import reduce

from prover.base.budget import Budget
from prover.syntax.definitions import Definitions
from prover.syntax.drafting import is_in_domain
from prover.syntax.inference import Draft, Open, Unknown, current, expect, is_set, some_pair, some_set, unify
from prover.syntax.letters import LetterDrafter
from prover.syntax.scope import Mode, Scope, below
from prover.syntax.tree import Node, Span
from prover.syntax.wider.sets import plain_limits
from prover.terms.nodes import Op
from prover.terms.sorts import NUMBER, PROPOSITION, Sort, set_of
from prover.terms.walk import Recursion, fresh_name

_OF_SETS = {"union", "intersect", "symdiff", "\\", "cross", "subset", "psubset", "superset", "psuperset"}
_OF_SETS |= {"powerset", "disjoint", "card", "finite"}
_WHERE_INFINITY_STANDS = (
    "it ends an interval or a range, as in `(0, oo)` and `i=1..oo`; for a sum that diverges, write `~converges(...)`"
)
_PERHAPS_OF_SETS = ("=", "-", "×")


class MemberDrafter(LetterDrafter):
    def __init__(self, definitions: Definitions, mode: Mode, budget: Budget) -> None:
        super().__init__(definitions, mode, budget)
        self._unnamed: set[Draft] = set()  # the bound variables whose names are ours to choose
        self._scopes: dict[Draft, Sequence[Draft]] = {}  # of those, the inner ones first
        self._choices: list[Draft] = []

    def visit(self, node: Node, scope: Scope) -> Recursion[Draft]:
        if node in self.counted:
            return self._counted(node, scope)
        match node.kind:
            case "builder":
                return self._builder(node, scope)
            case "image":
                return self._image(node, scope)
            case "interval":
                return self._interval(node, scope)
        return super().visit(node, scope)

    def _counted(self, proposition: Node, scope: Scope) -> Recursion[Draft]:
        test = yield super().visit(proposition, scope)
        expect(test, PROPOSITION, proposition)
        values = [self.new("numeral", (), NUMBER, proposition, value) for value in (1, 0)]
        return self.new("ite", [test, *values], NUMBER, proposition)

    def as_set(self, draft: Draft, place: Node) -> Draft:
        """Where a set must stand, `(0, 1)` is an interval."""
        if draft.kind is Op.PAIR and all(unify(end.sort, NUMBER) for end in draft.args):
            return self._between(draft.args, (False, False), place)
        return draft

    def set_at(self, node: Node, scope: Scope) -> Recursion[Draft]:
        collection = self.as_set((yield self.visit(node, scope)), node)
        expect(collection, some_set(), node)
        return collection

    def paired(self, parts: Sequence[Draft], place: Node) -> Draft:
        for part, written in zip(parts, place.args[-len(parts) :], strict=False):
            expect(part, Unknown(is_member=True), written)
        return reduce(lambda a, b: self.new(Op.PAIR, [a, b], some_pair(a.sort, b.sort), place), parts)

    def components(self, pair: Draft, count: int, place: Node) -> list[Draft]:
        """The inverse of `paired`."""
        parts = [pair]
        while len(parts) < count:
            whole, sorts = parts[0], [Unknown(is_member=True), Unknown(is_member=True)]
            expect(whole, some_pair(*sorts), place)
            if whole.kind is Op.PAIR:
                parts[:1] = whole.args
            else:
                parts[:1] = self.new(Op.FIRST, [whole], sorts[0], place), self.new(Op.SECOND, [whole], sorts[1], place)
        return parts

    def spelled(self, word: str, parts: Sequence[Draft], meaning: Draft, place: Node) -> Draft:
        return self.new(Op.SPELLED, [*parts, meaning], meaning.sort, place, word)

    def placeholder(self, place: Node) -> Draft:
        """It stands for the meaning of what has no term of its own."""
        return self.new(Op.TRUTH, (), PROPOSITION, place, True)

    def _operator(self, node: Node, args: list[Draft]) -> Draft:
        kind = node.value if node.kind == "call" else node.kind
        if kind in _OF_SETS or (kind in _PERHAPS_OF_SETS and _are_sets(kind, args)):
            args = [self.as_set(arg, place) for arg, place in zip(args, node.args, strict=True)]
        match kind, args:
            case "in", [member, collection]:
                return self.membership(member, self.as_set(collection, node.args[1]), node)
            case "tuple", _:
                return self.paired(args, node)
            case "listed", [first, *_]:
                expect(first, Unknown(is_member=True), node.args[0])
                self._expect_all(args, first.sort, node)
                return self.new(Op.LISTED, args, some_set(first.sort), node)
            case "integers", _:
                self._expect_all(args, NUMBER, node)
                return self.new(Op.RANGE, args, set_of(NUMBER), node)
            case "ite", [test, then, otherwise]:
                expect(test, PROPOSITION, node.args[0])
                expect(otherwise, then.sort, node.args[2])
                self._choices.append(self.new("ite", args, then.sort, node))
                return self._choices[-1]
            case "first" | "second", [pair]:
                return self.components(pair, 2, node.args[0])[kind == "second"]
            case "first" | "second", _:
                raise node.error(f"{node.quoted} has the wrong number of arguments", "give it one pair")
            case "constant", _ if node.value == "oo":
                raise node.error(f"{node.quoted} is no number", _WHERE_INFINITY_STANDS)
        return super()._operator(node, args)

    # Binders

    def unnamed(self, stem: str, place: Span, sort: Open) -> Draft:
        """A variable that gets a name like `stem` at the end, when it is known which names it must not capture."""
        variable = self.new(Op.VAR, (), sort, place, f"{stem}#{len(self._unnamed)}")
        self._unnamed.add(variable)
        return variable

    def close_binder(self, variable: Draft, *parts: Draft) -> None:
        if variable in self._unnamed:
            self._scopes[variable] = parts
        else:
            super().close_binder(variable, *parts)

    def _bind(self, pattern: Node, scope: Scope, is_spelled: bool = False) -> tuple[Draft, Draft, Scope]:
        """The variable that a name or a tuple of names stands for, the pattern as written, and the inner scope."""
        if pattern.kind == "name":
            variable = self.variable(pattern.value, pattern, Unknown(is_member=True))
            return variable, variable, {**scope, pattern.value: variable}
        variable, names = self.unnamed("w", pattern, Unknown(is_member=True)), dict[str, Draft]()
        pending = [(pattern, variable)]
        for node, draft in pending:
            if node.kind == "tuple":
                pending += zip(node.args, self.components(draft, len(node.args), node), strict=True)
            elif node.kind != "name" or node.value in names:
                raise node.error(f"{node.quoted} cannot name this component", "give each a name of its own")
            elif is_spelled:
                names[node.value] = self.spelled("name", [self.variable(node.value, node, draft.sort)], draft, node)
            else:
                names[node.value] = draft
        written: dict[Node, Draft] = {}
        for node, _ in reversed(pending):
            written[node] = self.paired([written[arg] for arg in node.args], node) if node.args else names[node.value]
        return variable, written[pattern], {**scope, **names}

    def _restricted(self, variable: Draft, relation: Node, scope: Scope) -> Recursion[Draft]:
        """`x in S`. The set is read outside the variable's scope, but its term will stand inside."""
        source = relation.args[1]
        collection = self.as_set((yield self.visit(source, scope)), source)
        if not is_in_domain(relation):
            outer = {draft.value for draft in below([collection]) if draft.kind is Op.VAR}
            if variable.value in outer:
                self._unnamed.add(variable)
                variable.value += f"#{len(self._unnamed)}"
        return self.membership(variable, collection, relation)

    def _quantifier(self, node: Node, scope: Scope) -> Recursion[Draft]:
        quantifier, _ = node.value
        if not node.args[1:] or node.args[1].kind != "in" or quantifier.sort:
            unrestricted: Draft = yield super()._quantifier(node, scope)
            return unrestricted
        variable, _, inner = self._bind(node.args[1].args[0], scope)
        restriction = yield self._restricted(variable, node.args[1], scope)
        parts = [(yield self.visit(node.args[0], inner)), restriction]
        expect(parts[0], PROPOSITION, node.args[0])
        if self.mode == "library" and is_in_domain(node.args[1]) and restriction.args[1].value == "R":
            parts.pop()  # there every number is a real
        self.close_binder(variable, *parts)
        return self.new("quantifier", [variable, *parts], PROPOSITION, node, quantifier)

    def _builder(self, node: Node, scope: Scope) -> Recursion[Draft]:
        pattern, source, written = node.args
        variable, names, inner = self._bind(pattern, scope, is_spelled=True)
        restriction = []
        if source.start != pattern.start or source.kind != "constant":  # `{x: p}` has none
            restriction.append((yield self._restricted(variable, Node("in", [pattern, source], node, node), scope)))
        condition = yield self.visit(written, inner)
        expect(condition, PROPOSITION, written)
        self.close_binder(variable, condition, *restriction)
        whole = self.new(Op.SET_OF, [variable, condition, *restriction], some_set(variable.sort), node)
        if names is variable:
            return whole
        for part in below([names]):
            if part.kind is Op.VAR and part is not variable:
                self.close_binder(part, condition)
        return self.spelled("builder", [names, self._set_of(restriction[0]), condition], whole, node)

    def _set_of(self, restriction: Draft) -> Draft:
        """The set of `x in S` as a draft of its own. It is the numbers if the restriction turns out to mean them."""
        if restriction.kind is Op.IN:
            return restriction.args[1]
        return self.new("set of domain", [restriction], some_set(restriction.args[0].sort), restriction.place)

    def _image(self, node: Node, scope: Scope) -> Recursion[Draft]:
        expression, binders, conditions = node.args[0], node.args[1 : node.value + 1], node.args[node.value + 1 :]
        ranges = []
        for binder in binders:
            variable, _, inner = self._bind(binder.args[0], scope)
            source = binder.args[1]
            if conditions and binder is binders[-1]:
                all_of = Node("and", conditions, conditions[0], conditions[-1]) if conditions[1:] else conditions[0]
                source = Node("builder", [*binder.args, all_of], binder, all_of)
            ranges.append((variable, (yield self._range_of(variable, source, scope))))
            scope = inner
        member = yield self.visit(expression, scope)
        whole = self._operator(Node("listed", [expression], node, node), [member])
        for variable, collection in reversed(ranges):
            self.close_binder(variable, whole)
            whole = self.new(Op.BIG_UNION, [variable, collection, whole], whole.sort, node)
        return whole

    def _range_of(self, variable: Draft, source: Node, scope: Scope) -> Recursion[Draft]:
        collection = self.as_set((yield self.visit(source, scope)), source)
        return self._set_of(self.membership(variable, collection, Node("in", [source, source], source, source)))

    def _big(self, op: Op, body: Node, limits: Node, node: Node, scope: Scope) -> Recursion[Draft]:
        limits = plain_limits(limits)
        if limits.kind != "in" or op is Op.BIG_XOR:
            over_range: Draft = yield super()._big(op, body, limits, node, scope)
            return over_range
        variable, _, inner = self._bind(limits.args[0], scope)
        collection = yield self._range_of(variable, limits.args[1], scope)
        term = yield self.visit(body, inner)
        term = self.as_set(term, body) if op in (Op.BIG_UNION, Op.BIG_INTERSECT) else term
        expect(term, self.sort_of_big(op), body)
        self.close_binder(variable, term)
        return self.new(op, [variable, collection, term], term.sort, node)

    # Intervals

    def _interval(self, node: Node, scope: Scope) -> Recursion[Draft]:
        ends = []
        for end, infinity, is_closed in zip(node.args, ("-oo", "oo"), node.value, strict=True):
            if infinity_at(end) != infinity:
                ends.append((yield self.visit(end, scope)))
                expect(ends[-1], NUMBER, end)
            elif is_closed:
                raise end.error(f"an interval cannot hold {end.quoted}", "write a round bracket beside it")
            else:
                ends.append(self.spelled(infinity, [], self.placeholder(end), end))
        return self._between(ends, node.value, node)

    def _between(self, ends: Sequence[Draft], are_closed: tuple[bool, bool], node: Node) -> Draft:
        point = self.unnamed("x", node, NUMBER)
        bounds = [
            self.new(Op.LE if is_closed else Op.LT, pair, PROPOSITION, node)
            for end, pair, is_closed in zip(ends, ([ends[0], point], [point, ends[1]]), are_closed, strict=True)
            if current(end.sort) == NUMBER
        ]
        whole = self.numbers("R", node)
        if bounds:
            condition = self.new(Op.AND, bounds, PROPOSITION, node) if bounds[1:] else bounds[0]
            is_real = self.new(Op.IN, [point, whole], PROPOSITION, node)
            whole = self.new(Op.SET_OF, [point, condition, is_real], set_of(NUMBER), node)
        self.close_binder(point, whole)
        return self.spelled(f"interval{'(['[are_closed[0]]}{')]'[are_closed[1]]}", ends, whole, node)

    # What is left to the end

    def finish(self) -> None:
        self.deferred.settle()
        for draft in self._numerals:
            if isinstance(sort := current(draft.sort), Unknown) and sort.is_member:
                unify(sort, NUMBER)
        for draft in self._choices if self.mode == "library" else ():
            unify(draft.sort, Unknown(is_member=True))
        self.deferred.settle()
        for sequence in self.sequences.values():
            if not unify(sequence.sort, NUMBER) and current(sequence.sort) != PROPOSITION:
                hint = "a recursion gives numbers or truth values; for sets, use `Union(..., i=1..n)`"
                raise sequence.clauses[-1].body.place.error(
                    f"the values of `{sequence.definition.key}` are no numbers", hint
                )
        for family in self.families.values():
            for index in family.args if current(family.sort) == NUMBER and self.mode != "library" else ():
                expect(index, NUMBER, index.place)
        super().finish()
        self._choose_names()

    def by_convention(self, name: Draft, sort: Unknown) -> Sort:
        found = super().by_convention(name, sort)
        if found == NUMBER and self.mode == "plain" and name in self.bound and not self.has_arithmetic:
            raise name.place.error(f"nothing says what `{name.value}` stands for", f"say `{name.value} in Z`, or so")
        return found

    def _choose_names(self) -> None:
        of_sequences = [clause.body for each in self.sequences.values() for clause in each.clauses]
        for variable, parts in self._scopes.items():
            self.budget.check()
            taken = {draft.value for draft in below([*parts, *of_sequences]) if draft.kind in (Op.VAR, Op.AT, Op.CALL)}
            variable.value = fresh_name(variable.value.partition("#")[0], taken)


def _are_sets(kind: str, args: Sequence[Draft]) -> bool:
    return any(is_set(arg.sort) or (kind != "=" and arg.kind is Op.PAIR) for arg in args)


def infinity_at(end: Node) -> str:
    sign, end = ("-" * (end.kind == "negative"), end.args[0]) if end.kind in ("negative", "positive") else ("", end)
    return sign + "oo" if end.kind == "constant" and end.value == "oo" else ""
