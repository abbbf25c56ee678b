"""A proof of the core: typed, frozen lines. Each adds one formula to the scope, and `core.py` says which."""

from dataclasses import dataclass, field

from prover.kernel.evidence import Evidence
from prover.terms.nodes import Term
from prover.terms.sorts import Sort
from prover.terms.statement import Domain

Hints = tuple[tuple[tuple[int, ...], tuple[int, ...]], ...]  # as `clauses.check_refutation` takes them


@dataclass(frozen=True, slots=True)
class Line:
    reason: str = field(default="", kw_only=True)  # for people; the kernel ignores it


@dataclass(frozen=True, slots=True)
class Block(Line):
    """`forall names: assumption -> C`, where the inner lines assume the assumption, if any, and end in C."""

    names: tuple[Term, ...]
    assumption: Term | None
    lines: tuple[Line, ...]


@dataclass(frozen=True, slots=True)
class Instance(Line):
    """`(forall xs: p) -> p[terms]`, or `p[terms] -> (exists xs: p)`."""

    quantified: Term
    terms: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Take(Line):
    """`forall parameters: (exists x: p) -> p[symbol(parameters)]`, or the same with `p[...] -> (forall x: p)`."""

    quantified: Term
    symbol: Term
    parameters: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Equal(Line):
    """`left = right -> context[left] = context[right]`, with each side in the place of the variable `hole`."""

    left: Term
    right: Term
    hole: Term
    context: Term


@dataclass(frozen=True, slots=True)
class Logic(Line):
    """The formula, which follows by the connectives alone from the lines at these places in the scope."""

    formula: Term
    cited: tuple[int, ...]
    hints: Hints


@dataclass(frozen=True, slots=True)
class Leaf(Line):
    """The meaning of a statement that a leaf proves. It names its sequences, and has axioms if it is of geometry.

    A proof of arithmetic may use the `laws`, each under its name.
    """

    claim: Term
    conditions: tuple[Term, ...]
    domains: tuple[tuple[str, Domain], ...]
    sequences: tuple[str, ...]
    axioms: tuple[Term, ...] | None
    evidence: Evidence
    laws: tuple[tuple[str, "Cite"], ...] = ()


@dataclass(frozen=True, slots=True)
class Cite(Line):
    """The axiom of this name, or an earlier lemma, with other sorts in the place of some simple ones."""

    source: str | Term
    sorts: tuple[tuple[Sort, Sort], ...] = ()


@dataclass(frozen=True, slots=True)
class Unfold(Line):
    """Of this call's word: `forall parameters: defined(body) -> word(parameters) has a value, and is the body`."""

    call: Term


@dataclass(frozen=True, slots=True)
class Example:
    """Terms for some of the names of a statement, once other sorts have taken the place of some simple ones."""

    values: tuple[tuple[Term, Term], ...] = ()
    sorts: tuple[tuple[Sort, Sort], ...] = ()


@dataclass(frozen=True, slots=True)
class Proof:
    """A lemma is the last formula of its lines.

    The last formula of `lines` is the statement's meaning, or in a refutation that it fails at the `counterexample`.
    """

    lemmas: tuple[tuple[Line, ...], ...]
    lines: tuple[Line, ...]
    counterexample: Example | None = None
