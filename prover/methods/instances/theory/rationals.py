"""Which numbers must be rational: those in the field of the known ones. And which of those must then be whole."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import combinations_with_replacement

from prover.algebra.multivariate import polynomial_in, term_of
from prover.algebra.normal_forms import dependency, divide
from prover.algebra.univariate import rational_roots
from prover.kernel.leaves.numbers.polynomials import Atom, Poly, multiplied, total
from prover.methods.instances.theorems import known
from prover.methods.instances.theory.equations import Equations
from prover.methods.instances.unknowns import is_rationality
from prover.terms.nodes import Op, Term, equal, in_domain, joined, make, negated, numeral, var
from prover.terms.walk import substitute

_MOST_KNOWN, _MOST_ROUNDS = 6, 4
_DEGREE = 4  # that of the lemma `rational_root`
_ZERO = numeral(0)


class Rationals:
    def __init__(self) -> None:
        self._asked: set[Hashable] = set()

    def examine(self, equations: Equations) -> None:
        scene = equations.scene
        said = {atom.args[0]: holds for atom, holds in scene.atoms.items() if is_rationality(atom)}
        for atom, zero in equations.zeros.items():
            _cite_ratio(equations, atom, zero)
        if not said:
            return
        field = _Field(equations, [number for number, holds in said.items() if holds])
        denied = [number for number, holds in said.items() if not holds]
        for number in denied:
            field.close(number)
        atoms = [base for x in (*map(equations.polynomial, said), *equations.zeros.values()) for base in x.atoms]
        letters = [equations.letters[base] for base in atoms if not field.has(equations.letters[base])]
        for task, numbers in (field.adjoin, [*denied, *letters]), (field.find_root, field.known):
            for number in dict.fromkeys(numbers):
                question = task.__name__, number, frozenset(field.known), frozenset(equations.zeros)
                if not scene.cited and question not in self._asked:
                    self._asked.add(question)
                    task(number)


class _Field:
    """The numbers that are `known` to be rational in a scene, with its equations as rules of rewriting."""

    def __init__(self, equations: Equations, known: list[Term]) -> None:
        self._equations, self._scene, self.known = equations, equations.scene, known
        self._used: dict[Term, None] = {}

    def has(self, number: Term) -> bool:
        return number in self.known or self._equations.wholeness(number) is not None

    def close(self, number: Term) -> None:
        """Cite why it is rational, if its form shows that."""
        steps: list[tuple[str, dict[str, Term]]] = []
        pending = [number]
        while pending:
            self._scene.ground.budget.check()
            if (term := pending.pop()) in self.known:
                continue
            if self.has(term):
                steps.append(("whole_is_rational", {"x": term}))
            elif step := _step(term):
                steps.append(step)
                pending += [step[1][name] for name in "xy" if name in step[1]]
            else:
                return
        for name, values in steps:
            if name == "rational_product" and len(values["z"].args) > 2:
                self._equations.cite([], equal(values["z"], make(Op.MUL, values["x"], values["y"])))
            self._equations.use(0, name, **values)

    def adjoin(self, number: Term) -> None:
        """Look for polynomials P and Q in the known numbers, with `number * Q = P`."""
        x, self._used = self._equations.polynomial(number), {}
        products = self._products(x)
        columns = [*products.values(), *(x * value for value in products.values())]
        weights = self._dependency(columns, optional=len(products))
        if weights:
            above = _combination(products, [-weight for weight in weights[: len(products)]])
            below = _combination(products, weights[len(products) :])
            if self._equations.cite([*self._used], equal(make(Op.MUL, number, below), above)):
                self.close(above)
                self.close(below)
                self._equations.use(0, "rational_solution", x=number, y=below, z=above)

    def find_root(self, number: Term) -> None:
        """If it is a root of a polynomial, then its multiple by the leading coefficient is one of the whole roots."""
        x, self._used = self._equations.polynomial(number), {}
        weights = self._dependency([x**power for power in range(_DEGREE + 1)], optional=1)
        top = max((power for power, weight in enumerate(weights) if weight), default=0)
        if top < 2:
            return
        lead = weights[top]
        monic = [*(weight * lead ** (top - 1 - power) for power, weight in enumerate(weights[:top])), 1]
        root = number if lead == 1 else make(Op.MUL, numeral(lead), number)
        is_root = equal(substitute(term_of(polynomial_in(var("x"), monic)), {var("x"): root}), _ZERO)
        if self._equations.cite([*self._used], is_root):
            padded = map(numeral, [0] * (_DEGREE - top) + monic)
            values = {"x": root, **dict(zip("dcba", padded, strict=False))}
            self._equations.use(0, "rational_root", **values)
            self.close(root)
            roots = dict.fromkeys(rational_roots(monic, self._scene.ground.budget)[0])
            cases = joined(Op.OR, [equal(root, numeral(value)) for value in roots])
            self._equations.cite([is_root], known("rational_root").at(**values).formula.args[0].args[-1], opaque=root)
            self._equations.cite([in_domain(root, "Z"), is_root], cases, opaque=root)

    def _products(self, x: Poly) -> dict[Term, Poly]:
        """Of at most two known numbers, but for those that depend on the ones before them."""
        letters = self._equations.letters
        related = {base for y in (x, self._reduced(x * x), *self._equations.zeros.values()) for base in y.atoms}
        numbers = [*self.known, *(letters[base] for base in sorted(related) if self.has(letters[base]))]
        numbers = list(dict.fromkeys(numbers))[:_MOST_KNOWN]
        products: dict[Term, Poly] = {}
        for size in range(3):
            for factors in combinations_with_replacement(numbers, size):
                value = multiplied(map(self._equations.polynomial, factors))
                if not self._dependency([*products.values(), value], optional=len(products)):
                    products[joined(Op.MUL, factors)] = value
        return products

    def _dependency(self, columns: Sequence[Poly], optional: int) -> list[int]:
        """Whole weights, of which the last that is not 0 is positive. The equations that they need are noted."""
        divisors = self._divisors(columns)
        scale = multiplied(map(self._equations.polynomial, divisors))
        columns = [scale * column for column in columns]
        weights = dependency([self._reduced(column) for column in columns], lambda _: True, optional) or []
        self._used = {negated(equal(divisor, _ZERO)): None for divisor in divisors}
        self._reduced(total(weight * column for weight, column in zip(weights, columns, strict=False)))
        whole = [int(weight.constant) for weight in weights]
        sign = next((1 if weight > 0 else -1 for weight in reversed(whole) if weight), 1)
        return [sign * weight for weight in whole]

    def _divisors(self, columns: Sequence[Poly]) -> list[Term]:
        """Factors that clear the quotients, since the equation of `x/y` applies only to its product with y."""
        degrees: Counter[Atom] = Counter()
        for monomial in (monomial for column in columns for monomial in column.terms):
            degrees |= Counter(dict(monomial))
        letters = (self._equations.letters[base] for base in degrees.elements())
        return [letter.args[1] for letter in letters if letter.op is Op.DIV and self._scene.number(letter.args[1])]

    def _reduced(self, x: Poly) -> Poly:
        """The newest letter of an equation goes first, as a root is newer than what stands under it."""
        for _ in range(_MOST_ROUNDS):
            before = x
            for atom, zero in self._equations.zeros.items():
                quotient, x = divide(x, zero, zero.atoms[::-1])
                self._used |= {atom: None} if quotient else {}
            if x == before:
                break
        return x


def _cite_ratio(equations: Equations, equation: Term, zero: Poly) -> None:
    """A homogeneous equation between two integers, such as `a^2 = 2b^2`, is one about their ratio."""
    degrees = {sum(power for _, power in monomial) for monomial in zero.terms}
    if len(zero.atoms) == 2 and len(degrees) == 1 and min(degrees) > 1 and equations.is_integral(zero):
        above, below = (equations.letters[base] for base in zero.atoms)
        ratio = make(Op.DIV, above, below)
        scaled = substitute(equations.term(zero), {above: ratio, below: numeral(1)})
        premises = [negated(equal(below, _ZERO)), equal(make(Op.MUL, ratio, below), above), equation]
        if above.op is below.op is Op.VAR and equations.cite(premises, equal(scaled, _ZERO)):
            equations.use(0, "quotient", x=above, y=below)
            equations.use(0, "fraction", x=ratio, m=above, n=below)


def _step(number: Term) -> tuple[str, dict[str, Term]] | None:
    """The lemma by which it is rational if its parts, x and y, are."""
    match number.op, number.args:
        case Op.ADD | Op.MUL, (*others, last):
            name = "rational_sum" if number.op is Op.ADD else "rational_product"
            return name, {"x": joined(number.op, others), "y": last, "z": number}
        case Op.NEG, (x,):
            return "rational_product", {"x": numeral(-1), "y": x, "z": number}
        case Op.ABS, (x,):
            return "rational_size", {"x": x}
        case Op.DIV, (x, y):
            return "rational_quotient", {"x": x, "y": y, "z": number}
        case Op.NUMERAL, _:
            x, y = map(numeral, number.data.as_integer_ratio())
            return "rational_quotient", {"x": x, "y": y, "z": number}
        case Op.POW, (x, n):
            return "rational_power", {"x": x, "n": n}
    return None


def _combination(products: dict[Term, Poly], weights: Sequence[int]) -> Term:
    pairs = [(weight, product) for weight, product in zip(weights, products, strict=True) if weight]
    parts = [
        numeral(w) if not x.args and x.op is Op.NUMERAL else x if w == 1 else make(Op.MUL, numeral(w), x)
        for w, x in pairs
    ]
    return joined(Op.ADD, parts)
