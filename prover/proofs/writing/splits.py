"""The ways to go by cases."""

from itertools import islice
from typing import NamedTuple

from prover.proofs.steps.shapes import atom_of, is_universal, operands
from prover.proofs.steps.workshop import Given
from prover.proofs.writing import multiples, numbers
from prover.proofs.writing.desk import Desk
from prover.proofs.writing.forward import about_members, instances_of
from prover.proofs.writing.members import open_atoms
from prover.terms.nodes import Op, Term
from prover.terms.sorts import NUMBER
from prover.terms.walk import free_variables, subterms

_MOST_INSTANCES = 8


class Split(NamedTuple):
    cases: list[Term]
    cover: frozenset[Given] = frozenset()  # the line that says that there are no others


def alternatives(desk: Desk) -> list[Split]:
    """The disjunctions among the facts of which no part is known."""
    found = []
    for formula, line in reversed(desk.known):
        parts = operands(Op.OR, formula) if formula.op is Op.OR else []
        if parts and all(map(desk.leaves_open, parts)):
            found.append(Split(parts, frozenset([line])))
    return found


def questions(desk: Desk, goal: Term) -> list[Split]:
    """The atoms that the goal and the facts leave open."""
    facts = [known.formula for known in reversed(desk.known)]
    claims = list(facts)
    for fact in facts:
        if is_universal(fact) or about_members(desk, fact):
            claims += (instance for instance, _ in islice(instances_of(desk, fact, goal), _MOST_INSTANCES))
    undecided = (each for each in claims if each.op in (Op.IMPLIES, Op.IFF) and all(map(desk.leaves_open, each.args)))
    formulas = [goal, *(side for claim in undecided for side in claim.args), *claims[len(facts) :]]
    atoms = dict.fromkeys(atom for formula in formulas for atom in open_atoms(desk, formula))
    plain = [atom for atom in atoms if atom is not atom_of(goal) and not numbers.occur_in(atom)]
    return [Split([atom, numbers.otherwise(atom)]) for atom in (*plain, *numbers.questions(desk, goal))]


def remainders(desk: Desk, goal: Term) -> list[Split]:
    """For a goal like `exists k in Z: n^2 = 3k + 1`, those of its one whole number by a divisor of the 3."""
    names = [name for name in free_variables(goal) if name.sort == NUMBER]
    if goal.op is not Op.EXISTS or len(names) != 1 or not desk.is_whole(names[0]):
        return []
    products = (term for term in subterms(goal) if term.op is Op.MUL and term.args[1] is goal.args[0])
    factors = [term.args[0].data for term in products if type(term.args[0].data) is int]
    return [Split(multiples.remainders(names[0], modulus)) for modulus in multiples.small_divisors(factors)]
