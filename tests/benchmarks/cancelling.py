"""Cancels long questions of each kind at several moments, and prints the longest waits."""

import threading
import time
from contextlib import suppress
from functools import partial

import rulewright

MOMENTS = (0.05, 0.3, 0.7, 1.5)
GAME = rulewright.loads("""
format: 1
rules:
  pairs:
    formulas: [a = d1500, b = d1500, x = a * b - a]
  lists:
    inputs: {n: integer}
    formulas: ["x = sum(mod(i * i, n) / 7 for i in [1..90000]) + d6"]
  fight:
    inputs: {a: integer, b: integer}
    formulas: [a2 = a - 2d6, b2 = b - 2d6, x = a2 > b2]
    repeat: {until: a2 <= 0 or b2 <= 0, next: [a = a2, b = b2]}
  rounds:
    inputs: {a: integer, b: integer}
    formulas: [x = a + b]
    repeat: {next: [a = a + d20, b = b - d20], at_most: 200}
  walk:
    inputs: {a: integer, b: integer}
    formulas: [x = a > 0]
    repeat: {until: abs(a) + abs(b) > 25, next: [a = a + dF, b = b + dF]}
""")
FUZION = rulewright.load("instant-fuzion")
DUEL = {"red": "Action Kid", "blue": "Captain Ion", "at_most": 200}
EXPRESSIONS = ["5000d6", "300d100", "1d1500000", "200d6!", "400d20kh200", "60d100ro1kh30"]
EXPRESSIONS += ["nth(faces(14d10), 5)", "nth(pick(4, [1..36]), 2)", "sum(d(n) for n in [1..150])"]
QUESTIONS = {
    **{each: partial(rulewright.odds, each, budget=10**9) for each in EXPRESSIONS},
    "a product of two dice": partial(GAME.odds, "pairs", "x", budget=10**9),
    "a fight": partial(GAME.odds, "fight", "x", {"a": 300, "b": 300}, budget=10**9),
    "200 rounds": partial(GAME.odds, "rounds", "x", {"a": 0, "b": 0}, budget=10**9),
    "a random walk": partial(GAME.odds, "walk", "x", {"a": 0, "b": 0}, budget=10**9),
    "slow samples": partial(GAME.odds, "lists", "x", {"n": 99}, samples=10**4),
    "a sampled duel": partial(FUZION.odds, "duel", "winner", DUEL, samples=10**6),
    "a sweep": partial(GAME.sweep, "fight", "x", vary={"a": range(1, 700), "b": range(1, 700)}),
    "a diff": partial(rulewright.diff, "cyberpunk-2020", "cyberpunk-rating"),
}


def wait_after(question, moment):
    """The seconds from cancelling to the end of the call; 0 if it had ended by then."""
    cancel = threading.Event()
    timer, start = threading.Timer(moment, cancel.set), time.perf_counter()
    timer.start()
    with suppress(rulewright.Cancelled, rulewright.LimitError):
        question(cancel=cancel)
    timer.cancel()
    return max(0, time.perf_counter() - start - moment)


if __name__ == "__main__":
    print("\n| Cancelled question | Longest wait |\n|---|---|")
    for name, question in QUESTIONS.items():
        print(f"| {name} | {max(wait_after(question, each) for each in MOMENTS) * 1e3:.0f} ms |")
