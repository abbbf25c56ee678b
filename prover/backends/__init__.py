"""The only modules that import Z3, SymPy or Numba, and the child process that makes them stoppable."""
