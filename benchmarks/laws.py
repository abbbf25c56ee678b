"""Boolean laws beside cvc5's rule synthesis, and those of sequences beside SymPy: python -m benchmarks.laws"""

import json
import tempfile
from contextlib import suppress
from pathlib import Path

import cvc5
import sympy

import prover
from benchmarks.measure import compared, duration, report, require, seconds, with_memory


def sequence(name: str, first: list[int], weights: list[int]) -> str:
    rule = " + ".join(f"{weight}*{name}(n - {back})" for back, weight in enumerate(weights, 1) if weight)
    return "".join(f"let {name}({i}) = {value}; " for i, value in enumerate(first)) + f"let {name}(n) = {rule}; "


PELL = sequence("p", [0, 1], [2, 1]) + sequence("q", [2, 2], [2, 1])
SCRIPTS = {
    "Pell and Pell-Lucas": PELL,
    "Fibonacci and Lucas": sequence("F", [0, 1], [1, 1]) + sequence("L", [2, 1], [1, 1]),
    "Jacobsthal and Jacobsthal-Lucas": sequence("J", [0, 1], [1, 2]) + sequence("K", [2, 1], [1, 2]),
    "tribonacci": sequence("T", [0, 0, 1], [1, 1, 1]),
    "Padovan and Perrin": sequence("P", [1, 1, 1], [0, 1, 1]) + sequence("E", [3, 0, 2], [0, 1, 1]),
}


def ours(size: int, *options: str) -> list[object]:
    command = f"-m prover laws --operators and,or,not,xor --variables 3 --size {size} --json --timeout 0"
    out, elapsed, megabytes = with_memory(*command.split(), *options)
    return [len(json.loads(out)["laws"]), duration(elapsed), f"{megabytes:.0f} MB"]


def synthesized() -> list[object]:
    terms = cvc5.TermManager()
    solver, truth = cvc5.Solver(terms), terms.getBooleanSort()
    for option, value in {"sygus": "true", "incremental": "true", "sygus-abort-size": "3"}.items():
        solver.setOption(option, value)
    for option, value in {"sygus-rewriter": "none", "sygus-rr-synth-check": "true"}.items():
        solver.setOption(option, value)
    letters, start = [terms.mkVar(truth, name) for name in "pqr"], terms.mkVar(truth, "start")
    grammar = terms.mkGrammar(letters, [start])
    binary = [terms.mkTerm(kind, start, start) for kind in (cvc5.Kind.AND, cvc5.Kind.OR, cvc5.Kind.XOR)]
    grammar.addRules(start, [*letters, terms.mkTerm(cvc5.Kind.NOT, start), *binary])
    rules = []

    def enumerate_rules() -> None:
        with suppress(RuntimeError):  # this is how cvc5 says that the size is reached
            rule = solver.findSynth(cvc5.FindSynthTarget.REWRITE, grammar)
            while not rule.isNull():
                rules.append(rule)
                rule = solver.findSynthNext()

    elapsed = seconds(enumerate_rules)
    return [len(rules), duration(elapsed), ""]


def of_sequences(script: str) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "sequences.proof").write_text(script)
        out, elapsed, megabytes = with_memory("-m", "prover", "laws", str(file), "--json")
    found = json.loads(out)
    require(found["complete"] and not found["conjectures"])
    return [len(found["laws"]), duration(elapsed), f"{megabytes:.0f} MB"]


def identities() -> list[list[object]]:
    """SymPy solves the recurrences, and simplifies the difference of the sides. That is no checked proof."""
    m, n, k = sympy.symbols("m n k", integer=True, nonnegative=True)
    a = sympy.Function("a")
    rule = a(n + 2) - 2 * a(n + 1) - a(n)
    p, q = (sympy.Lambda(n, sympy.rsolve(rule, a(n), {a(0): x, a(1): y})) for x, y in ((0, 1), (2, 2)))
    differences = {
        "p(2n) = p(n)*q(n)": lambda: p(2 * n) - p(n) * q(n),
        "p(n)*p(n+2) - p(n+1)^2 = -(-1)^n": lambda: p(n) * p(n + 2) - p(n + 1) ** 2 + (-1) ** n,
        "2p(m+n) = p(m)*q(n) + q(m)*p(n)": lambda: 2 * p(m + n) - p(m) * q(n) - q(m) * p(n),
        "p(3n) = 8p(n)^3 + 3(-1)^n*p(n)": lambda: p(3 * n) - 8 * p(n) ** 3 - 3 * (-1) ** n * p(n),
        "2sum(p(k)^2, k=0..n) = p(n)*p(n+1)": lambda: 2 * sympy.summation(p(k) ** 2, (k, 0, n)) - p(n) * p(n + 1),
    }
    rows: list[list[object]] = []
    for text, difference in differences.items():
        require(prover.prove(PELL + text, strict=True).verdict == "proved")
        proving = seconds(lambda text=text: prover.prove(PELL + text, strict=True), 3)
        results = []
        theirs = seconds(lambda make=difference, found=results: found.append(sympy.simplify(sympy.expand(make()))))
        rows.append([f"`{text}`", *compared(proving, theirs), "yes" if results == [0] else "no"])
    return rows


if __name__ == "__main__":
    rows = [
        ["prover, 3 operators a side, equations only", *ours(3, "--equations-only")],
        ["the same with inclusions and families", *ours(3)],
        ["cvc5, 3 operators a side", *synthesized()],
        ["prover, 4 operators a side", *ours(4)],
    ]
    report(["search", "laws", "time", "peak memory"], rows)
    report(
        ["sequences", "laws", "time", "peak memory"], [[name, *of_sequences(text)] for name, text in SCRIPTS.items()]
    )
    report(["identity", "prover", "SymPy", "ratio", "SymPy reaches 0"], identities())
