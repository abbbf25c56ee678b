"""Inductions and calculations that explain verdicts about numbers."""
