"""A ruleset with some constants or cells set, or with one more variant on it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from rulewright.api.analysis import program_from
from rulewright.api.what_if_values import SOURCE, settings_for
from rulewright.checker.check_game import check_game
from rulewright.checker.check_what_if import check_what_if
from rulewright.checker.coerce_inputs import shown
from rulewright.definitions.definition import Definition, Key, Layer, Merged, Remarks, Setting
from rulewright.definitions.layers import LayerReader, lineage_of
from rulewright.definitions.merge import merge, merge_what_if
from rulewright.definitions.paths import variants_beside
from rulewright.diagnostics.errors import InputError, RulesetError
from rulewright.diagnostics.messages import Diagnostic, Report
from rulewright.diagnostics.wording import listed, shortened
from rulewright.ir.rules import Game
from rulewright.language.plain_values import as_text
from rulewright.language.tables import Unreadable
from rulewright.runtime.program import Program
from rulewright.sources.files import real


def changed(program: Program, changes: object) -> Program:
    """Means what a variant would that has these under `change`."""
    if not isinstance(changes, Mapping):
        hint = 'write `{"constants.NAME": 5, "tables.NAME.ROW.COLUMN": 7}`'
        raise InputError("a what-if maps paths to their new values", hint)
    game, report = program.game, Report()
    new: dict[Key, Setting] = {}
    for path, value in changes.items():
        for key, setting in settings_for(game, path, value):
            if new.setdefault(key, setting) is not setting:
                raise InputError(f"`{setting.name}` is set twice", "set it once")
    if not new:
        return program
    merged = merge_what_if(game.merged, _layer(game.merged, game.merged.settings | new), report)
    if not report.error_count:
        game = check_what_if(game, merged, report)
        _report_unreadable_cells(game, report)
    if not report.error_count and (found := program_from(game, program.target, report)):
        return found
    raise _refusal(new.values(), report.diagnostics[0])


def _layer(merged: Merged, settings: dict[Key, Setting]) -> Layer:
    name = ", ".join(map(_spelt, settings.values()))
    layer = Layer(Path(SOURCE), name, parents=_in_files(merged), settings=settings)
    layer.lineage = [*lineage_of(layer.parents), layer]
    for key, (_, _, node) in settings.items():
        layer.changes.append(Definition(key, node, node.span, Remarks(), layer))
    return layer


def _in_files(merged: Merged) -> list[Layer]:
    return [each for each in merged.tops if not each.settings]


def _spelt(setting: Setting) -> str:
    return f"{setting.name}={shortened(as_text(setting.value))}"


def _report_unreadable_cells(game: Game, report: Report) -> None:
    """In a file, such a cell fails only when it is read. Here it is set in order to be read."""
    owners = {key[1] for key in game.merged.settings}
    cells = (cell for table in game.cells if table.owner in owners for cell in table.cells.values())
    for cell in cells:
        if isinstance(cell, Unreadable) and cell.fault.span.source.name == SOURCE:
            report.error(*cell.fault)


def _refusal(settings: Iterable[Setting], error: Diagnostic) -> InputError:
    lead = f"cannot set {listed(map(_spelt, settings))}: {error.message}"
    place = f"\n  at {error.address}\n{error.excerpt}" * (error.file != SOURCE)
    return InputError(lead + place, error.hint)


def with_variants(program: Program, names: Iterable[object]) -> dict[str, Program]:
    """The ruleset itself under its own name, and then with each variant alone."""
    base = "+".join(each.name for each in _in_files(program.game.merged))
    found = {base: program}
    for name in names:
        if not isinstance(name, str | Path):
            raise InputError(f"`{shown(name)}` is not a variant", "give its name or its path")
        if name != base:
            found[str(name)] = _with_variant(program, str(name))
    return found


def _with_variant(program: Program, name: str) -> Program:
    """What is set stays set, on top of the variant."""
    below, report = _in_files(program.game.merged), Report()
    files, folder = below[0].asked_from
    reader = LayerReader(files, report)
    layers, found = reader.stack(name, folder, below=below), None
    if reader.complete:
        merged, is_settled = merge(list(dict.fromkeys(layers)), report)
        if is_settled and (game := check_game(merged, report)) and not report.error_count:
            found = program_from(game, f"{program.target}+{name}", report)
    if not found:
        raise RulesetError(report.diagnostics)
    return changed(found, settings_of(program.game))


def settings_of(game: Game) -> dict[str, object]:
    """What a what-if has set, by the long paths."""
    return {f"{key[0]}.{each.name}": each.value for key, each in game.merged.settings.items()}


def variant_names(game: Game) -> list[str]:
    """The variants that stand beside the game, and are not in it already."""
    base = game.merged.tops[0]
    files, folder = base.asked_from
    beside = (variants_beside([each.file], files) for each in reversed(base.lineage))
    applied = {real(each.file) for each in game.merged.layers}
    found = []
    for name, file in next(filter(None, beside), {}).items():
        # A folder that several games share holds the variants of each, and perhaps their parts.
        report = Report()
        LayerReader(files, report).stack(name, folder, below=[base])
        if real(file) not in applied and not _is_a_stranger(report):
            found.append(name)
    return found


def _is_a_stranger(report: Report) -> bool:
    return any(each.code == "not-a-variant" for each in report.diagnostics)
