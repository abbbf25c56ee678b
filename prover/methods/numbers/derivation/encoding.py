"""A finished proof as the evidence of the rule "arithmetic"."""

from typing import Any

from prover.kernel.evidence import Evidence
from prover.kernel.leaves.numbers.formulas import ForAll, Junction, Literal
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.methods.numbers.derivation.proof import Step
from prover.terms.codec import Json, encode_number
from prover.terms.nodes import Op


def evidence_of(steps: list[Step]) -> Evidence:
    table: list[Json] = []
    positions: dict[Any, int] = {}

    def position(item: Any) -> int:
        if isinstance(item, Poly) and len(item.atoms) == 1 and item == Poly.of(item.atoms[0]):
            item = item.atoms[0]
        if item not in positions:
            table.append(row(item))
            positions[item] = len(table) - 1
        return positions[item]

    def row(item: Any) -> Json:
        match item:
            case Atom(op=Op.VAR):
                return ["var", *item.data]
            case Atom():
                return [item.op.value, *([item.data.name] if item.op is Op.CALL else []), *map(position, item.args)]
            case Literal(relation, x):
                return [relation, position(x)]
            case Junction(word, parts):
                return [word, *map(position, parts)]
            case ForAll(variables, guard, body):
                return ["forall", *map(position, (guard, body, *variables))]
        terms = sorted(item.terms.items())
        return ["add", *([encode_number(c), *([position(x), e] for x, e in monomial)] for monomial, c in terms)]

    def hint(item: Any) -> Json:
        if isinstance(item, list):
            return [[relation, position(factor)] for relation, factor in item]
        return item if item is None or isinstance(item, str | dict) else position(item)

    def proof(steps: list[Step]) -> Json:
        return [
            [rule, [*map(hint, hints)], [*map(proof, proofs)], *([heading] if heading else [])]
            for rule, hints, proofs, heading in steps
        ]

    return {"rule": "arithmetic", "table": table, "proof": proof(steps)}
