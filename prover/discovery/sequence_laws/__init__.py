"""Finds the identities that hold between the sequences of a script.

`script` reads and evaluates them, `questions` says what to ask of them in the terms of `forms`, `answers` finds the
shortest answer by linear algebra, and `search` keeps those that are not `trivial`. Nothing here proves anything.
"""
