"""The repl's tools and values."""

import io
import json

import pytest


@pytest.fixture
def answers(cli, monkeypatch):
    def run(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        return [json.loads(line) for line in cli("repl", "--json")[1].splitlines()]

    return run


def test_the_tools_answer_as_the_commands_do_with_the_definitions(cli, answers):
    tools = ["table", "simplify", "venn"]
    found = answers("let c = p & q", *(f"{tool} c | (p & ~q)" for tool in tools))
    assert found == [json.loads(cli(tool, "let c = p & q; c | (p & ~q)", "--json")[1]) for tool in tools]


def test_a_statement_may_start_with_the_name_of_a_tool(answers):
    assert answers("table & chair -> table")[0]["verdict"] == "proved"


def test_values(answers):
    lines = ["let f(0) = 0; let f(n) = 2f(n - 1) + 1", "f(700)", "gcd(12, 18)", "divisors(12)", "1/2 + 1/3", "f(-1)"]
    values = [answer["value"] for answer in answers(*lines)]
    assert values == [str(2**700 - 1), "6", "{1, 2, 3, 4, 6, 12}", "5/6", None]


def test_what_has_no_single_value_is_no_answer(answers):
    found = answers("given g: N -> N", "g(1)", "x + 1", "card(U)", "{n in Z: even(n)}")
    assert [answer["verdict"] for answer in found] == ["error", "error", "error", "unknown"]


def test_a_declaration_stays(answers):
    assert answers("given g: N -> N", "g(1) >= 0")[0]["verdict"] == "proved"
