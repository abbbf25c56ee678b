"""Runs proof scripts."""

from prover.script.session import Outcome, Session

__all__ = ["Outcome", "Session"]
