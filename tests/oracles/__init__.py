"""Random statements, each with a plain evaluator that shares no code with prover."""

import os

# The property tests are quick. For a long hunt, set PROVER_ROUNDS to 50, say.
ROUNDS = int(os.environ.get("PROVER_ROUNDS", "1"))


def seeds(count):
    return range(count * ROUNDS)
