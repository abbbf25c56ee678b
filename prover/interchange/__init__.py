"""Statements from and to other tools: SymPy, DIMACS and SMT-LIB."""

from prover.interchange.from_sympy import source_of

__all__ = ["source_of"]
