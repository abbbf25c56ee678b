"""The one way to load a module on first use, which keeps start-up short."""

from importlib import import_module
from typing import Any


class _Lazy:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("__"):  # doctest and other inspectors must not load the module
            raise AttributeError(attribute)
        return getattr(import_module(self._name), attribute)


def lazily(name: str) -> Any:
    """Stands for the module, and imports it when one of its names is used.

    >>> lazily("math").isqrt(17)
    4
    """
    return _Lazy(name)


def named(place: str) -> Any:
    """The thing that `module:name` stands for.

    >>> named("math:isqrt")(17)
    4
    """
    module, _, name = place.partition(":")
    return getattr(import_module(module), name)
