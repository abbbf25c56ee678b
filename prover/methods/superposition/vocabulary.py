"""The symbols of a search, and the translation between its terms and those of the core."""

from collections.abc import Sequence
from typing import NamedTuple

from prover.base.errors import LimitReached, NotApplicable
from prover.methods.superposition.clauses import Literal, Witness
from prover.methods.superposition.nodes import LARGEST_TERM, TRUE, Node, Symbol
from prover.terms.nodes import Op, Term, applied, make, negated, paired, unpaired, var
from prover.terms.sorts import ELEMENT, PROPOSITION, SET, Sort, map_of
from prover.terms.walk import substitute


class Abbreviation(NamedTuple):
    """What a symbol of the search alone stands for. The written proof spells it out, so it needs no definition."""

    parameters: tuple[Term, ...]
    body: Term


class Vocabulary:
    def __init__(self) -> None:
        self.meanings: dict[Symbol, Term | Abbreviation] = {}
        self.witnesses: list[Witness] = []  # each may mention those before it
        self._symbols: dict[Term, Symbol] = {}

    def abbreviation(self, parameters: Sequence[Term], body: Term) -> Symbol:
        return self._new_symbol(Abbreviation(tuple(parameters), body), len(parameters), body.sort)

    def witness(self, quantified: Term, parameters: Sequence[Term]) -> Witness:
        sort = map_of(paired(parameters).sort, ELEMENT) if parameters else ELEMENT
        self.witnesses.append(Witness(var(f"witness {len(self.witnesses)}", sort), quantified, tuple(parameters)))
        return self.witnesses[-1]

    def literal(self, positive: bool, atom: Term, variables: dict[Term, Node]) -> Literal:
        if atom.op is Op.EQ and atom.args[0].sort == ELEMENT:
            return positive, self._node(atom.args[0], variables), self._node(atom.args[1], variables)
        return positive, self._node(atom, variables), TRUE

    def formula(self, literal: Literal, terms: dict[Node, Term]) -> Term:
        positive, left, right = literal
        atom = self.term(left, terms)
        if right is not TRUE:
            atom = make(Op.EQ, atom, self.term(right, terms))
        return atom if positive else negated(atom)

    def term(self, node: Node, terms: dict[Node, Term]) -> Term:
        """The core's term. `terms` has those of the variables, and remembers the others."""
        if node not in terms:
            meaning = self.meanings[node.symbol]
            args = [self.term(arg, terms) for arg in node.args]
            if isinstance(meaning, Abbreviation):
                terms[node] = substitute(meaning.body, dict(zip(meaning.parameters, args, strict=True)))
            elif meaning.sort == SET:
                terms[node] = make(Op.IN, args[0], meaning)
            else:
                terms[node] = applied(meaning, *args) if args else meaning
        return terms[node]

    def _node(self, term: Term, variables: dict[Term, Node]) -> Node:
        if term in variables:
            return variables[term]
        if term.op is Op.APPLY:
            head, args = term.args[0], unpaired(term.args[1])
        elif term.op is Op.IN:
            head, args = term.args[1], [term.args[0]]
        else:
            head, args = term, []
        if head.op is not Op.VAR or any(arg.sort != ELEMENT for arg in args):
            raise NotApplicable("superposition takes only first-order formulas")
        if head not in self._symbols:
            self._symbols[head] = self._new_symbol(head, len(args), term.sort)
        node = self._symbols[head].at(tuple(self._node(arg, variables) for arg in args))
        if node.size > LARGEST_TERM:
            raise LimitReached(f"superposition takes terms of at most {LARGEST_TERM} symbols")
        return node

    def _new_symbol(self, meaning: Term | Abbreviation, arity: int, sort: Sort) -> Symbol:
        symbol = Symbol(len(self.meanings), arity, is_predicate=sort == PROPOSITION)
        self.meanings[symbol] = meaning
        return symbol
