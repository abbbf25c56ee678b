"""The trusted facts. Each takes normal forms, and returns a guard with the conclusion that holds under it.

They speak of the total functions of `functions`. In those on sums and products, `f` is a function of the variable `k`.
"""

from collections.abc import Callable

from prover.base.errors import Rejected
from prover.kernel.leaves.numbers.formulas import (
    TRUE,
    Formula,
    at_least,
    between,
    both,
    either,
    equal,
    for_all,
    literal,
    of_kind,
    whole,
)
from prover.kernel.leaves.numbers.functions import (
    absolute,
    at,
    binomial,
    factorial,
    fib,
    floor,
    fresh,
    inverse,
    member,
    power,
    product,
    remainder,
    root,
    substitute,
    summation,
)
from prover.kernel.leaves.numbers.polynomials import ONE, ZERO, Poly
from prover.kernel.leaves.numbers.translation import Translation
from prover.terms.nodes import Op

Lemma = tuple[Formula, Formula]
CASES = 5_000


def _positive(x: Poly) -> Formula:
    return literal(">", x)


def _nonzero(x: Poly) -> Formula:
    return literal("!=", x)


def _zero(x: Poly) -> Formula:
    return literal("=", x)


def _one_of(x: Poly, bound: Poly) -> Lemma:
    if bound.atoms or not bound.whole or bound.constant > CASES:
        raise Rejected(f"arithmetic: a list of cases needs a whole length of at most {CASES:,}")
    cases = [_zero(x - value) for value in range(int(bound.constant))]
    return both(whole(x), between(ZERO, x, bound - 1)), either(*cases)


def _everywhere(holds: Callable[[Poly], Formula], k: Poly, f: Poly, a: Poly, b: Poly) -> Formula:
    index = fresh("Z", f.free | a.free | b.free)
    return for_all([index], between(a, index, b), holds(at(f, k, index)))


def _split(over: Callable[..., Poly], join: Callable[[Poly, Poly], Poly]) -> Callable[..., Lemma]:
    return lambda k, f, a, b, c: (
        both(whole(a, b, c), between(a - 1, b, c)),
        equal(over(k, a, c, f), join(over(k, a, b, f), over(k, b + 1, c, f))),
    )


def _reindexed(over: Callable[..., Poly], backwards: bool) -> Callable[..., Lemma]:
    def lemma(k: Poly, f: Poly, a: Poly, b: Poly, s: Poly) -> Lemma:
        j = fresh("Z", f.free | s.free)
        moved = over(j, s - b, s - a, at(f, k, s - j)) if backwards else over(j, a - s, b - s, at(f, k, j + s))
        return whole(a, b, s), equal(over(k, a, b, f), moved)

    return lemma


def _telescope(k: Poly, f: Poly, a: Poly, b: Poly) -> Lemma:
    j = fresh("Z", f.free)  # `k` may be of a kind that the range is not, and `f(k + 1)` would be simplified by that
    differences = summation(j, a, b, at(f, k, j + 1) - at(f, k, j))
    return both(whole(a, b), at_least(b, a - 1)), equal(differences, at(f, k, b + 1) - at(f, k, a))


LEMMAS: dict[str, Callable[..., Lemma]] = {
    # Order and fields.
    "square": lambda x: (TRUE, at_least(x * x)),
    "positive square": lambda x: (_nonzero(x), _positive(x * x)),
    "antisymmetry": lambda x: (between(ZERO, x, ZERO), _zero(x)),
    "strictly": lambda x: (both(at_least(x), _nonzero(x)), _positive(x)),
    "positive is nonzero": lambda x: (_positive(x), _nonzero(x)),
    "nonzero product": lambda x, y: (both(_nonzero(x), _nonzero(y)), _nonzero(x * y)),
    "zero product": lambda x, y: (_zero(x * y), either(_zero(x), _zero(y))),
    "cancel =": lambda c, x: (both(_nonzero(c), _zero(c * x)), _zero(x)),
    "cancel >=": lambda c, x: (both(_positive(c), at_least(c * x)), at_least(x)),
    "cancel >": lambda c, x: (both(_positive(c), _positive(c * x)), _positive(x)),
    "compare squares >=": lambda x, y: (both(at_least(x), at_least(x * x, y * y)), at_least(x, y)),
    "compare squares >": lambda x, y: (both(at_least(x), _positive(x * x - y * y)), _positive(x - y)),
    "inverse of product": lambda x, y: (TRUE, equal(inverse(x * y), inverse(x) * inverse(y))),
    "absolute value": lambda x: (at_least(x), equal(absolute(x), x)),
    "root": lambda x: (at_least(x), equal(root(x) * root(x), x)),
    "positive root": lambda x: (_positive(x), _positive(root(x))),
    # Integers.
    "floor": lambda x: (TRUE, both(at_least(x, floor(x)), _positive(floor(x) + 1 - x))),
    "one of": _one_of,
    "multiple": lambda x, d, q: (both(whole(q), equal(x, d * q)), _zero(remainder(x, d))),
    # Powers.
    "power of sum": lambda x, a, b: (
        both(whole(a, b), either(both(at_least(a), at_least(b)), _nonzero(x))),
        equal(power(x, a + b), power(x, a) * power(x, b)),
    ),
    "power of power": lambda x, a, b: (whole(a, b), equal(power(x, a * b), power(power(x, a), b))),
    "power of product": lambda x, y, a: (whole(a), equal(power(x * y, a), power(x, a) * power(y, a))),
    "positive power": lambda x, a: (both(whole(a), _positive(x)), _positive(power(x, a))),
    "nonzero power": lambda x, a: (both(whole(a), _nonzero(x)), _nonzero(power(x, a))),
    "whole power": lambda x, a: (both(whole(x, a), at_least(a)), whole(power(x, a))),
    "monotone power": lambda x, y, a: (
        both(whole(a), at_least(a), between(ZERO, x, y)),
        between(ZERO, power(x, a), power(y, a)),
    ),
    # Factorials and binomials. As `1/a!` is 0 below 0, its recurrence needs no bound.
    "factorial": lambda a: (both(whole(a), at_least(a)), equal(factorial(a + 1), (a + 1) * factorial(a))),
    "inverse factorial": lambda a: (whole(a), equal(inverse(factorial(a)), (a + 1) * inverse(factorial(a + 1)))),
    "positive factorial": lambda a: (both(whole(a), at_least(a)), _positive(factorial(a))),
    "negative factorial": lambda a: (_positive(-a), _zero(factorial(a))),
    "binomial by factorials": lambda a, b: (
        both(whole(a, b), at_least(a)),
        equal(binomial(a, b), factorial(a) * inverse(factorial(b)) * inverse(factorial(a - b))),
    ),
    "Pascal": lambda x, b: (whole(b), equal(binomial(x, b), binomial(x - 1, b) + binomial(x - 1, b - 1))),
    "next binomial": lambda x, b: (
        both(whole(b), _nonzero(b)),
        equal(binomial(x, b), binomial(x, b - 1) * (x - b + 1) * inverse(b)),
    ),
    "upper negation": lambda x, b: (whole(b), equal(binomial(x, b), power(-ONE, b) * binomial(b - x - 1, b))),
    # Fibonacci numbers.
    "fib of sum": lambda a, b: (whole(a, b), equal(fib(a + b), fib(a) * (fib(b + 1) - fib(b)) + fib(a + 1) * fib(b))),
    "fib of negative": lambda a: (whole(a), equal(fib(-a), -power(-ONE, a) * fib(a))),
    # Sums.
    "empty sum": lambda k, f, a, b: (_positive(a - b), _zero(summation(k, a, b, f))),
    "split sum": _split(summation, Poly.__add__),
    "shift sum": _reindexed(summation, backwards=False),
    "reverse sum": _reindexed(summation, backwards=True),
    "sum =": lambda k, f, a, b: (_everywhere(_zero, k, f, a, b), _zero(summation(k, a, b, f))),
    "sum >=": lambda k, f, a, b: (_everywhere(at_least, k, f, a, b), at_least(summation(k, a, b, f))),
    "telescope": _telescope,
    # Products.
    "empty product": lambda k, f, a, b: (_positive(a - b), equal(product(k, a, b, f), ONE)),
    "split product": _split(product, Poly.__mul__),
    "shift product": _reindexed(product, backwards=False),
    "reverse product": _reindexed(product, backwards=True),
    "product >": lambda k, f, a, b: (_everywhere(_positive, k, f, a, b), _positive(product(k, a, b, f))),
    "product >=": lambda k, f, a, b: (_everywhere(at_least, k, f, a, b), at_least(product(k, a, b, f))),
    "product !=": lambda k, f, a, b: (_everywhere(_nonzero, k, f, a, b), _nonzero(product(k, a, b, f))),
}


def definition(translation: Translation, term: Poly) -> Lemma:
    """What the statement's own definition says of one term of a sequence."""
    call = term.as_atom(Op.CALL)
    sequence = translation.sequences[call.data.name]
    index, *arguments = call.args
    values = dict(zip((name.as_atom() for name in translation.parameters), arguments, strict=True))
    guard = both(*(of_kind(name, value) for name, value in values.items()))
    if not index.atoms and index.constant in sequence.first:
        value = substitute(sequence.first[int(index.constant)], values)
    else:
        guard = both(guard, whole(index), sequence.rule_applies(index))
        value = substitute(sequence.rule, values | {sequence.step.as_atom(): index - sequence.start})
    guard = both(guard, _descends(value, call.data.name, index))
    return guard, equal(member(sequence.signature, *call.args), value)


def _descends(x: Poly, name: str, index: Poly) -> Formula:
    """The sequence is called at smaller indices only. Without this, `a(n) = a(n mod 0) + 1` would prove anything."""
    parts = []
    for base in x.atoms:
        args = base.args
        if base.op is Op.SUM or base.op is Op.PRODUCT:
            k, *args, body = base.args  # type: ignore[assignment]
            j = fresh("Z", base.free | index.free)
            parts.append(for_all([j], between(args[0], j, args[1]), _descends(at(body, k, j), name, index)))
        elif base.op is Op.CALL and base.data.name == name:
            parts.append(at_least(index - 1, args[0]))
        parts += [_descends(arg, name, index) for arg in args]
    return both(*parts)
