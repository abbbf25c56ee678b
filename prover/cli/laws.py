"""Discover the laws of some operators: equations, inclusions, and their forms for families. Each is proved."""

import argparse

from prover.api.laws import laws
from prover.cli.common import add_common, present
from prover.discovery.laws.law_terms import OPERATORS

EXAMPLES = """\
prover laws --operators and,or,not,xor --variables 3 --size 3
prover laws --sets --operators union,intersect,complement --named"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--operators", default="and,or,not", metavar="A,B", help=f"some of {', '.join(OPERATORS)}")
    parser.add_argument("--variables", type=int, default=3, metavar="N", help="at most so many letters (default 3)")
    parser.add_argument("--size", type=int, default=3, metavar="N", help="at most so many operators a side (default 3)")
    parser.add_argument("--sets", action="store_true", help="write the laws for sets")
    parser.add_argument("--named", action="store_true", help="keep the textbook's laws even where they are derivable")
    parser.add_argument("--equations-only", action="store_true", help="leave out inclusions and families")
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    options = {"sets": args.sets, "named": args.named, "equations_only": args.equations_only, "timeout": args.timeout}
    return present(laws(args.operators, args.variables, args.size, **options), args)
