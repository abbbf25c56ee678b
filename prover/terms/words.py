"""Words: functions and predicates of numbers that carry their own definitions, such as `gcd` or a user's recursion."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from prover.terms.nodes import QUANTIFIERS, Op, Term, make, unpaired, with_args
from prover.terms.sorts import NUMBER, PROPOSITION, bases
from prover.terms.walk import fold, free_in, subterms


@dataclass(frozen=True)
class Word:
    """The data of a term `WORD(arguments)`. Two words are one exactly when they are defined alike.

    `equations` is `name(parameters) = body`, or a conjunction of those for words that call each other. There each name
    is a variable for a map. A word has a value where running its equation ends with one. The foundation's own words
    have a `domain`, and are trusted to end just where all their arguments lie in it.
    """

    name: str
    equations: Term
    domain: Literal["N", "Z"] | None = None

    def __str__(self) -> str:
        return self.name

    def __call__(self, *arguments: Term) -> Term:
        return make(Op.WORD, *arguments, data=self)

    @cached_property
    def head(self) -> Term:
        """`name(parameters)`, as the equations have it."""
        return self._sides[self.name][0]

    @cached_property
    def parameters(self) -> list[Term]:
        return unpaired(self.head.args[1])

    @cached_property
    def group(self) -> list["Word"]:
        """The words that the equations define, this one among them."""
        return [self if name == self.name else Word(name, self.equations) for name in self._sides]

    @cached_property
    def body(self) -> Term:
        """The right side, with words in the place of the maps."""
        words = {word.head.args[0]: word for word in self.group}

        def rebuilt(term: Term, args: list[Term]) -> Term:
            if term.op is Op.APPLY and args[0] in words:
                return words[args[0]](*unpaired(args[1]))
            return with_args(term, args)

        return fold(self._sides[self.name][1], rebuilt)

    @cached_property
    def _sides(self) -> dict[str, tuple[Term, Term]]:
        """Raises `ValueError` unless the equations are definitions, since they may come from a certificate."""
        equations = self.equations.args if self.equations.op is Op.AND else (self.equations,)
        if not all(each.op in (Op.EQ, Op.IFF) and each.args[0].op is Op.APPLY for each in equations):
            raise ValueError("a definition is an equation with a call on the left")
        maps = {each.args[0].args[0] for each in equations}
        if not all(name.op is Op.VAR for name in maps) or len({name.data for name in maps}) < len(equations):
            raise ValueError("each word has a name of its own")
        for equation in equations:
            _check_definition(equation.args[0], equation.args[1], maps)
        return {each.args[0].args[0].data: (each.args[0], each.args[1]) for each in equations}


def _check_definition(head: Term, body: Term, maps: set[Term]) -> None:
    parameters = unpaired(head.args[1])
    are_names = all(name.op is Op.VAR and name.sort == NUMBER for name in parameters)
    if not are_names or len(set(parameters)) < len(parameters) or head.sort not in (NUMBER, PROPOSITION):
        raise ValueError("a word takes distinct numbers, and gives a number or a truth value")
    if not free_in(body) <= {*parameters, *maps}:
        raise ValueError("a definition has a free name")
    for term in subterms(body):
        operands = term.args[1:] if term.op is Op.APPLY else term.args
        if term.op is Op.AT or not bases(term.sort) <= {NUMBER, PROPOSITION} or maps & {*operands}:
            raise ValueError("a definition speaks of numbers only")
        # `exists` passes over what has no value, so a word could get a value just because it has none.
        if term.op in QUANTIFIERS and not maps.isdisjoint(free_in(term)):
            raise ValueError("a definition calls itself under a quantifier")
