"""The rule "counterexample": at these values the conditions hold, and the claim is false or undefined."""

from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.kernel.evaluate import Family, Value, World, lies_in
from prover.kernel.evidence import Evidence
from prover.terms.codec import Json, decode_number, encode_number
from prover.terms.nodes import Term
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, PROPOSITION, Sort, bases
from prover.terms.statement import Statement


def check_counterexample(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    world = world_of(statement, evidence, budget)
    if not is_counterexample(statement, world):
        raise Rejected("counterexample: the statement holds at these values")


def is_counterexample(statement: Statement, world: World) -> bool:
    return not world.holds(statement.opened.goal)


def world_of(statement: Statement, evidence: Evidence, budget: Budget) -> World:
    """Read the values, making sure that each lies in the domain of its name."""
    statement = statement.opened
    sizes = {ELEMENT: evidence.get("universe", 0), INDEX: evidence.get("indices", 0)}
    if not all(type(size) is int and 0 <= size <= limits.SET_MEMBERS for size in sizes.values()):
        raise Rejected(f"counterexample: a universe has from 0 to {limits.SET_MEMBERS:,} members")
    if statement.is_first_order and sizes[ELEMENT] == 0:
        raise Rejected("counterexample: the universe of predicates, functions and axioms is not empty")
    world = World({}, budget, statement.recurrences, None, sizes[ELEMENT], sizes[INDEX])
    world.values = {name: _decode(evidence["values"][name.data], name.sort, world) for name in statement.variables}
    for name, value in world.values.items():
        if name.sort == NUMBER and not lies_in(value, statement.domains[name.data]):
            raise Rejected(f"counterexample: {name.data} lies outside {statement.domains[name.data]}")
    world.families = {
        name: _family(evidence.get("families", {}).get(name, []), sample, world)
        for name, sample in statement.families.items()
    }
    return world


def _decode(data: Json, sort: Sort, world: World) -> Value:
    if sort == NUMBER:
        return decode_number(data)
    if sort.is_set:
        return frozenset(_decode(member, sort.parts[0], world) for member in data)
    if sort.is_map:
        return _table(data, sort, world)
    if sort.kind == "pair":
        return tuple(_decode(part, its_sort, world) for part, its_sort in zip(data, sort.parts, strict=True))
    if type(data) is not (bool if sort == PROPOSITION else int) or data not in world.everything(sort):
        raise Rejected(f"counterexample: there is no such {sort.describe()}")
    return data


def _table(rows: Json, sort: Sort, world: World) -> dict[Value, Value]:
    """A predicate or a function, from rows `[argument, value]`. On numbers it lists those that are looked up."""
    arguments, values = sort.parts
    table = {_decode(at, arguments, world): _decode(value, values, world) for at, value in world.budget.paced(rows)}
    if NUMBER not in bases(arguments) and table.keys() != set(world.everything(arguments)):
        raise Rejected(f"counterexample: the table of a {sort.describe()} leaves out an argument")
    return table


def _family(rows: Json, sample: Term, world: World) -> Family:
    """The listed members of a family, from rows `[indices, member]`."""
    family = {}
    for indices, member in rows:
        index = tuple(_decode(part, arg.sort, world) for part, arg in zip(indices, sample.args, strict=True))
        family[index] = _decode(member, sample.sort, world)
    return family


def evidence_of(world: World) -> Evidence:
    """The inverse of `world_of`."""
    evidence: Evidence = {"rule": "counterexample", "values": {k.data: _encode(v) for k, v in world.values.items()}}
    families = {
        name: [[_encode(index), _encode(member)] for index, member in sorted(family.items())]
        for name, family in world.families.items()
    }
    extras = {"universe": world.universe, "indices": world.indices, "families": families}
    return evidence | {key: extra for key, extra in extras.items() if extra}


def _encode(value: Value) -> Json:
    if isinstance(value, frozenset):
        return sorted(map(_encode, value))
    if isinstance(value, dict):
        return sorted(map(_encode, value.items()))
    if isinstance(value, tuple):
        return [_encode(part) for part in value]
    return value if isinstance(value, bool) else encode_number(value)
