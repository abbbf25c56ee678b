"""The prover's own proofs, written as a textbook would. The marker has the last word on each."""
