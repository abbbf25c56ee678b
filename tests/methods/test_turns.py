"""Searches take turns by their work, and methods go in rounds of growing work."""

import sys
from types import SimpleNamespace

import pytest

from prover.base.budget import Budget
from prover.base.errors import GaveUp, OutOfWork
from prover.deciding import pipeline
from prover.methods import Method
from prover.methods.logic import table
from prover.methods.turns import Entrant, race
from prover.syntax import read_statement


def search(name, turns, budget, work=100):
    for _ in range(turns):
        budget.check(work)
        yield
    return name


def failure(reason):
    yield
    raise GaveUp(reason)


@pytest.mark.parametrize(
    ("terms", "winner"), [({}, "many turns"), ({"delay": 2000}, "few turns"), ({"price": 3}, "few turns")]
)
def test_the_search_that_pays_least_wins(terms, winner):
    budget = Budget()
    few, many = search("few turns", 4, budget, work=500), search("many turns", 10, budget)
    assert race([Entrant(few), Entrant(failure("no")), Entrant(many, **terms)], budget) == winner


def test_a_race_without_a_winner_gives_the_reasons():
    with pytest.raises(GaveUp, match=r"^one; two$"):
        race(map(Entrant, map(failure, ["one", "two", "one"])), Budget())
    budget = Budget().share(work=1000)
    with pytest.raises(OutOfWork, match=r"^one; the limit"):
        race([Entrant(failure("one")), Entrant(search("late", 99, budget))], budget)


def test_a_search_that_uses_up_its_own_share_is_dropped_alone():
    budget = Budget()
    poor = search("poor", 5, budget.share(work=150))
    assert race([Entrant(poor), Entrant(search("rich", 50, budget))], budget) == "rich"


def test_only_methods_that_fell_short_go_again(monkeypatch):
    allowances = []

    def method(name, needs, succeeds=False, once=False):
        def attempt(statement, budget):
            allowances.append((name, budget.allowance))
            budget.check(needs)
            if not succeeds:
                raise GaveUp("no luck")
            return table.attempt(statement, budget)

        monkeypatch.setitem(sys.modules, name, SimpleNamespace(attempt=attempt))
        return Method(name, name, work=100, once=once)

    methods = [method("glance", 999, once=True), method("vain", 200), method("hard", 1000, succeeds=True)]
    monkeypatch.setattr(pipeline, "plan", lambda *_: methods)
    assert pipeline.decide(read_statement("p | ~p"), Budget()).checked
    assert allowances == [("glance", 100), ("vain", 100), ("hard", 100), ("vain", 400), ("hard", 400), ("hard", 1600)]
