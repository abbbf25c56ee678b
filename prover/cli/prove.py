"""Prove a statement, or find a counterexample. Definitions may come first, separated by `;`."""

import argparse
import json
import sys

from prover.cli.common import add_common, add_explain, add_strict, present
from prover.cli.reports import add_report_options, wants_reports, write_reports
from prover.discovery.proving import prove
from prover.methods.planning import CHOICES
from prover.render.entry import Entry
from prover.terms.errors import InputError
from prover.terms.files import check_writable, read_text, write_text
from prover.terms.lazy import lazily

EXAMPLES = """\
prover prove "(A union B)' = A' intersect B'" --explain
prover prove "p -> q, q |- p"
prover prove "1 + 3 + 5 + ... + (2n-1) = n^2" --certificate proof.json
prover prove -f circuit.proof --method z3"""

_cluster = lazily("prover.script.cluster")
_dimacs = lazily("prover.interchange.dimacs")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("statement", nargs="*", metavar="STATEMENT", help="the statement, in quotes")
    parser.add_argument("-f", "--file", metavar="FILE", help="read the statement from a file; - is standard input")
    parser.add_argument("--method", choices=CHOICES, default="auto", help="how to decide logic and set relations")
    parser.add_argument("--certificate", metavar="FILE", help="save the evidence, for `prover check`")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="share a large truth table over a Dask cluster")
    add_strict(parser)
    add_explain(parser)
    add_report_options(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    text = _statement(args)
    check_writable([args.certificate, args.html, args.latex, args.lean], [args.file])
    if args.scheduler:
        result = _cluster.prove_on(args.scheduler, text, args.timeout, args.method, args.strict)
    else:
        result = prove(text, timeout=args.timeout, method=args.method, strict=args.strict)
    if args.certificate and result.certificate:
        write_text(args.certificate, json.dumps(result.certificate, separators=(",", ":")) + "\n")
    elif args.certificate:
        print("no certificate was written: only a checked answer has one", file=sys.stderr)
    if wants_reports(args):
        write_reports([Entry("", "", text, result)], args, args.file or "Proof")
    return present(result, args)


def _statement(args: argparse.Namespace) -> str:
    if len(args.statement) > 1:
        hint = f'put it in quotes: prover prove "{" ".join(args.statement)}"'
        raise InputError("the statement arrived in several pieces", hint)
    if bool(args.statement) == bool(args.file):
        raise InputError("give either a statement or a file", 'write `prover prove "p | ~p"` or `prover prove -f FILE`')
    if args.statement and args.statement != ["-"]:
        return str(args.statement[0])
    text = read_text(args.file or "-")
    return str(_dimacs.source_of(text)) if _dimacs.is_dimacs(text) else text
