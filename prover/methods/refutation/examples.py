"""A stock of values for names: numbers, and the functions, sets and relations of numbers that books turn to."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import islice

from prover.base.errors import GaveUp
from prover.kernel.evaluate import Value
from prover.kernel.surds import Surd, square_root
from prover.methods.models.worlds import by_rank, declared_sets
from prover.syntax.reader import read_formula
from prover.terms.nodes import Op, Term, make, numeral, truth, var
from prover.terms.sorts import NUMBER, PROPOSITION, Sort, map_of, pair_of, set_of
from prover.terms.statement import Declaration, Domain, Statement
from prover.terms.walk import substitute

BREAKS = "counterexample"  # the reason of a line that gives a bound variable the value at which the claim fails

X, Y, NATURALS = var("x"), var("y"), make(Op.NUMBERS, data="N")
_PLANE = pair_of(NUMBER, NUMBER)
_MOST_COMBINED = 24

# The simplest come first.
_FUNCTIONS = """0; 1; x; x + 1; 2x; -x; x^2; abs(x); floor(x/2); -1; 2; x - 1; 1 - x; ite(x = 0, 0, x - 1);
    ite(x = 0, 1, 0); ite(x = 0, 1, ite(x = 1, 0, x)); x/2; floor(x); -x^2; x^3; ite(x = 0, 0, 1/x);
    ite(x < 0, x, x + 1); ite(x > 0, x - 1, ite(x < 0, x, 0)); 1/(abs(x) + 1)"""
_FUNCTIONS_OF_INTEGERS = "x mod 2; ite(2 divides x, 1, -1); ite(2 divides x, x + 1, x - 1); ite(2 divides x, x, 0)"
_FUNCTIONS_OF_INTEGERS += "; 2^x; 3^x; x*(x + 1)/2"
_OPERATIONS = "0; 1; x; y; x + y; x*y; x - y; abs(x - y); x + y + 1; x + 2y; ite(x < y, x, y); ite(x = y, 1, 0)"
_PROPERTIES = "x > 0; x < 0; x >= 0; x <= 0; 0 < x & x < 1; 0 <= x & x <= 1"
_PROPERTIES_OF_INTEGERS = "x > 0; x < 0; 2 divides x; ~(2 divides x)"
_RELATIONS = "x = y; x < y; x <= y; x > y; x >= y; x != y; true; y = x + 1; abs(x - y) <= 1; x + y = 0; y = 2x"


def for_name(name: Term, sort: Sort, statement: Statement) -> Sequence[Term]:
    """What to try for a name, which has this sort once natural numbers stand for elements."""
    has_elements, declaration = sort != name.sort, statement.declarations.get(name)
    if sort == NUMBER:
        return _numbers("N" if has_elements else statement.domains[name.data], statement)
    if has_elements and sort == set_of(NUMBER):
        is_a_universe = name not in statement.opened.variables or name in declared_sets(statement)
        return [NATURALS] if is_a_universe else _sets("N")
    if has_elements and sort == set_of(_PLANE):
        return _relations(Declaration(NATURALS, NATURALS))
    if declaration and sort == set_of(_PLANE) and not has_elements:
        return _relations(declaration)
    source = declaration.source if declaration else None
    return _of_sort(sort, has_elements or bool(source and (source.op is Op.RANGE or source.data in ("N", "Z"))))


def term_of(value: Value, sort: Sort) -> Term:
    """A value of the evaluator, as the core writes it."""
    if sort.is_set:
        members = [make(Op.LISTED, term_of(member, sort.parts[0])) for member in sorted(value)]
        return reduce(partial(make, Op.UNION), members) if members else make(Op.EMPTY, sort=sort)
    if sort.parts:
        return make(Op.PAIR, *map(term_of, value, sort.parts))
    if isinstance(value, Surd):
        return value.as_term()
    return truth(value) if sort == PROPOSITION else numeral(value)


def _numbers(domain: Domain, statement: Statement) -> list[Term]:
    stated = sorted(int(term.data) for term in statement.terms if term.op is Op.NUMERAL)
    values: list[Value] = [0, 1, -1, 2, Fraction(1, 2), 3, -2, *(n + step for n in stated for step in (0, 1, -1))]
    values += [*range(4, 13), -3, Fraction(-1, 2), Fraction(3, 2), Fraction(1, 3), *(-number for number in stated)]
    if domain == "R":
        root = square_root(2)
        others = [1 + root, 1 - root, square_root(3), *map(square_root, filter(None, map(abs, stated)))]
        # Evaluation has tried the rational numbers, and only irrational ones can break a claim about Q.
        is_about_q = any(term.op is Op.NUMBERS and term.data == "Q" for term in statement.terms)
        values[2 if is_about_q else len(values) : 0] = [root, -root]
        values[7 if is_about_q else len(values) : 0] = others
    allowed = [value for value in values if domain in "QR" or (type(value) is int and (domain == "Z" or value >= 0))]
    return list(dict.fromkeys(term_of(value, NUMBER) for value in allowed))


@cache
def _of_sort(sort: Sort, is_whole: bool) -> list[Term]:
    """With `is_whole`, a function need only have values at the integers."""
    if sort == PROPOSITION:
        return [truth(False), truth(True)]
    if sort == NUMBER:
        return [numeral(0), numeral(1), numeral(2), numeral(-1)]
    if sort == set_of(NUMBER):
        return _sets("R")
    if sort == set_of(_PLANE):
        integers = make(Op.NUMBERS, data="Z")
        return _relations(Declaration(integers, integers))
    if sort.is_set:
        return [make(Op.EMPTY, sort=sort), *(make(Op.LISTED, each) for each in _of_sort(sort.parts[0], is_whole))]
    if sort.is_map:
        argument = X if sort.parts[0] == NUMBER else var("p", sort.parts[0])
        return [make(Op.LAMBDA, argument, body) for body in _bodies(argument, sort.parts[1], is_whole)]
    if sort.parts:
        return list(_pairs(*(_of_sort(part, is_whole) for part in sort.parts)))
    raise GaveUp(f"there is no stock of {sort.describe(plural=True)}")


def _bodies(argument: Term, sort: Sort, is_whole: bool) -> list[Term]:
    """Terms of the sort that may vary with the argument."""
    if sort.kind == "pair":
        return list(_pairs(*(_bodies(argument, part, is_whole) for part in sort.parts)))
    if map_of(argument.sort, sort) == map_of(NUMBER, NUMBER):
        return [*_expressions(_FUNCTIONS), *(_expressions(_FUNCTIONS_OF_INTEGERS) if is_whole else ())]
    if argument.sort == _PLANE and sort == NUMBER:
        return [_at_pair(body, argument) for body in _expressions(_OPERATIONS)]
    varying = []
    if argument.sort == NUMBER and sort == set_of(NUMBER):
        varying = [make(Op.SET_OF, Y, make(Op.AND, make(Op.IN, Y, NATURALS), body)) for body in _conditions(_RELATIONS)]
    return [*_of_sort(sort, is_whole)[:2], *varying]


def _sets(domain: Domain) -> list[Term]:
    """Subsets of N or of R."""
    sets = [term_of(frozenset(members), set_of(NUMBER)) for members in ((), (0,), (1,), (0, 1))]
    sets += [make(Op.NUMBERS, data=name) for name in ("N" if domain == "N" else "NZR")]
    for name, properties in [("N", _PROPERTIES_OF_INTEGERS), ("R", _PROPERTIES), ("Z", _PROPERTIES_OF_INTEGERS)]:
        if domain != "N" or name == "N":
            inside = make(Op.IN, X, make(Op.NUMBERS, data=name))
            sets += [make(Op.SET_OF, X, make(Op.AND, inside, body)) for body in _conditions(properties)]
    return sets


def _relations(between: Declaration) -> list[Term]:
    pair = var("p", _PLANE)
    inside = make(Op.IN, pair, make(Op.CROSS, *between))
    bodies = (make(Op.AND, inside, _at_pair(body, pair)) for body in _conditions(_RELATIONS))
    return [make(Op.EMPTY, sort=set_of(_PLANE)), *(make(Op.SET_OF, pair, body) for body in bodies)]


def _pairs(*options: Sequence[Term]) -> Iterator[Term]:
    return (make(Op.PAIR, *parts) for parts in islice(by_rank(options), _MOST_COMBINED))


def _at_pair(body: Term, pair: Term) -> Term:
    return substitute(body, {X: make(Op.FIRST, pair), Y: make(Op.SECOND, pair)})


@cache
def _expressions(texts: str) -> list[Term]:
    """What stands before each text only makes x and y numbers."""
    return [read_formula(f"x + y = {text.strip()}").args[1] for text in texts.split(";")]


@cache
def _conditions(texts: str) -> list[Term]:
    return [read_formula(f"x < y -> {text.strip()}").args[1] for text in texts.split(";")]
