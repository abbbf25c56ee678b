"""Run proof scripts. The exit status is 0 when every command did what it said."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from time import monotonic

from prover.cli.common import add_common, add_explain, add_strict, progress, wants_colour
from prover.cli.reports import add_report_options, output_file, wants_reports, write_reports
from prover.render.entry import Entry
from prover.render.failure import FAULT_STATUS, BadInput
from prover.script.commands import Options
from prover.script.session import Outcome, Session
from prover.syntax.passage import passages
from prover.syntax.reader import DEFINING_WORDS
from prover.syntax.tokens import command_word
from prover.terms.errors import InputError
from prover.terms.files import check_writable, read_text
from prover.terms.lazy import lazily

EXAMPLES = """\
prover run examples/logic/laws.proof
prover run answers.proof --jobs 4 --timeout 5 --junit results.xml
prover run chapter.proof --html chapter.html"""
MOST_JOBS = 256

# An exit status, and what the summary calls it. The first that occurs is that of the whole run.
_FAILURES = {FAULT_STATUS: "stopped by a fault", 2: "with an error", 1: "failed", 3: "unknown"}

_cluster = lazily("prover.script.cluster")
_jobs = lazily("prover.script.jobs")
_junit = lazily("prover.script.junit")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a script; - is standard input")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-j", "--jobs", type=int, default=1, metavar="N", help="work in N processes")
    where.add_argument("--scheduler", metavar="ADDRESS", help="work on the Dask cluster with this scheduler")
    parser.add_argument("--junit", metavar="FILE", type=output_file, help="also write the results as JUnit XML")
    add_strict(parser)
    add_explain(parser)
    add_report_options(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    if not 1 <= args.jobs <= MOST_JOBS:
        raise InputError(f"--jobs cannot be {args.jobs}", f"give a number from 1 to {MOST_JOBS}")
    check_writable([args.junit, args.html, args.latex, args.lean], args.files)
    junit = _junit.JUnit(args.junit) if args.junit else None
    statuses, entries, colour, reporting = Counter[int](), [], wants_colour(), wants_reports(args)
    started = latest = monotonic()
    with ExitStack() as stack:
        outcomes = _outcomes(args, stack)
        if junit:
            stack.callback(junit.write)  # also after Ctrl-C, so that finished results are kept
        for file, outcome in outcomes:
            text = outcome.answer._text(args.explain, colour) if junit or not args.json else ""
            print(
                json.dumps(outcome.as_dict() | {"file": file}) if args.json else _headed(file, outcome, text),
                flush=True,
            )
            statuses[0 if outcome.passed else outcome.answer._exit_status() or 1] += 1
            if junit:
                junit.add(file, outcome, text, -latest + (latest := monotonic()))
            if reporting:
                entries.append(Entry(outcome.label, outcome.comment, outcome.source, outcome.answer))
    if reporting:
        write_reports(entries, args, ", ".join(args.files))
    counts = [f"{statuses[status]:,} {name}" for status, name in _FAILURES.items() if statuses[status]]
    summary = ", ".join([f"{statuses[0]:,} of {statuses.total():,} passed", *counts])
    print(f"{summary} ({monotonic() - started:.1f} s)", file=sys.stderr if args.json else sys.stdout)
    return next((status for status in _FAILURES if statuses[status]), 0)


def _outcomes(args: argparse.Namespace, stack: ExitStack) -> Iterator[tuple[str, Outcome]]:
    options, pool = Options(args.timeout, args.strict), None
    if args.scheduler or args.jobs > 1:
        pool = stack.enter_context(
            _cluster.cluster_pool(args.scheduler) if args.scheduler else _jobs.local_pool(args.jobs)
        )

    def of_script(script: str) -> Iterator[Outcome]:
        session = Session()
        if pool:
            wanted = _jobs.Wanted(args.explain, wants_colour(), wants_reports(args))
            yield from _jobs.run_on(pool, session, script, options, wanted)
        else:
            yield from session.run(script, *options)
        yield from session.unused_errors(options)

    def of_files() -> Iterator[tuple[str, Outcome]]:
        for file in args.files:
            try:
                script = read_text(file)
                if next(passages(script), None) is None:
                    raise InputError(f"`{file}` holds no command", "write a statement in it, or leave it out")
            except InputError as error:
                yield file, Outcome("", "", "", error.line, BadInput(error), False)
                continue
            shown = sys.stderr.isatty()
            total = sum(command_word(passage) not in DEFINING_WORDS for passage in passages(script)) if shown else None
            with progress(file, total) as advance:
                for outcome in of_script(script):
                    yield file, outcome
                    advance()

    outcomes = of_files()
    stack.callback(outcomes.close)  # type: ignore[attr-defined]
    return outcomes


def _headed(file: str, outcome: Outcome, text: str) -> str:
    heading = f"{'ok' if outcome.passed else 'FAILED'}  {file}:{outcome.line}  {outcome.label}".rstrip()
    return "\n".join([heading, *(f"    {line}".rstrip() for line in text.split("\n"))])
