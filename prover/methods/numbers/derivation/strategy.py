"""Which tactics are tried on a goal, and in what order."""

import math
from collections import Counter
from collections.abc import Collection
from functools import partial
from itertools import combinations

from prover.algebra.ideals import is_integral
from prover.algebra.normal_forms import RANGES, atoms_in, degree, factored, is_polynomial, solved_for
from prover.base.budget import SECOND
from prover.base.lazy import lazily
from prover.kernel.leaves.numbers.formulas import (
    FALSE,
    Formula,
    Junction,
    Literal,
    at_least,
    both,
    for_all,
    free_in,
    literal,
    negation,
    operands,
)
from prover.kernel.leaves.numbers.polynomials import ZERO, Poly, multiplied
from prover.kernel.leaves.numbers.rules import Goal, is_general
from prover.methods.numbers.derivation import cases, factorials, floors, sums, words
from prover.methods.numbers.derivation.abel import by_abel
from prover.methods.numbers.derivation.alignment import align, substitute_known
from prover.methods.numbers.derivation.contraposition import by_contraposition
from prover.methods.numbers.derivation.differences import by_differences
from prover.methods.numbers.derivation.divisibility import as_multiple, prove_multiple
from prover.methods.numbers.derivation.equations import prove_equation
from prover.methods.numbers.derivation.eventually import by_pattern_if_apt
from prover.methods.numbers.derivation.induction import counters, induct
from prover.methods.numbers.derivation.inequalities import clear_facts, prove_inequality
from prover.methods.numbers.derivation.invariants import add_invariants
from prover.methods.numbers.derivation.laws import literals_in
from prover.methods.numbers.derivation.linear import contradict, squares_and_products
from prover.methods.numbers.derivation.long_recurrences import by_a_shorter_recurrence
from prover.methods.numbers.derivation.proof import Proof, Search, Step, Stuck, Tactic, in_turn, lemma_without, without
from prover.methods.numbers.derivation.recurrent import decide_identity, is_recurrent_identity
from prover.methods.numbers.derivation.refutation import is_decidable, reduce_quotients, refute
from prover.methods.numbers.derivation.sequences import use_general_facts
from prover.methods.numbers.derivation.signs import by_factors, easy
from prover.methods.numbers.derivation.sum_recurrences import by_recurrence, has_moving_terms
from prover.methods.numbers.derivation.thresholds import from_a_threshold
from prover.methods.numbers.derivation.values import Values
from prover.terms.nodes import REAL_FUNCTIONS, Op

_systems = lazily("prover.methods.numbers.derivation.systems")

_DEPTH = 6
_MOST_WISHES = 2
_TERMS = (Op.CALL, Op.FIB)
_WORK_OF_A_REFUTATION = SECOND / 4
_WORK_OF_A_GLANCE = SECOND / 3
_WORK_OF_A_PLAIN_PROOF = SECOND / 8


def derive(goal: Goal, sympy: bool, tactic: Tactic | None = None, barred: Collection[str] = ()) -> list[Step]:
    """The steps of a proof, by all means or by one tactic. Raises `Stuck` if none is found."""
    search = Search(Values(goal.translation), easy, direct, solve, _absurd, by_algebra, sympy, barred=barred)
    return Proof(search, goal, _DEPTH).steps_for(goal, tactic or by_all_means)


def by_all_means(p: Proof) -> None:
    if p.goal.translation.words:
        words.add_facts(p)
        solve(p)
        return
    p.attempt(by_pattern_if_apt, 0.6)
    if not p.goal.translation.sequences:
        _in_stages(p)
        return
    p.attempt(_with_sequences, 0.7 if _is_an_estimate(p.goal.claim) else 1)
    add_invariants(p)
    _with_sequences(p)


def by_algebra(p: Proof) -> None:
    """It needs Z3 and SymPy."""
    if p.search.sympy:
        _systems.by_algebra(p)


def _absurd(p: Proof) -> None:
    _systems.absurd(p)


def _in_stages(p: Proof) -> None:
    """The other tactics give proofs that read better, so they have a short turn before the heavier algebra."""
    if p.search.sympy and not _has_real_functions(p):
        cases.decompose(p, _in_stages)
        atoms = atoms_in(p.goal.claim, *p.goal.facts)
        if not any(base.op in RANGES and base.free for base in atoms):
            p.attempt(solve, 0.5, _WORK_OF_A_GLANCE)
            p.attempt(by_algebra, 0.3 if counters(p) else 0.7)
    solve(p)


def _has_real_functions(p: Proof) -> bool:
    return any(base.op in REAL_FUNCTIONS for base in atoms_in(p.goal.claim, *p.goal.facts, bodies=True))


def _is_an_estimate(claim: Formula) -> bool:
    bounds = [part for part in literals_in(claim) if part.relation != "="]
    return any(base.op is Op.CALL for base in atoms_in(*bounds))


def _with_sequences(p: Proof) -> None:
    """That a sequence such as `a(n) = 2 - 1/a(n - 1)` is defined may follow only from what is claimed of it."""
    parts = operands("and", p.goal.claim)
    main, others = both(*(part for part in parts if not is_general(part))), [*filter(is_general, parts)]
    names = [name for name in free_in(main) if name.whole and name.sign]
    if not (others and len(names) == 1):
        solve(p)
        return
    *conditions, claim = operands("or", main)
    general = for_all([Poly.of(names[0])], both(*map(negation, conditions)), claim)

    def by_instance(q: Proof) -> None:
        if conditions:
            q.apply("choose", claim)
        q.apply("instance", general, Poly.of(names[0]))

    p.have(general, by=solve)
    p.have(main, by=by_instance)
    p.have(both(*others), by=without(operands("and", main), solve))


def solve(p: Proof) -> None:
    _settle(p, solve)


def direct(p: Proof) -> None:
    _settle(p, direct)


def _settle(p: Proof, again: Tactic) -> None:
    if is_decidable(p.goal.claim, *p.goal.facts):
        p.attempt(refute, 0.6, _WORK_OF_A_REFUTATION)  # a large system may be easier for the simplex method
    cases.decompose(p, again, _by_one_induction if again is solve else None)
    words.prove_it_has_a_value(p)
    if _has_real_functions(p):
        p.attempt(by_algebra, 0.4 if counters(p) and again is solve else 1)
        if p.search.sympy and not counters(p):
            raise Stuck
    cases.tidy(p)
    if again is solve and is_recurrent_identity(p):
        p.attempt(_by_plain_means, 0.3, _WORK_OF_A_PLAIN_PROOF)
        decide_identity(p)
    inducts = again is solve and p.depth > 0 and bool(counters(p))
    induction_first = inducts and _is_textbook_induction(p)
    if induction_first:
        p.attempt(induct, 0.6)
    if creative := again is solve and p.depth > 0 and p.search.sympy and has_moving_terms(p):
        p.attempt(by_a_shorter_recurrence, 0.8)
        p.attempt(partial(by_differences, by=lemma_without()), 0.6)
        p.attempt(by_abel, 0.8)
        p.attempt(partial(floors.by_two_heights, by=direct), 0.4)
    first_wish = len(p.search.wishes)
    p.attempt(_close, 0.6)
    wishes = p.search.wishes[first_wish:]
    if is_decidable(p.goal.claim, *p.goal.facts):
        p.attempt(refute, 0.8)
    elif _invites_refutation(p):
        p.attempt(in_turn(align, refute), 0.4, _WORK_OF_A_REFUTATION / 3)
    _by_sure_cases(p, again)
    if creative:
        p.attempt(by_recurrence, 0.8)
    if inducts:
        p.attempt(partial(from_a_threshold, by=direct), 0.6)
    if inducts and not induction_first:
        p.attempt(induct, 0.8)
    if any(base.op is Op.FLOOR for base in atoms_in(p.goal.claim)):
        p.attempt(partial(_by_remainders_of_terms, again=again), 0.5)
    if residues := cases.residues_for(p):
        cases.by_residue(p, *residues, by=again)
    if p.depth <= 0:
        raise Stuck
    p.depth -= 1
    for wish in _useful(p, wishes)[:_MOST_WISHES]:
        p.attempt(partial(_by_wish, wish=wish, again=again), 0.7)
    if again is solve and p.depth == _DEPTH - 1:
        p.attempt(by_contraposition, 0.7)
    _by_signs_and_order(p, again)


def _by_plain_means(p: Proof) -> None:
    """A short proof by algebra or plain induction reads better than one by a recurrence for both sides."""
    inducts = p.depth > 0 and bool(counters(p))
    if inducts and _is_textbook_induction(p):
        p.attempt(induct)
    p.attempt(_close)
    if inducts:
        induct(p)


def _by_one_induction(p: Proof) -> None:
    """The step for each bound in `1 <= a(n) < 3` may need the other bound."""
    parts = operands("and", p.goal.claim)
    if p.depth > 0 and all(any(base.op is Op.CALL for base in atoms_in(part)) for part in parts):
        cases.tidy(p)
        induct(p)


def _is_textbook_induction(p: Proof) -> bool:
    """Is there a sum or a product that only grows at its end?"""
    name = counters(p)[0]
    ranges = [base for base in atoms_in(p.goal.claim) if base.op in RANGES]
    return bool(ranges) and all(name not in base.args[1].free | base.args[3].free for base in ranges)


def _close(p: Proof) -> None:
    """Prove the goal without splitting it into cases."""
    use_general_facts(p)
    if _has_variable_divisor(p):
        factorials.add_divisors(p)
    if is_multiple := bool(as_multiple(p.goal.claim)):
        align(p, binomials=False)
        p.attempt(prove_multiple)
    if any(base.op is Op.SUM and base.args[3].free - base.args[0].free for base in atoms_in(p.goal.claim)):
        p.attempt(partial(sums.simplify_claim, by=_close), 0.7)  # before the terms of related sums drift apart
    align(p, binomials=not is_multiple)
    substitute_known(p)
    use_general_facts(p)
    if isinstance(p.goal.claim, Literal) and p.claim.relation == "=" and not is_multiple:
        p.attempt(partial(floors.by_the_next_step, by=direct), 0.4)
    if _has_variable_divisor(p) and not (is_multiple and counters(p)):
        p.attempt(in_turn(reduce_quotients, refute), 0.5, _WORK_OF_A_REFUTATION)
    p.attempt(_by_relation, 0.7)
    p.attempt(partial(sums.simplify_claim, by=_close), 0.7)
    if sums.simplify_atoms(p):
        _close(p)


def _invites_refutation(p: Proof) -> bool:
    """Are there premises, if only the bounds on a floor, that no other tactic is sure to make the most of?"""
    if cases.residues_for(p) or _has_variable_divisor(p) or (as_multiple(p.goal.claim) and counters(p)):
        return False
    return bool(p.goal.facts) or any(base.op is Op.FLOOR for base in atoms_in(p.goal.claim))


def _has_variable_divisor(p: Proof) -> bool:
    found = [base for base in atoms_in(p.goal.claim, *p.goal.facts) if base.op is Op.FLOOR]
    return any(inner.op is Op.DIV for base in found for inner in base.args[0].atoms)


def _by_relation(p: Proof) -> None:
    if p.goal.claim == FALSE:
        _contradiction(p)
    {"=": prove_equation, "!=": _nonzero}.get(p.claim.relation, prove_inequality)(p)


def _nonzero(p: Proof) -> None:
    x = p.claim.poly
    p.attempt(easy)
    if is_polynomial(x) and is_integral(x):
        p.attempt(refute, 0.5, _WORK_OF_A_REFUTATION)
    for sign in 1, -1:
        if p.seems(literal(">", x * sign)):
            p.attempt(lambda p, y=x * sign: p.use("positive is nonzero", y, by=lemma_without()), 0.5)  # type: ignore[misc]
    p.attempt(partial(by_factors, by=lemma_without()), 0.5)
    if p.facts("=", "!=", ">=", ">"):
        p.apply("cases", p.claim)
        p.have(FALSE, by=lemma_without(inducts=False))


def _contradiction(p: Proof) -> None:
    p.attempt(contradict)
    for fact in p.facts("!="):
        p.attempt(partial(deny, fact=fact, by=lemma_without(fact, inducts=False)), 0.5)
    contradict(p, squares_and_products)


def deny(p: Proof, fact: Literal, by: Tactic) -> None:
    """Contradict a fact that is `!=`."""
    x = fact.poly
    p.have(literal("=", x), by=by)
    p.use("positive square", x)
    p.apply("combine", [(">", x * x)], [("any", -x), ("=", x)])


def _by_sure_cases(p: Proof, again: Tactic) -> None:
    """Case distinctions that lose nothing, and of which a goal has only so many."""
    for fact in p.goal.facts:
        if isinstance(fact, Junction):
            p.apply("branch", fact, by=again, heading="branch")
            again(p)
            raise Stuck
    for fact in p.facts(">="):
        name = fact.poly.atoms[0]
        slope, bound = solved_for(fact.poly, name) or (0, fact.poly)
        if name.op is Op.VAR and name.whole and name.sign and slope < 0 and not bound.atoms:
            if bound.constant < cases.MOST_CASES:
                cases.each_value(p, Poly.of(name), math.floor(bound.constant) + 1, again, heading="each")
                raise Stuck
    if not counters(p) and clear_facts(p, "="):
        again(p)
        raise Stuck
    for fact in p.facts("="):
        constant, factors = factored(fact.poly, p.search.sympy) if is_polynomial(fact.poly) else (1, Counter())
        if factors.total() > 1:
            first, *others = factors.elements()
            p.use("zero product", first, multiplied(others) * constant)
            p.forget([fact])
            again(p)
            raise Stuck
    for base in atoms_in(p.goal.claim, *p.goal.facts):
        if base.op is Op.ABS and not p.sign_of(base.args[0], ">="):
            cases.on_both_sides(p, at_least(base.args[0]), in_turn(align, again))
            raise Stuck


def _by_remainders_of_terms(p: Proof, again: Tactic) -> None:
    """Such a term as `a(n)` in `a(n)^2 mod 4` becomes a variable, whose remainders can be tried."""
    if not any(base.op in _TERMS for base in atoms_in(p.goal.claim)):
        raise Stuck
    align(p)
    for base in atoms_in(p.goal.claim):
        if base.op is Op.FLOOR and degree(x := base.args[0]) > 1 and all(inner.whole for inner in x.atoms):
            if terms := [inner for inner in x.atoms if inner.op in _TERMS]:
                for inner in terms:
                    p.reparametrize(inner, "Z", ZERO)
                again(p)
                raise Stuck


def _useful(p: Proof, wishes: list[Formula]) -> list[Literal]:
    """The wishes that speak of this goal's variables, and that the facts leave open."""
    parts = dict.fromkeys(part for wish in wishes for part in operands("and", wish))
    plain = [part for part in parts if isinstance(part, Literal) and is_polynomial(part.poly)]
    return [wish for wish in plain if free_in(wish) <= p.variables and not p.can(wish)]


def _by_wish(p: Proof, wish: Literal, again: Tactic) -> None:
    name = wish.poly.atoms[0]
    slope, bound = solved_for(wish.poly, name) or (0, wish.poly)
    if name.whole and name.sign and slope > 0 and not bound.atoms and 0 <= bound.constant < cases.MOST_CASES:
        cases.split_off(p, name, math.ceil(bound.constant) + (wish.relation == "!="), again)
        again(p)
    else:
        cases.on_both_sides(p, wish, again)


def _by_signs_and_order(p: Proof, again: Tactic) -> None:
    """Fix the sign of each variable, and then their order. Written by their differences, they show more signs."""
    claim = p.goal.claim
    names = sorted(p.variables)
    if isinstance(claim, Literal) and claim.relation == "=" and not p.facts("="):
        names = [name for name in names if name.whole and any(name in b.free for b in claim.poly.atoms if b.args)]
    if len(names) > 4:
        raise Stuck
    found = [base for base in atoms_in(claim) if base.op is Op.FLOOR]
    near = [(Poly.of(a), Poly.of(b)) for a, b in combinations(found, 2) if not (a.args[0] - b.args[0]).atoms]
    questions = [
        q for a, b in near for q in (at_least(a, b), at_least(b, a)) if not p.can(q) and not p.can(negation(q))
    ]
    questions = questions or [at_least(Poly.of(name)) for name in names if not name.sign]
    if not questions and isinstance(claim, Literal) and claim.relation != "=" and not counters(p):
        if p.depth < _DEPTH - 3:
            raise Stuck
        points = [Poly.of(name) for name in names]
        if len(names) < 3:
            points.append(Poly.of(1))
        questions = [at_least(x, y) for x, y in combinations(points, 2)]
        p.depth = min(p.depth, 2)

    def ask(case: Proof, pending: list[Formula]) -> None:
        if pending:
            cases.on_both_sides(case, pending[0], partial(ask, pending=pending[1:]))
        else:
            again(case)

    if questions:
        ask(p, questions)
