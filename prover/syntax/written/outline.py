"""A written proof as a tree of steps, whose formulas are terms."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.syntax.parser import Claim
from prover.syntax.readings import Readings
from prover.syntax.written.formulas import Formula, Formulas, Scope, domain_guards, domain_in, name_groups, peeled
from prover.syntax.written.lines import Line, parsed
from prover.syntax.written.rows import rows_of
from prover.syntax.written.signs import looseness, without_modulus
from prover.terms.nodes import Op, Term, joined, truth
from prover.terms.sorts import NUMBER
from prover.terms.statement import Domain, Recurrence, Statement
from prover.terms.walk import conjuncts, free_in

Kind = Literal["claim", "link", "start", "contradiction", "assume", "fix", "take", "part", "case", "base", "step"]
_TO_THE_END_OF_THE_BLOCK, _SIBLINGS = ("assume", "fix", "take"), ("part", "case", "base", "step")
_DEEPEST = 60
_FOR = re.compile(r"\s+for\s")
_WORD = re.compile(r"[^\W\d]{2,}[\s,:]")


@dataclass
class Step:
    """`formula` is what a line claims or assumes. It is None where there is nothing of the kind, or an `error`."""

    kind: Kind
    line: int
    reason: str = ""
    formula: Term | None = None
    names: dict[Term, Domain | None] = field(default_factory=dict)  # that it introduces
    inner: list["Step"] = field(default_factory=list)
    error: InputError | None = None
    warnings: tuple[str, ...] = ()
    may_assume: bool = False  # it cannot be read, and starts with a word that may have been meant as `assume` or `fix`
    opens_a_chain: bool = False  # it is the first link
    existence: Term | None = None  # what a `take` claims of its new names
    conditions: tuple[Term, ...] = ()  # of a bare chain


class Outline(NamedTuple):
    steps: list[Step]
    last_line: int  # that of `qed`
    induction: Term | None
    is_strong: bool
    general: list[Term]  # the theorem's names that only its quantifiers give, and that the proof leaves to them
    recurrences: dict[str, Recurrence]
    statements: list[Statement]  # of all the lines
    errors: list[tuple[int, InputError]]  # of the first line and the last
    has_definitions: bool  # its text, or the theorem's, has words that the reader unfolds
    has_dots: bool = False  # or a sum such as `1 + 2 + ... + n`


def read_proof(
    reader: Readings, claim: Claim | None, theorem: Statement | None, text: str, first_line: int, budget: Budget
) -> Outline:
    """Without a theorem, the text is a bare chain, and every name in it is free."""
    return _OutlineReader(Formulas(reader, claim, theorem, budget), claim, theorem).outline(text, first_line)


def all_steps(steps: Sequence[Step]) -> Iterator[Step]:
    """With those in their blocks, in the order of their lines."""
    for step in steps:
        yield step
        yield from all_steps(step.inner)


def as_one_step(theorem: Statement, line: int) -> Outline:
    """The proof of a lemma that has none."""
    claim = theorem.claim.args[1] if theorem.claim.data == "|-" else theorem.claim
    steps = [Step("claim", line, formula=claim)]
    return Outline(steps, line, None, False, [], theorem.all_recurrences, [], [], bool(theorem.written))


class _OutlineReader:
    def __init__(self, formulas: Formulas, claim: Claim | None, theorem: Statement | None) -> None:
        self._formulas, self._theorem = formulas, theorem
        self._scope = Scope()
        self._induction: Term | None = None
        self._unsorted: dict[str, tuple[Step, list[Scope]]] = {}  # the names of `fix x`, until a line shows their sorts
        self._quantified: dict[str, Term] = {}  # of the theorem's leading `forall`s, until a line uses them
        self._used: set[str] = set()
        self._open: list[Scope] = [self._scope]
        if theorem and claim:
            leading = set(_leading_names(claim))
            for name in theorem.variables:
                if name.data in leading and name.sort == NUMBER:
                    self._quantified[name.data] = name
                else:
                    self._scope.add(name, theorem.domains.get(name.data))

    def outline(self, text: str, first_line: int) -> Outline:
        lines = [parsed(row) for row in self._formulas.without_their_algebra(rows_of(text, first_line))]
        errors, is_strong = [], False
        last_line = lines[-1].row.line if lines else first_line
        if self._theorem and lines:
            heading = lines.pop(0)
            try:
                is_strong = self._read_heading(heading)
            except InputError as error:
                errors.append((heading.row.line, error))
            if lines and lines[-1].kind == "ending":
                lines.pop()
            else:
                errors.append((last_line, InputError("the proof has no end", "put `qed` on a line below it")))
        steps = self._block(lines, self._scope)
        general = [name for text, name in self._quantified.items() if text not in self._used]
        formulas = self._formulas
        read = formulas.recurrences, formulas.statements, errors, formulas.has_definitions, formulas.has_dots
        return Outline(steps, last_line, self._induction, is_strong, general, *read)

    def _read_heading(self, heading: Line) -> bool:
        if heading.error:
            raise heading.error
        if heading.kind != "induction" or self._theorem is None:
            return False
        whole = [name for name, domain in self._theorem.domains.items() if domain in ("N", "Z")]
        text = heading.parts.get("NAME") or (whole[0] if len(whole) == 1 else "")
        fixed = {name.data for each in self._theorem.all_recurrences.values() for name in each.parameters}
        if text not in whole or text in fixed:
            hint = f"write `proof by induction on {whole[0]}`" if whole else "add `for n in N` to the theorem"
            raise InputError("an induction is on one of the theorem's whole numbers", hint)
        self._induction = self._quantified.pop(text, None) or self._scope.names.pop(text)
        self._scope.domains.pop(text, None)
        return "STRONG" in heading.parts

    # Blocks

    def _block(self, lines: Sequence[Line], scope: Scope) -> list[Step]:
        steps: list[Step] = []
        at, left = 0, None  # `left` is the text from which a link would go on
        while at < len(lines):
            line, end = lines[at], _end_of_block(lines, at)
            following = lines[at + 1] if at + 1 < len(lines) and lines[at + 1].kind == "link" else None
            step = Step(_kind_of(line), line.row.line, line.row.reason)
            steps.append(step)
            if step.kind in _TO_THE_END_OF_THE_BLOCK + _SIBLINGS:
                self._open_block(step, line, lines[at + 1 : end], scope)
                at, left = end, None
                continue
            start, left = left, self._reading(step, self._plain_line, step, line, scope, left, following)
            if step.error and step.formula is None:
                if line.kind == "link" and start:
                    self._blame(steps[-2], step, line, start, scope)
                step.may_assume = bool(line.error or (line.formula == line.row.text and _WORD.match(line.formula)))
                scope.is_doubtful |= step.may_assume
            at += 1
        return steps

    def _open_block(self, step: Step, line: Line, lines: Sequence[Line], outer: Scope) -> None:
        scope = outer.inner()
        self._open.append(scope)
        self._reading(step, self._opening, step, line, scope)
        scope.is_doubtful |= step.error is not None
        if len(self._open) > _DEEPEST:
            step.error = InputError(f"blocks are nested beyond the limit of {_DEEPEST}", "state a part as a lemma")
        else:
            step.inner = self._block(self._with_start(line, lines, scope), scope)
        self._open.pop()
        self._unsorted = {name: owner for name, owner in self._unsorted.items() if owner[0] is not step}

    def _with_start(self, opening: Line, lines: Sequence[Line], scope: Scope) -> Sequence[Line]:
        """A chain may go on from the line that opens its block."""
        if not lines or lines[0].kind != "link" or not opening.formula:
            return lines
        least = looseness(lines[0].parts["SIGN"], lines[0].formula)
        start = opening.formula if least else self._formulas.right_side(opening.formula, least, scope)
        return [opening._replace(kind="given", parts={"FORMULA": start}), *lines] if start else lines

    def _reading(self, step: Step, read: Callable[..., str | None], *arguments: object) -> str | None:
        try:
            return read(*arguments)
        except InputError as error:
            step.error = error
            return None

    # Lines

    def _plain_line(self, step: Step, line: Line, scope: Scope, left: str | None, following: Line | None) -> str | None:
        """Returns the text from which the next link goes on."""
        if line.error:
            raise line.error
        if line.kind in ("heading", "induction", "ending"):
            raise InputError(f"`{line.row.text}` cannot stand here", "a proof stands below `theorem NAME: ...`")
        if line.kind == "contradiction":
            step.formula = truth(False)
            return None
        if line.kind == "link":
            return self._link(step, line, scope, left)
        right = None
        if following and line.kind != "given":
            right = self._formulas.right_side(
                line.formula, looseness(following.parts["SIGN"], following.formula), scope
            )
        if following and right is None:
            step.kind = "start"
            return line.formula
        if following:
            step.kind, step.opens_a_chain = "link", True
        self._reading(step, self._claim, step, line.formula, scope)
        return right

    def _link(self, step: Step, line: Line, scope: Scope, left: str | None) -> str:
        sign, rest = line.parts["SIGN"], line.formula
        is_loose, body = looseness(sign, rest) > 0, _FOR.split(rest)[0]
        if left is None:
            step.error = InputError(f"there is nothing for `{sign}` to go on from", "mend or add the line above")
        else:
            start, *conditions = _FOR.split(left, maxsplit=1)  # the line that starts a chain may have them
            conditions += _FOR.split(rest, maxsplit=1)[1:]
            text = f"({start}) {sign} ({body})" if is_loose else f"{start} {sign} {body}"
            text += f" for {', '.join(conditions)}" if conditions else ""
            self._reading(step, self._claim, step, text, scope)
        further = None if is_loose else self._formulas.right_side(f"0 {sign} {rest}", 0, scope)
        return further or without_modulus(body)

    def _blame(self, above: Step, step: Step, link: Line, left: str, scope: Scope) -> None:
        """A link is read with the end of the line above. An error belongs to the line that has it."""
        right = without_modulus(_FOR.split(link.formula)[0])
        if error := self._formulas.error_in(_FOR.split(left)[0], scope):
            above.error = above.error or error
            step.error = InputError("this goes on from a line that cannot be read", "mend the line above")
        step.error = self._formulas.error_in(right, scope) or step.error

    def _claim(self, step: Step, text: str, scope: Scope) -> None:
        formula = self._in_scope(self._formulas.claimed, text, scope)
        step.formula, step.warnings, step.conditions = formula.term, formula.warnings, formula.conditions
        for name, domain in formula.new.items():
            scope.add(name, domain)
        step.names = formula.new
        if formula.new and self._theorem and not scope.is_doubtful:
            name = next(iter(formula.new)).data
            hint = f"introduce it above, with `fix {name}` for any value, or `take {name} with ...` for a witness"
            if self._induction and name == self._induction.data:
                hint = "put this line inside a `base` or the `step`"
            raise InputError(f"`{name}` has not been introduced", hint)

    def _in_scope(self, read: Callable[[str, Scope], Formula], text: str, scope: Scope) -> Formula:
        """The names that wait for their first use come into scope, if the text has them."""
        waiting = scope.inner()
        for name, variable in self._quantified.items():
            if name not in scope.names and name not in self._unsorted and self._theorem:
                waiting.add(variable, self._theorem.domains[name])
        formula = read(text, waiting)
        mentioned = {name.data for name in free_in(formula.term)}
        for name in mentioned & waiting.names.keys() - scope.names.keys():
            self._used.add(name)
            for each in self._open:
                each.add(waiting.names[name], waiting.domains[name])
        for variable in [name for name in formula.new if name.data in self._unsorted]:
            step, scopes = self._unsorted.pop(variable.data)
            domain = step.names[variable] = self._domain_of(variable, formula.new.pop(variable))
            for each in self._open[len(scopes) - 1 :]:
                each.add(variable, domain)
        return formula

    def _domain_of(self, name: Term, by_rules: Domain | None) -> Domain | None:
        is_the_theorems = self._theorem and self._quantified.get(name.data) is name
        return self._theorem.domains[name.data] if self._theorem and is_the_theorems else by_rules

    def _opening(self, step: Step, line: Line, scope: Scope) -> None:
        match step.kind:
            case "assume" | "case":
                self._suppose(step, line.formula, scope)
            case "fix":
                self._fix(step, line.formula, scope)
            case "take":
                self._take(step, line, scope)
            case "base" | "step":
                self._induct(step, line, scope)

    def _suppose(self, step: Step, text: str, scope: Scope) -> None:
        formula = self._in_scope(self._formulas.supposed, text, scope)
        self._introduce(step, formula, scope)

    def _introduce(self, step: Step, formula: Formula, scope: Scope) -> None:
        step.formula, step.warnings = formula.term, formula.warnings
        step.names |= formula.new
        for name, domain in formula.new.items():
            scope.add(name, domain)

    def _fix(self, step: Step, text: str, scope: Scope) -> None:
        groups = name_groups(text)
        texts = [name for names, _ in groups for name in names]
        for name in texts:
            if name in scope.names or name in self._unsorted:
                raise InputError(f"`{name}` is in use already", "choose a new name, or `assume` what you need of it")
        conditions = [f"{name} {rest}" for names, rest in groups if rest for name in names] if groups else [text]
        for name in (name for names, rest in groups if not rest for name in names):
            self._unsorted[name] = step, list(self._open)
        if conditions:
            hidden, self._quantified = self._quantified, {k: v for k, v in self._quantified.items() if k not in texts}
            try:
                formula = self._in_scope(self._formulas.supposed, " and ".join(conditions), scope)
            finally:
                self._quantified = hidden
            stated = {name: domain_in(name, formula.term) for name in formula.new if name.data in hidden}
            own = {name: self._domain_of(name, d) for name, d in stated.items() if d == "R"}
            self._introduce(step, formula._replace(new=formula.new | own), scope)

    def _take(self, step: Step, line: Line, scope: Scope) -> None:
        names: list[str] = []

        def read(condition: str, inner: Scope) -> Formula:
            formula, names[:] = self._formulas.existence(line.parts["WITNESSES"], condition, inner)
            return formula

        formula = self._in_scope(read, line.formula, scope)
        variables, step.formula = peeled(formula.term, len(names))
        step.warnings = formula.warnings
        if formula.new and not scope.is_doubtful:
            name = next(iter(formula.new)).data
            step.formula = None
            raise InputError(f"`{name}` has not been introduced", f"take it too, or `fix {name}` above")
        for name in variables:
            if scope.names.get(name.data, name) is not name:
                step.formula = None
                raise InputError(f"`{name.data}` stands for something else here", "choose a new name")
            if name.data not in scope.names:
                step.names[name] = domain_in(name, step.formula) if name.sort == NUMBER else None
                scope.add(name, step.names[name])
        step.existence = formula.term if len(step.names) == len(variables) else None
        if step.existence is None:  # a name in scope keeps its meaning, and also its domain
            known = domain_guards((name, "N") for name in variables if name not in step.names and name.sort == NUMBER)
            stated = line.parts["WITNESSES"]
            parts = [part for part in conjuncts(step.formula) if part not in known or re.search(r"\bN\b|ℕ", stated)]
            step.formula = joined(Op.AND, parts)

    def _induct(self, step: Step, line: Line, scope: Scope) -> None:
        n = self._induction
        if n is None or self._theorem is None:
            raise InputError(f"`{step.kind}` belongs to an induction", "start with `proof by induction on n`")
        if n.data in scope.names:
            raise InputError(f"this `{step.kind}` stands inside another block of the induction", "indent it less")
        step.names[n] = self._theorem.domains[n.data]
        scope.add(n, step.names[n])
        if step.kind == "base":
            found = re.fullmatch(rf"{re.escape(n.data)}\s*=\s*[-−]?\s*\d{{1,9}}", line.formula)
            if not found:
                raise InputError("a base gives the name one value", f"write it as in `base {n.data} = 0`")
            step.formula = self._formulas.read(line.formula, scope).term


def _kind_of(line: Line) -> Kind:
    kinds: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}
    return kinds.get(line.kind, "start" if line.kind == "given" else "claim")


def _end_of_block(lines: Sequence[Line], at: int) -> int:
    """A block is the lines that are indented below its first. With none, it runs on as far as it can."""
    opening, rest = lines[at], range(at + 1, len(lines))
    first = next((lines[place] for place in rest if lines[place].kind != "link"), None)
    if first and first.row.indent > opening.row.indent:
        return next((place for place in rest if lines[place].row.indent <= opening.row.indent), len(lines))
    if opening.kind in _SIBLINGS:
        family = ("base", "step") if opening.kind in ("base", "step") else (opening.kind,)
        return next((place for place in rest if lines[place].kind in family), len(lines))
    return len(lines)


def _leading_names(claim: Claim) -> Iterator[str]:
    node = claim.body
    while node.kind == "quantifier" and node.value[0].word == "forall":
        yield node.value[1].value
        node = node.args[0]
