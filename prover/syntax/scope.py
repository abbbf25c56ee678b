"""Resolves names: bound, free and defined ones, families and sequences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from prover.base import limits
from prover.base.budget import Budget
from prover.syntax.context import Context
from prover.syntax.definitions import Definition, Definitions
from prover.syntax.inference import Deferred, Draft, Open, Unknown, current, expect, is_open, some_set, unify
from prover.syntax.tree import Node, Span
from prover.syntax.unknown_words import unknown_function
from prover.terms.nodes import Op
from prover.terms.sorts import ELEMENT, INDEX, LINE, NUMBER, POINT, PROPOSITION, SET, Sort
from prover.terms.walk import Recursion, fresh_name

if TYPE_CHECKING:
    from prover.syntax.clauses import Pattern

Mode = Literal[
    "plain",
    "gf2",
    "geometry",
    "predicates",  # undefined names may be applied to elements
    "algebra",  # the same in a system of axioms, with `*` and `+` as functions
    "unused",  # a definition that no statement gives a setting
    "library",  # a formula of the trusted library
]
WITH_PREDICATES = ("predicates", "algebra")
Scope = Mapping[str, Draft]
APPLIED_KINDS = ("applied name", "applied to a name")  # these have a bracket after them
NAME_KINDS = ("name", *APPLIED_KINDS)


class DraftClause(NamedTuple):
    patterns: Sequence["Pattern"]
    names: Mapping[str, Draft]
    body: Draft


class DraftSequence(NamedTuple):
    """Any recursion."""

    definition: Definition
    clauses: Sequence[DraftClause]
    sort: Open


class Names:
    """The half of drafting that deals with names. `Drafter` adds the operators."""

    is_wider = False

    def __init__(self, definitions: Definitions, mode: Mode, budget: Budget) -> None:
        self.definitions, self.mode, self.budget = definitions, mode, budget
        self.drafts: list[Draft] = []  # children first
        self.free: dict[str, Draft] = {}
        self.bound: list[Draft] = []
        self.renamed: dict[Draft, str] = {}  # the bound names as written, where they would have captured another
        self.families: dict[str, Draft] = {}
        self.sequences: dict[str, DraftSequence] = {}
        self.expansions: dict[tuple[str, tuple[Draft, ...]], Draft] = {}
        self.applied_to_a_name: dict[Draft, Span] = {}  # the `f(x)` that is a product
        self.stand_ins: dict[Draft, list[Draft]] = {}  # of each sum or product with dots
        self.axioms: dict[str, Draft] = {}  # of a system that is no geometry, by their labels
        self.of_axioms: set[Draft] = set()  # all that was drafted for them
        self.taken_for_elements: list[Draft] = []  # the names that only their setting makes elements
        self.declarations: dict[Draft, tuple[Draft, Draft]] = {}  # of `given`: the source and the target
        self.arguments: list[tuple[Draft, Draft]] = []  # of declared names, each with the set that it should lie in
        self.shown: dict[str, Draft | None] = {}  # the `let` of each function that stays a name in the reading
        self.context: Context | None = None  # of a line in a proof
        self.deferred = Deferred()
        self._subscripted: set[str] = set()  # the stems that turned out to be families
        self._applied: dict[Draft, Node] = {}
        self._alone: set[Draft] = set()
        self._expanding: dict[str, Sequence[Draft]] = {}
        self._value_sorts: dict[str, Open] = {}  # of the recursions, also while they are drafted

    def visit(self, node: Node, scope: Scope) -> Recursion[Draft]:
        raise NotImplementedError

    def new(self, kind: Op | str, args: Sequence[Draft], sort: Open, place: Span, value: object = None) -> Draft:
        draft = Draft(kind, args, sort, place, value)
        self.drafts.append(draft)
        if len(self.drafts) % 1024 == 0:
            self.budget.check()
            if len(self.drafts) > limits.TERM_NODES:
                message = f"with its definitions, this is beyond the limit of {limits.TERM_NODES:,} symbols"
                raise place.error(message, "split it into smaller statements")
        return draft

    def variable(self, name: str, place: Span, sort: Open | None = None) -> Draft:
        if sort is None and self.mode == "geometry":
            sort = POINT if name[0].isupper() else LINE
        return self.new(Op.VAR, (), sort or (PROPOSITION if self.mode == "gf2" else Unknown()), place, name)

    def sort_in_context(self, name: str) -> Sort | None:
        known = self.context.names.get(name) if self.context else None
        return known.sort if known else None

    def plain_name(self, node: Node, scope: Scope) -> Draft | None:
        """The quick path, for a name that needs nothing expanded."""
        name = node.value
        draft = scope.get(name) or self.expansions.get((name, ()))
        if draft is None:
            if name in self.definitions.named or ("_" in name and self._is_indexed(name, scope)):
                return None
            if name == "U" and self.mode not in ("gf2", "geometry"):
                return self.new(Op.UNIVERSE, (), SET, node)
            known = self.sort_in_context(name)
            draft = self.free.get(name) or self.free.setdefault(name, self.variable(name, node, known))
            if node.kind == "name" or known:
                self._alone.add(draft)
            else:
                self._applied.setdefault(draft, node)
        return draft

    def name(self, node: Node, scope: Scope) -> Recursion[Draft]:
        draft = self.plain_name(node, scope)
        if draft is None and node.value in self.definitions.named:
            draft = yield self.expand(node, [])
        if draft is not None:
            return draft
        stem, subscript = node.value.split("_", 1)
        kind, value = ("numeral", int(subscript)) if subscript.isdigit() else ("name", subscript)
        member: Draft = yield self.member(Node("member", [Node(kind, (), node, node, value)], node, node, stem), scope)
        return member

    def stand_ins_for(self, dotted: Node, scope: Scope) -> Recursion[Scope]:
        """The pattern beside dots is read before any name gets its value, so such names get stand-ins till then."""
        stand_ins, nodes = {}, list(dotted.args)
        for node in nodes:
            nodes += node.args
            if node.kind in NAME_KINDS and node.value not in stand_ins:
                definition = self.definitions.named.get(node.value)
                is_constant = definition and definition.clauses and not definition.arity
                if node.value in scope or (is_constant and node.value not in self._expanding):
                    value = yield self.name(node, scope)
                    stand_ins[node.value] = self.new("stand-in", [value], value.sort, node, node.value)
        return stand_ins

    def _is_indexed(self, name: str, scope: Scope) -> bool:
        """Whether `A_i` is the member `A[i]`, and not a name of its own."""
        stem, subscript = name.split("_", 1)
        if subscript in scope and len(subscript) == 1:
            self._subscripted.add(stem)
        simple = len(subscript) == 1 or (subscript.isdigit() and len(subscript) < 100)
        return simple and (stem in self._subscripted or stem in self.families or stem in self.definitions.functions)

    def members_read_as_names(self) -> set[str]:
        """The families of which a member such as `A_1` was met before the family itself."""
        return {name.split("_")[0] for name in self.free if "_" in name and self._is_indexed(name, {})}

    def assume_families(self, stems: set[str]) -> None:
        self._subscripted |= stems

    def member(self, node: Node, scope: Scope) -> Recursion[Draft]:
        indices = []
        for arg in node.args:
            indices.append((yield self.visit(arg, scope)))
        if node.value in self.definitions.functions:
            call: Draft = yield self.call(node, indices, scope)
            return call
        if node.value in self.definitions.named or node.value in scope:
            raise node.error(f"`{node.value}` is not a family", "give the family a name of its own")
        draft = self.new(Op.AT, indices, PROPOSITION if self.mode == "gf2" else Unknown(), node, node.value)
        if self.context and (known := self.context.families.get(node.value)) and node.value not in self.families:
            places = [self.variable("i", node, index.sort) for index in known.args]
            self.families[node.value] = Draft(Op.AT, places, known.sort, node, node.value)
        sample = self.families.setdefault(node.value, draft)
        if len(sample.args) != len(indices):
            raise node.error(
                f"the family `{node.value}` has {len(sample.args)} indices elsewhere", "give it as many here"
            )
        expect(draft, sample.sort, node)
        for index, earlier, arg in zip(indices, sample.args, node.args, strict=True):
            expect(index, earlier.sort, arg)
        return draft

    def is_defined(self, call: Node, scope: Scope) -> bool:
        return call.value in self.definitions.functions

    def call(self, node: Node, arguments: Sequence[Draft], scope: Scope) -> Recursion[Draft]:
        return self.expand(node, arguments)

    def expand(self, node: Node, arguments: Sequence[Draft]) -> Recursion[Draft]:
        name = node.value
        definition = self.definitions.named[name]
        wanted = definition.arity
        if len(arguments) != wanted:
            example = f"{name}({', '.join(definition.parameters) or 'n'})"
            noun = "argument" if wanted == 1 else "arguments"
            raise node.error(f"`{name}` takes {wanted} {noun}", f"write it as in `{example}`")
        if definition.body is None and wanted < 2:
            raise node.error(f"`{name}` has first values but no rule", f"add one, as in `let {name}(n) = ...`")
        if definition.is_sequence or (self.is_wider and self.definitions.is_recursive(name)):
            for argument, place in zip(arguments, node.args, strict=True):
                expect(argument, NUMBER, place)
            return self.new(Op.CALL, arguments, (yield self._sequence(definition)), node, name)
        if name in self._expanding or definition.matched:
            hint = f"list its first values, as in `let {name}(0) = 1`" if wanted == 1 else "define it from other names"
            raise node.error(f"the recursion in `{name}` has no first value to descend to", hint)
        key = (name, tuple(arguments))
        if key not in self.expansions:
            self._expanding[name] = arguments
            scope = dict(zip(definition.parameters, arguments, strict=True))
            self.expansions[key] = yield self.visit(definition.clauses[0].body, scope)
            del self._expanding[name]
        return self.expansions[key]

    def _sequence(self, definition: Definition) -> Recursion[Open]:
        """Draft its clauses, once. Returns the sort of its values."""
        name = definition.key
        if name not in self._value_sorts:
            sort = self._value_sorts[name] = Unknown() if self.is_wider else NUMBER
            outer, self._expanding = self._expanding, {}
            clauses = []
            for clause in definition.clauses:
                names = {each: self.variable(each, clause.body, NUMBER) for each in clause.names}
                clauses.append(DraftClause(clause.patterns, names, (yield self.visit(clause.body, names))))
                expect(clauses[-1].body, sort, clause.body)
                for parameter in names.values():
                    self.close_binder(parameter, clauses[-1].body)
            self._expanding = outer
            self.sequences[name] = DraftSequence(definition, clauses, sort)
        return self._value_sorts[name]

    def close_binder(self, variable: Draft, *parts: Draft) -> None:
        """A definition may have brought another variable of the same name into the binder's scope."""
        self.bound.append(variable)
        if not self.expansions and not self._expanding:
            return
        inside = [draft for draft in below(parts) if draft.kind is Op.VAR and draft is not variable]
        arguments = set(below([argument for given in self._expanding.values() for argument in given]))
        closed = set(self.bound)
        for namesake in (draft for draft in inside if draft.value == variable.value and draft not in closed):
            name = variable.value
            if namesake is self.free.get(name) and namesake not in arguments:
                hint = f"make it a parameter, as in `let f({name}) = ...`, or rename one of the two"
                raise variable.place.error(f"a definition that is used here has a `{name}` of its own", hint)
            self.renamed.setdefault(variable, name)
            variable.value = fresh_name(name[0], {name, *self.definitions.named, *(draft.value for draft in inside)})

    def fix_open_sorts(self, numerals: Sequence[Draft], ranging: Sequence[Draft]) -> None:
        """Give each name that nothing fixes its sort by convention. `ranging` are the indices of big operators."""
        self.deferred.settle()
        indices = [index for sample in self.families.values() for index in sample.args]
        for draft in [*ranging, *indices, *numerals]:
            if isinstance(sort := current(draft.sort), Unknown) and not self._is_parameter(sort):
                unify(sort, INDEX if sort.is_member else NUMBER)
        self.deferred.settle()
        named = [each for each in [*self.free.values(), *self.bound, *self.families.values()] if is_open(each.sort)]
        cases: dict[Open, Draft] = {}
        named = [draft for draft in named if not self._is_parameter(draft.sort)]
        for draft in named:
            other = cases.setdefault(current(draft.sort), draft)
            if other.value[0].isupper() != draft.value[0].isupper() and self.mode != "unused":
                message = f"nothing says whether `{other.value}` and `{draft.value}` are sets or numbers"
                raise draft.place.error(message, "write sets with capitals, and numbers and elements in lower case")
        for draft in named:
            if isinstance(sort := current(draft.sort), Unknown):
                unify(sort, self.by_convention(draft, sort))
                self.deferred.settle()
        for draft, node in self._applied.items():
            if draft not in self._alone and self.mode != "unused":
                raise unknown_function(node, self.definitions.spellings)

    def by_convention(self, name: Draft, sort: Unknown) -> Sort:
        if name.value[0].isupper():
            return some_set()
        if name.kind is Op.AT:
            return PROPOSITION
        return ELEMENT if sort.is_member else NUMBER

    def _is_parameter(self, sort: Open) -> bool:
        """In the library, members may be of any sort."""
        known = current(sort)
        return self.mode == "library" and isinstance(known, Unknown) and known.is_member


def below(roots: Sequence[Draft]) -> Iterator[Draft]:
    seen, pending = set(roots), list(roots)
    while pending:
        draft = pending.pop()
        yield draft
        pending += [arg for arg in draft.args if arg not in seen]
        seen.update(draft.args)
