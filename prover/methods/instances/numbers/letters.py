"""Between terms and the kernel's polynomials. A letter stands for each number that the algebra cannot look into."""

from collections.abc import Callable, Collection
from typing import Any

from prover.algebra.normal_terms import written
from prover.kernel.leaves.numbers.functions import variable
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.kernel.leaves.numbers.translation import Translation
from prover.methods.instances.unknowns import Domains
from prover.terms.nodes import BINDERS, Op, Term, truth, var, with_args
from prover.terms.sorts import NUMBER, PROPOSITION
from prover.terms.statement import Statement
from prover.terms.walk import Recursion, free_in, substitute, unwound

_ALGEBRAIC = {Op.VAR, Op.NUMERAL, Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.MOD, Op.FLOOR, Op.CEIL, Op.ABS, Op.SQRT}
_HIGHEST_POWER = 12


class Letters:
    def __init__(self, domains: Domains) -> None:
        self.domains = domains
        self.terms: dict[Term, Term] = {}  # for which the letters stand
        self._letters: dict[Term, Term] = {}
        self._translation = Translation(Statement(truth(True)))

    def hiding(self, root: Term, is_hidden: Callable[[Term], bool]) -> Term:
        """The term with a letter for each of the outermost such numbers."""
        done: dict[Term, Term] = {}

        def visit(term: Term) -> Recursion[Term]:
            if term not in done:
                if term.sort == NUMBER and term.args and is_hidden(term):
                    done[term] = self._letter(term)
                elif term.op in BINDERS and term.sort != PROPOSITION:
                    done[term] = term
                else:
                    args = []
                    for arg in term.args:
                        args.append((yield visit(arg)))
                    done[term] = with_args(term, args)
            return done[term]

        return unwound(visit(root))

    def shown(self, term: Term, keeping: Collection[Term] = ()) -> Term:
        """The term without letters, but for these."""
        while letters := [name for name in free_in(term) if name in self.terms and name not in keeping]:
            term = substitute(term, {letter: self.terms[letter] for letter in letters})
        return term

    def normal(self, term: Term) -> Any:
        """The `Poly` of a number, or the `Formula` of a relation."""
        term = self.hiding(term, lambda part: not _is_algebraic(part))
        scope = {name: Poly.of(self.atom(name)) for name in free_in(term)}
        return self._translation.meaning(term, scope)[0]

    def atom(self, name: Term) -> Atom:
        return variable(name.data, "Z" if self.domains.is_whole(name) else "R").as_atom()

    def standing_for(self, name: Atom, keeping: Collection[Term] = ()) -> Term:
        return self.shown(var(name.data[0]), keeping)

    def term(self, x: Poly, keeping: Collection[Term] = ()) -> Term:
        return self.shown(written(x), keeping)

    def _letter(self, term: Term) -> Term:
        if term not in self._letters:
            letter = self._letters[term] = var(f"${len(self.terms)}")
            self.terms[letter], self.domains.known[letter] = term, self.domains.of(term)
        return self._letters[term]


def _is_algebraic(number: Term) -> bool:
    if number.op is Op.POW:
        return number.args[1].op is Op.NUMERAL and number.args[1].data in range(_HIGHEST_POWER + 1)
    return number.op in _ALGEBRAIC
