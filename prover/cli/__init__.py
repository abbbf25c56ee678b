"""The command line. Each command is a module here, with `EXAMPLES`, `configure(parser)` and `run(args)`."""

import argparse
import gc
import io
import json
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

from prover import __version__
from prover.base.errors import GaveUp, InputError
from prover.base.faults import describe_fault
from prover.cli.signals import Terminated, stopping_cleanly

COMMANDS = {
    "prove": "prove a statement, or find a counterexample",
    "run": "run proof scripts",
    "mark": "mark written proofs, or a whole class",
    "check": "verify a saved certificate",
    "table": "print a truth table",
    "anf": "write an expression as a polynomial over GF(2)",
    "simplify": "find a smallest equivalent expression, or a normal form",
    "venn": "list and draw the Venn regions of an expression",
    "laws": "discover the laws of logic, of sets and of your sequences",
    "discover": "find and prove a formula, or the n for which a statement holds",
    "guess": "conjecture the rule of a sequence",
    "structure": "describe and draw a finite geometry",
    "models": "list the models of some axioms",
    "independent": "tell which axioms follow from the others",
    "game": "solve, count, play and learn games",
    "sat": "solve a DIMACS CNF file",
    "export": "write a statement as DIMACS or SMT-LIB",
    "repl": "prove statements one after another",
}
FAULT, INTERRUPTED, CLOSED_PIPE, TERMINATED = 70, 130, 141, 143

_EXAMPLES = """\
prover prove "(A union B)' = A' intersect B'"
prover discover "sum(i^2, i=1..n)" --explain
prover prove --help"""
_STATUSES = "exit status: 0 proved, 1 refuted, 2 error in the input, 3 unknown, 70 fault of the program, 130 Ctrl-C"
_NOT_AN_OPTION = re.compile(r"-(?![A-Za-z]?\Z|-(?:[a-z][a-z-]+(?:=|\Z)|\Z))")
_SHIELD = "\0"  # no argument holds this character


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv`, this is the whole process."""
    if argv is not None:
        return _status_of(list(argv))
    gc.set_threshold(10_000)  # loading and reading make many objects, and few cycles
    status = _status_of(sys.argv[1:])
    gc.freeze()  # or else Python would go through them all several times as it exits
    return status


def _status_of(argv: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        with stopping_cleanly():
            status = _run(argv)
            sys.stdout.flush()
    except KeyboardInterrupt as stop:
        print("terminated" if isinstance(stop, Terminated) else "interrupted", file=sys.stderr)
        return TERMINATED if isinstance(stop, Terminated) else INTERRUPTED
    except BrokenPipeError:
        _drop_unwritten_output()
        return CLOSED_PIPE
    except Exception as problem:
        if import_module("prover.base.outputs").is_full_disk(problem):
            _drop_unwritten_output()
            print("error: the disk is full\nhint: make room on it, and run the command again", file=sys.stderr)
            return 2
        print(describe_fault(problem), file=sys.stderr)
        return FAULT
    return status


def _drop_unwritten_output() -> None:
    """What cannot be flushed must go, or Python would complain of it as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(argv: list[str]) -> int:
    try:
        args = _parse(argv)
    except SystemExit as stop:
        return int(stop.code or 0)
    as_json = getattr(args, "json", False)
    try:
        return int(import_module(f"{__name__}.{argv[0]}").run(args))
    except InputError as error:
        print(json.dumps(error.as_dict()) if as_json else f"error: {error}", file=sys.stdout if as_json else sys.stderr)
        return 2
    except (GaveUp, MemoryError) as reason:
        why = str(reason) or "memory ran out"
        fields = {"verdict": "unknown", "checked": False, "notes": [why], "warnings": []}
        print(json.dumps(fields) if as_json else f"unknown: {why}")
        return 3


def _parse(argv: list[str]) -> argparse.Namespace:
    if not argv or argv[0] not in COMMANDS:
        _overview(argv)
    module = import_module(f"{__name__}.{argv[0]}")
    parser = _parser(f"prover {argv[0]}", module.__doc__, module.EXAMPLES)
    module.configure(parser)
    # argparse would take the statement `-x<=abs(x)` for an option.
    shields = argv[0] not in ("game", "mark", "run")
    args = parser.parse_args([_SHIELD + word if shields and _is_mathematics(word) else word for word in argv[1:]])
    for name, value in vars(args).items():
        setattr(args, name, [_unshielded(item) for item in value] if isinstance(value, list) else _unshielded(value))
    return args


def _is_mathematics(word: str) -> bool:
    return bool(_NOT_AN_OPTION.match(word)) and not re.fullmatch(r"-\d*\.?\d+", word)


def _unshielded(value: object) -> object:
    return value.removeprefix(_SHIELD) if isinstance(value, str) else value


def _overview(argv: list[str]) -> None:
    """Print the help, the version or a usage error, and exit."""
    listed = "\n".join(f"  {name:13}{summary}" for name, summary in COMMANDS.items())
    parser = _parser("prover", f"Discover and prove theorems and formulas.\n\ncommands:\n{listed}", _EXAMPLES)
    parser.usage = "prover COMMAND [ARGUMENTS]"
    parser.add_argument("--version", action="version", version=f"prover {__version__}")
    parser.parse_known_args(argv or ["--help"])
    close = import_module("difflib").get_close_matches(argv[0], COMMANDS)
    way_out = (
        f"did you mean `prover {close[0]}`?" if close else 'write `prover prove "STATEMENT"`, or see `prover --help`'
    )
    parser.error(f"there is no command `{argv[0]}`; {way_out}")


def _parser(name: str, description: str | None, examples: str) -> argparse.ArgumentParser:
    lines = [line.strip() for line in examples.strip().splitlines() if line.strip().lower() != "examples:"]
    epilog = "examples:\n" + "\n".join(f"  {line}" for line in lines) + f"\n\n{_STATUSES}"
    formatter = argparse.RawDescriptionHelpFormatter
    return argparse.ArgumentParser(
        name, description=description, epilog=epilog.replace("%", "%%"), formatter_class=formatter, allow_abbrev=False
    )
