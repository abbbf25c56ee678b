"""Writes proofs of the core, line by line. Every search that proves something beyond a leaf goes through this."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from prover import library
from prover.base.budget import Budget
from prover.kernel import core
from prover.kernel.evidence import Evidence
from prover.kernel.format2 import RULE, proof_of
from prover.kernel.meaning import meaning
from prover.kernel.proof import Block, Cite, Equal, Example, Instance, Leaf, Line, Logic, Proof, Take, Unfold
from prover.methods.hinting import hints_for
from prover.terms.nodes import Term, truth, var
from prover.terms.sorts import Sort
from prover.terms.statement import Statement
from prover.terms.walk import fresh_name, names_in
from prover.terms.words import Word


class Fact(NamedTuple):
    """A formula in scope, with its place there."""

    formula: Term
    place: int


@dataclass
class OpenBlock:
    """Inside the block, `fact` is its assumption, and afterwards its conclusion."""

    fact: Fact


class Writer:
    def __init__(self, statement: Statement, budget: Budget) -> None:
        """Nothing is checked here: the kernel's rules only say what each line adds."""
        self.budget = budget
        self.rules = core.Rules(statement, library.FOUNDATION, budget)
        self.taken = names_in(statement.goal, *self.rules.parameters)  # no new name is one of these
        self._lemmas: dict[Term, tuple[Line, ...]] = {}
        self._lines: list[Line] = []
        self._scope: list[Term] = []
        self._written: dict[Hashable, Fact] = {}  # so that no line in scope is written again

    def proof(self, counterexample: Example | None = None) -> Proof:
        return Proof(tuple(self._lemmas.values()), tuple(self._lines), counterexample)

    def new(self, stem: str, sort: Sort) -> Term:
        name = fresh_name(stem, self.taken)
        self.taken.add(name)
        return var(name, sort)

    def instance(self, quantified: Term, *terms: Term, reason: str = "") -> Fact:
        line = Instance(quantified, terms, reason=reason)
        return self._written.get(line) or self._add(line, core.instance(line), line)

    def take(self, quantified: Term, symbol: Term, parameters: Sequence[Term] = (), reason: str = "") -> Fact:
        line = Take(quantified, symbol, tuple(parameters), reason=reason)
        return self._written.get(line) or self._add(line, core.take(line, set()), line)

    def equal(self, left: Term, right: Term, hole: Term, context: Term) -> Fact:
        line = Equal(left, right, hole, context)
        return self._written.get(line) or self._add(line, core.replacement(line), line)

    def unfold(self, word: Word) -> Fact:
        line = Unfold(word(*word.parameters))
        return self._written.get(line) or self._add(line, core.unfold(line), line)

    def logic(self, formula: Term, *facts: Fact, reason: str = "") -> Fact:
        cited = list(dict.fromkeys(facts))
        hints = hints_for(self.rules.denial(formula, [fact.formula for fact in cited]), self.budget)
        return self._add(Logic(formula, tuple(fact.place for fact in cited), hints, reason=reason), formula)

    @contextmanager
    def block(self, names: Iterable[Term], assumption: Term | None = None, reason: str = "") -> Iterator[OpenBlock]:
        names = tuple(names)
        self.taken.update(name.data for name in names)
        outer, start, written = self._lines, len(self._scope), len(self._written)
        self._lines = []
        self._scope += [assumption] if assumption else []
        block = OpenBlock(Fact(assumption or truth(True), start))
        try:
            yield block
            line, last = Block(names, assumption, tuple(self._lines), reason=reason), self._scope[-1]
        finally:
            self._lines = outer
            del self._scope[start:]
            while len(self._written) > written:
                self._written.popitem()
        block.fact = self._add(line, core.conclusion_of(line, last))

    def proved(self, statement: Statement, evidence: Evidence, sorts: Mapping[Sort, Sort] | None = None) -> Fact:
        """The meaning of a statement that has been proved, by a leaf or by the core. It becomes a lemma."""
        formula = meaning(statement)
        if formula not in self._lemmas:
            is_by_the_core = evidence["rule"] == RULE
            self._adopt(formula, proof_of(evidence) if is_by_the_core else Proof((), (_leaf(statement, evidence),)))
        return self._cite(formula, formula, sorts or {})

    def has_cited(self, statement: Statement) -> bool:
        return meaning(statement) in self._lemmas

    def known(self, name: str, sorts: Mapping[Sort, Sort] | None = None) -> Fact:
        """An axiom of the foundation, or a lemma of the library."""
        formula = library.formula(name)
        if name in library.FOUNDATION:
            return self._cite(name, formula, sorts or {})
        if formula not in self._lemmas:
            self._adopt(formula, library.proof(name))
        return self._cite(formula, formula, sorts or {})

    def by_laws(self, statement: Statement, evidence: Evidence, laws: Mapping[str, tuple[Term, Proof] | None]) -> Fact:
        """The meaning of a statement whose leaf uses these laws: those of the library, and others with their proofs."""
        cited = []
        for name, own in laws.items():
            formula = own[0] if own else library.formula(name)
            if name not in library.FOUNDATION and formula not in self._lemmas:
                self._adopt(formula, own[1] if own else library.proof(name))
            cited.append((name, Cite(name if name in library.FOUNDATION else formula)))
        return self._add(_leaf(statement, evidence, tuple(cited)), meaning(statement))

    def _adopt(self, formula: Term, proof: Proof) -> None:
        for lines in proof.lemmas:
            self._lemmas.setdefault(self._conclusion(lines[-1]), lines)
        self._lemmas.setdefault(formula, proof.lines)  # it may say just what one of its own lemmas does

    def _conclusion(self, line: Line) -> Term:
        """The formula of a lemma's last line, or of the last line of a block in it."""
        match line:
            case Block():
                return core.conclusion_of(line, self._conclusion(line.lines[-1]))
            case Logic():
                return line.formula
            case Leaf():
                return meaning(self.rules.statement_of(replace(line, laws=())))
        raise TypeError(f"a lemma does not end in {type(line).__name__}")

    def _cite(self, source: str | Term, formula: Term, sorts: Mapping[Sort, Sort]) -> Fact:
        line = Cite(source, tuple((old, new) for old, new in sorts.items() if old != new))
        return self._written.get(line) or self._add(line, core.at_sorts(formula, dict(line.sorts)), line)

    def _add(self, line: Line, formula: Term, key: Hashable = None) -> Fact:
        self.budget.check()
        self._lines.append(line)
        self._scope.append(formula)
        fact = Fact(formula, len(self._scope) - 1)
        if key is not None:
            self._written[key] = fact
        return fact


def _leaf(statement: Statement, evidence: Evidence, laws: tuple[tuple[str, Cite], ...] = ()) -> Leaf:
    axioms = tuple(statement.system.axioms.values()) if statement.system else None
    domains, sequences = tuple(statement.domains.items()), tuple(statement.recurrences)
    return Leaf(statement.claim, statement.conditions, domains, sequences, axioms, evidence, laws)
