"""What proofs may cite: the trusted axioms of `foundation.proof`, and the lemmas of each subject.

An entry is read when it is first used. The proofs of the lemmas are stored beside them. They are not trusted: a
certificate carries those that it uses, and the kernel checks them with it.
"""

import json
import os
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from prover.base.lazy import lazily
from prover.syntax.passage import passages
from prover.terms.codec import Json
from prover.terms.nodes import Term
from prover.terms.walk import opened

if TYPE_CHECKING:
    from prover.kernel.proof import Proof
    from prover.library.hints import Hints

_hints = lazily("prover.library.hints")
_format = lazily("prover.kernel.format2")
_meaning = lazily("prover.kernel.meaning")
_reader = lazily("prover.syntax.reader")
_words = lazily("prover.syntax.words")

FOLDER = os.path.dirname(__file__)
SUBJECTS = ("sets", "numbers", "steps", "real", "limits", "sums")  # the lemmas of each may use those before it
_WORDS = ("gcd", "prime")


class Shelf(Mapping[str, Term]):
    """The closed formulas of some files, by name."""

    def __init__(self, *files: str) -> None:
        self._files, self._formulas = files, dict[str, Term]()

    @cached_property
    def _entries(self) -> dict[str, re.Match[str]]:
        texts = (passage.text for file in self._files for passage in passages(_text(f"{file}.proof")))
        form = rf"(?:axiom|lemma) (?P<name>\w+):(?P<text>.*?)(?P<hints>{_hints.KEYWORD.pattern}.*)?"
        entries = (re.fullmatch(form, text, re.DOTALL) for text in texts)
        return {entry["name"]: entry for entry in entries if entry}

    @cached_property
    def _names(self) -> Collection[str]:
        return self._entries

    def __getitem__(self, name: str) -> Term:
        if name not in self._formulas:
            self._formulas[name] = _read(self._entries[name]["text"])
        return self._formulas[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def hints(self, name: str) -> "Hints":
        entry = self._entries[name]
        hints: Hints = _hints.Hints(entry["hints"] or "", partial(_read_beside, entry["text"]))
        return hints


class Foundation(Shelf):
    """The definitions of the words of integers are axioms too."""

    def __getitem__(self, name: str) -> Term:
        if name in _WORDS and name not in self._formulas:
            self._formulas[name] = _meaning.definition(_words.word(name))
        return super().__getitem__(name)

    @cached_property
    def _names(self) -> Collection[str]:
        return dict.fromkeys([*self._entries, *_WORDS])


FOUNDATION, LEMMAS = Foundation("foundation"), Shelf(*SUBJECTS)


def formula(name: str) -> Term:
    return FOUNDATION[name] if name in FOUNDATION else LEMMAS[name]


@cache
def proof(name: str) -> "Proof":
    """The stored proof of a lemma, with those of the lemmas that it `uses`."""
    data = stored()[name]
    own: Proof = _format.proof_of(data)
    used = [lines for other in map(proof, data.get("uses", ())) for lines in (*other.lemmas, other.lines)]
    each_once = {id(lines): lines for lines in used}.values()
    return replace(own, lemmas=(*each_once, *own.lemmas))


@cache
def stored() -> dict[str, Json]:
    files = (json.loads(_text(f"{subject}.json")) for subject in SUBJECTS)
    return {name: proof for proofs in files for name, proof in proofs.items()}


def _text(name: str) -> str:
    with open(os.path.join(FOLDER, name), encoding="utf-8") as file:
        return file.read()


def _read(text: str) -> Term:
    closed: Term = _meaning.of_library(_reader.read_formula(text.strip()))
    return closed


@cache
def _read_beside(lemma: str, text: str) -> Term:
    return opened(_read(f"({lemma}) & (({text}) = ({text}))"))[1].args[-1].args[0]
