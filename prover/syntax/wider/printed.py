"""The calls that SymPy prints, as the nodes of their plain spellings."""

from prover.syntax.tree import Node
from prover.syntax.wider.stream import made

RENAMED = {
    "lim": "limit",
    "Limit": "limit",
    "ceiling": "ceil",
    "fibonacci": "fib",
    "Product": "prod",
    "factorial": "factorial",
    "Piecewise": "Piecewise",
}
OF_TWO = {"Mod": "mod", "Rational": "/", "Eq": "=", "Ne": "!=", "RisingFactorial": "rf", "FallingFactorial": "ff"}
CALLS = frozenset({"sum", "prod", "Piecewise", *OF_TWO})


def plainly(call: Node) -> Node:
    """The call itself, if it is none of SymPy's."""
    name, args = call.value, call.args

    def node(kind: str, *parts: Node, value: object = None) -> Node:
        return Node(kind, parts, call, call, value)

    if name in ("sum", "prod") and args[1:] and all(arg.kind == "tuple" and len(arg.args) == 3 for arg in args[1:]):
        whole = args[0]
        for limits in args[1:]:
            index, low, high = limits.args
            span = Node("range", [Node("=", [index, low], index, low), high], limits, limits)
            whole = node("call", whole, span, value=name)
        return whole
    if name == "Piecewise":
        return _by_cases(call)
    if name not in OF_TWO:
        return call
    left, right = args
    if name == "Ne":
        return node("not", node("=", left, right, value=call))
    if name.endswith("Factorial"):
        signs = [made("ADDITIVE", sign, call) for sign in "+-"]
        top = node("+", left, right, node("numeral", value=1), value=signs) if name == "RisingFactorial" else left
        return node("*", node("call", top, right, value="binomial"), node("factorial", right))
    return node(OF_TWO[name], left, right, value=call)


def _by_cases(call: Node) -> Node:
    if (
        any(piece.kind != "tuple" or len(piece.args) != 2 for piece in call.args)
        or call.args[-1].args[1].value != "true"
    ):
        hint = "write it as in `Piecewise((x, x > 0), (0, True))`"
        raise call.error("`Piecewise` takes pairs of a value and its condition, and the last is `True`", hint)
    whole = call.args[-1].args[0]
    for piece in reversed(call.args[:-1]):
        whole = Node("call", [piece.args[1], piece.args[0], whole], call, call, "ite")
    return whole
