"""Equivalences as chains: definitions down to the atoms, named laws between them, and definitions up again."""

from prover.algebra.boolean.named_laws import law_named
from prover.base.budget import SECOND, current_budget
from prover.base.errors import GaveUp
from prover.proofs.steps.laws import Rewriter
from prover.proofs.writing.desk import Desk
from prover.proofs.writing.draft import Link, Piece, chain
from prover.proofs.writing.law_chain import law_chain
from prover.proofs.writing.members import meaning_of
from prover.terms.nodes import CONNECTIVES, QUANTIFIERS, Op, Term, make, truth, with_args
from prover.terms.statement import Statement
from prover.terms.walk import subterms

_LONGEST_BETWEEN_MEMBERS = 4


def as_a_chain(desk: Desk, left: Term, right: Term) -> Piece | None:
    """It never cites the law that it is to prove."""
    down, up = _stages(desk, left), _stages(desk, right)
    start, end = down[-1][0], up[-1][0]
    is_logic = Statement(make(Op.IFF, left, right)).subject == "logic" and not down[1:] and not up[1:]
    if any(term.op in QUANTIFIERS or (term.sort.is_set and term.args) for term in subterms(start, end)) and not _is_same(
        start, end
    ):
        return None
    own = law_named(left, right) if is_logic else None
    budget = current_budget()
    try:
        laws = [] if start is end else law_chain(start, end, budget.share(work=SECOND / 2), [own.name] if own else [])
    except GaveUp:
        budget.check(0)
        laws = None
    if laws is None or (is_logic and len(laws) < 2) or (not is_logic and len(laws) > _LONGEST_BETWEEN_MEMBERS):
        return None
    if not (laws or down[1:] or up[1:]):
        return None
    sign = "===" if is_logic else "<->"
    back = [(up[at - 1][0], up[at][1]) for at in range(len(up) - 1, 0, -1)]
    return chain(left, [Link(sign, term, reason) for term, reason in (*down[1:], *laws, *back)])


def _is_same(one: Term, other: Term) -> bool:
    key = Rewriter().key
    return key(one) == key(other)


def _stages(desk: Desk, formula: Term) -> list[tuple[Term, str]]:
    """Each opens one definition, wherever it stands outside the others."""
    stages = [(formula, "")]
    while reasons := [meaning[1] for atom in _atoms(stages[-1][0]) if (meaning := _opened(desk, atom))]:
        stages.append((_with_opened(desk, stages[-1][0], reasons[0]), reasons[0]))
    return stages


def _opened(desk: Desk, atom: Term) -> tuple[Term, str] | None:
    if atom.op is Op.IN and atom.args[1].op is Op.EMPTY:
        return truth(False), "definition"
    if atom.op is Op.IN and atom.args[1].op is Op.SYMDIFF:
        return make(
            Op.XOR, *(make(Op.IN, atom.args[0], part) for part in atom.args[1].args)
        ), "definition of symmetric difference"
    return meaning_of(desk, atom)


def _atoms(formula: Term) -> list[Term]:
    return [atom for part in formula.args for atom in _atoms(part)] if formula.op in CONNECTIVES else [formula]


def _with_opened(desk: Desk, formula: Term, reason: str) -> Term:
    if formula.op in CONNECTIVES:
        return with_args(formula, [_with_opened(desk, part, reason) for part in formula.args])
    meaning = _opened(desk, formula)
    return meaning[0] if meaning and meaning[1] == reason else formula
