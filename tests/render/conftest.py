import pytest

from support.markup import Markup


@pytest.fixture
def page(run, tmp_path):
    def page(*arguments):
        file = tmp_path / "page.html"
        result = run(*arguments, "--html", file)
        assert result.stdout == f"wrote {file}\n"
        return Markup(file.read_text(encoding="utf-8"))

    return page
