"""Exit statuses, JSON keys and CSV headers stay. `RELEASE=1` adds today's to the record.

The commands are those of released_output.txt. To pin another, add its `$` line and release.
"""

import csv
import json
import os
import shlex
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

RECORD = Path(__file__).with_name("released_output.txt")
TYPES = {
    dict: "object",
    list: "list",
    str: "string",
    bool: "boolean",
    int: "number",
    float: "number",
    type(None): "null",
}
# Which case a search comes upon is no promise, so neither are the names of its inputs.
SEARCHED = ("found.inputs", "effects[].inputs", "one_sided.old", "one_sided.new")
VARIANT = "format: 1\nextends: ferry\n"
# Not among the frozen files, as these are faulty or only serve as the other side of a diff.
EXTRAS = {
    "broken.yaml": "format: 1\nrules: {r: {formulas: [speed = 1, a = sped]}}",
    "unused.yaml": "format: 1\nconstants: [IDLE = 1]",
    "failing.yaml": VARIANT + "examples: [{name: x, rule: pilot, inputs: Bo, expect: {Load: 0}}]",
    "bad.csv": "name,Skill\nAda,3\nBo,lots",
    "fails.yaml": VARIANT + "change: {rules: {crossing: {formulas: [fare = 1 // (0 * cargo)]}}}",
    "dicey.yaml": VARIANT + "change: {rules: {crossing: {constraints: {afloat: roll > 2}}}}",
    "option.yaml": VARIANT
    + "add: {rules: {crossing: {inputs: {rush: {type: boolean, default: false}},"
    + " modifiers: {rush: fare +1}}}}",
    "other.yaml": "format: 1\nrules: {run: {formulas: [{formula: far = d6, topic: speed}]}}",
}


def read_record():
    """Each command's facts, as pairs: a line `place -> a | b` holds (place, a) and (place, b)."""
    record = {}
    for line in filter(None, RECORD.read_text("utf-8").splitlines()):
        if line.startswith("$ "):
            facts = record[line[2:]] = set()
        else:
            place, found = line.strip().split(" -> ")
            facts.update((place, each) for each in found.split(" | "))
    return record


def write_record(record):
    lines = []
    for command, facts in record.items():
        places = defaultdict(list)
        for place, each in sorted(facts):
            places[place].append(each)
        lines += [f"$ {command}", *(f"  {p} -> {' | '.join(places[p])}" for p in places), ""]
    RECORD.write_text("\n".join(lines), "utf-8")


def shape(value, place):
    if place.endswith(SEARCHED):
        return
    if isinstance(value, dict):
        for key, each in value.items():
            yield place, f"{key}: {TYPES[type(each)]}"
            yield from shape(each, f"{place}.{key}")
    elif isinstance(value, list):
        for each in value:
            if not isinstance(each, dict):
                yield f"{place}[]", TYPES[type(each)]
            yield from shape(each, f"{place}[]")


def facts_of(command, done):
    yield "exit", str(done.exit_code)
    if "--json" in command:
        answer = json.loads(done.stdout)
        yield from shape(answer, "json")
        if "error" in answer:
            yield "kind of error", answer["error"]["kind"]
    if "--csv" in command:
        # A spreadsheet finds a column by its place, so new ones go at the end.
        header = next(csv.reader(done.stdout.splitlines()))
        yield from (("header", f"{place:02} {name}") for place, name in enumerate(header, 1))


@pytest.mark.parametrize("command", read_record())
def test_nothing_released_is_gone(command, run, write, tmp_path, monkeypatch):
    shutil.copytree(RECORD.with_name("format_1"), tmp_path, dirs_exist_ok=True)
    for name, text in EXTRAS.items():
        write(name, text)
    monkeypatch.chdir(tmp_path)
    record, today = read_record(), set(facts_of(command, run(*shlex.split(command))))
    assert sorted(record[command] - today) == []
    if os.environ.get("RELEASE"):
        write_record(record | {command: today})
    else:
        assert record[command], "nothing is recorded for this command yet"
