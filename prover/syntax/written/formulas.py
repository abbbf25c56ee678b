"""Reads the formulas of a proof, each with the names that are in scope at its line."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, get_args

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.syntax.context import Context, vocabulary
from prover.syntax.parser import Claim
from prover.syntax.readings import Readings
from prover.syntax.written.lines import parsed
from prover.syntax.written.rows import Row
from prover.syntax.written.signs import right_side
from prover.terms.nodes import Op, Term, for_all, implies, in_domain, joined, truth
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain, Recurrence, Statement
from prover.terms.walk import conjuncts, free_in

_DOMAINS: tuple[Domain, ...] = get_args(Domain)
_DOTS = re.compile(r"\.\.\.|[…⋯]|\\[lc]?dots")
_GF2, _BOOL = " over GF(2)", " over Bool"
_ALGEBRA = re.compile(r"\sover\s+(?:(Bool(?:ean)?)|GF\s*\(\s*2\s*\))$", re.IGNORECASE)
_NAME = r"[^\W\d]\w*"
_GROUP = re.compile(
    rf"(?:^|,|\band\b)\s*({_NAME}(?:\s*(?:,|\band\b)\s*{_NAME})*?)\s*(?=$|\bin\b|\\in\b|[∈<>≤≥≠]|!=|\\[gln]e)"
)


@dataclass
class Scope:
    """The names at one place of a proof."""

    names: dict[str, Term] = field(default_factory=dict)
    domains: dict[str, Domain] = field(default_factory=dict)
    is_doubtful: bool = False  # a line that may have introduced names could not be read

    def inner(self) -> "Scope":
        return replace(self, names=dict(self.names), domains=dict(self.domains))

    def add(self, name: Term, domain: Domain | None) -> None:
        self.names[name.data] = name
        if name.sort == NUMBER:
            self.domains[name.data] = domain or "R"


class Formula(NamedTuple):
    term: Term
    new: dict[Term, Domain | None]  # its names that are not in scope
    warnings: tuple[str, ...] = ()
    conditions: tuple[Term, ...] = ()  # of its `for`


class Formulas:
    def __init__(self, reader: Readings, claim: Claim | None, theorem: Statement | None, budget: Budget) -> None:
        self._reader, self._theorem, self._budget = reader, theorem, budget
        self._before = f"{claim.setting.text} " if claim and claim.setting else ""
        self._after = "" if theorem is None else _GF2 if theorem.over_gf2 else _BOOL if theorem.over_bool else ""
        self.families = dict(theorem.families) if theorem else {}
        self.recurrences: dict[str, Recurrence] = dict(theorem.all_recurrences) if theorem else {}
        self.statements: list[Statement] = []  # all that were read
        self.has_dots = bool(theorem and _DOTS.search(theorem.source))

    @property
    def has_definitions(self) -> bool:
        unfolded = (each for each in self._reader.definitions.named.values() if each.used and not each.is_sequence)
        return any(each.written for each in self.statements) or any(each.clauses for each in unfolded)

    def without_their_algebra(self, rows: Sequence[Row]) -> list[Row]:
        """`over Bool` or `over GF(2)` holds for a whole proof, if its theorem or its opening chain has it."""
        splits = [_split_algebra(row.text) for row in rows]
        first = next((place for place, (_, algebra) in enumerate(splits) if algebra), None)
        if self._theorem is None and first is not None:
            if all(parsed(row).kind == "link" for row in rows[1 : first + 1]):
                self._after = splits[first][1]
        pairs = zip(rows, splits, strict=True)
        return [row._replace(text=text) if algebra == self._after else row for row, (text, algebra) in pairs]

    def read(self, text: str, scope: Scope) -> Formula:
        if self._after and (other := _ALGEBRA.search(text)):
            raise InputError(f"this proof is{self._after}", f"leave out `{other[0].strip()}`")
        statement = self._statement(text, scope)
        self._check_its_symbols(statement)
        self.has_dots |= bool(_DOTS.search(text))
        self.statements.append(statement)
        self.families |= statement.families
        self.recurrences |= statement.recurrences
        new = {name: statement.domains.get(name.data) for name in statement.variables if name.data not in scope.names}
        narrowed = [
            in_domain(scope.names[name], domain)
            for name, domain in statement.domains.items()
            if scope.domains.get(name, domain) != domain
        ]
        return Formula(statement.claim, new, statement.warnings, (*narrowed, *statement.conditions))

    def supposed(self, text: str, scope: Scope) -> Formula:
        """As a hypothesis, `n in A` says all that is known of a new n, whatever its letter."""
        formula = self.read(text, scope)
        if formula.conditions:
            return formula._replace(term=joined(Op.AND, [*formula.conditions, formula.term]), conditions=())
        if re.search(r"\bfor\b", text) or not any(name.sort == NUMBER for name in formula.new):
            return formula
        return formula._replace(new=self.read(f"({text}) -> true", scope).new)

    def claimed(self, text: str, scope: Scope) -> Formula:
        """A line that ends in `for all x in A`, or the like, speaks of all values of its new names."""
        formula = self.read(text, scope)
        if self._theorem is None or not re.search(r"\bfor\b", text):
            return formula
        general = [name for name in formula.new if re.search(rf"\bfor\b.*\b{re.escape(name.data)}\b", text)]
        guards = [*domain_guards((name, formula.new[name]) for name in general), *formula.conditions]
        term = for_all(general, implies(joined(Op.AND, guards), formula.term) if guards else formula.term)
        return Formula(term, {name: d for name, d in formula.new.items() if name not in general}, formula.warnings)

    def existence(self, witnesses: str, condition: str, scope: Scope) -> tuple[Formula, list[str]]:
        """`take k in Z with P` says what `exists k in Z: P` does. Also gives the names."""
        groups = name_groups(witnesses)
        if not groups:
            raise InputError("`take` needs the name of its witness", "write it as in `take k in Z with n = 2k`")
        heads = "".join(f"exists {', '.join(names)} {rest}: " for names, rest in groups)
        return self.read(f"{heads}{condition or 'true'}", scope), [name for names, _ in groups for name in names]

    def error_in(self, side: str, scope: Scope) -> InputError | None:
        """What keeps one side of a link from being read, whatever the other is."""
        try:
            self._statement(side, scope, is_claim=False)
        except InputError as error:
            return error
        return None

    def right_side(self, text: str, least: int, scope: Scope) -> str | None:
        context = Context(scope.names, scope.domains, self.families)
        defined = vocabulary(self._reader.definitions, context)
        return right_side(text, least, defined, self._budget, over_bool=self._after == _BOOL)

    def _statement(self, text: str, scope: Scope, is_claim: bool = True) -> Statement:
        context = Context(scope.names, scope.domains, self.families, self._theorem is not None)
        return self._reader.line_of_a_proof(f"{self._before}{text}{self._after}", context, self._budget, is_claim)

    def _check_its_symbols(self, statement: Statement) -> None:
        """A certificate has only the theorem's own sequences and declarations."""
        if (theorem := self._theorem) is None:
            return
        foreign = [name for name in statement.recurrences if name not in theorem.all_recurrences]
        foreign += [name.data for name in statement.declarations if name not in theorem.declarations]
        foreign += [name for name in statement.families if name not in theorem.families]
        if foreign:
            raise InputError(f"the theorem does not speak of `{foreign[0]}`", "state what you need of it as a lemma")


def _split_algebra(text: str) -> tuple[str, str]:
    found = _ALGEBRA.search(text)
    return (text[: found.start()].rstrip(), _BOOL if found[1] else _GF2) if found else (text, "")


def name_groups(text: str) -> list[tuple[list[str], str]]:
    """
    >>> name_groups("x, y in A and n > 0")
    [(['x', 'y'], 'in A'), (['n'], '> 0')]
    """
    heads = [found for found in _GROUP.finditer(text) if _depth(text[: found.start()]) == 0]
    if not heads or heads[0].start():
        return []
    ends = [*(found.start() for found in heads[1:]), len(text)]
    names = (re.findall(rf"\b(?!and\b){_NAME}", found[1]) for found in heads)
    return [(each, text[found.end() : end].strip()) for each, found, end in zip(names, heads, ends, strict=True)]


def _depth(text: str) -> int:
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def domain_guards(names: Iterable[tuple[Term, Domain | None]]) -> list[Term]:
    return [in_domain(name, domain) for name, domain in names if domain and domain != "R"]


def domain_in(name: Term, condition: Term) -> Domain:
    """The narrowest that the condition states."""
    parts = conjuncts(condition)
    return next((domain for domain in _DOMAINS if name.sort == NUMBER and in_domain(name, domain) in parts), "R")


def peeled(existence: Term, count: int) -> tuple[list[Term], Term]:
    """The first so many variables of nested `exists`, and all that is said of them."""
    names, parts, rest = [], [], existence
    for _ in range(count):
        *guards, rest = conjuncts(rest) if rest.op is Op.AND else [rest]
        if rest.op is not Op.EXISTS or rest.args[0] in free_in(joined(Op.AND, guards)):
            raise InputError("the witnesses cannot be told apart", "give each a `take` of its own")
        parts += guards
        names.append(rest.args[0])
        rest = rest.args[1]
    return names, joined(Op.AND, [part for part in (*parts, rest) if part is not truth(True)])
