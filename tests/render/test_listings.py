"""A student's marked text, and nested blocks, in all three writers."""

import subprocess
from html import unescape

from prover.render import html, latex
from prover.render.entry import Entry
from prover.render.steps import Chain, Indented, Listing, MarkedLine, say
from prover.render.text import text_of

HOSTILE = "</code><script>x</script> \\input{x} 100% \x1b[2J\x9b\u202e\u2066\x07\r\nend"
MARKED = Listing(
    [
        MarkedLine(9, "proof"),
        MarkedLine(10, "  assume p", "ok"),
        MarkedLine(11, "    so q", "wrong", "It fails where q is false. " * 6),
        MarkedLine(12, "  so p", "ok", "by line 10"),
    ]
)
UNTRUSTED = Listing([MarkedLine(1, HOSTILE, "error", HOSTILE)])


class Shown:
    def __init__(self, *steps):
        self.steps = list(steps)

    def _steps(self, explain):
        return self.steps


def test_marks_have_a_column_and_messages_wrap_beneath():
    lines = text_of([MARKED]).split("\n")
    assert lines[:3] == ["   9         proof", "  10  ok       assume p", "  11  wrong      so q"]
    assert [len(line) - len(line.lstrip()) for line in lines[3:-2]] == [21] * 3
    assert " ".join(lines[3:-2]).split() == MARKED.lines[2].message.split()
    assert lines[-2:] == ["  12  ok       so p", " " * 19 + "by line 10"]
    assert max(map(len, lines)) <= 100


def test_colour_leaves_the_columns_in_place():
    coloured = text_of([MARKED], colour=True)
    assert "\x1b[1;31mwrong\x1b[0m" in coloured
    for code in ("1;31", "1;32", "0"):
        coloured = coloured.replace(f"\x1b[{code}m", "")
    assert coloured == text_of([MARKED])


def test_blocks_nest_and_empty_ones_leave_no_trace():
    steps = [say("a"), Indented([say("b"), Indented([say("c")])]), Indented([]), Listing([]), say("d")]
    assert text_of(steps) == "a\n\n  b\n\n    c\n\nd"


def test_a_students_text_stays_text():
    page = html.fragment([UNTRUSTED])
    assert "<script" not in page
    for shown in (text_of([UNTRUSTED]), unescape(page)):
        assert shown.count("</code><script>x</script>") == 2
        assert shown.replace("\n", "").isprintable()


def test_listings_and_deep_blocks_compile(tool, tmp_path):
    deep = Indented([say("innermost"), Chain("x")])
    for _ in range(40):
        deep = Indented([deep])
    (tmp_path / "a.tex").write_text(latex.document([Entry("", "", "", Shown(MARKED, UNTRUSTED, deep))], "Marks"))
    subprocess.run([tool("pdflatex"), "-halt-on-error", "a.tex"], cwd=tmp_path, capture_output=True, check=True)
    shown = subprocess.check_output([tool("pdftotext"), "-layout", tmp_path / "a.pdf", "-"], text=True)
    assert "11 wrong so q" in " ".join(shown.split())
    assert "\\input{x} 100%" in shown
    assert "innermost" in shown
