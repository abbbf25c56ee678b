"""The tokens of `given f: A -> B` and `given S: relation on A`."""

from prover.syntax.tree import Token


def declaration(tokens: list[Token]) -> list[Token]:
    """The tokens are those after `given`, which start with names and a colon."""
    colon = next(at for at, token in enumerate(tokens) if token.type == "_COLON")
    names, rest = tokens[: colon + 1], tokens[colon + 1 :]
    if [token.text.lower() for token in rest[:2]] in (["a", "relation"], ["a", "function"]):
        rest = rest[1:]
    opening = [token.text.lower().removesuffix("s") for token in rest[:2]]
    if opening == ["relation", "on"]:
        rest[1].type = "_RELATION_ON"
        return names + rest[1:]
    if opening in (["relation", "from"], ["function", "from"]):
        rest[1].type = "_RELATION_FROM"
        for token in rest:
            if token.text.lower() == "to":
                token.type = "IMPLIES"
        return names + rest[1 if opening[0] == "relation" else 2 :]
    return names + rest
