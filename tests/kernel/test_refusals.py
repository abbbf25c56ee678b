"""Every `raise Rejected` in the kernel is reached by a forged proof, which gets through once it is switched off."""

import ast
import inspect
import traceback
from contextlib import contextmanager
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import pytest

import prover
from prover import kernel
from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.library import FOUNDATION
from tests.kernel.forgeries import FORGERIES, statement_of

KERNEL = Path(kernel.__file__).parent


class Refusal(NamedTuple):
    file: Path
    line: int
    text: str


def all_refusals():
    for file in sorted(KERNEL.rglob("*.py")):
        source = file.read_text("utf-8")
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Rejected":
                yield Refusal(file, node.lineno, ast.get_source_segment(source, node))


REFUSALS = list(all_refusals())


def refusal_of(forgery):
    (found,) = (refusal for refusal in REFUSALS if forgery.refusal in refusal.text)
    return found


@contextmanager
def switched_off(refusal, instead):
    """Gives the function that holds the refusal the code that it would have without it."""

    class Without(ast.NodeTransformer):
        def visit_Raise(self, node):
            return ast.copy_location(ast.parse(instead).body[0], node) if node.lineno == refusal.line else node

    tree = ast.fix_missing_locations(Without().visit(ast.parse(refusal.file.read_text("utf-8"))))
    code, node, names = compile(tree, refusal.file, "exec"), tree, []
    while not isinstance(node, ast.FunctionDef):
        node = next(inner for inner in node.body if inner.lineno <= refusal.line <= inner.end_lineno)
        code = next(inner for inner in code.co_consts if inspect.iscode(inner) and inner.co_name == node.name)
        names.append(node.name)
    module = ".".join(refusal.file.relative_to(KERNEL.parents[1]).with_suffix("").parts).removesuffix(".__init__")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reduce(getattr, names, import_module(module)), "__code__", code)
        yield


def test_every_refusal_has_a_forgery():
    assert len(REFUSALS) > 70
    assert set(REFUSALS) - set(map(refusal_of, FORGERIES)) == set()


@pytest.mark.parametrize("forgery", [forgery for forgery in FORGERIES if forgery.verdict == "satisfiable"])
def test_only_its_own_refusal_stops_a_forged_model(forgery):
    certificate = {"format": 1, "source": forgery.source, "verdict": forgery.verdict, "evidence": forgery.evidence}
    with switched_off(refusal_of(forgery), forgery.instead):
        assert prover.check(certificate)
    assert forgery.refusal in prover.check(certificate).reason


OF_STATEMENTS = [forgery for forgery in FORGERIES if forgery.verdict != "satisfiable"]


@pytest.mark.parametrize("forgery", OF_STATEMENTS, ids=lambda forgery: forgery.refusal)
def test_only_its_own_refusal_stops_a_forgery(forgery):
    refusal, statement = refusal_of(forgery), statement_of(forgery)
    with switched_off(refusal, forgery.instead):
        evidence = forgery.evidence(statement) if callable(forgery.evidence) else forgery.evidence
        if forgery.gain == "crash":
            with pytest.raises(Rejected, match="the evidence is malformed"):
                kernel.verify(statement, forgery.verdict, evidence, Budget(60), FOUNDATION)
        else:
            kernel.verify(statement, forgery.verdict, evidence, Budget(60), FOUNDATION)
    with pytest.raises(Rejected) as raised:
        kernel.verify(statement, forgery.verdict, evidence, Budget(60), FOUNDATION)
    place = traceback.extract_tb(raised.tb)[-1]
    assert (Path(place.filename), place.lineno) == refusal[:2]
    if not forgery.changes:
        truth = prover.prove(forgery.source, timeout=60, strict=True).verdict
        assert truth != "unknown"
        assert (truth == forgery.verdict) == (forgery.gain == "junk")
