"""The search for instances of general facts that contradict the denial of a statement."""
