"""Makes a `Recurrence` of each plain sequence, and a `Word` of any other recursion.

The draft calls a recursion by its name. A word has no free names, so those of its rules become further arguments.
"""

from collections.abc import Iterator, Mapping, Sequence

from prover.base.errors import InputError
from prover.syntax.clauses import Pattern
from prover.syntax.descent import Equation, descends, ends, has_a_way_out
from prover.syntax.inference import Draft, final
from prover.syntax.scope import DraftClause, Names
from prover.terms.nodes import (
    BINDERS,
    Op,
    Term,
    applied,
    equal,
    in_domain,
    joined,
    make,
    numeral,
    paired,
    unpaired,
    var,
    with_args,
)
from prover.terms.sorts import NUMBER, PROPOSITION, bases, map_of
from prover.terms.statement import Recurrence
from prover.terms.walk import fold, free_variables, fresh_name, names_in, subterms
from prover.terms.words import Word


class Recursions:
    def __init__(self, drafter: Names, terms: Mapping[Draft, Term]) -> None:
        self._sequences, self._terms = drafter.sequences, terms
        self._budget = drafter.budget
        for clause in self._clauses(*self._sequences):
            if clause.body not in terms:
                raise clause.body.place.error("dots alone say nothing", "write the rule out")
        self._calls = {name: {*map(self._callee, subterms(*self._bodies(name)))} - {""} for name in self._sequences}
        self._reach = {name: _reached(name, self._calls) for name in self._sequences}
        self._check_names()
        plain = {name: self._recurrence(name) for name in self._sequences if self._is_plain(name)}
        of_words = {name for name in self._sequences if name not in plain}
        of_words |= {name for name in plain if drafter.is_wider and not plain[name].is_arithmetic}
        # A word stands by itself, so a sequence that it calls, or that calls it, must be a word too.
        while linked := [reach for reach in self._reach.values() if reach & of_words and reach - of_words]:
            of_words.update(*linked)
        self.recurrences = {name: recurrence for name, recurrence in plain.items() if name not in of_words}
        for name, recurrence in self.recurrences.items():
            if not descends(recurrence, self._budget):
                raise self._does_not_descend(name)
        self._words: dict[str, Word] = {}
        for name in sorted(of_words, key=lambda name: (len(self._reach[name]), name)):
            if name not in self._words:
                self._add_words(sorted(other for other in self._reach[name] if name in self._reach[other]))

    def resolved(self, root: Term, is_written: bool = False) -> Term:
        """The term with the words in the place of their names."""

        def rebuilt(term: Term, args: list[Term]) -> Term:
            if (name := self._callee(term)) not in self._words:
                return with_args(term, args)
            arguments, hidden = unpaired(args[-1]), self._hidden(name)
            call = self._words[name](*arguments, *hidden)
            return make(Op.SPELLED, *arguments, call, data="call") if is_written and hidden else call

        return fold(root, rebuilt) if self._words else root

    def shown(self, written: Mapping[Draft, Term]) -> Iterator[Term]:
        """The clauses of the words, as the reading has them."""
        for name in filter(self._words.__contains__, self._sequences):
            for clause in self._clauses(name):
                body = written.get(clause.body) or self._terms[clause.body]
                yield make(Op.SPELLED, var(name), *self._arguments(clause), self.resolved(body, True), data="let")

    def _clauses(self, *names: str) -> list[DraftClause]:
        return [clause for name in names for clause in self._sequences[name].clauses]

    def _bodies(self, *names: str) -> list[Term]:
        return [self._terms[clause.body] for clause in self._clauses(*names)]

    def _arguments(self, clause: DraftClause) -> list[Term]:
        return [_plus(self._terms[clause.names[name]], by) if name else _integer(by) for name, by in clause.patterns]

    def _callee(self, term: Term) -> str:
        name = term.data if term.op is Op.CALL else term.args[0].data if term.op is Op.APPLY else ""
        return name if name in self._sequences else ""

    def _own_parameters(self, name: str) -> Iterator[Term]:
        for clause in self._clauses(name):
            bound = {self._terms[each] for each in clause.names.values()}
            for free in free_variables(self._terms[clause.body]):
                if free not in bound and not (free.sort.is_map and free.data in self._sequences):
                    yield free

    def _hidden(self, name: str) -> list[Term]:
        found = {parameter for other in self._reach[name] for parameter in self._own_parameters(other)}
        return sorted(found, key=lambda parameter: str(parameter.data))

    def _check_names(self) -> None:
        bound = {term.args[0] for term in self._terms.values() if term.op in BINDERS}
        bound |= {self._terms[each] for clause in self._clauses(*self._sequences) for each in clause.names.values()}
        for name in self._sequences:
            for clash in sorted(variable.data for variable in bound.intersection(self._own_parameters(name))):
                message = f"`{clash}` is a parameter of the sequence `{name}`, and also a running index"
                raise self._error(name, message, "rename one of the two")

    def _is_plain(self, name: str) -> bool:
        sequence = self._sequences[name]
        is_mutual = any(name in self._reach[other] for other in self._calls[name] - {name})
        return sequence.definition.is_sequence and final(sequence.sort) == NUMBER and not is_mutual

    def _recurrence(self, name: str) -> Recurrence:
        *listed, rule = self._clauses(name)
        first = {clause.patterns[0].offset: self._terms[clause.body] for clause in listed}
        (parameter,) = rule.names.values()
        return Recurrence(name, first, self._terms[parameter], rule.patterns[0].offset, self._terms[rule.body])

    def _add_words(self, group: Sequence[str]) -> None:
        """They call each other, and all the other words that they call have been made."""
        name, hidden = group[0], self._hidden(group[0])
        sorts = {term.sort for term in subterms(*self._bodies(*group)) if not term.sort.is_map}
        is_of_numbers = set().union(*map(bases, sorts)) <= {NUMBER, PROPOSITION}
        if not is_of_numbers or any(parameter.sort != NUMBER for parameter in hidden):
            hint = f"declare it, as in `given {name}: N -> R`, and state its rule as a hypothesis"
            raise self._error(name, f"the recursion in `{name}` speaks of more than numbers", hint)
        self._check_it_ends(group)
        heads = {each: self._head(each, hidden) for each in group}

        def with_hidden(term: Term, args: list[Term]) -> Term:
            callee = self._callee(term)
            return applied(heads[callee].args[0], *unpaired(args[-1]), *hidden) if callee else with_args(term, args)

        equations = []
        for each, head in heads.items():
            body = self.resolved(self._by_cases(each, unpaired(head.args[1])))
            equations.append(equal(head, fold(body, with_hidden)))
        for each in group:
            self._words[each] = Word(each, joined(Op.AND, equations))
        try:
            _ = self._words[name].body  # which checks the equations
        except ValueError as error:
            hint = "use a range, as in `Or(..., i=1..n)`, in the place of a quantifier"
            raise self._error(name, f"`{name}` cannot be defined so: {error}", hint) from None

    def _check_it_ends(self, group: Sequence[str]) -> None:
        equations = [
            Equation(name, self._arguments(clause), self._terms[clause.body])
            for name in group
            for clause in self._clauses(name)
        ]
        name = group[0]
        if not has_a_way_out(equations, self._budget):
            hint = f"list its first values, as in `let {name}(0) = 1`, or tell the cases apart with `ite`"
            raise self._error(name, f"the recursion in `{name}` has no first value to descend to", hint)
        if not ends(equations, self._budget):
            raise self._does_not_descend(name)

    def _head(self, name: str, hidden: Sequence[Term]) -> Term:
        """An argument keeps the name that the last clause gives it, unless that means something else in another."""
        clauses = self._clauses(name)
        uses = [names_in(self._terms[clause.body], *self._arguments(clause)) for clause in clauses]
        taken, parameters = set(self._sequences) | {each.data for each in hidden}, []
        for place, last in enumerate(self._arguments(clauses[-1])):
            owners = [names_in(self._arguments(clause)[place]) for clause in clauses]
            others = set().union(*(used - own for used, own in zip(uses, owners, strict=True)))
            stem = min(names_in(last), default="n")
            is_free = stem not in others | taken
            parameters.append(var(stem if is_free else fresh_name(stem, taken.union(*uses))))
            taken.add(parameters[-1].data)
        arguments = paired([*parameters, *hidden])
        return applied(var(name, map_of(arguments.sort, final(self._sequences[name].sort))), arguments)

    def _by_cases(self, name: str, parameters: Sequence[Term]) -> Term:
        """The first clause that matches gives the value. A matched argument is whole, from the least listed on."""
        sequence, clauses = self._sequences[name], self._clauses(name)
        least = {place: _least([each.patterns[place] for each in clauses]) for place in sequence.definition.counted}
        choice = Op.ITE if final(sequence.sort) == PROPOSITION else Op.CASES
        whole = None
        for clause in reversed(clauses):
            tests, body = [], self._terms[clause.body]
            values: dict[str, Term] = {}
            for place, (pattern, offset) in enumerate(clause.patterns):
                parameter, value = parameters[place], _plus(parameters[place], -offset)
                if not pattern:
                    tests.append(equal(parameter, _integer(offset)))
                elif pattern in values:
                    tests.append(equal(value, values[pattern]))
                else:
                    values[pattern] = value
                    body = _replaced(body, self._terms[clause.names[pattern]], value)
                if pattern and offset > 0 and not sequence.definition.is_sequence:
                    tests.append(make(Op.GE, parameter, _integer(least[place] + offset)))
            if whole is not None:
                body = make(choice, joined(Op.AND, tests), body, whole)
            elif tests:
                body = make(Op.PROVIDED, body, joined(Op.AND, tests))
            whole = body
        assert whole is not None
        ranges = [test for place in sorted(least) for test in _from(parameters[place], least[place])]
        return make(Op.PROVIDED, whole, joined(Op.AND, ranges)) if ranges else whole

    def _does_not_descend(self, name: str) -> InputError:
        hint = f"call `{name}` at smaller indices only, such as `n-1` or `floor(n/2)`, and list enough first values"
        return self._error(name, f"the recursion in `{name}` cannot be seen to descend", hint)

    def _error(self, name: str, message: str, hint: str) -> InputError:
        return self._clauses(name)[-1].body.place.error(message, hint)


def _reached(start: str, calls: Mapping[str, set[str]]) -> set[str]:
    found, pending = {start}, [start]
    for name in pending:
        pending += calls[name] - found
        found |= calls[name]
    return found


def _least(patterns: Sequence[Pattern]) -> int:
    return min((pattern.offset for pattern in patterns if not pattern.name), default=0)


def _from(parameter: Term, least: int) -> list[Term]:
    if least == 0:
        return [in_domain(parameter, "N")]
    return [in_domain(parameter, "Z"), make(Op.GE, parameter, _integer(least))]


def _integer(value: int) -> Term:
    return numeral(value) if value >= 0 else make(Op.NEG, numeral(-value))


def _plus(name: Term, offset: int) -> Term:
    return make(Op.ADD, name, _integer(offset)) if offset else name


def _replaced(root: Term, name: Term, value: Term) -> Term:
    """Unlike `substitute` it reduces nothing, so each set must still have a value. No binder captures the value."""

    def rebuilt(term: Term, args: list[Term]) -> Term:
        if term.op in BINDERS and term.args[0] is name:
            args = [name, *args[1:-1], term.args[-1]]
        return value if term is name else with_args(term, args)

    return fold(root, rebuilt)
