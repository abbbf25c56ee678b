"""Writes a proof as a textbook would, in the form that `mark` reads. A draft counts only once it has passed that."""
