"""Writes the lines of a proof, and has the kernel check each step as it is written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from prover.base.budget import Budget, current_budget
from prover.base.errors import Rejected
from prover.kernel.proof import Line, Logic
from prover.methods.writing import Fact, Writer
from prover.proofs.steps.workshop import Given, Trail
from prover.terms.nodes import Term
from prover.terms.sorts import Sort
from prover.terms.statement import Statement
from prover.terms.walk import free_in


class CheckingWriter(Writer):
    def __init__(self, statement: Statement, budget: Budget) -> None:
        super().__init__(statement, budget)
        self.has_granted = False  # then its lines are no proof
        self.cites_a_faulty_lemma = False  # nor are they then

    def step(self, formula: Term, trail: Trail) -> Fact:
        """Raises `Rejected` unless the formula follows from the trail, and then writes nothing."""
        count, size, written = len(self._lines), len(self._scope), len(self._written)
        outer, self.budget = self.budget, current_budget()
        try:
            with self.block([]) as block:
                self.logic(formula, *(fact for citation in dict.fromkeys(trail) for fact in citation.write(self)))
            self._check(self._lines[-1], self._scope[:-1])
        except BaseException as problem:
            del self._lines[count:], self._scope[size:]
            while len(self._written) > written:
                self._written.popitem()
            if isinstance(problem, RuntimeError):
                raise Rejected(f"logic: {problem}") from problem
            raise
        finally:
            self.budget = outer
        return block.fact

    def joining(self, formula: Term, lines: Sequence[Given], *facts: Fact) -> Fact:
        """What stands of a block is no step, so only the check of the whole proof sees it."""
        return self.logic(formula, *(fact for line in lines for fact in line.write(self)), *facts)

    def grant(self, formula: Term) -> Fact:
        """A slip costs once, so later lines may use it. The kernel would reject this line."""
        self.has_granted = True
        return self._add(Logic(formula, (), ()), formula)

    def _check(self, line: Line, scope: list[Term]) -> None:
        rules = self.rules
        for formula, lines in list(self._lemmas.items()):
            if formula not in rules.lemmas:
                del self._lemmas[formula]  # if it is rejected, no later step pays for it
                rules.lemmas.add(rules.last_of(lines, [], set(rules.parameters)))
                self._lemmas[formula] = lines
        rules.formula(line, scope, set(rules.parameters).union(*map(free_in, scope)))


@dataclass(frozen=True, eq=False)
class Granted:
    """An earlier theorem whose proof has a fault. Those that use it do not pay for that again."""

    formula: Term

    def cite(self, writer: Writer, sorts: Mapping[Sort, Sort]) -> Fact:
        assert isinstance(writer, CheckingWriter)
        writer.cites_a_faulty_lemma = True
        writer.rules.lemmas.add(self.formula)
        return writer._cite(self.formula, self.formula, sorts)
