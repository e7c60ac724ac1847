import pytest
from markdown_it import MarkdownIt

from support import hostile
from support.markup import Markup

OUR_ATTRIBUTES = {"lang", "charset", "name", "content", "http-equiv", "class", "id", "href", "open"}
OUR_ATTRIBUTES |= {"style", "title", "role", "aria-label", "scope"}


def require_harmless(found):
    assert hostile.EVIL in found.text
    assert not {"script", "img"} & {tag for tag, _ in found.tags}
    assert {name for _, attributes in found.tags for name in attributes} <= OUR_ATTRIBUTES
    assert all(link.startswith("#") for link in found.values("href"))
    assert "\u202e" not in found.html


@pytest.mark.parametrize("kind", hostile.KINDS)
def test_text_stays_text_in_a_page(page, tmp_path, kind):
    require_harmless(page(*hostile.commands(tmp_path)[kind]))


@pytest.mark.parametrize("kind", ["book", "variant"])
def test_text_stays_text_in_markdown(run, tmp_path, kind):
    written = run(*hostile.commands(tmp_path)[kind]).output
    found = Markup(MarkdownIt().enable("table").render(written))
    require_harmless(found)
    assert "<strong>b</strong>" not in found.html
    assert [tag for tag, _ in found.tags if tag in ("h1", "pre")] == ["h1"]
