"""The drafters of the wider notation, and the definitions as it reads them."""

from collections.abc import Collection
from typing import cast

from prover.base.budget import Budget
from prover.syntax import wider
from prover.syntax.definitions import Definitions
from prover.syntax.drafting import Drafter
from prover.syntax.parser import Form
from prover.syntax.passage import Passage
from prover.syntax.predicates import AlgebraDrafter, PredicateDrafter
from prover.syntax.properties import PropertyDrafter
from prover.syntax.scope import Mode
from prover.syntax.tokens import command_word


class _WithPredicates(PropertyDrafter, PredicateDrafter):
    pass


class _InASystem(PropertyDrafter, AlgebraDrafter):
    pass


def drafter_for(definitions: Definitions, mode: Mode, budget: Budget) -> Drafter:
    kind = {"predicates": _WithPredicates, "algebra": _InASystem}.get(mode, PropertyDrafter)
    return kind(definitions, mode, budget)


def definitions_in(
    commands: Collection[Passage], script: Definitions, budget: Budget, over_bool: bool = False
) -> Definitions:
    """A `let` may parse in both notations, with different trees, so each is read afresh."""

    def read(awaited: Collection[str]) -> Definitions:
        definitions = Definitions()
        definitions.functions.update(awaited)
        definitions.spellings = script.functions
        for passage in commands:
            if command_word(passage) in ("let", "given"):
                tokens, command = wider.read(passage, definitions, budget, script=script, over_bool=over_bool)
                definitions.take(*cast(Form, command), tokens)
        return definitions

    found = read(())
    return read(found.awaited) if found.awaited else found  # now that it is known what the earlier ones call
