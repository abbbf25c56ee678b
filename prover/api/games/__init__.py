"""The tools for games that need the kernel or a solver."""
