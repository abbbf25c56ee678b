"""The named laws of logic and of sets, as rewritings up to the order and grouping of operands."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from prover.algebra.boolean.named_laws import COMMUTATIVE, LOGIC_LAWS, SET_LAWS, Bindings, matches
from prover.base.budget import current_budget
from prover.proofs.steps.shapes import opposite
from prover.terms.nodes import CONNECTIVES, Op, Term, implies, make, negated, truth, with_args
from prover.terms.sorts import PROPOSITION, SET, Sort
from prover.terms.walk import subterms

ORDER, GROUPING = "commutative law", "associative law"
DE_MORGAN, NEGATED_CONDITIONAL, CHOICE = "De Morgan's law", "negation of a conditional", "definition of ite"
DUAL = {Op.AND: Op.OR, Op.OR: Op.AND, Op.INTERSECT: Op.UNION, Op.UNION: Op.INTERSECT}
_NEGATIONS = (Op.NOT, Op.COMPLEMENT)
_ASSOCIATIVE = (*DUAL, Op.XOR, Op.SYMDIFF)
_BY_PATTERN = [law for law in (*LOGIC_LAWS, *SET_LAWS) if law.left.op not in DUAL and law.name not in (ORDER, GROUPING)]
_BY_PATTERN += [law for law in (*LOGIC_LAWS, *SET_LAWS) if law.left.op in DUAL and law.right.op in (Op.XOR, Op.SYMDIFF)]
_MOST_REWRITINGS, _MOST_TERMS = 60, 300

Rewrite = tuple[Term, str]


class Rewriter:
    def __init__(self) -> None:
        self._keys: dict[tuple[Term, bool, bool], str] = {}

    def key(self, term: Term, any_order: bool = True, any_grouping: bool = True) -> str:
        """The same for terms that differ only in the order and grouping of operands."""
        if (term, any_order, any_grouping) not in self._keys:
            args = flattened(term.op, term) if any_grouping and term.op in _ASSOCIATIVE else term.args
            keys = [self.key(arg, any_order, any_grouping) for arg in args]
            inside = ",".join(sorted(keys) if any_order and term.op in (*COMMUTATIVE, Op.EQ) else keys)
            label = "" if term.op in (*CONNECTIVES, Op.SUBSET) else str(term.data)
            self._keys[term, any_order, any_grouping] = f"{term.op.value}{label}({inside})"
        return self._keys[term, any_order, any_grouping]

    def laws_between(self, one: Term, other: Term) -> Iterator[str]:
        """Each law that turns one term into the other, perhaps in several places."""
        if self.key(one) == self.key(other):
            if self.key(one, any_order=False) != self.key(other, any_order=False):
                yield ORDER
            if self.key(one, any_grouping=False) != self.key(other, any_grouping=False):
                yield GROUPING
        elif len(subterms(one, other)) <= _MOST_TERMS:
            candidates = dict.fromkeys(law for end in (one, other) for _, law in self.rewrites(end))
            yield from (law for law in candidates if self._meet(one, other, law))

    def _meet(self, one: Term, other: Term, law: str) -> bool:
        reached = [{self.key(one)}, {self.key(other)}]
        pending, longest = [(0, one), (1, other)], 2 * max(len(self.key(one)), len(self.key(other)))
        for side, term in pending:
            current_budget().check(20)
            for new, used in self.rewrites(term):
                if used == law and (key := self.key(new)) not in reached[side]:
                    if key in reached[1 - side]:
                        return True
                    reached[side].add(key)
                    pending += [(side, new)] if len(pending) < _MOST_REWRITINGS and len(key) <= longest else []
        return False

    def exchanged(self, term: Term, old: Term, new: Term) -> Term:
        """With `new` wherever `old` stands, in any order and grouping."""
        if self.key(term) == self.key(old):
            return new
        if term.op not in DUAL:
            return with_args(term, [self.exchanged(arg, old, new) for arg in term.args])
        args = flattened(term.op, term)
        rest, missing = list[Term](), [self.key(part) for part in flattened(term.op, old)]
        for arg in args:
            if self.key(arg) in missing:
                missing.remove(self.key(arg))
            else:
                rest.append(arg)
        operands = [self.exchanged(arg, old, new) for arg in args] if missing else [new, *rest]
        return join(term.op, operands, term.sort)

    def rewrites(self, term: Term) -> Iterator[Rewrite]:
        """Each law once, at each place."""
        if term.sort != PROPOSITION and not term.sort.is_set:
            return
        args = flattened(term.op, term) if term.op in DUAL else term.args
        yield from self._of_junction(term.op, args) if term.op in DUAL else _of_negation(term)
        yield from _by_pattern(term)
        for place, arg in enumerate(args):
            for new, law in self.rewrites(arg):
                changed = [*args[:place], new, *args[place + 1 :]]
                yield join(term.op, changed, term.sort) if term.op in DUAL else with_args(term, changed), law

    def _of_junction(self, op: Op, args: Sequence[Term]) -> Iterator[Rewrite]:
        """The named laws of these operators, for any number of operands in any order."""
        dual, key, sort = DUAL[op], self.key, args[0].sort
        neutral, dominant = _neutral(op, sort), _neutral(dual, sort)

        def replacing(first: int, second: int, *new: Term) -> Term:
            low, high = sorted((first, second))
            return join(op, [*args[:low], *new, *args[low + 1 : high], *args[high + 1 :]], sort)

        if dominant and dominant in args:
            yield dominant, "domination law"
        if neutral in args:
            yield join(op, [arg for arg in args if arg is not neutral], sort), "identity law"
        for (i, x), (j, y) in permutations(enumerate(args), 2):
            if key(x) == key(y):
                yield replacing(i, j, x), "idempotent law"
            elif dominant and y.op in _NEGATIONS and key(y.args[0]) == key(x):
                yield replacing(i, j, dominant), "complement law"
            elif y.op is dual and {*map(key, flattened(dual, x))} <= {*map(key, flattened(dual, y))}:
                yield replacing(i, j, x), "absorption law"
            if y.op is dual and key(x) != key(y):
                spread = [join(op, [x, part] if i < j else [part, x], sort) for part in flattened(dual, y)]
                yield replacing(i, j, join(dual, spread, sort)), "distributive law"
        for (i, x), (j, y) in combinations(enumerate(args), 2):
            for shared in flattened(dual, x) if x.op is y.op is dual else ():
                rests = [[part for part in flattened(dual, z) if key(part) != key(shared)] for z in (x, y)]
                if all(rests) and len(rests[1]) < len(flattened(dual, y)):
                    inner = join(op, [join(dual, rest, sort) for rest in rests], sort)
                    yield replacing(i, j, join(dual, [shared, inner], sort)), "distributive law"


def _of_negation(term: Term) -> Iterator[Rewrite]:
    if term.op is Op.ITE:
        test, then, otherwise = term.args
        yield make(Op.OR, make(Op.AND, test, then), make(Op.AND, negated(test), otherwise)), CHOICE
    if term.op is Op.IMPLIES and Op.NOT in (term.args[0].op, term.args[1].op):
        yield implies(opposite(term.args[1]), opposite(term.args[0])), "contrapositive law"
    if term.op not in _NEGATIONS:
        return
    inner = term.args[0]
    if inner.op in DUAL:
        yield join(DUAL[inner.op], [make(term.op, part) for part in inner.args], term.sort), DE_MORGAN
    elif inner.op is Op.IMPLIES:
        yield make(Op.AND, inner.args[0], negated(inner.args[1])), NEGATED_CONDITIONAL
    elif inner.op in (Op.FORALL, Op.EXISTS):
        variable, body = inner.args
        other = Op.EXISTS if inner.op is Op.FORALL else Op.FORALL
        yield make(other, variable, negated(body)), DE_MORGAN
        if body.op is (Op.IMPLIES if other is Op.EXISTS else Op.AND) and body.args[2:] == ():
            guard, rest = body.args[0], negated(body.args[1])
            if guard.op is Op.IN:
                yield (
                    make(other, variable, make(Op.AND, guard, rest) if other is Op.EXISTS else implies(guard, rest)),
                    DE_MORGAN,
                )


def _by_pattern(term: Term) -> Iterator[Rewrite]:
    for law in _BY_PATTERN:
        for values in matches(law.left, term, swapping=law.left.op not in (Op.IFF,)) if law.left.op is term.op else ():
            yield _instance(law.right, values), law.name


def _instance(pattern: Term, values: Bindings) -> Term:
    if not pattern.args:
        return values.get(pattern, pattern)
    args = [_instance(arg, values) for arg in pattern.args]
    return join(pattern.op, args, pattern.sort) if pattern.op in DUAL else with_args(pattern, args)


def _neutral(op: Op, sort: Sort) -> Term | None:
    """Only the sets of elements have a universe."""
    if op in (Op.AND, Op.OR):
        return truth(op is Op.AND)
    return make(Op.EMPTY, sort=sort) if op is Op.UNION else make(Op.UNIVERSE) if sort == SET else None


def with_its_article(law: str) -> str:
    return f"the {law}".replace("the De", "De")


def join(op: Op, operands: Sequence[Term], sort: Sort) -> Term:
    flat = [part for operand in operands for part in flattened(op, operand)]
    return make(op, *flat) if len(flat) > 1 else flat[0] if flat else _neutral(op, sort) or operands[0]


def flattened(op: Op, term: Term) -> list[Term]:
    return [part for arg in term.args for part in flattened(op, arg)] if term.op is op else [term]
