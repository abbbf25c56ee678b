"""SIGTERM unwinds a command as Ctrl-C does, so that it saves its results and stops its children."""

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from typing import Any, NoReturn


class Terminated(KeyboardInterrupt):
    """The process was asked to end."""


def terminating_cleanly() -> AbstractContextManager[None]:
    return _handling(_terminate, signal.SIGTERM)


def undisturbed() -> AbstractContextManager[None]:
    """For the last write after a signal, which a second signal must not cut short."""
    return _handling(signal.SIG_IGN, signal.SIGINT, signal.SIGTERM)


def _terminate(*unused: object) -> NoReturn:
    raise Terminated


@contextmanager
def _handling(handler: Callable[..., Any] | signal.Handlers, *numbers: int) -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(ValueError):  # only the main thread hears signals
            for number in numbers:
                stack.callback(signal.signal, number, signal.signal(number, handler))
        yield
