"""Marks a class against a problem sheet."""
