"""Turns the text of a formula into tokens.

The lexer remembers whether an operand has just ended, and which brackets are open. That settles each symbol with two
meanings: `|`, `!`, `-`, and words such as `union`.
"""

import math
import re
import unicodedata
from collections.abc import Container
from typing import cast

from prover.base import limits
from prover.base.budget import Budget
from prover.base.lazy import pattern
from prover.syntax.bars import earlier_bar
from prover.syntax.passage import GAP, LABEL, Passage
from prover.syntax.spellings import CONNECTIVES, FUNCTIONS, INVISIBLE, SUBSCRIPTS, SUPERSCRIPTS, SYMBOLS
from prover.syntax.tree import ENDS_OPERAND, INFIX, Token
from prover.syntax.unknown_words import unknown_command
from prover.terms.codec import number_of

_DECIMAL_DIGITS = 100_000
_WHOLE_DIGITS = int(limits.NUMBER_BITS * math.log10(2)) + 1  # so that every number that is printed can be read
_LETTER = "A-Za-zα-ορ-ωÀ-ÖÙ-öù-ſА-я"
_LONG_SYMBOLS = sorted((s for s in SYMBOLS if len(s) > 1 and not s[-1].isalpha()), key=len, reverse=True)
_LEXEME = pattern(
    rf"(?:[\s{INVISIBLE}$]|#[^\n]*|\\[,;:!)\[\]])*+(?:"
    r"(?P<field>(?i:over)\s+(?i:GF)\s*\(\s*2\s*\))"
    rf"|(?P<word>[{_LETTER}][{_LETTER}0-9]*(?:_[{_LETTER}0-9]+)*)"
    r"|(?P<numeral>[0-9]+(?:\.[0-9]+)?)"
    r"|(?P<empty>\{\s*\}|\\\{\s*\\\})"
    r"|(?P<modulus>\(\s*(?:(?i:mod)\b|\\b?mod\b|\\(?:text|mathrm|operatorname)\{\s*mod\s*\})|\\pmod\s*\{?)"
    r"|(?P<font>\\(?:text|textrm|mbox|operatorname|math[a-z]+)\s*\{(?P<set_in_font>[^{}]*)\})"
    r"|(?P<command>\\[A-Za-z]+)"
    rf"|(?P<raised>[{''.join(map(chr, SUPERSCRIPTS))}]+)"
    rf"|(?P<lowered>[{''.join(map(chr, SUBSCRIPTS))}]+)"
    rf"|(?P<symbol>{'|'.join(map(re.escape, _LONG_SYMBOLS))}|.)"
    r"|$)"
)
_BRACKET_NEXT = pattern(rf"[\s{INVISIBLE}]*(?:\\left\s*)?\(")
_SIMPLE_SUBSCRIPT = pattern(r"\{\s*([A-Za-z]+|[0-9]+)\s*\}")
_NO_SUBSCRIPT = pattern(r"_\{\s*\}")
_SHORT_ARGUMENTS = pattern(r"\s*([0-9A-Za-z])(?:\s*([0-9A-Za-z]))?")
_FOR_ALL = pattern(r"\s+(?:all|every|each|any)(?=\s)", re.IGNORECASE)
_LABELS = pattern(rf"{GAP}++(?:{LABEL})(?:{GAP}*+,{GAP}*+(?:{LABEL}))*+\.?")
_NEEDS_AN_OPERAND_BEFORE = INFIX | {"TURNSTILE", "TIMES", "CARET", "CLOSE", "_COMMA", "_FOR"}
_BEFORE_CLAUSE = frozenset({"NOT", "OPEN", "TURNSTILE", "_COMMA", "_COLON", "_FOR", "FOR_ALL", "_DEFINED_AS"})
_CLOSERS = {"(": ")", "[": "]", "{": "}", "⌊": "⌋", "⌈": "⌉", "|": "|"}
_UNSUPPORTED = {
    ".": "a decimal has digits on both sides of its point, as in `0.5`; join two claims with `and`",
    **dict.fromkeys('"“„`', "leave out the quotation marks"),
}


class Lexer:
    def __init__(self, passage: Passage, functions: Container[str], budget: Budget) -> None:
        self.tokens: list[Token] = []
        self._passage, self._functions, self._budget = passage, functions, budget
        self._open: list[tuple[Token, bool]] = []  # each bracket, and whether it holds a limit of a big operator
        self._after_operand = self._in_limits = self._may_cite = False

    def read(self, start: int, end: int, may_cite: bool = False) -> list[Token]:
        """A claim that `may_cite` lemmas stops after the token _USING, if it has one."""
        self._may_cite = may_cite
        self._scan(start, end)
        if self._open:
            bracket = self._open[-1][0]
            closed = self._passage.mended(end, end, _CLOSERS[bracket.value])
            raise bracket.error(f"{bracket.quoted} is never closed", f"close it, as in {closed}")
        return self.tokens

    def _scan(self, position: int, end: int) -> None:
        script = self._passage.script
        while (found := _LEXEME.match(script, position, end)) and (group := found.lastgroup):
            start, position = found.span(group)
            text = found.group(group)
            if len(self.tokens) % 1024 == 1023:
                self._budget.check()
            if group == "word":
                position = self._word(text, start, position, end)
            elif group in ("symbol", "command"):
                position = self._symbol(text, start, position, end)
            elif group == "numeral":
                self._numeral(text, start, position)
            elif group == "field":
                self._emit("OVER_GF2", text, start, position)
            elif group == "empty":
                self._emit("CONSTANT", "empty", start, position)
            elif group == "modulus":
                position = self._modulus(text, start, position, end)
            elif group == "font" and text.endswith("{P}") and _BRACKET_NEXT.match(script, position, end):
                self._emit("FUNCTION", "powerset", start, position)
            elif group == "font":
                self._scan(*found.span("set_in_font"))
            else:
                self._small_print(text, start, position, raised=group == "raised")

    def _emit(self, kind: str, value: object, start: int, end: int) -> None:
        tokens = self.tokens
        token = Token(kind, value, self._passage, start, end)
        is_limit = bool(tokens) and tokens[-1].type in ("LOWER", "UPPER")
        if kind in ("OPEN", "MODULUS"):
            if len(self._open) >= limits.NESTING:
                raise token.error(
                    f"brackets are beyond the limit of {limits.NESTING:,} levels", "name parts with `let`"
                )
            self._open.append((token, is_limit))
        elif kind == "CLOSE":
            is_limit = self._close(token)
        elif kind in ("_FOR", "FOR_ALL", "TURNSTILE", "_USING") and tokens and tokens[-1].type == "_COMMA":
            tokens.pop()
        elif kind == "CARET" and self._in_limits:
            token.type = "UPPER"
        tokens.append(token)
        self._in_limits = kind == "BIG" or (is_limit and kind in ENDS_OPERAND)
        self._after_operand = kind in ENDS_OPERAND and not is_limit

    def _close(self, token: Token) -> bool:
        if not self._open:
            raise token.error(f"{token.quoted} closes nothing", f"open it earlier, or {token.write('')}")
        bracket, is_limit = self._open.pop()
        if bracket.value != token.value:
            raise token.error(f"{token.quoted} does not match {bracket.quoted}", token.write(_CLOSERS[bracket.value]))
        return is_limit

    def _numeral(self, text: str, start: int, end: int) -> None:
        most = _DECIMAL_DIGITS if "." in text else _WHOLE_DIGITS
        if len(text) > most:
            message = f"this numeral is beyond the limit of {most:,} digits"
            raise self._passage.error(start, end, message, "write it as a power or a product")
        self._budget.check()
        self._emit("NUMERAL", number_of(text), start, end)

    def _word(self, text: str, start: int, end: int, limit: int) -> int:
        script, word = self._passage.script, text.lower() if text.isascii() else text
        called = _BRACKET_NEXT.match(script, end, limit)
        kind, meaning = SYMBOLS.get(word, ("NAME", text))
        if word == "using" and self._cites_lemmas(end, limit):
            self._emit("_USING", word, start, end)
            return limit
        if called and text in self._functions:
            self._emit("FUNCTION", text, start, end)
        elif called and word in FUNCTIONS and (kind == "NAME" or not self._after_operand):
            self._emit("FUNCTION", word, start, end)
        elif called and word == "value":
            return self._game(start, called.end(), limit)
        elif kind == "_FOR" and (every := _FOR_ALL.match(script, end, limit)):
            self._emit("FOR_ALL", meaning, start, every.end())
            return every.end()
        elif kind != "NAME" and (word != "on" or self._after_operand):
            self._operator(kind, meaning, start, end)
        elif self.tokens and self.tokens[-1].type == "UPPER":
            self._emit("NAME", text, start, end)
        elif script.startswith("_{", end, limit) and (simple := _SIMPLE_SUBSCRIPT.match(script, end + 1, limit)):
            self._emit("NAME", f"{text}_{simple.group(1)}", start, simple.end())
            return simple.end()
        elif script.startswith(("[", "_{"), end, limit):
            if _NO_SUBSCRIPT.match(script, end, limit):
                raise self._passage.error(start, end + 1, "this subscript is empty", "write it as in `a_{n+1}`")
            self._emit("FAMILY", text, start, end)
            return end + (script[end] == "_")
        else:
            self._emit("NAME", text, start, end)
        return end

    def _cites_lemmas(self, end: int, limit: int) -> bool:
        """Whether a `using` stands between a whole claim and a list of labels. Its first use as a name settles it."""
        may_cite, self._may_cite = self._may_cite, False
        if not may_cite or not self.tokens or self._open or limit != self._passage.end:
            return False
        is_after_claim = self._after_operand or self.tokens[-1].type in ("OVER_GF2", "_COMMA")
        return is_after_claim and bool(_LABELS.fullmatch(self._passage.script, end, limit))

    def _symbol(self, text: str, start: int, end: int, limit: int) -> int:
        script = self._passage.script
        if text[0] == "|" or SYMBOLS.get(text) == ("BAR", "|"):
            return self._bar(text, start, end, limit)
        if text == "/\\" and (command := _LEXEME.match(script, start + 1, limit)) and command["command"] in SYMBOLS:
            text, end = "/", start + 1
        elif text not in SYMBOLS and text[0] == "\\":
            if len(text) > 2 and text[1:].islower():
                raise unknown_command(Token("", None, self._passage, start, end))
            text, end = "\\", start + 1
        if text == "\\" and not self._after_operand and script.startswith(("(", " "), end):
            return end + 1  # LaTeX's \( and its hard space
        if text == "\\" and script.startswith(("{", "}"), end) and not script.startswith("{}", end):
            raise self._passage.error(start, end + 1, *NOT_PLAIN)
        if text == "." and end == limit and self.tokens:
            return end  # a sentence's full stop
        if text not in SYMBOLS:
            name = unicodedata.name(text, f"U+{ord(text):04X}").lower()
            hint = _UNSUPPORTED.get(text, "remove it, or retype the symbol in ASCII")
            shown = f"`{text}` ({name})" if text.isprintable() else name
            raise self._passage.error(start, end, f"the character {shown} has no meaning here", hint)
        kind, meaning = SYMBOLS[text]
        if kind == "BIG" and _BRACKET_NEXT.match(script, end, limit):
            kind = "FUNCTION"
        self._operator(kind, meaning, start, end)
        if kind == "BINARY_COMMAND" and (short := _SHORT_ARGUMENTS.match(script, end, limit)):  # \frac12
            for position in range(1, (short.lastindex or 0) + 1):
                self._scan(*short.span(position))
            return short.end()
        return end

    def _operator(self, kind: str, meaning: str, start: int, end: int) -> None:
        tokens = self.tokens
        if not self._after_operand:
            if meaning == "!":
                kind, meaning = "NOT", "not"
            elif kind == "ADDITIVE" and meaning in ("+", "-"):
                kind = "SIGN"
            elif kind in ("RELATION", "EQUIVALENT") and tokens and tokens[-1].type == "NOT":
                meaning = meaning.removeprefix("not ") if meaning.startswith("not ") else f"not {meaning}"
                start = tokens.pop().start  # `not in`, `\not\subseteq`
        if kind != "IGNORED":
            self._emit(kind, meaning, start, end)

    def _bar(self, text: str, start: int, end: int, limit: int) -> int:
        script, tokens = self._passage.script, self.tokens
        single = start + 1 if text == "||" else end
        dash = SYMBOLS.get(script[end : min(end + 1, limit)]) == ("ADDITIVE", "-")
        if not self._after_operand:
            opens_claim = not tokens or tokens[-1].type == "_COMMA"
            if dash and opens_claim and (script[end + 1 : end + 2].isspace() or script.find("|", end, limit) < 0):
                self._emit("TURNSTILE", "|-", start, end + 1)
                return end + 1
            self._emit("OPEN", "|", start, single)
            return single
        if self._open and self._open[-1][0].value == "|":
            self._emit("CLOSE", "|", start, single)
            return single
        if script.endswith(r"\left", 0, start):
            self._emit("OPEN", "|", start, single)
            return single
        if text != "||" and (opening := self._bar_that_opened(start, end, limit)):
            opening.type, opening.value = "OPEN", "|"
            self._open.append((opening, False))
            self._emit("CLOSE", "|", start, end)
            return end
        if text != "||" and self._follows_a_divisor() and not (dash and script[end + 1 : end + 2].isspace()):
            self._emit("RELATION", "divides", start, end)
        elif dash and text != "||":
            self._emit("TURNSTILE", "|-", start, end + 1)
            return end + 1
        else:
            self._emit("OR", "or", start, end)
        return end

    def _bar_that_opened(self, start: int, end: int, limit: int) -> Token | None:
        """The first bar of `2|x| + 1`, which seemed infix until this one turned out to have no operand after it."""
        script = self._passage.script
        if script[start - 1].isspace() or (at := earlier_bar(self.tokens, len(self.tokens))) is None:
            return None
        opening, following = self.tokens[at], cast(re.Match[str], _LEXEME.match(script, end, limit))
        group = following.lastgroup
        kind, meaning = SYMBOLS.get(following[group].lower(), ("", "")) if group else ("CLOSE", "")
        is_spaced = following.start(group or 0) > end and script[following.end() : following.end() + 1].isspace()
        subtracts = meaning == "-" and (is_spaced or opening.value == "divides")
        closes = kind in _NEEDS_AN_OPERAND_BEFORE or group == "raised" or meaning == "+" or subtracts
        return opening if closes and opening.text != "||" else None

    def _follows_a_divisor(self) -> bool:
        *before, last = self.tokens[-2:]
        if last.type != "NUMERAL" or last.value < 2 or last.value.denominator != 1:
            return False
        return all(t.type in _BEFORE_CLAUSE or (t.type in INFIX and t.value in CONNECTIVES) for t in before)

    def _modulus(self, text: str, start: int, end: int, limit: int) -> int:
        self._emit("MODULUS", "(" if text[0] == "(" else "{", start, end)
        if text[0] == "\\" and text[-1] != "{" and (argument := _LEXEME.match(self._passage.script, end, limit)):
            self._scan(end, argument.end())  # \pmod 7
            self._emit("CLOSE", "{", end, argument.end())
            return argument.end()
        return end

    def _small_print(self, text: str, start: int, end: int, raised: bool) -> None:
        """Unicode superscripts are an exponent. Subscripts join the name before them, or index it."""
        plain = text.translate(SUPERSCRIPTS if raised else SUBSCRIPTS)
        name = self.tokens[-1] if self.tokens and self.tokens[-1].type == "NAME" else None
        if raised:
            self._emit("CARET", "^", start, start)
        elif name is None:
            raise self._passage.error(start, end, "a subscript needs a name before it", "write it as in `x₁`")
        elif plain.isdigit() or (plain.isalpha() and len(plain) == 1):
            name.value, name.end = f"{name.value}_{plain}", end
            return
        else:
            name.type = "FAMILY"
        self._emit("OPEN", "(", start, start)
        for part in re.finditer(r"[0-9]+|.", plain):
            span = (start + part.start(), start + part.end())
            if part.group().isdigit():
                self._numeral(part.group(), *span)
            else:
                self._operator(*SYMBOLS.get(part.group(), ("NAME", part.group())), *span)
        self._emit("CLOSE", "(", end, end)

    def _game(self, start: int, inside: int, limit: int) -> int:
        """A game has a small language of its own, which the `games` package reads."""
        depth = 1
        for bracket in re.compile(r"[()]").finditer(self._passage.script, inside, limit):
            depth += 1 if bracket.group() == "(" else -1
            if depth == 0:
                self._emit("GAME", (inside, bracket.start()), start, bracket.end())
                return bracket.end()
        raise self._passage.error(inside - 1, inside, "`(` is never closed", "write it as in `value(tictactoe) = draw`")


NOT_PLAIN = ("the braces of a set cannot stand here", "name the set, and speak of its members with `in`")
