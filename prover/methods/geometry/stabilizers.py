"""Subgroups of a permutation group that fix given things, by the random Schreier method (Seress, 2003, chapter 4).

A subgroup is a few random elements of it. They almost always generate it, and nothing but speed depends on that.
"""

from collections.abc import Sequence
from random import Random

from prover.base.budget import Budget
from prover.methods.geometry.isomorphisms import Permutation

SAMPLE = 12


class Stabilizers:
    def __init__(self, generators: Sequence[Permutation], random: Random, budget: Budget) -> None:
        self._random, self._budget = random, budget
        whole = list(generators)
        while 0 < len(whole) < SAMPLE:
            whole.append(self._element(whole))
        self._samples: dict[frozenset[int], list[Permutation]] = {frozenset(): whole}

    def fixing(self, things: Sequence[int]) -> list[Permutation]:
        fixed = frozenset(things)
        nearest = [
            fixed,
            *(fixed - {thing} for thing in things),
            *(frozenset(things[:end]) for end in range(len(things))),
        ]
        known = max((subset for subset in nearest if subset in self._samples), key=len)
        for thing in things:
            if thing not in known:
                self._samples[known | {thing}] = self._fixing_one(self._samples[known], thing)
                known |= {thing}
        return self._samples[fixed]

    def _fixing_one(self, group: list[Permutation], thing: int) -> list[Permutation]:
        if all(image[thing] == thing for image in group):
            return group
        identity = list(range(len(group[0])))
        inverses = [sorted(identity, key=image.__getitem__) for image in group]
        homeward, orbit = {thing: identity}, [thing]
        for reached in orbit:
            for image, inverse in zip(group, inverses, strict=True):
                if image[reached] not in homeward:
                    homeward[image[reached]] = inverse
                    orbit.append(image[reached])
        sample = []
        for _ in range(SAMPLE):
            element = self._element(group)
            while element[thing] != thing:
                element = _then(element, homeward[element[thing]])
            if element != identity and element not in sample:
                sample.append(element)
        return sample

    def _element(self, group: Sequence[Permutation]) -> Permutation:
        self._budget.check()
        element, *factors = self._random.choices(group, k=self._random.randint(6, 9))
        for factor in factors:
            element = _then(element, factor)
        return element


def _then(first: Permutation, second: Permutation) -> Permutation:
    return list(map(second.__getitem__, first))
