"""The sequences that a script defines: their names, their values, and statements about them."""

import re
from collections.abc import Iterable
from itertools import count
from random import Random
from typing import NamedTuple

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp, InputError, OutOfTime
from prover.kernel.arithmetic import Undefined, bits, is_rational
from prover.kernel.evaluate import World
from prover.kernel.leaves.numbers.polynomials import Number
from prover.syntax.definitions import Definition, commands_of
from prover.syntax.passage import Passage, passages
from prover.syntax.reader import DEFINING_WORDS, Reader
from prover.syntax.tokens import command_word
from prover.terms.nodes import Op, Term, numeral, var
from prover.terms.sorts import NUMBER
from prover.terms.statement import Statement
from prover.terms.walk import substitute, subterms

NATURAL_LETTERS = "nmkjil"
_LONGEST_VALUE = 20_000  # bits
_WORK_OF_A_SEQUENCE = 3 * SECOND
_LATEST_START = 5  # of a sequence that lists no first values


class Letters(NamedTuple):
    """The names of the two variables of a law, and of the index of a sum."""

    n: str
    m: str
    k: str


class Sequence(NamedTuple):
    name: str
    member: Statement  # the expression for its term at the letter n
    start: int

    @property
    def is_formula(self) -> bool:
        """Whether it is defined without a recursion, a sum or a product."""
        return not any(term.op in (Op.CALL, Op.WORD, Op.SUM, Op.PRODUCT) for term in self.member.terms)

    @property
    def has_a_sum(self) -> bool:
        rules = [recurrence.rule for recurrence in self.member.recurrences.values()]
        return any(term.op is Op.SUM for term in subterms(self.member.claim, *rules))


class Script:
    """Its commands other than definitions are passed over."""

    def __init__(self, commands: Iterable[Passage], budget: Budget, letters: Letters | None = None) -> None:
        self._reader, self._budget = Reader(), budget
        for passage in commands:
            if command_word(passage) in DEFINING_WORDS:
                self._reader.read(passage, budget)
        for error in self._reader.unused_errors(budget):
            raise error
        named = self._reader.definitions.named.values()
        at_zero = {each.key: self._member(each, "0") for each in named if _may_be_a_sequence(each)}
        members = {name: member for name, member in at_zero.items() if member}
        self.letters = letters or self._unused_letters(members.values())
        self.sequences: dict[str, Sequence] = {}
        for name in members:
            if member := self._member(self._reader.definitions.named[name], self.letters.n):
                self.sequences[name] = Sequence(name, member, min(self._first_values(name), default=0))
        names = (name.data for sequence in self.sequences.values() for name in sequence.member.variables)
        self.parameters = sorted(set(names) - {self.letters.n})

    def statement(self, text: str) -> Statement:
        """As `prove` reads it after the definitions."""
        return self._read(text, is_claim=True)

    def with_any_first_values(self) -> "Script | None":
        """The same rules, with a new parameter for each first value. None if they cannot be read so."""
        definitions = self._reader.definitions
        commands = commands_of(definitions.needed(self.sequences)).values()
        texts = {passage: passage.text for passage in commands}
        taken = self._words() | set(self.letters)
        new_names = (f"z{number}" for number in count() if f"z{number}" not in taken)
        for name in self.sequences:
            for head, passage in self._first_values(name).values():
                texts[passage] = f"let {head} = {next(new_names)}"
        try:
            return Script(passages("\n".join(texts.values())), self._budget, self.letters)
        except InputError:
            return None

    def _first_values(self, name: str) -> dict[int, tuple[str, Passage]]:
        """The left side and the command of each, by its index. They are written as `a(0)` or as `a_0`."""
        named, found = self._reader.definitions.named, {}
        for clause in named[name].clauses:
            if not clause.names:
                found[clause.patterns[0].offset] = f"{name}({clause.patterns[0].offset})", clause.body.passage
        for key, definition in named.items():
            if index := re.fullmatch(rf"{re.escape(name)}_([0-9]{{1,9}})", key):
                found[int(index[1])] = key, definition.passages[0][1]
        return found

    def _member(self, definition: Definition, index: str) -> Statement | None:
        """None unless its argument and its value are numbers, and so are all its parameters."""
        try:
            member = self._read(f"{definition.key}({index})", is_claim=False)
        except InputError:
            if definition.is_sequence:
                raise
            return None
        is_numeric = all(term.sort == NUMBER for term in (member.claim, *member.variables))
        return member if is_numeric and not member.declarations and not member.families else None

    def _read(self, text: str, is_claim: bool) -> Statement:
        passage = Passage(text, 0, len(text))
        request = self._reader.request(passage, self._budget, self._reader.tokens(passage, self._budget))
        return self._reader.statement(request, self._budget, is_claim)

    def _words(self) -> set[str]:
        texts = (passage.text for entry in self._reader.definitions.entries.values() for _, passage in entry.passages)
        return {word for text in texts for word in re.findall(r"[^\W\d_]\d*", text)}

    def _unused_letters(self, members: Iterable[Statement]) -> Letters:
        """They are not defined, and no rule has them as parameters."""
        taken = {*self._reader.definitions.named, *(name.data for member in members for name in member.variables)}
        free = [letter for letter in NATURAL_LETTERS if letter not in taken]
        free += [f"n{number}" for number in range(1, len(taken) + 4) if f"n{number}" not in taken]
        return Letters(*free[:3])


def _may_be_a_sequence(definition: Definition) -> bool:
    """`let t(n) = n(n+1)/2` is one, but `let f(x) = x^2` is not."""
    if definition.arity != 1 or definition.body is None:
        return definition.is_sequence
    return definition.is_sequence or definition.parameters[0] in NATURAL_LETTERS


class Model:
    """The values of the sequences, at random values of their parameters."""

    def __init__(self, script: Script, rng: Random, budget: Budget) -> None:
        self.parameters = {name: rng.randint(2, 200) for name in script.parameters}
        self._script, self._budget = script, budget
        self._values: dict[str, list[Number | None]] = {name: [] for name in script.sequences}
        self._work = dict.fromkeys(script.sequences, float(_WORK_OF_A_SEQUENCE))
        recurrences = {name: r for each in script.sequences.values() for name, r in each.member.recurrences.items()}
        self._world = World({var(name): value for name, value in self.parameters.items()}, budget, recurrences)

    def member(self, name: str, index: int) -> Number | None:
        """None where it has no rational value, and from where the values grow too long or take too much work."""
        sequence, values = self._script.sequences[name], self._values[name]
        position = index - sequence.start
        while len(values) <= position and self._work[name] > 0:
            values.append(self._computed(sequence, sequence.start + len(values)))
        return values[position] if 0 <= position < len(values) else None

    def first_index(self, name: str) -> int | None:
        start = self._script.sequences[name].start
        return next((i for i in range(start, start + _LATEST_START) if self.member(name, i) is not None), None)

    def _computed(self, sequence: Sequence, index: int) -> Number | None:
        term: Term = substitute(sequence.member.claim, {var(self._script.letters.n): numeral(index)})
        self._world.budget, before = self._budget.share(work=self._work[sequence.name]), self._budget.spent
        try:
            value = self._world.value(term)
        except Undefined:
            return None
        except OutOfTime:
            raise
        except GaveUp:
            value = None
        self._work[sequence.name] -= self._budget.spent - before
        if value is None or not is_rational(value) or bits(value) > _LONGEST_VALUE:
            self._work[sequence.name] = 0
            return None
        number: Number = value
        return number
