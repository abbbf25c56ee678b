"""Counterexamples with square roots, for statements about real numbers that hold at every rational point tried."""

from prover.base.budget import Budget, deadline
from prover.base.errors import NotApplicable
from prover.kernel.arithmetic import Undefined
from prover.kernel.meaning import failure
from prover.kernel.proof import Example
from prover.methods.finding import Finding
from prover.methods.instances.matching import at
from prover.methods.refutation.argument import Argument
from prover.methods.refutation.examples import term_of
from prover.methods.refutation.window import Window
from prover.methods.turns import to_the_end
from prover.terms.nodes import Op, make
from prover.terms.statement import Statement
from prover.terms.walk import free_variables

_MOST_NAMES = 4


def attempt(statement: Statement, budget: Budget) -> Finding:
    """The window looks for a witness to `exists names: it fails`, and so solves the quadratics on its way."""
    if "R" not in statement.domains.values() or len(statement.variables) > _MOST_NAMES or statement.recurrences:
        raise NotApplicable("it has no real name, or too many names")
    with deadline(budget):
        question = failure(statement)
        names = free_variables(question)
        for name in reversed(names):
            question = make(Op.EXISTS, name, question)
        window, values = Window(budget, {}), []
        try:
            for name in names:
                if (found := next(window.decisive(question, {}), None)) is None:
                    raise NotApplicable("no root is a counterexample")
                values.append(term_of(found, name.sort))
                question = at(question, values[-1])
            example = Example(tuple(zip(names, values, strict=True)))
            return to_the_end(Argument(statement, example, budget).guided(window))
        except Undefined:
            raise NotApplicable("no root is a counterexample") from None
