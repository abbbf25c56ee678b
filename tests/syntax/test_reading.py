"""The language: spellings, readings, errors, and the printer."""

import json
import string
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import lark
import pytest

import prover
from prover.base.budget import Budget
from prover.base.errors import GaveUp
from prover.syntax import lalr, read_statement, reading
from prover.syntax.by_lark import FedLexer
from prover.syntax.passage import passages
from prover.syntax.reader import Reader
from prover.syntax.shortcut import plain_claim
from prover.syntax.tree import Token
from tests.oracles import geometry, logic, numbers, seeds
from tests.oracles.damage import garbled

CORPUS = [
    case["statement"]
    for file in sorted((Path(__file__).parents[1] / "cases").glob("*.jsonl"))
    for case in map(json.loads, file.read_text("utf-8").splitlines())
    if len(case.get("statement", "")) in range(1, 200)
]


def test_the_grammar_has_no_conflicts():
    assert lark.Lark(lalr.grammar(), parser="lalr", lexer=FedLexer, strict=True).rules


@pytest.mark.parametrize(
    "spellings",
    [
        ["~(p & q) -> r", "¬(p ∧ q) → r", r"$\neg\left(p \land q\right) \rightarrow r$", "NOT (p && q) implies r"],
        ["(A union B)' subset C", "(A ∪ B)ᶜ ⊆ C", r"\overline{A \cup B} \subseteq C", "(A cup B)^c subset C"],
        ["sum(i^2, i=1..n) >= n/2", r"\sum_{i=1}^{n} i^2 \geq \frac{n}{2}", "sum(i², i=1..n) ≥ n/2"],
        ["p & q === q & p", "p & q = q & p", "p ∧ q ≡ q ∧ p"],
        ["2 divides n & 3 divides n", "2|n & 3|n", r"2 \mid n \land 3 ∣ n"],
        ["p -> (q -> r)", "p -> q -> r"],
        ["-(x^2) <= 2^(3^2)", "-x^2 <= 2^3^2"],
        ["n*(n + 1)^2 > 0", "n(n+1)^2 > 0", "n·(n+1)**2 > 0"],
        ["card(A) - card(B) <= 1", "|A|-|B| <= 1"],
    ],
)
def test_spellings_of_one_statement(spellings):
    assert len({reading(read_statement(text)) for text in spellings}) == 1


@pytest.mark.parametrize(
    ("text", "column", "way_out"),
    [
        ("p ^ q", 3, "xor"),
        ("p v q", 3, "or"),
        ("A U B = A", 3, "union"),
        ("A union B intersect C = A", 11, "(A union B) intersect C"),
        ("n!=6", 2, "n! = 6"),
        ("2ab = 0", 2, "2*a*b"),
        ("n >\u200b= 0", 5, "U+200B"),
        ("(p & q", 1, ")"),
    ],
)
def test_an_error_has_its_place_and_way_out(text, column, way_out):
    with pytest.raises(prover.InputError) as raised:
        prover.prove(text)
    assert (raised.value.line, raised.value.column) == (1, column)
    assert way_out in raised.value.hint
    assert f"\n  {' ' * (column - 1)}^" in str(raised.value)


def any_statement(random):
    match random.randrange(5):
        case 0:
            return f"true & {logic.proposition(random, 'pqr', 4)[0]}"
        case 1:
            return logic.family_statement(random)[0]
        case 2:
            return logic.size_statement(random)[0]
        case 3:
            return f"in fano: {geometry.sentence(random, 4)[0]}"
    return f"{numbers.text(numbers.tree(numbers.expression(random, 3, ['n', 'x']))[0])} <= 1"


def test_the_printed_text_reads_back():
    for seed in seeds(400):
        statement = read_statement(any_statement(Random(seed)))
        assert read_statement(reading(statement)) == statement, reading(statement)


@pytest.mark.parametrize(
    "text",
    [
        "exists y: x^3 + x = 2",
        "exists k: n > 0",
        "(forall y: n > 0) or n = 0",
        "exists real x: forall real y: x != y",
        "exists exactly 2 integer y: y = y",
        "exists rational y: y in A union B",
        "exists real y: (y, y) in A",
    ],
)
def test_a_bound_number_without_arithmetic_reads_back_as_a_number(text):
    statement = read_statement(text)
    assert read_statement(reading(statement)).goal is statement.goal


@pytest.mark.parametrize("text", ["(forall x: ...)", "forall x in A: ...", "x in {n in N: ...}", "exists n: (...)"])
def test_dots_are_no_body(text):
    with pytest.raises(prover.InputError):
        read_statement(text)


def test_definitions_that_no_statement_could_use_together_are_still_fine():
    assert prover.prove("let a = x & y; let b = x + y; p | ~p").verdict == "proved"
    with pytest.raises(prover.InputError, match="is a number, but a proposition must stand here"):
        prover.prove("let a = x & y; let b = (u > 2) & (u + 2); p | ~p")


def test_garbled_text_gets_a_reading_or_our_own_error():
    read = 0
    for seed in seeds(2500):
        random = Random(seed)
        text = garbled(random.choice(CORPUS), random)
        try:
            with suppress(GaveUp):
                shown = reading(read_statement(text, Budget(5)))
                read += 1
        except prover.InputError as error:
            assert error.message, text
            assert error.hint, text
        else:
            assert reading(read_statement(shown)) == shown, text
    assert read > 100


def test_the_shortcut_agrees_with_the_full_reader(monkeypatch):
    notations = [
        (["~", "¬", "not "], ["&", "∧", "and", "|", "∨", "or", "xor", "⊕", "->", "→", "<->", "↔", "===", "≡"], []),
        ([], ["union", "∪", "intersect", "∩", "\\ ", "=", "subset", "⊆"], ["'"]),
    ]

    def written(random, depth, prefixes, operators, suffixes):
        if depth == 0:
            return random.choice(string.ascii_letters) + random.choice(["", "", "", "2"])
        parts = [written(random, random.randrange(depth), prefixes, operators, suffixes) for _ in range(3)]
        parts = [random.choice(["", "", *prefixes]) + part + random.choice(["", *suffixes]) for part in parts]
        first, second = random.choices(operators, k=2)
        text = f"{parts[0]} {first} {parts[1]}" + random.choice(["", f" {first} {parts[2]}", f" {second} {parts[2]}"])
        return random.choice([text, f"({text})", text.replace(" ", "")])

    texts = [written(Random(seed), seed % 3 + 1, *notations[seed % 2]) for seed in seeds(6000)]
    texts += [garbled(text, Random(text)) for text in texts] + CORPUS
    quick = {text: read_statement(text) for text in texts if plain_claim(text, (), Budget())}
    assert len(quick) > 1000
    monkeypatch.setattr("prover.syntax.tokens.plain_claim", lambda *arguments: None)
    for text, statement in quick.items():
        full = read_statement(text)
        assert (full, full.notes, full.warnings) == (statement, statement.notes, statement.warnings), text


class Shapes:
    """A builder that only records which rule got which parts."""

    def __getattr__(self, rule):
        if rule.startswith("_") or rule.isupper():
            raise AttributeError(rule)

        def tagged(parts):
            parts.insert(0, rule)
            return parts  # the very list, as some methods of the real builder do

        return tagged


def test_the_tables_run_as_they_do_in_lark(monkeypatch):
    monkeypatch.setattr("prover.syntax.tokens.plain_claim", lambda *arguments: None)
    ours = lalr.Parser(lalr.stored_tables(), Shapes())
    theirs = lark.Lark(lalr.grammar(), parser="lalr", lexer=FedLexer, transformer=Shapes(), maybe_placeholders=False)
    outcomes = Counter()
    for text in CORPUS + [garbled(text, Random(text)) for text in CORPUS]:
        for passage in passages(text):
            with suppress(prover.InputError):
                tokens = [*Reader().tokens(passage, Budget()), Token("$END", "", passage, 0, 0)]
                feed, fed = theirs.parse_interactive("").feed_token, []
                try:
                    fed.extend(map(feed, tokens))
                except lark.UnexpectedToken as error:
                    with pytest.raises(lalr.Unexpected) as ours_too:
                        ours.parse(tokens)
                    assert (ours_too.value.position, ours_too.value.expected) == (len(fed), error.expected), text
                    outcomes["error"] += 1
                else:
                    assert ours.parse(tokens) == fed[-1], text
                    outcomes["tree"] += 1
    assert min(outcomes["error"], outcomes["tree"]) > 100


def test_stored_tables_that_are_damaged_are_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    lalr.stored_tables()
    (file,) = (tmp_path / "prover").iterdir()
    whole = file.read_bytes()
    for damage in whole[:1000], whole.replace(b'"NAME"', b'"NUMERAL"', 1):
        file.write_bytes(damage)
        assert len(lalr.stored_tables()["rules"]) > 100
        assert len(file.read_bytes()) > 1000 and file.read_bytes() != damage


def test_a_statement_of_logic_loads_nothing_of_the_wider_language():
    program = "import sys; from prover.syntax import *; reading(read_statement('p | ~p')); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {f"prover.syntax.{name}" for name in ("clauses", "descent", "shapes", "wider")}.intersection(loaded)
