"""Whatever the text, there is a tree or a well-formed message, and never a traceback."""

import re
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Source
from rulewright.documents.nodes import Entries, Items
from rulewright.documents.schema import validate
from rulewright.documents.yaml_tree import read_document
from rulewright.sources.decode import decode

EXAMPLE = (Path(__file__).parent.parent / "examples" / "tavern.yaml").read_text("utf-8")
PIECES = [
    *"ab1 \n\t\xa0:-,[]{}()\"'\\#&*!|>?%@=",
    *["\n  ", ": ", "- ", "\n- ", "---", "...", "&a ", "*a", "\\u00e9", ",000", "<<", "~", "a: "],
]
fragments = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def scalars(node):
    if isinstance(node, Entries):
        for child in (*node.keys.values(), *node.values.values()):
            yield from scalars(child)
    elif isinstance(node, Items):
        for child in node.items:
            yield from scalars(child)
    else:
        yield node


def survives(text):
    report = Report()
    tree = read_document(Source("a.yaml", text), report)
    assert tree is not None or report.error_count
    if tree is not None:
        for scalar in scalars(tree):
            value, span, offsets = scalar.excerpt
            if offsets is None:
                assert span.text == value
                continue
            assert len(offsets) == len(value) + 1
            for character, at in zip(value, offsets, strict=False):
                assert character.isspace() or text[at] in (character, "\\")
        assert validate(tree, "ruleset", report) is not None or report.error_count
    for found in report.diagnostics:
        assert re.fullmatch(r"[a-z]+(-[a-z]+)*", found.code)
        assert found.hint and str(found)
        assert not found.message[0].isupper() and not found.message.endswith(".")


@seeded
@given(st.text() | fragments)
def test_any_text(text):
    survives(text)


@settings(seeded, max_examples=60)
@given(st.integers(0, len(EXAMPLE)), st.integers(0, 12), fragments)
def test_any_slip_in_a_real_file(at, lost, typed):
    survives(EXAMPLE[:at] + typed + EXAMPLE[at + lost :])


@seeded
@given(st.binary())
def test_any_bytes(data):
    with suppress(Mistake):
        survives(decode(data, "a.yaml").text)
