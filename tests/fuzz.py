"""Coverage-guided fuzzing, which needs `pip install atheris`. The only outcomes allowed are a result or our own error.

python -m tests.fuzz statements -max_total_time=300
python -m tests.fuzz certificates -max_total_time=300
"""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from tests.oracles.damage import damaged, garbled

HERE = Path(__file__).parent


def main(target, *options):
    import atheris

    with atheris.instrument_imports(include=["prover", "games"]):
        from prover.base.budget import Budget
        from prover.base.errors import GaveUp, InputError
        from prover.deciding.certificate import check
        from prover.syntax import read_statement, reading

        def statements(data):
            with suppress(InputError, GaveUp):
                reading(read_statement(data.decode("utf-8", "replace"), Budget(1)))

        def certificates(data):
            file.write_bytes(data)
            with suppress(InputError):
                str(check(file, timeout=0.5))

        def mutated(data, most, seed):
            random = Random(seed)
            with suppress(ValueError, TypeError, RecursionError):
                if random.random() < 0.7:
                    text = data.decode()
                    return (
                        garbled(text, random)
                        if target == "statements"
                        else json.dumps(damaged(json.loads(text), random))
                    ).encode()[:most]
            return atheris.Mutate(data, most)

        corpus, file = Path(tempfile.mkdtemp()), Path(tempfile.mkdtemp(), "certificate.json")
        rows = (
            json.loads(line) for path in HERE.glob("cases/*.jsonl") for line in path.read_text("utf-8").splitlines()
        )
        stored = (path.read_text("utf-8") for path in HERE.glob("samples/certificates/*.json"))
        for number, text in enumerate((row.get("statement", "") for row in rows) if target == "statements" else stored):
            (corpus / str(number)).write_text(text, "utf-8")
        function = {"statements": statements, "certificates": certificates}[target]
        atheris.Setup([sys.argv[0], str(corpus), *options], function, custom_mutator=mutated)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
