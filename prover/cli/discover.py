"""Find and prove a closed form for a sum, a product or a sequence, or the n for which a statement holds."""

import argparse

from prover.api.discover import discover
from prover.base.outputs import check_writable
from prover.cli.common import add_common, add_explain, add_source, present, source_of
from prover.cli.reports import add_report_options, write_proof

EXAMPLES = """\
prover discover "sum(i^2, i=1..n)" --explain
prover discover "1 + r + r^2 + ... + r^n"
prover discover "5 divides fib(n)"
prover discover "let a(0) = 0; let a(n) = 2*a(n-1) + 1; a(n)" --certificate hanoi.json"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser, "expression")
    parser.add_argument("--certificate", metavar="FILE", help="save the proof, for `prover check`")
    add_explain(parser)
    add_report_options(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    check_writable([args.certificate, args.html, args.latex, args.lean], [args.file])
    text = source_of(args, "expression")
    found = discover(text, timeout=args.timeout)
    write_proof(found, text, args, "Formula")
    return present(found, args)
