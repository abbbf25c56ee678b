"""What the library knows of coprime numbers and of primes, as facts of arithmetic."""

from contextlib import suppress

from prover.base.errors import GaveUp
from prover.methods.bench import Bench
from prover.methods.calculation.relaxation import Relaxation
from prover.methods.instances.theorems import known
from prover.methods.instances.unknowns import is_word
from prover.terms.nodes import Op, Term, numeral
from prover.terms.walk import subterms


def add_lowest_terms(bench: Bench, goal: Term) -> list[str]:
    """Two coprime names whose ratio is known are its numerator and its denominator."""
    methods = []
    for premise in bench.premises:
        if premise.op is Op.EQ and is_word(premise.args[0], "gcd") and premise.args[1] is numeral(1):
            if all(name.op is Op.VAR for name in premise.args[0].args):
                with suppress(GaveUp):
                    _add_denominator(bench, *premise.args[0].args)
                    methods.append("a fraction in lowest terms")
                bench.writer.budget.check(0)
    return methods


def _add_denominator(bench: Bench, p: Term, q: Term) -> None:
    relaxation = Relaxation(bench.premises, bench.writer.budget)
    size = relaxation.letters.normal(q)
    if (values := relaxation.values([p, q], (">", size))) is None:
        raise GaveUp("the ratio is not known")
    ratio = values[0] / values[1]
    if relaxation.values([], ("!=", relaxation.letters.normal(p) - size * ratio)) is not None:
        raise GaveUp("the ratio is not fixed")
    use = known("same_denominator").at(p=p, q=q, a=numeral(ratio.numerator), b=numeral(ratio.denominator))
    coprime = use.formula.args[0].args[-2]
    bench.add(bench.computed(coprime), is_premise=False)
    bench.add(bench.remark("ratio", bench.conclude(use.formula.args[0].args[-1])))
    bench.apply(use)


def add_small_primes(bench: Bench, goal: Term) -> list[str]:
    """A goal about remainders may need only that a prime has no small divisor."""
    primes = [fact.formula.args[0] for fact in bench.facts if is_word(fact.formula, "prime")]
    if not any(part.op in (Op.DIVIDES, Op.MOD, Op.CONGRUENT) for part in subterms(goal)):
        return []
    for prime in primes:
        bench.apply(known("small_primes").at(p=prime))
    return ["the remainders of a prime"] * bool(primes)
