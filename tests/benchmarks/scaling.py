"""Prints CPU time and peak memory at two sizes of each kind of input.

`python scaling.py` runs them all, and `python scaling.py diff` those whose names start so.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from rulewright import load
from rulewright.sources.shipped import shipped_folder

SECTION = re.compile(
    r"^(format|name|title|about|credit|include|chapters):.*\n(?:[ -].*\n|\n)*", re.M
)


def copies(folder, times):
    """The largest shipped ruleset that stands alone, with its names changed in each copy."""
    homes = [each.parent for each in shipped_folder("rulesets").glob("*/ruleset.yaml")]
    homes = [each for each in homes if "\nextends:" not in (each / "ruleset.yaml").read_text()]
    home = max(homes, key=lambda each: sum(file.stat().st_size for file in each.glob("*.yaml")))
    game = load(home)._program.game
    names = [*game.rules, *game.tables, *game.constants, *game.scales, *game.rungs]
    names += [key[1] for key in game.merged.definitions if key[0] == "notes"]
    name = re.compile(rf"\b({'|'.join(names)})\b")
    parts = []
    for number in range(times):
        for file in sorted([*home.glob("*.yaml"), *home.glob("*.csv")]):
            text = name.sub(rf"\1_{number}", SECTION.sub("", file.read_text()))
            if re.search(r"^\w", text, re.M):
                copy = folder / f"{file.stem}{number}{file.suffix}"
                copy.write_text(re.sub(r"(_\d+)?\.csv", f"{number}.csv", text))
                parts += [copy.name] * (file.suffix == ".yaml")
    (folder / "ruleset.yaml").write_text(f"format: 1\ninclude: [{', '.join(parts)}]\n")
    return ["check", folder]


def chain(folder, length):
    lines = "".join(f"  - a{n + 1} = a{n} + 1\n" for n in range(length))
    (folder / "chain.yaml").write_text(f"format: 1\nrules:\n r:\n  formulas:\n  - a0 = d2\n{lines}")
    return ["eval", folder / "chain.yaml", "r"]


def roster(folder, rows):
    lines = "".join(f"{1 + n % 6},{1 + n % 4},{n % 3}\n" for n in range(rows))
    (folder / "roster.csv").write_text(f"Brawn,Wits,coat\n{lines}")
    game = Path(__file__).parent.parent / "examples" / "tavern.yaml"
    return ["eval", game, "fighter", "--sheet", folder / "roster.csv", "--csv"]


def game_of(folder, text):
    (folder / "game.yaml").write_text(f"format: 1\n{text}")
    return folder / "game.yaml"


def book(folder, times):
    return ["book", copies(folder, times)[1], "-o", folder / "book.html"]


def examples(folder, size):
    cases = lines(
        size, lambda n: f"- {{name: e{n}, rule: r, inputs: {{x: {n}}}, expect: {{y: {2 * n}}}}}"
    )
    rule = "rules: {r: {inputs: {x: integer}, formulas: [y = 2 * x]}}"
    return ["test", game_of(folder, f"{rule}\nexamples:\n{cases}")]


def inputs(folder, size):
    declared = lines(size, lambda n: f"   i{n}: {{type: integer, min: 0, max: 9, default: 1}}")
    return ["list", game_of(folder, f"rules:\n r:\n  inputs:\n{declared}"), "r"]


def table(folder, size):
    rows = lines(size, lambda n: f"item{n},{n},{n % 7}")
    (folder / "gear.csv").write_text(f"key,cost,weight\n{rows}")
    rules = "tables: {gear: {rows: gear.csv}}\nrules: {r: {formulas: [x = roll(gear).weight]}}"
    return ["odds", game_of(folder, rules), "r.x"]


def sweep(folder, cells):
    rules = "rules: {r: {inputs: {n: integer}, formulas: ['x = max(0, 3d6 + n - d20)']}}"
    return ["odds", game_of(folder, rules), "r.x", "--vary", f"n=1..{cells}"]


def samples(folder, rolls):
    return ["roll", "4d6kh3 + d20", "--samples", str(rolls), "--seed", "1"]


def pool(folder, dice):
    return ["roll", f"{dice}d6", "--odds"]


def best(folder, size):
    names = [f"i{n}" for n in range(size)]
    declared = ", ".join(f"{each}: {{type: integer, min: 0, max: 9}}" for each in names)
    score = " + ".join(f"{1 + n % 7} * {each}" for n, each in enumerate(names))
    points = f"constraints: {{points: {' + '.join(names)} <= {3 * size}}}"
    rule = f"inputs: {{{declared}}}, formulas: [x = {score}], {points}"
    return ["best", game_of(folder, f"rules: {{r: {{{rule}}}}}"), "r.x"]


def roster_xlsx(folder, rows):
    return [*roster(folder, rows)[:-1], "-o", folder / "out.xlsx"]


def roster_pages(folder, rows):
    return [*roster(folder, rows)[:-1], "-o", folder / "out.html"]


def diff_of(folder, write):
    """`write(edit)` gives the text of a side, in which every entry depends on `edit`."""
    for edit, name in enumerate(["old.yaml", "new.yaml"], 1):
        (folder / name).write_text(f"format: 1\n{write(edit)}")
    return ["diff", folder / "old.yaml", folder / "new.yaml"]


def lines(size, line):
    return "".join(f"{line(n)}\n" for n in range(size))


def diff_formulas(folder, size):
    """Each reads its own input and the formula before it."""

    def write(edit):
        inputs = lines(size, lambda n: f"   i{n}: {{type: integer, min: 0, max: 9, default: 1}}")
        formulas = lines(size, lambda n: f"  - v{n + 1} = v{n} + i{n} + {edit}")
        rule = f"rules:\n r:\n  inputs:\n{inputs}  formulas:\n  - v0 = 0\n{formulas}"
        return f"{rule}sheets: {{r: {{Plain: {{i0: 2}}}}}}\n"

    return diff_of(folder, write)


def diff_modifiers(folder, size):
    def write(edit):
        modifiers = lines(size, lambda n: f"   m{n}: {{when: x > {n}, effects: [v +{edit}]}}")
        rule = "rules:\n r:\n  inputs: {x: {type: integer, min: 0}}\n  formulas: [v = x]\n"
        return f"{rule}  modifiers:\n{modifiers}sheets: {{r: {{Plain: {{x: 100}}}}}}\n"

    return diff_of(folder, write)


def diff_rows(folder, size):
    def write(edit):
        rows = lines(size, lambda n: f"item{n},{n + edit},{n % 7}")
        (folder / f"{edit}.csv").write_text(f"key,cost,weight\n{rows}")
        rule = "rules:\n r:\n  inputs: {item: {one_of: gear}}\n"
        return (
            f"tables: {{gear: {{rows: {edit}.csv}}}}\n{rule}  formulas: ['v = gear[item].cost']\n"
        )

    return diff_of(folder, write)


def diff_keys(folder, size):
    """Every row has another key."""

    def write(edit):
        rows = lines(size, lambda n: f"   item{edit}_{n}: {n}")
        rule = "rules: {r: {inputs: {item: {one_of: gear}}, formulas: ['v = gear[item]']}}"
        return f"tables:\n gear:\n  rows:\n{rows}{rule}\n"

    return diff_of(folder, write)


def measure(make, size):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "rulewright", *make(Path(folder), size)]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != (command[3] == "diff"):
        sys.exit(f"{make.__name__} of {size:,} failed")
    seconds, mebibytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024
    print(f"{make.__name__:15}{size:>8,}{seconds:>7.1f} s{mebibytes:>6} MiB", flush=True)


if __name__ == "__main__":
    kinds = [(chain, 500), (roster, 10_000), (copies, 1)]
    kinds += [(book, 1), (examples, 200), (inputs, 200), (table, 3000), (sweep, 500), (pool, 100)]
    kinds += [(samples, 100_000), (best, 6), (roster_xlsx, 2000), (roster_pages, 30)]
    kinds += [(diff_formulas, 40), (diff_modifiers, 500), (diff_rows, 1000), (diff_keys, 1000)]
    for make, size in kinds:
        if make.__name__.startswith(tuple(sys.argv[1:]) or ""):
            measure(make, size)
            measure(make, 10 * size)
