"""Builds the nodes of sets that are given by their members, and of intervals."""

from collections.abc import Iterator, Sequence

from prover.syntax.tree import Node, Span, Token, names_below, nodes_below
from prover.syntax.wider.stream import made


def listed(opening: Token, members: Sequence[Node], closing: Token) -> Node:
    if len(members) == 1 and members[0].kind == "range":
        return Node("integers", members[0].args, opening, closing)
    for member in members:
        if member.kind == "range":
            raise member.error("a range is a set of its own", "join the parts, as in `{1..3} union {5}`")
    if not any(member.kind == "dots" for member in members):
        return Node("listed", members, opening, closing)
    *first, dots, last = members if len(members) > 1 else [*members, *members]
    if not first or dots.kind != "dots" or last.kind == "dots" or not _count_up(first):
        hint = "write `{1..n}` for integers in a row, or the general member, as in `{2k: k in 1..n}` or `{2k: k in N}`"
        raise opening.until(closing).error("these dots do not say which members they stand for", hint)
    return Node("integers", [first[0], last], opening, closing)


def _count_up(members: Sequence[Node]) -> bool:
    values = [_integer(member) for member in members]
    if values[0] is None:
        return len(members) == 1 and members[0].kind != "dots"
    return values == list(range(values[0], values[0] + len(values)))


def _integer(node: Node) -> int | None:
    sign, node = (-1, node.args[0]) if node.kind == "negative" else (1, node)
    return sign * int(node.value) if node.kind == "numeral" and node.value.denominator == 1 else None


def interval(opening: Token, ends: Sequence[Node], closing: Token) -> Node:
    return Node("interval", ends, opening, closing, (opening.text == "[", closing.text == "]"))


def plain_limits(limits: Node) -> Node:
    """Under a big operator, `d | n` is `d in divisors(n)`, and `0 <= i < n` is `i=0..n - 1`."""
    if limits.kind == "divides" and limits.args[0].kind == "name":
        divisor, multiple = limits.args
        return Node("in", [divisor, Node("call", [multiple], multiple, multiple, "divisors")], limits, limits)
    if limits.kind != "and" or len(limits.args) != 2 or any(link.kind not in ("<", "<=") for link in limits.args):
        return limits
    lower, upper = limits.args
    (low, index), (same, high) = lower.args, upper.args
    if index is not same:
        return limits
    low, high = (low if lower.kind == "<=" else _moved(low, "+")), (high if upper.kind == "<=" else _moved(high, "-"))
    return Node("range", [Node("=", [index, low], limits, limits), high], limits, limits)


def _moved(end: Node, sign: str) -> Node:
    return Node(sign, [end, Node("numeral", (), end, end, 1)], end, end, [made("ADDITIVE", sign, end)])


def described(opening: Token, before: Sequence[Node], after: Sequence[Node], closing: Token) -> Node:
    """`{x in A: p}` or `{2k: k in A}`, with what stands before the colon and after it."""
    whole, member = opening.until(closing), before[-1]
    if len(before) > 1:
        raise whole.error(
            "a set has one kind of member before its colon", "for pairs, write `{(x, y) in A cross B: p}`"
        )
    parts = list(_with_sets_shared(after))
    if member.kind in ("in", "subset"):
        pattern, source = member.args
        if not _is_pattern(pattern):
            hint = "write it as in `{x in A: p}`, or, for the values of an expression, as in `{2k: k in Z}`"
            raise pattern.error(f"{pattern.quoted} is no name for the members", hint)
        source = source if member.kind == "in" else Node("powerset", [source], source, source)
        return _builder(whole, pattern, source, parts)
    if _is_pattern(member):
        first, *others = _conjuncts(parts[0])
        if first.kind in ("in", "subset") and first.args[0].text == member.text and (others or parts[1:]):
            return described(opening, [first], [*others, *parts[1:]], closing)
    return _image(whole, member, parts)


def _builder(whole: Span, pattern: Node, source: Node, conditions: Sequence[Node]) -> Node:
    for condition in conditions if len(conditions) > 1 else ():
        _check_binds_nothing(condition, names_below(pattern))
    return Node("builder", [pattern, source, _all(conditions)], whole, whole)


def _image(whole: Span, member: Node, parts: Sequence[Node]) -> Node:
    unbound, binders, conditions = names_below(member), list[Node](), list[Node]()
    for part in parts:
        for conjunct in _conjuncts(part):
            if conjunct.kind == "in" and _is_pattern(conjunct.args[0]) and names_below(conjunct.args[0]) & unbound:
                unbound -= names_below(conjunct.args[0])
                unbound |= names_below(conjunct.args[1]) - {
                    name for each in binders for name in names_below(each.args[0])
                }
                binders.append(conjunct)
            else:
                conditions.append(conjunct)
    if not binders and member.kind == "name":
        return _builder(whole, member, Node("constant", (), member, member, "universe"), parts)
    if not binders:
        hint = "give each name its set, as in `{2k: k in Z}` or `{(x, y) in R cross R: x < y}`"
        raise whole.error(f"nothing says what the names in {member.quoted} range over", hint)
    bound = {name for binder in binders for name in names_below(binder.args[0])}
    for part in parts if len(parts) > 1 else ():
        _check_binds_nothing(part, bound)
    return Node("image", [member, *_in_order(binders), *conditions], whole, whole, len(binders))


def _in_order(binders: Sequence[Node]) -> Sequence[Node]:
    """The set of a name may depend on the names before it only."""
    for at, binder in enumerate(binders):
        for later in binders[at + 1 :]:
            if names_below(later.args[0]) & names_below(binder.args[1]):
                raise later.error(f"{binder.quoted} needs this name already", f"put {later.quoted} before it")
    return binders


def _check_binds_nothing(condition: Node, bound: set[str]) -> None:
    """The `k in Z` of `{n in Z: n = 2k, k in Z}` is a quantifier to its writer."""
    if condition.kind == "in" and condition.args[0].kind == "name" and condition.args[0].value not in bound:
        hint = f"start the condition with `exists {condition.text}:`, or join this to it with `&`"
        raise condition.error(f"{condition.quoted} introduces a name, or speaks of one from outside the set", hint)


def _with_sets_shared(parts: Sequence[Node]) -> Iterator[Node]:
    """`a, b in Z` is `a in Z, b in Z`."""
    waiting: list[Node] = []
    for part in parts:
        if part.kind == "name":
            waiting.append(part)
            continue
        for name in waiting:
            is_shared = part.kind in ("in", "<", "<=", ">", ">=") and part.args[0].kind == "name"
            yield Node(part.kind, [name, part.args[1]], name, part, part.value) if is_shared else name
        waiting = []
        yield part
    yield from waiting


def _conjuncts(node: Node) -> Sequence[Node]:
    return node.args if node.kind == "and" and not node.in_brackets else [node]


def _all(conditions: Sequence[Node]) -> Node:
    return conditions[0] if len(conditions) == 1 else Node("and", conditions, conditions[0], conditions[-1])


def _is_pattern(node: Node) -> bool:
    return all(part.kind in ("name", "tuple") for part in nodes_below(node))
