"""Recursively defined sequences: unfolding their definitions, and using what is known of their earlier terms."""

from collections.abc import Collection

from prover.algebra.normal_forms import atoms_in, solved_for, varying
from prover.base.errors import LimitReached
from prover.kernel.arithmetic import bits
from prover.kernel.leaves.numbers.formulas import at_least, replaced
from prover.kernel.leaves.numbers.functions import substitute
from prover.kernel.leaves.numbers.lemmas import definition
from prover.kernel.leaves.numbers.polynomials import Atom, Poly
from prover.kernel.leaves.numbers.translation import Sequence, Translation
from prover.methods.numbers.derivation.proof import Proof
from prover.terms.nodes import Op

_MOST_VALUES = 400
_LONGEST_VALUE = 20_000  # bits


def calls_in(x: Poly, name: str) -> list[Atom]:
    return [base for base in atoms_in(x, bodies=True) if base.op is Op.CALL and base.data.name == name]


def order_of(sequence: Sequence) -> int | None:
    """How far back the rule looks, or None if that is no fixed distance."""
    gaps = [sequence.step + sequence.start - call.args[0] for call in calls_in(sequence.rule, sequence.signature.name)]
    return None if any(gap.atoms for gap in gaps) else int(max((gap.constant for gap in gaps), default=0))


def unfolded(translation: Translation, call: Atom) -> Poly:
    sequence, (index, *arguments) = translation.sequences[call.data.name], call.args
    values = dict(zip((name.as_atom() for name in translation.parameters), arguments, strict=True))
    if not index.atoms and index.constant in sequence.first:
        return substitute(sequence.first[int(index.constant)], values)
    return substitute(sequence.rule, values | {sequence.step.as_atom(): index - sequence.start})


def unfold(p: Proof, call: Atom) -> bool:
    sequence = p.goal.translation.sequences[call.data.name]
    if not p.can(definition(p.goal.translation, Poly.of(call))[0]):
        p.needs(at_least(call.args[0], max(sequence.first) + 1))
        return False
    p.rewrite_by(call, unfolded(p.goal.translation, call), "definition", Poly.of(call))
    return True


def unfold_one(p: Proof, atoms: list[Atom]) -> bool:
    """Evaluate the terms at constant indices, or unfold one whose rule stays among the terms that are about."""
    calls = [base for base in atoms if base.op is Op.CALL]
    if _evaluate(p, [call for call in calls if not call.args[0].atoms]):
        return True
    for call in sorted(calls, key=lambda call: -call.args[0].constant):
        if is_above_its_kin(p, call, calls) and unfold(p, call):
            return True
    return False


def is_above_its_kin(p: Proof, call: Atom, calls: Collection[Atom]) -> bool:
    """Does its rule reach no lower than one of these calls?"""
    index = call.args[0]
    order = order_of(p.goal.translation.sequences[call.data.name])
    kin = [other.args[0] for other in calls if other.op is Op.CALL and other.data == call.data]
    reach = max(((index - other).constant for other in kin if varying(other) == varying(index)), default=0)
    return bool(index.atoms) and order is not None and order <= reach <= _MOST_VALUES


def _evaluate(p: Proof, calls: list[Atom]) -> bool:
    """From the bottom up, since a rule that is unfolded into itself grows."""
    needed: dict[Atom, None] = {}
    while calls and len(needed) < _MOST_VALUES:
        call = calls.pop()
        if call not in needed and p.can(definition(p.goal.translation, Poly.of(call))[0]):
            needed[call] = None
            value = unfolded(p.goal.translation, call)
            calls += [base for base in atoms_in(value) if base.op is Op.CALL and not base.args[0].atoms]
    if calls:
        return False
    for call in needed:
        p.use("definition", Poly.of(call))
    values: dict[Atom, Poly] = {}
    defined = list(p.goal.translation.sequences)
    for call in sorted(needed, key=lambda call: (defined.index(call.data.name), call.args[0].constant)):
        values[call] = substitute(unfolded(p.goal.translation, call), values)
        if any(bits(c) > _LONGEST_VALUE for c in values[call].terms.values()):
            raise LimitReached(f"a term of a sequence has more than {_LONGEST_VALUE:,} bits")
        p.rewrite(call, values[call])
    return bool(needed)


def use_general_facts(p: Proof) -> None:
    """Instantiate each general fact about a sequence at the terms of it that the claim mentions."""
    calls = [base for base in atoms_in(p.goal.claim, *p.watched) if base.op is Op.CALL]
    for fact in [fact for fact in p.general_facts if len(fact.variables) == 1]:
        name = fact.variables[0]
        for pattern in (base for base in atoms_in(fact.body) if base.op is Op.CALL and name in base.args[0].free):
            for call in (call for call in calls if call.data == pattern.data):
                slope, root = solved_for(pattern.args[0], name) or (0, call.args[0])
                value = call.args[0] + root
                if slope == 1 and value.whole and p.needs(at_least(value)):
                    if p.can(replaced(fact.guard, {name: value})):
                        p.apply("instance", fact, value)
