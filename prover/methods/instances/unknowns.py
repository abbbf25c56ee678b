"""Which numbers the solver computes, which are unknowns to it, and which are plainly whole."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from prover.terms.nodes import BINDERS, DOMAINS, QUANTIFIERS, Op, Term, in_domain, make
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain, Recurrence
from prover.terms.walk import free_in, subterms

_COMPARISONS = {Op.EQ, Op.LT, Op.LE, Op.GT, Op.GE, Op.DIVIDES, Op.CONGRUENT}
_COUNTING = (Op.FACTORIAL, Op.FIB, Op.LUCAS)
_MODULAR = (Op.MOD, Op.CONGRUENT, Op.DIVIDES)
_CONSTANT = (Op.NUMERAL, Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW)
_MOST_FACTORS = 16
LARGEST_EXPONENT = 1000  # of a numeral


def is_arithmetic(atom: Term) -> bool:
    if atom.op is Op.IN:
        return atom.args[1].op is Op.NUMBERS and atom.args[1].data in ("N", "Z")
    if atom.op is Op.HAS_VALUE:
        return isinstance(atom.data, str)
    return atom.op in _COMPARISONS and atom.args[0].sort == NUMBER


def is_foreign(number: Term) -> bool:
    """Whether a leaf must take it for a variable, as a word, a limit, or for arguments that are no numbers."""
    return number.op in (Op.WORD, Op.LIMIT) or any(arg.sort != NUMBER for arg in number.args)


def is_modular(term: Term) -> bool:
    """Whether it divides by a numeral, so that the solver knows it wherever the other arguments are whole."""
    if term.op not in _MODULAR:
        return False
    modulus = term.args[0 if term.op is Op.DIVIDES else -1]
    return modulus.op is Op.NUMERAL and type(modulus.data) is int and modulus.data > 0


def is_nonlinear(term: Term) -> bool:
    """Whether it is a product of numbers that are not constants, or a power of one."""
    is_power = term.op is Op.POW and term.args[1].op is Op.NUMERAL
    factors = term.args if term.op is Op.MUL else term.args[:1] * 2 if is_power else ()
    return sum(not all(part.op in _CONSTANT for part in subterms(factor)) for factor in factors) > 1


def is_word(term: Term, name: str) -> bool:
    """Whether it calls this word of the foundation."""
    return term.op is Op.WORD and term.data.domain is not None and term.data.name == name


def is_rationality(atom: Term) -> bool:
    return atom.op is Op.IN and atom.args[1].op is Op.NUMBERS and atom.args[1].data == "Q"


def is_number_theory(goal: Term) -> bool:
    """Whether it speaks of primes, common divisors, rationals, a variable modulus, or the factors of integers."""
    return any(map(_is_of_number_theory, subterms(goal)))


def _is_of_number_theory(term: Term) -> bool:
    if term.op in _MODULAR:
        return not is_modular(term) or any(map(is_nonlinear, subterms(term)))
    if term.op in QUANTIFIERS and term.args[0].sort == NUMBER:
        parts = subterms(term)
        return any(in_domain(term.args[0], domain) in parts for domain in "NZ") and any(map(is_nonlinear, parts))
    if term.op in QUANTIFIERS and term.args[0].sort.kind == "pair":
        parts = subterms(term)
        return any(make(Op.NUMBERS, data=domain) in parts for domain in "NZ") and any(map(is_nonlinear, parts))
    return is_beyond_arithmetic(term) or term is make(Op.NUMBERS, data="Q")


def is_beyond_arithmetic(term: Term) -> bool:
    """Whether only the library knows this notion of number theory."""
    return is_rationality(term) or (term.op is Op.WORD and term.data.domain is not None)


def assumed_domains(premises: Iterable[Term]) -> dict[Term, Domain]:
    """The variables that the premises put in N or Z."""
    domains: dict[Term, Domain] = {}
    for premise in premises:
        if premise.op is Op.IN and is_arithmetic(premise) and premise.args[0].op is Op.VAR:
            name, domain = premise.args
            domains[name] = "N" if domains.get(name) == "N" else domain.data
    return domains


def is_beyond_leaves(term: Term) -> bool:
    """Whether it is foreign, or a sum or a product with a foreign part that varies with an index."""
    if is_foreign(term) or term.op not in BINDERS:
        return is_foreign(term)
    parts = subterms(term)
    indices = {part.args[0] for part in parts if part.op in BINDERS}
    return any(is_foreign(part) and not free_in(part).isdisjoint(indices) for part in parts)


def outermost(root: Term, wanted: Callable[[Term], bool]) -> Iterator[Term]:
    seen, pending = set(), [root]
    while pending:
        if (term := pending.pop()) not in seen:
            seen.add(term)
            if term.sort == NUMBER and free_in(term) <= free_in(root) and wanted(term):
                yield term
            else:
                pending += reversed(term.args)


def sequences_in(claim: Term, recurrences: Mapping[str, Recurrence]) -> dict[str, Recurrence]:
    """Those that the claim calls, and those that they call."""
    sequences, pending = {}, [claim]
    while pending:
        for call in subterms(pending.pop()):
            if call.op is Op.CALL and call.data not in sequences:
                sequence = sequences[call.data] = recurrences[call.data]
                pending += [sequence.rule, *sequence.first.values()]
    return sequences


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
            case Op.MOD | Op.CONGRUENT | Op.DIVIDES:
                return is_modular(number) and all(map(self.is_whole, number.args))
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
