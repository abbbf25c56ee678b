"""Random damage to JSON and to text."""

import copy

ODD_VALUES = [None, True, -1, 0, 1, 2, 10**30, 0.5, "", "x", "0x1/0x0", [], {}, [[]], {"fact": 0}]
PIECES = """
    ( ) [ ] { } | || ! != ^ ' , ; : .. ... = === |- -> \\ \\frac{ \\sum_{i=1}^{ _ $ ~ - * / 0 1 2 9^9 0.5 n x A p i
    let for forall exists in on over GF(2) sum( card( Union( mod divides point line value( after from axiom ² ∪ ∀ #
""".split()  # noqa: SIM905


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places(data[key])


def damaged(data, random):
    data = copy.deepcopy(data)
    found = list(places(data))
    for container, key in random.sample(found, min(len(found), random.choice([1, 1, 2]))):
        if isinstance(container, list) and key >= len(container):
            continue
        donor, its_key = random.choice(list(places(data)) or [([0], 0)])
        old, choice = container[key], random.random()
        if choice < 0.2:
            del container[key]
        elif choice < 0.6 and type(old) is int:
            container[key] = random.choice([old + 1, old - 1, -old])
        else:
            container[key] = copy.deepcopy(donor[its_key] if choice < 0.85 else random.choice(ODD_VALUES))
    return data


def garbled(text, random):
    for _ in range(random.choice([1, 1, 2, 3])):
        at = random.randrange(len(text) + 1)
        text = (
            text[:at]
            + random.choice(["", random.choice(PIECES), f" {random.choice(PIECES)} "])
            + text[at + random.choice([0, 1, 4]) :]
        )
    return text
