"""Reads a script, command by command."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple, cast

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.base.lazy import lazily
from prover.syntax.citations import Citations, Stated
from prover.syntax.definitions import Definitions, mentioned
from prover.syntax.elaboration import Axioms, check_unused, elaborate, elaborate_formula
from prover.syntax.parser import Claim, Form, parse
from prover.syntax.passage import Passage, passages
from prover.syntax.scope import Mode
from prover.syntax.tokens import command_word, tokenize, undo_equivalence
from prover.syntax.tree import INFIX, Node, Span, Token, placed
from prover.syntax.unknown_words import looks_like_predicates, unknown_word
from prover.terms.nodes import Term, for_all
from prover.terms.statement import Lemma, Statement, Structure, System

_doubts = lazily("prover.syntax.doubts")
_structures = lazily("prover.kernel.leaves.geometry.structures")

DEFINING_WORDS = ("let", "axiom", "structure")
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


class Reader:
    """Holds the definitions so far. A command that fails changes nothing."""

    def __init__(self) -> None:
        self.definitions = Definitions()
        self._citations = Citations()
        self._warnings: dict[Passage, tuple[str, ...]] = {}  # of definitions, for the statements that need them
        self._geometric: set[str] = set()  # the keys of the definitions and systems that speak of points and lines

    def tokens(self, passage: Passage, budget: Budget) -> list[Token]:
        return tokenize(passage, self.definitions.functions, self.definitions.values, budget, self.definitions.named)

    def read(self, passage: Passage, budget: Budget, tokens: list[Token] | None = None) -> Request | None:
        """Take in a definition, or return a request."""
        tokens = self.tokens(passage, budget) if tokens is None else tokens
        if command_word(passage) not in DEFINING_WORDS:
            return self.request(passage, budget, tokens)
        match self._parse(passage, tokens, budget):
            case Form("let", [head, body]):
                self.definitions.define(head, body, tokens)
                if self._is_geometric(tokens):
                    self._geometric.add(head.value)
            case Form("axiom", [label, body]):
                self._add_axiom(label, body, tokens, budget)
            case Form("structure", [name, *lines]):
                self.definitions.add_structure(name, lines)
        if warnings := _doubts.of_tokens(tokens):
            self._warnings[passage] = warnings
        return None

    def request(self, passage: Passage, budget: Budget, tokens: list[Token]) -> Request:
        return Request(passage, tokens, self._parse(passage, tokens, budget), *self.take_in(passage, tokens))

    def take_in(self, passage: Passage, tokens: list[Token]) -> tuple[list[Passage], Stated]:
        """Close the definitions that a command needs, and return them. From now on its label can be cited."""
        needs = self.definitions.use(mentioned(tokens))
        return list(needs.values()), self._citations.state(passage, self.definitions.next_place(), tokens, needs)

    def statement(self, request: Request, budget: Budget, is_claim: bool = True, source: str = "") -> Statement:
        stated = request.stated
        statement = self._meaning(request, budget, is_claim)
        lemmas = (Lemma(other.label, statement_of(other, budget), None, stated.has_using) for other in stated.cited)
        stated.statement = replace(statement, source=source or stated.source, lemmas=tuple(lemmas))
        if request.command.verb == "lemma":
            self._citations.add_lemma(stated)
        return stated.statement

    def system(self, name: str, place: Span | None, budget: Budget, of_elements: bool = False) -> System:
        """A geometry if it reads as one, unless it is asked for as a system `of_elements`."""
        axioms = self._axioms(name, place)
        if of_elements and f"system {name}" not in self._geometric:
            return self._algebra(axioms, budget)
        return self._geometry(axioms, budget) or self._algebra(axioms, budget)

    def unused_errors(self, budget: Budget) -> Iterator[InputError]:
        for definition in self.definitions.unused():
            try:
                check_unused(definition, self.definitions, budget)
            except InputError as error:
                yield self._real_cause(error, [passage for _, passage in definition.passages], budget)

    def _parse(self, passage: Passage, tokens: list[Token], budget: Budget) -> Claim | Form:
        try:
            return parse(passage, tokens, budget)
        except InputError as error:
            has_axioms = any(token.type in ("_AXIOM", "FROM_SYSTEM") for token in tokens)
            has_predicates = (has_axioms or looks_like_predicates(tokens)) and not self._is_geometric(tokens)
            raise unknown_word(tokens, self.definitions, has_predicates) or error from None

    def _meaning(self, request: Request, budget: Budget, is_claim: bool) -> Statement:
        claim = request.command
        if not isinstance(claim, Claim):
            hint = f"run the script with `prover run`, or use `prover {claim.verb}`"
            raise request.passage.error(request.passage.start, request.passage.end, "this is not a statement", hint)
        if claim.body.kind == "ready":
            return Statement(claim.body.value)
        if claim.setting and claim.over_gf2:
            raise claim.setting.error("a statement of geometry is not over GF(2)", "leave out `over GF(2)`")
        if claim.setting is None:
            statement = self._plain(request, claim, budget, is_claim)
        elif claim.setting.type == "IN_STRUCTURE":
            structure = self._structure(claim.setting)
            statement = replace(self._as_written(request, claim, "geometry", budget, is_claim), structure=structure)
        else:
            statement = self._from_axioms(request, claim, claim.setting, budget, is_claim)
        inherited = [warning for passage in request.needs for warning in self._warnings.get(passage, ())]
        warnings = tuple(dict.fromkeys([*inherited, *_doubts.of_tokens(request.tokens), *statement.warnings]))
        return replace(statement, warnings=warnings)

    def _as_written(self, request: Request, claim: Claim, mode: Mode, budget: Budget, is_claim: bool) -> Statement:
        """The reading in which only built-in and defined functions are applied."""
        try:
            return elaborate(claim, self.definitions, mode, budget, is_claim)
        except InputError as error:
            if request.needs and (again := _with_equation(request.passage, request.tokens, budget)):
                # In `D(a, b) & D(b, a) -> a = b`, only the sorts show that the names are not propositions.
                with suppress(InputError):
                    return elaborate(cast(Claim, again), self.definitions, mode, budget, is_claim)
            raise self._real_cause(error, request.passages, budget) from None

    def _plain(self, request: Request, claim: Claim, budget: Budget, is_claim: bool) -> Statement:
        try:
            return self._as_written(request, claim, "gf2" if claim.over_gf2 else "plain", budget, is_claim)
        except InputError as plain_error:
            if claim.over_gf2 or not is_claim:
                raise
            try:
                return self._with_predicates(request, claim, budget)
            except InputError as error:
                tokens = [token for passage in request.passages for token in self.tokens(passage, budget)]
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
            return elaborate(claim, self.definitions, "algebra" if axioms else "predicates", budget, axioms=axioms)
        except InputError as error:
            raise self._real_cause(error, request.passages, budget, has_predicates=True) from None

    def _real_cause(
        self, error: InputError, written: Sequence[Passage], budget: Budget, has_predicates: bool = False
    ) -> InputError:
        """An unknown word is taken for a name, and the error that comes of it may be about something else."""
        for passage in written:
            with suppress(InputError):
                if found := unknown_word(self.tokens(passage, budget), self.definitions, has_predicates):
                    return found
        return error

    def _is_geometric(self, tokens: list[Token]) -> bool:
        return any(map(_is_word_of_geometry, tokens)) or not self._geometric.isdisjoint(mentioned(tokens))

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

    def _axioms(self, name: str, place: Span | None) -> Axioms:
        known = self.definitions.axioms
        if name not in known:
            message = f"there is no system of axioms called `{name}`"
            close = get_close_matches(name, known, cutoff=0.0)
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
    copies = [copy(token) for token in tokens]
    return parse(passage, copies, budget) if undo_equivalence(copies) else None


def _is_word_of_geometry(token: Token) -> bool:
    return token.value in _WORDS_OF_GEOMETRY.get(token.type, ())


def read_statement(text: str, budget: Budget | None = None) -> Statement:
    """Read a script of definitions and lemmas that ends in its one statement. Nothing is proved."""
    return _read_last(text, budget or Budget(), is_claim=True)


def statement_of(stated: Stated, budget: Budget) -> Statement:
    """An earlier statement of a script, as it read in its place."""
    if stated.statement is None:
        stated.statement = _read_commands(stated.passages, stated.source, budget, is_claim=True)
    return stated.statement


def read_expression(text: str, budget: Budget | None = None) -> Statement:
    """Read a script that ends in an expression of any sort."""
    return _read_last(text, budget or Budget(), is_claim=False)


def read_formula(text: str) -> Term:
    """Read a bare formula of the trusted library. Its free names stay free, and have no domain.

    Unlike a statement, it may quantify over numbers anywhere, say `t in Z` and `finite(A)`, and have families of
    numbers. `=` is always a relation.
    """
    passage, budget = Passage(text, 0, len(text)), Budget()
    tokens = tokenize(passage, {"finite"}, (), budget)
    undo_equivalence(tokens)
    claim = parse(passage, tokens, budget)
    if not isinstance(claim, Claim) or claim.label or claim.setting or claim.conditions or claim.over_gf2:
        raise passage.error(passage.start, passage.end, "this is not a bare formula", "write conditions before `->`")
    return elaborate_formula(claim.body, budget)


def read_system(script: str, name: str, budget: Budget | None = None, of_elements: bool = False) -> System:
    """The axioms that a script gives to one system. Its other commands are passed over."""
    reader, budget = Reader(), budget or Budget()
    for passage in passages(script):
        if command_word(passage) in DEFINING_WORDS:
            reader.read(passage, budget)
    return reader.system(name, None, budget, of_elements)


def _read_last(text: str, budget: Budget, is_claim: bool) -> Statement:
    if not isinstance(text, str):
        raise InputError(f"a statement is text, not {type(text).__name__}", 'pass a string, such as "p | ~p"')
    return _read_commands(passages(text), text, budget, is_claim)


def _read_commands(commands: Iterable[Passage], source: str, budget: Budget, is_claim: bool) -> Statement:
    reader, request, passage = Reader(), None, Passage(source, 0, 0)
    uncited: dict[Stated, Passage] = {}  # the earlier statements that are no lemmas, each with the command after it
    for passage in commands:
        budget.check()
        if request is not None:
            if not (is_claim and request.stated.label and request.command.verb in ("prove", "lemma")):
                raise _follows_the_statement(passage)
            reader.statement(request, budget)
            if request.command.verb == "prove":
                uncited[request.stated] = passage
        request = reader.read(passage, budget)
        for other in request.stated.cited if request and uncited else ():
            uncited.pop(other, None)
    for following in uncited.values():
        raise _follows_the_statement(following)
    if request is None:
        raise passage.error(passage.end, passage.end, "there is no statement here", "end with one, such as `p | ~p`")
    statement = reader.statement(request, budget, is_claim, source)
    for error in reader.unused_errors(budget):
        raise error
    return statement


def _follows_the_statement(passage: Passage) -> InputError:
    hint = "give one statement, at the end; `prover run` takes a script with several"
    return passage.error(passage.start, passage.end, "something follows the statement", hint)
