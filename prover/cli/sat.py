"""Solve a DIMACS CNF file. The answer is a checked model or a checked refutation, and both exit with 0."""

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
from prover.base.errors import InputError, LimitReached
from prover.base.files import read_text
from prover.cli.common import add_common, add_strict, present
from prover.interchange import dimacs
from prover.interchange.satisfiability import solve

EXAMPLES = """\
prover sat pigeons.cnf
prover sat benchmark.cnf.xz --timeout 600 --json"""

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open, ".lzma": lzma.open}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="plain, or compressed as .gz, .bz2 or .xz; - is standard input")
    add_strict(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    text, budget = _text(args.file), Budget(args.timeout)
    return present(solve(dimacs.read(text, budget), budget, args.strict), args)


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
