"""Play against an agent in the terminal. Type a move, or `hint`, `undo` or `quit`."""

import argparse
from random import Random
from typing import Any

from games import pictures
from games.agents import Agent, agent
from games.clock import Stopped
from games.game import PLAYERS, GameError
from games.rules.board import Board
from games.rules.heaps import Nim
from games.rules.notation import is_finished
from games.rules.subtraction import Subtraction
from games.search import solve
from prover.api.games.solve import game_named
from prover.cli.game.common import AGENTS, add_player, agent_of
from prover.proofs.games import status

EXAMPLES = """\
prover game play
prover game play "polar(8)" --against polar8.agent --player O
prover game play "nim(3, 4, 5)\""""
_PERFECT_CELLS = 20
_HINT_SECONDS = 3
_MOVES = {Nim: "a move as heap:taken", Subtraction: "the amount to take"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="*", default=["tictactoe"], metavar="GAME", help="the game (default tictactoe)")
    parser.add_argument("--against", metavar="AGENT", help=f"{AGENTS}; by default perfect, or search on a large board")
    add_player(parser, "X", "your side")
    parser.add_argument("--seed", type=int, metavar="S", help="for the opponent's random choices")


def run(args: argparse.Namespace) -> int:
    game = game_named(" ".join(args.game))
    is_large = isinstance(game, Board) and game.size > _PERFECT_CELLS
    opponent = agent_of(args.against or ("search:1" if is_large else "perfect"), game, args.seed or 0, None)
    print(f"You are {args.player}. Type {_MOVES.get(type(game), 'a move')}, hint, undo or quit.")
    _play(game, PLAYERS.index(args.player), opponent, Random(args.seed))
    return 0


def _play(game: Any, you: int, opponent: Agent, random: Random) -> None:
    moves: list[Any] = []
    yours: list[int] = []  # how many moves had been made before each of yours
    while True:
        now = game.opened(moves)
        position = now.start()
        is_over = is_finished(game, position)
        if not is_over and game.turn(position) != you:
            moves.append(random.choice(opponent(position)))
            print(f"{PLAYERS[1 - you]} plays {moves[-1]}.")
            continue
        print(f"\n{pictures.text(game, position)}\n")
        if is_over:
            print(status(game, position))
            return
        match _ask(now, can_undo=bool(yours)):
            case "quit":
                return
            case "undo":
                del moves[yours.pop() :]
            case move:
                yours.append(len(moves))
                moves.append(move)


def _ask(game: Any, can_undo: bool) -> Any:
    while True:
        try:
            word = input("your move: ").strip().lower()
        except EOFError:
            print()
            return "quit"
        except UnicodeDecodeError:
            word = "?"
        if word in ("quit", "q", "exit"):
            return "quit"
        if word in ("undo", "u"):
            if can_undo:
                return "undo"
            print("You have made no move yet.")
        elif word in ("hint", "h"):
            print(_hint(game))
        elif word in ("", "help", "?"):
            print("Type a move, hint, undo or quit.")
        else:
            try:
                return game.read_move(game.start(), word)
            except GameError as error:
                print(f"{error.message}; {error.hint}.")


def _hint(game: Any) -> str:
    try:
        found = solve(game, timeout=_HINT_SECONDS)
    except Stopped:
        return f"Try {agent('search:1', game)(game.start())[0]}. That is an estimate: the position is not solved."
    ending = "it is a draw" if found.value == "draw" else f"{found.value} wins"
    return f"Try {found.best_moves[0]}. With best play {ending}."
