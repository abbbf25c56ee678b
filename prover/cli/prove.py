"""Prove a statement, or find a counterexample. Definitions may come first, separated by `;`."""

import argparse

from prover.api.prove import prove, unread
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.base.lazy import lazily
from prover.base.outputs import check_writable
from prover.cli.common import add_common, add_explain, add_source, add_strict, present, source_of
from prover.cli.reports import add_report_options, write_proof
from prover.methods.planning import CHOICES

EXAMPLES = """\
prover prove "(A union B)' = A' intersect B'" --explain
prover prove "p -> q, q |- p"
prover prove "1 + 3 + 5 + ... + (2n-1) = n^2" --certificate proof.json
prover prove -f circuit.proof --method z3"""

_cluster = lazily("prover.script.cluster")
_dimacs = lazily("prover.interchange.dimacs")


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser, "statement")
    parser.add_argument("--method", choices=CHOICES, default="auto", help="how to decide logic and set relations")
    parser.add_argument("--certificate", metavar="FILE", help="save the evidence, for `prover check`")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="share a large truth table over a Dask cluster")
    add_strict(parser)
    add_explain(parser)
    add_report_options(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    text = source_of(args, "statement")
    check_writable([args.certificate, args.html, args.latex, args.lean], [args.file])
    budget = Budget(args.timeout)
    try:
        if (args.file or args.words == ["-"]) and _dimacs.is_dimacs(text):
            text = _dimacs.source_of(text, budget)
    except GaveUp as reason:
        result = unread(reason)
    else:
        if args.scheduler:
            result = _cluster.prove_on(args.scheduler, text, budget.as_timeout(), args.method, args.strict)
        else:
            result = prove(text, timeout=budget.as_timeout(), method=args.method, strict=args.strict)
    write_proof(result, text, args, "Proof")
    return present(result, args)
