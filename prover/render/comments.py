"""A script's comments as prose. What stands between dollars is read as a term, and never passed on as TeX."""

import re
from contextlib import suppress

from prover.base.budget import SECOND, Budget
from prover.base.errors import GaveUp, InputError
from prover.render.entry import visible
from prover.render.notation import is_shown_whole
from prover.render.steps import Inline, Say
from prover.render.wording import as_written, chained, joined
from prover.syntax import read_expression
from prover.terms.nodes import Op, Term, unpaired, var, with_args
from prover.terms.walk import fold, subterms

_FULL_LINE = 70  # characters; the writer will have broken such a line only for want of room
# As in Pandoc, `$5 and $6` is no formula.
_FORMULA = re.compile(r"(?<![\\$])(\$\$?)(?![\s$])([^$\n]{1,300})(?<![\s\\])\1(?!\d)")
_SIGNATURE = re.compile(r"(\w)\s*(?::|\\colon)\s*([^:]+?)\s*(?:->|→|\\to\b|\\rightarrow)\s*([^:]+)")
_CALLED = re.compile(r"(?<![^\W\d])[A-Za-z](?=\()")
_UNIVERSAL = re.compile(r"∀|for\s*(all|every|each|any)", re.IGNORECASE)
_CONJUNCTION = re.compile(r"[&∧]|and|wedge")
_BLACKBOARD = {"N": "ℕ", "Z": "ℤ", "Q": "ℚ", "R": "ℝ"}


def title_of(opening: str) -> tuple[str, str]:
    r"""The title and the introduction in an opening comment. A full first line gives only its first sentence.

    >>> title_of("-----\nSheet 3. Induction.\nDue on Friday.")
    ('Sheet 3. Induction', 'Due on Friday.')
    """
    lines = [line if any(map(str.isalnum, line)) else "" for line in opening.split("\n")]
    first, _, rest = "\n".join(lines).strip().partition("\n")
    if len(first) > _FULL_LINE and ". " in first:
        first, more = first.split(". ", 1)
        rest = f"{more} {rest}" if rest[:1].strip() else more + "\n" + rest
    return first if first.endswith("..") else first.removesuffix("."), rest.strip()


def paragraphs(comment: str) -> list[Say]:
    found: list[str] = []
    goes_on = False
    for line in comment.split("\n"):
        if goes_on and line:
            found[-1] += f" {line}"
        elif line:
            found.append(line)
        goes_on = len(line) > _FULL_LINE
    return [Say(with_formulas(paragraph)) for paragraph in found]


def with_formulas(line: str) -> list[Inline]:
    r"""
    >>> with_formulas(r"$n^2$ costs $5, and $\input{x}$ $6")
    [<pow ...>, ' costs $5, and ', '\\input{x}', ' $6']
    """
    pieces = _FORMULA.split(visible(line))  # text, dollars, formula, text, ...
    parts: list[Inline] = []
    for text, formula in zip(pieces[::3], [*pieces[2::3], ""], strict=True):
        parts += [text, *(_formula(formula) if formula else [])]
    return [part for part in parts if part]


def _formula(text: str) -> list[Inline]:
    if signature := _SIGNATURE.fullmatch(text):
        name, source, target = map(_formula, signature.groups())
        return [*name, ": ", *source, " → ", *target]
    term = None if re.search(r"[;#]|\d\.\d", text) else _term(text)  # a decimal would become a fraction
    # Between bare letters the reader takes `|` for "or", where prose may mean "divides".
    if term is None or ("|" in text and any(part.op is Op.OR for part in subterms(term))):
        return [text]

    def in_blackboard(part: Term, args: list[Term]) -> Term:
        letter = _BLACKBOARD.get(part.data) if part.op is Op.VAR else None
        if letter and (letter in text or re.search(rf"\\mathbb\W*{part.data}", text)):
            return var(letter, part.sort)
        return with_args(part, args)

    term = fold(term, in_blackboard)
    if term.op is Op.PAIR and not text.startswith("("):
        return joined(([part] for part in unpaired(term)), ", ")
    return [term] if _CONJUNCTION.search(text) else chained(term) or [term]


def _term(text: str) -> Term | None:
    """Brackets keep out labels, commands and conditions, and a negation keeps a leading `forall` in its place."""
    is_negated = bool(_UNIVERSAL.search(text))
    formula = f"~({text})" if is_negated else f"({text})"
    functions = "".join(f"given {name}: R -> R; " for name in sorted(set(_CALLED.findall(text))))
    for script in dict.fromkeys([formula, functions + formula]):
        with suppress(InputError, GaveUp):
            statement = read_expression(script, Budget().share(work=SECOND))
            term = as_written(statement, statement.claim)
            if not statement.conditions and is_shown_whole(term) and (term.op is Op.NOT or not is_negated):
                return term.args[0] if is_negated else term
    return None
