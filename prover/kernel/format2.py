"""Proofs of the core as JSON: one table of terms, the lemmas, and the lines. A refutation adds `values`, `sorts`.

A line is `[rule, reason, fields...]`, with the fields in the order of `proof.py`, and a term is its row in the table.
The laws of a leaf end its line, each as `[name, source]`.
"""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any

from prover.base.budget import current_budget
from prover.kernel.evidence import Evidence
from prover.kernel.proof import Block, Cite, Equal, Example, Instance, Leaf, Line, Logic, Proof, Take, Unfold
from prover.terms.codec import Json, decode_sort, decode_terms, encode_sort, encode_terms
from prover.terms.nodes import Term
from prover.terms.sorts import Sort

RULE = "core"


def proof_of(evidence: Evidence) -> Proof:
    """Read untrusted data. The terms come out well-sorted, or this raises."""
    table = decode_terms(evidence["terms"])

    def terms(rows: Json) -> tuple[Term, ...]:
        return tuple(table[row] for row in rows)

    def lines(data: Json) -> tuple[Line, ...]:
        return tuple(line(*each) for each in current_budget().paced(data))

    def line(rule: str, reason: str, *fields: Any) -> Line:
        match rule, fields:
            case "block", (names, assumption, inner):
                assumed = None if assumption is None else table[assumption]
                return Block(terms(names), assumed, lines(inner), reason=reason)
            case "instance", (quantified, values):
                return Instance(table[quantified], terms(values), reason=reason)
            case "take", (quantified, symbol, parameters):
                return Take(table[quantified], table[symbol], terms(parameters), reason=reason)
            case "equal", (_, _, _, _):
                return Equal(*terms(fields), reason=reason)
            case "logic", (formula, cited, hints):
                learned = tuple((tuple(clause), tuple(causes)) for clause, causes in hints)
                return Logic(table[formula], tuple(cited), learned, reason=reason)
            case "leaf", (claim, conditions, dict(domains), sequences, axioms, proof, *laws):
                system = None if axioms is None else terms(axioms)
                parts = table[claim], terms(conditions), tuple(domains.items()), tuple(sequences), system
                cited = ((name, Cite(source if isinstance(source, str) else table[source])) for name, source in laws)
                return Leaf(*parts, proof, tuple(cited), reason=reason)
            case "cite", (source, sorts):
                return Cite(source if isinstance(source, str) else table[source], _decode_sorts(sorts), reason=reason)
            case "unfold", (call,):
                return Unfold(table[call], reason=reason)
        raise ValueError("a line fits no rule")

    example = None
    if "values" in evidence:
        values = tuple((table[name], table[value]) for name, value in evidence["values"])
        example = Example(values, _decode_sorts(evidence["sorts"]))
    return Proof(tuple(map(lines, evidence["lemmas"])), lines(evidence["lines"]), example)


def evidence_of(proof: Proof) -> Evidence:
    """The inverse of `proof_of`."""
    example = proof.counterexample
    table, rows = encode_terms(*_terms((*proof.lemmas, proof.lines, example.values if example else ())))

    def data(value: Any) -> Json:
        match value:
            case Term():
                return rows[value]
            case tuple():
                return [data(part) for part in value]
            case Cite(source, sorts):
                return ["cite", value.reason, data(source), _encode_sorts(sorts)]
            case Leaf(claim, conditions, domains, sequences, axioms, evidence, laws):
                statement = data(claim), data(conditions), dict(domains), data(sequences), data(axioms)
                return ["leaf", value.reason, *statement, evidence, *([name, data(law.source)] for name, law in laws)]
            case Line():
                return [type(value).__name__.lower(), value.reason, *map(data, _fields(value))]
        return value

    evidence = {"rule": RULE, "terms": table, "lemmas": data(proof.lemmas), "lines": data(proof.lines)}
    return evidence | {"values": data(example.values), "sorts": _encode_sorts(example.sorts)} if example else evidence


def _encode_sorts(changes: Sequence[tuple[Sort, Sort]]) -> Json:
    return [list(map(encode_sort, pair)) for pair in changes]


def _decode_sorts(data: Json) -> tuple[tuple[Sort, Sort], ...]:
    return tuple((decode_sort(old), decode_sort(new)) for old, new in data)


def _fields(line: Line) -> list[Any]:
    return [getattr(line, field.name) for field in dataclasses.fields(line) if field.name != "reason"]


def _terms(values: Sequence[Any]) -> Iterator[Term]:
    for value in values:
        if isinstance(value, Term):
            yield value
        elif isinstance(value, Logic):
            yield value.formula
        elif isinstance(value, Line | tuple):
            yield from _terms(_fields(value) if isinstance(value, Line) else value)
