"""Runs every example in the README and the docs, each page in a folder of its own.

- A `yaml` block that starts with `# name.yaml` writes that file, and one that starts with
  `# name.yaml, continued` adds to it. Any other is an excerpt of a shipped ruleset, or else a
  ruleset that must load and pass its examples.
- A `csv` block has its file's name as the title above its header, and writes that file.
- A `console` block holds commands with their output, where a line `...` stands for any lines.
  `REFRESH_DOCS=1 pytest tests/test_docs.py` records anew those that differ.
- `pycon` blocks are doctests that share their names. One that needs Dask runs only if it is there.
- Tables headed `Expression | Value`, `Expression | Range` and `Refused` are worked out.
"""

import doctest
import importlib.util
import json
import os
import re
from pathlib import Path

import pytest

import rulewright
from rulewright.cli.main import main
from rulewright.language.builtins import FUNCTIONS
from rulewright.syntax.advice import KEYWORDS
from support import transcripts
from support.transcripts import code_in, rows

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FILE_NAME = re.compile(r"# ([\w./-]+\.yaml)(, continued)?\n")
LANGUAGES = {"yaml", "csv", "console", "pycon", "python", "sh", "text", ""}

each_page = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def is_shipped(excerpt):
    def flat(text):
        return "\n" + "\n".join(line.strip() for line in text.strip().splitlines()) + "\n"

    return any(flat(excerpt) in flat(read(file)) for file in ROOT.glob("rulesets/**/*.yaml"))


class Reader:
    """Does what a page says, from top to bottom."""

    def __init__(self, path, run):
        self.path, self.run = path, run
        self.names = {}
        self.untried = set()
        self.stale = []

    def yaml(self, block):
        if named := FILE_NAME.match(block.text):
            file = Path(named[1])
            file.parent.mkdir(parents=True, exist_ok=True)
            before = file.read_text(encoding="utf-8") if named[2] else ""
            file.write_text(before + block.text, encoding="utf-8")
            if "format: 1" in before + block.text:
                self.untried.add(named[1])
        elif not is_shipped(block.text):
            heading = "" if "format: 1" in block.text else "format: 1\n"
            file = Path(f"line-{block.line}.yaml")
            file.write_text(heading + block.text, encoding="utf-8")
            self.require_passing(file)

    def csv(self, block):
        Path(block.text.partition("\n")[0]).write_text(block.text, encoding="utf-8")

    def console(self, block):
        self.untried -= {name for name in self.untried if name in block.text}
        for command in transcripts.commands(block):
            assert command.words[0] == "rulewright"
            printed = self.run(*command.words[1:], prog_name="rulewright").output
            if not command.matches(printed):
                self.stale.append((command, printed))

    def python(self, block):
        assert set(re.findall(r"rulewright\.(\w+)", block.text)) <= set(rulewright.__all__)
        assert "._" not in block.text and "from rulewright" not in block.text
        exec(block.text, self.names)

    def pycon(self, block):
        if "from dask" in block.text and not importlib.util.find_spec("distributed"):
            return
        test = doctest.DocTestParser().get_doctest(
            block.text, self.names, self.path.name, str(self.path), block.line
        )
        report = []
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
        runner.run(test, out=report.append, clear_globs=False)
        self.names = test.globs
        assert not report, "".join(report)

    def require_passing(self, file):
        result = self.run("test", file)
        assert result.exit_code == 0, result.output


@each_page
def test_blocks(path, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("COLUMNS", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    page, reader = read(path), Reader(path, run)
    for block in transcripts.blocks(page):
        assert block.language in LANGUAGES, f"nothing runs the block at line {block.line}"
        if follow := getattr(reader, block.language, None):
            follow(block)
    for file in sorted(reader.untried):
        reader.require_passing(file)
    for command, printed in reversed(reader.stale):
        assert os.environ.get("REFRESH_DOCS") or printed == command.output, command.words
        page = page[: command.start] + printed + page[command.start + len(command.output) :]
        path.write_text(page, encoding="utf-8")


@each_page
def test_tables(path, run):
    page = read(path)
    for expression, value, *_ in rows(page, "Expression", "Value"):
        assert run("roll", *code_in(expression)).output == f"{code_in(value)[0]}\n", expression
    for expressions, ends, *_ in rows(page, "Expression", "Range"):
        for expression in code_in(expressions):
            odds = rulewright.odds(expression)
            assert f"{min(odds)} to {max(odds)}" == ends, expression
    for expressions, *_ in rows(page, "Refused"):
        for expression in code_in(expressions):
            assert run("roll", expression).exit_code == 2, expression


@each_page
def test_links(path):
    for link in transcripts.links(read(path)):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        assert target.exists(), link
        assert not anchor or anchor in transcripts.anchors(read(target)), link


def test_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in PAGES[1:]} <= set(transcripts.links(read("README.md")))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_has_an_example_and_its_own_words(name):
    found = [
        row[-1] for row in rows(read("docs/expressions.md"), "Expression") if f"{name}(" in row[0]
    ]
    assert any(meaning.startswith(FUNCTIONS[name].about) for meaning in found)


def test_keywords_are_listed():
    listed = re.search(r"The keywords are (.*?)\.", read("docs/expressions.md"), re.S)
    assert set(code_in(listed[1])) == KEYWORDS


def test_every_key_of_the_format_is_documented():
    def keys(node):
        if isinstance(node, dict):
            yield from node.get("properties", ())
            for inner in node.values():
                yield from keys(inner)

    schemas = [json.loads(read(file)) for file in ROOT.glob("schemas/*.json")]
    wanted = {key for schema in schemas for key in keys(schema)}
    pages = read("docs/format.md") + read("docs/tables.md") + read("docs/book.md")
    words = re.findall(r"\w+", " ".join(code_in(transcripts.prose(pages))))
    assert wanted <= set(words)


def test_every_public_name_is_documented():
    pages = read("docs/api.md") + read("docs/best.md") + read("docs/diff.md")
    words = set(re.findall(r"\w+", " ".join(code_in(transcripts.prose(pages)))))
    for name in rulewright.__all__:
        public = getattr(rulewright, name)
        members = set()
        if isinstance(public, type):
            members = {*vars(public), *public.__annotations__} - set(dir(public.__base__))
        assert {name, *(each for each in members if not each.startswith("_"))} <= words


def test_every_command_and_flag_is_documented():
    page = read("docs/commands.md")
    assert set(main.commands) <= transcripts.anchors(page)
    for command in [main, *main.commands.values()]:
        flags = [flag for each in command.params for flag in each.opts if flag.startswith("-")]
        assert [flag for flag in flags if f"`{flag}" not in page] == []
