"""Say what kind of finite geometry a structure is, print its incidence table, and draw it."""

import argparse

from prover.api.structure import structure
from prover.base.files import read_text
from prover.base.outputs import check_writable, write_text
from prover.cli.common import add_common, add_explain, present
from prover.syntax.passage import passages
from prover.syntax.reader import DEFINING_WORDS
from prover.syntax.tokens import command_word

EXAMPLES = """\
prover structure fano -o fano.svg
prover structure "AG(2, 4)"
prover structure "{a b c, a d, b d, c d}"
prover structure four_point --explain"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("structure", metavar="STRUCTURE", help="a name, or lines in braces")
    parser.add_argument("-f", "--file", metavar="FILE", help="a script that defines the structure")
    parser.add_argument("-o", "--output", metavar="FILE.svg", help="draw it; a large one is drawn as its table")
    add_explain(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    check_writable([args.output], [args.file])
    script = read_text(args.file) if args.file else ""
    definitions = [passage.text for passage in passages(script) if command_word(passage) in DEFINING_WORDS]
    found = structure(args.structure, script="\n".join(definitions), timeout=args.timeout)
    if args.output:
        write_text(args.output, found.svg() + "\n")
    return present(found, args)
