"""Proves statements that mix sets, numbers and quantifiers, by instances of general facts. See `search.py`."""
