"""Write a logic or set expression as its polynomial over GF(2), its algebraic normal form."""

import argparse
from typing import Any

from prover.algebra.boolean.gf2 import Polynomial, count_monomials, polynomial_of, text_of
from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import LimitReached
from prover.cli.common import add_common, present
from prover.render.answer import Answer
from prover.render.reading import reading_steps
from prover.render.steps import Field, Step
from prover.syntax.printer import reading
from prover.syntax.reader import read_expression
from prover.terms.statement import Statement

EXAMPLES = """\
prover anf "p | q"
prover anf "(A union B)'" --json"""


class _NormalForm(Answer):
    def __init__(self, statement: Statement, polynomial: Polynomial, budget: Budget) -> None:
        self._statement, self._polynomial, self._degree = statement, text_of(polynomial, budget), polynomial.degree

    def as_dict(self) -> dict[str, Any]:
        found = {"polynomial": self._polynomial, "degree": self._degree}
        return found | {"reading": reading(self._statement), "warnings": list(self._statement.warnings)}

    def _steps(self, explain: bool) -> list[Step]:
        return [
            *reading_steps(self._statement, reading(self._statement), explain),
            Field("polynomial", [self._polynomial]),
            Field("degree", [str(self._degree)]),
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
    return present(_NormalForm(statement, polynomial, budget), args)
