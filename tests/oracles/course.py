"""Random texts about numbers, their sets, functions and relations, with no more brackets than the reader needs."""

from random import Random

_DECLARATIONS = "given f, g: Z -> Z; given h: {0..3} -> N; given S, T: relation on Z; "
_DEFINITIONS = "let d(x) = 2x - 1; let D(x, y) = (3 divides x - y); "


class Texts:
    """Without `has_unknowns`, a text has no free names, and its quantifiers range over finite sets."""

    def __init__(self, random: Random, has_unknowns: bool) -> None:
        self._random, self._has_unknowns = random, has_unknowns
        self._names = ["a", "n"] if has_unknowns else []

    def statement(self, depth: int) -> str:
        claim = f"0 in {{0..1}} & ({self.proposition(depth)})"
        return _DECLARATIONS * self._has_unknowns + _DEFINITIONS + claim

    def proposition(self, depth: int) -> str:
        atoms = ["#<#", "# = #", "# != #", "# <= #", "# divides #", "even(#)", "odd(#)", "prime(#)", "# in $"]
        atoms += ["# notin $", "$ subset $", "$ = $", "D(#, #)", "injective(d, $)", "(#, #) in $ cross $"]
        compound = ["~(?)", "(?) & (?)", "(?) | (?)", "(?) -> (?)", "(?) <-> (?)", "ite(?, ?, ?)"]
        compound += ["(forall @ in $: ?)", "(exists @ in $: ?)", "(exists unique @ in $: ?)"] * 2
        unknown = [
            "S(#, #)",
            "transitive(%)",
            "% subset %",
            "% = {(x, y) in Z cross Z: x + # < y}",
            "injective(!)",
            "! = !",
            "finite($)",
            "rational(#)",
        ]
        return self._filled(atoms + unknown * self._has_unknowns + compound * 2 * (depth > 0), depth)

    def number(self, depth: int) -> str:
        if depth <= 0 or self._random.random() < 0.4:
            return self._random.choice([*self._names, *self._names, "0", "1", "2", "3", "(-2)"])
        forms = ["(# + #)", "(# - #)", "(#*#)", "(#/#)", "(# mod #)", "abs(#)", "floor(#)", "gcd(#, #)", "d(#)"]
        forms += ["min(#, #)", "max(#, #)", "ite(?, #, #)", "max($)", "min($)", "(#)^2"]
        unknown = ["f(#)", "h(#)", "(!)(#)", "card($)", "lcm(#, #)", "totient(#)", "sum(#, k in $)"]
        return self._filled(forms + unknown * self._has_unknowns, depth)

    def collection(self, depth: int) -> str:
        forms = ["{#, #}", "{1, #}", "{#..#}", "{0..2}"]
        compound = ["($ union $)", "($ \\ $)", "($ intersect $)", "{@ in $: ?}", "d($)", "{0, 2}", "ite(?, $, $)"]
        unknown = ["Z", "[#, #)", "(-oo, #]", "f($)", "f^-1($)", "S($)", "domain(%)", "divisors(#)", "{2k + #: k in $}"]
        return self._filled(forms + (compound + unknown * self._has_unknowns) * (depth > 0), depth)

    def relation(self, depth: int) -> str:
        compound = ["(% compose %)", "(%)^-1", "(% union %)", "identity(Z)"]
        return self._filled(["S", "T"] + compound * (depth > 0), depth)

    def function(self, depth: int) -> str:
        return self._filled(["f", "g"] + ["(! compose !)"] * (depth > 0), depth)

    def _filled(self, forms: list[str], depth: int) -> str:
        """In a form, `@` is a new name, which the proposition after it may use."""
        writers = {"#": self.number, "$": self.collection, "%": self.relation, "!": self.function}
        form, name, text = self._random.choice(forms).replace("!=", "≠"), f"z{len(self._names)}", ""
        for mark in form:
            if mark == "?":
                self._names += [name] * ("@" in form)
                text += self.proposition(depth - 1)
                self._names[len(self._names) - ("@" in form) :] = []
            else:
                text += writers[mark](depth - 1) if mark in writers else name if mark == "@" else mark
        return text
