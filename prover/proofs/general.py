"""What a proof of the core cites, for a statement that has no written proof."""

from dataclasses import replace

from prover.algebra.boolean.gf2 import polynomial_of
from prover.algebra.boolean.gf2 import term_of as polynomial_term
from prover.algebra.boolean.pointwise import is_pointwise
from prover.algebra.linear_forms import shifted, tidied
from prover.base.budget import Budget
from prover.kernel.format2 import proof_of
from prover.kernel.leaves.logic.ranges import written_out
from prover.kernel.proof import Leaf
from prover.library import FOUNDATION
from prover.methods.finding import Finding
from prover.methods.instances.matching import at
from prover.proofs import first_order
from prover.proofs.cited_facts import Cited, block_in, facts_in, induction_in, speaks_of_kinds_of_numbers, told
from prover.proofs.geometry.axiom_proof import proof_with_lemmas
from prover.proofs.lemma_steps import main_steps
from prover.proofs.logic.explanation import why_never_true
from prover.proofs.numbers.explanation import explain as by_arithmetic
from prover.render.steps import Chain, Inline, Link, Section, Step, say
from prover.terms.nodes import BIG_OPERATORS, JOIN, Op, Term, make, numeral, var, with_args
from prover.terms.sorts import PROPOSITION, SET
from prover.terms.statement import Statement
from prover.terms.walk import exchanged, free_variables, fresh_name, names_in, substitute

_MOST_TERMS = 80


def explain(statement: Statement, finding: Finding, budget: Budget) -> list[Step]:
    if finding.evidence is None:
        return [say(f"{finding.solver} gave this answer without a proof that can be shown.")]
    if finding.evidence["rule"] == "counterexample":
        return [say(f"The statement claims to hold for {_things(statement)}, and it fails for those above.")]
    if finding.evidence["rule"] == "finite":
        return [say("There are finitely many cases, and the kernel has computed each of them.")]
    if finding.evidence["rule"] == "ranges":
        inputs = len(written_out(statement, budget)[0].inputs)
        opening = f"With its ranges written out, the denial of the statement is a circuit on {inputs:,} inputs. "
        return [say(opening + why_never_true(finding.evidence["refutation"], inputs))]
    if finding.method == "superposition":
        return first_order.explain(statement, finding, budget)
    proof = proof_of(finding.evidence)
    if statement.subject == "axioms":
        return proof_with_lemmas(statement, proof, budget)
    if steps := main_steps(proof):
        return steps
    if isinstance(leaf := proof.lines[-1], Leaf) and leaf.laws and not proof.counterexample:
        laws = {name: FOUNDATION[law.source] if isinstance(law.source, str) else law.source for name, law in leaf.laws}
        return by_arithmetic(replace(statement, laws=laws), finding._replace(evidence=leaf.evidence), budget)
    facts = facts_in(statement, proof.lines)
    if proof.counterexample:
        opening = f"Suppose that the statement holds{' at the values above' * bool(proof.counterexample.values)}."
        return [Section("By a proof of the opposite", _argued(facts, opening))]
    if len(statement.terms) > _MOST_TERMS:
        return [say(f"Denying the statement contradicts {len(facts):,} instances of the definitions and lemmas.")]
    if step := block_in(proof.lines, "strong step"):
        opening = "Assume the statement wherever that is a smaller natural number, and suppose that it fails here."
        return [Section(f"By {finding.method}", _argued(facts_in(statement, step.lines), opening))]
    if induction := induction_in(statement, proof):
        n, start, cited = induction
        return [Section(f"By induction on {n.data}", _induction(statement, n, start, cited))]
    is_counted = statement.subject == "numbers" or any(term.op is Op.CARD for term in statement.terms)
    if is_counted and not speaks_of_kinds_of_numbers(statement):
        title = "By the lemmas" if statement.subject == "numbers" else "By counting"
        return [Section(title, told(facts, statement.claim) or [say("This follows from the definitions.")])]
    return [Section("By contradiction", _argued(facts, "Suppose that the statement fails."))]


def _things(statement: Statement) -> str:
    if statement.is_first_order:
        return "all universes and tables"
    return "all values of its names" if speaks_of_kinds_of_numbers(statement) else "all sets"


def _argued(facts: list[Cited], opening: str) -> list[Step]:
    if steps := told(facts):
        return [say(opening), *steps, say("With the definitions and routine facts, that is a contradiction.")]
    return [say(opening, " By the definitions and routine facts, that is a contradiction.")]


def _induction(statement: Statement, n: Term, start: int, step: list[Cited]) -> list[Step]:
    claim, bigs = statement.claim, [t for t in statement.terms if t.op in BIG_OPERATORS and len(t.args) == 4]
    written, onward = statement.written.get(claim, claim), {n: shifted(n, 1)}
    empty = " A range that ends below its start has no members." if start == 0 and bigs else ""
    steps: list[Step] = [say("Base case: ", make(Op.EQ, n, numeral(start)), f".{empty}")]
    steps.append(Chain(tidied(substitute(written, {n: numeral(start)}))))
    growing = {
        substitute(big, onward): tidied(_split(substitute(big, onward), big.args[2]))
        for big in bigs
        if n in free_variables(big.args[2]) and n not in free_variables(big.args[1], big.args[3])
    }
    splitting: list[Inline] = [" At ", shifted(n, 1), ", split off the last member:"] if growing else []
    steps.append(say("Step: assume the claim for ", n, ".", *splitting))
    steps += [
        Chain(tidied(big), [Link("===" if big.sort == PROPOSITION else "=", value)]) for big, value in growing.items()
    ]
    following = tidied(exchanged(substitute(written, onward), growing))
    steps += _as_identity(claim, following) or [say("To show:"), Chain(following), *told(step)]
    return [
        *steps,
        say(
            "So the claim holds for ",
            shifted(n, 1),
            ", and by induction for every ",
            make(Op.GE, n, numeral(start)),
            ".",
        ),
    ]


def _split(big: Term, before: Term) -> Term:
    index, low, high, body = big.args
    return make(JOIN[big.op], make(big.op, index, low, before, body), at(big, high))


def _as_identity(hypothesis: Term, wanted: Term) -> list[Step]:
    """With a letter for each big operator and each member, the step is an identity over GF(2)."""
    letters: dict[Term, Term] = {}
    taken = names_in(wanted)

    def lettered(term: Term) -> Term:
        if term.op in BIG_OPERATORS or term.op is Op.AT:
            stems = "XYZWVT" if term.sort.is_set else "xyzwvt"
            name = fresh_name(stems[len(letters) % len(stems)], taken | {old.data for old in letters.values()})
            return letters.setdefault(term, var(name, term.sort))
        return with_args(term, [lettered(arg) for arg in term.args])

    if hypothesis.op not in (Op.EQ, Op.IFF) or hypothesis.args[0].sort not in (SET, PROPOSITION):
        return []
    known, goal = lettered(hypothesis), lettered(wanted)
    for name, value in known.args[::-1], known.args:
        identity = substitute(goal, {name: value})
        if name in letters.values() and is_pointwise(*identity.args):
            left, right = map(polynomial_of, identity.args)
            if left == right:
                named = [part for old, new in letters.items() for part in (", ", new, " for ", old)][1:]
                shared: Inline = polynomial_term(left) if left.variables else str(left)
                return [
                    say("Write ", *named, ". The hypothesis is ", known, ", so what is left to show is"),
                    Chain(identity),
                    say("Over GF(2), both sides are the polynomial ", shared, "."),
                ]
    return []
