"""Outcomes as JUnit XML, for CI systems and autograders."""

import re
import tempfile
from collections import Counter
from itertools import chain
from xml.etree.ElementTree import Element, SubElement, tostring

from prover.base.outputs import write_text
from prover.script.session import Outcome

_NOT_XML = re.compile("\x1b\\[[0-9;]*m|[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class JUnit:
    """The cases wait in a temporary file, since the totals stand before them."""

    def __init__(self, path: str) -> None:
        self._path, self._counts = path, Counter[str]()
        self._cases = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115 - `write` closes it

    def add(self, file: str, outcome: Outcome, text: str) -> None:
        name = f"line {outcome.line}: {outcome.label or ' '.join(outcome.source[:200].split())}"
        attributes = {
            "classname": file,
            "name": name,
            "file": file,
            "line": str(outcome.line),
            "time": f"{outcome.seconds:.3f}",
        }
        case = Element("testcase", {key: _NOT_XML.sub("", value) for key, value in attributes.items()})
        kind = "system-out" if outcome.passed else "failure" if outcome.answer._exit_status() < 2 else "error"
        verdict = str(outcome.answer.as_dict().get("verdict", "unknown"))
        detail = SubElement(case, kind, {} if outcome.passed else {"message": verdict, "type": verdict})
        detail.text = _NOT_XML.sub("", text)
        self._counts[kind] += 1
        self._cases.write(tostring(case, encoding="unicode") + "\n")

    def write(self) -> None:
        totals = f'tests="{self._counts.total()}" failures="{self._counts["failure"]}" errors="{self._counts["error"]}"'
        opening = f'<?xml version="1.0" encoding="utf-8"?>\n<testsuites {totals}>\n<testsuite name="prover" {totals}>\n'
        with self._cases as cases:
            cases.seek(0)
            write_text(self._path, chain([opening], cases, ["</testsuite>\n</testsuites>\n"]))
