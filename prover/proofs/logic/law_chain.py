"""A chain of named laws from one side of a small identity to the other. The kernel checks every link.

The search rewrites from both ends, smallest terms first, until they meet up to the order and grouping of operands.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations, count, pairwise, permutations

from prover.algebra.boolean.named_laws import COMMUTATIVE, LOGIC_LAWS, SET_LAWS, Bindings, matches
from prover.algebra.boolean.pointwise import is_pointwise
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.kernel import verify
from prover.render.steps import Chain, Link
from prover.terms.nodes import Op, Term, make, truth, with_args
from prover.terms.sorts import SET
from prover.terms.statement import Statement
from prover.terms.walk import subterms

_MOST_TERMS, _MOST_EXPANSIONS, _LONGEST_CHAIN = 30, 700, 16
_DUAL = {Op.AND: Op.OR, Op.OR: Op.AND, Op.INTERSECT: Op.UNION, Op.UNION: Op.INTERSECT}
# An operator that has to be defined away weighs about as much as its definition.
_WEIGHTS = {Op.IMPLIES: 3, Op.DIFFERENCE: 3, Op.IFF: 10, Op.XOR: 10, Op.SYMDIFF: 14}
# For each of the other operators, the named laws that do away with it.
_REMOVING = {
    op: [
        law
        for law in (*LOGIC_LAWS, *SET_LAWS)
        if law.left.op is op and all(t.op is not op for t in subterms(law.right))
    ]
    for op in (*_WEIGHTS, Op.NOT, Op.COMPLEMENT)
}
_REARRANGED = "commutative and associative laws"

Rewrite = tuple[Term, str]


def law_chain(left: Term, right: Term, budget: Budget) -> Chain | None:
    """
    >>> from prover.syntax import read_statement
    >>> chain = law_chain(*read_statement("~(p -> q) === p & ~q").claim.args, Budget())
    >>> [link.reason for link in chain.links]
    ['conditional law', "De Morgan's law", 'double negation law']
    """
    terms = subterms(left, right)
    if len(terms) > _MOST_TERMS or not is_pointwise(left, right) or any(t.op in (Op.FORALL, Op.EXISTS) for t in terms):
        return None
    try:
        path = _Search(left.sort == SET, budget).path(left, right)
        if path is None or len(path) > _LONGEST_CHAIN:
            return None
        op, relation = (Op.EQ, "=") if left.sort == SET else (Op.IFF, "===")
        for one, other in pairwise([left, *(term for term, _ in path)]):
            verify(Statement(make(op, one, other)), "proved", {"rule": "table"}, budget)
    except GaveUp:
        return None
    return Chain(left, [Link(relation, term, law) for term, law in path])


class _Search:
    def __init__(self, sets: bool, budget: Budget) -> None:
        self._budget = budget
        self._not, self._and, self._or = (Op.COMPLEMENT, Op.INTERSECT, Op.UNION) if sets else (Op.NOT, Op.AND, Op.OR)
        top, bottom = (make(Op.UNIVERSE), make(Op.EMPTY, sort=SET)) if sets else (truth(True), truth(False))
        self._neutral = {self._and: top, self._or: bottom}
        self._facts: dict[Term, tuple[str, int]] = {}

    def path(self, left: Term, right: Term) -> list[Rewrite] | None:
        reached: list[dict[str, list[Rewrite]]] = [{self._key(end): [(end, "")]} for end in (left, right)]
        queues: list[list[tuple[int, int, str]]] = [[(0, 0, self._key(end))] for end in (left, right)]
        order = count(1)
        for turn in range(_MOST_EXPANSIONS):
            if meetings := reached[0].keys() & reached[1].keys():
                key = min(meetings, key=lambda key: (len(reached[0][key]) + len(reached[1][key]), key))
                return _spliced(reached[0][key], reached[1][key])
            self._budget.check(50)
            side = turn % 2
            if queues[side]:
                way = reached[side][heappop(queues[side])[2]]
                for term, law in self._rewrites(way[-1][0]):
                    if (key := self._key(term)) not in reached[side]:
                        reached[side][key] = [*way, (term, law)]
                        heappush(queues[side], (self._facts[term][1] + len(way), next(order), key))
        return None

    def _key(self, term: Term) -> str:
        """The same for terms that differ only in the order and grouping of operands."""
        if term not in self._facts:
            args = _operands(term.op, term) if term.op in _DUAL else term.args
            keys = [self._key(arg) for arg in args]
            inside = ",".join(sorted(keys) if term.op in COMMUTATIVE else keys) or repr(term.data)
            weight = _WEIGHTS.get(term.op, 1) + sum(self._facts[arg][1] for arg in args)
            if term.op is self._not and args[0].args:
                weight += 2
            self._facts[term] = f"{term.op.value}({inside})", weight
        return self._facts[term][0]

    def _rewrites(self, term: Term) -> Iterator[Rewrite]:
        args = _operands(term.op, term) if term.op in _DUAL else term.args
        yield from self._of_junction(term.op, args) if term.op in _DUAL else self._of_other(term)
        for place, arg in enumerate(args):
            for new, law in self._rewrites(arg):
                changed = [*args[:place], new, *args[place + 1 :]]
                yield self._join(term.op, changed) if term.op in _DUAL else with_args(term, changed), law

    def _join(self, op: Op, operands: Sequence[Term]) -> Term:
        flat = [part for operand in operands for part in _operands(op, operand)]
        return make(op, *flat) if len(flat) > 1 else flat[0] if flat else self._neutral[op]

    def _of_other(self, term: Term) -> Iterator[Rewrite]:
        if term.op is self._not and (inner := term.args[0]).op in _DUAL:
            yield self._join(_DUAL[inner.op], [make(self._not, part) for part in inner.args]), "De Morgan's law"
        for law in _REMOVING.get(term.op, ()):
            for values in matches(law.left, term):
                yield self._instance(law.right, values), law.name

    def _instance(self, pattern: Term, values: Bindings) -> Term:
        if not pattern.args:
            return values.get(pattern, pattern)
        args = [self._instance(arg, values) for arg in pattern.args]
        return self._join(pattern.op, args) if pattern.op in _DUAL else with_args(pattern, args)

    def _of_junction(self, op: Op, args: Sequence[Term]) -> Iterator[Rewrite]:
        """The named laws of these operators, for any number of operands in any order."""
        dual, key = _DUAL[op], self._key

        def replacing(first: int, second: int, *new: Term) -> Term:
            low, high = sorted((first, second))
            return self._join(op, [*args[:low], *new, *args[low + 1 : high], *args[high + 1 :]])

        if self._neutral[dual] in args:
            yield self._neutral[dual], "domination law"
        if self._neutral[op] in args:
            yield self._join(op, [arg for arg in args if arg is not self._neutral[op]]), "identity law"
        for (i, x), (j, y) in permutations(enumerate(args), 2):
            if key(x) == key(y):
                yield replacing(i, j, x), "idempotent law"
            elif y.op is self._not and key(y.args[0]) == key(x):
                yield replacing(i, j, self._neutral[dual]), "complement law"
            elif y.op is dual and {*map(key, _operands(dual, x))} <= {*map(key, _operands(dual, y))}:
                yield replacing(i, j, x), "absorption law"
            elif y.op is dual:
                spread = [self._join(op, [x, part] if i < j else [part, x]) for part in _operands(dual, y)]
                yield replacing(i, j, self._join(dual, spread)), "distributive law"
        for (i, x), (j, y) in combinations(enumerate(args), 2):
            for shared in _operands(dual, x) if x.op is y.op is dual else ():
                rests = [[part for part in _operands(dual, z) if key(part) != key(shared)] for z in (x, y)]
                if all(rests) and len(rests[1]) < len(_operands(dual, y)):
                    inner = self._join(op, [self._join(dual, rest) for rest in rests])
                    yield replacing(i, j, self._join(dual, [shared, inner])), "distributive law"


def _operands(op: Op, term: Term) -> list[Term]:
    return [part for arg in term.args for part in _operands(op, arg)] if term.op is op else [term]


def _spliced(forwards: list[Rewrite], backwards: list[Rewrite]) -> list[Rewrite]:
    middle = [] if forwards[-1][0] is backwards[-1][0] else [(backwards[-1][0], _REARRANGED)]
    return [*forwards[1:], *middle, *reversed([(before[0], after[1]) for before, after in pairwise(backwards)])]
