"""Finds and stores a proof for each lemma of the library that lacks one. Run `python -m tools.prove_library`."""

import json
import sys
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from prover import library
from prover.backends import worker
from prover.base.budget import SECOND, Budget, deadline
from prover.base.errors import GaveUp, Rejected
from prover.kernel.core import Rules
from prover.kernel.format2 import evidence_of
from prover.kernel.proof import Proof
from prover.methods.bench import Bench
from prover.methods.general_facts import proof_by_way_of, statement_of
from prover.methods.instances.attempts import Attempt, Plan
from prover.methods.instances.ground import Setting
from prover.methods.instances.theorems import Use, known
from prover.methods.numbers import induction
from prover.methods.numbers.derivation import proof as derivation
from prover.methods.numbers.derivation.cases import decompose
from prover.methods.numbers.derivation.strategy import by_algebra, by_all_means
from prover.methods.writing import Fact, Writer
from prover.terms.codec import Json
from prover.terms.nodes import Op, Term, make, truth, var
from prover.terms.statement import Statement
from prover.terms.walk import names_in, opened

_WORK = 30 * SECOND


def proof_of_lemma(name: str) -> Proof:
    """From the foundation, and the stored proofs of the lemmas above it."""
    budget = Budget().share(work=_WORK)
    if library.LEMMAS.hints(name).has("by algebra"):
        return _by_algebra(name, budget)
    if library.LEMMAS.hints(name).has("by steps"):
        return _by_steps(name, budget)
    attempt = Attempt(library.LEMMAS[name], _plan(name), _setting(name))
    with worker.as_child(), deadline(budget):
        for _ in attempt.search(budget):
            pass
        writer = Writer(Statement(truth(True)), budget)
        attempt.write(writer)
    return writer.proof()


def _by_algebra(name: str, budget: Budget) -> Proof:
    """Each law that the hints name is cited first, where its guard can be shown."""
    formula, setting = library.LEMMAS[name], _setting(name)
    statement = statement_of(formula, {})

    def with_hints(p: derivation.Proof) -> None:
        decompose(p, with_hints)
        for use in setting.uses:
            values = (p.goal.translation.meaning(value)[0] for value in use.values)
            named = {variable.data: value for variable, value in zip(use.theorem.variables, values, strict=True)}
            p.succeeds(partial(derivation.Proof.cite, law=use.theorem.name, by=by_algebra, **named))
        by_all_means(p)

    with worker.as_child(), deadline(budget):
        evidence = induction.attempt(statement, budget, with_hints, setting.barred).evidence
        return proof_by_way_of(statement, evidence or {}, formula, budget)


def _by_steps(name: str, budget: Budget) -> Proof:
    """A limit is proved from its definition if `at` says from where on the terms lie within e."""
    setting, writer = _setting(name), Writer(Statement(truth(True)), budget)
    names, body = opened(library.LEMMAS[name])
    bench = Bench(writer, {}, setting.barred)

    def finish(goal: Term) -> Fact:
        if goal.op is Op.TENDS and setting.values:
            use = known("limit_by_settling").at(a=make(Op.LAMBDA, goal.args[0], goal.args[2]), x=goal.args[1])
            return writer.logic(goal, *use.write(writer), bench.opening(use.formula.args[0], finish))
        for use in setting.uses:
            bench.apply(use)
        return bench.show(goal, setting.values)

    with worker.as_child(), deadline(budget), writer.block(names) if names else nullcontext():
        writer.logic(body, bench.opening(body, finish))
    return writer.proof()


def proved_by(proof: Proof) -> Term:
    rules = Rules(Statement(truth(True)), library.FOUNDATION, Budget())
    for lines in proof.lemmas:
        rules.lemmas.add(rules.last_of(lines, [], set()))
    return rules.last_of(proof.lines, [], set())


def _plan(name: str) -> Plan:
    hints = library.LEMMAS.hints(name)
    if measures := hints.terms("by strong induction on"):
        return Plan(induction=measures[0], is_strong=True)
    return Plan(induction=next(iter(hints.terms("by induction on")), None))


def _setting(name: str) -> Setting:
    hints = library.LEMMAS.hints(name)
    using = list(hints.using())
    own = {variable.data: variable for variable in known(name).variables}
    return Setting(
        names_in(library.LEMMAS[name]),
        lemmas=[known(other) for other, values in using if values is None],
        barred=frozenset(library.LEMMAS) - frozenset(_above(name)),
        uses=[_use(other, own | values) for other, values in using if values is not None],
        values=hints.terms("at"),
    )


def _use(name: str, values: dict[str, Term]) -> Use:
    theorem = known(name)
    given = {variable.data: values.get(variable.data, variable) for variable in theorem.variables}
    for variable in (each for each in theorem.variables if each.sort != given[each.data].sort and each.sort.is_map):
        given[variable.data] = make(Op.LAMBDA, var("n"), given[variable.data])
    return theorem.at(**given)


def _above(name: str) -> list[str]:
    names = list(library.LEMMAS)
    return names[: names.index(name)]


def _is_proved(name: str) -> bool:
    try:
        return proved_by(library.proof(name)) is library.LEMMAS[name]
    except (KeyError, Rejected):
        return False


def _to_store(name: str, proof: Proof) -> Json:
    """The lemmas of the library are named, and not repeated."""
    carried = set(map(id, proof.lemmas))
    uses = [other for other in _above(name) if id(library.proof(other).lines) in carried]
    borrowed = {id(lines) for used in map(library.proof, uses) for lines in (*used.lemmas, used.lines)}
    own = tuple(lines for lines in proof.lemmas if id(lines) not in borrowed)
    return evidence_of(replace(proof, lemmas=own)) | {"uses": uses}


def _write(subject: str) -> None:
    proofs = library.stored()
    names = [name for name in library.Shelf(subject) if name in proofs]
    rows = (f"{json.dumps(name)}:{json.dumps(proofs[name], separators=(',', ':'))}" for name in names)
    Path(library.FOLDER, f"{subject}.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


def main() -> None:
    """Of the subjects that are named on the command line, or else of all."""
    for subject in sys.argv[1:] or library.SUBJECTS:
        try:
            for name in library.Shelf(subject):
                if not _is_proved(name):
                    print(name, flush=True)
                    library.stored()[name] = _to_store(name, proof_of_lemma(name))
                    library.proof.cache_clear()
        except GaveUp as reason:
            sys.exit(f"{name}: {reason}. Give it hints, or a lemma above it: see prover/library/hints.py.")
        finally:
            _write(subject)


if __name__ == "__main__":
    main()
