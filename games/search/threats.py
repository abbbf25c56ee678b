"""Wins, blocks and forks on a board, by the slow rules. Play must not be over."""

from games.rules.board import Board, Stones


def completing(board: Board, position: Stones, player: int) -> list[int]:
    """The moves that would fill a line of the player's, were it their turn."""
    mine, theirs = position[player], position[1 - player]
    cells = {gap for line in board.lines if not line & theirs and (gap := line & ~mine).bit_count() == 1}
    if not cells:
        return []
    taken = mine | theirs
    open_moves = (move for move, column in enumerate(board.columns, 1) if not taken >> column[-1] & 1)
    return [move for move in open_moves if board.landing(position, move) in cells]


def wins(board: Board, position: Stones) -> list[int]:
    return completing(board, position, board.turn(position))


def blocks(board: Board, position: Stones) -> list[int]:
    return completing(board, position, 1 - board.turn(position))


def forced(board: Board, position: Stones) -> list[int]:
    """The moves that win at once, or failing that, those that block."""
    return wins(board, position) or blocks(board, position)


def forks(board: Board, position: Stones, player: int) -> list[int]:
    """The moves that would leave the player two ways to win, were it their turn."""
    found = []
    for move in board.moves(position):
        x, o = position
        cell = board.landing(position, move)
        if len(completing(board, (x, o | cell) if player else (x | cell, o), player)) > 1:
            found.append(move)
    return found
