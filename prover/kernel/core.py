"""The core: eight rules of many-sorted first-order logic, above the leaves. `proof.py` shows what each adds.

No sort is empty and every function is total, since `meaning.py` has spelled out the rest. A name is new if it is free
in no line in scope. A name that no line introduces stands for anything.
"""

from collections.abc import Iterable, Mapping, Sequence

from prover.base.budget import Budget
from prover.base.errors import Rejected
from prover.kernel.atoms import Numbering, Skeleton
from prover.kernel.clauses import check_refutation
from prover.kernel.definedness import all_of, provided
from prover.kernel.leaves import check_leaf
from prover.kernel.meaning import failure, meaning, unfolding
from prover.kernel.proof import Block, Cite, Equal, Example, Instance, Leaf, Line, Logic, Proof, Take, Unfold
from prover.terms.nodes import Op, Term, applied, equal, for_all, implies, make, negated
from prover.terms.sorts import LINE, NUMBER, OPEN_SORTS, POINT, PROPOSITION, Sort, with_sorts
from prover.terms.statement import Statement, System
from prover.terms.walk import fold, free_in, substitute, subterms


def check_proof(
    statement: Statement, verdict: str, proof: Proof, foundation: Mapping[str, Term], budget: Budget
) -> None:
    if verdict != ("refuted" if proof.counterexample else "proved"):
        raise Rejected("core: a refutation has a counterexample, and a proof has none")
    goal = failure_at(statement, proof.counterexample) if proof.counterexample else meaning(statement)
    rules = Rules(statement, foundation, budget)
    for lines in proof.lemmas:
        lemma = rules.last_of(lines, [], set(rules.parameters))
        if not free_in(lemma) <= rules.parameters:
            raise Rejected("cite: a lemma has a free name")
        rules.lemmas.add(lemma)
    if rules.number(rules.last_of(proof.lines, [], set(rules.parameters))) != rules.number(goal):
        raise Rejected("core: the last line is not the meaning of the statement")


def failure_at(statement: Statement, example: Example) -> Term:
    """What a refutation must show. A name without a value stands for anything."""
    values = dict(example.values)
    if not all(name.op is Op.VAR and name.sort == value.sort for name, value in values.items()):
        raise Rejected("core: a value is not of the sort of its name")
    # The sequences do not show their parameters, so those keep their names, and are assumed to have their values.
    parameters = (name for sequence in statement.all_recurrences.values() for name in sequence.parameters)
    assumed = {name: values.pop(name) for name in parameters if name in values}
    if not all(value.op is Op.NUMERAL for value in assumed.values()):
        raise Rejected("core: the value of a parameter of a sequence is a numeral")
    fails = substitute(at_sorts(failure(statement), dict(example.sorts)), values)
    return provided(all_of(equal(name, value) for name, value in assumed.items()), fails)


class Rules:
    def __init__(self, statement: Statement, foundation: Mapping[str, Term], budget: Budget) -> None:
        self.foundation, self.budget = foundation, budget
        self.sequences = statement.all_recurrences
        # A sequence depends on these without showing them, so they are never new, and no rule generalises them.
        self.parameters = {name for sequence in self.sequences.values() for name in sequence.parameters}
        self.lemmas: set[Term] = set()
        self.number = Numbering()

    def last_of(self, lines: Sequence[Line], scope: list[Term], names: set[Term]) -> Term:
        """Add the formula of each line to the scope, and its free names to `names`."""
        for line in lines:
            self.budget.check()
            scope.append(self.formula(line, scope, names))
            names |= free_in(scope[-1])
        return scope[-1]

    def formula(self, line: Line, scope: list[Term], names: set[Term]) -> Term:
        match line:
            case Block():
                return self.block(line, scope, names)
            case Instance():
                return instance(line)
            case Take():
                return take(line, names)
            case Equal():
                return replacement(line)
            case Logic():
                check_refutation(self.denial(line.formula, [scope[at] for at in line.cited]), line.hints, self.budget)
                return line.formula
            case Leaf():
                check_leaf(self.statement_of(line), "proved", line.evidence, self.budget)
                return meaning(self.statement_of(line))
            case Cite():
                return self.cite(line)
            case Unfold():
                return unfold(line)
        raise TypeError("there is no such rule")

    def block(self, line: Block, scope: list[Term], names: set[Term]) -> Term:
        if not names.isdisjoint(line.names):
            raise Rejected("block: a fixed name is not new")
        assumed = [line.assumption] if line.assumption else []
        conclusion = self.last_of(line.lines, scope + assumed, names.union(line.names, *map(free_in, assumed)))
        if any(isinstance(inner, Take) and inner.symbol in free_in(conclusion) for inner in line.lines):
            raise Rejected("block: a witness leaves the block that names it")
        return conclusion_of(line, conclusion)

    def denial(self, formula: Term, cited: Iterable[Term]) -> list[list[int]]:
        """Clauses that cannot all hold if the formula follows."""
        skeleton = Skeleton(self.number)
        return skeleton.circuit.clauses([skeleton.literal(each) for each in (negated(formula), *cited)])

    def statement_of(self, line: Leaf) -> Statement:
        system = None if line.axioms is None else System("", {str(at): axiom for at, axiom in enumerate(line.axioms)})
        sequences = {name: self.sequences[name] for name in line.sequences}
        laws = {name: self.cite(law) for name, law in line.laws}
        if not all(term.sort in (NUMBER, PROPOSITION) or term.op is Op.NUMBERS for term in subterms(*laws.values())):
            raise Rejected("leaf: a law speaks of numbers only")
        statement = Statement(line.claim, line.conditions, dict(line.domains), sequences, system=system, laws=laws)
        # The leaves make names of their own, which start with a mark so that no name of a statement is among them.
        terms = subterms(line.claim, *line.conditions, *line.axioms or ())
        if not all(term.data[0].isalnum() for term in terms if term.op is Op.VAR):
            raise Rejected("leaf: a name starts with a letter or a digit")
        if system and not (_is_geometry(terms) and not any(map(free_in, system.axioms.values()))):
            raise Rejected("leaf: a geometry has closed axioms, and speaks of points and lines only")
        return statement

    def cite(self, line: Cite) -> Term:
        if not isinstance(line.source, str) and line.source not in self.lemmas:
            raise Rejected("cite: no earlier lemma says this")
        return at_sorts(self.foundation[line.source] if isinstance(line.source, str) else line.source, dict(line.sorts))


def _is_geometry(terms: Sequence[Term]) -> bool:
    names = [term for term in terms if term.op in (Op.VAR, Op.AT)]
    is_thing = all(name.op is Op.VAR and name.sort in (POINT, LINE) for name in names)
    return is_thing and all(term.sort in (POINT, LINE, PROPOSITION) for term in terms)


def conclusion_of(line: Block, last: Term) -> Term:
    return for_all(line.names, implies(line.assumption, last) if line.assumption else last)


def instance(line: Instance) -> Term:
    quantifier, body, values = line.quantified.op, line.quantified, {}
    for term in line.terms:
        if quantifier not in (Op.FORALL, Op.EXISTS) or body.op is not quantifier:
            raise Rejected("instance: each term needs a quantifier, and all of one kind")
        variable, body = body.args
        if term.sort != variable.sort:
            raise Rejected("instance: a term is not of the sort of its variable")
        values[variable] = term
    body = substitute(body, values)
    return implies(line.quantified, body) if quantifier is Op.FORALL else implies(body, line.quantified)


def take(line: Take, names: set[Term]) -> Term:
    quantified, symbol = line.quantified, line.symbol
    if quantified.op not in (Op.FORALL, Op.EXISTS):
        raise Rejected("take: a witness needs a quantifier")
    if symbol.op is not Op.VAR or symbol in names or symbol in free_in(quantified) or symbol in line.parameters:
        raise Rejected("take: the name of a witness must be new")
    variable, body = quantified.args
    witness = applied(symbol, *line.parameters) if line.parameters else symbol
    if witness.sort != variable.sort:
        raise Rejected("take: the witness is not of the sort of its variable")
    body = substitute(body, {variable: witness})
    fact = implies(quantified, body) if quantified.op is Op.EXISTS else implies(body, quantified)
    return for_all(line.parameters, fact)


def replacement(line: Equal) -> Term:
    if line.hole.op is not Op.VAR or line.hole.sort != line.left.sort:
        raise Rejected("equal: the hole must be a variable of the sort of the sides")
    before, after = (substitute(line.context, {line.hole: side}) for side in (line.left, line.right))
    return implies(equal(line.left, line.right), equal(before, after))


def unfold(line: Unfold) -> Term:
    if line.call.data.domain is not None:
        raise Rejected("unfold: only the foundation can vouch that a word ends throughout a domain")
    return unfolding(line.call.data)


def at_sorts(formula: Term, sorts: Mapping[Sort, Sort]) -> Term:
    """Nothing is known of the open sorts but that they have members, so what holds of them holds of any."""
    if not sorts.keys() <= OPEN_SORTS:
        raise Rejected("cite: only an open sort can be replaced")
    variables = [term for term in subterms(formula) if term.op is Op.VAR]
    if len({(each.data, with_sorts(each.sort, sorts)) for each in variables}) < len(variables):
        raise Rejected("cite: at these sorts two variables would become one")
    return fold(formula, lambda term, args: make(term.op, *args, data=term.data, sort=with_sorts(term.sort, sorts)))
