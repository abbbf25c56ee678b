"""Statements about numbers, held as Python's syntax trees, which are only ever walked by the functions here."""

import ast
import math
import operator
from contextlib import suppress
from fractions import Fraction
from itertools import product

NATURAL, REAL = "kmn", "xy"
BINARY = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.Mod: "mod"}
COMPARISONS = {
    ast.Eq: ("=", operator.eq),
    ast.NotEq: ("!=", operator.ne),
    ast.Lt: ("<", operator.lt),
    ast.LtE: ("<=", operator.le),
    ast.Gt: (">", operator.gt),
    ast.GtE: (">=", operator.ge),
}


class NoValue(Exception):
    pass


def tree(source):
    """`claim` or `claim, condition, ...`, with `sum(i, low, high, term)` for a sum."""
    found = ast.parse(source, mode="eval").body
    return list(found.elts) if isinstance(found, ast.Tuple) else [found]


def statement_text(parts):
    claim, *conditions = map(text, parts)
    return f"{claim} for {', '.join(conditions)}" if conditions else claim


def text(node):
    match node:
        case ast.Constant(number):
            return f"({number})" if number < 0 else str(number)
        case ast.Name(name):
            return name
        case ast.UnaryOp(_, operand):
            return f"(-{text(operand)})"
        case ast.BinOp(left, op, right):
            return f"({text(left)} {BINARY[type(op)]} {text(right)})"
        case ast.Compare(left, [op], [right]):
            return f"{text(left)} {COMPARISONS[type(op)][0]} {text(right)}"
        case ast.Call(ast.Name("sum" | "prod" as word), [index, low, high, body]):
            return f"{word}({text(body)}, {index.id}={text(low)}..{text(high)})"
        case ast.Call(ast.Name("factorial"), [n]):
            return f"(({text(n)})!)"
        case ast.Call(ast.Name("divides"), [d, n]):
            return f"{text(d)} divides {text(n)}"
    return f"{node.func.id}({', '.join(map(text, node.args))})"


def whole(x, least=-math.inf):
    if x.denominator != 1 or x < least:
        raise NoValue
    if abs(x) > 2000:
        raise OverflowError
    return int(x)


def fib(n):
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a


def binomial(x, k):
    return math.prod(((x - i) / (i + 1) for i in range(whole(k))), start=Fraction(k >= 0))


def integers(*numbers):
    if any(x.denominator != 1 for x in numbers):
        raise NoValue
    return numbers


FUNCTIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": lambda x, e: x ** whole(e),
    "mod": lambda x, m: integers(x)[0] % whole(m, 1),
    "factorial": lambda n: math.factorial(whole(n, 0)),
    "binomial": binomial,
    "fib": lambda n: fib(whole(n, 0)),
    "harmonic": lambda n: sum(Fraction(1, i) for i in range(1, whole(n, 0) + 1)),
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "divides": lambda d, n: integers(d, n) and (n % d == 0 if d else n == 0),
}


def value(node, point):
    match node:
        case ast.Constant(number):
            return Fraction(number)
        case ast.Name(name):
            return Fraction(point[name])
        case ast.UnaryOp(_, operand):
            return -value(operand, point)
        case ast.Compare(left, [op], [right]):
            return COMPARISONS[type(op)][1](value(left, point), value(right, point))
        case ast.Call(ast.Name("sum" | "prod" as word), [index, low, high, body]):
            indices = range(whole(value(low, point)), whole(value(high, point)) + 1)
            return Fraction((sum if word == "sum" else math.prod)(value(body, point | {index.id: i}) for i in indices))
    is_call = isinstance(node, ast.Call)
    name, args = (node.func.id, node.args) if is_call else (BINARY[type(node.op)], [node.left, node.right])
    try:
        return Fraction(FUNCTIONS[name](*(value(arg, point) for arg in args)))
    except ZeroDivisionError:
        raise NoValue from None


def fails_at(parts, point):
    try:
        return all(value(condition, point) for condition in parts[1:]) and not value(parts[0], point)
    except NoValue:
        return True


def is_falsified(parts):
    names = sorted({n.id for part in parts for n in ast.walk(part) if isinstance(n, ast.Name)} & {*NATURAL, *REAL})
    naturals = range(14 if len(names) == 1 else 6)
    reals = [Fraction(n, 2) for n in (-7, -4, -2, -1, 0, 1, 2, 4, 5)]
    for row in product(*(naturals if name in NATURAL else reals for name in names)):
        with suppress(OverflowError):
            if fails_at(parts, dict(zip(names, row, strict=True))):
                return True
    return False


def mutant(source, random):
    """Change a coefficient or a bound, drop a condition, add a pole, or change the relation."""
    parts = tree(source)
    nodes = [node for part in parts for node in ast.walk(part)]
    step, claim = random.choice([-1, 1]), parts[0]
    match random.choice(["constant", "constant", "bound", "condition", "pole", "relation"]):
        case "bound" if ranges := [node for node in nodes if isinstance(node, ast.Call) and len(node.args) == 4]:
            chosen, end = random.choice(ranges), random.choice([1, 2])
            chosen.args[end] = ast.BinOp(chosen.args[end], ast.Add(), ast.Constant(step))
        case "condition" if parts[1:]:
            del parts[random.randrange(1, len(parts))]
        case "pole" if isinstance(claim, ast.Compare):
            name = random.choice([n.id for n in nodes if isinstance(n, ast.Name) and n.id in (*NATURAL, *REAL)])
            gap = f"({name} - {random.choice([0, 1, 2, 5])})"
            claim.left = ast.BinOp(claim.left, ast.Mult(), tree(f"{gap} / {gap}")[0])
        case "relation" if isinstance(claim, ast.Compare):
            claim.ops = [random.choice(list(COMPARISONS))()]
        case _:
            random.choice([node for node in nodes if isinstance(node, ast.Constant)]).value += step
    return parts


def expression(random, depth, names):
    """The source of any expression at all, defined or not."""

    def index():
        counters = [name for name in names if name not in REAL]
        return random.choice(["{}", "{}", "{} + 1", "{} - 1", "2*{}", "{} - {}", "3 - {}", "2", "0"]).format(
            *random.choices(counters, k=2)
        )

    if depth == 0:
        return random.choice([*names, *names, "0", "1", "2", "3", "(-1)", "(1/2)"])
    a, b = (expression(random, random.randrange(depth), names) for _ in range(2))
    inner = next(letter for letter in "ijlt" if letter not in names)
    forms = [f"({a} {op} {b})" for op in "++--**/"]
    forms += [f"({a}) ** ({index()})", f"binomial({a}, {index()})", f"(({index()}) % {random.choice('23')})"]
    forms += [f"{word}({index()})" for word in ("factorial", "fib", "harmonic")]
    forms += [f"{word}({a})" for word in ("floor", "ceil", "abs")]
    body = expression(random, depth - 1, [*names, inner])
    return random.choice(forms + [f"{word}({inner}, {index()}, {index()}, {body})" for word in ("sum", "sum", "prod")])
