"""What a line of a written proof takes from the lines above it: the names in scope, with their sorts and domains."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from prover.syntax.definitions import Definition, Definitions
from prover.terms.nodes import Term
from prover.terms.sorts import PROPOSITION
from prover.terms.statement import Domain


class Context(NamedTuple):
    names: Mapping[str, Term]
    domains: Mapping[str, Domain]
    families: Mapping[str, Term]  # one member of each
    has_theorem: bool = True  # then N, Z, Q and R are the numbers, unless the theorem has its own


class Vocabulary(NamedTuple):
    """To the tokenizer a name in scope is as good as a defined one, so `2jk` is a product and `d | n` a relation."""

    functions: Collection[str]
    values: Collection[str]
    named: Mapping[str, Definition]


def vocabulary(definitions: Definitions, context: Context | None) -> Definitions | Vocabulary:
    if context is None:
        return definitions
    values = {text for text, name in context.names.items() if name.sort != PROPOSITION and not name.sort.is_map}
    return Vocabulary(definitions.functions, definitions.values | values, definitions.named)
