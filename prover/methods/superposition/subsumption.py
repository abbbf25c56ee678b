"""Whether an instance of one clause is part of another."""

from prover.base.budget import Budget
from prover.methods.superposition.clauses import Literals
from prover.methods.superposition.nodes import TRUE, VARIABLE, subnodes
from prover.methods.superposition.unification import Bindings, match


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


def embedding(general: Literals, special: Literals, bindings: Bindings, budget: Budget) -> Bindings | None:
    """An extension of the bindings that turns the general literals into distinct ones among the special."""
    if not general:
        return bindings
    budget.check()
    positive, left, right = general[0]
    for place, (sign, first, second) in enumerate(special):
        if sign != positive or (right is TRUE) != (second is TRUE):
            continue
        if right is TRUE and left.symbol is not first.symbol:
            continue
        for one, other in [(first, second)] if right is TRUE else [(first, second), (second, first)]:
            extended = dict(bindings)
            if match(left, one, extended) and match(right, other, extended):
                found = embedding(general[1:], special[:place] + special[place + 1 :], extended, budget)
                if found is not None:
                    return found
    return None
