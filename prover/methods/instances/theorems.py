"""Closed formulas that a proof may cite: the entries of the library, the user's lemmas, and what a leaf has proved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

from prover import library
from prover.kernel.core import at_sorts
from prover.kernel.evidence import Evidence
from prover.kernel.meaning import meaning
from prover.methods.instances.matching import Match
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import Op, Term, equal, joined, make, truth
from prover.terms.sorts import Sort
from prover.terms.statement import Statement
from prover.terms.walk import free_in, opened, substitute, subterms

Sorts = tuple[tuple[Sort, Sort], ...]


@dataclass(eq=False)
class Theorem:
    name: str
    formula: Term
    proof: tuple[Statement, Evidence] | None = None  # None for an entry of the library
    _at_sorts: dict[Sorts, tuple[list[Term], Term]] = field(default_factory=dict)

    @cached_property
    def variables(self) -> list[Term]:
        return opened(self.formula)[0]

    @cached_property
    def body(self) -> Term:
        return opened(self.formula)[1]

    def at(self, **values: Term) -> "Use":
        """With a value for each variable, by its name."""
        match: Match | None = Match(self.variables)
        for variable in self.variables:
            match = match and match.extended(variable, values[variable.data])
        if match is None:
            raise TypeError(f"`{self.name}` does not take values of these sorts")
        return self.use(match)

    def about(self, term: Term) -> "Use | None":
        """At the values that make this term of its first part with that operator and with all the variables."""
        part = next((part for part in self._whole_parts if part.op is term.op), None)
        match = Match(self.variables).extended(part, term) if part else None
        return self.use(match) if match else None

    @cached_property
    def _whole_parts(self) -> list[Term]:
        return [part for part in subterms(self.body) if free_in(part) == set(self.variables)]

    def use(self, match: Match) -> "Use":
        """A variable without a value stands for itself."""
        values = tuple(match.values.get(variable, variable) for variable in self.variables)
        return Use(self, tuple(sorted(match.sorts.items())), values)

    def instance(self, sorts: Sorts, values: tuple[Term, ...]) -> Term:
        if sorts not in self._at_sorts:
            self._at_sorts[sorts] = opened(at_sorts(self.formula, dict(sorts)))
        variables, body = self._at_sorts[sorts]
        return substitute(body, dict(zip(variables, values, strict=True)))

    def cite(self, writer: Writer, sorts: Mapping[Sort, Sort]) -> Fact:
        return writer.proved(*self.proof, sorts) if self.proof else writer.known(self.name, sorts)


@dataclass(frozen=True)
class Use:
    """A theorem at some sorts and values."""

    theorem: Theorem
    sorts: Sorts
    values: tuple[Term, ...]

    @cached_property
    def formula(self) -> Term:
        return self.theorem.instance(self.sorts, self.values)

    def write(self, writer: Writer) -> list[Fact]:
        general = self.theorem.cite(writer, dict(self.sorts))
        if not self.values:
            return [general]
        return [general, writer.instance(general.formula, *self.values, reason=self.theorem.name)]


@cache
def known(name: str) -> Theorem:
    return Theorem(name, library.formula(name))


def proved(name: str, statement: Statement, evidence: Evidence) -> Theorem:
    return Theorem(name, meaning(statement), (statement, evidence))


# The entries that bring an atom one step nearer to the members, by its operator and that of its last argument.
_DEFINITIONS = {
    (Op.SUBSET, None): "subset",
    (Op.PSUBSET, None): "proper_subset",
    (Op.DISJOINT, None): "disjoint",
    (Op.EQ, None): "extensionality equal_pairs equal_components",
    (Op.IN, Op.EMPTY): "in_empty",
    (Op.IN, Op.LISTED): "in_listed",
    (Op.IN, Op.RANGE): "in_range",
    (Op.IN, Op.NUMBERS): "in_reals",
    (Op.IN, Op.UNION): "in_union",
    (Op.IN, Op.INTERSECT): "in_intersection",
    (Op.IN, Op.DIFFERENCE): "in_difference",
    (Op.IN, Op.SYMDIFF): "in_symmetric_difference",
    (Op.IN, Op.CROSS): "in_product components_in_product",
    (Op.IN, Op.POWERSET): "in_powerset",
    (Op.IN, Op.BIG_UNION): "in_union_of_range in_union_of_family",
    (Op.IN, Op.BIG_INTERSECT): "in_intersection_of_range in_intersection_of_family",
}


def definition(atom: Term) -> Use | None:
    """The entry `atom <-> ...`, if there is one."""
    if atom.op is Op.EQ and not atom.args[0].sort.parts:
        return None
    for name in _DEFINITIONS.get((atom.op, atom.args[1].op if atom.op is Op.IN else None), "").split():
        axiom = known(name)
        if match := Match(axiom.variables).extended(axiom.body.args[0], atom):
            return axiom.use(match)
    return None


_POINTWISE = {Op.COMPLEMENT: Op.NOT, Op.UNION: Op.OR, Op.INTERSECT: Op.AND, Op.SYMDIFF: Op.XOR}


def unfolding(atom: Term) -> Term | None:
    """What the atom says, one step nearer to the members. It may have a statement's `U`, complements and chains."""
    if atom.op is Op.IN:
        member, collection = atom.args
        if collection.op is Op.UNIVERSE:
            return truth(True)
        if collection.op is Op.LISTED:
            return joined(Op.OR, [equal(member, listed) for listed in collection.args])
        if collection.op in _POINTWISE:
            return make(_POINTWISE[collection.op], *(make(Op.IN, member, part) for part in collection.args))
    use = definition(atom)
    return use.formula.args[1] if use else None
