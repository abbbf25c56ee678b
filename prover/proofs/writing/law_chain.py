"""A chain of named laws from one side of a small identity to the other.

The search rewrites from both ends, smallest terms first, until they meet up to the order and grouping of operands.
"""

from collections.abc import Collection
from heapq import heappop, heappush
from itertools import count, pairwise

from prover.base.budget import Budget
from prover.proofs.steps import laws
from prover.proofs.steps.laws import Rewrite, Rewriter
from prover.terms.nodes import CONNECTIVES, SET_OPERATORS, Op, Term
from prover.terms.walk import subterms

_MOST_TERMS, _MOST_EXPANSIONS, _LONGEST_CHAIN = 40, 700, 24
# An operator that has to be defined away weighs about as much as its definition.
_WEIGHTS = {Op.IMPLIES: 3, Op.DIFFERENCE: 3, Op.IFF: 10, Op.XOR: 10, Op.ITE: 10, Op.SYMDIFF: 14}
_ROUNDABOUT = ("contrapositive law", "exportation law", laws.NEGATED_CONDITIONAL)


def law_chain(left: Term, right: Term, budget: Budget, barred: Collection[str] = ()) -> list[Rewrite] | None:
    """Each term after the first, with the law that leads to it. A mere rearrangement has none.

    >>> from prover.syntax import read_statement
    >>> [law for _, law in law_chain(*read_statement("~(p -> q) === p & ~q").claim.args, Budget())]
    ['conditional law', "De Morgan's law", 'double negation law']
    """
    if len(subterms(left, right)) > _MOST_TERMS:
        return None
    path = _Search(budget, {*_ROUNDABOUT, *barred}).path(left, right)
    return path if path is not None and len(path) <= _LONGEST_CHAIN else None


class _Search:
    def __init__(self, budget: Budget, barred: Collection[str]) -> None:
        self._budget, self._barred, self._rewriter = budget, barred, Rewriter()
        self._weights: dict[Term, int] = {}

    def path(self, left: Term, right: Term) -> list[Rewrite] | None:
        key_of = self._rewriter.key
        reached: list[dict[str, list[Rewrite]]] = [{key_of(end): [(end, "")]} for end in (left, right)]
        queues: list[list[tuple[int, int, str]]] = [[(0, 0, key_of(end))] for end in (left, right)]
        order = count(1)
        for turn in range(_MOST_EXPANSIONS):
            if meetings := reached[0].keys() & reached[1].keys():
                key = min(meetings, key=lambda key: (len(reached[0][key]) + len(reached[1][key]), key))
                return _spliced(reached[0][key], reached[1][key])
            self._budget.check(50)
            side = turn % 2
            if queues[side]:
                way = reached[side][heappop(queues[side])[2]]
                for term, law in self._rewriter.rewrites(way[-1][0]):
                    if law not in self._barred and (key := key_of(term)) not in reached[side]:
                        reached[side][key] = [*way, (term, law)]
                        heappush(queues[side], (self._weight(term) + len(way), next(order), key))
        return None

    def _weight(self, term: Term) -> int:
        if term.op not in CONNECTIVES and term.op not in SET_OPERATORS:
            return 1
        if term not in self._weights:
            args = laws.flattened(term.op, term) if term.op in laws.DUAL else term.args
            is_far_out = term.op in (Op.NOT, Op.COMPLEMENT) and self._weight(args[0]) > 1
            self._weights[term] = _WEIGHTS.get(term.op, 1) + sum(map(self._weight, args)) + 2 * is_far_out
        return self._weights[term]


def _spliced(forwards: list[Rewrite], backwards: list[Rewrite]) -> list[Rewrite]:
    """Each link may also rearrange, so the two halves need none between them."""
    back = [(before[0], after[1]) for before, after in pairwise(backwards)][::-1]
    if not back:
        return [*forwards[1:-1], (backwards[0][0], forwards[-1][1])]
    return [*forwards[1:], *back]
