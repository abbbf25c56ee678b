"""For each refusal in the kernel, a forged proof that is in order but for what that refusal looks at."""

import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from prover.backends import sat
from prover.base.budget import Budget
from prover.deciding.pipeline import decide
from prover.kernel import format1 as sets
from prover.kernel.format1.argument import Argument
from prover.kernel.leaves.geometry.instances import Grounding
from prover.kernel.leaves.geometry.rules import assumptions
from prover.syntax import read_expression, read_statement
from prover.terms.codec import encode_term
from prover.terms.nodes import Op, Term, applied, make, truth, var
from prover.terms.sorts import ELEMENT, INDEX_SET, PROPOSITION, SET, map_of
from tests.kernel.core_forgeries import CORE, REFUTATIONS


class Forgery(NamedTuple):
    refusal: str  # a part of its message, as the source has it
    source: str
    evidence: Any  # or a function of the statement, which runs while the refusal is off
    verdict: str = "proved"
    # Without the refusal, the kernel would accept a "lie"; or "junk" beside a true verdict; or it would "crash".
    gain: str = "lie"
    instead: str = "pass"  # what a kernel without the refusal would do in its place
    changes: Any = None  # to the statement, where no text can give it


# Logic


def structure(rule, **fields):
    return {"rule": rule, "lemmas": [], **fields}


TABLE = {"rule": "table"}
LOGIC = [
    Forgery("names no rule", "p", {"rule": "trust me"}, instead="return"),
    Forgery("cannot show that such a statement", "p | ~p", {"rule": "table"}, "refuted"),
    Forgery("finite: only numbers", "~(exists x: x in U)", {"rule": "finite"}),
    Forgery("the evidence is malformed", "p", {"rule": "clauses"}),
    Forgery("table: the statement is false", "p", {"rule": "table"}),
    Forgery("diagram: the statement is false", "p", {"rule": "diagram", "order": [2]}),
    Forgery("the sum of the polynomials", "p", {"rule": "combination", "facts": [0]}),
    Forgery("a nonzero integer", "p | ~p", {"rule": "clauses", "lemmas": [[[0], [0, 1]], [[], [0, 1]]]}, gain="junk"),
    Forgery("the lemmas do not reach", "p", {"rule": "clauses", "lemmas": [[[-2], [0]]]}),
    Forgery("forces nothing", "p & q", {"rule": "clauses", "lemmas": [[[], [0, 1, 2, 3]]]}),
    Forgery("end without a conflict", "p", {"rule": "clauses", "lemmas": [[[], [0]]]}),
    # The denial of `p` has one clause, [-2].
    Forgery("a clause that is not there", "p", structure("parity", equations=[["odd", [2]], ["odd", [-2]]])),
    Forgery("a clause that is not there", "p", structure("parity", equations=[[1, [2]], [0, [2]]])),
    Forgery("a clause that is not there", "p", structure("counting", inequalities=[[1, 1, [2]], [1, 1, [-2]]])),
    *(
        Forgery("a clause that is not there", "p", structure("gates", gates=gates, constraints=rest, circuit=TABLE))
        for gates, rest in [
            ([], [[2], [-2]]),
            ([["and", 2, []]], [[-2]]),
            ([["xor", 2, [3, -3]]], [[-2]]),
            ([[[1, 1], 2, [3]]], [[-2]]),
        ]
    ),
    Forgery("the sum of the equations", "p", structure("parity", equations=[["odd", [-2]]])),
    Forgery("the sum of the equations", "~p", structure("parity", equations=[["odd", [2]]])),
    Forgery("a weight must be", "p", structure("counting", inequalities=[[-1, 0, [-2]], [-1, 0, [2]]])),
    Forgery("a count must be", "p", structure("counting", inequalities=[[0, float("-inf"), []]])),
    Forgery("the inequalities can hold", "p", structure("counting", inequalities=[[1, 1, [-2]]])),
    Forgery("no such rule for this verdict", "1 0 -1 0", {"rule": "clauses"}, "satisfiable", instead="return"),
    Forgery("model: clause", "1 0 -1 0", {"rule": "model", "true": [1]}, "satisfiable"),
]


# Values


def values(**fields):
    return {"rule": "counterexample", "values": {}, **fields}


SOMEONE = var("x", ELEMENT)
IS_P = applied(var("P", map_of(ELEMENT, PROPOSITION)), SOMEONE)

VALUES = [
    Forgery("holds at these values", "p | ~p", values(values={"p": True}), "refuted"),
    Forgery("a universe has from 0", "U != {}", values(universe=-1), "refuted", gain="junk"),
    Forgery("counterexample: there is no such", "A subset U", values(values={"A": [2]}, universe=1), "refuted"),
    Forgery(
        "and axioms is not empty",
        "p",
        values(values={"P": []}),
        "refuted",
        changes={"claim": make(Op.EXISTS, SOMEONE, make(Op.IMPLIES, IS_P, IS_P))},
    ),
    Forgery(
        "leaves out an argument",
        "p",
        values(values={"P": [[1, True]]}, universe=2),
        "refuted",
        gain="crash",
        changes={"claim": make(Op.NOT, make(Op.FORALL, SOMEONE, IS_P))},
    ),
    Forgery("lies outside", "n + 1 > 0", values(values={"n": -1}), "refuted"),
    Forgery("lies outside", "floor(a) = a for a in Z", values(values={"a": "0x1/0x2"}), "refuted"),
    Forgery("fails at one of the points", "n^2 < 9 for n <= 3", {"rule": "finite"}),
    Forgery("finitely many points", "n < 5", {"rule": "finite"}, instead="return iter(())"),
]


# Arithmetic


def arithmetic(table, *proof):
    """The table starts with: 0 n, 1 t, 2 x, 3 true, 4 false, 5 "false for all n", and 6 t + 1."""
    names = [["var", "n", "N"], ["var", "t", "N"], ["var", "x", "R"]]
    common = [*names, ["and"], ["or"], ["forall", 3, 4, 0], ["add", [1, [1, 1]], [1]]]
    return {"rule": "arithmetic", "table": [*common, *table], "proof": proof}


ABSURDITY_AT_N = ["instance", [5, 0], [[]]]
ARITHMETIC = [
    Forgery("a proof ends before", "n > 0", arithmetic([])),
    Forgery("more than numbers", "n = n & A = B & A subset B", arithmetic([]), gain="crash"),
    Forgery("a row of the table", "n >= 0", arithmetic([[]]), gain="junk"),
    Forgery("of the wrong type", "n >= 0", arithmetic([], ["forget", [0], []]), gain="junk"),
    Forgery(
        "not general in variables of these kinds",  # shown for a natural t, and used at a real x
        "x >= 0",
        arithmetic([[">=", 2], ["forall", 3, 7, 2]], ["have", [8], [[["fix", [1], []]]]], ["instance", [8, 2], [[]]]),
    ),
    Forgery(
        "an induction needs new variables",  # by the measure t - n + 1, the case t + 1 comes before t
        "n > 0",
        arithmetic(
            [["add", [1, [1, 1]], [-1, [0, 1]], [1]]],
            ["have", [5], [[["induct", [7, 1], []], ["instance", [{"fact": 0}, 6], [[]]]]]],
            ABSURDITY_AT_N,
        ),
    ),
    Forgery("in its own value", "n > 0", arithmetic([], ["name", [1, 6], [[]]])),
    Forgery(
        "a sign is 1 or -1",
        "n >= 0",
        arithmetic(
            [["div", 6], ["add", [1, [6, 1], [7, 1]], [-1]], ["=", 8], ["add", [2]]],
            ["have", [9], [[["clear", [None, 7, 10], [[]]]]]],
        ),
        gain="junk",
    ),
    Forgery("a factor of unknown sign", "x >= 0", arithmetic([], ["combine", [[["any", 2]]], [[]]])),
    Forgery("a fact that is not known", "n > 0", arithmetic([], ABSURDITY_AT_N)),
    Forgery("a variable is not new", "n = 0", arithmetic([["add"]], ["name", [0, 7], [[]]])),
    Forgery("a list of cases", "n = 0", arithmetic([["add", [1, [0, 1]], [1]]], ["use", ["one of", 0, 7], [[]]])),
    Forgery(
        "no such relation", "n >= 0", arithmetic([["add"]], ["combine", [[["=", 7], ["<", 6]]], [[]]]), gain="junk"
    ),
    Forgery("bound twice", "n >= 0", arithmetic([["forall", 3, 4, 0, 0]]), gain="junk"),
    Forgery("cannot be denied", "n > 0", arithmetic([], ["cases", [5], [[ABSURDITY_AT_N]]]), instead="return FALSE"),
    Forgery("is not a single", "n > 0", arithmetic([["add", [1, [0, 1]], [1]]], ["rewrite", [7, 7], [[]]])),
]


# Sets


def term(given):
    return given if isinstance(given, Term) else read_expression(given).claim


def argued(*facts, lemmas=lambda goal: [], **fields):
    """Cites the facts, proves the lemmas of arithmetic for each goal, and finds the clash that is left."""

    def evidence(statement):
        cases = []
        for goal in sets.goals(statement, fields):
            argument = Argument(statement, goal, Budget())
            case = {"facts": [[name, *(encode_term(term(each)) for each in terms)] for name, *terms in facts]}
            for name, *terms in facts:
                argument.cite(name, [term(each) for each in terms])
            case["arithmetic"] = []
            for lemma in map(term, lemmas(goal)):
                proof = decide(sets.about_numbers(lemma, argument.vocabulary), Budget(60))._evidence
                case["arithmetic"].append([encode_term(lemma), proof])
                argument.assume(lemma, [lemma])
            clash = sat.solve(argument.circuit.clauses(argument.asserted), Budget(60))
            cases.append(case | {"lemmas": clash.as_lists()})
        return {"rule": "sets", "cases": cases, **fields}

    return evidence


def cited(name, *terms):
    facts = [[name, *(encode_term(term(each)) for each in terms)]]
    return {"rule": "sets", "cases": [{"facts": facts, "arithmetic": [], "lemmas": []}]}


def itself(goal):
    return [goal]


x, y, w = (var(name, ELEMENT) for name in "xyw")
A, EMPTY_SIZE = var("A", SET), make(Op.CARD, make(Op.EMPTY, sort=SET))
SETS = [
    Forgery(
        "a range holds whole numbers",
        "Or(2i = 1, i=0..1)",
        argued(("instance", "Or(2i = 1, i=0..1)", "1/2"), lemmas=lambda goal: ["0 <= 1/2 & 1/2 <= 1 & 2*(1/2) = 1"]),
    ),
    Forgery(
        "sets: a witness needs a quantifier",
        "exists u1: u1 in A",
        argued(("witness", "exists at most 0 u: u in A", w), ("instance", "exists u1: u1 in A", w)),
    ),
    Forgery("must be new and different", "(exists x: x in A) -> y in A", argued(("witness", "exists x: x in A", y))),
    Forgery("induction is on a natural", "card(A) + m >= 0 for m in Z", argued(lemmas=itself, induction=["m", 0])),
    Forgery("reaches back no further", "card(A)*n <= 0", argued(lemmas=itself, induction=["n", 0, -1])),
    Forgery(
        "something other than numbers",  # one variable would stand for all the sizes
        "And(card(A[i]) = 0, i=0..0) -> And(card(A[i]) = 0, i=0..1)",
        argued(lemmas=itself),
    ),
    Forgery(
        "an instance needs a quantifier",
        "x in A -> exists at least 2 u: u in A",
        argued(("instance", "exists at least 2 u: u in A", x)),
    ),
    Forgery("differ elsewhere", "x in A -> x in B", argued(("congruence", "x in A", "x in B"))),
    Forgery(
        "differ in their ranges only",
        "x = y & y in A -> forall x: x in A",
        argued(
            ("congruence", "forall x: x in A", body := make(Op.FORALL, x, term("y in A")), x, y),
            ("witness", body, w),
        ),
    ),
    Forgery("members are counted with", "card(A) = 0", cited("members", "card(A)", "n + 0"), gain="crash"),
    Forgery("not the size of a product", "card(A) = 0", cited("construction", "card(A)"), gain="crash"),
    Forgery("regions need a size", "card({}) = 0", argued(("regions", EMPTY_SIZE, A, A)), gain="junk"),
    Forgery("are of one sort", "card({}) = 0", argued(("regions", EMPTY_SIZE, var("I", INDEX_SET))), gain="junk"),
    Forgery("is not made of the sets", "card(B) = 0", argued(("regions", "card(B)", A))),
    Forgery("not powers of 2", "1^card(A) > card(A)", argued(("powers", "1^card(A)", "1^card(A)"))),
]


# Geometry


def model(**fields):
    return {"rule": "countermodel", "symmetries": [], "values": {}, "points": 0, "lines": [], **fields}


def grounded(*steps):
    """Atom 1 is that of the assumptions together. Then come its conjuncts, and what the first says of the name 0."""

    def evidence(statement):
        ground = Grounding(assumptions(statement), Budget())
        atoms = [abs(ground.root)]
        if ground.atoms[atoms[0]][0].op is Op.AND:
            atoms += ground.conjuncts(atoms[0])
            atoms.append(ground.body(atoms[1], 0))
        listed = [[ground.atoms[atom][0].number, *ground.atoms[atom][1]] for atom in atoms]
        return {"rule": "axioms", "atoms": listed, "steps": steps}

    return evidence


SAMPLE = json.loads((Path(__file__).parents[1] / "samples/certificates/axioms.json").read_text("utf-8"))
ATOMS, STEPS = SAMPLE["evidence"]["atoms"], SAMPLE["evidence"]["steps"]
ANY, SOME_POINT = "axiom S.any: true; from S: ", "exists point P: true"
LOPSIDED = "structure S = {a, a, b}; in S: forall point P: exists line l: P on l & exists line m: m != l & P on m"
GEOMETRY = [
    Forgery(
        "structure: the statement is false", "in fano: exists exactly 8 points", {"rule": "structure", "symmetries": []}
    ),
    Forgery("must be a permutation", LOPSIDED, {"rule": "structure", "symmetries": [[1, 1, 4, 4, 4]]}),
    Forgery("must map each line to a line", LOPSIDED, {"rule": "structure", "symmetries": [[1, 0, 2, 3, 4]]}),
    Forgery("the axiom `", f"axiom S.some: {SOME_POINT}; from S: {SOME_POINT}", model(), "refuted"),
    Forgery("is true at these values", f"in fano: {SOME_POINT}", model(), "refuted"),
    Forgery("the number of points", ANY + SOME_POINT, model(points=-1), "refuted", gain="junk"),
    Forgery("something that is not a point", ANY + SOME_POINT, model(lines=[[0]]), "refuted", gain="junk"),
    Forgery("of the structure", "in fano: exists line l: P on l", model(values={"P": 7}), "refuted"),
    Forgery("is not of the form", ANY + SOME_POINT, grounded(["conjunction", 1], ["lemma", [], [1, 2]])),
    Forgery("the steps do not reach", ANY + SOME_POINT, grounded()),
    Forgery("too few names", ANY + SOME_POINT, grounded(["instance", 1, []], ["lemma", [], [1, 2]])),
    Forgery(
        "one of the things already named",  # the clause does not say that there is any such thing
        ANY + SOME_POINT,
        grounded(["instance", 1, [0]], ["witness", [], [1, 2], 1, 0, []]),
    ),
    Forgery(
        "instances: the name of a witness",  # one point is on a line, so the point 0 is
        "axiom S.some: exists point P: exists line l: P on l; from S: forall point P: exists line l: P on l",
        grounded(
            ["conjunct", 1, 0],
            ["conjunct", 1, 1],
            ["witness", [-2, 4], [], 2, 0, []],
            ["witness", [-3], [1, 2, 4], 3, 0, []],
            ["lemma", [], [1, 3, 5]],
        ),
    ),
    Forgery(
        "no such step", SAMPLE["source"], SAMPLE["evidence"] | {"steps": [*STEPS[:-1], ["?"], STEPS[-1]]}, gain="junk"
    ),
    Forgery("has the wrong names", SAMPLE["source"], SAMPLE["evidence"] | {"atoms": [*ATOMS, [2]]}, gain="junk"),
]


# Games


def played(player, rule="strategy", **hints):
    strategy = {"player": player, "goal": "win", "steps": [], "symmetries": [], "moves": {}}
    return {"rule": rule, "strategies": [strategy | hints]}


def one_move(turn, after):
    """A game that X wins at the position 1, if play gets there."""
    rules = {"start": lambda: 0, "turn": lambda position: turn, "after": lambda position, move: after}
    return {"game": SimpleNamespace(**rules, moves=lambda position: [] if position else [1], payoff=lambda position: 1)}


WON, LOST = "value(nim(1)) = X", "value(nim(1)) = O"
GAMES = [
    Forgery("open that the claim denies", LOST, played("X", steps=[[0, 0]])),
    Forgery("open that the claim allows", WON, played("X", "counterstrategy", steps=[[0, 0]]), "refuted"),
    Forgery(
        "must compare the value",
        LOST,
        played("X", "counterstrategy", steps=[[0, 0]]),
        "refuted",
        changes={"conditions": (truth(False),)},
    ),
    Forgery("the player must be X or O", LOST, played("", steps=[[0, 0]])),
    Forgery("round in a circle", WON, played("X"), changes=one_move(turn=1, after=0)),
    Forgery("two players, and no chance", WON, played("X"), changes=one_move(turn=-1, after=1)),
    Forgery("only draws", LOST, played("O")),
    Forgery("it has no move", "value(nim(1, 1)) = X", played("X"), instead="return []"),
    Forgery("a symmetry must permute", "value(mnk(1, 3, 2) after 3) = X", played("X", symmetries=[[0, 2, 1]])),
    Forgery('in which it loses"', "value(mnk(1, 1, 1)) = O", played("O")),
    Forgery("no legal move", "value(mnk(1, 3, 3)) = X", played("X"), instead="return []"),
]

PROOFS = [Forgery(refusal, source, evidence, gain=gain) for refusal, source, evidence, gain in CORE]
PROOFS += [Forgery(refusal, source, evidence, "refuted", gain) for refusal, source, evidence, gain in REFUTATIONS]

FORGERIES = [*PROOFS, *LOGIC, *VALUES, *ARITHMETIC, *SETS, *GEOMETRY, *GAMES]


def statement_of(forgery):
    return replace(read_statement(forgery.source), **(forgery.changes or {}))
