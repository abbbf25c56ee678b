"""Uses lemmas at the values where some of their parts become terms that are in play."""

from collections.abc import Iterator
from itertools import islice

from prover.methods.instances.citations import Instance
from prover.methods.instances.ground import Setting
from prover.methods.instances.matching import Match
from prover.methods.instances.occasions import Occasions
from prover.methods.instances.scene import Scene
from prover.methods.instances.shapes import closed
from prover.methods.instances.theorems import Theorem
from prover.terms.nodes import CONNECTIVES, QUANTIFIERS, Op, Term, var
from prover.terms.sorts import with_sorts
from prover.terms.walk import free_in, subterms

_MOST_USES = 200  # of one lemma in one scene


class Lemmas:
    """Those of the setting, and those of the library that say `when` they matter."""

    def __init__(self, setting: Setting) -> None:
        self._setting, self._triggers = setting, [Triggers(lemma) for lemma in setting.lemmas]
        self._occasions = Occasions(setting.barred)

    def examine(self, scene: Scene) -> None:
        for triggers in self._triggers:
            triggers.examine(scene)
        for citation in scene.ground.standing:
            scene.need(0, citation)
        for use in self._setting.uses:
            for value in use.values:
                scene.meet(value, 0)
        for atom, holds in list(scene.atoms.items()) if self._setting.values else ():
            if atom.op is (Op.FORALL if holds else Op.EXISTS):
                for value in [*self._setting.values, *(term for term in scene.terms if term.op is Op.VAR)]:
                    if value.sort == atom.args[0].sort:
                        scene.need(0, Instance(atom, value))
        self._occasions.examine(scene)


class Triggers:
    def __init__(self, lemma: Theorem) -> None:
        self._lemma = lemma
        parts = [part for part in closed(lemma.body) if part.args and part.op not in CONNECTIVES]
        parts = [part for part in parts if not free_in(part).isdisjoint(lemma.variables) and not _is_typing(part)]
        self._patterns = sorted(parts, key=lambda part: -len(subterms(part)))

    def examine(self, scene: Scene) -> None:
        terms = list(scene.terms)
        for depth, match in islice(self._completions(scene, terms, Match(self._lemma.variables), 0, 0), _MOST_USES):
            scene.need(depth, self._lemma.use(match))

    def _completions(
        self, scene: Scene, terms: list[Term], match: Match, start: int, depth: int
    ) -> Iterator[tuple[int, Match]]:
        """Go on with the patterns from `start`, the largest first. What none of them fixes takes any term in play."""
        missing = [variable for variable in self._lemma.variables if variable not in match.values]
        if not missing:
            yield depth + 1, match
            return
        for place, pattern in enumerate(self._patterns[start:], start):
            if free_in(pattern).isdisjoint(missing):
                continue
            for term in terms:
                scene.ground.budget.check()
                deeper = max(depth, scene.history.depth[term])
                if term.op is pattern.op and scene.allows(deeper + 1):
                    if extended := match.extended(pattern, term):
                        yield from self._completions(scene, terms, extended, place + 1, deeper)
                    elif extended := match.extended(pattern, term, solving=True):
                        yield from self._completions(scene, terms, extended, place + 1, deeper + (2 if place else 0))
        sort = with_sorts(missing[0].sort, match.sorts)
        for term in terms:
            is_namesake = term is var(missing[0].data, sort)
            deeper = max(depth, scene.history.depth[term]) + (0 if is_namesake else 2)
            if term.sort == sort and scene.allows(deeper + 1) and (extended := match.extended(missing[0], term)):
                yield from self._completions(scene, terms, extended, len(self._patterns), deeper)


def _is_typing(part: Term) -> bool:
    """`n in N` fits too many terms, and a quantifier too few."""
    return part.op in QUANTIFIERS or (part.op is Op.IN and part.args[1].op is Op.NUMBERS)
