"""Random claims about functions, relations and sets of numbers get the verdict that brute force gives them."""

from random import Random

import pytest

import prover
from tests.methods.test_refutation import OF_FUNCTIONS, OF_RELATIONS, small_functions, small_relations
from tests.oracles import seeds

slow = pytest.mark.slow

# In these tables, whatever fails at all fails on three members.
FUNCTIONS = {text: test for text, test in OF_FUNCTIONS.items() if "= 2" not in text}
RELATIONS = {text: test for text, test in OF_RELATIONS.items() if "card" not in text and "compose" not in text}
RELATIONS["asymmetric(S)"] = lambda A, S: all((y, x) not in S for x, y in S)
RELATIONS["S = S^-1"] = lambda A, S: {(y, x) for x, y in S} == S
RELATIONS["S subset identity(A)"] = lambda A, S: all(x == y for x, y in S)
KINDS = {
    "functions": ("given f: A -> B; W subset A, Y subset B, ", FUNCTIONS, small_functions),
    "relations": ("given S: relation on A; ", RELATIONS, small_relations),
}


def verdict(text):
    return prover.prove(text, strict=True, timeout=60).verdict


@pytest.mark.parametrize("count", [1, pytest.param(10, marks=slow)])
@pytest.mark.parametrize("kind", KINDS)
def test_a_theorem_is_proved_and_its_false_neighbour_is_refuted(kind, count):
    """The neighbour has another conclusion."""
    opening, table, worlds = KINDS[kind]
    rows = {tuple(text for text, test in table.items() if test(*world)) for world in worlds()}
    for seed in seeds(count):
        random, true, false = Random(f"{count} {seed}"), [], []
        while not (true and false):
            premises = random.sample(sorted(table), 2)
            cases = [row for row in rows if set(premises) <= set(row)]
            claims = sorted(table.keys() - premises) if len(cases) > 1 else []
            true = [claim for claim in claims if all(claim in row for row in cases)]
            false = [claim for claim in claims if claim not in true]
        texts = [f"{opening}{', '.join(premises)} |- {random.choice(claims)}" for claims in (true, false)]
        assert list(map(verdict, texts)) == ["proved", "refuted"], texts


def set_of_integers(random, depth):
    """Its text, and its test for a member. Beyond 20 in either direction, it repeats with the period 12."""
    a, b, r = random.choice([2, 3, 4, 6]), random.choice([2, 3, 4, 6]), random.randint(-4, 4)
    if depth == 0:
        options = [
            (f"{{x in Z: {a} divides x + ({r})}}", lambda x: (x + r) % a == 0),
            (f"{{{a}k + ({r}): k in Z}}", lambda x: (x - r) % a == 0),
            (f"{{{a}j + {b}k: j in Z, k in Z}}", lambda x: any((x - a * j) % b == 0 for j in range(b))),
            (f"{{x in Z: {a}x > {r}}}", lambda x: a * x > r),
            (f"{{x in Z: abs(x - {a}) <= {b}}}", lambda x: abs(x - a) <= b),
            (f"{{{r}..{a}}}", lambda x: r <= x <= a),
            (f"{{{r}, {a}, {b}}}", lambda x: x in (r, a, b)),
            ("{x in Z: odd(x)}", lambda x: x % 2 == 1),
            ("N", lambda x: x >= 0),
        ]
        return random.choice(options)
    (left, in_left), (right, in_right) = set_of_integers(random, depth - 1), set_of_integers(random, 0)
    options = [
        (f"({left} union {right})", lambda x: in_left(x) or in_right(x)),
        (f"({left} intersect {right})", lambda x: in_left(x) and in_right(x)),
        (f"({left} \\ {right})", lambda x: in_left(x) and not in_right(x)),
    ]
    return random.choice(options)


@pytest.mark.parametrize("count", [4, pytest.param(60, marks=slow)])
def test_inclusions_between_sets_of_integers_are_decided(count):
    for seed in seeds(count):
        random, wanted, holds = Random(f"{count} {seed}"), seed % 2 == 0, None
        while holds is not wanted:
            (left, in_left), (right, in_right) = set_of_integers(random, 1), set_of_integers(random, 1)
            holds = all(in_right(x) for x in range(-40, 40) if in_left(x))
        text = f"{left} subset {right}"
        assert verdict(text) == ("proved" if holds else "refuted"), text


@pytest.mark.parametrize("count", [2, pytest.param(20, marks=slow)])
def test_the_sizes_sums_and_extremes_of_bounded_sets_are_computed(count):
    for seed in seeds(count):
        random, members = Random(f"{count} {seed}"), []
        while not members:
            (text, has), bound = set_of_integers(random, 0), random.randint(20, 400)
            members = [x for x in range(-20, 21) if has(x) and x * x < bound]
        name, measure = random.choice([("card({})", len), ("sum(i, i in {})", sum), ("min({})", min), ("max({})", max)])
        term = name.format(f"{{y in {text}: y^2 < {bound}}}")
        texts = [f"{term} = {measure(members) + error}" for error in (0, 1)]
        assert list(map(verdict, texts)) == ["proved", "refuted"], texts


# Each text is true with the first filling, and false with the second.
NEIGHBOURS = [
    ("given f: A -> B; card(A) {} card(B) -> ~injective(f)", ">", ">="),
    ("given f: {{1..n + {}}} -> {{1..n}}; ~injective(f)", "1", "0"),
    ("given f: {{1..n}} -> {{1..m}}; surjective(f) -> m {} n", "<=", "<"),
    ("given f: A -> A; {} & injective(f) -> surjective(f)", "card(A) = n", "A != {}"),
    ("given f: A -> powerset(A); ~{}(f)", "surjective", "injective"),
    ("A subset {{1..8}} & card(A) = {} -> (exists x in A: exists y in A: x + y = 9)", "5", "4"),
    ("given a: N -> Z; a(0) = {}, (forall n in N: a(n + 1) = 3*a(n)) |- forall n in N: a(n) = 2*3^n", "2", "1"),
    ("let g(a, 0) = {}; let g(a, b) = g(b, a mod b); g(m, n) = gcd(m, n)", "a", "1"),
    ("let u(0) = 0; let v(0) = {}; let u(n) = v(n-1); let v(n) = u(n-1) + v(n-1); u(n) = fib(n)", "1", "2"),
    ("let P(n, 0) = 1; let P(0, k) = {}; let P(n, k) = P(n-1, k-1) + P(n-1, k); P(n, k) = binomial(n, k)", "0", "1"),
    ("let t(0, s) = s; let t(n, s) = t(n - 1, s + n); t(n, {}) = n(n + 1)/2", "0", "1"),
    ("{}p divides a*b -> p divides a or p divides b", "prime(p) & ", "p > 1 & "),
    ("irrational(sqrt({}))", "12", "16"),
    ("prime(p) -> a^{} = a (mod p)", "p", "(p + 1)"),
    ("prime(2^n - 1) -> prime({})", "n", "n + 1"),
    ("gcd(a, b) = {} & a divides c & b divides c -> a*b divides c", "1", "2"),
    ("let D((a, b), (c, d)) = (a*d = b*c); equivalence(D, Z cross {})", "(Z \\ {0})", "Z"),
]


@slow
@pytest.mark.parametrize(("text", "true", "false"), NEIGHBOURS)
def test_a_classic_is_proved_and_its_neighbour_refuted(text, true, false):
    assert (verdict(text.format(true)), verdict(text.format(false))) == ("proved", "refuted")


@pytest.mark.parametrize("text", ["~(exists d in {1/n}: d != d)", "~(exists d in divisors(n): d < 0)"])
def test_exists_needs_a_value_of_its_set(text):
    assert prover.prove(text).counterexample == {"n": "0"}
    assert verdict(f"{text} for n >= 1") == "proved"


@pytest.mark.parametrize(
    ("text", "fails"),
    [
        ("a divides b*c -> a divides b or a divides c", lambda a, b, c: b * c % a == 0 and b % a and c % a),
        ("~(a^2 + b^2 = c^2 & a*b != 0) for a in Z, b in Z, c in Z", lambda a, b, c: a * a + b * b == c * c and a * b),
    ],
)
def test_small_positive_counterexamples_come_before_any_search_for_a_proof(text, fails):
    result = prover.prove(text)
    assert result.method == "small values"
    assert fails(**{name: int(value) for name, value in result.counterexample.items()})
