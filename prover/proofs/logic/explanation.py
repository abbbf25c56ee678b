"""Tables, polynomials and chains of laws, for verdicts in logic and about relations between sets."""

from collections.abc import Sequence
from dataclasses import replace

from prover.algebra.boolean.gf2 import Polynomial, count_monomials, polynomial_of, spelled, term_of
from prover.algebra.boolean.named_laws import law_named
from prover.algebra.boolean.pointwise import SET_RELATIONS, is_pointwise
from prover.base.budget import Budget
from prover.kernel.evidence import Evidence
from prover.kernel.leaves.logic.denial import Denial
from prover.kernel.leaves.logic.tables import Table
from prover.methods.finding import Finding
from prover.proofs.logic.regions import region_argument
from prover.proofs.logic.truth_table import TruthTable
from prover.proofs.logic.venn import diagrams
from prover.proofs.writing.law_chain import law_chain
from prover.render.steps import Chain, Field, Inline, Link, Section, Step, say
from prover.syntax.printer import show
from prover.terms.nodes import BINDERS, Op, Term, make, truth, var
from prover.terms.sorts import PROPOSITION, SET
from prover.terms.statement import Statement
from prover.terms.walk import conjuncts, fold, subterms

_MOST_TERMS, _MOST_NAMES, _MOST_MONOMIALS, _TABLE_NAMES = 120, 10, 40, 5
_TITLES = {"table": "a table", "gf2": "polynomials over GF(2)", "laws": "named laws"}
_OF_A_CIRCUIT = {"table": "a truth table", "diagram": "a decision diagram", "combination": "a polynomial over GF(2)"}
_DICTIONARY = {
    Op.NOT: "not x is 1 + x",
    Op.AND: "x and y is x*y",
    Op.OR: "x or y is x + y + x*y",
    Op.XOR: "x xor y is x + y",
    Op.IMPLIES: "x implies y is 1 + x + x*y",
    Op.IFF: "x iff y is 1 + x + y",
    Op.COMPLEMENT: "a complement is 1 + x",
    Op.INTERSECT: "an intersection is x*y",
    Op.UNION: "a union is x + y + x*y",
    Op.DIFFERENCE: "a difference is x*(1 + y)",
    Op.SYMDIFF: "a symmetric difference is x + y",
}


def explain(statement: Statement, finding: Finding, budget: Budget) -> list[Step]:
    """The first view that fits: for a small claim its table, and for a larger one its polynomial."""
    statement = statement.opened
    names = ["table"] * (len(statement.variables) <= _TABLE_NAMES) + ["gf2"]
    views = (_view(name, statement, finding, budget) for name in names)
    return [*(next(filter(None, views), None) or _summary(statement, finding, budget)), *diagrams(statement)]


def in_views(statement: Statement, finding: Finding, names: Sequence[str], budget: Budget) -> list[Step]:
    """The proofs that were asked for."""
    statement, steps = statement.opened, list[Step]()
    for name in dict.fromkeys(names):
        view = _view(name, statement, finding, budget) if statement.subject == "logic" else []
        steps += view or [Field("note", [f"No argument by {_TITLES[name]} can be shown for this statement."])]
    if statement.subject != "logic":
        return steps
    is_told = any(isinstance(step, Section) for step in steps)
    return [*steps, *([] if is_told else _summary(statement, finding, budget)), *diagrams(statement)]


def _view(name: str, statement: Statement, finding: Finding, budget: Budget) -> list[Step]:
    """No steps if the statement is too large for it, or is not of its kind."""
    goal, is_proved = statement.goal, finding.verdict == "proved"
    if len(statement.terms) > _MOST_TERMS or len(statement.variables) > _MOST_NAMES:
        return []
    links = conjuncts(goal)
    if len(links) > 1 and is_proved and all(link.op in (Op.IFF, *SET_RELATIONS) for link in links):
        parts = [_view(name, replace(statement, claim=link, conditions=()), finding, budget) for link in links]
        numbered = enumerate(zip(links, parts, strict=True), 1)
        return [Section(f"Part {at}", [Chain(link), *part]) for at, (link, part) in numbered] if all(parts) else []
    if not _is_one_claim(goal):
        return region_argument(statement, budget) if is_proved and name == "table" else []
    if name == "table":
        ending = _TABLE_ENDINGS.get(goal.op, _TABLE_ENDINGS[Op.AND])[is_proved]
        title = "By membership table" if goal.op in SET_RELATIONS else "By truth table"
        return [Section(title, [TruthTable(statement, budget).table(), say(ending)])]
    steps = _polynomials(goal, statement.over_gf2, budget) if name == "gf2" else _laws(statement, is_proved, budget)
    return [Section(f"By {_TITLES[name]}", steps)] if steps else []


def _is_one_claim(term: Term) -> bool:
    return is_pointwise(term) or (term.op in SET_RELATIONS and term.op is not Op.PSUBSET)


def _laws(statement: Statement, is_proved: bool, budget: Budget) -> list[Step]:
    """A law is not proved by citing it."""
    goal = statement.goal
    if not is_proved or goal.op in (Op.SUBSET, Op.DISJOINT) or statement.over_gf2:
        return []
    left, right = goal.args if goal.op in (Op.IFF, Op.EQ) and len(goal.args) == 2 else (goal, truth(True))
    own = law_named(left, right)
    path = law_chain(left, right, budget.share(0.5), [own.name] if own else [])
    links = [Link("=" if left.sort == SET else "===", term, law) for term, law in path or ()]
    if own and len(links) < 2:
        return [say(f"This is itself one of the basic laws: {own.name}. A table proves it.")]
    return [Chain(left, links)] if links else []


_TABLE_ENDINGS = {
    Op.AND: ("The statement is false in at least one row.", "The statement is true in every row."),
    Op.EQ: (
        "The last two columns differ in some row.",
        "The last two columns agree, so the sets have the same members.",
    ),
    Op.SUBSET: ("Some row has 1 and 0 in the last two columns.", "No row has 1 and 0 in the last two columns."),
    Op.DISJOINT: ("Some row has 1 in both of the last two columns.", "No row has 1 in both of the last two columns."),
}


def _polynomials(goal: Term, over_gf2: bool, budget: Budget) -> list[Step]:
    if goal.op in (Op.IFF, Op.EQ):
        terms, wanted, opening = list(goal.args), None, ""
    elif goal.op in SET_RELATIONS:
        terms, wanted = [make(Op.DIFFERENCE if goal.op is Op.SUBSET else Op.INTERSECT, *goal.args)], 0
        opening = "The statement says that this set is empty, which means that its polynomial is 0."
    else:
        terms, wanted, opening = [goal], 1, "The statement always holds exactly when its polynomial is 1."
    found = [polynomial_of(term, budget) for term in terms]
    if max(map(count_monomials, found)) > _MOST_MONOMIALS:
        return []
    ops = {term.op for term in subterms(*terms) if term.data != "gf2"}
    rules = "; ".join(rule for op, rule in _DICTIONARY.items() if op in ops)
    values = (
        "Read each set as 1 at its members and 0 elsewhere" if terms[0].sort == SET else "Read true as 1, false as 0"
    )
    steps: list[Step] = [say(f"{values}{'. Then ' + rules if rules else ''}. Here x + x = 0 and x*x = x.")]
    for label, term, polynomial in zip(("The left side:", "The right side:"), terms, found, strict=False):
        steps += [say(opening or label), _expansion(term, polynomial, over_gf2)]
    if wanted is not None:
        return steps + ([] if found[0] == wanted else [say(f"This is not {wanted}, so the statement fails.")])
    if found[0] == found[1]:
        return [*steps, say("Both sides have the same polynomial, so they always agree.")]
    return [*steps, say("The sides differ wherever ", _shown(found[0] + found[1]), ", their sum, is 1.")]


def _expansion(term: Term, polynomial: Polynomial, over_gf2: bool) -> Chain:
    links, final = [], _shown(polynomial)
    if not over_gf2 and term.args and not any(part.op in BINDERS for part in subterms(term)):
        literal = fold(term, _translated)
        if len(show(literal, most=200)) <= 150 and literal.args and literal is not final:
            links.append(Link("=", literal, "translate"))
    if term is not final and (term.args or term.op is not Op.VAR):
        links.append(Link("=", final, "multiply out" if links or over_gf2 else "translate"))
    return Chain(term, links)


def _shown(polynomial: Polynomial) -> Inline:
    return term_of(polynomial) if polynomial.variables else str(polynomial)


def _translated(term: Term, args: list[Term]) -> Term:
    """The term with each operator replaced by its polynomial, and nothing multiplied out."""
    one = truth(True)

    def plus(*operands: Term) -> Term:
        return spelled(Op.XOR, operands)

    def times(*operands: Term) -> Term:
        return spelled(Op.AND, operands)

    match term.op, args:
        case Op.VAR, _:
            return var(term.data, PROPOSITION)
        case Op.NOT | Op.COMPLEMENT, [x]:
            return plus(one, x)
        case Op.AND | Op.INTERSECT, _:
            return times(*args)
        case Op.XOR | Op.SYMDIFF, _:
            return plus(*args)
        case Op.OR | Op.UNION, [x, y]:
            return plus(x, y, times(x, y))
        case Op.OR | Op.UNION, _:
            return plus(one, times(*(plus(one, x) for x in args)))
        case Op.IMPLIES, [x, y]:
            return plus(one, x, times(x, y))
        case Op.IFF, [x, y]:
            return plus(one, x, y)
        case Op.DIFFERENCE, [x, y]:
            return times(x, plus(one, y))
        case Op.ITE, [test, x, y]:
            return plus(times(test, x), times(plus(one, test), y))
    return truth(bool(term.data) or term.op is Op.UNIVERSE)


def _summary(statement: Statement, finding: Finding, budget: Budget) -> list[Step]:
    """For a proof that is too long to read, what the kernel did."""
    if finding.verdict == "refuted":
        return [say("The statement claims to hold for all values, and the kernel has found it false at those above.")]
    if finding.evidence is None:
        return [say("Z3 found that no values make the statement false.")]
    denial = Denial(statement, budget)
    rows = Table(denial.circuit, denial.root)
    inputs, steps = len(rows.inputs), []
    if denial.points:
        most = f"{len(denial.points):,} points" if len(denial.points) > 1 else "1 point"
        steps.append(say(f"Any counterexample would shrink to one with at most {most}, so it is enough to try those."))
    circuit = f"A circuit of {len(rows.gates):,} gates on {inputs:,} inputs is true exactly at the counterexamples. "
    return [*steps, say(circuit + why_never_true(finding.evidence, inputs))]


def why_never_true(evidence: Evidence, inputs: int) -> str:
    """What the evidence shows of a circuit."""
    match evidence:
        case {"equations": equations}:
            ending = f"If it were true, {len(equations):,} sums would have a known parity, but together they say 0 = 1."
        case {"inequalities": inequalities}:
            ending = (
                f"If it were true, {len(inequalities):,} inequalities would hold, each of which bounds how many of "
                "some conditions are met. But a weighted sum of them cannot hold."
            )
        case {"gates": gates, "circuit": {"rule": rule}}:
            ending = (
                f"If it were true, {len(gates):,} of its values would be functions of the others. With those put in, "
                f"{_OF_A_CIRCUIT[rule]} shows that it is never true."
            )
        case {"lemmas": lemmas}:
            ending = (
                f"Assuming that it is true gives {len(lemmas):,} lemmas by unit propagation, and the last is absurd."
            )
        case {"order": _}:
            ending = "Its decision diagram reduces to the constant false, so it is never true."
        case {"facts": [0]}:
            ending = "Its polynomial over GF(2) multiplies out to 0, so it is never true."
        case {"facts": facts}:
            ending = f"If it were true, {len(facts):,} equations over GF(2) would hold, but their sum says 0 = 1."
        case _:
            ending = f"It is false in all 2^{inputs} rows of its truth table."
    return ending
