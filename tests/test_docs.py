"""The examples of the README, of docs/ and of examples/."""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import nbclient
import nbformat
import pytest

import prover
from games.agents import learner
from games.rules import board, heaps
from prover.base import limits
from prover.kernel.leaves import strategy

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PRINTED = {
    "chess_sacrifice": ["depth 2: Nf5", "depth 3: Qg8+", "True, checked: True, by 1. Qg8+ Rxg8 2. Nf7#"],
    "own_game": ["loses at [0, 4, 8]", "value: X checked: True", "replayed: True"],
    "trees": ["minimax: 5", "[10, 5, -3, -5]", "value 3", "7/2", "(5, 4, 1)"],
    "venn_and_laws": ["region 7: A intersect B intersect C  is  A*B*C", "De Morgan's law"],
}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, cli, tmp_path, monkeypatch):
    """In a `console` block each `$ prover` line is run, and `...` stands for any output."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), {}
    for kind, block in re.findall(r"^```(console|pycon)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if kind == "pycon":
            example = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            doctest.DebugRunner(optionflags=FLAGS).run(example, clear_globs=False)
            names = example.globs
            continue
        for command, _, expected in (part.partition("\n") for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]):
            _, out, error = cli(*shlex.split(re.sub("^(python3 start.py|prover) ", "", command)))
            assert doctest.OutputChecker().check_output(expected, out + error, FLAGS), f"{command}\n{out}{error}"
    for target in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", text):
        assert (page.parent / target).exists(), target


def test_the_limits_page_has_the_limits():
    page = (ROOT / "docs/limits.md").read_text("utf-8")
    stated = [value for name, value in vars(limits).items() if name.isupper()]
    for value in *stated, board.MAX_CELLS, heaps.MAX_OBJECTS, strategy.MAX_POSITIONS, learner.MAX_ENTRIES:
        assert f"| {value:,}" in page


@pytest.mark.parametrize("file", sorted(ROOT.glob("examples/*/*.py")), ids=lambda file: file.name)
def test_program(file, capsys):
    runpy.run_path(str(file))
    out = capsys.readouterr().out
    assert all(part in out for part in PRINTED[file.stem]), out


def test_the_notebook():
    notebook = nbformat.read(ROOT / "examples/tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=120, kernel_name="python3").execute()
    shown = [output["data"] for cell in notebook.cells for output in cell.get("outputs", [])]
    assert len(shown) == 6
    assert all({"text/html", "text/latex", "image/svg+xml"} & data.keys() for data in shown)


@pytest.mark.slow
def test_the_kinds_of_problems_are_proved():
    table = (ROOT / "docs/analysis.md").read_text("utf-8").partition("## What is proved")[2]
    examples = [text.replace("\\|", "|") for text in re.findall(r"`([^`]+)` \|$", table, re.MULTILINE)]
    assert len(examples) > 10
    assert [text for text in examples if prover.prove(text, timeout=120, strict=True).verdict != "proved"] == []
