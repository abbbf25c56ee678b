"""Builds terms from a draft whose sorts are settled, and refuses what only the sorts show to be unclear."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import partial, reduce
from importlib import import_module
from typing import Any, cast

from prover.base.lazy import lazily
from prover.syntax.domains import Domains, is_restriction_of
from prover.syntax.drafting import Drafter
from prover.syntax.inference import Draft, final, mismatch
from prover.syntax.tree import Node, Span, Token, placed, two_groupings
from prover.terms.nodes import IllSorted, Op, Term, applied, in_domain, joined, make, numeral, paired, truth, var
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, PROPOSITION, map_of
from prover.terms.statement import Declaration, Domain
from prover.terms.walk import fresh_name

_dots = lazily("prover.syntax.dots")

_BINARY_SET_OPERATORS = (Op.UNION, Op.INTERSECT, Op.SYMDIFF, Op.DIFFERENCE, Op.CROSS)
_DOTS_HINT = "write it as in `1 + 2 + ... + n`, or with a range, as in `sum(i, i=1..n)` or `Union(A[i], i=1..n)`"


class Builder:
    def __init__(
        self,
        drafter: Drafter,
        whole: Draft,
        opened: Collection[Draft] = (),
        conditions: Sequence[Draft] = (),
        stated: Mapping[Draft, Domain] | None = None,
    ) -> None:
        """`opened` are the quantifiers over numbers that lead the statement, whose names simply become free."""
        self.terms: dict[Draft, Term] = {}
        self.notes: dict[str, None] = {}
        self.game: Any = None
        self.domains = Domains(drafter, self.terms, whole, conditions, stated or {})
        self.declarations: dict[Term, Declaration] = {}
        self._drafter, self._whole, self._opened = drafter, whole, opened
        self._stand_ins: dict[str, str] = {}
        self._unconfirmed: list[tuple[Span, Any]] = []
        for draft in drafter.budget.paced(drafter.drafts):
            if draft.kind != "dots":
                try:
                    self.terms[draft] = self._build(draft)
                except IllSorted as error:
                    raise draft.place.error(f"the sorts do not fit here: {error}", "check the operands") from None
        for symbol, (source, target) in drafter.declarations.items():
            self.declarations[self.terms[symbol]] = Declaration(self.terms[source], self.terms[target])

    def written(self) -> dict[Draft, Term]:
        """The terms with their abbreviations, for those drafts that have any."""
        meanings, written = self.terms, dict[Draft, Term]()
        if any(draft.kind is Op.SPELLED for draft in meanings):
            self.terms = dict(meanings)
            for draft in self._drafter.budget.paced(list(meanings)):
                if draft.kind is Op.SPELLED:
                    parts = [self.terms[part] for part in draft.args[: None if draft.value == "let" else -1]]
                    last = [] if draft.value == "let" else [meanings[draft]]
                    self.terms[draft] = written[draft] = make(Op.SPELLED, *parts, *last, data=draft.value)
                elif any(arg in written for arg in draft.args) and all(arg in meanings for arg in draft.args):
                    self.terms[draft] = written[draft] = self._build(draft)
            self.terms = meanings
        return written

    def confirm_dots(self, domains: Mapping[str, Domain]) -> None:
        """Samples have suggested each general term. Algebra must bear it out, which needs the domains."""
        indices = {draft.value for draft in self._drafter.bound} - {draft.args[0].value for draft in self._opened}
        # A name may be free in one place and an index in another, so it gets the wider domain of the two.
        wider = {**domains, **{name: "Z" for name in indices if domains.get(name, "N") == "N"}}
        wider.update(dict.fromkeys(self.domains.bound_reals() & indices, "R") if self._unconfirmed else {})
        for place, dotted in self._unconfirmed:
            try:
                dotted.confirm(wider, self._drafter.budget)
            except ValueError as error:
                raise placed(error, place) from None

    def _build(self, draft: Draft) -> Term:
        kind, sort = draft.kind, final(draft.sort)
        if kind is Op.VAR:
            return self._variable(draft)
        if kind == "stand-in":
            return self._stand_in(draft)
        if any(arg.kind == "dots" for arg in draft.args):
            return self._with_dots(draft)
        if kind in ("quantifier", Op.SET_OF):
            return self._quantifier(draft)
        args = [self.terms[arg] for arg in draft.args]
        if kind == "-" and sort.is_set:
            kind = Op.DIFFERENCE
        if kind is Op.SPELLED:
            return args[-1]
        if isinstance(kind, Op):
            return self._operator(kind, draft, args)
        match kind:
            case "domain":
                return in_domain(args[0], draft.value)
            case "set of domain":
                return args[0].args[1]
            case "ite":
                return make(Op.ITE if sort == PROPOSITION else Op.CASES, *args)
            case "numeral" if sort == PROPOSITION:
                return truth(draft.value == 1)
            case "numeral" if sort == NUMBER:
                value = Fraction(draft.value)
                whole = numeral(value.numerator)
                return whole if value.denominator == 1 else make(Op.DIV, whole, numeral(value.denominator))
            case "numeral" if sort == ELEMENT and self._drafter.mode == "algebra":
                return var(str(draft.value), ELEMENT)
            case "numeral":
                hint = "the empty set is `{}` and the universe is `U`"
                if self._drafter.is_wider and "{" in draft.place.passage.text:
                    hint = "the members of a set are of one kind, and a set of numbers has no complement; " + hint
                raise draft.place.error(f"{draft.place.quoted} cannot stand for {sort.describe(plural=True)}", hint)
            case "+" | "-" if sort == NUMBER:
                return joined(Op.ADD, self._signed(draft))
            case "application":
                return applied(*args)
            case "^":
                return make(self._kind_of_power(draft), *args)
            case "bars" if args[0].sort == NUMBER or args[0].sort.is_set:
                return make(Op.ABS if args[0].sort == NUMBER else Op.CARD, *args)
            case "=":
                return self._equation(draft, args)
            case "distinct":
                return make(Op.DISTINCT, *args)
            case "===":
                return make(Op.IFF, *args, data=kind)
            case "|-":
                premises = make(Op.AND, *args[:-1], data=",") if args[2:] else args[0]
                return make(Op.IMPLIES, premises, args[-1], data=kind)
            case "nand" | "nor":
                return make(Op.NOT, make(Op.AND if kind == "nand" else Op.OR, *args), data=kind)
            case "game":
                return self._game(draft)
        raise mismatch(draft.args[0], NUMBER, draft.place)

    def _kind_of_power(self, power: Draft) -> Op:
        """The library has no domains, and writes a real power with its exponent in square brackets."""
        exponent = power.args[1]
        if self._drafter.mode == "library":
            is_marked = cast(Node, power.place).args[1].text.startswith("[")
            return Op.REAL_POWER if is_marked else Op.POW
        if self._drafter.mode == "unused" or self.domains.is_whole(exponent):
            return Op.POW
        self.domains.check_is_a_power(power)
        return Op.REAL_POWER

    def _variable(self, draft: Draft) -> Term:
        name, sort = draft.value, final(draft.sort)
        if name in ("T", "F") and sort == PROPOSITION and self._drafter.free.get(name) is draft:
            self.notes[f"{name} is read as the constant {'true' if name == 'T' else 'false'}."] = None
            return truth(name == "T")
        return make(Op.VAR, data=name, sort=sort)

    def _stand_in(self, draft: Draft) -> Term:
        if draft.value not in self._stand_ins:
            taken = {other.value for other in self._drafter.drafts if other.kind is Op.VAR}
            self._stand_ins[draft.value] = fresh_name(draft.value, taken.union(self._stand_ins.values()))
        return var(self._stand_ins[draft.value], final(draft.sort))

    def _operator(self, op: Op, draft: Draft, args: list[Term]) -> Term:
        node = cast(Node, draft.place)
        if op in _BINARY_SET_OPERATORS:
            for position, operand in enumerate(node.args):
                if op is not Op.CROSS and operand.kind in ("×", "cross") and not operand.in_brackets:
                    raise _beside_a_product(node, position)
        elif op in (Op.SUBSET, Op.PSUBSET) and node.value.text[-7:].strip() in ("⊂", "⊃", r"\subset", r"\supset"):
            note = f"{node.value.text} is read as allowing equal sets; a proper subset is psubset or ⊊."
            self.notes[note] = None
        elif op is Op.AT and self._drafter.mode != "library":
            if final(draft.sort) == NUMBER and self._drafter.is_wider:
                return self._member_of_a_sequence(draft, args)
            if final(draft.sort) == NUMBER:
                hint = f"define the sequence first, as in `let {draft.value}(0) = 1; let {draft.value}(n) = ...`"
                raise node.error("a family holds sets or propositions, not numbers", hint)
            if (sort := final(draft.sort)) != PROPOSITION and not sort.is_set:
                message = f"a family holds sets or propositions, not {sort.describe(plural=True)}"
                raise node.error(message, "write a function of elements with round brackets, as in `f(x)`")
            for index, arg in zip(draft.args, args, strict=True):
                if arg.sort not in (NUMBER, INDEX):
                    raise mismatch(index, INDEX, node)
        if op is Op.CALL and (args[1:] or final(draft.sort) != NUMBER):  # until `Recursions` makes it a word
            return applied(var(draft.value, map_of(paired(args).sort, final(draft.sort))), *args)
        if op in (Op.DIFFERENCE, Op.MOD):
            return reduce(lambda left, right: make(op, left, right), args)
        return make(op, *args, data=draft.value, sort=final(draft.sort))

    def _member_of_a_sequence(self, draft: Draft, indices: list[Term]) -> Term:
        """Among numbers, `a[i]` declares a function from N to R."""
        if draft.value in self._drafter.free:
            raise draft.place.error(
                f"`{draft.value}` is a sequence here, and stands alone elsewhere", "rename one of them"
            )
        source = reduce(partial(make, Op.CROSS), [make(Op.NUMBERS, data="N")] * len(indices))
        index = paired(indices)
        sequence = var(draft.value, map_of(index.sort, NUMBER))
        self.declarations[sequence] = Declaration(source, make(Op.NUMBERS, data="R"))
        return make(Op.PROVIDED, applied(sequence, index), make(Op.IN, index, source))

    def _signed(self, draft: Draft) -> list[Term]:
        node = cast(Node, draft.place)
        signs = ["+", *(operator.value for operator in node.value or ())]
        pairs = zip(signs, draft.args, strict=True)
        terms = [(sign, self.terms[arg]) for sign, arg in pairs if arg.kind != "dots"]
        return [term if sign == "+" else make(Op.NEG, term) for sign, term in terms]

    def _with_dots(self, draft: Draft) -> Term:
        position, *more = (position for position, arg in enumerate(draft.args) if arg.kind == "dots")
        dots = draft.args[position].place
        if more or draft.kind not in ("+", "-", Op.MUL) or final(draft.sort) != NUMBER:
            raise dots.error("dots stand once in a sum or a product of numbers", _DOTS_HINT)
        is_sum = draft.kind is not Op.MUL
        terms = self._signed(draft) if is_sum else [self.terms[arg] for arg in draft.args if arg.kind != "dots"]
        minus = is_sum and position > 0 and cast(Node, draft.place).value[position - 1].value == "-"
        values = {self.terms[each]: self.terms[each.args[0]] for each in self._drafter.stand_ins.get(draft, ())}
        written = _dots.Written(terms[:position], terms[position:], Op.ADD if is_sum else Op.MUL, minus)
        try:
            dotted = _dots.read_dots(written, values, self._drafter.budget)
        except ValueError as error:
            raise placed(error, dots) from None
        self._unconfirmed.append((dots, dotted))
        return cast(Term, dotted.term)

    def _equation(self, draft: Draft, args: list[Term]) -> Term:
        node = cast(Node, draft.place)
        equals, left = cast(Token, node.value), node.args[0]
        if args[0].sort == NUMBER and equals.text == "!=" and left.end == equals.start:
            raise equals.error("this is a factorial before `=`, or `not equal`", equals.write("! = ", " != "))
        if args[0].sort != PROPOSITION:
            return make(Op.EQ, *args)
        if self._drafter.mode == "gf2":
            if not self._stands_alone(node) and self._is_the_only_equation(node):
                raise _needs_brackets(node, equals)
            return make(Op.IFF, *args, data="gf2")
        if not self._stands_alone(node):
            raise _needs_brackets(node, equals)
        return make(Op.IFF, *args)

    def _stands_alone(self, equation: Node) -> bool:
        """Whether it is the whole statement, or has brackets of its own. `!=` is a `not` of the same extent."""
        script, whole = equation.passage.script, self._whole.place
        if equation.in_brackets or (equation.start, equation.end) == (whole.start, whole.end):
            return True
        before, after = script[max(equation.start - 20, 0) : equation.start], script[equation.end : equation.end + 20]
        return equation.value.value != "=" and before.rstrip().endswith("(") and after.lstrip().startswith(")")

    def _is_the_only_equation(self, equation: Node) -> bool:
        return not any(draft.kind == "=" and draft.place is not equation for draft in self._drafter.drafts)

    def _quantifier(self, draft: Draft) -> Term:
        """Also for `{x in A: p}`. A number without a set gets the domain that it would have if it were free."""
        name, quantifier, is_opened = draft.args[0], draft.value, draft in self._opened
        variable, body = self.terms[name], self.terms[draft.args[1]]
        guards = [self.terms[arg] for arg in draft.args[2:] if not (is_opened and is_restriction_of(name, arg))]
        if variable.sort == NUMBER and not is_opened:
            if not self._drafter.is_wider:
                raise name.place.error("no quantifier can range over numbers here", "count with `exists exactly`")
            if self._drafter.mode != "library" and (domain := self.domains.of_bound(draft)):
                guards.append(in_domain(variable, domain))
        for guard in guards:
            body = make(Op.IMPLIES if quantifier and quantifier.word == "forall" else Op.AND, guard, body)
        if is_opened:
            return body
        if quantifier is None:
            return make(Op.SET_OF, variable, body)
        if quantifier.count:
            return make(Op.COUNT, variable, body, data=quantifier.count)
        term = make(Op.FORALL if quantifier.word == "forall" else Op.EXISTS, variable, body)
        return make(Op.NOT, term) if quantifier.word == "nexists" else term

    def _game(self, draft: Draft) -> Term:
        passage, (start, end) = draft.place.passage, draft.value
        rules = import_module("prover.syntax.game_rules")
        self.game = rules.read_game(Token("GAME", None, passage, start, end))
        return make(Op.VALUE, data=str(self.game))


def _needs_brackets(equation: Node, equals: Token) -> Exception:
    hint = f"{equation.bracketed(equation)}; or, to compare the two whole sides, {equals.write('===')}"
    return equals.error(f"it is not clear how far {equals.quoted} between propositions reaches", hint)


def _beside_a_product(node: Node, position: int) -> Exception:
    product = node.args[position]
    operands = [*node.args[:position], *product.args, *node.args[position + 1 :]]
    if position == 0:
        return two_groupings(product.value, node.value[0], operands, 1)
    return two_groupings(node.value[position - 1], product.value, operands, position)
