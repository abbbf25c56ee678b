"""Works out what each free number ranges over, from the places where it stands."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import cast

from prover.base.errors import GaveUp
from prover.base.lazy import lazily
from prover.kernel.arithmetic import Undefined
from prover.kernel.evaluate import World
from prover.syntax.drafting import Drafter
from prover.syntax.inference import ORDERS, Draft, current, final
from prover.syntax.scope import DraftSequence, Names, below
from prover.syntax.spellings import NATURAL_LETTERS
from prover.syntax.tree import Node
from prover.syntax.unknown_words import is_word_of_books, unknown_name
from prover.terms.nodes import BIG_OPERATORS, DOMAINS, REAL_FUNCTIONS, Op, Term
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain
from prover.terms.walk import free_variables, subterms

_subscripts = lazily("prover.syntax.wider.subscripts")

_COUNTS, _IS_DIVIDED, _MUST_BE_WHOLE = 1, 2, 4
_ROLES: dict[Op | str, tuple[int, ...]] = {
    **dict.fromkeys((Op.FIB, Op.LUCAS, Op.HARMONIC), (_COUNTS,)),
    Op.BINOMIAL: (0, _MUST_BE_WHOLE),
    Op.FACTORIAL: (_MUST_BE_WHOLE,),
    Op.RANGE: (_COUNTS, _COUNTS),
}
_RING_OPERATORS = ("+", "-", Op.NEG, Op.MUL)
_ALWAYS_WHOLE = (Op.FLOOR, Op.CEIL, Op.MOD, Op.FACTORIAL, Op.FIB, Op.LUCAS, Op.CARD, Op.WORD)
_DIVIDING = (Op.DIV, Op.SQRT, Op.HARMONIC)
_MEMBERS = re.compile(r"(?:[^\W\d_]_[^\W_]){2,}")
_NUMBER_NAME = re.compile(r"\w(?:[0-9]*|_\w+)")


class Domains:
    """`terms` may still be growing, as long as it has all that lies in the scope of a name that is asked about."""

    def __init__(
        self,
        drafter: Drafter,
        terms: Mapping[Draft, Term],
        whole: Draft,
        conditions: Sequence[Draft],
        stated: Mapping[Draft, Domain],
    ) -> None:
        self._stated = stated
        self._drafter, self._terms, self._whole, self._conditions = drafter, terms, whole, conditions
        self._found: dict[Draft, Domain] = {}

    def of_free(self, free: list[Draft]) -> dict[str, Domain]:
        stated = self._stated
        numbers = [name for name in free if final(name.sort) == NUMBER]
        for name in numbers:
            if not (self._drafter.is_wider and (name in stated or name in self._drafter.bound or name in self.placed)):
                _check_spelling(name, self._drafter)
        return {name.value: self._of(name, stated.get(name)) for name in numbers}

    def of_bound(self, binder: Draft) -> Domain | None:
        """The domain of its number, unless the binder says first thing where that lies."""
        name, body, *restriction = binder.args
        has_guard = body.kind is (Op.IMPLIES if _is_forall(binder) else Op.AND)
        first = restriction[0] if restriction else body.args[0] if has_guard else body
        if not is_restriction_of(name, first) or (first is body and _is_forall(binder)):
            return self._of(name, None)
        self._check_is_whole(name, _letter(first) or "Z")
        return None

    def bound_reals(self) -> set[str]:
        """The bound numbers that need not be whole, as the index of a range or a sequence is."""
        whole = self._indices | {name for name, domain in (self.placed | self._found).items() if domain in ("N", "Z")}
        return {name.value for name in self._drafter.bound if name not in whole and final(name.sort) == NUMBER}

    def is_whole(self, number: Draft) -> bool:
        """Whether an exponent is so, as far as its form and a few values show. Nothing rests on the answer."""
        pending, seen = [number], {number}
        for draft in pending:
            if draft.kind is Op.VAR and final(draft.sort) == NUMBER and not self._is_whole_name(draft):
                return False
            if draft.kind in (*REAL_FUNCTIONS, Op.LIMIT) or (draft.kind == "numeral" and draft.value.denominator != 1):
                return False
            if draft.kind is Op.PROVIDED and (
                declared := self._drafter.declarations.get(next(iter(draft.args[0].args), draft))
            ):
                if _letter_of(declared[1]) not in ("N", "Z"):
                    return False
            elif draft.kind not in _ALWAYS_WHOLE and final(draft.sort) == NUMBER:
                sequence = self._drafter.sequences.get(draft.value) if draft.kind is Op.CALL else None
                parts = [clause.body for clause in sequence.clauses] if sequence else draft.args
                pending += [part for part in parts if part not in seen]
                seen.update(parts)
        kinds = {draft.kind for draft in pending}
        if any(draft.kind in (Op.CALL, Op.CARD, "application") for draft in below([number])):
            return kinds.isdisjoint(_DIVIDING)
        return kinds.isdisjoint((*_DIVIDING, "^")) or _seems_whole(self._terms[number], self._drafter)

    def check_is_a_power(self, power: Draft) -> None:
        """In a text of nothing but names, `^` and connectives, `p ^ q` may be meant as a connective."""
        is_plain = all(
            draft.kind in (Op.VAR, "^", "=") or final(draft.sort) != NUMBER for draft in self._drafter.drafts
        )
        if (
            is_plain
            and not self._stated
            and not self.placed
            and not any(d.kind in ORDERS for d in self._drafter.drafts)
        ):
            exponent = next((arg for arg in power.args[::-1] if arg.kind is Op.VAR), power)
            domain = f"`for {exponent.value or 'x'} in R`"
            hint = f"between propositions, write `&` or `xor`; for a power, add {domain} at the end"
            raise power.place.error("this `^` is a power, or stands between propositions", hint)

    def _is_whole_name(self, name: Draft) -> bool:
        return name in self._indices or (self._stated.get(name) or self._by_its_places(name)) in ("N", "Z")

    @cached_property
    def _indices(self) -> set[Draft]:
        """The bound names of ranges, limits and sequences."""
        drafts, sequences = self._drafter.drafts, self._drafter.sequences.values()
        whole = {draft.args[0] for draft in drafts if draft.kind in BIG_OPERATORS and len(draft.args) == 4}
        whole |= {draft.args[0] for draft in drafts if draft.kind is Op.LIMIT}
        clauses = (each.clauses[-1] for each in sequences if each.definition.is_sequence)
        return whole | {name for clause in clauses for name in clause.names.values()}

    @cached_property
    def placed(self) -> dict[Draft, Domain | None]:
        """The names that a hypothesis puts in a set, with that set's domain if any. Their letters say nothing."""
        drafts = self._drafter.drafts if self._drafter.is_wider else []
        guards: list[tuple[Draft | None, Draft]] = []  # each with the bound name that it may speak of
        guards += [(None, each) for each in [*self._conditions, *hypotheses_of(self._whole)] if drafts]
        for binder in (draft for draft in drafts if draft.kind in ("quantifier", Op.SET_OF)):
            bound, body, *restriction = binder.args
            guards += [
                (bound, each) for each in [*restriction, *(hypotheses_of(body) if _is_forall(binder) else [body])]
            ]
        placed: dict[Draft, Domain | None] = {}
        for name, guard in guards:
            if guard.kind is Op.AND:
                guards += [(name, each) for each in guard.args]
            elif guard.args and is_restriction_of(name or guard.args[0], guard) and guard.args[0].kind is Op.VAR:
                if name or guard.args[0] is self._drafter.free.get(guard.args[0].value):
                    placed[guard.args[0]] = placed.get(guard.args[0]) or _letter(guard)
        return placed

    @cached_property
    def _declared(self) -> dict[Draft, set[str]]:
        """The domains of the declared functions and relations in whose arguments each name stands."""
        found: dict[Draft, set[str]] = {}
        pending = list(self._drafter.arguments)
        for argument, collection in pending:
            if (argument.kind, collection.kind) == (Op.PAIR, Op.CROSS):
                pending += zip(argument.args, collection.args, strict=True)
            elif (letter := _letter_of(collection)) and letter not in found.setdefault(argument, set()):
                found[argument].add(letter)
                pending += [(arg, collection) for arg in argument.args if argument.kind in _RING_OPERATORS]
        return found

    @cached_property
    def _roles(self) -> dict[Draft, int]:
        return _roles(self._drafter)

    @cached_property
    def _dotted(self) -> list[Draft]:
        return list(filter(_has_dots, self._drafter.drafts))

    def _of(self, name: Draft, stated: Domain | None) -> Domain:
        domain = self._found[name] = stated or self._by_its_places(name)
        self._check_is_whole(name, domain)
        return domain

    def _by_its_places(self, name: Draft) -> Domain:
        role = self._roles[name]
        for draft in filter(self._terms.__contains__, self._dotted):
            ends = [end for term in subterms(self._terms[draft]) if term.op in BIG_OPERATORS for end in term.args[1:3]]
            role |= _COUNTS if self._terms[name] in free_variables(*ends) else 0
        by_rules = _domain(self._drafter.renamed.get(name, name.value), role)
        if name in self.placed:
            by_rules = "N" if role & _COUNTS else "Z" if role else "R"
        narrowest = min(by_rules, *self._declared.get(name, "R"), key=DOMAINS.index)
        return self.placed.get(name) or cast(Domain, narrowest)

    def _check_is_whole(self, name: Draft, domain: Domain) -> None:
        if domain in "QR" and self._roles[name] & _MUST_BE_WHOLE:
            hint = f"add `for {name.value} in N` at the end"
            if name in self._drafter.bound:
                hint = f"write `{name.value} in N` or `{name.value} in Z` after its quantifier"
            places = "a factorial, a binomial or the end of a range"
            raise name.place.error(f"`{name.value}` need not be whole, so it cannot stand in {places}", hint)


def is_restriction_of(name: Draft, draft: Draft) -> bool:
    """Whether it is `name in S`."""
    return draft.kind in ("domain", Op.IN) and draft.args[0] is name


def _letter(restriction: Draft) -> Domain | None:
    return cast(Domain, restriction.value) if restriction.kind == "domain" else _letter_of(restriction.args[1])


def _letter_of(collection: Draft) -> Domain | None:
    return collection.value if collection.kind is Op.NUMBERS else "Z" if collection.kind is Op.RANGE else None


def _is_forall(binder: Draft) -> bool:
    return binder.kind == "quantifier" and binder.value.word == "forall"


def hypotheses_of(claim: Draft) -> Iterator[Draft]:
    while claim.kind in (Op.IMPLIES, "|-") or _is_forall(claim):
        yield from () if _is_forall(claim) else claim.args[:-1]
        claim = claim.args[1 if _is_forall(claim) else -1]


def needed_domains(drafter: Names) -> dict[str, Domain]:
    """The domains that would do, since `floor` and `ceil` make any number whole, and `abs` makes an integer natural."""
    roles = _roles(drafter, only_needed=True)
    return {text: _domain(text, roles[name]) for text, name in drafter.free.items()}


def _domain(name: str, role: int) -> Domain:
    return "N" if name in NATURAL_LETTERS or role & _COUNTS else "Z" if role & _IS_DIVIDED else "R"


def _roles(drafter: Names, only_needed: bool = False) -> dict[Draft, int]:
    roles = dict.fromkeys(drafter.drafts, 0)
    rounds = (
        1 if all(each.definition.is_sequence for each in drafter.sequences.values()) else 2
    )  # a rule, then its calls
    for draft in drafter.drafts[::-1] * rounds:
        inherited = roles[draft]
        if current(draft.sort) != NUMBER or draft.kind in ("application", Op.LIMIT, *REAL_FUNCTIONS):
            inherited = 0
        elif draft.kind is Op.WORD:
            inherited &= _IS_DIVIDED
        elif draft.kind in (Op.FLOOR, Op.CEIL):
            inherited = 0 if only_needed else inherited & ~_MUST_BE_WHOLE
        elif only_needed and _has_dots(draft):
            inherited |= _COUNTS
        elif only_needed and draft.kind in (Op.ABS, "bars") and inherited:
            inherited = _IS_DIVIDED
        if draft.kind is Op.SPELLED:
            roles[draft.args[-1]] |= inherited
            continue
        own = _roles_in(drafter.sequences[draft.value], roles) if draft.kind is Op.CALL else _roles_of_arguments(draft)
        for arg, role in zip(draft.args, own, strict=True):
            roles[arg] |= inherited | role
    return roles


def _roles_in(sequence: DraftSequence, roles: Mapping[Draft, int]) -> tuple[int, ...]:
    """An argument counts if it chooses the clause, and else has the roles of its parameters."""
    found = [_COUNTS if place in sequence.definition.counted else 0 for place in range(sequence.definition.arity)]
    for clause in sequence.clauses:
        for place, (name, _) in enumerate(clause.patterns):
            found[place] |= roles[clause.names[name]] & ~_MUST_BE_WHOLE if name and found[place] != _COUNTS else 0
    return tuple(found)


def _has_dots(draft: Draft) -> bool:
    return any(arg.kind == "dots" for arg in draft.args)


def _roles_of_arguments(draft: Draft) -> tuple[int, ...]:
    if draft.kind in BIG_OPERATORS and len(draft.args) == 4:
        return (0, _COUNTS | _MUST_BE_WHOLE, _COUNTS | _MUST_BE_WHOLE, 0)
    if draft.kind is Op.WORD:
        return (_IS_DIVIDED,) * len(draft.args)
    role = _COUNTS if draft.kind is Op.AT else _IS_DIVIDED if draft.kind in (Op.DIVIDES, Op.MOD, Op.CONGRUENT) else 0
    return _ROLES.get(draft.kind) or (role,) * len(draft.args)


def _check_spelling(name: Draft, drafter: Drafter) -> None:
    text = name.value
    if is_word_of_books(text):
        raise unknown_name(cast(Node, name.place), drafter.definitions)
    if not _NUMBER_NAME.fullmatch(text):
        factors = "*".join(re.findall(r"[^\W\d_][0-9]*", text))
        coefficient = name.place.passage.script[name.place.start - 1 : name.place.start].isdigit()
        hint = f"for a product, {name.place.write('*' * coefficient + factors)}; or define it with `let`"
        raise name.place.error(f"`{text}` is not defined, and a free number's name is one letter", hint)
    check_subscript(name, drafter)


def check_subscript(name: Draft, drafter: Names) -> None:
    text = name.value
    stem, _, subscript = text.partition("_")
    if stem in drafter.definitions.functions and subscript:
        hint = f"put all of it in braces, as in `{stem}_{{{subscript}}}`, or put `*` before a factor"
        raise name.place.error(f"it is not clear how far the subscript of `{text}` reaches", hint)
    if _starts_with_an_index(subscript, drafter):
        hint = name.place.write_renamed(f"{stem}[{subscript[0]}, {subscript[1]}]")
        raise name.place.error(f"`{text}` is one name, in which `{subscript[0]}` is no index", hint)
    if not drafter.is_wider and (_is_a_product_of_members(text, drafter) or (subscript and _has_a_rule(stem, drafter))):
        raise name.place.error(f"`{text}` is a member of a sequence", "write it as in `a[i]`")
    if subscript in drafter.free:
        hint = (
            f"define the sequence, as in `let {stem}(0) = 1; let {stem}({subscript}) = ...`, or use `fib({subscript})`"
        )
        raise name.place.error(f"`{text}` looks as if it depends on `{subscript}`, but it is not defined", hint)


def _starts_with_an_index(subscript: str, drafter: Names) -> bool:
    """The `ij` of `a_ij` under a sum over i and j, but not the `in` of `x_in` under one over i."""
    if len(subscript) != 2 or not subscript.isalpha():
        return False
    indices = NATURAL_LETTERS.intersection(name.value for name in drafter.bound)
    return subscript[0] in indices and subscript[1] not in NATURAL_LETTERS - indices


def _is_a_product_of_members(text: str, drafter: Names) -> bool:
    """`a_ib_i` where `i` is a name"""
    return bool(_MEMBERS.fullmatch(text)) and text[-1] in {*drafter.free, *(name.value for name in drafter.bound)}


def _has_a_rule(stem: str, drafter: Names) -> bool:
    """`let a_n = 2n + 1`"""
    is_named = any(f"{stem}_{index}" in drafter.definitions.named for index in NATURAL_LETTERS)
    return is_named and bool(_subscripts.has_a_rule(stem, drafter.definitions))


def check_ranges_are_whole(drafter: Drafter, terms: Mapping[Draft, Term]) -> None:
    """`i=1..n/2` ends at floor(n/2) to some, and is undefined for odd n to others."""
    for draft in drafter.drafts:
        ends = draft.args[1:3] if draft.kind in BIG_OPERATORS and len(draft.args) == 4 else ()
        for end, is_upper in zip(ends, (False, True), strict=False):
            ops = {term.op for term in subterms(terms[end])}
            if ops & {Op.DIV, Op.SQRT} and not ops & {Op.CALL, Op.CARD} and not _seems_whole(terms[end], drafter):
                # The rounding must keep every index. The end of `i < b` is `b - 1`, in the place of `b`.
                is_strict = end.kind in ("+", "-") and end.args[0].place.text == end.place.text
                rounding = "ceil" if is_upper == is_strict else "floor"
                text = end.place.text
                is_in_braces = text[0] + text[-1] == "{}"  # LaTeX needs them round the whole end
                rounded = f"{{{rounding}({text[1:-1]})}}" if is_in_braces else f"{rounding}({text})"
                raise end.place.error("the end of a range must be a whole number", end.place.write(rounded))


def _seems_whole(end: Term, drafter: Drafter) -> bool:
    names = free_variables(end)
    for values in product(range(1, 5), repeat=min(len(names), 3)):
        try:
            value = World(dict(zip(names, values * len(names), strict=False)), drafter.budget).value(end)
        except (Undefined, GaveUp):
            continue
        if getattr(value, "denominator", 0) != 1:
            return False
    return True
