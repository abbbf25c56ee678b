"""Write a logic or set expression as its polynomial over GF(2), its algebraic normal form."""

import argparse
from typing import Any

from prover.algebra.gf2 import Polynomial, count_monomials, polynomial_of
from prover.cli.common import add_common, present
from prover.render.answer import Answer
from prover.render.steps import Field, Step
from prover.syntax.printer import reading, reading_parts
from prover.syntax.reader import read_expression
from prover.terms import limits
from prover.terms.budget import Budget
from prover.terms.errors import LimitReached
from prover.terms.statement import Statement

EXAMPLES = """\
prover anf "p | q"
prover anf "(A union B)'" --json"""


class _NormalForm(Answer):
    def __init__(self, statement: Statement, polynomial: Polynomial) -> None:
        self._statement, self._polynomial = statement, polynomial

    def as_dict(self) -> dict[str, Any]:
        polynomial = self._polynomial
        return {"polynomial": str(polynomial), "degree": polynomial.degree, "reading": reading(self._statement)}

    def _steps(self, explain: bool) -> list[Step]:
        return [
            Field("reading", reading_parts(self._statement, reading(self._statement), explain)),
            Field("polynomial", [str(self._polynomial)]),
            Field("degree", [str(self._polynomial.degree)]),
        ]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("expression", metavar="EXPRESSION", help="a logic or set expression, in quotes")
    add_common(parser)


def run(args: argparse.Namespace) -> int:
    budget = Budget(args.timeout)
    statement = read_expression(args.expression, budget)
    polynomial = polynomial_of(statement.goal, budget)
    if (count := count_monomials(polynomial)) > limits.MONOMIALS:
        raise LimitReached(f"the polynomial has {count:,} monomials, beyond the limit of {limits.MONOMIALS:,}")
    return present(_NormalForm(statement, polynomial), args)
