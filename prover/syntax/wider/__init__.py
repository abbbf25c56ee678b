"""The wider notation: sets by their members, functions, relations, and text as books and programs write it.

A command is read in it only where the plain notation has no reading, so no text ever changes its meaning. Its passes
rewrite tokens into those of the one grammar, and `sets`, `sentences` and `printed` build the nodes that it adds.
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
from prover.syntax.wider.boolean import make_logical, settle_precedence, with_letters
from prover.syntax.wider.braces import with_sets
from prover.syntax.wider.calls import mark_calls, mark_printed_calls, with_applications, with_infix_relations
from prover.syntax.wider.connectives import (
    check_attributes_end,
    check_predicates_have_subjects,
    settle_gates,
    with_each_subject,
    with_hypotheses_joined,
    with_pairs_related,
    with_then,
)
from prover.syntax.wider.declarations import declaration
from prover.syntax.wider.divisibility import settle_bars, with_moduli
from prover.syntax.wider.lexer import WiderLexer
from prover.syntax.wider.products import with_members_apart, with_products
from prover.syntax.wider.quantifiers import with_quantifiers
from prover.syntax.wider.real_functions import with_real_functions
from prover.syntax.wider.subscripts import with_sequence_head, with_usual_sequences
from prover.syntax.wider.unsupported import check_supported
from prover.syntax.wider.vocabulary import Defined


def tokenize(
    passage: Passage, defined: Defined, budget: Budget, script: Defined | None = None, over_bool: bool = False
) -> WiderTokens:
    """A definition that is read again knows of the later ones in its `script`, and whether its claim is `over_bool`."""
    word, head, position = opening_words(passage)
    body = WiderLexer(passage, defined.functions, budget).read(position, passage.end, may_cite=word in CLAIMING)
    tail = citation(body)
    if not body:
        return WiderTokens(head)
    has_axioms = word == "axiom" or has_setting(head)
    if not has_axioms:
        body = with_real_functions(body, defined, is_definition=word in ("let", "given"))
    body = with_pairs_related(with_sets(body))
    if word == "given":
        body = declaration(body)
    elif word == "let":
        body = with_sequence_head(body, script or defined)
        mark_definition(body)
    kinds = {token.type for token in body}
    mark_calls(body, defined, is_definition=word == "let", has_words=not has_axioms)
    over_bool = over_bool or "OVER_BOOL" in kinds
    if over_bool:
        body = with_letters(body, defined)
    else:
        check_supported(body, defined)
    has_numbers = not (over_bool or has_axioms or "OVER_GF2" in kinds)
    if has_numbers:
        body = with_members_apart(body, defined)
    body = with_quantifiers(
        with_infix_relations(body, defined), defined.functions, budget, word not in ("let", "axiom")
    )
    check_predicates_have_subjects(body)
    body = with_hypotheses_joined(with_then(with_each_subject(body)))
    if over_bool:
        settle_precedence(body)
    elif has_numbers:
        body = with_moduli(body)
        body = with_usual_sequences(body, defined)
        settle_bars(body, defined, budget)
        body = with_products(with_hypotheses_joined(body), defined)  # a bar may have ceased to be `or`
    settle_gates(body)
    check_attributes_end(body)
    body = with_applications(body, defined)
    settle(word, body, defined.functions, defined.values)
    mark_printed_calls(body, defined)
    return WiderTokens(head + body + tail)


def read(
    passage: Passage,
    defined: Defined,
    budget: Budget,
    is_bare: bool = False,
    script: Defined | None = None,
    over_bool: bool = False,
) -> tuple[list[Token], Claim | Form]:
    """In a formula that `is_bare`, as those of the library are, `=` is always a relation."""
    tokens = tokenize(passage, defined, budget, script, over_bool)
    if is_bare:
        undo_equivalence(tokens)
    command = parse(passage, tokens, budget)
    if over_bool and isinstance(command, Form) and command.verb == "let":
        make_logical(command.parts[1])
    return tokens, command
