"""The options --html, --latex and --lean, which `prove`, `discover` and `run` share."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from prover.base.lazy import lazily
from prover.base.outputs import write_text
from prover.render.entry import Entry

_FORMATS = {
    "html": "write a self-contained web page",
    "latex": "write a document for pdflatex",
    "lean": "write the theorems and their proofs for Lean 4",
}

_html = lazily("prover.render.html")
_latex = lazily("prover.render.latex")
_lean = lazily("prover.interchange.lean")


def add_report_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reports")
    for name, purpose in _FORMATS.items():
        group.add_argument(f"--{name}", metavar="FILE", help=purpose)


def wants_reports(args: Namespace) -> bool:
    return any(getattr(args, name) for name in _FORMATS)


def write_proof(answer: Any, source: str, args: Namespace, title: str) -> None:
    """The certificate and the reports of one answer, as far as they were asked for."""
    if args.certificate and answer.certificate:
        write_text(args.certificate, json.dumps(answer.certificate, separators=(",", ":")) + "\n")
    elif args.certificate:
        file = Path(args.certificate)
        is_older = file.is_file() and file.stat().st_size > 0
        older = f"; the file {file} is an older one, from an earlier run" if is_older else ""
        print(f"no certificate was written: only a checked answer has one{older}", file=sys.stderr)
    write_reports([Entry("", "", source, answer)], args, args.file or title)


def write_reports(entries: Sequence[Entry], args: Namespace, title: str) -> None:
    if args.html:
        write_text(args.html, _html.page(entries, title))
    if args.latex:
        write_text(args.latex, _latex.document(entries, title))
    if args.lean:
        exported = _lean.export(entries)
        write_text(args.lean, exported.text)
        for reason in exported.omissions:
            print(f"not in {args.lean}: {reason}", file=sys.stderr)
