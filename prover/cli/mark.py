"""Mark written proofs line by line, or with --sheet a whole class, where each file or subfolder is a student.

A class exits with 0 however well it did, and with 3 if an answer is left blank.
"""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

from prover.api.mark import mark, marking_of
from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.base.files import read_text
from prover.base.lazy import lazily
from prover.base.outputs import check_writable, write_text
from prover.cli.common import add_common, check_jobs, gravest, wants_colour
from prover.render.answer import Answer
from prover.render.entry import Entry, visible
from prover.render.failure import BadInput

EXAMPLES = """\
prover mark examples/class/answers/student-2.proof --html marked.html
prover mark --sheet examples/class/sheet.proof examples/class/answers
prover mark --sheet week3.proof answers/ --csv marks.csv --feedback returned/ --jobs 4
prover mark --sheet week3.proof submission/ --gradescope results.json"""

_classes = lazily("prover.cli.mark_class")
_commands = lazily("prover.script.commands")
_html = lazily("prover.render.html")
_jobs = lazily("prover.script.jobs")
_latex = lazily("prover.render.latex")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a written proof, or with --sheet a folder; - is standard input"
    )
    parser.add_argument("-j", "--jobs", type=int, default=1, metavar="N", help="work in N processes")
    parser.add_argument("--html", metavar="FILE", help="write the marked texts as a self-contained web page")
    parser.add_argument("--latex", metavar="FILE", help="write the marked texts as a document for pdflatex")
    add_common(parser)
    group = parser.add_argument_group("a class")
    group.add_argument("--sheet", metavar="FILE", help="the problems; --timeout is then for each proof")
    group.add_argument("--csv", metavar="FILE", help="write the marks, with a row for each student")
    group.add_argument("--feedback", metavar="FOLDER", help="write the marked texts, and a page for each student")
    group.add_argument("--gradescope", metavar="FILE", help="take the folder as one student's, and write results.json")


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    if args.sheet:
        return int(_classes.run(args))
    check_writable([args.html, args.latex], args.files)
    statuses, entries = set(), []
    with ExitStack() as stack:
        for file, answer in zip(args.files, _answers(args, stack), strict=True):
            _print(file, answer, args)
            statuses.add(answer._exit_status())
            if args.html or args.latex:
                entries.append(Entry("" if file == "-" else visible(file), "", "", answer))
    if args.html:
        write_text(args.html, _html.page(entries, "Marked proofs"))
    if args.latex:
        write_text(args.latex, _latex.document(entries, "Marked proofs"))
    return gravest(statuses)


def _check_options(args: argparse.Namespace) -> None:
    Budget(args.timeout)  # a bad limit is one error, not one for each file
    check_jobs(args.jobs)
    for option in "csv", "feedback", "gradescope":
        if getattr(args, option) and not args.sheet:
            raise InputError(f"--{option} needs the problems and their marks", "add `--sheet FILE`")
    if args.sheet and (args.html or args.latex):
        raise InputError("a class has no single document", "write a page for each student with `--feedback FOLDER`")


def _answers(args: argparse.Namespace, stack: ExitStack) -> Iterator[Answer]:
    if args.jobs == 1 or len(args.files) == 1:
        return (_answer(args.timeout, None, file) for file in args.files)
    pool = stack.enter_context(_jobs.local_pool(args.jobs, partial(_answer, args.timeout), have_children=False))
    answers: Iterator[Answer] = _jobs.in_order(pool, args.files)
    return answers


def _answer(timeout: float, children: Any, file: str) -> Answer:
    """Whatever goes wrong costs only this file."""
    try:
        if file != "-" and os.path.isdir(file):
            raise InputError(f"`{file}` is a folder", "name its files, or mark it as a class with `--sheet FILE`")
        text = read_text(file)
        return marking_of(text, timeout, children.call) if children else mark(text, timeout=timeout)
    except InputError as error:
        return BadInput(error)
    except Exception as problem:
        answer: Answer = _commands.failure(problem, 1, "")
        return answer


def _print(file: str, answer: Answer, args: argparse.Namespace) -> None:
    if args.json:
        print(json.dumps(answer.as_dict() | {"file": file}), flush=True)
    elif len(args.files) > 1:
        print(f"{visible(file)}\n{answer._text(False, wants_colour())}\n", flush=True)
    elif isinstance(answer, BadInput):
        print(f"error: {answer.error}", file=sys.stderr)
    else:
        print(answer._text(False, wants_colour()))
