"""The instances of functional equations that give the values in a problem: a chain of them, or an induction."""

from prover.methods.bench import Bench
from prover.methods.calculation.chains import MOST_USED
from prover.methods.calculation.equations import Equation, Instance
from prover.methods.calculation.inductions import Inductions
from prover.methods.leaf_steps import is_for_a_leaf
from prover.methods.plain_values import plain_value
from prover.terms.nodes import Op, Term, numeral, truth
from prover.terms.walk import subterms

_VALUES_OF_AN_IDENTITY = [numeral(value) for value in (0, 1, -1, 2, -2, 3, -3, 4, 5, 6, 7, 8)]


def add_instances(bench: Bench, goal: Term) -> list[str]:
    equations = [equation for equation in map(Equation, bench.general_facts) if equation.is_one]
    for identity in (equation for equation in equations if not equation.calls and len(equation.names) == 1):
        _add_values_of(bench, identity)
    methods = ["values of an identity"] if any(not equation.calls for equation in equations) else []
    if any(equation.calls for equation in equations) and is_for_a_leaf(goal):
        methods += _add_calls(Inductions(bench, goal))
    return methods


def _add_values_of(bench: Bench, identity: Equation) -> None:
    """Enough to fix a polynomial of the degree that its powers and products may come to."""
    powers = [part.args[1].data for part in subterms(identity.body) if part.op is Op.POW]
    degree = max([2, *(exponent for exponent in powers if type(exponent) is int)])
    instances = (Instance(identity, (value,)) for value in _VALUES_OF_AN_IDENTITY)
    budget = bench.writer.budget
    possible = [each for each in instances if plain_value(each.of(identity.guard), budget) is not truth(False)]
    for instance in possible[: degree + 2]:
        bench.use(identity.fact, instance.values)


def _add_calls(search: Inductions) -> list[str]:
    method = "instances of the equations"
    if (chain := search.settling()) is None:
        if [call for call in search.stated if search.by_a_progression(call)] or search.on_the_goal():
            method = "induction"
        chain = sources if len(sources := search.sources()) <= MOST_USED else set()
    search.write(chain, [search.goal, *search.bench.premises])
    return [method]
