"""Turns evidence into steps that a person can read."""
