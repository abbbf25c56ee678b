"""The Monty Hall problem with a host who has a strategy (Coulton, "Artificial Intelligence in Game Theory")."""

from dataclasses import dataclass
from fractions import Fraction

from games.game import CHANCE, GameError

DOORS = (1, 2, 3)
Show = tuple[int, ...]  # so far: the prize's door, the first choice, the door opened, the last choice


@dataclass(frozen=True)
class MontyHall:
    """The host opens a door that the contestant did not choose, and shows a goat with probability `goat` in all.

    The contestant, who cannot see the prize, may then hold or switch. The payoff is 1 for the prize.
    """

    goat: Fraction = Fraction(1)

    def __post_init__(self) -> None:
        if not Fraction(1, 3) <= self.goat <= 1:
            hint = "give a probability from 1/3 to 1: a third of the time both other doors hide goats"
            raise GameError(f"no host shows a goat with probability {self.goat}", hint)

    def start(self) -> Show:
        return ()

    def turn(self, position: Show) -> int:
        return 0 if len(position) % 2 else CHANCE

    def moves(self, position: Show) -> list[int]:
        match position:
            case () | (_,):
                return list(DOORS)
            case (_, chosen):
                return [door for door in DOORS if door != chosen]
            case (prize, _, opened) if opened != prize:
                return [door for door in DOORS if door != opened]
        return []

    def after(self, position: Show, move: int) -> Show:
        return (*position, move)

    def payoff(self, position: Show) -> int:
        return int(position[3:] == position[:1])

    def probability(self, position: Show, move: int) -> Fraction:
        if not position:
            return Fraction(1, 3)
        prize, chosen = position
        if prize == chosen:
            return Fraction(1, 2)
        reveals = Fraction(3, 2) * (1 - self.goat)  # he can show the prize only two times in three
        return reveals if move == prize else 1 - reveals

    def view(self, position: Show) -> Show:
        """What the contestant knows."""
        return position[1:]
