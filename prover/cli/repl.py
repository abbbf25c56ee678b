"""Prove statements one after another. Definitions persist. Type `help` there."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.base.files import read_text
from prover.cli.common import add_common, add_explain, add_strict, present
from prover.cli.signals import Terminated
from prover.render.answer import Answer
from prover.script.session import Session

EXAMPLES = "prover repl --timeout 10"
_HELP = """\
Type a statement to prove it, or any command of a script:
  (A union B)' = A' intersect B'         let h(n) = sum(i^2, i=1..n)
  refute p -> q === q -> p               discover h(n)
  guess 1, 5, 14, 30, 55, 91             value(tictactoe) = draw
Other commands:
  explain     the reasoning behind the last answer
  names       what has been defined
  load FILE   run a script, and keep its definitions
  reset       forget the definitions
  quit        leave, as Ctrl-D does
Tab completes words, and the arrow keys bring back earlier lines."""
_WORDS = """
    explain names load reset quit help let prove refute discover guess models independent axiom structure
    and or not xor implies iff true false forall exists exactly least most union intersect symdiff subset psubset
    superset disjoint cross powerset card Union Intersection sum prod binomial fib lucas harmonic floor ceil abs sqrt
    divides mod point line distinct parallel collinear concurrent fano value tictactoe polar connect after draw
    lemma using unique elements
"""
_HISTORY_LINES = 1000


def configure(parser: argparse.ArgumentParser) -> None:
    add_strict(parser)
    add_explain(parser)
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    Budget(args.timeout)  # refuses a bad limit
    repl, interactive = _Repl(args), sys.stdin.isatty()
    if interactive:
        print("Type a statement, or `help`.")
    elif isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")
    with _line_editing(repl, interactive):
        while True:
            try:
                line = input("prover> " if interactive else "").strip()
                line.encode()  # fails on the bytes that were not UTF-8
                if line.lower() in ("quit", "exit"):
                    return 0
                repl.obey(line)
            except EOFError:
                if interactive:
                    print()
                return 0
            except KeyboardInterrupt as stop:
                if not interactive or isinstance(stop, Terminated):
                    raise
                print("\ninterrupted")
            except UnicodeError:
                print("error: this line is not UTF-8 text")
            except InputError as error:
                print(f"error: {error}")


class _Repl:
    def __init__(self, args: argparse.Namespace) -> None:
        self.session, self._args = Session(), args
        self._last: Answer | None = None

    def obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        match word.lower(), rest.strip():
            case "help" | "?", "":
                print(_HELP)
            case "explain", "":
                print("There is no answer yet." if self._last is None else self._last.explain())
            case "names", "":
                print(", ".join(self.session.names()) or "Nothing is defined.")
            case "reset", "":
                self.session = Session()
            case "load", file if file:
                self._run(read_text(os.path.expanduser(file)))
            case _:
                self._run(line)

    def _run(self, script: str) -> None:
        for outcome in self.session.run(script, self._args.timeout, self._args.strict):
            self._last = outcome.answer
            present(outcome.answer, self._args)

    def completion(self, start: str, number: int) -> str | None:
        words = sorted(word for word in {*_WORDS.split(), *self.session.names()} if word.startswith(start))
        return words[number] if number < len(words) else None


@contextmanager
def _line_editing(repl: _Repl, wanted: bool) -> Iterator[None]:
    try:
        readline = import_module("readline") if wanted else None
    except ImportError:  # Windows has none, and its console edits lines by itself
        readline = None
    if readline is None:
        yield
        return
    history = Path(os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state"), "prover", "history")
    readline.set_completer(repl.completion)
    readline.parse_and_bind("bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete")
    readline.set_history_length(_HISTORY_LINES)
    with suppress(OSError):
        readline.read_history_file(history)
    try:
        yield
    finally:
        with suppress(OSError):
            history.parent.mkdir(parents=True, exist_ok=True)
            readline.write_history_file(history)
