"""Discover and prove theorems and formulas, with certificates that a small kernel checks.

The names in `__all__` are the library; the modules behind them are not. Each loads on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from prover.algebra.boolean.gf2 import Polynomial as Polynomial
    from prover.api.discover import discover as discover
    from prover.api.games.solve import check_strategies as check_strategies
    from prover.api.games.solve import solve_game as solve_game
    from prover.api.guess import guess as guess
    from prover.api.independent import independent as independent
    from prover.api.interpolate import interpolate as interpolate
    from prover.api.laws import laws as laws
    from prover.api.mark import mark as mark
    from prover.api.models import models as models
    from prover.api.prove import prove as prove
    from prover.api.simplify import simplify as simplify
    from prover.api.structure import structure as structure
    from prover.api.venn import venn as venn
    from prover.base.errors import InputError as InputError
    from prover.deciding.certificate import check as check
    from prover.deciding.result import Result as Result

__version__ = "0.1.0"

_HOMES = {
    "InputError": "prover.base.errors",
    "Polynomial": "prover.algebra.boolean.gf2",
    "Result": "prover.deciding.result",
    "check": "prover.deciding.certificate",
    "check_strategies": "prover.api.games.solve",
    "discover": "prover.api.discover",
    "guess": "prover.api.guess",
    "independent": "prover.api.independent",
    "interpolate": "prover.api.interpolate",
    "laws": "prover.api.laws",
    "mark": "prover.api.mark",
    "models": "prover.api.models",
    "prove": "prover.api.prove",
    "simplify": "prover.api.simplify",
    "solve_game": "prover.api.games.solve",
    "structure": "prover.api.structure",
    "venn": "prover.api.venn",
}
__all__ = sorted(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'prover' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
