"""Find a smallest equivalent expression, in your notation, and prove it equivalent."""

import argparse

from prover.api.simplify import FORMS, simplify
from prover.cli.common import add_common, add_explain, present

EXAMPLES = """\
prover simplify "(p & q) | (p & ~q)"
prover simplify "A \\ (A \\ B)" --explain
prover simplify "p <-> q" --form cnf"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("expression", metavar="EXPRESSION", help="a logic or set expression, in quotes")
    parser.add_argument("--form", choices=FORMS, default="smallest", help="a normal form instead of the smallest")
    for form in FORMS[1:]:
        parser.add_argument(f"--{form}", action="store_const", const=form, dest="form", help=f"--form {form}")
    add_explain(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    return present(simplify(args.expression, form=args.form, timeout=args.timeout), args)
