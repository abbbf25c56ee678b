"""Finite geometry, beside Z3 with plain quantifiers: python -m benchmarks.geometry"""

from itertools import combinations
from typing import Any

import z3

import prover
from benchmarks.measure import ROOT, cases, duration, report, require, seconds
from prover.kernel.leaves.geometry.rules import assumptions
from prover.syntax import read_statement
from prover.terms.nodes import Op, Term
from prover.terms.walk import fold

SECONDS = 5
SORTS = {"point": z3.DeclareSort("Point"), "line": z3.DeclareSort("Line")}
ON = z3.Function("on", SORTS["point"], SORTS["line"], z3.BoolSort())
PLAIN = {Op.NOT: z3.Not, Op.AND: z3.And, Op.OR: z3.Or, Op.IMPLIES: z3.Implies, Op.ON: ON, Op.DISTINCT: z3.Distinct}


def at_least(number: int, name: Any, body: Any) -> Any:
    things = [z3.FreshConst(name.sort()) for _ in range(number)]
    parts = [z3.substitute(body, (name, thing)) for thing in things] + [a != b for a, b in combinations(things, 2)]
    return z3.Exists(things, z3.And(parts)) if things else z3.BoolVal(True)


def translated(term: Term, args: list[Any]) -> Any:
    point, line = (z3.FreshConst(sort) for sort in SORTS.values())
    match term.op:
        case Op.VAR | Op.TRUTH:
            return z3.Const(term.data, SORTS[term.sort.kind]) if term.op is Op.VAR else z3.BoolVal(term.data)
        case Op.EQ | Op.IFF:
            return args[0] == args[1]
        case Op.FORALL | Op.EXISTS:
            return (z3.ForAll if term.op is Op.FORALL else z3.Exists)([args[0]], args[1])
        case Op.COUNT:
            enough, few = at_least(term.data[1], *args), z3.Not(at_least(term.data[1] + 1, *args))
            return {"at least": enough, "at most": few, "exactly": z3.And(enough, few)}[term.data[0]]
        case Op.COLLINEAR:
            return z3.Exists([line], z3.And([ON(arg, line) for arg in args]))
        case Op.CONCURRENT | Op.PARALLEL:
            meet = z3.Exists([point], z3.And([ON(point, arg) for arg in args]))
            return meet if term.op is Op.CONCURRENT else z3.And(args[0] != args[1], z3.Not(meet))
    return PLAIN[term.op](*args)


def z3_proves(text: str) -> bool:
    solver = z3.Solver()
    solver.set(timeout=1000 * SECONDS)
    solver.add([fold(claim, translated) for claim in assumptions(read_statement(text))])
    return bool(solver.check() == z3.unsat)


if __name__ == "__main__":
    definition = (ROOT / "examples/geometry/desargues.proof").read_text("utf-8").partition("\nprove ")[0]
    rows = []
    for plane in "PG(2, 9)", "hall9":
        text = f"{definition}\nin {plane}: desarguesian"
        rows.append(
            [
                f"Desargues's theorem in `{plane}`",
                duration(seconds(lambda text=text: require(prover.prove(text).checked))),
            ]
        )
    linear = next(case["script"] for case in cases("systems") if case["system"] == "Linear")
    elapsed = seconds(lambda: require(prover.models(linear, "Linear", points=7, lines=21).count == 47))
    rows.append(["the 47 linear spaces on up to 7 points", duration(elapsed)])
    theorems = [
        case["statement"] for case in cases("geometry") if (case["area"], case["verdict"]) == ("axioms", "proved")
    ]
    proved = sum(prover.prove(text, timeout=SECONDS).verdict == "proved" for text in theorems)
    counts = f"{proved} of {len(theorems)}; Z3: {sum(map(z3_proves, theorems))}"
    report(["task", "result"], [*rows, [f"theorems from axioms in `geometry.jsonl`, {SECONDS} s each", counts]])
