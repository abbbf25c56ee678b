"""A queen sacrifice that a shallow search misses and a deeper one finds. This needs `pip install chess`."""

import chess

import prover
from games.search import depth_limited

# The smothered mate: 1. Qg8+ Rxg8 2. Nf7#.
POSITION = "4r2k/6pp/7N/3Q4/8/8/6PP/5K2 w - - 0 1"
MATERIAL = {chess.QUEEN: 10, chess.ROOK: 5, chess.KNIGHT: 3, chess.BISHOP: 3, chess.PAWN: 1, chess.KING: 0}
POSITIONAL_WEIGHT = 0.05  # for each square that a piece attacks
MATE = 1000


class Chess:
    """Chess for so many half-moves. Play that is still going on then counts as a draw."""

    def __init__(self, fen, half_moves):
        self.fen, self.half_moves = fen, half_moves

    def start(self):
        return self.fen, self.half_moves

    def turn(self, position):
        return 0 if position[0].split()[1] == "w" else 1

    def moves(self, position):
        return sorted(move.uci() for move in chess.Board(position[0]).legal_moves) if position[1] else []

    def after(self, position, move):
        board = chess.Board(position[0])
        board.push_uci(move)
        return board.fen(), position[1] - 1

    def payoff(self, position):
        board = chess.Board(position[0])
        return (-MATE if board.turn == chess.WHITE else MATE) if board.is_checkmate() else 0


def evaluate(position):
    board = chess.Board(position[0])
    return sum(
        (1 if piece.color == chess.WHITE else -1)
        * (MATERIAL[piece.piece_type] + POSITIONAL_WEIGHT * len(board.attacks(square)))
        for square, piece in board.piece_map().items()
    )


for depth in 2, 3:
    choice = depth_limited(Chess(POSITION, 100), depth, evaluate)
    print(f"depth {depth}: {chess.Board(POSITION).san(chess.Move.from_uci(choice.move))}, worth {choice.value:.2f}")

solved = prover.solve_game(Chess(POSITION, 3))
line = chess.Board(POSITION).variation_san(map(chess.Move.from_uci, solved.line))
print(f"mate in two for White: {solved.value == 'X'}, checked: {solved.checked}, by {line}")
