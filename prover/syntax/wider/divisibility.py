"""Settles `d | n` and `a ≡ b mod m`, whose symbols have other meanings in the plain notation."""

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.syntax.bars import is_infix_bar
from prover.syntax.spellings import ADJECTIVES, FUNCTIONS
from prover.syntax.tree import ENDS_CLAUSE, Token, write_all
from prover.syntax.wider.numbers import after_list, is_arithmetic, is_number, names_at, number_names
from prover.syntax.wider.stream import RELATING, Stream, made
from prover.syntax.wider.vocabulary import Defined

_CONNECTING = ("NOT", "AND", "OR", "IMPLIES", "IFF", "TURNSTILE", "IF", "_THEN", "PROVIDED")
_OF_PROPOSITIONS = frozenset("pqrs")
_MEANINGS = ("or", "divides")
_EDGES = ("", "OPEN", "CLOSE", "_COMMA", "_COLON", "_DEFINED_AS")


def _member_names(stream: Stream) -> set[str]:
    """Those that lie in a set, or go into a function of the script's. A bar beside them is no `or`."""
    names = set()
    for at, name in names_at(stream):
        opening = stream.enclosing[at]
        is_in_a_pair = opening >= 0 and stream[stream.partner[opening] + 1].value == "in"
        is_argument = stream[opening - 1].type == "FUNCTION" and stream[opening - 1].value not in FUNCTIONS
        is_argument = is_argument and name.islower() and name not in _OF_PROPOSITIONS
        if is_in_a_pair or is_argument or stream[after_list(stream, at)].value == "in":
            names.add(name)
    return names


def _proposition_names(stream: Stream) -> set[str]:
    """Those that stand alone beside connectives, of which none may be `divides`."""
    names = set()
    for at, name in names_at(stream):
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
    numbers |= {tokens[at - 1].value for at in sides if stream[at - 3].type == "LOWER"}  # \sum_{d | n}
    undecided = {at for at in sides if not _is_beside_a_proposition(stream, *sides[at], defined)}

    def beside_numbers() -> set[int]:
        return {at for at in undecided if any(_holds_a_number(stream, side, numbers, defined) for side in sides[at])}

    if (found := beside_numbers()) and _may_be_counted(stream, found):
        if propositions or any(at + 2 in sides for at in found):
            return
        raise _or_or_divides(stream, found)
    if undecided and not (found or propositions) and _is_a_sentence(tokens):
        numbers |= _numbers_of_a_sentence(stream, undecided)
    while found := beside_numbers():
        budget.check()
        for at in found:
            tokens[at].type, tokens[at].value = "RELATION", "divides"
            numbers |= {tokens[place].value for side in sides[at] for place in side if tokens[place].type == "NAME"}
        undecided -= found


def _is_a_sentence(tokens: list[Token]) -> bool:
    """Whether it has words that the plain notation lacks. In that, a bar between two names is `or`."""
    phrases = (token for token in tokens if token.type in ("QUANTIFIER", "IMPLIES", "IFF") and " " in token.text)
    return any(phrases) or any(token.type in ("IF", "PROVIDED") for token in tokens)


def _numbers_of_a_sentence(stream: Stream, bars: set[int]) -> set[str]:
    """Whoever writes `and` would write `or`, so there the small names beside a bar are numbers."""
    operands = [stream[at + step] for at in sorted(bars) for step in (-1, 1)]
    names = {token.value for token in operands if token.type == "NAME" and token.value.islower()}
    spellings = {token.text for token in stream.tokens if token.type in ("AND", "OR") and not _may_divide(token)}
    is_of_logic = any(token.type in ("NOT", "AND") and token.text in "~!&&" for token in stream.tokens)
    if not names or is_of_logic or any(stream[at + 2].type == "OPEN" for at in bars):
        return set()
    has_a_product = any(len(name) in (2, 3) and names.intersection(name) for name in names)
    if has_a_product or (spellings and not names <= _OF_PROPOSITIONS):
        return names
    if spellings or not names <= _OF_PROPOSITIONS:
        raise _or_or_divides(stream, bars)
    return set()


def _or_or_divides(stream: Stream, bars: set[int]) -> InputError:
    places = [stream[at] for at in sorted(bars)]
    hints = (write_all([(bar, word if bar.is_spaced_before else f" {word} ") for bar in places]) for word in _MEANINGS)
    return places[0].error(f"{places[0].quoted} stands between propositions, or between numbers", "; or ".join(hints))


def _may_be_counted(stream: Stream, bars: set[int]) -> bool:
    """Whether the bars stand between names that are otherwise only added, as in `p | q -> p + q >= 1`."""
    if any(len(stream.side_before(at) + stream.side_after(at)) > 2 for at in bars):
        return False
    operands = [stream[at + step] for at in bars for step in (-1, 1)]
    names = {token.value for token in operands}
    uses = [{stream[at - 1].text, stream[at + 1].text} for at, name in names_at(stream) if name in names]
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
        is_arithmetic(token)
        or is_number(token)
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
