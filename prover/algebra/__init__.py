"""Algorithms that compute things and give no verdicts."""
