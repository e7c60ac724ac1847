"""The figures of each piece of work, and the clock. Every side imports this."""

import gc
import hashlib
import json
import sys
import time
from fractions import Fraction

STATS = {"Physical": 7, "Mental": 6, "Combat": 9, "Move": 5}
STATS |= {"Evasion": 6, "Fighting": 4, "Armor": 9, "Blast": 11}
DERIVED = ["Defense", "Hits", "recovery", "sprint", "target", "spent", "offensive", "defensive"]
ATTACK = {"bonus": 13, "target": 24, "dice": 13, "defense": 20}
SHOTS = {
    "WR": range(1, 9),
    "AR": range(8),
    "ammo": ["Plain", "AP", "Hollowpoint", "HV"],
    "skill": range(8, 18),
}
REPEATS = 20_000


def fingerprint(chances):
    """Equal for equal exact distributions."""
    pairs = sorted((int(outcome), chance) for outcome, chance in chances if chance)
    text = " ".join(f"{n}:{chance.numerator:x}/{chance.denominator:x}" for n, chance in pairs)
    return hashlib.sha256(text.encode()).hexdigest()


def counts_fingerprint(counts):
    total = sum(counts.values())
    return fingerprint((outcome, Fraction(count, total)) for outcome, count in counts.items())


def main(sides):
    """Runs one side once in this fresh process. A side gives its work, and a summary to compare."""
    work, summary, repeats = sides[sys.argv[1]]()
    gc.collect()
    start = time.process_time()
    answer = work()
    seconds = time.process_time() - start
    print(json.dumps({"seconds": seconds / repeats, "answer": summary(answer)}))
