"""Questions about the shape of a term, which the search for a proof asks again and again."""

from collections.abc import Hashable

from prover.terms.nodes import BINDERS, SET_OPERATORS, Op, Term, with_args
from prover.terms.walk import fold, subterms

_LARGEST_PATTERN = 200


class Scopes:
    """Remembers the free variables of each term."""

    def __init__(self) -> None:
        self._free: dict[Term, frozenset[Term]] = {}

    def free(self, root: Term) -> frozenset[Term]:
        if root not in self._free:
            for term in subterms(root):
                if term not in self._free:
                    parts = [self._free[arg] for arg in term.args]
                    if term.op in BINDERS:
                        parts = [*parts[1:-1], parts[-1] - {term.args[0]}]
                    self._free[term] = frozenset([term] if term.op is Op.VAR else []).union(*parts)
        return self._free[root]

    def closed(self, root: Term) -> list[Term]:
        """The subterms that mean something outside the root's binders."""
        outer = self.free(root)
        return [term for term in subterms(root) if self._free[term] <= outer]


def pattern(root: Term) -> tuple[Hashable, list[Term]]:
    """What is left of a term without its members, indices and numbers; and those, in order."""
    outline: list[Hashable] = []
    holes: list[Term] = []
    pending = [root]
    while pending:
        term = pending.pop()
        if len(outline) > _LARGEST_PATTERN:
            return root, []
        binder = (term.args[0], term.args[-1]) if term.op in BINDERS else None
        outline.append((term.op, term.data, term.sort, binder, tuple(arg.sort for arg in term.args)))
        for place, arg in enumerate(term.args[1:-1] if binder else term.args):
            is_hole = not arg.sort.is_set or (term.op is Op.IN and place == 0)
            (holes if is_hole else pending).append(arg)
    return tuple(outline), holes


def curves_of(collection: Term) -> list[Term]:
    """The sets of which this one is a Boolean combination."""
    found: dict[Term, None] = {}
    pending = [collection]
    while pending:
        if (term := pending.pop()) not in found:
            found[term] = None
            pending += reversed(term.args) if term.op in SET_OPERATORS else ()
    return [term for term in found if term.op not in SET_OPERATORS and term.op not in (Op.EMPTY, Op.UNIVERSE)]


def replaced(root: Term, values: dict[Term, Term]) -> Term:
    """Replace whole subterms, wherever they stand outside the bodies of binders."""

    def combine(term: Term, args: list[Term]) -> Term:
        if term.op in BINDERS:
            args = [term.args[0], *args[1:-1], term.args[-1]]
        return values.get(term) or with_args(term, args)

    return fold(root, combine)
