"""A finished proof as evidence: for the rule "arithmetic", inside a proof of the core if it uses laws."""

from typing import Any

from prover import library
from prover.base.budget import current_budget
from prover.base.lazy import lazily
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.numbers.formulas import ForAll, Junction, Literal
from prover.kernel.leaves.numbers.functions import Label
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.numbers.derivation.proof import Step
from prover.terms.codec import Json, encode_number
from prover.terms.nodes import Op
from prover.terms.statement import Statement

_format = lazily("prover.kernel.format2")
_general_facts = lazily("prover.methods.general_facts")
_writing = lazily("prover.methods.writing")


def evidence_of(steps: list[Step], statement: Statement, translation: Translation) -> Evidence:
    """A law that is not from the library has been found true by evaluation."""
    laws: dict[str, Any] = {step.hints[0]: None for step in all_steps(steps) if step.rule == "law"}
    if not laws:
        return _for_the_leaf(steps)
    for name in [name for name in laws if name not in library.FOUNDATION and name not in library.LEMMAS]:
        formula = translation.laws[name]
        computed = _general_facts.statement_of(formula, statement.recurrences)
        laws[name] = formula, _general_facts.proof_by_way_of(computed, {"rule": "finite"}, formula, current_budget())
    writer = _writing.Writer(statement, current_budget())
    writer.by_laws(statement, _for_the_leaf(steps), laws)
    evidence: Evidence = _format.evidence_of(writer.proof())
    return evidence


def all_steps(steps: list[Step]) -> list[Step]:
    found = list(steps)
    for step in found:
        found += [inner for proof in step.proofs for inner in proof]
    return found


def _for_the_leaf(steps: list[Step]) -> Evidence:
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
            case Atom(data=Label(place, _)):
                return [item.op.value, place, *map(position, item.args)]
            case Atom(op=Op.APPLY):
                return [item.op.value, item.data, *map(position, item.args)]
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

    return {"rule": "arithmetic", "real powers": True, "table": table, "proof": proof(steps)}
