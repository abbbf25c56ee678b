"""A written proof, in sentences."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, permutations

from prover.proofs.spelling import Spelling
from prover.proofs.steps.reasons import ALGEBRA, HYPOTHESIS, INSTANTIATION
from prover.proofs.steps.shapes import atom_of, inward, is_literal, opposite
from prover.render.steps import Chain, Indented, Inline, Link, Say, Section, Step
from prover.render.text import plain
from prover.render.wording import Words, claim_in_words, in_words, listed, noun_for
from prover.syntax.shapes import without_meanings
from prover.syntax.written import outline
from prover.syntax.written.script import Theorem
from prover.terms import nodes
from prover.terms.nodes import CONNECTIVES, QUANTIFIERS, Op, Term, make, truth
from prover.terms.sorts import PROPOSITION
from prover.terms.walk import conjuncts, subterms

Line = outline.Step
Grounds = Mapping[int, Term]  # for some lines, the earlier fact that they apply

_RELATIONS = {Op.EQ: "=", Op.LT: "<", Op.LE: "<=", Op.GT: ">", Op.GE: ">=", Op.SUBSET: "subset"}
_RELATIONS |= {Op.IFF: "===", Op.IMPLIES: "->"}
_ONWARDS = ("Then", "So", "Hence", "Thus")
_LONGEST_INLINE, _LONGEST_PARAGRAPH = 70, 260


def told(theorems: Sequence[Theorem], grounds: Grounds) -> list[Step]:
    """The last theorem is the one that was asked for, and the others are its lemmas."""
    *lemmas, main = theorems
    names, sections = [lemma.name for lemma in lemmas], list[Step]()
    for lemma in lemmas:
        words = claim_in_words(lemma.statement)
        claim = Say([*_capitalised(words), "."])
        sections.append(Section(f"Lemma {lemma.name}", [claim, *_Teller(lemma, grounds, names).steps()]))
    title = "Proof"
    if name := main.outline.induction:
        title += f" by {'strong ' * main.outline.is_strong}induction on {name.data}"
    return [*sections, Section(title, _Teller(main, grounds, names).steps())]


class _Page:
    """Sentences run on in paragraphs, between the displayed formulas."""

    def __init__(self, case: str = "") -> None:
        self.case = case  # the number of the case that it belongs to, such as "2.1"
        self.steps: list[Step] = []
        self.lead = ""  # the words with which the next sentence starts
        self.has_facts = False  # something has been said, from which the next line can go on
        self._count = 0

    def write(self, *words: Inline) -> None:
        sentence = [f"{self.lead}, ", *words] if self.lead else _capitalised(list(words))
        last, self.lead = self.steps[-1] if self.steps else None, ""
        if isinstance(last, Say) and len(plain([*last.parts, *sentence])) <= _LONGEST_PARAGRAPH:
            self.steps[-1] = Say([*last.parts, " ", *sentence])
        else:
            self.steps.append(Say(sentence))

    def onwards(self) -> str:
        if self.lead or not self.has_facts:
            return ""
        self._count += 1
        return _ONWARDS[(self._count - 1) % len(_ONWARDS)]


class _Teller:
    def __init__(self, theorem: Theorem, grounds: Grounds, lemmas: Sequence[str]) -> None:
        self._lemmas = lemmas
        self._statement, self._outline, self._grounds = theorem.statement, theorem.outline, grounds
        self._spelling = Spelling(*theorem.outline.statements, theorem.statement)
        self._is_in_the_step = False
        claim = theorem.statement.claim
        self._claim = claim.args[1] if claim.data == "|-" else claim

    def steps(self) -> list[Step]:
        page = _Page()
        if self._is_contrapositive:
            page.write("we prove the contrapositive.")
        self._block(self._outline.steps, page)
        page.write(*self._ending())
        return page.steps

    @property
    def _is_contrapositive(self) -> bool:
        first = self._outline.steps[0] if self._outline.steps else None
        if first is None or first.kind != "assume" or not first.formula or self._claim.op is not Op.IMPLIES:
            return False
        return inward(first.formula) is inward(opposite(self._claim.args[1])) and not _ends_absurdly(first)

    def _ending(self) -> Words:
        lines = self._outline.steps
        if (name := self._outline.induction) and self._bases:
            return ["by induction, the claim holds for every ", make(Op.GE, name, self._bases[0]), "."]
        kind = lines[-1].kind if lines else ""
        if kind == "case":
            return ["the cases cover every possibility, so the claim holds."]
        if kind == "part":
            return ["together, these prove the claim."]
        if kind == "fix":
            verb = " were" if len(lines[-1].names) > 1 else " was"
            return ["as ", *listed([[name] for name in lines[-1].names], "and"), f"{verb} arbitrary, the claim holds."]
        return ["this proves the claim."]

    # Blocks

    def _block(self, lines: Sequence[Line], page: _Page) -> None:
        for kind, group in groupby(lines, lambda line: line.kind):
            alike = list(group)
            if kind == "link":
                self._calculations(alike, page)
            elif kind in ("part", "case", "base", "step"):
                self._side_by_side(alike, page)
            else:
                for line in self._gathered(alike) if kind == "claim" else alike:
                    self._line(line, page)

    def _gathered(self, claims: Sequence[Line]) -> Iterator[Line]:
        """Neighbours that apply one definition or one fact make one sentence."""
        for (reason, ground), group in groupby(claims, lambda line: (line.reason, self._grounds.get(line.line))):
            alike = list(group)
            parts = [line.formula for line in alike if line.formula and is_literal(line.formula)]
            if (ground or reason.startswith("definition of")) and len(parts) == len(alike) and _are_apart(parts):
                alike = [replace(alike[0], formula=nodes.joined(Op.AND, parts))]
            yield from alike

    def _side_by_side(self, lines: Sequence[Line], page: _Page) -> None:
        if page.lead:
            page.write("we go by cases." if lines[0].kind == "case" else "there are several things to show.")
        for place, line in enumerate(lines):
            inner = _Page(f"{page.case}.{place + 1}".lstrip(".") if line.kind == "case" else page.case)
            inner.has_facts = line.kind != "part" or page.has_facts
            if line.kind == "part":
                inner.lead = _lead_of_part(lines, place, self._claim)
            elif line.kind == "step" and self._bases:  # as a mere hint, it may lack them
                self._open_the_step(next(iter(line.names)), inner)
            elif line.formula:
                title = f"case {inner.case}" if line.kind == "case" else "base case"
                inner.write(f"{title}: ", *self._sentence(line.formula), ".")
            if line.kind == "case" and [each.formula for each in line.inner] == [line.formula]:
                inner.write("then there is nothing to show.")
            else:
                self._block(line.inner, inner)
            if line.kind == "step":
                self._is_in_the_step = False
                inner.write("that is the claim for ", make(Op.ADD, *line.names, nodes.numeral(1)), ".")
            page.steps.append(Indented(inner.steps))
        page.has_facts = True

    def _open_the_step(self, name: Term, page: _Page) -> None:
        reach: Words = ["every value from ", self._bases[0], " to "] if self._outline.is_strong else []
        least = make(Op.GE, name, self._bases[-1])
        page.write("inductive step: let ", least, ", and assume the claim for ", *reach, name, ".")
        self._is_in_the_step = True

    @property
    def _bases(self) -> list[Term]:
        return [line.formula.args[1] for line in self._outline.steps if line.kind == "base" and line.formula]

    # Lines

    def _line(self, line: Line, page: _Page) -> None:
        if line.kind == "start":
            return
        if line.kind == "contradiction":
            page.write("that is a contradiction.")
        elif line.kind == "fix":
            self._fix(line, page)
        elif line.kind == "take":
            self._take(line, page)
        elif line.kind == "assume" and line.formula:
            is_denial = _is_to_be_refuted(line)
            self._say(page, ["suppose, for a contradiction, that" if is_denial else "assume that"], line.formula)
        elif line.formula:
            self._say(page, self._because(line, page) or ["we have"], line.formula)
        page.has_facts = True
        self._block(line.inner, page)

    def _say(self, page: _Page, opening: Words, formula: Term) -> None:
        words = self._sentence(formula)
        if any(len(plain([part])) > _LONGEST_INLINE for part in words):
            page.write(*opening)
            page.steps.append(Chain(self._written(formula)))
        else:
            page.write(*opening, " ", *words, ".")

    def _because(self, line: Line, page: _Page) -> Words:
        """The words before what the line says."""
        if ground := self._grounds.get(line.line):
            words = self._sentence(ground)
            if line.kind == "claim" and line.formula and _is_a_witness(ground, line.formula):
                return ["taking ", self._written(ground), " shows that"]
            if self._written(ground).op in QUANTIFIERS | CONNECTIVES and not is_literal(ground):
                return ["from ", self._written(ground), " it follows that"]
            return ["since ", *words, "," if line.kind == "take" else ", we know that"]
        if line.reason == "lowest terms":
            return ["in lowest terms,"]
        if line.reason and (line.reason != ALGEBRA or not page.has_facts):
            return [f"by {self._reason(line.reason, in_a_sentence=True)},"]
        onwards = page.onwards()
        return [onwards.lower()] if onwards else []

    def _reason(self, reason: str, in_a_sentence: bool = False) -> str:
        if reason == HYPOTHESIS:
            reason = "induction hypothesis" if self._is_in_the_step else "assumption"
        elif reason == INSTANTIATION:
            reason = "general statement above"
        elif reason in self._lemmas:
            return f"lemma {reason}"
        elif not reason.startswith("definition of") and (not reason.endswith(" law") or "'" in reason):
            return reason
        return f"the {reason.removeprefix('the ')}" if in_a_sentence else reason

    def _reason_of_link(self, line: Line, link: Term) -> str:
        """The inequalities of a step mostly hold only from its base on."""
        name, is_an_estimate = self._outline.induction, line.reason == ALGEBRA and link.op is not Op.EQ
        if name and is_an_estimate and self._is_in_the_step and self._bases[-1] is not nodes.numeral(0):
            return f"algebra, from {plain([nodes.equal(name, self._bases[-1])])} on"
        return self._reason(line.reason)

    def _fix(self, line: Line, page: _Page) -> None:
        if not line.names:  # no line uses the name
            return
        names, conditions = self._introduced(line)
        rest: Words = [" with ", *self._words(nodes.joined(Op.AND, conditions))] if conditions else []
        page.write("take any ", *listed(names, "and any"), *rest, ".")

    def _take(self, line: Line, page: _Page) -> None:
        names, conditions = self._introduced(line, with_articles=True)
        opening = self._because(line, page)
        verb = "there are " if len(line.names) > 1 else "there is "
        start: Words = [*opening, " " * bool(opening), verb, *listed(names, "and")]
        if not names and line.formula:
            self._say(page, opening or ["we have"], line.formula)
        elif conditions:
            self._say(page, [*start, " such that"], nodes.joined(Op.AND, conditions))
        else:
            page.write(*start, ".")

    def _introduced(self, line: Line, with_articles: bool = False) -> tuple[list[Words], list[Term]]:
        """A phrase for each kind of its new names, and what else the line says of them."""
        conditions = [part for part in conjuncts(line.formula or truth(True)) if part is not truth(True)]
        kinds: dict[tuple[str, str] | Term, list[Term]] = {}
        for member in _members(line, conditions):
            place = next((part for part in conditions if part.op is Op.IN and part.args[0] is member), None)
            conditions = [part for part in conditions if part is not place]
            if place is None or place.args[1].op is Op.NUMBERS:
                domain = place.args[1].data if place else line.names.get(member)
                kinds.setdefault(noun_for(member, domain), []).append(member)
            else:
                kinds.setdefault(self._written(place.args[1]), []).append(member)
        phrases: list[Words] = []
        for kind, members in kinds.items():
            names = listed([[member] for member in members], "and")
            if isinstance(kind, Term):
                phrases.append(["some " * (with_articles and len(members) == 1), *names, " in ", kind])
            elif len(members) > 1:
                phrases.append([f"{kind[1]} ", *names])
            else:
                article = ("an " if kind[0][0] in "aeiou" else "a ") * with_articles
                phrases.append([f"{article}{kind[0]} ", *names])
        return phrases, conditions

    def _calculations(self, lines: Sequence[Line], page: _Page) -> None:
        for links in _chains(lines):
            formulas = [line.formula for line in links if line.formula]
            if len(links) == 1 or not all(map(_is_a_plain_link, formulas)):
                for line in links:
                    self._line(line, page)
                continue
            shown = [
                Link(self._relation(formula), self._side(formula.args[1]), self._reason_of_link(line, formula))
                for line, formula in zip(links, formulas, strict=True)
            ]
            page.write(page.onwards().lower() or "we have")
            page.steps.append(Chain(self._side(formulas[0].args[0]), shown))
            page.has_facts = True

    def _relation(self, link: Term) -> str:
        return "=" if link.data == "gf2" else _RELATIONS[link.op]

    def _side(self, term: Term) -> Inline:
        return str(int(term.data)) if term.op is Op.TRUTH and self._statement.over_gf2 else self._written(term)

    # Formulas

    def _written(self, term: Term) -> Term:
        return without_meanings(self._spelling.written(term))

    def _words(self, formula: Term) -> Words:
        return in_words(self._written(formula))

    def _sentence(self, formula: Term) -> Words:
        """A formula of logic has no verb of its own."""
        if all(term.sort == PROPOSITION for term in subterms(formula)):
            parts = conjuncts(formula) if all(atom_of(each).op is Op.VAR for each in conjuncts(formula)) else [formula]
            return listed([[atom_of(part), " is false" if part.op is Op.NOT else " is true"] for part in parts], "and")
        words = self._words(formula)
        only = words[0] if len(words) == 1 else None
        has_no_verb = isinstance(only, Term) and only.op in CONNECTIVES | QUANTIFIERS and not _is_denied_relation(only)
        return [*words, " holds"] if has_no_verb else words


def _are_apart(literals: Sequence[Term]) -> bool:
    """Whether none speaks of a set from which another's is built, so that none is a step to another."""
    return all(set(atom_of(one).args[1:]).isdisjoint(subterms(other)) for one, other in permutations(literals, 2))


def _is_a_plain_link(relation: Term) -> bool:
    return relation.op in _RELATIONS and len(relation.args) == 2 and relation.data != "reversed"


def _is_a_witness(ground: Term, claim: Term) -> bool:
    return claim.op is Op.EXISTS and ground.op is Op.EQ and ground.args[0] is claim.args[0]


def _is_denied_relation(formula: Term) -> bool:
    return formula.op is Op.NOT and formula.args[0].op in (Op.IN, Op.EQ)


def _members(line: Line, conditions: Sequence[Term]) -> list[Term]:
    """Its names, where two that make a pair count as one."""
    pairs = [part.args[0] for part in conditions[:1] if part.op is Op.IN and part.args[0].op is Op.PAIR]
    if pairs and set(nodes.unpaired(pairs[0])) == set(line.names):
        return pairs
    return list(line.names)


def _chains(links: Sequence[Line]) -> Iterator[list[Line]]:
    chain: list[Line] = []
    for link in links:
        goes_on = bool(chain and chain[-1].formula and link.formula) and not link.opens_a_chain
        if chain and not goes_on:
            yield chain
            chain = []
        chain.append(link)
    yield chain


def _ends_absurdly(line: Line) -> bool:
    if line.kind == "contradiction":
        return True
    cases = [each for each in line.inner if each.kind == "case"]
    last = cases if cases and line.inner[-1].kind == "case" else line.inner[-1:]
    return bool(last) and all(map(_ends_absurdly, last))


def _is_to_be_refuted(assumption: Line) -> bool:
    """Of assumptions inside each other, it is the last."""
    last = assumption
    while last.inner:
        last = last.inner[-1]
        if last.kind in ("assume", "fix"):
            return False
    return _ends_absurdly(assumption)


def _lead_of_part(parts: Sequence[Line], place: int, claim: Term) -> str:
    if len(parts) == 1:
        return ""
    if place == 1 and len(parts) == 2 and _are_converses(parts, claim):
        return "Conversely"
    return "First" if place == 0 else "Finally" if place == len(parts) - 1 > 1 else "Next"


def _are_converses(parts: Sequence[Line], claim: Term) -> bool:
    """Whether they start from the two sides of an equivalence in the claim, or of an equation between sets."""
    sides = set()
    for first in (part.inner[0] for part in parts if part.inner):
        if first.formula and first.kind in ("assume", "fix"):
            sides.add(first.formula.args[1] if first.kind == "fix" and first.formula.op is Op.IN else first.formula)
    return any(term.op in (Op.IFF, Op.EQ) and set(term.args) == sides for term in subterms(claim))


def _capitalised(words: Words) -> Words:
    place = next(at for at, part in enumerate(words) if part != "")
    first = words[place]
    return [first[:1].upper() + first[1:] if isinstance(first, str) else first, *words[place + 1 :]]
