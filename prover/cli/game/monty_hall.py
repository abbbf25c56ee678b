"""Analyse the Monty Hall problem when the host does not always show a goat."""

import argparse

from prover.base.budget import Budget
from prover.base.lazy import lazily
from prover.cli.common import add_common, add_explain, present
from prover.cli.game.common import probability

EXAMPLES = """\
prover game monty-hall
prover game monty-hall --goat 3/4"""
_monty_hall = lazily("prover.api.games.monty_hall")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--goat", metavar="P", help="also give the values for a host who shows a goat so often")
    add_explain(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    goat = None if args.goat is None else probability(args.goat)
    return present(_monty_hall.Analysis(goat, Budget(args.timeout)), args)
