"""The drafters of the wider notation, and the definitions as it reads them."""

from collections.abc import Collection, Iterable
from typing import cast

from prover.base.budget import Budget
from prover.syntax import wider
from prover.syntax.definitions import Definitions, has_subscript
from prover.syntax.drafting import Drafter
from prover.syntax.functions import FunctionDrafter
from prover.syntax.parser import Form
from prover.syntax.passage import Passage
from prover.syntax.predicates import AlgebraDrafter, PredicateDrafter
from prover.syntax.scope import Mode
from prover.syntax.tokens import command_word
from prover.syntax.tree import Node


class _WithPredicates(FunctionDrafter, PredicateDrafter):
    pass


class _InASystem(FunctionDrafter, AlgebraDrafter):
    pass


def drafter_for(definitions: Definitions, mode: Mode, budget: Budget) -> Drafter:
    kind = {"predicates": _WithPredicates, "algebra": _InASystem}.get(mode, FunctionDrafter)
    return kind(definitions, mode, budget)


def definitions_in(commands: Iterable[Passage], script: Definitions, budget: Budget) -> Definitions:
    """A `let` may parse in both notations, with different trees, so each is read afresh.

    It takes a second round where a function is called above its definition, or `let a_0` comes before `let a_n`.
    """
    commands = [passage for passage in commands if command_word(passage) in ("let", "given")]
    found = _read(commands, (), budget)
    stems = {name for name in found.functions if has_subscript(cast(Node, found.named[name].head))}
    if found.awaited or stems:
        found = _read(commands, found.awaited | stems, budget)
    found.spellings = script.functions
    return found


def _read(commands: Iterable[Passage], functions: Collection[str], budget: Budget) -> Definitions:
    definitions = Definitions()
    definitions.functions.update(functions)
    for passage in commands:
        tokens, command = wider.read(passage, definitions, budget)
        verb, (head, *others) = cast(Form, command)
        stem, _, index = head.value.partition("_") if verb == "let" and not head.args else ("", "", "")
        if stem in functions and index.isdigit() and len(index) < 100:
            head = Node("call", [Node("numeral", (), head, head, int(index))], head, head, stem)
        definitions.take(verb, [head, *others], tokens)
    return definitions
