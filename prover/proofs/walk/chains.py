"""What a chain yields: the relation between its ends, if it runs one way."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from prover.base.budget import Budget
from prover.methods.instances.citations import Congruence
from prover.methods.instances.shapes import hole
from prover.methods.instances.theorems import Theorem, proved
from prover.methods.numbers import induction
from prover.proofs.spelling import Spelling
from prover.proofs.steps import algebra
from prover.proofs.steps.facts import Entry
from prover.proofs.steps.routine import Routine
from prover.proofs.steps.workshop import Given, Trail
from prover.syntax.written.outline import Outline
from prover.terms.nodes import Op, Term, implies, make, var
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts

_EQUAL = (Op.EQ, Op.IFF)
_FAMILIES = ([Op.LE, Op.LT], [Op.GE, Op.GT], [Op.SUBSET], [Op.IMPLIES], [Op.CONGRUENT])  # each with its strongest last


class Link(NamedTuple):
    """From left to right as it was written, so a superset is `reversed`."""

    stated: Term
    line: Given

    @property
    def sides(self) -> tuple[Term, Term]:
        return sides_of(self.stated)


def sides_of(relation: Term) -> tuple[Term, Term]:
    left, right = relation.args[:2]
    return (right, left) if relation.data == "reversed" else (left, right)


def links_in(stated: Term, line: Given) -> list[Link]:
    """`a = b < c` is two."""
    parts = conjuncts(stated)
    return [Link(part, line) for part in parts] if all(map(is_link, parts)) else []


def is_link(relation: Term) -> bool:
    return relation.op in _EQUAL or any(relation.op in family for family in _FAMILIES)


def joined_link(first: Term, second: Term) -> Term | None:
    """The relation between the outer sides."""
    if not (is_link(first) and is_link(second)):
        return None
    (left, middle), (other, right) = sides_of(first), sides_of(second)
    relations = [each for each in (first, second) if each.op not in _EQUAL]
    if middle is not other:
        return None
    if not relations:
        return make(first.op, left, right, data=first.data)
    family = next(family for family in _FAMILIES if relations[0].op in family)
    shapes = {(each.data == "reversed", each.args[2:]) for each in relations}
    if len(shapes) > 1 or any(each.op not in family for each in relations):
        return None
    strongest = max(relations, key=lambda each: family.index(each.op))
    if strongest.data == "reversed":
        return make(strongest.op, right, left, data="reversed")
    return make(strongest.op, left, right, *strongest.args[2:])


def statement_of(outline: Outline) -> Statement | None:
    """What a bare chain claims: the relation between its ends, or else its last line."""
    if not outline.statements:
        return None
    last = outline.statements[-1]
    stated = [
        part for step in outline.steps if step.formula and step.kind == "link" for part in conjuncts(step.formula)
    ]
    ends = stated[0] if stated else last.claim
    for relation in stated[1:]:
        ends = joined_link(ends, relation) or relation
    domains = {name: domain for each in outline.statements for name, domain in each.domains.items()}
    conditions = tuple(condition for step in outline.steps for condition in step.conditions)
    written = {ends: Spelling(*outline.statements).written(ends)}
    return replace(last, claim=ends, conditions=conditions, domains=domains, written=written, names={})


def transitivity(facts: Routine, links: Sequence[Link], ends: Term) -> Trail | None:
    shop, lines = facts.shop, tuple(link.line for link in links)
    left, right = sides_of(ends)
    if left.sort == PROPOSITION:
        return lines
    for link in links:
        if link.stated.op is Op.EQ:
            old, new = map(shop.core, link.sides if link is links[1] else link.sides[::-1])
            place = hole(0, old)
            is_right = (link is links[1]) != (ends.data == "reversed")
            args = [shop.core(arg) for arg in ends.args]
            args[is_right] = place
            return (*lines, Congruence(make(ends.op, *args), ((place, old, new),)))
    entries = [Entry(shop.core(link.stated), (link.line,)) for link in links]
    if left.sort == NUMBER and ends.op is not Op.CONGRUENT:
        x, y, z = map(shop.core, (left, links[0].sides[1], right))
        return (*lines, _order(*(link.stated.op for link in links), ends.op).at(x=x, y=y, z=z))
    if left.sort == NUMBER:
        return facts.from_premises([*facts.premises_for(shop.core(ends)), *entries], shop.core(ends), algebra.in_full)
    return facts.by_search(shop.core(ends), entries)


@cache
def _order(first: Op, second: Op, outcome: Op) -> Theorem:
    x, y, z = map(var, "xyz")
    claim = implies(make(Op.AND, make(first, x, y), make(second, y, z)), make(outcome, x, z))
    statement = Statement(claim, domains=dict.fromkeys("xyz", "R"))
    return proved("arithmetic", statement, induction.attempt(statement, Budget()).evidence or {})
