"""`venn`: one set as its regions, as a polynomial over GF(2), as a short expression and as a picture."""

from collections.abc import Iterable, Sequence
from typing import Any

from prover.algebra.boolean import minimize
from prover.algebra.boolean.gf2 import Polynomial
from prover.algebra.boolean.moebius import set_bits
from prover.algebra.boolean.pointwise import SET_RELATIONS
from prover.base.budget import DEFAULT_SECONDS, Budget
from prover.base.errors import InputError
from prover.proofs.logic.venn import breaches, figure, tables_of
from prover.render.answer import Answer
from prover.render.reading import warning_steps
from prover.render.steps import Field, Inline, Step, Table
from prover.render.svg import svg
from prover.render.venn_layout import MOST_SETS
from prover.syntax import read_expression, show
from prover.terms.nodes import Op, Term, make, var
from prover.terms.sorts import SET

LISTED_SETS = 8


class Venn(Answer):
    """Region r lies in `sets[i]` exactly when bit i of r is set.

    For a relation, `regions` are those in which an element would break it.
    """

    def __init__(self, names: list[str], sides: list[Term], tables: list[int], relation: Term | None, budget: Budget):
        self.sets, self._sides, self._tables, self._relation = names, sides, tables, relation
        self.regions = breaches(relation.op, *tables) if relation else list(set_bits(tables[0]))
        table = sum(1 << region for region in self.regions)
        self.polynomial = Polynomial.from_table(table, names)
        self._shortest = minimize.minimized(table, [var(name, SET) for name in names], minimize.SETS, budget)[0]
        self.expression = show(self._shortest)
        self.warnings: list[str] = []

    def svg(self) -> str:
        if len(self.sets) > MOST_SETS:
            raise InputError(f"a diagram shows at most {MOST_SETS} sets", "leave out the picture, or use fewer sets")
        return svg(self._figure().drawing)

    def as_dict(self) -> dict[str, Any]:
        basis = [
            {"region": region, "expression": show(self._region(region)), "polynomial": str(self._basis(region))}
            for region in self.regions
        ]
        own = {"sets": self.sets, "regions": self.regions, "basis": basis}
        return own | {"polynomial": str(self.polynomial), "expression": self.expression, "warnings": self.warnings}

    def _figure(self) -> Any:
        return figure(self.sets, self._sides or [self._shortest], self._tables, self.regions if self._relation else [])

    def _region(self, region: int) -> Term:
        sets = [var(name, SET) for name in self.sets]
        parts = [one if region >> place & 1 else make(Op.COMPLEMENT, one) for place, one in enumerate(sets)]
        return make(Op.INTERSECT, *parts) if parts[1:] else parts[0] if parts else make(Op.UNIVERSE)

    def _basis(self, region: int) -> Polynomial:
        return Polynomial.from_table(1 << region, self.sets)

    def _steps(self, explain: bool) -> list[Step]:
        numbers = ", ".join(map(str, self.regions)) or "none"
        steps: list[Step] = [Field("reading", [self._relation or self._sides[0]])] if self._sides else []
        steps += warning_steps(self.warnings)
        steps.append(Field("regions that break it" if self._relation else "regions", [numbers]))
        steps += [Field("polynomial", [str(self.polynomial)]), Field("expression", [self._shortest])]
        rows: list[list[Inline]] = [[str(r), self._region(r), str(self._basis(r))] for r in self.regions]
        steps += [Table(["region", "set", "polynomial"], rows)] if rows else []
        return steps + ([self._figure()] if len(self.sets) <= MOST_SETS else [])


def venn(
    expression: str | None = None,
    *,
    regions: Iterable[int] | None = None,
    sets: Sequence[str] = ("A", "B", "C"),
    timeout: float | None = DEFAULT_SECONDS,
) -> Venn:
    """From an expression, a relation, a polynomial `over GF(2)`, or the numbers of some `regions` of the `sets`.

    >>> venn("A symdiff B").regions, venn("A + A*B over GF(2)").expression, str(venn(regions=[7]).polynomial)
    ([1, 2], 'A \\\\ B', 'A*B*C')
    """
    budget = Budget(timeout)
    if (expression is None) == (regions is None):
        raise InputError("give either an expression or regions", 'write `venn "A union B"`, or `venn --regions 1,2,3`')
    if expression is None:
        names = [_set_name(name) for name in sets]
        _check_names(names)
        chosen = set(regions or ())
        if not all(type(region) is int and 0 <= region < 1 << len(names) for region in chosen):
            message = f"{len(names)} sets have the regions 0 to {(1 << len(names)) - 1}"
            raise InputError(message, "change the numbers, or name more sets")
        return Venn(names, [], [sum(1 << region for region in chosen)], None, budget)
    statement = read_expression(expression, budget)
    goal = statement.goal
    is_relation = (goal.op in SET_RELATIONS and goal.args[0].sort == SET) or (goal.op is Op.IFF and goal.data)
    _check_names([name.data for name in statement.variables])
    sides = list(goal.args) if is_relation else [goal]
    found, tables = tables_of(sides, budget)
    diagram = Venn([name.data for name in found], sides, tables, goal if is_relation else None, budget)
    diagram.warnings += statement.warnings
    return diagram


def _set_name(text: str) -> str:
    if read_expression(f"{text}'").claim is not make(Op.COMPLEMENT, var(text, SET)):
        raise InputError(f"`{text}` is not the name of a set", "use names such as A, B and C")
    return text


def _check_names(names: Sequence[str]) -> None:
    if len(names) > LISTED_SETS:
        raise InputError(f"{len(names)} sets are beyond the limit of {LISTED_SETS}", "use `anf` or `simplify` instead")
    if len(set(names)) < len(names):
        raise InputError("a set is named twice", "give each set a name of its own")
