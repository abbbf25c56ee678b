"""The rules of the built-in games, slow and obvious. Proofs about games trust them."""

from games.rules.board import Board
from games.rules.connect_four import connect
from games.rules.cube import qubic
from games.rules.dice import Pig
from games.rules.doors import MontyHall
from games.rules.grids import mnk, tictactoe
from games.rules.heaps import Nim, nim
from games.rules.notation import parse_game
from games.rules.rings import polar
from games.rules.subtraction import Subtraction, subtraction
from games.rules.trees import Chance, Tree

__all__ = [
    "Board",
    "Chance",
    "MontyHall",
    "Nim",
    "Pig",
    "Subtraction",
    "Tree",
    "connect",
    "mnk",
    "nim",
    "parse_game",
    "polar",
    "qubic",
    "subtraction",
    "tictactoe",
]
