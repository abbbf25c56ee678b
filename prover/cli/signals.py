"""Ctrl-C and SIGTERM unwind a command, so that it saves its results and stops its children."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from threading import Timer
from typing import Any, NoReturn

from prover.base.faults import reraise_if_interrupted

_SECONDS_TO_A_SECOND_TRY = 0.01


class Interrupted(KeyboardInterrupt):
    """Once a plain `KeyboardInterrupt` has left generated code, such as that of a dataclass, Python takes it for
    unhandled and ignores our exit status. It does not do so for a subclass."""

    number = signal.SIGINT


class Terminated(Interrupted):
    """The process was asked to end."""

    number = signal.SIGTERM


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    def on_dropped(dropped: Any) -> None:
        """Python drops what a finalizer raises, and each import runs one. So the signal is sent again."""
        if isinstance(stop := dropped.exc_value, Interrupted):
            timer = Timer(_SECONDS_TO_A_SECOND_TRY, signal.raise_signal, [stop.number])
            stack.callback(timer.cancel)
            timer.start()
        else:
            earlier_hook(dropped)

    heeded = [number for number in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(number) != signal.SIG_IGN]
    with _handling(_stop, *heeded), ExitStack() as stack:
        earlier_hook, sys.unraisablehook = sys.unraisablehook, on_dropped
        stack.callback(setattr, sys, "unraisablehook", earlier_hook)
        try:
            yield
        except Exception as problem:
            reraise_if_interrupted(problem)
            raise


def undisturbed() -> AbstractContextManager[None]:
    """For the last write after a signal, which a second signal must not cut short."""
    return _handling(signal.SIG_IGN, signal.SIGINT, signal.SIGTERM)


def _stop(number: int, unused: object) -> NoReturn:
    raise Terminated if number == signal.SIGTERM else Interrupted


@contextmanager
def _handling(handler: Callable[..., Any] | signal.Handlers, *numbers: int) -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(ValueError):  # only the main thread hears signals
            for number in numbers:
                stack.callback(signal.signal, number, signal.signal(number, handler))
        yield
