"""Solve a DIMACS CNF file. The answer is a checked model or a checked refutation, and both exit with 0.

Parities, counts and gates are found in the clauses and used. The rest goes to CaDiCaL or Z3.
"""

import argparse
import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import GaveUp, InputError, LimitReached
from prover.base.files import read_text
from prover.base.outputs import check_writable
from prover.cli.common import add_common, add_strict, present, progress
from prover.cli.reports import write_certificate
from prover.interchange.satisfiability import SOLVERS, Satisfiability, solve
from prover.syntax import dimacs

EXAMPLES = """\
prover sat pigeons.cnf
prover sat benchmark.cnf.xz --timeout 600 --json
prover sat pigeons.cnf --competition --certificate proof.json"""

_COMPETITION_STATUS = {"satisfiable": 10, "unsatisfiable": 20, "unknown": 0}

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open, ".lzma": lzma.open}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="plain, or compressed as .gz, .bz2 or .xz; - is standard input")
    parser.add_argument("--solver", choices=SOLVERS, default="auto", help="auto takes CaDiCaL if it is on the PATH")
    parser.add_argument("--certificate", metavar="FILE", help="save the model or the refutation, for `prover check`")
    parser.add_argument(
        "--competition", action="store_true", help="print `s` and `v` lines, and exit with 10, 20, or 0 for unknown"
    )
    add_strict(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    if args.competition and args.json:
        raise InputError("--competition and --json are two forms of the answer", "leave one of them out")
    check_writable([args.certificate], [args.file])
    try:
        answer = _answer(args)
    except (GaveUp, MemoryError) as reason:
        write_certificate(None, args)
        if not args.competition:
            raise
        print(f"c {str(reason) or 'memory ran out'}\ns UNKNOWN")
        return _COMPETITION_STATUS["unknown"]
    write_certificate(answer.certificate, args)
    if not args.competition:
        return present(answer, args)
    print(answer.for_a_competition())
    return _COMPETITION_STATUS[answer.verdict]


def _answer(args: argparse.Namespace) -> Satisfiability:
    text, budget = _text(args.file), Budget(args.timeout)
    with progress("reading the clauses") as advance:

        def report(stage: str) -> None:
            advance(0, stage)
            if args.competition:
                print(f"c {stage}", flush=True)

        return solve(dimacs.read(text, budget), budget, args.solver, args.strict, report)


def _text(name: str) -> str:
    """Only comments can hold anything but ASCII, so an old file's encoding does no harm."""
    if opener := _OPENERS.get(Path(name).suffix.lower()):
        try:
            with opener(name, "rt", encoding="utf-8-sig", errors="replace") as file:
                text: str = file.read(limits.FILE_BYTES + 1)
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            raise InputError(f"cannot unpack `{name}`: {error}", "check its name, and that it is whole") from None
        if len(text) > limits.FILE_BYTES:
            raise LimitReached(f"`{name}` unpacks beyond the limit of {limits.FILE_BYTES:,} bytes")
        return text
    try:
        return read_text(name)
    except InputError:
        if Path(name).is_file() and Path(name).stat().st_size <= limits.FILE_BYTES:
            with suppress(OSError):
                if dimacs.is_dimacs(text := Path(name).read_text("latin-1")):
                    return text
        raise
