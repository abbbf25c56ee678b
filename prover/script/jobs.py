"""Commands as plain JSON, so that other processes and machines can answer them. Definitions travel along."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple, Protocol

from prover.backends.worker import Child
from prover.base.budget import DEFAULT_SECONDS, Budget
from prover.base.errors import GaveUp
from prover.deciding.pipeline import finding_from_json
from prover.deciding.result import Result
from prover.render.answer import Answer
from prover.render.failure import Unfinished
from prover.render.steps import Step, Verdict
from prover.script.commands import Options, failure
from prover.script.session import Outcome, Session, Task
from prover.syntax.citations import Stated, cited_names
from prover.syntax.passage import Passage
from prover.syntax.reader import read_statement
from prover.syntax.tokens import command_word
from prover.terms.codec import Json

_SPARE_SECONDS = 4  # past a command's own limit, before its process is killed
_AHEAD = 32  # commands in flight for each worker: enough to keep all busy behind a slow one
_latest: tuple[list[Passage], Session] = [], Session()  # in a worker, which answers one job at a time


class Wanted(NamedTuple):
    """What a worker sends back."""

    explain: bool = False
    colour: bool = False
    evidence: bool = False  # for reports, which need the result itself


class Pending(Protocol):
    def done(self) -> bool: ...
    def result(self) -> Json: ...


class Pool(NamedTuple):
    size: int
    submit: Callable[[Json], Pending]


class Relayed(Answer):
    """An answer that another process has worked out and written."""

    def __init__(self, reply: Json) -> None:
        self._reply = reply

    def as_dict(self) -> dict[str, Any]:
        return dict(self._reply["dict"])

    def _exit_status(self) -> int:
        return int(self._reply["status"])

    def _steps(self, explain: bool) -> list[Step]:
        return [Verdict(self._reply["text"])]

    def _text(self, explain: bool, colour: bool) -> str:
        return str(self._reply["text"])


class _Sent(NamedTuple):
    task: Task
    needs: list[Passage]
    stated: Stated
    reply: Pending


def run_on(pool: Pool, session: Session, script: str, options: Options, wanted: Wanted) -> Iterator[Outcome]:
    """The outcomes in the script's order, while the pool works ahead.

    The proofs of lemmas stay in this process, which also answers the statements that need them.
    """
    waiting: deque[Outcome | _Sent] = deque()

    def is_ready() -> bool:
        return isinstance(waiting[0], Outcome) or waiting[0].reply.done()

    def take() -> Outcome:
        first = waiting.popleft()
        if isinstance(first, Outcome):
            return first
        reply = first.reply.result()
        if first.stated.cited and reply["dict"].get("checked") is False:
            return session.perform_again(first.task, first.stated, options)
        return _received(first.task, first.needs, reply)

    for item in session.tasks(script, options):
        if isinstance(item, Outcome):
            waiting.append(item)
        elif _stays_here(item, wanted):
            waiting.append(session.perform(item, options))
        else:
            needs, stated = session.reader.take_in(item.passage, item.tokens)
            limits = _before_lemmas(options) if stated.cited else options
            job = [[_excerpt(passage) for passage in (*needs, item.passage)], limits, wanted]
            waiting.append(_Sent(item._replace(tokens=[]), needs, stated, pool.submit(job)))
        while waiting and (len(waiting) > _AHEAD * pool.size or is_ready()):
            yield take()
    while waiting:
        yield take()


def _stays_here(task: Task, wanted: Wanted) -> bool:
    word = command_word(task.passage)
    if word == "lemma" or cited_names(task.tokens):
        return True
    return wanted.evidence and word not in ("prove", "refute")


def _before_lemmas(options: Options) -> Options:
    """A worker has no lemmas, so it soon hands back a statement that may need them."""
    return options._replace(timeout=(options.timeout or DEFAULT_SECONDS) / 5)


class Supervisors:
    """Processes that answer jobs, one at a time each. One that dies or hangs costs its job, and is replaced."""

    def __init__(self, have_children: bool = True) -> None:
        """Without children of their own, they run Z3 themselves."""
        self._have_children = have_children
        self._idle: list[Child] = []
        self._all: set[Child] = set()
        self._lock, self._is_stopped = Lock(), False

    def run(self, job: Json) -> Json:
        """Answer one command of a script."""
        timeout = Options(*job[1]).timeout
        started = monotonic()
        try:
            return self.call(f"{__name__}:perform", *job, budget=with_spare_time(timeout))
        except Exception as problem:
            return _reply(failure(problem, 1, ""), False, Wanted(*job[2]), monotonic() - started)

    def call(self, function: str, *args: Json, budget: Budget) -> Json:
        """As `worker.call`, in one of these processes."""
        with self._lock:
            if self._is_stopped:
                raise GaveUp("the run was stopped")
            child = self._idle.pop() if self._idle else Child(supervisor=self._have_children)
            self._all.add(child)
        try:
            return child.call(function, args, budget)
        finally:
            if child.is_usable():
                self._idle.append(child)
            else:
                self._all.discard(child)

    def stop(self) -> None:
        with self._lock:
            self._is_stopped = True
        for child in list(self._all):
            child.stop()


def with_spare_time(timeout: float | None) -> Budget:
    """For a job that keeps to the limit itself, so that it does not pay for the start of its process."""
    return Budget(timeout and timeout + _SPARE_SECONDS)


@contextmanager
def local_pool(
    size: int, work: Callable[[Supervisors, Any], Any] = Supervisors.run, have_children: bool = True
) -> Iterator[Pool]:
    """`work` does a job in a thread, and leaves all that could hang to the processes."""
    supervisors = Supervisors(have_children)
    threads = ThreadPoolExecutor(size)

    def submit(job: Json) -> Future[Json]:
        return threads.submit(work, supervisors, job)

    try:
        yield Pool(size, submit)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        supervisors.stop()


def in_order(pool: Pool, jobs: Iterable[Any]) -> Iterator[Any]:
    """The results of jobs that do not depend on each other, while the pool works a bounded way ahead."""
    waiting: deque[Pending] = deque()
    for job in jobs:
        waiting.append(pool.submit(job))
        if len(waiting) > _AHEAD * pool.size:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def perform(excerpts: Json, options: Json, wanted: Json, budget: Budget) -> Json:
    """The worker's side: take in the definitions, and answer the last command."""
    global _latest
    *needs, passage = [Passage(*excerpt) for excerpt in excerpts]
    if needs != _latest[0]:  # commands in a row often need the same definitions
        session = Session()
        for definition in needs:
            session.reader.read(definition, budget)
        _latest = needs, session
    session = _latest[1]
    outcome = session.perform(Task(passage, session.reader.tokens(passage, budget)), Options(*options))
    return _reply(outcome.answer, outcome.passed, Wanted(*wanted), outcome.seconds)


def _reply(found: Answer, passed: bool, wanted: Wanted, seconds: float = 0.0) -> Json:
    reply = {"passed": passed, "seconds": seconds, "status": found._exit_status(), "dict": found.as_dict()}
    if wanted.evidence and isinstance(found, Result) and found._statement is not None:
        return reply | {"finding": found._finding, "limit": found._limit}
    return reply | {"text": found._text(wanted.explain, wanted.colour)}


def _received(task: Task, needs: list[Passage], reply: Json) -> Outcome:
    if "finding" not in reply:
        return task.outcome(Relayed(reply), reply["passed"], reply["seconds"])
    statement = read_statement("\n".join(passage.text for passage in (*needs, task.passage)))
    finding = reply["finding"] and finding_from_json(reply["finding"])
    result = Result(statement, finding, reply["dict"]["checked"], reply["dict"]["notes"])
    result.warnings, result._limit = reply["dict"]["warnings"], reply["limit"]
    return task.outcome(result, reply["passed"], reply["seconds"])


def lost(reason: str, job: Json) -> Json:
    """The reply for a job that no worker finished."""
    return _reply(Unfinished(reason), False, Wanted(*job[2]))


def _excerpt(passage: Passage) -> Json:
    """The lines that hold the passage, so that an error keeps its place."""
    start = passage.script.rfind("\n", max(0, passage.start - 500), passage.start) + 1 or max(0, passage.start - 500)
    end = passage.script.find("\n", passage.end, passage.end + 500)
    text = passage.script[start : end if end >= 0 else passage.end + 500]
    return [text, passage.start - start, passage.end - start, passage.line]
