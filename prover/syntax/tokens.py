"""The tokens of a whole command: its opening words, its formula, and the choices that need a look ahead."""

import re
from collections.abc import Container
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from prover.base.budget import Budget
from prover.base.lazy import pattern
from prover.syntax.heads import with_heads
from prover.syntax.lexer import Lexer
from prover.syntax.passage import GAP, GIVEN, LABEL, LEMMA, MARKS, Passage
from prover.syntax.shortcut import plain_claim
from prover.syntax.slips import check_bars, check_tokens
from prover.syntax.spellings import COMMANDS, CONNECTIVES, INVISIBLE, SYMBOLS
from prover.syntax.tree import ENDS_CLAUSE, INFIX, Token, types_of

# `Let n be odd. Then ...` is a claim.
_SUPPOSITION = r"let[\s$]+\w+(?:[\s$]*(?:,|,?\s*\band\b)[\s$]*\w+)*[\s$]*(?:\bbe\b|\\?\bin\b|[∈<>≤≥]|\\[gl]eq?\b)"
_COMMAND = pattern(
    rf"(?!{_SUPPOSITION})({'|'.join(COMMANDS)}|{LEMMA}|{GIVEN})\b(?!{GAP}*+(?:[&=∧∨→↔]|->|<->)){GAP}*+", re.IGNORECASE
)
_LABEL = pattern(rf"({LABEL}){GAP}*+:(?!=){GAP}*+")
_LABEL_WITH_MARKS = pattern(rf"({LABEL}){GAP}*+(?:{MARKS})?:(?!=){GAP}*+", re.IGNORECASE)
_SETTING = pattern(rf"(in|from){GAP}++(\w+){GAP}*+(?:\(([^()]*)\){GAP}*+)?:", re.IGNORECASE)
_DEFINED_FUNCTION = pattern(rf"(\w+)[\s{INVISIBLE}]*\(")
_DEFINED_NAMES = pattern(r"\w+\W+(\w+(?:\s*,\s*\w+)*)")
_MEMBER = pattern(r"_(?:\d*|[i-n])$")
_PLAIN = pattern(rf"{GAP}*+(\w[\w']*|:=|\.$|.)")
_PLAIN_TYPES = {"=": "_DEFINED_AS", ":=": "_DEFINED_AS", "{": "_BEGIN", "}": "_END", ",": "_COMMA"}
_BOUND_WORDS = {"up": "_UP", "to": "_TO", "points": "_POINTS", "point": "_POINTS", "lines": "_LINES", "line": "_LINES"}
_BOUND_WORDS |= {"elements": "_ELEMENTS", "element": "_ELEMENTS"}
_CITED = pattern(rf"{GAP}*+({LABEL}|,)")
_CONGRUENCES = {"===": "congruent", "=": "congruent", "not ===": "not congruent", "not =": "not congruent"}
_VERBS = {"prove": "VERB", "refute": "VERB", "discover": "VERB", "lemma": "LEMMA"}
CLAIMING = ("prove", "refute", "lemma")


class _AlsoDefining(Container[str]):
    def __init__(self, functions: Container[str], name: str) -> None:
        self._functions, self._name = functions, name

    def __contains__(self, name: object) -> bool:
        return name == self._name or name in self._functions


@lru_cache(maxsize=1)  # each stage of the reader asks
def command_word(passage: Passage) -> str:
    """To all but the marking, a theorem is a lemma."""
    found = _COMMAND.match(passage.script, passage.start, passage.end)
    return found[1].lower().replace("theorem", "lemma") if found else "prove"


def label_of(passage: Passage) -> str:
    found = _label(passage)
    return found[1].strip('"“”') if found else ""


def claim_text(passage: Passage) -> str:
    """The command without its word, its label and its `using`."""
    head = _label(passage) or _COMMAND.match(passage.script, passage.start, passage.end)
    text = passage.script[head.end() if head else passage.start : passage.end]
    return re.sub(rf"\busing{GAP}++(?:{LABEL})(?:{GAP}*+,{GAP}*+(?:{LABEL}))*+\.?$", "", text).rstrip()


def defined_by(definition: Passage) -> set[str]:
    """Told from the text, since it may not parse. An axiom defines its system, and a member its sequence.

    >>> from prover.syntax.passage import passages
    >>> [sorted(defined_by(each)) for each in passages("given f, g: A -> B; let a_0 = 1; let my_t(n) = n")]
    [['f', 'g'], ['a'], ['my_t']]
    """
    return {_MEMBER.sub("", name) for name in names_in_head(definition)}


def names_in_head(definition: Passage) -> list[str]:
    found = _DEFINED_NAMES.match(definition.text)
    return re.findall(r"\w+", found[1]) if found else []


def marks_of(theorem: Passage) -> Decimal | None:
    """The 3 of `theorem squares (3 marks): ...`, or 1 by default. Other commands have none."""
    if not theorem.is_theorem:
        return None
    found = _label(theorem)
    return Decimal(found[2] if found and found[2] else 1)


def _label(passage: Passage) -> re.Match[str] | None:
    command = _COMMAND.match(passage.script, passage.start, passage.end)
    form = _LABEL_WITH_MARKS if passage.is_theorem else _LABEL
    return form.match(passage.script, command.end() if command else passage.start, passage.end)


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
    script, end = passage.script, passage.end
    word, head, position = opening_words(passage)
    if word == "guess":
        return [*head, Token("TERMS", re.sub("#.*", "", script[position:end]), passage, position, end)]
    if word in ("structure", "models", "independent"):
        return head + _plain_tokens(passage, position, bounds=word == "models")
    if word == "let" and (found := _DEFINED_FUNCTION.match(script, position, end)):
        functions = _AlsoDefining(functions, found[1])
    if defined is not None and word in CLAIMING and not has_setting(head):
        if claim := plain_claim(script[position:end], defined, budget):
            return [*head, Token("READY", claim, passage, position, end)]
    body = Lexer(passage, functions, budget).read(position, end, may_cite=word in CLAIMING)
    tail = citation(body)
    if "QUANTIFIER" in types_of(body):
        body = with_heads(body, functions)
    settle(word, body, functions, values)
    return head + body + tail


def opening_words(passage: Passage) -> tuple[str, list[Token], int]:
    """The command's word; the tokens of that word, its label and its setting; and where the rest starts."""
    passage.check_size()
    script, position, end = passage.script, passage.start, passage.end
    head, word = [], "prove"
    if found := _COMMAND.match(script, position, end):
        word, position = command_word(passage), found.end()
        head.append(Token(_VERBS.get(word, f"_{word.upper()}"), word, passage, *found.span(1)))
    if word not in (*_VERBS, "axiom", "let"):
        return word, head, position
    if word != "let" and (found := _label(passage)):
        head.append(Token("LABEL", label_of(passage), passage, *found.span(1)))
        position = found.end()
    if found := _SETTING.match(script, position, end):
        kind = "IN_STRUCTURE" if found[1].lower() == "in" else "FROM_SYSTEM"
        head.append(Token(kind, (found[2], found[3]), passage, *found.span()))
        position = found.end()
    return word, head, position


def has_setting(tokens: list[Token]) -> bool:
    return any(token.type in ("IN_STRUCTURE", "FROM_SYSTEM") for token in tokens[:3])


def settle(word: str, body: list[Token], functions: Container[str], values: Container[str]) -> None:
    """Give `=` and `≡` their meanings, and refuse the slips that tokens show."""
    if word == "let":
        mark_definition(body)
    elif len(equals := _outer_equals(body)) == 1 and _is_equivalence(body, equals[0], functions, values):
        equals[0].type, equals[0].value = "EQUIVALENT", "==="
    check_tokens(body)
    check_bars(body)
    if "MODULUS" in types_of(body):
        _mark_congruences(body)


def mark_definition(body: list[Token]) -> None:
    if "_DEFINED_AS" not in types_of(body) and (equals := _outer_equals(body)):
        equals[0].type = "_DEFINED_AS"


def _outer_equals(body: list[Token]) -> list[Token]:
    return [token for token in outside_brackets(body) if token.type in INFIX and token.value == "="]


def undo_equivalence(tokens: list[Token]) -> bool:
    """Make a relation again of the `=` that was taken for `===`. False if there is none."""
    for token in tokens:
        if token.value == "===" and SYMBOLS.get(token.text) == ("RELATION", "="):
            token.type, token.value = "RELATION", "="
            return True
    return False


def citation(body: list[Token]) -> list[Token]:
    """The tokens of `using a, b`. They take the place of the `using` at which the lexer stopped."""
    if not body or body[-1].type != "_USING":
        return []
    using = body.pop()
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


def outside_brackets(tokens: list[Token]) -> list[Token]:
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
    has_connective, depth = False, 0
    for token in tokens:
        kind, value = token.type, token.value
        if kind == "NOT" or (kind in INFIX and value in CONNECTIVES):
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
    return has_connective and not _has_application(tokens)


def _has_application(tokens: list[Token]) -> bool:
    """Over GF(2), a name before a bracket is a factor."""
    before_brackets = (before.type for before, token in pairwise(tokens) if token.type == "OPEN" and token.value == "(")
    return "NAME" in before_brackets and all(token.type != "OVER_GF2" for token in tokens)


def _mark_congruences(tokens: list[Token]) -> None:
    """`(mod m)` turns the chain of `≡` before it from a connective into a relation, and has it as its value."""
    chain: list[Token] = []
    outer: list[tuple[Token, list[Token]]] = []  # each open bracket, and the chain before it
    for token in tokens:
        if token.type in ("OPEN", "MODULUS"):
            outer.append((token, chain))
            chain = []
        elif token.type == "CLOSE":
            opening, chain = outer.pop()
            if opening.type == "MODULUS":
                for operator in chain:
                    operator.type, operator.value = "RELATION", _CONGRUENCES[operator.value]
                opening.value, chain = tuple(chain), []
        elif token.type in ("EQUIVALENT", "RELATION") and token.value in _CONGRUENCES:
            chain.append(token)
        elif token.type in ENDS_CLAUSE or token.type == "RANGE":
            chain = []
