"""Child processes for work that ignores deadlines and Ctrl-C: Z3, SymPy and compiled loops.

A child is started on demand, reused, and killed when its time is up. The two sides exchange lines of JSON. Nothing
forks, and the user's `__main__` is never imported.
"""

import atexit
import faulthandler
import gc
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, cast

from prover.base import limits
from prover.base.budget import Budget
from prover.base.errors import GaveUp, InputError, LimitReached, NotApplicable, OutOfTime, OutOfWork
from prover.base.lazy import named
from prover.base.outputs import is_full_disk

_GRACE_SECONDS = 0.3  # lets a child that stops by itself report how far it got, and stay warm
_ERRORS = {error.__name__: error for error in (GaveUp, NotApplicable, LimitReached, OutOfTime, OutOfWork)}
_START = "import sys; sys.path[:] = sys.argv[1:]; from prover.backends.worker import serve; serve()"
_SCRATCH = "PROVER_SCRATCH_PREFIX"

_idle: list["Child"] = []
_calls_run_here = False


def call(function: str, *args: Any, budget: Budget) -> Any:
    """Return `module:function(*args, budget)` from a child. Arguments and result are JSON; tuples become lists.

    `GaveUp` and `InputError` pass through. The death of the child is a `GaveUp` too.
    """
    budget.check()
    if _calls_run_here:
        return named(function)(*args, budget)
    child = None
    with suppress(IndexError):
        while child is None or not child.is_usable():
            child = None
            child = _idle.pop()
    child = child or Child()
    try:
        return child.call(function, args, budget)
    finally:
        if child.is_usable():
            _idle.append(child)


def scratch_folder() -> AbstractContextManager[str]:
    """A temporary folder for work in a child. If the child is killed, its parent removes the folder."""
    return tempfile.TemporaryDirectory(prefix=_scratch_prefix())


def handed_over(file: Path) -> str:
    """Moves a file that is too large for a reply to a scratch folder of its own, which the caller must remove."""
    return str(file.rename(Path(tempfile.mkdtemp(prefix=_scratch_prefix()), file.name)))


def is_child() -> bool:
    """Whether this process is one that will be killed when its time is up."""
    return _calls_run_here


@contextmanager
def as_child() -> Iterator[None]:
    """For a tool without a time limit: SymPy and Z3 may run in this very process."""
    global _calls_run_here
    before, _calls_run_here = _calls_run_here, True
    try:
        yield
    finally:
        _calls_run_here = before


class Child:
    """One child process. With `supervisor` it starts children of its own, and outlives their time limits."""

    def __init__(self, supervisor: bool = False) -> None:
        # The user's folder comes last, so that a `z3.py` or `games.py` in it shadows nothing.
        path = [entry for entry in sys.path[1:] if entry] + [str(Path(__file__).parents[2]), sys.path[0] or "."]
        self._scratch = f"{_scratch_prefix()}{os.urandom(4).hex()}-"  # that of its own children starts the same
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", _SCRATCH: self._scratch},
            start_new_session=True,  # Ctrl-C reaches the parent alone, which then kills the child
        )
        self._owner, self._supervisor = os.getpid(), supervisor
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_forward, args=(self._process.stdout, self._replies), daemon=True).start()

    def is_usable(self) -> bool:
        return self._owner == os.getpid() and self._process.poll() is None

    def call(self, function: str, args: Any, budget: Budget) -> Any:
        seconds = None if budget.remaining() > threading.TIMEOUT_MAX / 2 else max(budget.remaining(), 0.001)
        request = json.dumps([function, args, seconds, budget.allowance, self._supervisor]).encode() + b"\n"
        try:
            stdin = cast(IO[bytes], self._process.stdin)
            stdin.write(request)
            stdin.flush()
            line = self._replies.get(timeout=seconds and budget.remaining() + _GRACE_SECONDS)
        except Empty:
            self.stop()
            raise OutOfTime("the time limit was reached") from None
        except OSError:
            line = b""
        except BaseException:
            self.stop()
            raise
        if not line.endswith(b"\n"):
            self.stop()
            raise GaveUp("the solver's process died, perhaps for lack of memory")
        work, fell_short, (kind, payload) = json.loads(line)
        budget.charge(work)
        if fell_short:
            budget.note_shortfall()
        if kind == "value":
            return payload
        if kind == "InputError":
            raise InputError(payload.pop("message"), **payload)
        raise _ERRORS.get(kind, RuntimeError)(payload)

    def stop(self) -> None:
        if self._owner == os.getpid():
            if self._process.returncode is None:
                _kill_group(self._process.pid)
            self._process.kill()
            self._process.wait()
            with suppress(OSError):
                cast(IO[bytes], self._process.stdin).close()
            _remove_folders(self._scratch)


def serve() -> None:
    """The child's side: answer requests until the parent closes the pipe or dies."""
    global _calls_run_here
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library that prints must not write into the replies
    _cap_memory()
    gc.set_threshold(10_000)  # searches make millions of tuples and few cycles, and the default costs a third more time
    requests: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        _forward(os.fdopen(os.dup(0), "rb"), requests)
        _remove_folders(_scratch_prefix())
        _kill_group(os.getpid())
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while line := requests.get():
        function, args, seconds, allowance, supervisor = json.loads(line)
        _calls_run_here = not supervisor
        if seconds is not None:
            # This timer needs no interpreter lock, so it also ends an orphan that is stuck in compiled code.
            faulthandler.dump_traceback_later(min(seconds, 1e6) + 5, exit=True)
        budget = Budget(seconds).share(work=allowance)
        reply = _reply(function, args, budget)
        replies.write(f"[{budget.spent}, {json.dumps(budget.fell_short)}, {reply}]\n".encode())
        replies.flush()
        faulthandler.cancel_dump_traceback_later()


def _reply(function: str, args: list[Any], budget: Budget) -> str:
    try:
        return json.dumps(["value", named(function)(*args, budget)])
    except GaveUp as reason:
        kind = next(base.__name__ for base in type(reason).__mro__ if base.__name__ in _ERRORS)
        return json.dumps([kind, str(reason)])
    except InputError as error:
        return json.dumps(["InputError", vars(error)])
    except MemoryError:
        return json.dumps(["LimitReached", f"the memory limit of {limits.WORKER_BYTES / 1e9:g} GB was reached"])
    except RecursionError:
        return json.dumps(["LimitReached", "the statement is nested too deeply for this method"])
    except Exception as problem:
        if is_full_disk(problem):
            return json.dumps(["LimitReached", "the disk with the temporary folder is full"])
        return json.dumps(["fault", import_module("traceback").format_exc()])


def _kill_group(leader: int) -> None:
    """A child, and any program that it is running. Windows has no groups."""
    with suppress(AttributeError, OSError):
        os.killpg(leader, signal.SIGKILL)


def _scratch_prefix() -> str:
    return os.environ.get(_SCRATCH, "prover-")


def _remove_folders(prefix: str) -> None:
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"{prefix}*"):
            shutil.rmtree(folder, ignore_errors=True)


def _forward(stream: IO[bytes], lines: "SimpleQueue[bytes]") -> None:
    with stream:
        for line in stream:
            lines.put(line)
    lines.put(b"")


def _cap_memory() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit, and macOS may refuse it
        resource = import_module("resource")
        resource.setrlimit(resource.RLIMIT_DATA, (limits.WORKER_BYTES, resource.getrlimit(resource.RLIMIT_DATA)[1]))


@atexit.register
def _stop_idle_children() -> None:
    while _idle:
        _idle.pop().stop()
