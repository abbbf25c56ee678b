"""A game of your own: take 1, 2 or 3 matches, and whoever takes the last one wins."""

import prover
from games.agents import agent, match
from games.search import alpha_beta, backward_induction


class Matches:
    def start(self):
        return 10, 0  # the matches left, and whose turn it is

    def turn(self, position):
        return position[1]

    def moves(self, position):
        return [taken for taken in (1, 2, 3) if taken <= position[0]]

    def after(self, position, move):
        return position[0] - move, 1 - position[1]

    def payoff(self, position):
        return 1 if position[1] == 1 else -1


game = Matches()
print("alpha-beta takes", alpha_beta(game).move)
print(
    "X, to move, loses at", sorted(n for (n, turn), value in backward_induction(game).items() if not turn and value < 0)
)
print(match(game, agent("perfect", game), agent("random", game), 100))

solved = prover.solve_game(game)
print("value:", solved.value, "checked:", solved.checked)
print("replayed:", prover.check_strategies(game, solved.strategies, "X"))
