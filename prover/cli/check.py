"""Verify a saved certificate. Its statement is read afresh, and no solver is used."""

import argparse

from prover.cli.common import add_common, present
from prover.deciding.certificate import check

EXAMPLES = """\
prover prove "p | ~p" --certificate proof.json
prover check proof.json"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("certificate", metavar="CERTIFICATE", help="a file from `prover prove --certificate`, or -")
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    return present(check(args.certificate, timeout=args.timeout), args)
