"""Cites the lemmas of the library on the occasions that their text names with `when`. See `library/hints.py`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from prover import library
from prover.methods.instances.matching import Match
from prover.methods.instances.scene import Scene
from prover.methods.instances.theorems import known
from prover.methods.instances.unknowns import is_arithmetic, is_modular
from prover.terms.nodes import QUANTIFIERS, Op, Term, make
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.walk import free_in, subterms

_SPELLINGS = {Op.CONGRUENT: "mod", Op.FACTORIAL: "!"}
_ORDERS = (Op.LT, Op.LE, Op.GT, Op.GE)


class _Sighting(NamedTuple):
    """A term in play. Under a quantifier it has names that are `bound`, and a proposition neither holds nor fails."""

    term: Term
    depth: int
    holds: bool | None = None
    bound: frozenset[Term] = frozenset()


class Occasions:
    def __init__(self, barred: frozenset[str]) -> None:
        self._occasions = [occasion for occasion in _all_occasions() if occasion[0] not in barred]
        self._parts: dict[Term, list[Term]] = {}

    def examine(self, scene: Scene) -> None:
        """A lemma is read only once the words of one of its occasions are in play."""
        sightings = defaultdict(list)
        words = set()
        for sighting in self._sightings(scene):
            sightings[sighting.term.op].append(sighting)
            if _is_news(scene, sighting.term):
                words.add(_word(sighting.term))
        for name, needed, texts in self._occasions:
            if needed <= words:
                lemma, patterns = known(name), _patterns(name, texts)
                start = Match({*lemma.variables}.union(*map(free_in, patterns)))
                for depth, match in _matches(scene, sightings, patterns, start, lemma.variables):
                    scene.need(depth, lemma.use(match))

    def _sightings(self, scene: Scene) -> Iterator[_Sighting]:
        depth = scene.history.depth
        for term in scene.terms:
            if term.sort != PROPOSITION and term not in scene.ground.from_library:
                yield _Sighting(term, depth[term])
        for atom, holds in scene.atoms.items():
            if not holds and atom in scene.ground.from_library and atom.op not in QUANTIFIERS:
                continue  # a case that a lemma lists is nothing that the goal asks for
            deepest = max(depth[part] for part in scene.history.inside(atom) if part.op is not Op.NUMERAL)
            yield _Sighting(atom, deepest, holds)
            if atom.op is Op.EQ:
                yield _Sighting(make(Op.EQ, *reversed(atom.args)), deepest, holds)
            elif atom.op is (Op.FORALL if holds else Op.EXISTS):
                for part in self._bound_parts(atom):
                    yield _Sighting(part, depth[atom], None, free_in(part) - free_in(atom))

    def _bound_parts(self, quantified: Term) -> list[Term]:
        """There any order between two numbers counts as `>`, either way round."""
        if quantified not in self._parts:
            parts = [part for part in subterms(quantified) if part.args and not free_in(part) <= free_in(quantified)]
            sides = [part.args[::step] for part in parts if part.op in _ORDERS for step in (1, -1)]
            self._parts[quantified] = [*parts, *(make(Op.GT, *pair) for pair in sides)]
        return self._parts[quantified]


def _matches(
    scene: Scene,
    sightings: dict[Op, list[_Sighting]],
    patterns: Sequence[Term],
    match: Match,
    variables: list[Term],
    is_first: bool = True,
) -> Iterator[tuple[int, Match]]:
    if not patterns:
        yield 0, match
        return
    holds = patterns[0].op is not Op.NOT
    pattern = patterns[0] if holds else patterns[0].args[0]
    quantified = free_in(pattern).difference(variables)
    for seen in sightings[pattern.op]:
        scene.ground.budget.check(0.5)
        if bool(seen.bound) != bool(quantified) or seen.holds == (not holds):
            continue
        if pattern.op is Op.VAR and seen.term in match.values.values():
            continue
        if (is_first and not _is_news(scene, seen.term)) or not (extended := match.extended(pattern, seen.term)):
            continue
        values = {name: extended.values[name] for name in free_in(pattern)}
        if all(
            value in seen.bound if name in quantified else seen.bound.isdisjoint(free_in(value))
            for name, value in values.items()
        ):
            guess = 2 if pattern.op is Op.VAR else 0
            for depth, complete in _matches(scene, sightings, patterns[1:], extended, variables, is_first=False):
                yield max(depth, seen.depth + guess), complete


def _is_news(scene: Scene, term: Term) -> bool:
    """Whether the solver lacks the meaning of its operator."""
    if term.op in QUANTIFIERS or (term.sort != NUMBER and not is_arithmetic(term)):
        return True
    if term.op is Op.FACTORIAL:
        return scene.ground.is_number_theory
    if term.op is Op.EQ:
        return any(side.args and _is_news(scene, side) for side in term.args)
    return not (term.op is Op.IN or is_modular(term) or scene.ground.domains.is_computed(term))


def _word(term: Term) -> str:
    if term.op is Op.IN and term.args[1].op is Op.NUMBERS:
        return str(term.args[1].data)
    return _SPELLINGS.get(term.op) or str(term.data if term.op is Op.WORD else term.op.value)


@cache
def _all_occasions() -> list[tuple[str, set[str], tuple[str, ...]]]:
    lemmas = library.LEMMAS
    return [(name, words, tuple(texts)) for name in lemmas for words, texts in lemmas.hints(name).occasions]


@cache
def _patterns(name: str, texts: tuple[str, ...]) -> list[Term]:
    return list(map(library.LEMMAS.hints(name).read, texts))
