"""Statements as SMT-LIB 2.6 scripts, which are unsatisfiable exactly when the statement holds.

A script denies the statement's meaning, in which no sort is empty and every function is total, as in SMT-LIB. A set
becomes a predicate. A number is a real, unless it plainly lies among the integers.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest

from prover.backends.smt_terms import Value, applied, lies_in
from prover.base.budget import Budget, deadline
from prover.base.errors import InputError
from prover.interchange import plainer
from prover.kernel.definedness import seeks_a_witness
from prover.kernel.meaning import meaning
from prover.syntax import reading, show
from prover.terms.nodes import BINDERS, CONNECTIVES, Op, Term, call_of, make, var
from prover.terms.sorts import ELEMENT, INDEX, LINE, NUMBER, POINT, PROPOSITION, Sort, bases
from prover.terms.statement import Statement, Structure, System
from prover.terms.walk import Recursion, free_in, free_variables, opened, substitute, subterms, unwound
from prover.terms.words import Word

Bound = tuple[tuple[Term, Value], ...]  # the variables of the quantifiers round a term

_SORTS = {PROPOSITION: "Bool", NUMBER: "Int", ELEMENT: "Element", INDEX: "Index", POINT: "Point", LINE: "Line"}
_LONGEST_INLINE = 200  # a longer expression gets a name, so that sharing survives
_OTHER_WAY = "`prover prove` may decide it, and `--certificate` writes its proof"


def written(statement: Statement, budget: Budget) -> str:
    if statement.game:
        raise InputError("games have no counterpart in SMT-LIB", _OTHER_WAY)
    writer = _Writer(statement, budget)
    with deadline(budget):
        _refuse_unknown_gaps(statement)
        in_general = replace(statement, structure=None, system=System("", {})) if statement.structure else statement
        names, body = opened(meaning(in_general))
        parameters = [name for sequence in statement.recurrences.values() for name in sequence.parameters]
        parts = {name: plainer.split(name) for name in (*names, *parameters)}
        for name in free_variables(*parts.values()):
            writer.declare(name)
        if statement.structure:
            writer.describe(statement.structure, names)
        pairs = {name: whole for name, whole in parts.items() if whole is not name}
        holds = unwound(writer.visit(substitute(body, pairs) if pairs else body))
    return "\n".join(
        [
            f"; {reading(statement)[:1000]}",
            "; This is unsatisfiable exactly when that statement holds. A model is a counterexample.",
            "(set-logic ALL)",
            *writer.sorts,
            *writer.lines,
            f"(assert (not {holds.text}))",
            "(check-sat)\n",
        ]
    )


def _refuse_unknown_gaps(statement: Statement) -> None:
    """Axioms say where a recursion has a value, and not where it has none. Only `exists` can profit from that."""
    sequences = statement.recurrences.values()
    words = [term.data for term in statement.terms if term.op is Op.WORD]
    definitions = [*(word.equations for word in words), *(t for s in sequences for t in (s.rule, *s.first.values()))]
    for quantifier in filter(seeks_a_witness, subterms(statement.goal, *definitions)):
        for term in subterms(quantifier):
            if term.op is Op.CALL or (term.op is Op.WORD and not term.data.domain):
                raise InputError(f"`exists` over the recursion `{term.data}` has no counterpart in SMT-LIB", _OTHER_WAY)


def _symbol(variable: Term) -> str:
    """Words could be SMT-LIB's own, so they get a mark. Its other symbols all hold a dot or a hyphen."""
    name: str = variable.data
    if variable.sort.is_map and not bases(variable.sort.parts[0]).isdisjoint((NUMBER, INDEX)):
        name += ".at"  # a family may have the name of a set
    if not name.isascii():
        return f"|{name}|"
    if not name[0].isalpha():
        return f"symbol.{name}"
    return f"{name}$" if name[1:2].isalpha() else name


class _Writer:
    def __init__(self, statement: Statement, budget: Budget) -> None:
        self._statement, self._budget = statement, budget
        self._known: dict[tuple[Term, Bound], Value] = {}
        self._signatures: dict[str, list[str]] = {}  # of each function: the sorts of its arguments and of its value
        self._words: dict[Word | str, str] = {}
        self.sorts: dict[str, None] = {}
        self.lines: list[str] = []

    def declare(self, name: Term) -> None:
        if name.sort.is_set or name.sort.is_map:
            self._declare(_symbol(name), self._signature(name))
            return
        is_real = name.sort == NUMBER and self._statement.domains.get(name.data, "R") in "QR"
        constant = self._known[name, ()] = Value(_symbol(name), "Real" if is_real else self._sort(name.sort))
        self.lines.append(f"(declare-const {constant.text} {constant.sort})")

    def _declare(self, function: str, signature: list[str]) -> None:
        self._signatures[function] = signature
        self.lines.append(f"(declare-fun {function} ({' '.join(signature[:-1])}) {signature[-1]})")

    def _signature(self, name: Term) -> list[str]:
        """A function's values outside its domain do not matter, so its declaration may choose the integers."""
        sorts, value = list[Sort](), name.sort
        while value.is_set or value.is_map:
            sorts += plainer.factors(value.parts[0])
            value = PROPOSITION if value.is_set else value.parts[1]
        signature = ["Real" if sort == NUMBER else self._sort(sort) for sort in (*sorts, *plainer.factors(value))]
        whole: list[bool] = []
        if name.sort.is_map and name in self._statement.declarations:
            source, target = self._statement.declarations[name]
            whole = _whole_components(source) + ([] if name.sort.parts[1].is_set else _whole_components(target))
        elif name.sort.is_map and name.data in self._statement.families:
            whole = [sort == NUMBER for sort in plainer.factors(name.sort.parts[0])]
        return ["Int" if is_whole else sort for sort, is_whole in zip_longest(signature, whole)]

    def describe(self, structure: Structure, names: list[Term]) -> None:
        """`names` hold the sets of points and of lines, and their incidence, as far as the statement has them."""
        things = {}
        for sort, size in ((POINT, len(structure.points)), (LINE, len(structure.lines))):
            kind, things[sort] = self._sort(sort), [f"{sort.kind}-{place}" for place in range(size)]
            self.lines += [f"(declare-const {thing} {kind})" for thing in things[sort]]
            if size > 1:
                self.lines.append(f"(assert (distinct {' '.join(things[sort])}))")
            listed = " ".join(["false", "false", *(f"(= x {thing})" for thing in things[sort])])
            for universe in (name for name in names if name.sort.is_set and name.sort.parts[0] == sort):
                self.lines.append(f"(assert (forall ((x {kind})) (= ({_symbol(universe)} x) (or {listed}))))")
        for on in (_symbol(name) for name in names if name.sort.is_map):
            for line, members in zip(things[LINE], structure.lines, strict=True):
                self._budget.check(len(things[POINT]))
                for place, point in enumerate(things[POINT]):
                    self.lines.append(f"(assert (= ({on} {point} {line}) {str(place in members).lower()}))")

    def visit(self, term: Term, bound: Bound = ()) -> Recursion[Value]:
        self._budget.check()
        bound = tuple(binding for binding in bound if binding[0] in free_in(term))
        if (term, bound) not in self._known:
            value: Value = yield self._translated(term, bound)
            if not bound and len(value.text) > _LONGEST_INLINE:
                self.lines.append(f"(define-fun part-{len(self.lines)} () {value.sort} {value.text})")
                value = Value(f"part-{len(self.lines) - 1}", value.sort)
            elif len(value.text) > 10_000_000:
                raise InputError("this statement is too large to write out", "move its definitions out of quantifiers")
            self._known[term, bound] = value
        return self._known[term, bound]

    def _visit_all(self, terms: Iterable[Term], bound: Bound) -> Recursion[list[Value]]:
        parts = []
        for term in terms:
            parts.append((yield self.visit(term, bound)))
        return parts

    def _translated(self, term: Term, bound: Bound) -> Recursion[Value]:
        op, args = term.op, term.args
        if op is Op.VAR and bound:
            return bound[0][1]
        if simpler := plainer.plainer(term):
            value: Value = yield self.visit(simpler, bound)
            return value
        if op in (Op.FORALL, Op.EXISTS):
            is_real = args[0].sort == NUMBER and not plainer.is_whole_in(term)
            name = Value(_symbol(args[0]), "Real" if is_real else self._sort(args[0].sort))
            body = yield self.visit(args[1], (*bound, (args[0], name)))
            return Value(_quantified(op, [name], body))
        if op is Op.IN and args[1].op is Op.NUMBERS:
            return lies_in((yield self.visit(args[0], bound)), args[1].data)
        if op in (Op.APPLY, Op.IN):
            return (yield from self._application(term, bound))
        if op in (Op.WORD, Op.CALL, Op.HAS_VALUE):
            function = yield from self._word(call_of(term) if op is Op.HAS_VALUE else term)
            parts = yield self._visit_all(args, bound)
            return self._call(f"{function}.ends" if op is Op.HAS_VALUE else function, parts)
        if op in plainer.DESCRIBED:
            return (yield from self._described(term, bound))
        is_plain = op in CONNECTIVES or op in (Op.EQ, Op.TRUTH, Op.CASES) or all(arg.sort == NUMBER for arg in args)
        if not is_plain or term.sort.parts or op in BINDERS:
            raise _unsupported(term)
        parts = yield self._visit_all(args, bound)
        if op is Op.EQ and args[0].sort != NUMBER:
            return Value(f"(= {parts[0].text} {parts[1].text})")
        if (found := applied(term, parts)) is None:
            raise _unsupported(term)
        return found

    def _application(self, term: Term, bound: Bound) -> Recursion[Value]:
        """`f(x, y)`, `x in A` or `x in A[i]`."""
        head, arguments = (term.args[1], [term.args[0]]) if term.op is Op.IN else (term, [])
        if head.op is Op.APPLY:
            head, arguments = head.args[0], [head.args[1], *arguments]
        if head.op is not Op.VAR or _symbol(head) not in self._signatures or term.sort.parts:
            raise _unsupported(term)
        parts = yield self._visit_all((part for each in arguments for part in plainer.flattened(each)), bound)
        wanted = self._signatures[_symbol(head)]
        is_rounded = any(part.sort == "Real" and sort == "Int" for part, sort in zip(parts, wanted, strict=False))
        if is_rounded and head not in self._statement.declarations:
            raise _unsupported(term)
        return self._call(_symbol(head), parts)

    def _call(self, function: str, parts: list[Value]) -> Value:
        *sorts, result = self._signatures[function]
        texts = (
            {"Int": part.integer, "Real": part.real}.get(sort, part.text)
            for part, sort in zip(parts, sorts, strict=True)
        )
        return Value(f"({function} {' '.join(texts)})" if parts else function, result)

    def _word(self, call: Term) -> Recursion[str]:
        """Its symbol. It gets axioms, as `define-fun-rec` of a recursion that may not end can be a contradiction."""
        word = call.data
        if word not in self._words:
            name = str(word) if str(word).isascii() else "word"
            function = self._words[word] = f"{name}-{len(self._words) + 1}"
            is_builtin = call.op is Op.WORD and word.domain is not None
            sorts = ["Int" if is_builtin else "Real"] * len(call.args)
            self._declare(function, [*sorts, "Bool" if call.sort == PROPOSITION else sorts[0]])
            if not is_builtin:
                self._declare(f"{function}.ends", [*sorts, "Bool"])
            if call.op is Op.WORD:
                axiom = yield self.visit(plainer.equations(word))
            else:
                axiom = yield self.visit(plainer.sequence_equations(self._statement.recurrences[word]))
            self.lines.append(f"(assert {axiom.text})")
        return self._words[word]

    def _described(self, term: Term, bound: Bound) -> Recursion[Value]:
        """A new function of the bound variables, with an axiom."""
        function, names = f"{term.op.value}-{len(self.lines)}", [name for _, name in bound]
        self._declare(function, [*(name.sort for name in names), "Real"])
        value = self._known[term, bound] = self._call(function, names)
        axiom = yield self.visit(plainer.description(term), bound)
        self.lines.append(f"(assert {_quantified(Op.FORALL, names, axiom)})")
        return value

    def _sort(self, sort: Sort) -> str:
        if sort not in _SORTS:
            raise InputError(f"{sort.describe(plural=True)} are not exported as members", _OTHER_WAY)
        if sort not in (PROPOSITION, NUMBER):
            self.sorts[f"(declare-sort {_SORTS[sort]} 0)"] = None
        return _SORTS[sort]


def _whole_components(collection: Term) -> list[bool]:
    """For each component of the members, whether it is plainly whole."""
    member = var("member", collection.sort.parts[0])
    return [plainer.is_whole_where(part, make(Op.IN, member, collection)) for part in plainer.flattened(member)]


def _quantified(quantifier: Op, names: list[Value], body: Value) -> str:
    bindings = " ".join(f"({name.text} {name.sort})" for name in names)
    return f"({quantifier.value} ({bindings}) {body.text})" if names else body.text


def _unsupported(term: Term) -> InputError:
    return InputError(f"`{show(term, most=60)}` has no counterpart in SMT-LIB", _OTHER_WAY)
