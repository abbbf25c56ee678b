"""Matching, and Robinson's unification with bindings that are applied only on demand."""

from prover.methods.superposition.nodes import MOST_VARIABLES, VARIABLE, VARIABLES, Node

Bindings = dict[Node, Node]


def substituted(term: Node, bindings: Bindings) -> Node:
    """Replace variables, all at once."""
    if not term.counts:
        return term
    if not term.args:
        return bindings.get(term, term)
    return term.symbol.at(tuple([substituted(arg, bindings) for arg in term.args]))


def match(pattern: Node, term: Node, bindings: Bindings) -> bool:
    """Extend the bindings so that they turn the pattern into the term. A failure leaves them spoiled."""
    if pattern.symbol is VARIABLE:
        return bindings.setdefault(pattern, term) is term
    if not pattern.counts:
        return pattern is term
    if pattern.symbol is not term.symbol or pattern.size > term.size:
        return False
    for part, other in zip(pattern.args, term.args, strict=True):  # noqa: SIM110 (`all` is slower)
        if not match(part, other, bindings):
            return False
    return True


class Unifier:
    """Applies bindings that may refer to each other, and numbers the remaining variables as it meets them."""

    __slots__ = ("bindings", "images", "used")

    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings
        self.images: Bindings = {}
        self.used = 0

    def apply(self, term: Node) -> Node:
        if not term.counts:
            return term
        image = self.images.get(term)
        if image is None:
            if term.args:
                image = term.symbol.at(tuple([self.apply(arg) for arg in term.args]))
            elif term in self.bindings:
                image = self.apply(self.bindings[term])
            else:
                image = VARIABLES[self.used % MOST_VARIABLES]  # to identify two variables is sound
                self.used += 1
            self.images[term] = image
        return image


def unify(first: Node, second: Node) -> Unifier | None:
    """The most general unifier, if there is one."""
    bindings: Bindings = {}
    pending = [(first, second)]
    while pending:
        left, right = pending.pop()
        while left in bindings:
            left = bindings[left]
        while right in bindings:
            right = bindings[right]
        if left is right:
            continue
        if right.symbol is VARIABLE:
            left, right = right, left
        if left.symbol is VARIABLE:
            if right.args and _occurs(left, right, bindings):
                return None
            bindings[left] = right
        elif left.symbol is right.symbol:
            pending += zip(left.args, right.args, strict=True)
        else:
            return None
    return Unifier(bindings)


def _occurs(variable: Node, term: Node, bindings: Bindings) -> bool:
    pending, followed = [term], set()
    while pending:
        node = pending.pop()
        if node is variable:
            return True
        if node not in bindings:
            pending += node.args
        elif node not in followed:
            followed.add(node)
            pending.append(bindings[node])
    return False
