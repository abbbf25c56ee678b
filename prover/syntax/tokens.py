"""The tokens of a whole command: its opening words, its formula, and the choices that need a look ahead."""

import re
from collections.abc import Container
from itertools import pairwise
from typing import NamedTuple

from prover.base.budget import Budget
from prover.syntax.lexer import Lexer
from prover.syntax.passage import GAP, LABEL, LEMMA, Passage
from prover.syntax.shortcut import plain_claim
from prover.syntax.slips import check_bars, check_tokens
from prover.syntax.spellings import COMMANDS, CONNECTIVES, INVISIBLE, SYMBOLS
from prover.syntax.tree import Token
from prover.terms.nodes import COUNTING_WORDS

_COMMAND = re.compile(rf"({'|'.join(COMMANDS)}|{LEMMA})\b(?!{GAP}*+(?:[&=∧∨→↔]|->|<->)){GAP}*+", re.IGNORECASE)
_LABEL = re.compile(rf"({LABEL}){GAP}*+:(?!=){GAP}*+")
_SETTING = re.compile(rf"(in|from){GAP}++(\w+){GAP}*+(?:\(([^()]*)\){GAP}*+)?:", re.IGNORECASE)
_DEFINED_FUNCTION = re.compile(rf"(\w+)[\s{INVISIBLE}]*\(")
_PLAIN = re.compile(rf"{GAP}*+(\w[\w']*|:=|\.$|.)")
_PLAIN_TYPES = {"=": "_DEFINED_AS", ":=": "_DEFINED_AS", "{": "_BEGIN", "}": "_END", ",": "_COMMA"}
_BOUND_WORDS = {"up": "_UP", "to": "_TO", "points": "_POINTS", "point": "_POINTS", "lines": "_LINES", "line": "_LINES"}
_BOUND_WORDS |= {"elements": "_ELEMENTS", "element": "_ELEMENTS"}
_CITED = re.compile(rf"{GAP}*+({LABEL}|,)")
_NAME_AND_PREDICATE = re.compile(r"([a-zα-ω][0-9]*)([A-Z]\w*)")
_IN_ARGUMENTS = frozenset({"NAME", "FUNCTION", "_COMMA", "OPEN", "CLOSE", "TIMES", "ADDITIVE", "SIGN"})
_CLAIMING = ("prove", "refute", "lemma")


class Quantifier(NamedTuple):
    word: str  # forall, exists or nexists
    count: tuple[str, int] | None  # type: ignore[assignment]
    sort: str | None  # point or line


class _AlsoDefining(Container[str]):
    def __init__(self, functions: Container[str], name: str) -> None:
        self._functions, self._name = functions, name

    def __contains__(self, name: object) -> bool:
        return name == self._name or name in self._functions


def command_word(passage: Passage) -> str:
    found = _COMMAND.match(passage.script, passage.start, passage.end)
    return found[1].lower() if found else "prove"


def label_of(passage: Passage) -> str:
    command = _COMMAND.match(passage.script, passage.start, passage.end)
    found = _LABEL.match(passage.script, command.end() if command else passage.start, passage.end)
    return found[1].strip('"“”') if found else ""


def tokenize(
    passage: Passage,
    functions: Container[str],
    values: Container[str],
    budget: Budget,
    defined: Container[str] | None = None,
) -> list[Token]:
    """`functions` are the defined names that take arguments; `values` are the defined names of no proposition.

    Given all the `defined` names, a claim that the shortcut can read becomes one token, of the type READY.
    """
    passage.check_size()
    script, position, end = passage.script, passage.start, passage.end
    head, word = [], "prove"
    if found := _COMMAND.match(script, position, end):
        word, position = found[1].lower(), found.end()
        kind = "VERB" if word in (*_CLAIMING, "discover") else f"_{word.upper()}"
        head.append(Token(kind, word, passage, *found.span(1)))
    if word == "guess":
        return [*head, Token("TERMS", re.sub("#.*", "", script[position:end]), passage, position, end)]
    if word in ("structure", "models", "independent"):
        return head + _plain_tokens(passage, position, bounds=word == "models")
    if word == "let":
        if found := _DEFINED_FUNCTION.match(script, position, end):
            functions = _AlsoDefining(functions, found[1])
    elif found := _LABEL.match(script, position, end):
        head.append(Token("LABEL", label_of(passage), passage, *found.span(1)))
        position = found.end()
    if found := _SETTING.match(script, position, end):
        kind = "IN_STRUCTURE" if found[1].lower() == "in" else "FROM_SYSTEM"
        head.append(Token(kind, (found[2], found[3]), passage, *found.span()))
        position = found.end()
    elif defined is not None and word in _CLAIMING:
        if claim := plain_claim(script[position:end], defined, budget):
            return [*head, Token("READY", claim, passage, position, end)]
    body = Lexer(passage, functions, budget).read(position, end, may_cite=word in _CLAIMING)
    tail = _citation(body.pop()) if body and body[-1].type == "_USING" else []
    body = _with_quantifiers(body, functions)
    equals = [token for token in _outside_brackets(body) if token.type == "INFIX" and token.value == "="]
    if word == "let" and equals and all(token.type != "_DEFINED_AS" for token in body):
        equals[0].type = "_DEFINED_AS"
    elif word != "let" and len(equals) == 1 and _is_equivalence(body, equals[0], functions, values):
        equals[0].value = "==="
    check_tokens(body)
    check_bars(body)
    return head + body + tail


def undo_equivalence(tokens: list[Token]) -> bool:
    """Make a relation again of the `=` that was taken for `===`. False if there is none."""
    for token in tokens:
        if token.value == "===" and SYMBOLS.get(token.text) == ("INFIX", "="):
            token.value = "="
            return True
    return False


def _citation(using: Token) -> list[Token]:
    passage = using.passage
    end = passage.end - 1 if passage.text.endswith(".") else passage.end  # a sentence's full stop
    return [using] + [
        Token("_COMMA" if found[1] == "," else "LABEL", found[1].strip('"“”'), passage, *found.span(1))
        for found in _CITED.finditer(passage.script, using.end, end)
    ]


def _plain_tokens(passage: Passage, start: int, bounds: bool) -> list[Token]:
    tokens: list[Token] = []
    for found in _PLAIN.finditer(passage.script, start, passage.end):
        text = found[1]
        kind = _PLAIN_TYPES.get(text, "WORD" if text[0].isalnum() else "UNKNOWN")
        if text != "." or found.end() < passage.end:
            kind = _BOUND_WORDS.get(text.lower(), kind) if bounds and tokens else kind
            tokens.append(Token(kind, text, passage, *found.span(1)))
    return tokens


def _outside_brackets(tokens: list[Token]) -> list[Token]:
    outside, depth = [], 0
    for token in tokens:
        if token.type in ("OPEN", "MODULUS"):
            depth += 1
        elif token.type == "CLOSE":
            depth -= 1
        elif depth == 0:
            outside.append(token)
    return outside


def _is_equivalence(tokens: list[Token], equals: Token, functions: Container[str], values: Container[str]) -> bool:
    """Whether the one `=` stands among connectives, brackets, truth constants and propositions' names alone."""
    has_application = any(
        first.type == "NAME" and second.value == "(" and second.type == "OPEN" for first, second in pairwise(tokens)
    )
    if has_application and all(token.type != "OVER_GF2" for token in tokens):
        return False
    has_connective, depth = False, 0
    for token in tokens:
        kind, value = token.type, token.value
        if kind == "NOT" or (kind == "INFIX" and value in CONNECTIVES):
            has_connective = True
        elif kind == "FUNCTION" and value not in functions:
            if value not in ("nand", "nor", "ite"):
                return False
            has_connective = True
        elif kind in ("OPEN", "CLOSE") and value in "([{":
            depth += 1 if kind == "OPEN" else -1
        elif not (
            token is equals
            or kind == "OVER_GF2"
            or (kind in ("NAME", "FUNCTION") and value not in values)
            or (kind in ("CONSTANT", "NUMERAL") and value in ("true", "false", 0, 1))
            or (kind == "_COMMA" and depth > 0)
        ):
            return False
    return has_connective


def _with_quantifiers(tokens: list[Token], functions: Container[str]) -> list[Token]:
    """Join `exists at least 3 point` into one token, whose type says how the body is written."""
    result, position = [], 0
    while position < len(tokens):
        token = tokens[position]
        position += 1
        if token.type == "QUANTIFIER":
            position = _read_quantifier(token, tokens, position, functions)
        result.append(token)
    return result


def _read_quantifier(token: Token, tokens: list[Token], position: int, functions: Container[str]) -> int:
    def word(at: int) -> str:
        return str(tokens[at].value).lower() if at < len(tokens) and tokens[at].type in ("NAME", "NOT") else ""

    def kind(at: int) -> str:
        return tokens[at].type if at < len(tokens) else ""

    count, sort = None, None
    how = "exactly" if word(position) == "exactly" else f"{word(position)} {word(position + 1)}"
    is_unique = word(position) == "unique" and kind(position + 1) == "NAME" and token.value == "exists"
    if is_unique or (word(position) == "not" and tokens[position].text == "!"):  # ∃!
        count, position = ("exactly", 1), position + 1
    elif how in COUNTING_WORDS:
        position += len(how.split())
        if kind(position) != "NUMERAL" or tokens[position].value.denominator != 1:
            place = token.until(tokens[position - 1])
            raise place.error("a count must be a whole number, in digits", f"write it as in `exists {how} 3 point P`")
        count, position = (how, int(tokens[position].value)), position + 1
    elif kind(position) == "NUMERAL":
        number = tokens[position]
        raise number.error(
            "a count must say how it is meant", number.write(*(f"{w} {number.text}" for w in COUNTING_WORDS))
        )
    if count and token.value != "exists":
        raise token.error("only `exists` can count", token.write("exists"))
    if word(position) in ("point", "points", "line", "lines") and kind(position + 1) == "NAME":
        sort, position = word(position).removesuffix("s"), position + 1
    token.value, token.end = Quantifier(token.value, count, sort), tokens[position - 1].end

    after = position + 1
    while not count and kind(after) == "_COMMA" and kind(after + 1) == "NAME":
        after += 2
    if kind(after - 1) == "NAME" and kind(after) == "OPEN":
        _split_off_predicate(tokens, after - 1, functions)
    if count and kind(after) == "_COMMA" and kind(after + 2) == "_COLON":
        raise token.until(tokens[after + 1]).error("a count takes one name", "count each name in turn")
    restricted = kind(after) == "INFIX" and tokens[after].value not in CONNECTIVES
    if kind(after) == "_COLON" or (restricted and _colon_follows(tokens, after + 1)):
        return position
    bare = count and not restricted and kind(after) not in ("OPEN", "NOT", "QUANTIFIER", "FUNCTION", "NAME")
    token.type = "BARE_QUANTIFIER" if bare else "BRACKETED_QUANTIFIER"
    return position


def _split_off_predicate(tokens: list[Token], position: int, functions: Container[str]) -> None:
    """`∀xP(x)` binds x, unless the brackets hold a formula or speak of `xP`."""
    name, depth = tokens[position], 0
    if not (parts := _NAME_AND_PREDICATE.fullmatch(name.text)):
        return
    for at in range(position + 1, len(tokens)):
        if tokens[at].type not in _IN_ARGUMENTS or tokens[at].value == name.value:
            return
        depth += (tokens[at].type == "OPEN") - (tokens[at].type == "CLOSE")
        if depth == 0:
            break
    kind, middle = "FUNCTION" if parts[2] in functions else "NAME", name.start + parts.end(1)
    tokens.insert(position + 1, Token(kind, parts[2], name.passage, middle, name.end))
    name.value, name.end = parts[1], middle


def _colon_follows(tokens: list[Token], position: int) -> bool:
    """Whether a colon ends the set or number that starts here."""
    depth = 0
    for at in range(position, len(tokens)):
        kind = tokens[at].type
        depth += (kind in ("OPEN", "MODULUS")) - (kind == "CLOSE")
        if kind == "QUANTIFIER" or depth < 0 or (depth == 0 and kind in ("_COLON", "INFIX", "NOT", "_COMMA")):
            return kind == "_COLON"
    return False
