"""The layers that docs/architecture.md describes."""

import ast
import re
import sys
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
LAYERS = [
    "base",
    "terms",
    "kernel",
    "syntax",
    "library",
    "backends render",
    "algebra",
    "methods",
    "proofs",
    "deciding",
    "marking",
    "interchange",
    "discovery",
    "api",
    "script",
    "cli",
]
LEVELS = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
HOMES = {"lark": ("prover.syntax",), "z3": ("prover.backends",), "sympy": ("prover.backends",)}
HOMES |= dict.fromkeys(("scipy", "clarabel", "flint"), ("prover.backends",))
HOMES |= dict.fromkeys(("numba", "numpy"), ("prover.backends", "games.native"))
FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for package in ("prover", "games")
    for file in (ROOT / package).rglob("*.py")
}


def imports(module):
    """Those of statements, and those by name: `"prover.a.b:f"`, and `f"{__name__}.{...}"` for all that lies below."""
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (one.name for one in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{one.name}" for one in node.names)
            yield from (name if name in FILES else node.module for name in names)
        elif isinstance(node, ast.JoinedStr):
            text = ast.unparse(node)[2:]
            assert not re.match(r"(prover|games)\.[\w.]*{", text), f"{module} hides what it imports"
            if text.startswith("{__name__}."):
                yield from (other for other in FILES if other.rpartition(".")[0] == module)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            if found := re.fullmatch(r"((?:prover|games)\.[\w.]+)(:\w+)?", node.value):
                assert found[1] in FILES, f"{module} names {found[1]}, which is no module"
                yield found[1]


IMPORTS = {module: set(imports(module)) - {module} for module in FILES}


def layer(module):
    return module.split(".")[1] if module.count(".") else ""


def test_imports_only_go_down():
    for module, others in IMPORTS.items():
        for other in others:
            if other.startswith("prover."):
                assert module.startswith("prover"), (module, other)
                assert LEVELS[layer(other)] <= LEVELS.get(layer(module), len(LAYERS)), (module, other)


def test_no_files_import_each_other_in_a_circle():
    # The command line takes only `__version__` from the package, whose own imports are all lazy.
    graph = {module: (others & FILES.keys()) - {"prover"} for module, others in IMPORTS.items()}
    assert set(TopologicalSorter(graph).static_order()) == set(FILES)


def test_each_library_has_its_home_and_the_kernel_has_none():
    for module, others in IMPORTS.items():
        for top in {other.partition(".")[0] for other in others}:
            assert module.startswith(HOMES.get(top, "")), (module, top)
            if module.startswith(("prover.base", "prover.terms", "prover.kernel")):
                assert top in sys.stdlib_module_names or top == "prover", (module, top)
