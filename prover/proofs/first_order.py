"""Explains a proof by superposition as numbered lines, which are read off its proof in the core."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count, islice
from typing import NamedTuple, cast

from prover.base.budget import Budget
from prover.kernel.format2 import proof_of
from prover.kernel.meaning import Translation
from prover.kernel.proof import Block, Cite, Instance, Line, Logic, Take
from prover.methods.finding import Finding
from prover.render.steps import Inline, Section, Step, say
from prover.terms.nodes import Op, Term, applied, equal, implies, joined, negated, truth, var
from prover.terms.sorts import ELEMENT
from prover.terms.statement import Statement
from prover.terms.walk import free_in, free_variables, substitute, subterms

_MOST_LINES = 40
_DENIAL = 0  # its place in the scope
_SUPPOSITION = "the supposition"


class _Entry(NamedTuple):
    formula: Term
    variables: Sequence[Term]  # it holds for all their values
    parents: frozenset[int] = frozenset()  # by their places in the scope
    sources: frozenset[str] = frozenset()  # the axioms, lemmas and premises that it uses directly
    witness: Term | None = None  # the one that it introduces


def explain(statement: Statement, finding: Finding, budget: Budget) -> list[Step]:
    if finding.evidence is None:
        return []
    entries = _Reader(statement).entries(_refutation_in(proof_of(finding.evidence).lines), budget)
    needed = [place for place in _ancestry(entries) if not _is_trivial(entries[place], entries)]
    shown = _outline(entries, needed)
    numbers = {place: number for number, place in enumerate(shown, 1)}

    opening: list[Inline] = ["Suppose that the statement fails."]
    if len(shown) < len(needed):
        opening.append(f" The proof has {len(needed):,} lines, and this outline keeps {len(shown)} of them.")
    if variables := max((entries[place].variables for place in shown), key=len):
        listed = [part for variable in variables for part in (", ", variable)][1:]
        opening += [" Each line holds for all ", *listed, "."]
    lines = [_told(entries, place, numbers) for place in budget.paced(shown)]
    return [Section("By contradiction", [say(*opening), *lines])]


def _refutation_in(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines of the block that assumes the denial."""
    block = next(line for line in lines if isinstance(line, Block))
    return block.lines if block.assumption else _refutation_in(block.lines)


class _Reader:
    def __init__(self, statement: Statement) -> None:
        self.taken = {name.data for name in statement.variables}
        translation = Translation(set(), has_all_elements=True)
        self.parts = {name: set(subterms(translation.of(part))) for name, part in _named_parts(statement)}

    def entries(self, lines: Sequence[Line], budget: Budget) -> dict[int, _Entry]:
        scope = dict(enumerate(lines, _DENIAL + 1))
        entries = {}
        for place, line in scope.items():
            budget.check()
            if isinstance(line, Take):
                entries[place] = self._witness(line)
            elif isinstance(line, Block):
                entries[place] = self._consequence(line, place, scope)
        return entries

    def _witness(self, take: Take) -> _Entry:
        letters = self._letters(take.parameters)
        witness = applied(take.symbol, *letters.values()) if letters else take.symbol
        quantified = substitute(take.quantified, letters)
        body = substitute(quantified.args[1], {quantified.args[0]: witness})
        return _Entry(body if quantified.op is Op.EXISTS else negated(body), list(letters.values()), witness=witness)

    def _consequence(self, block: Block, place: int, scope: Mapping[int, Line]) -> _Entry:
        last = cast(Logic, block.lines[-1])
        letters = self._letters(block.names)
        formula = _as_implication(substitute(last.formula, letters))
        parents = frozenset(cited for cited in last.cited if _DENIAL < cited < place)
        if any(isinstance(scope[parent], Cite) for parent in parents):
            return _Entry(formula, list(letters.values()), sources=frozenset([f"lemma {block.reason}"]))
        sources = ["all the cases"] if block.reason == "cases" else []
        if _DENIAL in last.cited:
            sources.append(self._source(block, [scope[parent] for parent in parents]))
        return _Entry(formula, list(letters.values()), parents, frozenset(sources))

    def _source(self, block: Block, parents: Sequence[Line]) -> str:
        """The part of the statement that a clause is read from, if only one has the formulas that it opens."""
        opened = [line.quantified for line in (*block.lines, *parents) if isinstance(line, Instance | Take)]
        known = {term for term in opened if any(term in terms for terms in self.parts.values())}
        if not opened and not parents:
            known = set(_atoms(cast(Logic, block.lines[-1]).formula))
        holders = [name for name, terms in self.parts.items() if known and known <= terms]
        return holders[0] if len(holders) == 1 else _SUPPOSITION

    def _letters(self, variables: Sequence[Term]) -> dict[Term, Term]:
        names = chain("xyzuv", (f"x{number}" for number in count(1)))
        unused = islice((var(name, ELEMENT) for name in names if name not in self.taken), len(variables))
        return dict(zip(variables, unused, strict=True))


def _named_parts(statement: Statement) -> Iterator[tuple[str, Term]]:
    if statement.system:
        yield from ((f"axiom {name}", axiom) for name, axiom in statement.system.axioms.items())
    claim, premises = statement.claim, list(statement.conditions)
    if claim.op is Op.IMPLIES and claim.data == "|-":
        listed, claim = claim.args
        premises += listed.args if listed.data == "," else [listed]
    yield from ((f"premise {number}", premise) for number, premise in enumerate(premises, 1))
    yield _SUPPOSITION, claim


def _atoms(clause: Term) -> list[Term]:
    return [literal.args[0] if literal.op is Op.NOT else literal for literal in _literals(clause)]


def _literals(clause: Term) -> Sequence[Term]:
    return clause.args if clause.op is Op.OR else [clause]


def _as_implication(clause: Term) -> Term:
    premises = [literal.args[0] for literal in _literals(clause) if literal.op is Op.NOT]
    conclusions = [literal for literal in _literals(clause) if literal.op is not Op.NOT]
    return implies(joined(Op.AND, premises), joined(Op.OR, conclusions)) if premises and conclusions else clause


def _ancestry(entries: Mapping[int, _Entry]) -> list[int]:
    """The places of the contradiction and of all that it rests on."""
    needed = {max(entries)}
    for place in reversed(list(entries)):
        if place in needed:
            needed |= entries[place].parents
    return sorted(needed)


def _is_trivial(entry: _Entry, entries: Mapping[int, _Entry]) -> bool:
    """Whether it is `t = t`, or an earlier equation the other way round."""
    if entry.formula.op is not Op.EQ or entry.witness:
        return False
    left, right = entry.formula.args
    return left is right or any(entries[parent].formula is equal(right, left) for parent in entry.parents)


def _outline(entries: Mapping[int, _Entry], needed: Sequence[int]) -> list[int]:
    """The lines to show: the shortest, and those that name their witnesses."""
    if len(needed) <= _MOST_LINES:
        return list(needed)
    derived = [place for place in needed if entries[place].witness is None]
    kept = sorted(derived, key=lambda place: len(subterms(entries[place].formula)))[:_MOST_LINES]
    mentioned = set().union(*(free_in(entries[place].formula) for place in kept))
    for place in reversed(needed):
        witness = entries[place].witness
        if witness and free_variables(witness)[0] in mentioned:
            kept.append(place)
            mentioned |= free_in(entries[place].formula)
    return sorted({*kept, needed[-1]})


def _told(entries: Mapping[int, _Entry], place: int, numbers: Mapping[int, int]) -> Step:
    entry, label = entries[place], f"({numbers[place]}) "
    if entry.witness:
        return say(label, "Choose ", entry.witness, " so that ", entry.formula, ", if that is possible.")
    sources, ancestors = set(entry.sources), set(entry.parents)
    for earlier in reversed(list(entries)):
        if earlier in ancestors and earlier not in numbers:
            sources |= entries[earlier].sources
            ancestors |= entries[earlier].parents
    cited = [f"({numbers[earlier]})" for earlier in sorted(ancestors) if earlier in numbers]
    reason = "from " + ", ".join([*sorted(sources), *cited]) if sources or cited else "by logic"
    return say(label, "A contradiction" if entry.formula is truth(False) else entry.formula, f", {reason}.")
