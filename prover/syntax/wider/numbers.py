"""Finds the names that a text treats as numbers. They settle what `d | n` and `2ab` mean."""

import re
from collections.abc import Iterator

from prover.base.budget import Budget
from prover.syntax.bars import is_infix_bar
from prover.syntax.spellings import ADJECTIVES, FUNCTIONS, NUMBER_FUNCTIONS
from prover.syntax.tree import ENDS_CLAUSE, Token
from prover.syntax.unknown_words import has_usual_meaning
from prover.syntax.wider.stream import RELATING, Stream, made
from prover.syntax.wider.vocabulary import Defined
from prover.terms.nodes import DOMAINS

_OF_NUMBERS = NUMBER_FUNCTIONS | {"binomial", "fib", "lucas", "harmonic", "floor", "ceil", "abs", "sqrt", "sum", "prod"}
_TAKE_NUMBERS = _OF_NUMBERS | {"even", "odd", "prime", "rational", "irrational", "divisors"}
_ARITHMETIC = {
    "ADDITIVE": ("+", "-", "mod"),
    "SIGN": ("+", "-"),
    "TIMES": ("*", "/", "mod", "//"),
    "CARET": ("^",),
    "POSTFIX": ("!",),
    "RANGE": ("..",),
}
_COMPARING = ("<", "<=", ">", ">=", "divides", "not divides")
_EQUATING = ("=", "not =", "===", "not ===")
_CONNECTING = ("NOT", "AND", "OR", "IMPLIES", "IFF", "TURNSTILE", "IF", "_THEN")
_EDGES = ("", "OPEN", "CLOSE", "_COMMA", "_COLON", "_DEFINED_AS")
_LONGEST_LIST = 10
_SHORT_WORD = re.compile("[a-z]{2,3}")
_ENGLISH = frozenset({"is", "are", "of", "to", "the", "so", "let", "we", "it", "has", "no", "be", "iff"})


def is_beside_arithmetic(stream: Stream, first: int, last: int) -> bool:
    """Whether the operand at these places must be a number, by its neighbours alone."""
    before, after = stream[first - 1], stream[last + 1]
    for near, beyond in (before, stream[first - 2]), (after, stream[last + 2]):
        if _is_arithmetic(near) or near.type in ("NUMERAL", "MODULUS", "REVERSED"):
            return True
        if near.type.endswith(("RELATION", "RESTRICTION")) and (near.value in _COMPARING or _is_number(beyond)):
            return True
    if after.type == "PROPERTY" or (after.value == "in" and _is_set_of_numbers(stream, last + 2)):
        return True
    if stream[stream.enclosing[first]].value in ("|", "⌊", "⌈") and stream[first].value.islower():
        return True
    function = stream[stream.enclosing[first] - 1]
    return function.type == "FUNCTION" and function.value in _TAKE_NUMBERS and function.value not in ("sum", "prod")


def _is_arithmetic(token: Token) -> bool:
    return token.value in _ARITHMETIC.get(token.type, ())


def _is_number(token: Token) -> bool:
    """0 and 1 may be truth values."""
    return (
        token.value not in (0, 1)
        if token.type == "NUMERAL"
        else token.type == "FUNCTION" and token.value in _OF_NUMBERS
    )


def _is_set_of_numbers(stream: Stream, at: int) -> bool:
    return stream[at].value in (*DOMAINS, "interval", "divisors") or stream[at + 1].type == "NUMERAL"


def _names(stream: Stream) -> Iterator[tuple[int, str]]:
    return ((at, token.value) for at, token in enumerate(stream.tokens) if token.type == "NAME")


def _after_list(stream: Stream, at: int) -> int:
    """The place of the `in` of `a, b in Z`, from that of either name."""
    ends = range(at + 1, at + 2 * _LONGEST_LIST, 2)
    return next((end for end in ends if stream[end].type != "_COMMA" or stream[end + 1].type != "NAME"), at + 1)


def number_names(stream: Stream, defined: Defined) -> set[str]:
    names = set()
    for at, name in _names(stream):
        end = _after_list(stream, at)
        has_domain = stream[end].value == "in" and _is_set_of_numbers(stream, end + 1)
        is_predicate = stream[at + 1].type == "OPEN" and name[0].isupper()
        if (has_domain or is_beside_arithmetic(stream, at, at) or name in defined.values) and not is_predicate:
            names.add(name)
    return names


def _member_names(stream: Stream) -> set[str]:
    """Those that lie in a set, or go into a function of the script's. A bar beside them is no `or`."""
    names = set()
    for at, name in _names(stream):
        opening = stream.enclosing[at]
        is_in_a_pair = opening >= 0 and stream[stream.partner[opening] + 1].value == "in"
        is_argument = stream[opening - 1].type == "FUNCTION" and stream[opening - 1].value not in FUNCTIONS
        is_argument = is_argument and name.islower() and name not in ("p", "q", "r", "s")
        if is_in_a_pair or is_argument or stream[_after_list(stream, at)].value == "in":
            names.add(name)
    return names


def _proposition_names(stream: Stream) -> set[str]:
    """Those that stand alone beside connectives, of which none may be `divides`."""
    names = set()
    for at, name in _names(stream):
        near = [token for token in (stream[at - 1], stream[at + 1]) if token.type not in _EDGES]
        if near and all(token.type in _CONNECTING and not _may_divide(token) for token in near):
            names.add(name)
    return names


def _may_divide(token: Token) -> bool:
    return token.type == "OR" and is_infix_bar(token) and token.text != "||"


def settle_bars(tokens: list[Token], defined: Defined, budget: Budget) -> None:
    """A bar is `divides` if a number stands on one side, and no proposition on the other."""
    stream = Stream(tokens)
    sides = {at: (stream.side_before(at), stream.side_after(at)) for at, each in enumerate(tokens) if _may_divide(each)}
    if not sides:
        return
    propositions = _proposition_names(stream)
    numbers = number_names(stream, defined) - propositions
    if not propositions and all(stream[left[0] - 1].type not in ("NOT", "OR") for left, _ in sides.values() if left):
        numbers |= _member_names(stream)
    undecided = {at for at in sides if not _is_beside_a_proposition(stream, *sides[at], defined)}

    def beside_numbers() -> set[int]:
        return {at for at in undecided if any(_holds_a_number(stream, side, numbers, defined) for side in sides[at])}

    if (found := beside_numbers()) and _may_be_counted(stream, found):
        if propositions or any(at + 2 in sides for at in found):
            return
        bar = stream[min(found)]
        raise bar.error(f"{bar.quoted} stands between propositions, or between numbers", bar.write("or", "divides"))
    while found := beside_numbers():
        budget.check()
        for at in found:
            tokens[at].type, tokens[at].value = "RELATION", "divides"
            numbers |= {tokens[place].value for side in sides[at] for place in side if tokens[place].type == "NAME"}
        undecided -= found


def _may_be_counted(stream: Stream, bars: set[int]) -> bool:
    """Whether the bars stand between names that are otherwise only added, as in `p | q -> p + q >= 1`."""
    if any(len(stream.side_before(at) + stream.side_after(at)) > 2 for at in bars):
        return False
    operands = [stream[at + step] for at in bars for step in (-1, 1)]
    names = {token.value for token in operands}
    uses = [{stream[at - 1].text, stream[at + 1].text} for at, name in _names(stream) if name in names]
    is_only_added = any("+" in near for near in uses) and all(near & {"|", "+"} for near in uses)
    return is_only_added and all(token.type == "NAME" for token in operands)


def _is_beside_a_proposition(stream: Stream, left: list[int], right: list[int], defined: Defined) -> bool:
    if not left or not right:
        return True
    if stream[left[0] - 1].type in RELATING or stream[stream.partner.get(right[-1], right[-1]) + 1].type in RELATING:
        return True
    return any(
        token.type in ENDS_CLAUSE | {"QUANTIFIER", "MODULUS"} or _is_predicate(token, defined)
        for side in (left, right)
        for token in _unwrapped(stream, side)
    )


def _is_predicate(token: Token, defined: Defined) -> bool:
    if token.type in ("NAME", "FUNCTION") and token.value in defined.named:
        return token.value not in defined.values
    return token.type == "FUNCTION" and token.value in ADJECTIVES


def _unwrapped(stream: Stream, side: list[int]) -> list[Token]:
    while len(side) == 1 and stream[side[0]].type == "OPEN" and stream[side[0]].value in ("(", "["):
        side = list(stream.onwards(side[0] + 1))
    return [stream[at] for at in side]


def _holds_a_number(stream: Stream, side: list[int], numbers: set[str], defined: Defined) -> bool:
    return any(
        _is_arithmetic(token)
        or _is_number(token)
        or (token.type == "NAME" and token.value in numbers)
        or (token.type == "FUNCTION" and token.value in defined.values)
        or (token.type == "OPEN" and token.value in ("|", "⌊", "⌈"))
        for token in _unwrapped(stream, side)
    )


def with_moduli(tokens: list[Token]) -> list[Token]:
    """`a ≡ b mod m` is a congruence, as `≡` is no equation of numbers."""
    stream, rewritten = Stream(tokens), [[token] for token in tokens]

    def remainders(side: list[int]) -> list[int]:
        return [at for at in side if (stream[at].type, stream[at].value) == ("ADDITIVE", "mod")]

    for at, token in enumerate(tokens):
        if token.type == "EQUIVALENT" and len(found := remainders(right := stream.side_after(at))) == 1:
            last = stream.end_of_side(at) - 1
            has_modulus = any(stream[place].type == "MODULUS" for place in right)
            is_compared = stream[last + 1].type in (*RELATING, "EQUIVALENT")
            if not (has_modulus or is_compared or remainders(stream.side_before(at))):
                rewritten[found[0]] = [made("MODULUS", "(", tokens[found[0]])]
                rewritten[last].append(made("CLOSE", "(", tokens[last]))
    return [token for each in rewritten for token in each]


def with_products(tokens: list[Token], defined: Defined) -> list[Token]:
    """`ab` is a product where `a` or `b` stands alone as a number, unless it has been introduced as a name."""
    stream, result = Stream(tokens), []
    products = _products(stream, defined)
    for at, token in enumerate(tokens):
        if token.type != "NAME" or token.value not in products:
            result.append(token)
            continue
        if stream[at - 1].type in ("CARET", "UPPER", "UNARY_COMMAND") or stream[at - 1].value in ("/", "//"):
            hint = token.write(f"({token.text})", f"{token.text[0]}*{token.text[1:]}")
            raise token.error(f"it is not clear how far {stream[at - 1].quoted} reaches", hint)
        for start, letter in enumerate(token.text, token.start):
            result += [made("TIMES", "*", token)] if start > token.start else []
            kind = "FUNCTION" if letter in defined.functions else "NAME"
            result.append(Token(kind, letter, token.passage, start, start + 1))
    return result


def _products(stream: Stream, defined: Defined) -> set[str]:
    words = {name for at, name in _names(stream) if _SHORT_WORD.fullmatch(stream[at].text)}
    if not words:
        return words
    numbers, introduced = number_names(stream, defined), _introduced(stream)
    if numbers or any(token.type == "NUMERAL" for token in stream.tokens):
        near = {at + step for at, token in enumerate(stream.tokens) if token.value in _EQUATING for step in (-1, 1)}
        numbers |= {name for at, name in _names(stream) if at in near or stream[at - 1].type == "_DEFINED_AS"}
    return {
        word
        for word in (words & numbers) - introduced - _ENGLISH - defined.named.keys()
        if (numbers | introduced).intersection(word) and not has_usual_meaning(word)
    }


def _introduced(stream: Stream) -> set[str]:
    """The names that have a domain, and those that a quantifier, a range or the head of a definition binds."""
    names, is_binding = set(), any(token.type == "_DEFINED_AS" for token in stream.tokens)
    for at, token in enumerate(stream.tokens):
        if token.type == "NAME":
            before = stream[at - 1]
            starts_clause = before.type in ("_FOR", "FOR_ALL", "_COMMA", "SUCH_THAT") or before.value == "set"
            is_index = stream[at + 1].value == "=" and stream[stream.enclosing[at] - 1].type in ("FUNCTION", "LOWER")
            if is_binding or (starts_clause and (is_index or stream[_after_list(stream, at)].value == "in")):
                names.add(token.value)
        elif token.type not in ("_COMMA", "FUNCTION", "OPEN", "UNIQUE", "HOW_MANY", "COUNT"):
            is_binding = token.type == "QUANTIFIER"
    return names
