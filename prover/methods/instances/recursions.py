"""Opens the definitions of a user's words, and uses induction: its hypothesis at the calls in play, or its axiom."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from prover.kernel import core
from prover.kernel.meaning import unfolding
from prover.kernel.proof import Instance as InstanceLine
from prover.methods.instances.citations import guards
from prover.methods.instances.matching import Match
from prover.methods.instances.scene import Scene
from prover.methods.instances.theorems import known
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import Op, Term, call_of, in_domain, make, negated
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_in, opened, substitute, subterms

_RECURSIVE = (Op.WORD, Op.CALL, Op.APPLY, Op.SUM, Op.PRODUCT, Op.CARD, Op.FINITE)
_LATER = 3  # the depth at which the calls inside a definition are opened too


@dataclass(frozen=True)
class Unfolding:
    """Where its body has a value, the call has that value."""

    call: Term

    @cached_property
    def formula(self) -> Term:
        return core.instance(InstanceLine(unfolding(self.call.data), self.call.args)).args[1]

    def write(self, writer: Writer) -> list[Fact]:
        general = writer.unfold(self.call.data)
        return [general, writer.instance(general.formula, *self.call.args, reason="definition")]


@dataclass(frozen=True)
class Instances:
    """A general fact at values for several of its variables at once."""

    general: Term
    values: tuple[Term, ...]

    @cached_property
    def formula(self) -> Term:
        return core.instance(InstanceLine(self.general, self.values))

    def write(self, writer: Writer) -> list[Fact]:
        return [writer.instance(self.general, *self.values, reason="hypothesis")]


class Recursions:
    def __init__(self, hypotheses: Sequence["Hypothesis"]) -> None:
        self._hypotheses = hypotheses
        self._stated: set[Term] = set()

    def examine(self, scene: Scene) -> None:
        depth = scene.history.depth
        self._stated = self._stated or set(filter(is_own_word, scene.history.stated))
        calls = {}
        for term in scene.terms:
            if term.op is Op.HAS_VALUE and not isinstance(term.data, str):
                calls[call_of(term)] = depth.setdefault(call_of(term), depth[term])
            elif term.op in _RECURSIVE:
                calls[term] = depth[term]
        for call, its_depth in calls.items():
            if is_own_word(call):
                scene.need(0 if call in self._stated else _LATER + its_depth, Unfolding(call))
            for hypothesis in self._hypotheses:
                for instance in hypothesis.instances(call):
                    scene.need(its_depth, instance)
        if self._stated:  # the calls say where a hypothesis is needed, so no other instances are looked for
            for atom in [atom for atom in scene.atoms if any(each.is_about(atom) for each in self._hypotheses)]:
                del scene.atoms[atom]
        for atom in [atom for atom, holds in scene.atoms.items() if _is_open_to_induction(scene, atom, holds)]:
            variable, body = atom.args
            claim = body if atom.op is Op.FORALL else negated(body)
            scene.need(3, known("induction").at(p=make(Op.LAMBDA, variable, claim)))


class Hypothesis:
    """Of an induction: the goal for other values of its names, which `renamed` gives new ones."""

    def __init__(self, formula: Term, renamed: dict[Term, Term], goal: Term) -> None:
        self.formula, self._renamed = formula, renamed
        stated = [call_of(term) if term.op is Op.HAS_VALUE else term for term in subterms(goal)]
        calls = [term for term in stated if term.op in _RECURSIVE and free_in(term) <= free_in(goal)]
        self._patterns = list(dict.fromkeys(substitute(call, renamed) for call in calls))
        self._instances: dict[Term, list[Instances]] = {}

    def is_about(self, atom: Term) -> bool:
        return atom.op is Op.FORALL and atom.args[0] in self._renamed.values()

    def instances(self, call: Term) -> list[Instances]:
        """Those that speak of this call. A name that the call does not fix keeps its value."""
        if call not in self._instances:
            self._instances[call] = [Instances(self.formula, values) for values in dict.fromkeys(self._values(call))]
        return self._instances[call]

    def _values(self, call: Term) -> Iterator[tuple[Term, ...]]:
        for pattern in self._patterns:
            start = Match(opened(self.formula)[0])
            match = start.extended(pattern, call) or start.extended(pattern, call, solving=True)
            if match and all(old == new for old, new in match.sorts.items()):
                values = tuple(match.values.get(new, old) for old, new in self._renamed.items())
                if values != tuple(self._renamed):
                    yield values


def is_own_word(call: Term) -> bool:
    return call.op is Op.WORD and call.data.domain is None


def _is_open_to_induction(scene: Scene, atom: Term, holds: bool) -> bool:
    """A claim about all natural numbers that stands inside the goal, and that the model denies."""
    if atom.op not in (Op.FORALL, Op.EXISTS) or holds == (atom.op is Op.FORALL) or atom not in scene.history.stated:
        return False
    variable = atom.args[0]
    is_natural = variable.sort == NUMBER and in_domain(variable, "N") in guards(atom)
    calls = (term for term in subterms(atom.args[1]) if term.op in _RECURSIVE)
    return is_natural and any(not free_in(call) <= free_in(atom) for call in calls)
