"""Conjecture the rule of a sequence from its first terms. The rule is not proved."""

import argparse

from prover.api.guess import TERMS, guess
from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.base.files import read_text
from prover.cli.common import add_common, present

EXAMPLES = """\
prover guess 1 5 14 30 55 91
prover guess "1, 1, 2, 5, 14, 42, 132, 429, ..." --start 0 --next 5
prover guess -f b000108.txt"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("terms", nargs="*", metavar="TERM", help="whole numbers, fractions or decimals")
    parser.add_argument(
        "-f", "--file", metavar="FILE", help="a list, a CSV file or an OEIS b-file; - is standard input"
    )
    parser.add_argument("--start", type=int, metavar="N", help="the first term's index (default 1, or the file's)")
    parser.add_argument("--next", type=int, default=3, metavar="N", help="how many more terms to give (default 3)")
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    if bool(args.terms) == bool(args.file):
        raise InputError("give either terms or a file", "write `prover guess 1 4 9 16 25` or `prover guess -f FILE`")
    if not 0 <= args.next <= TERMS:
        raise InputError(f"--next takes a number from 0 to {TERMS:,}", "write `--next 3`, say")
    text = read_text(args.file or "-") if args.file or args.terms == ["-"] else " ".join(args.terms)
    budget = Budget(args.timeout)
    guessed = guess(text, start=args.start, timeout=args.timeout)
    guessed._show_next(args.next, budget)
    return present(guessed, args)
