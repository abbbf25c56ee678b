"""Turns the tree of a command into a draft, and states what each operator demands of its operands' sorts."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from prover.base.budget import Budget
from prover.syntax.definitions import Definitions
from prover.syntax.inference import (
    Draft,
    Open,
    Unknown,
    caret_between_propositions,
    current,
    expect,
    final,
    is_set,
    some_pair,
    some_set,
    unify,
)
from prover.syntax.scope import NAME_KINDS, Mode, Names, Scope, below
from prover.syntax.spellings import WIDER_FUNCTIONS
from prover.syntax.tree import Node, Token
from prover.terms.nodes import BIG_OPERATORS, DOMAINS, REAL_FUNCTIONS, Op
from prover.terms.sorts import LINE, NUMBER, OUTCOME, POINT, PROPOSITION, SET, bases
from prover.terms.symbols import SIGNATURES, WIDE_SIGNATURES, token_of
from prover.terms.walk import Recursion, fresh_name, unwound

_BIG = {token_of(op): op for op in BIG_OPERATORS}
_OPS = {name: op for op in Op if op not in BIG_OPERATORS for name in (op.value, token_of(op))}
_OPS |= {"negative": Op.NEG, "choose": Op.BINOMIAL, "superset": Op.SUBSET, "psuperset": Op.PSUBSET}
_ONLY_WIDER = {"listed", "integers", "builder", "image", "interval", "oo", "pi", "compose", "inverse", "apply"}
_ONLY_WIDER |= WIDER_FUNCTIONS - {"finite"}
_OF_ANALYSIS = {op.value for op in (*REAL_FUNCTIONS, Op.CONVERGES)}  # the wider notation drafts them by their sorts
_THINGS = {"point": POINT, "line": LINE}
_ARITY = {op: len(signature[0]) for op, signature in SIGNATURES.items()}
_ARITY |= {Op.DISJOINT: 2, Op.POWERSET: 1, Op.CARD: 1, Op.FINITE: 1}


class Drafter(Names):
    def __init__(self, definitions: Definitions, mode: Mode, budget: Budget) -> None:
        super().__init__(definitions, mode, budget)
        self._numerals: list[Draft] = []
        self._ranging: list[Draft] = []
        self.counted: Collection[Node] = ()  # the propositions that stand for 1 or 0

    def draft(self, node: Node, scope: Scope | None = None) -> Draft:
        return unwound(self.visit(node, scope or {}))

    def draft_axioms(self, axioms: Mapping[str, Node]) -> None:
        """They come first, and share their free names with all that follows."""
        for label, body in axioms.items():
            self.axioms[label] = self.draft(body)
            expect(self.axioms[label], PROPOSITION, body)
        self.of_axioms = set(self.drafts)

    def finish(self) -> None:
        self.fix_open_sorts(self._numerals, self._ranging)
        for draft in () if self.is_wider else self.drafts:
            if current(draft.sort) not in (NUMBER, PROPOSITION) and NUMBER in bases(final(draft.sort)):
                raise draft.place.error(f"{draft.place.quoted} cannot hold numbers here", "count with `exists exactly`")

    @cached_property
    def has_arithmetic(self) -> bool:
        """Whether it has numbers, other than to count sets."""
        if any(draft.kind in (Op.CARD, "bars") and is_set(draft.args[0].sort) for draft in self.drafts):
            return False
        return any(current(draft.sort) == NUMBER for draft in self.drafts)

    def visit(self, node: Node, scope: Scope) -> Recursion[Draft]:
        kind = node.kind
        defined = kind == "call" and self.is_defined(node, scope)
        draft: Draft
        if kind in NAME_KINDS:
            draft = yield self.name(node, scope)
            if kind == "applied to a name":
                self.applied_to_a_name.setdefault(draft, node)
        elif kind == "member":
            draft = yield self.member(node, scope)
        elif kind == "quantifier":
            draft = yield self._quantifier(node, scope)
        elif kind == "big":
            if node.value.value not in _BIG:
                raise node.error("a limit has no meaning in this setting", "state it by itself")
            draft = yield self._big(_BIG[node.value.value], node.args[1], node.args[0], node, scope)
        elif kind == "call" and not defined and node.value in _BIG and self._has_range(node):
            draft = yield self._big(_BIG[node.value], node.args[0], node.args[1], node, scope)
        elif kind == "^" and self.mode == "gf2":
            draft = self._power_in_gf2(node, (yield self.visit(node.args[0], scope)))
        elif kind == "=" and any(arg.kind == "game" for arg in node.args):
            draft = self._game(node)
        elif kind in ("+", "-", "*") and any(arg.kind == "dots" for arg in node.args):
            draft = yield self._dotted(node, scope)
        else:
            args = []
            for arg in node.args:
                known = self.plain_name(arg, scope) if arg.kind == "name" and arg not in self.counted else None
                args.append(known or (yield self.visit(arg, scope)))
            draft = (yield self.call(node, args, scope)) if defined else self._operator(node, args)
        return draft

    def _dotted(self, node: Node, scope: Scope) -> Recursion[Draft]:
        stand_ins, args = (yield self.stand_ins_for(node, scope)), []
        for arg in node.args:
            args.append((yield self.visit(arg, {**scope, **stand_ins})))
        draft = self._operator(node, args)
        self.stand_ins[draft] = list(stand_ins.values())
        return draft

    def _expect_all(self, args: Sequence[Draft], sort: Open, node: Node) -> None:
        for arg, place in zip(args, node.args, strict=True):
            if arg.sort is not sort:
                expect(arg, sort, place)

    def _operator(self, node: Node, args: list[Draft]) -> Draft:
        kind = node.value if node.kind == "call" else node.kind
        if self.mode == "gf2" and (draft := self._in_gf2(kind, node, args)):
            return draft
        word = node.value if kind == "constant" else kind
        if word in _ONLY_WIDER and not (self.is_wider and word in _OF_ANALYSIS):
            hint = "state it by itself; in axioms, write an operation with `*`"
            raise node.error(f"{node.quoted} has no meaning in axioms, in a geometry or in Boolean algebra", hint)
        match kind:
            case "numeral" if node.value in (0, 1) and len(node.text.strip("()")) == 1:
                self._numerals.append(self.new("numeral", (), Unknown(), node, node.value))
                return self._numerals[-1]
            case "numeral":
                return self.new("numeral", (), NUMBER, node, node.value)
            case "constant" if node.value in ("true", "false"):
                return self.new(Op.TRUTH, (), PROPOSITION, node, node.value == "true")
            case "constant":
                return self.new(_OPS[node.value], (), some_set() if node.value == "empty" else SET, node)
            case "dots":
                return self.new("dots", (), Unknown(), node)
            case "===" | "|-" | "nand" | "nor" if len(args) >= 2:
                if kind == "===" and all(is_set(arg.sort) or current(arg.sort) == NUMBER for arg in args):
                    hint = "use `=` between sets or numbers, with brackets round it; a congruence ends in `(mod m)`"
                    raise node.value.error(f"{node.value.quoted} stands between propositions here", hint)
                self._expect_all(args, PROPOSITION, node)
                return self.new(kind, args, PROPOSITION, node)
            case "+" | "positive":
                self._expect_all(args, NUMBER, node)
                return self.new("+", args, NUMBER, node)
            case "-" | "=" | "distinct" if len(args) >= 2:
                self._expect_all(args, args[0].sort, node)
                return self.new(kind, args, args[0].sort if kind == "-" else PROPOSITION, node)
            case "bars":
                return self.new(kind, args, NUMBER, node)
            case "^":
                return self._power(node, *args)
            case "×":
                return self._times(node, args)
            case "on":
                return self._on(node, args)
            case "range":
                raise node.error("a range belongs to a sum or a family", "write it as in `sum(i^2, i=1..n)`")
            case "approach":
                raise node.error(f"{node.quoted} belongs to a limit", "write it as in `limit(1/n, n -> oo)`")
            case "game":
                raise node.error("the value of a game needs an outcome", node.write(f"{node.text} = draw"))
        return self._with_signature(_OPS.get(kind), node, args)

    def _with_signature(self, op: Op | None, node: Node, args: list[Draft]) -> Draft:
        if node.kind == "tuple" and len(args) == 2:
            for arg, place in zip(args, node.args, strict=True):
                if not unify(arg.sort, Unknown(is_member=True)):
                    raise place.error("a pair holds elements or sets", "define a function with `let` before its use")
            return self.new(Op.PAIR, args, some_pair(args[0].sort, args[1].sort), node)
        if node.kind == "tuple":
            raise node.error("only pairs are supported", "nest them as in `((x, y), z)`, or define the function first")
        if op is None or len(args) != _ARITY.get(op, max(2, len(args))):
            count = _ARITY.get(op, "2 or more") if op else "2 or more"
            raise node.error(f"{node.quoted} has the wrong number of arguments", f"give it {count}")
        if op in SIGNATURES:
            for arg, sort, place in zip(args, SIGNATURES[op][0], node.args, strict=True):
                expect(arg, sort, place)
            return self.new(op, args, SIGNATURES[op][1], node)
        if op in WIDE_SIGNATURES:
            self._expect_all(args, WIDE_SIGNATURES[op][0], node)
            return self.new(op, args, WIDE_SIGNATURES[op][1], node)
        if op is Op.CROSS:
            return self.new(op, args, self._product_sort(node, args), node)
        collection = some_set()
        if op is Op.IN:
            expect(args[1], collection, node.args[1])
            expect(args[0], collection.parts[0], node.args[0])
            return self.new(op, args, PROPOSITION, node)
        self._expect_all(args, collection, node)
        if node.kind in ("superset", "psuperset"):
            return self.new(op, args[::-1], PROPOSITION, node, "reversed")
        relation = op in (Op.SUBSET, Op.PSUBSET, Op.DISJOINT, Op.FINITE)
        sorts = {Op.POWERSET: some_set(collection), Op.CARD: NUMBER}
        return self.new(op, args, PROPOSITION if relation else sorts.get(op, collection), node)

    def _product_sort(self, node: Node, args: list[Draft]) -> Open:
        factors = [some_set(), some_set()]
        for arg, factor, place in zip(args, factors, node.args, strict=True):
            expect(arg, factor, place)
        return some_set(some_pair(factors[0].parts[0], factors[1].parts[0]))

    def _times(self, node: Node, args: list[Draft]) -> Draft:
        draft = self.new("×", args, Unknown(), node)

        def settle() -> bool:
            if any(is_set(part.sort) for part in (draft, *args)):
                draft.kind, result = Op.CROSS, self._product_sort(node, args)
            elif all(isinstance(current(part.sort), Unknown) for part in (draft, *args)):
                return False
            else:
                self._expect_all(args, NUMBER, node)
                draft.kind, result = Op.MUL, NUMBER
            wanted, draft.sort = draft.sort, result
            expect(draft, wanted, node)
            return True

        self.deferred.add(settle)
        return draft

    def _power(self, node: Node, base: Draft, exponent: Draft) -> Draft:
        if PROPOSITION in (current(base.sort), current(exponent.sort)):
            raise caret_between_propositions(node)
        draft = self.new("^", [base, exponent], base.sort, node)

        between_names = exponent.kind is Op.VAR and not _is_c(node.args[1])
        self._numerals += [base] * between_names  # a number, unless the rest shows it to be a proposition

        def settle() -> bool:
            if (between_names or _is_c(node.args[1])) and isinstance(current(base.sort), Unknown):
                return False
            if _is_c(node.args[1]) and is_set(base.sort):
                expect(base, SET, node.args[0])
                draft.kind, draft.args = Op.COMPLEMENT, [base]
            elif is_set(base.sort):
                raise node.error("a set has no powers", f"for its complement, {node.write(node.args[0].text + '^c')}")
            elif current(base.sort) == PROPOSITION:
                raise caret_between_propositions(node)
            else:
                self._expect_all(draft.args, NUMBER, node)
            return True

        self.deferred.add(settle)
        return draft

    def _on(self, node: Node, args: list[Draft]) -> Draft:
        if self.mode != "unused":
            flipped = current(args[0].sort) == LINE
            for arg, sort, place in zip(args, (LINE, POINT) if flipped else (POINT, LINE), node.args, strict=True):
                expect(arg, sort, place)
            args = args[::-1] if flipped else args
        return self.new(Op.ON, args, PROPOSITION, node)

    def _in_gf2(self, kind: str, node: Node, args: list[Draft]) -> Draft | None:
        if kind == "numeral" and node.value.denominator == 1:
            return self.new(Op.TRUTH, (), PROPOSITION, node, node.value % 2 == 1)
        if kind not in ("+", "-", "*", "×", "negative", "positive"):
            return None
        self._expect_all(args, PROPOSITION, node)
        return self.new(Op.XOR if kind in "+-" else Op.AND, args, PROPOSITION, node, "gf2") if args[1:] else args[0]

    def _power_in_gf2(self, node: Node, base: Draft) -> Draft:
        exponent = node.args[1]
        expect(base, PROPOSITION, node.args[0])
        if _is_c(exponent):
            return self.new(Op.NOT, [base], PROPOSITION, node, "gf2")
        if exponent.kind != "numeral" or exponent.value.denominator != 1:
            raise caret_between_propositions(node)
        return base if exponent.value else self.new(Op.TRUTH, (), PROPOSITION, node, True)

    def _quantifier(self, node: Node, scope: Scope) -> Recursion[Draft]:
        quantifier, name = node.value
        noun = name.value.lower().removesuffix("s") if self.mode == "geometry" else ""
        variable = self.variable(name.value, name, _THINGS.get(quantifier.sort or noun))
        inner = {**scope, name.value: variable}
        args = [variable, (yield self.visit(node.args[0], inner))]
        expect(args[1], PROPOSITION, node.args[0])
        if node.args[1:]:
            restriction = node.args[1]
            domain = restriction.args[-1]
            if is_in_domain(restriction):
                args.append(self._domain_or_set(restriction, variable, (yield self.visit(domain, scope))))
            else:
                args.append((yield self.visit(restriction, inner)))
        self.close_binder(variable, *args[1:])
        is_word = len(name.value) > 1 and name.value.isalpha() and not quantifier.sort
        if is_word and (quantifier.count or self.mode == "geometry") and variable not in below(args[1:]):
            self._count_things(variable, name, args[1:])
        return self.new("quantifier", args, PROPOSITION, node, quantifier)

    def _count_things(self, variable: Draft, noun: Token, body: list[Draft]) -> None:
        """The word in `exists exactly 6 points` names nothing, but says what is counted."""
        things = noun.value.lower().removesuffix("s")
        if self.mode == "geometry" and things in _THINGS:
            variable.value = fresh_name("P" if things == "point" else "l", {d.value for d in below(body) if not d.args})
        elif self.mode == "geometry":
            raise noun.error(f"a geometry has no {noun.quoted}", noun.write("points", "lines"))
        elif self.mode != "unused":
            hint = "start with `in fano:` or `from System:`" if things in _THINGS else noun.write("x: x in A")
            raise noun.error(f"there are no {noun.quoted} to count here", hint)

    def _domain_or_set(self, node: Node, variable: Draft, collection: Draft) -> Draft:
        """`forall x in R` speaks of the real numbers if x is a number, and else of a set called R."""
        draft = self.new("domain", [variable, collection], PROPOSITION, node, node.args[1].value)

        def settle() -> bool:
            if is_set(collection.sort) or current(variable.sort) != NUMBER:
                if not is_set(collection.sort) and isinstance(current(variable.sort), Unknown):
                    return False
                if current(variable.sort) == PROPOSITION:  # no set holds one
                    expect(variable, some_set().parts[0], node.args[0])
                expect(collection, some_set(variable.sort), node.args[1])
                draft.kind, draft.value = Op.IN, None
            return True

        self.deferred.add(settle)
        return draft

    def _has_range(self, call: Node) -> bool:
        """`And(p, q)` is a plain conjunction, and `And(p[i], i in I)` a family's."""
        ranged = len(call.args) == 2 and call.args[1].kind in ("range", "in")
        if not ranged and call.value not in ("and", "or", "xor"):
            raise call.error(f"{call.quoted} needs a range", f"write it as in `{call.text.split('(')[0]}(..., i=1..n)`")
        return ranged

    def _big(self, op: Op, body: Node, limits: Node, node: Node, scope: Scope) -> Recursion[Draft]:
        over_range = limits.kind == "range"
        start = limits.args[0] if over_range else limits
        if start.kind != ("=" if over_range else "in") or start.args[0].kind != "name":
            raise limits.error(f"{limits.quoted} is not a range", "write it as in `i=1..n`, or `i in I` for a family")
        if not over_range and op in (Op.SUM, Op.PRODUCT, Op.BIG_XOR):
            raise limits.error("this operator needs a finite range", limits.write(f"{start.args[0].text}=1..n"))
        variable = self.variable(start.args[0].value, start.args[0], NUMBER if over_range else Unknown(is_member=True))
        args = [variable]
        for end in (start.args[1], limits.args[1]) if over_range else (start.args[1],):
            args.append((yield self.visit(end, scope)))
            expect(args[-1], NUMBER if over_range else some_set(variable.sort), end)
        args.append((yield self.visit(body, {**scope, start.args[0].value: variable})))
        expect(args[-1], self.sort_of_big(op), body)
        self._ranging.append(variable)
        self.close_binder(variable, args[-1])
        return self.new(op, args, args[-1].sort, node)

    def sort_of_big(self, op: Op) -> Open:
        if op in (Op.BIG_UNION, Op.BIG_INTERSECT):
            return some_set() if op is Op.BIG_UNION or self.is_wider else SET
        return NUMBER if op in (Op.SUM, Op.PRODUCT) else PROPOSITION

    def _game(self, node: Node) -> Draft:
        game, outcome = sorted(node.args, key=lambda arg: arg.kind != "game")
        word = outcome.value.lower() if outcome.kind == "name" else ""
        if word not in ("x", "o", "draw"):
            raise outcome.error(f"{outcome.quoted} is not an outcome", outcome.write("X", "O", "draw"))
        value = self.new("game", (), OUTCOME, game, game.value)
        claimed = self.new(Op.OUTCOME, (), OUTCOME, outcome, word if word == "draw" else word.upper())
        return self.new(Op.EQ, [value, claimed], PROPOSITION, node)


def is_in_domain(node: Node) -> bool:
    """Whether it is written like `x in Z`."""
    return node.kind == "in" and node.args[1].kind == "name" and node.args[1].value in DOMAINS


def _is_c(exponent: Node) -> bool:
    return exponent.kind == "name" and exponent.value == "c"
