"""What the reader accepts, what it refuses, and where it points."""

import json

import pytest

from rulewright.diagnostics.messages import Report
from rulewright.diagnostics.spans import Source
from rulewright.documents.nodes import as_text_data
from rulewright.documents.yaml_tree import read_document


def read(text, name="a.yaml"):
    report = Report()
    return read_document(Source(name, text), report), report.diagnostics


def clean(text, name="a.yaml"):
    tree, found = read(text, name)
    assert found == []
    return tree


MISTAKES = [
    # Read without complaint by YAML, but not as meant.
    ("a: {hit: max(1, x), b: 2}", "split-at-comma", 1, 10, '`"max(1, x)"`'),
    ("a: [b, max(1,000, f(x, y))]", "split-at-comma", 1, 8, "quotes"),
    ("a: [(1 + 2, 3]", "unpaired-bracket", 1, 5, "missing bracket"),
    ("a: [5, 1,000,000]", "comma-in-number", 1, 8, "`1000000`"),
    ("a: {cost: 1,000}", "comma-in-number", 1, 11, "`1, 000`"),
    ("a: {b:1}", "missing-space", 1, 5, "`b: 1`"),
    ("a: {name}", "missing-value", 1, 5, "`name: ...`"),
    ("a: {about: Hello, you}", "missing-value", 1, 19, "comma"),
    ("a: >5\nb: 1", "special-character", 1, 4, '`">5"`'),
    ("a: !flag", "special-character", 1, 4, "`not`"),
    ("a: !!str 'b'", "special-character", 1, 4, "quotes"),
    ("a: &b c", "special-character", 1, 4, '`"&b c"`'),
    ("a: *2", "special-character", 1, 4, "before the `*`"),
    ("a: rule #1", "cut-by-comment", 1, 9, "quotes"),
    ("a: #1", "cut-by-comment", 1, 4, "quotes"),
    ("formulas:\n- A = 1\n  - B = 2", "joined-lines", 3, 3, "line its `-` up"),
    ("next:\n- A = 1\n -B = 2", "joined-lines", 3, 2, "space"),
    ("formulas:\n- formula: A = 1\n    - B = 2", "joined-lines", 3, 5, "line its"),
    ("formulas:\n- A = 1\n  - formula: B = 2", "joined-lines", 3, 3, "line its"),
    ("remove:\n- a\n  - b", "joined-lines", 3, 3, "line its"),
    # Keys, documents and sizes.
    ("a: 1\n'a': 2", "duplicate-key", 2, 2, "rename"),
    ("[a]: 1", "bad-key", 1, 1, "one name"),
    (": 1", "bad-key", 1, 1, "name"),
    ("a: &x {b: 1}\nc: {<<: *x}", "merge-key", 2, 5, "`extends`"),
    ("a: 1\n---\nb: 1", "several-documents", 2, 1, "`---`"),
    ("&a [*a]", "endless-alias", 1, 5, "write"),
    ("", "empty-file", 1, 1, "save"),
    ("# soon\n---\n", "empty-file", 1, 1, "save"),
    ("a: b\x01", "invisible-character", 1, 5, "delete"),
    ("[" * 50_000, "too-deep", 1, 41, "brackets"),
    ("- " * 50_000, "too-deep", 1, 81, "brackets"),
    ("- &a " + "[" * 30 + "]" * 30 + "\n- " + "[" * 30 + "*a" + "]" * 30, "too-deep", 2, 33, ""),
    # Refused by YAML, in other words.
    ('when: "Killing" in effects', "value-goes-on", 1, 7, '`("Killing" in effects)`'),
    ('- "a" * 2', "value-goes-on", 1, 3, "round brackets"),
    ('a: {when: "K" in e}', "value-goes-on", 1, 11, '`("K" in e)`'),
    ("a: [1, 2] + b", "value-goes-on", 1, 4, "`([1, 2] + b)`"),
    ("a: [1,\n  2] + b", "value-goes-on", 1, 4, "round brackets"),
    ("message: {spent} too many", "value-goes-on", 1, 10, '`"{spent} too many"`'),
    ("a: 'it's'", "value-goes-on", 1, 4, "apostrophe"),
    ("a: b: c", "colon-in-value", 1, 5, '`"b: c"`'),
    ("a: if b: c", "colon-in-value", 1, 8, "then"),
    ("a: [weapons[kind].x, 2]", "bracket-in-value", 1, 5, '`"weapons[kind].x"`'),
    ("a:\n\tb: 1", "tab-indent", 2, 1, "spaces"),
    ("a: 1\n  b: 2", "bad-indent", 2, 3, "line it up"),
    ("a:\n    b: 1\n  c: 2", "bad-indent", 3, 3, "same column"),
    ("a:1\nb: 2", "missing-space", 1, 1, "`a: 1`"),
    ("a:\n  - A = 1\n  -B = 2\n", "missing-space", 3, 3, "`- B = 2`"),
    ("a: 1\nb\n", "missing-colon", 2, 1, "`:`"),
    ("a: [1, 2\nb: 3\n", "unclosed-bracket", 1, 4, "`]`"),
    ("a: [1, 2}", "unclosed-bracket", 1, 9, "`]`"),
    ('a: "x\nb: 2', "unclosed-quote", 1, 4, "end the text"),
    ('a: "x\nb: "y"\n', "unclosed-quote", 1, 4, "end the text"),
    ('a: "b\\q"', "bad-escape", 1, 6, "backslash"),
    ('a: "\\UFFFFFFFF"', "bad-escape", 1, 5, "backslash"),
    ('a: "\\ud800"', "bad-escape", 1, 5, "itself"),
    ("a: >= 5", "special-character", 1, 4, "before the `>`"),
    ("a: [>5]", "special-character", 1, 5, "before the `>`"),
    ("a: @b", "special-character", 1, 4, "quotes"),
    ("a: - 1", "misplaced-dash", 1, 4, "`-1`"),
    ("a: [1,,2]", "missing-value", 1, 7, "comma"),
    ("a: {x: 1 y: 2}", "missing-comma", 1, 11, "comma"),
    ("a: [1]]", "stray-character", 1, 7, "remove"),
    ("%YAML 1.3\n---\na: 1", "unreadable-line", 1, 1, "name: value"),
]


@pytest.mark.parametrize(
    ("text", "code", "line", "column", "hint"), MISTAKES, ids=lambda v: str(v)[:20]
)
def test_one_mistake_gives_one_message(text, code, line, column, hint):
    _, found = read(text)
    assert [(d.code, d.line, d.column) for d in found] == [(code, line, column)]
    assert hint in found[0].hint


@pytest.mark.parametrize(
    "text",
    [
        "a: [1,2,100]",
        "a: [1, 000, 1000,2000, 0.5,100]",
        "a: {1: 5,100: 6}",
        'a: [f(x), "max(1, x)", ":)", b == ")"]',
        "a: {b: , 'c' : 1}",
        "a: b # 1 is enough\nc: d #note\ne: 'f' #1",
        "a: >2\n   text",
        "formulas:\n- A = 1\n  - penalty\n  - bonus == 2",
        "about: text\n  - and more",
        "---\na: [b: 1]\n...\n",
    ],
)
def test_no_false_alarm(text):
    clean(text)


def test_mistakes_are_found_together_even_before_an_unreadable_line():
    _, found = read("a: [1,000]\nb: {c}\nd: !e\nf: g: h")
    assert [d.line for d in found] == [1, 2, 3, 4]


def test_a_misread_file_gives_no_tree():
    assert read("a: {hit: max(1, x)}")[0] is None


def test_a_duplicate_keeps_the_first_and_shows_both():
    tree, (found,) = read("a: 1\nb: 2\na: 3")
    assert as_text_data(tree) == {"a": "1", "b": "2"}
    assert "a.yaml:1:1: first written here" in str(found)


def test_aliases():
    tree = clean("a: &x # shared\n  b: &y 1\nc: *x\nd: *y")
    assert as_text_data(tree) == {"a": {"b": "1"}, "c": {"b": "1"}, "d": "1"}
    assert (tree.values["c"].span.line, tree.values["d"].span.text) == (2, "1")


def test_aliases_count_as_what_they_repeat():
    lines = [f"- &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(9)]
    tree, found = read("\n".join(["- &a0 x", *lines]))
    assert (tree, [d.code for d in found]) == (None, ["too-many-values"])


def test_invisible_spaces_read_as_the_clean_file_would():
    text = "a:\xa0\t\n\xa0\xa0b:\xa01\t\n\t\n  c:\t[1,\xa02]\t# note\n  d:\n  -\xa0x \t\n"
    assert as_text_data(clean(text)) == {"a": {"b": "1", "c": ["1", "2"], "d": ["x"]}}


@pytest.mark.parametrize("layout", [{"indent": "\t"}, {"indent": 2}, {"separators": (",", ":")}])
def test_json(layout):
    data = {"a": [1, 200, 300], "b": {"c": None, "d": True, "e": -0.5}, "é": '🎲 "x"\n/ #1'}
    assert as_text_data(clean(json.dumps(data, **layout), "a.json")) == {
        "a": ["1", "200", "300"],
        "b": {"c": None, "d": "true", "e": "-0.5"},
        "é": data["é"],
    }


@pytest.mark.parametrize(
    "value",
    [
        "1 + TARGET + 2",
        "1 +  \n    TARGET\n\n    + 2",
        "'it''s ''a'' TARGET'",
        "'TARGET'",
        '"\\"a\\" \\u00e9\\t\\\\ TARGET"',
        '"a \\\n   \\ b\n\n  \\ \n TARGET"',
        '"\\ud83c\\udfb2 TARGET"',
        "> # TARGET\n  one\n  two\n\n    three TARGET\n",
        "|-\n\n  one\n    TARGET\n  two\n",
        "1\xa0+\tTARGET",
    ],
)
def test_the_caret_falls_under_the_word(value):
    text = f"before: 1\nkey: {value}\nafter: 2"
    excerpt = clean(text).values["key"].excerpt
    start = excerpt.text.index("TARGET")
    span = excerpt.locate(start, start + 6)
    assert (span.start, span.text) == (text.rindex("TARGET"), "TARGET")


def test_spans_of_collections_and_empty_values():
    tree = clean("a:\n\n# note\nb: [1, c: 2]\nd:\n  - 'x'\n\ne: 1")
    assert (tree.values["a"].span.line, tree.values["a"].span.column) == (1, 3)
    assert tree.values["b"].span.text == "[1, c: 2]"
    assert tree.values["b"].items[1].span.text == "c: 2"
    assert tree.values["d"].span.text == "- 'x'"
