"""The table of a predicate or a function on a finite universe."""

from prover.kernel.evaluate import Value, World
from prover.render.steps import Field, Step, Table
from prover.render.values import arguments_of, value_text
from prover.terms.walk import natural_order

_MOST_CELLS = 900


def tables(world: World) -> list[Step]:
    names = sorted((name for name in world.values if name.sort.is_map), key=lambda name: natural_order(name.data))
    return [_table(name.data, world.values[name]) for name in names]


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
