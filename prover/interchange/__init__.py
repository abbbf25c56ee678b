"""Statements and terms from and to other tools: SymPy, spreadsheets, DIMACS and SMT-LIB."""
