"""Marks written proofs, one at a time or for a whole class. This runs in a child process, since it calls Z3."""
