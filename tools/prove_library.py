"""Proves the lemmas of prover/library anew, and stores their proofs. Run it as `python -m tools.prove_library`."""

import json
import sys

from prover import library
from prover.base.budget import SECOND, Budget, deadline
from prover.kernel.evidence import Evidence
from prover.kernel.format2 import evidence_of
from prover.methods.instances.attempts import Attempt, Plan
from prover.methods.instances.ground import Setting
from prover.methods.instances.theorems import known
from prover.methods.writing import Writer
from prover.terms.nodes import truth
from prover.terms.statement import Statement
from prover.terms.walk import names_in


def proof_of_lemma(name: str) -> Evidence:
    """From the foundation, and the stored proofs of the lemmas above it."""
    budget, formula, order = Budget().share(work=10 * SECOND), library.LEMMAS[name], list(library.LEMMAS)
    using = [known(other) for other in library.LEMMAS.using(name)]
    attempt = Attempt(formula, Plan(), Setting(names_in(formula), using, barred=frozenset(order[order.index(name) :])))
    with deadline(budget):
        for _ in attempt.search(budget):
            pass
        writer = Writer(Statement(truth(True)), budget)
        attempt.write(writer)
    return evidence_of(writer.proof())


def main() -> None:
    """Of the subjects that are named on the command line, or else of all."""
    proofs = library.stored()
    for subject in sys.argv[1:] or library.SUBJECTS:
        names = list(library.Shelf(subject))
        for name in names:
            proofs[name] = proof_of_lemma(name)
        rows = (f"{json.dumps(name)}:{json.dumps(proofs[name], separators=(',', ':'))}" for name in names)
        (library.FOLDER / f"{subject}.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
