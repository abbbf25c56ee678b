"""Prove statements one after another. Definitions persist. Type `help` there."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.base.files import read_text
from prover.base.lazy import lazily
from prover.cli.common import add_common, add_explain, add_strict, present
from prover.cli.signals import Terminated
from prover.render.answer import Answer
from prover.render.failure import BadInput
from prover.script.commands import Options
from prover.script.session import Session, Task
from prover.syntax.tokens import command_word
from prover.terms.statement import Statement

_simplify = lazily("prover.api.simplify")
_tables = lazily("prover.proofs.logic.truth_table")
_value = lazily("prover.cli.value")
_venn = lazily("prover.api.venn")

Tool = Callable[[Statement, Budget], Answer]

EXAMPLES = "prover repl --timeout 10"
_HELP = """\
Type a statement to prove it, or any command of a script:
  (A union B)' = A' intersect B'         let h(n) = sum(i^2, i=1..n)
  refute p -> q === q -> p               discover h(n)
  guess 1, 5, 14, 30, 55, 91             value(tictactoe) = draw
  given f: A -> B                        forall n in Z: even(n^2 + n)
An expression such as h(40), gcd(12, 18) or divisors(12) gives its value.
Other commands:
  table E     the truth table of an expression
  simplify E  a smallest equivalent expression
  venn E      the regions of a set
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
    lemma using unique elements table simplify venn given relation even odd prime gcd lcm divisors totient rational
    irrational finite min max ite compose identity domain range injective surjective bijective reflexive irreflexive
    symmetric antisymmetric asymmetric transitive equivalence partial_order total_order
"""
_TOOLS: dict[str, Tool] = {
    "table": lambda expression, budget: _tables.TruthTable(expression, budget),
    "simplify": lambda expression, budget: _simplify.simplify(expression.source, timeout=budget.as_timeout()),
    "venn": lambda expression, budget: _venn.venn(expression.source, timeout=budget.as_timeout()),
}
_GOES_ON = re.compile(r"[&|=<>^*/+,:∧∨→↔≡⊢]|->|(and|or|xor|implies|iff)\b")  # so the word before it is a name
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
        self._options = Options(args.timeout, args.strict)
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
            case tool, "" if tool in _TOOLS:
                raise InputError(f"`{tool}` needs an expression", f"write it as in `{tool} A union B`")
            case tool, expression if tool in _TOOLS and not _GOES_ON.match(expression):
                self._run(expression, _TOOLS[tool])
            case _:
                self._run(line)

    def _run(self, script: str, tool: Tool | None = None) -> None:
        for item in self.session.tasks(script, self._options):
            if not isinstance(item, Task):
                self._last = item.answer
            else:
                self._last = self._applied(tool, item) if tool else self._answer(item)
            present(self._last, self._args)

    def _answer(self, task: Task) -> Answer:
        """What is no statement may be an expression. If it is neither, the error is that of the statement."""
        found = self.session.perform(task, self._options).answer
        if not isinstance(found, BadInput) or command_word(task.passage) != "prove":
            return found

        def computed(expression: Statement, budget: Budget) -> Answer:
            return _value.Computed(expression, budget) if _value.is_computable(expression) else found

        value = self._applied(computed, task)
        return found if isinstance(value, BadInput) else value

    def _applied(self, tool: Tool, task: Task) -> Answer:
        def work(budget: Budget) -> Answer:
            request = self.session.reader.request(task.passage, budget, task.tokens)
            return tool(self.session.reader.statement(request, budget, is_claim=False), budget)

        return task.done_by(work, self._options).answer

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
