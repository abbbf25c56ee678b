"""Small steps: what one line of a written proof may do.

Nothing here is trusted. A step that is found to be small comes with a trail: the lines in scope and the valid formulas
from which it follows by logic alone. The kernel checks that.
"""
