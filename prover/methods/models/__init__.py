"""The search for finite models and counterexamples."""
