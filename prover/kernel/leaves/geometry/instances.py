"""First-order refutations: instances of quantifiers, named witnesses, and unit propagation.

A name is a number and a sort. Different names stand for different things, so equality needs no axioms. A name may also
stand for something outside every domain, which is how a domain can be empty: the atom `present` says that it does not.
Every clause that is accepted holds in each model of the assumptions, whatever different things the names stand for.
The empty clause therefore shows that there is no model, finite or infinite.
"""

from collections.abc import Sequence

from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.kernel.circuit import FALSE, TRUE
from prover.kernel.clauses import check_refutation
from prover.kernel.leaves.geometry.firstorder import Normalizer, Part, Shape
from prover.terms.codec import Json
from prover.terms.nodes import Op, Term
from prover.terms.sorts import LINE, POINT, Sort

Atom = tuple[Shape | Sort, tuple[int, ...]]  # a shape at these names; or a sort, and the name that is present in it


class Grounding:
    """Numbers the atoms: the subformulas of the assumptions, with names for their variables. Atom 1 is true."""

    def __init__(self, assumptions: Sequence[Term], budget: Budget) -> None:
        normalizer = Normalizer(budget)
        self.shapes = normalizer.shapes
        self.atoms: dict[int, Atom] = {TRUE: (normalizer.both([]).shape, ())}
        self._numbers = {self.atoms[TRUE]: TRUE}
        self.assumed = [normalizer.formula(assumption) for assumption in assumptions]
        whole = normalizer.both(self.assumed)
        self.root = self.literal(Part(whole.positive, whole.shape, ()), ())

    def literal(self, part: Part, values: Sequence[int]) -> int:
        positive, shape, places = part
        names = [values[place] for place in places]
        if shape.op is Op.EQ:
            return TRUE if (names[0] == names[1]) == positive else FALSE
        atom = self.number((shape, tuple(sorted(names) if shape.symmetric else names)))
        return atom if positive else -atom

    def number(self, atom: Atom) -> int:
        if atom not in self._numbers:
            self._numbers[atom] = len(self.atoms) + 1
            self.atoms[len(self.atoms) + 1] = atom
        return self._numbers[atom]

    def present(self, sort: Sort, name: int) -> int:
        return self.number((sort, (name,)))

    def shape(self, atom: int, op: Op) -> Shape:
        shape = self.atoms[atom][0]
        if not isinstance(shape, Shape) or shape.op is not op:
            raise Rejected(f"instances: atom {atom} is not of the form `{op.value}`")
        return shape

    def conjuncts(self, atom: int) -> list[int]:
        return [self.literal(part, self.atoms[atom][1]) for part in self.shape(atom, Op.AND).parts]

    def body(self, atom: int, name: int) -> int:
        """What a quantified atom says of this name."""
        return self.literal(self.shape(atom, Op.COUNT).parts[0], (*self.atoms[atom][1], name))

    def names(self, literals: Sequence[int], sort: Sort) -> set[int]:
        """The names of this sort that the literals mention."""
        found = set()
        for literal in literals:
            head, names = self.atoms[abs(literal)]
            sorts = head.sorts if isinstance(head, Shape) else (head,)
            found |= {name for name, its_sort in zip(names, sorts, strict=True) if its_sort == sort}
        return found


def check_instances(assumptions: Sequence[Term], hints: Json, budget: Budget) -> None:
    """Accept if the hints show that the assumptions, which have no free variables, cannot all hold.

    `hints["atoms"]` lists the atoms that the steps use, each as `[shape number, names...]`, or for `present` as
    `["point", name]` or `["line", name]`. A literal of a step is a place in that list, from 1, with a sign.
    Clause 0 is the truth of atom 1, clause 1 is the assumptions, and each step adds one more.
    """
    replay(Grounding(assumptions, budget), hints, budget)


def replay(ground: Grounding, hints: Json, budget: Budget) -> list[list[int]]:
    """The clauses that the steps establish, of which the last is empty."""
    literal = cited_literals(ground, hints, budget)
    known = [[TRUE], [ground.root]]
    for step in hints["steps"]:
        budget.check()
        match step:
            case ["conjunct", atom, place]:
                clause = [-literal[atom], ground.conjuncts(literal[atom])[place]]
            case ["conjunction", atom]:
                clause = [literal[atom], *(-conjunct for conjunct in ground.conjuncts(literal[atom]))]
            case ["instance", atom, names]:
                clause = _instance(ground, literal[atom], names)
            case ["lemma", literals, premises]:
                clause = [literal[each] for each in literals]
                _check_lemma(clause, [known[premise] for premise in premises], budget)
            case ["witness", literals, premises, atom, name, spared]:
                clause = [literal[each] for each in literals]
                supposed = _witness(ground, clause, literal[atom], name, spared)
                _check_lemma(clause + [-each for each in supposed], [known[premise] for premise in premises], budget)
            case _:
                raise Rejected("instances: there is no such step")
        known.append(clause)
        if not clause:
            return known
    raise Rejected("instances: the steps do not reach the empty clause")


def cited_literals(ground: Grounding, hints: Json, budget: Budget) -> dict[int, int]:
    literal = {}
    for place, (key, *names) in enumerate(hints["atoms"], 1):
        budget.check()
        head = {"point": POINT, "line": LINE}.get(key) or ground.shapes[key]
        arity = len(head.sorts) if isinstance(head, Shape) else 1
        if len(names) != arity or not all(type(name) is int for name in names):
            raise Rejected("instances: an atom has the wrong names")
        literal[place] = ground.number((head, tuple(names)))
        literal[-place] = -literal[place]
    return literal


def _instance(ground: Grounding, atom: int, names: Sequence[int]) -> list[int]:
    """If k things that are present have the property, then there are at least k."""
    shape = ground.shape(atom, Op.COUNT)
    if not all(type(name) is int for name in names) or len(set(names)) < shape.least:
        raise Rejected("instances: an instance has too few names")
    return [atom, *(-ground.present(shape.over, name) for name in names), *(-ground.body(atom, name) for name in names)]


def _witness(ground: Grounding, clause: list[int], atom: int, name: int, spared: Sequence[int]) -> list[int]:
    """What may be supposed of a new name while the clause is denied.

    The denial says that at least k things have a property. Fewer than k names are spared, and it says that the other
    names of the clause lack the property. So some thing has it which no name of the clause stands for.
    """
    shape = ground.shape(atom, Op.COUNT)
    taken = ground.names(clause, shape.over)
    if type(name) is not int or name in taken:
        raise Rejected("instances: the name of a witness must be new")
    needed = {-atom, *(ground.body(atom, other) for other in taken.difference(spared))}
    if len(spared) >= shape.least or not needed <= {*clause, FALSE}:
        raise Rejected("instances: the witness might be one of the things already named")
    return [ground.present(shape.over, name), ground.body(atom, name)]


def _check_lemma(clause: list[int], premises: list[list[int]], budget: Budget) -> None:
    clauses = [[TRUE], *([-each] for each in clause), *premises]
    check_refutation(clauses, [([], range(len(clauses)))], budget)
