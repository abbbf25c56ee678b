"""Steps as HTML: a page that needs no network and runs no script, or a fragment for a notebook."""

import re
from collections.abc import Sequence
from html import escape

from prover.render.comments import paragraphs, with_formulas
from prover.render.entry import Entry, shortened, visible
from prover.render.mathml import MathML, mathml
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
from prover.render.svg import svg
from prover.render.text import plain

_TONES = dict.fromkeys(("proved", "accepted", "ok"), "good")
_TONES |= dict.fromkeys(("refuted", "rejected", "wrong", "error"), "bad")
_PUNCTUATED = re.compile(r"<math\b(?:(?!</math>).)*+</math>[,.:;)]+")  # or a line might start with the comma
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")

# These rules reach nothing outside the fragment, and suit a notebook's light and dark themes alike.
_STYLE = """\
.prover { line-height: 1.55; overflow-wrap: anywhere; }
.prover p { margin: 0.45em 0; }
.prover math { font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", math; font-size: 1.1em; }
.prover h3, .prover h4 { font-size: 1em; margin: 1.1em 0 0.3em; }
.prover section section { margin-left: 1em; }
.prover pre { line-height: 1.25; margin: 0.5em 0; overflow-x: auto; }
.prover .verdict b { border-radius: 0.3em; padding: 0.15em 0.55em; color: #fff; background: #8a6100; }
.prover .verdict b.good { background: #1a7036; }
.prover .verdict b.bad { background: #b3261e; }
.prover .field { display: flex; gap: 0.6em; align-items: baseline; margin: 0.2em 0; }
.prover .field > :first-child { flex: none; min-width: 4.5em; max-width: 40%; opacity: 0.7; }
.prover .field > :last-child, .prover .text { white-space: pre-wrap; min-width: 0; }
.prover .field.warning > :first-child { color: #b36b00; font-weight: bold; opacity: 1; }
.prover .chain { margin: 0.1em 0 0.1em 1.5em; padding: 0.15em 0; overflow: auto hidden; }
.prover .chain > div { display: flex; gap: 0.5em; align-items: baseline; padding: 0.12em 0; }
.prover .chain.in-line { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 0 0.5em; }
.prover .chain.in-line > div { align-self: baseline; grid-column: 2; }
.prover .chain.in-line > :first-child { grid-column: 1; }
.prover .chain .relation { flex: none; width: 1em; }
.prover .chain .reason { margin-left: auto; padding-left: 1em; max-width: 40%; flex: none; }
.prover .reason, .prover figcaption { font-size: 0.9em; opacity: 0.75; }
.prover .table { overflow-x: auto; margin: 0.7em 0; }
.prover table { border-collapse: collapse; overflow-wrap: normal; }
.prover th, .prover td { padding: 0.1em 0.6em; text-align: left; border-bottom: 1px solid #8884; }
.prover th { border-bottom-color: #888; }
.prover .unbroken { white-space: nowrap; }
.prover .indented { margin-left: 1.5em; }
.prover .listing { width: 100%; margin: 0.7em 0; }
.prover .listing td { border: 0; padding: 0.05em 0.5em; vertical-align: baseline; }
.prover .listing .number { width: 1%; text-align: right; font-size: 0.85em; opacity: 0.6; }
.prover .listing .status { width: 1%; font-size: 0.85em; font-weight: bold; color: #b36b00; }
.prover .listing .good .status { color: #1a7036; }
.prover .listing .bad .status { color: #b3261e; }
.prover .listing .bad { background: #b3261e18; }
.prover .listing .open { background: #b36b0018; }
.prover .listing code, .prover .listing p { white-space: pre-wrap; overflow-wrap: anywhere; }
.prover .listing p { margin: 0.1em 0 0.2em 2em; font-size: 0.95em; }
.prover figure { margin: 0.8em 0; }
.prover svg { max-width: 100%; height: auto; }
"""
_PAGE_STYLE = """\
body { max-width: 48em; margin: 2em auto; padding: 0 1em; font-family: Georgia, serif; color: #222; background: #fff; }
body.prover { line-height: 1.4; }
h1 { font-size: 1.45em; margin: 0 0 0.4em; }
header { border-bottom: 1px solid #888; padding-bottom: 0.4em; }
article { margin-top: 0.8em; }
.answers article + article { border-top: 1px solid #ccc; padding-top: 0.4em; }
.prover article p, .prover header p { margin: 0.25em 0; }
.prover article h3, .prover article h4 { margin: 0.5em 0 0.1em; break-after: avoid; }
.comment { font-style: italic; }
.comment, .task, .verdict { break-after: avoid; }
.task { display: flex; align-items: baseline; break-inside: avoid; }
.task > .number { flex: none; min-width: 2.3em; font-weight: bold; }
.task > p { flex: 1; min-width: 0; }
.task > .marks { flex: none; padding-left: 1em; font-size: 0.9em; }
.numbered { margin-left: 2.3em; }
.total { text-align: right; font-weight: bold; }
.prover pre.source { background: #f3f3f0; padding: 0.6em 0.8em; white-space: pre-wrap; }
.prover article .verdict { font-size: 0.9em; }
@page { margin: 18mm; }
@media print {
  body { max-width: none; margin: 0; padding: 0; font-size: 10.5pt; }
  .prover .verdict b { border: 1px solid; padding: 0 0.4em; color: inherit; background: none !important; }
  figure, tr, .chain > div { break-inside: avoid; }
  .prover figure svg { zoom: 0.75; }
}
"""


def fragment(steps: Sequence[Step]) -> str:
    """What a notebook shows for an answer."""
    return _printable(f'<style>\n{_STYLE}</style>\n<div class="prover">\n{_steps(steps, 3)}\n</div>')


def page(entries: Sequence[Entry], title: str, introduction: str = "", answers: bool = True) -> str:
    heading, marks = with_formulas(shortened(title, 200)), total(entries)
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
        f"<title>{escape(plain(heading))}</title>",
        f"<style>\n{_STYLE}{_PAGE_STYLE}</style>",
        "</head>",
        '<body class="prover answers">' if answers else '<body class="prover">',
        f"<header>\n<h1>{_inline(*heading)}</h1>\n{_steps(paragraphs(introduction), 3)}\n</header>",
        *map(_article, items(entries, answers)),
        *([f'<p class="total">{marks}</p>'] if marks else []),
        "</body>",
        "</html>\n",
    ]
    return _printable("\n".join(lines))


def _article(item: Item) -> str:
    name = item.name and f"<b>{escape(item.name)}</b> "
    task = [
        item.number and f'<span class="number">{item.number}</span>',
        (name or item.task) and f"<p>{name}{_inline(*item.task, display=True)}</p>",
        item.marks and f'<span class="marks">{item.marks}</span>',
    ]
    lines = [
        "<article>",
        *(f'<p class="comment text">{_inline(*paragraph.parts)}</p>' for paragraph in item.comment),
        _steps(item.definitions, 3),
        f'<div class="task">{" ".join(part for part in task if part)}</div>',
        '<div class="numbered">' if item.number else "<div>",
        item.source and f'<pre class="source">{escape(shortened(item.source))}</pre>',
        _steps(item.steps, 3),
        "</div>",
        "</article>",
    ]
    return "\n".join(filter(None, lines))


def _steps(steps: Sequence[Step], level: int) -> str:
    return "\n".join(_step(step, level) for step in steps)


def _step(step: Step, level: int) -> str:
    match step:
        case Say(parts):
            return f'<p class="text">{_inline(*parts)}</p>'
        case Field(label, parts):
            kind = "field warning" if label == "warning" else "field"
            return f'<p class="{kind}"><span>{escape(label)}</span> <span>{_inline(*parts, display=True)}</span></p>'
        case Verdict(word, remark):
            return f'<p class="verdict"><b class="{_TONES.get(word, "open")}">{escape(word)}</b> {escape(remark)}</p>'
        case Chain(first, links):
            rows = [f"<div><span>{_inline(first, display=True)}</span></div>"]
            rows += [
                f'<div><span class="relation">{escape(RELATION_SYMBOLS.get(relation, relation))}</span> '
                f'<span>{_inline(term, display=True)}</span> <span class="reason">{escape(reason)}</span></div>'
                for relation, term, reason in links
            ]
            width = len(first) if isinstance(first, str) else typeset(first, MathML()).width
            kind = "chain in-line" if starts_in_line(step, width) else "chain"
            return "\n".join([f'<div class="{kind}">', *rows, "</div>"])
        case Table(header, body):
            rows = [_row("th", header)] if header else []
            rows += [_row("td", cells) for cells in body]
            return "\n".join(['<div class="table"><table>', *rows, "</table></div>"])
        case Figure(drawing, text, caption):
            picture = svg(drawing) if drawing else f"<pre>{escape(text)}</pre>"
            return f"<figure>{picture}{caption and f'<figcaption>{escape(caption)}</figcaption>'}</figure>"
        case Section(title, inner):
            return f"<section>\n<h{level}>{escape(title)}</h{level}>\n{_steps(inner, 4)}\n</section>"
        case Indented(inner):
            return f'<div class="indented">\n{_steps(inner, level)}\n</div>'
        case Listing(lines):
            return "\n".join(['<table class="listing">', *map(_marked, lines), "</table>"])


def _with_code(message: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(message))


def _marked(line: MarkedLine) -> str:
    tone = _TONES.get(line.status, "open") if line.status else "plain"
    message = "\n".join(map(visible, line.message.splitlines()))
    return (
        f'<tr class="{tone}"><td class="number">{line.number}</td><td class="status">{escape(line.status)}</td>'
        f"<td><code>{escape(visible(line.text))}</code>{message and f'<p>{_with_code(message)}</p>'}</td></tr>"
    )


def _row(tag: str, cells: Sequence[Inline]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_inline(cell)}</{tag}>" for cell in cells) + "</tr>"


def _inline(*parts: Inline, display: bool = False) -> str:
    markup = "".join(escape(part) if isinstance(part, str) else mathml(part, display) for part in parts)
    return _PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', markup)


def _printable(markup: str) -> str:
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", markup)
