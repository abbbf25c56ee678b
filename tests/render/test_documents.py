"""Pages in headless Chromium, and documents through pdflatex."""

import os
import re
import subprocess
from html import unescape
from pathlib import Path

import pytest

SCRIPTS = sorted((Path(__file__).parents[2] / "examples").glob("*/*.proof"))
HOSTILE = r"<script>alert(1)</script> & 100% \input{x} -/ $_^{ end"
HOSTILE_SCRIPT = f"# {HOSTILE}\nprove odd_one: p | ~p  # {HOSTILE}\nrefute A = B\np & & {HOSTILE}\n"
QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
QUIET += " --disable-component-update --disable-sync"


def shown_by_chromium(chromium, page, *options):
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [
        chromium,
        *QUIET.split(),
        *as_root,
        f"--user-data-dir={page.parent / 'profile'}",
        *options,
        page.as_uri(),
    ]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout


def text_of_pdf(tool, document):
    command = [tool("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", document.name]
    run = subprocess.run(command, cwd=document.parent, capture_output=True, text=True, errors="replace", timeout=120)
    assert run.returncode == 0, run.stdout[-1500:]
    command = [tool("pdftotext"), "-layout", document.with_suffix(".pdf"), "-"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def marked(script):
    folder = script.parent.name
    is_slow = folder in ("slow", "games", "numbers", "course") or script.stem in ("young", "groups", "families")
    return pytest.param(script, id=f"{folder}/{script.name}", marks=[pytest.mark.slow] * is_slow)


@pytest.mark.parametrize("script", list(map(marked, SCRIPTS)))
@pytest.mark.slow
def test_each_example_passes_and_gives_a_page_and_a_pdf(cli, tool, tmp_path, script):
    page, document = tmp_path / "report.html", tmp_path / "report.tex"
    status, out, _ = cli("run", script, "--strict", "--timeout", 120, "--html", page, "--latex", document)
    assert status == 0, out
    assert page.read_text("utf-8").count("<article>") == len(re.findall("^ok ", out, re.MULTILINE))
    assert not re.search(r"<(script|link|img)|(src|href)=", page.read_text("utf-8"))
    assert "proved" in text_of_pdf(tool, document)


def test_text_stays_text_in_a_page(cli, tool, tmp_path):
    (script := tmp_path / "hostile.proof").write_text(HOSTILE_SCRIPT)
    cli("run", script, "--html", tmp_path / "page.html")
    dom = shown_by_chromium(tool("chromium"), tmp_path / "page.html", "--dump-dom")
    assert "<script" not in dom
    assert HOSTILE in unescape(dom)
    assert "<math" in dom
    assert "<svg" in dom


def test_chromium_typesets_the_mathematics(cli, tool, tmp_path):
    cli("prove", "sum(i^2, i=1..n) = n(n+1)(2n+1)/6", "--html", tmp_path / "page.html")
    shown_by_chromium(tool("chromium"), tmp_path / "page.html", f"--print-to-pdf={tmp_path / 'page.pdf'}")
    printed = subprocess.run([tool("pdftotext"), tmp_path / "page.pdf", "-"], capture_output=True, text=True).stdout
    assert "∑" in printed
    assert "induction hypothesis" in printed


def test_text_stays_text_in_a_pdf(cli, tool, tmp_path):
    (script := tmp_path / "hostile.proof").write_text(HOSTILE_SCRIPT)
    cli("run", script, "--latex", tmp_path / "report.tex")
    assert HOSTILE in " ".join(text_of_pdf(tool, tmp_path / "report.tex").split())
