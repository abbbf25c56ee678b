"""Writes terms and statements as text that reads back as the same thing."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise

from prover.base.lazy import lazily
from prover.terms.codec import number_text
from prover.terms.nodes import BIG_OPERATORS, BINDERS, CONNECTIVES, POWERS, QUANTIFIERS, Op, Term, call_of, unpaired
from prover.terms.sorts import LINE, NUMBER, POINT
from prover.terms.statement import Statement
from prover.terms.symbols import OPERATORS, Precedence, cannot_write
from prover.terms.walk import free_variables, fresh_name, subterms

_shapes = lazily("prover.syntax.shapes")

# An operand gets brackets if it is looser than its place demands.
Piece = str | tuple[Term, Precedence]
Layout = tuple[Precedence, Sequence[Piece]]
Notation = Mapping[str, str]  # another spelling for some canonical symbols

_L = Precedence
# What an infix operator demands of its operands. It is more than the grammar does, to spare the reader: `(p & q) | r`.
_PLACES = {_L.IFF: _L.OR, _L.IMPLIES: _L.OR, _L.OR: _L.NOT, _L.AND: _L.NOT, _L.RELATION: _L.ADDITIVE}
_PLACES |= {_L.ADDITIVE: _L.CARET, _L.TIMES: _L.CARET}
# operator: the one that writes it over GF(2), and the place of its operands
_OVER_GF2 = {Op.XOR: (Op.ADD, _L.SIGN), Op.AND: (Op.MUL, _L.CARET), Op.IFF: (Op.EQ, _L.ADDITIVE)}
_NEGATED = {Op.EQ: "!=", Op.IN: "notin"}
_NUMBERS = {"N": "natural numbers", "Z": "integers", "Q": "rational numbers", "R": "real numbers"}
_LONGEST = 20_000_000
_LONGEST_SHOWN = 1500


def show(term: Term, notation: Notation | None = None, most: int = _LONGEST) -> str:
    """The term as text, cut short with dots after `most` characters.

    >>> from prover.syntax import read_statement
    >>> show(read_statement("¬(p ∧ q) ≡ ¬p ∨ ¬q").claim)
    '~(p & q) === ~p | ~q'
    """
    return _Printer(notation or {}, {}).text(term, most=most)


def reading(statement: Statement) -> str:
    """The statement as a script, with the domain of each name.

    >>> from prover.syntax import read_statement
    >>> reading(read_statement("1 + r + r² ≥ n·r for r ≠ 0"))
    '1 + r + r^2 >= n*r for r in R, n in N, r != 0'
    >>> reading(read_statement("A ∩ B ⊆ A"))
    'A intersect B subset A  # for all sets A, B'
    """
    names = _names(statement)
    hidden = _own_names(statement)
    printer = _Printer({"true": "1", "false": "0"} if statement.over_gf2 else {}, names, hidden, stands_alone=True)
    parts = _declarations(statement)
    parts += [f"let {name} = {printer.text(term, _L.EQUIVALENT, defining=True)}" for term, name in names.items()]
    parts += _definitions(statement, printer)
    setting = ""
    if structure := statement.structure:
        setting = f"in {structure.name}: "
        if f"structure {structure.name}" in " ".join(statement.source.split()):
            lines = (" ".join(structure.points[point] for point in line) for line in structure.lines)
            parts.append(f"structure {structure.name} = {{{', '.join(lines)}}}")
    elif system := statement.system:
        setting = f"from {system.name}: "
        parts += [f"axiom {system.name}.{name}: {printer.text(axiom)}" for name, axiom in system.axioms.items()]
    domains = {name.data: statement.domains.get(name.data) for name in statement.variables if name.sort == NUMBER}
    tail = [f"{name} in {domain}" for name, domain in domains.items() if domain and domain not in hidden]
    tail += [printer.text(_written(statement, each), _L.NOT, guarded=True) for each in statement.conditions]
    claim = setting + printer.text(_written(statement, statement.claim)) + (" for " + ", ".join(tail) if tail else "")
    if statement.over_gf2:
        claim += " over GF(2)"
    return "; ".join([*parts, claim]) + _sorts_comment(statement, hidden)


def reading_parts(statement: Statement, text: str, typeset: bool) -> list[str | Term]:
    """A reading for display: cut down if it is long, and with the claim as a term if it is to be typeset."""
    if len(text) > _LONGEST_SHOWN:
        left_out = f" ... ({len(text) - _LONGEST_SHOWN:,} more characters; --json has them all) ... "
        return [text[: _LONGEST_SHOWN // 2] + left_out + text[-_LONGEST_SHOWN // 2 :]]
    written = _written(statement, statement.claim)
    before, claim, after = text.rpartition(show(written, most=len(text))) if typeset else ("", "", "")
    return [before, written, after] if claim and before[-2:] in ("", "; ", ": ") else [text]


def _written(statement: Statement, term: Term) -> Term:
    return statement.written.get(term, term)


def _clauses(statement: Statement) -> list[Term]:
    return [term for term in statement.written.values() if term.op is Op.SPELLED and term.data == "let"]


def _own_names(statement: Statement) -> set[str]:
    """A relation that is called `R` hides the reals. Then a number can only have had them as its domain by default."""
    return {name.data for name in (*statement.declarations, *(clause.args[0] for clause in _clauses(statement)))}


def _declarations(statement: Statement) -> list[str]:
    lines = []
    for name, declaration in statement.declarations.items():
        source, target = (_Printer({}, {}).text(_written(statement, each), _L.ADDITIVE) for each in declaration)
        if name.sort.is_map:
            kind = f"{source} -> {target}"
        else:
            kind = f"relation on {source}" if source == target else f"relation from {source} to {target}"
        lines.append(f"given {name.data}: {kind}")
    return lines


def _definitions(statement: Statement, printer: "_Printer") -> list[str]:
    """The `let` lines of the functions that the statement calls by name."""
    lines = []
    for name, first, parameter, offset, rule in statement.recurrences.values():
        cases = {number_text(index): value for index, value in first.items()}
        cases[parameter.data + (f" {'+' if offset > 0 else '-'} {number_text(abs(offset))}" if offset else "")] = rule
        lines += [f"let {name}({index}) = {printer.text(_written(statement, value))}" for index, value in cases.items()]
    return lines + [printer.text(clause) for clause in _clauses(statement)]


def _sorts_comment(statement: Statement, hidden: Collection[str]) -> str:
    kinds: dict[str, list[str]] = {}
    system = statement.system
    fixed = free_variables(*system.axioms.values()) if system else []
    for name in statement.variables:
        if name.sort == NUMBER and (domain := statement.domains.get(name.data)) in hidden:
            kinds.setdefault(_NUMBERS[str(domain)], []).append(name.data)
        elif name.sort != NUMBER and name not in fixed and name not in statement.declarations:
            kinds.setdefault("bits" if statement.over_gf2 else name.sort.describe(plural=True), []).append(name.data)
    for family, member in statement.families.items():
        kinds.setdefault(f"families of {member.sort.describe(plural=True)}", []).append(family)
    listed = "; ".join(f"{kind} {', '.join(names)}" for kind, names in kinds.items())
    remarks = [f"for all {listed}"] if listed else []
    if system and fixed:
        remarks.append(f"the symbols of {system.name} are {', '.join(symbol.data for symbol in fixed)}")
    if statement.is_first_order:
        remarks.append("the universe is not empty")
    return f"  # {'; '.join(remarks)}" if remarks else ""


def _names(statement: Statement) -> dict[Term, str]:
    """The subterms to write as `let`: the user's own, and any large one that would be written out again and again."""
    terms = statement.terms
    if len(terms) < 30 and not statement.names:
        return {}
    if statement.written or statement.declarations:
        terms = subterms(
            *(_shapes.without_meanings(_written(statement, t)) for t in (statement.claim, *statement.conditions))
        )
    bound = {term.args[0] for term in terms if term.op in BINDERS}
    taken = {term.data for term in terms if term.op in (Op.VAR, Op.AT, Op.CALL)} | set(statement.names.values())
    taken |= {
        term.data for rule in statement.recurrences.values() for term in subterms(rule.rule, *rule.first.values())
    }
    uses = dict.fromkeys(terms, 0)
    for term in terms:
        for arg in term.args:
            uses[arg] += 1
    names: dict[Term, str] = {}
    sizes: dict[Term, int] = {}
    unnamable = set(bound)  # a definition cannot mention a bound name, and comes before the sequences
    for term in terms:
        sizes[term] = 1 + sum(sizes[arg] for arg in term.args)
        if (
            term.op in (Op.CALL, Op.WORD, Op.SPELLED)
            or term in statement.declarations
            or any(arg in unnamable for arg in term.args)
        ):
            unnamable.add(term)
        elif term.args and (term in statement.names or (uses[term] > 1 and sizes[term] > 60)):
            names[term], sizes[term] = statement.names.get(term) or fresh_name(f"part{len(names) + 1}", taken), 1
            taken.add(names[term])
    return names


def _standing_alone(summand: Term) -> Term:
    """The x of `2x`, of `x^2` and of `x`."""
    if summand.op is Op.MUL:
        return summand.args[-1]
    return summand.args[0] if summand.op in POWERS else summand


def _could_be_any_element(variable: Term, body: Term) -> bool:
    """If nothing uses y as a number, the `R` of `exists y in R` would be read as any set."""
    uses = (term for term in subterms(body) if variable in term.args)
    return all(
        use.op in (Op.IN, Op.PAIR) or (use.op is Op.EQ and all(arg.op is Op.VAR for arg in use.args)) for use in uses
    )


class _Printer:
    def __init__(
        self, notation: Notation, names: Mapping[Term, str], hidden: Collection[str] = (), stands_alone: bool = False
    ) -> None:
        self._notation, self._names, self._hidden = notation, names, hidden
        self._stands_alone = stands_alone  # no theorem around the text tells what its names are

    def text(
        self,
        root: Term,
        place: Precedence = _L.TURNSTILE,
        most: int = _LONGEST,
        defining: bool = False,
        guarded: bool = False,
    ) -> str:
        written, length = [], 0
        pending: list[Piece] = [self._operand(root, place) if guarded else (root, place)]
        while pending and length <= most:
            piece = pending.pop()
            if not isinstance(piece, str):
                term, place = piece
                if term.op is Op.VAR:
                    piece = term.data
                elif term in self._names and not (defining and term is root):
                    piece = self._names[term]
                else:
                    tightness, pieces = self._layout(term, place)
                    pending += reversed(pieces if tightness >= place else ["(", *pieces, ")"])
                    continue
            written.append(piece)
            length += len(piece)
        text = "".join(written)
        return text if length <= most else text[:most] + " ..."

    def _symbol(self, canonical: str) -> str:
        return self._notation.get(canonical, canonical)

    def _joined(self, symbol: str, operands: Iterable[Piece]) -> list[Piece]:
        separator = symbol if symbol in ("*", ", ") else f" {self._symbol(symbol)} "
        return [piece for operand in operands for piece in (separator, operand)][1:]

    def _operand(self, term: Term, place: Precedence) -> Piece:
        """An operand of a connective. Without brackets, the `=` of `A = B | p` would be read as `===`."""
        bare = term.op is Op.EQ and all(not arg.args and arg.op is not Op.EMPTY for arg in term.args)
        bare = bare and all(arg.op is not Op.NUMERAL or arg.data in (0, 1) for arg in term.args)
        return (term, _L.ATOM if bare or (term.op is Op.IFF and term.data == "gf2") else place)

    def _listed(self, terms: Sequence[Term]) -> list[Piece]:
        return self._joined(", ", ((term, _L.EQUIVALENT) for term in terms))

    def _layout(self, term: Term, place: Precedence) -> Layout:
        op, args, symbol = term.op, term.args, OPERATORS[term.op]
        if op in CONNECTIVES:
            special = self._connective(term, place)
        else:
            special = self._arithmetic(term) or self._set(term) or self._own_shape(term, place)
        if special:
            return special
        if symbol.level in _PLACES and symbol.plain:
            written, place = symbol.plain, _PLACES[symbol.level]
            if term.data == "reversed":
                written, args = written.replace("sub", "super"), args[::-1]
            operands = (self._operand(arg, place) if op in CONNECTIVES else (arg, place) for arg in args)
            return symbol.level, self._joined(written, operands)
        if symbol.level is _L.ATOM and args:
            return self._call(_shapes.function_name(op), args)
        raise cannot_write(op)

    def _call(self, function: str, arguments: Sequence[Term]) -> Layout:
        return _L.ATOM, [f"{function}(", *self._listed(arguments), ")"]

    def _set(self, term: Term) -> Layout | None:
        args = term.args
        if term.op is Op.LISTED:
            return _L.ATOM, ["{", *self._listed(args), "}"]
        if term.op is Op.RANGE:
            return _L.ATOM, ["{", (args[0], _L.ADDITIVE), "..", (args[1], _L.ADDITIVE), "}"]
        if term.op is Op.SET_OF:
            return self._builder(args[0], *_shapes.restriction(term))
        if term.op is Op.BIG_UNION and (image := _shapes.image_parts(term)):
            value, ranges = image
            members = [piece for name, among in ranges for piece in (", ", f"{name.data} in ", (among, _L.ADDITIVE))]
            return _L.ATOM, ["{", (value, _L.ADDITIVE), ": ", *members[1:], "}"]
        return None

    def _builder(self, pattern: Term, among: Term | None, condition: Term) -> Layout:
        restricted: list[Piece] = [" in ", (among, _L.ADDITIVE)] if among else []
        return _L.ATOM, ["{", (pattern, _L.ATOM), *restricted, ": ", (condition, _L.QUANTIFIER), "}"]

    def _abbreviation(self, term: Term) -> Layout:
        word, parts = term.data, term.args[:-1]
        if word.startswith("interval"):
            return _L.ATOM, [word[-2], *self._listed(parts), word[-1]]
        match word:
            case "name":
                return _L.ATOM, [parts[0].data]
            case "oo" | "-oo":
                return _L.SIGN, [word]
            case "compose":
                return _L.ADDITIVE, self._joined(word, ((part, _L.CARET) for part in parts))
            case "equal":
                return _L.RELATION, self._joined("=", ((part, _L.ADDITIVE) for part in parts))
            case "inverse":
                return _L.CARET, [(parts[0], _L.ATOM), "^-1"]
            case "apply":
                is_inverse = parts[0].op is Op.SPELLED and parts[0].data == "inverse"
                return _L.ATOM, [(parts[0], _L.CARET if is_inverse else _L.ATOM), "(", *self._listed(parts[1:]), ")"]
            case "builder":
                return self._builder(*parts)
            case "let":
                head = self._call(f"let {parts[0].data}", parts[1:])[1]
                return _L.TURNSTILE, [*head, " = ", (term.args[-1], _L.ADDITIVE)]
        return self._call(_shapes.called_name(term) if word == "call" else word, parts)

    def _own_shape(self, term: Term, place: Precedence) -> Layout | None:
        op, args = term.op, term.args
        if op in QUANTIFIERS:
            return _L.QUANTIFIER, self._quantifier(term)
        if op in BIG_OPERATORS:
            name = args[0].data
            limits: list[Piece] = [f"{name} in ", (args[1], _L.ADDITIVE)]
            if len(args) == 4:
                limits = [f"{name}=", (args[1], _L.ADDITIVE), "..", (args[2], _L.ADDITIVE)]
            return _L.ATOM, [f"{op.value}(", (args[-1], _L.EQUIVALENT), ", ", *limits, ")"]
        match op:
            case Op.TRUTH:
                return _L.ATOM, [self._symbol("true" if term.data else "false")]
            case Op.EMPTY | Op.UNIVERSE:
                return _L.ATOM, [self._symbol("{}" if op is Op.EMPTY else "U")]
            case Op.PI:
                return _L.ATOM, ["pi"]
            case Op.LIMIT if partial := _shapes.series(term):
                index, low, _, body = partial.args
                start: list[Piece] = [f", {index.data}=", (low, _L.ADDITIVE)]
                return _L.ATOM, [f"{partial.op.value}(", (body, _L.EQUIVALENT), *start, "..oo)"]
            case Op.LIMIT:
                return _L.ATOM, ["limit(", (args[1], _L.EQUIVALENT), f", {args[0].data} -> oo)"]
            case Op.TENDS:
                return _L.RELATION, [(args[2], _L.ADDITIVE), " tends to ", (args[1], _L.ADDITIVE)]
            case Op.COMPLEMENT:
                return _L.POSTFIX, [(args[0], _L.POSTFIX if self._symbol("'") == "'" else _L.ATOM), self._symbol("'")]
            case Op.CONGRUENT:
                return _L.RELATION, [
                    (args[0], _L.ADDITIVE),
                    " === ",
                    (args[1], _L.ADDITIVE),
                    " (mod ",
                    (args[2], _L.ADDITIVE),
                    ")",
                ]
            case Op.PAIR:
                return _L.ATOM, ["(", *self._listed(args), ")"]
            case Op.AT:
                return _L.ATOM, [f"{term.data}[", *self._listed(args), "]"]
            case Op.CALL | Op.WORD:
                return self._call(str(term.data), args)
            case Op.APPLY:
                return self._application(term, _shapes.is_member_of_family(term))
            case Op.PROVIDED if args[0].op is Op.APPLY:
                return self._application(args[0], is_member=False)
            case Op.PROVIDED:
                return _L.ATOM, [(args[0], place)]
            case Op.SPELLED:
                return self._abbreviation(term)
            case Op.LAMBDA:
                return _L.QUANTIFIER, [f"{args[0].data} |-> ", (args[1], _L.QUANTIFIER)]
            case Op.HAS_VALUE:
                return _L.RELATION, [(call_of(term), _L.ADDITIVE), " has a value"]
            case Op.VALUE:
                return _L.ATOM, [f"value({term.data})"]
            case Op.NUMBERS | Op.OUTCOME:
                return _L.ATOM, [term.data]
        return None

    def _connective(self, term: Term, place: Precedence) -> Layout | None:
        op, args, spelling = term.op, term.args, term.data
        if spelling == "gf2":
            written, place = _OVER_GF2.get(op, (Op.POW, _L.ATOM))
            bits: list[Piece] = [str(int(arg.data)) if arg.op is Op.TRUTH else (arg, place) for arg in args]
            symbol = OPERATORS[written]
            return symbol.level, [*bits, "^c"] if op is Op.NOT else self._joined(symbol.plain, bits)
        if op is Op.IFF and spelling == "===":
            return _L.EQUIVALENT, self._joined("===", (self._operand(arg, _L.QUANTIFIER) for arg in args))
        if op is Op.IMPLIES and spelling == "|-" and place == _L.TURNSTILE:
            premises = args[0].args if args[0].op is Op.AND and args[0].data == "," else args[:1]
            listed = self._joined(", ", ((premise, _L.IFF) for premise in premises))
            return _L.TURNSTILE, [*listed, " |- ", (args[1], _L.QUANTIFIER)]
        if op is not Op.NOT:
            return None
        inner = args[0]
        if (spelling, inner.op) in (("nand", Op.AND), ("nor", Op.OR)) and inner not in self._names:
            return self._call(spelling, inner.args)
        if inner.op in _NEGATED and inner not in self._names:
            return _L.RELATION, self._joined(_NEGATED[inner.op], ((arg, _L.ADDITIVE) for arg in inner.args))
        return _L.NOT, [self._symbol("~"), (inner, _L.NOT if inner.op is Op.NOT and not inner.data else _L.CARET)]

    def _application(self, term: Term, is_member: bool) -> Layout:
        """The operators of an axiom system need not associate, so their brackets all show."""
        function, arguments = term.args[0], unpaired(term.args[1])
        match function.data if function.op is Op.VAR else None, arguments:
            case "*", [left, right]:
                return _L.TIMES, [(left, _L.CARET), "*", (right, _L.CARET)]
            case "+", [left, right]:
                return _L.ADDITIVE, [(left, _L.SIGN), " + ", (right, _L.TIMES)]
            case "-", [operand]:
                return _L.SIGN, ["-", (operand, _L.CARET)]
        opening, closing = "[]" if is_member else "()"
        return _L.ATOM, [(function, _L.ATOM), opening, *self._listed(arguments), closing]

    def _quantifier(self, term: Term) -> list[Piece]:
        variable, (domain, body) = term.args[0], _shapes.restriction(term)
        names = [variable.data]
        while not domain and term.op is not Op.COUNT and body.op is term.op and body.args[0].sort == variable.sort:
            if body in self._names or _shapes.restriction(body)[0]:
                break
            names.append(body.args[0].data)
            body = body.args[1]
        words = f"exists {term.data[0]} {number_text(term.data[1])}" if term.op is Op.COUNT else term.op.value
        kind = f"{variable.sort.kind} " if variable.sort in (POINT, LINE) else ""
        if domain and not (domain.op is Op.NUMBERS and domain.data in self._hidden):
            if self._stands_alone and domain.op is Op.NUMBERS and _could_be_any_element(variable, body):
                return [f"{words} {_NUMBERS[domain.data].removesuffix('s')} {names[0]}: ", (body, _L.QUANTIFIER)]
            return [f"{words} {names[0]} in ", (domain, _L.ADDITIVE), ": ", (body, _L.QUANTIFIER)]
        if term.op is Op.COUNT and body.op is Op.TRUTH and body.data:
            return [f"{words} {kind}{names[0]}"]
        return [f"{words} {kind}{', '.join(names)}: ", (body, _L.QUANTIFIER)]

    def _arithmetic(self, term: Term) -> Layout | None:
        args = term.args
        match term.op:
            case Op.NUMERAL:
                unsigned = _L.ATOM if term.data.denominator == 1 else _L.TIMES
                return _L.SIGN if term.data < 0 else unsigned, [number_text(term.data)]
            case Op.ADD:
                pieces: list[Piece] = [(args[0], _L.SIGN)]
                for arg in args[1:]:
                    if arg.op is Op.NEG and arg not in self._names:
                        pieces += [" - ", (arg.args[0], _L.TIMES)]
                    elif arg.op is Op.NUMERAL and arg.data < 0:
                        pieces += [" - ", number_text(-arg.data)]
                    else:
                        pieces += [" + ", (arg, _L.TIMES)]
                return _L.ADDITIVE, pieces
            case Op.NEG:
                return _L.SIGN, ["-", (args[0], _L.TIMES)]
            case Op.MUL:
                pieces = [(args[0], _L.CARET)]
                for left, right in pairwise(args):
                    pieces += ["" if self._may_touch(left, right) else "*", (right, _L.CARET)]
                return _L.TIMES, pieces
            case Op.DIV:
                return _L.TIMES, [(args[0], _L.TIMES), "/", (args[1], _L.CARET)]
            case Op.POW | Op.REAL_POWER:
                return _L.CARET, [(args[0], _L.ATOM), "^", (args[1], _L.ATOM)]
            case Op.FACTORIAL:
                return _L.POSTFIX, [(args[0], _L.ATOM), "!"]
        return None

    def _may_touch(self, left: Term, right: Term) -> bool:
        """Whether the product reads well, and safely, without its `*`: `2n`, `2(n + 1)`, `n(n + 1)(n + 2)`."""
        base = right.args[0] if right.op in POWERS else right
        if any(term in self._names for term in (left, right, base)):
            return False
        if left.op is Op.NUMERAL and left.data >= 0 and left.data.denominator == 1:
            return base.op is Op.ADD or (base.op is Op.VAR and len(base.data) == 1)
        if left.op is Op.VAR and base.op is Op.ADD:  # `x(...)` is a product only if x also stands alone
            return any(left is _standing_alone(summand) for summand in base.args)
        return left.op is Op.ADD and base.op is Op.ADD
