"""Pig, the dice game, cut off after a number of turns so that every play ends."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from games.game import CHANCE


class Score(NamedTuple):
    banked: tuple[int, int] = (0, 0)
    turns: int = 0  # that are over
    at_stake: int = 0
    rolling: bool = False


@dataclass(frozen=True)
class Pig:
    """Roll as often as you dare, then hold to bank the total. A 1 loses the total and ends the turn.

    The first to reach `target` wins. After `turns` turns in all, the higher score wins.
    """

    target: int = 10
    turns: int = 4

    def start(self) -> Score:
        return Score()

    def turn(self, position: Score) -> int:
        return CHANCE if position.rolling else position.turns % 2

    def moves(self, position: Score) -> list[str | int]:
        if position.turns == self.turns or max(position.banked) >= self.target:
            return []
        return [1, 2, 3, 4, 5, 6] if position.rolling else ["roll", "hold"]

    def after(self, position: Score, move: str | int) -> Score:
        if move == "roll":
            return position._replace(rolling=True)
        total = 0 if move == 1 else position.at_stake + (move if isinstance(move, int) else 0)
        player, (x, o) = position.turns % 2, position.banked
        if move in (1, "hold") or position.banked[player] + total >= self.target:
            return Score((x, o + total) if player else (x + total, o), position.turns + 1)
        return position._replace(at_stake=total, rolling=False)

    def payoff(self, position: Score) -> int:
        x, o = position.banked
        return (x > o) - (x < o)

    def probability(self, position: Score, move: str | int) -> Fraction:
        return Fraction(1, 6)
