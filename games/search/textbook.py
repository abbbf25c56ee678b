"""The searches of the whole tree, as textbooks give them (Russell and Norvig, the chapter on adversarial search).

They recurse, remember nothing, and take the first of equally good moves. For speed use `solve`.
"""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.game import CHANCE, ChanceGame, Game, GameError, MultiplayerGame, mover

Line = tuple[Any, ...]


class Choice(NamedTuple):
    """What a position is worth to X, and the moves that lead there."""

    value: Any
    line: Line = ()

    @property
    def move(self) -> Any:
        """The best move, or None where play is over or the dice come next."""
        return self.line[0] if self.line else None


@dataclass
class Trace:
    """What alpha-beta did. A node is named by the moves that lead to it."""

    nodes: int = 0
    leaves: list[tuple[Line, Any]] = field(default_factory=list)  # those that it saw, with their payoffs
    pruned: list[Line] = field(default_factory=list)  # the branches that it never entered


def minimax(game: Game[Any, Any]) -> Choice:
    """X takes the greatest value, and O the least. With b moves a turn and m turns, that is b^m nodes.

    >>> from games.rules import Tree
    >>> minimax(Tree([[10, 5], [-3, 20], [-5, 2]]))
    Choice(value=5, line=(1, 2))
    """

    def search(position: Any) -> Choice:
        moves = game.moves(position)
        if not moves:
            return Choice(game.payoff(position))
        best = min if mover(game, position) else max
        return best((led_by(move, search(game.after(position, move))) for move in moves), key=lambda c: c.value)

    return search(game.start())


def alpha_beta(game: Game[Any, Any], trace: Trace | None = None) -> Choice:
    """Minimax's answer, without the branches that cannot matter. With the best moves first, about b^(m/2) nodes.

    X is already sure of `alpha` elsewhere, and O of `beta`. A value between the two is exact, and any other a bound.

    >>> from games.rules import Tree
    >>> alpha_beta(Tree([[10, 5], [-3, 20], [-5, 2]]), trace := Trace()).value, trace.pruned
    (5, [(2, 2), (3, 2)])
    """

    def search(position: Any, path: Line, alpha: Any, beta: Any) -> Choice:
        moves = game.moves(position)
        if trace:
            trace.nodes += 1
            trace.leaves += [] if moves else [(path, game.payoff(position))]
        if not moves:
            return Choice(game.payoff(position))
        is_max = mover(game, position) == 0
        best = Choice(-math.inf if is_max else math.inf)
        for tried, move in enumerate(moves, 1):
            found = led_by(move, search(game.after(position, move), (*path, move), alpha, beta))
            if is_max and found.value > best.value:
                best, alpha = found, max(alpha, found.value)
            elif not is_max and found.value < best.value:
                best, beta = found, min(beta, found.value)
            if alpha >= beta:
                if trace:
                    trace.pruned += [(*path, rest) for rest in moves[tried:]]
                break
        return best

    return search(game.start(), (), -math.inf, math.inf)


def expectiminimax(game: ChanceGame[Any, Any]) -> Choice:
    """Minimax in which a chance node is worth the mean of its outcomes, exactly. The line stops at the first such node.

    Dice lead to the same positions again and again, so this search does remember them.

    >>> from fractions import Fraction
    >>> from games.rules import Chance, Tree
    >>> expectiminimax(Tree([3, Chance([(Fraction(1, 6), face) for face in range(1, 7)])]))
    Choice(value=Fraction(7, 2), line=(2,))
    """
    known: dict[Any, Choice] = {}

    def search(position: Any) -> Choice:
        if position not in known:
            known[position] = judge(position)
        return known[position]

    def judge(position: Any) -> Choice:
        choices = [led_by(move, search(game.after(position, move))) for move in game.moves(position)]
        if not choices:
            return Choice(game.payoff(position))
        if game.turn(position) != CHANCE:
            return (min if mover(game, position) else max)(choices, key=lambda choice: choice.value)
        chances = [game.probability(position, choice.move) for choice in choices]
        if sum(chances) != 1 or min(chances) < 0:
            listed = ", ".join(map(str, chances))
            raise GameError(f"the probabilities at {position!r} are {listed}", "give Fractions that add up to 1")
        return Choice(sum(chance * choice.value for chance, choice in zip(chances, choices, strict=True)))

    return search(game.start())


def max_n(game: MultiplayerGame[Any, Any]) -> Choice:
    """For any number of players, each of whom takes what is best for themselves. The value lists all the payoffs.

    >>> from games.rules import Tree
    >>> max_n(Tree([[(1, 2, 6), (4, 1, 3)], [(0, 5, 2), (7, 4, 1)]], players=3))
    Choice(value=(1, 2, 6), line=(1, 1))
    """

    def search(position: Any) -> Choice:
        moves = game.moves(position)
        if not moves:
            return Choice(tuple(game.payoffs(position)))
        player = game.turn(position)
        if player == CHANCE:
            raise GameError("this search cannot weigh chance", "use expectiminimax")
        return max((led_by(move, search(game.after(position, move))) for move in moves), key=lambda c: c.value[player])

    return search(game.start())


def led_by(move: Any, choice: Choice) -> Choice:
    return Choice(choice.value, (move, *choice.line))
