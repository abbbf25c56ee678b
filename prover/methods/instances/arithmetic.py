"""Clashes between relations of numbers. Each becomes a statement about numbers alone, which a leaf proves."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import permutations

from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.methods.instances.ground import Ground
from prover.methods.instances.matching import Match
from prover.methods.instances.scene import Scene
from prover.methods.instances.shapes import replaced
from prover.methods.instances.theorems import Use, known, proved
from prover.methods.instances.unknowns import assumed_domains, is_foreign, is_modular, outermost, sequences_in
from prover.methods.numbers import induction, small_values
from prover.methods.numbers.points import Scan
from prover.methods.numbers.sampling import Sampler
from prover.terms.nodes import Op, Term, call_of, equal, implies, joined, negated, truth, var
from prover.terms.statement import Domain, Statement
from prover.terms.walk import conjuncts, free_in, fresh_name, names_in, substitute, subterms

_STEPS, _POINTS = 1500, 150  # of a quick look for a counterexample


class Clash:
    """That the premises imply the conclusion, with a variable in the place of each number that is `opaque`."""

    def __init__(self, ground: Ground, premises: Sequence[Term], conclusion: Term, opaque: Callable[[Term], bool]):
        if conclusion.op is Op.HAS_VALUE:  # the meaning of any statement about the call includes that
            conclusion = equal(call_of(conclusion), call_of(conclusion))
        claim = implies(joined(Op.AND, premises), conclusion) if premises else conclusion
        self.formula = claim
        taken, by_number = names_in(claim), dict[int, Term]()
        letters: dict[Term, Term] = {}
        for term in outermost(claim, opaque):
            letter = var(fresh_name("x", taken))
            letters[term] = by_number.setdefault(ground.skeleton.number(term), letter)
            taken.add(letter.data)
        self.values = {letter: term for term, letter in letters.items()}

        def is_whole(number: Term) -> bool:
            return ground.domains.is_whole(self.values.get(number, number))

        premises = [replaced(premise, letters) for premise in premises]
        doubtful = [each for each in premises if each.op is Op.IN and not is_whole(each.args[0])]
        assumed = assumed_domains(doubtful)
        # A premise guards those after it, and the equations may be what makes a dividend whole.
        premises = sorted(
            (each for each in premises if each not in doubtful or each.args[0] not in assumed), key=_needs_integers
        )
        claim = replaced(conclusion, letters)
        claim = implies(joined(Op.AND, premises), claim) if premises else claim
        sequences = sequences_in(claim, ground.setting.recurrences)
        domains: dict[str, Domain] = {
            name.data: assumed.get(name) or ground.domains.of(self.values.get(name, name))
            for name in Statement(claim, recurrences=sequences).variables
        }
        self.statement = Statement(claim, domains=domains, recurrences=sequences)

    def seems_true(self, scene: Scene) -> bool:
        """The model's own values come first: points at random seldom meet many premises."""
        budget, statement = scene.ground.budget, _without_defined_names(self.statement)
        point = {name: scene.number(self.values.get(name, name)) for name in statement.variables}
        if Sampler(statement.recurrences, budget, _STEPS).value_or_none(statement.goal, point) is False:
            return False
        return Scan(statement, budget, _STEPS).run(_STEPS, _POINTS) is None

    def proof(self, budget: Budget) -> list[Use]:
        """The leaf's statement at the numbers themselves, and what puts those in their domains."""
        try:
            finding = small_values.attempt(self.statement, budget)
        except GaveUp:
            budget.check(0)
            finding = induction.attempt(self.statement, budget)
        if finding.verdict != "proved" or finding.evidence is None:
            raise GaveUp("a step of arithmetic has no checked proof")
        theorem = proved("arithmetic", self.statement, finding.evidence)
        match = Match(theorem.variables)
        match.values = self.values
        sizes = [term for term in self.values.values() if term.op is Op.CARD]
        return [theorem.use(match), *(known("size_is_natural").at(A=size.args[0]) for size in sizes)]


def _without_defined_names(statement: Statement) -> Statement:
    """With its value in the place of each real name that a premise defines, which no sample would hit by chance."""
    if statement.claim.op is not Op.IMPLIES or statement.recurrences:
        return statement
    premises, conclusion = conjuncts(statement.claim.args[0]), statement.claim.args[1]
    for place in range(len(premises)):
        sides = premises[place].args if premises[place].op is Op.EQ else ()
        for name, value in permutations(sides, 2):
            if name.op is Op.VAR and statement.domains.get(name.data) == "R" and name not in free_in(value):
                *premises, conclusion = (substitute(part, {name: value}) for part in (*premises, conclusion))
                break
    return replace(statement, claim=implies(joined(Op.AND, premises), conclusion))


def clash_of(ground: Ground, premises: Sequence[Term], conclusion: Term, opaque: Term | None = None) -> Clash:
    """As the solver sees it, which knows of its unknowns only whether they are whole. One more may be `opaque`."""

    def is_opaque(term: Term) -> bool:
        if term.op is Op.VAR or (term is not opaque and (ground.domains.is_computed(term) or is_modular(term))):
            return False
        return term is opaque or is_foreign(term) or not ground.domains.is_whole(term)

    return Clash(ground, premises, conclusion, is_opaque)


def sides_of(ground: Ground, literals: Sequence[int]) -> tuple[list[Term], Term]:
    """The premises and the conclusion which say that these literals cannot all hold."""
    premises = [ground.atoms[literal] for literal in literals if literal > 0]
    denied = [ground.atoms[-literal] for literal in literals if literal < 0]
    conclusion = denied.pop(0) if denied else truth(False)
    return [*premises, *map(negated, denied)], conclusion


def _needs_integers(relation: Term) -> bool:
    return any(term.op in (Op.MOD, Op.CONGRUENT, Op.DIVIDES) for term in subterms(relation))
