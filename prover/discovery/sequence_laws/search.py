"""Asks each question of each sequence, and keeps the answers that say something new."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from prover.algebra.relations import polynomial_relation
from prover.algebra.univariate import rational_roots
from prover.base.budget import Budget
from prover.discovery.sequence_laws.answers import LEAD_IN, ROWS, Answers, models_of
from prover.discovery.sequence_laws.forms import Law, Member
from prover.discovery.sequence_laws.questions import Profile, Questions
from prover.discovery.sequence_laws.script import Script
from prover.discovery.sequence_laws.trivial import Failures
from prover.kernel.leaves.numbers.polynomials import Number

_HIGHEST_ORDER = 12
_MOST_RELATIVES = 2


class LawSearch:
    """`laws` has what is found so far, also after the budget has stopped `run`. All of it is conjecture."""

    def __init__(self, script: Script, budget: Budget) -> None:
        self._script, self._budget = script, budget
        self._models = models_of(script, budget)
        self._profiles: dict[str, Profile] = {}
        self.laws: list[Law] = []
        self.left_out: list[str] = []  # the sequences of which too few values can be computed

    def run(self) -> None:
        for name in self._script.sequences:
            if profile := self._profile(name):
                self._profiles[name] = profile
            else:
                self.left_out.append(name)
        start = max([0, *(profile.start for profile in self._profiles.values())])
        failures = Failures(self._script, start, self._budget)
        for stage in self._stages(start):
            for law in sorted(stage, key=lambda law: law.cost):
                if not failures.follows(law, self.laws):
                    instances = [old for old in self.laws if _is_doubling(old) and failures.follows(old, [law])]
                    self.laws = [*(old for old in self.laws if old not in instances), law]

    def _stages(self, start: int) -> Iterator[list[Law]]:
        """Of laws that follow from each other the earlier stays, but an addition law replaces its own special case."""
        n, m, _ = self._script.letters
        single, double = (Answers(self._models, start, variables, self._budget) for variables in ([n], [m, n]))
        everyone = list(self._profiles.values())
        recursive = [own for own in everyone if not self._script.sequences[own.name].is_formula]
        closed = single.laws(self._questions(own, []).closed_form() for own in recursive)
        links = single.laws(self._questions(own, [other]).by_the_others() for own, other in permutations(everyone, 2))
        links = [law for law in links if len(_sequences_in(law)) > 1]
        yield closed + links
        # The laws of a constant, or of a multiple of an earlier sequence, would add nothing.
        dull = {_sequences_in(law)[0] for law in closed if not any(law.right)}
        dull |= {max(_sequences_in(law), key=[*self._profiles].index) for law in links if _is_proportion(law)}
        kept = [own for own in everyone if own.name not in dull]
        products = single.laws(self._questions(own, [x for x in kept if x != own]).as_a_product() for own in kept)
        yield products
        yield single.laws(each for own in kept if not own.order for each in self._questions(own, []).next_terms())
        asked = [self._questions(own, _relatives(own, kept, links + products)) for own in kept]
        yield single.laws(question for each in asked for question in (each.determinant(), *each.norms()))
        yield single.laws(each.double() for each in asked)
        yield double.laws(each.addition() for each in asked)
        for each in asked:
            yield single.laws(each.sums())

    def _questions(self, own: Profile, others: list[Profile]) -> Questions:
        mentioned = {x.data for each in (own, *others) for x in self._script.sequences[each.name].member.variables}
        return Questions(own, others, self._script.letters, [x for x in self._script.parameters if x in mentioned])

    def _profile(self, name: str) -> Profile | None:
        model = self._models[0]
        if (start := model.first_index(name)) is None:
            return None
        found = [model.member(name, max(start, 0) + LEAD_IN + step) for step in range(ROWS + _HIGHEST_ORDER)]
        values = [value for value in found if value is not None]
        if len(values) < len(found):
            return None
        characteristic = _characteristic(values, self._budget)
        order = len(characteristic) - 1
        roots, rest = rational_roots(characteristic, self._budget)
        norms = [Fraction(each[0], each[-1]) * (-1) ** (len(each) - 1) for each in (characteristic, rest)]
        has_parameters = any(x.data in self._script.parameters for x in self._script.sequences[name].member.variables)
        bases = [] if has_parameters else [base for base in (*roots, *norms) if base not in (0, 1)]
        return Profile(name, start, order, bases, len(rest) - 1)


def _characteristic(values: list[Number], budget: Budget) -> list[Number]:
    """The coefficients of the shortest recurrence, from the earliest term on, or [1] if none is found."""
    for order in range(1, _HIGHEST_ORDER + 1):
        shifts = [values[shift : shift + ROWS] for shift in range(order, -1, -1)]
        if relation := polynomial_relation(shifts, {}, budget):
            return [weight.constant for weight in reversed(relation.weights)]
    return [1]


def _relatives(own: Profile, candidates: list[Profile], links: list[Law]) -> list[Profile]:
    linked = {name for law in links if own.name in _sequences_in(law) for name in _sequences_in(law)}
    return [other for other in candidates if other != own and other.name in linked][:_MOST_RELATIVES]


def _sequences_in(law: Law) -> list[str]:
    factors = [factor for side in (law.left, law.right) for product in side for factor in product]
    return list(dict.fromkeys(factor.sequence for factor in factors if isinstance(factor, Member)))


def _is_doubling(law: Law) -> bool:
    members = [factor for product in law.left for factor in product if isinstance(factor, Member)]
    return len(law.bounds) == 1 and any(len(member.index.letters) == 2 for member in members)


def _is_proportion(law: Law) -> bool:
    return [len(product) for product in law.right] == [1]
