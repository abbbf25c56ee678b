"""List the models of a system of axioms, up to isomorphism and within bounds."""

import argparse

from prover.api.models import models
from prover.base.files import read_text
from prover.cli.common import add_common, add_explain, present

EXAMPLES = """\
prover models examples/geometry/four_point.proof Four --points 5 --lines 7
prover models examples/algebra/groups.proof G --elements 6"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a script with the axioms; - is standard input")
    parser.add_argument("system", metavar="SYSTEM", help="the name of the system")
    parser.add_argument("--points", type=int, metavar="N", help="at most so many points")
    parser.add_argument("--lines", type=int, metavar="M", help="at most so many lines")
    parser.add_argument("--elements", type=int, metavar="N", help="at most so many elements, if it is no geometry")
    add_explain(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    bounds = {"points": args.points, "lines": args.lines, "elements": args.elements}
    return present(models(read_text(args.file), args.system, **bounds, timeout=args.timeout), args)
