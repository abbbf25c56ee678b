"""Drafts the sets and quantifiers of the wider notation, in which members may be numbers."""

from collections.abc import Sequence
from functools import reduce

from prover.base.budget import Budget
from prover.syntax.definitions import Definitions
from prover.syntax.drafting import Drafter, is_in_domain
from prover.syntax.inference import (
    Draft,
    Open,
    Unknown,
    current,
    expect,
    final,
    is_open,
    is_set,
    member_of,
    simple_parts,
    some_pair,
    some_set,
    unify,
)
from prover.syntax.scope import Mode, Scope, below
from prover.syntax.tree import Node, Span
from prover.terms.nodes import DOMAINS, Op
from prover.terms.sorts import ELEMENT, NUMBER, PROPOSITION, Sort, set_of
from prover.terms.walk import Recursion, fresh_name

_NUMBER_SET = set_of(NUMBER)
_OF_SETS = {"union", "intersect", "symdiff", "\\", "cross", "subset", "psubset", "superset", "psuperset"}
_OF_SETS |= {"powerset", "disjoint", "card", "finite"}
_BESIDE_LETTERS = "PY"  # as in `P, Q, R` and `X, Y, Z`
_PERHAPS_OF_SETS = ("=", "-", "×")


class MemberDrafter(Drafter):
    is_wider = True

    def __init__(self, definitions: Definitions, mode: Mode, budget: Budget) -> None:
        super().__init__(definitions, mode, budget)
        self._unnamed: set[Draft] = set()  # the bound variables whose names are ours to choose
        self._scopes: dict[Draft, Sequence[Draft]] = {}  # of those, the inner ones first
        self._in_letters: list[Draft] = []  # each `x in Z`, where only the sorts can tell what Z is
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

    def numbers(self, letter: str, place: Span) -> Draft:
        return self.new(Op.NUMBERS, (), _NUMBER_SET, place, letter)

    def plain_name(self, node: Node, scope: Scope) -> Draft | None:
        if self.mode == "library" and node.value in DOMAINS and node.value not in scope:
            return self.numbers(node.value, node)
        return super().plain_name(node, scope)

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
                return self.new(Op.RANGE, args, _NUMBER_SET, node)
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
                raise node.error(f"{node.quoted} is no number", "it can only end an interval, as in `(0, oo)`")
        return super()._operator(node, args)

    def membership(self, member: Draft, collection: Draft, node: Node) -> Draft:
        if not is_in_domain(node) or collection.kind is Op.NUMBERS:
            return self._with_signature(Op.IN, node, [member, collection])
        expect(member, Unknown(is_member=True), node.args[0])
        draft = self.new("domain", [member, collection], PROPOSITION, node, node.args[1].value)
        self._in_letters.append(draft)
        self.deferred.add(lambda: self._settle_letter(draft, node))
        return draft

    def _settle_letter(self, draft: Draft, node: Node) -> bool:
        """A number lies in the numbers Z, unless the text has a set of its own by that name."""
        member, collection = draft.args
        is_own = collection is not self.free.get(draft.value)
        if is_own and is_open(collection.sort):
            return False
        if is_own and _holds_pairs(collection) and current(member.sort) == NUMBER:  # beside `given R: relation on Z`
            return True
        if is_own and _holds_pairs(collection) and is_open(member.sort):
            return False
        if is_set(collection.sort) and (is_own or current(member.sort) != NUMBER):
            expect(member, member_of(collection.sort), node.args[0])
        elif is_open(member.sort) and not is_open(collection.sort):
            expect(member, NUMBER, node.args[0])
        if not (is_own and is_set(collection.sort)) and (is_open(member.sort) or current(member.sort) == NUMBER):
            return not is_open(member.sort)
        expect(collection, some_set(member.sort), node.args[1])
        draft.kind, draft.value = Op.IN, None
        return True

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
            if _infinity(end) != infinity:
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
            whole = self.new(Op.SET_OF, [point, condition, is_real], _NUMBER_SET, node)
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
        self._fix_members_of_letters()
        super().finish()
        self._take_letters_for_numbers()
        self._choose_names()

    def by_convention(self, name: Draft, sort: Unknown) -> Sort:
        found = super().by_convention(name, sort)
        if found == NUMBER and self.mode == "plain" and name in self.bound and not self.has_arithmetic:
            raise name.place.error(f"nothing says what `{name.value}` stands for", f"say `{name.value} in Z`, or so")
        return found

    def _fix_members_of_letters(self) -> None:
        """Where nothing says what N, Z, Q or R holds, that is numbers, unless it looks like one of several sets."""
        self.deferred.settle()
        named = [*self.declarations, *(self.free[name] for name in _BESIDE_LETTERS if name in self.free)]
        indices = [index for family in self.families.values() for index in family.args]
        shared = {part for draft in named for part in simple_parts(draft.sort)}
        shared.update(current(index.sort) for index in indices)
        of_numbers = {draft.args[1] for draft in self._in_letters if current(draft.args[0].sort) == NUMBER}
        for letter in self._letters_in_use():
            if is_open(letter.sort) and letter not in indices:
                unify(letter.sort, some_set())
            if is_set(letter.sort) and (letter in of_numbers or member_of(letter.sort) not in shared):
                unify(letter.sort, _NUMBER_SET)
        for draft in self._in_letters:
            member, collection = draft.args
            if is_open(member.sort) and _holds_pairs(collection):
                unify(member.sort, member_of(collection.sort))
            elif is_open(member.sort) and collection is self.free.get(draft.value):
                if current(member.sort) not in shared:
                    unify(member.sort, NUMBER)
                elif not any(current(member.sort) is current(index.sort) for index in indices):
                    unify(member.sort, ELEMENT)

    def _letters_in_use(self) -> list[Draft]:
        """The free N, Z, Q and R that stand anywhere but in `x in Z`."""
        used = {arg for draft in self.drafts for arg in draft.args[: 1 if draft.kind == "domain" else None]}
        in_domains = {draft.args[1] for draft in self._in_letters}
        letters = (self.free[name] for name in DOMAINS if name in self.free)
        return [letter for letter in letters if letter in used or letter not in in_domains]

    def _take_letters_for_numbers(self) -> None:
        in_use = self._letters_in_use()
        for name in DOMAINS:
            if (letter := self.free.get(name)) and (letter not in in_use or final(letter.sort) == _NUMBER_SET):
                letter.kind, letter.sort = Op.NUMBERS, _NUMBER_SET
                del self.free[name]

    def _choose_names(self) -> None:
        of_sequences = [clause.body for each in self.sequences.values() for clause in each.clauses]
        for variable, parts in self._scopes.items():
            self.budget.check()
            taken = {draft.value for draft in below([*parts, *of_sequences]) if draft.kind in (Op.VAR, Op.AT, Op.CALL)}
            variable.value = fresh_name(variable.value.partition("#")[0], taken)


def _holds_pairs(collection: Draft) -> bool:
    return is_set(collection.sort) and final(collection.sort).parts[0].kind == "pair"


def _are_sets(kind: str, args: Sequence[Draft]) -> bool:
    return any(is_set(arg.sort) or (kind != "=" and arg.kind is Op.PAIR) for arg in args)


def _infinity(end: Node) -> str:
    sign, end = ("-" * (end.kind == "negative"), end.args[0]) if end.kind in ("negative", "positive") else ("", end)
    return sign + "oo" if end.kind == "constant" and end.value == "oo" else ""
