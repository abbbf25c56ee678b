"""Runs the Lark grammar over a command's tokens, and builds its tree."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple, cast

from prover.base.budget import Budget
from prover.base.lazy import lazily, pattern
from prover.syntax import algebraic, logical
from prover.syntax.lalr import Parser, Unexpected, stored_tables
from prover.syntax.lexer import NOT_PLAIN
from prover.syntax.passage import Passage
from prover.syntax.tree import ENDS_OPERAND, Node, Span, Token, WiderTokens

_boolean = lazily("prover.syntax.wider.boolean")
_printed = lazily("prover.syntax.wider.printed")
_sentences = lazily("prover.syntax.wider.sentences")
_sets = lazily("prover.syntax.wider.sets")

_EXAMPLES = {
    "_LET": "let f(n) = n^2 + 1",
    "_GIVEN": "given f: A -> B; given g: B -> C`, `given S: relation on A` or `given S: relation from A to B",
    "_AXIOM": "axiom Four.four: exists exactly 4 point P",
    "_STRUCTURE": "structure Triangle = {a b, b c, a c}",
    "_MODELS": "models Four up to 5 points, 7 lines",
    "_INDEPENDENT": "independent Four",
}
_BEFORE_ARGUMENT = pattern(r"(?:[_^}√]|(?:frac|binom)\s*\w?|sqrt|overline|bar)\s*$")
_SIGNS = {"-": "negative", "+": "positive", "not": "not"}  # over Bool, `~` binds as a sign does
_ENCLOSURES = {"|": "bars", "⌊": "floor", "⌈": "ceil"}


class Claim(NamedTuple):
    """A command that states something, or asks for a formula."""

    verb: str
    label: Token | None
    setting: Token | None
    body: Node
    conditions: Sequence[Node]
    over_gf2: bool
    using: Sequence[Token] = ()  # the labels of the lemmas to try
    is_wider: bool = False  # it is written in the wider notation
    over_bool: bool = False


class Form(NamedTuple):
    """Any other command, with its parts in the grammar's order."""

    verb: str
    parts: Sequence[Any]


def parse(passage: Passage, tokens: list[Token], budget: Budget) -> Claim | Form:
    if tokens and (last := tokens[-1]).type == "READY":
        head = {token.type: token for token in tokens}
        body = Node("ready", (), last, last, last.value)
        return Claim(_verb(head), head.get("LABEL"), None, body, (), False)
    ended = [*tokens, Token("$END", "", passage, passage.end, passage.end)]
    try:
        command: Claim | Form = _parser().parse(budget.paced(ended))
    except Unexpected as error:
        raise _syntax_error(passage, tokens, error.position, error.expected) from None
    return command._replace(is_wider=isinstance(tokens, WiderTokens)) if isinstance(command, Claim) else command


def _verb(head: Mapping[str, Token]) -> str:
    word = head.get("VERB") or head.get("LEMMA")
    return word.value if word else "prove"


@cache
def _parser() -> Parser:
    return Parser(stored_tables(), _Builder())


def _syntax_error(passage: Passage, tokens: list[Token], position: int, expected: set[str]) -> Exception:
    if not tokens:
        return passage.error(passage.start, passage.end, "there is no statement here", "write one, such as `p | ~p`")
    token, before = tokens[min(position, len(tokens) - 1)], tokens[max(position - 1, 0)]
    hint = f"write it as in `{_EXAMPLES[tokens[0].type]}`" if tokens[0].type in _EXAMPLES else ""
    if "_THEN" in expected and any(earlier.type == "IF" for earlier in tokens[:position]):
        hint = "write it as in `if p then q` or `Suppose p. Then q.`, and join several hypotheses with `and`"
    elif tokens[0].type == "_LET" and token.type == "_COLON":
        hint += ", or, for any function, as in `given f: A -> B`"
    elif tokens[0].type == "_LET" and token.type in ("_FOR", "FOR_ALL", "PROVIDED", "_COMMA"):
        hint = "give each case its own `let`, as in `let a(0) = 1; let a(n) = ...`, or write `ite(x > 0, x, 0)`"
    elif _lacks_colon(tokens, position):
        hint = "put a colon after the quantifier's names, as in `forall x: x in A`"
    elif "LOWER" in expected and any(earlier.type == "BIG" for earlier in tokens[:position]):
        hint = r"give the range, as in `\sum_{i=1}^n` or `\bigcup_{i \in I}`"
    elif "TURNSTILE" in expected and "$END" not in expected and position == len(tokens) and token.type in ENDS_OPERAND:
        return token.error("a list of premises needs a conclusion", "end it with `|- ...`, or join them with `&`")
    elif "NUMERAL" in expected and "AND" not in expected and position:
        hint = hint or f"put a name, a number or a bracket after {before.quoted}"
    if position == len(tokens):
        return token.error(f"the command stops after {token.quoted}", hint or "complete it")
    return token.error(
        f"{token.quoted} cannot stand here", hint or "remove it, or add the operator or operand before it"
    )


def _lacks_colon(tokens: list[Token], position: int) -> bool:
    """Whether a quantifier shortly before the position has no colon."""
    kinds = [token.type for token in tokens[max(position - 6, 0) : position]]
    return "QUANTIFIER" in kinds and {"_COLON", "LONG_RESTRICTION"}.isdisjoint(kinds[kinds.index("QUANTIFIER") :])


class _Builder:
    """One method a rule of the grammar."""

    chain = staticmethod(logical.chain)
    junction = staticmethod(logical.junction)
    head = staticmethod(logical.head)
    bare = staticmethod(logical.bare)
    sum = staticmethod(algebraic.sum_of)
    product = staticmethod(algebraic.product_of)

    def statement(self, parts: list[Any]) -> Claim:
        tokens = {part.type: part for part in parts if isinstance(part, Token)}
        claim = Claim(
            verb=_verb(tokens),
            label=tokens.get("LABEL"),
            setting=tokens.get("IN_STRUCTURE") or tokens.get("FROM_SYSTEM"),
            body=next(part for part in parts if isinstance(part, Node)),
            conditions=[condition for part in parts if isinstance(part, list) for condition in part],
            over_gf2="OVER_GF2" in tokens,
            over_bool="OVER_BOOL" in tokens,
            using=parts[-1] if isinstance(parts[-1], tuple) else (),
        )
        if claim.over_bool and (claim.over_gf2 or claim.setting):
            raise tokens["OVER_BOOL"].error("this statement has another setting already", "leave one of them out")
        for part in (claim.body, *claim.conditions) if claim.over_bool else ():
            _boolean.make_logical(part)
        return claim

    using = staticmethod(tuple[Token, ...])

    def definition(self, parts: list[Any]) -> Form:
        head, body = parts
        return Form("let", [self.leaf([head]) if isinstance(head, Token) else head, body])

    def declaration(self, parts: list[Any]) -> Form:
        *names, (kind, source, target) = parts
        return Form("given", [names, kind, source, target])

    def mapping(self, parts: list[Any]) -> tuple[str, Node, Node]:
        return "function", parts[0], parts[-1]

    def relation(self, parts: list[Any]) -> tuple[str, Node, Node]:
        return "relation", parts[0], parts[-1]

    def axiom(self, parts: list[Any]) -> Form:
        return Form("axiom", parts)

    def structure(self, parts: list[Any]) -> Form:
        return Form("structure", parts)

    def guess(self, parts: list[Any]) -> Form:
        return Form("guess", parts)

    def models(self, parts: list[Any]) -> Form:
        return Form("models", parts)

    def independent(self, parts: list[Any]) -> Form:
        return Form("independent", parts)

    line = staticmethod(list[Any])

    def conditions(self, parts: list[Any]) -> list[Node]:
        """After `for all`, a name alone is no condition: it only says that the name is free."""
        if not isinstance(parts[0], Token):
            return parts
        phrase, *conditions = parts
        if _runs_into_an_arrow(conditions):
            hint = "put brackets round the quantifier and what it covers, as in `(p for all x in A) -> q`"
            raise phrase.error(f"{phrase.quoted} ends the claim, but an arrow follows it", hint)
        return [Node("any", [part], part, part) if part.kind == "name" else part for part in conditions]

    def entailment(self, parts: list[Any]) -> Node:
        *premises, _, conclusion = parts
        return Node("|-", [*premises, conclusion], parts[0], conclusion) if premises else cast(Node, conclusion)

    def conditional(self, parts: list[Any]) -> Node:
        premise, _, conclusion = parts
        return Node("implies", [premise, conclusion], premise, conclusion)

    def reduced(self, parts: list[Any]) -> logical.Reduced:
        operand, opening, modulus, closing = parts
        if not opening.value:
            raise opening.until(closing).error("`(mod ...)` belongs to a congruence", "write it as in `a ≡ b (mod m)`")
        return logical.Reduced(operand, modulus)

    def negated(self, parts: list[Any]) -> Node:
        return Node("not", parts[1:], *parts)

    def sign(self, parts: list[Any]) -> Node:
        return Node(_SIGNS[parts[0].value], parts[1:], *parts)

    def power(self, parts: list[Any]) -> Node:
        base, caret, exponent = parts
        return Node("^", [base, exponent], base, exponent, caret)

    def postfix(self, parts: list[Any]) -> Node:
        operand, mark = parts
        if mark.value == "!" and operand.kind == "factorial" and not operand.in_brackets:
            whole = operand.until(mark)
            hint = f"{whole.bracketed(operand)}; write a double factorial with `prod`"
            raise whole.error("`!!` is a double factorial to some, and a factorial taken twice to others", hint)
        if mark.value == "inverse":
            return Node("inverse", [operand], operand, mark)
        for symbol in mark.value:
            operand = Node("factorial" if symbol == "!" else "complement", [operand], operand, mark)
        return cast(Node, operand)

    def big(self, parts: list[Any]) -> Node:
        token, *scripts, body = parts
        limits = {mark.type: limit for mark, limit in zip(scripts[::2], scripts[1::2], strict=True)}
        lower, upper = limits["LOWER"], limits.get("UPPER")
        return Node("big", [Node("range", [lower, upper], lower, lower) if upper else lower, body], token, body, token)

    def leaf(self, parts: list[Token]) -> Node:
        (token,) = parts
        return Node(token.type.lower(), (), token, token, token.value)

    def member(self, parts: list[Any]) -> Node:
        return Node("member", parts[2:-1], parts[0], parts[-1], parts[0].value)

    def call(self, parts: list[Any]) -> Node:
        name, opening, *arguments, closing = parts
        if opening.value == "set":  # max{a, b}
            is_described = any(isinstance(part, Token) for part in arguments)
            arguments = [(self.builder if is_described else self.group)(parts[1:])]
        elif opening.text == "{" and len(arguments) == 1 and arguments[0].kind == "tuple":  # \gcd{\left(a, b\right)}
            arguments = arguments[0].args
        return Node("call", arguments, name, closing, name.value)

    def printed(self, parts: list[Any]) -> Node:
        return cast(Node, _printed.plainly(self.call(parts)))

    def apply(self, parts: list[Any]) -> Node:
        return Node("apply", [parts[0], *parts[2:-1]], parts[0], parts[-1])

    def builder(self, parts: list[Any]) -> Node:
        opening, *items, closing = parts
        colon = next(at for at, item in enumerate(items) if isinstance(item, Token))
        return cast(Node, _sets.described(opening, items[:colon], items[colon + 1 :], closing))

    def quantified(self, parts: list[Any]) -> Node:
        is_english = parts[0].token.text.lower().startswith(("there", "for "))
        return cast(Node, (_sentences if is_english else logical).quantified(parts))

    def qualified(self, parts: list[Any]) -> Node:
        return cast(Node, _sentences.qualified(parts))

    def described(self, parts: list[Any]) -> Node:
        return cast(Node, _sentences.described(*parts))

    def turned(self, parts: list[Any]) -> Node:
        return cast(Node, _sentences.turned(*parts))

    def provided(self, parts: list[Any]) -> Node:
        return cast(Node, _sentences.provided(*parts))

    def supposed(self, parts: list[Any]) -> Node:
        return cast(Node, _sentences.supposed(*parts))

    def command(self, parts: list[Any]) -> Node:
        token, *arguments = parts
        return Node("/" if token.value == "frac" else token.value, arguments, token, arguments[-1])

    def range(self, parts: list[Any]) -> Node:
        return Node("range", parts[::2], parts[0], parts[2])

    def group(self, parts: list[Any]) -> Node:
        opening, *items, closing = parts
        if opening.value == "set":
            return cast(Node, _sets.listed(opening, items, closing))
        if opening.value == "interval":
            return cast(Node, _sets.interval(opening, items, closing))
        if len(items) > 1:
            if opening.value == "{":
                raise opening.until(closing).error(*NOT_PLAIN)
            items = [Node("tuple", items, opening, closing)]
        if opening.value in _ENCLOSURES:
            return Node(_ENCLOSURES[opening.value], items, opening, closing)
        node = cast(Node, items[0])
        if opening.value == "{" and not node.args and not follows_latex(opening):
            raise opening.until(closing).error(*NOT_PLAIN)
        node.in_brackets, node.start, node.end = True, opening.start, closing.end
        return node


def _runs_into_an_arrow(conditions: Sequence[Node]) -> bool:
    """The `x, y > 0` of `p for all x, y > 0 -> q` is no part of a condition."""
    names = [node.value for node in takewhile(lambda node: node.kind == "name", conditions)]
    first = next(iter(conditions[len(names) :]), None)
    if first is None or first.kind not in ("implies", "iff"):
        return False
    while first.kind in ("implies", "iff", "and") and not first.in_brackets:
        first = first.args[0]
    is_a_bound = first.kind in ("in", "<", "<=", ">", ">=") and first.args[0].kind == "name"
    return is_a_bound and not first.in_brackets and first.args[0].value not in names


def follows_latex(brace: Span) -> bool:
    """`{x}` is a group after `^`, `_`, a command or its first argument. Elsewhere it looks like a set."""
    return bool(_BEFORE_ARGUMENT.search(brace.passage.script, max(brace.passage.start, brace.start - 20), brace.start))
