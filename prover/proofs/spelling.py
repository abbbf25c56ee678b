"""Terms with the words that the user wrote: `even(n)` and `f(C)`, for what the reader has unfolded."""

from prover.kernel.atoms import Numbering
from prover.syntax.printer import show
from prover.terms.nodes import Op, Term, make, numeral, with_args
from prover.terms.statement import Statement
from prover.terms.walk import fold, reduced, subterms


class Spelling:
    def __init__(self, *statements: Statement) -> None:
        self.of: dict[Term, Term] = {}  # each part that was typed with an abbreviation
        for statement in statements:
            for part in (*statement.conditions, statement.claim):
                if part in statement.written:
                    fold(statement.written[part], self._meaning)
        self.words = {term.data for term in subterms(*self.of.values()) if term.op is Op.SPELLED}

    def _meaning(self, term: Term, args: list[Term]) -> Term:
        plain = args[-1] if term.op is Op.SPELLED else with_args(term, args)
        if plain.args and plain is not term:  # a name may be the mere placeholder of an abbreviation
            self.of[plain] = term
        return plain

    def written(self, term: Term) -> Term:
        """Parity and rationality are spelled wherever they occur, if the user has spelled them anywhere."""
        if term in self.of or not term.args:
            return self.of.get(term, term)
        if membership := self._membership(term):
            return membership
        atom = term.args[0] if term.op is Op.NOT else term
        if atom.op is Op.DIVIDES and atom.args[0] is numeral(2) and self.words & {"even", "odd"}:
            return make(Op.SPELLED, self.written(atom.args[1]), term, data="even" if atom is term else "odd")
        if atom.op is Op.IN and atom.args[1] is make(Op.NUMBERS, data="Q") and self.words & {"rational", "irrational"}:
            return make(Op.SPELLED, self.written(atom.args[0]), term, data="rational" if atom is term else "irrational")
        return with_args(term, [self.written(arg) for arg in term.args])

    def _membership(self, term: Term) -> Term | None:
        """`(x, y) in S^-1`, for what a substitution has made of it."""
        if term.op is Op.AND and term.args[0].op is Op.IN:
            member, number = term.args[0].args[0], Numbering()
            for plain, spelled in self.of.items():
                if plain.op is Op.SET_OF and spelled.op is not Op.SET_OF and plain.args[0].sort == member.sort:
                    if number(reduced(make(Op.IN, member, plain))) == number(term):
                        return make(Op.IN, self.written(member), spelled)
        return None

    def quoted(self, term: Term) -> str:
        return f"`{show(self.written(term), most=160)}`"
