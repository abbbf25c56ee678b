"""A verdict and its time, from us and from a solver that reads our SMT-LIB export."""

import multiprocessing
import time
from collections.abc import Callable

import z3

import prover
from prover.base.budget import Budget
from prover.interchange import smtlib
from prover.syntax import read_statement

VERDICTS = {"unsat": "proved", "sat": "refuted"}

Outcome = tuple[str, float]  # a verdict, and the seconds that it took


def by_us(text: str, limit: float) -> Outcome:
    """Only a verdict that the kernel has checked counts."""
    started = time.perf_counter()
    return prover.prove(text, timeout=limit, strict=True).verdict, time.perf_counter() - started


def by_peer(solve: Callable[[str], str], text: str, limit: float) -> Outcome:
    """In a process of its own, since Z3 can overrun its limit by minutes."""
    script = smtlib.written(read_statement(text), Budget())
    with multiprocessing.get_context("fork").Pool(1) as pool:
        started = time.perf_counter()
        try:
            answer = pool.apply_async(solve, [script]).get(limit)
        except multiprocessing.TimeoutError:
            answer = "unknown"
        return VERDICTS.get(answer, "unknown"), time.perf_counter() - started


def by_z3(text: str, limit: float) -> Outcome:
    return by_peer(_z3_answer, text, limit)


def _z3_answer(script: str) -> str:
    solver = z3.Solver()
    solver.from_string(script)
    return str(solver.check())
