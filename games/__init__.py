"""Games: their rules, the searches that solve them, and agents that play them. Nothing here imports `prover`."""

from games.game import CHANCE, ChanceGame, Game, GameError, MultiplayerGame, is_over, outcome
from games.rules import parse_game

__all__ = ["CHANCE", "ChanceGame", "Game", "GameError", "MultiplayerGame", "is_over", "outcome", "parse_game"]
