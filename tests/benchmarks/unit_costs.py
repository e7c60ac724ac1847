"""Prints what a unit of counted work really costs, for each function and kind of term.

`python unit_costs.py` runs every case, and `python unit_costs.py sort` those that hold that text.
Each line has the cheapest and the dearest kind of operand.
"""

import gc
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median

from rulewright import LimitError
from rulewright.api.odds import Answerer, Asking
from rulewright.runtime.run import Run

sys.path.insert(0, str(Path(__file__).parent.parent))
from support.unit_costs import CASES

BUDGET = 4_000_000
ENOUGH = 0.015


def rolled(program, rule, rounds):
    body, run = program.compiled(rule), Run(Random(0).getrandbits, 10**12)
    start = time.process_time()
    body.run(run, rounds)
    return time.process_time() - start, 10**12 - run.work


def weighed(program, rule, size):
    answerer = Answerer(Asking(rule, "answer", *[None] * 5, BUDGET).fitted(program))
    start = time.process_time()
    answerer._query.odds(answerer._solver, (size,))
    return time.process_time() - start, BUDGET - answerer._solver.budget.work


def cost_of(case, kind):
    """Nanoseconds for each unit. None if it is refused before it is large enough to time."""
    ask, asked = weighed if case.is_odds else rolled, case.rule(kind)
    found, size = None, 4 if case.is_odds else 0
    with suppress(LimitError):
        fixed_seconds, fixed_work = min(ask(*asked, size) for _ in range(2))
        while (size := size * 3 // 2 if case.is_odds else size * 3 + 1) <= 100_000:
            seconds, work = ask(*asked, size)
            if seconds - fixed_seconds > max(ENOUGH, fixed_seconds) / 3:
                seconds = min(seconds, ask(*asked, size)[0])
                found = 1e9 * (seconds - fixed_seconds) / max(1, work - fixed_work)
            if seconds - fixed_seconds > max(ENOUGH, fixed_seconds):
                break
    return found


def main(*wanted):
    gc.set_threshold(50_000)  # As the command does.
    found = []
    for case in CASES:
        if any(each in case.text for each in wanted or [""]):
            costs = {kind: cost for kind in case.kinds if (cost := cost_of(case, kind))}
            found += costs.values()
            ends = sorted(costs, key=costs.get)
            figures = (f"{costs[kind]:6.0f} ns  {kind:13}" for kind in ends[:1] + ends[1:][-1:])
            print(f"{'odds: ' * case.is_odds + case.text:66}{''.join(figures)}", flush=True)
    print(f"{len(found)} runs: {min(found):.0f} to {max(found):.0f} ns, median {median(found):.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
