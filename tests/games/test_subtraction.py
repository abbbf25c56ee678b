"""Subtraction games, on every heap at once and on one."""

import io
import json
from itertools import combinations
from random import Random

import pytest

import prover
from games.rules import subtraction
from games.search import backward_induction
from tests.oracles import seeds
from tests.oracles.conditions import holds

HEAP = 300


def agrees_with_backward_induction(amounts):
    solved = prover.solve_game(subtraction(*amounts), timeout=120)
    loses = {}
    for top in range(HEAP, HEAP + max(amounts)):  # play from these reaches every smaller heap
        for ((heap,), turn), value in backward_induction(subtraction(*amounts, heap=top)).items():
            loses[heap] = (value > 0) == (turn == 1)
    return solved.checked and all(holds(solved.condition, heap) == loses[heap] for heap in range(HEAP))


def test_random_sets():
    for seed in seeds(4):
        random = Random(seed)
        amounts = random.sample(range(1, 13), random.randint(1, 4))
        assert agrees_with_backward_induction(amounts), amounts


@pytest.mark.slow
def test_every_set_of_three_small_amounts():
    assert all(map(agrees_with_backward_induction, combinations(range(1, 8), 3)))


def test_the_command(cli, tmp_path):
    file = tmp_path / "rule.json"
    status, out, _ = cli("game", "solve", "subtraction(2, 4, 7)", "--json", "--explain", "--certificate", file)
    answer = json.loads(out)
    assert (status, answer["checked"], answer["condition"]) == (0, True, "n <= 1 or (n >= 4 and n mod 3 = 0)")
    assert "1        wins       taking 4 leaves 0, which loses" in answer["explanation"]
    assert cli("check", file)[0] == 0


def test_one_heap_has_a_strategy():
    solved = prover.solve_game("subtraction(1, 3, 4, heap=20) after 4")
    assert (solved.value, solved.checked) == ("X", True)
    assert prover.check(solved.certificate).reading == "value(subtraction(1, 3, 4, heap=20) after 4) = X"
    assert "O is to move at a heap of 16, so X wins." in solved.explain()
    assert prover.prove("value(subtraction(1, 3, 4, heap=21)) = X").verdict == "refuted"


@pytest.mark.parametrize("agent", ["random", "win-block", "perfect", "search:0.01", "depth:3", "mcts:20"])
def test_no_agent_saves_a_lost_heap(cli, agent):
    out = cli("game", "match", "subtraction(1, 3, 4, heap=9)", "--x", agent, "--o", "perfect", "--games", 2, "--json")[
        1
    ]
    assert json.loads(out)["o"] == 2


def test_the_other_commands(cli, monkeypatch):
    game = "subtraction(1, 2, heap=10)"
    assert json.loads(cli("game", "count", game, "--json")[1])["games"] == 89  # the compositions of 10 into 1 and 2
    assert json.loads(cli("game", "expect", game, "--json")[1])["win"] == "1"
    assert cli("game", "audit", game, "--agent", "perfect", "--player", "X")[0] == 0
    monkeypatch.setattr("sys.stdin", io.StringIO("3\nhint\n1\nquit\n"))
    out = cli("game", "play", game)[1]
    assert all(part in out for part in ("cannot take 3", "Try 1.", "O plays"))


@pytest.mark.parametrize(
    ("action", "game", "cause"),
    [
        ("solve", "subtraction()", "needs whole amounts"),
        ("solve", "subtraction(0, 2)", "needs whole amounts"),
        ("solve", "subtraction(heap=5)", "needs whole amounts"),
        ("solve", "subtraction(heap=5, 1)", "takes whole numbers"),
        ("solve", "subtraction(1, 9999)", "limited"),
        ("solve", "subtraction(1, heap=999999)", "a heap holds"),
        ("solve", "subtraction(1, 3) after 1", "no heap"),
        ("solve", "subtraction(1, 3, heap=5) after 2", "cannot take 2"),
        ("solve", "nim(3, heap=5)", "takes whole numbers"),
        ("count", "subtraction(1, 3)", "no heap"),
    ],
)
def test_bad_input(cli, action, game, cause):
    status, out, _ = cli("game", action, game, "--json")
    error = json.loads(out)
    assert (status, cause in error["message"], bool(error["hint"]), bool(error["column"])) == (2, True, True, True)


def test_a_statement_needs_a_heap():
    with pytest.raises(prover.InputError, match="no heap"):
        prover.prove("value(subtraction(1, 3, 4)) = X")
