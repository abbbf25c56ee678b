"""Goes through a written proof: judges each step, has the kernel check it, and joins all into one proof of the core."""
