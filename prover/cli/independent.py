"""For each axiom of a system, find a model of the others that breaks it, or prove it from them."""

import argparse

from prover.api.independent import independent
from prover.base.files import read_text
from prover.cli.common import add_common, add_explain, present

EXAMPLES = "prover independent examples/geometry/four_point.proof Four --explain"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a script with the axioms; - is standard input")
    parser.add_argument("system", metavar="SYSTEM", help="the name of the system")
    add_explain(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    return present(independent(read_text(args.file), args.system, timeout=args.timeout), args)
