"""The `new` command."""

import hashlib
import os
import shlex
from pathlib import Path

import click

import rulewright
from rulewright.api.load import load
from rulewright.cli.files import write_whole
from rulewright.cli.output import Answer, answering
from rulewright.definitions.paths import Folder
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.wording import listed
from rulewright.documents.csv import CSV_SUFFIXES, is_csv
from rulewright.render import starters
from rulewright.render.lines import BLANK, text
from rulewright.sources.shipped import shipped_folder

_SCHEMAS = ".rulewright"
_YAML = (".yaml", ".yml")


@click.command()
@click.argument("file")
@click.argument("ruleset", required=False)
@click.argument("rule", required=False)
@answering
def new(file: str, ruleset: str | None, rule: str | None) -> Answer:
    """Start a ruleset, a variant of RULESET, or a blank sheet for its RULE.

    No file is ever overwritten. Schemas for your editor go in .rulewright beside FILE.

    \b
    Examples:
      rulewright new my-game.yaml
      rulewright new house-rules.yaml instant-fuzion
      rulewright new hero.yaml instant-fuzion character
      rulewright new party.csv instant-fuzion character
    """
    path = Path(file)
    suffixes = (*_YAML, *CSV_SUFFIXES) if rule else _YAML
    if path.suffix.lower() not in suffixes:
        hint = f"the file comes first, and ends in {listed(suffixes, 'or')}"
        raise InputError(f"`{file}` is not a name for a new {'sheet' if rule else 'ruleset'}", hint)
    title = path.absolute().parent.name if path.stem == "ruleset" else path.stem
    if ruleset is None:
        content, schemas = starters.starter_ruleset(title), _shipped_schemas("ruleset")
        steps = [["check", "--watch", file], ["odds", file, "feat.result", "who=Ada"]]
    elif rule is None:
        game = load(ruleset)._program.game
        content = starters.starter_variant(title, _as_seen_from(path.parent, ruleset), game)
        schemas = _shipped_schemas("variant", "ruleset")
        steps = [["check", "--watch", file], ["diff", ruleset, file]]
    else:
        content, schemas = _sheet(file, ruleset, rule)
        steps = [["eval", ruleset, rule, "--sheet", file]]
    written = _write(path, content, schemas)
    lines = [text(f"wrote {each}", "dim" if n else "green") for n, each in enumerate(written)]
    lines += [BLANK, text("Edit it, and try:")]
    lines += [text(shlex.join(["rulewright", *step]), "cyan", indent=2) for step in steps]
    return Answer(lambda _: lines, lambda: {"files": written})


def _shipped_schemas(*kinds: str) -> dict[str, str]:
    """Copies, since a path into an installation would not hold on another machine."""
    names = [f"{kind}.schema.json" for kind in kinds]
    folder = shipped_folder("schemas")
    return {f"{rulewright.__version__}/{n}": (folder / n).read_text("utf-8") for n in names}


def _sheet(file: str, ruleset: str, rule: str) -> tuple[str, dict[str, str]]:
    rules = load(ruleset)
    game, checked = rules._program.game, rules._rule(rule)
    if is_csv(file):
        header = starters.blank_roster(checked, "\t" if file.lower().endswith(".tsv") else ",")
        # Without a mark, Excel reads UTF-8 as the local code page.
        return header if header.isascii() else f"\ufeff{header}", {}
    schema = starters.sheet_schema(game, checked)
    # Named by its contents, so that a changed rule gets a new schema and none is overwritten.
    digest = hashlib.sha256(schema.encode()).hexdigest()[:8]
    return starters.blank_sheet(game, checked), {f"sheet-{digest}.schema.json": schema}


def _as_seen_from(folder: Path, ruleset: str) -> str:
    """`extends` takes paths from the variant's own folder."""
    parts = Folder().split_stack(ruleset)
    if not Folder().find_ruleset(parts[0]):
        raise InputError(f"a variant cannot extend `{ruleset}`", "give a shipped name or a path")

    def moved(part: str) -> str:
        if not (found := Folder().find_path(part)):
            return part
        try:
            return Path(os.path.relpath(found.resolve(), folder.resolve())).as_posix()
        except ValueError:  # It is on another drive.
            return found.resolve().as_posix()

    return "+".join(map(moved, parts))


def _write(path: Path, content: str, schemas: dict[str, str]) -> list[str]:
    """The first schema is the one that the file is wired to."""
    line = starters.schema_line(f"./{_SCHEMAS}/{next(iter(schemas))}") if schemas else ""
    files = {path: line + content}
    for name, schema in schemas.items():
        if not os.path.lexists(target := path.parent / _SCHEMAS / name):
            files[target] = schema
    for target, contents in files.items():
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
        except (OSError, ValueError):
            hint = "choose a folder that you can write to"
            raise InputError(f"cannot make the folder `{target.parent}`", hint) from None
        write_whole(target, contents, overwrite=False)
    return [each.as_posix() for each in files]
