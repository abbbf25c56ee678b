"""What the commands share: options, printing and progress."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from typing import Any

from prover.base.budget import DEFAULT_SECONDS
from prover.base.errors import InputError
from prover.base.files import read_text
from prover.base.lazy import lazily
from prover.render.answer import Answer
from prover.render.failure import FAULT_STATUS

_MOST_JOBS = 256

# An exit status, and what a summary calls it, the gravest first.
FAILURES = {FAULT_STATUS: "stopped by a fault", 2: "with an error", 1: "failed", 3: "unknown"}

_rich_console = lazily("rich.console")
_rich_progress = lazily("rich.progress")


def add_common(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as a JSON object")
    parser.add_argument(
        "--timeout",
        type=float,
        default=DEFAULT_SECONDS,
        metavar="SECONDS",
        help=f"the time limit (default {DEFAULT_SECONDS:g}; 0 for none)",
    )


def add_explain(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--explain", action="store_true", help="show the reasoning")


def add_strict(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="answer unknown unless the kernel has checked the answer")


def add_source(parser: argparse.ArgumentParser, noun: str) -> None:
    parser.add_argument("words", nargs="*", metavar=noun.upper(), help=f"the {noun}, in quotes")
    parser.add_argument("-f", "--file", metavar="FILE", help=f"read the {noun} from a file; - is standard input")


def source_of(args: argparse.Namespace, noun: str) -> str:
    if len(args.words) > 1:
        raise InputError(f"the {noun} arrived in several pieces", f'put it in quotes: "{" ".join(args.words)}"')
    if bool(args.words) == bool(args.file):
        raise InputError(f"give either the {noun} or a file", f"write the {noun} in quotes, or `-f FILE`")
    return read_text(args.file or "-") if args.file or args.words == ["-"] else str(args.words[0])


def check_jobs(jobs: int) -> None:
    if not 1 <= jobs <= _MOST_JOBS:
        raise InputError(f"--jobs cannot be {jobs}", f"give a number from 1 to {_MOST_JOBS}")


def gravest(statuses: Container[int]) -> int:
    """The exit status of a run with many answers."""
    return next((status for status in FAILURES if status in statuses), 0)


def present(answer: Answer, args: argparse.Namespace, more: dict[str, Any] | None = None) -> int:
    """Print the answer, with `more` keys in its JSON, and return the exit status."""
    explain = getattr(args, "explain", False)
    if args.json:
        print(json.dumps(answer.as_dict() | (more or {}) | ({"explanation": answer.explain()} if explain else {})))
    else:
        print(answer._text(explain, wants_colour()))
    return answer._exit_status()


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Callable[..., None]]:
    """A bar on standard error, if that is a terminal. Yields `advance(n=1, description=None)`."""
    if not sys.stderr.isatty():
        yield lambda n=1, description=None: None
        return
    bar = _rich_progress.Progress(
        _rich_progress.TextColumn("{task.description}", markup=False),
        _rich_progress.BarColumn(),
        _rich_progress.TaskProgressColumn(),
        _rich_progress.TimeElapsedColumn(),
        console=_rich_console.Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )
    with bar:
        task = bar.add_task(description, total=total)
        yield lambda n=1, description=None: bar.update(task, advance=n, description=description)
