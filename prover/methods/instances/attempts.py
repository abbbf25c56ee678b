"""The shape of a proof round the search: fix the names, and prove the rest directly or by induction."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from prover.base.budget import SECOND, Budget
from prover.methods.instances.citations import Citation, Congruence, take_apart
from prover.methods.instances.conclusion import conclude
from prover.methods.instances.ground import Setting
from prover.methods.instances.quantifiers import new_name
from prover.methods.instances.search import contradiction
from prover.methods.instances.shapes import hole
from prover.methods.instances.strong_induction import StrongInduction
from prover.methods.instances.theorems import known
from prover.methods.instances.unfolded import by_unfolding
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import Op, Term, implies, in_domain, joined, make, numeral, var
from prover.terms.walk import fresh_name, opened, substitute

_WORK_OF_A_LEAF = SECOND / 4  # times the square of the number of unfoldings


class Plan(NamedTuple):
    """An induction has its bases from 0 to `start`. Its step assumes the goal at n, and with `is_double` at n - 1.

    A strong one assumes it for all values of the names at which `induction`, any number, is a smaller natural one; or
    at which that is the same, and `inner` is smaller.
    """

    chases_numbers: bool = True
    induction: Term | None = None
    start: int = 0
    is_double: bool = False
    is_strong: bool = False
    inner: Term | None = None
    unfoldings: int = 0  # if not 0, there is no search: the calls are opened so many times


class Attempt:
    """One plan for one closed formula."""

    def __init__(self, formula: Term, plan: Plan, setting: Setting) -> None:
        self._plan, self._setting = plan, setting._replace(names=set(setting.names))
        self._names, self._body = opened(formula)
        taken = self._setting.names
        self._strong: list[StrongInduction] = []
        if plan.is_strong:
            self._plan = Plan(unfoldings=plan.unfoldings)
            for measure in filter(None, (plan.induction, plan.inner)):
                self._strong.append(StrongInduction(self._names, self._body, measure, taken))
                self._body = self._strong[-1].step
        self._pairs = {name: new_name(name.sort, taken) for name in self._names if name.sort.kind == "pair"}
        self._goal = substitute(self._body, self._pairs)
        self._n = var(fresh_name("m", taken))
        taken.add(self._n.data)
        self._found: dict[Term, Sequence[Citation]] = {}

    def search(self, budget: Budget) -> Generator[None, None, None]:
        goals = [self._step(), *self._bases()] if self._plan.induction else [self._goal]  # the likeliest to fail first
        hypotheses = [induction.hypothesis for induction in self._strong]
        if self._plan.unfoldings:
            yield
            effort = budget.share(work=_WORK_OF_A_LEAF * self._plan.unfoldings**2)
            self._found[self._goal] = by_unfolding(self._setting, self._goal, hypotheses, self._plan.unfoldings, effort)
            return
        for goal in goals:
            found = contradiction(self._setting, goal, self._plan.chases_numbers, budget, hypotheses)
            self._found[goal] = yield from found

    def write(self, writer: Writer) -> Fact:
        """After the search. Raises `GaveUp` if a step of arithmetic finds no proof."""
        writer.taken |= self._setting.names
        with writer.block(self._names, reason="strong step" if self._strong else "") as whole:
            facts, body = [], self._body
            for name, pair in self._pairs.items():
                facts += [*take_apart(writer, name, pair), writer.equal(name, pair, name, body)]
                body = substitute(body, {name: pair})
            proved = self._induct(writer) if self._plan.induction else self._conclude(writer, self._goal)
            if facts:
                writer.logic(self._body, proved, *facts)
        conclusion = whole.fact
        for induction in reversed(self._strong):
            conclusion = induction.conclude(writer, conclusion)
        return conclusion

    def _conclude(self, writer: Writer, goal: Term, reason: str = "") -> Fact:
        if self._plan.unfoldings:
            return writer.logic(goal, *(fact for citation in self._found[goal] for fact in citation.write(writer)))
        return conclude(writer, self._setting, goal, self._found[goal], reason)

    def _at(self, value: Term) -> Term:
        return substitute(self._goal, {self._plan.induction or self._n: value})

    def _plus(self, number: Term, amount: int) -> Term:
        return make(Op.ADD, number, numeral(amount))

    def _bases(self) -> list[Term]:
        return [self._at(numeral(value)) for value in range(self._plan.start + 1)]

    def _step(self) -> Term:
        n = self._n
        assumed = [in_domain(n, "N"), make(Op.GE, n, numeral(self._plan.start)), self._at(n)]
        if self._plan.is_double:
            assumed.append(self._at(self._plus(n, -1)))
        return implies(joined(Op.AND, assumed), self._at(self._plus(n, 1)))

    def _invariant(self, n: Term) -> Term:
        if not self._plan.is_double:
            return self._at(n)
        return make(Op.AND, self._at(n), implies(make(Op.GE, n, numeral(1)), self._at(self._plus(n, -1))))

    def _induct(self, writer: Writer) -> Fact:
        n, following = self._n, self._plus(self._n, 1)
        bases = [_Shown(self._conclude(writer, base, "base")) for base in self._bases()]
        first = conclude(writer, self._setting, self._invariant(numeral(0)), bases)
        with writer.block([n], reason="step") as step:
            changes = [(numeral(value), following) for value in range(1, self._plan.start + 1)]
            changes += [(n, self._plus(following, -1))] if self._plan.is_double else []
            context = self._at(hole(0, n))
            glue: list[Citation] = [Congruence(context, ((hole(0, n), old, new),)) for old, new in changes]
            glue += [*bases, _Shown(self._conclude(writer, self._step()))]
            goal = implies(in_domain(n, "N"), implies(self._invariant(n), self._invariant(following)))
            conclude(writer, self._setting, goal, glue)
        axiom = known("induction").at(p=make(Op.LAMBDA, n, self._invariant(n)))
        at_name = writer.instance(axiom.formula.args[1], self._plan.induction or n, reason="at")
        return writer.logic(self._goal, first, step.fact, *axiom.write(writer), at_name)


class _Shown(NamedTuple):
    """A line in scope, as a citation."""

    fact: Fact

    @property
    def formula(self) -> Term:
        return self.fact.formula

    def write(self, writer: Writer) -> list[Fact]:
        return [self.fact]
