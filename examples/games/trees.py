"""The textbook searches, on trees as lecture notes draw them."""

from fractions import Fraction

from games.rules import Chance, Pig, Tree
from games.search import Trace, alpha_beta, expectiminimax, max_n, minimax

tree, trace = Tree([[10, 5], [-3, 20], [-5, 2]]), Trace()
print("minimax:", minimax(tree).value)
print("alpha-beta:", alpha_beta(tree, trace).value, "after the leaves", [payoff for _, payoff in trace.leaves])
print("it never enters", trace.pruned)

best = minimax(Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
print("the best first move is", best.move, "with the value", best.value)

die = Tree(Chance([(Fraction(1, 6), face) for face in range(1, 7)]))
print("a die is worth", expectiminimax(die).value)
print("Pig to 6 in two turns is worth", expectiminimax(Pig(target=6, turns=2)).value)

three_players = Tree([[(1, 2, 6), (4, 3, 3)], [(6, 1, 2), (5, 4, 1)]], players=3)
print("three players get", max_n(three_players).value)
