"""Games, with Numba's cache warm, beside easyAI and OpenSpiel: python -m benchmarks.game_search [SECONDS]

With SECONDS it also tries the largest boards for so long.
"""

import json
import os
import sys
import tempfile
from typing import Any
from unittest.mock import patch

from easyAI import Negamax, TranspositionTable, TwoPlayerGame

from benchmarks.measure import compared, duration, in_turns, limited, python, report, require, seconds, with_memory
from games import parse_game
from games.agents import Learner
from games.clock import Clock
from games.native.machine import Machine
from games.search import solve

PEER_SECONDS = 30
OPEN_SPIEL = """
import time, pyspiel
from open_spiel.python.algorithms import minimax
started = time.perf_counter()
minimax.alpha_beta_search(pyspiel.load_game({name!r}))
print(time.perf_counter() - started)
"""
IN_OPEN_SPIEL = {"connect(4, 5, 4)": "connect_four(rows=4,columns=5)", "mnk(4, 4, 4)": "mnk(m=4,n=4,k=4)"}


class ForEasyAI(TwoPlayerGame):
    """Our own rules on bitboards, with moves taken back in place, which is easyAI's quickest form."""

    def __init__(self, name: str) -> None:
        self.rules, self.players, self.current_player = parse_game(name), [None, None], 1
        self.history = [self.rules.start()]

    def possible_moves(self) -> Any:
        return self.rules.moves(self.history[-1])

    def make_move(self, move: int) -> None:
        self.history.append(self.rules.after(self.history[-1], move))

    def unmake_move(self, move: int) -> None:
        self.history.pop()

    def is_over(self) -> bool:
        return not self.possible_moves()

    def scoring(self) -> int:
        return -100 * abs(self.rules.payoff(self.history[-1]))

    def ttentry(self) -> Any:
        return self.history[-1]


def against_peers(name: str) -> list[str]:
    ours = seconds(lambda: require(solve(parse_game(name)).value == "draw"), 5)
    theirs = seconds(lambda: Negamax(parse_game(name).size, win_score=90, tt=TranspositionTable())(ForEasyAI(name)))
    spiel = limited(OPEN_SPIEL.format(name=IN_OPEN_SPIEL[name]), PEER_SECONDS)
    return [f"`{name}`", *compared(ours, theirs), duration(spiel) if spiel else f"> {PEER_SECONDS} s"]


def large(name: str, most: str = "30") -> list[object]:
    out, elapsed, megabytes = with_memory("-m", "prover", "game", "solve", name, "--json", "--timeout", most)
    found = json.loads(out)
    return [
        f"`{name}`",
        found["value"] or "unknown",
        "yes" if found["checked"] else "no",
        duration(elapsed),
        f"{megabytes:.0f} MB",
    ]


def first_and_later(name: str) -> list[str]:
    """Whole commands: with an empty cache of compiled code, and with the full one."""

    def solved() -> None:
        require(json.loads(python("-m", "prover", "game", "solve", name, "--json"))["checked"])

    def solved_first() -> None:
        with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, NUMBA_CACHE_DIR=folder):
            solved()

    first, later = in_turns([solved_first, solved], 5)
    return [f"`{name}`", duration(first), duration(later), f"{first / later:.2f}"]


def training() -> list[str]:
    game, games = parse_game("polar(8)"), 100_000
    Learner(game).train(games)
    ours = seconds(lambda: require(Learner(game).train(games, seed=1).win >= 0.97))
    plain = seconds(lambda: Learner(game)._train_on(Machine(), games // 20, 1, "win-block", 0, Clock()))
    return ["100,000 games on `polar(8)`", *compared(ours, 20 * plain)]


if __name__ == "__main__":
    solve(parse_game("polar(8)"))  # long enough to wait for the compiled solver
    report(
        ["`prover game solve`", "first", "later", "ratio"], [*map(first_and_later, ["connect(4, 5, 4)", "polar(8)"])]
    )
    report(["game", "prover", "easyAI", "times quicker", "OpenSpiel"], [*map(against_peers, IN_OPEN_SPIEL)])
    report(["training", "compiled", "uncompiled, from a twentieth of the games", "times quicker"], [training()])
    rows = [large("polar(12)"), large("connect(5, 7, 4)")]
    rows += [large(name, sys.argv[1]) for name in ("connect(6, 6, 4)", "qubic") if sys.argv[1:]]
    report(["`prover game solve`", "value", "checked", "time", "peak memory"], rows)
