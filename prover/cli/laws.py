"""Discover the laws of some operators, or the identities between the sequences of a script. Each is proved."""

import argparse

from prover.api.laws import laws
from prover.base.errors import InputError
from prover.base.files import read_text
from prover.cli.common import add_common, present
from prover.discovery.laws.law_terms import OPERATORS

EXAMPLES = """\
prover laws examples/numbers/pell.proof
prover laws --operators and,or,not,xor --variables 3 --size 3
prover laws --sets --operators union,intersect,complement --named"""

_OF_OPERATORS = ("operators", "variables", "size", "sets", "named", "equations_only")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a script that defines sequences; - is standard input")
    group = parser.add_argument_group("without FILE, the laws of logic or of sets", argument_default=argparse.SUPPRESS)
    group.add_argument("--operators", metavar="A,B", help=f"some of {', '.join(OPERATORS)}")
    group.add_argument("--variables", type=int, metavar="N", help="at most so many letters (default 3)")
    group.add_argument("--size", type=int, metavar="N", help="at most so many operators a side (default 3)")
    group.add_argument("--sets", action="store_true", help="write the laws for sets")
    group.add_argument("--named", action="store_true", help="keep the textbook's laws even where they are derivable")
    group.add_argument("--equations-only", action="store_true", help="leave out inclusions and families")
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    options = {name: getattr(args, name) for name in _OF_OPERATORS if name in args}
    if args.file is None:
        return present(laws(**options, timeout=args.timeout), args)
    if options:
        option = "--" + next(iter(options)).replace("_", "-")
        raise InputError(f"{option} is for the laws of logic and of sets", f"leave out either {option} or the file")
    return present(laws(definitions=read_text(args.file), timeout=args.timeout), args)
