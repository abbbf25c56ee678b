"""Warnings: text that has a reading, which its writer may well not mean.

Each names the other reading, and gives the text for it. Ordinary statements must get none, since a warning that is
always there is never read.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice

from prover.base.lazy import lazily
from prover.syntax.doubts import domains, grouping, names, symbols
from prover.syntax.inference import Draft
from prover.syntax.scope import WITH_PREDICATES, Names
from prover.syntax.tree import Token
from prover.terms.nodes import REAL_FUNCTIONS, Op
from prover.terms.statement import Domain, Statement

_analysis = lazily("prover.syntax.doubts.analysis")
_predicates = lazily("prover.syntax.doubts.predicates")
_quantifiers = lazily("prover.syntax.doubts.quantifiers")

_MOST = 10


def of_tokens(tokens: list[Token]) -> tuple[str, ...]:
    """Those that show before any sort is known. The tokens have been parsed."""
    return _first(symbols.doubts(tokens))


def of_drafts(
    drafter: Names, whole: Draft, conditions: Sequence[Draft], statement: Statement, stated: Mapping[Draft, Domain]
) -> tuple[str, ...]:
    found = [names.doubts(drafter), grouping.doubts(drafter, conditions), domains.doubts(drafter, statement, stated)]
    if drafter.mode in WITH_PREDICATES:
        found.append(_predicates.doubts(drafter))
    if drafter.is_wider or drafter.mode == "predicates":
        found.append(_quantifiers.doubts(drafter, whole, conditions))
    if any(term.op in REAL_FUNCTIONS or term.op is Op.LIMIT for term in statement.terms):
        found.append(_analysis.doubts(statement, {draft.value for draft in stated}))
    return _first(chain(*found))


def _first(warnings: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(islice(warnings, _MOST)))
