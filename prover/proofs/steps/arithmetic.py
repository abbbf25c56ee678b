"""A step of arithmetic, as a statement about numbers alone that a leaf proves."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from prover.base.budget import SECOND, current_budget, deadline
from prover.base.errors import GaveUp, Rejected
from prover.kernel.arithmetic import Undefined
from prover.kernel.definedness import all_of, provided
from prover.kernel.evaluate import World
from prover.kernel.leaves.finite import speaks_of_numbers
from prover.kernel.leaves.numbers.formulas import operands
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.kernel.leaves.numbers.rules import Goal
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.instances.citations import Citation
from prover.methods.instances.matching import Match
from prover.methods.instances.shapes import closed, replaced
from prover.methods.instances.theorems import proved
from prover.methods.instances.unknowns import is_beyond_leaves, outermost, sequences_in
from prover.methods.numbers.derivation.encoding import evidence_of
from prover.methods.numbers.derivation.proof import Proof, Stuck, without
from prover.methods.numbers.derivation.strategy import by_all_means, derive
from prover.proofs.steps.algebra import Means, Shown, from_one, in_full
from prover.proofs.steps.samples import seems_false
from prover.proofs.steps.shapes import atom_of
from prover.proofs.steps.workshop import Workshop
from prover.terms.nodes import QUANTIFIERS, Op, Term, call_of, equal, var
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain, Statement
from prover.terms.walk import free_in, fresh_name, names_in, subterms

COMPARISONS = (Op.EQ, Op.LT, Op.LE, Op.GT, Op.GE)
_WORK_OF_A_STEP, _WORK_IN_FULL = SECOND / 2, SECOND


def is_comparison(literal: Term) -> bool:
    atom = atom_of(literal)
    return atom.op in COMPARISONS and atom.args[0].sort == NUMBER


def unknowns_in(formula: Term, means: Means) -> list[Term]:
    """The numbers that the leaf is to take for variables. It would know too much of a remainder."""

    def is_unknown(term: Term) -> bool:
        return is_beyond_leaves(term) or (term.op is Op.MOD and means is not in_full and bool(free_in(term)))

    return list(outermost(formula, is_unknown))


def by_leaf(
    shop: Workshop, premises: Sequence[Term], goal: Term, domain_of: Callable[[Term], Domain], means: Means
) -> Citation | None:
    """That the premises imply the goal, wherever each name and each unknown lies in its domain."""
    claim = provided(all_of(premises), equal(call_of(goal), call_of(goal)) if goal.op is Op.HAS_VALUE else goal)
    taken, letters, values = names_in(claim), dict[Term, Term](), dict[Term, Term]()
    for unknown in unknowns_in(claim, means):
        letter = next((letters[old] for old in letters if shop.number(old) == shop.number(unknown)), None)
        letters[unknown] = letter or var(fresh_name("x", taken))
        values.setdefault(letters[unknown], unknown)
        taken.add(letters[unknown].data)
    claim = replaced(claim, letters)
    sequences = sequences_in(claim, shop.recurrences)
    names = Statement(claim, recurrences=sequences).variables
    domains = {name.data: domain_of(values.get(name, name)) for name in names}
    key = claim, tuple(domains.items()), tuple(values.items()), means
    if key not in shop.proofs:
        statement = Statement(claim, domains=domains, recurrences=sequences)
        given, wanted = [replaced(each, letters) for each in premises], replaced(goal, letters)
        is_hopeless = statement.subject != "numbers" or seems_false(given, wanted, domains, means is not in_full)
        if shop.has_dots and means is not in_full:
            means = partial(from_one, then=means)
        shop.proofs[key] = None if is_hopeless else _use(statement, wanted, values, means)
    return shop.proofs[key]


def _use(statement: Statement, goal: Term, values: Mapping[Term, Term], means: Means) -> Citation | None:
    budget = current_budget()
    try:
        with deadline(budget.share(work=_WORK_IN_FULL if means is in_full else _WORK_OF_A_STEP)):
            translation = Translation(statement)
            start = Goal(translation, (), translation.obligation(statement.goal))
            tactic = None if means is in_full else partial(_by, means=means, statement=statement, goal=goal)
            steps = derive(start, sympy=False, tactic=tactic)
    except (Stuck, GaveUp, Rejected):
        budget.check(0)
        return None
    theorem = proved("arithmetic", statement, evidence_of(steps, statement, translation))
    match = Match(theorem.variables)
    match.values = dict(values)
    return theorem.use(match)


def _by(p: Proof, means: Means, statement: Statement, goal: Term) -> None:
    """The claim by these means. That its terms have values may take any."""
    translation = p.goal.translation
    holds, has_values = translation.meaning(statement.claim)

    def under_the_premises(q: Proof) -> None:
        if statement.claim is goal:
            _claim(q, goal, means)
        premises = translation.meaning(statement.claim.args[0])[0]
        q.apply("cases", premises, by=partial(_claim, goal=goal, means=means))
        _deny_premises(q)

    p.have(holds, by=under_the_premises)
    p.have(has_values, by=without(operands("and", holds), by_all_means))


def _claim(p: Proof, goal: Term, means: Means) -> None:
    translation = p.goal.translation
    formula = translation.meaning(goal)[0]
    p.have(formula, by=partial(means, shown=_shown(goal, translation)))
    _deny_premises(p)


def _deny_premises(p: Proof) -> None:
    """What is left is propositional: a fact is an alternative of the claim, or each of its own alternatives is."""
    wanted = operands("or", p.goal.claim)
    for part in wanted:
        if all(each in p.goal.facts for each in operands("and", part)):
            p.apply("choose", part)
    for fact in p.goal.facts:
        if len(parts := operands("or", fact)) > 1 and all(part in wanted for part in parts):
            p.apply("branch", fact, by=_deny_premises)
            _deny_premises(p)
    raise Stuck


def _shown(goal: Term, translation: Translation) -> Shown:
    def values(terms: Sequence[Term]) -> list[Poly]:
        return [translation.meaning(term)[0] for term in terms]

    parts = [term for term in closed(goal) if term.sort == NUMBER]
    squared = [term.args[0] for term in parts if term.op is Op.POW and term.args[1].data in (2, 4, 6)]
    factors = [arg for term in parts if term.op in (Op.MUL, Op.DIV) for arg in term.args if arg.args]
    squared += [factor for term in parts if term.op is Op.MUL for factor in term.args if term.args.count(factor) > 1]
    return Shown(values(atom_of(goal).args if is_comparison(goal) else ()), values(squared), values(factors))


def normal_form(shop: Workshop, term: Term, domains: Mapping[str, Domain]) -> Poly | None:
    """Of a number in which nothing is unknown to the leaves."""
    with suppress(GaveUp, LookupError):
        statement = Statement(equal(term, term), domains=domains, recurrences=sequences_in(term, shop.recurrences))
        if statement.subject == "numbers":
            value: Poly = Translation(statement).meaning(term)[0]
            return value
    return None


def by_evaluation(shop: Workshop, formula: Term) -> Citation | None:
    """A formula without names and quantifiers is a matter of arithmetic."""
    if free_in(formula) or any(term.op in (*QUANTIFIERS, Op.HAS_VALUE) for term in subterms(formula)):
        return None
    if ("value", formula) not in shop.proofs:
        statement, budget = Statement(formula, recurrences=sequences_in(formula, shop.recurrences)), current_budget()
        shop.proofs["value", formula] = None
        with suppress(GaveUp, Undefined):
            world = World({}, budget.share(work=_WORK_OF_A_STEP), statement.recurrences)
            is_of_numbers = statement.subject != "logic" and speaks_of_numbers(statement)
            if is_of_numbers and not statement.variables and world.holds(formula):
                shop.proofs["value", formula] = proved("arithmetic", statement, {"rule": "finite"}).at()
        budget.check(0)
    return shop.proofs["value", formula]
