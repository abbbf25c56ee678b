"""Brings the quantifiers of books into the forms of the grammar.

`for all integers a, b with a < b, p` becomes `forall a, b in Z WHERE (a < b): p`, and `n = 2k for some k` becomes
`(exists k: n = 2k)`.
"""

from collections.abc import Container, Iterator
from copy import copy
from itertools import pairwise, takewhile
from typing import NamedTuple

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.syntax.heads import with_heads
from prover.syntax.spellings import ADJECTIVES
from prover.syntax.tree import ENDS_CLAUSE, ENDS_OPERAND, STARTS_OPERAND, Span, Token
from prover.syntax.wider.binders import Clause, binders, conditions_of, is_binder, names_in
from prover.syntax.wider.stream import OPENING, RELATING, Stream, bracketed, made
from prover.terms.walk import fresh_name

_PHRASES = ("FOR_ALL", "FOR_SOME", "FOR_LARGE")
_ENDS_PART = ENDS_CLAUSE.difference(RELATING) | {"QUANTIFIER", "OVER_GF2", "OVER_BOOL", *_PHRASES}
_ENDS_CONDITION = ("_COMMA", "_COLON", "QUANTIFIER", *_PHRASES)
_STARTS_BODY = ("QUANTIFIER", "IF", "NOT", *_PHRASES)
_WITHIN_SCOPE = ("AND", "OR", "NOT", *RELATING, "EQUIVALENT")
_COUNTING_WORDS = ("unique", "exactly", "at", "least", "most", "point", "points", "line", "lines")


class _Part(NamedTuple):
    """What stands between two commas, or the like."""

    tokens: Clause
    ending: Token | None

    @property
    def is_the_last(self) -> bool:
        return self.ending is None or self.ending.type == "CLOSE"

    def ends_with(self, *kinds: str) -> bool:
        return self.ending is not None and self.ending.type in kinds


def with_quantifiers(tokens: list[Token], functions: Container[str], budget: Budget, is_claim: bool) -> list[Token]:
    """Only a claim may end in conditions. In an axiom or a definition, `for all` is always a quantifier."""
    result = with_heads(_Rewriter(tokens, budget, is_claim).run(), functions)
    stream = Stream(result)
    for at, token in enumerate(result):
        if token.type == "RESTRICTION" and stream[stream.end_of_side(at)].type == "_COLON":
            token.type = "LONG_RESTRICTION"  # `with_heads` looks past no quantifier, even inside a set
        elif token.type == "_COLON" and token.value in ("_WHERE", "_SCOPE"):  # and it knows only colons
            token.type = token.value
    return result


class _Rewriter:
    def __init__(self, tokens: list[Token], budget: Budget, is_claim: bool) -> None:
        self._is_claim = is_claim
        self._ahead = tokens[::-1]
        self._behind: list[Token] = []
        self._budget = budget
        self._names = names_in(tokens)
        self._has_premises = any(token.type == "TURNSTILE" for token in tokens)
        self._settled: set[Token] = set()  # the quantifiers whose heads are done, and the names that one binds
        self._waiting: list[Token] = []  # the ends of the heads straight before the one at hand

    def run(self) -> list[Token]:
        while self._ahead:
            token = self._ahead.pop()
            if token in self._settled or token.type not in ("QUANTIFIER", "_FOR", *_PHRASES):
                self._behind.append(token)
            elif token.type == "QUANTIFIER" or not self._behind:
                self._before_its_body(token)
            elif token.type == "_FOR" or self._behind[-1].type in ENDS_OPERAND:
                self._after_its_body(token)
            else:
                self._before_its_body(token)
        return self._behind

    def _peek(self, distance: int = 0) -> Token | None:
        return self._ahead[-1 - distance] if distance < len(self._ahead) else None

    def _kind(self, distance: int = 0) -> str:
        return token.type if (token := self._peek(distance)) else ""

    def _drop(self, parts: list[_Part]) -> None:
        """Pass over the parts, and all their endings but the last."""
        del self._ahead[len(self._ahead) - sum(len(part.tokens) + 1 for part in parts) + 1 :]

    def _parts(self, endings: Container[str] = _ENDS_PART) -> Iterator[_Part]:
        """The parts ahead, as long as commas or `and` join them."""
        self._budget.check()
        tokens: Clause = []
        depth = 0
        for token in reversed(self._ahead):
            depth += (token.type in OPENING) - (token.type == "CLOSE")
            if depth < 0 or (depth == 0 and token.type in endings):
                yield _Part(tokens, token)
                if token.type not in ("_COMMA", "AND"):
                    return
                tokens = []
            else:
                tokens.append(token)
        yield _Part(tokens, None)

    def _opening(self, token: Token) -> tuple[list[Token], Token | None]:
        """The quantifier with the words that count, and the kind of thing that it ranges over."""
        opening = [made("QUANTIFIER", "forall" if token.value == "for" else token.value, token)]
        while (word := self._peek()) and _is_counting(word, opening[-1], self._kind(1)):
            self._ahead.pop()
            if word.type == "COUNTED":
                how, count = word.value
                opening += [*(made("NAME", part, word) for part in how.split()), made("NUMERAL", count, word)]
            else:
                opening.append(word)
        kind = self._ahead.pop() if self._kind() == "KIND" else None
        if token.type == "FOR_LARGE" and self._kind() == "NAME":
            threshold = made("NAME", fresh_name("m", self._names), token)
            self._names.add(threshold.value)
            self._ahead[-1:-1] = [threshold, made("RELATION", ">=", token)]
            natural = [made("RELATION", "in", token), made("NAME", "N", token), made("_COLON", ":", token)]
            opening = [made("QUANTIFIER", "exists", token), copy(threshold), *natural, *opening]
        self._settled.update(opening)
        return opening, kind

    def _before_its_body(self, token: Token) -> None:
        waiting, self._waiting = self._waiting, []
        is_english = token.type != "QUANTIFIER" or token.text[:5].lower() == "there"
        bracket = self._behind[-1:] if self._behind and self._behind[-1].type == "OPEN" else None
        opening, kind = self._opening(token)
        if (found := self._head(is_english or kind is not None)) is None:
            if kind:
                raise _needs_a_name(token.until(kind))
            self._behind += opening
            return
        head, ending = found
        if bracket == self._behind[-1:]:  # `∀x (∃y: p)` ends at its bracket, unlike `(∀x)(∃y) p`
            waiting = []
        if ending.value == "such that" and opening[-1].value == "forall":
            head.append(self._condition(ending))
        elif ending.text == "with" and next(self._parts(_ENDS_CONDITION)).ends_with("_COLON"):
            head.append(self._condition(ending))  # there is an x with p such that q
        is_closed = ending.value == "_SCOPE"
        rewritten = binders(opening, kind, head, ending)
        ends = [each for each in rewritten if each.type == "_COLON" and each.value == "_SCOPE"]
        if is_closed and self._kind(self._kind() == "OPEN") in ("QUANTIFIER", *_PHRASES):
            self._waiting = waiting + ends
        for end in () if is_closed else waiting:  # in `∀x ∃y: p`, both reach to the end
            end.value = ":"
        self._settled.update(each for each in rewritten if each.type == "QUANTIFIER" and each.start == token.start)
        self._ahead += reversed(rewritten)

    def _head(self, is_english: bool) -> tuple[list[Clause], Token] | None:
        """Take the clauses of the head, and a colon for its end. None if the grammar is left to judge it."""
        parts = list(self._parts())
        for at, part in enumerate(parts):
            if (length := _length_before_scope(part.tokens, is_first=not at)) and self._all_bind(parts[:at]):
                parts[at:] = [_Part(part.tokens[:length], part.tokens[length])]
                return self._take(parts, ":" if is_english else "_SCOPE", keeps_ending=True)
        last = parts[-1]
        if last.is_the_last and _is_before_a_comparison(last.tokens) and self._all_bind(parts):  # ∀x ∈ A f(x) = x
            parts[-1] = _Part(last.tokens[:3], last.tokens[3])
            return self._take(parts, ":", keeps_ending=True)
        if last.tokens and is_binder(parts[0].tokens):
            if last.ends_with("_COLON"):
                return self._take(parts, ":" if last.ending and last.ending.value == ":" else "such that")
            if last.ends_with(*_STARTS_BODY) and self._all_bind(parts):
                is_open = is_english or last.ends_with("IF")
                return self._take(parts, ":" if is_open else "_SCOPE", keeps_ending=True)
            if last.ends_with("CLOSE") and self._is_in_its_own_bracket(parts):  # (∀x ∈ A)(p)
                self._behind.pop()
                head, ending = self._take(parts, "_SCOPE")
                if (rest := next(self._parts())).is_the_last and _is_a_comparison(rest.tokens):
                    ending.value = ":"
                return head, ending
        commas = [at for at, part in enumerate(parts) if part.ends_with("_COMMA")]
        if not commas or not is_binder(parts[0].tokens):
            return None
        if self._has_premises:  # a later comma may end a premise
            first = next((at for at, part in enumerate(parts) if len(part.tokens) > 1), len(parts))
            has_set = first in commas and parts[first].tokens[1].value == "in"
            commas = [at for at in commas if at < first + has_set and self._all_bind(parts[: at + 1])] or commas[:1]
        return self._take(parts[: commas[-1] + 1], ":")

    def _take(self, parts: list[_Part], value: str, keeps_ending: bool = False) -> tuple[list[Clause], Token]:
        self._drop(parts)
        ending = self._ahead[-1] if keeps_ending else self._ahead.pop()
        return [part.tokens for part in parts if part.tokens], made("_COLON", value, ending)

    def _all_bind(self, parts: list[_Part]) -> bool:
        self._budget.check()
        clauses = [part.tokens for part in parts if part.tokens]
        return all(map(is_binder, clauses)) and len({clause[0].value for clause in clauses}) == len(clauses)

    def _is_in_its_own_bracket(self, parts: list[_Part]) -> bool:
        following = self._kind(sum(len(part.tokens) + 1 for part in parts))
        is_opened = bool(self._behind) and self._behind[-1].type == "OPEN" and self._behind[-1].value == "("
        return is_opened and following in (*STARTS_OPERAND, "NOT", "QUANTIFIER")

    def _condition(self, such_that: Token) -> Clause:
        """The `p` of `for all x such that p, q`."""
        part = next(self._parts(_ENDS_CONDITION))
        if not part.tokens or not part.ends_with(*_ENDS_CONDITION):
            hint = "put a comma between the condition and the claim, as in `for all x such that x > 1, x^2 > x`"
            raise such_that.error(f"nothing is claimed after {such_that.quoted} and its condition", hint)
        self._take([part], ":", keeps_ending=not part.ends_with("_COMMA", "_COLON"))
        return bracketed(part.tokens)

    def _after_its_body(self, token: Token) -> None:
        is_last = token.type == "FOR_ALL" and self._ends_the_command()
        if token.type == "_FOR" or (is_last and self._is_claim):
            self._conditions(token)
            return
        if self._has_premises and token.passage.script[self._behind[-1].end : token.start].strip() == ",":
            hint = "put brackets round each quantified hypothesis, as in `p, (for all x in A, q) |- r`"
            raise token.error(f"{token.quoted} belongs to the hypothesis before it, or to the one after it", hint)
        if token.text.lower().endswith("any"):
            raise token.error(
                f"{token.quoted} means all to some, and one to others", token.write("for all", "for some")
            )
        opening, kind = self._opening(token)
        parts, used = list(self._parts()), names_in(self._behind)
        while parts and not (self._all_bind(parts) and parts[-1].tokens and parts[-1].tokens[0].value in used):
            parts.pop()
        if not parts:
            raise token.error(f"{token.quoted} needs a name of the text before it", "write `n = 2k for some k in Z`")
        self._drop(parts)
        head = [part.tokens for part in parts if part.tokens]
        names = {clause[0].value for clause in head}
        if is_last:
            _check_covers_all(self._behind, token, names)
        body = self._take_body(token, names)
        if token.type == "FOR_SOME" and (ending := self._peek()) and ending.value == "such that":
            self._ahead.pop()
            head.append(self._last_condition(ending))
        rewritten = binders(opening, kind, head, made("_COLON", ":", token))
        self._settled.update(each for each in (*rewritten, *body) if names & names_in([each]))
        self._behind += [made("OPEN", "(", body[0]), *rewritten, *body, made("CLOSE", "(", head[-1][-1])]

    def _last_condition(self, such_that: Token) -> Clause:
        """The `q` of `p for some x with q`."""
        part = next(self._parts(_ENDS_PART - {"AND", "NOT", "EQUIVALENT"}))
        if not part.tokens or part.ends_with("OR", "IF", "QUANTIFIER", *_PHRASES):
            hint = "put the quantifier first, as in `there is an x with p such that q`"
            raise such_that.error(f"it is not clear how far {such_that.quoted} reaches", hint)
        del self._ahead[-len(part.tokens) :]
        return bracketed(part.tokens)

    def _ends_the_command(self) -> bool:
        rest = next(self._parts(("_THEN", "PROVIDED", "TURNSTILE", "IMPLIES", "IFF", "SUCH_THAT")))
        return rest.ending is None

    def _take_body(self, phrase: Token, names: set[str]) -> list[Token]:
        """The fewest clauses before the phrase that hold all uses of its names."""
        behind, depth, start, clause = self._behind, 0, len(self._behind), len(self._behind)
        is_used = False
        for at in reversed(range(-1, len(behind))):
            kind = behind[at].type if at >= 0 else "OPEN"
            depth += (kind == "CLOSE") - (kind in OPENING)
            if depth < 0 or (depth == 0 and kind in _ENDS_PART and kind not in ("NOT", "EQUIVALENT")):
                clause = at + 1
                start, is_used = clause if is_used else start, False
                if kind not in _WITHIN_SCOPE:
                    break
            elif behind[at] not in self._settled and not names.isdisjoint(names_in([behind[at]])):
                is_used = True
        earlier = names_in([token for token in behind[:clause] if token not in self._settled])
        regroups = start > clause and behind[start - 1].type == "AND" and any(t.type == "OR" for t in behind[start:])
        if start == len(behind) or names & earlier or behind[start].type == "NOT" or regroups:
            hint = f"put the quantifier first, as in `{phrase.text} {min(names)}, ...`, in brackets with what it covers"
            raise phrase.error(f"it is not clear how far back {phrase.quoted} reaches", hint)
        body = behind[start:]
        del behind[start:]
        return body

    def _conditions(self, token: Token) -> None:
        """`for all integers n >= 1` at the end of a claim."""
        kind = self._ahead.pop() if self._kind() == "KIND" else None
        parts = list(takewhile(lambda part: not part.tokens or is_binder(part.tokens), self._parts()))
        clauses = [part.tokens for part in parts if part.tokens]
        if parts and (ending := parts[-1].ending) and ending.value == "such that":
            ending.type = "_COMMA"
        if kind and not clauses:
            raise _needs_a_name(token.until(kind))
        if token.type == "FOR_ALL":
            _check_covers_all(self._behind, token, {clause[0].value for clause in clauses[:1]})
        self._behind.append(token)
        if kind:
            self._drop(parts if parts[-1].tokens else parts[:-1])
            self._ahead += reversed(conditions_of(kind, clauses))


def _needs_a_name(phrase: Span) -> InputError:
    hint = "write it as in `for all integers n, ...` or `there is an integer k such that ...`; or end with `for n in Z`"
    return phrase.error(f"{phrase.quoted} needs a name, and something that is said of it", hint)


def _is_counting(word: Token, before: Token, following: str) -> bool:
    if word.type == "NAME":
        return word.value.lower() in _COUNTING_WORDS and following in ("NAME", "NUMERAL", "KIND")
    is_mark = word.type == "NOT" and word.text == "!" and before.type == "QUANTIFIER"
    return is_mark or word.type == "COUNTED" or (word.type == "NUMERAL" and before.type == "NAME")


def _length_before_scope(clause: Clause, is_first: bool) -> int:
    """In `x ∈ A (p)` and `x P(x)`, how many tokens stand before the proposition. 0 if there is none."""
    if len(clause) < 2 or (not is_first and clause[1].type == "OPEN" and not clause[0].is_spaced_after):
        return 0
    depth = 0
    for at, (before, token) in enumerate(pairwise(clause), 1):
        depth += (before.type in OPENING) - (before.type == "CLOSE")
        if depth == 0 and before.type in ENDS_OPERAND and token.type in STARTS_OPERAND:
            is_scope = _looks_like_a_proposition(clause[at:]) and is_binder(clause[:at])
            return at if is_scope and (is_first or not clause[0].value[0].isupper()) else 0
    return 0


def _is_before_a_comparison(clause: Clause) -> bool:
    is_restricted = [token.type for token in clause[:3]] == ["NAME", "RELATION", "NAME"] and clause[1].value == "in"
    return is_restricted and _is_a_comparison(clause[3:])


def _is_a_comparison(clause: Clause) -> bool:
    """With no connective after it, a quantifier can only cover all of it."""
    if not clause or clause[0].type not in STARTS_OPERAND:
        return False
    stream = Stream(clause)
    relations = [at for at in stream.onwards(0) if clause[at].type in RELATING]
    return bool(relations) and not _looks_like_a_proposition(clause[: relations[0]])


def _looks_like_a_proposition(tokens: list[Token]) -> bool:
    """It is one bracket or application, with a relation, a connective or a predicate in it."""
    depth = 0
    for token in tokens[:-1]:
        depth += (token.type in OPENING) - (token.type == "CLOSE")
        if depth == 0 and (token.type == "CLOSE" or token.type in ENDS_CLAUSE):
            return False
    return any(
        token.type in _ENDS_PART - {"_COMMA"} or token.type in _WITHIN_SCOPE or _is_predicate(token, following)
        for token, following in pairwise(tokens)
    )


def _is_predicate(token: Token, following: Token) -> bool:
    is_applied = token.type in ("NAME", "FUNCTION") and following.type == "OPEN"
    return is_applied and (token.value[0].isupper() or token.value in ADJECTIVES)


def _check_covers_all(claim: list[Token], phrase: Token, names: set[str]) -> None:
    """At the end of a claim, `for all x` covers all of it. After `exists` or `<->`, books may mean less."""
    depth, seen = 0, set[str]()
    for token in claim:
        depth += (token.type in OPENING) - (token.type == "CLOSE")
        seen |= names_in([token])
        is_existence = token.type == "QUANTIFIER" and token.value != "forall"
        if depth == 0 and names - seen and (is_existence or token.type in ("IFF", "PROVIDED")):
            name = min(names - seen)
            hint = f"put `for all {name}, ` at the start of the command, or straight before the part that it covers"
            raise phrase.error(f"it is not clear whether {phrase.quoted} also covers {token.quoted}", hint)
