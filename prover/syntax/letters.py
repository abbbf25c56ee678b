"""Tells where N, Z, Q and R are the numbers, and where they are names like any other. Only the sorts show it."""

from prover.base.budget import Budget
from prover.syntax.definitions import Definitions
from prover.syntax.drafting import Drafter, is_in_domain
from prover.syntax.inference import (
    Draft,
    Unknown,
    current,
    expect,
    final,
    is_open,
    is_set,
    member_of,
    simple_parts,
    some_set,
    unify,
)
from prover.syntax.scope import Mode, Scope
from prover.syntax.tree import Node, Span
from prover.terms.nodes import DOMAINS, Op
from prover.terms.sorts import ELEMENT, NUMBER, PROPOSITION, set_of

_NUMBER_SET = set_of(NUMBER)
_BESIDE_LETTERS = "PY"  # as in `P, Q, R` and `X, Y, Z`


class LetterDrafter(Drafter):
    is_wider = True

    def __init__(self, definitions: Definitions, mode: Mode, budget: Budget) -> None:
        super().__init__(definitions, mode, budget)
        self._in_letters: list[Draft] = []  # each `x in Z`, where only the sorts can tell what Z is

    def numbers(self, letter: str, place: Span) -> Draft:
        return self.new(Op.NUMBERS, (), _NUMBER_SET, place, letter)

    def plain_name(self, node: Node, scope: Scope) -> Draft | None:
        if node.value in DOMAINS and node.value not in scope and self._is_always_the_numbers(node.value):
            return self.numbers(node.value, node)
        return super().plain_name(node, scope)

    def _is_always_the_numbers(self, letter: str) -> bool:
        if self.context and self.context.has_theorem:
            return letter not in self.context.names and letter not in self.definitions.named
        return self.mode == "library"

    def membership(self, member: Draft, collection: Draft, node: Node) -> Draft:
        if not is_in_domain(node) or collection.kind is Op.NUMBERS:
            return self._with_signature(Op.IN, node, [member, collection])
        expect(member, Unknown(is_member=True), node.args[0])
        draft = self.new("domain", [member, collection], PROPOSITION, node, node.args[1].value)
        self._in_letters.append(draft)
        self.deferred.add(lambda: self._settle_letter(draft, node))
        return draft

    def _settle_letter(self, draft: Draft, node: Node) -> bool:
        """A number lies in the numbers Z, unless the text has a set of its own by that name."""
        member, collection = draft.args
        is_own = collection is not self.free.get(draft.value)
        if is_own and is_open(collection.sort):
            return False
        if is_own and _holds_pairs(collection) and current(member.sort) == NUMBER:  # beside `given R: relation on Z`
            return True
        if is_own and _holds_pairs(collection) and is_open(member.sort):
            return False
        if is_set(collection.sort) and (is_own or current(member.sort) != NUMBER):
            expect(member, member_of(collection.sort), node.args[0])
        elif is_open(member.sort) and not is_open(collection.sort):
            expect(member, NUMBER, node.args[0])
        if not (is_own and is_set(collection.sort)) and (is_open(member.sort) or current(member.sort) == NUMBER):
            return not is_open(member.sort)
        if is_own and (written := node.args[1]).bare_text != draft.value:  # `for all real numbers x`
            raise written.error(f"{written.quoted} needs the name `{draft.value}`, which is taken", "rename your set")
        expect(collection, some_set(member.sort), node.args[1])
        draft.kind, draft.value = Op.IN, None
        return True

    def finish(self) -> None:
        self._fix_members_of_letters()
        super().finish()
        self._take_letters_for_numbers()

    def _fix_members_of_letters(self) -> None:
        """Where nothing says what N, Z, Q or R holds, that is numbers, unless it looks like one of several sets."""
        self.deferred.settle()
        named = [*self.declarations, *(self.free[name] for name in _BESIDE_LETTERS if name in self.free)]
        indices = [index for family in self.families.values() for index in family.args]
        shared = {part for draft in named for part in simple_parts(draft.sort)}
        shared.update(current(index.sort) for index in indices)
        of_numbers = {draft.args[1] for draft in self._in_letters if current(draft.args[0].sort) == NUMBER}
        for letter in self._letters_in_use():
            if is_open(letter.sort) and letter not in indices:
                unify(letter.sort, some_set())
            if is_set(letter.sort) and (letter in of_numbers or member_of(letter.sort) not in shared):
                unify(letter.sort, _NUMBER_SET)
        for draft in self._in_letters:
            member, collection = draft.args
            if is_open(member.sort) and _holds_pairs(collection):
                unify(member.sort, member_of(collection.sort))
            elif is_open(member.sort) and collection is self.free.get(draft.value):
                if current(member.sort) not in shared:
                    unify(member.sort, NUMBER)
                elif not any(current(member.sort) is current(index.sort) for index in indices):
                    unify(member.sort, ELEMENT)

    def _letters_in_use(self) -> list[Draft]:
        """The free N, Z, Q and R that stand anywhere but in `x in Z`."""
        used = {arg for draft in self.drafts for arg in draft.args[: 1 if draft.kind == "domain" else None]}
        in_domains = {draft.args[1] for draft in self._in_letters}
        letters = (self.free[name] for name in DOMAINS if name in self.free)
        return [letter for letter in letters if letter in used or letter not in in_domains]

    def _take_letters_for_numbers(self) -> None:
        in_use = self._letters_in_use()
        for name in DOMAINS:
            if (letter := self.free.get(name)) and (letter not in in_use or final(letter.sort) == _NUMBER_SET):
                letter.kind, letter.sort = Op.NUMBERS, _NUMBER_SET
                del self.free[name]


def _holds_pairs(collection: Draft) -> bool:
    return is_set(collection.sort) and final(collection.sort).parts[0].kind == "pair"
