"""First-order theorems, beside Z3 and cvc5 with plain quantifiers: python -m benchmarks.first_order [ID...]

Our time includes the kernel's check. The solvers give no proof, and their time leaves out the translation.
"""

import sys
import time
from collections.abc import Callable
from functools import reduce
from typing import Any

import cvc5
import z3

import prover
from benchmarks.measure import cases, duration, report, require
from prover.syntax import read_statement
from prover.terms.nodes import Op, Term, unpaired
from prover.terms.sorts import ELEMENT, NUMBER, PROPOSITION

SECONDS = 5
AREAS = {"pelletier": "Pelletier's problems", "relations": "relations", "axioms": "algebra from axioms"}
SORTS = {ELEMENT: z3.DeclareSort("Element"), PROPOSITION: z3.BoolSort(), NUMBER: z3.RealSort()}
CONNECTIVES = {Op.NOT: z3.Not, Op.AND: z3.And, Op.OR: z3.Or, Op.IMPLIES: z3.Implies, Op.ITE: z3.If}


def translated(term: Term) -> Any:
    if term.op is Op.APPLY:
        arguments = [translated(argument) for argument in unpaired(term.args[1])]
        sorts = [argument.sort() for argument in arguments]
        return z3.Function(f"f_{term.args[0].data}", *sorts, SORTS[term.sort])(*arguments)
    args = [translated(arg) for arg in term.args]
    match term.op:
        case Op.VAR:
            return z3.Const(f"c_{term.data}", SORTS[term.sort])
        case Op.TRUTH:
            return z3.BoolVal(term.data)
        case Op.EQ | Op.IFF:
            return args[0] == args[1]
        case Op.XOR:
            return reduce(z3.Xor, args)
        case Op.FORALL | Op.EXISTS:
            return (z3.ForAll if term.op is Op.FORALL else z3.Exists)([args[0]], args[1])
    return CONNECTIVES[term.op](*args)


def denial(text: str) -> z3.Solver:
    solver = z3.Solver()
    solver.add(z3.Not(translated(read_statement(text).goal)))
    return solver


def timed(proves: Callable[[], bool]) -> float | None:
    """The seconds that a proof takes, or None if none is found."""
    started = time.perf_counter()
    return time.perf_counter() - started if proves() else None


def by_us(text: str) -> float | None:
    def proves() -> bool:
        result = prover.prove(text, timeout=SECONDS)
        require(result.verdict != "refuted")
        return result.verdict == "proved" and result.checked

    return timed(proves)


def by_z3(text: str) -> float | None:
    solver = denial(text)
    solver.set(timeout=1000 * SECONDS)
    return timed(lambda: solver.check() == z3.unsat)


def by_cvc5(text: str) -> float | None:
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(1000 * SECONDS))
    solver.setOption("full-saturate-quant", "true")  # without it, cvc5 gives up once its patterns stop matching
    solver.setLogic("ALL")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, denial(text).sexpr(), "denial")
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, parser.getSymbolManager())
    return timed(lambda: solver.checkSat().isUnsat())


def summary(times: list[float | None]) -> str:
    solved = [elapsed for elapsed in times if elapsed is not None]
    return f"{len(solved)}, in {duration(sum(solved))}"


if __name__ == "__main__":
    theorems = [case for case in cases("first-order") if case["verdict"] == "proved"]
    theorems = [case for case in theorems if case["id"] in sys.argv[1:] or not sys.argv[1:]]
    by_us("(forall x: P(x)) -> P(a)")  # starts the child process
    rows = []
    for area, title in AREAS.items():
        if texts := [case["statement"] for case in theorems if case["area"] == area]:
            results = [summary([attempt(text) for text in texts]) for attempt in (by_us, by_z3, by_cvc5)]
            rows.append([title, len(texts), *results])
    report([f"proved within {SECONDS} s each", "theorems", "prover", "Z3", "cvc5"], rows)
