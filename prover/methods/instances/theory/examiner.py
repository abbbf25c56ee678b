"""The order in which the parts of number theory look at a scene. Each does so only if those before it cite nothing."""

from prover.methods.instances.citations import Instance
from prover.methods.instances.equalities import rewriting
from prover.methods.instances.ground import Ground
from prover.methods.instances.scene import Scene
from prover.methods.instances.theory.divisibility import Divisibility
from prover.methods.instances.theory.equations import Equations
from prover.methods.instances.theory.primes import cite_factors
from prover.methods.instances.theory.products import Products
from prover.methods.instances.theory.rationals import Rationals
from prover.methods.instances.unknowns import is_arithmetic, is_word
from prover.terms.nodes import Op, Term
from prover.terms.sorts import NUMBER

_MOST_WITNESSES = 4


class NumberTheory:
    def __init__(self, ground: Ground) -> None:
        self._tried: set[Term] = set()
        divisibility, rationals, products = Divisibility(), Rationals(), Products(ground)
        self._parts = cite_factors, divisibility.examine, rationals.examine, _put_in_numerals, products.examine

    def examine(self, scene: Scene) -> None:
        equations = Equations(scene, self._tried)
        _define_operators(equations)
        _try_witnesses(scene)
        for part in self._parts:
            if not scene.cited:
                part(equations)


def _define_operators(equations: Equations) -> None:
    """Quotients, roots and absolute values get equations, so that they count as letters of polynomials."""
    scene = equations.scene
    for term in list(scene.terms):
        depth = scene.history.depth[term]
        if term.op is Op.DIV and not scene.ground.domains.is_computed(term):
            equations.use(depth, "quotient", x=term.args[0], y=term.args[1])
            if all(equations.is_integral(equations.polynomial(side)) for side in term.args):
                equations.use(depth, "whole_quotient", n=term.args[0], d=term.args[1])
        elif term.op is Op.SQRT:
            equations.use(depth, "square_root", x=term.args[0])
        elif term.op is Op.ABS and not depth:
            equations.use(depth, "absolute_value", x=term.args[0])


def _try_witnesses(scene: Scene) -> None:
    """What a lemma finds, such as the coefficients of Bézout, may well be what the goal asks for."""
    found = [term for term in scene.ground.from_library if term.sort == NUMBER and term in scene.terms]
    for atom, holds in list(scene.atoms.items()):
        if atom.op is (Op.FORALL if holds else Op.EXISTS) and atom.args[0].sort == NUMBER:
            for value in found[:_MOST_WITNESSES] if atom not in scene.ground.from_library else ():
                scene.need(scene.history.depth[atom], Instance(atom, value))


def _put_in_numerals(equations: Equations) -> None:
    """The solver knows what a numeral divides, and the evaluator whether it is prime."""
    scene = equations.scene
    pairs = (atom.args for atom, holds in scene.atoms.items() if holds and atom.op is Op.EQ and is_arithmetic(atom))
    values = {old: new for sides in pairs for old, new in (sides, sides[::-1]) if new.op is Op.NUMERAL}
    for atom in list(scene.atoms):
        if (atom.op is Op.DIVIDES or is_word(atom, "prime")) and atom.args[0] in values:
            equations.need(scene.history.depth[atom], rewriting(atom, {atom.args[0]: values[atom.args[0]]}))
