"""Players, and contests between them.

An agent is a function from a position to the moves that it might make there. It picks one of them at random.
"""

from games.agents.book import Book
from games.agents.contest import Agent, Tally, audit, match
from games.agents.learner import Learner, Trial
from games.agents.roster import agent

__all__ = ["Agent", "Book", "Learner", "Tally", "Trial", "agent", "audit", "match"]
