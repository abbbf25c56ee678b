"""Runs the loops of this package, as they stand or compiled, in slices short enough for time limits and Ctrl-C."""

import sys
from collections.abc import Callable
from importlib import import_module
from time import perf_counter
from typing import Any, cast

from games.clock import Clock
from games.native.bits import Array, Layout

COMPILER = "games.native.compiler"
SLICE_SECONDS = 0.02


def is_warm(function: Callable[..., Any]) -> bool:
    """Has this process compiled the function already?"""
    is_ready = getattr(sys.modules.get(COMPILER), "is_ready", None)  # another thread may be half way through the import
    return bool(is_ready and is_ready(function))


class Machine:
    """Plain Python."""

    is_compiled = False

    def __init__(self) -> None:
        self._slices: dict[Callable[..., Any], int] = {}  # in steps

    def zeros(self, size: int) -> Array:
        return [0] * size

    def array(self, values: list[Any], kind: type = int) -> Array:
        return list(values)

    def layout(self, layout: Layout) -> Layout:
        return layout

    def word(self, mask: int) -> int:
        """A mask, as the loops hold it."""
        return mask

    def masks(self, words: Array) -> list[int]:
        """The inverse of `word`, for a whole array."""
        return list(words)

    def ready(self, function: Callable[..., Any], arguments: tuple[Any, ...], clock: Clock) -> Callable[..., Any]:
        return function

    def run(self, function: Callable[..., Any], arguments: tuple[Any, ...], clock: Clock) -> Any:
        return self.ready(function, arguments, clock)(*arguments)

    def run_slice(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], clock: Clock, most: int = sys.maxsize
    ) -> Any:
        """Call a function whose last argument is how many steps to take, and which returns 0 if it took them all."""
        steps = self._slices.setdefault(function, 4)
        arguments = (*arguments, min(steps, most))
        ready = self.ready(function, arguments, clock)
        started = perf_counter()
        result = ready(*arguments)
        elapsed = perf_counter() - started
        if elapsed > 4 * SLICE_SECONDS:
            self._slices[function] = max(1, steps // 2)
        elif elapsed < SLICE_SECONDS and not result and steps <= most:
            self._slices[function] = 2 * steps
        return result


class CompiledMachine(Machine):
    is_compiled = True

    def __init__(self) -> None:
        super().__init__()
        self._compiler = import_module(COMPILER)

    def zeros(self, size: int) -> Array:
        return self._compiler.zeros(size)

    def array(self, values: list[Any], kind: type = int) -> Array:
        return self._compiler.array(values, kind)

    def layout(self, layout: Layout) -> Layout:
        return Layout(*self._compiler.native_layout(layout))

    def word(self, mask: int) -> int:
        return int(self._compiler.word(mask))

    def masks(self, words: Array) -> list[int]:
        return list(words.astype("uint64").tolist())

    def ready(self, function: Callable[..., Any], arguments: tuple[Any, ...], clock: Clock) -> Callable[..., Any]:
        while not (compiled := self._compiler.compiled(function, arguments, patience=0.05)):
            clock.tick(0)
        return cast(Callable[..., Any], compiled)

    def has(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> bool:
        """Whether the function is compiled for arguments like these. If not, compiling goes on in the background."""
        return bool(self._compiler.compiled(function, arguments))
