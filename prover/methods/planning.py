"""Chooses the methods for a statement, and their order."""

from collections.abc import Sequence

from prover.base.budget import SECOND, Budget
from prover.base.errors import InputError
from prover.base.lazy import lazily
from prover.kernel.leaves.finite import guards
from prover.kernel.leaves.logic.denial import Denial
from prover.kernel.leaves.logic.tables import Table
from prover.methods import INDUCTION, METHODS, RANGES, Method
from prover.methods.logic.costs import glances, is_mostly_sums, is_quick
from prover.methods.logic.table import predicted_work
from prover.terms.nodes import REAL_FUNCTIONS, Op
from prover.terms.sorts import NUMBER, PROPOSITION, map_of, pair_of
from prover.terms.statement import Statement
from prover.terms.walk import free_in, subterms

_gf2 = lazily("prover.kernel.leaves.logic.gf2")
_smt = lazily("prover.methods.numbers.smt")

CHOICES = ("auto", "table", "gf2", "diagram", "z3")
_WORTH_WAITING_FOR = 20 * SECOND
_COMPUTED = (Op.SUM, Op.PRODUCT, Op.CALL, Op.FIB, Op.LUCAS)
_HYPERGEOMETRIC = (Op.FACTORIAL, Op.BINOMIAL, Op.POW)
_FUNCTIONS = (map_of(NUMBER, NUMBER), map_of(pair_of(NUMBER, NUMBER), NUMBER))


def plan(statement: Statement, choice: str, budget: Budget) -> Sequence[Method]:
    methods = METHODS[statement.subject]
    if choice == "auto":
        if statement.subject == "logic":
            return _by_cost(statement, budget)
        return {"numbers": _for_numbers, "general": _in_general}.get(statement.subject, lambda _: methods)(statement)
    chosen = [method._replace(once=False) for method in methods if method.name == choice]
    if not chosen:
        message = f"the method `{choice}` is for logic and for relations between sets"
        raise InputError(message if choice in CHOICES else f"there is no method `{choice}`", "use the method `auto`")
    return chosen


def _in_general(statement: Statement) -> Sequence[Method]:
    small_values, limits, small_universes, calculation, search = METHODS["general"]
    if any(term.op is Op.LIMIT for term in statement.terms):
        return small_values, limits, search
    glance = search._replace(work=SECOND / 2, once=True)
    is_closed = all(name.sort == PROPOSITION for name in statement.variables)
    if is_closed and statement.families and all(term.sort in (NUMBER, PROPOSITION) for term in statement.terms):
        return small_values, small_universes, glance, RANGES, calculation, search
    if not all(name.sort == NUMBER or name.sort in _FUNCTIONS for name in statement.variables):
        return small_values, small_universes, search
    has_ranges = any(term.op in (Op.SUM, Op.PRODUCT) for term in statement.terms)
    first: Sequence[Method] = [glance]
    if statement.is_nearly_arithmetic and statement.own_words:
        first = [INDUCTION._replace(work=10 * SECOND), glance] if has_ranges else [glance, INDUCTION]
    elif statement.is_nearly_arithmetic and has_ranges and statement.claim.op is Op.EQ:
        first = [glance, INDUCTION]
    return small_values, small_universes, *first, calculation, search


def _for_numbers(statement: Statement) -> Sequence[Method]:
    small_values, polynomials, exact_points, calculation, algebra, far_values, z3, roots = METHODS["numbers"]
    first = [small_values, polynomials]
    is_solved_for = any(
        term.op is Op.EQ and [arg.op for arg in term.args] == [Op.SUM, Op.NUMERAL] for term in guards(statement)
    )
    if is_solved_for or any(term.op in _COMPUTED and not free_in(term) for term in statement.terms):
        first += [algebra._replace(work=SECOND / 2, once=True), calculation]
    if any(term.op in REAL_FUNCTIONS for term in statement.terms):
        return *first, exact_points, algebra, far_values
    if _is_a_summation(statement):
        # A short proof is quicker than the scan of small values. A long certificate should not be sought twice.
        peek, glance = small_values._replace(work=SECOND / 600), algebra._replace(work=1.5 * SECOND, once=True)
        search = algebra._replace(work=40 * SECOND)
        return peek, glance, *first, far_values._replace(work=SECOND / 5), search, z3
    if set(statement.domains.values()) == {"R"} and _smt.is_algebraic(statement):
        # Z3 decides this class, so its word is in hand before a long search for a checked proof takes up the time.
        glance = algebra._replace(work=1.5 * SECOND, once=True)
        return *first, glance, z3._replace(work=2 * SECOND), roots, exact_points, algebra, far_values
    return *first, algebra, far_values, z3, roots, exact_points


def _is_a_summation(statement: Statement) -> bool:
    """Is it an equation with a sum whose term has its index in a factorial, a binomial or an exponent?"""
    if statement.claim.op is not Op.EQ or not statement.variables:
        return False
    sums = (term.args for term in statement.terms if term.op is Op.SUM)
    parts = ((index, part) for index, *_, body in sums for part in subterms(body) if part.op in _HYPERGEOMETRIC)
    return any(index in free_in(part.args[-1] if part.op is Op.POW else part) for index, part in parts)


def _by_cost(statement: Statement, budget: Budget) -> Sequence[Method]:
    table, gf2, diagram, z3, structure = METHODS["logic"]
    names = statement.opened.variables
    if len(names) <= (16 if all(name.sort == PROPOSITION for name in names) else 3):
        return (table,)
    denial = Denial(statement, budget)
    rows = Table(denial.circuit, denial.root)
    if is_quick(rows):
        return (table,)
    cost, named = predicted_work(rows), {"gf2": gf2, "diagram": diagram}
    first = [named[name]._replace(work=work, once=True) for name, work in glances(rows).items()]
    # Structure lies in a long list of conditions. That of exclusive ors is plain to see without clauses.
    if 3 * len(_gf2.facts(denial.circuit, denial.root)) > len(rows.inputs):
        first.insert(1 if is_mostly_sums(rows) else 0, structure)
    if cost < SECOND:
        return *first, table, z3
    if cost < _WORTH_WAITING_FOR:
        return *first, z3._replace(work=SECOND / 2 + cost / 3, once=True), table, z3
    others = [method._replace(work=SECOND / 2) for method in (diagram, gf2, table)]
    return *first, z3._replace(work=6 * SECOND), *others
