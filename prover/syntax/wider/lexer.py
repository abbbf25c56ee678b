"""The lexer of the wider notation: its symbols and phrases, the braces of sets, and the brackets of intervals."""

import re
from itertools import takewhile

from prover.syntax.lexer import Lexer
from prover.syntax.spellings import SUBSCRIPTS
from prover.syntax.tree import Token
from prover.syntax.wider.phrases import (
    Meaning,
    bare_adjective_at,
    condition_at,
    end_of_then,
    head_word_at,
    opening_at,
    phrase_at,
)
from prover.syntax.wider.vocabulary import UNSUPPORTED_SYMBOLS, WIDER_SYMBOLS
from prover.terms.codec import number_of

_BRACES = {r"\{": "OPEN", r"\lbrace": "OPEN", r"\}": "CLOSE", r"\rbrace": "CLOSE"}
_NAME_IN_BRACES = re.compile(r"\{\s*([A-Za-z]+)\s*\}_(?:\{\s*([A-Za-z]+|[0-9]+)\s*\}|([A-Za-z0-9])|(?=\{))")
_QUANTIFIERS = ("QUANTIFIER", "FOR_ALL", "FOR_SOME", "FOR_LARGE", "_FOR")
_COUNTING = ("not", "unique", "exactly", "at", "least", "most")
_IN_A_HEAD = ("NAME", "NUMERAL", "_COMMA", "RELATION", "NOT", "SIGN")
_NUMBERS_NEXT = re.compile(r"\s*(?:[ℕℤℚℝ]|\\mathbb\{[NZQR]\})\s*[,.]")
_BARE_FUNCTION = re.compile(
    r"(?P<name>lim(?=_[{(])|log(?=_|[₀-₉]|[0-9]{1,3}[\s(])"
    r"|(?:sin|cos|tan|ln|log|exp)(?=[\^²³⁴π]|\|\w|[ ]+(?:[0-9π]|\|\w|\\(?:frac|pi|theta|alpha|beta)|(?:\w|pi)\b)))"
    r"(?P<base>[0-9]+|[₀-₉]+)?"
)
_OPERAND_NEXT = re.compile(r"\s*(?:[\w(\[{~¬!]|\\[A-Za-z])")


class WiderLexer(Lexer):
    _takes_sentences = False
    _is_supposing = False  # the sentence at hand opens with `Suppose` or `Let`

    def read(self, start: int, end: int, may_cite: bool = False) -> list[Token]:
        self._takes_sentences = may_cite
        return super().read(start, end, may_cite)

    def _word(self, text: str, start: int, end: int, limit: int) -> int:
        script = self._passage.script
        if phrase := self._phrase(start, limit):
            kind, value, end = phrase
            if kind in ("_THEN", "PROVIDED", "FOR_SOME", "FOR_LARGE") and self._last_is("_COMMA"):
                self.tokens.pop()
            if value == "such that" and self._last_is("PROPERTY") and self._may_have_an_attribute():
                kind, value = "AND", "and"
            if kind != "IGNORED":
                self._emit(kind, value, start, end)
            self._after_operand |= kind == "MUTUAL"
            self._is_supposing |= value == "suppose"
            return end
        if text.lower() == "and" and (quantifier := self._quantifier_of_a_kind()):
            following = limit - len(script[end:limit].lstrip())
            if (phrase := head_word_at(script, following, limit, is_english=False)) and phrase[0] == "KIND":
                self._emit(quantifier.type, quantifier.value.removeprefix("n"), quantifier.start, quantifier.end)
                return end
        if self._last_is("UPPER") and text[1:2].isalpha() and "_" in script[start + 2 : end + 1]:  # \sum_{i=1}^na_i
            self._emit("NAME", text[0], start, start + 1)
            return start + 1
        if (function := _BARE_FUNCTION.match(script, start, limit)) and text not in self._functions:
            return self._bare_function(function)
        if text == "Mod" and not self._after_operand:
            self._emit("NAME", text, start, end)
            return end
        kind, meaning = WIDER_SYMBOLS.get(text.lower(), ("", ""))
        is_infix = self._after_operand and _OPERAND_NEXT.match(script, end, limit)
        if kind and (text == "oo" if kind == "CONSTANT" else is_infix):
            self._emit(kind, meaning, start, end)
            return end
        if script.startswith("_(", end, limit) and not self._awaits_a_script():
            self._emit("FAMILY", text, start, end)
            return end + 1
        return super()._word(text, start, end, limit)

    def _bare_function(self, found: re.Match[str]) -> int:
        """One whose argument need not follow it in brackets. `with_real_functions` finds that."""
        if found["name"] == "lim":
            self._emit("BIG", "limit", *found.span())
        else:
            self._emit("FUNCTION", found["name"], *found.span("name"))
        if base := found["base"]:
            self._emit("LOWER", "_", *found.span("base"))
            self._emit("NUMERAL", number_of(base.translate(SUBSCRIPTS)), *found.span("base"))
        return found.end()

    def _phrase(self, start: int, limit: int) -> Meaning | None:
        script, phrase = self._passage.script, None
        if quantifier := self._open_quantifier():
            phrase = head_word_at(script, start, limit, quantifier.text[0] in "TtFf")
        elif not self.tokens or self.tokens[-1].text.startswith("."):
            phrase = opening_at(script, start, limit) if self._takes_sentences else None
        elif self._last_is("NAME") and self.tokens[-2:-1] and self.tokens[-2].type in ("_FOR", "FOR_ALL"):
            phrase = bare_adjective_at(script, start, limit)
        elif self._last_is("_COMMA"):
            phrase = condition_at(script, start, limit)
        return phrase or phrase_at(script, start, limit, self._after_operand)

    def _last_is(self, kind: str) -> bool:
        return bool(self.tokens) and self.tokens[-1].type == kind

    def _may_have_an_attribute(self) -> bool:
        """Whether `with` describes the subject, as in `if n is an integer with n > 1`."""
        before = (token.type for token in reversed(self.tokens) if token.type in ("IF", "_THEN", *_QUANTIFIERS))
        return not self.tokens[-1].value.is_denied and not self._open and next(before, "") == "IF"

    def _quantifier_of_a_kind(self) -> Token | None:
        """That of `for all reals x, y`, which `and integers n` may continue."""
        head = list(takewhile(lambda token: token.type in ("NAME", "_COMMA", "AND"), self.tokens[:-20:-1]))
        opening = self.tokens[-len(head) - 2 : -len(head)] if self._last_is("NAME") else []
        kinds = [token.type for token in opening]
        return opening[0] if kinds in (["QUANTIFIER", "KIND"], ["FOR_ALL", "KIND"]) else None

    def _is_in_a_head(self) -> bool:
        """Whether the tokens end in a quantifier's names, and perhaps their bound."""
        kinds = [token.type for token in self.tokens[:-20:-1]]
        head = list(takewhile(lambda kind: kind in _IN_A_HEAD, kinds))
        return self._after_operand and kinds[len(head) : len(head) + 1] == ["QUANTIFIER"] and head.count("RELATION") < 2

    def _open_quantifier(self) -> Token | None:
        """The quantifier whose first name is still to come."""
        for token in self.tokens[:-5:-1]:
            if token.type in _QUANTIFIERS:
                return token
            if token.type not in ("COUNTED", "NUMERAL") and token.value not in _COUNTING:
                break
        return None

    def _symbol(self, text: str, start: int, end: int, limit: int) -> int:
        script = self._passage.script
        pair = script[start : min(start + 2, limit)]
        is_difference = pair == r"\{" and self._after_operand and not self._may_be_applied()
        if (pair in _BRACES and not is_difference) or pair in ("//", r"\%"):
            text, end = pair, start + 2
        if text in UNSUPPORTED_SYMBOLS:
            raise self._passage.error(start, end, *UNSUPPORTED_SYMBOLS[text])
        if text == "." and end < limit:
            return self._full_stop(start, end, limit)
        if text == ":" and _NUMBERS_NEXT.match(script, end, limit) and self._is_in_a_head():  # ∀x : ℤ, p
            self._emit("RELATION", "in", start, end)
        elif is_difference:
            self._emit("ADDITIVE", "\\", start, end)
        elif text in _BRACES:
            self._emit(_BRACES[text], "{", start, end)
        elif text in WIDER_SYMBOLS:
            self._operator(*WIDER_SYMBOLS[text], start, end)
        elif text == "{" and (found := _NAME_IN_BRACES.match(script, start, limit)) and not self._awaits_a_script():
            stem, subscript = found[1], found[2] or found[3]
            self._emit("NAME" if subscript else "FAMILY", f"{stem}_{subscript}" if subscript else stem, *found.span())
            return found.end()
        else:
            return super()._symbol(text, start, end, limit)
        return end

    def _full_stop(self, start: int, end: int, limit: int) -> int:
        """Inside a command, it ends a supposition, or the head of a quantifier."""
        after = end_of_then(self._passage.script, end, limit)
        if after == end and self._is_in_a_head():
            self._emit("_COLON", ":", start, end)
        elif self._is_supposing and self._passage.script[end].isspace():
            self._is_supposing = False
            self._emit("_THEN", None, start, after)
        else:
            return super()._symbol(".", start, end, limit)
        return after

    def _awaits_a_script(self) -> bool:
        return bool(self.tokens) and self.tokens[-1].type in ("UPPER", "CARET")

    def _may_be_applied(self) -> bool:
        r"""`A\{x}` is a difference, and `\max\{a, b\}` is not."""
        return self.tokens[-1].value in ("min", "max", "card", "powerset")

    def _close(self, token: Token) -> bool:
        if self._open and self._open[-1][0].type == "OPEN" and {self._open[-1][0].value, token.value} == {"(", "["}:
            return self._open.pop()[1]  # `with_sets` sees to it that this is an interval
        return super()._close(token)
