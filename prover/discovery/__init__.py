"""Proposes laws, formulas, sequence rules and models, then has them proved."""
