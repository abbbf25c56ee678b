"""First-order statements, beside Z3 and cvc5: python -m benchmarks.first_order [ID...]

Our time includes the kernel's check. The solvers get our SMT-LIB export, and give no proof.
"""

import multiprocessing
import sys
import time
from collections.abc import Callable
from functools import partial

import cvc5
import z3

import prover
from benchmarks.measure import cases, duration, report, require
from prover.base.budget import Budget
from prover.interchange import smtlib
from prover.syntax import read_statement

SECONDS = 5
AREAS = {
    "pelletier": "Pelletier's problems",
    "relations": "relations",
    "axioms": "algebra from axioms",
    "invalid": "invalid statements",
}
VERDICTS = {"unsat": "proved", "sat": "refuted"}

Outcome = tuple[str, float]  # a verdict, and the seconds that it took


def by_us(text: str) -> Outcome:
    started = time.perf_counter()
    return prover.prove(text, timeout=SECONDS, strict=True).verdict, time.perf_counter() - started


def by_peer(solve: Callable[[str], str], text: str) -> Outcome:
    """In a process of its own, since Z3 can overrun its limit by minutes."""
    script = smtlib.written(read_statement(text), Budget())
    with multiprocessing.get_context("fork").Pool(1) as pool:
        started = time.perf_counter()
        try:
            answer = pool.apply_async(solve, [script]).get(SECONDS)
        except multiprocessing.TimeoutError:
            answer = "unknown"
        return VERDICTS.get(answer, "unknown"), time.perf_counter() - started


def by_z3(text: str) -> Outcome:
    return by_peer(z3_answer, text)


def by_cvc5(text: str) -> Outcome:
    """It has one mode for proofs and one for finite models. Each gets the whole limit, and the quicker one counts."""
    outcomes = [by_peer(partial(cvc5_answer, mode), text) for mode in ("full-saturate-quant", "finite-model-find")]
    return min(outcomes, key=lambda outcome: (outcome[0] == "unknown", outcome[1]))


def z3_answer(script: str) -> str:
    solver = z3.Solver()
    solver.from_string(script)
    return str(solver.check())


def cvc5_answer(mode: str, script: str) -> str:
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption(mode, "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "statement")
    answer = ""
    while not (command := parser.nextCommand()).isNull():
        answer = command.invoke(solver, parser.getSymbolManager())
    return answer.strip()


def decided(attempt: Callable[[str], Outcome], chosen: list[dict[str, str]]) -> list[float]:
    """The seconds of each case that the attempt decides."""
    times = []
    for case in chosen:
        verdict, elapsed = attempt(case["statement"])
        if verdict != "unknown":
            require(verdict == case["verdict"])
            times.append(elapsed)
    return times


if __name__ == "__main__":
    wanted = [case for case in cases("first-order") if case["id"] in sys.argv[1:] or not sys.argv[1:]]
    by_us("(forall x: P(x)) -> P(a)")  # starts the child process
    rows, totals = [], [0, 0, 0]
    for area, title in AREAS.items():
        if chosen := [case for case in wanted if case["area"] == area]:
            results = [decided(attempt, chosen) for attempt in (by_us, by_z3, by_cvc5)]
            totals = [total + len(times) for total, times in zip(totals, results, strict=True)]
            rows.append([title, len(chosen), *(f"{len(times)}, in {duration(sum(times))}" for times in results)])
    report(
        [f"decided within {SECONDS} s each", "cases", "prover", "Z3", "cvc5"], [*rows, ["all", len(wanted), *totals]]
    )
