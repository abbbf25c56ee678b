"""Which terms a proof about sets may use: those that have a value whatever their variables stand for."""

from collections.abc import Mapping

from prover.base.errors import GaveUp
from prover.terms.nodes import BIG_OPERATORS, BINDERS, CONNECTIVES, QUANTIFIERS, SET_OPERATORS, Op, Term
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, SET, bases
from prover.terms.statement import Domain, Statement
from prover.terms.walk import subterms

_ORDER: tuple[Domain, ...] = ("N", "Z", "Q", "R")
# These are defined everywhere. The lists are closed, so an operator that the language gains is refused.
_TOTAL = CONNECTIVES | SET_OPERATORS | {Op.VAR, Op.TRUTH, Op.NUMERAL, Op.EQ, Op.LT, Op.LE, Op.GT, Op.GE, Op.DISTINCT}
_TOTAL |= {Op.EMPTY, Op.UNIVERSE, Op.CROSS, Op.POWERSET, Op.PAIR, Op.SUBSET, Op.PSUBSET, Op.DISJOINT, Op.IN}
_TOTAL |= BIG_OPERATORS | {Op.ADD, Op.NEG, Op.MUL, Op.FLOOR, Op.CEIL, Op.ABS}


class Vocabulary:
    """Number variables have the statement's domains. All others, and all bound ones, are integers."""

    def __init__(self, statement: Statement) -> None:
        self._domains: Mapping[str, Domain] = statement.domains
        sizes = [term for term in statement.terms if term.op is Op.CARD]
        self._finite = {base for size in sizes for base in bases(size.args[0].sort)}

    def domains(self, *roots: Term) -> dict[Term, Domain]:
        """A domain for each number among the subterms. Raises `GaveUp` unless all of them are sure to be defined."""
        terms = subterms(*roots)
        bound = {term.args[0] for term in terms if term.op in BINDERS}
        found: dict[Term, Domain] = {}
        for term in terms:
            if not self._is_defined(term, [found[arg] for arg in term.args if arg.sort == NUMBER]):
                raise GaveUp(f"beside sets, `{term.op.value}` is handled only where it is plainly defined")
            if term.op is Op.VAR and term.sort == NUMBER:
                # A name may be free in one place and bound in another, so it gets the wider domain of the two.
                found[term] = _widest(self._domains.get(term.data, "Z"), "Z" if term in bound else "N")
            elif term.sort == NUMBER:
                found[term] = _domain(term, [found[arg] for arg in term.args if arg.sort == NUMBER])
        return found

    def _is_defined(self, term: Term, domains: list[Domain]) -> bool:
        if term.sort.parts and not bases(term.sort) <= {ELEMENT, INDEX}:
            return False
        whole = set(domains) <= {"N", "Z"}
        match term.op, [arg.data if arg.op is Op.NUMERAL else 0 for arg in term.args]:
            case Op.CARD, _:
                return bases(term.args[0].sort) <= self._finite
            case Op.DIV, [_, divisor]:
                return bool(divisor != 0)
            case Op.POW, [base, _]:
                minus_one = term.args[0].op is Op.NEG and term.args[0].args[0].data == 1
                return domains[1] == "N" or (domains[1] == "Z" and (base != 0 or minus_one))
            case Op.MOD | Op.CONGRUENT, [*_, modulus]:
                return whole and modulus > 0
            case Op.DIVIDES, _:
                return whole
            case Op.BINOMIAL, _:
                return domains[1] in ("N", "Z")
            case Op.FACTORIAL | Op.FIB | Op.LUCAS | Op.HARMONIC, _:
                return domains == ["N"]
            case Op.BIG_INTERSECT, _ if term.sort != SET:
                return False
            case op, [_, _, _, _] if op in BIG_OPERATORS:
                return set(domains[1:3]) <= {"N", "Z"}
            case op, _ if op in QUANTIFIERS:
                return not domains
            case Op.AT, _:
                return term.sort != NUMBER and {arg.sort for arg in term.args} <= {NUMBER, INDEX}
        return term.op in _TOTAL and not term.sort.is_map


def _domain(term: Term, domains: list[Domain]) -> Domain:
    match term.op:
        case Op.NUMERAL:
            return "Q" if term.data.denominator != 1 else "N" if term.data >= 0 else "Z"
        case Op.CARD | Op.MOD | Op.FACTORIAL | Op.FIB | Op.LUCAS:
            return "N"
        case Op.FLOOR | Op.CEIL:
            return "Z"
        case Op.ADD | Op.MUL | Op.ABS:
            return _widest(*domains)
        case Op.NEG:
            return _widest(domains[0], "Z")
        case Op.SUM | Op.PRODUCT:
            return domains[-1]
        case Op.POW | Op.BINOMIAL if domains[1] == "N":
            return domains[0]
    return "R"


def _widest(*domains: Domain) -> Domain:
    return max(domains, key=_ORDER.index)
