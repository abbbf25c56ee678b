"""The wider notation: sets by their members, functions, relations, and text as books and programs write it.

A command is read in it only where the plain notation has no reading, so no text ever changes its meaning. Each module
here rewrites tokens into those of the one grammar.
"""

from prover.base.budget import Budget
from prover.syntax.parser import Claim, Form, parse
from prover.syntax.passage import Passage
from prover.syntax.tokens import (
    CLAIMING,
    citation,
    has_setting,
    mark_definition,
    opening_words,
    settle,
    undo_equivalence,
)
from prover.syntax.tree import Token, WiderTokens
from prover.syntax.wider.braces import with_sets
from prover.syntax.wider.calls import mark_printed_calls, with_applications, with_calls
from prover.syntax.wider.connectives import settle_gates, with_each_subject
from prover.syntax.wider.declarations import declaration
from prover.syntax.wider.lexer import WiderLexer
from prover.syntax.wider.numbers import settle_bars, with_products
from prover.syntax.wider.quantifiers import with_quantifiers
from prover.syntax.wider.subscripts import with_sequence_head, with_usual_sequences
from prover.syntax.wider.unsupported import check_supported
from prover.syntax.wider.vocabulary import Defined


def tokenize(passage: Passage, defined: Defined, budget: Budget) -> WiderTokens:
    word, head, position = opening_words(passage)
    body = WiderLexer(passage, defined.functions, budget).read(position, passage.end, may_cite=word in CLAIMING)
    tail = citation(body)
    has_axioms = word == "axiom" or has_setting(head)
    body = with_sets(body)
    if word == "given":
        return WiderTokens(head + declaration(body))
    if word == "let" and body:
        body = with_sequence_head(body, defined)
        mark_definition(body)
    body = with_calls(body, defined, is_definition=word == "let", has_words=not has_axioms)
    if body:
        check_supported(body, defined)
    body = with_each_subject(with_quantifiers(body, defined.functions, budget))
    if not has_axioms and all(token.type not in ("OVER_GF2", "OVER_BOOL") for token in body):
        body = with_usual_sequences(body, defined)
        settle_bars(body, defined)
        body = with_products(body, defined)
    settle_gates(body)
    body = with_applications(body, defined)
    settle(word, body, defined.functions, defined.values)
    mark_printed_calls(body, defined)
    return WiderTokens(head + body + tail)


def read(passage: Passage, defined: Defined, budget: Budget, is_bare: bool = False) -> tuple[list[Token], Claim | Form]:
    """In a formula that `is_bare`, as those of the library are, `=` is always a relation."""
    tokens = tokenize(passage, defined, budget)
    if is_bare:
        undo_equivalence(tokens)
    return tokens, parse(passage, tokens, budget)
