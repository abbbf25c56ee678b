"""The sentences that a reader needs before a statement: its declarations, definitions and axioms."""

from collections.abc import Iterator

from prover.render.steps import Indented, Say, Step, say
from prover.render.wording import Words, as_written, declared_with, in_words, joined, listed, named_parts
from prover.syntax.shapes import without_meanings
from prover.terms.nodes import Op, Term, make, numeral, var
from prover.terms.sorts import PROPOSITION
from prover.terms.statement import Recurrence, Statement, Structure, System
from prover.terms.walk import free_variables

_MOST_LINES = 40  # of a built-in structure that is worth listing

Definition = tuple[str, list[Step]]  # what it defines, and how


def definitions_of(statement: Statement) -> Iterator[Definition]:
    sets = declared_with(statement)
    for name, declaration in statement.declarations.items():
        source, target = (as_written(statement, end) for end in declaration)
        if name.sort.is_map:
            declared: Words = [name, ": ", source, " → ", target, " be any function"]
        else:
            ends: Words = [" on ", source] if source is target else [" from ", source, " to ", target]
            declared = [name, " be any relation", *ends]
        if own := [[each] for each in free_variables(*declaration) if each in sets]:
            declared += [", where ", *listed(own, "and"), " is any set" if len(own) == 1 else " are any sets"]
        yield name.data, [say("Let ", *declared, ".")]
    for term, label in named_parts(statement).items():
        yield label, [say("Let ", *_equation(var(label), as_written(statement, term, defining=True)), ".")]
    for recurrence in statement.recurrences.values():
        yield recurrence.name, [_sequence(statement, recurrence)]
    yield from _functions(statement)
    if structure := statement.structure:
        is_own = f"structure {structure.name}" in " ".join(statement.source.split())
        if is_own or len(structure.lines) <= _MOST_LINES:
            yield f"structure {structure.name}", [_lines(structure)]
    if statement.system:
        yield axioms_of(statement.system)


def axioms_of(system: System) -> Definition:
    symbols = [[name] for name in free_variables(*system.axioms.values())]
    about: Words = [", about ", *listed(symbols, "and"), ","] if symbols else []
    axioms = [say(f"({name}) ", *in_words(without_meanings(axiom)), ".") for name, axiom in system.axioms.items()]
    return f"system {system.name}", [say(f"The axioms of {system.name}", *about, " are:"), Indented(axioms)]


def _equation(name: Term, meaning: Term) -> Words:
    return [name, " mean that ", *in_words(meaning)] if meaning.sort == PROPOSITION else [name, " = ", meaning]


def _sequence(statement: Statement, recurrence: Recurrence) -> Say:
    name, first, parameter, offset, rule = recurrence

    def equation(index: Term, value: Term) -> Words:
        return _equation(make(Op.CALL, index, data=name), as_written(statement, value))

    values = [equation(numeral(index), value) for index, value in first.items()]
    later = equation(make(Op.ADD, parameter, numeral(offset)) if offset else parameter, rule)
    return say("Let ", *joined(values, ", "), ", and from there on ", *later, ".")


def _functions(statement: Statement) -> Iterator[Definition]:
    """Clauses match in their order."""
    clauses: dict[str, list[Words]] = {}
    for clause in statement.written.values():
        if clause.op is Op.SPELLED and clause.data == "let":
            *head, body = clause.args
            call = make(Op.SPELLED, *head, var(""), data="apply")
            clauses.setdefault(head[0].data, []).append(_equation(call, without_meanings(body)))
    for name, equations in clauses.items():
        yield name, [say("Let ", *joined(equations, ", and otherwise "), ".")]


def _lines(structure: Structure) -> Say:
    lines = ("{" + ", ".join(structure.points[point] for point in line) + "}" for line in structure.lines)
    points = ", ".join(structure.points)
    return say(f"The structure {structure.name} has the points {points}, and the lines {', '.join(lines)}.")
