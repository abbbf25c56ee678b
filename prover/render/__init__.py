"""Writes steps as text, HTML, LaTeX or Lean."""
