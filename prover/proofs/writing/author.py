"""From a statement to its written proof: drafts, one after another, until the marker finds no fault with one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from prover.base.budget import SECOND, Budget, deadline
from prover.kernel.definedness import all_of
from prover.proofs.spelling import Spelling
from prover.proofs.steps.judging import Standing
from prover.proofs.steps.routine import Routine
from prover.proofs.steps.workshop import Role, Workshop
from prover.proofs.walk.induction import lower_bound
from prover.proofs.walk.theorem import task_of
from prover.proofs.writing import calculation, deduction, inductions, negations, thresholds, truth_values
from prover.proofs.writing.desk import Desk, within
from prover.proofs.writing.draft import Piece, without_repeats
from prover.proofs.writing.proofreading import proofread, text_of
from prover.proofs.writing.typist import Row, Typist
from prover.syntax.passage import Passage, passages
from prover.syntax.printer import reading, show
from prover.syntax.reader import DEFINING_WORDS, read_statement
from prover.syntax.tokens import claim_text, command_word, defined_by, label_of
from prover.syntax.written.formulas import domain_guards
from prover.terms.codec import Json, encode_term
from prover.terms.nodes import Op, Term
from prover.terms.statement import Statement
from prover.terms.walk import free_in

_MOST_ROWS, _DEEPEST_LEMMA, _MOST_COUNTERS = 80, 3, 2
_WORK_OF_A_DRAFT = 4 * SECOND


class _Plan(NamedTuple):
    write: Callable[[], Piece | None]
    counter: Term | None = None  # of its induction


class _Lemma(NamedTuple):
    name: str
    rows: list[Row]


def written_proof(source: str, budget: Budget) -> Json:
    """The child process's side of `written_for`. A proof that the source has comes first."""
    statement = replace(read_statement(source, budget), lemmas=(), proof=None)
    *earlier, own = passages(source)
    definitions = [passage for passage in earlier if command_word(passage) in DEFINING_WORDS]
    stated = _names_defined(definitions)
    implied = [passage for passage in passages(reading(statement)) if command_word(passage) == "given"]
    definitions += [passage for passage in implied if stated.isdisjoint(defined_by(passage))]
    opening = _rows_of(*(passage.text for passage in definitions))
    name = label_of(own) if label_of(own).isidentifier() else "result"
    heading = _rows_of(f"theorem {name}: {claim_text(own)}")
    author = _Author(statement, _names_defined(definitions))
    with deadline(budget):
        for proof in chain([_rows_of(own.proof.text)] if own.proof else [], author.proofs(statement, 0)):
            rows = [*opening, *author.lemmas_for(proof), *heading, *proof]
            if len(rows) <= _MOST_ROWS and (good := proofread(rows, statement, budget)):
                return text_of(good), [(at, encode_term(row.ground)) for at, row in enumerate(good, 1) if row.ground]
    return None


def _names_defined(definitions: Sequence[Passage]) -> set[str]:
    return {name for definition in definitions for name in defined_by(definition)}


def _rows_of(*texts: str) -> list[Row]:
    return [Row(line) for text in texts for line in text.split("\n")]


class _Author:
    def __init__(self, statement: Statement, defined: set[str]) -> None:
        self._theorem, self._defined = statement, defined
        self._typist = Typist(Spelling(statement), statement.over_gf2)
        self._lemmas: dict[Term, _Lemma] = {}  # each comes after those that it cites
        self._tried: set[Term] = set()

    def lemmas_for(self, proof: Sequence[Row]) -> list[Row]:
        """Those that it cites, and those that they cite."""
        rows: list[Row] = []
        for lemma in reversed(self._lemmas.values()):
            if any(row.reason == lemma.name for row in (*proof, *rows)):
                rows[:0] = lemma.rows
        return rows

    def proofs(self, statement: Statement, depth: int) -> Iterator[list[Row]]:
        """`depth` counts the lemmas for whose sake it is proved."""
        for write, counter in self._plans(statement, depth):
            if piece := within(_WORK_OF_A_DRAFT, write):
                strong = "strong " if piece.is_strong else ""
                heading = f"proof by {strong}induction on {counter.data}" if counter else "proof"
                yield [Row(heading), *self._typist.rows(without_repeats(piece.nodes)), Row("qed")]

    def _plans(self, statement: Statement, depth: int) -> Iterator[_Plan]:
        """A direct proof comes first, then an induction, and last one that may cite lemmas."""
        shop = Workshop(statement, statement.recurrences)
        yield _Plan(partial(self._directly, statement, shop, _DEEPEST_LEMMA))
        fixed = {name for sequence in statement.recurrences.values() for name in sequence.parameters}
        counters = inductions.counters(statement.claim)
        counters = [name for name in counters if statement.domains.get(name.data) in ("N", "Z") and name not in fixed]
        for name in counters[:_MOST_COUNTERS]:
            yield _Plan(partial(self._by_induction, statement, shop, name, depth), name)
        if not depth and (calculation.has_a_sum(statement.claim) or statement.claim.op is Op.EXISTS):
            yield _Plan(partial(self._directly, statement, shop, depth))
        if not depth:
            yield _Plan(partial(truth_values.proof_of, statement.goal))

    def _directly(self, statement: Statement, shop: Workshop, depth: int) -> Piece | None:
        task = task_of(statement, [], None, shop.has_a_value)
        desk = self._desk(statement, shop, task.hypotheses, None, depth)
        piece = truth_values.over_gf2(task.claim) or calculation.identity(desk, task.claim)
        piece = piece or negations.proof_of(desk, statement.goal) or thresholds.proof_of(desk, task.claim)
        piece = piece or deduction.proof_of(desk, task.claim)
        if piece and truth_values.begs_the_question(statement.goal, piece):
            return truth_values.proof_of(statement.goal) or piece
        return piece

    def _by_induction(self, statement: Statement, shop: Workshop, name: Term, depth: int) -> Piece | None:
        task = task_of(statement, [], name, shop.has_a_value)
        bounds = [lower_bound(each, name) or 0 for each in task.bounds]
        if not bounds and statement.domains[name.data] != "N":
            return None
        least = max([*bounds, 0]) if statement.domains[name.data] == "N" else max(bounds)
        return inductions.proof_of(self._desk(statement, shop, task.hypotheses, name, depth), task.claim, name, least)

    def _desk(
        self, statement: Statement, shop: Workshop, hypotheses: list[Term], counter: Term | None, depth: int
    ) -> Desk:
        """With the theorem's names and hypotheses in scope, but not the counter of its induction."""
        taken = {name.data for name in statement.variables} | {*statement.families, *statement.recurrences}
        bound = tuple(term.args[0] for term in statement.terms if term.op is Op.EXISTS)
        desk = Desk(Standing(Routine(shop)), frozenset(taken | self._defined), partial(self._lemma, depth), bound=bound)
        names = [name for name in statement.variables if name is not counter and not name.sort.is_map]
        desk = desk.with_names(name for name in names if name not in statement.declarations)
        guards = all_of(domain_guards((name, statement.domains.get(name.data)) for name in names))
        desk = desk.given(guards, Role.EVIDENT)[0]
        for family in statement.families.values():
            desk = desk.with_evident(shop.translation.within(shop.core(family).args[0]))
        for stated in hypotheses:
            is_declaration = shop.core(stated) in shop.declared.values()
            desk = desk.with_evident(shop.core(stated)) if is_declaration else desk.given(stated, Role.HYPOTHESIS)[0]
        return desk

    def _lemma(self, depth: int, desk: Desk, claim: Term, conditions: tuple[Term, ...]) -> str | None:
        """Proves it, unless it is the theorem's own formula for a sum, and returns its name."""
        is_the_theorem = claim.op is Op.EQ and claim.args[0] in self._theorem.claim.args and self._is_closed
        if claim not in self._tried and depth < _DEEPEST_LEMMA and not is_the_theorem:
            self._tried.add(claim)
            domains = {name.data: desk.domains.get(name.data, "R") for name in free_in(claim)}
            lemma = Statement(claim, conditions, domains=domains, recurrences=self._theorem.recurrences)
            if proof := next(self.proofs(lemma, depth + 1), None):
                name = f"{'bound' if conditions else 'sum'}{len(self._lemmas) + 1}"
                tail = ", ".join([*(f"{each} in {domain}" for each, domain in domains.items()), *map(show, conditions)])
                self._lemmas[claim] = _Lemma(name, [Row(f"lemma {name}: {show(claim)} for {tail}"), *proof])
        return self._lemmas[claim].name if claim in self._lemmas else None

    @property
    def _is_closed(self) -> bool:
        """Whether one side of the theorem has no sum."""
        return any(not calculation.has_a_sum(side) for side in self._theorem.claim.args)
