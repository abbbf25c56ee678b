"""What the active clauses do to others without search: rewrite them, shorten them, or make them redundant."""

from prover.base.budget import Budget
from prover.methods.superposition.clauses import (
    Clause,
    Ground,
    Instance,
    Literal,
    Literals,
    Normalisation,
    instance_of,
    negation,
    tidied,
)
from prover.methods.superposition.index import DiscriminationTree, TermIndex
from prover.methods.superposition.nodes import TRUE, VARIABLE, Node, has_variables_of, subnodes, variables_of
from prover.methods.superposition.ordering import Order
from prover.methods.superposition.permutations import Permutations
from prover.methods.superposition.rewriting import Rewriter, Rule
from prover.methods.superposition.subsumption import embedding, features


class Simplifier:
    def __init__(self, greater: Order, budget: Budget) -> None:
        self.budget = budget
        self.rewriter = Rewriter(greater, budget)
        self.permutations = Permutations()
        self._features: dict[Clause, int] = {}  # of all the active clauses
        self._long: dict[Clause, int] = {}  # of those with several literals
        self._subterms: TermIndex[Clause] = TermIndex()
        self._units: dict[bool, DiscriminationTree[tuple[Clause, list[Node]]]] = {
            sign: DiscriminationTree() for sign in (False, True)
        }

    def add(self, clause: Clause) -> None:
        self._features[clause] = features(clause.literals)
        for node in _compound_parts(clause):
            self._subterms.add(node, clause)
        if len(clause.literals) > 1:
            self._long[clause] = self._features[clause]
            return
        for key in _keys(clause.literals[0]):
            self._units[clause.literals[0][0]].add(key, (clause, variables_of(key)))
        for rule in self._rules(clause):
            self.rewriter.add(rule)
            self.permutations.notice(rule.left, rule.right)

    def remove(self, clause: Clause) -> None:
        del self._features[clause]
        for node in _compound_parts(clause):
            self._subterms.remove(node, clause)
        if len(clause.literals) > 1:
            del self._long[clause]
            return
        for key in _keys(clause.literals[0]):
            self._units[clause.literals[0][0]].remove(key, (clause, variables_of(key)))
        for rule in self._rules(clause):
            self.rewriter.remove(rule)

    def affected_by(self, clause: Clause) -> list[Clause]:
        """The active clauses that a new one would rewrite, shorten or subsume."""
        self.budget.check(40 * len(clause.literals) + len(self._features) / 10)
        found: dict[Clause, None] = {}
        for rule in self._rules(clause):
            for term, holders in self._subterms.candidates(rule.left):
                if self.rewriter.applies(rule, term):
                    found.update(dict.fromkeys(holders))
        for literals in [clause.literals, *_with_one_negated(clause.literals)]:
            bits = features(literals)
            for other, others in self._features.items():
                if bits & others == bits and len(literals) <= len(other.literals):
                    if embedding(literals, other.literals, self.budget) is not None:
                        found[other] = None
        return list(found)

    def by_units(self, clause: Clause) -> Clause | None:
        """The clause as the units leave it, or None if it is redundant. This is cheap enough for every new clause."""
        self.budget.check(5 * len(clause.literals))
        normal_form = self.rewriter.normal_form
        rewritten = tuple([(sign, normal_form(left), normal_form(right)) for sign, left, right in clause.literals])
        literals = tidied(rewritten)
        if literals is None:
            return None
        grounds: list[Ground] = []
        if rewritten != clause.literals:
            grounds.append(Normalisation(clause.literals, self.rewriter.steps))
        kept = []
        for literal in literals:
            positive, left, right = literal
            if self._follows(positive, left, right):
                return None
            denial = self._unit_instance(not positive, left, right)
            if denial is None:
                kept.append(literal)
            else:
                grounds.append(denial)
        return Clause(tuple(kept), clause.rule, (*clause.grounds, *grounds))

    def fully(self, clause: Clause) -> Clause | None:
        """The same, with the longer clauses too."""
        simpler = self.by_units(clause)
        while simpler is not None and (solved := _without_solved_variable(simpler)):
            simpler = self.by_units(solved)
        if simpler is None or len(simpler.literals) < 2:
            return simpler
        if self._subsumer(simpler.literals):
            return None
        return self._shortened(simpler)

    def _shortened(self, clause: Clause) -> Clause:
        """Subsumption resolution: a literal goes if the clause would be subsumed with its opposite."""
        literals, grounds = clause.literals, clause.grounds
        for literal in clause.literals:
            rest = tuple(other for other in literals if other is not literal)
            if subsumer := self._subsumer((negation(literal), *rest)):
                literals, grounds = rest, (*grounds, subsumer)
        return Clause(literals, clause.rule, grounds)

    def _subsumer(self, literals: Literals) -> Instance | None:
        self.budget.check(len(literals) + len(self._long) / 100)
        missing = ~features(literals)
        for other, bits in self._long.items():
            if not bits & missing and len(other.literals) <= len(literals):
                bindings = embedding(other.literals, literals, self.budget)
                if bindings is not None:
                    return Instance(other, bindings)
        return None

    def _follows(self, positive: bool, left: Node, right: Node) -> bool:
        """Whether a unit subsumes the literal, or for an equation the one place at which its sides differ."""
        if not positive or right is TRUE:
            return self._unit_instance(positive, left, right) is not None
        if self.permutations.is_redundant(left, right):
            return True
        while self._unit_instance(True, left, right) is None:
            if left.symbol is not right.symbol:
                return False
            differences = [pair for pair in zip(left.args, right.args, strict=True) if pair[0] is not pair[1]]
            if len(differences) != 1:
                return False
            left, right = differences[0]
        return True

    def _unit_instance(self, positive: bool, left: Node, right: Node) -> Instance | None:
        for (clause, variables), values in self._units[positive].matches((right, (left, None))):
            if (clause.literals[0][2] is TRUE) == (right is TRUE):
                return Instance(clause, dict(zip(variables, values, strict=True)))
        return None

    def _rules(self, clause: Clause) -> list[Rule]:
        positive, _, right = clause.literals[0]
        is_equation = len(clause.literals) == 1 and positive and right is not TRUE
        return list(self.rewriter.rules_of(clause)) if is_equation else []


def _compound_parts(clause: Clause) -> list[Node]:
    return [node for node in subnodes(clause.sides()) if node.symbol is not VARIABLE]


def _keys(literal: Literal) -> list[tuple[Node, Node]]:
    _, left, right = literal
    return [(right, left)] if right is TRUE else [(right, left), (left, right)]


def _with_one_negated(literals: Literals) -> list[Literals]:
    return [(negation(literal), *literals[:place], *literals[place + 1 :]) for place, literal in enumerate(literals)]


def _without_solved_variable(clause: Clause) -> Clause | None:
    """`x != t | C` says no more than C with t for x."""
    for positive, left, right in clause.literals:
        for variable, value in ((left, right), (right, left)):
            if not positive and variable.symbol is VARIABLE and not has_variables_of(value, variable):
                return instance_of(clause, {variable: value})
    return None
