"""Chooses among the readings of a command, and among their errors.

The plain notation comes first, and the wider one only where that has no reading. In each, the order is: as written,
which includes geometry, and then with predicates.
"""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.base.lazy import lazily
from prover.syntax.citations import Stated
from prover.syntax.context import Context, vocabulary
from prover.syntax.definitions import Definitions, mentioned
from prover.syntax.elaboration import Axioms, elaborate
from prover.syntax.parser import Claim, Form, parse
from prover.syntax.passage import Passage
from prover.syntax.scope import Mode
from prover.syntax.spellings import INFIX_RELATION, NATURAL_LETTERS
from prover.syntax.tokens import command_word, tokenize, undo_equivalence
from prover.syntax.tree import INFIX, Node, Span, Token, WiderTokens, placed
from prover.syntax.unknown_words import looks_like_predicates, unknown_word
from prover.terms.nodes import for_all
from prover.terms.statement import Statement, Structure, System

_difflib = lazily("difflib")
_doubts = lazily("prover.syntax.doubts")
_subscripts = lazily("prover.syntax.wider.subscripts")
_wider = lazily("prover.syntax.wider")
_structures = lazily("prover.kernel.leaves.geometry.structures")

_WITHOUT_A_FORMULA = ("guess", "structure", "models", "independent")
_WORDS_OF_GEOMETRY = {
    **dict.fromkeys(INFIX, ("on", "not on")),
    "SORT": ("point", "line"),
    "FUNCTION": ("parallel", "collinear", "concurrent"),
    "NAME": ("points", "lines"),
}


class Request(NamedTuple):
    """A command that wants an answer. It is parsed, and the definitions that it needs are closed."""

    passage: Passage
    tokens: list[Token]
    command: Claim | Form
    needs: Sequence[Passage]
    stated: Stated

    @property
    def passages(self) -> list[Passage]:
        return [*self.needs, self.passage]


class Readings:
    """The half of the reader that gives one command its meaning, under the definitions so far."""

    def __init__(self) -> None:
        self.definitions = Definitions()
        self._context: Context | None = None  # while a line of a proof is being read
        self._geometric: set[str] = set()  # the keys of the definitions and systems that speak of points and lines
        self._subscripted: dict[str, set[str]] = {}  # the defined names such as `a_0`, by their stems

    def tokens(self, passage: Passage, budget: Budget) -> list[Token]:
        """Those of the plain notation, unless it has none, or the command needs a definition in the wider one."""
        if command_word(passage) != "given":
            known = vocabulary(self.definitions, self._context)
            with suppress(InputError):
                tokens = tokenize(
                    passage, known.functions, known.values, budget, None if self._context else known.named
                )
                if command_word(passage) in _WITHOUT_A_FORMULA or not self._needs_wider(tokens):
                    return tokens
        return self._wider_tokens(passage, budget)

    def line_of_a_proof(self, text: str, context: Context, budget: Budget, is_claim: bool = True) -> Statement:
        """Its `source` is empty, and it has no lemmas."""
        passage = Passage(text, 0, len(text))
        self._context = context
        try:
            tokens, claim = self._parse(passage, self.tokens(passage, budget), budget)
            if not isinstance(claim, Claim) or tokens[0].type in ("VERB", "LEMMA", "LABEL") or claim.using:
                raise tokens[0].error(f"{tokens[0].quoted} cannot start a step", "leave it out")
            needs = list(self.definitions.use(self._mentioned(tokens)).values())
            request = Request(passage, tokens, claim, needs, Stated("", {}, (), False))
            return self.statement_in_its_setting(request, claim, budget, is_claim)
        finally:
            self._context = None

    def statement_in_its_setting(self, request: Request, claim: Claim, budget: Budget, is_claim: bool) -> Statement:
        try:
            statement = self._in_its_notation(request, claim, budget, is_claim)
        except InputError:
            if claim.is_wider:
                raise
            tokens = self._wider_tokens(request.passage, budget)
            if (claim.setting or claim.over_gf2) and _are_alike(tokens, request.tokens):
                raise
            claim = cast(Claim, self._parsed(request.passage, tokens, budget))
            request = request._replace(tokens=tokens, command=claim)
            statement = self._in_its_notation(request, claim, budget, is_claim)
        warnings = _doubts.of_tokens(request.tokens)
        return replace(statement, warnings=(*warnings, *statement.warnings)) if warnings else statement

    def _wider_tokens(self, passage: Passage, budget: Budget) -> list[Token]:
        return cast(list[Token], _wider.tokenize(passage, vocabulary(self.definitions, self._context), budget))

    def _needs_wider(self, tokens: list[Token]) -> bool:
        keys = mentioned(tokens) if self.definitions.has_wider else set()
        keys |= {found[1] for key in keys if (found := INFIX_RELATION.fullmatch(key))}
        return self.definitions.needs_wider(keys) or self._is_rule_with_subscripts(tokens)

    def _is_rule_with_subscripts(self, tokens: list[Token]) -> bool:
        """The plain notation would take `let a_n = 2a_{n-1}` for a name, and a member of any family."""
        if len(tokens) < 2 or (tokens[0].type, tokens[1].type) != ("_LET", "NAME"):
            return False
        stem, _, index = tokens[1].value.partition("_")
        return index in NATURAL_LETTERS and bool(_subscripts.is_recursion(tokens, stem, stem in self._subscripted))

    def _mentioned(self, tokens: list[Token]) -> set[str]:
        keys = mentioned(tokens)
        return keys | self._hidden_in(keys) if self.definitions.named else keys

    def _hidden_in(self, keys: set[str]) -> set[str]:
        """The definitions that only the wider notation would see: the `a` of `2ab`, and the `a_0` of `a_n`."""
        named = self.definitions.named
        words = (key for key in keys if key.isalpha() and key not in named)
        found = {letter for word in words for letter in word if letter in named}
        for stem in keys & self._subscripted.keys():
            if stem in self.definitions.functions or any(f"{stem}_{index}" in named for index in NATURAL_LETTERS):
                found |= self._subscripted[stem]
        return found

    def _in_its_notation(self, request: Request, claim: Claim, budget: Budget, is_claim: bool) -> Statement:
        if claim.setting is None:
            return self._plain(request, claim, budget, is_claim)
        if claim.over_gf2:
            raise claim.setting.error("a statement of geometry is not over GF(2)", "leave out `over GF(2)`")
        if claim.setting.type == "FROM_SYSTEM":
            return self._from_axioms(request, claim, claim.setting, budget, is_claim)
        structure = self._structure(claim.setting)
        return replace(self._as_written(request, claim, "geometry", budget, is_claim), structure=structure)

    def system(self, name: str, place: Span | None, budget: Budget, of_elements: bool = False) -> System:
        """A geometry if it reads as one, unless it is asked for as a system `of_elements`."""
        axioms = self._axioms(name, place)
        if of_elements and f"system {name}" not in self._geometric:
            return self._algebra(axioms, budget)
        return self._geometry(axioms, budget) or self._algebra(axioms, budget)

    def _define(self, head: Node, body: Node, tokens: list[Token]) -> None:
        stem, _, index = head.value.partition("_")
        # `let a_0 = 1` does not use `a`, which a rule may go on to define.
        self.definitions.define(head, body, type(tokens)(tokens[2:]) if index.isdigit() else tokens)
        if index:
            self._subscripted.setdefault(stem, set()).add(head.value)
        self.definitions.named[head.value].mentions |= self._hidden_in(keys := mentioned(tokens)) - keys
        if self._is_geometric(tokens):
            self._geometric.add(head.value)

    def _add_axiom_in_its_notation(self, label: Token, body: Node, tokens: list[Token], budget: Budget) -> None:
        try:
            self._add_axiom(label, body, tokens, budget)
        except InputError:
            if _are_alike(wider := self._wider_tokens(label.passage, budget), tokens):
                raise
            label, body = cast(Form, self._parsed(label.passage, wider, budget)).parts
            self._add_axiom(label, body, wider, budget)

    def _add_axiom(self, label: Token, body: Node, tokens: list[Token], budget: Budget) -> None:
        system, name = self.definitions.check_axiom_name(label)
        key = f"system {system}"
        is_geometric = self._is_geometric(tokens)
        if not self._geometry(Axioms(system, {name: body}), budget, must_read=is_geometric):
            if again := _with_equation(label.passage, tokens, budget):
                body = cast(Form, again).parts[1]
            self._algebra(Axioms(system, {name: body}), budget)
        self.definitions.add_axiom(label, body, tokens)
        if is_geometric:
            self._geometric.add(key)

    def _parse(self, passage: Passage, tokens: list[Token], budget: Budget) -> tuple[list[Token], Claim | Form]:
        """The command, and the tokens of the first notation in which it parses."""
        if not isinstance(tokens, WiderTokens) and command_word(passage) not in _WITHOUT_A_FORMULA:
            with suppress(InputError):
                return tokens, parse(passage, tokens, budget)
            tokens = self._wider_tokens(passage, budget)
        return tokens, self._parsed(passage, tokens, budget)

    def _parsed(self, passage: Passage, tokens: list[Token], budget: Budget) -> Claim | Form:
        try:
            return parse(passage, tokens, budget)
        except InputError as error:
            has_axioms = any(token.type in ("_AXIOM", "FROM_SYSTEM") for token in tokens)
            has_predicates = (has_axioms or looks_like_predicates(tokens)) and not self._is_geometric(tokens)
            raise unknown_word(tokens, self.definitions, has_predicates) or error from None

    def _real_cause(
        self, error: InputError, written: Sequence[Passage], budget: Budget, has_predicates: bool = False
    ) -> InputError:
        """An unknown word is taken for a name, and the error that comes of it may be about something else."""
        for passage in written:
            with suppress(InputError):
                if found := unknown_word(self._wider_tokens(passage, budget), self.definitions, has_predicates):
                    return found
        return error

    def _as_written(self, request: Request, claim: Claim, mode: Mode, budget: Budget, is_claim: bool) -> Statement:
        """The reading in which only built-in and defined functions are applied."""
        read = partial(self._elaborated, request, mode, budget, is_claim)
        try:
            return read(claim)
        except InputError as error:
            if request.needs and (again := _with_equation(request.passage, request.tokens, budget)):
                # In `D(a, b) & D(b, a) -> a = b`, only the sorts show that the names are not propositions.
                with suppress(InputError):
                    return read(cast(Claim, again))
            raise self._real_cause(error, request.passages, budget) from None

    def _elaborated(
        self, request: Request, mode: Mode, budget: Budget, is_claim: bool, claim: Claim, axioms: Axioms | None = None
    ) -> Statement:
        return elaborate(claim, self.definitions, mode, budget, is_claim, axioms, request.needs, self._context)

    def _plain(self, request: Request, claim: Claim, budget: Budget, is_claim: bool) -> Statement:
        try:
            return self._as_written(request, claim, "gf2" if claim.over_gf2 else "plain", budget, is_claim)
        except InputError as plain_error:
            if claim.over_gf2 or not is_claim:
                raise
            try:
                return self._with_predicates(request, claim, budget)
            except InputError as error:
                tokens = [token for passage in request.passages for token in self._wider_tokens(passage, budget)]
                raise error if looks_like_predicates(tokens) else plain_error from None

    def _from_axioms(self, request: Request, claim: Claim, setting: Token, budget: Budget, is_claim: bool) -> Statement:
        axioms = self._axioms(setting.value[0], setting)
        if geometry := self._geometry(axioms, budget):
            try:
                return replace(self._as_written(request, claim, "geometry", budget, is_claim), system=geometry)
            except InputError:
                if self._is_geometric(request.tokens) or not is_claim:
                    raise
        return self._with_predicates(request, claim, budget, axioms)

    def _with_predicates(
        self, request: Request, claim: Claim, budget: Budget, axioms: Axioms | None = None
    ) -> Statement:
        try:
            claim = cast(Claim, _with_equation(request.passage, request.tokens, budget) or claim)
            mode: Mode = "algebra" if axioms else "predicates"
            return self._elaborated(request, mode, budget, True, claim, axioms)
        except InputError as error:
            raise self._real_cause(error, request.passages, budget, has_predicates=True) from None

    def _is_geometric(self, tokens: list[Token]) -> bool:
        if any(map(_is_word_of_geometry, tokens)):
            return True
        return bool(self._geometric) and not self._geometric.isdisjoint(mentioned(tokens))

    def _axioms(self, name: str, place: Span | None) -> Axioms:
        known = self.definitions.axioms
        if name not in known:
            message = f"there is no system of axioms called `{name}`"
            close = _difflib.get_close_matches(name, known, cutoff=0.0)
            hint = (
                f"there is `{close[0]}`"
                if close
                else f"state its axioms first: `axiom {name}.some: exists line l: true`"
            )
            raise place.error(message, hint) if place else InputError(message, hint)
        return Axioms(name, known[name])

    def _geometry(self, axioms: Axioms, budget: Budget, must_read: bool = False) -> System | None:
        """Each axiom holds for all values of its free names. None if the axioms may be of elements instead."""
        closed = {}
        for label, body in axioms.bodies.items():
            try:
                statement = elaborate(_bare_claim(body), self.definitions, "geometry", budget)
            except InputError as error:
                if must_read or f"system {axioms.name}" in self._geometric:
                    raise self._real_cause(error, [body.passage], budget) from None
                return None
            closed[label] = for_all(statement.variables, statement.claim)
        return System(axioms.name, closed)

    def _algebra(self, axioms: Axioms, budget: Budget) -> System:
        bodies = list(axioms.bodies.values())
        nothing = _bare_claim(Node("constant", (), bodies[0], bodies[0], "true"))
        try:
            return cast(System, elaborate(nothing, self.definitions, "algebra", budget, axioms=axioms).system)
        except InputError as error:
            raise self._real_cause(error, [body.passage for body in bodies], budget, has_predicates=True) from None

    def _structure(self, setting: Token) -> Structure:
        name, arguments = setting.value
        if arguments is None and name in self.definitions.structures:
            return self.definitions.structures[name]
        numbers = [part.strip() for part in arguments.split(",")] if arguments is not None else []
        if not all(part.isascii() and part.isdigit() and len(part) < 100 for part in numbers):
            raise setting.error("a structure's arguments are whole numbers", "write it as in `in PG(2, 3):`")
        try:
            found = _structures.builtin_structure(name, tuple(map(int, numbers)))
        except ValueError as error:
            raise placed(error, setting) from None
        if found is None:
            hint = "use four_point, four_line, fano, young, pappus, desargues, hall9, AG(2, q) or PG(2, q)"
            other = f"; for the system, write `from {name}:`" if name in self.definitions.axioms else ""
            raise setting.error(f"there is no structure called `{name}`", hint + (other or ", or define it first"))
        return cast(Structure, found)


def _bare_claim(body: Node) -> Claim:
    return Claim("axiom", None, None, body, (), False)


def _with_equation(passage: Passage, tokens: list[Token], budget: Budget) -> Claim | Form | None:
    """The command with a relation for the `=` that was taken for `===`, if there is one."""
    copies = type(tokens)(map(copy, tokens))
    return parse(passage, copies, budget) if undo_equivalence(copies) else None


def _are_alike(tokens: list[Token], others: list[Token]) -> bool:
    return [(token.type, token.start) for token in tokens] == [(token.type, token.start) for token in others]


def _is_word_of_geometry(token: Token) -> bool:
    return token.value in _WORDS_OF_GEOMETRY.get(token.type, ())
