"""Says in English what a formula of `kernel.firstorder` claims of some named points and lines."""

from collections.abc import Sequence
from typing import NamedTuple

from prover.kernel.leaves.geometry.firstorder import Part, Shape
from prover.render.incidence import listing
from prover.terms.nodes import Op
from prover.terms.sorts import POINT, Sort

_DEEPEST = 8  # formulas inside formulas
_MOST_FORMULAS = 200
_BOUND_LETTERS = {"point": "PQRSTUVW", "line": "lmnrstuv"}


class Claim(NamedTuple):
    """A shape or its negation at some names. Different letters stand for different things unless one is bound."""

    positive: bool
    shape: Shape
    names: tuple[str, ...]

    def __invert__(self) -> "Claim":
        return self._replace(positive=not self.positive)

    def part(self, part: Part, *more: str) -> "Claim":
        names = (*self.names, *more)
        return Claim(part.positive, part.shape, tuple(names[place] for place in part.places))

    def conjuncts(self) -> list["Claim"]:
        """Without those that only say that two named things differ."""
        parts = [self.part(part) for part in self.shape.parts] if self.positive and self.shape.op is Op.AND else [self]
        return [part for part in parts if part.positive or part.shape.op is not Op.EQ or _has_bound_name(part)]


def free_letter(sort: Sort, number: int) -> str:
    letters = "ABCDEFGHJKLMN" if sort == POINT else "abcdefghjk"
    return letters[number % len(letters)] + str(number // len(letters) or "")


def phrase(*claims: Claim) -> str:
    """That all the claims hold."""
    return _Speaker().all_of([part for claim in claims for part in claim.conjuncts()], 0)


class _Speaker:
    def __init__(self) -> None:
        self._said = 0

    def all_of(self, claims: Sequence[Claim], depth: int) -> str:
        incidences: dict[tuple[bool, str], list[str]] = {}
        for claim in claims:
            if claim.shape.op is Op.ON:
                incidences.setdefault((not claim.positive, claim.names[1]), []).append(claim.names[0])
        parts = [
            f"{listing(points)} {'are' if len(points) > 1 else 'is'}{' not' if off else ''} on {line}"
            for (off, line), points in sorted(incidences.items(), key=lambda item: item[0][0])
        ]
        rest = [claim for claim in claims if claim.shape.op is not Op.ON]
        for claim in list(rest):
            more = next((other for other in rest if _caps(other, claim)), None)
            if more:
                rest.remove(more)
                rest.remove(claim)
                parts.append(self._counted(claim, f"exactly {claim.shape.least}", depth))
        parts += [self._bracketed(claim, depth, len(claims) > 1) for claim in rest]
        return ", and ".join(parts) or "nothing more is needed"

    def _bracketed(self, claim: Claim, depth: int, among_others: bool) -> str:
        text = self._one(claim, depth)
        return f"({text})" if among_others and ("," in text or " such that " in text) else text

    def _one(self, claim: Claim, depth: int) -> str:
        self._said += 1
        shape = claim.shape
        if depth > _DEEPEST or self._said > _MOST_FORMULAS:
            return "..."
        if shape.op is Op.EQ:
            return f" {'is' if claim.positive else 'is not'} ".join(claim.names)
        if shape.op is Op.COUNT and claim.positive:
            return self._counted(claim, "some" if shape.least == 1 else f"at least {shape.least}", depth)
        if shape.op is Op.COUNT:
            return self._counted(claim, "no" if shape.least == 1 else f"at most {shape.least - 1}", depth)
        if claim.positive or shape.op is Op.ON:
            return self.all_of(claim.conjuncts(), depth + 1)
        parts = (~claim).conjuncts()
        if len(parts) == 2 and _caps(parts[1], parts[0]):
            return "it is false that " + self.all_of(parts, depth + 1)
        if len(parts) < 2:
            return self._one(~parts[0], depth + 1) if parts else "a contradiction"
        return f"if {self.all_of(parts[:-1], depth + 1)}, then {self._one(~parts[-1], depth + 1)}"

    def _counted(self, claim: Claim, how_many: str, depth: int) -> str:
        kind = claim.shape.over.kind
        letters = _BOUND_LETTERS[kind]
        bound = next((letter for letter in letters if letter not in claim.names), f"{letters[0]}{depth}")
        parts = claim.part(claim.shape.parts[0], bound).conjuncts()
        is_plural = how_many not in ("some", "no") and not how_many.endswith(" 1")
        things = f"{how_many} {kind}s" if is_plural else f"{how_many} {kind}"
        if not parts:
            return f"there {'are' if is_plural else 'is'} {things.replace('some', 'a')}"
        if all(part.positive and part.shape.op is Op.ON for part in parts):
            others = listing([name for part in parts for name in part.names if name != bound])
            plural, singular = ("lie on", "lies on") if kind == "point" else ("pass through", "passes through")
            return f"{things} {plural if is_plural else singular} {others}"
        if (
            how_many == "no"
            and not parts[-1].positive
            and parts[-1].shape.op is not Op.EQ
            and parts[-1].shape.depth != 1
        ):
            condition = f" such that {self.all_of(parts[:-1], depth + 1)}" if parts[:-1] else ""
            return f"for every {kind} {bound}{condition}, {self._one(~parts[-1], depth + 1)}"
        start = f"there {'are' if is_plural else 'is'} {things.replace('some', 'a')}"
        return f"{start} {bound} such that {self.all_of(parts, depth + 1)}"


def _has_bound_name(claim: Claim) -> bool:
    return any(name[0] in letters for name in claim.names for letters in _BOUND_LETTERS.values())


def _caps(cap: Claim, claim: Claim) -> bool:
    """Whether the two are "not at least k + 1" and "at least k" of the same things."""
    alike = (cap.shape.parts, cap.shape.over, cap.names) == (claim.shape.parts, claim.shape.over, claim.names)
    return alike and claim.positive and not cap.positive and cap.shape.least == claim.shape.least + 1
