"""The earlier statements of a script that a later one may use: those that it names, or else all the lemmas."""

from dataclasses import dataclass
from difflib import get_close_matches
from itertools import dropwhile

from prover.syntax.passage import Passage
from prover.syntax.tokens import command_word
from prover.syntax.tree import Token
from prover.terms.statement import Statement


@dataclass(eq=False)
class Stated:
    """A command that states something, with all that it needs. Later definitions have no bearing on it."""

    label: str
    commands: dict[int, Passage]  # by their places in the script; its own is the last
    cited: tuple["Stated", ...]
    has_using: bool
    statement: Statement | None = None  # once it has been read

    @property
    def passages(self) -> list[Passage]:
        return [self.commands[place] for place in sorted(self.commands)]

    @property
    def source(self) -> str:
        """A script of its own that means the same."""
        return "\n".join(part.text for passage in self.passages for part in (passage, passage.proof) if part)


class Citations:
    """Where a label stands twice, the later statement hides the earlier."""

    def __init__(self) -> None:
        self._labelled: dict[str, Stated] = {}
        self._lemmas: dict[str, Stated] = {}
        self._commands_of_lemmas: dict[int, Passage] = {}

    def state(self, passage: Passage, place: int, tokens: list[Token], definitions: dict[int, Passage]) -> Stated:
        commands = {**definitions, place: passage}
        verb, names = command_word(passage), cited_names(tokens)
        if names:
            cited = tuple(dict.fromkeys(map(self._named, names)))
            for other in cited:
                commands |= other.commands
        elif self._lemmas and verb in ("prove", "refute", "lemma"):
            cited = tuple(self._lemmas.values())
            commands |= self._commands_of_lemmas
        else:
            cited = ()
        label = next((token.value for token in tokens[:2] if token.type == "LABEL"), "")
        stated = Stated(label, commands, cited, bool(names))
        if stated.label and verb in ("prove", "lemma"):
            self._labelled[stated.label] = stated
        return stated

    def add_lemma(self, lemma: Stated) -> None:
        """It has been read, so that later statements can take it along without naming it."""
        self._lemmas[lemma.label] = lemma
        self._commands_of_lemmas |= lemma.commands

    def _named(self, name: Token) -> Stated:
        if name.value not in self._labelled:
            close = get_close_matches(name.value, self._labelled, n=1, cutoff=0)
            hint = f"there is `{close[0]}`" if close else f"state it first: `lemma {name.text}: ...`"
            raise name.error(f"no earlier lemma or statement to prove is called {name.quoted}", hint)
        return self._labelled[name.value]


def cited_names(tokens: list[Token]) -> list[Token]:
    """The labels after `using`, which ends a command."""
    if not tokens or tokens[-1].type != "LABEL":
        return []
    return [token for token in dropwhile(lambda token: token.type != "_USING", tokens) if token.type == "LABEL"]
