"""A list of tokens that knows its brackets, for the passes that rewrite it."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from prover.syntax.tree import ENDS_CLAUSE, Span, Token

OPENING = ("OPEN", "MODULUS")
RELATING = ("RELATION", "PROPERTY", "PROPERTY_ON", "REVERSED")
AROUND_A_CLAUSE = ENDS_CLAUSE.difference(RELATING) | {"", "OPEN", "CLOSE", "FOR_SOME"}
_ENDS_SIDE = ENDS_CLAUSE | {"QUANTIFIER", "OVER_GF2", "OVER_BOOL"}


class Stream:
    """Beyond its ends stands a blank token, so that every token has neighbours."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.partner: dict[int, int] = {}  # of each bracket
        self.enclosing: list[int] = []  # for each token, the innermost bracket that is open before it, or -1
        opened = [-1]
        for at, token in enumerate(tokens):
            self.enclosing.append(opened[-1])
            if token.type in OPENING:
                opened.append(at)
            elif token.type == "CLOSE":
                self.partner[at] = opened.pop()
                self.partner[self.partner[at]] = at

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else made("", None, self.tokens[-1])

    def onwards(self, at: int) -> Iterator[int]:
        """The places from here to the end of the enclosing bracket. An inner bracket has only that of its opening."""
        while at < len(self.tokens) and self.tokens[at].type != "CLOSE":
            yield at
            at = self.partner.get(at, at) + 1

    def backwards(self, at: int) -> Iterator[int]:
        """The same towards the start."""
        while at >= 0 and self.tokens[at].type not in OPENING:
            at = self.partner.get(at, at)
            yield at
            at -= 1

    def side_after(self, at: int) -> list[int]:
        """The places of the operand that follows a relation, a connective or the like."""
        return self._side(self.onwards(at + 1))

    def end_of_side(self, at: int) -> int:
        """The place of what follows that operand."""
        last = next(reversed(self.side_after(at)), at)
        return (self.partner[last] if last > at and self[last].type in OPENING else last) + 1

    def side_before(self, at: int) -> list[int]:
        return self._side(self.backwards(at - 1))[::-1]

    def _side(self, places: Iterable[int]) -> list[int]:
        return list(takewhile(lambda at: self.tokens[at].type not in _ENDS_SIDE, places))


def made(kind: str, value: object, place: Span) -> Token:
    """A token that the text at this place stands for."""
    return Token(kind, value, place.passage, place.start, place.end)


def bracketed(tokens: list[Token]) -> list[Token]:
    return [made("OPEN", "(", tokens[0]), *tokens, made("CLOSE", "(", tokens[-1])]
