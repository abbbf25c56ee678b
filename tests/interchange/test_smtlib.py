"""Z3 finds the SMT-LIB export unsatisfiable exactly when the statement holds."""

from random import Random

import pytest
import z3

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.interchange import smtlib
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.syntax import read_statement
from tests.oracles import seeds
from tests.oracles.course import Texts


def holds_for_z3(statement):
    """None if Z3 cannot tell within a fixed amount of work."""
    solver = z3.Solver(ctx=z3.Context())
    solver.set("rlimit", 200_000)
    solver.from_string(smtlib.written(statement, Budget()))
    return {"unsat": True, "sat": False, "unknown": None}[str(solver.check())]


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("exists x in R: 2x = 1", True),
        ("exists x in Z: 2x = 1", False),
        ("exists x in R: 1/x = 2", True),
        ("exists x in R: 0/x = 1", False),
        ("~(forall x in R: 0*(1/x) != 0)", False),
        ("{k in Z: 4 divides k} subset {n in Z: even(n)}", True),
        ("[0, 1) subset {0..1}", False),
        ("min({x in N: x > 2}) = 3", True),
        ("max({1, a}) = a", False),
        ("sqrt(x^2) = abs(x)", True),
        ("gcd(12, 18) = 6", True),
        ("given f: A -> B; given g: B -> C; injective(g compose f) -> injective(f)", True),
        ("given f: A -> B; given g: B -> C; injective(g compose f) -> injective(g)", False),
        ("given f: Z -> Z; f(x) = f(x) for x in R", False),
        ("given f: Z -> N; f(n) > -1/2", True),
        ("given f: A -> B cross C; x in A -> second(f(x)) in C", True),
        ("given S: relation on A; transitive(S) -> S compose S subset S", True),
        ("given S, T: relation on A; transitive(S) & transitive(T) -> transitive(S union T)", False),
        ("let a(0) = 1; let a(n) = 2*a(n - 1) + c; a(2) = 4 + 3c", True),
    ],
)
def test_known_verdicts(text, holds):
    assert holds_for_z3(read_statement(text)) is holds


@pytest.mark.slow
def test_closed_statements_have_the_value_that_the_evaluator_finds():
    answers = []
    for seed in seeds(120):
        statement = read_statement(Texts(Random(seed), has_unknowns=False).statement(depth=2))
        try:
            holds = World({}, Budget()).value(statement.claim)
        except Undefined:
            holds = False
        answers.append(holds_for_z3(statement))
        assert answers[-1] in (holds, None), statement.source
    assert min(answers.count(True), answers.count(False)) >= 20


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("card({1..n}) = n", "has no counterpart"),
        ("let a(0) = 1; let a(n) = a(n - 1); ~(exists k in Z: a(k) = 2)", "`exists` over the recursion `a`"),
        ("given f: N -> powerset(N); ~surjective(f)", "not exported as members"),
    ],
)
def test_what_cannot_be_exact_is_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        smtlib.written(read_statement(text), Budget())
