"""Tells the words of a quantifier's head from names, so that `at`, `point` and `unique` stay free elsewhere."""

import re
from collections.abc import Container

from prover.syntax.spellings import CONNECTIVES
from prover.syntax.tree import INFIX, Token
from prover.terms.nodes import COUNTING_WORDS

_NAME_AND_PREDICATE = re.compile(r"([a-zα-ω][0-9]*)([A-Z]\w*)")
_IN_ARGUMENTS = frozenset({"NAME", "FUNCTION", "_COMMA", "OPEN", "CLOSE", "TIMES", "ADDITIVE", "SIGN"})
_ENDS_RESTRICTION = INFIX | {"_COLON", "NOT", "_COMMA"}


def with_heads(tokens: list[Token], functions: Container[str]) -> list[Token]:
    """The tokens, with those after each quantifier typed as the grammar's heads want them."""
    ahead, result = _Ahead(reversed(tokens)), []
    while ahead:
        result.append(token := ahead.pop())
        if token.type == "QUANTIFIER":
            count = _count(token, ahead)
            result += count + _sort(ahead) + _names(ahead, functions, several=not count)
            _mark_restriction(ahead)
            if count and [ahead.kind(0), ahead.kind(2)] == ["_COMMA", "_COLON"]:
                raise token.until(ahead[-2]).error("a count takes one name", "count each name in turn")
    return result


class _Ahead(list[Token]):
    """The tokens to come, with the next one last."""

    def kind(self, distance: int = 0) -> str:
        return self[-1 - distance].type if distance < len(self) else ""

    def word(self, distance: int = 0) -> str:
        return self[-1 - distance].value.lower() if self.kind(distance) == "NAME" else ""

    def take(self, kind: str, value: object, length: int = 1) -> Token:
        taken = [self.pop() for _ in range(length)]
        return Token(kind, value, taken[0].passage, taken[0].start, taken[-1].end)


def _count(quantifier: Token, ahead: _Ahead) -> list[Token]:
    how = "exactly" if ahead.word() == "exactly" else f"{ahead.word()} {ahead.word(1)}"
    if (ahead.kind() == "NOT" and ahead[-1].text == "!") or (ahead.word() == "unique" and ahead.word(1)):
        count = [ahead.take("UNIQUE", None)]
    elif how in COUNTING_WORDS:
        words = ahead.take("HOW_MANY", how, len(how.split()))
        if ahead.kind() != "NUMERAL" or ahead[-1].value.denominator != 1:
            hint = f"write it as in `exists {how} 3 point P`"
            raise quantifier.until(words).error("a count must be a whole number, in digits", hint)
        count = [words, ahead.take("COUNT", int(ahead[-1].value))]
    elif ahead.kind() == "NUMERAL":
        number = ahead[-1]
        hint = number.write(*(f"{words} {number.text}" for words in COUNTING_WORDS))
        raise number.error("a count must say how it is meant", hint)
    else:
        return []
    if quantifier.value != "exists":
        raise quantifier.error("only `exists` can count", quantifier.write("exists"))
    return count


def _sort(ahead: _Ahead) -> list[Token]:
    noun = ahead.word().removesuffix("s")
    return [ahead.take("SORT", noun)] if noun in ("point", "line") and ahead.word(1) else []


def _names(ahead: _Ahead, functions: Container[str], several: bool) -> list[Token]:
    if ahead.kind() != "NAME":
        return []
    names = [ahead.pop()]
    while several and ahead.kind() == "_COMMA" and ahead.kind(1) == "NAME":
        names += [ahead.pop(), ahead.pop()]
    last = names[-1]
    if names[1:] and _is_applied(last, names[0], ahead):
        raise last.error(f"{last.quoted} is applied, so it is no bound name", names[-2].write(":"))
    if (parts := _NAME_AND_PREDICATE.fullmatch(last.text)) and _are_arguments(ahead, last.value):  # ∀xP(x)
        kind, middle = "FUNCTION" if parts[2] in functions else "NAME", last.start + parts.end(1)
        ahead.append(Token(kind, parts[2], last.passage, middle, last.end))
        last.value, last.end = parts[1], middle
    return names


def _is_applied(last: Token, first: Token, ahead: _Ahead) -> bool:
    """The `P` of `∀x, P(x)`, but not the `y` of `∀x,y(P(x))`."""
    if not ahead or ahead[-1].text != "(" or ahead[-1].start != last.end or not _are_arguments(ahead, last.value):
        return False
    return first.value.islower() and (last.value[0].isupper() or ahead.kind(2) in ("CLOSE", "_COMMA"))


def _are_arguments(ahead: _Ahead, name: str) -> bool:
    """Whether a bracket follows that holds no formula, and does not speak of the name."""
    depth = 0
    for token in reversed(ahead):
        depth += (token.type == "OPEN") - (token.type == "CLOSE")
        if token.type not in _IN_ARGUMENTS or token.value == name:
            return False
        if depth <= 0:
            return depth == 0 and token.type == "CLOSE"
    return False


def _mark_restriction(ahead: _Ahead) -> None:
    if ahead.kind() in INFIX and ahead[-1].value not in CONNECTIVES:
        ahead[-1].type = "LONG_RESTRICTION" if _colon_follows(ahead) else "RESTRICTION"


def _colon_follows(ahead: _Ahead) -> bool:
    """Whether a colon ends the set or number after the next token."""
    depth = 0
    for kind in map(ahead.kind, range(1, len(ahead))):
        depth += (kind in ("OPEN", "MODULUS")) - (kind == "CLOSE")
        if kind == "QUANTIFIER" or depth < 0 or (depth == 0 and kind in _ENDS_RESTRICTION):
            return kind == "_COLON"
    return False
