"""The parts of the search for proofs and counterexamples about sets."""
