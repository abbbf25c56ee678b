"""The former name of `general.py`."""

from prover.proofs.general import explain as explain
