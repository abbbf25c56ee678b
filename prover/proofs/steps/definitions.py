"""The definitions that a step may use, and the laws of numbers that go by a name."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce

from prover.algebra.linear_forms import gap, shifted, tidied
from prover.algebra.normal_forms import divide
from prover.kernel.leaves.numbers.polynomials import Poly
from prover.methods.instances.matching import at
from prover.methods.instances.recursions import Unfolding
from prover.methods.instances.shapes import closed, listed
from prover.methods.instances.theorems import known
from prover.methods.instances.unknowns import is_beyond_leaves, is_rationality, is_word
from prover.proofs.steps import algebra
from prover.proofs.steps.algebra import Means
from prover.proofs.steps.applications import of_library
from prover.proofs.steps.arithmetic import is_comparison
from prover.proofs.steps.facts import AnyFacts, Entry, Facts, Tool, by_definition
from prover.proofs.steps.laws import Rewriter
from prover.proofs.steps.numbers import NumberFacts
from prover.proofs.steps.routine import Routine, all_shown, first_shown
from prover.proofs.steps.shapes import atom_of, is_a_domain, operands
from prover.proofs.steps.witnesses import Forms, has_whole_coefficients
from prover.proofs.steps.workshop import Trail
from prover.terms.nodes import CONNECTIVES, JOIN, Op, Term, equal, in_domain, make, negated, numeral, with_args
from prover.terms.walk import conjuncts, exchanged, fold, free_in, reduced, subterms

_RANGES = {
    Op.SUM: "sum",
    Op.PRODUCT: "product",
    Op.BIG_XOR: "parity",
    Op.BIG_UNION: "union_of_range",
    Op.BIG_INTERSECT: "intersection_of_range",
}
_MOST_UNFOLDED = 12
_WEAK_BOUNDS = (Op.LE, Op.GE)


class Definition(Tool):
    reason = "definition"

    def __init__(self, notion: str, words: str = "") -> None:
        """`words` are those by which a reason may name it."""
        self.name, self.words = f"the definition of {notion}", words.split()

    def is_about(self, term: Term, facts: Facts) -> bool:
        raise NotImplementedError


class OfMembers(Definition):
    """What it takes to be a member of a set that is built by one of these operators."""

    def __init__(self, notion: str, words: str, *operators: Op) -> None:
        super().__init__(notion, words)
        self._operators = operators

    def is_about(self, term: Term, facts: Facts) -> bool:
        return term.op is Op.IN and operator_of(term.args[1], facts) in self._operators

    def meaning(self, facts: Facts, literal: Term) -> Entry | None:
        atom = atom_of(literal)
        # An image ranges over the part of a set that lies in the function's domain.
        is_range = atom.op is Op.IN and atom.args[1].op is Op.INTERSECT and atom.args[1].args[1] in facts.shop.sources
        if self.is_about(atom, facts) or (Op.BIG_UNION in self._operators and (is_range or _is_listed(atom))):
            meaning = by_definition(literal)
            return meaning and self._throughout(facts, meaning)
        return None

    def _throughout(self, facts: Facts, entry: Entry) -> Entry:
        """The same definition again, at each operand."""
        formula, trail = entry
        if formula.op not in CONNECTIVES:
            inner = self.meaning(facts, formula)
            return Entry(inner.formula, (*trail, *inner.trail)) if inner else entry
        parts = [self._throughout(facts, Entry(part, ())) for part in formula.args]
        rebuilt = with_args(formula, [part.formula for part in parts])
        return Entry(rebuilt, (*trail, *(step for part in parts for step in part.trail)))


class OfListed(OfMembers):
    def prepared(self, facts: AnyFacts, goal: Term) -> AnyFacts:
        """What holds of some member of `{a}` holds of a. That is how `S({a})` reads."""
        assert isinstance(facts, Routine)
        wider: AnyFacts = facts
        for entry in (entry for entry in facts if entry.formula.op is Op.EXISTS):
            name, body = entry.formula.args
            for part in conjuncts(body):
                if _is_listed(part) and part.args[0] is name and name not in free_in(part.args[1]):
                    instance = at(entry.formula, part.args[1].args[0])
                    if (trail := facts.by_search(instance, [entry])) is not None:
                        wider = wider.given(instance, trail)
        return wider


def operator_of(collection: Term, facts: Facts) -> Op:
    """As it was written: the core has no complements and no long lists."""
    if collection.op is Op.DIFFERENCE and collection.args[0] in facts.shop.translation.universes.values():
        return Op.COMPLEMENT
    if collection.op is Op.INTERSECT and facts.shop.is_universe(collection.args[0]):
        return Op.BIG_INTERSECT
    return Op.LISTED if listed(collection) else collection.op


def _is_listed(atom: Term) -> bool:
    return atom.op is Op.IN and atom.args[1].op is Op.LISTED


class OfRelation(Definition):
    def __init__(self, notion: str, words: str, *operators: Op) -> None:
        super().__init__(notion, words)
        self._operators = operators

    def is_about(self, term: Term, facts: Facts) -> bool:
        return term.op in self._operators and term.args[0].sort.is_set and not facts.shop.goes_without_saying(term)

    def meaning(self, facts: Facts, literal: Term) -> Entry | None:
        atom = atom_of(literal)
        if atom.op is Op.EQ and self.is_about(atom, facts):
            return _by_members(facts, literal)
        return by_definition(literal) if atom.op in self._operators and atom.args[0].sort.is_set else None


def _by_members(facts: Facts, literal: Term) -> Entry | None:
    """Two sets have the same members. As facts, they also include each other."""
    atom = atom_of(literal)
    member = facts.shop.new_name(atom.args[0].sort.parts[0])
    left, right = (reduced(make(Op.IN, member, side)) for side in atom.args)
    if Op.EMPTY in (atom.args[0].op, atom.args[1].op):
        meaning = make(Op.FORALL, member, negated(left if atom.args[1].op is Op.EMPTY else right))
    elif literal is atom:
        return by_definition(literal)
    else:
        meaning = make(Op.FORALL, member, make(Op.IFF, left, right))
    found = facts.shop.searched([], make(Op.IFF, atom, meaning))
    return None if found is None else Entry(meaning if literal is atom else negated(meaning), (found,))


class OfNumbers(Definition):
    """One that the leaf "arithmetic" knows. In a sum of `a[i]`, which it cannot read, an axiom takes a term off."""

    def __init__(self, notion: str, words: str, means: Means, *operators: Op) -> None:
        super().__init__(notion, words)
        self._means, self._operators = means, operators

    def is_about(self, term: Term, facts: Facts) -> bool:
        return term.op in self._operators and (term.op not in _RANGES or len(term.args) == 4)

    def prepared(self, facts: AnyFacts, goal: Term) -> AnyFacts:
        for big in closed(goal):
            if big.op in _RANGES and self.is_about(big, facts) and is_beyond_leaves(big):
                facts = _with_consequences(facts, *_without_last(big))
        return facts

    def settled(self, facts: Facts, goal: Term) -> Trail | None:
        assert isinstance(facts, NumberFacts)
        if not _is_arithmetic(goal):
            return None
        trail = facts.by_arithmetic(goal, self._means)
        if trail is not None or self._means not in (algebra.zero_product, algebra.absolute_value):
            return trail
        # These two speak of alternatives, in either direction.
        means = algebra.routine if self._means is algebra.zero_product else self._means
        for entry in (each for each in facts if each.formula.op is Op.OR and _is_arithmetic(each.formula)):
            cases = (facts.given(case).by_arithmetic(goal, means) for case in operands(Op.OR, entry.formula))
            if (trail := all_shown(cases)) is not None:
                return (*entry.trail, *trail)
        return None


class OfRange(Definition):
    """A union or an intersection over a range: its last set is taken off, or a short one is written out."""

    def is_about(self, term: Term, facts: Facts) -> bool:
        return term.op in (Op.BIG_UNION, Op.BIG_INTERSECT) and len(term.args) == 4

    def settled(self, facts: Facts, goal: Term) -> Trail | None:
        assert isinstance(facts, Routine)
        if goal.op is not Op.EQ or not goal.args[0].sort.is_set:
            return None
        key, bigs = Rewriter().key, [term for term in closed(goal) if self.is_about(term, facts)]
        for chosen in [*([big] for big in bigs), bigs]:
            left, right = (
                self._plain(exchanged(side, {big: _taken_apart(big) for big in chosen}), facts) for side in goal.args
            )
            if key(left) == key(right):
                return facts.by_search(goal, [*facts.evident_of(goal), *facts.premises_for(goal), *_domains(facts)])
        return None

    def _plain(self, side: Term, facts: Facts) -> Term:
        def rebuilt(term: Term, args: list[Term]) -> Term:
            is_idle = term.op is Op.INTERSECT and facts.shop.is_universe(args[0])
            return args[1] if is_idle else with_args(term, args)

        return tidied(fold(side, rebuilt))


def _taken_apart(big: Term) -> Term:
    index, low, high, body = big.args
    length = gap(high, low)
    if length is not None and 0 <= length < _MOST_UNFOLDED:
        return reduce(partial(make, JOIN[big.op]), (at(big, shifted(low, step)) for step in range(length + 1)))
    if length is not None and big.op is Op.BIG_UNION:
        return make(Op.EMPTY, sort=big.sort)
    return make(JOIN[big.op], make(big.op, index, low, shifted(high, -1), body), at(big, high))


def _domains(facts: Facts) -> list[Entry]:
    return [entry for entry in facts if is_a_domain(entry.formula)]


def _is_arithmetic(formula: Term) -> bool:
    return all(map(is_comparison, operands(Op.OR, formula)))


class Law(OfNumbers):
    def __init__(self, name: str, words: str, means: Means, *operators: Op) -> None:
        super().__init__(name, words, means, *operators)
        self.name = self.reason = name


def _without_last(big: Term) -> tuple[Term, Trail]:
    index, low, high, body = big.args
    axiom, term = known(_RANGES[big.op]), make(Op.LAMBDA, index, body)
    use = axiom.at(a=low, b=high, c=shifted(high, -1), f=term, p=term, A=term)
    return use.formula, (use,)


def _with_consequences(facts: AnyFacts, formula: Term, trail: Trail) -> AnyFacts:
    assert isinstance(facts, NumberFacts)
    wider: AnyFacts = facts
    for entry in facts.detached(formula, trail):
        wider = wider.given(*entry)
    return wider


class OfRecursion(Definition):
    """Of a function that is defined by cases, or by a recursion that is no plain sequence."""

    def is_about(self, term: Term, facts: Facts) -> bool:
        return term.op is Op.CASES or (term.op is Op.WORD and term.data.domain is None)

    def prepared(self, facts: AnyFacts, goal: Term) -> AnyFacts:
        terms = [*closed(goal), *(term for entry in facts for term in closed(entry.formula))]
        pending = [term for term in dict.fromkeys(terms) if self.is_about(term, facts)][:_MOST_UNFOLDED]
        for term in pending:
            if term.op is Op.WORD:
                opened = Unfolding(term)
                pending += [part for part in closed(opened.formula) if part.op is Op.CASES and part not in pending]
                facts = _with_consequences(facts, opened.formula, (opened,))
            else:
                use = known("cases").at(p=term.args[0], x=term.args[1], y=term.args[2])
                facts = _with_consequences(facts, use.formula, (use,))
        return facts

    def settled(self, facts: Facts, goal: Term) -> Trail | None:
        """At `a = b` both branches of `max(a, b)` apply, so a bound from either side is enough to choose."""
        assert isinstance(facts, NumberFacts)
        tests = [term.args[0] for term in closed(goal) if term.op is Op.CASES and term.args[0].op in _WEAK_BOUNDS]
        for test in tests if is_comparison(goal) else ():
            is_open = facts.show(test) is None and facts.show(negated(test)) is None
            if is_open and (bound := facts.show(make(test.op, *test.args[::-1]))) is not None:
                branches = (self.prepared(facts.given(case), goal) for case in (test, negated(test)))
                return all_shown([bound, *(branch.by_arithmetic(goal) for branch in branches)])
        return None


class OfDivisibility(Definition):
    """A multiple has a quotient. To show one, the text must show the quotient."""

    def is_about(self, term: Term, facts: Facts) -> bool:
        return term.op in (Op.DIVIDES, Op.CONGRUENT, Op.MOD)

    def prepared(self, facts: AnyFacts, goal: Term) -> AnyFacts:
        terms = (term for entry in facts for term in closed(entry.formula))
        for remainder in [term for term in dict.fromkeys(terms) if term.op is Op.MOD][:_MOST_UNFOLDED]:
            for name in "with_remainder", "remainder":
                use = known(name).at(a=remainder.args[0], m=remainder.args[1])
                facts = _with_consequences(facts, use.formula, (use,))
        return facts

    def meaning(self, facts: Facts, literal: Term) -> Entry | None:
        atom = atom_of(literal)
        if atom.op is not Op.CONGRUENT:
            return None
        use = known("congruence").at(a=atom.args[0], b=atom.args[1], m=atom.args[2])
        if (met := facts.show(use.formula.args[0])) is None:
            return None
        meaning = use.formula.args[1].args[1]
        return Entry(negated(meaning) if literal.op is Op.NOT else meaning, (*met, use))

    def consequence(self, facts: Facts, literal: Term) -> Entry | None:
        atom = atom_of(literal)
        if atom.op is not Op.DIVIDES or (literal.op is Op.NOT and atom.args[0] is not numeral(2)):
            return self.meaning(facts, literal)
        use = known("multiple" if literal is atom else "odd_number").at(d=atom.args[0], n=atom.args[1])
        met = facts.given(literal).show(use.formula.args[0]) if facts.stands(literal) is None else None
        met = facts.show(use.formula.args[0]) if met is None else met
        return None if met is None else Entry(use.formula.args[1], (*met, use))

    def settled(self, facts: Facts, goal: Term) -> Trail | None:
        assert isinstance(facts, NumberFacts)
        division = _as_division(atom_of(goal))
        if division is None:
            return None
        forms = Forms(facts, equal(*division))
        divisor, number = map(forms.of, division)
        if not divisor or number is None:
            return None
        if not any(_leaves(x, divisor, some=goal.op is Op.NOT) for x in forms.equal_to(number)):
            return None
        for x in forms.equal_to(number) if goal.op is Op.DIVIDES else ():
            if _leaves(x, divisor, some=False):
                use = known("shown_divisor").at(d=division[0], n=division[1], k=forms.term(divide(x, divisor)[0]))
                if (met := facts.show(use.formula.args[0])) is not None:
                    return (*met, use)
        equations = [entry for entry in facts.premises_for(goal) if entry.formula.op is Op.EQ]
        choices = [[], *([entry] for entry in reversed(equations)), facts.premises_for(goal)]
        return first_shown(facts.from_premises(premises, goal, algebra.in_full) for premises in choices)


def _as_division(atom: Term) -> tuple[Term, Term] | None:
    """The divisor, and what the atom says to be its multiple."""
    if atom.op is Op.DIVIDES:
        return atom.args[0], atom.args[1]
    for remainder, value in (atom.args, atom.args[::-1]) if atom.op is Op.EQ else ():
        if remainder.op is Op.MOD:
            return remainder.args[1], make(Op.ADD, remainder.args[0], make(Op.NEG, value))
    return None


def _leaves(x: Poly, divisor: Poly, some: bool) -> bool:
    """Whether x is plainly a multiple of the divisor, or with `some` a multiple and a constant."""
    quotient, rest = divide(x - x.constant if some else x, divisor)
    return not rest and has_whole_coefficients(quotient)


class OfRemainders(Definition):
    """That an integer is one of `3k`, `3k + 1` and `3k + 2`, or the like."""

    def __init__(self) -> None:
        super().__init__("a remainder")
        self.name = self.reason = "the division algorithm"

    def is_about(self, term: Term, facts: Facts) -> bool:
        return term.op is Op.OR and any(_as_a_multiple(part) for part in subterms(term))

    def prepared(self, facts: AnyFacts, goal: Term) -> AnyFacts:
        assert isinstance(facts, NumberFacts)
        wider: AnyFacts = facts
        for number, divisor in dict.fromkeys(filter(None, map(_as_a_multiple, subterms(goal)))):
            if free_in(number) <= free_in(goal):
                quotient = make(Op.FLOOR, make(Op.DIV, number, divisor))
                multiple = make(Op.MUL, divisor, quotient)
                forms = [multiple, *(make(Op.ADD, multiple, numeral(rest)) for rest in range(1, divisor.data))]
                either = make(Op.OR, *(equal(number, form) for form in forms))
                for fact in in_domain(quotient, "Z"), either:
                    if (trail := facts.from_premises([], fact, algebra.in_full)) is not None:
                        wider = wider.given(fact, trail)
        return wider


def _as_a_multiple(equation: Term) -> tuple[Term, Term] | None:
    """The n and the 3 of `n = 3k`."""
    if equation.op is Op.EQ and equation.args[1].op is Op.MUL and len(equation.args[1].args) == 2:
        divisor, name = equation.args[1].args
        if divisor.op is Op.NUMERAL and divisor.data in range(2, _MOST_UNFOLDED + 1) and name.op is Op.VAR:
            return equation.args[0], divisor
    return None


class OfRationals(Definition):
    def is_about(self, term: Term, facts: Facts) -> bool:
        return is_rationality(term)

    def consequence(self, facts: Facts, literal: Term) -> Entry | None:
        use = known("in_rationals").at(x=literal.args[0]) if is_rationality(literal) else None
        return None if use is None else Entry(use.formula.args[1], (use,))

    def settled(self, facts: Facts, goal: Term) -> Trail | None:
        if not is_rationality(goal):
            return None
        terms = [*reversed(closed(goal)), *(term for entry in facts for term in reversed(closed(entry.formula)))]
        fractions = [term.args for term in dict.fromkeys(terms) if term.op is Op.DIV][:_MOST_UNFOLDED]
        uses = (known("fraction").at(x=goal.args[0], m=above, n=below) for above, below in fractions)
        return first_shown(all_shown([facts.show(use.formula.args[0]), (use,)]) for use in uses)


class ByLemmas(Definition):
    """By the lemmas of the library that say what books take for the definition."""

    def __init__(self, notion: str, words: str, is_its_term: Callable[[Term], bool], *lemmas: str) -> None:
        super().__init__(notion, words)
        self._is_its_term, self._lemmas = is_its_term, lemmas

    def is_about(self, term: Term, facts: Facts) -> bool:
        return self._is_its_term(term)

    def prepared(self, facts: AnyFacts, goal: Term) -> AnyFacts:
        return of_library(self.name, self._lemmas).prepared(facts, goal)


def in_play(definitions: Sequence[Definition], facts: Facts, goal: Term) -> Iterator[Definition]:
    """Those of the goal first."""
    others = [entry.formula for entry in facts]
    found: dict[Definition, None] = {}
    for terms in subterms(goal), subterms(*others):
        found |= {each: None for each in definitions if any(each.is_about(term, facts) for term in terms)}
    return iter(found)


DIVISIBILITY = OfDivisibility("divisibility", "divisibility divides divisible even odd multiple congruence mod parity")
INCLUSION = OfRelation("a subset", "subset subsets inclusion proper disjoint", Op.SUBSET, Op.PSUBSET, Op.DISJOINT)
EQUALITY = OfRelation("equal sets", "equality equal extensionality", Op.EQ)
OF_SETS = (
    OfMembers("a union", "union", Op.UNION),
    OfMembers("an intersection", "intersection intersect", Op.INTERSECT),
    OfMembers("a difference", "difference minus", Op.DIFFERENCE),
    OfMembers("a complement", "complement", Op.COMPLEMENT),
    OfMembers("a symmetric difference", "symmetric", Op.SYMDIFF),
    OfMembers("a power set", "power powerset", Op.POWERSET),
    OfListed("a set by its members", "", Op.LISTED, Op.RANGE),
    OfMembers("an image, or of the union of a family", "image union range", Op.BIG_UNION),
    OfMembers("the intersection of a family", "intersection", Op.BIG_INTERSECT),
)
REMAINDERS = OfRemainders()
RATIONALS = OfRationals("a rational number", "rational irrational")
OF_NUMBERS = (
    OfNumbers("a sum or a product", "sum product summation sigma harmonic", algebra.sums, *_RANGES, Op.HARMONIC),
    OfNumbers("the sequence", "sequence recurrence recursion", algebra.recursion, Op.CALL),
    OfNumbers("the Fibonacci numbers", "fibonacci fib lucas", algebra.fibonacci, Op.FIB, Op.LUCAS),
    OfNumbers("the factorial", "factorial", algebra.factorials, Op.FACTORIAL),
    OfNumbers("a binomial coefficient", "binomial", algebra.binomials, Op.BINOMIAL),
    OfNumbers("the absolute value", "absolute abs modulus", algebra.absolute_value, Op.ABS),
    OfRange("a union or an intersection over a range", "union intersection"),
    OfRecursion("the function", "max min maximum minimum function recursion"),
)
OF_THE_LIBRARY = (
    ByLemmas(
        "the size of a set",
        "size card cardinality",
        lambda term: term.op is Op.CARD,
        "size_of_nothing",
        "size_of_listed",
    ),
    ByLemmas(
        "a prime",
        "prime primes divisor",
        partial(is_word, name="prime"),
        "size_of_a_prime",
        "divisors_of_a_prime",
        "no_proper_divisor",
        "composite",
    ),
    ByLemmas(
        "the greatest common divisor",
        "gcd primes divisor",
        partial(is_word, name="gcd"),
        "common_divisor",
        "greatest_divisor",
    ),
)
LAWS_OF_NUMBERS = (
    Law("the zero product law", "zero null", algebra.zero_product, Op.EQ),
    Law("comparing squares", "squares squaring roots root", algebra.square_roots, Op.SQRT, Op.ABS, Op.POW),
    Law("Pascal's rule", "pascal", algebra.pascal, Op.BINOMIAL),
    Law("dropping zero terms", "", algebra.zero_terms, Op.BINOMIAL),
    Law("a change of index", "index reindexing shifting shift reversing", algebra.shifted_index, Op.SUM),
)
