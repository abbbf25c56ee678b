"""Retells a certificate of the rule "axioms" as a two-column proof.

A lemma is unfolded where it is first used: as a supposition that fails, or as the rest of the argument. Only choices,
incidences and contradictions get a row. The logic between them goes into the reasons.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from prover.base.budget import Budget
from prover.kernel.circuit import TRUE
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.geometry.firstorder import Part, Shape, conjuncts_of
from prover.kernel.leaves.geometry.instances import Grounding, cited_literals, replay
from prover.kernel.leaves.geometry.rules import assumptions, closure
from prover.kernel.proof import Leaf, Proof
from prover.methods.geometry.with_lemmas import extended
from prover.proofs.geometry.phrases import Claim, free_letter, phrase
from prover.render.incidence import counted, listing
from prover.render.steps import Step, Table, say
from prover.terms.codec import Json
from prover.terms.nodes import Op
from prover.terms.sorts import LINE, POINT, Sort
from prover.terms.statement import Statement, System
from prover.terms.walk import Recursion, unwound

_MOST_ROWS = 100


@dataclass(eq=False)
class _Row:
    text: str
    depth: int  # how many suppositions are open
    support: "_Support"
    closes: "_Row | None" = None  # the supposition that this row discharges
    says: Sequence[int] = ()  # literals
    length: int = 0  # of the argument from that supposition


class _Again(NamedTuple):
    """The argument that ended in this row applies once more."""

    row: _Row


_Support = frozenset[str | _Row | _Again]  # a string is the name of an axiom
_NOTHING: _Support = frozenset()


class _Scope(NamedTuple):
    facts: dict[int, _Support]
    letters: dict[tuple[Sort, int], str]
    used: dict[Sort, int]  # how many letters the rows above have taken
    depth: int


def two_column_proof(statement: Statement, evidence: Evidence, budget: Budget) -> list[Step]:
    rows = _Narrator(statement, evidence, budget).rows
    axioms = cast(System, statement.system).axioms
    cited = {reason for row in rows for reason in row.support}
    needed, unneeded = ([name for name in axioms if (name in cited) == wanted] for wanted in (True, False))
    basis = f"It uses {_axioms(needed)}" if needed else "It uses logic alone"
    steps: list[Step] = [
        say(
            "The proof is by contradiction, and holds in every model, whether finite, infinite or empty. ",
            f"{basis}, but not {listing(unneeded).replace(' and ', ' or ')}." if needed and unneeded else f"{basis}.",
        )
    ]
    depth = max(row.depth for row in rows)
    while depth and sum(row.depth <= depth for row in rows) > _MOST_ROWS:
        depth -= 1
    shown = [row for row in rows if row.depth <= depth]
    numbers = {row: number for number, row in enumerate(shown, 1)}
    table = [[f"{numbers[row]}.", "| " * row.depth + row.text, _reason(row, numbers)] for row in shown]
    if len(table) > _MOST_ROWS:
        table[_MOST_ROWS - 5 : -4] = [["...", f"{len(table) - _MOST_ROWS + 1} rows are left out.", ""]]
    steps.append(Table(["", "statement", "reason"], table))
    if len(table) < len(rows):
        steps.append(say(f"This is an outline. The whole proof has {len(rows):,} rows, and the kernel checked it all."))
    return steps


def proof_with_lemmas(statement: Statement, proof: Proof, budget: Budget) -> list[Step]:
    """The last leaf of the proof has the lemmas among its axioms."""
    leaf, system = cast(Leaf, proof.lemmas[-1][-1]), cast(System, statement.system)
    lemmas = [lemma for lemma in statement.lemmas if closure(lemma.statement.goal) in (leaf.axioms or ())]
    return two_column_proof(replace(statement, system=extended(system, lemmas)), leaf.evidence, budget)


class _Narrator:
    def __init__(self, statement: Statement, evidence: Evidence, budget: Budget) -> None:
        self._ground, self._budget = Grounding(assumptions(statement), budget), budget
        self._clauses = replay(self._ground, evidence, budget)
        self._literal = cited_literals(self._ground, evidence, budget)
        self._steps: list[Json] = [["truth"], ["assumptions"], *evidence["steps"]]
        self._told: dict[int, _Support] = {}  # how to cite each lemma that has been unfolded
        self.rows = [_Row("Suppose that the statement is false.", 0, _NOTHING)]
        sources: list[str | _Row] = [*cast(System, statement.system).axioms, self.rows[0]]
        self._assumed = {
            self._ground.literal(Part(part.positive, part.shape, ()), ()): frozenset([source])
            for source, formula in zip(sources, self._ground.assumed, strict=True)
            for part in conjuncts_of(formula)
        }
        scope = _Scope({}, {}, {POINT: 0, LINE: 0}, 0)
        support = unwound(self._contradiction(len(self._clauses) - 1, scope))
        self.rows.append(_Row("Contradiction. So the statement is true.", 0, support))

    def _contradiction(self, number: int, outer: _Scope) -> Recursion[_Support]:
        """Argue from facts that deny this clause, and return what the contradiction rests on."""
        self._budget.check()
        clause, rule, arguments = self._clauses[number], self._steps[number][0], self._steps[number][1:]
        facts = {TRUE: _NOTHING} | {-literal: outer.facts[-literal] for literal in clause}
        if number in self._told or rule not in ("lemma", "witness"):
            return self._told.get(number, _NOTHING).union(*facts.values())
        scope, start = _Scope(facts, dict(outer.letters), dict(outer.used), outer.depth), len(self.rows)
        if rule == "witness":
            self._choose(clause, self._literal[arguments[2]], arguments[3], scope)
        for premise in arguments[1]:
            forced = next((literal for literal in self._clauses[premise] if -literal not in facts), None)
            if forced is None:
                break
            if forced not in facts:
                facts[forced] = yield self._fact(forced, premise, scope)
        support: _Support = yield self._contradiction(premise, scope)
        rows = self.rows[start:]
        self._told[number] = frozenset([_Again(rows[0])]) if rows else support.difference(*outer.facts.values())
        self._told[number] |= {reason for reason in support if isinstance(reason, str) and not rows}
        return support

    def _fact(self, literal: int, premise: int, scope: _Scope) -> Recursion[_Support]:
        """The premise forces the literal. Say so if that is news, with the case that it rules out if that is long."""
        supposition, start = _Row("", scope.depth + 1, _NOTHING, says=self._parts(-literal)), len(self.rows)
        self.rows.append(supposition)
        facts = {-other: scope.facts[-other] for other in self._clauses[premise] if other != literal}
        inner = scope._replace(facts=facts | {-literal: frozenset([supposition])}, depth=scope.depth + 1)
        support: _Support = yield self._contradiction(premise, inner)
        if len(self.rows) > start + 1:
            supposition.text = f"Suppose that {self._phrase(-literal, scope)}."
            self.rows.append(_Row("Contradiction.", inner.depth, support))
            block = self.rows[start:]
            outside = _NOTHING.union(*(row.support for row in block)).difference(block)
            self.rows.append(
                _Row(
                    f"So {self._phrase(literal, scope)}.",
                    scope.depth,
                    outside,
                    supposition,
                    self._parts(literal),
                    len(block),
                )
            )
            self._told[premise] = frozenset([_Again(self.rows[-1])])
            return frozenset([self.rows[-1]])
        self.rows.pop()
        support = self._assumed.get(literal, support - {supposition})
        head = self._ground.atoms[abs(literal)][0]
        if isinstance(head, Shape) and head.op is Op.ON and not self._restates(literal, support):
            self.rows.append(_Row(f"Then {self._phrase(literal, scope)}.", scope.depth, support))
            return frozenset([self.rows[-1]])
        return support

    def _restates(self, literal: int, support: _Support) -> bool:
        return len(support) == 1 and all(isinstance(row, _Row) and literal in row.says for row in support)

    def _parts(self, literal: int) -> list[int]:
        head = self._ground.atoms[abs(literal)][0]
        is_conjunction = literal > 0 and isinstance(head, Shape) and head.op is Op.AND
        return self._ground.conjuncts(literal) if is_conjunction else [literal]

    def _choose(self, clause: list[int], atom: int, name: int, scope: _Scope) -> None:
        ground, shape = self._ground, self._ground.shape(atom, Op.COUNT)
        others = [self._letter(shape.over, other, scope) for other in sorted(ground.names(clause, shape.over))]
        scope.letters.pop((shape.over, name), None)
        letter = self._letter(shape.over, name, scope)
        body = self._claim(atom, scope).part(shape.parts[0], letter).conjuncts()
        # What says only that further things exist is told when they are chosen.
        told = [part for part in body if not (part.positive and part.shape.least == 1 and part.shape.depth > 1)]
        text = f"Take a {shape.over.kind} {letter}"
        if others:
            text += f" other than {listing(others)}"
        lacking = [-ground.body(atom, other) for other in ground.names(clause, shape.over)]
        support = scope.facts[atom].union(*(scope.facts.get(literal, _NOTHING) for literal in lacking))
        self.rows.append(
            _Row(
                f"{text} such that {phrase(*told)}." if told else f"{text}.",
                scope.depth,
                support,
                says=self._parts(ground.body(atom, name)),
            )
        )
        scope.facts[ground.present(shape.over, name)] = _NOTHING
        scope.facts.setdefault(ground.body(atom, name), frozenset([self.rows[-1]]))

    def _phrase(self, literal: int, scope: _Scope) -> str:
        head, names = self._ground.atoms[abs(literal)]
        if isinstance(head, Shape):
            return phrase(self._claim(literal, scope))
        return f"there is {'a' if literal > 0 else 'no'} such {head.kind} {self._letter(head, names[0], scope)}"

    def _claim(self, literal: int, scope: _Scope) -> Claim:
        shape, names = cast(tuple[Shape, tuple[int, ...]], self._ground.atoms[abs(literal)])
        letters = [self._letter(sort, name, scope) for sort, name in zip(shape.sorts, names, strict=True)]
        return Claim(literal > 0, shape, tuple(letters))

    def _letter(self, sort: Sort, name: int, scope: _Scope) -> str:
        if (sort, name) not in scope.letters:
            scope.letters[sort, name] = free_letter(sort, scope.used[sort])
            scope.used[sort] += 1
        return scope.letters[sort, name]


def _reason(row: _Row, numbers: dict[_Row, int]) -> str:
    if row.closes in numbers:
        return f"{numbers[row.closes]} to {numbers[row] - 1}"
    earlier = sorted(numbers[reason] for reason in row.support if reason in numbers)
    axioms = sorted(reason for reason in row.support if isinstance(reason, str))
    repeated = {numbers.get(reason.row, 0) for reason in row.support if isinstance(reason, _Again)}
    parts = [", ".join(axioms), ", ".join(map(str, earlier))]
    if row.closes:
        parts = [f"the other case fails in {counted(row.length, 'row')}"]
    elif repeated:
        parts.append("as for " + ", ".join(map(str, sorted(repeated))) if all(repeated) else "as in a case left out")
    return "; ".join(filter(None, parts))


def _axioms(names: Iterable[str]) -> str:
    names = list(names)
    return f"the {'axioms' if len(names) > 1 else 'axiom'} {listing(names)}"
