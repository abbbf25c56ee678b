"""The plain relations among the premises, for a solver that takes every unknown for a real. It only guides a search."""

from collections.abc import Sequence
from fractions import Fraction

from prover.algebra.normal_forms import atoms_in
from prover.backends.real_solver import RealSolver, Relation
from prover.base.budget import SECOND, Budget
from prover.kernel.leaves.numbers.formulas import Literal, operands
from prover.kernel.leaves.numbers.functions import prime_factors
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.instances.numbers.letters import Letters
from prover.methods.instances.unknowns import Domains, assumed_domains
from prover.terms.nodes import Op, Term, joined, make, numeral, with_args
from prover.terms.walk import fold

_WORK = SECOND / 10


class Relaxation:
    def __init__(self, premises: Sequence[Term], budget: Budget) -> None:
        self.premises, self.domains, self._budget = premises, assumed_domains(premises), budget
        self.letters = Letters(Domains(self.domains))
        parts = (
            part
            for each in premises
            if each.op is not Op.IN
            for part in operands("and", self.letters.normal(fold(each, _apart)))
        )
        self.relations: list[Relation] = [(part.relation, part.poly) for part in parts if isinstance(part, Literal)]
        self.relations += [(">=", self.letters.normal(name)) for name, domain in self.domains.items() if domain == "N"]
        for base in atoms_in(*(x for _, x in self.relations)):
            x = Poly.of(base)
            if base.op is Op.DIV:
                self.relations.append(("=", x * base.args[0] - 1))
            elif base.op in (Op.SQRT, Op.ABS) and not base.square:
                self.relations.append(("=", x * x - base.args[0] ** (1 if base.op is Op.SQRT else 2)))
            elif base.op is Op.FLOOR:
                self.relations += [(">=", base.args[0] - x), (">", x + 1 - base.args[0])]

    def values(self, names: Sequence[Term], *more: Relation) -> list[Fraction] | None:
        """At some solution that meets these relations too. None if none is found."""
        solution = RealSolver([*self.relations, *more], self._budget, _WORK).solution()
        if not isinstance(solution, dict):
            return None
        return [solution.get(self.letters.atom(name), Fraction(0)) for name in names]


def _apart(term: Term, args: list[Term]) -> Term:
    """A logarithm in terms of those of its factors, as if each were positive."""
    if term.op not in (Op.LN, Op.LOG):
        return with_args(term, args)
    return make(Op.DIV, *map(_logarithm, args)) if term.op is Op.LOG else _logarithm(args[0])


def _logarithm(x: Term) -> Term:
    match x.op, x.args:
        case Op.MUL, factors:
            return make(Op.ADD, *map(_logarithm, factors))
        case Op.DIV, (above, below):
            return make(Op.ADD, _logarithm(above), make(Op.NEG, _logarithm(below)))
        case Op.POW | Op.REAL_POWER, (base, exponent):
            return make(Op.MUL, exponent, _logarithm(base))
        case Op.SQRT, (square,):
            return make(Op.DIV, _logarithm(square), numeral(2))
        case Op.NUMERAL, _ if x.data > 0:
            powers = prime_factors(Fraction(x.data)).items()
            return joined(Op.ADD, [make(Op.MUL, numeral(times), make(Op.LN, numeral(p))) for p, times in powers])
    return make(Op.LN, x)
