"""Drawings as TikZ."""

from collections.abc import Sequence

from prover.render.drawing import Disc, Drawing, Label, Path, Position, Region
from prover.render.tex import text

_POINTS_A_PIXEL = 0.7
_ROOM = (430, 520)  # points of width and height that a page can spare


def tikz(drawing: Drawing) -> str:
    scale = min(_POINTS_A_PIXEL, _ROOM[0] / max(drawing.width, 1), _ROOM[1] / max(drawing.height, 1))
    frame = [(0, 0), (drawing.width, 0), (drawing.width, drawing.height), (0, drawing.height)]

    def at(point: Position) -> str:
        return f"({point[0] * scale:.2f},{-point[1] * scale:.2f})"

    def outline(points: Sequence[Position], closed: bool = True) -> str:
        corners = [at(point) for point in points]
        if closed and points:
            corners.append("cycle")
        return "--%\n".join("--".join(corners[start : start + 7]) for start in range(0, len(corners), 7))

    def paint(shape: Path | Disc) -> str:
        return f"draw={_colour(shape.stroke)},fill={_colour(shape.fill)},line width={shape.width * scale:.2f}pt"

    lines = ["\\begin{tikzpicture}[x=1pt,y=1pt,line join=round,even odd rule]", f"\\useasboundingbox {outline(frame)};"]
    for shape in drawing.shapes:
        match shape:
            case Path(points, closed):
                lines.append(f"\\path[{paint(shape)}] {outline(points, closed)};")
            case Disc(centre, radius):
                lines.append(f"\\path[{paint(shape)}] {at(centre)} circle[radius={radius * scale:.2f}];")
            case Region(inside, outside, fill):
                lines += ["\\begin{scope}", *(f"\\clip {outline(polygon)};" for polygon in inside)]
                lines += [f"\\clip {outline(frame)} {outline(polygon)};" for polygon in outside]
                lines += [f"\\path[fill={_colour(fill)}] {outline(frame)};", "\\end{scope}"]
            case Label(centre, words, size, colour):
                font = f"\\sffamily\\fontsize{{{size * scale:.1f}}}{{{size * scale:.1f}}}\\selectfont"
                baseline = at((centre[0], centre[1] + 0.35 * size))
                lines.append(f"\\node[anchor=base,text={_colour(colour)},font={font}] at {baseline} {{{text(words)}}};")
    return "\n".join([*lines, "\\end{tikzpicture}"])


def _colour(colour: str | None) -> str:
    if colour is None:
        return "none"
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"
