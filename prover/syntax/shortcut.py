"""Reads the commonest statements directly: plain propositions, and one relation between plain sets.

With the full reader a batch takes twice as long. This one gives up at anything unusual, and leaves every error to
the full one. A property test holds the two to the same result.
"""

import re
from collections.abc import Container

from prover.base import limits
from prover.base.budget import Budget
from prover.base.lazy import pattern
from prover.terms.nodes import Op, Term, make, var
from prover.terms.sorts import PROPOSITION, SET
from prover.terms.symbols import OPERATORS, Precedence


def _spelled(*ops: Op) -> dict[str, tuple[int, Op]]:
    return {word: (OPERATORS[op].level, op) for op in ops for word in (OPERATORS[op].plain, OPERATORS[op].typeset)}


_LOGIC = _spelled(Op.IFF, Op.IMPLIES, Op.OR, Op.XOR, Op.AND)
_LOGIC |= {"or": _LOGIC["|"], "and": _LOGIC["&"]} | dict.fromkeys(("===", "≡"), (Precedence.EQUIVALENT, Op.IFF))
_SETS = _spelled(Op.EQ, Op.SUBSET, Op.UNION, Op.INTERSECT) | {"\\ ": _spelled(Op.DIFFERENCE)["\\"]}
_CHAINING = (Op.AND, Op.OR, Op.XOR, Op.UNION, Op.INTERSECT)
_NEGATIONS = {*_spelled(Op.NOT), "not"}
_OUTERMOST = (Precedence.EQUIVALENT, Precedence.RELATION)  # never inside brackets
_WORD = pattern(r" *(\w+|<->|->|===|\\ |\|-|.)", re.DOTALL)
_NAME = pattern(r"(?![TFUv])[A-Za-z][0-9]*")
_OTHER_STYLE = pattern(r"[^ -~]|\b(?:and|or|not)\b")
_ABOUT_SETS = pattern("[∪∩⊆']|union|intersect|subset|\\\\ ")


def plain_claim(text: str, defined: Container[str], budget: Budget) -> Term | None:
    """
    >>> plain_claim("~(p & q) -> r", (), Budget()), plain_claim("p | q xor r", (), Budget())
    (<implies ...>, None)
    """
    is_about_sets = bool(_ABOUT_SETS.search(text))
    if re.search("[NZQR]", text) if is_about_sets else "|" in text and _OTHER_STYLE.search(text):
        return None  # it may need a warning
    operators, sort = (_SETS, SET) if is_about_sets else (_LOGIC, PROPOSITION)
    operands: list[Term] = []
    pending: list[tuple[int, Op, int]] = []  # level, operator, and how many operands it takes; -1 for a bracket
    names: dict[str, Term] = {}
    wants_operand, depth = True, 0

    def reduce_above(level: int) -> None:
        while pending and pending[-1][0] > level:
            own, op, count = pending.pop()
            operands[-count:] = [make(op, *operands[-count:], data="===" if own == Precedence.EQUIVALENT else None)]

    for place, found in enumerate(_WORD.finditer(text)):
        word = found[1]
        if place % 4096 == 4095:
            budget.check()
            if place > limits.TERM_NODES // 2 or len(pending) > limits.NESTING // 2:
                return None
        if wants_operand:
            if word == "(":
                pending.append((-1, Op.VAR, 0))
                depth += 1
            elif word in _NEGATIONS and not is_about_sets:
                pending.append((Precedence.NOT, Op.NOT, 1))
            elif word in names or (_NAME.fullmatch(word) and word not in defined):
                operands.append(names.get(word) or names.setdefault(word, var(word, sort)))
                wants_operand = False
            else:
                return None
        elif word == ")" and depth:
            reduce_above(-1)
            pending.pop()
            depth -= 1
        elif word == "'":
            operands[-1] = make(Op.COMPLEMENT, operands[-1])
        elif word in operators and not (depth and operators[word][0] in _OUTERMOST):
            (level, op), count, wants_operand = operators[word], 2, True
            reduce_above(level)
            if pending and pending[-1][0] == level and op is not Op.IMPLIES:
                if pending[-1][1] is not op or op not in _CHAINING:
                    return None
                count = pending.pop()[2] + 1
            pending.append((level, op, count))
        else:
            return None
    if wants_operand or depth:
        return None
    reduce_above(-1)
    return operands[0] if operands[0].args and operands[0].sort == PROPOSITION else None
