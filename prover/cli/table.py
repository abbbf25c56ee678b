"""Print the truth table of a proposition, or the membership table of a set."""

import argparse

from prover.base.budget import Budget
from prover.cli.common import add_common, present
from prover.proofs.logic.truth_table import TruthTable
from prover.syntax.reader import read_expression

EXAMPLES = """\
prover table "(p -> q) & p -> q"
prover table "A symdiff B" --json"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("expression", metavar="EXPRESSION", help="a logic or set expression, in quotes")
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    budget = Budget(args.timeout)
    return present(TruthTable(read_expression(args.expression, budget), budget), args)
