"""Lark's parser for the grammar. Loading it takes a while, so it is loaded on first use."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import lark

UnexpectedToken, UnexpectedInput = lark.UnexpectedToken, lark.UnexpectedInput


def grammar(name: str = "statement") -> str:
    """An installed package holds the grammar; a checkout keeps it in `grammar/`."""
    packaged = Path(__file__).with_name(f"{name}.lark")
    path = packaged if packaged.exists() else Path(__file__).parents[2] / "grammar" / packaged.name
    return path.read_text(encoding="utf-8")


class FedLexer(lark.lexer.Lexer):
    """Stands in for Lark's lexer: the tokens are fed to the parser one by one."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *unused: object) -> Iterator[lark.Token]:
        return iter(())


def parser_with(builder: object) -> lark.Lark:
    return lark.Lark(
        grammar(),
        parser="lalr",
        lexer=FedLexer,
        transformer=builder,
        maybe_placeholders=False,
        cache=_tables("grammar"),
    )


def parser_of_steps() -> lark.Lark:
    return lark.Lark(grammar("proof"), parser="lalr", maybe_placeholders=False, cache=_tables("steps"))


def _tables(name: str) -> str | bool:
    # Building the tables would double the time of a one-shot proof. Lark's own cache lies in the shared temporary
    # folder, where another user could plant one, so ours lies in the user's.
    with suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "prover"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return str(folder / f"{name}-{lark.__version__}-{sys.implementation.cache_tag}")
    return False
