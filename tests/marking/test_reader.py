"""The reader of written proofs."""

import pytest

from prover.base.budget import Budget
from prover.syntax.printer import show
from prover.syntax.written.lines import parsed
from prover.syntax.written.rows import Row, rows_of
from prover.syntax.written.script import theorems_in
from tests.marking.pile import faults_of


def outline_of(body, claim="even(n) -> even(n^2) for n in Z", heading="proof"):
    (theorem,) = theorems_in(f"theorem t: {claim}\n{heading}\n{body}\nqed", Budget(None))
    return theorem.outline


def shape(steps):
    return [(step.kind, shape(step.inner)) if step.inner else step.kind for step in steps]


@pytest.mark.parametrize(
    ("text", "kind", "formula"),
    [
        ("x > 0", "claim", "x > 0"),
        ("Hence, x > 0", "claim", "x > 0"),
        ("∴ x > 0", "claim", "x > 0"),
        ("Suppose, for a contradiction, that x > 0", "assume", "x > 0"),
        ("fix x in A", "fix", "x in A"),
        ("so choose k in Z such that n = 2k", "take", "n = 2k"),
        ("Case 2: x < 0", "case", "x < 0"),
        ("Base case: n = 0", "base", "n = 0"),
        ("Inductive step", "step", ""),
        ("part (ii)", "part", ""),
        ("so a contradiction", "contradiction", ""),
        ("≤ x + 1", "link", "x + 1"),
        (r"\iff x = 1", "link", "x = 1"),
        ("subset A union B", "link", "A union B"),
        ("proof by strong induction on n", "induction", ""),
        ("∎", "ending", ""),
    ],
)
def test_the_forms_of_a_line(text, kind, formula):
    line = parsed(Row(1, 0, text))
    assert (line.kind, line.formula) == (kind, formula)


@pytest.mark.parametrize(
    ("line", "text", "reason"),
    [
        ("= x  by algebra", "= x", "algebra"),
        ("= x (by De Morgan's law).", "= x", "De Morgan's law"),
        ("= x, by hypothesis  # a comment", "= x", "hypothesis"),
        ("= x  [IH]", "= x", "IH"),
        ("= x  [by hypothesis]", "= x", "hypothesis"),
        ("<-> x > 3  [divide by -2]", "<-> x > 3", "divide by -2"),
        ("n is divisible by 3", "n is divisible by 3", ""),
        ("x in [a, b]", "x in [a, b]", ""),
        ("x in A[i]", "x in A[i]", ""),
    ],
)
def test_reasons_are_cut_off(line, text, reason):
    assert rows_of(line) == [Row(1, 0, text, reason)]


def test_a_long_line_goes_on_below():
    assert [(row.line, row.text) for row in rows_of("x = 1 +\n    2\n  = 3")] == [(1, "x = 1 + 2"), (3, "= 3")]


def test_rows_of_latex_end_at_their_breaks():
    text = r"""\begin{align*}
a &= b +
     c && \text{by algebra} \\[2pt]  % a comment
  &= d \quad \text{(De Morgan)} \\ &= e \nonumber
\end{align*}"""
    rows = [(row.line, " ".join(row.text.split()), row.reason) for row in rows_of(text)]
    assert rows == [(2, "a = b + c", "algebra"), (4, "= d", "De Morgan"), (4, "= e", "")]


def test_latex_may_stand_in_a_proof():
    chain = "\\begin{align*}\n(x+1)^2 &= x^2 + 2x + 1 \\\\\n&> 2x + 1\n\\end{align*}"
    faults = faults_of(f"theorem t: (x + 1)^2 > 2x\nproof\n{chain}\nqed")
    assert {line: mark.status for line, mark in faults.items()} == {5: "wrong"}


def test_indenting_makes_blocks():
    body = "  assume even(n)\n    take k in Z with n = 2k\n    n^2 = 4k^2\n      = 2(2k^2)\n  true"
    assert shape(outline_of(body).steps) == [("assume", [("take", ["link", "link"])]), "claim"]


def test_without_indenting_a_case_runs_to_the_next():
    steps = outline_of("case n > 0\nn >= 0\ncase n <= 0\nn < 1").steps
    assert shape(steps) == [("case", ["claim"]), ("case", ["claim"])]


@pytest.mark.parametrize(
    ("body", "formulas"),
    [
        ("n + n\n= 2n\n< 2n + 1", [None, "n + n = 2n", "2n < 2n + 1"]),
        ("n + n = 2n\n< 2n + 1", ["n + n = 2n", "2n < 2n + 1"]),
        ("2n = 4\n<-> n = 2", [None, "2n = 4 <-> n = 2"]),
    ],
)
def test_a_link_goes_on_from_the_line_above(body, formulas):
    assert [step.formula and show(step.formula) for step in outline_of(body).steps] == formulas


def test_an_induction_finds_its_only_whole_number():
    outline = outline_of("base n = 0\nstep", "x^n >= 0", "proof by strong induction")
    assert (outline.induction.data, outline.is_strong, shape(outline.steps)) == ("n", True, ["base", "step"])


@pytest.mark.parametrize(
    ("heading", "line", "at", "problem", "hint"),
    [
        ("proof", "take", 3, "not a whole step", "take k in Z with n = 2k"),
        ("proof", "assume", 3, "not a whole step", "assume even(n)"),
        ("proof", "take 2k with n = 2k", 3, "needs the name of its witness", "take k in Z"),
        ("proof", "n = 2k", 3, "`k` has not been introduced", "`take k with ...`"),
        ("proof", "fix n", 3, "`n` is in use already", "choose a new name"),
        ("proof", "let k = 1", 3, "`let` is no step", "`take k with ...`"),
        ("proof", "= n", 3, "nothing for `=` to go on from", "the line above"),
        ("proof", "n = (n", 3, "`(` is never closed", "close it"),
        ("proof", "base n = 0", 3, "belongs to an induction", "proof by induction on n"),
        ("proof", "n = n" + " + 0" * 2000, 3, "beyond the limit", "`let`"),
        ("proof by induction on n", "base n > 0", 3, "gives the name one value", "base n = 0"),
        ("proof by induction on n", "n >= 0", 3, "`n` has not been introduced", "inside a `base` or the `step`"),
        ("proof by induction on x", "true", 2, "one of the theorem's whole numbers", "induction on n"),
        ("proof by magic", "true", 2, "not a whole step", "proof by induction on n"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_an_error_has_its_line_and_a_hint(heading, line, at, problem, hint):
    mark = faults_of(f"theorem t: n + x^2 >= 0\n{heading}\n  {line}\nqed")[at]
    said, _, advice = mark.message.partition(" Hint: ")
    assert mark.status == "error"
    assert problem in said
    assert hint in advice


def test_a_proof_needs_its_end():
    assert "put `qed`" in faults_of("theorem t: x = x\nproof\n  x = x")[3].message


def test_blocks_have_a_greatest_depth():
    faults = faults_of("theorem t: p -> p\nproof\n" + "  assume p\n" * 80 + "qed")
    assert any("nested beyond the limit" in mark.message for mark in faults.values())
