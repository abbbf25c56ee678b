"""A wheel, and a git URL, used from another folder."""

import os
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.slow


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_works(tmp_path, source):
    target, work = tmp_path / "installed", tmp_path / "work"
    if source == "wheel":
        pip("wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    elif not (ROOT / ".git").exists():
        pytest.skip("this folder is no git repository")
    pip("install", "--no-deps", "--target", target, next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"))
    work.mkdir()
    (work / "games.py").write_text("raise SystemExit('the wrong games')")
    # Root may write anywhere, so files stand where the folders for caches would be made.
    for folder in [target, *(path for path in target.rglob("*") if path.is_dir() and path.name != "__pycache__")]:
        if (folder / "__init__.py").exists():
            shutil.rmtree(folder / "__pycache__", ignore_errors=True)
            (folder / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("XDG_", "NUMBA_"))}
    environment |= {"HOME": str(home), "TMPDIR": str(tmp_path)}
    # -S leaves out the editable install of this checkout.
    environment["PYTHONPATH"] = os.pathsep.join([str(target), *site.getsitepackages()])

    def run(*arguments):
        command = [sys.executable, "-S", target / "bin/prover", *arguments, "--timeout", "200"]
        return subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True)

    for statement in "(A ∪ B)' = A' ∩ B'", "2^n > n", "value(polar(6)) = X":
        assert "proved" in (found := run("prove", statement, "--lean", "a.lean")).stdout, found.stderr
    assert "namespace Prover" in (work / "a.lean").read_text("utf-8")
