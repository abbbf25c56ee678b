"""Generated clauses whose answers are known. The tests use them too."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations, count, pairwise, product

from benchmarks.circuits import Netlist

Clauses = list[list[int]]
AtMostOne = Callable[[Sequence[int], Iterator[int]], Clauses]  # takes the literals, and a supply of new variables


def shuffled(clauses: Clauses, seed: int = 1) -> Clauses:
    """With other numbers and signs for the variables, and another order of clauses and of literals."""
    generator, variables = random.Random(seed), sorted(set(map(abs, chain.from_iterable(clauses))))
    others = [x * generator.choice((1, -1)) for x in generator.sample(range(1, len(variables) + 1), len(variables))]
    image = {sign * x: sign * other for x, other in zip(variables, others, strict=True) for sign in (1, -1)}
    renamed = [generator.sample([image[x] for x in clause], len(clause)) for clause in clauses]
    return generator.sample(renamed, len(renamed))


def dimacs(clauses: Clauses) -> str:
    header = f"p cnf {max(map(abs, chain.from_iterable(clauses)), default=0)} {len(clauses)}\n"
    return header + "".join(f"{' '.join(map(str, clause))} 0\n" for clause in clauses)


def random_3sat(variables: int, seed: int) -> Clauses:
    """At the threshold, where about half have a model."""
    generator = random.Random(seed)
    picks = (generator.sample(range(1, variables + 1), 3) for _ in range(round(4.26 * variables)))
    return [[x * generator.choice((1, -1)) for x in pick] for pick in picks]


def at_most(most: int, literals: Sequence[int]) -> Clauses:
    return [[-x for x in part] for part in combinations(literals, most + 1)]


def in_pairs(literals: Sequence[int], new: Iterator[int]) -> Clauses:
    return at_most(1, literals)


def in_sequence(literals: Sequence[int], new: Iterator[int]) -> Clauses:
    """Sinz's counter: a new variable says that one so far is true."""
    so_far = [next(new) for _ in literals[1:]]
    clauses = [[-x, seen] for x, seen in zip(literals, so_far, strict=False)]
    clauses += [[-x, -seen] for x, seen in zip(literals[1:], so_far, strict=True)]
    return clauses + [[-seen, later] for seen, later in pairwise(so_far)]


def in_binary(literals: Sequence[int], new: Iterator[int]) -> Clauses:
    """A true literal fixes some bits to its own place."""
    bits = [next(new) for _ in range(len(literals).bit_length())]
    return [[-x, bit if at >> power & 1 else -bit] for at, x in enumerate(literals) for power, bit in enumerate(bits)]


def by_commanders(literals: Sequence[int], new: Iterator[int]) -> Clauses:
    """Klieber and Kwon's: each three have a commander, which is true just if one of them is."""
    if len(literals) < 5:
        return at_most(1, literals)
    groups = {next(new): literals[at : at + 3] for at in range(0, len(literals), 3)}
    clauses = by_commanders(list(groups), new)
    for commander, group in groups.items():
        clauses += [*at_most(1, group), [-commander, *group], *([commander, -x] for x in group)]
    return clauses


def pigeonhole(holes: int, pigeons: int | None = None, at_most_one: AtMostOne = in_pairs) -> Clauses:
    new = count(1)
    rows = [[next(new) for _ in range(holes)] for _ in range(pigeons or holes + 1)]
    return rows + [clause for hole in zip(*rows, strict=True) for clause in at_most_one(hole, new)]


def degrees(edges: Sequence[tuple[object, object]], wanted: int = 1) -> Clauses:
    """Some edges are chosen, so that each vertex has exactly so many."""
    ends: dict[object, list[int]] = {}
    for number, edge in enumerate(edges, 1):
        for vertex in edge:
            ends.setdefault(vertex, []).append(number)
    sides = ((at_most(wanted, row), at_most(len(row) - wanted, [-x for x in row])) for row in ends.values())
    return [clause for upper, lower in sides for clause in upper + lower]


def chessboard(side: int) -> Clauses:
    """Dominoes cover a board without two opposite corners."""
    cells = list(product(range(side), repeat=2))[1:-1]
    return degrees([(a, b) for a, b in combinations(cells, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1])


def parity(literals: Sequence[int], is_odd: bool) -> Clauses:
    rows = (row for row in product((False, True), repeat=len(literals)) if sum(row) % 2 != is_odd)
    return [[-x if value else x for x, value in zip(literals, row, strict=True)] for row in rows]


def tseitin(vertices: int, odd_vertices: int = 1, seed: int = 1) -> Clauses:
    """Two random cycles go through all the vertices. Some edges are chosen, so that just so many have an odd degree."""
    generator, new = random.Random(seed), count(1)
    ends: list[list[int]] = [[] for _ in range(vertices)]
    for _ in range(2):
        order = generator.sample(range(vertices), vertices)
        for edge, number in zip(pairwise([*order, order[0]]), new, strict=False):
            for vertex in edge:
                ends[vertex].append(number)
    return [clause for vertex, edges in enumerate(ends) for clause in parity(edges, vertex < odd_vertices)]


def denial(netlist: Netlist) -> Clauses:
    """The gates, and that the last one is false."""
    number = {name: at for at, name in enumerate([*netlist.inputs, *(gate[0] for gate in netlist.gates)], 1)}
    clauses = [[-len(number)]]
    for name, op, names in netlist.gates:
        output, operands = number[name], [number[operand] for operand in names]
        if op in ("&", "|"):
            output, operands = (output, operands) if op == "&" else (-output, [-x for x in operands])
            clauses += [[output, *(-x for x in operands)], *([-output, x] for x in operands)]
        else:
            clauses += parity([output, *operands], is_odd=op != "xor")
    return clauses
