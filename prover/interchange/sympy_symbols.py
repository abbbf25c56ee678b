"""SymPy's symbols: the names that they get, and their assumptions as domains and conditions."""

import re
from collections.abc import Iterator
from typing import Any

from prover.base.errors import InputError
from prover.syntax.spellings import SYMBOLS, WORDS
from prover.terms.nodes import DOMAINS
from prover.terms.walk import fresh_name

_NUMBER_NAME = re.compile(r"[A-Za-zα-ορ-ω](?:[0-9]*|_[A-Za-z0-9]+)")
_PROPOSITION_NAME = re.compile(r"[A-Za-zα-ορ-ω][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*")
_SIGNS = {"positive": "> 0", "negative": "< 0", "zero": "= 0", "nonnegative": ">= 0", "nonpositive": "<= 0"}
_SIGNS |= {"nonzero": "!= 0"}
_STATED = ("rational", "positive", "negative", "zero", "even", "odd")  # the first and the last two only if true
_ASSUMED = {"N": {"integer": True, "nonnegative": True}, "Z": {"integer": True}, "Q": {"rational": True}}
_ASSUMED |= {"R": {"real": True}}
_BEYOND_THE_REALS = ("complex", "extended_real", "infinite")


class Names:
    def __init__(self, root: Any) -> None:
        self.symbols: dict[str, Any] = {}
        self.propositions: set[str] = set()
        self._names: dict[Any, str] = {}
        self._own = {symbol for symbol in root.free_symbols if not symbol.is_Dummy}  # these keep their names
        self._reserved = set(map(_spelled, self._own))

    def of(self, symbol: Any, as_truth: bool = False) -> str:
        if symbol not in self._names:
            name = self._names[symbol] = self._chosen(symbol, as_truth)
            self.symbols[name] = symbol
            self.propositions.update([name] * as_truth)
        name = self._names[symbol]
        if (name in self.propositions) != as_truth:
            raise InputError(f"`{name}` stands for a number and for a proposition", "rename one of its uses")
        return name

    def new(self, stem: str) -> str:
        """A name that no symbol has, or will get."""
        name = fresh_name(stem, self._reserved | self.symbols.keys())
        self._reserved.add(name)
        return name

    def of_function(self, function: Any) -> str:
        """A longer name could hide one of the language's own."""
        if function not in self._names:
            is_fit = _NUMBER_NAME.fullmatch(function.name) and function.name not in (*DOMAINS, "U")
            name = self._names[function] = self.new(function.name if is_fit else "f")
            self.symbols[name] = function
        return self._names[function]

    def _chosen(self, symbol: Any, as_truth: bool) -> str:
        name = _spelled(symbol)
        is_word = name.lower() in WORDS or (as_truth and name in ("T", "F")) or name == "U"
        is_fit = not is_word and (_PROPOSITION_NAME if as_truth else _NUMBER_NAME).fullmatch(name)
        if symbol not in self._own:
            taken = self._reserved | self.symbols.keys()
            return name if is_fit and name not in taken else fresh_name("i", taken)
        if not is_fit:
            hint = "rename it: a number's name is one letter, perhaps with digits, and `T`, `F` and `U` are taken"
            raise InputError(f"the symbol {symbol.name!r} cannot keep its name", hint)
        if name in self.symbols:
            hint = "SymPy tells apart symbols of one name with different assumptions; use one, or rename the other"
            raise InputError(f"`{name}` stands for two different things", hint)
        return name


def _spelled(symbol: Any) -> str:
    kind, greek = SYMBOLS.get(f"\\{symbol.name}", ("", ""))
    return greek if kind == "NAME" else str(symbol.name)


def as_read(symbol: Any, must_be_whole: bool) -> Any:
    """The symbol with the assumptions under which it is read: its own, all of which must be stated here.

    One that declares no domain is real, or natural if it must be whole.
    """
    facts = symbol.assumptions0
    stated = {key: facts[key] for key in _STATED if facts.get(key) or (key in facts and key in _SIGNS)}
    stated |= {"real": True} | ({"integer": facts["integer"]} if "integer" in facts else {})
    if must_be_whole and not {"real", "integer"} & facts.keys():
        stated |= {"integer": True} | ({} if "positive" in facts else {"negative": False})
    try:
        read = symbol.func(symbol.name, **stated)
    except ValueError:  # no real number has these properties
        read = symbol.func(symbol.name, real=True)
    lost = [] if facts.get("real") else [key for key in _BEYOND_THE_REALS if facts.get(key)]
    lost += sorted(key for key, value in facts.items() if read.assumptions0.get(key) != value)
    if lost:
        declared = getattr(symbol, "_assumptions_orig", {})
        key = next((key for key in lost if key in declared), lost[0])
        hint = "numbers here are real: declare `real`, `rational` or `integer`, with a sign or a parity if you wish"
        raise InputError(f"the assumption `{key}={facts[key]}` on `{symbol.name}` cannot be stated", hint)
    if must_be_whole and not read.is_integer:
        message = f"`{symbol.name}` need not be whole, but it stands in an exponent, a range or an index"
        raise InputError(message, "declare it with `integer=True`")
    return read


def conditions_of(name: str, read: Any) -> Iterator[str]:
    """`read` comes from `as_read`."""
    facts = read.assumptions0
    yield f"{name} in {_domain(facts)}"
    sign = next((sign for sign in _SIGNS if facts.get(sign)), None)
    if sign and not (sign == "nonnegative" and facts.get("integer")):
        yield f"{name} {_SIGNS[sign]}"
    if facts.get("integer") is False:
        yield f"floor({name}) != {name}"
    yield from (f"{name} mod 2 = {remainder}" for remainder, key in enumerate(("even", "odd")) if facts.get(key))


def values_of(function: Any) -> str:
    """The numbers among which an undefined function takes its values."""
    facts = dict(function.default_assumptions)
    domain = _domain(facts)
    stated = type(function)(function.name, **_ASSUMED[domain]).default_assumptions
    if lost := sorted(key for key, value in facts.items() if stated.get(key) != value):
        key = next((key for key in (*_SIGNS, *_STATED) if key in lost and facts[key]), lost[0])
        hint = "declare `real`, `rational` or `integer`, and state the rest as a premise of `Implies`"
        raise InputError(f"the assumption `{key}={facts[key]}` on `{function.name}` cannot be stated", hint)
    return domain


def _domain(facts: dict[str, bool]) -> str:
    if facts.get("integer"):
        return "N" if facts.get("nonnegative") else "Z"
    return "Q" if facts.get("rational") else "R"
