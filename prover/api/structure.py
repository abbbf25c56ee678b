"""`structure`: a finite geometry, built in or the user's own, which describes and draws itself."""

import re
from collections.abc import Iterable
from typing import Any, cast

from prover.api.prove import settle
from prover.base.budget import DEFAULT_SECONDS, Budget
from prover.base.errors import InputError
from prover.deciding.result import Result
from prover.proofs.geometry.kinds import profile_of
from prover.proofs.geometry.structures import kind_of, over_gf2, spread
from prover.render.answer import Answer
from prover.render.incidence import as_json, incidence_table, size_of
from prover.render.incidence_drawing import is_small, matrix_picture, picture
from prover.render.steps import Field, Figure, Step
from prover.render.svg import svg
from prover.syntax import read_statement
from prover.terms.statement import Structure

_MOST_DRAWN = 200  # points


class Geometry(Answer):
    """`points` are names, and each of `lines` lists its points. `kind` says what the structure is."""

    def __init__(self, structure: Structure, setting: str = "") -> None:
        self._structure, self._setting = structure, setting
        self.points = list(structure.points)
        self.lines = [[structure.points[point] for point in line] for line in structure.lines]

    @property
    def kind(self) -> str:
        return kind_of(self._structure)

    def prove(self, statement: str, *, timeout: float | None = DEFAULT_SECONDS) -> Result:
        """Decide a statement about points and lines in this structure."""
        budget = Budget(timeout)
        setting = self._setting or _own(self.lines, self.points)
        return settle(read_statement(f"{setting}: {statement}", budget), budget)

    def svg(self) -> str:
        """A drawing if the structure is small, and otherwise its incidence table."""
        if len(self.points) > _MOST_DRAWN:
            raise InputError(f"a picture shows at most {_MOST_DRAWN} points", "use the printed table or --json")
        return svg(picture(self._structure) if is_small(self._structure) else matrix_picture(self._structure))

    def as_dict(self) -> dict[str, Any]:
        profile = profile_of(self._structure)
        return {"kind": self.kind, "kinds": list(profile.kinds), "order": profile.order, **as_json(self._structure)}

    def _steps(self, explain: bool) -> list[Step]:
        structure, profile = self._structure, profile_of(self._structure)
        steps: list[Step] = [Field(structure.name, [f"{self.kind}, with {size_of(structure)}"])]
        if self.points and self.lines:
            steps.append(Field("points on a line", [spread(profile.points_a_line, "line")]))
            steps.append(Field("lines through a point", [spread(profile.lines_a_point, "point")]))
            steps += [*([Figure(picture(structure))] if is_small(structure) else []), incidence_table(structure)]
        return steps + (over_gf2(structure) if explain else [])


def structure(
    given: str | Iterable[Iterable[object]], *, script: str = "", timeout: float | None = DEFAULT_SECONDS
) -> Geometry:
    """A built-in structure's name, one that the script defines, `{a b, b c}`, or a list of lines.

    >>> structure("PG(2, 4)").kind
    'a projective plane of order 4'
    >>> structure(["ab", "bc", "ac"]).prove("forall line l, m: ~parallel(l, m)").verdict
    'proved'
    """
    if not isinstance(given, str):
        setting = _own([[str(point) for point in line] for line in given])
    elif given.lstrip().startswith("{"):
        setting = f"structure Given = {given}\nin Given"
    else:
        setting = f"{script}\nin {given}".lstrip("\n")
    found = read_statement(f"{setting}: true", Budget(timeout)).structure
    return Geometry(cast(Structure, found), setting)


def _own(lines: list[list[str]], points: Iterable[str] = ()) -> str:
    named = {point for line in lines for point in line}
    if not all(re.fullmatch(r"\w+", point) for point in named):
        raise InputError("a point's name is made of letters and digits", "rename the points, as in `[[1, 2], [2, 3]]`")
    if not (lines and all(lines) and named.issuperset(points)):
        raise InputError(
            "statements need a structure whose lines have points, and whose points lie on lines", "use `from`"
        )
    return f"structure Given = {{{', '.join(' '.join(line) for line in lines)}}}\nin Given"
