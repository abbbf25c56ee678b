"""The layers that docs/architecture.md describes."""

import ast
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    "terms",
    "kernel syntax",
    "algebra backends render",
    "methods explain",
    "result certificate pipeline lean interchange game_proofs",
    "discovery",
    "script",
    "__init__ __main__ cli",
]
LEVELS = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
HOMES = {"lark": ("prover/syntax",), "z3": ("prover/backends",), "sympy": ("prover/backends",)}
HOMES |= dict.fromkeys(("numba", "numpy"), ("prover/backends", "games/native"))


def imports(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (f"{node.module}.{one.name}" if hasattr(node, "module") else one.name for one in node.names)


@pytest.mark.parametrize("package", ["prover", "games"])
def test_imports_only_go_down(package):
    for file in (ROOT / package).rglob("*.py"):
        place = file.relative_to(ROOT)
        own = Path(place.parts[1]).stem
        for top, part, *_ in (f"{name}.".split(".") for name in imports(file)):
            assert place.as_posix().startswith(HOMES.get(top, "")), (place, top)
            if top == "prover":
                assert package == "prover", place
                assert LEVELS.get(part, 0) <= LEVELS[own], (place, part)
            if own in ("kernel", "terms"):
                assert top in sys.stdlib_module_names or (top == "prover" and part in ("kernel", "terms")), place
