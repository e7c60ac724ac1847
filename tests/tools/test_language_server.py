"""What a designer sees in an editor that uses yaml-language-server."""

import json
import re
from collections import defaultdict

import pytest

import rulewright
from rulewright.language.plain_values import as_json
from support import transcripts
from support.shipped import GAMES, ROOT

SCHEMAS = ROOT / "schemas"
SOURCES = {path.name: json.loads(path.read_bytes()) for path in SCHEMAS.glob("source/*.json")}
DEFINITIONS = {
    name: each
    for source in SOURCES.values()
    for name, each in source.get("definitions", {}).items()
}
RULE = "format: 1\nrules:\n r:\n  "


def meaning(schema):
    """Its own keywords, over those that it refers to."""
    link = schema.get("allOf", [schema])[0].get("$ref")
    return meaning(DEFINITIONS[link.rpartition("/")[2]]) | schema if link else schema


def keys_below(schema, path=(), above=()):
    """The path and the meaning of each key. A definition is not followed into itself."""
    schema = meaning(schema)
    if (description := schema["description"]) in above:
        return
    inner = dict(schema.get("properties", {}))
    yield from (((*path, key), meaning(each)) for key, each in inner.items())
    if free := schema.get("additionalProperties"):
        inner["some"] = free
        yield (*path, "some"), meaning(free)
    inner |= {0: schema["items"]} if "items" in schema else {}
    for step, each in inner.items():
        yield from keys_below(each, (*path, step), (*above, description))


def words(text):
    return re.findall(r"[^\W_]+|\|", text.replace("&emsp;", " "))


@pytest.mark.parametrize("name", SOURCES)
def test_each_key_shows_its_own_text(editor, name):
    wrong = []
    for path, schema in keys_below(SOURCES[name]):
        examples = schema.get("examples", [])
        for value in [*map(json.dumps, examples[:2]), ""]:
            steps = ["-" if step == 0 else f"{step}:" for step in path]
            text = "\n".join("  " * depth + step for depth, step in enumerate(steps))
            uri = editor.open(f"{text} {value}\n", SCHEMAS / name)
            shown = editor.at("hover", uri, len(path), 2 * len(path) - 1)["contents"]["value"]
            editor.send(method="textDocument/didClose", params={"textDocument": {"uri": uri}})
            said = re.split(r"Allowed Values:|Example:|Source: \[", shown)[0]
            is_own = words(said) == words(f"{schema['title']} {schema['description']}")
            if not is_own or shown.count("Example:") != len(examples):
                wrong.append((path, value, shown))
    assert not wrong, f"{len(wrong)} wrong, such as {wrong[0]}"


@pytest.mark.parametrize(
    ("kind", "text", "line", "said"),
    [
        ("ruleset", "format: 1\ntitel: A", 2, "Property titel is not allowed"),
        ("ruleset-part", "titel: A", 1, "Property titel is not allowed"),
        ("variant", "format: 1\nextends: a\ntitel: A", 3, "Property titel is not allowed"),
        ("variant-part", "add: {ruls: {}}", 1, "Property ruls is not allowed"),
        ("ruleset", "title: A", 1, 'Missing property "format"'),
        ("ruleset", "format: 1\ntitle: [A]", 2, 'Expected "string | number"'),
        ("ruleset", "format: 1\ntables: {t: {about: a}}", 2, 'Missing property "rows"'),
        ("ruleset", "format: 1\nscales: {s: []}", 2, "too few items"),
        ("ruleset", RULE + "formulas: [{formula: a = 1, unt: m}]", 4, "unt is not allowed"),
        ("ruleset", RULE + "inputs: {a: {type: text, mx: 6}}", 4, "mx is not allowed"),
        ("ruleset", RULE + "modifiers: {a: {when: b}}", 4, 'Missing property "effects"'),
        ("ruleset", RULE + "repeat: {next: []}", 4, "until"),
    ],
)
def test_a_mistake_gets_one_message_about_itself(editor, kind, text, line, said):
    [[(found_at, message)]] = editor.messages(editor.open(text, SCHEMAS / f"{kind}.schema.json"))
    assert said in message
    assert found_at == line or "Missing" in said


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("format: 1\n", {"title", "rules"}),
        (RULE + "inputs:\n   a:\n    ", {"type", "one_of", "min"}),
        (RULE + "inputs:\n   a:\n    type: integer\n    ", {"min", "about"}),
        (RULE + "inputs:\n   a: ", {"integer", "dice"}),
        (RULE + "formulas:\n   - formula: a = 1\n     ", {"about", "unit"}),
        (RULE + "modifiers:\n   a:\n    ", {"effects", "when"}),
        (RULE + "repeat:\n   ", {"until", "at_most", "next"}),
    ],
)
def test_keys_are_completed(editor, text, offered):
    lines = text.split("\n")
    uri = editor.open(text, SCHEMAS / "ruleset.schema.json")
    items = editor.at("completion", uri, len(lines), len(lines[-1]))["items"]
    assert offered <= {each["label"] for each in items}


def valid_texts():
    for path in [*ROOT.glob("rulesets/**/*.yaml"), *ROOT.glob("tests/examples/*.yaml")]:
        yield str(path), path.read_text("utf-8")
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        files = defaultdict(str)
        for block in transcripts.blocks(page.read_text("utf-8")):
            if block.language == "yaml":
                named = re.match(r"# (\S+\.yaml)(, continued)?\n", block.text)
                name = named[1] if named else ""
                files[name] = (files[name] if named and named[2] else "") + block.text
                yield f"{page.name}:{block.line}", re.sub("# yaml-language.*", "", files[name])


def test_valid_files_show_no_errors(editor):
    opened = {}
    for name, text in valid_texts():
        keys = set(re.findall(r"(?m)^(\w+):", text))
        kind = "variant" if keys & {"extends", "add", "change", "remove"} else "ruleset"
        schema = f"{kind}{'' if 'format' in keys else '-part'}.schema.json"
        if keys & SOURCES[schema]["properties"].keys() - {"name"}:  # The rest are sheets.
            opened[name] = editor.open(text, SCHEMAS / schema)
    found = dict(zip(opened, editor.messages(*opened.values()), strict=True))
    assert len(found) > 100
    assert {name: said for name, said in found.items() if said} == {}


@pytest.mark.parametrize("game", GAMES)
def test_a_shipped_sheet_fits_the_schema_that_new_writes(editor, run, tmp_path, game):
    opened = []
    for rule, sheets in rulewright.load(game).sheets.items():
        if sheets:
            run("new", blank := tmp_path / f"{rule}.yaml", game, rule)
            schema = tmp_path / re.search("schema=(.*)", blank.read_text("utf-8"))[1]
            opened += [editor.open(json.dumps(as_json(each)), schema) for each in sheets.values()]
    assert opened
    assert not any(editor.messages(*opened))
