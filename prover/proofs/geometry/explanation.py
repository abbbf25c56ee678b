"""Explains the verdicts on statements about points and lines."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import cast

from prover.base.budget import Budget
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.geometry.incidence import members
from prover.kernel.leaves.geometry.rules import structure_of, values_of
from prover.methods.finding import Finding
from prover.methods.geometry.in_structure import Searcher
from prover.proofs.geometry.axiom_proof import two_column_proof
from prover.proofs.geometry.structures import over_gf2, portrait
from prover.render.incidence import counted, lines_text, listing, size_of, thing_name
from prover.render.steps import Field, Inline, Say, Step, Table, say
from prover.terms.nodes import CONNECTIVES, Op, Term, joined
from prover.terms.sorts import LINE, POINT
from prover.terms.statement import Statement, Structure
from prover.terms.walk import conjuncts

Values = Mapping[Term, int]
_MOST_SENTENCES = 12
_MOST_CASES = 15
_LONGEST_LIST = 400  # incidences of a countermodel in the short answer


def summary(statement: Statement, finding: Finding, budget: Budget) -> list[Step]:
    if finding.verdict == "proved":
        return []
    evidence = cast(Evidence, finding.evidence)
    structure = structure_of(statement, evidence)
    steps: list[Step] = []
    if statement.system:
        is_short = sum(map(len, structure.lines)) <= _LONGEST_LIST
        listed = f": {lines_text(structure)}" if is_short else "; --json lists them"
        steps.append(
            Field("countermodel", [size_of(structure), listed if structure.points and structure.lines else ""])
        )
    if values := values_of(statement, structure, evidence):
        steps.append(Field("counterexample", [_assignments(structure, values)]))
    return steps


def explain(statement: Statement, finding: Finding, budget: Budget) -> list[Step]:
    evidence = cast(Evidence, finding.evidence)
    if evidence["rule"] == "axioms":
        return two_column_proof(statement, evidence, budget)
    structure = structure_of(statement, evidence)
    searcher = Searcher(structure, budget)
    if finding.verdict == "proved":
        about_parallels = any(term.op is Op.PARALLEL for term in statement.terms)
        algebra = over_gf2(structure) if about_parallels else []
        return [*portrait(structure), *_cases(statement.opened, searcher, len(evidence["symmetries"])), *algebra]
    values = values_of(statement, structure, evidence)
    marks = {thing: ", ".join(name.data for name in values if values[name] == thing) for thing in values.values()}
    steps = portrait(structure._replace(name="The countermodel") if statement.system else structure, marks)
    if statement.system:
        steps.append(say(f"Every axiom of {statement.system.name} holds in it, and the statement does not."))
    if values:
        steps.append(say(f"Take {_assignments(structure, values)}."))
    return [*steps, *islice(_reasons(statement.opened.goal, values, searcher), _MOST_SENTENCES)]


def _cases(statement: Statement, searcher: Searcher, symmetries: int) -> list[Step]:
    """Every case that meets the hypothesis if they are few, and otherwise the first."""
    variables, structure = statement.variables, searcher.structure
    hypotheses, conclusion = [], statement.goal
    while variables and conclusion.op is Op.IMPLIES:
        hypotheses += conjuncts(conclusion.args[0])
        conclusion = conclusion.args[1]
    if not variables:
        return list(islice(_reasons(conclusion, {}, searcher), _MOST_SENTENCES))
    cases = list(
        islice(
            searcher.examples(variables, searcher.normalizer.formula(joined(Op.AND, hypotheses)), {}), _MOST_CASES + 1
        )
    )
    names = listing([variable.data for variable in variables])
    if not cases:
        return [say(f"No choice of {names} meets the hypothesis, so the statement holds for want of a case.")]
    which = f"{names} that meets the hypothesis" if hypotheses else names
    if len(cases) <= _MOST_CASES and conclusion.op in (Op.EXISTS, Op.COUNT):
        rows = [
            [
                *(thing_name(structure, case[variable]) for variable in variables),
                listing(_witnesses(conclusion, case, searcher), most=5) or "none",
            ]
            for case in cases
        ]
        header: list[Inline] = [*variables, conclusion.args[0]]
        what: list[Inline] = [f"with every {conclusion.args[0].sort.kind} ", conclusion.args[0], " such that "]
        return [say(f"Here is each choice of {which}, ", *what, conclusion.args[1], "."), Table(header, rows)]
    saving = (
        f" Choices that a symmetry of the structure makes alike were tried once; the kernel verified the"
        f" {symmetries} symmetries that this uses."
    )
    return [
        say(f"The statement was tested for every choice of {which}.{saving if symmetries else ''}"),
        say(f"For example, take {_assignments(structure, {name: cases[0][name] for name in variables})}."),
        *islice(_reasons(conclusion, cases[0], searcher), _MOST_SENTENCES),
    ]


def _reasons(claim: Term, given: Values, searcher: Searcher) -> Iterator[Say]:
    """Why the claim has its truth value, from the outside in."""
    pending = [(claim, given)]
    while pending:
        term, values = pending.pop()
        holds = searcher.is_true(term, values)
        if term.op is Op.IMPLIES and not holds:
            yield say("The hypothesis holds: ", term.args[0], ".")
            pending.append((term.args[1], values))
        elif term.op in CONNECTIVES:
            pending += [(operand, values) for operand in reversed(_deciding(term, holds, values, searcher))]
        elif term.op is (Op.EXISTS if holds else Op.FORALL):
            block: list[Term] = []
            body = term
            while body.op is term.op and body.args[0] not in block:
                block.append(body.args[0])
                body = body.args[1]
            formula = searcher.normalizer.formula(body)
            values = next(searcher.examples(block, formula if holds else ~formula, values))
            chosen = _assignments(searcher.structure, {variable: values[variable] for variable in block})
            yield say(term, f" {'holds' if holds else 'fails'} with {chosen}.")
            pending.append((body, values))
        else:
            yield say(term, f" is {'true' if holds else 'false'}", _because(term, holds, values, searcher), ".")


def _deciding(term: Term, holds: bool, values: Values, searcher: Searcher) -> list[Term]:
    """The operands of a connective that settle its value."""
    if term.op is Op.IMPLIES:
        return [term.args[1 if searcher.is_true(term.args[0], values) else 0]]
    if term.op is (Op.OR if holds else Op.AND):
        return [next(operand for operand in term.args if searcher.is_true(operand, values) == holds)]
    return list(term.args)


def _because(term: Term, holds: bool, values: Values, searcher: Searcher) -> str:
    structure = searcher.structure
    if term.op in (Op.FORALL, Op.EXISTS):
        return f": every {term.args[0].sort.kind} was tried"
    if term.op is Op.COUNT:
        found = _witnesses(term, values, searcher)
        amount = counted(len(found), f"such {term.args[0].sort.kind}")
        text = f": there {'is' if len(found) == 1 else 'are'} {amount}"
        return f"{text}, {listing(found, most=8)}" if found else text
    things = [values[argument] for argument in term.args]
    if term.op is Op.PARALLEL and things[0] == things[1]:
        return ": they are the same line"
    if term.op not in (Op.COLLINEAR, Op.CONCURRENT, Op.PARALLEL):
        return ""
    common = searcher.domain[LINE if term.op is Op.COLLINEAR else POINT]
    for thing in things:
        common &= searcher.incident[thing]
    if not common:
        return ": no line passes through them all" if term.op is Op.COLLINEAR else ": they have no common point"
    return f": they {'lie on' if term.op is Op.COLLINEAR else 'meet in'} {thing_name(structure, next(members(common)))}"


def _witnesses(quantifier: Term, values: Values, searcher: Searcher) -> list[str]:
    variable, body = quantifier.args
    found = [
        thing
        for thing in members(searcher.domain[variable.sort])
        if searcher.is_true(body, {**values, variable: thing})
    ]
    return [thing_name(searcher.structure, thing) for thing in found]


def _assignments(structure: Structure, values: Values) -> str:
    return ", ".join(f"{variable.data} = {thing_name(structure, thing)}" for variable, thing in values.items())
