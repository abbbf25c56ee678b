"""Tables, laws and Venn diagrams that explain verdicts in logic."""
