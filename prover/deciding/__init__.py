"""From a statement to a checked result and its certificate."""
