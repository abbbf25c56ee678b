"""Statements and comments as prose."""

import pytest

from prover.render.comments import paragraphs, title_of, with_formulas
from prover.render.definitions import definitions_of
from prover.render.tex import formula
from prover.render.text import plain, text_of
from prover.render.wording import claim_in_words
from prover.syntax import read_statement

CLAIMS = {
    "2^n >= n^2 for n in Z, n >= 4": "for every integer n with n >= 4, we have 2^n >= n^2",
    "A intersect B subset A": "for all sets A, B, we have A intersect B subset A",
    "x^n > 0 for x in Q, odd(n), x > 0": "for every rational number x and every natural number n such that n is odd"
    " and x > 0, we have x^n > 0",
    "~prime(4n) <-> ~irrational(n)": "for every natural number n, 4n is not prime if and only if n is not irrational",
    "1 < x < 2 -> x > 0 | x > 1": "for every real number x, if 1 < x < 2 then x > 0 or x > 1",
    "x > 0 & (x > 1 | x > 2)": "for every real number x, we have x > 0 and (x > 1 or x > 2)",
    "(x > 0 -> x > 1) -> x > 2": "for every real number x, if (if x > 0 then x > 1) then x > 2",
    "x > 0 -> (x > 1 <-> x > 2)": "for every real number x, if x > 0, then (x > 1 if and only if x > 2)",
    "exists y in Z: forall x in Q: y > x": "there is an integer y such that, for every rational number x, we have"
    " y > x",
    "exists at most 2 k in {1..5}: even(k)": "there are at most 2 numbers k in {1..5} such that k is even",
    "p & q -> p": "for all propositions p, q, we have p & q -> p",
    "P(a) -> P(a)": "in every universe that is not empty, for every predicate P and every element a, we have"
    " P(a) -> P(a)",
    "let h(x) = 2x; surjective(h, Z, Q)": "h is surjective from Z to Q",
    "in fano: exists exactly 7 point P": "in the structure fano, there are exactly 7 points",
    "card(A) >= 0": "in every universe that is finite, for every set A, we have card(A) >= 0",
    "2 > 1 for 3 > 2": "provided that 3 > 2, we have 2 > 1",
    "let s = i + 1; sum(i + 1, i=1..2) > s": "for every natural number i, we have sum(i + 1, i=1..2) > i + 1",
}
DEFINITIONS = {
    "given f: A -> Z; injective(f)": "Let f: A → Z be any function, where A is any set.",
    "given S: relation on Z; symmetric(S)": "Let S be any relation on Z.",
    "let s = a + b; let d = 2s; d > 0": "Let s = a + b. Let d = 2s.",
    "let t(1) = 3; let t(n+1) = t(n) + n; t(5) > 0": "Let t(1) = 3, and from there on t(n + 1) = t(n) + n.",
    "let t(0, s) = s; let t(n, s) = t(n-1, s); t(n, 0) = 0": "Let t(0, s) = s, and otherwise t(n, s) = t(n - 1, s).",
    "structure V = {a b, b c}; in V: exists exactly 3 point P": "The structure V has the points a, b, c, and the lines"
    " {a, b}, {b, c}.",
    "axiom G.unit: forall x: e*x = x; from G: e*e = e": "The axioms of G, about * and e, are: (unit) for every element"
    " x, we have e*x = x.",
}
COMMENTS = {
    r"$\frac{a}{b} \in \mathbb{Q}$": r"«\frac{a}{b} \in \mathbb{Q}»",
    "so $$n^2$$.": "so «{n}^{2}».",
    r"$\forall x \in \mathbb{Z}: x > 0$": r"«\forall x \in \mathbb{Z} \colon\allowbreak x > 0»",
    "$f(x) = 1$": "«f ( x ) = 1»",
    r"$f: A \to B$": "«f»: «A» → «B»",
    "$a, b$ and $0 < x < 1$": "«a», «b» and «0 < x» < «1»",
    "$a|b$, $0.5$": "a|b, 0.5",
    "$x for x > 0$, $refute p$, $let a = 1; a$": "x for x > 0, refute p, let a = 1; a",
    r"$\input{x}$": r"\input{x}",
    "$5 and $6, or $5-$6": "$5 and $6, or $5-$6",
}


@pytest.mark.parametrize(("text", "words"), CLAIMS.items())
def test_claims(text, words):
    assert plain(claim_in_words(read_statement(text))) == words


@pytest.mark.parametrize(("text", "words"), DEFINITIONS.items())
def test_definitions(text, words):
    steps = [step for _, steps in definitions_of(read_statement(text)) for step in steps]
    assert text_of(steps).split() == words.split()


@pytest.mark.parametrize(("comment", "shown"), COMMENTS.items())
def test_formulas_in_comments(comment, shown):
    assert "".join(part if isinstance(part, str) else f"«{formula(part)}»" for part in with_formulas(comment)) == shown


def test_only_full_lines_run_on():
    full = "word " * 15 + "and"
    assert [plain(each.parts) for each in paragraphs(f"Name:\n{full}\nmore\n\nend")] == ["Name:", f"{full} more", "end"]
    assert title_of(f"Groups. {full}\nmore") == ("Groups", f"{full} more")
