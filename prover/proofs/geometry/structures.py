"""Describes a structure: what it is, what it looks like, and its algebra over GF(2) where it has one."""

from collections import Counter
from collections.abc import Mapping

from prover.proofs.geometry.kinds import profile_of
from prover.render.incidence import counted, incidence_table, listing, size_of
from prover.render.incidence_drawing import is_small, picture
from prover.render.steps import Figure, Section, Step, Table, say
from prover.terms.statement import Structure


def kind_of(structure: Structure) -> str:
    """
    >>> from prover.kernel.leaves.geometry.structures import builtin_structure
    >>> kind_of(builtin_structure("fano", ())), kind_of(builtin_structure("four_line", ()))
    ('a projective plane of order 2', 'a configuration (6_2, 4_3)')
    """
    kinds, order, sizes, pencils = profile_of(structure)
    if order:
        return f"{'an' if kinds[0].startswith('a') else 'a'} {kinds[0]} of order {order}"
    points, lines = len(structure.points), len(structure.lines)
    symbol = f"configuration ({points}_{max(pencils, default=0)}, {lines}_{max(sizes, default=0)})"
    names = [symbol if kind == "configuration" else kind for kind in kinds[:-1] or kinds]
    return listing([f"a {name}" for name in names]) or "an incidence structure"


def spread(counts: Counter[int], noun: str) -> str:
    """
    >>> spread(Counter({2: 4, 4: 1}), "line"), spread(Counter({3: 7}), "line")
    ('2 (4 lines), 4 (1 line)', '3')
    """
    if len(counts) == 1:
        return str(min(counts))
    return ", ".join(f"{size} ({counted(counts[size], noun)})" for size in sorted(counts))


def portrait(structure: Structure, marks: Mapping[int, str] | None = None) -> list[Step]:
    """A sentence, and for a small structure its picture and its incidence table."""
    name = structure.name or "the structure"
    steps: list[Step] = [say(f"{name} is {kind_of(structure)}, with {size_of(structure)}.")]
    if is_small(structure) and (structure.points or structure.lines):
        steps.append(Figure(picture(structure, marks)))
        steps += [incidence_table(structure)] if structure.points and structure.lines else []
    return steps


def over_gf2(structure: Structure) -> list[Step]:
    """Coulton's argument for Theorem 4.1, in any small structure where just the complement of a line is parallel."""
    lines = [frozenset(line) for line in structure.lines]
    whole = frozenset(range(len(structure.points)))
    if not is_small(structure) or not lines or not all(lines):
        return []
    if any([other for other in lines if not other & line] != [whole - line] for line in lines):
        return []

    def vector(points: frozenset[int]) -> str:
        return " + ".join(f"e_{structure.points[point]}" for point in sorted(points))

    text = (
        "Take the points as the basis vectors e_i of a space over GF(2), and each line as the sum of its points. "
        f"Write 1 for the sum of them all, {vector(whole)}. Here lines l and m are parallel exactly when l + m = 1. "
        "Since l + l = 0, that equation has the one solution m = 1 + l, and it is a line each time. "
        "So every line has exactly one parallel."
    )
    table = Table(["l", "1 + l"], [[vector(line), vector(whole - line)] for line in lines])
    return [Section("Parallels, over GF(2)", [say(text), table])]
