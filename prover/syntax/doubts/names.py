"""Doubts about names: those that are taken for constants, and constants or operators that are taken for names."""

import re
from collections.abc import Iterator, Mapping

from prover.base.lazy import lazily, pattern
from prover.syntax.inference import Draft, final
from prover.syntax.scope import APPLIED_KINDS, Names
from prover.syntax.spellings import NATURAL_LETTERS
from prover.syntax.tree import Node
from prover.terms.nodes import Op
from prover.terms.sorts import INDEX_SET, NUMBER, PROPOSITION, SET

_difflib = lazily("difflib")
_string = lazily("string")

# Beside one of these letters, the name is the next of a run, as in `P, Q, R`.
_NUMBER_SETS = {"N": "LM", "Z": "XY", "Q": "PS", "R": "PS"}
_NUMBER_WORDS = {"N": "natural numbers", "Z": "integers", "Q": "rationals", "R": "real numbers"}
_BLACKBOARD = pattern(r"([ℕℤℚℝ])|\\mathbb\s*\{\s*([NZQR])")
_CONSTANTS = {
    PROPOSITION: {"true": "true", "tautology": "true", "false": "false", "contradiction": "false"},
    SET: dict.fromkeys(("φ", "phi", "empty", "emptyset", "varnothing", "null"), "{}")
    | dict.fromkeys(("universe", "universal", "omega"), "U"),
}
_OPERATORS = {
    PROPOSITION: {"v": "or", "V": "or", **{word: word for word in ("or", "and", "xor", "implies", "iff")}},
    SET: {
        "n": "intersect",
        "x": "cross",
        "v": "union",
        **{word: word for word in ("cap", "cup", "union", "intersect")},
    },
}
_SEQUENCES = {"F": "fib", "L": "lucas", "H": "harmonic"}
_LETTER = r"[^\W\d_]"


def doubts(drafter: Names) -> Iterator[str]:
    free = drafter.free
    yield from _constants_beside_names(drafter)
    letters = {*free, *(draft.value for draft in drafter.bound)}
    for name, draft in free.items():
        sort = final(draft.sort)
        if name in _NUMBER_SETS and sort in (SET, INDEX_SET) and _is_used_as_a_set(draft, drafter):
            yield from _set_of_numbers(name, draft, free)
        elif sort == NUMBER and len(name) > 1:
            yield from _number(name, draft, letters)
        elif sort in _CONSTANTS and not name[1:].isdigit() and (len(name) > 1 or name == "φ"):
            yield from _word(name, draft, free)
    for name in dict.fromkeys([*(node.text for node in drafter.applied_to_a_name.values()), *_factors(drafter)]):
        yield (
            f"`{name}(...)` is read as a product. If `{name}` is a function, define it first, as in "
            f"`let {name}(n) = ...`, or declare it, as in `given {name}: R -> R`."
        )
    yield from _members_without_their_rule(drafter)


def _factors(drafter: Names) -> Iterator[str]:
    """The `f` of `f(n + 1)`. Nobody takes the `n` of `n(n + 1)` for a function."""
    for draft in drafter.drafts if drafter.mode == "plain" else ():
        if draft.kind is Op.MUL and isinstance(draft.place, Node):
            yield from (arg.value for arg in draft.place.args if arg.kind in APPLIED_KINDS and arg.value in ("f", "g"))


def _members_without_their_rule(drafter: Names) -> Iterator[str]:
    """`let a_t = 2t + 1; a_3 = 7`"""
    for name in drafter.free:
        stem, _, subscript = name.partition("_")
        for index in _string.ascii_lowercase if subscript else ():
            rule = drafter.definitions.named.get(f"{stem}_{index}")
            if rule and rule.body and (index in NATURAL_LETTERS or (index in rule.mentions and subscript.isdigit())):
                yield (
                    f"`{name}` is read as a name of its own, apart from `{stem}_{index}`. For a sequence, write "
                    f"`let {stem}({index}) = ...`."
                )


def _constants_beside_names(drafter: Names) -> Iterator[str]:
    capitals = {name: final(draft.sort) for name, draft in drafter.free.items() if name[0].isupper()}
    if any(sort == PROPOSITION and name not in ("T", "F") for name, sort in capitals.items()):
        for name, word in ("T", "true"), ("F", "false"):
            if capitals.get(name) == PROPOSITION:
                renamed = drafter.free[name].place.write_renamed(f"{name}1")
                yield f"`{name}` is read as the constant {word}. For a variable, {renamed}."
    if SET in (capitals.get("T"), capitals.get("V")):
        for draft in drafter.drafts:
            if draft.kind is Op.UNIVERSE and draft.place.bare_text == "U":
                yield f"`U` is read as the universe. For any set, {draft.place.write_renamed('U1')}."
                return


def _is_used_as_a_set(letter: Draft, drafter: Names) -> bool:
    """The `R` of `forall x in R: x^2 >= 0` is only a domain."""
    return any(letter in draft.args for draft in drafter.drafts if draft.kind != "domain")


def _set_of_numbers(name: str, draft: Draft, free: Mapping[str, Draft]) -> Iterator[str]:
    is_in_a_run = any(letter in free for letter in _NUMBER_SETS[name])
    if not is_in_a_run or _BLACKBOARD.search(draft.place.passage.text):
        yield (
            f"`{name}` is read as any set, not as the {_NUMBER_WORDS[name]}. To speak of those, end a statement "
            f"about a number x with `for x in {name}`, or put a number beside it, as in `{name} union {{0}}`."
        )


def _number(name: str, draft: Draft, letters: set[str]) -> Iterator[str]:
    stem, _, subscript = name.partition("_")
    place, script = draft.place, draft.place.passage.script
    if name[1:].isdigit() and int(name[1:20]) > 1 and not {f"{name[0]}0", f"{name[0]}1"} & letters:
        has_a_running_power = re.compile(rf"\^[({{]?{_LETTER}").match(script, place.end)
        is_between_digits = len(letters) == 1 and script[place.start - 1 : place.start].isdigit()
        if name[0] in letters or has_a_running_power or is_between_digits:
            product = place.write_renamed(f"*{name[1:]}" if is_between_digits else f"{name[0]}*{name[1:]}")
            yield f"`{name}` is read as one name. For a product, {product}; a power is `{name[0]}^{name[1:]}`."
    elif re.fullmatch(rf"[0-9]+{_LETTER}\w*|\w{_LETTER}_\w+", subscript):
        factors = re.findall(rf"{_LETTER}(?:_(?:[0-9]+|{_LETTER}))?", name)
        yield f"`{name}` is read as one name. For a product, {place.write_renamed('*'.join(factors))}."
    elif (stem in _SEQUENCES and subscript in NATURAL_LETTERS) or (stem == "F" and subscript.isdigit()):
        member = place.write_renamed(f"{_SEQUENCES[stem]}({subscript})")
        yield f"`{name}` is read as any number. For the member of the sequence, {member}."


def _word(name: str, draft: Draft, free: Mapping[str, Draft]) -> Iterator[str]:
    sort = final(draft.sort)
    if len(name) > 20:
        return
    if close := _difflib.get_close_matches(name.lower(), _CONSTANTS[sort], n=1, cutoff=0.75 if len(name) > 3 else 1):
        # `tree` is a word of its own, and `ture` a slip of the fingers.
        if len(close[0]) > 5 or sorted(close[0]) == sorted(name.lower()):
            meant = _CONSTANTS[sort][close[0]]
            yield f"`{name}` is read as any {sort.describe()}. For `{meant}`, {draft.place.write_renamed(meant)}."
    elif meant := _with_operators(name, draft, free):
        yield f"`{name}` is read as one name. For `{meant}`, {draft.place.write_renamed(f'({meant})')}."


def _with_operators(name: str, draft: Draft, free: Mapping[str, Draft]) -> str:
    """What `AvB`, `notp` or `AB` is with its spaces, or nothing if it looks like a word."""
    sort = final(draft.sort)
    likely = set(free).union("pqrs")

    def are_operands(letters: list[str]) -> bool:
        return all(letter.isupper() or letter in likely for letter in letters)

    for written, operator in _OPERATORS[sort].items():
        operands = name.split(written)
        if len(operands) > 1 and all(len(operand) == 1 for operand in operands) and are_operands(operands):
            return f" {operator} ".join(operands)
    if sort == PROPOSITION and name[:-1] == "not" and are_operands([name[-1]]):
        return f"not {name[-1]}"
    is_reordered = len(name) == 2 and name[0] != name[1] and name[::-1] in free
    if len(name) <= 3 and name.isalpha() and are_operands(list(name)) and (is_reordered or set(name) & free.keys()):
        return (" & " if sort == PROPOSITION else " intersect ").join(name)
    return ""
