"""First-order statements, beside Z3 and cvc5: python -m benchmarks.first_order [ID...]

Our time includes the kernel's check. The solvers get our SMT-LIB export, and give no proof.
"""

import sys
from collections.abc import Callable
from functools import partial

import cvc5

from benchmarks.measure import cases, duration, report, require
from benchmarks.solvers import Outcome, by_peer, by_us, by_z3

SECONDS = 5
AREAS = {
    "pelletier": "Pelletier's problems",
    "relations": "relations",
    "axioms": "algebra from axioms",
    "invalid": "invalid statements",
}


def by_cvc5(text: str, limit: float) -> Outcome:
    """It has one mode for proofs and one for finite models. Each gets the whole limit, and the quicker one counts."""
    modes = ("full-saturate-quant", "finite-model-find")
    outcomes = [by_peer(partial(cvc5_answer, mode), text, limit) for mode in modes]
    return min(outcomes, key=lambda outcome: (outcome[0] == "unknown", outcome[1]))


def cvc5_answer(mode: str, script: str) -> str:
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption(mode, "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "statement")
    answer = ""
    while not (command := parser.nextCommand()).isNull():
        answer = command.invoke(solver, parser.getSymbolManager())
    return answer.strip()


def decided(attempt: Callable[[str, float], Outcome], chosen: list[dict[str, str]]) -> list[float]:
    """The seconds of each case that the attempt decides."""
    times = []
    for case in chosen:
        verdict, elapsed = attempt(case["statement"], SECONDS)
        if verdict != "unknown":
            require(verdict == case["verdict"])
            times.append(elapsed)
    return times


if __name__ == "__main__":
    wanted = [case for case in cases("first-order") if case["id"] in sys.argv[1:] or not sys.argv[1:]]
    by_us("(forall x: P(x)) -> P(a)", SECONDS)  # starts the child process
    rows, totals = [], [0, 0, 0]
    for area, title in AREAS.items():
        if chosen := [case for case in wanted if case["area"] == area]:
            results = [decided(attempt, chosen) for attempt in (by_us, by_z3, by_cvc5)]
            totals = [total + len(times) for total, times in zip(totals, results, strict=True)]
            rows.append([title, len(chosen), *(f"{len(times)}, in {duration(sum(times))}" for times in results)])
    report(
        [f"decided within {SECONDS} s each", "cases", "prover", "Z3", "cvc5"], [*rows, ["all", len(wanted), *totals]]
    )
