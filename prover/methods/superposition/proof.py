"""Writes a refutation as lines of the core: one block for each clause that the empty clause needs."""

from collections.abc import Iterator, Sequence

from prover.methods.superposition.clauses import (
    Assumed,
    Clause,
    Ground,
    Instance,
    Normalisation,
    Opened,
    Reading,
    Replacement,
    Transitivity,
    Witness,
    Witnessed,
    replaced_in,
    sides_of,
)
from prover.methods.superposition.nodes import VARIABLE, VARIABLES, Node, replaced, subnodes
from prover.methods.superposition.vocabulary import Vocabulary
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import Op, Term, equal, for_all, joined
from prover.terms.sorts import ELEMENT
from prover.terms.walk import Recursion, substitute, unwound

_HOLE = Node(VARIABLE, (), 1, 0)

_Step = Reading | Instance | Replacement | Transitivity


def write_refutation(writer: Writer, assumptions: Sequence[Fact], vocabulary: Vocabulary, empty: Clause) -> Fact:
    derivation: dict[Clause, list[_Step]] = {}
    unwound(_collect(empty, derivation))
    scribe = _Scribe(writer, assumptions, vocabulary)
    readings = [step for steps in derivation.values() for step in steps if isinstance(step, Reading)]
    scribe.name_witnesses({step.witness for each in readings for step in each.steps if isinstance(step, Witnessed)})
    for clause, steps in derivation.items():
        scribe.write(clause, steps)
    return scribe.facts[empty]


def _collect(clause: Clause, derivation: dict[Clause, list[_Step]]) -> Recursion[None]:
    """Add the clause after its ancestors."""
    steps = list(_single_steps(clause.grounds))
    for step in steps:
        if isinstance(step, Instance) and step.clause not in derivation:
            yield _collect(step.clause, derivation)
    derivation[clause] = steps


def _single_steps(grounds: Sequence[Ground]) -> Iterator[_Step]:
    for ground in grounds:
        if not isinstance(ground, Normalisation):
            yield ground
            continue
        literals, steps = ground
        while redexes := [node for node in subnodes(sides_of(literals)) if node in steps]:
            old = min(redexes, key=lambda node: node.size)
            new, equation = steps[old]
            yield equation
            yield Replacement(literals, old, new)
            literals = replaced_in(literals, old, new)


class _Scribe:
    def __init__(self, writer: Writer, assumptions: Sequence[Fact], vocabulary: Vocabulary) -> None:
        self.writer, self.assumptions, self.vocabulary = writer, assumptions, vocabulary
        self.facts: dict[Clause, Fact] = {}
        self._by_formula: dict[Term, Fact] = {}  # clauses that differ only in abbreviations say the same
        self._takes: dict[Witness, Fact] = {}
        self._witness_names: dict[Term, Term] = {}
        self._names: list[Term] = []  # for the variables of a clause; every block uses them afresh
        self._hole, self._anything = writer.new("hole", ELEMENT), writer.new("any", ELEMENT)
        self._terms: dict[Node, Term] = {}  # in the block that is being written

    def name_witnesses(self, needed: set[Witness]) -> None:
        for witness in sorted(self.vocabulary.witnesses, key=lambda witness: witness not in needed):
            self._witness_names[witness.function] = self.writer.new("w1", witness.function.sort)
        for witness in filter(needed.__contains__, self.vocabulary.witnesses):
            names = self._first_names(len(witness.parameters))
            quantified = self._named(substitute(witness.quantified, dict(zip(witness.parameters, names, strict=True))))
            self._takes[witness] = self.writer.take(quantified, self._witness_names[witness.function], names)

    def write(self, clause: Clause, steps: Sequence[_Step]) -> None:
        variables = clause.variables()
        names = self._first_names(len(variables))
        self._terms = dict.fromkeys(VARIABLES, self._anything)
        self._terms.update([*zip(variables, names, strict=True), (_HOLE, self._hole)])
        body = self._named(joined(Op.OR, [self.vocabulary.formula(each, self._terms) for each in clause.literals]))
        formula = for_all(names, body)
        if formula not in self._by_formula:
            with self.writer.block(names, reason=clause.rule) as block:
                self.writer.logic(body, *[fact for step in steps for fact in self._facts(step)])
            self._by_formula[formula] = block.fact
        self.facts[clause] = self._by_formula[formula]

    def _facts(self, step: _Step) -> Iterator[Fact]:
        match step:
            case Reading():
                yield from self._read(step)
            case Instance(clause, bindings):
                values = [self._term(bindings.get(variable, variable)) for variable in clause.variables()]
                yield from self._at(self.facts[clause], values)
            case Transitivity(first, middle, last):
                context = equal(self._term(first), self._hole)
                yield self.writer.equal(self._term(middle), self._term(last), self._hole, context)
            case Replacement(literals, old, new) if self._term(old) is not self._term(new):
                for _, left, right in literals:
                    holed = replaced(left, old, _HOLE), replaced(right, old, _HOLE)
                    if holed != (left, right):
                        context = self._named(self.vocabulary.formula((True, *holed), self._terms))
                        yield self.writer.equal(self._term(old), self._term(new), self._hole, context)

    def _read(self, reading: Reading) -> Iterator[Fact]:
        names = {name: self._terms[node] for name, node in reading.variables.items()}
        for step in reading.steps:
            match step:
                case Assumed(place):
                    yield self.assumptions[place]
                case Opened(quantified, variable):
                    yield self.writer.instance(self._named(substitute(quantified, names)), names[variable])
                case Witnessed(witness, arguments):
                    yield from self._at(self._takes[witness], [names[argument] for argument in arguments])

    def _at(self, fact: Fact, values: Sequence[Term]) -> Iterator[Fact]:
        yield fact
        if values:
            yield self.writer.instance(fact.formula, *values)

    def _term(self, node: Node) -> Term:
        return self._named(self.vocabulary.term(node, self._terms))

    def _named(self, term: Term) -> Term:
        return substitute(term, self._witness_names) if self._witness_names else term

    def _first_names(self, count: int) -> list[Term]:
        while len(self._names) < count:
            self._names.append(self.writer.new("x1", ELEMENT))
        return self._names[:count]
