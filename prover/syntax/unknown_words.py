"""Finds the word or function that the language does not have. It is then the real cause of a command's error."""

from collections.abc import Collection
from itertools import pairwise

from prover.base.errors import InputError
from prover.base.lazy import lazily
from prover.syntax.definitions import Definitions
from prover.syntax.spellings import FUNCTIONS, NO_CALCULUS, NO_COMPLEX_NUMBERS, SYMBOLS, WIDER_FUNCTIONS, WORDS
from prover.syntax.tree import ENDS_OPERAND, INFIX, STARTS_OPERAND, Node, Token

_difflib = lazily("difflib")

# What to write for the words that books and programs have, and this language has not.
_ADVICE = {
    word: advice
    for words, advice in {
        "if then when whenever unless only": "write `if P then Q`, `Q whenever P` or `P if and only if Q`",
        "even odd prime": "write it as in `n is even` or `even(n)`",
        "divisible multiple factor": "write `d divides n`, `n is divisible by d` or `n is a multiple of d`",
        "gcd lcm hcf totient": "write it as in `gcd(a, b)`, `lcm(a, b)` or `totient(n)`",
        "coprime": "write `gcd(a, b) = 1`",
        "ln exp sin cos tan": "put its argument in brackets, as in `sin(x)`",
        "log lg": "write `ln(x)`, or name the base, as in `log(x, 10)`",
        "lim limit": "write it as in `limit(1/n, n -> oo)`",
        "pi": "`pi` is the number of the circle; give anything else another name",
        "oo inf infty infinity": "write `oo`, as in `sum(1/2^i, i=0..oo)`, `limit(1/n, n -> oo)` or `(0, oo)`",
        "integer integers natural rational real reals": "give a domain, as in `for n in Z` or `for all integers n`",
        "positive negative nonnegative nonzero": "write it as in `x > 0` or `x is positive`",
        "all every each any": "write `for all x in A, ...`, or leave the name free",
        "some there such unique": "write `there exists x in A such that ...`, or `exists unique x in A: ...`",
        "where with assuming provided": "put conditions at the end, as in `for n >= 1`",
        "given": "declare a function as in `given f: A -> B`, or put conditions at the end, as in `for n >= 1`",
        "xnor equivalent equiv": "write `p <-> q`",
        "equals eq": "write `=`",
        "choose comb binom ncr": "write `binomial(n, k)`",
        "factorial fact": "write `n!`",
        "len size count": "write `card(A)`",
        "pow power": "write `x^n`",
        "min max": "write it as in `min(a, b)` or `max(S)`",
    }.items()
    for word in words.split()
}
# More words that name one function or predicate to all who use them.
_MATHEMATICAL_WORDS = (
    "acos arccos arcsin arctan asin atan cbrt ceiling composite conj conjugate converges cosh cot csc deg derivative "
    "det diff divisors finite frac gamma im infinite int integral integrate irrational iseven isodd isprime isqrt lg "
    "log10 log2 maximum minimum norm perm re rem root round sec sgn sigma sign sinh sqr sup tanh trace trunc zeta "
    "injective surjective bijective compose domain range identity reflexive irreflexive symmetric antisymmetric "
    "asymmetric transitive equivalence partial_order total_order fibonacci catalan phi"
)
_MATHEMATICAL = frozenset(_MATHEMATICAL_WORDS.split())
_UNSUPPORTED = {
    **dict.fromkeys(("diff", "derivative", "integral", "integrate"), NO_CALCULUS),
    **dict.fromkeys(("re", "im", "conj", "conjugate", "complex"), NO_COMPLEX_NUMBERS),
}
# What to write for the words of sentences that stand in no phrase of the language.
_WAYS_OUT = {
    word: advice
    for words, advice in {
        "is are": "`is` goes with words such as `even`, `prime`, `an integer` and `a multiple of`; else write `=`",
        "else otherwise": "write cases as in `ite(x > 0, x, 0)`",
        "relatively": "write `a and b are relatively prime`, or `gcd(a, b) = 1`",
        "composite square perfect": "write it as in `n is composite` or `n is a perfect square`",
        "but": "write `and`",
        "cot sec csc": "write `cos(x)/sin(x)` for `cot`, `1/cos(x)` for `sec` and `1/sin(x)` for `csc`",
        "sinh cosh tanh": "define it, as in `let sinh(x) = (exp(x) - exp(-x))/2`",
        "arcsin arccos arctan asin acos atan": "name the angle, as in `tan(t) = x, abs(t) < pi/2 |- ...`",
        "cbrt": "write `root(x, 3)`",
        "converges diverges": "write it as in `converges(sum(1/i^2, i=1..oo))`, or deny that with `~`",
        "both": "say it of each, as in `even(a) & even(b)`",
        "suppose assume": "write `Suppose p. Then q.` on one line, or `if p then q`",
        "large sufficiently": "write `for all sufficiently large n, ...`",
        "neither either": "write `p or q`, or `not p and not q`",
        "infinite infinitely": "write `~finite(S)`",
        "greater less larger smaller than": "say it apart, as in `p is prime and p is greater than 2`, or write `>`",
        "exactly": "write `exists exactly 2 x in A: ...`, or `p xor q` for exactly one of two",
    }.items()
    for word in words.split()
}
_PHRASE_WORDS = (
    "if then only is are divisible multiple factor integer integers natural real reals positive negative nonnegative "
    "nonzero all every each any some there such unique with given large sufficiently xnor oo when whenever provided "
    "suppose assume both equals coprime relatively composite square perfect greater less than"
)
_IN_PHRASES = frozenset(_PHRASE_WORDS.split())
_ARITHMETIC_TYPES = ("NUMERAL", "TIMES", "SIGN", "CARET", "DOTS", "OVER_GF2", "MODULUS")
_ARITHMETIC_MEANINGS = ("+", "-", "mod", "!", "<", "<=", ">", ">=", "divides")
USUAL_FUNCTIONS = {"C": "binomial(n, k)", "F": "fib(n)", "H": "harmonic(n)", "P": "powerset(A)", "φ": "totient(n)"}
_AFTER_A_BINDING = ("_COLON", "_COMMA", *INFIX)


def looks_like_predicates(tokens: list[Token]) -> bool:
    """Whether it applies a name, and has no arithmetic but to count sets."""
    if not any(_is_applied(token, after) for token, after in pairwise(tokens)):
        return False
    if any(token.type in ("FUNCTION", "OPEN") and token.value in ("card", "|") for token in tokens):
        return True
    return not any(token.type in _ARITHMETIC_TYPES or token.value in _ARITHMETIC_MEANINGS for token in tokens)


def unknown_word(tokens: list[Token], definitions: Definitions, has_predicates: bool = False) -> InputError | None:
    """A name that is applied and never stands alone, or a word that stands beside an operand with no operator."""
    tokens = [token for token in tokens if token.type not in ("VERB", "LEMMA", "LABEL")]
    known = _introduced(tokens).union(definitions.named)
    following = [*tokens, None][1:]
    alone = {token.value for token, after in zip(tokens, following, strict=True) if not _is_applied(token, after)}
    words = []
    for before, token, after in zip([None, *tokens], tokens, following, strict=False):
        if token.type != "NAME" or token.value in known:
            continue
        if has_predicates and _is_applied(token, after):
            continue
        name = token.value
        is_word = len(name) > 1 and name.isalpha()
        is_product = is_word and set(name) <= alone
        if _is_applied(token, after) and (is_word or name not in alone) and not is_product and name not in "vVU":
            return unknown_function(token, definitions.functions)
        is_beside = before is not None and before.type in ENDS_OPERAND and token.is_spaced_before
        is_beside |= after is not None and after.type in (*STARTS_OPERAND, "NOT", "QUANTIFIER")
        is_beside |= token.passage.script[token.start - 1 : token.start] == "\\"
        if is_word and (is_word_of_books(name) or (is_beside and not is_product)):
            words.append((token, is_beside))
    if not any(is_beside for _, is_beside in words):
        return None
    # In `n is composite`, the second word says more than the first.
    token = max((token for token, _ in words), key=lambda token: _how_telling(token.value))
    return unknown_name(token, definitions)


def _how_telling(word: str) -> int:
    if word.lower() in _UNSUPPORTED or (word in _WAYS_OUT and word not in ("is", "are")):
        return 2
    return is_word_of_books(word)


def is_word_of_books(word: str) -> bool:
    return word.lower().lstrip("\\") in _ADVICE


def has_usual_meaning(word: str) -> bool:
    return is_word_of_books(word) or word.lower() in _MATHEMATICAL


def _advice_for(word: str, known: Collection[str], noun: str) -> str:
    """What to write instead, or else the nearest of the known words."""
    (nearest,) = _difflib.get_close_matches(word.lower(), known, n=1, cutoff=0)
    advice = _ADVICE.get(word.lower().lstrip("\\")) or _WAYS_OUT.get(word.lower())
    if not advice and nearest == word:
        return "check what stands before and after it"
    return advice or f"the nearest known {noun} is `{nearest}`"


def _is_applied(token: Token, after: Token | None) -> bool:
    return token.type == "NAME" and after is not None and after.text == "(" and after.start == token.end


def _introduced(tokens: list[Token]) -> set[str]:
    """Parameters, indices and quantified names, which may be words."""
    names, is_binding = set(), bool(tokens) and tokens[0].type == "_LET"
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if before.type == "QUANTIFIER":
            is_binding = True
        is_index = before.type in ("_COMMA", "OPEN") and after.value in ("=", "in")
        if token.type == "NAME" and (is_index or (is_binding and after.type in (*_AFTER_A_BINDING, "CLOSE"))):
            names.add(token.value)
        is_binding = is_binding and token.type not in ("_COLON", "_DEFINED_AS", *INFIX)
    return names


def unknown_function(token: Token | Node, defined: Collection[str]) -> InputError:
    name = token.value
    if name.lower() in _UNSUPPORTED:
        return token.error(*_UNSUPPORTED[name.lower()])
    hints = [_advice_for(name, {*FUNCTIONS, *WIDER_FUNCTIONS, *defined}, "function")] if len(name) > 1 else []
    hints += [f"for the usual one, write `{USUAL_FUNCTIONS[name]}`"] if name in USUAL_FUNCTIONS else []
    hints.append(f"for your own, write `let {name}({'x' if name == 'n' else 'n'}) = ...` first")
    if name in ("P", "Q"):
        hints.append(f"for any property of numbers, take `{name}` as a set, and write `n in {name}`")
    if not has_usual_meaning(name):
        hints.append(f"for any function, declare it, as in `given {name}: R -> R`")
    if len(name) <= 2 and not is_word_of_books(name):
        hints.append(f"for a product, {token.write('*'.join(name) + '*' if name.isalpha() else name + '*')}")
    return token.error(f"`{name}` is not a known function", "; ".join(hints))


def unknown_name(token: Token | Node, definitions: Definitions) -> InputError:
    name = token.value
    if token.passage.script[token.start - 1 : token.start] == "\\":
        return unknown_command(Token("", None, token.passage, token.start - 1, token.end))
    if name.lower() in _UNSUPPORTED:
        return token.error(*_UNSUPPORTED[name.lower()])
    if name.lower() in FUNCTIONS:
        return token.error(f"`{name}` is a function", f"put its arguments in brackets, as in `{name}(...)`")
    hint = _advice_for(name, {*WORDS, *definitions.named}, "word")
    if len(name) <= 3 and not is_word_of_books(name) and not (token.is_spaced_before and token.is_spaced_after):
        hint += f"; for a product, {token.write('*'.join(name))}"
    is_misplaced = name.lower() in _IN_PHRASES or name in WIDER_FUNCTIONS or name in WORDS
    return token.error(f"`{name}` {'cannot stand here' if is_misplaced else 'is not a word of this language'}", hint)


def unknown_command(command: Token) -> InputError:
    commands = [spelling for spelling in SYMBOLS if spelling[0] == "\\" and spelling[1:].isalpha()]
    hint = _advice_for(command.text, commands, "command")
    if not is_word_of_books(command.text):
        hint += "; for a set difference, " + command.write("\\ " + command.text[1:])
    return command.error(f"{command.quoted} is not a LaTeX command of this language", hint)
