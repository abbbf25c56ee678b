"""Terms, statements, errors and budgets: the data that every other layer shares."""
