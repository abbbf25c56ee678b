"""The English phrases that stand for symbols, and the tokens that the lexer makes of them."""

import re
from typing import NamedTuple

from prover.syntax.spellings import ADJECTIVES

SIGNS = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<=", "nonzero": "not ="}
_NOUNS = {
    r"integers?": ("Z",),
    r"natural numbers?|naturals": ("N",),
    r"real numbers?|reals?": ("R",),
    r"rational numbers?|rationals": ("Q",),
    r"irrational numbers?|irrationals": ("R", "irrational"),
    r"prime numbers?|primes?": ("Z", "prime"),
    r"numbers?|sets?|elements?": (),
}
_ADJECTIVE = "|".join(word.replace("non", "non-?") for word in (*SIGNS, *sorted(ADJECTIVES)))
_KIND = rf"(?P<adjectives>(?:(?:{_ADJECTIVE}) )*?)(?P<noun>{'|'.join(_NOUNS)})"
_SYNONYMS = {"onetoone": "injective", "onto": "surjective"}
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4}
_BE = r"(?P<verb>is|are)(?: both| all)?(?P<denial> not)?"
_NAME_NEXT = r"(?=[\s$]*(?!(?:in|with|such|and|or|st)\b|\\in\b|s\.t)[^\W\d]|[\s$]*\\[a-z]|[\s$]*$)"


def _phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern})".replace(" ", r"\s+") + r"(?!\w)", re.IGNORECASE)


class Description(NamedTuple):
    """What `is an even integer` says: each word is a domain, a sign or a predicate."""

    words: tuple[str, ...]
    is_denied: bool = False
    is_plural: bool = False


_AFTER_AN_OPERAND = {
    _phrase("if and only if"): ("IFF", "iff"),
    _phrase("only if"): ("IMPLIES", "implies"),
    _phrase("(?:does not|doesn['’]t) divide"): ("RELATION", "not divides"),
    _phrase(r"such that|so that|s\.t\.?|for which|with"): ("_COLON", "such that"),
    _phrase("over Bool(?:ean)?"): ("OVER_BOOL", None),
}
_ANYWHERE = {
    _phrase("then"): ("_THEN", None),
    _phrase("there (?:is|are|exists?) no|there (?:does|do) not exist"): ("QUANTIFIER", "nexists"),
    _phrase("there (?:is|are|exists?)"): ("QUANTIFIER", "exists"),
    _phrase("for some"): ("FOR_SOME", "exists"),
    _phrase("for (?:all |every )?(?:sufficiently large|large enough)"): ("FOR_LARGE", "forall"),
}
_RELATIONS = {
    _phrase(f"{_BE} (?:a multiple of|multiples of|divisible by)"): ("REVERSED", "divides"),
    _phrase(f"{_BE} a (?:divisor|factor) of"): ("RELATION", "divides"),
    _phrase(f"{_BE} a subset of"): ("RELATION", "subset"),
    _phrase(f"{_BE} (?:in|an element of|a member of)"): ("RELATION", "in"),
    _phrase(f"{_BE} congruent to"): ("EQUIVALENT", "==="),
}
_IF = _phrase(r"if(?!\s*(?:[&=∧∨→↔),]|\|\s|->|<->))")
_IS_OF_A_KIND = _phrase(f"{_BE} (?:an? )?{_KIND}")
_IS_SO = _phrase(f"{_BE} (?:an? )?(?P<adjective>{_ADJECTIVE}|partial order|total order|one-to-one|onto)(?: relation)?")
_OF_A_KIND = _phrase(f"(?:an? |some )?{_KIND}{_NAME_NEXT}")
_HOW_MANY = _phrase(rf"an? unique|(?P<how>exactly|at least|at most) (?P<count>{'|'.join(_COUNTS)}){_NAME_NEXT}")
_ARTICLE = _phrase(r"(?:an?|some)(?= (?!in\b|s\.t)[^\W\d]\w?\b)")

Meaning = tuple[str, object, int]  # the type and the value of a token, and where it ends


def phrase_at(script: str, start: int, limit: int, is_after_operand: bool) -> Meaning | None:
    for pattern, (kind, value) in (*(_AFTER_AN_OPERAND.items() if is_after_operand else ()), *_ANYWHERE.items()):
        if found := pattern.match(script, start, limit):
            return kind, value, found.end()
    if is_after_operand:
        return _predicate_at(script, start, limit)
    return ("IF", None, found.end()) if (found := _IF.match(script, start, limit)) else None


def _predicate_at(script: str, start: int, limit: int) -> Meaning | None:
    for pattern, (kind, relation) in _RELATIONS.items():
        if (found := pattern.match(script, start, limit)) and found["verb"].lower() == "is":
            return kind, f"not {relation}" if found["denial"] else relation, found.end()
    if found := _IS_OF_A_KIND.match(script, start, limit):
        words = _words_of_kind(found)
        words = words[1:] if words == ("Z", "prime") else words
    elif found := _IS_SO.match(script, start, limit):
        adjective = "_".join(found["adjective"].lower().replace("-", "").split())
        words = (_SYNONYMS.get(adjective, adjective),)
    if not found or not words:
        return None
    return "PROPERTY", Description(words, bool(found["denial"]), found["verb"].lower() == "are"), found.end()


def head_word_at(script: str, start: int, limit: int, is_english: bool) -> Meaning | None:
    """What may stand between a quantifier and its first name, as in `there is a unique positive integer n`."""
    if found := _HOW_MANY.match(script, start, limit):
        how = " ".join((found["how"] or "exactly").lower().split())
        return "COUNTED", (how, _COUNTS[(found["count"] or "one").lower()]), found.end()
    if found := _OF_A_KIND.match(script, start, limit):
        return "KIND", Description(_words_of_kind(found)), found.end()
    if is_english and (found := _ARTICLE.match(script, start, limit)):
        return "KIND", Description(()), found.end()
    return None


def _words_of_kind(found: re.Match[str]) -> tuple[str, ...]:
    noun = " ".join(found["noun"].lower().split())
    words = next(words for pattern, words in _NOUNS.items() if re.fullmatch(pattern, noun))
    return (*words, *found["adjectives"].lower().replace("-", "").split())
