"""What a script has defined so far: names, structures and systems of axioms."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from prover.base.lazy import lazily
from prover.syntax.passage import Passage
from prover.syntax.spellings import ADJECTIVES
from prover.syntax.tree import Node, Token, WiderTokens, nodes_below
from prover.terms.nodes import DOMAINS
from prover.terms.statement import Structure

if TYPE_CHECKING:
    from prover.syntax.clauses import Clause

_clauses = lazily("prover.syntax.clauses")

_PROPOSITIONAL_KINDS = {"not", "and", "or", "xor", "implies", "iff", "===", "quantifier", "=", "<", "<=", ">", ">="}
_PROPOSITIONAL_KINDS |= {"divides", "congruent", "subset", "superset", "psubset", "psuperset", "in", "on"}
_PROPOSITIONAL_CALLS = {"nand", "nor", "and", "or", "xor", "disjoint", "distinct", "parallel"}
_PROPOSITIONAL_CALLS |= {"collinear", "concurrent", *ADJECTIVES}


@dataclass(eq=False)
class Entry:
    """Something that commands of the script define. `key` is its name, after "structure " or "system " for those."""

    key: str
    passages: list[tuple[int, Passage]] = field(default_factory=list)  # with their places among all commands
    mentions: set[str] = field(default_factory=set)
    used: bool = False
    is_wider: bool = False  # only the wider notation can read it


class Declared(NamedTuple):
    """What `given` says."""

    kind: str  # function or relation
    source: Node
    target: Node


@dataclass(eq=False)
class Definition(Entry):
    head: Node | None = None
    clauses: list["Clause"] = field(default_factory=list)  # in the order in which they are tried
    declared: Declared | None = None
    calls_itself: bool = False

    @property
    def arity(self) -> int:
        return len(self.clauses[0].patterns) if self.clauses else 0

    @property
    def parameters(self) -> list[str]:
        return self.clauses[-1].names if self.clauses else []

    @property
    def body(self) -> Node | None:
        """None as long as it has nothing but first values."""
        return self.clauses[-1].body if (self.clauses and not self.arity) or self.parameters else None

    @property
    def matched(self) -> set[int]:
        """The places of the arguments by which a clause is chosen."""
        return {place for clause in self.clauses if clause.patterns for place in clause.matched}

    @property
    def counted(self) -> set[int]:
        """Those of them that must be whole. Without a recursion, `d(x, x)` takes any two equal numbers."""
        places = (enumerate(clause.patterns) for clause in self.clauses)
        by_numerals = {place for each in places for place, (name, offset) in each if not name or offset}
        return self.matched if self.calls_itself else by_numerals

    @property
    def is_sequence(self) -> bool:
        """Whether it has one argument, and lists first values."""
        return self.arity == 1 and not self.clauses[0].names


class Definitions:
    def __init__(self) -> None:
        self.named: dict[str, Definition] = {}
        self.functions: set[str] = set()
        self.spellings = self.functions  # those of the whole script, which a misspelt name may mean
        self.awaited: set[str] = set()  # the functions that are called above their definitions
        self.values: set[str] = set()  # the names of anything but propositions
        self.structures: dict[str, Structure] = {}
        self.axioms: dict[str, dict[str, Node]] = {}
        self.entries: dict[str, Entry] = {}
        self.has_wider = False  # whether any entry is in the wider notation
        self._mentioned: set[str] = set()
        self._places = count()

    def take(self, verb: str, parts: Sequence[Any], tokens: list[Token]) -> None:
        """A parsed `let` or `given`."""
        if verb == "let":
            self.define(parts[0], parts[1], tokens)
        else:
            self.declare(parts[0], Declared(*parts[1:]), tokens)

    def declare(self, names: Sequence[Token], declared: Declared, tokens: list[Token]) -> None:
        texts = [name.value for name in names]
        mentions = mentioned([token for token in tokens if token not in names]) - set(DOMAINS)
        for position, name in enumerate(names):
            self._check_is_new(name)
            if name.value in self.named or name.value in texts[:position]:
                raise name.error(f"{name.quoted} is already defined", "choose another name")
            if name.value in mentions:
                raise name.error(f"{name.quoted} stands in its own declaration", "choose another name")
        place = self.next_place()
        for name in names:
            head = Node("name", (), name, name, name.value)
            definition = Definition(
                name.value, [(place, name.passage)], mentions, is_wider=True, head=head, declared=declared
            )
            self.named[name.value] = self.entries[name.value] = definition
        self._mentioned |= mentions - bound_names(declared.source) - bound_names(declared.target)
        self.has_wider = True
        self.functions.update(texts)
        self.values.update(texts)

    def _check_is_new(self, head: Node | Token) -> None:
        if head.value == "U":
            raise head.error("`U` is the universe", "choose another name")
        if head.value not in self.named and head.value in self._mentioned and not self._is_awaited(head):
            raise head.error(f"`{head.value}` is used in an earlier definition", "move this definition above that one")

    def _is_awaited(self, head: Node | Token) -> bool:
        """Whether the earlier definitions only call this function, and have not been read yet."""
        alone = re.compile(rf"(?<![^\W\d]){re.escape(head.value)}(?![\w(\[₀-ₜᵢⱼ])")
        earlier = [entry for entry in self.entries.values() if head.value in entry.mentions]
        texts = (passage.text for entry in earlier for _, passage in entry.passages)
        is_function = isinstance(head, Node) and bool(head.args)
        is_open = all(isinstance(entry, Definition) and not entry.used for entry in earlier if entry.passages)
        return is_function and is_open and not any(map(alone.search, texts))

    def define(self, head: Node, body: Node, tokens: list[Token]) -> None:
        name, clause = head.value, _clauses.clause_of(head, body)
        self._check_is_new(head)
        if known := self.named.get(name):
            if known.declared or any(earlier.hides(clause) for earlier in known.clauses):
                is_a_case = known.arity == len(head.args) > 1 and clause.matched
                hint = "clauses match in order, so move this one up" if is_a_case else "choose another name"
                raise head.error(f"{head.quoted} is already defined", hint)
            if known.used or (name in self._mentioned and not self._is_awaited(head)):
                raise head.error(f"`{name}` has been used, and cannot change", "move this above its first use")
        mentions = mentioned(tokens) - set(clause.names) - {name}
        definition = known or self.named.setdefault(name, Definition(name, head=head))
        self._record(definition, head.passage, mentions)
        definition.clauses = _clauses.in_order([*definition.clauses, clause])
        definition.calls_itself |= any(
            node.kind in ("call", "member") and node.value == name for node in nodes_below(body)
        )
        if name in self._mentioned:
            self.awaited.add(name)
        definition.is_wider |= isinstance(tokens, WiderTokens) or name in self.awaited
        definition.is_wider |= definition.arity > 1 and (bool(clause.matched) or definition.arity > len(head.args))
        self.has_wider |= definition.is_wider
        self._mentioned |= mentions - bound_names(body)
        if head.args:
            self.functions.add(name)
        if definition.is_sequence or not self._is_proposition(body):
            self.values.add(name)

    def is_recursive(self, name: str) -> bool:
        definition = self.named[name]
        is_mutual = self.awaited and any(name in entry.mentions for entry in self.needed([name]))
        return bool(definition.matched or definition.calls_itself or (definition.arity and is_mutual))

    def add_structure(self, name: Token, lines: list[list[Token]]) -> None:
        if name.value in self.structures:
            raise name.error(f"the structure {name.quoted} is already defined", "choose another name")
        points: dict[str, int] = {}
        for line in lines:
            seen = set()
            for point in line:
                if point.value in seen:
                    raise point.error(f"this line lists {point.quoted} twice", point.write(""))
                seen.add(point.value)
                points.setdefault(point.value, len(points))
        incidences = tuple(tuple(points[point.value] for point in line) for line in lines)
        self.structures[name.value] = Structure(name.value, tuple(points), incidences)
        self._record(Entry(f"structure {name.value}"), name.passage, ())

    def check_axiom_name(self, label: Token) -> tuple[str, str]:
        system, _, name = label.value.partition(".")
        if not name or not system.replace("_", "").isalnum():
            raise label.error("an axiom's name starts with its system", label.write(f"System.{name or system}"))
        if name in self.axioms.get(system, ()):
            raise label.error(f"the axiom {label.quoted} is already defined", "choose another name")
        if system in self.axioms and self.entries[f"system {system}"].used:
            raise label.error(f"the system `{system}` was closed by its first use", "move this axiom above that use")
        return system, name

    def add_axiom(self, label: Token, body: Node, tokens: list[Token]) -> None:
        system, name = self.check_axiom_name(label)
        self.axioms.setdefault(system, {})[name] = body
        key = f"system {system}"
        self._record(self.entries.get(key) or Entry(key), label.passage, mentioned(tokens))
        self._mentioned |= mentioned(tokens) - bound_names(body)

    def use(self, keys: Iterable[str]) -> dict[int, Passage]:
        """Close these entries and all that they mention. Returns the commands that define them, by their places."""
        needed = self.needed(keys)
        for entry in needed:
            entry.used = True
        return commands_of(needed)

    def needed(self, keys: Iterable[str]) -> list[Entry]:
        """These entries, and all that they mention."""
        found = {key for key in keys if key in self.entries}
        pending = list(found)
        for key in pending:
            new = {other for other in self.entries[key].mentions if other in self.entries} - found
            found |= new
            pending += new
        return [self.entries[key] for key in pending]

    def needs_wider(self, keys: Iterable[str]) -> bool:
        """One that mentions an earlier definition in the wider notation is in it too, so one step mostly tells."""
        entries = self.needed(keys) if self.awaited else [self.entries[key] for key in keys if key in self.entries]
        return any(entry.is_wider for entry in entries)

    def next_place(self) -> int:
        return next(self._places)

    def unused(self) -> list[Definition]:
        """The definitions that nothing has read, not even another definition."""
        return [known for name, known in self.named.items() if not known.used and name not in self._mentioned]

    def _record(self, entry: Entry, passage: Passage, mentions: Iterable[str]) -> None:
        self.entries[entry.key] = entry
        entry.passages.append((self.next_place(), passage))
        entry.mentions.update(mentions)

    def _is_proposition(self, body: Node) -> bool:
        """Told from the outermost symbol, since the meaning of `=` must be known before any sort is."""
        while body.kind == "call" and body.value == "ite" and "ite" not in self.functions:
            body = max(body.args[-2:], key=lambda branch: branch.kind not in ("numeral", "name"))
        if body.kind == "call" and body.value not in self.functions:
            return body.value in _PROPOSITIONAL_CALLS
        if body.kind in ("name", "call"):
            return body.value not in self.values
        if body.kind in ("constant", "numeral"):
            return body.value in ("true", "false", 0, 1)
        return body.kind in _PROPOSITIONAL_KINDS


def commands_of(entries: Iterable[Entry]) -> dict[int, Passage]:
    return dict(sorted(each for entry in entries for each in entry.passages))


def mentioned(tokens: list[Token]) -> set[str]:
    """The keys of all the entries that a command could depend on."""
    keys = set()
    for token in tokens:
        if token.type in ("NAME", "FUNCTION", "FAMILY"):
            keys.add(token.value)
            if "_" in token.value:
                keys.update(token.value.split("_", 1))
        elif token.type == "READY":
            keys.update(re.findall(r"\w+", token.text))
        elif token.type == "IN_STRUCTURE":
            keys.add(f"structure {token.value[0]}")
        elif token.type == "FROM_SYSTEM":
            keys.add(f"system {token.value[0]}")
        elif token.type == "WORD":
            keys.add(f"system {token.value}")
    return keys


def bound_names(body: Node) -> set[str]:
    """The names that quantifiers and ranges introduce, which a later definition may take."""
    names = set()
    for node in nodes_below(body):
        if node.kind == "quantifier":
            names.add(node.value[1].value)
        elif node.kind == "range" and node.args[0].args:
            names.add(node.args[0].args[0].value)
        elif node.kind in ("builder", "image"):
            patterns = [each.args[0] for each in node.args[1 : node.value + 1]] if node.value else node.args[:1]
            names.update(name.value for pattern in patterns for name in pattern.args or [pattern])
    return names
