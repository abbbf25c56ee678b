"""Run proof scripts. The exit status is 0 when every command did what it said."""

import argparse
import json
import os
import sys
from collections import Counter, deque
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext, suppress
from itertools import islice
from time import monotonic
from typing import Any, cast

from prover.base.errors import InputError
from prover.base.files import read_text
from prover.base.lazy import lazily
from prover.base.outputs import check_writable
from prover.cli.common import FAILURES, add_common, add_explain, add_strict, check_jobs, gravest, progress, wants_colour
from prover.cli.reports import Report, add_report_options, wants_reports
from prover.cli.signals import undisturbed
from prover.render.failure import BadInput, Unfinished
from prover.script.commands import Options
from prover.script.session import Outcome, Session
from prover.syntax.passage import Passage, passages
from prover.syntax.reader import DEFINING_WORDS
from prover.syntax.tokens import command_word, label_of

EXAMPLES = """\
prover run examples/logic/laws.proof
prover run answers.proof --jobs 4 --timeout 5 --junit results.xml
prover run chapter.proof --html chapter.html
prover run examples/sheets/week3.proof --latex week3.tex --questions"""

_cluster = lazily("prover.script.cluster")
_jobs = lazily("prover.script.jobs")
_junit = lazily("prover.script.junit")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a script; - is standard input")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-j", "--jobs", type=int, default=1, metavar="N", help="work in N processes")
    where.add_argument("--scheduler", metavar="ADDRESS", help="work on the Dask cluster with this scheduler")
    parser.add_argument("--junit", metavar="FILE", help="also write the results as JUnit XML")
    add_strict(parser)
    add_explain(parser)
    add_report_options(parser, of_scripts=True)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    check_jobs(args.jobs)
    report = Report(args)
    check_writable([args.junit, args.html, args.latex, args.lean], args.files)
    junit = _junit.JUnit(args.junit) if args.junit else None
    statuses, colour, reporting = Counter[int](), wants_colour(), wants_reports(args)
    started, batch = monotonic(), _Batch(args)
    with ExitStack() as stack:
        if junit:
            stack.callback(_write_junit, junit, batch)
        for file, outcome in stack.enter_context(closing(batch.outcomes())):
            text = outcome.answer._text(args.explain, colour) if junit or not args.json else ""
            if junit:
                junit.add(file, outcome, text)
                batch.count(outcome)
            print(
                json.dumps(outcome.as_dict() | {"file": file}) if args.json else _headed(file, outcome, text),
                flush=True,
            )
            statuses[0 if outcome.passed else outcome.answer._exit_status() or 1] += 1
            if reporting:
                report.add(batch.script or "", outcome)
    if reporting:
        report.write()
    counts = [f"{statuses[status]:,} {name}" for status, name in FAILURES.items() if statuses[status]]
    summary = ", ".join([f"{statuses[0]:,} of {statuses.total():,} passed", *counts])
    print(f"{summary} ({monotonic() - started:.1f} s)", file=sys.stderr if args.json else sys.stdout)
    return gravest(statuses)


class _Batch:
    """The scripts of one run, and how far it has got."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._args, self._files = args, deque(args.files)
        self.script: str | None = None  # of the first of the files
        self._answered = 0  # of its commands

    def outcomes(self) -> Generator[tuple[str, Outcome], None, None]:
        with self._pool() as pool:
            while self._files:
                file = self._files[0]
                try:
                    self.script = _script_in(file)
                except InputError as error:
                    yield file, Outcome("", "", "", error.line, BadInput(error), False)
                else:
                    total = sum(1 for _ in _commands(self.script)) if sys.stderr.isatty() else None
                    with progress(file, total) as advance:
                        for outcome in self._of_script(self.script, pool):
                            yield file, outcome
                            advance()
                self.script, self._answered = None, 0
                self._files.popleft()

    def count(self, outcome: Outcome) -> None:
        self._answered += command_word(Passage(outcome.source, 0, len(outcome.source))) not in DEFINING_WORDS

    def unfinished(self) -> Iterator[tuple[str, Outcome]]:
        """What a run that was stopped has left. A file with no command left to show stands for itself."""
        stopped = Unfinished("the run was stopped before this was finished")
        for place, file in enumerate(self._files):
            script, answered = (self.script, self._answered) if place == 0 else (None, 0)
            if script is None and os.path.isfile(file):  # a pipe could keep us waiting
                with suppress(InputError):
                    script = read_text(file)
            left = list(islice(_commands(script or ""), answered, None)) or [Passage("", 0, 0)]
            for passage in left:
                yield file, Outcome(label_of(passage), "", passage.text, passage.line, stopped, False)

    def _pool(self) -> AbstractContextManager[Any]:
        if self._args.scheduler:
            return cast(AbstractContextManager[Any], _cluster.cluster_pool(self._args.scheduler))
        return _jobs.local_pool(self._args.jobs) if self._args.jobs > 1 else nullcontext()

    def _of_script(self, script: str, pool: Any) -> Iterator[Outcome]:
        args, session = self._args, Session()
        options = Options(args.timeout, args.strict)
        if pool:
            wanted = _jobs.Wanted(args.explain, wants_colour(), wants_reports(args))
            yield from _jobs.run_on(pool, session, script, options, wanted)
        else:
            yield from session.run(script, *options)
        yield from session.unused_errors(options)


def _script_in(file: str) -> str:
    script = read_text(file)
    if next(passages(script), None) is None:
        raise InputError(f"`{file}` holds no command", "write a statement in it, or leave it out")
    return script


def _commands(script: str) -> Iterator[Passage]:
    return (passage for passage in passages(script) if command_word(passage) not in DEFINING_WORDS)


def _write_junit(junit: Any, batch: _Batch) -> None:
    """However the run ends, so that finished results are kept and the others do not pass for good."""
    with undisturbed():
        for file, outcome in batch.unfinished():
            junit.add(file, outcome, str(outcome.answer))
        junit.write()


def _headed(file: str, outcome: Outcome, text: str) -> str:
    heading = f"{'ok' if outcome.passed else 'FAILED'}  {file}:{outcome.line}  {outcome.label}".rstrip()
    return "\n".join([heading, *(f"    {line}".rstrip() for line in text.split("\n"))])
