"""Certificates: a statement's text, its verdict and the evidence. Checking one reads the text afresh."""

import json
import os
from typing import Any

from prover.base.budget import DEFAULT_SECONDS, Budget
from prover.base.errors import GaveUp, InputError, Rejected
from prover.base.files import FileName, read_text
from prover.base.lazy import lazily
from prover.kernel import verify, verify_clauses
from prover.kernel.evidence import Evidence
from prover.library import FOUNDATION
from prover.render.answer import Answer
from prover.render.reading import reading_steps
from prover.render.steps import Field, Step, Verdict
from prover.syntax.printer import reading
from prover.syntax.reader import read_statement
from prover.terms.statement import Statement

_dimacs = lazily("prover.syntax.dimacs")

FORMATS = (1, 2)  # a proof of the core is of format 2, and a single leaf still of format 1
_WAY_OUT = "write a certificate with `prover prove STATEMENT --certificate FILE`"


def certificate_of(statement: Statement, verdict: str, evidence: Evidence) -> dict[str, Any]:
    return {
        "format": 2 if evidence["rule"] == "core" else 1,
        "source": statement.source or reading(statement),
        "verdict": verdict,
        "evidence": evidence,
    }


class Check(Answer):
    """Whether the kernel accepts a certificate. If so, `reading` has the `verdict`; if not, `reason` says why."""

    def __init__(self, subject: Statement | str, verdict: str | None, reason: str = "", finished: bool = True):
        """The subject is a statement, or else a description of clauses."""
        statement = subject if isinstance(subject, Statement) else None
        self.accepted, self.verdict, self.reason = verdict is not None, verdict, reason
        self.reading = reading(statement) if statement else str(subject)
        self.warnings = list(statement.warnings if statement else ())
        self._statement, self._finished = statement, finished

    def as_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("accepted", "reading", "verdict", "reason", "warnings")}

    def __bool__(self) -> bool:
        return self.accepted

    def _exit_status(self) -> int:
        return 0 if self.accepted else 1 if self._finished else 3

    def _steps(self, explain: bool) -> list[Step]:
        shown: list[Step] = [Field("reading", [self.reading])] if self.reading else []
        if self._statement:
            shown = reading_steps(self._statement, self.reading, explain)
        if self.accepted:
            subject = "the statement is" if self._statement else "the clauses are"
            return [*shown, Verdict("accepted", f"{subject} {self.verdict}")]
        return [*shown, Verdict("rejected" if self._finished else "unknown", self.reason)]


def check(certificate: dict[str, Any] | FileName, *, timeout: float | None = DEFAULT_SECONDS) -> Check:
    """Verify a certificate, given as a dictionary or as the name of its file. Nothing in it is trusted."""
    budget, data = Budget(timeout), _opened(certificate)
    verdict, evidence = data.get("verdict", ""), data.get("evidence", {})
    subject: Statement | str = ""
    try:
        if verdict in ("satisfiable", "unsatisfiable"):
            cnf = _dimacs.read(data["source"], budget)
            subject = _dimacs.described(cnf)
            verify_clauses(cnf.clauses, verdict, evidence, budget)
        else:
            subject = read_statement(data["source"], budget)
            verify(subject, verdict, evidence, budget, FOUNDATION)
    except InputError as error:
        return Check(subject, None, f"its source cannot be read: {error.message}")
    except Rejected as reason:
        return Check(subject, None, str(reason))
    except (GaveUp, MemoryError) as reason:
        return Check(subject, None, f"the check did not finish: {str(reason) or 'memory ran out'}", finished=False)
    return Check(subject, verdict)


def _opened(certificate: object) -> dict[str, Any]:
    data = certificate
    if isinstance(certificate, str | os.PathLike):
        text = read_text(certificate)
        try:
            data = json.loads(text)
        except json.JSONDecodeError as error:
            line = text.split("\n")[error.lineno - 1]
            message = f"this is not a certificate, or it is damaged: {error.msg.lower().removesuffix(' at')}"
            raise InputError(message, _WAY_OUT, text=line, line=error.lineno, column=error.colno) from None
        except (ValueError, RecursionError, MemoryError):
            raise InputError("this is not a certificate: it is nested too deeply or too large", _WAY_OUT) from None
    if not isinstance(data, dict) or type(data.get("format")) is not int or not isinstance(data.get("source"), str):
        raise InputError("this is not a certificate, which is a JSON object with `format` and `source`", _WAY_OUT)
    if data["format"] not in FORMATS:
        raise InputError("this version of prover reads certificates of formats 1 and 2 only", "install a newer version")
    return data
