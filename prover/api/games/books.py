"""The smallest opening book that, with winning and blocking, never loses."""

from games.agents.book import Book
from games.game import PLAYERS, outcome
from games.rules.board import Board, Stones
from games.search.threats import forced
from prover.backends import worker
from prover.base.budget import Budget
from prover.base.errors import LimitReached

MOST_POSITIONS = 30_000


def smallest_book(board: Board, player: int, fallback: str, budget: Budget) -> list[tuple[int, ...]] | None:
    """Lines of play that hold the book's entries, or None if the player loses whatever the book says."""
    silent = Book(board, player, [], fallback)
    positions = [board.canonical(board.start())]
    places = {positions[0]: 0}

    def places_after(position: Stones, moves: list[int]) -> list[int]:
        children = dict.fromkeys(board.canonical(board.after(position, move)) for move in moves)
        for child in children:
            if child not in places:
                places[child] = len(positions)
                positions.append(child)
        return [places[child] for child in children]

    defaults, options, lost = [], [], []
    for place, position in enumerate(positions):
        budget.check()
        if len(positions) > MOST_POSITIONS:
            raise LimitReached(f"the game is beyond a book's limit of {MOST_POSITIONS:,} positions")
        moves = board.moves(position)
        is_mine = bool(moves) and board.turn(position) == player
        defaults.append(places_after(position, silent(position) if is_mine else moves))
        options.append(places_after(position, moves) if is_mine and not forced(board, position) else [])
        if not moves and outcome(board.payoff(position)) == PLAYERS[1 - player]:
            lost.append(place)
    pairs = worker.call("prover.backends.books:fewest_choices", defaults, options, lost, budget=budget)
    return None if pairs is None else _lines(board, player, silent, {positions[a]: positions[b] for a, b in pairs})


def _lines(board: Board, player: int, silent: Book, replies: dict[Stones, Stones]) -> list[tuple[int, ...]]:
    """One line for each entry, on which the player makes no other choice than the book's where that is possible."""
    lines = []
    for strictly in True, False:
        queue: list[tuple[tuple[int, ...], Stones]] = [((), board.start())]
        seen = {board.canonical(board.start())}
        for line, position in queue:
            moves, key = board.moves(position), board.canonical(position)
            if moves and board.turn(position) == player:
                if key in replies:
                    moves = [next(m for m in moves if board.canonical(board.after(position, m)) == replies[key])]
                    lines.append((key, (*line, *moves)))
                else:
                    moves = forced(board, position) if strictly else silent(position)
            for move in moves:
                if (child := board.canonical(board.after(position, move))) not in seen:
                    seen.add(child)
                    queue.append(((*line, move), board.after(position, move)))
    return sorted(dict(reversed(lines)).values())
