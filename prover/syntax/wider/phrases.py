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
_SYNONYMS = {"onetoone": "injective", "onto": "surjective", "perfect_square": "square", "infinite": "not finite"}
_SYNONYMS |= {"injection": "injective", "surjection": "surjective", "bijection": "bijective", "nonempty": "not empty"}
_QUALITY = rf"{_ADJECTIVE}|partial order|total order|one-to-one|onto|(?:in|sur|bi)jection|infinite"
_QUALITY += "|zero|(?:non-?)?empty|composite|perfect square"
_JOINT = r"(?:,? (?:and|or)|,) "
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4}
_BE = r"(?P<verb>is|are|be)(?: both| all)?(?P<denial> not)?"
_COPRIME = "(?:coprime|relatively prime)"
_NAME_NEXT = r"(?=[\s$]*(?!(?:in|with|such|and|or|st)\b|\\in\b|s\.t)[^\W\d]|[\s$]*\\[a-z]|[\s$]*$)"


def _phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern})".replace(" ", r"\s+") + r"(?!\w)", re.IGNORECASE)


class Description(NamedTuple):
    """What `is an even integer` says: each word is a domain, a sign or a predicate."""

    words: tuple[str, ...]
    is_denied: bool = False
    is_plural: bool = False
    joint: str = "and"


_PROVIDED = _phrase("whenever|when|provided(?: that)?")
_AFTER_AN_OPERAND = {
    _phrase("if and only if"): ("IFF", "iff"),
    _phrase("only if"): ("IMPLIES", "implies"),
    _phrase("(?:does not|doesn['’]t) divide"): ("RELATION", "not divides"),
    _phrase(r"such that|so that|s\.t\.?|for which|with"): ("_COLON", "such that"),
    _phrase("over Bool(?:ean)?"): ("OVER_BOOL", None),
    _PROVIDED: ("PROVIDED", None),
    _phrase("(?:is|lies) on"): ("RELATION", "on"),
    _phrase("equals"): ("RELATION", "="),
    _phrase(f"are {_COPRIME}(?! to)"): ("MUTUAL", "coprime"),
    _phrase("are disjoint(?! from)"): ("MUTUAL", "disjoint"),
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
    _phrase(f"{_BE} a proper subset of"): ("RELATION", "psubset"),
    _phrase(f"{_BE} equal to"): ("RELATION", "="),
    _phrase(f"{_BE} (?:at least|greater than or equal to)"): ("RELATION", ">="),
    _phrase(f"{_BE} (?:at most|less than or equal to)"): ("RELATION", "<="),
    _phrase(f"{_BE} greater than"): ("RELATION", ">"),
    _phrase(f"{_BE} less than"): ("RELATION", "<"),
    _phrase(f"{_BE} {_COPRIME} to"): ("REVERSED", "coprime"),
    _phrase(f"{_BE} disjoint from"): ("REVERSED", "disjoint"),
}
_SUPPOSE = _phrase(r"(?:suppose|assume)(?: that)?(?= )|let(?= )")
_SET = "[A-MOPSTV-Y]"
_LET_BE_SETS = re.compile(rf"[Ll]et\s+{_SET}(?:(?:,|,?\s+and)\s*{_SET})*\s+be\s+(?:a\s+set|sets)\.")
_SO_THEN = _phrase(r"\s*(?:then|(?:prove|show) that)")
_PROVE_THAT = _phrase("(?:(?:prove|show) )?that(?= )")
_BOTH = _phrase(r"both(?= \w+ and \w+ are )")
_IF_OR_THEN = re.compile(r"\b(?:if(?!\s+and\s+only\b)|then)\b", re.IGNORECASE)
_IF = _phrase(r"if(?!\s*(?:[&=∧∨→↔),]|\|\s|->|<->))")
_IS_OF_A_KIND = _phrase(f"{_BE} (?:an? )?{_KIND}")
_IS_SO = _phrase(
    rf"{_BE} (?:an? )?(?P<qualities>(?:{_QUALITY})(?:{_JOINT}(?:{_QUALITY})(?![\w(]| (?:is|are)\b))*)"
    r"(?:s| relations?| functions?)?(?P<on> on)?"
)
_OF_A_KIND = _phrase(f"(?:an? |some )?{_KIND}{_NAME_NEXT}")
_SO_DESCRIBED = _phrase(rf"(?:an? |some )?(?P<adjective>{_ADJECTIVE})(?= ){_NAME_NEXT}")
_IS_UNSPOKEN = _phrase(rf"(?P<adjective>{_ADJECTIVE})(?=\s*(?:,|\.?$))")
_HOW_MANY = _phrase(
    rf"an? unique|only one|(?P<how>exactly|at least|at most) (?P<count>{'|'.join(_COUNTS)}){_NAME_NEXT}"
)
_ARTICLE_IN_GEOMETRY = _phrase("(?:a|some)(?= (?:point|line) )")
_ARTICLE = _phrase(r"(?:an?|some)(?= (?!in\b|s\.t)[^\W\d]\w?\b)")

Meaning = tuple[str, object, int]  # the type and the value of a token, and where it ends


def phrase_at(script: str, start: int, limit: int, is_after_operand: bool) -> Meaning | None:
    for pattern, (kind, value) in (*(_AFTER_AN_OPERAND.items() if is_after_operand else ()), *_ANYWHERE.items()):
        if found := pattern.match(script, start, limit):
            return kind, value, found.end()
    if found := _IF.match(script, start, limit):
        following = _IF_OR_THEN.search(script, found.end(), limit)
        has_its_then = following is not None and following[0].lower() == "then"
        return "PROVIDED" if is_after_operand and not has_its_then else "IF", None, found.end()
    if is_after_operand:
        return _predicate_at(script, start, limit)
    return ("IGNORED", None, found.end()) if (found := _BOTH.match(script, start, limit)) else None


def opening_at(script: str, start: int, limit: int) -> Meaning | None:
    """What may open a sentence. Capitals are sets without being told."""
    if found := _LET_BE_SETS.match(script, start, limit):
        return "IGNORED", None, end_of_then(script, found.end(), limit)
    if found := _SUPPOSE.match(script, start, limit):
        return "IF", "suppose", found.end()
    return ("IGNORED", None, found.end()) if (found := _PROVE_THAT.match(script, start, limit)) else None


def end_of_then(script: str, after_stop: int, limit: int) -> int:
    """After a supposition, the full stop says `then`, with or without the word."""
    return found.end() if (found := _SO_THEN.match(script, after_stop, limit)) else after_stop


def condition_at(script: str, start: int, limit: int) -> Meaning | None:
    """What may follow the comma of `q, provided that p`."""
    return ("PROVIDED", None, found.end()) if (found := _PROVIDED.match(script, start, limit)) else None


def bare_adjective_at(script: str, start: int, limit: int) -> Meaning | None:
    """The last word of `for n odd`."""
    found = _IS_UNSPOKEN.match(script, start, limit)
    return ("PROPERTY", Description((_word(found["adjective"]),)), found.end()) if found else None


def _predicate_at(script: str, start: int, limit: int) -> Meaning | None:
    for pattern, (kind, relation) in _RELATIONS.items():
        if (found := pattern.match(script, start, limit)) and found["verb"].lower() != "are":
            return kind, f"not {relation}" if found["denial"] else relation, found.end()
    matches = [found for pattern in (_IS_OF_A_KIND, _IS_SO) if (found := pattern.match(script, start, limit))]
    if not matches:
        return None
    found = max(matches, key=re.Match.end)
    is_denied, is_plural = bool(found["denial"]), found["verb"].lower() != "is"
    if found.re is _IS_OF_A_KIND:
        words = _words_of_kind(found)
        words = words[1:] if words == ("Z", "prime") else words
        return ("PROPERTY", Description(words, is_denied, is_plural), found.end()) if words else None
    first, *others = re.split(_JOINT.replace(" ", r"\s+"), found["qualities"].lower())
    joints = set(re.findall(r"\b(?:and|or)\b", found["qualities"].lower()))
    if others and (len(joints) != 1 or is_denied or (is_plural and "or" in joints)):  # these can be grouped in two ways
        return "PROPERTY", Description((_word(first),), is_denied, is_plural), found.start("qualities") + len(first)
    words = tuple(map(_word, (first, *others)))
    description = Description(words, is_denied, is_plural, "or" if "or" in joints else "and")
    if found["on"]:
        return None if is_plural else ("PROPERTY_ON", description, found.end())
    return "PROPERTY", description, found.end()


def _word(quality: str) -> str:
    word = "_".join(quality.lower().replace("-", "").split())
    return _SYNONYMS.get(word, word)


def head_word_at(script: str, start: int, limit: int, is_english: bool) -> Meaning | None:
    """What may stand between a quantifier and its first name, as in `there is a unique positive integer n`."""
    if found := _HOW_MANY.match(script, start, limit):
        how = " ".join((found["how"] or "exactly").lower().split())
        return "COUNTED", (how, _COUNTS[(found["count"] or "one").lower()]), found.end()
    if found := _OF_A_KIND.match(script, start, limit):
        return "KIND", Description(_words_of_kind(found)), found.end()
    if found := _SO_DESCRIBED.match(script, start, limit):
        word = _word(found["adjective"])
        return "KIND", Description({"rational": ("Q",), "irrational": ("R", word)}.get(word, (word,))), found.end()
    if is_english and (found := _ARTICLE_IN_GEOMETRY.match(script, start, limit)):
        return "IGNORED", None, found.end()
    if is_english and (found := _ARTICLE.match(script, start, limit)):
        return "KIND", Description(()), found.end()
    return None


def _words_of_kind(found: re.Match[str]) -> tuple[str, ...]:
    noun = " ".join(found["noun"].lower().split())
    words = next(words for pattern, words in _NOUNS.items() if re.fullmatch(pattern, noun))
    return (*words, *found["adjectives"].lower().replace("-", "").split())
