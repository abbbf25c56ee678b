"""Compiles the loops of this package with Numba, on first use, and keeps the result in Numba's cache on disk."""

import os
import tempfile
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
    wait, and the cache is still filled for the next run.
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
        try:
            dispatcher = _with_cache(twin)
            dispatcher.compile(signature)
        except Exception:  # the cache has no writable home, or is full or damaged; any other fault comes again
            dispatcher = numba.njit(signature, nogil=True, **_OPTIONS)(twin)
        result.set_result(dispatcher)
    except Exception as error:
        result.set_exception(error)


def _with_cache(function: Any) -> Any:
    """Numba looks beside the source and in the user's home. If both are read-only, use the temporary folder."""
    decorate = numba.njit(cache=True, nogil=True, **_OPTIONS)
    with _lock:
        try:
            return decorate(function)
        except RuntimeError:
            usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _private_folder()
            try:
                return decorate(function)
            finally:
                numba.config.CACHE_DIR = usual


def _private_folder() -> str:
    """The cache holds code that will be run, so nobody else may be able to write there."""
    folder = Path(tempfile.gettempdir(), f"prover-numba-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise PermissionError(f"{folder} is not private")
    return str(folder)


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
