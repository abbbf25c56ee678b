"""Has Lark make the tables that `lalr` runs."""

from collections.abc import Iterator
from typing import Any

import lark
from lark.parsers.lalr_analysis import Shift


class FedLexer(lark.lexer.Lexer):
    """Stands in for Lark's lexer, since the tokens are our own."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *unused: object) -> Iterator[lark.Token]:
        return iter(())


def tables_of(grammar: str) -> dict[str, Any]:
    parser = lark.Lark(grammar, parser="lalr", lexer=FedLexer, maybe_placeholders=False)
    table = parser.parse_interactive("").parser_state.parse_conf.parse_table
    number = {rule: place for place, rule in enumerate(parser.rules)}
    actions = [
        {str(symbol): target if kind is Shift else ~number[target] for symbol, (kind, target) in row.items()}
        for _, row in sorted(table.states.items())
    ]
    rules = list(map(_fields, parser.rules))
    return {"actions": actions, "rules": rules, "start": table.start_states["start"], "end": table.end_states["start"]}


def _fields(rule: Any) -> list[Any]:
    """Those of a `lalr.Rule`, by Lark's conventions for shaping a tree."""
    name = str(rule.origin.name)
    kept = [place for place, symbol in enumerate(rule.expansion) if not (symbol.is_term and symbol.filter_out)]
    method = "" if name.startswith("_") else str(rule.alias or rule.options.template_source or name)
    return [name, len(rule.expansion), kept, method, not method or (rule.options.expand1 and not rule.alias)]
