"""Finds the equations that hold among small terms, and keeps those that do not follow from earlier ones.

As in QuickSpec (Claessen, Smallbone and Hughes, 2010), terms are built by size from one representative of each truth
table. A new term whose table is taken gives a true equation. It is derived if a short best-first search rewrites it
into the representative by the laws so far; otherwise it becomes a law. As in an e-graph, matching sees through
the equations that are already derived. So every true equation within the size follows from the laws, by induction on
its terms.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations, count, product

from prover.base.budget import Budget
from prover.discovery.laws.law_terms import LETTERS, OPERATORS, Tree, in_order, is_parallel, letters_of, size_of

Equation = tuple[Tree, Tree]
Node = tuple[str, *tuple[int, ...]]  # an operator on truth tables
Bindings = dict[str, Tree]

_EXPANSIONS = 40  # terms that one derivation may rewrite
_DETOUR = 3  # operators that a derivation may use beyond the size of its equation


class Theory:
    """The terms up to some size, by truth table, and the laws that make the terms of one table equal."""

    def __init__(self, operators: Sequence[str], variables: int, budget: Budget) -> None:
        self.operators, self.size, self.budget = operators, 0, budget
        self.letters = LETTERS[:variables]
        self.everywhere = (1 << (1 << variables)) - 1
        self.laws: list[Equation] = []
        self.equations = 0  # how many true equations were met
        self.smallest: dict[int, Tree] = {}
        self.cost: dict[int, int] = {}
        self.spellings: defaultdict[int, list[Node]] = defaultdict(list)  # those as small as the smallest
        self._tables: dict[Node, int] = {}  # the nodes that are known to equal their table's smallest term
        self._members: defaultdict[tuple[int, str], list[Node]] = defaultdict(list)
        self._rules: defaultdict[str, list[Equation]] = defaultdict(list)
        for letter in self.letters:
            self.smallest[self.table_of(letter)], self.cost[self.table_of(letter)] = letter, 0
        for name in operators:
            if OPERATORS[name].arity == 0:
                self._admit((name,), 0)

    def table_of(self, tree: Tree) -> int:
        if isinstance(tree, str):
            return sum(1 << row for row in range(self.everywhere.bit_length()) if row >> LETTERS.index(tree) & 1)
        if isinstance(tree, int):
            return tree
        return OPERATORS[tree[0]].table(*map(self.table_of, tree[1:])) & self.everywhere

    def grow(self) -> None:
        """Take in the terms with one more operator."""
        size, repeats = self.size + 1, []
        for node in sorted(self._nodes(size), key=self._tidiness):
            table = self.table_of(node)
            if table in self.smallest:
                repeats.append(node)
            else:
                self._admit(node, size)
        for node in sorted(repeats, key=self._generality):
            self.equations += 1
            if node not in self._tables and not self._derive(node, size):
                self._adopt(self._spelled(node), self.smallest[self.table_of(node)])
            self._admit(node, size)
        self.size = size

    def _nodes(self, size: int) -> Iterator[Node]:
        costing = [[table for table, cost in self.cost.items() if cost == wanted] for wanted in range(size)]
        for name in self.operators:
            if OPERATORS[name].arity == 1:
                yield from ((name, table) for table in costing[-1])
            elif OPERATORS[name].arity == 2:
                for left, right in zip(costing, reversed(costing), strict=True):
                    yield from ((name, *pair) for pair in product(left, right))

    def _spelled(self, node: Node) -> Tree:
        return (node[0], *(self.smallest[table] for table in node[1:]))

    def _tidiness(self, node: Node) -> tuple[int, int, int]:
        """Prefers few letters, in alphabetical order."""
        self.budget.check()
        letters = letters_of(self._spelled(node))
        return len(letters), len(set(letters)), sum(a > b for a, b in combinations(dict.fromkeys(letters), 2))

    def _generality(self, node: Node) -> tuple[int, ...]:
        """Equations that carry one operator across another come first, then those with more letters.

        Both kinds tend to have the others as consequences.
        """
        length, distinct, disorder = self._tidiness(node)
        tree, smallest = self._spelled(node), self.smallest[self.table_of(node)]
        shared = set(letters_of(smallest)) & set(letters_of(tree))
        carries = len(tree) == 3 and size_of(tree[1]) > 0 and len(shared) == distinct and is_parallel(*tree[1:])
        return not carries, -len(shared), -distinct, length + len(letters_of(smallest)), disorder

    def _admit(self, node: Node, size: int) -> None:
        table = self._tables[node] = self.table_of(node)
        self.smallest.setdefault(table, self._spelled(node))
        self._members[table, node[0]].append(node)
        if self.cost.setdefault(table, size) == size:
            self.spellings[table].append(node)

    def _adopt(self, left: Tree, right: Tree) -> None:
        self.laws.append(in_order(left, right))
        for one, other in ((left, right), (right, left)):
            rule = in_order(one, other)
            if size_of(one) and rule not in self._rules[one[0]]:
                self._rules[one[0]].append(rule)

    def _derive(self, node: Node, size: int) -> bool:
        seen: dict[Tree, None] = {node: None}
        order = count(1)
        queue: list[tuple[int, int, Tree]] = [(size, 0, node)]
        for _ in range(_EXPANSIONS):
            if not queue:
                break
            self.budget.check()
            for tree in self._rewrites(heappop(queue)[2]):
                if type(tree) is int:
                    # Every term on the way is now known to have this table, which shortens later derivations.
                    self._tables.update((each, tree) for each in seen if all(type(x) is int for x in each[1:]))
                    return True
                if tree not in seen:
                    seen[tree] = None
                    if (weight := self._weight(tree)) <= size + _DETOUR:
                        heappush(queue, (weight, next(order), tree))
        return False

    def _weight(self, tree: Tree) -> int:
        return self.cost[tree] if type(tree) is int else 1 + sum(map(self._weight, tree[1:]))

    def _rewrites(self, tree: Tree) -> Iterator[Tree]:
        for left, right in self._rules[tree[0]]:
            for bound in self._match_operands(left, tree, {}):
                yield self._build(right, bound)
        for position in range(1, len(tree)):
            if type(tree[position]) is not int:
                for operand in self._rewrites(tree[position]):
                    changed = (*tree[:position], operand, *tree[position + 1 :])
                    yield self._tables.get(changed, changed)

    def _match(self, pattern: Tree, tree: Tree, bound: Bindings) -> Sequence[Bindings]:
        if type(pattern) is str:
            if pattern in bound:
                return (bound,) if bound[pattern] == tree else ()
            return ({**bound, pattern: tree},)
        if type(tree) is not int:
            return self._match_operands(pattern, tree, bound) if tree[0] == pattern[0] else ()
        nodes = self._members.get((tree, pattern[0]), ())
        return [found for node in nodes for found in self._match_operands(pattern, node, bound)]

    def _match_operands(self, pattern: Tree, tree: Tree, bound: Bindings) -> Sequence[Bindings]:
        if len(pattern) < 3:
            return self._match(pattern[1], tree[1], bound) if len(pattern) == 2 else (bound,)
        first, second = (2, 1) if type(pattern[2]) is str else (1, 2)
        return [
            found
            for partial in self._match(pattern[first], tree[first], bound)
            for found in self._match(pattern[second], tree[second], partial)
        ]

    def _build(self, pattern: Tree, bound: Bindings) -> Tree:
        if type(pattern) is str:
            # A letter that stands on one side of a law only may be given any value.
            return bound[pattern] if pattern in bound else next(iter(self.smallest))
        tree = (pattern[0], *[self._build(operand, bound) for operand in pattern[1:]])
        return self._tables.get(tree, tree)
