"""The tools for logic and plain sets refuse numbers, functions and relations with a reason."""

import json

import pytest


@pytest.mark.parametrize("command", ["table", "venn", "simplify", "anf", "discover"])
def test_a_tool_refuses_what_it_cannot_take(cli, command):
    for text in "given S: relation on A; S^-1", "given f: N -> N; f(1)", "{1, 2} union {3}", "even(n) | p", "gcd(n, 6)":
        status, out, _ = cli(command, text, "--json")
        assert (status, json.loads(out)["verdict"]) == (2, "error"), text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("given S: relation on A; S subset S", "declared functions and relations"),
        ("exists k in Z: k > n", "quantifiers over numbers"),
        ("gcd(4, 6) = 2", "`gcd`, `prime` and recursions"),
        ("{1} subset {1, 2}", "sets of numbers"),
    ],
)
def test_lean_gets_a_reason_and_no_theorem(cli, tmp_path, text, reason):
    assert cli("prove", text, "--lean", tmp_path / "a.lean")[0] == 0
    written = (tmp_path / "a.lean").read_text("utf-8")
    assert f"Not exported: {reason} have no translation." in written
    assert "theorem holds" not in written
