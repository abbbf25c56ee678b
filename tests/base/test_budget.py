"""Work is counted, and only the time limit reads the clock."""

import os
import subprocess
import sys
import time

import pytest

from prover.api.prove import settle
from prover.backends import worker
from prover.base import budget as budgets
from prover.base.budget import SECOND, Budget
from prover.base.errors import NotApplicable, OutOfTime, OutOfWork
from prover.syntax import read_statement

STATEMENTS = [
    "sum(i^3, i=1..n) = (n(n + 1)/2)^2",
    "2^n > n^2",
    "sum(i, i=1..n) = n^2/2",
    " | ".join(f"p{i} & q{i}" for i in range(12)),
    "powerset(A intersect B) = powerset(A) intersect powerset(B)",
    "axiom G.a: forall point P: exists line l: P on l; axiom G.b: exists point P: true; from G: exists line l: true",
]
SLOW_STATEMENTS = [
    "sum(binomial(n, k)^2, k=0..n) = binomial(2n, n)",
    "a^2 + b^2 = c^2 -> 2 divides a or 2 divides b",
    "axiom G.a: forall line l: exists exactly 3 point P: P on l; from G: exists at most 2 line l: true",
]


def test_shares_count_on_one_meter():
    whole = Budget()
    attempt = whole.share(work=10)
    half = attempt.share(0.5)
    half.check(5)
    with pytest.raises(OutOfWork):
        half.check()
    assert (whole.spent, attempt.allowance, attempt.share(work=99).allowance) == (6, 4, 4)
    assert (attempt.fell_short, whole.fell_short) == (True, False)


def test_more_work_would_not_help_a_fixed_share():
    attempt = Budget().share(work=10)
    with pytest.raises(OutOfWork):
        attempt.share(work=2).check(3)
    assert not attempt.fell_short


def test_only_sparing_moves_the_deadline(monkeypatch):
    monkeypatch.setattr(budgets, "monotonic", lambda: 0)
    whole = Budget(10)
    share, early = whole.share(0.1, work=5), whole.sparing(0.5)
    monkeypatch.setattr(budgets, "monotonic", lambda: 9)
    share.check()
    with pytest.raises(OutOfTime):
        early.check()


def test_z3_in_the_child_keeps_to_its_allowance_and_reports_its_work():
    cubes = "(declare-const x Int)(declare-const y Int)(declare-const z Int)"
    cubes += "(assert (= (+ (* x x x) (* y y y) (* z z z)) 114))"
    share = Budget(120).share(work=SECOND / 20)
    with pytest.raises(OutOfWork):
        worker.call("prover.backends.arithmetic:solve", cubes, [], budget=share)
    assert share.fell_short
    assert SECOND / 20 < share.spent < SECOND / 10


def test_a_method_that_does_not_apply_says_so_from_the_child_too():
    request = "prover.deciding.pipeline:attempt_on_source", "prover.methods.refutation.exact_points", "n^2 >= n", {}
    with pytest.raises(NotApplicable):
        worker.call(*request, budget=Budget(120))


def outcome(text, limit):
    budget = Budget(limit)
    result = settle(read_statement(text), budget)
    return (result.verdict, result.method, result.notes, result.certificate), budget.spent


@pytest.mark.parametrize("text", [*STATEMENTS, *(pytest.param(s, marks=pytest.mark.slow) for s in SLOW_STATEMENTS)])
def test_the_speed_of_the_machine_changes_nothing(text, monkeypatch):
    """The child's work is done here, so that it sees the same clock."""
    monkeypatch.setattr(worker, "_calls_run_here", True)
    monkeypatch.setattr(budgets, "monotonic", lambda: 0.0)
    instant, work = outcome(text, 100)
    monkeypatch.setattr(budgets, "monotonic", lambda: time.process_time() * 10**6)
    assert outcome(text, 10**10) == (instant, pytest.approx(work, rel=0.01))
    assert instant[0] != "unknown"


@pytest.mark.slow
def test_the_seed_of_hashes_changes_nothing():
    program = "import sys, prover\nfor s in sys.argv[1:]: r = prover.prove(s, timeout=0); print(r, r.method, r.notes)"
    command = [sys.executable, "-c", program, *STATEMENTS]
    first, second = (subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12")
    assert first == second
