"""Generated circuits, as statements for prover and as SMT-LIB for Z3. The tests use them too."""

import random
from collections.abc import Sequence
from itertools import combinations, pairwise

_SMT = {"&": "and", "|": "or", "xor": "xor", "<->": "=", "~": "not"}


class Netlist:
    """Named gates. A claim is the name of the wire that must always be true."""

    def __init__(self) -> None:
        self.inputs: list[str] = []
        self.gates: list[tuple[str, str, Sequence[str]]] = []

    def word(self, stem: str, width: int) -> list[str]:
        names = [f"{stem}{position}" for position in range(width)]
        self.inputs += names
        return names

    def gate(self, op: str, *operands: str) -> str:
        if len(operands) == 1 and op != "~":
            return operands[0]
        self.gates.append((f"w{len(self.gates)}", op, operands))
        return self.gates[-1][0]

    def equal(self, left: Sequence[str], right: Sequence[str]) -> "Netlist":
        self.gate("&", *(self.gate("<->", a, b) for a, b in zip(left, right, strict=True)))
        return self

    def statement(self) -> str:
        lines = [f"let {name} = {'~' * (op == '~')}{f' {op} '.join(args)}" for name, op, args in self.gates]
        return "\n".join([*lines, self.gates[-1][0]])

    def smt(self) -> str:
        lines = [f"(declare-const {name} Bool)" for name in self.inputs]
        lines += [f"(define-fun {name} () Bool ({_SMT[op]} {' '.join(args)}))" for name, op, args in self.gates]
        return "\n".join([*lines, f"(assert (not {self.gates[-1][0]}))"])


def ripple_carry(net: Netlist, a: Sequence[str], b: Sequence[str]) -> list[str]:
    """`a` may be one bit shorter than `b`."""
    total, carry = [net.gate("xor", a[0], b[0])], net.gate("&", a[0], b[0])
    for position in range(1, len(b)):
        if position == len(a):
            return [*total, net.gate("xor", b[position], carry), net.gate("&", b[position], carry)]
        half = net.gate("xor", a[position], b[position])
        total.append(net.gate("xor", half, carry))
        carry = net.gate("|", net.gate("&", a[position], b[position]), net.gate("&", half, carry))
    return [*total, carry]


def kogge_stone(net: Netlist, a: Sequence[str], b: Sequence[str]) -> list[str]:
    halves = [net.gate("xor", x, y) for x, y in zip(a, b, strict=True)]
    generates, propagates, span = [net.gate("&", x, y) for x, y in zip(a, b, strict=True)], halves, 1
    while span < len(a):
        later = range(span, len(a))
        generates = generates[:span] + [
            net.gate("|", generates[at], net.gate("&", propagates[at], generates[at - span])) for at in later
        ]
        propagates = propagates[:span] + [net.gate("&", propagates[at], propagates[at - span]) for at in later]
        span *= 2
    return [
        halves[0],
        *(net.gate("xor", x, carry) for x, carry in zip(halves[1:], generates, strict=False)),
        generates[-1],
    ]


def product(net: Netlist, a: Sequence[str], b: Sequence[str]) -> list[str]:
    total = [net.gate("&", bit, b[0]) for bit in a]
    for shift in range(1, len(b)):
        total = total[:shift] + ripple_carry(net, total[shift:], [net.gate("&", bit, b[shift]) for bit in a])
    return total


def adders_agree(width: int) -> Netlist:
    net = Netlist()
    a, b = net.word("a", width), net.word("b", width)
    return net.equal(ripple_carry(net, a, b), kogge_stone(net, a, b))


def product_commutes(width: int) -> Netlist:
    net = Netlist()
    a, b = net.word("a", width), net.word("b", width)
    return net.equal(product(net, a, b), product(net, b, a))


def has_no_factors(width: int, number: int) -> Netlist:
    """False exactly in the rows where a*b is the number."""
    net = Netlist()
    bits = product(net, net.word("a", width), net.word("b", width))
    net.gate("|", *(net.gate("~", bit) if number >> position & 1 else bit for position, bit in enumerate(bits)))
    return net


def tseitin(edges: int, seed: int = 1) -> Netlist:
    """On a random graph with four edges at each vertex, no set of edges has just one vertex of odd degree."""
    net, generator = Netlist(), random.Random(seed)
    ends = net.word("e", edges) * 2
    while any(len(set(ends[at : at + 4])) < 4 for at in range(0, len(ends), 4)) or ends[:edges] == net.inputs:
        generator.shuffle(ends)
    sums = [net.gate("xor", *ends[at : at + 4]) for at in range(0, len(ends), 4)]
    net.gate("~", net.gate("&", sums[0], *(net.gate("~", total) for total in sums[1:])))
    return net


def pigeonhole(holes: int) -> Netlist:
    net = Netlist()
    pigeons = [net.word(f"p{pigeon}h", holes) for pigeon in range(holes + 1)]
    homeless = [net.gate("~", net.gate("|", *pigeon)) for pigeon in pigeons]
    net.gate(
        "|", *homeless, *(net.gate("&", *pair) for hole in zip(*pigeons, strict=True) for pair in combinations(hole, 2))
    )
    return net


def products_agree(width: int) -> Netlist:
    """An array multiplier, and a tree that adds up each column by full adders (Wallace)."""
    net = Netlist()
    a, b = net.word("a", width), net.word("b", width)
    columns: list[list[str]] = [[] for _ in range(2 * width + 1)]
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            columns[i + j].append(net.gate("&", x, y))
    for column, above in pairwise(columns):
        while len(column) > 1:
            first, second, *third = column[:3]
            digit, carry = net.gate("xor", first, second), net.gate("&", first, second)
            if third:
                digit, carry = net.gate("xor", digit, *third), net.gate("|", carry, net.gate("&", digit, *third))
            column[:] = [*column[3:], digit]
            above.append(carry)
    return net.equal(product(net, a, b), [digit for (digit,) in columns[:-1]])
