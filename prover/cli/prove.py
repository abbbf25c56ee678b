"""Prove a statement, or find a counterexample. Definitions may come first, separated by `;`."""

import argparse
import sys

from prover.api.prove import prove, unread
from prover.base.budget import Budget
from prover.base.errors import GaveUp, InputError
from prover.base.lazy import lazily
from prover.base.outputs import check_writable
from prover.cli.common import add_common, add_explain, add_source, add_strict, present, source_of
from prover.cli.reports import add_report_options, write_proof
from prover.deciding.result import VIEWS, Result
from prover.methods.planning import CHOICES

EXAMPLES = """\
prover prove "(A union B)' = A' intersect B'" --explain
prover prove "p -> q, q |- p"
prover prove "a divides b & b divides c -> a divides c" --written
prover prove "1 + 3 + 5 + ... + (2n-1) = n^2" --certificate proof.json
prover prove -f circuit.proof --method z3"""

_cluster = lazily("prover.script.cluster")
_dimacs = lazily("prover.syntax.dimacs")
_interchange = lazily("prover.interchange.dimacs")


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser, "statement")
    parser.add_argument("--method", choices=CHOICES, default="auto", help="how to decide logic and set relations")
    parser.add_argument("--certificate", metavar="FILE", help="save the evidence, for `prover check`")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="share a large truth table over a Dask cluster")
    add_strict(parser)
    add_explain(parser)
    parser.add_argument("--by", choices=VIEWS, action="append", help="explain by this proof instead; may be repeated")
    parser.add_argument("--written", action="store_true", help="print the proof as a script, which `mark` accepts")
    add_report_options(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    args.explain |= bool(args.by)
    if args.written and args.explain and not args.json:
        raise InputError("--written prints a script and nothing else", "leave out --explain, or add --json")
    text = source_of(args, "statement")
    check_writable([args.certificate, args.html, args.latex, args.lean], [args.file])
    budget = Budget(args.timeout)
    try:
        if (args.file or args.words == ["-"]) and _dimacs.is_dimacs(text):
            text = _interchange.source_of(text, budget)
    except GaveUp as reason:
        result = unread(reason)
    else:
        if args.scheduler:
            result = _cluster.prove_on(args.scheduler, text, budget.as_timeout(), args.method, args.strict)
        else:
            result = prove(text, timeout=budget.as_timeout(), method=args.method, strict=args.strict)
    result._views = args.by or result._views
    write_proof(result, text, args, "Proof")
    if args.written and not args.json:
        return _print_script(result)
    return present(result, args, {"written": result.written} if args.written else {})


def _print_script(result: Result) -> int:
    """Standard output has only the script, so that it can be saved."""
    if result.written:
        print(result.written, end="")
    else:
        print(result, file=sys.stderr)
        if result.verdict == "proved":
            print("note: No written proof was found. --explain shows what can be told.", file=sys.stderr)
    return result._exit_status()
