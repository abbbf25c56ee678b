"""Whether an instance of one clause is part of another."""

from prover.base.budget import Budget
from prover.methods.superposition.clauses import Literals
from prover.methods.superposition.nodes import TRUE, VARIABLE, subnodes
from prover.methods.superposition.unification import Bindings, match

_MOST_TRIES = 200  # the question is NP-complete, and to miss an answer only keeps a needless clause


def features(literals: Literals) -> int:
    """A bit for each symbol under each sign. A clause has all the bits of a clause that subsumes it."""
    bits = 0
    for positive, left, right in literals:
        if right is not TRUE:
            bits |= 1 << positive
        for node in subnodes([left, right]):
            if node.symbol is not VARIABLE and node is not TRUE:
                bits |= 1 << (2 * node.symbol.number + 2 + positive)
    return bits


def embedding(general: Literals, special: Literals, budget: Budget) -> Bindings | None:
    """Bindings that turn the general literals into distinct ones among the special."""
    stack: list[tuple[int, Literals, Bindings]] = [(0, special, {})]
    for _ in range(_MOST_TRIES + len(general)):
        if not stack:
            break
        done, unused, bindings = stack.pop()
        if done == len(general):
            return bindings
        budget.check(0.2 * len(unused))
        positive, left, right = general[done]
        for place, (sign, first, second) in enumerate(unused):
            if sign != positive or (right is TRUE) != (second is TRUE):
                continue
            for one, other in [(first, second)] if right is TRUE else [(first, second), (second, first)]:
                if left.symbol is one.symbol or left.symbol is VARIABLE:
                    extended = dict(bindings)
                    if match(left, one, extended) and match(right, other, extended):
                        stack.append((done + 1, unused[:place] + unused[place + 1 :], extended))
    return None
