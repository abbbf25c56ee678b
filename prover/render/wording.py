"""A statement in the words of a textbook. Whatever words would make ambiguous stays a formula."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from prover.render.steps import Inline
from prover.syntax.shapes import restriction, without_meanings
from prover.syntax.spellings import ADJECTIVES
from prover.terms.nodes import BINDERS, CONNECTIVES, QUANTIFIERS, Op, Term, var, with_args
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, PROPOSITION, bases
from prover.terms.statement import Statement
from prover.terms.symbols import OPERATORS
from prover.terms.walk import fold, free_variables, subterms

Words = list[Inline]

_NUMBERS = {"N": "natural number", "Z": "integer", "Q": "rational number", "R": "real number"}
_NOUNS = {"equivalence": "an equivalence relation", "partial_order": "a partial order", "total_order": "a total order"}
_DENIALS = {Op.DIVIDES: " does not divide ", Op.SUBSET: " is not a subset of "}
_CHAINING = {Op.EQ, Op.LT, Op.LE, Op.GT, Op.GE}


def named_parts(statement: Statement) -> dict[Term, str]:
    """What `let` has named, children first. Not where a letter is also bound, and so has two meanings."""
    if not statement.names:
        return {}
    bound = {term.args[0] for term in statement.terms if term.op in BINDERS}
    bound |= {recurrence.parameter for recurrence in statement.recurrences.values()}
    named = (term for term in statement.terms if term.args and term in statement.names)
    return {term: statement.names[term] for term in named if bound.isdisjoint(free_variables(term))}


def as_written(statement: Statement, term: Term, defining: bool = False) -> Term:
    """The term with the writer's abbreviations and names. The name of the whole is left out when `defining` it."""
    names = {without_meanings(statement.written.get(part, part)): name for part, name in named_parts(statement).items()}
    root = without_meanings(statement.written.get(term, term))

    def named(part: Term, args: list[Term]) -> Term:
        is_named = part in names and not (defining and part is root)
        return var(names[part], part.sort) if is_named else with_args(part, args)

    return fold(root, named)


def claim_in_words(statement: Statement) -> Words:
    """
    >>> from prover.render.text import plain
    >>> from prover.syntax import read_statement
    >>> plain(claim_in_words(read_statement("even(n) -> even(n^2) for n in Z, n >= 4")))
    'for every integer n with n >= 4, if n is even then n^2 is even'
    """
    scope, claim = scope_in_words(statement), in_words(as_written(statement, statement.claim))
    return [*scope, *_after_a_comma(claim)] if scope else claim


def scope_in_words(statement: Statement) -> Words:
    """Where the claim is to hold, and for what. Empty if it has no setting, free names or conditions."""
    phrases: list[Words] = []
    if statement.structure:
        phrases.append([f"in the structure {statement.structure.name}"])
    elif statement.system:
        phrases.append([f"in every model of {statement.system.name}"])
    if universe := _universe(statement):
        phrases.append(
            [f"whose universe is {universe}" if statement.system else f"in every universe that is {universe}"]
        )
        phrases = [joined(phrases, " ")]
    if statement.over_gf2:
        phrases.append(["over GF(2)"])
    kinds = [_every(*kind, names) for kind, names in _free_names(statement).items()]
    written = [as_written(statement, condition) for condition in statement.conditions]
    conditions = listed([_operand(condition) for condition in written], "and")
    if kinds:
        are_formulas = all(isinstance(part, Term) or part in (", ", " and ") for part in conditions)
        opening = (" with " if are_formulas else " such that ") if conditions else ""
        phrases.append(["for ", *listed(kinds, "and"), opening, *conditions])
    elif conditions:
        phrases.append(["provided that ", *conditions])
    return joined(phrases, ", ")


def declared_with(statement: Statement) -> list[Term]:
    """The free sets that the declarations speak of, and so introduce."""
    ends = [end for declaration in statement.declarations.values() for end in declaration]
    return [name for name in free_variables(*ends) if name.sort.is_set and name not in statement.declarations]


def in_words(formula: Term) -> Words:
    """Only the last part of a phrase may be a phrase itself, so the words need no brackets."""
    if _is_symbolic(formula):
        return [formula]
    if formula.op is Op.IMPLIES:
        premise, conclusion = formula.args
        then = " then, " if conclusion.op is Op.FORALL else " then "
        if conclusion.op in (Op.IMPLIES, Op.IFF):
            return ["if ", *_clause(premise), ", then ", *_operand(conclusion)]
        return ["if ", *_clause(premise), then, *in_words(conclusion)]
    if formula.op is Op.IFF and len(formula.args) == 2:
        return joined(map(_clause, formula.args), " if and only if ")
    if formula.op in QUANTIFIERS:
        return _quantified(formula)
    if formula.op in (Op.AND, Op.OR):
        return chained(formula) or listed([_operand(part) for part in formula.args], formula.op.name.lower())
    return _property(formula) or [formula]


def chained(formula: Term) -> Words:
    """`a < b & b < c` as `a < b < c`. Empty for anything else."""
    links = formula.args
    if formula.op is not Op.AND or any(link.op not in _CHAINING for link in links):
        return []
    ops = {link.op for link in links}
    if ops & {Op.LT, Op.LE} and ops & {Op.GT, Op.GE}:
        return []
    words: Words = [links[0]]
    for before, link in pairwise(links):
        if before.args[1] is not link.args[0] or link.args[1].op is Op.MOD:
            return []
        words += [f" {OPERATORS[link.op].typeset} ", link.args[1]]
    return words


def joined(phrases: Iterable[Sequence[Inline]], between: str) -> Words:
    return [part for phrase in phrases for part in (between, *phrase)][1:]


def listed(phrases: Sequence[Sequence[Inline]], last: str) -> Words:
    """
    >>> "".join(listed([["a"], ["b"], ["c"]], "or"))
    'a, b or c'
    """
    return [*joined(phrases[:-1], ", "), f" {last} ", *phrases[-1]] if len(phrases) > 1 else joined(phrases, "")


def _universe(statement: Statement) -> str:
    """What the meaning takes for granted of it."""
    counted = {base for term in statement.terms if term.op is Op.CARD for base in bases(term.args[0].sort)}
    demands = ["finite"] if counted & {ELEMENT, INDEX} else []
    return " and ".join([*demands, "not empty"] if statement.is_first_order else demands)


def _is_symbolic(formula: Term) -> bool:
    """Logic is about its connectives, so they stay symbols."""
    if formula.op in (Op.IFF, Op.IMPLIES, Op.AND) and formula.data:
        return True
    operands = [formula, *(arg for part in subterms(formula) if part.op is not Op.SPELLED for arg in part.args)]
    return any(part.op in (Op.VAR, Op.AT, Op.APPLY) and part.sort == PROPOSITION for part in operands)


def _after_a_comma(words: Words) -> Words:
    """A formula must not seem to go on with a list of names."""
    is_a_sentence = isinstance(words[0], str) or any(
        part in (" is ", " is not ", *_DENIALS.values()) for part in words[1:2]
    )
    return [", " if is_a_sentence else ", we have ", *words]


def _clause(formula: Term) -> Words:
    return in_words(formula) if formula.op in (Op.AND, Op.OR) else _operand(formula)


def _operand(formula: Term) -> Words:
    is_compound = formula.op in CONNECTIVES | QUANTIFIERS and formula.op is not Op.NOT and not chained(formula)
    return ["(", *in_words(formula), ")"] if is_compound else in_words(formula)


def _property(formula: Term) -> Words:
    verb = " is not " if formula.op is Op.NOT else " is "
    if formula.op is Op.NOT and (denial := _DENIALS.get(formula.args[0].op)):
        return [formula.args[0].args[0], denial, formula.args[0].args[1]]
    formula = formula.args[0] if formula.op is Op.NOT else formula
    if formula.op is Op.SPELLED:
        word, parts = formula.data, formula.args[:-1]
    elif formula.op is Op.FINITE or (formula.op is Op.WORD and formula.data.domain):
        word, parts = "finite" if formula.op is Op.FINITE else formula.data.name, formula.args
    else:
        return []
    if word not in ADJECTIVES or len(parts) > 3:
        return []
    prepositions = [[], [" on "], [" from ", " to "]][len(parts) - 1]
    where = [part for pair in zip(prepositions, parts[1:], strict=True) for part in pair]
    return [parts[0], verb, _NOUNS.get(word, word), *where]


def _quantified(formula: Term) -> Words:
    name, (among, body) = formula.args[0], restriction(formula)
    kind = (name.sort.describe(), name.sort.describe(plural=True))
    where: Words = [" in ", among] if among else []
    if name.sort == NUMBER and (among is None or among.op is Op.NUMBERS):
        kind, where = noun_for(name, among.data if among else None), []
    if formula.op is Op.FORALL:
        names = [name]
        while not where and body.op is Op.FORALL and body.args[0].sort == name.sort and restriction(body)[0] is among:
            names.append(body.args[0])
            body = restriction(body)[1]
        return ["for ", *_every(*kind, names), *where, *_after_a_comma(in_words(body))]
    if formula.op is Op.EXISTS:
        opening = f"there is {'an' if kind[0][0] in 'aeiou' else 'a'} {kind[0]}"
    else:
        bound, count = formula.data
        opening = f"there is {bound} one {kind[0]}" if count == 1 else f"there are {bound} {count} {kind[1]}"
    if body.op is Op.TRUTH and body.data and not where:
        return [opening]
    return [f"{opening} ", name, *where, " such that, " if body.op is Op.FORALL else " such that ", *in_words(body)]


def _free_names(statement: Statement) -> dict[tuple[str, str], list[Term]]:
    """By their kinds, in the singular and the plural."""
    introduced = [*statement.declarations, *declared_with(statement)]
    introduced += free_variables(*statement.system.axioms.values()) if statement.system else []
    kinds: dict[tuple[str, str], list[Term]] = {}
    for name in statement.variables:
        is_a_bit = statement.over_gf2 and name.sort != NUMBER
        kind = ("bit", "bits") if is_a_bit else noun_for(name, statement.domains.get(name.data))
        if name not in introduced:
            kinds.setdefault(kind, []).append(name)
    for family, member in statement.families.items():
        members = member.sort.describe(plural=True)
        kinds.setdefault((f"family of {members}", f"families of {members}"), []).append(var(family))
    return {kind: sorted(names, key=lambda name: (len(name.data), name.data)) for kind, names in kinds.items()}


def noun_for(name: Term, domain: str | None) -> tuple[str, str]:
    """What it stands for, in the singular and the plural."""
    if name.sort == NUMBER:
        return _NUMBERS[domain or "R"], f"{_NUMBERS[domain or 'R']}s"
    return name.sort.describe(), name.sort.describe(plural=True)


def _every(singular: str, plural: str, names: Sequence[Term]) -> Words:
    return [f"every {singular} " if len(names) == 1 else f"all {plural} ", *joined(([name] for name in names), ", ")]
