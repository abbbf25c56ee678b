"""The answer of `discover` to a statement: for which n does it hold?"""

from contextlib import suppress
from dataclasses import replace

from prover.base.budget import Budget
from prover.base.errors import GaveUp, InputError
from prover.base.faults import dispensable
from prover.deciding.pipeline import sentence
from prover.deciding.result import Result
from prover.discovery.bounds_and_residues import ALWAYS, NEVER, condition_text
from prover.discovery.found import Discovery, why_remainders_repeat
from prover.discovery.truth_sets import Candidate, ConditionSearch, Status
from prover.methods.numbers import periodic
from prover.methods.numbers.points import narrowed
from prover.methods.numbers.small_values import has_points
from prover.render.reading import reading_steps
from prover.render.steps import Chain, Field, Section, Step, Table, Verdict, say
from prover.terms.nodes import Op, Term, make, numeral
from prover.terms.sorts import NUMBER
from prover.terms.statement import GEOMETRY_AND_GAMES, Statement

_SHOWN_VALUES = 16
_EXAMPLE = "as in `5 divides fib(n)`"


class FoundCondition(Discovery):
    """A proved `condition`: under `conditions`, the statement holds exactly when this does."""

    def __init__(self, statement: Statement, candidate: Candidate | None, statuses: list[Status], notes: list[str]):
        super().__init__(statement, notes=notes)
        self._name, self._statuses = statement.variables[0], statuses
        self._candidate = candidate if candidate and (candidate.is_proved or candidate.is_plausible) else None
        self.variable = self._name.data
        if self._candidate:
            self.conditions = [*map(condition_text, self._candidate.result._statement.conditions)]
            text = written_out(self._candidate.condition, self._name)
            if self._candidate.is_proved:
                self.verdict, self.checked, self._result = "proved", True, self._candidate.result
                self.condition = text
            else:
                self.conjecture = text

    def __repr__(self) -> str:
        return f"<{self.verdict}{', checked' if self.checked else ''}: {(self.condition or 'no condition')[:100]}>"

    def _steps(self, explain: bool) -> list[Step]:
        steps = reading_steps(self._expression, self.reading, explain) if self._expression else []
        found = self._candidate
        if found is None:
            steps.append(Verdict("unknown", "no pattern of bounds and residues was found"))
        elif found.is_proved:
            steps += [Field("holds", [in_words(found, self._name)]), Verdict("proved", found.result._remark())]
        else:
            fit = f"not proved; it fits {self.variable} = 0 to {found.values - 1}"
            steps.append(Verdict("unknown", "no condition was proved"))
            steps.append(Field("conjecture", [f"it holds {in_words(found, self._name)} ({fit})"]))
        steps += [Field("note", [note]) for note in self.notes]
        if explain and self._statuses:
            shown = self._statuses[:_SHOWN_VALUES]
            table = Table([self._name, *map(str, range(len(shown)))], [["holds", *(each.value for each in shown)]])
            computed = say(f"The statement was evaluated at the first {len(self._statuses):,} numbers. They begin:")
            steps.append(Section("The search", [computed, table]))
        if explain and found and found.is_proved:
            steps.append(Section("The claim", [Chain(found.result._statement.goal)]))
            steps += _proof(found.result)
        return steps


def _proof(result: Result) -> list[Step]:
    if result.method == periodic.NAME:
        equivalence = result._statement
        with suppress(GaveUp):
            horizon = periodic.horizon_of(equivalence.claim.args[0], equivalence, result._time_to_write())
            if horizon.period > 1 or horizon.repeats:
                return [why_remainders_repeat(has_other_relations=not horizon.repeats)]
    return result._reasoning()


def discover_a_condition(statement: Statement, budget: Budget) -> Discovery:
    statement = _about_a_natural_number(statement)
    search, candidate, notes = ConditionSearch(statement, budget), None, list[str]()
    with dispensable("The search for a condition", notes):
        try:
            candidate = search.run()
        except GaveUp as reason:
            notes.append(sentence(f"the search stopped early: {reason}"))
    if candidate and Status.UNDEFINED in search.statuses:
        first = search.statuses.index(Status.UNDEFINED)
        notes.append(f"The statement has no value at {search.name.data} = {first}, and holds only where it has one.")
    if candidate and candidate.result.verdict == "refuted":
        where = ", ".join(f"{name} = {value}" for name, value in (candidate.result.counterexample or {}).items())
        text = written_out(candidate.condition, search.name)
        notes.append(f"The condition {text} fits the first {candidate.values:,} values, but fails at {where}.")
    elif not (candidate and candidate.is_proved):
        notes += _what_is_known(search) + (candidate.result.notes if candidate and candidate.is_plausible else [])
    return FoundCondition(statement, candidate, search.statuses, notes)


def written_out(condition: Term, name: Term) -> str:
    """Even one that always or never holds is a bound."""
    bounds = {ALWAYS: make(Op.GE, name, numeral(0)), NEVER: make(Op.LT, name, numeral(0))}
    return condition_text(bounds.get(condition, condition))


def in_words(found: Candidate, name: Term) -> str:
    """As in "it holds ..."."""
    constant = {ALWAYS: f"for every {name.data}", NEVER: f"for no {name.data}"}
    words = constant.get(found.condition) or f"exactly when {condition_text(found.condition)}"
    given = found.result._statement.conditions
    return f"{words}, given that {', '.join(map(condition_text, given))}" if given else words


def _about_a_natural_number(statement: Statement) -> Statement:
    names = statement.variables
    is_plain = statement.subject not in GEOMETRY_AND_GAMES and has_points(statement)
    if not is_plain or len(names) != 1 or names[0].sort != NUMBER:
        hint = f"give a statement about one natural number, {_EXAMPLE}; to decide any other, use `prove`"
        listed = ", ".join(name.data for name in names[:5])
        cause = f"the names {listed}" if len(names) > 1 else "no name for a number" if is_plain else "more than numbers"
        raise InputError(f"a condition is sought for one natural number, but this statement has {cause}", hint)
    name = names[0].data
    if statement.domains[name] == "Z":
        return narrowed(replace(statement, domains={name: "N"}), make(Op.GE, names[0], numeral(0)))
    if statement.domains[name] != "N":
        message = f"a condition is sought for a natural number, but {name} is in {statement.domains[name]}"
        raise InputError(message, f"end the statement with `for {name} in N`")
    return statement


def _what_is_known(search: ConditionSearch) -> list[str]:
    name, count = search.name.data, len(search.statuses)
    notes = [f"No value was computed at {name} = {count}: {search.stopped}."] if search.stopped else []
    if holds := [str(n) for n, status in enumerate(search.statuses) if status is Status.HOLDS]:
        listed = ", ".join(holds[:_SHOWN_VALUES]) + (", ..." if len(holds) > _SHOWN_VALUES else "")
        notes.append(f"Below {count:,} it holds for {name} = {listed}{'' if listed.endswith('.') else '.'}")
    return notes
