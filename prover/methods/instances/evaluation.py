"""The values of terms without free names, from the leaf `finite`. A set must first be shown to lie within bounds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.definedness import reading
from prover.kernel.evaluate import Value, World
from prover.kernel.meaning import Translation
from prover.methods.instances.citations import Citation
from prover.methods.instances.conclusion import conclude
from prover.methods.instances.equalities import rewriting
from prover.methods.instances.ground import Setting
from prover.methods.instances.members import Members
from prover.methods.instances.scene import History, Scene
from prover.methods.instances.shapes import closed, replaced
from prover.methods.instances.theorems import proved
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import QUANTIFIERS, Op, Term, equal, negated, numeral
from prover.terms.sorts import NUMBER, PROPOSITION, bases, is_numbers
from prover.terms.statement import Statement
from prover.terms.walk import free_in, subterms

Search = Callable[[Term, Budget], Sequence[Citation]]  # for the facts that prove a goal

_WORK, _WORK_ON_BOUNDS = 3 * SECOND, SECOND
_OF_SETS = {Op.CARD, Op.SUM, Op.PRODUCT, Op.LEAST, Op.GREATEST, Op.FINITE, Op.EQ, Op.SUBSET, Op.PSUBSET, Op.DISJOINT}


class Evaluation:
    def __init__(self, history: History, search: Search) -> None:
        self._ground, self._search = history.ground, search
        self._facts: dict[Term, list[Citation]] = {}
        self._forms: dict[Term, tuple[Term, Citation] | None] = {}

    def examine(self, scene: Scene) -> bool:
        """Whether it cites anything."""
        before = scene.cited
        for term in [term for term in reversed(scene.terms) if _is_computed(term)]:
            if term not in self._facts:
                self._facts[term] = self._value_of(term) if _is_about_numbers(term) else []
            for fact in self._facts[term]:
                if fact not in self._ground.literals:  # they settle the term, so there is nothing to follow
                    scene.need(0, fact)
        return scene.cited > before

    def _value_of(self, term: Term) -> list[Citation]:
        world = World({}, self._ground.budget.share(work=_WORK))
        forms: dict[Term, Term] = {}
        if self._value(world, term) is None and term.op in _OF_SETS and term is not self._ground.goal:
            for part in closed(term):
                if part.sort.is_set and self._value(world, replaced(part, forms)) is None:
                    if found := self._finite_form(part):
                        forms[part] = found[0]
        finite = replaced(term, forms)
        value = self._value(world, finite)
        if not isinstance(value, int | Fraction):
            return []
        claim = equal(finite, numeral(value)) if term.sort == NUMBER else finite if value else negated(finite)
        facts: list[Citation] = [proved("evaluation", Statement(claim), {"rule": "finite"}).at()]
        if forms:
            change = rewriting(term, {part: _in_the_core(form) for part, form in forms.items()})
            facts += [change, *(found[1] for part in forms if (found := self._forms[part]))]
        return facts

    def _value(self, world: World, term: Term) -> Value:
        try:
            return world.value(term)
        except (GaveUp, Undefined):
            self._ground.budget.check(0)
            return None

    def _finite_form(self, collection: Term) -> tuple[Term, Citation] | None:
        """An equal set that can be evaluated, and the fact that it is equal."""
        if collection not in self._forms:
            self._forms[collection], budget = None, self._ground.budget.share(work=_WORK_ON_BOUNDS)
            try:
                if collection.args and is_numbers(collection.sort.parts[0]):
                    if form := Members(collection, budget).finite_form():
                        same = equal(collection, _in_the_core(form))
                        self._forms[collection] = (
                            form,
                            _SideGoal(same, self._search(same, budget), self._ground.setting),
                        )
            except GaveUp:
                self._ground.budget.check(0)
        return self._forms[collection]


@dataclass(frozen=True, eq=False)
class _SideGoal:
    formula: Term
    citations: Sequence[Citation]
    setting: Setting

    def write(self, writer: Writer) -> list[Fact]:
        return [conclude(writer, self.setting, self.formula, self.citations)]


def _is_computed(term: Term) -> bool:
    is_wanted = term.op is Op.WORD or term.op in QUANTIFIERS or (term.op in _OF_SETS and _has_a_set(term))
    return is_wanted and not free_in(term)


def _has_a_set(term: Term) -> bool:
    return any(arg.sort.is_set for arg in term.args)


def _is_about_numbers(root: Term) -> bool:
    terms = subterms(root)
    is_plain = all(term.op not in (Op.CALL, Op.HAS_VALUE) for term in terms)
    return is_plain and {base for term in terms for base in bases(term.sort)} - {PROPOSITION} == {NUMBER}


def _in_the_core(term: Term) -> Term:
    """As it stands in the meaning of a statement."""
    return Translation(set(), has_all_elements=False).of(reading(term).value)
