"""Learning curves, as CSV and as a plot. Each row has the games so far, and the shares of wins, draws and losses."""

from collections.abc import Sequence
from pathlib import Path

from prover.base.lazy import lazily
from prover.base.outputs import replacing

SUFFIXES = (".png", ".svg", ".pdf")
_COLOURS = {"win": "#1b7837", "draw": "#878787", "loss": "#c0272d"}
_figure = lazily("matplotlib.figure")

Curve = Sequence[tuple[int, float, float, float]]


def as_csv(curve: Curve) -> str:
    return "games,win,draw,loss\n" + "".join("{},{:.6g},{:.6g},{:.6g}\n".format(*row) for row in curve)


def plot(curve: Curve, title: str, file: str) -> None:
    figure = _figure.Figure(figsize=(5.5, 3.4), layout="constrained")
    axes = figure.subplots()
    for place, (name, colour) in enumerate(_COLOURS.items(), 1):
        axes.plot([row[0] for row in curve], [100 * row[place] for row in curve], label=name, color=colour)
    axes.set(title=title, xlabel="games played", ylabel="% of games", ylim=(-2, 102))
    axes.grid(alpha=0.3)
    axes.legend(loc="center right")
    with replacing(file) as draft:
        figure.savefig(draft, format=Path(file).suffix[1:].lower(), dpi=90)
