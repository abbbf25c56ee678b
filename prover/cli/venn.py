"""List the Venn regions of a set with their polynomials, and draw them. A relation gets both sides."""

import argparse

from prover.api.venn import venn
from prover.base.errors import InputError
from prover.base.outputs import check_writable, write_text
from prover.cli.common import add_common, present

EXAMPLES = """\
prover venn "A intersect (B union C)" -o diagram.svg
prover venn "A \\ (B \\ C) = (A \\ B) \\ C" -o sides.svg
prover venn "A + B + A*B over GF(2)"
prover venn --regions 1,2,4 --sets A,B,C"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("expression", nargs="?", metavar="EXPRESSION", help="a set, a relation or a polynomial")
    parser.add_argument("--regions", metavar="N,N", help="start from regions: r lies in set i if bit i of r is set")
    parser.add_argument("--sets", default="A,B,C", metavar="A,B", help="the sets of --regions (default A,B,C)")
    parser.add_argument("-o", "--output", metavar="FILE.svg", help="draw the diagram, for up to five sets")
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    check_writable([args.output])
    words = (args.regions or "").replace(",", " ").split()
    if not all(word.isascii() and word.isdigit() and len(word) < 10 for word in words):
        raise InputError("regions are whole numbers", "write them as in `--regions 1,2,4`")
    regions = None if args.regions is None else map(int, words)
    found = venn(args.expression, regions=regions, sets=args.sets.replace(",", " ").split(), timeout=args.timeout)
    if args.output:
        write_text(args.output, found.svg() + "\n")
    return present(found, args)
