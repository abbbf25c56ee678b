"""Compiles the loops of this package with Numba, on first use, and keeps the result in Numba's cache on disk."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any
from zlib import crc32

import numba
import numpy
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, overload, register_jitable

from games.native import bits

_OPTIONS = {"_nrt": False, "error_model": "numpy"}  # nothing allocates, so nothing needs counting references
_lock = threading.Lock()
_compiled: dict[Callable[..., Any], Future[Any]] = {}
_registered: set[Callable[..., Any]] = {bits.count, bits.lowest, bits.scatter}


def compiled(function: Any, arguments: tuple[Any, ...]) -> Future[Any]:
    """The function compiled for arguments like these.

    Compiling takes seconds and cannot be stopped, so it has a thread of its own. A caller whose time is up need not
    wait for it.
    """
    with _lock:
        if function not in _compiled:
            _register_callees(function)
            signature = tuple(numba.typeof(argument) for argument in arguments)
            _compiled[function] = Future()
            threading.Thread(target=_compile, args=(function, signature, _compiled[function])).start()
        return _compiled[function]


def is_ready(function: Any) -> bool:
    return function in _compiled and _compiled[function].done()


def is_busy() -> bool:
    return not all(future.done() for future in _compiled.values())


def zeros(size: int) -> Any:
    return numpy.zeros(size, numpy.int64)


def array(values: list[Any], kind: type = int) -> Any:
    if kind is float:
        return numpy.array(values, numpy.float64)
    return numpy.array([word(value) for value in values], numpy.int64)


def word(mask: int) -> int:
    """A mask of up to 64 bits, as a signed number."""
    return mask - (1 << 64) if mask >= 1 << 63 else mask


def native_layout(layout: bits.Layout) -> bits.Layout:
    fields: list[Any] = [array(field) if isinstance(field, list) else word(field) for field in layout]
    return bits.Layout(*fields)._replace(sign=bits.SIGN)


def _compile(function: Any, signature: tuple[Any, ...], result: Future[Any]) -> None:
    # Numba notices a change to the function's own file only, so the name carries a checksum of the whole package.
    twin = FunctionType(function.__code__, function.__globals__)
    twin.__qualname__ = f"{function.__name__}_{_checksum():08x}"
    try:
        result.set_result(with_cache(twin, signature, **_OPTIONS))
    except Exception as error:
        result.set_exception(error)


def with_cache(function: Any, signature: tuple[Any, ...], **options: Any) -> Any:
    """The compiled function, from Numba's cache if it can be. A cache that is damaged is rebuilt."""
    try:
        dispatcher = numba.njit(cache=True, nogil=True, **options)(function)
        try:
            dispatcher.compile(signature)
        except Exception:
            dispatcher.recompile()  # this empties the cache
            dispatcher.compile(signature)
    except Exception:  # the cache has no writable home, or is full; any other fault comes again
        return numba.njit(signature, nogil=True, **options)(function)
    return dispatcher


@cache
def _checksum() -> int:
    return crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))


def _register_callees(function: Any) -> None:
    """Let compiled code call the plain functions that this one names, which stay as they are for Python."""
    for name in function.__code__.co_names:
        callee = function.__globals__.get(name)
        if isinstance(callee, FunctionType) and callee not in _registered:
            _registered.add(callee)
            register_jitable(no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True, **_OPTIONS)(callee)
            _register_callees(callee)


def _population(context: Any, mask: Any) -> Any:
    return mask(mask), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


_popcount = intrinsic(_population)
overload(bits.count, jit_options=_OPTIONS, strict=False)(lambda mask: lambda mask: _popcount(mask))
overload(bits.lowest, jit_options=_OPTIONS, strict=False)(lambda mask: lambda mask: trailing_zeros(mask))
overload(bits.scatter, jit_options=_OPTIONS, strict=False)(lambda first, second: bits.mix)
