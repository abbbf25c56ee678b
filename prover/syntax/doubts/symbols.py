"""Doubts about single symbols, and about the spaces between them."""

from collections.abc import Iterator

from prover.base.lazy import pattern
from prover.syntax.bars import COMPARISONS, is_infix_bar, possible_pairs
from prover.syntax.spellings import CONNECTIVES
from prover.syntax.tree import ENDS_OPERAND, INFIX, STARTS_OPERAND, Token, write_all

_LETTERS_AS_OPERATORS = {"x": "{} cross {}", "n": "{} intersect {}", "u": "{} union {}", "C": "binomial({}, {})"}
_OTHER_FONT = pattern(r"\\math(cal|scr|frak|bf)\s*\{\s*$")
_OTHER_GLYPHS = ("ℓ", r"\ell", r"\varphi")
_ATOMS = ("NAME", "NUMERAL")
_RELATIONS = COMPARISONS | {"subset", "superset", "psubset", "psuperset"}


def doubts(tokens: list[Token]) -> Iterator[str]:
    # Blanks at each end, so that every token has its neighbours.
    blank = Token("", None, tokens[0].passage, tokens[0].passage.end, tokens[0].passage.end)
    padded = [blank, blank, *tokens, blank, blank, blank]
    for at, token in enumerate(tokens, 2):
        if doubt := _BY_TYPE.get(token.type):
            yield from doubt(padded, at)
    text = tokens[0].passage.text
    if any(map(is_infix_bar, tokens)):
        yield from _bars_that_may_divide(padded)
        for first, second, _ in possible_pairs(tokens):
            product = first.write("*" + first.text)
            yield f"The bars of {first.until(second).quoted} are each read as `or`. For an absolute value, {product}."
    if "\n" in text:
        yield from _lines_run_together(tokens)
    if "\\" in text or "ℓ" in text:
        yield from _fonts(tokens)


def _relation(tokens: list[Token], at: int) -> Iterator[str]:
    token, following = tokens[at : at + 2]
    if token.value == "<" and following.text == "-" and following.start == token.end and following.is_spaced_after:
        yield "`<-` is read as `<` and a minus sign. For an implication, turn it round, as in `q -> p`."
    elif token.value == "not ===":
        yield (
            f"{token.quoted} is read as saying that the sides differ in every row. To show that they are not "
            f"equivalent, {token.write('===')} and see it refuted."
        )
    elif token.value == "congruent" and token.text == "=":
        if any(other.value == "congruent" and other.text != "=" for other in tokens[max(at - 50, 0) : at + 50]):
            yield (
                "In a chain that ends in `(mod ...)`, each `=` is read as a congruence. For an equation, state it "
                "apart, as in `a = b & b ≡ c (mod m)`."
            )


def _difference(tokens: list[Token], at: int) -> Iterator[str]:
    token = tokens[at]
    if token.text == "\\" and token.passage.script.startswith("\\", token.end) and token.value == "\\":
        both = Token("", None, token.passage, token.start, token.end + 1)
        yield f"`\\\\` is read as a difference of sets. For a line break between two claims, {both.write('&')}."


def _letter_as_operator(tokens: list[Token], at: int) -> Iterator[str]:
    left, letter, right = tokens[at - 1 : at + 2]
    if letter.value in _LETTERS_AS_OPERATORS and left.type == right.type == "NAME":
        if left.value[0].isupper() == right.value[0].isupper() != letter.value.isupper():
            whole, meant = left.until(right), _LETTERS_AS_OPERATORS[letter.value].format(left.text, right.text)
            yield f"{whole.quoted} is read as a product. If {letter.quoted} is an operator, write `{meant}`."


def _upper_limit(tokens: list[Token], at: int) -> Iterator[str]:
    limit, next_to, after, then = tokens[at + 1 : at + 5]
    if limit.type in _ATOMS and next_to.start == limit.end:
        last, term = (after, then) if next_to.type == "SIGN" else (next_to, after)
        if last.type in _ATOMS and term.type in STARTS_OPERAND and last.is_spaced_after:
            whole = limit.until(last)
            braced = whole.write("{" + whole.text + "}")
            yield f"The upper limit is read as {limit.quoted} alone. For {whole.quoted}, {braced}."


def _radical(tokens: list[Token], at: int) -> Iterator[str]:
    sign, argument, following = tokens[at : at + 3]
    if sign.text == "√" and argument.type in _ATOMS and following.start == argument.end:
        if following.type in ("CARET", "POSTFIX", "NAME"):
            yield f"`√` is read as covering {argument.quoted} alone. To cover more, write brackets, as in `√(x²)`."


def _square_bracket(tokens: list[Token], at: int) -> Iterator[str]:
    """Round one name or a plain quotient, a bracket groups nothing."""
    if tokens[at].value == "[" and tokens[at - 1].type not in ("FAMILY", "FUNCTION") and tokens[at + 1].type in _ATOMS:
        is_quotient = tokens[at + 2].value == "/" and tokens[at + 3].type in _ATOMS
        closing = tokens[at + 4 if is_quotient else at + 2]
        if closing.type == "CLOSE" and not tokens[at + 1].text[:1].isupper():
            whole = tokens[at].until(closing)
            yield f"The brackets of {whole.quoted} only group. For the whole part, write `floor({whole.text[1:-1]})`."


_BY_TYPE = {
    **dict.fromkeys(INFIX, _relation),
    "ADDITIVE": _difference,
    "NAME": _letter_as_operator,
    "UPPER": _upper_limit,
    "UNARY_COMMAND": _radical,
    "OPEN": _square_bracket,
}


def _bars_that_may_divide(tokens: list[Token]) -> Iterator[str]:
    """Whoever writes `∧` or `and` would write `∨` or `or`, so a bar beside them is likely to mean something else."""
    connectives = [t for t in tokens if t.type in ("NOT", "TURNSTILE") or (t.type in INFIX and t.value in CONNECTIVES)]
    spellings = {token.text for token in connectives if token.value != "xor" and not is_infix_bar(token)}
    if all(spelling.isascii() and not spelling[-1].isalpha() for spelling in spellings):
        return

    def stands_alone(operand: Token, beyond: Token) -> bool:
        is_edge = beyond.type not in (*_ATOMS, "ADDITIVE", "TIMES", "CARET", "POSTFIX", "SIGN", *INFIX)
        is_edge = is_edge or (beyond.value in CONNECTIVES and not is_infix_bar(beyond))
        return is_edge and operand.type in _ATOMS and not operand.text[0].isupper()

    bars = [
        token
        for at, token in enumerate(tokens)
        if token.value == "or" and token.text == "|"
        if stands_alone(tokens[at - 1], tokens[at - 2]) and stands_alone(tokens[at + 1], tokens[at + 2])
    ]
    if bars:
        spaced = [(bar, "divides" if bar.is_spaced_before else " divides ") for bar in bars]
        yield f"`|` is read as `or`. For divisibility, {write_all(spaced)}."


def _lines_run_together(tokens: list[Token]) -> Iterator[str]:
    """An indented line that was meant to be a statement of its own."""
    relations = [at for at, token in enumerate(tokens) if token.type in INFIX and token.value in _RELATIONS]
    depth = 0
    for at in range(relations[-1] if relations else 0):
        left, right = tokens[at : at + 2]
        depth += (left.type in ("OPEN", "MODULUS")) - (left.type == "CLOSE")
        if at > relations[0] and not depth and left.type in ENDS_OPERAND and right.type in STARTS_OPERAND:
            if "\n" in left.passage.script[left.end : right.start]:
                yield (
                    f"{left.quoted} and {right.quoted} on the next line are read as a product, because that line is "
                    "indented. For a statement of its own, start it at the margin."
                )


def _fonts(tokens: list[Token]) -> Iterator[str]:
    faces: dict[str, set[str]] = {}
    for token in tokens:
        if token.type == "NAME":
            font = _OTHER_FONT.search(token.passage.script, max(token.start - 20, 0), token.start)
            glyph = token.text if token.text in _OTHER_GLYPHS else ""
            faces.setdefault(token.value, set()).add(font[1] if font else glyph)
    for name in (name for name, seen in faces.items() if len(seen) > 1):
        yield f"`{name}` is read as one name in all its typefaces. For two things, write `{name}1` and `{name}2`."
