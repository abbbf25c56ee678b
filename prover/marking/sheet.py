"""A problem sheet: its theorems are the problems, and its lemmas are free."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from prover.base.budget import Budget
from prover.syntax.passage import Passage, passages
from prover.syntax.reader import DEFINING_WORDS, Reader
from prover.syntax.tokens import command_word, defined_by, label_of, marks_of
from prover.terms.statement import Statement


class Item(NamedTuple):
    """A problem or a free lemma."""

    passage: Passage
    place: int  # among the commands of the sheet
    statement: Statement
    names: frozenset[str]  # all that its meaning depends on
    worth: Decimal | None  # None for a lemma


class Sheet(NamedTuple):
    commands: Sequence[Passage]
    items: dict[str, Item]

    @property
    def definitions(self) -> list[Passage]:
        return [passage for passage in self.commands if command_word(passage) in DEFINING_WORDS]

    def item_called(self, label: str) -> str | None:
        """Capitals matter only where the sheet needs them to tell two names apart."""
        alike = [name for name in self.items if name.casefold() == label.casefold()]
        return label if label in alike else alike[0] if len(alike) == 1 else None

    def reader(self, budget: Budget, place: int | None = None) -> Reader:
        """One that has taken in the commands before this place, or all of them."""
        reader = Reader()
        for passage in self.commands[:place]:
            reader.read(passage, budget)
        return reader


def read_sheet(commands: Iterable[Passage] | str, budget: Budget) -> Sheet:
    sheet, reader = Sheet(list(passages(commands) if isinstance(commands, str) else commands), {}), Reader()
    for place, passage in enumerate(sheet.commands):
        request = reader.read(passage, budget)
        if request is None or command_word(passage) != "lemma":
            continue
        name = label_of(passage)
        if name in sheet.items:
            raise passage.error(passage.start, passage.end, f"the name `{name}` is used twice", "choose another name")
        statement = reader.statement(request, budget)
        names = {token.text for token in request.tokens if token.type != "LABEL"}
        names |= {variable.data for variable in statement.variables}
        names |= {each for definition in request.needs for each in defined_by(definition)}
        sheet.items[name] = Item(passage, place, statement, frozenset(names), marks_of(passage))
    for error in reader.unused_errors(budget):
        raise error
    return sheet


@lru_cache(maxsize=1)
def checked_sheet(text: str) -> Sheet:
    """For a child process, once for the whole class. Its parent has read this text within the time limit."""
    return read_sheet(text, Budget())
