"""The turning points of a proof about numbers, read off by replaying its certificate."""

from collections.abc import Iterator
from typing import Any

from prover.algebra.linear_forms import tidied
from prover.algebra.normal_forms import atoms_in, grouped, is_polynomial
from prover.algebra.normal_terms import proposition, unused_letter, written
from prover.kernel.leaves.numbers import Replay
from prover.kernel.leaves.numbers.formulas import TRUE, Formula, free_in, literal, negation, replaced
from prover.kernel.leaves.numbers.functions import Signature, member, substitute, variable
from prover.kernel.leaves.numbers.polynomials import ANY_SIGN, ONE, ZERO, Atom, Poly, multiplied, total
from prover.kernel.leaves.numbers.rules import Goal
from prover.proofs.lemma_words import LAWS
from prover.render.steps import Chain, Inline, Section, Step, say
from prover.syntax import show
from prover.terms.codec import Json
from prover.terms.nodes import Op, Term, joined, make, numeral, var
from prover.terms.walk import fresh_name, opened
from prover.terms.walk import substitute as put_in

_MOST_STEPS, _MOST_PRODUCTS = 30, 8
_DEEPEST_CASES = 2
_UNTOLD = ("first", "cases", "branch", "each", "step", "of a word", "difference", "Abel")  # their side goals
_DENIAL = say("Suppose not. Then in every case the bounds on the numbers contradict each other.")

Names = dict[Atom, Poly]  # the proof's own variables, in the user's


class Induction(Section):
    """A section on an induction over `name` from `first`. The step uses the cases at these distances below."""

    name: Term
    first: int
    bases: int
    distances: list[int]
    others: list[Term]  # the hypothesis holds for all their values


class Outline:
    def __init__(self, replay: Replay) -> None:
        self._replay, self._told = replay, 0
        self._said: list[Step] = []

    def _is_new(self, step: Step) -> bool:
        self._said.append(step)
        return self._said.count(step) == 1

    def of(self, goal: Goal, steps: Json, names: Names, depth: int = 0) -> list[Step]:
        found: list[Step] = []
        for place, (rule, data, proofs, *rest) in enumerate(steps):
            hints, (*sides, following) = self._replay.step(goal, rule, data)
            heading = rest[0] if rest else None
            if self._told > _MOST_STEPS:
                break
            if rule == "induct" and heading:
                return [*found, self._induction(goal, following, hints, heading, steps[place + 1 :], names)]
            names = _renamed(names, goal, rule, hints)
            if heading == "cases" and depth < _DEEPEST_CASES:
                branches = [(hints[0], sides[0], proofs[0]), (negation(hints[0]), following, steps[place + 1 :])]
                return [*found, *(step for branch in branches for step in self._case(*branch, names, depth))]
            told = [step for step in _of_a_system(heading, hints, names, goal) if self._is_new(step)]
            told += _told(heading, hints, names)
            if isinstance(heading, list) and heading[0] == "constant coefficients":
                told += _of_constant_coefficients(hints, names, heading[1])
                self._said += told
            self._told += len(told)
            found += told
            if heading == "denial":
                break
            if heading not in _UNTOLD and not isinstance(heading, list):
                for side, proof in zip(sides, proofs, strict=True):
                    inner = self.of(side, proof, names, depth) if _has_heading(proof) else []
                    found += [] if inner == found[-1:] else inner
            if isinstance(heading, list) or heading in ("each", "cases"):
                break
            goal = following
        return [step for step in found if step != _DENIAL or not self._said]  # beside those, it met a side condition

    def _case(self, condition: Formula, goal: Goal, steps: Json, names: Names, depth: int) -> list[Step]:
        inner = self.of(goal, steps, names, depth + 1)
        shown = _formula(condition, names)
        return [Section(f"If {show(shown, most=200)}", inner) if inner else say("One case is ", shown, ".")]

    def _induction(self, goal: Goal, step: Goal, hints: list[Any], heading: Json, steps: Json, names: Names) -> Step:
        counter = substitute(hints[0], names)
        _, bases, distances = heading
        _, *others = goal.claim.variables  # type: ignore[union-attr]
        general = {new.as_atom(): substitute(Poly.of(old), names) for old, new in zip(others, hints[2:], strict=True)}
        section = Induction("", self.of(step, steps, names | general | {hints[1].as_atom(): counter + 1}))
        section.others = [written(x - x.constant, False) for x in general.values()]
        section.name, section.first = written(counter - counter.constant, False), -int(counter.constant)
        section.bases, section.distances = bases, distances
        return section


def _has_heading(steps: Json) -> bool:
    return any(len(step) > 3 or any(map(_has_heading, step[2])) for step in steps)


def _renamed(names: Names, goal: Goal, rule: str, hints: list[Any]) -> Names:
    if rule == "name" and is_polynomial(hints[1]):
        return names | {hints[0].as_atom(): substitute(hints[1], names)}
    new = hints if rule == "fix" else hints[:1] if rule == "name" else []
    if rule == "use" and hints[0] in ("telescope", "sum >="):
        new = hints[1:2]
    for position, name in enumerate(new):
        known = {*goal.translation.names.values()}
        bound = goal.claim.variables[position] if rule == "fix" else None  # type: ignore[union-attr]
        if bound and (bound in names or Poly.of(bound) in known):
            names = names | {name.as_atom(): names.get(bound, Poly.of(bound))}
            continue
        inside = [value for old, value in names.items() if old in free_in(goal.claim, *goal.facts)]
        taken = frozenset[Atom]().union(*(x.free for x in (*known, *inside)))
        letter = unused_letter(taken, "qtsuvw" if rule == "name" else "kjitsuvw")
        names = names | {name.as_atom(): variable(letter, name.as_atom().data[1])}
    return names


def _formula(formula: Formula, names: Names) -> Term:
    return proposition(replaced(formula, _unsigned(formula, names)))


def _unsigned(formula: Formula, names: Names) -> Names:
    """With variables of no known sign, a formula that is being proved does not turn into `true`."""
    shown = {name: names.get(name, Poly.of(name)) for name in free_in(formula)}
    plain = {n: variable(n.data[0], "Z" if n.whole else "R") for x in shown.values() for n in x.free}
    return {name: substitute(x, plain) for name, x in shown.items()}


def _of_a_system(heading: Json, hints: list[Any], names: Names, goal: Goal) -> Iterator[Step]:
    def shown(x: Poly) -> Term:
        return written(substitute(x, names), factor=False)

    match heading:
        case "system":
            yield say("Suppose that ", _formula(negation(hints[0]), names), ".")
        case "root":
            yield say("Write ", shown(hints[0]), " for ", shown(hints[1]), ".")
        case "consequence":
            zero = total(multiplied(x for _, x in product) for product in hints)
            yield say("The equations give ", _formula(literal("=", zero), names), ".")
        case "law" | "computed" if words := LAWS.get(hints[0]) or (heading == "computed" and "By computation"):
            variables, body = opened(goal.translation.laws[hints[0]])
            law = body.args[1] if body.op is Op.IMPLIES else body
            values = dict(zip(variables, map(shown, hints[1:]), strict=True))
            yield say(f"{words}, ", tidied(put_in(law, values)), ".")
        case "positivity":
            yield say("None of these products is negative, and one is positive:")
            products = [product for product in hints if product[0][0] != "any"]
            for product in products[:_MOST_PRODUCTS]:
                yield Chain(joined(Op.MUL, [written(substitute(x, names)) for _, x in product if x != ONE]))
            rest = f", with {len(products) - _MOST_PRODUCTS} more," if products[_MOST_PRODUCTS:] else ""
            yield say(f"But{rest} they add up to 0{' by the equations' * (len(products) < len(hints))}.")


def _of_constant_coefficients(hints: list[Any], names: Names, has_one_variable: bool) -> Iterator[Step]:
    _, *earlier, ((_, latest), (_, difference), _) = hints
    n = substitute(latest, names)
    taken = {base.data.name for base in atoms_in(difference, bodies=True) if base.op is Op.CALL}
    name = fresh_name("E", taken)
    signature = Signature(name, False, ANY_SIGN)
    weights = [substitute(weight, names) for (_, weight), _ in reversed(earlier)]
    rule = [written(weight * member(signature, n - back)) for back, weight in enumerate(weights) if weight]
    others = [names[name] for name in sorted(difference.free - latest.free) if name in names]
    yield say("The claim is that this is 0:")
    yield Chain(make(Op.EQ, written(member(signature, n)), written(substitute(difference, names), False)))
    yield say("Unfolding the definitions shows that it obeys a recurrence:")
    yield Chain(make(Op.EQ, written(member(signature, n + 1)), joined(Op.ADD, rule)))
    for other in (x for x in others if len(x.atoms) > 1):
        yield say("Here ", written(other, False), " stays the same.")
    yield say("The values on the right are 0 by assumption, so the next value is 0 too.")
    if not has_one_variable:
        yield say("Each base case is an identity with one variable less, and is proved in the same way.")


def _told(heading: Json, hints: list[Any], names: Names) -> Iterator[Step]:
    def shown(x: Poly, factor: bool = True) -> Term:
        return written(substitute(x, names), factor)

    match heading:
        case "telescope" if hints[2].powers_of(hints[1].as_atom()).keys() != {1}:
            k, g = shown(hints[1]), shown(hints[2])
            g = shown(-hints[2]) if show(g, most=5).startswith("-") else g
            yield say(
                "The sum telescopes. Up to a common factor, its terms are G(",
                k,
                " + 1) - G(",
                k,
                "), with G(",
                k,
                ") =",
            )
            yield Chain(g)
        case "differences":
            yield say("Write E for the left side minus the right side. Take its terms at neighbouring values together.")
        case "recurrence" | "recursion":
            weights = [shown(-product[0][1]) for product in hints[1:]]
            yield say("This gives a recurrence for E. From the earliest value to the latest, its weights are")
            yield from map(Chain, weights)
            yield say("The earlier values of E are 0 and the last weight is not, so the latest value is 0 too.")
        case "own recurrence":
            zero = hints[0].body.poly
            yield say("First find a shorter recurrence. In this combination the sums telescope:")
            yield Chain(shown(zero - grouped(zero, lambda base: base.op is Op.SUM).get((), ZERO)))
        case "shifts":
            yield say("The claim is a combination of shifts of that recurrence.")
        case "of a word" if hints[0].body.relation == "=":
            (call,) = hints[0].body.poly.atoms
            own = [variable(parameter.data, "Z") for parameter in call.data.word.parameters]
            letters = {x.atoms[0]: letter for x, letter in reversed([*zip(call.args, own, strict=True)]) if x.atoms}
            where: list[Inline] = [" for ", _formula(hints[0].guard, letters)] if hints[0].guard != TRUE else []
            yield say("By induction along its definition, ", _formula(hints[0].body, letters), *where, ".")
        case "difference":
            yield say("As a difference of a power, ", make(Op.EQ, shown(hints[0]), shown(hints[1])), ", by induction.")
        case "Abel":
            yield say("The sum is a combination of instances of Abel's binomial theorem, which is proved by induction.")
        case "step":
            yield say("The floor goes up by 1 if ", _formula(hints[0], names), ", and otherwise stays the same.")
        case "level":
            yield say("The floor stays the same in part of the range: ", make(Op.EQ, *map(shown, hints)), ".")
        case "denial":
            yield _DENIAL
        case "enough":
            yield say("What is left to show is ", _formula(hints[0], names), ".")
        case "stronger":
            yield say("Induction needs a stronger claim: ", _formula(hints[0], names), ".")
        case "threshold":
            yield say("The first values are checked one by one. From then on, ", _formula(hints[0], names), ".")
        case "invariant":
            bound = _formula(hints[0].body, {hints[0].variables[0]: variable("k", "N")})
            yield say("First prove that ", bound, " for every ", var("k"), ".")
        case "lemma":
            yield say("First prove that ", _formula(hints[0], names), ".")
        case "factors":
            factors: list[Inline] = [shown(x) for _, x in hints[0] if x.atoms]
            parts = [part for factor in factors for part in (", ", factor)][1:]
            yield say("The difference of the sides is a product of factors that are not negative: ", *parts, ".")
        case "square":
            yield say(
                "Complete a square, which is never negative: ",
                make(Op.GE, make(Op.POW, shown(hints[1], False), numeral(2)), numeral(0)),
                ".",
            )
        case "squares":
            yield say(shown(hints[1]), " is not negative, so compare its square with that of ", shown(hints[2]), ".")
        case "bound":
            yield say(
                "Bound the sum term by term: ", make(Op.GE, shown(hints[2]), numeral(0)), " throughout its range."
            )
        case "scaled":
            yield say("Times ", shown(hints[1]), ", the difference of the sides has no negative coefficient.")
        case "quotient":
            yield say("The quotient is ", shown(hints[3]), ", a whole number.")
        case ["residues", modulus]:
            multiple = joined(Op.MUL, [numeral(modulus), var("q")])
            last = make(Op.ADD, multiple, numeral(modulus - 1))
            yield say(
                "Write the variable as ", multiple, " and so on up to ", last, ". The kernel has checked each case."
            )
        case "each":
            yield say("The variable has only finitely many values left, and each is checked.")
