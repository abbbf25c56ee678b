"""Terms, their sorts and symbols, and statements."""
