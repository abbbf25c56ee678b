"""Which numbers the solver computes, which are unknowns to it, and which are plainly whole."""

from collections.abc import Iterable, Mapping

from prover.terms.nodes import BINDERS, DOMAINS, Op, Term
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain

_COMPARISONS = {Op.EQ, Op.LT, Op.LE, Op.GT, Op.GE, Op.DIVIDES, Op.CONGRUENT}
_COUNTING = (Op.FACTORIAL, Op.FIB, Op.LUCAS)
_MOST_FACTORS = 16
LARGEST_EXPONENT = 1000  # of a numeral


def is_arithmetic(atom: Term) -> bool:
    if atom.op is Op.IN:
        return atom.args[1].op is Op.NUMBERS and atom.args[1].data in ("N", "Z")
    if atom.op is Op.HAS_VALUE:
        return isinstance(atom.data, str)
    return atom.op in _COMPARISONS and atom.args[0].sort == NUMBER


def is_foreign(number: Term) -> bool:
    """Whether a leaf must take it for a variable, since it is a word or its arguments are not all numbers."""
    return number.op is Op.WORD or any(arg.sort != NUMBER for arg in number.args)


def is_modular(term: Term) -> bool:
    """Whether it divides by a numeral, so that the solver knows it wherever the other arguments are whole."""
    if term.op not in (Op.MOD, Op.CONGRUENT, Op.DIVIDES):
        return False
    modulus = term.args[0 if term.op is Op.DIVIDES else -1]
    return modulus.op is Op.NUMERAL and type(modulus.data) is int and modulus.data > 0


def assumed_domains(premises: Iterable[Term]) -> dict[Term, Domain]:
    """The variables that the premises put in N or Z."""
    domains: dict[Term, Domain] = {}
    for premise in premises:
        if premise.op is Op.IN and is_arithmetic(premise) and premise.args[0].op is Op.VAR:
            name, domain = premise.args
            domains[name] = "N" if domains.get(name) == "N" else domain.data
    return domains


class Domains:
    """What is plain of each number from its form, given the domains of some variables. The others are real."""

    def __init__(self, variables: Mapping[Term, Domain]) -> None:
        self.known = dict(variables)

    def of(self, number: Term) -> Domain:
        if number not in self.known:
            self.known[number] = "R" if number.op in BINDERS else self._from_form(number)
        return self.known[number]

    def is_whole(self, number: Term) -> bool:
        return self.of(number) in ("N", "Z")

    def is_computed(self, number: Term) -> bool:
        """Whether the solver knows the operator, which has a value whatever its arguments are."""
        last = number.args[-1].data if number.args and number.args[-1].op is Op.NUMERAL else None
        match number.op:
            case Op.DIV:
                return bool(last)
            case Op.POW:
                most = LARGEST_EXPONENT if number.args[0].op is Op.NUMERAL else _MOST_FACTORS
                return type(last) is int and 0 <= last <= most
            case Op.MOD | Op.CONGRUENT:
                return is_modular(number) and all(map(self.is_whole, number.args))
            case Op.DIVIDES:
                return all(map(self.is_whole, number.args))
        return number.op in (Op.NUMERAL, Op.ADD, Op.NEG, Op.MUL, Op.ABS, Op.FLOOR, Op.CEIL, *_COMPARISONS)

    def _from_form(self, number: Term) -> Domain:
        parts = [self.of(arg) for arg in number.args if arg.sort == NUMBER]
        match number.op:
            case Op.NUMERAL if number.data.denominator == 1:
                return "N" if number.data >= 0 else "Z"
            case Op.CARD:
                return "N"
            case Op.MOD if self.is_computed(number):
                return "N"
            case op if op in _COUNTING and parts == ["N"]:
                return "N"
            case Op.FLOOR | Op.CEIL:
                return "Z"
            case Op.ADD | Op.MUL | Op.ABS:
                return _widest(*parts)
            case Op.NEG:
                return _widest(*parts, "Z")
            case Op.POW | Op.BINOMIAL if parts[1] == "N":
                return parts[0]
        return "R"


def _widest(*domains: Domain) -> Domain:
    return max(domains, key=DOMAINS.index)
