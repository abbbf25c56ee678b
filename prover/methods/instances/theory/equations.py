"""The relations of a scene as polynomials, and the citation of what follows from them."""

from collections.abc import Sequence
from functools import cached_property

from prover.algebra.multivariate import atom_of, polynomial_of, term_of
from prover.base.budget import SECOND
from prover.base.errors import GaveUp
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.methods.instances.arithmetic import clash_of
from prover.methods.instances.citations import Citation
from prover.methods.instances.scene import Scene
from prover.methods.instances.shapes import replaced
from prover.methods.instances.theorems import known
from prover.methods.instances.unknowns import is_arithmetic, outermost
from prover.terms.nodes import Op, Term, in_domain, var
from prover.terms.walk import substitute

_RING = (Op.NUMERAL, Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW)
_WORK = SECOND / 2  # for a leaf


class Equations:
    """Each number that is no polynomial in others is a letter."""

    def __init__(self, scene: Scene, failures: set[Term]) -> None:
        self.scene, self._failures = scene, failures
        self.letters: dict[Atom, Term] = {}

    @cached_property
    def zeros(self) -> dict[Term, Poly]:
        """The equations that hold in the scene, each as the difference of its sides."""
        atoms = (atom for atom, holds in self.scene.atoms.items() if holds and atom.op is Op.EQ and is_arithmetic(atom))
        return {atom: zero for atom in atoms if (zero := self.difference(*atom.args))}

    def polynomial(self, number: Term) -> Poly:
        """One that is too large to multiply out is a letter too."""
        letters = {term: self._letter(term) for term in outermost(number, self._is_letter)}
        expanded = polynomial_of(replaced(number, letters))
        return Poly.of(atom_of(self._letter(number))) if expanded is None else expanded

    def difference(self, left: Term, right: Term) -> Poly:
        return self.polynomial(left) - self.polynomial(right)

    def term(self, x: Poly) -> Term:
        return substitute(term_of(x), {var(base.data[0]): self.letters[base] for base in x.atoms})

    def holds(self, atom: Term) -> bool:
        """In the model, also if nothing in the scene rests on it."""
        literal = self.scene.ground.skeleton.literals.get(atom)
        return literal is not None and self.scene.model.holds(literal)

    def wholeness(self, number: Term) -> list[Term] | None:
        """The atoms by which the number is whole in the model. There are none if its form shows it."""
        if self.scene.ground.domains.is_whole(number):
            return []
        return next(([atom] for domain in "NZ" if self.holds(atom := in_domain(number, domain))), None)

    def is_integral(self, x: Poly) -> bool:
        return x.content.denominator == 1 and all(self.wholeness(self.letters[base]) is not None for base in x.atoms)

    def cite(self, premises: Sequence[Term], conclusion: Term, opaque: Term | None = None) -> bool:
        """Have a leaf prove this of the letters, of which it is told those that are whole. Returns whether it did."""
        relations = [each.args[0] if each.op is Op.NOT else each for each in (*premises, conclusion)]
        letters = [letter for relation in relations for letter in outermost(relation, self._is_letter)]
        whole = [atom for letter in letters for atom in self.wholeness(letter) or () if atom is not conclusion]
        ground = self.scene.ground
        clash = clash_of(ground, list(dict.fromkeys([*whole, *premises])), conclusion, opaque)
        if (claim := clash.formula) in self._failures:
            return False
        self._failures.add(claim)
        try:
            uses = clash.proof(ground.budget.share(work=_WORK))
        except GaveUp:
            ground.budget.check(0)
            return False
        for use in uses:
            self.need(0, use)
        return True

    def need(self, depth: int, citation: Citation) -> None:
        """Number theory looks at a scene last, so what it cites must stay in play for the others to see."""
        self.scene.need(depth, citation)
        if citation in self.scene.ground.literals:
            self.scene.ground.standing[citation] = None

    def use(self, depth: int, name: str, /, **values: Term) -> None:
        if name not in self.scene.ground.setting.barred:
            self.need(depth, known(name).at(**values))

    def _is_letter(self, number: Term) -> bool:
        return number.op not in _RING or not self.scene.ground.domains.is_computed(number)

    def _letter(self, number: Term) -> Term:
        letter = var(f"x{self.scene.ground.skeleton.number(number):06}")  # so the newer come later
        self.letters.setdefault(atom_of(letter), number)
        return letter
