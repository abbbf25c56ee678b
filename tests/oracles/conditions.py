"""Reads a condition of bounds and residues, and refuses anything else."""

import operator
import re

_RELATIONS = {"=": operator.eq, "!=": operator.ne, "<=": operator.le, ">=": operator.ge, "<": operator.lt}
_RELATION = re.compile(r"[a-z](?: mod (\d+))? (=|!=|<=|>=|<) (\d+)")


def holds(condition, n):
    def settled(relation):
        modulus, sign, bound = relation.groups()
        return "01"[_RELATIONS[sign](n % int(modulus) if modulus else n, int(bound))]

    def joined(text):
        assert re.fullmatch(r"[01]( and [01])*|[01]( or [01])*", text), condition
        return max(text[::5]) if " or " in text else min(text[::6])

    text = _RELATION.sub(settled, condition)
    while "(" in text:
        text = re.sub(r"\(([^()]*)\)", lambda inner: joined(inner[1]), text)
    return joined(text) == "1"
