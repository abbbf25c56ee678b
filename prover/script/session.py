"""Goes through a script: definitions stay, and every other command gets an outcome."""

import re
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any, NamedTuple

from prover.api.prove import settle
from prover.base.budget import DEFAULT_SECONDS, Budget
from prover.base.errors import GaveUp
from prover.deciding.lemmas import Proofs
from prover.render.answer import Answer
from prover.script.commands import Options, answer, failure, has_passed
from prover.syntax.citations import Stated
from prover.syntax.definitions import mentioned
from prover.syntax.passage import Passage, passages
from prover.syntax.reader import DEFINING_WORDS, Reader, statement_of
from prover.syntax.tokens import command_word, label_of, names_in_head
from prover.syntax.tree import Token

_AGAIN = "define it again, or type `reset`"
_KEY_PREFIXES = {"let": "", "given": "", "axiom": "system ", "structure": "structure "}


class Outcome(NamedTuple):
    """What became of one command. `passed` is true when it did what it said."""

    label: str
    comment: str
    source: str
    line: int
    answer: Answer
    passed: bool
    seconds: float = 0.0  # of its own work, wherever that was done

    def as_dict(self) -> dict[str, Any]:
        return {"line": self.line, **self.answer.as_dict(), "passed": self.passed, "label": self.label}


class Task(NamedTuple):
    """A command that is ready to be answered, here or in another process."""

    passage: Passage
    tokens: list[Token]
    spent: float = 0.0  # seconds of its limit, on finding the tokens

    def outcome(self, found: Answer, passed: bool, seconds: float = 0.0) -> Outcome:
        passage = self.passage
        return Outcome(label_of(passage), passage.comment, passage.text, passage.line, found, passed, seconds)

    def done_by(self, work: Callable[[Budget], Answer], options: Options) -> Outcome:
        budget, passage, started = Budget(options.timeout), self.passage, monotonic() - self.spent
        budget.deadline -= self.spent
        try:
            found = work(budget)
        except Exception as problem:
            found = failure(problem, passage.line, passage.text)
        return self.outcome(found, has_passed(command_word(passage), found), monotonic() - started)


class Session:
    """Definitions and lemmas persist from one `run` to the next."""

    def __init__(self) -> None:
        self.reader = Reader()
        self._proofs = Proofs()
        self._undefined: set[str] = set()  # the keys whose definitions failed in earlier runs

    def names(self) -> list[str]:
        definitions = self.reader.definitions
        return [*definitions.named, *definitions.structures, *definitions.axioms]

    def run(self, script: str, timeout: float | None = DEFAULT_SECONDS, strict: bool = False) -> Iterator[Outcome]:
        options = Options(timeout, strict)
        for item in self.tasks(script, options):
            yield self.perform(item, options) if isinstance(item, Task) else item

    def tasks(self, script: str, options: Options) -> Iterator[Task | Outcome]:
        """Take in the definitions, and yield the other commands. What cannot be read has its outcome at once."""
        Budget(options.timeout)  # a bad limit is one error, not one for each command
        broken = dict.fromkeys(self._undefined, 0)  # with their lines in this script
        for passage in passages(script):
            word, budget, tokens, started = command_word(passage), Budget(options.timeout), [], monotonic()
            keys = _keys_of(passage, word)
            for key in keys:
                if broken.get(key) == 0:  # a second try
                    del broken[key]
                    self._undefined.remove(key)
            try:
                tokens = self.reader.tokens(passage, budget)
                if broken:
                    self._refuse_broken(passage, mentioned(tokens), broken)
                if word in DEFINING_WORDS:
                    self.reader.read(passage, budget, tokens)
                    continue
            except Exception as problem:
                # Without its definition a name would be free, and a later verdict would be about another statement.
                for key in keys:
                    broken.setdefault(key, passage.line)
                    self._undefined |= {key} - self.reader.definitions.entries.keys()
                yield Task(passage, tokens).outcome(failure(problem, passage.line, passage.text), False)
            else:
                yield Task(passage, tokens, monotonic() - started)

    def perform(self, task: Task, options: Options) -> Outcome:
        def work(budget: Budget) -> Answer:
            request = self.reader.request(task.passage, budget, task.tokens)
            return answer(self.reader, request, budget, options.strict, self._proofs)

        return task.done_by(work, options)

    def perform_again(self, task: Task, stated: Stated, options: Options) -> Outcome:
        """Answer a statement that was taken in earlier, with the lemmas that came before it."""

        def work(budget: Budget) -> Answer:
            return settle(statement_of(stated, budget), budget, strict=options.strict, proofs=self._proofs)

        return task.done_by(work, options)

    def unused_errors(self, options: Options) -> Iterator[Outcome]:
        """The errors in definitions that no command has used."""
        try:
            for error in self.reader.unused_errors(Budget(options.timeout)):
                yield Outcome("", "", error.text, error.line, failure(error, error.line, error.text), False)
        except GaveUp:
            return

    def _refuse_broken(self, passage: Passage, keys: set[str], broken: dict[str, int]) -> None:
        entries = self.reader.definitions.entries
        pending = list(keys)
        for key in pending:
            if key in broken:
                name, line = key.rpartition(" ")[2], broken[key]
                where = f" on line {line}" if line else ""
                message = f"this needs `{name}`, whose definition{where} has an error"
                raise passage.error(passage.start, passage.end, message, f"mend line {line} first" if line else _AGAIN)
            new = entries[key].mentions - keys if key in entries else set()
            keys |= new
            pending += new


def _keys_of(passage: Passage, word: str) -> list[str]:
    """What a command defines, told from its text, since it may not parse. The rule `let a_n` defines `a` too."""
    names = names_in_head(passage) if word in DEFINING_WORDS else []
    stems = [name.partition("_")[0] for name in names if word == "let" and re.fullmatch(r"[^_]+_[i-n]?", name)]
    return [_KEY_PREFIXES[word] + name for name in names + stems]
