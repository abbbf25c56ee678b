"""Write the denial of a statement for another solver. It is unsatisfiable exactly when the statement holds."""

import argparse
import io
import json
import sys
from pathlib import Path

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.base.outputs import check_writable, write_text
from prover.cli.common import add_common, add_source, source_of
from prover.interchange import dimacs, smtlib
from prover.syntax import read_statement
from prover.syntax.dimacs import is_dimacs

EXAMPLES = """\
prover export "p -> q, ~q |- ~p" --to dimacs
prover export "x^2 + y^2 >= 2x*y" -o squares.smt2
prover export -f circuit.proof -o circuit.cnf"""

_WRITERS = {"dimacs": dimacs.written, "smtlib": smtlib.written}
_SUFFIXES = {".cnf": "dimacs", ".dimacs": "dimacs", ".smt2": "smtlib", ".smt": "smtlib"}


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser, "statement")
    parser.add_argument("--to", choices=_WRITERS, help="the format, unless the output's name ends in .cnf or .smt2")
    parser.add_argument("-o", "--output", metavar="FILE", help="write this file instead of standard output")
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    form = args.to or _SUFFIXES.get(Path(args.output or "").suffix.lower())
    if form is None:
        raise InputError("no format was named", "add `--to dimacs` or `--to smtlib`")
    check_writable([args.output], [args.file])
    source = source_of(args, "statement")
    budget = Budget(args.timeout)
    source = dimacs.source_of(source, budget) if is_dimacs(source) else source
    statement = read_statement(source, budget)
    text = _WRITERS[form](statement, budget)
    for warning in () if args.json else statement.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if args.output:
        write_text(args.output, text)
    if args.json:
        print(json.dumps({"format": form, "text": text, "warnings": statement.warnings}))
    elif not args.output:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # a solver reads this, whatever the console's code page
        print(text, end="")
    return 0
