"""Long scripts, beside loops over SymPy and Z3: python -m benchmarks.batches"""

import random
import re
import statistics
import tempfile
from pathlib import Path

import prover
from benchmarks import circuits
from benchmarks.measure import duration, report, require, seconds, with_memory

# Laws and mistakes, as prefix trees over three places.
LAWS = [
    "iff not and 0 1 or not 0 not 1",
    "iff and 0 or 1 2 or and 0 1 and 0 2",
    "iff implies 0 1 implies not 1 not 0",
    "implies and implies 0 1 implies 1 2 implies 0 2",
    "iff implies 0 1 implies 1 0",
    "iff not or 0 1 or not 0 not 1",
]
OURS = {"not": "~{}", "and": "({} & {})", "or": "({} | {})", "implies": "({} -> {})", "iff": "({} <-> {})"}
SMT = {"not": "(not {})", "and": "(and {} {})", "or": "(or {} {})", "implies": "(=> {} {})", "iff": "(= {} {})"}
SYMPY = {
    "not": "Not({})",
    "and": "And({}, {})",
    "or": "Or({}, {})",
    "implies": "Implies({}, {})",
    "iff": "Equivalent({}, {})",
}
Z3_LOOP = """
import sys, z3
solver, names = z3.Solver(), {name: z3.Bool(name) for name in "pqrs"}
for line in open(sys.argv[1]):
    solver.push()
    solver.add(z3.parse_smt2_string(f"(assert (not {line}))", decls=names))
    print(solver.model() if solver.check() == z3.sat else "proved")
    solver.pop()
"""
SYMPY_LOOP = """
import sys, sympy
for line in open(sys.argv[1]):
    print(sympy.satisfiable(~sympy.parse_expr(line)) or "proved")
"""


def statements(count: int, notation: dict[str, str]) -> str:
    """The same statements in any notation: each place of a law holds a small random formula."""
    generator = random.Random(1)

    def part() -> str:
        a, b = generator.sample("pqrs", 2)
        return generator.choice([a, notation["not"].format(a), *(notation[op].format(a, b) for op in ("and", "or"))])

    def built(words: list[str], parts: list[str]) -> str:
        word = words.pop(0)
        return (
            parts[int(word)]
            if word.isdigit()
            else notation[word].format(*(built(words, parts) for _ in range(notation[word].count("{}"))))
        )

    return "".join(built(generator.choice(LAWS).split(), [part(), part(), part()]) + "\n" for _ in range(count))


def run(text: str, *command: str) -> tuple[str, float, float]:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "batch.proof")).write_text(text)
        return with_memory(*command, str(file))


if __name__ == "__main__":
    peers = {"prover": (OURS, "-m", "prover", "run"), "Z3": (SMT, "-c", Z3_LOOP), "SymPy": (SYMPY, "-c", SYMPY_LOOP)}
    rounds = [[run(statements(10_000, notation), *command) for notation, *command in peers.values()] for _ in range(3)]
    medians = (sorted(results, key=lambda result: result[1])[1] for results in zip(*rounds, strict=True))
    runs = {f"{name}, 10,000": median for name, median in zip(peers, medians, strict=True)}
    require(len({out.count("proved") for out, _, _ in runs.values()}) == 1)
    longer = re.sub("[pqrs]", r"\g<0>_1", statements(10_000, OURS))  # the shortcut takes no subscripts
    full = sorted((run(longer, "-m", "prover", "run") for _ in range(3)), key=lambda result: result[1])[1]
    runs["prover by the full reader, 10,000"] = full
    runs["prover, 100,000"] = run(statements(100_000, OURS), "-m", "prover", "run")
    rows = [
        [name, duration(elapsed), f"{int(name.split()[-1].replace(',', '')) / elapsed:,.0f}", f"{megabytes:.0f} MB"]
        for name, (_, elapsed, megabytes) in runs.items()
    ]
    report(["textbook statements", "time", "a second", "peak memory"], rows)
    *definitions, claim = circuits.product_commutes(12).statement().split("\n")
    slow = "\n".join([*definitions, *[claim] * 12])
    times = [[run(slow, "-m", "prover", "run", "--jobs", jobs)[1] for jobs in "12"] for _ in range(3)]
    one, two = map(statistics.median, zip(*times, strict=True))
    texts = (" & ".join(statements(count, OURS).splitlines()) + " -> p | ~p" for count in (500, 5000))
    short, long = (seconds(lambda text=text: require(prover.prove(text).checked), 3) for text in texts)
    rows = [
        ["12 slow statements: two jobs, and one", duration(two), duration(one), f"{one / two:.2f}"],
        ["one statement of 500 parts, and of 5,000", duration(short), duration(long), f"{long / short:.1f}"],
    ]
    report(["scaling", "first", "second", "ratio"], rows)
