"""Makes plain calls of `sin^2 x`, `\\log_2 n` and `\\sqrt[3]{x}`, and a constant of `pi`."""

from prover.syntax.tree import STARTS_OPERAND, Token
from prover.syntax.wider.stream import Stream, bracketed, made
from prover.syntax.wider.vocabulary import Defined

_BARE = ("exp", "ln", "log", "sin", "cos", "tan", "root")
_LIMITS = ("limit", "lim", "Limit")
_INDICES = {"∛": 3, "∜": 4}
_TAKE_AN_ARGUMENT = ("UPPER", "UNARY_COMMAND", "BINARY_COMMAND")  # which the grammar wants in brackets
_SINGLE = ("NAME", "NUMERAL", "CONSTANT")


def with_real_functions(tokens: list[Token], defined: Defined, is_definition: bool) -> list[Token]:
    """The last function comes first, so that its call can be the argument of the one before it."""
    for token in tokens[is_definition:] if "pi" not in defined.named else ():
        if token.type == "NAME" and token.value == "pi":
            token.type = "CONSTANT"
    has_limits = any(token.value in _LIMITS for token in tokens)
    for at in reversed(range(len(tokens))):
        token = tokens[at]
        if token.type == "FUNCTION" and token.value in _BARE and token.text not in defined.functions:
            tokens = _with_call(Stream(tokens), at)
        elif token.type == "UNARY_COMMAND" and token.value == "sqrt" and tokens[at + 1 : at + 2]:
            tokens = _with_root(Stream(tokens), at) if tokens[at + 1].text == "[" else tokens
        elif token.type == "IMPLIES" and has_limits and _is_an_approach(Stream(tokens), at):
            token.type, token.value = "RELATION", "approach"
        elif token.type == "CONSTANT" and at and tokens[at - 1].type in _TAKE_AN_ARGUMENT:
            tokens = [*tokens[:at], *bracketed([token]), *tokens[at + 1 :]]
    return tokens


def _is_an_approach(stream: Stream, arrow: int) -> bool:
    """The `n -> oo` of a limit."""
    opening = stream.enclosing[arrow]
    head = stream[opening - 1 - (stream[opening - 1].type == "LOWER")]
    return head.value in _LIMITS and stream[arrow - 2].type in ("OPEN", "_COMMA")


def _with_root(stream: Stream, at: int) -> list[Token]:
    """Without a radicand after them, the square brackets hold the radicand."""
    start = stream.partner[at + 1] + 1
    if (end := _end_of_atom(stream, start)) == start:
        return stream.tokens
    root, index = stream[at], stream.tokens[at + 2 : start - 1]
    arguments = [*_inside(stream, start, end), made("_COMMA", ",", root), *index]
    return [*stream.tokens[:at], *_call("root", root, arguments, stream[end - 1]), *stream.tokens[end:]]


def _with_call(stream: Stream, at: int) -> list[Token]:
    function, start = stream[at], at + 1
    scripts: dict[str, list[Token]] = {}
    while stream[start].type in ("LOWER", "CARET", "UPPER"):
        end = _end_of_atom(stream, start + 1)
        scripts["base" if stream[start].type == "LOWER" else "power"] = _inside(stream, start + 1, end)
        _check_script(function, stream[start], scripts, stream[max(end, start + 2) - 1])
        start = end
    if function.text in _INDICES:
        scripts["base"], end = [made("NUMERAL", _INDICES[function.text], function)], _end_of_atom(stream, start)
    else:
        end = _end_of_atom(stream, start) if stream[start].type == "OPEN" else _end_of_bare_argument(stream, at, start)
    if end == start:
        raise function.error(f"{function.quoted} has no argument", f"write it as in `{function.text}(x)`")
    second = [made("_COMMA", ",", function), *scripts["base"]] if "base" in scripts else []
    call = _call(function.value, function, [*_inside(stream, start, end), *second], stream[end - 1])
    if "power" in scripts:
        call = [made("OPEN", "(", function), *call, made("CARET", "^", function), *scripts["power"]]
        call.append(made("CLOSE", "(", stream[end - 1]))
    return [*stream.tokens[:at], *call, *stream.tokens[end:]]


def _check_script(function: Token, mark: Token, scripts: dict[str, list[Token]], last: Token) -> None:
    if mark.type == "LOWER" and (function.value != "log" or not scripts["base"]):
        raise function.until(last).error("only a logarithm has a base", "write it as in `log(x, 2)`")
    power = scripts.get("power")
    if power is not None and not (len(power) == 1 and power[0].type in ("NUMERAL", "NAME")):
        hint = f"write a power as in `{function.value}(x)^(-1)`; there are no inverse functions"
        raise function.until(last).error("this is a power, or an inverse function", hint)


def _end_of_bare_argument(stream: Stream, at: int, start: int) -> int:
    """The `2x` of `sin 2x`: factors side by side, up to an operator or the next function."""
    end = start
    while stream[end].type in (*_SINGLE, "BINARY_COMMAND", "UNARY_COMMAND", "FAMILY") or end == start:
        if (following := _end_of_atom(stream, end)) == end:
            return end
        end = following
        while stream[end].type in ("CARET", "POSTFIX"):
            end = end + 1 if stream[end].type == "POSTFIX" else max(_end_of_atom(stream, end + 1), end + 1)
    next_factor = stream[end + (stream[end].type == "TIMES")]
    if stream[end].type in ("OPEN", "TIMES") and next_factor.type != "FUNCTION":
        whole = stream[at].until(stream[end - 1])
        hint = whole.bracketed(stream[start].until(stream[end - 1])) + ", or put more in the brackets"
        raise whole.error(f"it is not clear how far the argument of {stream[at].quoted} reaches", hint)
    return end


def _end_of_atom(stream: Stream, at: int) -> int:
    """The place after a name, a bracket, a call or a command with its arguments. It stays put at anything else."""
    wanted, end = 1, at
    while wanted:
        kind = stream[end].type
        if kind not in STARTS_OPERAND or kind == "BIG":
            return at
        wanted += {"BINARY_COMMAND": 1, "UNARY_COMMAND": 0, "FUNCTION": 0, "FAMILY": 0}.get(kind, -1)
        end = stream.partner.get(end, end) + 1
    return end


def _inside(stream: Stream, start: int, end: int) -> list[Token]:
    """Without brackets that only group."""
    while stream[start].type == "OPEN" and stream[start].value in "([{" and stream.partner[start] == end - 1:
        start, end = start + 1, end - 1
    return stream.tokens[start:end]


def _call(name: str, function: Token, arguments: list[Token], last: Token) -> list[Token]:
    opening, *_, closing = bracketed([function, last])
    return [made("FUNCTION", name, function), opening, *arguments, closing]
