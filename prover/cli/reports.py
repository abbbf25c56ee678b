"""The options --html, --latex and --lean, which `prove` and `run` share."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from prover.render.entry import Entry
from prover.terms.errors import InputError
from prover.terms.files import write_text

_FORMATS = {
    "html": "write a self-contained web page",
    "latex": "write a document for pdflatex",
    "lean": "write the theorems and their proofs for Lean 4",
}
_INPUT_SUFFIXES = (".proof", ".cnf", ".dimacs")


def add_report_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reports")
    for name, purpose in _FORMATS.items():
        group.add_argument(f"--{name}", metavar="FILE", type=output_file, help=purpose)


def output_file(name: str) -> str:
    """Refuse a bad destination before the work is done, and one that is most likely an input."""
    path = Path(name)
    if path.suffix.lower() in _INPUT_SUFFIXES and path.exists():
        raise ArgumentTypeError(f"this would overwrite {name}; name the file to write straight after the option")
    if not name or path.is_dir():
        raise ArgumentTypeError(f"`{name}` is a folder; name a file")
    if not path.parent.is_dir():
        raise ArgumentTypeError(f"there is no folder {path.parent}")
    return name


def wants_reports(args: Namespace) -> bool:
    return any(getattr(args, name) for name in _FORMATS)


def write_reports(entries: Sequence[Entry], args: Namespace, title: str) -> None:
    paths = [Path(path).resolve() for name in _FORMATS if (path := getattr(args, name))]
    if len(set(paths)) < len(paths):
        raise InputError("two reports would go to the same file", "give each its own name")
    if args.html:
        write_text(args.html, import_module("prover.render.html").page(entries, title))
    if args.latex:
        write_text(args.latex, import_module("prover.render.latex").document(entries, title))
    if args.lean:
        exported = import_module("prover.lean").export(entries)
        write_text(args.lean, exported.text)
        for reason in exported.omissions:
            print(f"not in {args.lean}: {reason}", file=sys.stderr)
