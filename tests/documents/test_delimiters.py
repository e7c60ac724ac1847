"""Tables whose delimiter `csv.Sniffer` or CleverCSV gets wrong, or does not find."""

import pytest

from rulewright.diagnostics.spans import Source
from rulewright.documents.csv import readings


@pytest.mark.parametrize(
    ("text", "delimiter"),
    [
        ("key;weight, kg\nBow;0,5\n", ";"),
        ("key;cost;weight\nAxe;5\n", ";"),
        ("key\tweight, kg\nAxe\tlong, heavy\n", "\t"),
        ("key\tweight, kg\nGiant's club\tlong, heavy\n", "\t"),
    ],
)
def test_the_delimiter_is_found(text, delimiter):
    assert readings(Source("a.csv", text))[0].delimiter == delimiter
