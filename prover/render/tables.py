"""The table of a predicate or a function on a finite universe, and the arrows of a declared function or relation."""

from collections.abc import Iterable, Mapping

from prover.kernel.evaluate import Value, World
from prover.render import arrows
from prover.render.steps import Field, Step, Table
from prover.render.values import arguments_of, graph, in_order, members_of, value_text
from prover.terms.nodes import Term
from prover.terms.statement import Declaration
from prover.terms.walk import natural_order

_MOST_CELLS = 900


def tables(world: World, declarations: Mapping[Term, Declaration] | None = None) -> list[Step]:
    declared = declarations or {}
    names = sorted((name for name in world.values if name.sort.is_map), key=lambda name: natural_order(name.data))
    steps = [_table(name.data, world.values[name]) for name in names if name not in declared]
    graphs = {name: in_order(graph(name, declared[name], world)) for name in declared}
    return steps + [_arrows(name, pairs, declared[name], world) for name, pairs in graphs.items() if pairs]


def _arrows(name: Term, pairs: list[Value], declaration: Declaration, world: World) -> Step:
    def texts(collection: Term, in_use: Iterable[Value]) -> list[str]:
        return list(map(value_text, in_order({*members_of(collection, world, ()), *in_use})))

    starts, ends = zip(*pairs, strict=True)
    drawn = [(value_text(start), value_text(end)) for start, end in pairs]
    if name.sort.is_set and declaration.source is declaration.target:
        return arrows.within(name.data, drawn, texts(declaration.source, starts + ends))
    return arrows.between(name.data, drawn, texts(declaration.source, starts), texts(declaration.target, ends))


def _table(name: str, values: dict[Value, Value]) -> Step:
    """With two arguments it is a Cayley table: the first chooses the row, and the second the column."""
    if len(values) > _MOST_CELLS:
        return Field("note", [f"The table of {name} has {len(values):,} entries; --json has them all."])
    cells = {tuple(map(value_text, arguments_of(at))): value_text(value) for at, value in sorted(values.items())}
    elements = list(dict.fromkeys(at[0] for at in cells))
    places = len(next(iter(cells)))
    if places == 1:
        return Table(["x", *elements], [[f"{name}(x)", *cells.values()]])
    if places == 2:
        return Table([name, *elements], [[row, *(cells[row, column] for column in elements)] for row in elements])
    letters = [f"x{place}" for place in range(1, places + 1)]
    return Table([*letters, f"{name}({', '.join(letters)})"], [[*at, value] for at, value in cells.items()])
