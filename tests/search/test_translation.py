"""The solver's reading of generated rules, against the evaluator. SEEDS=2000 tries more."""

import os
from collections import Counter
from random import Random

import pytest

import rulewright
from rulewright.api.ruleset import program_of
from rulewright.search.declared import fields_of
from rulewright.search.solver import Undecided
from rulewright.search.solver.formulas import all_of, negated
from rulewright.search.solver.ledger import Ledger
from rulewright.search.solver.outcomes import is_legal, outcome_of, runs
from rulewright.search.solver.question import Question
from rulewright.search.solver.reader import Reader
from rulewright.search.solver.unknowns import Unknowns
from rulewright.search.solver.values import branches, entries, equal
from support.generated_diceless import ENDLESS, SMALL, generated

SEEDS = int(os.environ.get("SEEDS", 60))


def settled(session, value, of):
    """What the solver's answer makes of a value."""
    [value] = [each for holds, each in branches(value) if session.value(holds)]
    if of.kind.name != "LIST":
        return session.value(value)
    return tuple(
        settled(session, e, of.item) for is_in, e in entries(value) if session.value(is_in)
    )


def compare(rules, name, random, tally, longest=3):
    """Lets the solver choose inputs, at random, and holds all that it says of them to account."""
    program = program_of(rules)
    rule, ledger = program.game.rule(name), Ledger(3 * 10**7)
    question = Question(Unknowns(fields_of(program.game, name, longest)), ledger)
    outcome = question.unknowns.outcome(Reader(program, ledger, outcome_of), name)
    plain = {n: each for n, each in rule.values.items() if each.type.is_simple}
    values = {n: outcome.value(n) for n in plain}
    works, legal, session = runs(outcome), is_legal(outcome), question.session
    question.require(*(each for own in ledger.bounds.values() for each in own))

    def read_all():
        """The solver is put right only about what it has been shown."""
        for key, (value, fails, _) in values.items():
            session.value(fails) or settled(session, value, plain[key].type)
        return [session.value(works), session.value(legal)]

    for turn in range(8):
        wishes = [negated(each) for each in question.unknowns.plain if random.random() < 0.7]
        if not question.can_hold(turn == 0 or works):
            break
        session.prefer(wishes, turn == 0 or works)
        inputs, is_it = question.unknowns.answer(session.value)
        same = all_of(*(equal(e, session.value(e)) for e in question.unknowns._variables.values()))
        while read_all() and session.correct_guesses():
            assert question.can_hold(same)
        try:
            result = rules.evaluate(name, inputs)
        except (rulewright.EvaluationError, rulewright.LimitError):
            assert not session.value(works), inputs
            tally["failed"] += 1
        else:
            assert session.value(works), inputs
            assert session.value(legal) == (not result.violations), inputs
            for key, (value, fails, _) in values.items():
                assert session.value(fails) == (key not in result), (key, inputs)
                if key in result:
                    assert settled(session, value, plain[key].type) == result[key], (key, inputs)
            tally["illegal" if result.violations else "legal"] += 1
        question.require(negated(is_it))


@pytest.mark.parametrize("inputs", [SMALL, SMALL | ENDLESS], ids=["small", "endless"])
def test_generated_rules_mean_the_same_to_the_solver_and_the_evaluator(inputs):
    tally = Counter()
    for seed in range(SEEDS):
        game, rules = generated(seed, inputs)
        try:
            compare(rules, "game", Random(seed), tally)
        except Undecided:
            tally["undecided"] += 1
        except Exception as error:
            error.add_note(f"seed {seed}:\n{game.yaml().partition('  game:')[2]}")
            raise
    assert tally["legal"] > 2 * SEEDS and min(tally["illegal"], tally["failed"]) > SEEDS / 3, tally
    assert tally["undecided"] < SEEDS / 10, tally


@pytest.mark.parametrize("game", ["tft-apocalypse", "cyberpunk-rating"])
def test_shipped_rules_without_dice_mean_the_same_to_both(game):
    rules, tally = rulewright.load(game), Counter()
    names = [name for name in rules.rules if not program_of(rules).game.rule(name).rolls]
    for name in names:
        try:
            compare(rules, name, Random(name), tally, longest=1)
        except Undecided:
            tally["undecided"] += 1
    assert tally["legal"] > len(names) and tally["undecided"] <= len(names) / 4, tally
