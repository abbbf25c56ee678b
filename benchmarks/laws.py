"""Laws of and, or, not and xor in three variables, beside cvc5's rule synthesis: python -m benchmarks.laws"""

import json
from contextlib import suppress

import cvc5

from benchmarks.measure import duration, report, seconds, with_memory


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
    grammar = solver.mkGrammar(letters, [start])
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


if __name__ == "__main__":
    rows = [
        ["prover, 3 operators a side, equations only", *ours(3, "--equations-only")],
        ["the same with inclusions and families", *ours(3)],
        ["cvc5, 3 operators a side", *synthesized()],
        ["prover, 4 operators a side", *ours(4)],
    ]
    report(["search", "laws", "time", "peak memory"], rows)
