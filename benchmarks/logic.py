"""Logic, from text to checked verdict, beside Z3 and SymPy: python -m benchmarks.logic"""

import compileall
import json
import random
import tempfile
from pathlib import Path

import z3
from sympy.logic.boolalg import anf_coeffs

import prover
from benchmarks import circuits
from benchmarks.measure import ROOT, compared, duration, in_turns, python, report, require, seconds, with_memory

Z3_SECONDS = 10
Z3_SCRIPT = "from z3 import *; p, q = Bools('p q'); prove(Not(Or(p, q)) == And(Not(p), Not(q)))"


def one_shot() -> list[str]:
    compileall.compile_dir(ROOT / "prover", quiet=1)  # as pip does for an installed copy
    commands = ("-m", "prover", "prove", "~(p | q) = ~p & ~q"), ("-c", Z3_SCRIPT)
    times = in_turns([lambda command=command: require("proved" in python(*command)) for command in commands], 41)
    return ["De Morgan's law, a whole process", "Z3", *compared(*times)]


def circuit(name: str, netlist: circuits.Netlist, repeats: int = 1) -> list[str]:
    text, smt = netlist.statement(), netlist.smt()

    def by_z3() -> None:
        solver = z3.Solver(ctx=z3.Context())
        solver.set(timeout=1000 * Z3_SECONDS)
        solver.from_string(smt)
        solver.check()

    prover.prove(text)  # loads the methods, as Z3 is loaded
    ours, theirs = in_turns([lambda: require(prover.prove(text).checked), by_z3], repeats)
    return [name, "Z3", *compared(ours, theirs if theirs < Z3_SECONDS else None, Z3_SECONDS)]


def coefficients() -> list[str]:
    names, packed = [f"x{i}" for i in range(20)], random.Random(1).getrandbits(1 << 20)
    values = [int(bit) for bit in f"{packed:0{1 << 20}b}"[::-1]]
    ours = seconds(lambda: prover.Polynomial.from_table(packed, names), 9)
    return [
        "coefficients from a packed 20-variable table",
        "SymPy",
        *compared(ours, seconds(lambda: anf_coeffs(values))),
    ]


def large_table(name: str, netlist: circuits.Netlist, verdict: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "table.proof")).write_text(netlist.statement())
        command = "-m", "prover", "prove", "-f", str(file), "--method", "table", "--json", "--timeout", "0"
        python(*command)  # fills Numba's cache
        out, elapsed, megabytes = with_memory(*command)
    require(json.loads(out)["verdict"] == verdict)
    return [name, duration(elapsed), f"{megabytes:.0f} MB"]


if __name__ == "__main__":
    rows = [
        one_shot(),
        circuit("8-bit multiplier, `a*b = b*a`", circuits.product_commutes(8)),
        circuit("Tseitin formula, 200 edges", circuits.tseitin(200)),
        circuit("64-bit ripple-carry and Kogge-Stone adders", circuits.adders_agree(64), 21),
        coefficients(),
    ]
    report(["task", "peer", "prover", "the peer", "times quicker"], rows)
    tables = [
        large_table("15-bit adders agree", circuits.adders_agree(15), "proved"),
        large_table("the factors of 32749 * 32719", circuits.has_no_factors(15, 32749 * 32719), "refuted"),
    ]
    report(["30-variable table", "time", "peak memory, all processes"], tables)
