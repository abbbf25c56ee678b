"""The grammar and the table of symbols, from tokens to trees."""

from itertools import product

import pytest

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.syntax.parser import parse
from prover.syntax.passage import passages
from prover.syntax.spellings import SYMBOLS
from prover.syntax.tokens import tokenize
from prover.terms.symbols import OPERATORS, Op, Precedence, token_of

PREFIX = (Precedence.QUANTIFIER, Precedence.NOT, Precedence.SIGN, Precedence.BIG)
NOT_INFIX = (*PREFIX, Precedence.POSTFIX, Precedence.ATOM)
INFIX = {row.plain: row.level for row in OPERATORS.values() if row.plain and row.level not in NOT_INFIX}
INFIX["!="] = INFIX.pop("=")  # among connectives, a lone `=` is `===`
INFIX |= {"===": Precedence.EQUIVALENT}


def command(text):
    (passage,) = passages(text)
    return parse(passage, tokenize(passage, (), (), Budget()), Budget())


def shape(node):
    if node.kind == "quantifier":
        return (node.value[0], node.value[1].value, *map(shape, node.args))
    return (node.kind, *map(shape, node.args)) if node.args else node.value


def tree(text):
    return shape(command(text).body)


def test_every_operator_has_a_row_and_no_two_share_a_spelling():
    assert set(OPERATORS) == set(Op)
    for op, row in OPERATORS.items():
        assert {SYMBOLS[spelling][1] for spelling in row.spellings.split() if spelling != "|"} <= {token_of(op)}


def test_the_grammar_groups_infix_operators_as_the_table_says():
    for loose, tight in product(INFIX, repeat=2):
        if loose == "mod" and INFIX[tight] is Precedence.TIMES:
            with pytest.raises(InputError, match="not clear"):
                tree(f"a mod b {tight} d")
        elif INFIX[loose] < INFIX[tight]:
            assert tree(f"a {loose} b {tight} d") == tree(f"a {loose} (b {tight} d)")
            assert tree(f"a {tight} b {loose} d") == tree(f"(a {tight} b) {loose} d")


@pytest.mark.parametrize(("op", "rest"), [(Op.NOT, ""), (Op.NEG, ""), (Op.FORALL, " x:"), (Op.SUM, "_{i=1}^n")])
def test_a_prefix_takes_the_operators_that_are_tighter_in_the_table(op, rest):
    prefix = OPERATORS[op].plain + rest
    for infix, level in INFIX.items():
        if level > OPERATORS[op].level:
            assert tree(f"{prefix} a {infix} b") == tree(f"{prefix} (a {infix} b)")
        elif op is Op.SUM and level is Precedence.ADDITIVE:
            with pytest.raises(InputError, match="not clear"):
                tree(f"{prefix} a {infix} b")
        else:
            assert tree(f"{prefix} a {infix} b") == tree(f"({prefix} a) {infix} b")


def test_a_postfix_is_tighter_than_any_infix():
    for row, infix in product(OPERATORS.values(), INFIX):
        if row.level is Precedence.POSTFIX:
            assert tree(f"a {infix} b{row.plain}") == tree(f"a {infix} (b{row.plain})")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("p & ~forall x: q | r === s", "(p & ~(forall x: (q | r))) === s"),
        ("p <-> exists x: q <-> r", "p <-> (exists x: (q <-> r))"),
        ("p = ~q = r & s", "(p = ~(q = r)) & s"),
        ("a < b ≡ c = d (mod m)", "(a < b) & (b ≡ c (mod m)) & (c ≡ d (mod m))"),
        ("p ≡ (a ≡ b (mod m))", "p === (a = b (mod m))"),
        ("exists unique x: P(x)", "exists exactly 1 x: P(x)"),
        ("∃!x P(x) & q", "(exists exactly 1 x: P(x)) & q"),
        ("∀x ∃y P(x, y) -> q", "(forall x: exists y: P(x, y)) -> q"),
        ("∀x ¬P(x) | q", "(forall x: ~P(x)) | q"),
        ("∀x ∈ A P(x)", "forall x in A: P(x)"),
        ("∀x∃yR(x,f(y))", "forall x: exists y: R(x, f(y))"),
        ("∀xP(xP)", "forall xP: xP"),
        ("exists at most 2 lines l & p", "(exists at most 2 line l: true) & p"),
        ("P(a) & P(b) -> a = b", "P(a) & P(b) -> (a = b)"),
        ("~p = p(q) over GF(2)", "~p === p(q)"),
    ],
)
def test_it_reads_as_the_longer_form(text, meant):
    assert tree(text) == tree(meant)


@pytest.mark.parametrize("word", ["lemma", "using", "unique", "elements", "point", "at"])
def test_the_words_of_commands_and_heads_are_names_elsewhere(word):
    assert tree(f"{word} & p") == ("and", word, "p")
    assert tree(f"p -> {word}") == ("implies", "p", word)
    assert tree(f"prove here: exists {word}: {word}")[1:] == (word, word)
    assert command(f"{word}: p | ~p").label.value == word


def test_a_lemma_has_a_label_and_may_cite_others():
    claim = command('lemma sq.2: x^2 >= 0 for x in R using a-1, "the other", G.unit.')
    assert (claim.verb, claim.label.value, len(claim.conditions)) == ("lemma", "sq.2", 1)
    assert [label.value for label in claim.using] == ["a-1", "the other", "G.unit"]
    assert tree("~~p = p using a") == tree("~~p === p")
    assert not command("using a = a using b").using


def test_models_are_bounded_by_elements_or_by_points_and_lines():
    assert [part.value for part in command("models elements up to 6 elements").parts] == ["elements", "6"]
    assert [part.value for part in command("models G up to 4 points, 6 lines").parts] == ["G", "4", "6"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("∀x f(x) = g(x)", "the quantifier ends before"),
        ("forall unique x: p", "only `exists` can count"),
        ("exists unique x, y: p", "a count takes one name"),
        ("p | q xor r", "two ways"),
        ("p <-> q <-> forall x: r", "two ways"),
        ("a < b (mod m)", "belongs to a congruence"),
        ("models G up to 6", "the command stops"),
    ],
)
def test_it_refuses(text, message):
    with pytest.raises(InputError, match=message):
        command(text)


@pytest.mark.parametrize("link", ["p -> ", "~", "forall x: ", "∀x ¬", "p = ~"])
def test_long_chains_do_not_recurse(link):
    node, depth = command(link * 2000 + "(q)").body, 0
    while node.args:
        node, depth = node.args[-1], depth + 1
    assert depth >= 2000
