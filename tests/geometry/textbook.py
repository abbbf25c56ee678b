"""Axiom systems and theorems of a first course in finite geometry. The verdicts are model-labelled."""

JOIN = "forall point P, Q: P != Q -> exists exactly 1 line l: P on l & Q on l"
MEET = "forall line l, m: l != m -> exists point P: P on l & P on m"
MEET_ONCE = "forall line l, m: l != m -> exists exactly 1 point P: P on l & P on m"
NOT_ALL = "forall line l: exists point P: ~(P on l)"
PLAYFAIR = "forall line l: forall point P: ~(P on l) -> exists exactly 1 line m: P on m & parallel(l, m)"
TRIANGLE = "exists point A, B, C: distinct(A, B, C) & ~collinear(A, B, C)"
TRILATERAL = "exists line a, b, c: distinct(a, b, c) & ~concurrent(a, b, c)"
QUADRANGLE = (
    "exists point A, B, C, D: distinct(A, B, C, D)"
    " & ~collinear(A, B, C) & ~collinear(A, B, D) & ~collinear(A, C, D) & ~collinear(B, C, D)"
)
QUADRILATERAL = (
    "exists line a, b, c, d: distinct(a, b, c, d)"
    " & ~concurrent(a, b, c) & ~concurrent(a, b, d) & ~concurrent(a, c, d) & ~concurrent(b, c, d)"
)
TRANSITIVE = "forall line l, m, k: parallel(l, m) & parallel(m, k) & l != k -> parallel(l, k)"
PROCLUS = "forall line l, m, k: parallel(l, m) & k != l & ~parallel(k, l) -> ~parallel(k, m)"
MISSED = "forall point P: exists line l: ~(P on l)"
SOME_LINE = "exists at least 1 line l"


def points(count: str) -> str:
    return f"exists {count} point P"


def lines(count: str) -> str:
    return f"exists {count} line l"


def points_a_line(count: str) -> str:
    return f"forall line l: exists {count} point P: P on l"


def lines_a_point(count: str) -> str:
    return f"forall point P: exists {count} line l: P on l"


def parallels(count: str) -> str:
    return f"forall line l: exists {count} line m: parallel(l, m)"


SYSTEMS = {
    "Three": [points("exactly 3"), JOIN, NOT_ALL, MEET],
    "Four": [points("exactly 4"), JOIN, points_a_line("exactly 2")],
    "Five": [points("exactly 5"), JOIN, points_a_line("exactly 2")],
    "FourLine": [lines("exactly 4"), MEET_ONCE, lines_a_point("exactly 2")],
    "Fano": [SOME_LINE, points_a_line("exactly 3"), NOT_ALL, JOIN, MEET],
    "Young": [SOME_LINE, points_a_line("exactly 3"), NOT_ALL, JOIN, PLAYFAIR],
    "Incidence": [JOIN, points_a_line("at least 2"), TRIANGLE],
    "Affine": [JOIN, points_a_line("at least 2"), TRIANGLE, PLAYFAIR],
    "Projective": [JOIN, MEET, points_a_line("at least 3"), TRIANGLE],
    "Quadrangle": [JOIN, MEET_ONCE, QUADRANGLE],
    "OrderThree": [JOIN, MEET, TRIANGLE, points_a_line("exactly 4")],
    "OrderTwo": [JOIN, MEET_ONCE, QUADRANGLE, "exists line l: exists exactly 3 point P: P on l"],
    "AffineTwo": [
        JOIN,
        points_a_line("at least 2"),
        TRIANGLE,
        PLAYFAIR,
        "exists line l: exists exactly 2 point P: P on l",
    ],
    "Triples": [points("exactly 7"), JOIN, points_a_line("exactly 3")],
    "Pappus": [
        SOME_LINE,
        points_a_line("exactly 3"),
        NOT_ALL,
        PLAYFAIR,
        "forall line l: forall point P: ~(P on l) -> exists exactly 1 point Q: Q on l & ~collinear(P, Q)",
        "forall point P, Q: P != Q -> exists at most 1 line l: P on l & Q on l",
    ],
}

THEOREMS = {
    "Three": [lines("exactly 3"), MEET_ONCE, points_a_line("exactly 2"), lines_a_point("exactly 2")],
    "Four": [lines("exactly 6"), parallels("exactly 1"), lines_a_point("exactly 3"), PLAYFAIR, QUADRANGLE],
    "Five": [lines("exactly 10"), parallels("exactly 3"), lines_a_point("exactly 4")],
    "FourLine": [
        points("exactly 6"),
        points_a_line("exactly 3"),
        "forall point P: exists exactly 1 point Q: P != Q & ~collinear(P, Q)",
    ],
    "Fano": [points("exactly 7"), lines("exactly 7"), lines_a_point("exactly 3"), MEET_ONCE, QUADRANGLE, MISSED],
    "Young": [
        points("exactly 9"),
        lines("exactly 12"),
        lines_a_point("exactly 4"),
        parallels("exactly 2"),
        TRANSITIVE,
        QUADRANGLE,
    ],
    "Incidence": [
        MISSED,
        NOT_ALL,
        TRILATERAL,
        lines("at least 3"),
        lines_a_point("at least 2"),
        "forall line l, m: l != m -> exists at most 1 point P: P on l & P on m",
        "forall point P: exists point Q, R: ~collinear(P, Q, R)",
        "forall point P, Q: P != Q -> exists point R: ~collinear(P, Q, R)",
    ],
    "Affine": [
        TRANSITIVE,
        PROCLUS,
        points("at least 4"),
        lines("at least 6"),
        lines_a_point("at least 3"),
        parallels("at least 1"),
        QUADRANGLE,
        f"~({points('exactly 5')})",
    ],
    "Projective": [
        points("at least 7"),
        lines("at least 7"),
        lines_a_point("at least 3"),
        MEET_ONCE,
        QUADRANGLE,
        QUADRILATERAL,
        "forall line l, m: exists point P: ~(P on l) & ~(P on m)",
        "forall line l, m: (exists exactly 3 point P: P on l) -> exists exactly 3 point P: P on m",
    ],
    "Quadrangle": [points_a_line("at least 3"), lines_a_point("at least 3"), points("at least 7"), QUADRILATERAL],
    "OrderThree": [points("exactly 13"), lines("exactly 13"), lines_a_point("exactly 4")],
    "OrderTwo": [points("exactly 7"), points_a_line("exactly 3")],
    "AffineTwo": [points("exactly 4"), points_a_line("exactly 2"), lines("exactly 6")],
    "Triples": [lines("exactly 7"), MEET, lines_a_point("exactly 3")],
    "Pappus": [lines_a_point("exactly 3"), points("exactly 9"), lines("exactly 9")],
}


def script(system: str) -> str:
    """The axioms of the system, named a1, a2, ..."""
    return "".join(f"axiom {system}.a{number}: {axiom}\n" for number, axiom in enumerate(SYSTEMS[system], 1))
