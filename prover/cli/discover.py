"""Find a closed form for a sum, a product or a recursive sequence, and prove it."""

import argparse
import json
import sys

from prover.cli.common import add_common, add_explain, present
from prover.cli.reports import add_report_options, wants_reports, write_reports
from prover.discovery.formulas import discover
from prover.render.entry import Entry
from prover.terms.errors import InputError
from prover.terms.files import check_writable, read_text, write_text

EXAMPLES = """\
prover discover "sum(i^2, i=1..n)" --explain
prover discover "1 + r + r^2 + ... + r^n"
prover discover "let a(0) = 0; let a(n) = 2*a(n-1) + 1; a(n)" --certificate hanoi.json"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("expression", nargs="*", metavar="EXPRESSION", help="the expression, in quotes")
    parser.add_argument("-f", "--file", metavar="FILE", help="read the expression from a file; - is standard input")
    parser.add_argument("--certificate", metavar="FILE", help="save the proof, for `prover check`")
    add_explain(parser)
    add_report_options(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    if len(args.expression) > 1:
        hint = f'put it in quotes: prover discover "{" ".join(args.expression)}"'
        raise InputError("the expression arrived in several pieces", hint)
    if bool(args.expression) == bool(args.file):
        raise InputError("give either an expression or a file", 'write `prover discover "sum(i^2, i=1..n)"`')
    check_writable([args.certificate, args.html, args.latex, args.lean], [args.file])
    text = read_text(args.file or "-") if args.file or args.expression == ["-"] else args.expression[0]
    found = discover(text, timeout=args.timeout)
    if args.certificate and found.certificate:
        write_text(args.certificate, json.dumps(found.certificate, separators=(",", ":")) + "\n")
    elif args.certificate:
        print("no certificate was written: only a checked answer has one", file=sys.stderr)
    if wants_reports(args):
        write_reports([Entry("", "", text, found)], args, args.file or "Formula")
    return present(found, args)
