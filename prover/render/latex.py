"""Steps as a LaTeX document, for pdflatex and standard packages."""

from collections.abc import Sequence

from prover.render.comments import paragraphs, with_formulas
from prover.render.entry import Entry, shortened, visible
from prover.render.notation import RELATION_SYMBOLS, typeset
from prover.render.sheet import Item, items, starts_in_line, total
from prover.render.steps import (
    Chain,
    Field,
    Figure,
    Indented,
    Inline,
    Listing,
    MarkedLine,
    Say,
    Section,
    Step,
    Table,
    Verdict,
)
from prover.render.tex import TeX, formula, text
from prover.render.tikz import tikz

_LINE = 96  # characters of running text across the page
_MOST_COLUMNS = 16
_MOST_CHARACTERS = 20_000  # TeX holds a whole paragraph in a memory of fixed size
_PREAMBLE = r"""\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[margin=20mm]{geometry}
\usepackage{amsmath,amssymb,array,longtable,tikz}

\setlength{\parindent}{0pt}
\setlength{\parskip}{0.3em}
\setlength{\lineskiplimit}{3pt}
\setlength{\lineskip}{4pt}
\setlength{\LTleft}{1.5em}
\setlength{\LTpre}{0.3em}
\setlength{\LTpost}{0.2em}
\raggedright

\newcommand{\entryskip}{\par\addvspace{0.6em}\pagebreak[2]}
\newcommand{\entryrule}{\entryskip\hrule height 0.2pt\nopagebreak\vspace{0.5em}\nopagebreak}
% A question: its number in the margin, its words, and its marks at the right.
\newcommand{\task}[3]{\leavevmode\llap{\textbf{#1}\enspace}#2%
  \unskip\nobreak\hfill\penalty50\hskip1em\mbox{}\nobreak\hfill\mbox{\small#3}\par}
\newcommand{\source}[1]{{\small\ttfamily\mbox{}#1\par}\nopagebreak}
\newcommand{\field}[2]{{\hangindent=5em\makebox[5em][l]{}\hspace{-5em}\rlap{\textsl{#1}}%
  \settowidth{\dimen0}{\textsl{#1}\enspace}\hspace{\ifdim\dimen0<5em 5em\else\dimen0\fi}#2\par}}
% A line of a calculation: what stands to its left, the relation, the formula and the reason.
\newlength{\leftside}
\newcommand{\link}[4][]{{\advance\leftskip 3em\advance\leftskip\leftside
  \leavevmode\llap{#1\makebox[1.5em]{#2}}#3%
  \hfill\allowbreak\hspace*{1em plus 1fill}{\small\textsl{#4}}\par}}
\newenvironment{indented}[1][1.5em]{\par\ifdim\leftskip<15em\advance\leftskip#1\advance\LTleft#1\fi}{\par}
% A line of a student's text: its number, its mark and the text. A remark goes beneath it.
\newenvironment{listing}{\par\vspace{\parskip}\small\parskip=0pt\advance\leftskip 7em}{\par}
\newcommand{\marked}[3]{\hangindent=2em\leavevmode\llap{#1\quad\makebox[4em][l]{\textbf{#2}}}\texttt{#3}\par}
\newcommand{\remark}[1]{\nopagebreak{\advance\leftskip 2em\textsl{#1}\par}}
"""


def document(entries: Sequence[Entry], title: str, introduction: str = "", answers: bool = True) -> str:
    heading = _inline(*with_formulas(shortened(title, 200)))
    marks = total(entries)
    parts = [
        f"\\documentclass[{10 if answers else 11}pt]{{article}}",
        _PREAMBLE + "\n\\begin{document}",
        f"{{\\Large\\bfseries\\boldmath {heading}\\mbox{{}}\\par}}",
        _steps(paragraphs(introduction), nested=False),
        *(_item(item, is_ruled=answers or not place) for place, item in enumerate(items(entries, answers))),
        marks and f"\\nopagebreak\\medskip\\hfill\\textbf{{{marks}}}",
        "\\end{document}\n",
    ]
    return "\n\n".join(filter(None, parts))


def _item(item: Item, is_ruled: bool) -> str:
    name = item.name and f"\\textbf{{{_inline(item.name)}}} "
    task = f"\\task{{{item.number}}}{{{name}{_inline(*item.task, display=True)}}}{{{text(item.marks)}}}"
    lines = [
        "\\entryrule" if is_ruled else "\\entryskip",
        *(f"\\textit{{{_inline(*paragraph.parts)}}}\\par\\nopagebreak" for paragraph in item.comment),
        *(f"{_step(step, nested=False)}\\par\\nopagebreak" for step in item.definitions),
        "\\begin{indented}[2em]" if item.number else "\\begin{indented}[0em]",
        task if item.number or name or item.task else "",
        "\\nopagebreak" if item.source or item.steps else "",
        item.source and f"\\source{{{text(shortened(item.source), fixed=True)}}}",
        _steps(item.steps, nested=False),
        "\\end{indented}",
    ]
    return "\n".join(filter(None, lines))


def _steps(steps: Sequence[Step], nested: bool) -> str:
    return "\n\n".join(_step(step, nested) for step in steps)


def _step(step: Step, nested: bool) -> str:
    match step:
        case Say(parts):
            return _inline(*parts)
        case Field(label, parts):
            return f"\\field{{{text(label)}}}{{{_inline(*parts, display=True)}}}"
        case Verdict(word, remark):
            return f"\\fbox{{\\textbf{{{text(word)}}}}} {_inline(remark)}\\par\\nopagebreak"
        case Chain():
            return _chain(step)
        case Table(header, rows):
            bands = range(0, max(map(len, [header, *rows])), _MOST_COLUMNS)
            cut = [slice(start, start + _MOST_COLUMNS) for start in bands]
            return "\n\n".join(_table(header[band], [row[band] for row in rows]) for band in cut)
        case Figure(drawing, fixed, caption):
            picture = (
                tikz(drawing) if drawing else f"\\source{{{text(shortened(fixed, _MOST_CHARACTERS), fixed=True)}}}"
            )
            return picture + (caption and f"\\par\\nopagebreak\n{{\\small {text(caption)}\\par}}")
        case Section(title, inner):
            heading = f"\\{'textit' if nested else 'textbf'}{{{text(title)}}}"
            return f"\\smallskip\\pagebreak[1]{heading}\\par\\nopagebreak\n{_steps(inner, nested=True)}"
        case Indented(inner):
            return f"\\begin{{indented}}\n{_steps(inner, nested)}\n\\end{{indented}}"
        case Listing(lines):
            return "\n".join(["\\begin{listing}", *map(_marked, lines), "\\end{listing}"])


def _chain(chain: Chain) -> str:
    first = _inline(chain.first, display=True)
    rows = [
        f"{{{_relation(relation)}}}{{{_inline(term, display=True)}}}{{{text(reason)}}}"
        for relation, term, reason in chain.links
    ]
    if not starts_in_line(chain, _width(chain.first)):
        return "\n".join(f"\\link{row}" for row in [f"{{}}{{{first}}}{{}}", *rows])
    rows[0] = f"[{{{first}}}]{rows[0]}"
    return "\n".join([f"{{\\settowidth{{\\leftside}}{{{first}}}%", *(f"\\link{row}" for row in rows), "}"])


def _marked(line: MarkedLine) -> str:
    row = f"\\marked{{{line.number}}}{{{text(line.status)}}}{{{text(visible(line.text), fixed=True)}}}"
    return "\n".join([row, *(f"\\remark{{{text(visible(part))}}}" for part in line.message.splitlines())])


def _relation(relation: str) -> str:
    symbol = RELATION_SYMBOLS.get(relation, relation)
    return f"${symbol}$" if symbol in ("=", "<", ">") else text(symbol)


def _table(header: Sequence[Inline], rows: Sequence[Sequence[Inline]]) -> str:
    """Columns keep their natural width while the table fits the page. Otherwise the wide ones wrap."""
    count = max(map(len, [header, *rows]))
    widths = [max(_width(row[column]) for row in [header, *rows] if column < len(row)) + 1 for column in range(count)]
    room = _LINE - 2 * count
    widest = next(most for most in range(_LINE, 0, -1) if sum(min(width, most) for width in widths) <= room)
    wrapped = f">{{\\raggedright\\arraybackslash}}p{{{widest / _LINE:.2f}\\textwidth}}"
    lines = [f"\\begin{{longtable}}{{{''.join('l' if width <= widest else wrapped for width in widths)}}}"]
    if header:
        # In a single run the head knows the widths of the columns only from a hidden row.
        columns = ([row[column] for row in [header, *rows] if column < len(row)] for column in range(count))
        hidden = " & ".join(_inline(max(cells, key=_width)) for cells in columns)
        lines += [f"{hidden} \\kill", f"{_row(header)} \\hline\\endhead"]
    return "\n".join([*lines, *map(_row, rows), "\\end{longtable}"])


def _row(cells: Sequence[Inline]) -> str:
    return " & ".join(map(_inline, cells)) + " \\\\"


def _width(cell: Inline) -> int:
    if isinstance(cell, str):
        return _LINE if "\n" in cell else len(cell)
    return typeset(cell, TeX()).width


def _inline(*parts: Inline, display: bool = False) -> str:
    style = "\\displaystyle " if display else ""
    return "".join(
        text(shortened(part, _MOST_CHARACTERS)) if isinstance(part, str) else f"${style}{formula(part)}$"
        for part in parts
    )
