"""Sends commands, or the parts of one large truth table, to the workers of a Dask cluster."""

import atexit
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from time import monotonic
from typing import Any

from prover import __version__
from prover.api.prove import reviewed, settle, unread
from prover.base import limits
from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp, InputError
from prover.deciding.pipeline import checked_result, decide, sentence
from prover.deciding.result import Result
from prover.kernel import verify
from prover.kernel.leaves.logic.denial import Denial
from prover.kernel.leaves.logic.tables import Table
from prover.methods.finding import Finding
from prover.methods.logic import table as by_table
from prover.methods.logic.circuits import refutation, true_inputs
from prover.script.jobs import Pool, Supervisors, lost
from prover.syntax.reader import read_statement
from prover.terms.codec import Json
from prover.terms.statement import Statement

_CONNECTING_SECONDS = 5
_DESERTED_SECONDS = 20  # how long to wait for a worker while the cluster has none
_WORTH_SHARING = SECOND / 2
_WORK_A_PART = SECOND


@contextmanager
def connected(address: str) -> Iterator[Any]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError("--scheduler needs Dask", 'in the folder of prover, run `pip install ".[cluster]"`') from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    hint = "start `dask scheduler` and some `dask worker` processes, and give the address that the scheduler prints"
    try:
        client = distributed.Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = "nothing answers there" if isinstance(error, OSError) else "that is not an address"
        raise InputError(f"cannot reach a scheduler at `{address}`: {cause}", hint) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECTING_SECONDS)
        except TimeoutError:
            raise InputError(f"the scheduler at `{address}` has no workers", hint) from None
        if set(client.run(_version, on_error="return").values()) != {__version__}:
            raise InputError(f"a worker does not have prover {__version__}", "install the same version on every worker")
        yield client


@contextmanager
def cluster_pool(address: str) -> Iterator[Pool]:
    with connected(address) as client:
        yield Pool(sum(client.nthreads().values()), lambda job: _Remote(client, job))


class _Remote:
    """A job on the cluster. If its worker dies, the scheduler gives it to another."""

    def __init__(self, client: Any, job: Json) -> None:
        self._client, self._job = client, job
        self._future = client.submit(_perform, tuple(job), pure=False) if client.status == "running" else None

    def done(self) -> bool:
        return self._future is None or bool(self._future.done())

    def result(self) -> Json:
        try:
            return _awaited(self._client, self._future, Budget())
        except GaveUp as reason:
            return lost(str(reason), self._job)


def _awaited(client: Any, future: Any, budget: Budget) -> Any:
    last_seen = monotonic()
    while client.status == "running":
        budget.check()
        try:
            try:
                return future.result(timeout=0.5)
            except TimeoutError:
                last_seen = monotonic() if client.nthreads() else last_seen
        except Exception as error:
            raise GaveUp(f"the cluster lost this work ({type(error).__name__})") from None
        if monotonic() - last_seen > _DESERTED_SECONDS:
            client.close()
    raise GaveUp("the cluster has lost its scheduler or all its workers")


def prove_on(address: str, text: str, timeout: float | None, method: str, strict: bool) -> Result:
    """Decide one statement. If that takes a large truth table, the kernel checks its parts on the workers."""
    with connected(address) as client:
        budget = Budget(timeout)
        try:
            statement = read_statement(text, budget)
            denial = Denial(statement, budget) if statement.subject == "logic" and method in ("auto", "table") else None
        except GaveUp as reason:
            return unread(reason)
        table = denial and Table(denial.circuit, denial.root)
        if not denial or not table or len(table.inputs) > limits.TABLE_VARIABLES:
            return settle(statement, budget, method, strict)
        if by_table.predicted_work(table) < _WORTH_SHARING:
            return settle(statement, budget, method, strict)
        if method == "auto" and (quick := decide(statement, budget.share(work=2 * SECOND), strict=True)).checked:
            return reviewed(quick, budget)
        try:
            return reviewed(_shared_table(client, statement, denial, table, budget), budget)
        except GaveUp as reason:
            return Result(statement, notes=[sentence(f"tried the table on the cluster: {reason}")])


def _shared_table(client: Any, statement: Statement, denial: Denial, table: Table, budget: Budget) -> Result:
    blocks, workers = table.count_blocks(), len(client.nthreads())
    step = max(1, blocks // max(4 * workers, round(by_table.predicted_work(table) / _WORK_A_PART)))
    parts = [
        client.submit(_search_part, statement.source, first, min(first + step, blocks), pure=False)
        for first in range(0, blocks, step)
    ]
    method = f"{by_table.NAME}, in {len(parts)} parts on a cluster"
    for part in parts:
        if (row := _awaited(client, part, budget)) is not None:
            client.cancel(parts)
            finding = refutation(statement, denial, true_inputs(table.inputs, row), budget, method, by_table.search)
            verify(statement, finding.verdict, finding.evidence or {}, budget)
            return checked_result(statement, finding, budget)
    return checked_result(statement, Finding("proved", method, {"rule": "table"}), budget)


# These run on the workers.


def _version() -> str:
    return __version__


def _perform(job: Json) -> Json:
    return _supervisors().run(job)


@cache
def _supervisors() -> Supervisors:
    supervisors = Supervisors()
    atexit.register(supervisors.stop)
    return supervisors


def _search_part(source: str, first: int, last: int) -> int | None:
    denial = Denial(read_statement(source), Budget())
    return Table(denial.circuit, denial.root).first_true(Budget(), range(first, last))
