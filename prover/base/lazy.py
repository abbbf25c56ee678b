"""The one way to load a module or compile a pattern on first use, which keeps start-up short."""

import re
from importlib import import_module
from typing import Any, AnyStr, cast


class _Lazy:
    def __init__(self, name: str) -> None:
        self._name = name
        self._module: object = None

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("__"):  # doctest and other inspectors must not load the module
            raise AttributeError(attribute)
        self._module = self._module or import_module(self._name)
        return getattr(self._module, attribute)


def lazily(name: str) -> Any:
    """Stands for the module, and imports it when one of its names is used.

    >>> lazily("math").isqrt(17)
    4
    """
    return _Lazy(name)


class _Pattern:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        found = self.__dict__[attribute] = getattr(re.compile(self._source, self._flags), attribute)
        return found


def pattern(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Stands for the compiled pattern. One that holds Unicode takes a millisecond, and most statements need few.

    >>> pattern("[0-9]+").findall("1 + 23")
    ['1', '23']
    """
    return cast(re.Pattern[AnyStr], _Pattern(source, flags))


def named(place: str) -> Any:
    """The thing that `module:name` stands for.

    >>> named("math:isqrt")(17)
    4
    """
    module, _, name = place.partition(":")
    return getattr(import_module(module), name)
