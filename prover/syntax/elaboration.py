"""Gives a parsed claim its meaning: drafts it, settles its sorts, builds its terms, and finds its domains."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple, cast

from prover.base.budget import Budget
from prover.base.errors import InputError
from prover.base.lazy import lazily
from prover.syntax.building import Builder
from prover.syntax.context import Context
from prover.syntax.definitions import Definition, Definitions, commands_of
from prover.syntax.domains import check_ranges_are_whole
from prover.syntax.drafting import Drafter, is_in_domain
from prover.syntax.inference import Draft, Unknown, current, expect, final, is_set, member_of, simple_parts, unify
from prover.syntax.parser import Claim
from prover.syntax.passage import Passage
from prover.syntax.scope import WITH_PREDICATES, Mode
from prover.syntax.slips import check_drafts
from prover.syntax.tree import Node
from prover.syntax.unknown_words import unknown_name
from prover.terms.nodes import DOMAINS, Op, Term
from prover.terms.sorts import ELEMENT, INDEX, LINE, NUMBER, POINT, PROPOSITION
from prover.terms.statement import Declaration, Domain, Statement, System

_doubts = lazily("prover.syntax.doubts")
_element_names = lazily("prover.syntax.element_names")
_notation = lazily("prover.syntax.notation")
_recursions = lazily("prover.syntax.recursions")
_truths = lazily("prover.syntax.truths")
_predicates = lazily("prover.syntax.predicates")


class Axioms(NamedTuple):
    """A system as it is written."""

    name: str
    bodies: Mapping[str, Node]


def elaborate(
    claim: Claim,
    definitions: Definitions,
    mode: Mode,
    budget: Budget,
    is_claim: bool = True,
    axioms: Axioms | None = None,
    needs: Sequence[Passage] = (),
    context: Context | None = None,
) -> Statement:
    """An expression that is not a claim may have any sort. The mode "algebra" reads the claim with its `axioms`.

    `needs` are the commands that define its names, which the wider notation reads for itself. A line of a proof has a
    `context`, and keeps its leading quantifiers.
    """
    definitions = (
        _notation.definitions_in(needs, definitions, budget, claim.over_bool) if claim.is_wider else definitions
    )
    body, tail = claim.body, claim.conditions
    families = set(context.families if context else ())
    while True:
        drafter = _drafter_for(definitions, mode, budget, claim.is_wider)
        drafter.context = context
        drafter.assume_families(families)
        drafter.counted = _truths.counted_truths([body, *tail], definitions) if drafter.is_wider else ()
        drafter.draft_axioms(axioms.bodies if axioms else {})
        whole = drafter.draft(body)
        conditions, stated = _draft_tail(tail, drafter)
        if not (late := drafter.members_read_as_names()):
            break
        families |= late
    if is_claim and whole.kind not in ("-", "×") and isinstance(current(whole.sort), Unknown):
        unify(whole.sort, PROPOSITION)
    drafter.finish()
    if final(whole.sort).is_map:
        raise body.error(f"{body.quoted} is a function, and says nothing by itself", "apply it, as in `f(x)`")
    if is_claim and final(whole.sort) != PROPOSITION:
        raise _not_a_claim(whole, body)
    for part in (part for part in (whole, *conditions) if part.kind == "dots"):
        raise part.place.error("dots alone say nothing", "write it as in `1 + 2 + ... + n`, or `for n >= 5`")
    check_drafts(drafter, body, conditions, claim.label)
    if mode in WITH_PREDICATES:
        _element_names.check_names(drafter)

    if context:
        stated = _domains_in(context, drafter) | stated
    opened = [] if context else _leading_quantifiers(whole, drafter, stated)
    builder = Builder(drafter, whole, set(opened), conditions, stated)
    terms = builder.terms
    free = [*drafter.free.values(), *(quantifier.args[0] for quantifier in opened)]
    built_axioms = {label: terms[axiom] for label, axiom in drafter.axioms.items()}
    statement = Statement(
        system=System(axioms.name, built_axioms, is_geometry=False) if axioms else None,
        claim=terms[whole],
        conditions=tuple(terms[condition] for condition in conditions),
        domains=builder.domains.of_free(free),
        declarations=builder.declarations,
        game=builder.game,
        over_gf2=mode == "gf2",
        over_bool=claim.over_bool,
        names={terms[draft]: name for name, draft in _constants(drafter) if draft in terms},
        notes=tuple(builder.notes),
    )
    statement = _with_recursions(statement, builder, drafter, [whole, *conditions])
    _check_run_together(drafter)
    if len(statement.domains) > sum(name.sort == NUMBER for name in statement.variables):  # the `c` of `A^c`
        used = {name.data for name in statement.variables}
        statement = replace(statement, domains={name: d for name, d in statement.domains.items() if name in used})
    if not conditions:
        check_ranges_are_whole(drafter, terms)
    _check_setting(statement, drafter, body)
    builder.confirm_dots(statement.domains)
    warnings = _doubts.of_drafts(drafter, whole, conditions, statement, builder.domains.placed | stated)
    return replace(statement, warnings=warnings) if warnings else statement


def _domains_in(context: Context, drafter: Drafter) -> dict[Draft, Domain]:
    for letter in DOMAINS if context.has_theorem else ():
        if (draft := drafter.free.get(letter)) and letter not in context.names and is_set(draft.sort):
            raise draft.place.error(f"`{letter}` is a set of numbers here", "use it with numbers")
    return {draft: context.domains[name] for name, draft in drafter.free.items() if name in context.domains}


def elaborate_formula(body: Node, budget: Budget) -> Term:
    """A formula of the library. Each sort of members that nothing fixes becomes a simple sort of its own."""
    drafter = _drafter_for(Definitions(), "library", budget, is_wider=True)
    whole = drafter.draft(body)
    expect(whole, PROPOSITION, body)
    drafter.finish()
    met = dict.fromkeys(simple for draft in drafter.drafts for simple in simple_parts(draft.sort))
    spare = [sort for sort in (ELEMENT, INDEX, POINT, LINE) if sort not in met]
    for sort in met:
        if isinstance(sort, Unknown):
            if not spare:
                raise body.error("a formula has at most four sorts of members", "split it")
            unify(sort, spare.pop(0))
    builder = Builder(drafter, whole)
    builder.confirm_dots(dict.fromkeys(drafter.free, "R"))
    return builder.terms[whole]


def check_unused(definition: Definition, definitions: Definitions, budget: Budget) -> None:
    """Raise the error, if any, that every use of the definition would meet."""
    head, errors = cast(Node, definition.head), []
    modes: tuple[Mode, ...] = ("unused", "gf2", "predicates", "algebra")
    keys = [definition.key, definition.key.partition("_")[0]]
    needed, only_wider = definitions.needed(keys), definitions.needs_wider(keys)
    for is_wider, mode in product([True] if only_wider else [False, True], modes):
        try:
            known = definitions
            if is_wider:
                known = _notation.definitions_in(commands_of(needed).values(), known, budget)
            drafter = _drafter_for(known, mode, budget, is_wider)
            whole = drafter.draft(_some_use(known.named.get(definition.key) or known.named[keys[1]], head))
            drafter.finish()
            if drafter.sequences:
                _recursions.Recursions(drafter, Builder(drafter, whole).terms)
        except InputError as error:
            errors.append(error)
        else:
            return
    raise errors[0 if only_wider else len(modes)]


def fit_together(unused: Sequence[Definition], definitions: Definitions, budget: Budget) -> bool:
    """Whether one plain statement could use them all. The outputs of a circuit share most of it, which is read once."""
    if definitions.needs_wider(key for each in unused for key in (each.key, each.key.partition("_")[0])):
        return False
    drafter = Drafter(definitions, "unused", budget)
    try:
        for definition in unused:
            drafter.draft(_some_use(definition, cast(Node, definition.head)))
        drafter.finish()
    except InputError:
        return False
    return not drafter.sequences


def _some_use(definition: Definition, head: Node) -> Node:
    arguments = [Node("name", (), head, head, f"x{position}'") for position in range(definition.arity)]
    return Node("call" if arguments else "name", arguments, head, head, definition.key)


def _constants(drafter: Drafter) -> Iterator[tuple[str, Draft]]:
    for (name, args), draft in drafter.expansions.items():
        if not args and name not in drafter.definitions.functions and not final(draft.sort).is_map:
            yield name, draft


def _with_recursions(statement: Statement, builder: Builder, drafter: Drafter, stated: Sequence[Draft]) -> Statement:
    """The statement with its recursions, and with its parts as they were written."""
    written, terms = builder.written(), builder.terms
    if not written and not drafter.sequences:
        return statement
    recursions = _recursions.Recursions(drafter, terms)
    resolved = recursions.resolved
    parts = [*stated, *(end for ends in drafter.declarations.values() for end in ends)]
    parts += [clause.body for name in recursions.recurrences for clause in drafter.sequences[name].clauses]
    forms = {resolved(terms[part]): resolved(written.get(part) or terms[part], True) for part in parts}
    clauses = [*recursions.shown(written), *(resolved(written[each], True) for each in drafter.shown.values() if each)]
    return replace(
        statement,
        claim=resolved(statement.claim),
        conditions=tuple(map(resolved, statement.conditions)),
        recurrences=recursions.recurrences,
        declarations={name: Declaration(*map(resolved, ends)) for name, ends in statement.declarations.items()},
        names={resolved(term): name for term, name in statement.names.items()},
        written={term: form for term, form in forms.items() if form is not term} | {each: each for each in clauses},
    )


def _drafter_for(definitions: Definitions, mode: Mode, budget: Budget, is_wider: bool) -> Drafter:
    if is_wider and mode not in ("gf2", "geometry"):
        return cast(Drafter, _notation.drafter_for(definitions, mode, budget))
    if mode not in WITH_PREDICATES:
        return Drafter(definitions, mode, budget)
    kind = _predicates.AlgebraDrafter if mode == "algebra" else _predicates.PredicateDrafter
    return cast(Drafter, kind(definitions, mode, budget))


def _draft_tail(tail: Sequence[Node], drafter: Drafter) -> tuple[list[Draft], dict[Draft, Domain]]:
    conditions: list[Draft] = []
    stated: dict[Draft, Domain] = {}
    listed: list[Node] = []  # the `m` of `for m, n >= 1`
    pending = list(reversed(tail))
    while pending:
        node = pending.pop()
        if node.kind == "and" and not node.in_brackets:
            pending += reversed(node.args)
        elif node.kind in ("name", "any") and pending and _speaks_of_a_number(pending, drafter):
            listed.append(node.args[0] if node.args else node)
        elif listed:
            pending += [node, *(_about(name, node) for name in reversed(listed))]
            listed = []
        elif _is_domain(node) and not _is_own_set(node, drafter):
            name = drafter.draft(node.args[0])
            expect(name, NUMBER, node.args[0])
            if name.kind is not Op.VAR or stated.setdefault(name, node.args[1].value) != node.args[1].value:
                raise node.error(f"{node.args[0].quoted} is defined, or has a domain already", "leave this out")
        else:
            is_any, node = (True, node.args[0]) if node.kind == "any" else (False, node)
            is_free_name = node.kind == "name" and node.value not in drafter.definitions.named
            if is_free_name:
                _check_is_mentioned(node, drafter)
            if not (is_any and is_free_name):
                conditions.append(drafter.draft(node))
                expect(conditions[-1], PROPOSITION, node)
    return conditions, stated


def _check_is_mentioned(name: Node, drafter: Drafter) -> None:
    """The last word of `for all integers` is no proposition."""
    text = name.value
    if len(text) > 1 and text.isalpha() and text not in drafter.free and name.passage.text.count(text) == 1:
        raise unknown_name(name, drafter.definitions)


def _is_domain(node: Node) -> bool:
    return is_in_domain(node) and node.args[0].kind == "name"


def _is_own_set(condition: Node, drafter: Drafter) -> bool:
    """Whether the Z of `for x in Z` is a set of the script's own, in which x can lie."""
    member, letter = condition.args
    if not drafter.is_wider or letter.value not in drafter.definitions.named:
        return False
    sort = drafter.draft(letter).sort
    return is_set(sort) and (member_of(sort) == NUMBER or current(drafter.draft(member).sort) != NUMBER)


def _speaks_of_a_number(pending: list[Node], drafter: Drafter) -> bool:
    node = next((node for node in reversed(pending) if node.kind not in ("name", "any")), pending[-1])
    is_bound = node.kind in ("<", "<=", ">", ">=") or (node.kind == "in" and drafter.is_wider)
    return _is_domain(node) or (is_bound and node.args[0].kind == "name")


def _about(name: Node, relation: Node) -> Node:
    return Node(relation.kind, [name, relation.args[1]], name, relation, relation.value)


def _leading_quantifiers(whole: Draft, drafter: Drafter, stated: dict[Draft, Domain]) -> list[Draft]:
    """A leading `forall` over a number says no more than a free name does."""
    opened, taken = [], {*drafter.free, *(symbol.value for symbol in drafter.declarations)}
    while whole.kind == "quantifier" and whole.value.word == "forall" and whole.args[0].value not in taken:
        if final(whole.args[0].sort) != NUMBER or (whole.args[2:] and whole.args[2].kind is Op.IN):
            break
        if whole.args[2:] and whole.args[2].kind == "domain":
            stated[whole.args[0]] = whole.args[-1].value
        opened.append(whole)
        taken.add(whole.args[0].value)
        whole = whole.args[1]
    return opened


def _not_a_claim(whole: Draft, body: Node) -> InputError:
    sort = final(whole.sort)
    hint = f"compare it with something, as in `{body.text[:60]} = ...`"
    if sort == NUMBER:
        hint += "; `prover discover` finds a formula for it; between propositions, write `&`, not `*`"
    return body.error(f"this is an expression for {sort.describe(plural=True)}, not a statement", hint)


def _check_run_together(drafter: Drafter) -> None:
    """Refuse `pq` beside `p` and `q` over GF(2), and `AUB` beside `A` and `B`."""
    free = drafter.free
    for name, draft in free.items():
        if len(name) == 1:
            continue
        if drafter.mode == "gf2" and len(parts := re.findall(r"[^\W\d][0-9]*", name)) > 1 and set(parts) <= set(free):
            raise draft.place.error(f"`{name}` is one name, or a product", draft.place.write("*".join(parts)))
        if (split := re.fullmatch(r"([A-Z])[Uu]([A-Z])|(\w)v(\w)", name)) and _looks_like_operands(split, drafter):
            left, right = filter(None, split.groups())
            hint = draft.place.write(f"{left} {'union' if split[1] else 'or'} {right}")
            raise draft.place.error(f"`{name}` is one name, with no operator inside", hint)


def _looks_like_operands(split: re.Match[str], drafter: Drafter) -> bool:
    return bool(split[1]) or split[3] in drafter.free or split[4] in drafter.free


def _check_setting(statement: Statement, drafter: Drafter, body: Node) -> None:
    if statement.game is not None:
        claim = statement.claim
        if statement.premises or (claim.args[0] if claim.op is Op.NOT else claim).op is not Op.EQ:
            raise body.error("the value of a game stands in a statement of its own", "state each part in turn")
    if drafter.mode == "geometry":
        strays = [draft for draft in drafter.drafts if final(draft.sort) not in (POINT, LINE, PROPOSITION)]
        strays += [draft for draft in drafter.drafts if draft.kind is Op.AT]
        if strays or statement.game is not None:
            place = strays[0].place if strays else body
            raise place.error("a statement of geometry speaks of points and lines only", "count with `exists exactly`")
    elif any(term.sort in (POINT, LINE) for term in statement.terms):
        place = next(draft.place for draft in drafter.drafts if final(draft.sort) in (POINT, LINE))
        if drafter.mode == "algebra":
            raise place.error("points and lines do not mix with predicates or functions", "use one or the other")
        raise place.error("points and lines need a geometry", "start with `in fano:` or `from System:`")
