"""`laws`: the equations and inclusions that hold among small terms, and their forms for families. Each is proved.

The laws of sequences are in `sequence_laws`.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from prover.algebra.boolean.named_laws import LOGIC_LAWS, SET_LAWS, law_named
from prover.base.budget import DEFAULT_SECONDS, Budget
from prover.base.errors import GaveUp, InputError, OutOfTime
from prover.base.lazy import lazily
from prover.deciding.pipeline import decide, sentence
from prover.discovery.laws.equations import Equation, Theory
from prover.discovery.laws.inclusions import inclusions
from prover.discovery.laws.law_terms import LETTERS, OPERATORS, SYNONYMS, letters_of, size_of, term_of, tree_of
from prover.discovery.laws.lifting import distributions, lifts
from prover.render.answer import Answer
from prover.render.steps import Field, Inline, Section, Step, Table, Verdict
from prover.syntax import read_statement, show
from prover.terms.nodes import Op, Term, make

if TYPE_CHECKING:
    from prover.api.sequence_laws import SequenceLaws

_sequences = lazily("prover.api.sequence_laws")

MOST_OPERATORS = 8
_OPERATORS, _VARIABLES, _SIZE = ("and", "or", "not"), 3, 3


class Law(NamedTuple):
    claim: Term
    name: str


class Laws(Answer):
    """Lists of statements that `prove` accepts. `complete` is false if a limit cut the search short."""

    def __init__(self, found: dict[str, list[Law]], notes: Sequence[str]) -> None:
        self._found, self.notes, self.complete = found, list(notes), not notes
        self.laws, self.inclusions, self.families = ([show(law.claim) for law in part] for part in found.values())
        self.names = {show(law.claim): law.name for part in found.values() for law in part if law.name}

    def as_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("laws", "inclusions", "families", "names", "complete", "notes")}

    def _exit_status(self) -> int:
        return 0 if self.complete else 3

    def _steps(self, explain: bool) -> list[Step]:
        steps: list[Step] = []
        for title, part in self._found.items():
            rows: list[list[Inline]] = [[law.claim, law.name] for law in part]
            steps += [Section(f"{title} ({len(part)})", [Table([], rows)])] if part else []
        verdict = Verdict("proved" if self.complete else "unknown", "the kernel has checked every statement above")
        return [*steps, verdict, *(Field("note", [note]) for note in self.notes)]


def laws(
    operators: str | Iterable[str] = _OPERATORS,
    variables: int = _VARIABLES,
    size: int = _SIZE,
    *,
    definitions: str | None = None,
    sets: bool = False,
    named: bool = False,
    equations_only: bool = False,
    timeout: float | None = DEFAULT_SECONDS,
) -> "Laws | SequenceLaws":
    """Find laws from which every true equation with at most `size` operators a side follows.

    With `sets` they are written for sets. With `named`, the textbook's laws stay even where they are derivable.
    With `definitions`, a script, it finds the identities between the sequences that this defines instead.

    >>> laws("not,and", variables=2, size=2, equations_only=True).laws[:2]
    ['p & q === q & p', 'p & p === p']
    >>> laws(definitions="let a(0) = 1; let a(n) = n*a(n-1)").laws
    ['sum(k*a(k), k=0..n) = a(n + 1) - 1']
    """
    if definitions is not None:
        if (operators, variables, size) != (_OPERATORS, _VARIABLES, _SIZE) or sets or named or equations_only:
            message = "the options for the laws of logic and of sets do not go with `definitions`"
            raise InputError(message, "beside `definitions`, give `timeout` only")
        of_sequences: SequenceLaws = _sequences.sequence_laws(definitions, Budget(timeout))
        return of_sequences
    chosen, budget = _operators(operators, sets), Budget(timeout)
    if type(variables) is not int or not 1 <= variables <= len(LETTERS):
        raise InputError(f"laws have from 1 to {len(LETTERS)} variables", "give a number in that range")
    if type(size) is not int or not 1 <= size <= MOST_OPERATORS:
        raise InputError(f"a side has from 1 to {MOST_OPERATORS} operators", "give a size in that range")
    theory, notes = Theory(chosen, variables, budget.sparing(0.8)), []
    found: dict[str, list[Law]] = {"Equations": [], "Inclusions": [], "For families": []}
    try:
        while theory.size < size:
            theory.grow()
    except OutOfTime:
        notes.append(f"The time limit was reached. The equations are complete up to {theory.size} operators a side.")
    theory.budget = budget
    try:
        equations = [_equation(pair, sets) for pair in theory.laws]
        equations += _named(theory, equations, sets) if named else []
        found["Equations"].extend(law for law in equations if _is_proved(law.claim, budget))
        if not equations_only:
            pairs = ([term_of(side, sets) for side in pair] for pair in inclusions(theory, budget))
            claims = (make(Op.SUBSET if sets else Op.IMPLIES, *pair) for pair in pairs)
            found["Inclusions"].extend(Law(claim, "") for claim in claims if _is_proved(claim, budget))
            found["For families"].extend(
                _lifted([*equations, *(_equation(p, sets) for p in distributions(theory))], budget)
            )
    except GaveUp as reason:
        notes.append(sentence(f"the search stopped early: {reason}"))
    return Laws(found, notes)


def _operators(given: str | Iterable[str], sets: bool) -> list[str]:
    words = given.replace(",", " ").split() if isinstance(given, str) else list(given)
    allowed = [name for name, operator in OPERATORS.items() if (operator.sets if sets else operator.logic)]
    chosen = [SYNONYMS.get(str(word).lower(), str(word).lower()) for word in words]
    for word, name in zip(words, chosen, strict=True):
        if name not in allowed:
            message = f"`{word}` is not an operator of {'sets' if sets else 'logic'}"
            hint = "pass a script as `definitions=`" if name == "let" else f"choose from {', '.join(allowed)}"
            raise InputError(message, hint)
    if not chosen:
        raise InputError("no operator was named", f"choose from {', '.join(allowed)}")
    return [name for name in allowed if name in chosen]


def _equation(pair: Equation, sets: bool) -> Law:
    left, right = (term_of(side, sets) for side in pair)
    known = law_named(left, right)
    return Law(make(Op.EQ, left, right) if sets else make(Op.IFF, left, right, data="==="), known.name if known else "")


def _named(theory: Theory, present: Sequence[Law], sets: bool) -> list[Law]:
    """The textbook's laws that fit the search's bounds, and that it left out."""
    stated = {law_named(law.claim.args[0], law.claim.args[1]) for law in present}
    found = []
    for law in SET_LAWS if sets else LOGIC_LAWS:
        left, right = tree_of(law.left, theory.operators), tree_of(law.right, theory.operators)
        if left is None or right is None or law in stated or max(size_of(left), size_of(right)) > theory.size:
            continue
        if set(letters_of(left) + letters_of(right)) <= set(theory.letters):
            found.append(_equation((left, right), sets))
    return found


def _lifted(equations: Sequence[Law], budget: Budget) -> Iterator[Law]:
    seen = set()
    for law in equations:
        for forms in lifts(law.claim):
            sides = frozenset(
                show(side).lower().translate(str.maketrans("abcdpqrs", "x" * 8)) for side in forms[0].args
            )
            if len(sides) == 2 and sides not in seen:
                seen.add(sides)
                if claim := next((form for form in forms if _is_proved(form, budget)), None):
                    yield Law(claim, law.name)


def _is_proved(claim: Term, budget: Budget) -> bool:
    """The statement is proved as it will be printed."""
    verdict = decide(read_statement(show(claim), budget), budget, strict=True).verdict
    budget.check()
    return verdict == "proved"
