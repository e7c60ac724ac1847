"""With libyaml or without it, a text gives the same tree, places and messages."""

from pathlib import Path
from random import Random

import pytest

from rulewright.diagnostics.messages import Report
from rulewright.diagnostics.spans import Source
from rulewright.documents import yaml_events
from rulewright.documents.nodes import Entries, Items
from rulewright.documents.yaml_tree import read_document
from rulewright.sources.shipped import shipped_folder

pytestmark = pytest.mark.skipif(yaml_events.CParser is None, reason="no libyaml here")

LINES = (Path(__file__).parent.parent / "examples" / "tavern.yaml").read_text("utf-8").split("\n")
PIECES = [
    *"ab1 \n\t:-,[]{}\"'\\#&*!|>?%@é🎲“”\u3000",
    *["\n  ", ": ", "- ", "\n- ", "? ", "---", "\n...", "&a ", "*a", "\\u00e9", "''", "|\n ", " #"],
]


def located(node):
    if isinstance(node, Entries):
        return node.span, [(located(node.keys[k]), located(v)) for k, v in node.values.items()]
    if isinstance(node, Items):
        return node.span, tuple(map(located, node.items))
    return node and (node.excerpt, node.plain)


def read(source):
    report = Report()
    return located(read_document(source, report)), [str(each) for each in report.diagnostics]


def assert_read_alike(text):
    source = Source("a.yaml", text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(yaml_events, "CParser", None)
        pure = read(source)
    assert read(source) == pure, text


@pytest.mark.parametrize(
    "text",
    [
        "a: “b”",
        "a: |#\n b",
        "a: >\n \n  b",
        "|\n# a",
        "['a':]",
        "['a':\u3000]",
        "- a\n...\n...",
        "- &a: b\n- *a",
        "%YAML 1.1\n---\n[a?]",
        "a: [b:c, d?]",
        'a: "\\ud83c\\udfb2"',
        "a: \ud83c",
        "🎲: [é, b]",
        "[" * 100_000,
        "- " * 100_000,
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_where_the_parsers_part(text):
    assert_read_alike(text)


def test_a_shipped_ruleset_is_read_the_quick_way():
    for path in (shipped_folder("rulesets") / "cyberpunk-rating").glob("*.yaml"):
        text = path.read_text("utf-8")
        assert yaml_events.suits_libyaml(text)
        assert_read_alike(text)


def test_scraps_and_slips():
    random = Random(1)
    for _ in range(1500):
        first = random.randrange(len(LINES))
        text = "\n".join(LINES[first : first + random.randrange(4)])
        at = random.randint(0, len(text))
        typed = "".join(random.choices(PIECES, k=random.randint(1, 3 if text else 8)))
        assert_read_alike(text[:at] + typed + text[at:])
