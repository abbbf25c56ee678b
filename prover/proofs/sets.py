"""Explains proofs about members, families, products, power sets and sizes."""

from collections.abc import Iterator

from prover.algebra.boolean.gf2 import polynomial_of
from prover.algebra.boolean.gf2 import term_of as polynomial_term
from prover.algebra.boolean.pointwise import is_pointwise
from prover.algebra.linear_forms import shifted, tidied
from prover.base.budget import Budget
from prover.kernel.format1.meaning import UNIVERSAL, body_at, definition
from prover.kernel.format1.principles import PRINCIPLES, split
from prover.methods.finding import Finding
from prover.render.steps import Chain, Inline, Link, Section, Step, say
from prover.terms.codec import Json, decode_term
from prover.terms.nodes import BIG_OPERATORS, Op, Term, make, numeral, var, with_args
from prover.terms.sorts import PROPOSITION, SET, Sort
from prover.terms.statement import Statement
from prover.terms.walk import exchanged, fold, free_variables, fresh_name, names_in, substitute, subterms

_MOST_TERMS, _MOST_LINKS, _MOST_FACTS = 80, 5, 12


def explain(statement: Statement, finding: Finding, budget: Budget) -> list[Step]:
    if finding.evidence is None:
        return [say(f"{finding.solver} gave this answer without a proof that can be shown.")]
    if finding.verdict == "refuted":
        return [say("The statement claims to hold for all sets, and it fails for those above.")]
    cases = finding.evidence["cases"]
    if len(statement.terms) > _MOST_TERMS:
        facts = sum(len(case["facts"]) for case in cases)
        return [say(f"Denying the statement contradicts {facts:,} instances of the definitions of set theory.")]
    if "induction" in finding.evidence:
        name, start, *_ = finding.evidence["induction"]
        return [Section(f"By induction on {name}", _induction(statement, var(name), start, cases[-1]))]
    if any(term.op is Op.CARD for term in statement.terms):
        return [Section("By counting", list(_facts(cases[0])) or [say("This follows from the definitions.")])]
    goal = statement.opened.goal
    if goal.op is Op.IFF and all(map(_is_chased, goal.args)):
        directions = (make(Op.IMPLIES, *sides) for sides in (goal.args, goal.args[::-1]))
        return [Section(f"Direction {n}", _chase(direction, cases[0])) for n, direction in enumerate(directions, 1)]
    return [Section("By following an element", _chase(goal, cases[0]))]


def _is_chased(claim: Term) -> bool:
    return claim.op in (Op.EQ, Op.SUBSET) and claim.args[0].sort.is_set


def _induction(statement: Statement, n: Term, start: int, step: Json) -> list[Step]:
    claim, bigs = statement.claim, [t for t in statement.terms if t.op in BIG_OPERATORS and len(t.args) == 4]
    base = tidied(substitute(claim, {n: numeral(start)}))
    empty = " A range that ends below its start has no members." * (start == 0)
    steps: list[Step] = [say("Base case: ", make(Op.EQ, n, numeral(start)), f".{empty}"), Chain(base)]
    steps.append(say("Step: assume the claim for ", n, ". At ", shifted(n, 1), ", split off the last member:"))
    growing = {
        big: tidied(split(substitute(big, {n: shifted(n, 1)}), big.args[2]))
        for big in bigs
        if n in free_variables(big.args[2]) and n not in free_variables(big.args[1], big.args[3])
    }
    steps += [
        Chain(tidied(substitute(big, {n: shifted(n, 1)})), [Link("===" if big.sort == PROPOSITION else "=", value)])
        for big, value in growing.items()
    ]
    following = exchanged(claim, growing)
    steps += _as_identity(claim, following) or [say("To show:"), Chain(following), *_facts(step)]
    return [
        *steps,
        say(
            "So the claim holds for ",
            shifted(n, 1),
            ", and by induction for every ",
            make(Op.GE, n, numeral(start)),
            ".",
        ),
    ]


def _as_identity(hypothesis: Term, wanted: Term) -> list[Step]:
    """With a letter for each big operator and each member, the step is an identity over GF(2)."""
    letters: dict[Term, Term] = {}
    taken = names_in(wanted)

    def lettered(term: Term) -> Term:
        if term.op in BIG_OPERATORS or term.op is Op.AT:
            stems = "XYZWVT" if term.sort.is_set else "xyzwvt"
            name = fresh_name(stems[len(letters) % len(stems)], taken | {old.data for old in letters.values()})
            return letters.setdefault(term, var(name, term.sort))
        return with_args(term, [lettered(arg) for arg in term.args])

    if hypothesis.op not in (Op.EQ, Op.IFF) or hypothesis.args[0].sort not in (SET, PROPOSITION):
        return []
    known, goal = lettered(hypothesis), lettered(wanted)
    for name, value in known.args[::-1], known.args:
        identity = substitute(goal, {name: value})
        if name in letters.values() and is_pointwise(*identity.args):
            left, right = map(polynomial_of, identity.args)
            if left == right:
                named = [part for old, new in letters.items() for part in (", ", new, " for ", old)][1:]
                shared: Inline = polynomial_term(left) if left.variables else str(left)
                return [
                    say("Write ", *named, ". The hypothesis is ", known, ", so what is left to show is"),
                    Chain(identity),
                    say("Over GF(2), both sides are the polynomial ", shared, "."),
                ]
    return []


def _chase(goal: Term, case: Json) -> list[Step]:
    premises = []
    while goal.op is Op.IMPLIES:
        premises.append(goal.args[0])
        goal = goal.args[1]
    steps: list[Step] = []
    for premise in premises:
        steps += [say("Assume"), _unfolding(premise)]
    if _is_chased(goal):
        steps += _special_cases(premises, case)
        member = _member(goal.args[0].sort.parts[0], names_in(goal, *premises))
        left, right = (_stages(make(Op.IN, member, side)) for side in goal.args)
        links = [Link("===", stage, "definition") for stage in left[1:]]
        if left[-1] is not right[-1]:
            links.append(
                Link("===" if goal.op is Op.EQ else "->", right[-1], "the assumption" if premises else "logic")
            )
        links += [Link("===", stage, "definition") for stage in reversed(right[:-1])]
        ending = "the sets have the same members" if goal.op is Op.EQ else "the inclusion holds"
        steps += [say("Take any ", member, "."), Chain(left[0], links)]
        return [*steps, say("As ", member, f" was arbitrary, {ending}.")]
    sides = goal.args if goal.op is Op.IFF else [goal]
    steps += [say("By the definitions, the two sides say:" if sides[1:] else "To show:"), *map(_unfolding, sides)]
    facts = list(_facts(case))
    opening = [say("Suppose that the statement fails.")] * bool(facts)
    return [*steps, *opening, *facts, say("These facts contradict each other." if facts else "The rest is logic.")]


def _special_cases(premises: list[Term], case: Json) -> Iterator[Step]:
    """Where the proof uses an assumption about all sets at one of the statement's own."""
    own = set(free_variables(*premises))
    general = {part for premise in premises for stage in _stages(premise) for part in subterms(stage)}
    general |= {meaning for part in general if (meaning := definition(part))}
    for principle, *encoded in case["facts"]:
        if principle == "instance":
            quantified, value = map(decode_term, encoded)
            if quantified in general and value.sort.is_set and own.issuperset(free_variables(value)):
                yield say("In particular, ", body_at(quantified, value), ".")


def _member(sort: Sort, taken: set[str]) -> Term:
    if sort.kind == "pair":
        return make(Op.PAIR, *(_member(part, taken) for part in sort.parts))
    name = next(
        (letter for letter in ("STV" if sort.is_set else "xyzw") if letter not in taken), fresh_name("x", taken)
    )
    taken.add(name)
    return var(name, sort)


def _stages(claim: Term) -> list[Term]:
    """The claim, and then with one layer of definitions after another written out."""
    stages = [claim]
    while (new := fold(stages[-1], _unfolded)) is not stages[-1]:
        stages.append(new)
    return stages if len(stages) <= _MOST_LINKS else [*stages[: _MOST_LINKS - 1], stages[-1]]


def _unfolded(term: Term, args: list[Term]) -> Term:
    term = with_args(term, args)
    return (definition(term) if term.op not in (Op.COUNT, Op.DISTINCT) else None) or term


def _unfolding(claim: Term) -> Chain:
    return Chain(claim, [Link("===", stage, "definition") for stage in _stages(claim)[1:][-1:]])


def _facts(case: Json) -> Iterator[Step]:
    """The principles that the certificate cites, in words."""
    told, previous = 0, ""
    for principle, *encoded in case["facts"]:
        terms = [decode_term(term) for term in encoded]
        if principle in ("congruence", "last_term"):
            continue
        if (told := told + 1) > _MOST_FACTS:
            yield say("Further steps of the same kinds follow.")
            break
        if principle == "witness":
            verb = "fails" if terms[0].op in UNIVERSAL else "holds"
            yield say("If ", terms[0], f" {verb}, let ", terms[1], " be a witness: ", body_at(*terms), f" {verb}.")
        elif principle == "instance":
            yield say("Apply " if terms[0].op in UNIVERSAL else "Test ", terms[0], " at ", tidied(terms[1]), ".")
        else:
            yield from [say(_PRINCIPLES[principle])] * (principle != previous)
            yield Chain(PRINCIPLES[principle](*terms))
        previous = principle
    for encoded, _ in case["arithmetic"][-2:]:
        lemma = decode_term(encoded)
        if any(term.op is Op.CARD for term in subterms(lemma)):
            yield say("By arithmetic, ", _conclusion(lemma), " follows." if lemma.op is Op.IMPLIES else ".")


def _conclusion(lemma: Term) -> Inline:
    last = lemma.args[1] if lemma.op is Op.IMPLIES else lemma
    return "a contradiction" if last.op is Op.TRUTH else last


_PRINCIPLES = {
    "singleton": "There is a set with just this member:",
    "members": "A size counts different members:",
    "construction": "The size of a product or a power set is known:",
    "regions": "A set is the disjoint union of its Venn regions:",
    "powers": "Powers of 2 compare as their exponents do:",
}
