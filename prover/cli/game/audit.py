"""Try every opponent against an agent. It never loses, or here is a game that it loses (exit status 1)."""

import argparse
from functools import reduce
from typing import Any

from games.agents import Agent, audit
from games.game import PLAYERS
from prover.api.games.solve import move_json
from prover.cli.common import present
from prover.cli.game.common import AGENTS, Report, add_game, add_player, agent_of, game_of, searching
from prover.methods.games import listed
from prover.proofs.games import figure
from prover.render.steps import Field

EXAMPLES = """\
prover game audit tictactoe --agent perfect
prover game audit tictactoe --agent rules --player O"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument("--agent", required=True, metavar="AGENT", help=AGENTS)
    add_player(parser, "O", "the agent's side")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="for an agent that plays out random games")


def run(args: argparse.Namespace) -> int:
    game = game_of(args)
    return present(audited(game, agent_of(args.agent, game, args.seed, args.timeout), args.player, args.timeout), args)


def audited(game: Any, agent: Agent, player: Any, timeout: float) -> Report:
    with searching("auditing") as heard:
        line = audit(game, agent, PLAYERS.index(player), timeout=timeout, progress=heard)
    if line is None:
        found = Field("audit", [f"as {player} it never loses, whatever the opponent plays"])
        return Report({"never_loses": True, "lost_game": None}, [found])
    found = Field("audit", [f"as {player} it can lose: {listed(line)}"])
    board = figure(game, reduce(game.after, line, game.start()))
    return Report({"never_loses": False, "lost_game": [*map(move_json, line)]}, [found, board], 1)
