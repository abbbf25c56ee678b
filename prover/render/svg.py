"""Drawings as SVG."""

from collections.abc import Sequence
from html import escape
from zlib import crc32

from prover.render.drawing import Disc, Drawing, Label, Path, Position, Region


def svg(drawing: Drawing) -> str:
    """One self-contained `<svg>` element, fit for a file or for a page."""
    width, height = drawing.width, drawing.height
    frame = _outline([(0, 0), (width, 0), (width, height), (0, height)])
    clips: dict[str, str] = {}

    def clip(outline: str) -> str:
        # Ids come from the outline, so several drawings can share a page.
        return clips.setdefault(outline, f"clip{crc32(outline.encode()):08x}")

    body = [f'<path d="{frame}" fill="#ffffff"/>']
    for shape in drawing.shapes:
        match shape:
            case Path():
                body.append(f'<path d="{_outline(shape.points, shape.closed)}" {_paint(shape)}/>')
            case Disc((x, y), radius):
                body.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {_paint(shape)}/>')
            case Region(inside, outside, fill):
                ids = [clip(_outline(polygon)) for polygon in inside]
                ids += [clip(frame + _outline(polygon)) for polygon in outside]
                opening = "".join(f'<g clip-path="url(#{name})">' for name in ids)
                body.append(f'{opening}<path d="{frame}" fill="{escape(fill)}"/>{"</g>" * len(ids)}')
            case Label((x, y), text, size, colour):
                body.append(
                    f'<text x="{x:.1f}" y="{y + 0.35 * size:.1f}" font-size="{size:g}" fill="{escape(colour)}"'
                    f' text-anchor="middle">{escape(text)}</text>'
                )
    definitions = [f'<clipPath id="{name}"><path d="{d}" clip-rule="evenodd"/></clipPath>' for d, name in clips.items()]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}"'
        f' viewBox="0 0 {width:g} {height:g}" font-family="sans-serif">\n' + "\n".join([*definitions, *body, "</svg>"])
    )


def _outline(points: Sequence[Position], closed: bool = True) -> str:
    return "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in points) + ("Z" if closed else "")


def _paint(shape: Path | Disc) -> str:
    stroke, fill = escape(shape.stroke or "none"), escape(shape.fill or "none")
    return f'stroke="{stroke}" fill="{fill}" stroke-width="{shape.width:g}" stroke-linejoin="round"'
