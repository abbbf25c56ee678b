"""Reads a script, command by command."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple, cast

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.base.lazy import lazily
from prover.syntax.definitions import Definitions, mentioned
from prover.syntax.elaboration import check_unused, elaborate, elaborate_formula
from prover.syntax.parser import Claim, Form, parse
from prover.syntax.passage import Passage, passages
from prover.syntax.scope import Mode
from prover.syntax.tokens import command_word, tokenize, undo_equivalence
from prover.syntax.tree import Node, Span, Token, placed
from prover.syntax.unknown_words import unknown_word
from prover.terms.nodes import Op, Term, make
from prover.terms.statement import Statement, Structure, System

_doubts = lazily("prover.syntax.doubts")
_structures = lazily("prover.kernel.leaves.geometry.structures")

DEFINING_WORDS = ("let", "axiom", "structure")


class Request(NamedTuple):
    """A command that wants an answer. It is parsed, and the definitions that it needs are closed."""

    passage: Passage
    tokens: list[Token]
    command: Claim | Form
    needs: Sequence[Passage]

    @property
    def source(self) -> str:
        """A script of its own that means the same."""
        return "\n".join(passage.text for passage in [*self.needs, self.passage])


class Reader:
    """Holds the definitions so far. A command that fails changes nothing."""

    def __init__(self) -> None:
        self.definitions = Definitions()
        self._warnings: dict[Passage, tuple[str, ...]] = {}  # of definitions, for the statements that need them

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
            case Form("axiom", [label, body]):
                self.definitions.check_axiom_name(label)
                try:
                    self._axiom(body, budget)
                except InputError as error:
                    raise self._real_cause(error, [passage], budget) from None
                self.definitions.add_axiom(label, body, tokens)
            case Form("structure", [name, *lines]):
                self.definitions.add_structure(name, lines)
        if warnings := _doubts.of_tokens(tokens):
            self._warnings[passage] = warnings
        return None

    def request(self, passage: Passage, budget: Budget, tokens: list[Token]) -> Request:
        return Request(passage, tokens, self._parse(passage, tokens, budget), self.definitions.use(mentioned(tokens)))

    def statement(self, request: Request, budget: Budget, is_claim: bool = True, source: str = "") -> Statement:
        claim = request.command
        if not isinstance(claim, Claim):
            hint = f"run the script with `prover run`, or use `prover {claim.verb}`"
            raise request.passage.error(request.passage.start, request.passage.end, "this is not a statement", hint)
        if claim.body.kind == "ready":
            return Statement(claim.body.value, source=source or request.source)
        setting = claim.setting
        mode: Mode = "geometry" if setting else "gf2" if claim.over_gf2 else "plain"
        if setting and claim.over_gf2:
            raise setting.error("a statement of geometry is not over GF(2)", "leave out `over GF(2)`")
        structure = self._structure(setting) if setting and setting.type == "IN_STRUCTURE" else None
        system = self.system(setting.value[0], setting, budget) if setting and not structure else None
        try:
            statement = elaborate(claim, self.definitions, mode, budget, is_claim)
        except InputError as error:
            if request.needs and undo_equivalence(request.tokens):
                # In `D(a, b) & D(b, a) -> a = b`, only the sorts show that the names are not propositions.
                again = request._replace(command=parse(request.passage, request.tokens, budget))
                with suppress(InputError):
                    return self.statement(again, budget, is_claim, source)
            raise self._real_cause(error, [*request.needs, request.passage], budget) from None
        inherited = [warning for passage in request.needs for warning in self._warnings.get(passage, ())]
        warnings = tuple(dict.fromkeys([*inherited, *_doubts.of_tokens(request.tokens), *statement.warnings]))
        return replace(
            statement, structure=structure, system=system, source=source or request.source, warnings=warnings
        )

    def system(self, name: str, place: Span | None, budget: Budget) -> System:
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
        return System(name, {label: self._axiom(body, budget) for label, body in known[name].items()})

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
            raise unknown_word(tokens, self.definitions) or error from None

    def _real_cause(self, error: InputError, written: Sequence[Passage], budget: Budget) -> InputError:
        """An unknown word is taken for a name, and the error that comes of it may be about something else."""
        for passage in written:
            with suppress(InputError):
                if found := unknown_word(self.tokens(passage, budget), self.definitions):
                    return found
        return error

    def _axiom(self, body: Node, budget: Budget) -> Term:
        statement = elaborate(Claim("axiom", None, None, body, (), False), self.definitions, "geometry", budget)
        axiom = statement.claim
        for variable in reversed(statement.variables):
            axiom = make(Op.FORALL, variable, axiom)
        return axiom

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


def read_statement(text: str, budget: Budget | None = None) -> Statement:
    """Read a script that ends in its one statement."""
    return _read_last(text, budget or Budget(), is_claim=True)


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


def read_system(script: str, name: str, budget: Budget | None = None) -> System:
    """The axioms that a script gives to one system. Its other commands are passed over."""
    reader, budget = Reader(), budget or Budget()
    for passage in passages(script):
        if command_word(passage) in DEFINING_WORDS:
            reader.read(passage, budget)
    return reader.system(name, None, budget)


def _read_last(text: str, budget: Budget, is_claim: bool) -> Statement:
    if not isinstance(text, str):
        raise InputError(f"a statement is text, not {type(text).__name__}", 'pass a string, such as "p | ~p"')
    reader, request, passage = Reader(), None, Passage(text, 0, 0)
    for passage in passages(text):
        budget.check()
        if request is not None:
            hint = "give one statement, at the end; `prover run` takes a script with several"
            raise passage.error(passage.start, passage.end, "something follows the statement", hint)
        request = reader.read(passage, budget)
    if request is None:
        raise passage.error(passage.end, passage.end, "there is no statement here", "end with one, such as `p | ~p`")
    statement = reader.statement(request, budget, is_claim, source=text)
    for error in reader.unused_errors(budget):
        raise error
    return statement
