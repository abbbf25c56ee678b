"""Parses one row of a proof by `grammar/proof.lark`. Its formula stays text."""

import re
import sys
from functools import cache
from typing import Any, NamedTuple

import lark

from prover.base.errors import InputError
from prover.syntax import lalr
from prover.syntax.written.rows import Row

_LONGEST = 5000
_FORMS = {
    "assume": "assume even(n)",
    "fix": "fix x in A",
    "take": "take k in Z with n = 2k",
    "case": "case x > 0",
    "base": "base n = 0",
    "proof": "proof by induction on n",
    "part": "part",
}


class Line(NamedTuple):
    """`kind` is the name of a rule of the grammar, or "error". `parts` are its tokens, by their types."""

    row: Row
    kind: str
    parts: dict[str, str]
    error: InputError | None = None

    @property
    def formula(self) -> str:
        return self.parts.get("FORMULA", "")


def parsed(row: Row) -> Line:
    """
    >>> line = parsed(Row(1, 0, "so take k in Z with n = 2k"))
    >>> line.kind, line.parts
    ('take', {'WITNESSES': 'k in Z', 'FORMULA': 'n = 2k'})
    """
    if len(row.text) > _LONGEST:
        message = f"this step is beyond the limit of {_LONGEST:,} characters"
        return Line(row, "error", {}, InputError(message, "name its parts with `let`, above the theorem"))
    if re.match(r"let\b", row.text, re.IGNORECASE):
        hint = "write `fix x in A` for any value, `take k with ...` for a witness, or `assume ...`"
        return Line(row, "error", {}, InputError("`let` is no step of a proof", hint))
    try:
        tree = _parser().parse(row.text)
    except lark.UnexpectedInput:
        form = _FORMS.get("".join(row.text.lower().split()[:1]))
        hint = f"write it as in `{form}`" if form else "write a statement after it"
        return Line(row, "error", {}, InputError("this is not a whole step", hint))
    kind = "induction" if any(tree.find_data("induction")) else str(tree.data)
    return Line(row, kind, {token.type: token.strip() for token in tree.scan_values(lambda _: True)})


@cache
def _parser() -> Any:
    tables = lalr.cache_file(f"steps-{lark.__version__}-{sys.implementation.cache_tag}")
    return lark.Lark(lalr.grammar("proof"), parser="lalr", maybe_placeholders=False, cache=tables or False)
