"""Steps as HTML: a page that needs no network and runs no script, or a fragment for a notebook."""

import re
from collections.abc import Sequence
from html import escape

from prover.render.entry import Entry, shortened, visible
from prover.render.mathml import mathml
from prover.render.notation import RELATION_SYMBOLS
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

_TONES = dict.fromkeys(("proved", "accepted", "ok"), "good")
_TONES |= dict.fromkeys(("refuted", "rejected", "wrong", "error"), "bad")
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
.prover .chain { margin: 0.3em 0 0.3em 1.5em; padding: 0.3em 0; overflow: auto hidden; }
.prover .chain > div { display: flex; gap: 0.5em; align-items: baseline; padding: 0.25em 0; }
.prover .chain .relation { flex: none; width: 1em; }
.prover .chain .reason { margin-left: auto; padding-left: 1em; max-width: 40%; flex: none; }
.prover .reason, .prover figcaption { font-size: 0.9em; opacity: 0.75; }
.prover .table { overflow-x: auto; margin: 0.7em 0; }
.prover table { border-collapse: collapse; overflow-wrap: normal; }
.prover th, .prover td { padding: 0.15em 0.7em; text-align: left; border-bottom: 1px solid #8884; }
.prover th { border-bottom-color: #888; }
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
body { max-width: 52em; margin: 2em auto; padding: 0 1em; font-family: Georgia, serif; color: #222; background: #fff; }
h1 { font-size: 1.6em; }
h2 { font-size: 1.2em; margin: 0.8em 0 0.3em; }
article { border-top: 1px solid #bbb; margin-top: 1.6em; padding-top: 0.4em; }
.comment { font-style: italic; }
.prover pre.source { background: #f3f3f0; padding: 0.6em 0.8em; white-space: pre-wrap; }
"""


def fragment(steps: Sequence[Step]) -> str:
    """What a notebook shows for an answer."""
    return _printable(f'<style>\n{_STYLE}</style>\n<div class="prover">\n{_steps(steps, 3)}\n</div>')


def page(entries: Sequence[Entry], title: str) -> str:
    title = escape(shortened(title, 200))
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
        f"<title>{title}</title>",
        f"<style>\n{_STYLE}{_PAGE_STYLE}</style>",
        "</head>",
        '<body class="prover">',
        f"<h1>{title}</h1>",
        *map(_article, entries),
        "</body>",
        "</html>\n",
    ]
    return _printable("\n".join(lines))


def _article(entry: Entry) -> str:
    heading = [
        entry.label and f"<h2>{escape(entry.label)}</h2>",
        entry.comment and f'<p class="comment text">{escape(entry.comment)}</p>',
        entry.source and f'<pre class="source">{escape(shortened(entry.source))}</pre>',
    ]
    return "\n".join(["<article>", *filter(None, heading), _steps(entry.answer._steps(explain=True), 3), "</article>"])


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
            return "\n".join(['<div class="chain">', *rows, "</div>"])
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


def _marked(line: MarkedLine) -> str:
    tone = _TONES.get(line.status, "open") if line.status else "plain"
    message = "\n".join(map(visible, line.message.splitlines()))
    return (
        f'<tr class="{tone}"><td class="number">{line.number}</td><td class="status">{escape(line.status)}</td>'
        f"<td><code>{escape(visible(line.text))}</code>{message and f'<p>{escape(message)}</p>'}</td></tr>"
    )


def _row(tag: str, cells: Sequence[Inline]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_inline(cell)}</{tag}>" for cell in cells) + "</tr>"


def _inline(*parts: Inline, display: bool = False) -> str:
    return "".join(escape(part) if isinstance(part, str) else mathml(part, display) for part in parts)


def _printable(markup: str) -> str:
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", markup)
