"""Shows the counterexample of a refutation by the core, whose values are terms."""

from contextlib import suppress

from prover.base.budget import current_budget
from prover.base.errors import GaveUp
from prover.kernel.arithmetic import Undefined
from prover.kernel.definedness import all_of
from prover.kernel.evaluate import World
from prover.kernel.proof import Instance, Proof
from prover.methods.instances.matching import at
from prover.methods.refutation.examples import BREAKS, X, Y
from prover.render.steps import Field, Inline, Step
from prover.syntax.printer import show
from prover.terms.nodes import Op, Term, equal, make, with_args
from prover.terms.statement import Statement
from prover.terms.walk import confinement, conjuncts, fold, free_in, natural_order, substitute

_PAIR = make(Op.PAIR, X, Y)


def values(statement: Statement, proof: Proof) -> dict[str, str | bool]:
    """Text that can be pasted back. A function is its equation, such as `f(x) = x + 1`."""
    found: dict[str, str | bool] = {}
    for name, value in [*_named(statement, proof), *_bound(proof)]:
        shown = _equation(name, value) if name.sort.is_map else _readable(value)
        found.setdefault(name.data, value.data if value.op is Op.TRUTH else show(shown))
    return found


def fields(statement: Statement, proof: Proof) -> list[Step]:
    steps: list[Step] = []
    for label, pairs in ("counterexample", _named(statement, proof)), ("fails at", _bound(proof)):
        parts: list[Inline] = [part for name, value in pairs for part in (", ", _equation(name, value))]
        steps += [Field(label, parts[1:])] if parts else []
    if lines := _breaking(proof):
        quantifier, (value,) = lines[-1].quantified, lines[-1].terms
        there = at(quantifier, value)
        if quantifier.op is Op.FORALL and confinement(quantifier) and there.args[0].op is Op.IN:
            there = there.args[1]
        steps.append(Field("false there" if quantifier.op is Op.FORALL else "true there", [_readable(there)]))
    return steps


def _named(statement: Statement, proof: Proof) -> list[tuple[Term, Term]]:
    """Without the universes that the meaning adds."""
    own = {name.data for name in statement.variables} | set(statement.families)
    pairs = proof.counterexample.values if proof.counterexample else ()
    return sorted((pair for pair in pairs if pair[0].data in own), key=lambda pair: natural_order(pair[0].data))


def _bound(proof: Proof) -> list[tuple[Term, Term]]:
    return [(line.quantified.args[0], line.terms[0]) for line in _breaking(proof)]


def _breaking(proof: Proof) -> list[Instance]:
    return [line for line in proof.lines if isinstance(line, Instance) and line.reason == BREAKS]


def _equation(name: Term, value: Term) -> Term:
    if value.op is not Op.LAMBDA:
        return equal(name, _readable(value))
    variable, body = value.args
    argument = _PAIR if variable.sort == _PAIR.sort else variable
    return equal(make(Op.APPLY, name, argument), _readable(substitute(body, {variable: argument})))


def _readable(root: Term) -> Term:
    """The core writes a list as a union, and a pair of numbers as one variable."""

    def rebuilt(term: Term, args: list[Term]) -> Term:
        if term.op is Op.UNION and all(arg.op is Op.LISTED for arg in args):
            return make(Op.LISTED, *(member for arg in args for member in arg.args))
        if term.op is Op.AND:
            return all_of(arg for arg in args if not _goes_without_saying(arg))
        term = with_args(term, args)
        if term.op is Op.SET_OF and args[0].sort == _PAIR.sort and (plane := confinement(term)):
            condition = substitute(all_of(conjuncts(args[1])[1:]), {args[0]: _PAIR})
            return make(Op.SPELLED, _PAIR, plane, condition, term, data="builder")
        return term

    return fold(root, rebuilt)


def _goes_without_saying(formula: Term) -> bool:
    """Such as `4 in Z`, and the `x in N -> x in N` by which a declared function has a value."""
    if formula.op is Op.IMPLIES:
        return formula.args[0] is formula.args[1]
    if formula.op is Op.IN and formula.args[1].op in (Op.NUMBERS, Op.CROSS) and not free_in(formula):
        with suppress(GaveUp, Undefined):
            return bool(World({}, current_budget()).value(formula))
    return False
