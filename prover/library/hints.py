"""What follows the formula of a lemma: when the search is to cite it, and how its own proof is found.

| hint | meaning |
| --- | --- |
| `when prime(p), ~(p divides a)` | cite it where these are in play. A proposition must hold, or after `~` fail |
| `by induction on n`, `by strong induction on a + b` | the plan of its proof |
| `by algebra` | the leaf of arithmetic proves it, with the entries above it as its laws |
| `by steps` | apply the entries after `using` in turn. A sequence is given by its term at n |
| `using name, other(x = term)` | try one wherever it fits; cite the other at this x, and its other names |
| `at term, term` | use every general fact at these values, and at the names in play |

`when` may be repeated. A name in it that the lemma does not have free stands for the variable of a quantifier. The
witnesses that steps name are w1, w2, and so on.
"""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from prover.terms.nodes import Term

KEYWORD = re.compile(r"\s(when|by algebra|by steps|by induction on|by strong induction on|using|at)(?=\s|$)")


class Hints:
    """`read` gives a term of the text, whose names have the sorts that they have in the lemma."""

    def __init__(self, text: str, read: Callable[[str], Term]) -> None:
        parts = KEYWORD.split(text)[1:]
        self._clauses = [(keyword, list(_listed(rest))) for keyword, rest in zip(parts[::2], parts[1::2], strict=True)]
        self.read = read

    @cached_property
    def occasions(self) -> list[tuple[set[str], list[str]]]:
        """The patterns of each `when`, unread, after the words that its first one needs to find in play."""
        clauses = (patterns for keyword, patterns in self._clauses if keyword == "when")
        return [(set(re.findall(r"[a-z]{3,}|Q|!(?!=)", patterns[0])), patterns) for patterns in clauses]

    def has(self, wanted: str) -> bool:
        return any(keyword == wanted for keyword, _ in self._clauses)

    def terms(self, keyword: str) -> list[Term]:
        return [self.read(item) for item in self._items(keyword)]

    def using(self) -> Iterator[tuple[str, dict[str, Term] | None]]:
        for item in self._items("using"):
            name, _, rest = item.partition("(")
            pairs = (each.split("=", 1) for each in _listed(rest[:-1]))
            yield name, {variable.strip(): self.read(value) for variable, value in pairs} if rest else None

    def _items(self, wanted: str) -> list[str]:
        return [item for keyword, items in self._clauses if keyword == wanted for item in items]


def _listed(text: str) -> Iterator[str]:
    """The parts between the commas that no bracket holds."""
    depth = start = 0
    for place, character in enumerate(f"{text},"):
        depth += (character in "([{") - (character in ")]}")
        if character == "," and not depth and text.strip():
            yield " ".join(text[start:place].split())
            start = place + 1
