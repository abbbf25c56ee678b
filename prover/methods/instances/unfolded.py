"""The textbook step for a recursion: open the calls of the goal, use what is known of the inner ones, and compute.

It needs no search, since one leaf takes all the cases at once, with a letter for each call.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from prover.algebra.linear_forms import gap
from prover.base.budget import Budget
from prover.kernel.atoms import Numbering
from prover.methods.instances.citations import Citation, Congruence
from prover.methods.instances.ground import Setting, premises_of
from prover.methods.instances.matching import Match
from prover.methods.instances.recursions import Hypothesis, Unfolding, is_own_word
from prover.methods.instances.shapes import closed, hole, replaced
from prover.methods.instances.theorems import Theorem, Use, known, proved
from prover.methods.instances.unknowns import assumed_domains, is_arithmetic, is_beyond_leaves, is_modular, is_word
from prover.methods.numbers import induction
from prover.terms.nodes import CONNECTIVES, Op, Term, has_value, implies, joined, var
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.statement import Statement
from prover.terms.walk import fresh_name, names_in


def by_unfolding(
    setting: Setting, goal: Term, hypotheses: Sequence[Hypothesis], times: int, budget: Budget
) -> list[Citation]:
    """Facts from which the goal follows by logic, if it is enough to open the calls so many times."""
    facts: dict[Citation, None] = {}
    calls = stated = _calls(goal)
    for _ in range(times):
        facts |= dict.fromkeys(map(Unfolding, calls))
        calls = _calls(*(fact.formula for fact in facts))
        calls += [other for call in calls if call not in stated for other in _partners(call) if other not in calls]
    divisors = (term.args for term in closed(goal) if is_word(term, "gcd"))
    facts |= dict.fromkeys(known("euclids_algorithm").at(a=a, b=b) for a, b in divisors)
    inner = [call for call in calls if call not in stated]
    facts |= dict.fromkeys(each for hypothesis in hypotheses for call in inner for each in hypothesis.instances(call))
    calls = _calls(goal, *(fact.formula for fact in facts))
    facts |= dict.fromkeys(use for lemma in setting.lemmas for call in calls for use in _uses(lemma, call))
    terms = dict.fromkeys(term for formula in (goal, *(fact.formula for fact in facts)) for term in closed(formula))
    facts |= dict.fromkeys(_cases(term) for term in terms if term.op is Op.CASES)
    facts |= dict.fromkeys(known("remainder").at(a=term.args[0], m=term.args[1]) for term in terms if _is_partial(term))
    facts |= dict.fromkeys(_congruences([term for term in terms if is_own_word(term)]))
    return [*facts, _by_a_leaf(setting, [fact.formula for fact in facts], goal, budget)]


def _calls(*formulas: Term) -> list[Term]:
    return list(dict.fromkeys(term for formula in formulas for term in closed(formula) if is_own_word(term)))


def _partners(call: Term) -> list[Term]:
    """The words that are defined together with this one, at the same arguments."""
    return [word(*call.args) for word in call.data.group if len(word.parameters) == len(call.args)]


def _uses(lemma: Theorem, call: Term) -> Iterator[Use]:
    for pattern in _calls(lemma.body):
        match = Match(lemma.variables).extended(pattern, call)
        if match and len(match.values) == len(lemma.variables):
            yield lemma.use(match)


def _cases(term: Term) -> Use:
    test, then, otherwise = term.args
    return known("cases").at(p=test, x=then, y=otherwise)


def _congruences(calls: list[Term]) -> Iterator[Congruence]:
    """For the calls whose arguments are written differently, but are plainly equal."""
    for one, other in combinations(calls, 2):
        if one.data == other.data and all(gap(*pair) == 0 for pair in zip(one.args, other.args, strict=True)):
            holes = [hole(place, arg) for place, arg in enumerate(one.args)]
            changes = tuple(zip(holes, one.args, other.args, strict=True))
            yield from (Congruence(context, changes) for context in (one.data(*holes), has_value(one.data(*holes))))


def _by_a_leaf(setting: Setting, facts: list[Term], goal: Term, budget: Budget) -> Use:
    whole = implies(joined(Op.AND, facts), goal)
    number, taken = Numbering(), names_in(whole)
    by_number: dict[int, Term] = {}
    letters = {}
    for term in filter(_is_opaque, closed(whole)):
        letters[term] = by_number.setdefault(number(term), var(fresh_name("x", taken), term.sort))
        taken.add(letters[term].data)
    claim = replaced(whole, letters)
    assumed = assumed_domains(premises_of(goal))
    sequences = setting.recurrences if any(term.op is Op.CALL for term in closed(claim)) else {}
    names = Statement(claim, recurrences=sequences).variables
    domains = {name.data: assumed.get(name, "R") for name in names if name.sort == NUMBER}
    statement = Statement(claim, domains=domains, recurrences=sequences)
    theorem = proved("arithmetic", statement, induction.attempt(statement, budget).evidence or {})
    match = Match(theorem.variables)
    match.values = {letter: term for term, letter in letters.items()}
    return theorem.use(match)


def _is_partial(term: Term) -> bool:
    """An instance of the hypothesis names a remainder even where its modulus is 0."""
    return term.op is Op.MOD and not is_modular(term)


def _is_opaque(term: Term) -> bool:
    if term.sort == NUMBER:
        return is_beyond_leaves(term) or _is_partial(term)
    is_plain = term.op in CONNECTIVES or term.op in (Op.VAR, Op.TRUTH) or is_arithmetic(term)
    return term.sort == PROPOSITION and (term.op is Op.HAS_VALUE or not is_plain)
