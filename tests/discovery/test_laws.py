import json
from collections import defaultdict
from itertools import product

import pytest

import prover
from prover.base.budget import Budget
from prover.discovery.laws.equations import Theory
from prover.discovery.laws.law_terms import size_of

ARITIES = {"not": 1, "and": 2, "or": 2, "xor": 2}


def all_terms(letters, most):
    by_size = [list(letters)]
    for size in range(most):
        pairs = [pair for left in range(size + 1) for pair in product(by_size[left], by_size[size - left])]
        by_size.append(
            [("not", term) for term in by_size[-1]] + [(op, *pair) for op in ("and", "or", "xor") for pair in pairs]
        )
    return [term for terms in by_size for term in terms]


class Congruence:
    """A plain e-graph, which shares nothing with the search for laws. It merges only what the laws equate."""

    def __init__(self):
        self.nodes, self.parents = {}, []

    def find(self, kind):
        while self.parents[kind] != kind:
            kind = self.parents[kind]
        return kind

    def add(self, term, values=None):
        if isinstance(term, str) and values is not None:
            return self.find(values.get(term, 0))
        node = (term,) if isinstance(term, str) else (term[0], *(self.add(part, values) for part in term[1:]))
        if node not in self.nodes:
            self.nodes[node] = len(self.parents)
            self.parents.append(len(self.parents))
        return self.find(self.nodes[node])

    def merge(self, one, other):
        low, high = sorted((self.find(one), self.find(other)))
        self.parents[high] = low

    def rebuild(self):
        count = None
        while count != (count := len(self.nodes)):
            old, self.nodes = self.nodes, {}
            for (op, *parts), kind in old.items():
                self.merge(self.nodes.setdefault((op, *map(self.find, parts)), kind), kind)

    def rewrite(self, laws, most):
        """Apply each law wherever it fits, and gives a term of at most so many operators."""
        members = defaultdict(list)
        for (op, *parts), kind in self.nodes.items():
            members[op, self.find(kind)].append([self.find(part) for part in parts])

        def matches(pattern, kind, values):
            if isinstance(pattern, str):
                return [values | {pattern: kind}] if values.get(pattern, kind) == kind else []
            found = []
            for parts in members[pattern[0], kind]:
                partial = [values]
                for inner, part in zip(pattern[1:], parts, strict=True):
                    partial = [more for known in partial for more in matches(inner, part, known)]
                found += partial
            return found

        sizes = defaultdict(lambda: 99)
        for _ in range(most + 1):
            for (op, kind), spellings in members.items():
                sizes[kind] = min(sizes[kind], *((op in ARITIES) + sum(sizes[p] for p in parts) for parts in spellings))

        def size(term, values):
            return sizes[values.get(term, 0)] if isinstance(term, str) else 1 + sum(size(t, values) for t in term[1:])

        rules = [rule for law in laws for rule in (law, law[::-1]) if size_of(rule[0])]
        kinds = sorted({kind for _, kind in members})
        for kind, right, values in [(k, r, v) for (left, r) in rules for k in kinds for v in matches(left, k, {})]:
            if size(right, values) <= most:
                self.merge(kind, self.add(right, values))
        self.rebuild()


def table(term, letters):
    def value(term, row):
        if isinstance(term, str):
            return row[letters.index(term)]
        first, *others = (value(part, row) for part in term[1:])
        return {"not": 1 - first, "and": first & sum(others), "or": first | sum(others), "xor": first ^ sum(others)}[
            term[0]
        ]

    return tuple(value(term, row) for row in product((0, 1), repeat=len(letters)))


def classes_under(laws, terms, letters, bounds):
    graph = Congruence()
    kinds = [graph.add(term) for term in terms]
    tables = [table(term, letters) for term in terms]
    for most in bounds:
        graph.rewrite(laws, most)
        classes = {(graph.find(kind), values) for kind, values in zip(kinds, tables, strict=True)}
        if len(classes) == len(set(tables)):
            break
    assert len({kind for kind, _ in classes}) == len(classes), "the laws equate terms that differ"
    return len(classes), len(set(tables))


@pytest.mark.parametrize(("letters", "size"), [("pqr", 2), ("pq", 3)])
def test_every_true_equation_follows_from_the_laws(letters, size):
    theory = Theory(list(ARITIES), len(letters), Budget())
    for _ in range(size):
        theory.grow()
    terms = all_terms(letters, size)
    derived, true = classes_under(theory.laws, terms, letters, [size] * 3 + [size + 1] * 4 + [size + 2] * 4)
    assert derived == true
    assert classes_under([law for law in theory.laws if "not" not in str(law)], terms, letters, [size] * 3)[0] > true


def test_the_command(cli):
    status, out, _ = cli(
        "laws", "--operators", "and,or,not,xor", "--variables", 3, "--size", 3, "--json", "--timeout", 120
    )
    found = json.loads(out)
    assert status == 0
    assert len(found["laws"]) <= 28
    assert all(prover.prove(law).verdict == "proved" for law in found["laws"] + found["inclusions"])
    assert "p & q -> p" in found["inclusions"]
    for_any_family = {found["names"].get(law) for law in found["families"] if "i in I" in law}
    assert {"De Morgan's law", "distributive law"} <= for_any_family


def test_named_laws_can_be_kept():
    options = {"operators": "union,intersect,complement,symdiff,difference", "sets": True, "equations_only": True}
    plain, named = prover.laws(**options), prover.laws(**options, named=True)
    assert set(plain.laws) < set(named.laws)
    assert all(law in named.names for law in set(named.laws) - set(plain.laws))


@pytest.mark.parametrize("options", [{"operators": "and,nonsense"}, {"variables": 9}, {"size": 0}, {"operators": ""}])
def test_bad_options(options):
    with pytest.raises(prover.InputError):
        prover.laws(**options)
