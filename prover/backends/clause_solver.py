"""Z3 on plain clauses, to list their models. This module is for the child process."""

from collections.abc import Iterable, Iterator, Sequence

import z3

from prover.backends.constraints import Clause
from prover.backends.sat.answers import as_dimacs
from prover.backends.z3_budget import Metered
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp
from prover.kernel.circuit import TRUE

_COUNTS_A_UNIT = 30
_TURN = SECOND / 4
_CLAUSES_A_TURN = 30_000
_SIMPLIFICATIONS = ("asymm_branch", "elim_vars", "probing", "scc", "subsumption")


class ClauseSolver:
    """Calls Z3's C interface for each literal: its Python objects would cost more than the solving.

    Without `simplifies` it only searches, which is quicker for many clauses that take few conflicts.
    """

    def __init__(self, budget: Budget, simplifies: bool = True) -> None:
        self._budget, self._context = budget, z3.Context()
        self._solver = z3.SolverFor("QF_FD", ctx=self._context)
        if not simplifies:
            self._solver.set(**dict.fromkeys(_SIMPLIFICATIONS, False))
        self._metered = Metered(self._solver, _COUNTS_A_UNIT)
        self._unsent: list[Clause] = [[TRUE]]
        self._literals: dict[int, z3.BoolRef] = {}

    def add(self, clauses: Iterable[Clause]) -> None:
        self._unsent += clauses

    def models(self, cells: Sequence[int]) -> Iterator[set[int] | None]:
        """Each way to choose the true cells that the clauses allow, and None between pieces of work.

        Clauses that are added on the way hold for the rest.
        """
        while True:
            # Z3 starts afresh if it is stopped while it takes clauses in, so the turn must be long enough for that.
            turn = _TURN + len(self._unsent)
            while self._unsent:
                self._send(self._unsent[:_CLAUSES_A_TURN])
                del self._unsent[:_CLAUSES_A_TURN]
                yield None
            while (answer := self._metered.check(self._budget, work=turn)) == z3.unknown:
                if "memory" in self._solver.reason_unknown():
                    raise GaveUp("Z3 ran out of memory")
                yield None
            if answer == z3.unsat:
                return
            yield self._take_model(cells)

    def _send(self, clauses: Sequence[Clause]) -> None:
        self._budget.check(len(clauses) / 2)
        self._solver.from_string(as_dimacs(clauses, 1))

    def _take_model(self, cells: Sequence[int]) -> set[int]:
        """Which of the cells are true. These values are ruled out from now on."""
        self._budget.charge(len(cells))
        context, model = self._context.ref(), self._solver.model()
        true = set()
        for cell in cells:
            value = z3.Z3_model_get_const_interp(context, model.model, z3.Z3_get_app_decl(context, self._ast(cell)))
            if value and z3.Z3_get_bool_value(context, value) == z3.Z3_L_TRUE:
                true.add(cell)
        changes = (z3.Ast * len(cells))(*(self._ast(-cell if cell in true else cell) for cell in cells))
        self._solver.add(z3.BoolRef(z3.Z3_mk_or(context, len(cells), changes), self._context) if cells else False)
        return true

    def _ast(self, literal: int) -> z3.Ast:
        if literal not in self._literals:
            wire = z3.Bool(abs(literal), self._context)
            self._literals[literal] = wire if literal > 0 else z3.Not(wire)
        return self._literals[literal].as_ast()
