"""The options --html, --latex and --lean, which `prove`, `discover` and `run` share."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

from prover.base import limits
from prover.base.errors import InputError
from prover.base.lazy import lazily
from prover.base.outputs import write_text
from prover.render.answer import EXIT_STATUS
from prover.render.entry import Entry, Question

_FORMATS = {
    "html": "write a self-contained web page",
    "latex": "write a document for pdflatex",
    "lean": "write the theorems and their proofs for Lean 4",
}

_comments = lazily("prover.render.comments")
_questions = lazily("prover.render.questions")
_html = lazily("prover.render.html")
_latex = lazily("prover.render.latex")
_lean = lazily("prover.interchange.lean")


def add_report_options(parser: ArgumentParser, of_scripts: bool = False) -> None:
    group = parser.add_argument_group("reports")
    for name, purpose in _FORMATS.items():
        group.add_argument(f"--{name}", metavar="FILE", help=purpose)
    if of_scripts:
        group.add_argument("--questions", action="store_true", help="leave the answers out of --html and --latex")


def wants_reports(args: Namespace) -> bool:
    return any(getattr(args, name) for name in _FORMATS)


def write_certificate(certificate: dict[str, Any] | None, args: Namespace) -> None:
    if args.certificate and certificate:
        text = json.dumps(certificate, separators=(",", ":"), default=list)  # a solver's hints are arrays
        write_text(args.certificate, [text, "\n"])
        if len(text) >= limits.FILE_BYTES:
            print(f"the certificate is beyond the {limits.FILE_BYTES:,} bytes that `check` reads", file=sys.stderr)
    elif args.certificate:
        file = args.certificate
        is_older = os.path.isfile(file) and os.path.getsize(file) > 0
        older = f"; the file {file} is an older one, from an earlier run" if is_older else ""
        print(f"no certificate was written: only a checked answer has one{older}", file=sys.stderr)


def write_proof(answer: Any, source: str, args: Namespace, title: str) -> None:
    """The certificate and the reports of one answer, as far as they were asked for."""
    write_certificate(args.certificate and answer.certificate, args)
    if args.html or args.latex:
        # An expression to discover, or else a claim. Neither is there if time ran out in the reading.
        expression = getattr(answer, "_expression", None)
        statement = expression or getattr(answer, "_statement", None)
        comment = "\n".join(filter(None, _questions.later_comments(source)))
        question = Question("discover" if expression else "claim", comment, statement=statement)
        opening = _questions.opening_comment(source)
        _write_pages([Entry("", "", source, answer, question)], args, opening, args.file or title, answers=True)
    _write_lean([Entry("", "", source, answer)], args)


class Report:
    """The outcomes of a run, kept until it has ended."""

    def __init__(self, args: Namespace) -> None:
        if args.questions and not (args.html or args.latex):
            raise InputError("--questions needs a file to write them to", "add `--html FILE` or `--latex FILE`")
        self._args, self._entries = args, list[Entry]()
        self._script, self._opening, self._has_errors = "", "", False
        self._questions: dict[tuple[int, str], Question] = {}

    def add(self, script: str, outcome: Any) -> None:
        args, heading = self._args, ""
        if script is not self._script and (args.html or args.latex):
            self._script, self._opening = script, _questions.opening_comment(script)
            self._questions = _questions.questions_of(script, args.timeout)
            heading = self._opening if len(args.files) > 1 else ""
        question = self._questions.get((outcome.line, outcome.source))
        is_error = outcome.answer._exit_status() == EXIT_STATUS["error"]
        self._has_errors |= is_error
        if question and is_error:
            question = question._replace(statement=None, system=None, given="")  # it may lack a definition
        if question and heading:
            question = question._replace(comment=f"{heading}\n\n{question.comment}")
        self._entries.append(Entry(outcome.label, outcome.comment, outcome.source, outcome.answer, question))

    def write(self) -> None:
        args, entries = self._args, self._entries
        if args.questions and self._has_errors:
            # What could not be read may be a stray part of a solution.
            print("the questions were not written: mend the errors first", file=sys.stderr)
        elif args.html or args.latex:
            opening = self._opening if len(args.files) == 1 else ""
            _write_pages(entries, args, opening, ", ".join(args.files), answers=not args.questions)
        _write_lean(entries, args)


def _write_pages(entries: Sequence[Entry], args: Namespace, opening: str, name: str, answers: bool) -> None:
    title, introduction = _comments.title_of(opening)
    if args.html:
        write_text(args.html, _html.page(entries, title or name, introduction, answers))
    if args.latex:
        write_text(args.latex, _latex.document(entries, title or name, introduction, answers))


def _write_lean(entries: Sequence[Entry], args: Namespace) -> None:
    if args.lean:
        exported = _lean.export(entries)
        write_text(args.lean, exported.text)
        for reason in exported.omissions:
            print(f"not in {args.lean}: {reason}", file=sys.stderr)
