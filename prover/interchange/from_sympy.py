"""SymPy expressions as statements. This walks the expression's tree: it neither imports SymPy nor parses its output."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from prover.syntax.spellings import SYMBOLS, WORDS
from prover.terms.codec import number_text
from prover.terms.errors import InputError
from prover.terms.walk import Recursion, unwound

_CONNECTIVES = {"And": " & ", "Or": " | ", "Xor": " xor ", "Implies": " -> ", "Equivalent": " <-> "}
_LOGIC = {*_CONNECTIVES, "Not", "ITE"}
_RELATIONS = {
    **{"Equality": " = ", "Unequality": " != ", "StrictLessThan": " < ", "LessThan": " <= "},
    **{"StrictGreaterThan": " > ", "GreaterThan": " >= "},
}
_FUNCTIONS = {
    **{"fibonacci": "fib", "lucas": "lucas", "harmonic": "harmonic"},
    **{"floor": "floor", "ceiling": "ceil", "Abs": "abs"},
}
_RANGES = {"Sum": "sum", "Product": "prod"}
_COUNTED = {"factorial", "fibonacci", "lucas", "harmonic"}
_SIGNS = {"positive": "> 0", "negative": "< 0", "nonnegative": ">= 0", "nonpositive": "<= 0", "nonzero": "!= 0"}
_REMAINDERS = {"even": 0, "odd": 1}
_NUMBER_NAME = re.compile(r"[A-Za-zα-ορ-ω](?:[0-9]*|_[A-Za-z0-9]+)")
_PROPOSITION_NAME = re.compile(r"[A-Za-zα-ορ-ω][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*")
_HINT = "pass text, or a SymPy expression of arithmetic, sums, products, relations and connectives"


def source_of(value: Any) -> str:
    """Text stays as it is. A SymPy expression becomes text, with the domains that its symbols were given.

    >>> from sympy import Eq, Sum, symbols
    >>> i, n = symbols("i n")
    >>> source_of(Eq(Sum(2 * i, (i, 1, n)), n**2 + n))
    'sum(2*i, i=1..n) = n + n^2 for n in N'
    """
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        hint = "`==` compares SymPy expressions at once; write `Eq(left, right)`, or pass text"
        raise InputError(f"the statement is already the Python value {value}", hint)
    if not _kinds(value):
        raise InputError(f"a statement is text, not {type(value).__name__}", _HINT)
    if "BooleanAtom" in _kinds(value):
        hint = "write `Eq(left, right, evaluate=False)`, or pass text"
        raise InputError(f"SymPy has already reduced the statement to {value}", hint)
    writer = _Writer()
    text = unwound(writer.visit(value, as_truth=False))
    conditions = [condition for symbol in writer.numbers(value) for condition in writer.conditions(symbol)]
    return text + (" for " + ", ".join(conditions) if conditions else "")


def _kinds(value: Any) -> list[str]:
    """The SymPy classes of a value, the nearest first. `Function("floor")` has no module, and is none of them."""
    return [kind.__name__ for kind in type(value).__mro__ if (kind.__module__ or "").startswith("sympy.")]


class _Writer:
    def __init__(self) -> None:
        self._names: dict[str, tuple[Any, bool]] = {}
        self._counted: set[Any] = set()
        self._whole: set[Any] = set()

    def numbers(self, root: Any) -> list[Any]:
        return [symbol for symbol, as_truth in self._names.values() if not as_truth and symbol in root.free_symbols]

    def conditions(self, symbol: Any) -> Iterator[str]:
        name, facts = self._name(symbol, as_truth=False), symbol.assumptions0
        if facts.get("real") is False or facts.get("integer") is False or facts.get("prime") or facts.get("composite"):
            raise InputError(f"the assumptions on `{name}` cannot be stated", "use `integer`, `real` and signs only")
        sign = next((sign for sign in _SIGNS if facts.get(sign)), None)
        counts = symbol in self._counted and sign not in ("negative", "nonpositive")
        if facts.get("integer") or symbol in self._whole or symbol in self._counted:
            natural = (
                counts or sign in ("positive", "nonnegative") or (symbol in self._whole and not facts.get("integer"))
            )
            yield f"{name} in {'N' if natural and sign not in ('negative', 'nonpositive') else 'Z'}"
        else:
            yield f"{name} in {'Q' if facts.get('rational') else 'R'}"
        if sign:
            yield f"{name} {_SIGNS[sign]}"
        if facts.get("zero"):
            yield f"{name} = 0"
        yield from (f"{name} mod 2 = {remainder}" for parity, remainder in _REMAINDERS.items() if facts.get(parity))

    def visit(self, node: Any, as_truth: bool) -> Recursion[str]:
        kinds = _kinds(node)
        kind = kinds[0] if kinds else ""
        if "Symbol" in kinds:
            return self._name(node, as_truth)
        if "BooleanAtom" in kinds:
            return "true" if node else "false"
        if "Rational" in kinds:
            return number_text(Fraction(node.p, node.q))
        if kind == "Float":
            raise InputError(f"{node} is not an exact number", "write it with `Rational`, as in `Rational(1, 2)`")
        if kind in _RANGES:
            return str((yield self._range(_RANGES[kind], node)))
        if kind == "Mul":
            return str((yield self._product(node.args)))
        if kind == "Pow":
            return str((yield self._product([node])))
        if kind not in {*_LOGIC, *_RELATIONS, *_FUNCTIONS, "Add", "Mod", "factorial", "binomial"}:
            raise InputError(f"SymPy's `{type(node).__name__}` has no counterpart here", _HINT)
        self._counted.update(node.free_symbols if kind in _COUNTED else ())
        self._whole.update(node.args[1].free_symbols if kind == "binomial" else ())
        plain = []
        for arg in node.args:
            plain.append((yield self.visit(arg, as_truth=kind in _LOGIC)))
        return _applied(kind, plain)

    def _range(self, word: str, node: Any) -> Recursion[str]:
        text: str = yield self.visit(node.function, as_truth=False)
        for index, low, high in node.limits:
            self._counted |= low.free_symbols | high.free_symbols
            ends = [(yield self.visit(low, as_truth=False)), (yield self.visit(high, as_truth=False))]
            text = f"{word}({text}, {self._name(index, as_truth=False)}={'..'.join(ends)})"
        return text

    def _product(self, factors: list[Any]) -> Recursion[str]:
        top: list[str] = []
        bottom: list[str] = []
        for factor in factors:
            if factor.is_Rational:
                top += [_closed(number_text(factor.p))] * (factor.p != 1)
                bottom += [number_text(factor.q)] * (factor.q != 1)
                continue
            base, power = factor.args if factor.is_Pow else (factor, None)
            text = _closed((yield self.visit(base, as_truth=False)))
            if power is None:
                top.append(text)
            elif power.is_Rational:
                if power.q > 2:
                    raise InputError(f"the power {power} has no counterpart here", "only square roots are supported")
                text = f"sqrt({text})" if power.q == 2 else text
                (bottom if power.p < 0 else top).append(text + f"^{number_text(abs(power.p))}" * (abs(power.p) != 1))
            else:
                self._whole |= power.free_symbols
                top.append(f"{text}^{_closed((yield self.visit(power, as_truth=False)))}")
        sign = "-" if top[:1] == ["(-1)"] else ""
        return sign + ("*".join(top[len(sign) :]) or "1") + (f"/{_closed('*'.join(bottom))}" if bottom else "")

    def _name(self, symbol: Any, as_truth: bool) -> str:
        kind, greek = SYMBOLS.get(f"\\{symbol.name}", ("", ""))
        name = greek if kind == "NAME" else str(symbol.name)
        reserved = name.lower() in WORDS or (as_truth and name in ("T", "F")) or name == "U"
        if reserved or not (_PROPOSITION_NAME if as_truth else _NUMBER_NAME).fullmatch(name):
            hint = "name it with one letter other than T, F and U, and digits or a subscript if you like: x, a1, r_max"
            raise InputError(f"the symbol {symbol.name!r} cannot keep its name", hint)
        if self._names.setdefault(name, (symbol, as_truth)) != (symbol, as_truth):
            hint = "SymPy tells apart symbols of one name with different assumptions; use one, or rename the other"
            raise InputError(f"`{name}` stands for two different things", hint)
        return name


def _applied(kind: str, plain: list[str]) -> str:
    closed = list(map(_closed, plain))
    match kind, len(plain):
        case "Add", _:
            return plain[0] + "".join(
                f" - {term[1:]}" if _is_subtracted(term) else f" + {_summand(term)}" for term in plain[1:]
            )
        case "Equivalent", _:
            return " & ".join(f"({closed[0]} <-> {other})" for other in closed[1:])
        case "Not", 1:
            return f"~{closed[0]}"
        case "ITE", 3:
            return f"ite({', '.join(plain)})"
        case "Mod", 2:
            return f"({closed[0]} mod {closed[1]})"
        case "factorial", 1:
            return f"({closed[0]}!)"
        case "binomial", 2:
            return f"binomial({', '.join(plain)})"
        case _, 1 if kind in _FUNCTIONS:
            return f"{_FUNCTIONS[kind]}({plain[0]})"
        case _, 2 if kind in _RELATIONS:
            return _RELATIONS[kind].join(f"({side})" if _outside_brackets(side, "<=>&|~") else side for side in plain)
        case _ if kind in _CONNECTIVES:
            return _CONNECTIVES[kind].join(closed)
    raise InputError(f"SymPy's `{kind}` with {len(plain)} arguments has no counterpart here", _HINT)


def _outside_brackets(text: str, characters: str) -> bool:
    depth = 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if depth == 0 and character in characters:
            return True
    return False


def _closed(text: str) -> str:
    return f"({text})" if _outside_brackets(text, " -*/^~") else text


def _is_subtracted(term: str) -> bool:
    return term.startswith("-") and not _outside_brackets(term, " ")


def _summand(term: str) -> str:
    return f"({term})" if term.startswith("-") else term
