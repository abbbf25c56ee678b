"""Discover and prove theorems and formulas, with certificates that a small kernel checks.

The names in `__all__` are the library; the modules behind them are not. Each loads on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from prover.algebra.gf2 import Polynomial as Polynomial
    from prover.algebra.lagrange import interpolate as interpolate
    from prover.certificate import check as check
    from prover.discovery.formulas import discover as discover
    from prover.discovery.independence import independent as independent
    from prover.discovery.laws import laws as laws
    from prover.discovery.models import models as models
    from prover.discovery.proving import prove as prove
    from prover.discovery.sequences import guess as guess
    from prover.discovery.simplify import simplify as simplify
    from prover.discovery.structures import structure as structure
    from prover.discovery.venn import venn as venn
    from prover.game_proofs import check_strategies as check_strategies
    from prover.game_proofs import solve_game as solve_game
    from prover.result import Result as Result
    from prover.terms.errors import InputError as InputError

__version__ = "0.1.0"

_HOMES = {
    "InputError": "terms.errors",
    "Polynomial": "algebra.gf2",
    "Result": "result",
    "check": "certificate",
    "check_strategies": "game_proofs",
    "solve_game": "game_proofs",
    "discover": "discovery.formulas",
    "guess": "discovery.sequences",
    "interpolate": "algebra.lagrange",
    "prove": "discovery.proving",
    "simplify": "discovery.simplify",
    "independent": "discovery.independence",
    "laws": "discovery.laws",
    "models": "discovery.models",
    "structure": "discovery.structures",
    "venn": "discovery.venn",
}
__all__ = sorted(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'prover' has no attribute {name!r}")
        return getattr(import_module(f"prover.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
