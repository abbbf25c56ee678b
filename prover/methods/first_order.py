"""Proves a statement of first-order logic: suppose that it fails, and let superposition find a contradiction."""

from collections.abc import Generator
from dataclasses import replace

from prover.base.budget import Budget
from prover.kernel.format2 import evidence_of
from prover.kernel.meaning import Translation, meaning
from prover.methods.finding import Finding
from prover.methods.superposition import refute
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import negated
from prover.terms.sorts import ELEMENT, PROPOSITION, bases
from prover.terms.statement import Lemma, Statement
from prover.terms.walk import free_variables, opened, substitute


def proof(statement: Statement, budget: Budget) -> Generator[None, None, Finding]:
    writer = Writer(statement, budget)
    names, body = opened(meaning(statement))
    with writer.block(names):
        with writer.block([], negated(body)) as denied:
            lemmas = [_as_axiom(writer, lemma, denied.fact) for lemma in statement.lemmas if _fits(lemma, statement)]
            yield from refute(writer, [denied.fact, *lemmas], budget)
        writer.logic(body, denied.fact)
    return Finding("proved", "superposition", evidence_of(writer.proof()))


def _fits(lemma: Lemma, statement: Statement) -> bool:
    """Whether the lemma is proved, speaks of elements alone, and has no axioms but those of the statement."""
    earlier = lemma.statement
    is_plain = all(bases(term.sort) <= {ELEMENT, PROPOSITION} and not term.sort.is_set for term in earlier.terms)
    return bool(lemma.evidence) and earlier.is_first_order and is_plain and earlier.system in (None, statement.system)


def _as_axiom(writer: Writer, lemma: Lemma, denial: Fact) -> Fact:
    """The lemma for all elements, about the predicates and functions of the same names, and without its axioms."""
    general = writer.proved(lemma.statement, lemma.evidence)
    names, _ = opened(general.formula)
    system = lemma.statement.system
    constants = free_variables(*system.axioms.values()) if system else []
    fixed = {name: writer.new("x", ELEMENT) for name in names if name.sort == ELEMENT and name not in constants}
    with writer.block(fixed.values(), reason=lemma.name) as block:
        instance = writer.instance(general.formula, *(fixed.get(name, name) for name in names))
        goal = Translation(set(), has_all_elements=True).of(replace(lemma.statement, system=None).goal)
        writer.logic(substitute(goal, fixed), general, instance, denial)
    return block.fact
