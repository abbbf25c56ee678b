"""One solver for each kind of game. All answer the same question: can the mover win, or at least hold?

A strategy comes out as plain data, in the form that `prover.kernel.leaves.strategy` replays.
"""

from collections.abc import Iterator
from functools import reduce
from operator import xor
from typing import Any

from games.clock import Clock, Stopped
from games.game import PLAYERS, Game, mover
from games.native.bits import layout_of
from games.native.engine import Engine
from games.rules.board import Board, Stones, cells_of, mask_of
from games.rules.heaps import Heaps, Nim, Take
from games.search.graph import check_room, endless
from games.search.threats import blocks, wins

MOVES_A_POSITION = 20  # what a strategy may list on average, since replaying a move takes time too
_NO_MORE = object()


def solver_for(game: Game[Any, Any]) -> "Solver":
    return BoardSolver(game) if type(game) is Board else NimSolver(game) if type(game) is Nim else Solver(game)


class Solver:
    """For any game: depth-first search that stops at the first success, and remembers every position."""

    method = "exhaustive search"

    def __init__(self, game: Any) -> None:
        self.game = game
        self._attacker_wins: tuple[dict[Any, bool], dict[Any, bool]] = ({}, {})

    def can_win(self, position: Any, player: int, clock: Clock) -> bool:
        if not self.game.moves(position):
            return self._has_won(position, player)
        is_mover = mover(self.game, position) == player
        return bool(self.successful(position, is_mover, clock)) == is_mover

    def successful(self, position: Any, must_win: bool, clock: Clock) -> list[Any]:
        """One move with which the mover wins, or else at least holds; or no move, if there is none."""
        turn = mover(self.game, position)
        attacker = turn if must_win else 1 - turn
        known = self._attacker_wins[attacker]
        children = [(move, self.game.after(position, move)) for move in self.game.moves(position)]
        children.sort(key=lambda pair: (bool(self.game.moves(pair[1])), pair[1] not in known))  # the cheapest first
        return next(([move] for move, child in children if self._search(child, attacker, clock) == must_win), [])

    def resistance(self, position: Any) -> Any:
        """A move for a player who is lost."""
        return self.game.moves(position)[0]

    def strategy(self, player: int, must_win: bool, limit: int, clock: Clock) -> tuple[dict[str, Any], int]:
        """A strategy from the start, where the player must be able to succeed, and how many positions it reaches."""
        game, steps, listed = self.game, [], 0
        queue, seen = [(game.start(), 0)], {game.start()}
        for position, step in queue:
            clock.tick()
            moves = game.moves(position)
            listed += len(moves)
            if len(queue) > limit or listed > MOVES_A_POSITION * limit:
                raise Stopped(f"the strategy has more than {len(queue) - 1:,} positions, with {listed:,} moves")
            is_mine = bool(moves) and game.turn(position) == player
            indices = [moves.index(self.successful(position, must_win, clock)[0])] if is_mine else range(len(moves))
            for index in indices:
                child = game.after(position, moves[index])
                if is_mine or child not in seen:
                    steps.append([step, index])
                if child not in seen:
                    seen.add(child)
                    queue.append((child, len(steps)))
        return _heading(player, must_win) | {"steps": steps}, len(queue)

    def _search(self, root: Any, attacker: int, clock: Clock) -> bool:
        game, known = self.game, self._attacker_wins[attacker]
        stack: list[tuple[Any, Iterator[Any], bool]] = []
        on_the_way, position = set(), root
        while True:
            clock.tick()
            check_room(len(known) + len(stack))
            if position in on_the_way:
                raise endless(position)
            if position not in known:
                if moves := game.moves(position):
                    stack.append((position, iter(moves), mover(game, position) == attacker))
                    on_the_way.add(position)
                else:
                    known[position] = self._has_won(position, attacker)
            while stack:  # climb while positions are settled, then take the next move
                parent, untried, wanted = stack[-1]
                succeeded = known.get(position) == wanted
                if not succeeded and (move := next(untried, _NO_MORE)) is not _NO_MORE:
                    position = game.after(parent, move)
                    break
                position, known[parent] = parent, succeeded == wanted
                on_the_way.remove(stack.pop()[0])
            else:
                return known[root]

    def _has_won(self, position: Any, player: int) -> bool:
        return bool(self.game.payoff(position) * (-1 if player else 1) > 0)


class NimSolver(Solver):
    """The mover loses exactly when the exclusive or of the heaps is 0 (Bouton 1901)."""

    method = "Bouton's rule"

    def successful(self, position: Heaps, must_win: bool, clock: Clock) -> list[Take]:
        total = reduce(xor, position[0])
        return [Take(heap, size - (size ^ total)) for heap, size in enumerate(position[0], 1) if size ^ total < size][
            :1
        ]


class BoardSolver(Solver):
    """The bitboard engines, one for each player as the attacker."""

    def __init__(self, game: Board) -> None:
        super().__init__(game)
        self.method = "alpha-beta search" if game.has_gravity else "proof-number search"
        # A symmetry that moves the opening's stones costs more than it saves.
        x, o = start = game.start()
        self._symmetries = [
            image for image in game.symmetries if tuple(mask_of(image[c] for c in cells_of(s)) for s in (x, o)) == start
        ]
        self._layout = layout_of(game, self._symmetries)
        self._engines: dict[int, Engine] = {}

    def successful(self, position: Stones, must_win: bool, clock: Clock) -> list[int]:
        turn = self.game.turn(position)
        move = self._engine(turn if must_win else 1 - turn).successful_move(position, clock)
        return [] if move is None else [move]

    def resistance(self, position: Stones) -> int:
        """Block, or else take the cell on the most lines that does not hand over a win."""
        board: Board = self.game

        def merit(move: int) -> tuple[bool, int]:
            cell = board.landing(position, move)
            return not wins(board, board.after(position, move)), sum(bool(line & cell) for line in board.lines)

        return max(blocks(board, position) or board.moves(position), key=merit)

    def strategy(self, player: int, must_win: bool, limit: int, clock: Clock) -> tuple[dict[str, Any], int]:
        moves: dict[Stones, int] = {}
        size = 1
        if self.game.moves(self.game.start()):
            engine = self._engine(player if must_win else 1 - player)
            moves, size = engine.strategy(self.game.start(), player, limit, clock)
        symmetries = [list(image) for image in self._symmetries[1:]]
        table = {f"{x:x}:{o:x}": move for (x, o), move in moves.items()}
        return _heading(player, must_win) | {"symmetries": symmetries, "moves": table}, size

    def _engine(self, attacker: int) -> Engine:
        if attacker not in self._engines:
            self._engines[attacker] = Engine(self.game, self._layout, attacker)
        return self._engines[attacker]


def _heading(player: int, must_win: bool) -> dict[str, Any]:
    return {"player": PLAYERS[player], "goal": "win" if must_win else "hold"}
