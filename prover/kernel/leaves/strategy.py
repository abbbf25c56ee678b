"""The rules "strategy" and "counterstrategy": follow one player's given moves, and try every reply.

A strategy that wins leaves one outcome possible, and one that holds (never loses) leaves two; so a draw takes two
strategies. The rules of the game come with the statement.
"""

from collections.abc import Hashable
from typing import Any

from prover.base.budget import Budget
from prover.base.errors import LimitReached, Rejected
from prover.kernel.evidence import Evidence
from prover.terms.codec import Json
from prover.terms.nodes import Op
from prover.terms.statement import Statement

MAX_POSITIONS = 2_000_000
MAX_SYMMETRIES = 400
OUTCOMES = frozenset({"X", "O", "draw"})

Stones = tuple[int, int]


def check_claim_holds(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    if not possible_outcomes(statement.game, evidence, budget) <= claimed_outcomes(statement):
        raise Rejected("strategy: the strategies leave an outcome open that the claim denies")


def check_claim_fails(statement: Statement, evidence: Evidence, budget: Budget) -> None:
    if possible_outcomes(statement.game, evidence, budget) & claimed_outcomes(statement):
        raise Rejected("counterstrategy: the strategies leave an outcome open that the claim allows")


def claimed_outcomes(statement: Statement) -> frozenset[str]:
    """The values of the game for which the statement is true."""
    claim, negated = statement.claim, False
    while claim.op is Op.NOT:
        claim, negated = claim.args[0], not negated
    sides = {side.op: side.data for side in claim.args}
    if statement.conditions or claim.op is not Op.EQ or set(sides) != {Op.VALUE, Op.OUTCOME}:
        raise Rejected("strategy: the claim must compare the value of one game with an outcome")
    return OUTCOMES - {sides[Op.OUTCOME]} if negated else OUTCOMES & {sides[Op.OUTCOME]}


def possible_outcomes(rules: Any, evidence: Evidence, budget: Budget) -> frozenset[str]:
    """Replay the strategies. Only the rules of `games.rules.Board` may come here with an attribute `lines`."""
    possible = OUTCOMES
    for strategy in evidence["strategies"]:
        replay_of(rules, strategy, budget).run()
        possible &= {strategy["player"]} if strategy["goal"] == "win" else {strategy["player"], "draw"}
    return possible


def replay_of(rules: Any, strategy: Json, budget: Budget) -> "Replay":
    name, goal = strategy["player"], strategy["goal"]
    if name not in ("X", "O") or goal not in ("win", "hold"):
        raise Rejected("strategy: the player must be X or O, and the goal to win or to hold")
    replay = (_BoardReplay if hasattr(rules, "lines") else Replay)(rules, "XO".index(name), goal == "win", budget)
    replay.read(strategy)
    return replay


class Replay:
    """For any game. The hints are steps `[earlier step, index of a move]`, where step 0 is the start.

    Each step names the position that it leads to. A step out of one of the player's own positions is the move there.
    """

    def __init__(self, rules: Any, player: int, must_win: bool, budget: Budget) -> None:
        self.rules, self.player, self.must_win, self.budget = rules, player, must_win, budget
        self.choices: dict[Hashable, Any] = {}

    def run(self) -> None:
        """Depth first, so that a play which comes back to a position, and so need never end, is noticed."""
        is_done: dict[Hashable, bool] = {}
        stack = [(self.representative(self.rules.start()), False)]
        while stack:
            self.budget.check()
            position, leaving = stack.pop()
            if leaving:
                is_done[position] = True
            elif position not in is_done:
                is_done[position] = False
                stack.append((position, True))
                for move in self.moves_to_try(position):
                    stack.append((self.representative(self.rules.after(position, move)), False))
                if max(len(is_done), len(stack)) > MAX_POSITIONS:
                    raise LimitReached(f"the strategy is beyond the limit of {MAX_POSITIONS:,} positions")
            elif not is_done[position]:
                raise Rejected("strategy: play can go round in a circle")

    def read(self, strategy: Json) -> None:
        positions = [self.rules.start()]
        listed: tuple[int | None, Any] = (None, ())
        for earlier, index in strategy["steps"]:
            self.budget.check()
            if len(positions) > MAX_POSITIONS:
                raise LimitReached(f"the strategy is beyond the limit of {MAX_POSITIONS:,} positions")
            position = positions[earlier]
            if listed[0] != earlier:
                listed = (earlier, self.rules.moves(position))
            self.choices[position] = listed[1][index]
            positions.append(self.rules.after(position, listed[1][index]))

    def representative(self, position: Any) -> Any:
        return position

    def moves_to_try(self, position: Any) -> Any:
        moves = self.rules.moves(position)
        if not moves:
            gain = self.rules.payoff(position) * (-1 if self.player else 1)
            if not (gain > 0 if self.must_win else gain >= 0):
                raise Rejected(f"strategy: there is a play in which it {'loses' if gain else 'only draws'}")
            return []
        turn = self.rules.turn(position)
        if turn not in (0, 1):
            raise Rejected("strategy: the game must have two players, and no chance")
        return self.narrow(position, moves, turn)

    def narrow(self, position: Any, moves: Any, turn: int) -> Any:
        """Every move of the opponent, or the one move of the player."""
        if turn != self.player:
            return moves
        if position not in self.choices:
            raise Rejected("strategy: it has no move for a position that it can reach")
        return [self.choices[position]]


class _BoardReplay(Replay):
    """For games of filling a line. The hints are symmetries, and moves keyed by X's and O's cells in hexadecimal."""

    def read(self, strategy: Json) -> None:
        lines, columns = set(self.rules.lines), set(self.rules.columns)
        cells = range(sum(map(len, columns)))
        symmetries = strategy["symmetries"]
        if len(symmetries) > MAX_SYMMETRIES:
            raise LimitReached(f"the strategy is beyond the limit of {MAX_SYMMETRIES} symmetries")
        members = [_cells(line) for line in lines] if symmetries else []
        for image in symmetries:
            self.budget.check()
            if (
                any(type(cell) is not int for cell in image)
                or sorted(image) != list(cells)
                or {sum(1 << image[cell] for cell in line) for line in members} != lines
                or {tuple(image[cell] for cell in column) for column in columns} != columns
            ):
                raise Rejected("strategy: a symmetry must permute the cells, and keep the lines and the columns")
        self.images = [[1 << cell] + [1 << image[cell] for image in symmetries] for cell in cells] if symmetries else []
        self.has_gravity = len(columns) < len(cells)
        self.certain = 1 << len(cells)  # the weight of a full line
        self.table = strategy["moves"]

    def representative(self, position: Stones) -> Stones:
        """The least image of the position, with the stones of the player to move compared first."""
        if not self.images:
            return position
        x, o = (
            map(sum, zip([0] * len(self.images[0]), *[self.images[c] for c in _cells(s)], strict=True))
            for s in position
        )
        return min(zip(o, x, strict=True))[::-1] if self.rules.turn(position) else min(zip(x, o, strict=True))

    def narrow(self, position: Stones, moves: list[int], turn: int) -> list[int]:
        mine, theirs = position[turn], position[1 - turn]
        # What each side still lacks of the lines that the other has not touched.
        my_gaps = [line & ~mine for line in self.rules.lines if not line & theirs]
        their_gaps = [line & ~theirs for line in self.rules.lines if not line & mine]
        if self.filling(position, moves, my_gaps):
            if turn != self.player:
                raise Rejected("strategy: there is a play in which it loses")
            return []
        if not self.must_win and self.cannot_fill(their_gaps if turn == self.player else my_gaps, turn):
            return []
        # The mover cannot win at once, so any move but this block leaves the threat playable, and loses to it.
        if blocks := self.filling(position, moves, their_gaps):
            return blocks[:1]
        if turn != self.player:
            return moves
        move = self.table.get(f"{position[0]:x}:{position[1]:x}")
        if type(move) is not int or move not in moves:
            raise Rejected("strategy: it has no legal move for a position that it can reach")
        return [move]

    def filling(self, position: Stones, moves: list[int], gaps: list[int]) -> list[int]:
        """The moves that land on the last free cell of a line."""
        last_cells = [gap for gap in gaps if gap.bit_count() == 1]
        return [move for move in moves if self.rules.landing(position, move) in last_cells] if last_cells else []

    def cannot_fill(self, gaps: list[int], turn: int) -> bool:
        """Can the player keep the opponent from filling any of these gaps?

        By Erdős and Selfridge (1973), yes if the sum of 2^-size is below 1 with the player to move, or below 1/2 with
        the opponent to move. That needs a free choice of cells, which gravity denies.
        """
        if self.has_gravity:
            return not gaps
        potential = sum([self.certain >> gap.bit_count() for gap in gaps])
        return potential * (1 if turn == self.player else 2) < self.certain


def _cells(mask: int) -> list[int]:
    return [cell for cell in range(mask.bit_length()) if mask >> cell & 1]
