"""The Monty Hall problem with a host who has a strategy: its formulas, computed from the rules and then proved."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from games.game import CHANCE
from games.rules.doors import MontyHall, Show
from prover.algebra.normal_terms import written
from prover.api.interpolate import Interpolant, interpolate
from prover.api.prove import settle
from prover.base.budget import Budget
from prover.kernel.leaves.numbers.functions import inverse, variable
from prover.kernel.leaves.numbers.polynomials import Poly, total
from prover.render.answer import Answer
from prover.render.steps import Field, Section, Step, say
from prover.syntax import read_statement, show
from prover.terms.codec import number_text

_HOSTS = [Fraction(numerator, 6) for numerator in range(2, 7)]  # more than the degree needs, so that the fit is tested


def chance(game: MontyHall, switches: bool, event: Callable[[Show], object], position: Show = ()) -> Fraction:
    """The probability of an event at the end of the show. The contestant picks door 1, and decides on what is seen."""
    moves = game.moves(position)
    if not moves:
        return Fraction(bool(event(position)))
    if game.turn(position) == CHANCE:
        weighed = (
            game.probability(position, m) * chance(game, switches, event, game.after(position, m)) for m in moves
        )
        return sum(weighed, Fraction(0))
    seen = game.view(position)
    move = next(door for door in moves if not seen or (door != seen[0]) == switches)
    return chance(game, switches, event, game.after(position, move))


class Analysis(Answer):
    """g is the probability that the host shows a goat, and q that the contestant then switches."""

    def __init__(self, goat: Fraction | None, budget: Budget) -> None:
        shown = _fitted(lambda game: chance(game, False, lambda show: len(show) == 4))
        wins = [_fitted(lambda game, way=way: chance(game, way, game.payoff)) for way in (False, True)]  # type: ignore[misc]
        g, q = variable("g", "R"), variable("q", "R")
        given, held, switched = (_in(g, polynomial) for polynomial in (shown, *wins))
        numerators = {"hold": held, "switch": switched, "mix": held + q * (switched - held)}
        self.formulas = {name: _quotient(numerator, given) for name, numerator in numerators.items()}
        constant, slope = _coefficients(switched - held, g)
        self.break_even = Fraction(-constant, slope)
        hold, switch, mix = self.formulas.values()
        claims = {
            "Switching is better exactly above the break-even point": f"{switch} > {hold} <-> g > {self.break_even}",
            "Mixing never helps": f"{mix} <= {hold} | {mix} <= {switch}",
        }
        of_g = "for g >= 1/3, g <= 1"
        of_both = f"{of_g}, q >= 0, q <= 1"
        self.theorems = {
            title: settle(read_statement(f"{claim} {of_both if 'q' in claim else of_g}"), budget)
            for title, claim in claims.items()
        }
        host = None if goat is None else MontyHall(goat).goat
        self.values = {name: wins[way](host) / shown(host) for way, name in enumerate(("hold", "switch")) if host}

    def as_dict(self) -> dict[str, Any]:
        values = {name: number_text(value) for name, value in self.values.items()}
        theorems = [result.as_dict() for result in self.theorems.values()]
        return self.formulas | {"break_even": number_text(self.break_even), "values": values, "theorems": theorems}

    def _exit_status(self) -> int:
        return max(result._exit_status() for result in self.theorems.values())

    def _steps(self, explain: bool) -> list[Step]:
        opening = "The host shows a goat with probability g = P(G). Given a goat, the expected share of the prize is:"
        steps: list[Step] = [say(opening)]
        for name, formula in self.formulas.items():
            value = f" = {number_text(self.values[name])}" if name in self.values else ""
            steps.append(Field(name, [formula, value, ", switching with probability q" if name == "mix" else ""]))
        steps.append(Field("break-even", [f"g = {number_text(self.break_even)}"]))
        return [*steps, *(Section(title, result._steps(explain)) for title, result in self.theorems.items())]


def _fitted(probability: Callable[[MontyHall], Fraction]) -> Interpolant:
    return interpolate([(goat, probability(MontyHall(goat))) for goat in _HOSTS])


def _in(g: Poly, polynomial: Interpolant) -> Poly:
    return total(g**exponent * c for exponent, c in enumerate(polynomial.coefficients))


def _coefficients(x: Poly, g: Poly) -> list[Any]:
    return [part.constant for _, part in sorted(x.powers_of(g.as_atom()).items())]


def _quotient(above: Poly, below: Poly) -> str:
    return show(written(above * inverse(below)))
