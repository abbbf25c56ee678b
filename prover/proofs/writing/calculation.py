"""An equation or an inequality as one calculation, from its left side to its right."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from prover.algebra.lagrange import through_consecutive
from prover.algebra.normal_forms import degree, divide, is_polynomial, of_coefficients
from prover.algebra.normal_terms import written
from prover.base.budget import current_budget
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.kernel.leaves.finite import MIRRORED
from prover.kernel.leaves.numbers.polynomials import ONE, Poly
from prover.methods.instances.shapes import closed, replaced
from prover.proofs.steps.arithmetic import is_comparison
from prover.proofs.steps.reasons import ALGEBRA, HYPOTHESIS
from prover.proofs.steps.workshop import Given, Role
from prover.proofs.writing.desk import Desk, Known
from prover.proofs.writing.draft import SIGNS, Link, Piece, chain, negative
from prover.proofs.writing.squares import by_signs
from prover.proofs.writing.unfolding import stages
from prover.terms.nodes import Op, Term, equal, joined, make, numeral
from prover.terms.walk import free_in, subterms

_RECURSIVE = (Op.SUM, Op.PRODUCT, Op.CALL, Op.HARMONIC, Op.FIB, Op.LUCAS, Op.FACTORIAL, Op.POW)
_HIGHEST_EXPANDED, _HIGHEST_CLOSED_FORM = 6, 14

Stage = tuple[Term, str]


def reached(desk: Desk, goal: Term) -> Piece | None:
    if goal.op is Op.NOT:
        return desk.step(goal)
    return (in_steps(desk, goal) if _ranks(goal) else None) or desk.step(goal) or by_signs(desk, goal)


def without_bars(desk: Desk, goal: Term) -> Piece | None:
    """Where the sign is known inside each absolute value."""
    values, used = {}, frozenset[Given]()
    for bars in (term for term in closed(goal) if term.op is Op.ABS):
        signs = {bars.args[0]: Op.GE, negative(bars.args[0]): Op.LE}
        for value, op in signs.items():
            if (lines := desk.follows(make(op, bars.args[0], numeral(0)))) is not None:
                values[bars], used = value, used | lines
                break
        else:
            return None
    left, right = (replaced(side, values) for side in goal.args)
    if not values or not (step := desk.step(make(goal.op, left, right))):
        return None
    reason = "definition of the absolute value"
    links = [
        Link("=", left, reason),
        Link("=" if left is right else SIGNS[goal.op], right),
        Link("=", goal.args[1], reason),
    ]
    return chain(goal.args[0], links, used | step.used)


def in_steps(desk: Desk, goal: Term) -> Piece | None:
    """From the side that has a recursion to open."""
    turned = make(MIRRORED[goal.op], *goal.args[::-1])
    ways = sorted([goal, turned], key=lambda each: min(_ranks(each.args[0]), default=len(_RECURSIVE)))
    return next(filter(None, (calculated(desk, each) for each in ways)), None)


def _ranks(term: Term) -> list[int]:
    parts = (part for part in subterms(term) if part.op is not Op.POW or free_in(part.args[1]))
    return [_RECURSIVE.index(part.op) for part in parts if part.op in _RECURSIVE]


def has_a_sum(term: Term) -> bool:
    return any(part.op is Op.SUM for part in subterms(term))


def hypotheses(desk: Desk) -> list[Known]:
    return [known for known in desk.known if known.line.role is Role.INDUCTION]


def calculated(desk: Desk, goal: Term) -> Piece | None:
    """Open the recursions, put in the hypothesis, and close the rest by algebra."""
    (left, right), assumed = goal.args, hypotheses(desk)
    lower = [*(known.formula for known in assumed), right]
    down = list(stages(desk, left, lower))
    up = [(right, ""), *stages(desk, right, [*lower, left])]
    for links in _openings(desk, goal, down, assumed):
        if piece := _closed(desk, goal, links, up):
            return piece._replace(used=piece.used | {known.line for known in assumed})
    return None


def _openings(desk: Desk, goal: Term, down: Sequence[Stage], assumed: Sequence[Known]) -> Iterator[list[Link]]:
    """The ways in which the calculation may start, the most telling first."""
    left = goal.args[0]
    relations = [known.formula for known in assumed if is_comparison(known.formula) and known.formula.op is not Op.NOT]
    sides = _replacements(relations, goal.op)
    for count in range(len(down) + 1):
        links = [Link("=", term, reason) for term, reason in down[:count]]
        current = links[-1].term if links else left
        present = {part: sides[part] for part in closed(current) if part in sides}
        if present:
            substituted = replaced(current, {part: value for part, (value, _) in present.items()})
            strongest = next((op for _, op in present.values() if op is not Op.EQ), Op.EQ)
            for op in dict.fromkeys([strongest, _weakly(strongest)]):
                if desk.step(make(op, current, substituted)):
                    yield [*links, Link(SIGNS[op], substituted, HYPOTHESIS)]
                    break
    for relation in relations[-1:] if relations and relations[-1].op is Op.EQ else ():
        for known, value in relation.args, relation.args[::-1]:
            if (form := in_terms_of(desk, left, known)) and (step := desk.step(equal(left, form))):
                yield [Link("=", form, step.nodes[0].reason), Link("=", replaced(form, {known: value}), HYPOTHESIS)]
    yield [Link("=", term, reason) for term, reason in down]


def _replacements(relations: Sequence[Term], wanted: Op) -> dict[Term, tuple[Term, Op]]:
    """The sides that a calculation in this direction may replace, each with its other side and their relation."""
    found = {}
    for relation in relations:
        left, right = relation.args
        options = [(left, right, relation.op), (right, left, MIRRORED[relation.op])]
        fitting = (each for each in options if relation.op is Op.EQ or _weakly(each[2]) is _weakly(wanted))
        for side, other, op in islice((each for each in fitting if each[0].args and free_in(each[0])), 1):
            found[side] = other, op
    return found


def _weakly(op: Op) -> Op:
    return {Op.LT: Op.LE, Op.GT: Op.GE}.get(op, op)


def in_terms_of(desk: Desk, following: Term, known: Term, modulus: Poly | None = None) -> Term | None:
    """`following` as a multiple of `known`, and a rest that is as short as can be, or a multiple of the modulus."""
    both = [following, known]
    new, old = (desk.value_of([each, *(term for term, _ in stages(desk, each, both))][-1]) for each in both)
    if new is None or not old or not old.atoms:
        return None
    ratios = [divide(new, Poly({monomial: c}))[0] for monomial, c in old.terms.items() if monomial]
    factors = [x for x in dict.fromkeys([*ratios, ONE]) if x and x.content.denominator == 1 and len(x.terms) < 3]

    def badness(factor: Poly) -> tuple[bool, int, bool, Fraction]:
        rest = new - factor * old
        quotient, remainder = divide(rest, modulus or ONE)
        is_no_multiple = bool(modulus and (remainder or quotient.content.denominator > 1))
        return is_no_multiple, len(rest.terms), bool(rest.atoms), rest.content if rest else Fraction(0)

    factor = min(factors, key=badness)
    kept = known if factor == ONE else make(Op.NEG, known) if factor == -ONE else make(Op.MUL, written(factor), known)
    rest = written(new - factor * old, factor=False)
    return joined(Op.ADD, [kept, *(rest.args if rest.op is Op.ADD else [rest] if new != factor * old else [])])


def _closed(desk: Desk, goal: Term, links: list[Link], up: Sequence[Stage]) -> Piece | None:
    """From the end of the links to the right side, through as few of its own stages as will do."""
    current = links[-1].term if links else goal.args[0]
    is_strict = any(link.sign in "<>" for link in links)
    op = _weakly(goal.op) if is_strict else goal.op
    for count, (target, _) in enumerate(up):
        back = [Link("=", up[at - 1][0], up[at][1]) for at in range(count, 0, -1)]
        if middle := _bridge(desk, op, current, target, may_be_lengthy=count == len(up) - 1):
            before, last, used = middle
            return before.then(chain(goal.args[0], [*links, *last, *back], used))
    return None


def _bridge(
    desk: Desk, op: Op, current: Term, target: Term, may_be_lengthy: bool
) -> tuple[Piece, list[Link], frozenset[Given]] | None:
    """The lines that must come before the chain, its links, and what they use."""
    for each in dict.fromkeys([Op.EQ, op]):
        if step := desk.step(make(each, current, target)):
            reason = step.nodes[0].reason
            expanded = _expanded(desk, current) if reason == ALGEBRA else []
            return (
                Piece(),
                [*expanded, Link(SIGNS[each], target, "" if expanded and each is Op.EQ else reason)],
                step.used,
            )
    if not may_be_lengthy:
        return None
    if op is not Op.EQ and (before := by_signs(desk, make(op, current, target))):
        return before, [Link(SIGNS[op], target)], before.used
    assumed = {part for known in hypotheses(desk) for part in closed(known.formula)}
    if not free_in(current) or op is not Op.EQ:
        return None
    for kept in assumed, set():
        down, up = (_with_closed_forms(desk, term, kept) for term in (current, target))
        ends = (down[-1].term if down else current), (up[-1].term if up else target)
        if (down or up) and (step := desk.step(equal(*ends))):
            sources = [target, *(link.term for link in up)]
            back = [link._replace(term=source) for link, source in zip(up, sources, strict=False)]
            return Piece(), [*down, Link("=", ends[1], step.nodes[0].reason), *reversed(back)], step.used
    return None


def _expanded(desk: Desk, term: Term) -> list[Link]:
    x = desk.value_of(term)
    is_telling = x is not None and is_polynomial(x) and 1 < degree(x) <= _HIGHEST_EXPANDED and len(x.terms) < 8
    return [Link("=", written(x, factor=False), ALGEBRA)] if x is not None and is_telling else []


def identity(desk: Desk, goal: Term) -> Piece | None:
    """Both sides, multiplied out."""
    has_bars = any(term.op is Op.ABS and free_in(term) for term in subterms(goal))
    if goal.op is not Op.EQ or not is_comparison(goal) or has_bars or not (step := desk.step(goal)):
        return None
    reason, needs_nothing = step.nodes[0].reason, all(line.role is Role.EVIDENT for line in step.used)
    middle = [*_as_products(desk, goal.args[0]), *_expanded(desk, goal.args[0])]
    middle = middle if reason == ALGEBRA and needs_nothing else []
    return chain(goal.args[0], [*middle, Link("=", goal.args[1], "" if middle else reason)], step.used).saying(goal)


def _as_products(desk: Desk, term: Term) -> list[Link]:
    """With `n(n - 1)/2` for `binomial(n, 2)`."""
    binomials = (part for part in closed(term) if part.op is Op.BINOMIAL and part.args[1].op is Op.NUMERAL)
    values = {part: written(x) for part in binomials if (x := desk.value_of(part)) is not None}
    return [Link("=", replaced(term, values), "definition of binomial")] if values else []


def _with_closed_forms(desk: Desk, term: Term, kept: set[Term]) -> list[Link]:
    """Each sum of a polynomial gives way to its formula, which a lemma proves."""
    links = []
    for part in reversed(closed(term)):
        if part.op is Op.SUM and part not in kept and part in closed(term) and (formula := closed_form(desk, part)):
            if name := desk.lemma_for(desk, equal(part, formula), ()):
                term = replaced(term, {part: formula})
                links.append(Link("=", term, name))
    return links


def closed_form(desk: Desk, total: Term) -> Term | None:
    """The polynomial in its one name that agrees with it on the first values."""
    names = list(free_in(total))
    if len(names) != 1 or desk.domains.get(names[0].data) != "N" or (name := desk.value_of(names[0])) is None:
        return None
    budget = current_budget()
    with suppress(GaveUp, Undefined):
        worlds = (
            World({names[0]: n}, budget.share(work=5000), desk.shop.recurrences)
            for n in range(_HIGHEST_CLOSED_FORM + 3)
        )
        values = [world.value(total) for world in worlds]
        if all(isinstance(value, int | Fraction) for value in values):
            x = of_coefficients(name.atoms[0], through_consecutive(0, values, budget))
            return written(x) if degree(x) <= _HIGHEST_CLOSED_FORM else None
    return None
