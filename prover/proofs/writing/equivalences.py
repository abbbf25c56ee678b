"""Equivalences as chains: definitions down to the atoms, named laws between them, and definitions up again."""

from prover.algebra.boolean.named_laws import law_named
from prover.base.budget import SECOND, current_budget
from prover.proofs.steps.laws import Rewrite, Rewriter
from prover.proofs.writing.desk import Desk, within
from prover.proofs.writing.draft import Link, Piece, chain
from prover.proofs.writing.law_chain import law_chain
from prover.proofs.writing.members import meaning_of
from prover.terms.nodes import CONNECTIVES, QUANTIFIERS, Op, Term, truth, with_args
from prover.terms.sorts import PROPOSITION
from prover.terms.walk import subterms

_MOST_LAWS_BETWEEN_MEMBERS = 4


def as_a_chain(desk: Desk, left: Term, right: Term) -> Piece | None:
    if all(term.sort == PROPOSITION for term in subterms(left, right)):
        return None if desk.known else _between_propositions(left, right)
    down, up = _stages(desk, left), _stages(desk, right)
    laws = _laws(down[-1][0], up[-1][0], [])
    if laws is None or len(laws) > _MOST_LAWS_BETWEEN_MEMBERS or not (laws or down[1:] or up[1:]):
        return None
    back = [(up[at - 1][0], up[at][1]) for at in range(len(up) - 1, 0, -1)]
    return chain(left, [Link("<->", term, reason) for term, reason in (*down[1:], *laws, *back)])


def _between_propositions(left: Term, right: Term) -> Piece | None:
    """It never cites the law that it is to prove."""
    own = law_named(left, right)
    laws = _laws(left, right, [own.name] if own else [])
    return chain(left, [Link("===", term, law) for term, law in laws]) if laws and (laws[1:] or not own) else None


def _laws(start: Term, end: Term, barred: list[str]) -> list[Rewrite] | None:
    key = Rewriter().key
    is_beyond_the_laws = any(t.op in QUANTIFIERS or (t.sort.is_set and t.args) for t in subterms(start, end))
    if start is end or (is_beyond_the_laws and key(start) != key(end)):
        return [] if start is end else None
    return within(SECOND / 2, lambda: law_chain(start, end, current_budget(), barred))


def _stages(desk: Desk, formula: Term) -> list[Rewrite]:
    """Each opens one definition, wherever it stands outside the others."""
    stages = [(formula, "")]
    while reasons := [meaning[1] for atom in _atoms(stages[-1][0]) if (meaning := _opened(desk, atom))]:
        stages.append((_with_opened(desk, stages[-1][0], reasons[0]), reasons[0]))
    return stages


def _opened(desk: Desk, atom: Term) -> Rewrite | None:
    if atom.op is Op.IN and atom.args[1].op is Op.EMPTY:
        return truth(False), "definition"
    return meaning_of(desk, atom)


def _atoms(formula: Term) -> list[Term]:
    return [atom for part in formula.args for atom in _atoms(part)] if formula.op in CONNECTIVES else [formula]


def _with_opened(desk: Desk, formula: Term, reason: str) -> Term:
    if formula.op in CONNECTIVES:
        return with_args(formula, [_with_opened(desk, part, reason) for part in formula.args])
    meaning = _opened(desk, formula)
    return meaning[0] if meaning and meaning[1] == reason else formula
