"""What all the steps of one proof share."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from prover.base.budget import SECOND, current_budget
from prover.base.errors import GaveUp
from prover.base.lazy import lazily
from prover.kernel.atoms import Numbering
from prover.kernel.definedness import all_of, provided, reading
from prover.kernel.meaning import Translation
from prover.methods.instances.citations import Citation
from prover.methods.turns import to_the_end
from prover.methods.writing import Fact, Writer
from prover.terms.nodes import Op, Term, make, var
from prover.terms.sorts import Sort
from prover.terms.statement import Recurrence, Statement
from prover.terms.walk import fresh_name, names_in, subterms

_conclusion = lazily("prover.methods.instances.conclusion")
_ground = lazily("prover.methods.instances.ground")
_search = lazily("prover.methods.instances.search")

Trail = tuple[Citation, ...]


class Role(Enum):
    EVIDENT = auto()  # a domain, a declaration, or that a term has a value
    HYPOTHESIS = auto()
    INDUCTION = auto()  # its hypothesis
    LINE = auto()


@dataclass(frozen=True, eq=False)
class Given:
    """A formula in scope, as a citation. Without a place it is only supposed, by one who plans a proof."""

    formula: Term
    role: Role
    place: int = -1

    def write(self, writer: Writer) -> list[Fact]:
        return [Fact(self.formula, self.place)]


@dataclass(frozen=True, eq=False)
class Searched:
    """A formula that the general search has found to be valid."""

    formula: Term
    citations: Sequence[Citation]
    shop: "Workshop"

    def write(self, writer: Writer) -> list[Fact]:
        setting = _ground.Setting(writer.taken, (), self.shop.recurrences)
        with writer.block([]) as block:  # its witnesses stay inside
            _conclusion.conclude(writer, setting, self.formula, self.citations)
        return [block.fact]


def axioms_of(statement: Statement) -> dict[str, Term]:
    """Those that are in scope, by labels such as `G.unit`."""
    system = statement.system
    if system is None or system.is_geometry:
        return {}
    return {f"{system.name}.{name}": axiom for name, axiom in system.axioms.items()}


class Workshop:
    def __init__(self, statement: Statement, recurrences: Mapping[str, Recurrence], names: Iterable[str] = ()) -> None:
        self.recurrences = recurrences
        self.translation = Translation(names_in(statement.goal) | set(statement.domains), statement.is_first_order)
        for name in (*statement.variables, *statement.families.values()):
            self.translation.within(name)  # this names its universe, which a lemma may need before any line does
        self.number, self._in_the_core = Numbering(), dict[Term, Term]()
        self.unique_existences: set[Term] = set()  # what each `exists unique` has become in the core
        self.taken = {*names_in(statement.goal), *names, "U", "Indices"}
        self.declared = {name: self.core(statement.declarations[name].of(name)) for name in statement.declarations}
        self.axioms = {label: self.core(axiom) for label, axiom in axioms_of(statement).items()}
        self.sources = {self.core(declaration.source) for declaration in statement.declarations.values()}
        self.has_dots = False  # the text writes a sum as `1 + 2 + ... + n`, which does not show where its index starts
        self.proofs: dict[Hashable, Citation | None] = {}  # what has been tried, by leaves and by the search

    def core(self, term: Term) -> Term:
        """A statement's term, in the core."""
        if term not in self._in_the_core:
            self._in_the_core[term] = self.translation.of(reading(term).value)
            counts = (part for part in subterms(term) if part.op is Op.COUNT and part.data == ("exactly", 1))
            self.unique_existences.update(map(self.core, counts))
        return self._in_the_core[term]

    def has_a_value(self, term: Term) -> Term:
        return self.translation.of(reading(term).defined)

    def axioms_in(self, trail: Trail) -> list[str]:
        lines = {line.formula for line in trail if isinstance(line, Given) and line.role is Role.HYPOTHESIS}
        return [label for label, axiom in self.axioms.items() if axiom in lines]

    def new(self, sort: Sort) -> Term:
        """A name that no line has. A pair gets one for each component."""
        return make(Op.PAIR, *map(self.new, sort.parts)) if sort.kind == "pair" else self.new_name(sort)

    def new_name(self, sort: Sort) -> Term:
        name = fresh_name("w", self.taken)
        self.taken.add(name)
        return var(name, sort)

    def is_universe(self, collection: Term) -> bool:
        if collection.op in (Op.CROSS, Op.POWERSET):
            return all(map(self.is_universe, collection.args))
        is_reals = collection.op is Op.NUMBERS and collection.data == "R"
        return is_reals or collection in self.translation.universes.values()

    def goes_without_saying(self, atom: Term) -> bool:
        """Whether it only says that something lies in the universe."""
        return atom.op in (Op.IN, Op.SUBSET) and self.is_universe(atom.args[1])

    def searched(self, premises: Sequence[Term], goal: Term, work: float = SECOND / 2) -> Citation | None:
        formula = provided(all_of(premises), goal)
        if ("search", formula) not in self.proofs:
            budget, setting = current_budget(), _ground.Setting(self.taken, (), self.recurrences)
            try:
                citations = to_the_end(_search.contradiction(setting, formula, True, budget.share(work=work)))
            except GaveUp:
                budget.check(0)
                citations = None
            self.proofs["search", formula] = None if citations is None else Searched(formula, citations, self)
        return self.proofs["search", formula]
