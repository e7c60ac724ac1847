"""Reads a ruleset's files, its includes and all that it extends, as layers."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal

from rulewright.definitions import finding
from rulewright.definitions.collect import collect
from rulewright.definitions.model import Layer, entries, items, part, scalars, text_part, with_part
from rulewright.documents.files import read_source
from rulewright.documents.grids import is_grid
from rulewright.documents.nodes import Node, Scalar
from rulewright.documents.reader import read_document
from rulewright.documents.schema import validate
from rulewright.documents.table_files import read_rows
from rulewright.source import limits
from rulewright.source.diagnostics import Mistake, Report
from rulewright.source.spans import Source, Span
from rulewright.source.wording import suggest

Role = Literal["asked for", "extended", "included"]

_SECTIONS = "include|constants|scales|tables|rules|sheets|examples|notes|extends|remove|change|add"
_ANY_SECTION = re.compile(rf"""(^|[{{,])[ \t]*["']?(format|{_SECTIONS})["']?\s*:""", re.M)
_FORMAT = re.compile(r"""(^|[{,])[ \t]*["']?format["']?\s*:\s*["']?[0-9]""", re.M)


def lineage_of(layers: Iterable[Layer]) -> list[Layer]:
    """The layers with all their ancestors. A shared ancestor applies once."""
    return list(dict.fromkeys(each for layer in layers for each in layer.lineage))


def read_heading(path: Path) -> tuple[str, str]:
    """The `title` and `about` of a main file, without loading the ruleset."""
    try:
        document = read_document(read_source(path, str(path)), Report())
    except Mistake:
        document = None
    return _text(document, "title"), _text(document, "about")


def _text(document: Node | None, key: str) -> str:
    return "".join(found.text.strip() for found in scalars(part(document, key)))


class LayerReader:
    """`complete` turns false once a file is lost, when merging would only echo that loss."""

    def __init__(self, report: Report, name_of: Callable[[Path], str]) -> None:
        self.report = report
        self._name_of = name_of
        self.complete = True
        self._layers: dict[Path, Layer | None] = {}
        self._open: list[Path] = []
        self._files = 0

    def stack(self, text: str, folder: Path, wanted_at: Span | None = None) -> list[Layer]:
        """The layers that a name, a path or `base+one+two` stands for."""
        layers: list[Layer] = []
        for name in finding.split_stack(text, folder):
            place = wanted_at or Span(Source(name or text, ""), 0, 0)
            try:
                path = self._find(name, folder, layers, place)
                layer = self._layer(path, place, "extended" if wanted_at else "asked for")
                if layer and layers:
                    _require_variant(layer, layers[0], place)
            except Mistake as mistake:
                self._lose(mistake)
                break
            if not layer:
                break
            layers.append(layer)
        return layers

    def _lose(self, mistake: Mistake | None = None) -> None:
        self.complete = False
        if mistake:
            self.report.add(mistake.diagnostic)

    def _find(self, name: str, folder: Path, below: list[Layer], place: Span) -> Path:
        if below:
            named = finding.variants_beside(layer.file for layer in below[0].lineage)
            path, known, what = (
                finding.find_path(name, folder) or named.get(name),
                [*named],
                "variant",
            )
        else:
            path, known, what = (
                finding.find_ruleset(name, folder),
                finding.shipped_names(),
                "ruleset",
            )
        if path:
            return path
        if name and os.path.isdir(folder / name):
            message = f"the folder `{name}` has no `{finding.MAIN_FILE}`"
            raise Mistake(place, "missing-file", message, "add one, or name a file in the folder")
        otherwise = (
            f"check the path, or name one of: {', '.join(known)}" if known else "check the path"
        )
        hint = suggest(name, known + _neighbours(name, folder), otherwise)
        raise Mistake(place, "missing-file", f"there is no {what} or file `{name}`", hint)

    def _layer(self, path: Path, place: Span, role: Role) -> Layer | None:
        real = path.resolve()
        if real in self._open:
            loop = " -> ".join(each.name for each in [*self._open[self._open.index(real) :], real])
            hint = "a variant extends the ruleset below it, never one that extends it"
            raise Mistake(place, "cycle", f"these files extend each other: {loop}", hint)
        if real not in self._layers:
            self._open.append(real)
            try:
                self._layers[real] = self._read_layer(path, place, role)
            finally:
                self._open.pop()
        return self._layers[real]

    def _read_layer(self, path: Path, place: Span, role: Role) -> Layer | None:
        document = self._document(path, place, role)
        is_variant = part(document, "extends") is not None
        document = document and validate(
            document, "variant" if is_variant else "ruleset", self.report
        )
        if not document:
            self._lose()
            return None
        name, title, about = (_text(document, key) for key in ("name", "title", "about"))
        default_name = path.resolve().parent.name if path.name == finding.MAIN_FILE else path.stem
        credit = tuple(found.text.strip() for found in scalars(part(document, "credit")))
        layer = Layer(path, name or default_name, title, about, credit)
        for base in scalars(part(document, "extends")):
            layer.parents += self.stack(base.text, path.parent, base.span)
        layer.lineage = [*lineage_of(layer.parents), layer]
        self._absorb(layer, document, path, is_variant, {path.resolve()})
        return layer

    def _count_file(self, place: Span) -> None:
        self._files += 1
        if self._files > limits.FILES:
            message = f"a ruleset can have at most {limits.FILES} files, with all that it extends"
            raise Mistake(place, "limit", message, "join some of them")

    def _document(self, path: Path, place: Span, role: Role) -> Node | None:
        self._count_file(place)
        name = self._name_of(path)
        source = read_source(path, name, None if role == "asked for" else place)
        # Diagnostics quote lines, which must never be those of some other file of the user's.
        if not (_FORMAT if role == "extended" else _ANY_SECTION).search(source.text):
            hint = "a ruleset starts with `format: 1`, and has sections such as `rules:`"
            raise Mistake(place, "not-a-ruleset", f"`{name}` does not look like a ruleset", hint)
        return read_document(source, self.report)

    def _absorb(
        self, layer: Layer, document: Node, path: Path, is_variant: bool, seen: set[Path]
    ) -> None:
        added = part(document, "add") if is_variant else document
        layer.removals += scalars(part(document, "remove"))
        for own, section in ((layer.changes, part(document, "change")), (layer.additions, added)):
            own += collect(self._with_table_files(section, layer, path.parent), layer, self.report)
        layer.examples += items(part(document, "examples"))
        for name in scalars(part(document, "include")):
            try:
                included = _included_path(name, path.parent, layer.file.parent, seen)
                layer.parts.append(included)
                found = self._document(included, name.span, "included")
            except Mistake as mistake:
                self._lose(mistake)
                continue
            found = found and validate(
                found, "variant-part" if is_variant else "ruleset-part", self.report
            )
            if found:
                self._absorb(layer, found, included, is_variant, seen)
            else:
                self._lose()

    def _with_table_files(self, section: Node | None, layer: Layer, folder: Path) -> Node | None:
        """The section, with the rows of each CSV file in place of the file's name."""
        for key, table in entries(part(section, "tables")):
            if name := text_part(table, "rows"):
                try:
                    path = _table_path(name, folder, layer.file.parent)
                    self._count_file(name.span)
                    layer.parts.append(path)
                    source = read_source(path, self._name_of(path), name.span)
                    if rows := read_rows(source, name.span, self.report):
                        section = with_part(section, ("tables", key.text, "rows"), rows)
                    else:
                        self._lose()
                except Mistake as mistake:
                    self._lose(mistake)
        return section


def _table_path(name: Scalar, folder: Path, home: Path) -> Path:
    path = _included_path(name, folder, home, set()) if is_grid(name.text) else None
    # What a link leads to must be a table as well.
    if not path or not is_grid(os.path.realpath(path)):
        hint = "write each row on a line of its own, as `2..5: 1`, or name a .csv or .tsv file"
        raise Mistake(name.span, "not-a-table", f"`{name.text}` is not a CSV or TSV file", hint)
    return path


def _neighbours(name: str, folder: Path) -> list[str]:
    """Files beside a missing one, spelt as the designer would have to spell them."""
    parent = os.path.dirname(name)
    try:
        found = os.listdir(folder / parent)
    except (OSError, ValueError):
        return []
    is_alike = is_grid if is_grid(name) else lambda each: each.endswith(finding.SUFFIXES)
    return [os.path.join(parent, each) for each in found if is_alike(each)]


def _included_path(name: Scalar, folder: Path, home: Path, seen: set[Path]) -> Path:
    path = folder / name.text
    real = path if "\0" in name.text else Path(os.path.realpath(path))
    if not real.is_relative_to(home.resolve()):
        message = f"`{name.text}` is outside the ruleset's folder"
        hint = "move the file into the folder, or use `extends` to build on another ruleset"
        raise Mistake(name.span, "outside-folder", message, hint)
    if not os.path.isfile(path):
        hint = suggest(name.text, _neighbours(name.text, folder), "give its path from this file")
        raise Mistake(name.span, "missing-file", f"there is no file `{name.text}`", hint)
    if real in seen:
        message = f"`{name.text}` is already part of this ruleset"
        raise Mistake(name.span, "cycle", message, "include each file once")
    seen.add(real)
    return path


def _require_variant(layer: Layer, base: Layer, place: Span) -> None:
    if not set(layer.lineage) & set(base.lineage) or not layer.parents:
        roots = [each.name for each in layer.lineage if not each.parents]
        hint = f"it extends `{roots[0]}`" if layer.parents else "it has no `extends`"
        message = f"`{layer.name}` is not a variant of `{base.name}`"
        raise Mistake(place, "not-a-variant", message, f"{hint}; stack variants of one ruleset")
