"""The tuned solvers and the training loop.

They are written once, in the part of Python that Numba compiles. Run as they stand, on lists and unbounded integers,
they serve tiny games, which should not wait for a compiler, and boards too wide for 64 bits. So in these loops:
data is flat arrays of integers, nothing recurses or allocates, and no mask is added to or shifted right if it may use
bit 63. Only `compiler` imports Numba.
"""
