"""The operators that laws are made of, and the small trees that the search for laws works on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from prover.terms.nodes import Op, Term, make, truth, var
from prover.terms.sorts import PROPOSITION, SET

# A variable is its letter, and an application is (operator, operands...). The trees of the search also have integers
# as leaves: a truth table, which stands for every term that is known to equal the table's smallest term.
Tree: TypeAlias = Any
LETTERS = "pqrs"
_SET_LETTERS = dict(zip(LETTERS, "ABCD", strict=True))


class Operator(NamedTuple):
    arity: int
    table: Callable[..., int]  # on truth tables as bits; the caller drops the bits beyond the last row
    logic: Op | None
    sets: Op | None


OPERATORS = {
    "false": Operator(0, lambda: 0, Op.TRUTH, Op.EMPTY),
    "true": Operator(0, lambda: -1, Op.TRUTH, Op.UNIVERSE),
    "not": Operator(1, lambda a: ~a, Op.NOT, Op.COMPLEMENT),
    "and": Operator(2, lambda a, b: a & b, Op.AND, Op.INTERSECT),
    "or": Operator(2, lambda a, b: a | b, Op.OR, Op.UNION),
    "xor": Operator(2, lambda a, b: a ^ b, Op.XOR, Op.SYMDIFF),
    "difference": Operator(2, lambda a, b: a & ~b, None, Op.DIFFERENCE),
    "implies": Operator(2, lambda a, b: ~a | b, Op.IMPLIES, None),
    "iff": Operator(2, lambda a, b: ~(a ^ b), Op.IFF, None),
    "nand": Operator(2, lambda a, b: ~(a & b), Op.AND, None),
    "nor": Operator(2, lambda a, b: ~(a | b), Op.OR, None),
}
SYNONYMS = {
    "empty": "false",
    "universe": "true",
    "complement": "not",
    "intersect": "and",
    "union": "or",
    "symdiff": "xor",
}


def letters_of(tree: Tree) -> str:
    """The variables from left to right, with repeats."""
    return tree if isinstance(tree, str) else "".join(map(letters_of, tree[1:]))


def size_of(tree: Tree) -> int:
    """The number of operators. Constants are free."""
    return 0 if isinstance(tree, str) or len(tree) == 1 else 1 + sum(map(size_of, tree[1:]))


def renamed(tree: Tree, names: Mapping[str, Tree]) -> Tree:
    if isinstance(tree, str):
        return names.get(tree, tree)
    return (tree[0], *(renamed(operand, names) for operand in tree[1:]))


def is_parallel(left: Tree, right: Tree) -> bool:
    """Whether the trees say the same of two different letters, as `p & q` and `p & r` do."""
    old, new = (set(letters_of(one)) - set(letters_of(other)) for one, other in ((left, right), (right, left)))
    return len(old) == len(new) == 1 and bool(renamed(left, {old.pop(): new.pop()}) == right)


def in_order(left: Tree, right: Tree) -> tuple[Tree, Tree]:
    """The same two sides, with their letters in order of appearance."""
    names = dict(zip(dict.fromkeys(letters_of(left) + letters_of(right)), LETTERS, strict=False))
    return renamed(left, names), renamed(right, names)


def term_of(tree: Tree, sets: bool) -> Term:
    if isinstance(tree, str):
        return var(_SET_LETTERS[tree], SET) if sets else var(tree, PROPOSITION)
    name, *operands = tree
    op = OPERATORS[name].sets if sets else OPERATORS[name].logic
    if op is None:
        raise ValueError(f"`{name}` has no such notation")
    if op is Op.TRUTH:
        return truth(name == "true")
    term = make(op, *(term_of(operand, sets) for operand in operands), sort=SET)
    return make(Op.NOT, term, data=name) if name in ("nand", "nor") else term


def tree_of(term: Term, operators: Sequence[str]) -> Tree | None:
    """The inverse of `term_of` on a named law's side, or None if that needs other operators."""
    if term.op is Op.VAR:
        return {capital: letter for letter, capital in _SET_LETTERS.items()}.get(term.data, term.data)
    operands = [tree_of(arg, operators) for arg in term.args]
    trees: Iterator[Tree] = (
        (name, *operands)
        for name in operators
        if None not in operands and term.op in OPERATORS[name][2:] and OPERATORS[name].arity == len(operands)
    )
    return next((tree for tree in trees if term_of(tree, term.sort == SET) is term), None)
