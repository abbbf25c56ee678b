"""The tuned solvers against plain minimax, and the replay of their strategies."""

import copy
import json
import os
import runpy
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

import prover
from games import GameError, outcome, parse_game
from games.native import engine
from games.rules import Pig, Tree, tictactoe
from games.search import Trace, alpha_beta, backward_induction, expectiminimax, iterative_deepening, minimax, solve
from tests.oracles import seeds

GAMES = ["tictactoe", "mnk(3, 4, 3)", "mnk(4, 4, 4)", "mnk(2, 5, 2)", "polar(4)", "polar(5)", "connect(4, 4, 3)"]
GAMES += ["connect(4, 5, 4)", "qubic", "nim(2, 3, 3)", "subtraction(2, 3, 5, heap=14)"]


def late_position(name, random, left=7):
    """Play that avoids wins for as long as it can, until few moves are left."""
    game = parse_game(name)
    moves, position = [], game.start()
    for _ in range(game.size - left if hasattr(game, "size") else 1):
        options = random.sample(game.moves(position), len(game.moves(position)))
        if (move := next((m for m in options if game.moves(game.after(position, m))), None)) is None:
            break
        moves.append(move)
        position = game.after(position, move)
    return game.opened(moves)


@pytest.mark.parametrize("compiled", [False, True], ids=["plain", "compiled"])
@pytest.mark.parametrize("name", GAMES)
def test_the_solvers_agree_with_minimax(name, compiled, monkeypatch):
    if compiled:
        original = engine.Engine.__init__

        def compiled_at_once(self, *arguments):
            original(self, *arguments)
            self._compile_if_worthwhile(engine.MAX_BUCKETS[False])
            assert self._machine.is_compiled

        monkeypatch.setattr(engine.Engine, "__init__", compiled_at_once)
    for seed in seeds(6):
        game = late_position(name, Random(seed), left=6)
        solved = prover.solve_game(game, all_moves=True, timeout=120)
        assert (solved.value, solved.checked) == (outcome(minimax(game).value), True), game
        assert solved.moves == [(m, outcome(minimax(game.opened([m])).value)) for m in game.moves(game.start())], game


def test_counting(cli):
    counts = json.loads(cli("game", "count", "tictactoe", "--json")[1])
    assert [counts[key] for key in ("games", "positions", "positions_up_to_symmetry")] == [255_168, 5_478, 765]


def test_a_strategy_with_a_losing_move_is_rejected():
    game, values, tried = tictactoe(), backward_induction(tictactoe()), 0
    strategies = prover.solve_game(game).strategies
    assert prover.check_strategies(game, strategies, "draw")
    for number, strategy in enumerate(strategies):
        for key in strategy["moves"]:
            position = tuple(int(stones, 16) for stones in key.split(":"))
            for move in (move for move in game.moves(position) if values[game.after(position, move)] != 0):
                if (values[game.after(position, move)] > 0) == (strategy["player"] == "O"):
                    changed = copy.deepcopy(strategies)
                    changed[number]["moves"][key] = move
                    assert not prover.check_strategies(game, changed, "draw")
                    tried += 1
    assert tried > 10


def test_a_strategy_is_replayed_against_the_callers_rules():
    matches = runpy.run_path(str(Path(__file__).parents[2] / "examples/games/own_game.py"))["Matches"]
    strategies = prover.solve_game(matches()).strategies
    misere = type("Misere", (matches,), {"payoff": lambda self, position: -matches.payoff(self, position), "lines": ()})
    assert prover.check_strategies(matches(), strategies, "X")
    assert not prover.check_strategies(matches(), strategies, "O")
    assert not prover.check_strategies(misere(), strategies, "X")
    assert not prover.check_strategies(matches(), "nonsense", "X")


def random_tree(random, depth):
    return [random_tree(random, depth - 1) for _ in range(random.randint(1, 3))] if depth else random.randint(-9, 9)


def test_the_textbook_searches_agree():
    for seed in seeds(40):
        tree = Tree(random_tree(Random(seed), 4))
        best = minimax(tree)
        assert alpha_beta(tree)[:1] == best[:1] == (backward_induction(tree)[()],) == expectiminimax(tree)[:1]
        assert iterative_deepening(tree, 60, lambda position: 0)[0].value == best.value
        assert solve(tree).value == outcome(best.value)


def test_alpha_beta_prunes_as_the_lecture_says():
    alpha_beta(Tree([[10, 5], [-3, 20], [-5, 2]]), trace := Trace())
    assert ([payoff for _, payoff in trace.leaves], trace.pruned) == ([10, 5, -3, -5], [(2, 2), (3, 2)])
    alpha_beta(tictactoe(), trace := Trace())
    assert trace.nodes == 18_297


def test_dice():
    # With one turn to reach 2, any roll but a 1 wins.
    assert expectiminimax(Pig(target=2, turns=1)).value == Fraction(5, 6)
    with pytest.raises(GameError, match="chance"):
        minimax(Pig())


def test_a_refuted_claim_gives_the_true_value():
    found = prover.prove("value(tictactoe after 2, 5, 8, 1) = draw").counterexample
    end = parse_game(f"tictactoe after 2, 5, 8, 1, {found['line']}")
    assert (found["value"], end.payoff(end.start())) == ("O", -1)


def test_the_command_solve(cli):
    found = json.loads(cli("game", "solve", "tictactoe after 5", "--all", "--json")[1])
    assert (found["value"], found["checked"], found["best_moves"]) == ("draw", True, [1, 3, 7, 9])
    story = cli("game", "solve", "tictactoe", "--explain")[1]
    assert all(f"X plays {opening}" in story for opening in ("the centre", "a corner", "a side"))


@pytest.mark.parametrize("game", ["tictactoe after 5, 5", "chess", "polar(3)", "mnk(100, 100, 5)", "nim()"])
def test_bad_games(cli, game):
    status, _, error = cli("game", "solve", game)
    assert (status, "hint:" in error) == (2, True)


def test_a_small_game_does_not_wait_for_the_compiler(tmp_path):
    program = """if True:
        import prover
        from games.native import compiler
        compiler._HELPER = "import sys; sys.stdin.read()"  # it never finishes
        solved = prover.solve_game("connect(4, 5, 4)", timeout=120)
        assert (solved.value, solved.checked, len(compiler._helpers)) == ("draw", True, 1)
    """
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


@pytest.mark.slow
def test_the_helper_fills_the_cache_and_mends_it(tmp_path):
    program = """if True:
        from games.native import compiler, table
        arguments = compiler.zeros(1), compiler.zeros(1)
        print(bool(compiler.compiled(table.move_entries, arguments)))
        assert compiler.compiled(table.move_entries, arguments, patience=200).stats.cache_hits
    """

    def was_cached():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", program], env=environment).strip() == b"True"

    assert [was_cached(), was_cached()] == [False, True]
    next(tmp_path.rglob("*.nbi")).write_bytes(b"")
    assert [was_cached(), was_cached()] == [False, True]
