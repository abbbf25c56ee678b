"""Settles the limits in a formula, and proves the formula from what has become of them."""

from collections.abc import Mapping
from itertools import takewhile

from prover.base.errors import GaveUp
from prover.kernel.definedness import all_of, provided, reading
from prover.kernel.leaves.finite import guards
from prover.kernel.meaning import Translation
from prover.methods.bench import Bench
from prover.methods.instances.shapes import closed, replaced
from prover.methods.leaf_steps import is_for_a_leaf
from prover.methods.limits.convergence import Convergence, Outcome
from prover.methods.limits.growth import Growths
from prover.methods.limits.sequences import Sequences
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import CONNECTIVES, Op, Term, in_domain, make, truth
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, substitute, subterms


def hypotheses_of(statement: Statement) -> Term:
    """The first ones, as far as they are arithmetic without limits."""

    def is_plain(guard: Term) -> bool:
        return Statement(guard, recurrences=statement.recurrences).subject == "numbers"

    return all_of(takewhile(is_plain, guards(statement)))


class Argument:
    def __init__(
        self,
        statement: Statement,
        writer: Writer,
        formula: Term,
        given: Term,
        values: Mapping[Term, Term] | None = None,
    ) -> None:
        """The limits of the formula are settled where `given` and the statement's hypotheses hold, at the values."""
        self._writer, self._bench = writer, Bench(writer, statement.recurrences)
        self.outcomes: dict[Term, Outcome] = {}
        self.needs_values = any(term.op is Op.LIMIT for term in subterms(_without_questions(statement.goal)))
        self._truths: dict[Term, Term] = {}  # of the atoms that say whether a limit has a value
        hypotheses = reading(hypotheses_of(statement))
        in_the_core = Translation(set(), has_all_elements=False).of(all_of([hypotheses.defined, hypotheses.value]))
        parts = conjuncts(all_of([given, substitute(in_the_core, values or {})]))
        self._assumed = all_of(filter(is_for_a_leaf, parts))
        domains, euler = dict(statement.domains), self._eulers_constant(formula)
        domains |= {euler.data: "R"} if euler else {}
        with writer.block([], self._assumed) as block, self._bench.aside():
            self._bench.add(block.fact)
            sequences = Sequences(self._bench, domains, statement.recurrences)
            growths = Growths(sequences, sequences.normal_form(euler) if euler else None)
            facts = [fact for atom in _questions(formula) for fact in self._settle(atom, growths)]
            writer.logic(all_of(fact.formula for fact in facts), *facts)
        self._settled = block.fact

    def _eulers_constant(self, formula: Term) -> Term | None:
        """It gets its name outside the block, if harmonic numbers may turn up."""
        if not any(term.op in (Op.HARMONIC, Op.SUM) for term in subterms(formula)):
            return None
        return self._bench.witness(self._writer.known("eulers_constant"))

    def _settle(self, atom: Term, growths: Growths) -> list[Fact]:
        """The atom says that the terms of a limit have values from some point on, or that they tend to it."""
        if atom.op is Op.EXISTS:
            index, claim = atom.args[1].args[0], atom.args[1].args[1].args[1]
            start, fact = growths.sequences.eventually(growths.sequences.at_the_index(index, claim))
            self._truths[atom] = truth(True)
            return [self._writer.logic(atom, fact, self._writer.instance(atom, start))]
        outcome = self.outcomes[atom.args[1]] = Convergence(growths, atom.args[1]).outcome(self.needs_values)
        self._truths[atom] = truth(outcome.converges)
        return outcome.facts

    def facts_for(self, formula: Term) -> list[Fact]:
        """From which the formula follows by logic."""
        known_of_limits = provided(self._assumed, all_of(outcome.known for outcome in self.outcomes.values()))
        rest = provided(known_of_limits, replaced(formula, self._truths))
        if not is_for_a_leaf(rest):
            raise GaveUp("beside its limits, the statement goes beyond arithmetic")
        return [self._settled, self._bench.show(rest)]


def _questions(formula: Term) -> list[Term]:
    """The atoms that stand for `has a value`, in the order in which they guard each other."""
    if formula.op in CONNECTIVES:
        return list(dict.fromkeys(atom for part in formula.args for atom in _questions(part)))
    is_eventually = formula.op is Op.EXISTS and formula.args[1].op is Op.FORALL
    return [formula] if formula.op is Op.TENDS or (is_eventually and _starts_there(formula)) else []


def _starts_there(formula: Term) -> bool:
    start, (index, body) = formula.args[0], formula.args[1].args
    return body.op is Op.IMPLIES and body.args[0] is make(Op.AND, in_domain(index, "N"), make(Op.GE, index, start))


def _without_questions(goal: Term) -> Term:
    return replaced(goal, {term: truth(True) for term in closed(goal) if term.op is Op.CONVERGES})
