"""Reads a script, command by command."""

import gc
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.base.lazy import lazily, pattern
from prover.syntax.citations import Citations, Stated
from prover.syntax.definitions import Definitions
from prover.syntax.elaboration import check_unused, elaborate_formula, fit_together
from prover.syntax.parser import Claim, Form
from prover.syntax.passage import Passage, passages
from prover.syntax.readings import Readings, Request
from prover.syntax.tokens import command_word
from prover.syntax.tree import Token
from prover.terms.nodes import Term
from prover.terms.statement import Lemma, Statement, System

_doubts = lazily("prover.syntax.doubts")
_wider = lazily("prover.syntax.wider")

DEFINING_WORDS = ("let", "given", "axiom", "structure")
_LIKE_A_DECLARATION = pattern(r"(?i:let|given|suppose|assume)\s+\w|[fgh]\s*:\s*[A-Zℕℤℚℝ]\s*(?:->|→)")


class Reader(Readings):
    """Holds the definitions and lemmas so far. A command that fails changes nothing."""

    def __init__(self) -> None:
        super().__init__()
        self._citations = Citations()
        self._warnings: dict[Passage, tuple[str, ...]] = {}  # of definitions, for the statements that need them

    def read(self, passage: Passage, budget: Budget, tokens: list[Token] | None = None) -> Request | None:
        """Take in a definition, or return a request."""
        tokens = self.tokens(passage, budget) if tokens is None else tokens
        if command_word(passage) not in DEFINING_WORDS:
            return self.request(passage, budget, tokens)
        tokens, command = self._parse(passage, tokens, budget)
        match command:
            case Form("let", [head, body]):
                self._define(head, body, tokens)
            case Form("given", parts):
                self.definitions.take("given", parts, tokens)
            case Form("axiom", [label, body]):
                self._add_axiom_in_its_notation(label, body, tokens, budget)
            case Form("structure", [name, *lines]):
                self.definitions.add_structure(name, lines)
        if warnings := _doubts.of_tokens(tokens):
            self._warnings[passage] = warnings
        return None

    def request(self, passage: Passage, budget: Budget, tokens: list[Token]) -> Request:
        tokens, command = self._parse(passage, tokens, budget)
        return Request(passage, tokens, command, *self.take_in(passage, tokens))

    def take_in(self, passage: Passage, tokens: list[Token]) -> tuple[list[Passage], Stated]:
        """Close the definitions that a command needs, and return them. From now on its label can be cited."""
        in_proof = set(re.findall(r"[^\W\d]\w*", passage.proof.text) if passage.proof else ())
        needs = self.definitions.use(self._mentioned(tokens) | in_proof)
        return list(needs.values()), self._citations.state(passage, self.definitions.next_place(), tokens, needs)

    def statement(self, request: Request, budget: Budget, is_claim: bool = True, source: str = "") -> Statement:
        stated = request.stated
        statement = self._meaning(request, budget, is_claim)
        lemmas = (Lemma(other.label, statement_of(other, budget), None, stated.has_using) for other in stated.cited)
        proof = request.passage.proof
        stated.statement = replace(
            statement, source=source or stated.source, lemmas=tuple(lemmas), proof=proof and (proof.text, proof.line)
        )
        if request.command.verb == "lemma":
            self._citations.add_lemma(stated)
        return stated.statement

    def unused_errors(self, budget: Budget) -> Iterator[InputError]:
        unused = self.definitions.unused()
        for definition in () if len(unused) > 1 and fit_together(unused, self.definitions, budget) else unused:
            try:
                check_unused(definition, self.definitions, budget)
            except InputError as error:
                yield self._real_cause(error, [passage for _, passage in definition.passages], budget)

    def _meaning(self, request: Request, budget: Budget, is_claim: bool) -> Statement:
        claim = request.command
        if not isinstance(claim, Claim):
            hint = f"run the script with `prover run`, or use `prover {claim.verb}`"
            raise request.passage.error(request.passage.start, request.passage.end, "this is not a statement", hint)
        if claim.body.kind == "ready":
            return Statement(claim.body.value)
        statement = self.statement_in_its_setting(request, claim, budget, is_claim)
        inherited = [warning for passage in request.needs for warning in self._warnings.get(passage, ())]
        warnings = tuple(dict.fromkeys([*inherited, *statement.warnings]))
        return statement if warnings == statement.warnings else replace(statement, warnings=warnings)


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

    Unlike in a statement, a family such as `f[x]` is any total map, a bound number has no domain unless it states
    one, and N, Z, Q and R are always the numbers. `=` is always a relation. A real power is written `x^[y]`, and
    `converges(a[n], x)` says that the terms tend to x as n grows.
    """
    passage, budget = Passage(text, 0, len(text)), Budget()
    _, claim = _wider.read(passage, Definitions(), budget, is_bare=True)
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
    reader = Reader()
    with _without_collecting():
        request = last_request(reader, commands, source, budget, is_claim)
        statement = reader.statement(request, budget, is_claim, source)
        for error in reader.unused_errors(budget):
            raise error
    return statement


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Nearly all that reading makes stays alive to its end, so Python's collector would go through it in vain."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def last_request(
    reader: Reader, commands: Iterable[Passage], source: str, budget: Budget, is_claim: bool = True
) -> Request:
    """The reader takes in the definitions and lemmas before it."""
    request, passage = None, Passage(source, 0, 0)
    uncited: dict[Stated, Passage] = {}  # the earlier statements that are no lemmas, each with the command after it
    for passage in commands:
        budget.check()
        if request is not None:
            if not (is_claim and request.stated.label and request.command.verb in ("prove", "lemma")):
                raise _follows_the_statement(passage, request.passage)
            reader.statement(request, budget)
            if request.command.verb == "prove":
                uncited[request.stated] = passage
        request = reader.read(passage, budget)
        for other in request.stated.cited if request and uncited else ():
            uncited.pop(other, None)
    for earlier, following in uncited.items():
        raise _follows_the_statement(following, earlier.passages[-1])
    if request is None:
        raise passage.error(passage.end, passage.end, "there is no statement here", "end with one, such as `p | ~p`")
    return request


def _follows_the_statement(passage: Passage, statement: Passage) -> InputError:
    if _LIKE_A_DECLARATION.match(statement.text):
        hint = "declare a function as in `given f: A -> B`, and put the rest in the statement: `if x in R then ...`"
        return statement.error(statement.start, statement.end, "this is a statement, and declares nothing", hint)
    hint = "give one statement, at the end; `prover run` takes a script with several"
    return passage.error(passage.start, passage.end, "something follows the statement", hint)
