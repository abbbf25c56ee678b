"""Finds the laws that hold among small terms."""
