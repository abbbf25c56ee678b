"""A closed formula about numbers, such as a lemma of the library, by way of a statement that a leaf can prove."""

from collections.abc import Mapping

from prover.base.budget import Budget
from prover.kernel.evidence import Evidence
from prover.kernel.proof import Proof
from prover.methods.instances.unknowns import assumed_domains, sequences_in
from prover.methods.writing import Writer
from prover.terms.nodes import Op, Term, implies, in_domain, joined
from prover.terms.statement import Recurrence, Statement
from prover.terms.walk import conjuncts, opened


def statement_of(formula: Term, recurrences: Mapping[str, Recurrence]) -> Statement:
    """Its premises such as `n in N` become the domains of its names."""
    names, body = opened(formula)
    premises, claim = (conjuncts(body.args[0]), body.args[1]) if body.op is Op.IMPLIES else ([], body)
    domains = assumed_domains(premises)
    premises = [premise for premise in premises if premise not in (in_domain(*each) for each in domains.items())]
    claim = implies(joined(Op.AND, premises), claim) if premises else claim
    return Statement(claim, (), {name.data: domains.get(name, "R") for name in names}, sequences_in(claim, recurrences))


def proof_by_way_of(statement: Statement, evidence: Evidence, formula: Term, budget: Budget) -> Proof:
    writer = Writer(statement, budget)
    names, body = opened(formula)
    with writer.block(names):
        facts = [writer.proved(statement, evidence)]
        if own := opened(facts[0].formula)[0]:
            facts.append(writer.instance(facts[0].formula, *own))
        writer.logic(body, *facts)
    return writer.proof()
