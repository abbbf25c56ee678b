"""Runs prover from this folder, with nothing but Python 3.11 or later. The first run sets up `.venv`.

python3 start.py prove "(A union B)' = A' intersect B'"
python3 start.py test
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Does nothing if this was installed before, from the same folder and the same pyproject.toml."""
    digest = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    stamps = [ROOT / ".venv" / f"installed{each}-{digest}" for each in {extras, ""}]
    if PYTHON.exists() and all(stamp.exists() for stamp in stamps):
        return
    print("Setting up .venv. This takes a minute, once.", file=sys.stderr)
    venv.create(ROOT / ".venv", with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr, check=True)
    subprocess.run([str(PYTHON), "-m", "compileall", "-q", "prover", "games"], cwd=ROOT, stdout=sys.stderr, check=False)
    for stamp in stamps:
        stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file must start on an older Python, to say so
        sys.exit("prover needs Python 3.11 or later")
    tests = arguments[:1] == ["test"]
    try:
        install("[dev]" if tests else "")
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"error: the set-up failed: {error}\nhint: it needs the module venv, and pip's index", file=sys.stderr)
        return 70
    command = ["pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:]] if tests else ["prover", *arguments]
    with subprocess.Popen([str(PYTHON), "-P", "-m", *command], cwd=ROOT if tests else None) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:  # the command has heard it too, and decides what it means
                continue


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
