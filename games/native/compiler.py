"""Compiles loops with Numba on first use, and keeps the result in Numba's cache on disk.

Compiling takes seconds, holds the interpreter's lock and cannot be stopped. So a helper process fills the cache, and
the caller goes on meanwhile. The helper ends with the process that started it, unless it is told to finish.
"""

import atexit
import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import IO, Any, NoReturn, cast
from zlib import crc32

import numba
import numpy
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, overload, register_jitable

from games.native import bits

Loop = Callable[..., Any]

_OPTIONS = {"_nrt": False, "error_model": "numpy"}  # nothing allocates, so nothing needs counting references
_NUMBERS = (numba.boolean, numba.int32, numba.int64, numba.float64)
_TYPES = {str(kind): kind for number in _NUMBERS for kind in (number, number[::1])}
_HELPER = "import sys; sys.path[:] = sys.argv[2:]; from games.native.compiler import serve; serve(sys.argv[1])"

_lock = threading.Lock()
_compiled: dict[Loop, Loop] = {}
_helpers: dict[Loop, "subprocess.Popen[bytes]"] = {}
_finishing: set[Loop] = set()
_registered: set[Loop] = {bits.count, bits.lowest, bits.scatter}


def compiled(function: Loop, arguments: tuple[Any, ...], patience: float = 0) -> Loop | None:
    """The function compiled for arguments like these, or None if the helper is still at it after so many seconds."""
    with _lock:
        if function not in _compiled and function not in _helpers:
            signature = tuple(map(numba.typeof, arguments))
            if found := _from_cache(function, signature):
                _compiled[function] = found
            else:
                _helpers[function] = _start_helper(function, signature)
        if function in _helpers:
            try:
                _helpers[function].wait(patience)
            except subprocess.TimeoutExpired:
                return None
            _stop_helper(function)
            _compiled[function] = with_cache(_twin(function), tuple(map(numba.typeof, arguments)), **_OPTIONS)
        return _compiled[function]


def let_finish(function: Loop) -> None:
    """This process got by without it. The next should find it in the cache, so the helper may outlive this one."""
    with _lock, suppress(OSError):
        if function in _helpers and not _passing_home.cache_info().currsize:
            os.write(cast(IO[bytes], _helpers[function].stdin).fileno(), b".")
            _finishing.add(function)


def is_ready(function: Loop) -> bool:
    return function in _compiled


def zeros(size: int) -> Any:
    return numpy.zeros(size, numpy.int64)


def array(values: list[Any], kind: type = int) -> Any:
    if kind is float:
        return numpy.array(values, numpy.float64)
    return numpy.array([word(value) for value in values], numpy.int64)


def view(values: Any) -> Any:
    """An array of the standard library, as one that compiled code can take. The two share their memory."""
    return numpy.frombuffer(values, values.typecode)


def word(mask: int) -> int:
    """A mask of up to 64 bits, as a signed number."""
    return mask - (1 << 64) if mask >= 1 << 63 else mask


def native_layout(layout: bits.Layout) -> bits.Layout:
    fields: list[Any] = [array(field) if isinstance(field, list) else word(field) for field in layout]
    return bits.Layout(*fields)._replace(sign=bits.SIGN)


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


def serve(request: str) -> None:
    """The helper's side."""

    def end_with_the_parent() -> None:
        if not os.read(0, 1):
            os._exit(0)

    threading.Thread(target=end_with_the_parent, daemon=True).start()
    place, signature, numba.config.CACHE_DIR = json.loads(request)
    with_cache(_twin(_found(place)), tuple(map(_type_of, signature)), **_OPTIONS)


def _from_cache(function: Loop, signature: tuple[Any, ...]) -> Loop | None:
    def refuse_to_compile(*unused: object) -> NoReturn:
        raise LookupError

    try:
        dispatcher = numba.njit(cache=True, nogil=True, pipeline_class=refuse_to_compile, **_OPTIONS)(_twin(function))
    except RuntimeError:  # the cache has no writable home, so it gets one for as long as this process lives
        with suppress(OSError):
            numba.config.CACHE_DIR = _passing_home().name
        return None
    try:
        dispatcher.compile(signature)
    except Exception:  # it is not there, or is damaged
        return None
    found: Loop = dispatcher
    return found


@cache
def _passing_home() -> "tempfile.TemporaryDirectory[str]":
    """A child process may be killed, and then its parent removes the folders with this prefix."""
    prefix = os.environ.get("PROVER_SCRATCH_PREFIX", "prover-")
    return tempfile.TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True)


def _start_helper(function: Loop, signature: tuple[Any, ...]) -> "subprocess.Popen[bytes]":
    request = json.dumps([_place(function), list(map(_described, signature)), numba.config.CACHE_DIR])
    # The user's folder comes last, so that a `games.py` in it shadows nothing.
    path = [*filter(None, sys.path[1:]), str(Path(__file__).parents[2]), sys.path[0] or "."]
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _HELPER, request, *path],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C is for the parent
    )


def _stop_helper(function: Loop) -> None:
    with _helpers.pop(function) as helper:
        helper.kill()


@atexit.register
def _stop_helpers() -> None:
    for function in _helpers.keys() - _finishing:
        _stop_helper(function)


def _described(kind: Any) -> Any:
    """One of Numba's types, as JSON."""
    if isinstance(kind, numba.types.BaseNamedTuple):
        return [_place(kind.instance_class), list(map(_described, kind))]
    return str(kind)


def _type_of(description: Any) -> Any:
    if isinstance(description, str):
        return _TYPES[description]
    place, fields = description
    return numba.types.BaseTuple.from_types(list(map(_type_of, fields)), _found(place))


def _place(thing: Any) -> list[str]:
    return [thing.__module__, thing.__name__]


def _found(place: list[str]) -> Any:
    return getattr(import_module(place[0]), place[1])


def _twin(function: Loop) -> Loop:
    """Numba notices a change to the function's own file only, so the twin's name has a checksum of the whole folder."""
    _register_callees(function)
    twin = FunctionType(function.__code__, function.__globals__)
    twin.__qualname__ = f"{function.__name__}_{_checksum(Path(function.__code__.co_filename).parent):08x}"
    return twin


@cache
def _checksum(folder: Path) -> int:
    return crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py"))))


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
