"""Coverage-guided fuzzing, which needs `pip install atheris`. The only outcomes allowed are a result or our own error.

python -m tests.fuzz TARGET -max_total_time=600

The targets are `statements`, `mark`, `dimacs`, and `format1` and `format2` for certificates.
"""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from tests.marking.pile import pile
from tests.oracles.damage import damaged, garbled

HERE = Path(__file__).parent


def shuffled(text, random):
    """One line of a proof is moved, doubled or dropped, and perhaps indented anew."""
    lines = text.split("\n")
    at = random.randrange(len(lines))
    line = lines[at] if random.random() < 0.3 else lines.pop(at)
    if random.random() < 0.7:
        lines.insert(random.randint(0, len(lines)), random.choice([line, " " * random.randrange(8) + line.strip()]))
    return "\n".join(lines)


def main(target, *options):
    import atheris

    with atheris.instrument_imports(include=["prover", "games"]):
        from prover.backends import worker
        from prover.base.budget import Budget
        from prover.base.errors import GaveUp, InputError
        from prover.deciding.certificate import check
        from prover.interchange.satisfiability import solve
        from prover.marking.script import mark_text
        from prover.syntax import dimacs, read_statement, reading

        def statements(data):
            with suppress(InputError, GaveUp):
                reading(read_statement(data.decode("utf-8", "replace"), Budget(1)))

        def certificates(data):
            file.write_bytes(data)
            with suppress(InputError):
                str(check(file, timeout=0.5))

        def mark(data):
            worker.is_child = lambda: True  # as in `prover.mark`, where all of the marking is in one process
            with suppress(InputError, GaveUp):
                mark_text(data.decode("utf-8", "replace"), Budget(2))

        def clauses(data):
            with suppress(InputError, GaveUp), worker.as_child():
                solve(dimacs.read(data.decode("utf-8", "replace"), Budget(1)), Budget(2), "z3", True, lambda _: None)

        def mutated(data, most, seed):
            random = Random(seed)
            with suppress(ValueError, TypeError, RecursionError):
                if random.random() < 0.7:
                    text = data.decode()
                    if function is certificates:
                        return json.dumps(damaged(json.loads(text), random)).encode()[:most]
                    if target == "mark" and random.random() < 0.5:
                        return shuffled(text, random).encode()[:most]
                    return garbled(text, random).encode()[:most]
            return atheris.Mutate(data, most)

        corpus, file = Path(tempfile.mkdtemp()), Path(tempfile.mkdtemp(), "certificate.json")
        rows = (
            json.loads(line) for path in HERE.glob("cases/*.jsonl") for line in path.read_text("utf-8").splitlines()
        )
        stored = [path.read_text("utf-8") for path in HERE.glob("samples/certificates/**/*.json")]
        written = [work.text for name in ("flawless.txt", "faulty.txt") for work in pile(name)]
        function, texts = {
            "statements": (statements, (row.get("statement", "") for row in rows)),
            "format1": (certificates, [text for text in stored if json.loads(text)["format"] == 1]),
            "format2": (certificates, [text for text in stored if json.loads(text)["format"] == 2]),
            "dimacs": (clauses, [json.loads(path.read_text())["source"] for path in HERE.glob("samples/*/dimacs/*")]),
            "mark": (mark, Random().sample(written, 40)),  # all of them would use up the time
        }[target]
        for number, text in enumerate(texts):
            (corpus / str(number)).write_text(text, "utf-8")
        atheris.Setup([sys.argv[0], str(corpus), *options], function, custom_mutator=mutated)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
