"""Times our side and the peers' in turn, each in a fresh process, and checks that they agree.

Usage: python compare.py D20_PYTHON [WORK...]. `bash tests/benchmarks/run` sets everything up.
"""

import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

HERE = Path(__file__).parent
ROUNDS = int(os.environ.get("ROUNDS", 7))
# The mean damage of each side's rolls has a standard error of about 0.1.
ROLL_TOLERANCE = 0.5
WORK = {
    "stats": ("Eight derived stats", ["zen"], 2),
    "roll": ("Roll one attack", ["d20"], 8),
    "sum": ("Odds of `100d6`", ["dyce"], 25),
    "keep": ("Odds of `20d10kh5`", ["dyce", "icepool"], 8),
    "attack": ("Odds of that attack's damage", ["dyce"], 3),
    "first_attack": ("The same, with compiling the rule", ["dyce"], 3),
    "sweep": ("Sweep of 2,560 shots", ["dyce"], 2),
    "duel": ("Duel of 35 against 30 hits, no limit", ["icepool"], 2),
}
COMMANDS = [
    ["instant-fuzion", "character", "--sheet", "Action Kid"],
    ["cyberpunk-rating", "damage", "WR=4", "AR=4", "ammo=AP"],
    ["tft-apocalypse", "injury", "ST=12", "hits=5"],
]
FIGHT = ["instant-fuzion", "duel.winner", "red=Action Kid", "blue=Captain Ion"]
FIGHT += ["red_using=Karate", "blue_using=Lightning Bolt", "at_most=20"]


def shown(seconds):
    return f"{seconds * 1e6:.1f} µs" if seconds < 1e-4 else f"{seconds * 1e3:.2f} ms"


def compare(name, d20_python):
    title, peers, aim = WORK[name]
    runs = {side: [] for side in ["our", *peers]}
    for _ in range(ROUNDS):
        for side, found in runs.items():
            command = [d20_python if side == "d20" else sys.executable, "-W", "ignore"]
            found.append(
                json.loads(subprocess.check_output([*command, f"{side}_side.py", name], cwd=HERE))
            )
    for peer in peers:
        ours, theirs = runs["our"][0]["answer"], runs[peer][0]["answer"]
        if abs(ours - theirs) > ROLL_TOLERANCE if name == "roll" else ours != theirs:
            sys.exit(f"{title}: our answer differs from {peer}'s")
    best = {side: min(run["seconds"] for run in found) for side, found in runs.items()}
    peer = min(peers, key=best.get)
    ratio = best[peer] / best["our"]
    print(
        f"| {title} | {shown(best['our'])} | {peer} {shown(best[peer])} | {ratio:.1f}x | {aim}x |"
    )


def cost(*arguments):
    """The CPU seconds and peak MiB of a whole process."""
    child = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    kibibytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return usage.ru_utime + usage.ru_stime, kibibytes / 1024


def own_copy(scratch):
    shutil.copytree(HERE.parent.parent / "rulesets", scratch, dirs_exist_ok=True)
    return Path(scratch, "cyberpunk-rating")


def reload():
    """Each file in turn is edited, and the whole ruleset is loaded again."""
    import rulewright

    with tempfile.TemporaryDirectory() as scratch:
        folder, times = own_copy(scratch), {}
        rulewright.load(folder)
        for _, file in product(range(ROUNDS), sorted(folder.glob("*.yaml"))):
            file.write_bytes(file.read_bytes() + b"# edited\n")
            start = time.process_time()
            rulewright.load(folder)
            times.setdefault(file, []).append(time.process_time() - start)
    least = sorted(map(min, times.values()))
    print(f"Reloading `cyberpunk-rating` after one edit: {shown(least[0])} to {shown(least[-1])}")


def commands():
    print("\n| Command | CPU time | Against the imports |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        command = Path(sys.executable).with_name("rulewright")
        runs = {
            "Importing lark, ruamel.yaml and jsonschema": [
                "-c",
                "import lark, ruamel.yaml, jsonschema",
            ],
            "`check` of a copy of `cyberpunk-rating`": [command, "check", own_copy(scratch)],
            **{f"`eval {each[0]}`": [command, "eval", *each] for each in COMMANDS},
        }
        rounds = [[cost(*each)[0] for each in runs.values()] for _ in range(ROUNDS)]
    best = list(map(min, zip(*rounds, strict=True)))
    for title, seconds in zip(runs, best, strict=True):
        print(f"| {title} | {seconds * 1e3:.0f} ms | {seconds / best[0]:.1f}x |")
    seconds, mebibytes = cost("-m", "rulewright", "odds", *FIGHT)
    print(f"\nAction Kid against Captain Ion, 20 phases: {seconds:.1f} s, {mebibytes:.0f} MiB")


def cancel():
    subprocess.run([sys.executable, HERE / "cancelling.py"], check=True)


def memory():
    import rulewright

    rules = rulewright.load(HERE / "work.yaml")
    peaks = []
    for start, stop in ((0, 100_000), (100_000, 1_100_000)):
        for n in range(start, stop):
            inputs = {"bonus": n, "target": 24, "dice": n % 2000 // 100, "defense": n}
            rules.evaluate("attack", inputs)
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    print(f"Peak memory grew by {peaks[1] - peaks[0]} KiB over a million evaluations")


if __name__ == "__main__":
    d20_python, *chosen = sys.argv[1:]
    print("| Work | Ours | Peer | Ratio | Aim |\n|---|---|---|---|---|")
    for name in chosen or [*WORK, "commands", "reload", "cancel", "memory"]:
        if name in WORK:
            compare(name, d20_python)
        else:
            {"commands": commands, "reload": reload, "cancel": cancel, "memory": memory}[name]()
