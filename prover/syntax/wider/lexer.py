"""The lexer of the wider notation: its symbols and phrases, the braces of sets, and the brackets of intervals."""

import re

from prover.syntax.lexer import Lexer
from prover.syntax.tree import Token
from prover.syntax.wider.phrases import head_word_at, phrase_at
from prover.syntax.wider.vocabulary import UNSUPPORTED_SYMBOLS, WIDER_SYMBOLS

_BRACES = {r"\{": "OPEN", r"\lbrace": "OPEN", r"\}": "CLOSE", r"\rbrace": "CLOSE"}
_NAME_IN_BRACES = re.compile(r"\{\s*([A-Za-z]+)\s*\}_(?:\{\s*([A-Za-z]+|[0-9]+)\s*\}|([A-Za-z0-9])|(?=\{))")
_QUANTIFIERS = ("QUANTIFIER", "FOR_ALL", "FOR_SOME", "FOR_LARGE", "_FOR")
_COUNTING = ("not", "unique", "exactly", "at", "least", "most")
_OPERAND_NEXT = re.compile(r"\s*(?:[\w(\[{~¬!]|\\[A-Za-z])")


class WiderLexer(Lexer):
    def _word(self, text: str, start: int, end: int, limit: int) -> int:
        script = self._passage.script
        quantifier = self._open_quantifier()
        phrase = head_word_at(script, start, limit, quantifier.text[0] in "TtFf") if quantifier else None
        if phrase := phrase or phrase_at(script, start, limit, self._after_operand):
            kind, value, end = phrase
            if kind in ("_THEN", "FOR_SOME", "FOR_LARGE") and self.tokens and self.tokens[-1].type == "_COMMA":
                self.tokens.pop()
            self._emit(kind, value, start, end)
            return end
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
        if is_difference:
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

    def _awaits_a_script(self) -> bool:
        return bool(self.tokens) and self.tokens[-1].type in ("UPPER", "CARET")

    def _may_be_applied(self) -> bool:
        r"""`A\{x}` is a difference, and `\max\{a, b\}` is not."""
        return self.tokens[-1].value in ("min", "max", "card", "powerset")

    def _close(self, token: Token) -> bool:
        if self._open and self._open[-1][0].type == "OPEN" and {self._open[-1][0].value, token.value} == {"(", "["}:
            return self._open.pop()[1]  # `with_sets` sees to it that this is an interval
        return super()._close(token)
