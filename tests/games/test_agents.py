"""Agents, books, expectations and the Monty Hall problem."""

import io
import json
from fractions import Fraction

import pytest

from games import parse_game
from games.agents import agent, audit, match
from games.rules import tictactoe
from games.search import expect

SOURCE_BOOK = "5,1,9,3,2,8,4,6,7; 5,1,3,7,4,6,2,8,9; 1,5,9,2; 1,5,7; 1,5,2; 2,5,1; 2,5,6,1; 2,5,7,6; 2,5,8,1"


def answer(cli, *arguments):
    return json.loads(cli("game", *arguments, "--json")[1])


@pytest.mark.parametrize("name", ["win-block", "rules", "perfect", "depth:3", "mcts:100"])
def test_an_agent_beats_random_play_reproducibly(cli, name):
    first, again = (
        answer(cli, "match", "tictactoe", "--x", name, "--o", "random", "--games", 30, "--seed", 3) for _ in "12"
    )
    assert first == again
    assert first["x"] >= 22
    assert first["x"] + first["o"] + first["draw"] == 30


def test_a_timed_search_plays_any_game():
    game = parse_game("nim(1, 2, 4)")
    assert match(game, agent("search:5", game), agent("random", game), 5).x == 5


def test_audits():
    game = tictactoe()
    assert audit(game, agent("perfect", game), 1) is None
    lost = game.opened(audit(game, agent("win-block", game), 1))
    assert lost.payoff(lost.start()) == 1


def test_the_base_strategies_come_in_order():
    def choices(text):
        game = parse_game(text)
        return agent("rules", game)(game.start())

    assert choices("tictactoe after 1, 4, 2, 5") == [3]  # a win before a block
    assert choices("tictactoe after 1, 4, 9, 5") == [6]  # a block before a fork
    assert choices("polar(8) after 1, 30") == [2, 8]  # along a ring


@pytest.mark.parametrize(
    ("options", "entries"), [([], 7), (["--fallback", "central"], 3), (["--verify", SOURCE_BOOK], 8)]
)
def test_books(cli, options, entries):
    found = answer(cli, "book", "tictactoe", *options)
    assert (found["entries"], found["never_loses"]) == (entries, True)


def test_a_book_with_a_gap_loses(cli):
    assert cli("game", "book", "--verify", "5,1,9,3; 1,5,9,2")[0] == 1
    assert answer(cli, "book", "tictactoe after 5, 2")["entries"] is None


def test_expectations(cli):
    moves = answer(cli, "expect", "tictactoe")["moves"]
    assert [(moves[cell]["win"], moves[cell]["score"]) for cell in "152"] == [
        ("191/192", "383/384"),
        ("95/96", "191/192"),
        ("379/384", "763/768"),
    ]


def test_the_score_tends_to_the_value_as_errors_shrink():
    scores = [expect(tictactoe(), error=error).score for error in (1, Fraction(1, 10), Fraction(1, 1000), 0)]
    assert scores == sorted(scores, reverse=True)
    assert scores[-1] == Fraction(1, 2) > scores[-2] - Fraction(1, 100)


def test_monty_hall(cli):
    found = answer(cli, "monty-hall", "--goat", "1")
    assert (found["hold"], found["switch"], found["break_even"]) == ("1/(3g)", "(3g - 1)/(3g)", "2/3")
    assert found["values"] == {"hold": "1/3", "switch": "2/3"}
    assert [(one["verdict"], one["checked"]) for one in found["theorems"]] == [("proved", True)] * 2
    assert cli("game", "monty-hall", "--goat", "0.1")[0] == 2


def test_play(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("undo\nten\n1\n5\nundo\nhint\n1\n2\n4\n"))
    status, out, _ = cli("game", "play", "--seed", 1)
    assert status == 0
    for part in "no move yet", "no cell `ten`", "O plays 5", "cell 5 is taken", "it is a draw", "O has won":
        assert part in out
