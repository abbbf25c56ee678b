"""SymPy expressions as statements. This walks the expression's tree: it never parses SymPy's output."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import islice, product
from typing import Any

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.base.lazy import lazily
from prover.interchange.sympy_symbols import Names, as_read, conditions_of, values_of
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.render.values import listed
from prover.syntax import read_expression, read_statement, show
from prover.syntax.spellings import NATURAL_LETTERS
from prover.terms.codec import number_text
from prover.terms.nodes import Op
from prover.terms.statement import Statement
from prover.terms.walk import Recursion, unwound

_CONNECTIVES = {"And": " & ", "Or": " | ", "Xor": " xor ", "Implies": " -> ", "Equivalent": " <-> "}
_LOGIC = {*_CONNECTIVES, "Not", "ITE"}
_RELATIONS = {
    **{"Equality": " = ", "Unequality": " != ", "StrictLessThan": " < ", "LessThan": " <= "},
    **{"StrictGreaterThan": " > ", "GreaterThan": " >= "},
}
_FUNCTIONS = {
    **{"fibonacci": "fib", "lucas": "lucas", "harmonic": "harmonic"},
    **{"floor": "floor", "ceiling": "ceil", "Abs": "abs", "totient": "totient"},
    **{"exp": "exp", "log": "ln", "sin": "sin", "cos": "cos", "tan": "tan"},
}
_CONSTANTS = {"Pi": "pi", "Exp1": "exp(1)"}
_EXTREMES = {"Min": "min", "Max": "max"}
_FACTORIALS = {"RisingFactorial": 1, "FallingFactorial": -1}  # the step from one factor to the next
_RANGES = {"Sum": "sum", "Product": "prod"}
_COUNTED = {"factorial", "fibonacci", "lucas", "harmonic", "totient"}
_MAY_HAVE_NO_VALUE = ("/", "^(", "!)", "sqrt", "mod", "fib", "lucas", "harmonic", "totient", "ln(", "tan(")
_WIDER_IN_SYMPY = (Op.FIB, Op.LUCAS, Op.SQRT, Op.FACTORIAL, Op.LN, Op.REAL_POWER)
_SMALL = 1000  # SymPy heeds no time limit, so it is asked about small numbers only
_HINT = "pass text, or a SymPy expression of arithmetic, sums, products, relations and connectives"

_recurrences = lazily("prover.backends.sympy_recurrences")

Range = tuple[Any, Any, Any]  # index, low, high


def read(value: Any, budget: Budget, is_claim: bool) -> tuple[Statement, dict[str, Any]]:
    """The statement, with the domains that its symbols were given, and the symbol for each of its names.

    >>> from sympy import Eq, Sum, symbols
    >>> i, n = symbols("i n")
    >>> read(Eq(Sum(2 * i, (i, 1, n)), n**2 + n), Budget(), is_claim=True)[0].source
    'sum(2*i, i=1..n) = n + n^2 for n in N'
    """
    for part in value if isinstance(value, list | tuple) and value else [value]:
        _check_kind(part)
    script = _recurrences.script_of(value, is_claim)
    writer = _Writer(script, budget)
    lines = [writer.definition(*clause) for clause in script.clauses]
    text = unwound(writer.visit(script.last, as_truth=False))
    if conditions := list(writer.conditions()):
        text += " for " + ", ".join(conditions)
    text = "; ".join([*writer.declarations.values(), *lines, text])
    statement = (read_statement if is_claim else read_expression)(text, budget)
    symbols = {name: script.constants.get(symbol, symbol) for name, symbol in writer.names.symbols.items()}
    # The reader's own warnings are about ways of writing, and this text is not the caller's.
    return replace(statement, warnings=tuple(dict.fromkeys(writer.warnings))), symbols


def _check_kind(value: Any) -> None:
    if isinstance(value, bool):
        hint = "`==` compares SymPy expressions at once; write `Eq(left, right)`, or pass text"
        raise InputError(f"the statement is already the Python value {value}", hint)
    if not _kinds(value):
        raise InputError(f"a statement is text, not {type(value).__name__}", _HINT)
    if "BooleanAtom" in _kinds(value):
        hint = "write `Eq(left, right, evaluate=False)`, or pass text"
        raise InputError(f"SymPy has already reduced the statement to {value}", hint)
    if not hasattr(value, "free_symbols") or getattr(value, "is_Matrix", False):
        raise InputError(f"SymPy's `{type(value).__name__}` has no counterpart here", _HINT)


def check_refutation(value: Any, symbols: dict[str, Any], statement: Statement, world: World) -> None:
    """Refuse a refutation by a term that has no value here, such as `fib(-1)`, if SymPy has one that makes it true."""
    try:
        world.value(statement.goal)
        return
    except Undefined as undefined:
        term = undefined.term
    if term is None or term.op not in _WIDER_IN_SYMPY:
        return
    point = {name.data: number for name, number in world.values.items()}
    numbers = [*point.values(), *(part.data for part in statement.terms if part.op is Op.NUMERAL)]
    has_functions = statement.declarations or isinstance(value, list | tuple)
    if not has_functions and all(abs(number) <= _SMALL for number in numbers):
        try:
            outcome = value.subs({symbols[name]: number for name, number in point.items()}).doit()
        except (TypeError, ZeroDivisionError):  # it has no value for SymPy either
            return
        if "BooleanFalse" in _kinds(outcome):  # what SymPy leaves open may be true
            return
    where = f" at {listed(point)}" if point else ""
    message = f"`{show(term, most=60)}` has no value here{where}, but has one in SymPy"
    raise InputError(message, "keep its argument from being negative, as with `nonnegative=True` or `positive=True`")


def _kinds(value: Any) -> list[str]:
    """The SymPy classes of a value, the nearest first. `Function("floor")` has no module, and is none of them."""
    return [kind.__name__ for kind in type(value).__mro__ if (kind.__module__ or "").startswith("sympy.")]


def _must_be_whole(root: Any, sequences: set[Any], budget: Budget) -> set[Any]:
    """The free symbols of exponents, ranges and indices, unless `floor` or `ceiling` stands between."""
    pending, seen = [(root, False)], set()
    while pending:
        budget.check()
        node, is_inside = place = pending.pop()
        if place not in seen:
            seen.add(place)
            kind = next(iter(_kinds(node)), "")
            is_inside = is_inside and kind not in ("floor", "ceiling")
            if kind == "ExprCondPair":  # what a condition compares need not be whole
                pending += [(node.expr, is_inside), (node.cond, False)]
                continue
            for position, arg in enumerate(node.args):
                if kind in _RANGES and position:
                    pending += [(end, True) for end in arg[1:]]
                else:
                    is_counted = kind in _COUNTED or node.func in sequences
                    is_counted |= kind in ("binomial", *_FACTORIALS) and position == 1
                    is_counted |= kind == "Pow" and position == 1 and not any(map(_is_any_real, arg.free_symbols))
                    pending.append((arg, is_inside or is_counted))
    return {node for node, is_inside in seen if is_inside and node.is_Symbol}


def _is_any_real(symbol: Any) -> bool:
    return bool(symbol.is_real and not symbol.is_integer)


class _Writer:
    def __init__(self, script: Any, budget: Budget) -> None:
        root, self._sequences = script.whole, {clause.head.func for clause in script.clauses}
        self.names, self._budget = Names(root), budget
        self.warnings: list[str] = []
        self.declarations: dict[Any, str] = {}  # the `given` line of each function without a definition
        self._free, self._whole = root.free_symbols, _must_be_whole(root, self._sequences, budget)
        self._read: dict[Any, Any] = {}  # each free number, with the assumptions under which it is read
        self._ranges: list[Range] = []  # of the sums and products round the present place, the outermost first

    def conditions(self) -> Iterator[str]:
        for symbol, read in self._read.items():
            name = self.names.of(symbol)
            yield from conditions_of(name, read)
            if read.is_integer and not symbol.is_integer and name not in NATURAL_LETTERS:
                self.warnings.append(
                    f"`{name}` has no domain, and is read as a natural number because of where it stands. For an "
                    "integer, declare it with `integer=True`."
                )

    def definition(self, head: Any, body: Any) -> str:
        """The symbols of the head are its parameters, and so not free."""
        free, self._free = self._free, self._free - head.free_symbols
        call, text = (unwound(self.visit(side, as_truth=False)) for side in (head, body))
        self._free = free
        return f"let {call} = ({text})"

    def visit(self, node: Any, as_truth: bool) -> Recursion[str]:
        self._budget.check()
        kinds = _kinds(node)
        kind = kinds[0] if kinds else ""
        if "Symbol" in kinds:
            if not as_truth and node in self._free and node not in self._read:
                self._read[node] = as_read(node, node in self._whole)
            return self.names.of(node, as_truth)
        if "BooleanAtom" in kinds:
            return "true" if node else "false"
        if "Rational" in kinds:
            return number_text(Fraction(node.p, node.q))
        if kind in _CONSTANTS:
            return _CONSTANTS[kind]
        if kind == "Float":
            raise InputError(f"{node} is not an exact number", "write it with `Rational`, as in `Rational(1, 2)`")
        if kind in _RANGES:
            return str((yield self._range(_RANGES[kind], node)))
        if kind == "Mul":
            return str((yield self._product(node.args)))
        if kind == "Pow":
            return str((yield self._product([node])))
        if kind == "Piecewise":
            return str((yield self._cases(node.args, as_truth)))
        if kind in _FACTORIALS:
            return str((yield self._factorial(_FACTORIALS[kind], *node.args)))
        if kind == "harmonic" and len(node.args) == 2:
            return str((yield self._harmonic(*node.args)))
        if kind == "AppliedUndef" and not as_truth:
            return str((yield self._call(node)))
        if kind not in {*_LOGIC, *_RELATIONS, *_FUNCTIONS, *_EXTREMES, "Add", "Mod", "factorial", "binomial"}:
            raise InputError(f"SymPy's `{type(node).__name__}` has no counterpart here", _HINT)
        plain = []
        for arg in node.args:
            plain.append((yield self.visit(arg, as_truth=kind in _LOGIC)))
        if kind in ("And", "Or"):  # SymPy sorts their arguments, and here a guard must come first
            plain.sort(key=lambda text: any(sign in text for sign in _MAY_HAVE_NO_VALUE))
        return self._remainder(*node.args, *map(_closed, plain)) if kind == "Mod" else _applied(kind, plain)

    def _cases(self, cases: Any, as_truth: bool) -> Recursion[str]:
        """Where no condition holds, there is no value."""
        opening, text = [], "1/0 = 0" if as_truth else "1/0"
        for value, condition in (case.args for case in cases):
            test, branch = (yield self.visit(condition, as_truth=True)), (yield self.visit(value, as_truth))
            if test == "true":
                text = branch
                break
            opening.append(f"ite({test}, {branch}, ")
        return "".join(opening) + (text if opening else _closed(text)) + ")" * len(opening)

    def _factorial(self, step: int, first: Any, count: Any) -> Recursion[str]:
        """With a negative count, it divides by the factors that come before the first."""
        if count.is_integer is False:
            raise InputError(f"the number of factors, {count}, is not whole", "put `floor` round it")
        index = self.names.new("j")
        onward, back = ("+", "-") if step > 0 else ("-", "+")
        start, before = (yield self.visit(first, as_truth=False)), (yield self.visit(first - step, as_truth=False))
        end = _closed((yield self.visit(count, as_truth=False)))
        text = f"prod({before} {onward} {index}, {index}=1..{end})"
        if self._is_sure(count, "nonnegative"):
            return text
        return f"({text}/prod({start} {back} {index}, {index}=1..-{end}))"

    def _harmonic(self, count: Any, power: Any) -> Recursion[str]:
        index, end = self.names.new("j"), (yield self.visit(count, as_truth=False))
        if not (self._is_sure(count, "nonnegative") and self._is_sure(power, "integer")):
            hint = "declare it with `nonnegative=True`, and keep the power whole"
            raise InputError(f"`{end}` may be no number of terms in `harmonic`", hint)
        return f"sum(1/{index}^{_closed((yield self.visit(power, as_truth=False)))}, {index}=1..{end})"

    def _call(self, call: Any) -> Recursion[str]:
        name, arguments = self.names.of_function(call.func), []
        if not call.args:
            raise InputError(f"`{call}` has no argument", "use a symbol for it")
        if call.func not in self._sequences:
            source = " cross ".join("R" * len(call.args))
            self.declarations[call.func, len(call.args)] = f"given {name}: {source} -> {values_of(call.func)}"
        for argument in call.args:
            constant, rest = argument.as_coeff_Add()  # `n + 1`, as the head of a definition must have it
            parts = []
            for part in filter(None, (rest, constant)):
                parts.append((yield self.visit(part, as_truth=False)))
            arguments.append(_applied("Add", parts or ["0"]))
        return f"{name}({', '.join(arguments)})"

    def _remainder(self, number: Any, modulus: Any, a: str, m: str) -> str:
        """SymPy's `Mod` takes any numbers, and has the sign of its modulus."""
        if self._is_sure(number, "integer") and self._is_sure(modulus, "integer"):
            if self._is_sure(modulus, "nonnegative"):
                return f"({a} mod {m})"
            if self._is_sure(modulus, "negative"):
                return f"(-((-{a}) mod (-{m})))"
        return f"({a} - {m}*floor({a}/{m}))"

    def _is_sure(self, number: Any, fact: str) -> bool:
        """Whether SymPy can tell that the fact holds, with each index at some distance from an end of its range."""
        for ends in islice(product((1, -1), repeat=len(self._ranges)), 16):
            known = number
            for depth, ((index, low, high), end) in reversed(list(enumerate(zip(self._ranges, ends, strict=True)))):
                distance = index.func(f"distance {depth}", integer=True, nonnegative=True)
                known = known.xreplace({index: low + distance if end > 0 else high - distance})
            if getattr(known.xreplace(self._read), f"is_{fact}"):
                return True
        return False

    def _range(self, word: str, node: Any) -> Recursion[str]:
        outside, around = len(self._ranges), []
        for limit in reversed(node.limits):
            if len(limit) != 3:
                raise InputError(f"the index `{limit[0]}` has no range", "write it as in `Sum(i, (i, 1, n))`")
            index, low, high = limit
            if "Infinity" in _kinds(high):
                around.append((f"{self.names.of(index)}={(yield self.visit(low, as_truth=False))}..oo", False))
                self._ranges.append((index, low, low + index.func("length", integer=True, nonnegative=True)))
                continue
            first, last = (yield self.visit(low, as_truth=False)), (yield self.visit(high, as_truth=False))
            if low.is_integer is False or high.is_integer is False:
                raise InputError(f"the range {first}..{last} has an end that is not whole", "put `floor` round it")
            # SymPy counts a range that runs backwards negatively (Karr, 1981). Here such a range is empty.
            is_reversed = self._is_sure(high - low + 1, "negative")
            if is_reversed:
                low, high = high + 1, low - 1
                first, last = (yield self.visit(low, as_truth=False)), (yield self.visit(high, as_truth=False))
            elif not self._is_sure(high - low + 1, "nonnegative"):
                self.warnings.append(
                    f"The range {first}..{last} is read as empty where it runs backwards, but SymPy counts it "
                    "negatively there. To rule that out, declare signs, as with `nonnegative=True`."
                )
            around.append((f"{self.names.of(index)}={first}..{last}", is_reversed))
            self._ranges.append((index, low, high))
        text: str = yield self.visit(node.function, as_truth=False)
        del self._ranges[outside:]
        for limits, is_reversed in reversed(around):
            text = f"{word}({text}, {limits})"
            text = f"({'-' if word == 'sum' else '1/'}{text})" if is_reversed else text
        return text

    def _product(self, factors: list[Any]) -> Recursion[str]:
        top: list[str] = []
        bottom: list[str] = []
        for factor in factors:
            if factor.is_Rational:
                if factor.p != 1:
                    top.append(_closed(number_text(factor.p)))
                if factor.q != 1:
                    bottom.append(number_text(factor.q))
                continue
            base, power = factor.args if factor.is_Pow else (factor, None)
            text = _closed((yield self.visit(base, as_truth=False)))
            if power is None:
                top.append(text)
            elif power.is_Rational and power.q <= 2:
                text = f"sqrt({text})" if power.q == 2 else text
                text = text if abs(power.p) == 1 else f"{text}^{number_text(abs(power.p))}"
                (bottom if power.p < 0 else top).append(text)
            else:
                top.append(f"{text}^{_closed((yield self.visit(power, as_truth=False)))}")
        sign = "-" if top[:1] == ["(-1)"] else ""
        return sign + ("*".join(top[len(sign) :]) or "1") + (f"/{_closed('*'.join(bottom))}" if bottom else "")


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
        case "factorial", 1:
            return f"({closed[0]}!)"
        case "binomial", 2:
            return f"binomial({', '.join(plain)})"
        case _ if kind in _EXTREMES:
            return reduce(lambda first, second: f"{_EXTREMES[kind]}({first}, {second})", plain)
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
