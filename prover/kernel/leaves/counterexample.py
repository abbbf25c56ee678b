"""The rule "counterexample": at these values the conditions hold, and the claim is false or undefined."""

from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import Value, World
from prover.kernel.evidence import Evidence
from prover.terms.codec import Json, decode_number, encode_number
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, PROPOSITION, Sort
from prover.terms.statement import Statement


def check_counterexample(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    world = world_of(statement, evidence, budget)
    if not is_counterexample(statement, world):
        raise Rejected("counterexample: the statement holds at these values")


def is_counterexample(statement: Statement, world: World) -> bool:
    try:
        return not world.value(statement.opened.goal)
    except Undefined:
        return True


def world_of(statement: Statement, evidence: Evidence, budget: Budget) -> World:
    """Read the values, making sure that each lies in the domain of its name."""
    statement = statement.opened
    sizes = {ELEMENT: evidence.get("universe", 0), INDEX: evidence.get("indices", 0)}
    if not all(type(size) is int and 0 <= size <= limits.SET_MEMBERS for size in sizes.values()):
        raise Rejected(f"counterexample: a universe has from 0 to {limits.SET_MEMBERS:,} members")

    def decode(data: Json, sort: Sort) -> Value:
        if sort == NUMBER:
            return decode_number(data)
        if sort.is_set:
            return frozenset(decode(member, sort.parts[0]) for member in data)
        if sort.parts:
            return tuple(decode(*part) for part in zip(data, sort.parts, strict=True))
        if not (type(data) is bool if sort == PROPOSITION else type(data) is int and 1 <= data <= sizes[sort]):
            raise Rejected(f"counterexample: there is no such {sort.describe()}")
        return data

    values = {name: decode(evidence["values"][name.data], name.sort) for name in statement.variables}
    for name, value in values.items():
        domain = statement.domains[name.data] if name.sort == NUMBER else None
        if (domain in ("N", "Z") and value.denominator != 1) or (domain == "N" and value < 0):
            raise Rejected(f"counterexample: {name.data} lies outside {domain}")
    families = {
        name: {
            tuple(decode(part, arg.sort) for part, arg in zip(index, sample.args, strict=True)): decode(
                data, sample.sort
            )
            for index, data in evidence.get("families", {}).get(name, [])
        }
        for name, sample in statement.families.items()
    }
    return World(values, budget, statement.recurrences, families, sizes[ELEMENT], sizes[INDEX])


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
    if isinstance(value, tuple):
        return [_encode(part) for part in value]
    return value if isinstance(value, bool) else encode_number(value)
