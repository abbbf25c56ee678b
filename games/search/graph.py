"""Work on every position of a small game, each once, from the end of play backwards."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from games.clock import Clock, Stopped
from games.game import Game, GameError, Payoff, mover

MAX_POSITIONS = 3_000_000

Result = TypeVar("Result")


class Count(NamedTuple):
    games: int  # complete plays
    positions: int
    positions_up_to_symmetry: int
    x_wins: int  # these three count games
    o_wins: int
    draws: int
    nodes: int  # of the whole tree


def backward_induction(game: Game[Any, Any], *, timeout: float | None = None) -> dict[Any, Payoff]:
    """The value of every position that play can reach (Zermelo 1913). This solves the game strongly.

    >>> from games.rules import nim
    >>> sorted(backward_induction(nim(2)).items())
    [(((0,), 0), -1), (((0,), 1), 1), (((1,), 1), -1), (((2,), 0), 1)]
    """

    def value(position: Any, below: Sequence[Payoff]) -> Payoff:
        return (min if mover(game, position) else max)(below) if below else game.payoff(position)

    return fold(game, value, Clock(timeout or None))


def count(
    game: Game[Any, Any], *, timeout: float | None = None, progress: Callable[[int], None] | None = None
) -> Count:
    """Count the plays and the positions. Symmetry is whatever the game's optional method `canonical` says it is."""

    def totals(position: Any, below: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
        if not below:
            payoff = game.payoff(position)
            return int(payoff > 0), int(payoff < 0), int(payoff == 0), 1
        x_wins, o_wins, draws, nodes = map(sum, zip(*below, strict=True))
        return x_wins, o_wins, draws, nodes + 1

    clock = Clock(timeout or None, progress)
    known = fold(game, totals, clock)
    canonical, classes = canonical_of(game), set()
    for position in known:
        clock.tick(0)
        classes.add(canonical(position))
    x_wins, o_wins, draws, nodes = known[game.start()]
    return Count(x_wins + o_wins + draws, len(known), len(classes), x_wins, o_wins, draws, nodes)


def fold(
    game: Game[Any, Any],
    judge: Callable[[Any, Sequence[Result]], Result],
    clock: Clock,
    key: Callable[[Any], Any] = lambda position: position,
) -> dict[Any, Result]:
    """`judge(position, results of its moves)` for every position, or for one `key(position)` of each kind."""
    known: dict[Any, Result] = {}
    below: dict[Any, list[Any]] = {}  # the positions on the way down, with their children
    stack, pending = [(key(game.start()), False)], 0
    while stack:
        position, leaving = stack.pop()
        if leaving:
            children = below.pop(position)
            pending -= len(children)
            known[position] = judge(position, [known[child] for child in children])
        elif position in below:
            raise endless(position)
        elif position not in known:
            clock.tick()
            children = below[position] = [key(game.after(position, move)) for move in game.moves(position)]
            pending += len(children)
            check_room(len(known) + pending)
            stack.append((position, True))
            stack += [(child, False) for child in children if child not in known]
    return known


def canonical_of(game: Game[Any, Any]) -> Callable[[Any], Any]:
    return getattr(game, "canonical", lambda position: position)


def check_room(positions: int) -> None:
    if positions > MAX_POSITIONS:
        raise Stopped(f"the game is beyond the limit of {MAX_POSITIONS:,} positions held in memory")


def endless(position: Any) -> GameError:
    hint = "every play must end: keep a count of the moves in the position, and call a long game drawn"
    return GameError(f"play can come back to the position {position!r}", hint)
