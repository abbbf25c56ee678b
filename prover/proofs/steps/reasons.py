"""The names by which books give their reasons."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from prover.proofs.steps import laws

HYPOTHESIS, DEFINITION, ALGEBRA, LOGIC = "hypothesis", "definition", "algebra", "logic"
INSTANTIATION = "universal instantiation"
PROPERTY = "a property that was assumed"

# Our name for each, and the others. Words such as "the", "law" and "rule" are left out.
_NAMES = {
    HYPOTHESIS: "hypothesis|hypotheses|assumption|assumptions|given|premise|premises|supposition|ih|i h|induction"
    "|induction hypothesis|inductive hypothesis|induction assumption|inductive assumption|case",
    ALGEBRA: "algebra|arithmetic|calculation|computation|expanding|expansion|expand|factoring|factorising|factorizing"
    "|factor|factorisation|factorization|simplifying|simplify|rearranging|rearrangement|collecting terms|cancelling"
    "|canceling|cancellation|common denominator|completing square|multiplying out|exponents|powers|indices|fractions"
    "|difference squares|evaluation|square not negative|squares nonnegative|squares non negative|order",
    LOGIC: "logic|above|previous line|cases|contradiction|contraposition proof|reductio|reductio ad absurdum"
    "|conditional proof|direct proof|reiteration|repetition|parity|trichotomy",
    PROPERTY: "injectivity|injective|one to one|surjectivity|surjective|onto|bijectivity|bijective|inclusion"
    "|reflexivity|reflexive|irreflexivity|irreflexive|antisymmetry|antisymmetric|anti symmetry|asymmetry|asymmetric",
    "substitution": "substitution|substituting|substitute",
    "identity law": "identity",
    "domination law": "domination|universal bound|annihilation|annihilator|null|bound|dominance",
    "idempotent law": "idempotent|idempotence|idempotency|tautology",
    "complement law": "complement|complements|negation|inverse|excluded middle|complementation|non contradiction",
    "absorption law": "absorption",
    laws.DE_MORGAN: "de morgan|demorgan|de morgans|demorgans|quantifier negation|negation quantifier"
    "|negation quantifiers|negating quantifier",
    "distributive law": "distributive|distributivity|distribution|distributing",
    laws.ORDER: "commutative|commutativity|commutation|symmetry|symmetric",
    laws.GROUPING: "associative|associativity|association",
    "double negation law": "double negation|involution|double complement",
    "self-inverse law": "self inverse",
    "conditional law": "conditional|implication|material implication|conditional identity"
    "|conditional disjunction equivalence|definition implication|definition conditional",
    "contrapositive law": "contrapositive|contraposition|transposition",
    "exportation law": "exportation",
    "biconditional law": "biconditional|equivalence|material equivalence|definition biconditional",
    "difference law": "difference|set difference",
    laws.NEGATED_CONDITIONAL: "negation conditional|negation implication|negated conditional",
    "modus ponens": "modus ponens|mp|detachment|universal modus ponens",
    "modus tollens": "modus tollens|mt|universal modus tollens",
    "disjunctive syllogism": "disjunctive syllogism|ds|elimination|modus tollendo ponens",
    "hypothetical syllogism": "hypothetical syllogism|hs|chain|syllogism",
    "constructive dilemma": "constructive dilemma|destructive dilemma|dilemma",
    "resolution": "resolution",
    "transitivity": "transitivity|transitive",
    "simplification": "simplification|specialization|specialisation|conjunction elimination",
    "addition": "addition|generalization|generalisation|disjunction introduction|weakening",
    "conjunction": "conjunction|adjunction|conjunction introduction",
    INSTANTIATION: "universal instantiation|ui|universal elimination|instantiation|universal specification",
    "universal generalization": "universal generalization|universal generalisation|ug|universal introduction",
    "existential instantiation": "existential instantiation|ei|existential elimination",
    "existential generalization": "existential generalization|existential generalisation|eg|existential introduction",
    "the zero product law": "zero product|null factor|zero factor",
    "comparing squares": "comparing squares|squaring|taking square roots|square roots|taking roots",
    "Pascal's rule": "pascal|pascals|pascals identity|pascal identity|pascals formula",
    "dropping zero terms": "dropping zero terms|zero terms|adding zero terms",
    "a change of index": "change index|reindexing|shifting index|index shift|reversing sum",
}
# Theorems of the library. They are too large to go unnamed.
THEOREMS = {
    "the division algorithm": ("division algorithm|division with remainder|quotient remainder|division", "division"),
    "Bézout's identity": ("bezout|bezouts|bezouts identity|bezout identity", "bezout linear_equation"),
    "Euclid's lemma": ("euclid|euclids", "euclid prime_in_a_power"),
    "Gauss's lemma": ("gauss|gausss", "gauss"),
    "Euclid's algorithm": (
        "euclids algorithm|euclidean algorithm",
        "gcd_with_zero gcd_with_remainder euclids_algorithm",
    ),
    "Fermat's little theorem": ("fermat|fermats|fermats little", "fermat fermat_for_units"),
    "the bound on a divisor": ("bound on divisor|size divisor", "bound_of_a_divisor"),
    "mutual divisibility": ("mutual divisibility|antisymmetry divisibility", "mutual_divisors"),
    "the existence of a prime factor": ("existence prime factor|prime factor", "prime_factor"),
    "lowest terms": ("lowest terms", "lowest_terms"),
    "the closure of the rationals": ("closure|closure rationals", "field_of_rationals"),
    "the rational root theorem": ("rational root", "root_of_an_integer"),
    "inclusion-exclusion": ("inclusion exclusion|inclusion and exclusion", "size_of_union"),
    "the triangle inequality": ("triangle inequality", "triangle_inequality"),
    "the AM-GM inequality": ("am gm|am gm inequality|amgm", "mean_of_two"),
    "the well-ordering principle": ("well ordering", "bounded_has_least"),
    "the binomial theorem": ("binomial", "binomial_theorem"),
}
_NAMES |= {name: others for name, (others, _) in THEOREMS.items()}
_OURS = {other: name for name, others in _NAMES.items() for other in others.split("|")}
_IDLE = {"the", "a", "an", "of", "law", "laws", "rule", "rules", "property", "principle", "lemma", "theorem", "our"}
_IDLE |= {"twice", "again", "is", "are", "proof", "by", "s", "first", "second", "applying", "using", "for", "sets"}
# A reason that starts with one of these says what was done to both sides, as in "dividing by x".
_OPERATIONS = re.compile(
    r"(add|subtract|multipl[yi]|divid|expand|factor|factori[sz]|cancel+|collect|combin|simplif[yi]|rearrang|regroup"
    r"|group|distribut|complet|rationali[sz]|solv|evaluat|cross multiply|squar|clear|rewrit)(e|ed|ing)?( |$)"
)


class Reason(NamedTuple):
    name: str  # ours, or that of a lemma or an axiom; empty if it is unknown
    words: tuple[str, ...] = ()  # what a definition is of


def reasons_in(text: str, lemmas: Sequence[str]) -> list[Reason]:
    """
    >>> [reason.name for reason in reasons_in("De Morgan’s Laws, and the inductive hypothesis", [])]
    ["De Morgan's law", 'hypothesis']
    """
    whole = _reason(text, lemmas)
    parts = [_reason(part, lemmas) for part in re.split(r",|\band\b|&", text) if part.strip()]
    return parts if len(parts) > 1 and (not whole.name or all(part.name for part in parts)) else [whole]


def _reason(text: str, lemmas: Sequence[str]) -> Reason:
    label = re.sub(r"^(?:the\s+)?(?:lemma|theorem|axiom)\s+", "", text.strip(), flags=re.IGNORECASE).strip('"“”`')
    if label in lemmas or text.strip() in lemmas:
        return Reason(label if label in lemmas else text.strip())
    plain = unicodedata.normalize("NFKD", re.sub("['’]", "", text)).encode("ascii", "ignore").decode().lower()
    words = [word for word in re.findall(r"[a-z]+", plain) if word not in _IDLE]
    words = [word for word in words if len(word) > 1] if " ".join(words) not in _OURS else words  # not the names
    if name := _axiom_named(label, words, lemmas) or _OURS.get(" ".join(words)):
        return Reason(name)
    if words[:1] and words[0] in ("definition", "definitions", "def", "defn"):
        return Reason(DEFINITION, tuple(words[1:]))
    if words[-1:] and words[-1] in ("definition", "recurrence", "recursion"):
        return Reason(DEFINITION, tuple(words[:-1]))
    if _OPERATIONS.match(" ".join(words)):
        return Reason(ALGEBRA)
    # "transitivity of S" and "substituting k = 2" name a rule, and then what it is applied to.
    head = re.match(r"(.+?)\s+(?:of|on|to|with|from|in)\s|(substitut\w+)\s", text, flags=re.IGNORECASE)
    return _reason(head[1] or head[2], lemmas) if head else Reason("")


def _axiom_named(label: str, words: Sequence[str], labels: Sequence[str]) -> str:
    """`G.assoc` also goes by `assoc`, and by "associativity"."""
    for whole in labels:
        own = whole.partition(".")[2]
        is_its_start = len(own) > 2 and "." not in label and " ".join(words).startswith(own.lower())
        if own[:1].isalpha() and (own == label or is_its_start):
            return whole
    return ""
