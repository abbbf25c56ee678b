"""One line of a random flawless proof is damaged, so that an oracle falsifies it. That line must be reported."""

import ast
from random import Random
from typing import NamedTuple

import pytest

from tests.marking.pile import faults_of
from tests.oracles import logic, numbers, seeds


class Line(NamedTuple):
    """A relation in Python's syntax, and what is in scope there. A link shows only its sign and its right side."""

    source: str
    scope: tuple[str, ...] = ()
    is_link: bool = False

    def text(self, relation=None):
        relation = relation or numbers.tree(self.source)[0]
        whole = numbers.text(relation)
        return "    " + (whole.removeprefix(numbers.text(relation.left)) if self.is_link else whole)


def chain(start, *links, scope=()):
    lines = []
    for link in links:
        lines.append(Line(f"{start} {link}", scope, is_link=bool(lines)))
        start = link.split(maxsplit=1)[1]
    return lines


def expansion(a, b, c):
    return chain(
        f"(x + {a})*(x + {b}) - {c}*(x - {a})",
        f"== x**2 + {a + b}*x + {a * b} - {c}*(x - {a})",
        f"== x**2 + {a + b}*x + {a * b} - {c}*x + {a * c}",
        f"== x**2 + {a + b - c}*x + {a * (b + c)}",
    )


def multiple(a, b, c):
    scope = (f"n == {a}*k",)
    links = f"== ({a}*k)**2 + {b * a}*k", f"== {a * a}*k**2 + {b * a}*k", f"== {a}*({a}*k**2 + {b}*k)"
    return [
        f"theorem t: {a} divides n -> {a} divides n^2 + {b}n",
        "proof",
        f"  assume {a} divides n",
        f"  take k in Z with n = {a}k",
        *chain(f"n**2 + {b}*n", *links, scope=scope),
        "qed",
    ]


def estimate(a, b, c):
    scope = (f"x >= {a % 3}", "y >= x")
    links = f">= {b}*x + {c}*x", f"== {b + c}*x", f">= {(b + c) * (a % 3)}"
    return [
        f"theorem t: x >= {a % 3}, y >= x |- {b}x + {c}y >= {(b + c) * (a % 3)}",
        "proof",
        *chain(f"{b}*x + {c}*y", *links, scope=scope),
        "qed",
    ]


def progression(a, b, c):
    def total(top):
        return f"sum(i, 1, {top}, {2 * a}*i + {b})"

    closed, last = f"{a}*n**2 + {a + b}*n", f"({2 * a}*(n + 1) + {b})"
    links = f"== {total('n')} + {last}", f"== {closed} + {last}", f"== {a}*(n + 1)**2 + {a + b}*(n + 1)"
    return [
        f"theorem t: sum({2 * a}i + {b}, i=1..n) = {a}n^2 + {a + b}n",
        "proof by induction on n",
        "  base n = 0",
        Line(f"{total(0)} == 0"),
        "  step",
        *chain(total("n + 1"), *links, scope=(f"{total('n')} == {closed}",)),
        "qed",
    ]


def damaged_numbers(line, random):
    """A constant on the right changes, or the sign. Gives nothing where the line stays true."""
    relation, *scope = numbers.tree(", ".join([line.source, *line.scope]))
    constants = [node for node in ast.walk(relation.comparators[0]) if isinstance(node, ast.Constant)]
    if random.random() < 0.2:
        relation.ops = [random.choice([ast.Lt, ast.Gt, ast.Eq])()]
    else:
        random.choice(constants).value += random.choice([1, 2])
    return line.text(relation) if numbers.is_falsified([relation, *scope]) else None


def assert_reported(lines, place, damaged):
    assert faults_of("\n".join(lines)) == {}
    text = "\n".join([*lines[:place], damaged, *lines[place + 1 :]])
    line, mark = next(iter(faults_of(text).items()), (None, None))
    assert (line, mark and mark.status) == (place + 1, "wrong"), text


@pytest.mark.parametrize("seed", seeds(3))
@pytest.mark.parametrize("proof", [expansion, multiple, estimate, progression])
def test_a_damaged_line_about_numbers(proof, seed):
    random, damaged = Random(f"{proof.__name__} {seed}"), None
    lines = proof(*random.sample(range(2, 9), 3))
    while damaged is None:
        place = random.choice([place for place, line in enumerate(lines) if isinstance(line, Line)])
        damaged = damaged_numbers(lines[place], random)
    assert_reported([line.text() if isinstance(line, Line) else line for line in lines], place, damaged)


# Each is a chain of laws in a, b and c, as text and as a function. The damage puts something else for one of them.
LAWS = [
    [
        ("{a} -> ({b} & {c})", lambda a, b, c: not a or (b and c)),
        ("~{a} | ({b} & {c})", lambda a, b, c: not a or (b and c)),
        ("(~{a} | {b}) & (~{a} | {c})", lambda a, b, c: (not a or b) and (not a or c)),
    ],
    [
        ("~({a} | ({b} & {c}))", lambda a, b, c: not (a or (b and c))),
        ("~{a} & ~({b} & {c})", lambda a, b, c: not a and not (b and c)),
        ("~{a} & (~{b} | ~{c})", lambda a, b, c: not a and (not b or not c)),
    ],
]


@pytest.mark.parametrize("seed", seeds(12))
def test_a_damaged_link_between_propositions(seed):
    random = Random(seed)
    forms = random.choice(LAWS)
    parts = [logic.proposition(random, names, 1) for names in ("pq", "rs", "tu")]

    def line(place, parts):
        return "=== " * bool(place) + forms[place][0].format(**dict(zip("abc", dict(parts), strict=True)))

    def column(place, parts):
        return [forms[place][1](*(value(row) for _, value in parts)) for row in logic.rows("pqrstu")]

    for _ in range(100):
        place, changed = random.randrange(1, len(forms)), list(parts)
        changed[random.randrange(3)] = logic.proposition(random, "pqrstu", 2)
        if len(dict(changed)) == 3 and column(place, changed) != column(place - 1, parts):
            break
    assert_reported([line(place, parts) for place in range(len(forms))], place, line(place, changed))


@pytest.mark.parametrize("seed", seeds(8))
def test_a_damaged_line_about_members(seed):
    random = Random(seed)
    a, b, c = random.sample("ABC", 3)
    lines = [
        f"theorem t: {a} subset {b} |- {a} \\ {c} subset {b} union {c}",
        "proof",
        f"  fix x in {a} \\ {c}",
        f"  so x in {a}",
        f"  so x in {b}",
        f"  so x in {b} union {c}",
        "qed",
    ]
    worlds = [world for world in logic.worlds("ABC", 2) if world[a] <= world[b]]
    while True:
        text, value = logic.collection(random, 2, lambda: logic.named(random.choice("ABC")))
        if any(not world[a] - world[c] <= value(world) for world in worlds):
            break
    assert_reported(lines, random.randrange(3, 6), f"  so x in {text}")


@pytest.mark.parametrize("seed", seeds(20))
def test_a_step_between_propositions_is_wrong_exactly_where_it_fails(seed):
    """Conditionals inside premises, as `ite` and `<->` give them, are the hardest on the search for a small step."""
    random = Random(seed)
    test, then, otherwise, other, claim = (logic.proposition(random, "pq", depth) for depth in (1, 1, 1, 1, 2))
    premise = f"{other[0]} <-> ite({test[0]}, {then[0]}, {otherwise[0]})"
    rows = [row for row in logic.rows("pq") if other[1](row) == (then if test[1](row) else otherwise)[1](row)]
    faults = faults_of(f"theorem t: ({premise}), p | q | true |- {claim[0]} | false\nproof\n  {claim[0]} | false\nqed")
    if all(claim[1](row) for row in rows):
        assert all(mark.status == "gap" for mark in faults.values())
    else:
        assert faults[3].status == "wrong"
