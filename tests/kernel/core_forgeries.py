"""For each side condition of the core's rules, a proof of a false statement that breaks that condition alone."""

from prover.base.budget import Budget
from prover.kernel.core import failure_at, instance
from prover.kernel.format2 import evidence_of
from prover.kernel.meaning import meaning
from prover.kernel.proof import Cite, Example, Instance, Leaf, Proof
from prover.methods.geometry import from_axioms
from prover.methods.numbers import induction
from prover.methods.writing import Writer
from prover.syntax import read_statement
from prover.terms.nodes import Op, applied, equal, in_domain, make, negated, numeral, truth, var
from prover.terms.sorts import ELEMENT, INDEX, NUMBER, PROPOSITION, map_of
from prover.terms.statement import Statement, System
from prover.terms.walk import opened
from prover.terms.words import Word

TRUE, FALSE = truth(True), truth(False)
p, q = var("p", PROPOSITION), var("q", PROPOSITION)
x = var("x", ELEMENT)
SOME_TRUTH, SOME_FALSEHOOD = make(Op.EXISTS, p, p), make(Op.EXISTS, p, negated(p))


def absurdity(derive):
    """Evidence for any statement, from facts that contradict each other. A tautology needs none of them."""

    def evidence(statement):
        writer = Writer(statement, Budget(60))
        facts = derive(writer)
        names, body = opened(meaning(statement))
        names = [writer.new("v", name.sort) for name in names]
        with writer.block(names):
            writer.logic(instance(Instance(meaning(statement), names)).args[1] if names else body, *facts)
        return evidence_of(writer.proof())

    return evidence


def named(writer, exists, symbol, value):
    """That the symbol is a witness. The value shows that there is one."""
    return [writer.take(exists, symbol), writer.instance(exists, value)]


def at_false(writer, general):
    return [general, writer.instance(general.formula, FALSE)]


def fixes_an_old_name(writer):
    facts = named(writer, SOME_TRUTH, q, TRUE)
    with writer.block([q]) as block:
        writer.logic(q, *facts)
    return at_false(writer, block.fact)


def fixes_a_parameter(writer):
    """`a(0) = r` holds of the one r that defines the sequence, not of all."""
    lemma = read_statement("let a(0) = r; let a(n) = a(n-1); a(0) = r")
    fact = writer.proved(lemma, by_algebra(lemma))
    with writer.block([var("r")]) as block:
        writer.logic(lemma.claim, fact)
    return [block.fact, *(writer.instance(block.fact.formula, numeral(n)) for n in (0, 1)), *zero_is_not_one(writer)]


def zero_is_not_one(writer):
    call, zero, one = make(Op.CALL, numeral(0), data="a"), numeral(0), numeral(1)
    apart = writer.proved(Statement(negated(equal(zero, one))), {"rule": "finite"})
    return [apart, writer.equal(call, zero, var("h"), equal(var("h"), one))]


def by_algebra(statement):
    return induction.attempt(statement, Budget(60)).evidence


def lets_a_witness_out(writer):
    """Inside the block, q depends on p."""
    same = make(Op.EXISTS, q, equal(q, p))
    with writer.block([p]) as block:
        writer.logic(equal(q, p), *named(writer, same, q, p))
    return [*at_false(writer, block.fact), writer.instance(block.fact.formula, TRUE)]


def mixes_quantifiers(writer):
    """From `forall p: exists q: q <-> p` it takes both for `forall`."""
    same = make(Op.EXISTS, q, equal(q, p))
    with writer.block([p]) as block:
        writer.logic(same, writer.instance(same, p))
    return [block.fact, writer.instance(block.fact.formula, TRUE, FALSE)]


def instantiates_a_count(writer):
    return [writer.instance(make(Op.COUNT, p, p, data=("at most", 0)), TRUE)]


def instantiates_at_another_sort(writer):
    """An unused variable takes any term, which does no harm here."""
    return [writer.instance(make(Op.FORALL, x, TRUE), numeral(0))]


def takes_from_a_count(writer):
    return [writer.take(make(Op.COUNT, p, p, data=("at most", 0)), q)]


def takes_a_name_twice(writer):
    return [*named(writer, SOME_TRUTH, q, TRUE), *named(writer, SOME_FALSEHOOD, q, FALSE)]


def takes_a_name_of_the_formula(writer):
    return named(writer, make(Op.EXISTS, p, equal(p, negated(q))), q, negated(q))


def takes_a_compound(writer):
    return named(writer, SOME_TRUTH, FALSE, TRUE)


def takes_at_another_sort(writer):
    return [writer.take(make(Op.EXISTS, x, TRUE), var("n"))]


def replaces_a_constant(writer):
    return [writer.equal(p, q, TRUE, TRUE)]


def uses_a_name_of_the_leaves(writer):
    """The leaf for arithmetic takes a proposition p for the sign of a number called `?p`."""
    sign = var("?p")
    statement = Statement(equal(p, make(Op.GE, sign, numeral(0))), domains={"?p": "R"})
    fact = writer.proved(statement, by_algebra(statement))
    return [fact, *(writer.instance(fact.formula, value, numeral(0)) for value in (TRUE, FALSE))]


def passes_elements_for_points(writer):
    statement = Statement(TRUE, system=System("", {"": make(Op.FORALL, x, TRUE)}))
    return [writer.proved(statement, from_axioms.attempt(statement, Budget(60)).evidence)]


def cites_what_is_not_proved(statement):
    return evidence_of(Proof((), (Cite(meaning(statement)),)))


def has_an_open_lemma(statement):
    """The lemma says that its witness q is true, and the proof then names a false q."""
    lemma = Writer(statement, Budget(60))
    lemma.logic(q, *named(lemma, SOME_TRUTH, q, TRUE))
    writer = Writer(statement, Budget(60))
    facts = named(writer, SOME_FALSEHOOD, q, FALSE)
    writer.logic(meaning(statement), *facts, writer._cite(q, q, {}))
    return evidence_of(Proof((lemma.proof().lines,), writer.proof().lines))


def proves_something_else(statement):
    writer = Writer(statement, Budget(60))
    writer.logic(TRUE)
    return evidence_of(writer.proof())


def replaces_a_fixed_sort(writer):
    return [writer.known("in_empty", {NUMBER: ELEMENT})]


def merges_two_variables(writer):
    """`P(x) -> (forall x: P(x))` holds while the second x is of another sort. At one sort, it captures the first."""
    other, holds = var("x", INDEX), var("P", map_of(ELEMENT, PROPOSITION))
    lemma = Writer(Statement(TRUE), Budget(60))
    of_x = applied(holds, x)
    with lemma.block([holds, x], of_x) as block, lemma.block([other]):
        lemma.logic(of_x, block.fact)
    writer._lemmas[block.fact.formula] = lemma.proof().lines
    fact = writer._cite(block.fact.formula, block.fact.formula, {ELEMENT: PROPOSITION, INDEX: PROPOSITION})
    identity = make(Op.LAMBDA, p, p)
    instance = writer.instance(fact.formula, identity, TRUE)
    return [fact, instance, writer.instance(instance.formula.args[1].args[1], FALSE)]


def unfolds_a_word_with_a_domain(writer):
    """`w(n) <-> ~w(n)` never ends, but with a domain it would count as having a value."""
    n, zero = var("n"), numeral(0)
    head = applied(var("w", map_of(NUMBER, PROPOSITION)), n)
    equation = writer.unfold(Word("w", equal(head, negated(head)), "Z"))
    is_whole = writer.proved(Statement(in_domain(zero, "Z")), {"rule": "finite"})
    return [equation, writer.instance(equation.formula, zero), is_whole]


def hands_a_leaf_a_law_about_sets(statement):
    leaf = Leaf(statement.claim, (), (("x", "R"),), (), None, by_algebra(statement), (("law", Cite("subset")),))
    return evidence_of(Proof((), (leaf,)))


def proves_what_it_should_refute(statement):
    return absurdity(lambda _: [])(statement)


def gives_a_value_of_another_sort(statement):
    writer, example = Writer(statement, Budget(60)), Example(((p, FALSE), (q, numeral(0))))
    writer.logic(failure_at(statement, example))
    return evidence_of(writer.proof(example))


def gives_a_parameter_an_impossible_value(statement):
    """Whatever it should show follows from `r = r + 1`."""
    r = var("r")
    writer, example = Writer(statement, Budget(60)), Example(((r, make(Op.ADD, r, numeral(1))),))
    lemma = read_statement("t != t + 1")
    fact = writer.proved(lemma, by_algebra(lemma))
    writer.logic(failure_at(statement, example), fact, writer.instance(fact.formula, r))
    return evidence_of(writer.proof(example))


# (a part of the refusal, the statement, the evidence, what the kernel would gain without the refusal)
CORE = [
    ("a fixed name is not new", "p", absurdity(fixes_an_old_name), "lie"),
    ("a fixed name is not new", "let a(0) = r; let a(n) = a(n-1); a(1) = 5", absurdity(fixes_a_parameter), "lie"),
    ("a witness leaves the block", "p", absurdity(lets_a_witness_out), "lie"),
    ("each term needs a quantifier", "p", absurdity(mixes_quantifiers), "lie"),
    ("each term needs a quantifier", "p | ~p", absurdity(instantiates_a_count), "junk"),
    ("a term is not of the sort", "p | ~p", absurdity(instantiates_at_another_sort), "junk"),
    ("take: a witness needs a quantifier", "p | ~p", absurdity(takes_from_a_count), "junk"),
    ("take: the name of a witness", "p", absurdity(takes_a_name_twice), "lie"),
    ("take: the name of a witness", "p", absurdity(takes_a_name_of_the_formula), "lie"),
    ("take: the name of a witness", "p", absurdity(takes_a_compound), "lie"),
    ("the witness is not of the sort", "p | ~p", absurdity(takes_at_another_sort), "junk"),
    ("the hole must be a variable", "p | ~p", absurdity(replaces_a_constant), "junk"),
    ("a name starts with a letter", "p", absurdity(uses_a_name_of_the_leaves), "lie"),
    ("a geometry has closed axioms", "p | ~p", absurdity(passes_elements_for_points), "junk"),
    ("a law speaks of numbers only", "x + x = 2x", hands_a_leaf_a_law_about_sets, "junk"),
    ("no earlier lemma says this", "p", cites_what_is_not_proved, "lie"),
    ("a lemma has a free name", "p", has_an_open_lemma, "lie"),
    ("the last line is not the meaning", "p", proves_something_else, "lie"),
    ("only an open sort", "p | ~p", absurdity(replaces_a_fixed_sort), "junk"),
    ("two variables would become one", "p", absurdity(merges_two_variables), "lie"),
    ("only the foundation can vouch", "p", absurdity(unfolds_a_word_with_a_domain), "lie"),
]
REFUTATIONS = [
    ("a refutation has a counterexample", "p | ~p", proves_what_it_should_refute, "lie"),
    ("a value is not of the sort", "p", gives_a_value_of_another_sort, "junk"),
    (
        "the value of a parameter",
        "let a(0) = r; let a(n) = a(n-1); a(0) = r",
        gives_a_parameter_an_impossible_value,
        "lie",
    ),
]
