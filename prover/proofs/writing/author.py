"""From a statement to its written proof: drafts, one after another, until the marker finds no fault with one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from prover.algebra.boolean.gf2 import polynomial_of, term_of
from prover.base.budget import SECOND, Budget, current_budget, deadline
from prover.base.errors import GaveUp, InputError
from prover.kernel.definedness import all_of
from prover.proofs.spelling import Spelling
from prover.proofs.steps.judging import Standing
from prover.proofs.steps.routine import Routine
from prover.proofs.steps.workshop import Given, Role, Workshop
from prover.proofs.walk.induction import lower_bound
from prover.proofs.walk.script import is_flawless
from prover.proofs.walk.theorem import task_of
from prover.proofs.writing import calculation, deduction, inductions
from prover.proofs.writing.desk import Desk
from prover.proofs.writing.draft import Link, Piece, Typist, chain
from prover.syntax.passage import passages
from prover.syntax.printer import show
from prover.syntax.reader import DEFINING_WORDS, read_statement
from prover.syntax.tokens import claim_text, command_word, label_of
from prover.syntax.written.formulas import domain_guards
from prover.terms.nodes import Op, Term, truth
from prover.terms.statement import Statement
from prover.terms.walk import free_in

_MOST_TERMS, _LONGEST, _DEEPEST_LEMMA = 160, 120, 3
_WORK_OF_A_DRAFT = 4 * SECOND


def written_proof(source: str, budget: Budget) -> str | None:
    """The child process's side of `Result.written`."""
    statement = replace(read_statement(source, budget), lemmas=(), proof=None)
    if statement.subject in ("axioms", "structure", "game") or len(statement.terms) > _MOST_TERMS:
        return None
    *earlier, own = passages(source)
    definitions = [passage.text for passage in earlier if command_word(passage) in DEFINING_WORDS]
    name = label_of(own) if re.fullmatch(r"[^\W\d]\w*", label_of(own)) else "result"
    author = _Author(statement, budget)
    for proof in author.proofs(statement, 0):
        used = author.lemmas_for(proof)
        text = "\n".join([*definitions, *used, f"theorem {name}: {claim_text(own)}", proof, ""])
        if text.count("\n") <= _LONGEST and _passes(text, statement, budget):
            return text
    return None


def _passes(text: str, statement: Statement, budget: Budget) -> bool:
    try:
        return is_flawless(text, statement, budget)
    except InputError:
        return False


class _Author:
    def __init__(self, statement: Statement, budget: Budget) -> None:
        self._theorem, self._budget = statement, budget
        self._typist = Typist(Spelling(statement), statement.over_gf2)
        self._lemmas: dict[Term, tuple[str, str] | None] = {}  # the name and the text of each that was tried

    def lemmas_for(self, proof: str) -> list[str]:
        """Those that it cites, and those that they cite, in the order in which they were proved."""
        texts: list[str] = []
        for name, text in reversed([*filter(None, self._lemmas.values())]):
            if any(re.search(rf"by {name}$", each, re.MULTILINE) for each in (proof, *texts)):
                texts.insert(0, text)
        return texts

    def proofs(self, statement: Statement, depth: int) -> Iterator[str]:
        for heading, draft in self._plans(statement, depth):
            try:
                with deadline(self._budget.share(work=_WORK_OF_A_DRAFT) if not depth else current_budget()):
                    found = next(draft(), None)
            except (GaveUp, RecursionError):
                self._budget.check(0)
                continue
            if found:
                is_strong, piece = found
                first = heading.replace("by", "by strong") if is_strong else heading
                yield "\n".join([first, *self._typist.lines(piece.nodes), "qed"])

    def _plans(
        self, statement: Statement, depth: int
    ) -> Iterator[tuple[str, Callable[[], Iterator[tuple[bool, Piece]]]]]:
        """An induction comes first where something grows with a name, and last where only a remainder is at stake."""
        shop = Workshop(statement, statement.recurrences)

        def direct(may_use_lemmas: bool) -> Iterator[tuple[bool, Piece]]:
            task = task_of(statement, [], None, shop.has_a_value)
            desk = self._desk(statement, shop, task.hypotheses, None, depth if may_use_lemmas else _DEEPEST_LEMMA)
            piece = (
                _over_gf2(task.claim) or calculation.identity(desk, task.claim) or deduction.proof_of(desk, task.claim)
            )
            yield from [(False, piece)] if piece else ()

        def by_induction(name: Term) -> Iterator[tuple[bool, Piece]]:
            task = task_of(statement, [], name, shop.has_a_value)
            bounds = [lower_bound(each, name) or 0 for each in task.bounds] + [0] * (
                statement.domains[name.data] == "N"
            )
            if bounds:
                desk = self._desk(statement, shop, task.hypotheses, name, depth)
                yield from inductions.inductions(desk, task.claim, name, max(bounds))

        fixed = {name for sequence in statement.recurrences.values() for name in sequence.parameters}
        names = [
            name for name in inductions.counters(statement.claim) if statement.domains.get(name.data) in ("N", "Z")
        ]
        yield "proof", lambda: direct(False)
        for name in (name for name in names[:2] if name not in fixed):
            yield f"proof by induction on {name.data}", lambda name=name: by_induction(name)  # type: ignore[misc]
        if not depth and any(term.op is Op.SUM for term in statement.terms):
            yield "proof", lambda: direct(True)

    def _desk(
        self, statement: Statement, shop: Workshop, hypotheses: list[Term], counter: Term | None, depth: int
    ) -> Desk:
        names = [name for name in statement.variables if name is not counter and not name.sort.is_map]
        taken = {name.data for name in statement.variables} | {
            *statement.families,
            *statement.recurrences,
            *self._defined,
        }
        desk = Desk(
            Standing(Routine(shop)), frozenset(taken), lemma_for=lambda at, claim: self._lemma(at, claim, depth)
        )
        desk = desk.with_names(name for name in names if name not in statement.declarations)
        guards = all_of(domain_guards((name, statement.domains.get(name.data)) for name in names))
        desk = desk.given(guards, Role.EVIDENT)[0]
        for family in statement.families.values():
            within = shop.translation.within(shop.core(family).args[0])
            desk = replace(desk, standing=desk.standing.with_line(Given(within, Role.EVIDENT)))
        for stated in hypotheses:
            if (formula := shop.core(stated)) in shop.declared.values():
                desk = replace(desk, standing=desk.standing.with_line(Given(formula, Role.EVIDENT)))
            else:
                desk = desk.given(stated, Role.HYPOTHESIS)[0]
        return desk

    @property
    def _defined(self) -> set[str]:
        return set(re.findall(r"\b(?:let|given)\s+(\w+)", self._theorem.source))

    def _lemma(self, desk: Desk, claim: Term, depth: int) -> str | None:
        if claim not in self._lemmas and depth < _DEEPEST_LEMMA and claim.args[0] is not self._theorem.claim.args[0]:
            self._lemmas[claim] = None
            domains = {name.data: desk.domains[name.data] for name in free_in(claim)}
            lemma = Statement(claim, domains=domains, recurrences=self._theorem.recurrences)
            if proof := next(self.proofs(lemma, depth + 1), None):
                name = f"sum{sum(map(bool, self._lemmas.values())) + 1}"
                tail = ", ".join(f"{each} in {domain}" for each, domain in domains.items())
                del self._lemmas[claim]  # so that it comes after those that it cites
                self._lemmas[claim] = name, f"lemma {name}: {show(claim)} for {tail}\n{proof}"
        found = self._lemmas.get(claim)
        return found[0] if found else None


def _over_gf2(claim: Term) -> Piece | None:
    if claim.op is not Op.IFF or claim.data != "gf2":
        return None
    polynomial = polynomial_of(claim.args[0])
    middle = term_of(polynomial) if polynomial.variables else truth(str(polynomial) == "1")
    return chain(claim.args[0], [Link("=", middle, "algebra"), Link("=", claim.args[1], "algebra")])
