"""The scope at one place of a proof, in the core and in the language of statements."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from prover.proofs.steps.collecting import Ended
from prover.proofs.steps.judging import Standing
from prover.proofs.steps.workshop import Given
from prover.terms.nodes import Op, Term, joined
from prover.terms.statement import Domain


@dataclass
class Scope:
    standing: Standing
    domains: dict[str, Domain] = field(default_factory=dict)
    premises: list[Term] = field(default_factory=list)  # what was assumed, taken or granted; the rest follows from it
    hints: list[Term] = field(default_factory=list)  # those and the lines that follow
    is_doubtful: bool = False  # an assumption could not be read

    # What this block has added, and will hand to the one round it
    own: list[Given] = field(default_factory=list)
    own_blocks: list[Ended] = field(default_factory=list)
    granted: list[Term] = field(default_factory=list)
    own_hints: list[Term] = field(default_factory=list)

    def inner(self, names: Mapping[Term, Domain | None] = {}) -> "Scope":
        domains = self.domains | {name.data: domain for name, domain in names.items() if domain}
        return Scope(self.standing, domains, list(self.premises), list(self.hints), self.is_doubtful)

    def assume(self, line: Given, stated: Term | None) -> None:
        self.standing = self.standing.with_line(line, stated)
        self.premises += [stated] if stated else []
        self.hints += [stated] if stated else []

    def add(self, line: Given, stated: Term | None = None, is_granted: bool = False) -> None:
        self.standing = self.standing.with_line(line, stated)
        self.own.append(line)
        if stated:
            self._hint(stated)
        if stated and is_granted:
            self.grant(stated)

    def take_over(self, inner: "Scope", wrapped: Callable[[Term], Term]) -> None:
        """What a block has stated, in the form in which it stands after the block."""
        if inner.granted:
            self.grant(wrapped(joined(Op.AND, inner.granted)))
        for stated in inner.own_hints:
            self._hint(wrapped(stated))

    def _hint(self, stated: Term) -> None:
        self.hints.append(stated)
        self.own_hints.append(stated)

    def grant(self, stated: Term) -> None:
        self.premises.append(stated)
        self.granted.append(stated)

    def add_block(self, block: Ended) -> None:
        self.standing = replace(self.standing, blocks=(*self.standing.blocks, block))
        self.own_blocks.append(block)
