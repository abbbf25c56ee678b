"""Proofs from axioms and portraits of structures, for verdicts about points and lines."""
