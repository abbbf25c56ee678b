"""Small random clauses, with and without structure, and brute force to decide them."""

from itertools import chain, combinations, count

from benchmarks import families


def has_model(clauses):
    """All assignments at once: each is one bit of an integer."""
    variables = sorted(set(map(abs, chain.from_iterable(clauses))))
    rows, column = 1, {}
    for place, variable in enumerate(variables):
        half = 1 << place
        column = {literal: bits | bits << half for literal, bits in column.items()}
        column[variable], column[-variable], rows = rows << half, rows, rows | rows << half
    for clause in clauses:
        true = 0
        for literal in clause:
            true |= column[literal]
        rows &= true
    return bool(rows)


def signed(random, variables):
    return [variable * random.choice((1, -1)) for variable in variables]


def untidy(random):
    """With units, repeated literals, tautologies, gaps in the numbering, and now and then an empty clause."""
    variables = random.sample(range(1, 40), 9)
    sizes = random.choices(range(6), [0.05, 1, 8, 30, 5, 2], k=random.randrange(50))
    return [signed(random, random.choices(variables, k=size)) for size in sizes]


def parities(random):
    rows = (random.sample(range(1, 11), random.randint(2, 4)) for _ in range(random.randint(8, 12)))
    return [clause for row in rows for clause in families.parity(row, random.random() < 0.5)]


def degrees(random):
    edges = random.sample(list(combinations(range(random.choice((6, 7))), 2)), 14)
    wanted = min(2, *(sum(vertex in edge for edge in edges) for vertex in chain(*edges)))
    return families.degrees(edges, random.randint(1, wanted))


def pigeons(random):
    encoding = random.choice([families.in_pairs, families.in_sequence, families.in_binary])
    holes = random.randint(3, 4) if encoding is families.in_pairs else 2
    return families.pigeonhole(holes, holes + random.randint(0, 1), encoding)


def bounds(random):
    """Bounds on the rows and on the columns of a grid."""
    rows = [range(start, start + 4) for start in range(1, 17, 4)]
    clauses = [clause for row in rows for clause in families.at_most(random.randint(1, 2), row)]
    for column in zip(*rows, strict=True):
        clauses += families.at_most(random.randint(2, 3), [-variable for variable in column])
    return clauses


def miter(random):
    """A circuit with every kind of gate differs from its copy."""
    new, clauses = count(5), []
    first, second = [1, 2, 3, 4], [1, 2, 3, 4]
    for _ in range(6):
        kind, places = random.choice(GATES), random.sample(range(len(first)), 3)
        signs = signed(random, [1, 1, 1])
        for wires in first, second:
            operands = [sign * wires[place] for sign, place in zip(signs, places, strict=True)]
            wires.append(next(new))
            clauses += kind(wires[-1], *operands)
    return clauses + families.parity([differ := next(new), first[-1], second[-1]], False) + [[differ]]


GATES = [
    lambda out, a, b, c: [[-out, a], [-out, b], [out, -a, -b]],
    lambda out, a, b, c: [[out, -a], [out, -b], [out, -c], [-out, a, b, c]],
    lambda out, a, b, c: families.parity([out, a, b], False),
    lambda out, a, b, c: families.parity([out, a, b, c], False),
    lambda out, a, b, c: [[-out, -a, b], [out, -a, -b], [-out, a, c], [out, a, -c]],
    lambda out, *three: [[s * out, -s * x, -s * y] for x, y in combinations(three, 2) for s in (1, -1)],
]


def nearly(clauses, random):
    """One clause is dropped or added, or one literal is negated, added or dropped."""
    clauses = [list(clause) for clause in clauses]
    clause, other = random.choice(clauses), signed(random, random.choice(clauses)[:1])
    match random.randrange(5):
        case 0:
            clauses.remove(clause)
        case 1:
            clauses.append(other)
        case 2:
            clause[:1] = [-literal for literal in clause[:1]]
        case 3:
            clause += other
        case 4:
            del clause[:1]
    return clauses
