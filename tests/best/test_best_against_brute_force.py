"""Each way to the best build, against a list of all the builds of a generated game."""

from random import Random

import pytest

import rulewright
from rulewright.search import solver
from rulewright.search.builds import hunt
from support.generated_builds import LONGEST, Game

TOP = 3


def ask(game, **options):
    """The builds in order, each checked against the game's meaning."""
    rules, wanted = rulewright.loads(game.text), {"lowest": game.lowest, "longest": LONGEST}
    if not game.scores:
        with pytest.raises(rulewright.EvaluationError, match=r"no (legal )?build"):
            rules.best("hero", "score", vary=list(game.kinds), **wanted, **options)
        return None, []
    best = rules.best("hero", "score", vary=list(game.kinds), **wanted, **options)
    builds = [best, *best.runners_up]
    assert len({repr(each.inputs) for each in builds}) == len(builds)
    for each in builds:
        assert game.scores[repr(each.inputs)] == each.score, game.text
    return best, [each.score for each in builds]


def highest(game, count):
    return sorted(game.scores.values(), reverse=not game.lowest)[:count]


@pytest.mark.parametrize("has_dice", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_trying_them_all(seed, has_dice):
    game = Game(Random(seed), has_dice, most_builds=600)
    best, scores = ask(game, top=TOP)
    assert scores == highest(game, TOP), game.text
    assert not best or (best.proved and best.method == "tried all")


@pytest.mark.parametrize("seed", range(100, 120))
def test_the_solver(seed, monkeypatch):
    pytest.importorskip("z3")
    monkeypatch.setattr(hunt, "FEW", 0)
    game = Game(Random(seed), has_dice=False)
    best, scores = ask(game, top=TOP)
    # Builds that differ only in what bears on nothing count as one, so ties may be fewer.
    levels = [*dict.fromkeys(highest(game, None))]
    assert [*dict.fromkeys(scores)] == levels[: len(set(scores))], game.text
    assert len(scores) >= min(TOP, len(levels))
    assert not best or (best.proved and best.method == "solver")


@pytest.mark.parametrize("has_dice", [False, True])
@pytest.mark.parametrize("seed", range(200, 210))
def test_the_search_without_the_solver(seed, has_dice, monkeypatch):
    def undecided(*arguments, **options):
        raise solver.Undecided("the solver is away")

    monkeypatch.setattr(solver, "best_builds", undecided)
    monkeypatch.setattr(hunt.Hunt, "_try_all", lambda *arguments: False)
    game = Game(Random(seed), has_dice)
    best, scores = ask(game, budget=4_000_000)
    assert scores == highest(game, 1), game.text
    is_certain = best and best.asked.is_chance and best.score == (not best.asked.lowest)
    assert not best or (best.proved, best.method) == (is_certain, "search")


@pytest.mark.parametrize("seed", range(300, 320))
def test_inputs_that_bear_on_nothing_can_be_left_alone(seed, monkeypatch):
    monkeypatch.setattr(hunt, "FEW", 0)
    monkeypatch.setattr(hunt.Hunt, "_solve", lambda self: None)
    game = Game(Random(seed), has_dice=seed % 2, most_builds=600)
    best, scores = ask(game)
    assert scores == highest(game, 1), game.text
    assert not best or best.proved
