"""The searches: those of the textbooks, to teach from, and `solve`, which picks the quickest for the game."""

from games.search.expectation import Expectation, expect
from games.search.graph import Count, backward_induction, count
from games.search.horizon import depth_limited, iterative_deepening
from games.search.solution import Solution, solve
from games.search.textbook import Choice, Trace, alpha_beta, expectiminimax, max_n, minimax

__all__ = [
    "Choice",
    "Count",
    "Expectation",
    "Solution",
    "Trace",
    "alpha_beta",
    "backward_induction",
    "count",
    "depth_limited",
    "expect",
    "expectiminimax",
    "iterative_deepening",
    "max_n",
    "minimax",
    "solve",
]
