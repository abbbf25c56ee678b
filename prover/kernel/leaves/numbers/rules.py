"""The rules of inference. Each takes a goal and hints, and returns the goals that together imply it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from prover.base.errors import Rejected
from prover.kernel.leaves.numbers.formulas import (
    FALSE,
    TRUE,
    ForAll,
    Formula,
    Literal,
    between,
    both,
    equal,
    for_all,
    free_in,
    literal,
    negation,
    of_kind,
    operands,
    replaced,
    whole,
)
from prover.kernel.leaves.numbers.functions import substitute
from prover.kernel.leaves.numbers.lemmas import LEMMAS, definition
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Atom, Poly, multiplied, total
from prover.kernel.leaves.numbers.translation import Translation, has_value
from prover.terms.nodes import Op, truth
from prover.terms.walk import opened


class Goal(NamedTuple):
    """For all values of the variables that are of their kinds, the facts imply the claim."""

    translation: Translation
    facts: tuple[Formula, ...]
    claim: Formula

    @property
    def is_met(self) -> bool:
        return FALSE in self.facts or all(part in self.facts for part in operands("and", self.claim))

    def given(self, formula: Formula) -> "Goal":
        return self._replace(facts=operands("and", both(*self.facts, formula)))

    def without(self, *facts: Formula) -> "Goal":
        return self._replace(facts=tuple(fact for fact in self.facts if fact not in facts))

    def showing(self, claim: Formula) -> "Goal":
        return self._replace(claim=claim)


def have(goal: Goal, formula: Formula) -> list[Goal]:
    """Prove the formula, and then assume it."""
    return [goal.showing(formula), goal.given(formula)]


def forget(goal: Goal, *facts: Formula) -> list[Goal]:
    return [goal.without(*facts)]


def cases(goal: Goal, formula: Formula) -> list[Goal]:
    """The formula holds, or it does not."""
    return [goal.given(formula), goal.given(negation(formula))]


def branch(goal: Goal, fact: Formula) -> list[Goal]:
    """One goal for each alternative of a fact."""
    return [goal.without(_known(goal, fact)).given(part) for part in operands("or", fact)]


def choose(goal: Goal, alternative: Formula) -> list[Goal]:
    """Prove one alternative of the claim, where the others fail. A general statement among them is dropped."""
    others = list(operands("or", goal.claim))
    others.remove(alternative)
    denied = [negation(other) for other in others if not is_general(other)]
    return [goal.given(both(*denied)).showing(alternative)]


def fix(goal: Goal, *names: Poly) -> list[Goal]:
    """Prove a general claim for new variables, of the same kinds as its own."""
    claim = goal.claim
    if not isinstance(claim, ForAll) or [n.data[1] for n in _new(goal, names)] != [n.data[1] for n in claim.variables]:
        raise Rejected("arithmetic: the claim is not general in variables of these kinds")
    values = dict(zip(claim.variables, names, strict=True))
    return [goal.given(replaced(claim.guard, values)).showing(replaced(claim.body, values))]


def induct(goal: Goal, measure: Poly, *names: Poly) -> list[Goal]:
    """Strong induction: as `fix`, assuming the claim wherever the measure is a smaller natural number."""
    claim, (fixed,) = goal.claim, fix(goal, *names)
    if not isinstance(claim, ForAll) or any(name.free & (measure.free | {*claim.variables}) for name in names):
        raise Rejected("arithmetic: an induction needs new variables")
    current = substitute(measure, dict(zip(claim.variables, names, strict=True)))
    smaller = both(whole(measure), between(ZERO, measure, current - 1))
    return [fixed.given(for_all([Poly.of(name) for name in claim.variables], both(claim.guard, smaller), claim.body))]


def instance(goal: Goal, fact: ForAll, *terms: Poly) -> list[Goal]:
    """Use a general fact at these terms."""
    _known(goal, fact)
    values = dict(zip(fact.variables, terms, strict=True))
    guard = both(*(of_kind(name, value) for name, value in values.items()), replaced(fact.guard, values))
    return [goal.showing(guard), goal.given(replaced(fact.body, values))]


def use(goal: Goal, lemma: str, *terms: Poly) -> list[Goal]:
    """Use one of the trusted facts, or the definition of a sequence."""
    guard, conclusion = definition(goal.translation, *terms) if lemma == "definition" else LEMMAS[lemma](*terms)
    return [goal.showing(guard), goal.given(conclusion)]


def unfold(goal: Goal, call: Poly, *branches: Poly) -> list[Goal]:
    """Where the body of a word has a value, the word has that value. A hint other than 0 takes the first branch."""
    base = call.as_atom(Op.WORD)
    value, defined = goal.translation.unfolding(base, map(bool, branches))
    return [goal.showing(defined), goal.given(both(has_value(base.data, *base.args), equal(call, value)))]


def law(goal: Goal, source: str, *terms: Poly) -> list[Goal]:
    """Use an axiom or a lemma of the core at these terms.

    It holds whatever the functions come to outside their domains, so also for the values that they have here.
    """
    names, body = opened(goal.translation.laws[source])
    scope = dict(zip(names, terms, strict=True))
    parts = body.args if body.op is Op.IMPLIES else (truth(True), body)
    guard, conclusion = (goal.translation.meaning(part, scope)[0] for part in parts)
    return [goal.showing(guard), goal.given(conclusion)]


def name(goal: Goal, new: Poly, value: Poly) -> list[Goal]:
    """Call the value by a new variable."""
    (variable,) = _new(goal, [new])
    if variable in value.free:
        raise Rejected("arithmetic: a name cannot stand in its own value")
    return [goal.showing(of_kind(variable, value)), goal.given(equal(new, value))]


def rewrite(goal: Goal, old: Poly, new: Poly) -> list[Goal]:
    """Prove that an atom equals the new term, and then replace it everywhere."""
    values = {old.as_atom(): new}
    facts = both(*(replaced(fact, values) for fact in goal.facts))
    return [goal.showing(equal(old, new)), Goal(goal.translation, operands("and", facts), replaced(goal.claim, values))]


def clear(goal: Goal, target: Literal, reciprocal: Poly, sign: Poly) -> list[Goal]:
    """Multiply the claim or a fact by the power of `sign * d` that removes the atom `1/d`. The sign is 1 or -1."""
    atom = reciprocal.as_atom(Op.DIV)
    if sign not in (ONE, -ONE):
        raise Rejected("arithmetic: a sign is 1 or -1")
    divisor, parts = atom.args[0], target.poly.powers_of(atom)
    degree = max(parts)
    cleared = total(part * divisor ** (degree - exponent) for exponent, part in parts.items()) * sign**degree
    result = literal(target.relation, cleared)
    keeps_order = target.relation in ("=", "!=") or degree % 2 == 0
    side = goal.showing(literal("!=" if keeps_order else ">", divisor * sign))
    return [side, goal.showing(result) if target == goal.claim else goal.without(_known(goal, target)).given(result)]


Product = Sequence[tuple[str, Poly]]  # each factor with its relation to 0: "=", ">=", ">", or "any" beside an "="


def combine(goal: Goal, *products: Product) -> list[Goal]:
    """Prove the sign of each factor, and conclude the sign of the sum of the products."""
    signs = [{relation for relation, _ in factors} for factors in products]
    others = [relations for relations in signs if "=" not in relations]
    if not all(relations <= {">=", ">"} for relations in others):
        raise Rejected("arithmetic: a product has a factor of unknown sign")
    relation = "=" if not others else ">" if any(relations <= {">"} for relations in others) else ">="
    needed = [TRUE if sign == "any" else literal(sign, factor) for factors in products for sign, factor in factors]
    combined = total(multiplied(factor for _, factor in factors) for factors in products)
    return [goal.showing(both(*needed)), goal.given(literal(relation, combined))]


def is_general(formula: Formula) -> bool:
    return isinstance(formula, ForAll) or (not isinstance(formula, Literal) and any(map(is_general, formula.parts)))


def _known(goal: Goal, fact: Formula) -> Formula:
    if fact not in goal.facts:
        raise Rejected("arithmetic: a step uses a fact that is not known")
    return fact


def _new(goal: Goal, names: Sequence[Poly]) -> list[Atom]:
    variables = [name.as_atom(Op.VAR) for name in names]
    if len(set(variables) - free_in(goal.claim, *goal.facts)) != len(variables):
        raise Rejected("arithmetic: a variable is not new")
    return variables


# Each rule, with the types of its hints. The last type stands for all further hints.
RULES: dict[str, tuple[Callable[..., list[Goal]], tuple[Any, ...]]] = {
    "have": (have, (Formula,)),
    "forget": (forget, (Formula,)),
    "cases": (cases, (Formula,)),
    "branch": (branch, (Formula,)),
    "choose": (choose, (Formula,)),
    "fix": (fix, (Poly,)),
    "induct": (induct, (Poly,)),
    "instance": (instance, (ForAll, Poly)),
    "use": (use, (str, Poly)),
    "unfold": (unfold, (Poly,)),
    "law": (law, (str, Poly)),
    "name": (name, (Poly,)),
    "rewrite": (rewrite, (Poly,)),
    "clear": (clear, (Literal, Poly)),
    "combine": (combine, (list,)),
}
