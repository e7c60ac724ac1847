"""The schemas, as editors and the loader use them, and the messages for what does not fit."""

import json
import runpy
from pathlib import Path

import pytest
from jsonschema import Draft7Validator
from referencing import Registry, Resource
from referencing.jsonschema import DRAFT7

from rulewright.diagnostics.messages import Report
from rulewright.diagnostics.spans import Source
from rulewright.documents.nodes import as_text_data
from rulewright.documents.schema import _typed, validate
from rulewright.documents.yaml_tree import read_document
from rulewright.sources.files import DISK
from rulewright.sources.shipped import shipped_folder

EXAMPLES = Path(__file__).parent.parent / "examples"
SCHEMAS = {
    path.name: json.loads(path.read_text("utf-8"))
    for path in shipped_folder("schemas").glob("*.schema.json")
}
REGISTRY = Registry().with_resources(
    (name, Resource.from_contents(schema)) for name, schema in SCHEMAS.items()
)
RULE = "rules:\n r:\n  "
VARIANT = "format: 1\nextends: base\n"


def checked(text, kind="ruleset-part"):
    """Also holds the quick validator to the verdict of a stock one, such as editors use."""
    report = Report()
    tree = read_document(Source("a.yaml", text), report)
    result = validate(tree, kind, report)
    stock = Draft7Validator({"$ref": f"{kind}.schema.json"}, registry=REGISTRY)
    assert stock.is_valid(_typed(tree)) == (not report.diagnostics)
    assert result is None or stock.is_valid(_typed(result))
    return result, report.diagnostics


def keys_in(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", {}).items()
        for part in DRAFT7.subresources_of(schema):
            yield from keys_in(part)


@pytest.mark.parametrize("name", SCHEMAS)
def test_the_schemas_for_editors_are_up_to_date(name):
    generated = runpy.run_path(shipped_folder("schemas") / "generate.py")["generated"]
    assert json.loads(generated(name)) == SCHEMAS[name], "run `python schemas/generate.py`"


@pytest.mark.parametrize("name", SCHEMAS)
def test_the_schemas_for_editors_hold_nothing_that_misleads_one(name):
    Draft7Validator.check_schema(SCHEMAS[name])
    parts = [SCHEMAS[name]]
    for schema in parts:
        parts += [each for each in DRAFT7.subresources_of(schema) if isinstance(each, dict)]
        assert schema.keys() <= Draft7Validator.META_SCHEMA["properties"].keys()
        assert isinstance(schema.get("type", ""), str)
        assert all(each.keys() == {"if", "then"} for each in schema.get("allOf", []))


@pytest.mark.parametrize("name", SCHEMAS)
def test_every_key_has_hover_text_and_examples(name):
    for key, schema in keys_in(SCHEMAS[name]):
        if schema is True:
            continue
        if "$ref" in schema:
            schema = REGISTRY.resolver(name).lookup(schema["$ref"]).contents
        assert len(schema["description"]) > 15 and schema["examples"], key


@pytest.mark.parametrize(("name", "kind"), [("tavern", "ruleset"), ("rowdy", "variant")])
def test_the_examples_fit(name, kind):
    assert checked(DISK.read(EXAMPLES / f"{name}.yaml", name).text, kind)[1] == []


@pytest.mark.parametrize(
    "text",
    [
        "rules: {r: {}}",
        "about: 2020\nnotes: {n: {source: [A, 2], unit: m}}",
        "constants: [{formula: A = 1, ruling: as printed}]",
        "scales: {s: {rungs: [1], about: a}}",
        "tables: {t: {rows: {1: [a, 2], 2: {b: {c: true}}}}}",
        RULE + "inputs: {a: {list_of: {list_of: {one_of: [1, b]}}, default: []}}",
        RULE + "modifiers: ['a: x -1', b: [x -1], c: {when: true, effects: x = 1}]",
        RULE + "constraints: {a: true}\n  repeat: {at_most: " + "9" * 9000 + "}",
        "examples: [{name: 1, rule: r, odds: {x: {1: 0.5, 2: 1/2}}}]",
    ],
    ids=lambda text: text[:40],
)
def test_fitting_shapes(text):
    assert checked(text)[1] == []


@pytest.mark.parametrize(
    ("text", "code", "line", "column", "words"),
    [
        ("- a", "wrong-shape", 1, 1, "not a list"),
        ("rules:\n\nabout: a", "missing-value", 1, 1, "`rules` has no value"),
        ("title: a", "unknown-key", 1, 1, "main file"),
        ("description: a", "unknown-key", 1, 1, "did you mean `about`?"),
        ("constants:\n- X = if a: b", "colon-in-formula", 2, 3, "then"),
        ("constants:\n- Defense: 2 * P", "colon-in-formula", 2, 3, "`Defense = 2 * P`"),
        ("constants:\n- formla: X = 2", "unknown-key", 2, 3, "`formula`?"),
        ("constants:\n- about: a", "missing-key", 2, 3, "needs `formula`"),
        ("constants:\n  -A = 1", "wrong-shape", 2, 3, "space after"),
        ("constants:\n  A: 1", "wrong-shape", 2, 3, "`- Name = ...`"),
        ("scales: {s: []}", "empty-list", 1, 13, "rungs"),
        ("scales: {s: [A: 1]}", "wrong-shape", 1, 14, "`NAME = number`"),
        ("tables: {t: {1: 2, 3: 4}}", "missing-key", 1, 10, "under `rows:`"),
        ("tables: {t: {rows: {1: ~}}}", "missing-value", 1, 24, "`1` has no value"),
        (RULE + "inputs: {a: {type: text, mx: 6}}", "unknown-key", 3, 28, "`max`?"),
        (RULE + "inputs: {a: {typ: text}}", "unknown-key", 3, 16, "`type`?"),
        (RULE + "inputs: {a: {min: 1}}", "missing-key", 3, 12, "`one_of`"),
        (RULE + "inputs: {a: {type: b, one_of: c}}", "conflicting-keys", 3, 25, "just one"),
        (RULE + "inputs: {a: [A, B]}", "wrong-shape", 3, 15, "one_of"),
        (RULE + "inputs: {a: {list_of: {one_of: []}}}", "empty-list", 3, 34, "choices"),
        (RULE + "modifiers: {a: -2}", "wrong-shape", 3, 18, "name of the value"),
        (RULE + "modifiers: {a: {when: b}}", "missing-key", 3, 15, "`effects`"),
        (RULE + "repeat: {next: []}", "missing-key", 3, 3, "`until` or `at_most`"),
        (RULE + "repeat: {until: a, next: [b: 1]}", "colon-in-formula", 3, 29, "`b = 1`"),
        ("examples:\n- name: a", "missing-key", 2, 3, "needs `rule`"),
    ],
)
def test_one_mistake_gives_one_message(text, code, line, column, words):
    _, found = checked(text)
    assert [(d.code, d.line, d.column) for d in found] == [(code, line, column)]
    assert words in f"{found[0].message} {found[0].hint}"


@pytest.mark.parametrize(
    ("kind", "text", "code", "line", "words"),
    [
        ("ruleset", "name: a", "missing-key", 1, "`format: 1`"),
        ("ruleset", "format: 2\nnovelty: a", "unknown-format", 1, "reads format `1`"),
        ("ruleset", "format: true", "wrong-shape", 1, "`format: 1`"),
        ("ruleset", "format: 1\nadd: {}", "unknown-key", 2, "add `extends`"),
        ("variant", "format: 1\nadd: {}", "missing-key", 1, "add `extends:`"),
        ("variant", VARIANT + "rules: {}", "unknown-key", 3, "under `add`"),
        ("variant", VARIANT + "add: {tables: {t: {about: a}}}", "missing-key", 3, "`rows`"),
        ("variant-part", "change: {tables: {t: {}}}\nextends: a", "unknown-key", 2, "main file"),
    ],
)
def test_top_level_mistakes(kind, text, code, line, words):
    _, found = checked(text, kind)
    assert [(d.code, d.line) for d in found] == [(code, line)]
    assert words in f"{found[0].message} {found[0].hint}"


def test_unknown_keys_are_dropped_so_that_checking_can_go_on():
    tree, found = checked("abut: a\nconstants: [B = 2, {formula: A = 1, unt: m}]")
    assert len(found) == 2
    assert as_text_data(tree) == {"constants": ["B = 2", {"formula": "A = 1"}]}


def test_no_tree_when_the_unknown_key_was_needed():
    assert checked("tables: {t: {row: {1: 2}}}")[0] is None
