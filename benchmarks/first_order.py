"""First-order statements, beside Z3 and cvc5: python -m benchmarks.first_order [ID...]

Our time includes the kernel's check. The solvers get our SMT-LIB export, and give no proof.
"""

import sys
import time
from collections.abc import Callable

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


def exported(text: str) -> str:
    return smtlib.written(read_statement(text), Budget())


def by_us(text: str) -> str:
    return prover.prove(text, timeout=SECONDS, strict=True).verdict


def by_z3(text: str) -> str:
    solver = z3.Solver()
    solver.from_string(exported(text))
    solver.set(timeout=1000 * SECONDS)
    return VERDICTS.get(str(solver.check()), "unknown")


def by_cvc5(text: str) -> str:
    """It has one mode for proofs and one for finite models, and each gets the whole limit."""
    for mode in ("full-saturate-quant", "finite-model-find"):
        solver = cvc5.Solver(cvc5.TermManager())
        solver.setOption("tlimit-per", str(1000 * SECONDS))
        solver.setOption(mode, "true")
        parser = cvc5.InputParser(solver)
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, exported(text), "statement")
        while not (command := parser.nextCommand()).isNull():
            answer = command.invoke(solver, parser.getSymbolManager()).strip()
            if answer in VERDICTS:
                return VERDICTS[answer]
    return "unknown"


def decided(attempt: Callable[[str], str], chosen: list[dict[str, str]]) -> tuple[int, float]:
    """How many cases the attempt decides, and the seconds that those take."""
    times = []
    for case in chosen:
        started = time.perf_counter()
        if (verdict := attempt(case["statement"])) != "unknown":
            require(verdict == case["verdict"])
            times.append(time.perf_counter() - started)
    return len(times), sum(times)


if __name__ == "__main__":
    wanted = [case for case in cases("first-order") if case["id"] in sys.argv[1:] or not sys.argv[1:]]
    by_us("(forall x: P(x)) -> P(a)")  # starts the child process
    rows, totals = [], [0, 0, 0]
    for area, title in AREAS.items():
        if chosen := [case for case in wanted if case["area"] == area]:
            results = [decided(attempt, chosen) for attempt in (by_us, by_z3, by_cvc5)]
            totals = [total + count for total, (count, _) in zip(totals, results, strict=True)]
            rows.append([title, len(chosen), *(f"{count}, in {duration(seconds)}" for count, seconds in results)])
    report(
        [f"decided within {SECONDS} s each", "cases", "prover", "Z3", "cvc5"], [*rows, ["all", len(wanted), *totals]]
    )
