"""The wider notation: sets by their members, functions, relations, and text as books and programs write it.

A command is read in it only where the plain notation has no reading, so no text ever changes its meaning. Each module
here rewrites tokens into those of the one grammar.
"""

from prover.base.budget import Budget
from prover.syntax.parser import Claim, Form, parse
from prover.syntax.passage import Passage
from prover.syntax.tokens import CLAIMING, citation, has_setting, opening_words, settle, undo_equivalence
from prover.syntax.tree import Token, WiderTokens
from prover.syntax.wider.braces import with_sets
from prover.syntax.wider.calls import with_applications, with_calls
from prover.syntax.wider.declarations import declaration
from prover.syntax.wider.lexer import WiderLexer
from prover.syntax.wider.vocabulary import Defined


def tokenize(passage: Passage, defined: Defined, budget: Budget) -> WiderTokens:
    word, head, position = opening_words(passage)
    body = WiderLexer(passage, defined.functions, budget).read(position, passage.end, may_cite=word in CLAIMING)
    tail = citation(body)
    has_axioms = word == "axiom" or has_setting(head)
    body = with_sets(body)
    if word == "given":
        return WiderTokens(head + declaration(body))
    body = with_calls(body, defined, is_definition=word == "let", has_words=not has_axioms)
    from prover.syntax.heads import with_heads

    body = with_heads(body, defined.functions)
    body = with_applications(body, defined)
    settle(word, body, defined.functions, defined.values)
    return WiderTokens(head + body + tail)


def read(passage: Passage, defined: Defined, budget: Budget, is_bare: bool = False) -> tuple[list[Token], Claim | Form]:
    """In a formula that `is_bare`, as those of the library are, `=` is always a relation."""
    tokens = tokenize(passage, defined, budget)
    if is_bare:
        undo_equivalence(tokens)
    return tokens, parse(passage, tokens, budget)
